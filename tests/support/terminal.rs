//! Driving the program in a real pseudo-terminal, and reading an emulated screen of 24 rows.

use std::io::Write;
use std::process::Command;
use std::time::{Duration, Instant};

use expectrl::process::unix::{Signal, WaitStatus};
use expectrl::session::OsSession;

use super::{BINARY, Folder, PATIENCE, unwrapped};

const ROWS: u16 = 24;

pub struct Terminal {
    session: OsSession,
    pub folder: Folder,
    bytes: Vec<u8>,
    emulator: vt100::Parser,
    /// How much of the screen earlier calls to `wait_for` have used up.
    seen: usize,
}

impl Terminal {
    /// `args` may end in shell redirections.
    pub fn run(args: &str) -> Self {
        Self::open(Folder::new(), 80, "", args)
    }

    /// `variables` are shell assignments such as `TERM=dumb`.
    pub fn open(folder: Folder, columns: u16, variables: &str, args: &str) -> Self {
        // The shell waits for a line, so that the terminal is set up before the program looks at it.
        let script = format!("read _; exec env {variables} \"$0\" {args}");
        let mut command = Command::new("sh");
        command.args(["-c", &script, BINARY]).current_dir(folder.path(""));
        command.env("TERM", "xterm").env_remove("NO_COLOR");
        let mut session = OsSession::spawn(command).unwrap();
        session.get_process_mut().set_window_size(columns, ROWS).unwrap();
        session.get_process_mut().set_echo(true, Some(PATIENCE)).unwrap();
        let emulator = vt100::Parser::new(ROWS, columns, 0);
        let mut terminal = Self { session, folder, bytes: Vec::new(), emulator, seen: 0 };
        terminal.type_in("\n");
        terminal
    }

    pub fn type_in(&mut self, keys: &str) -> &mut Self {
        self.session.write_all(keys.as_bytes()).unwrap();
        self
    }

    /// Sends a signal from outside, as `kill` does.
    pub fn signal(&mut self, signal: Signal) -> &mut Self {
        self.session.get_process_mut().signal(signal).unwrap();
        self
    }

    pub fn resize(&mut self, columns: u16, rows: u16) -> &mut Self {
        self.read();
        self.emulator.screen_mut().set_size(rows, columns);
        self.session.get_process_mut().set_window_size(columns, rows).unwrap();
        self
    }

    /// Waits until these words are on the screen, however they are wrapped.
    #[track_caller]
    pub fn wait_to_see(&mut self, words: &str) -> &mut Self {
        self.wait(words, |terminal| unwrapped(&terminal.visible()).contains(words).then_some(()));
        self
    }

    /// Checks that these words are on a screen that has been waited for. On a busy machine its last
    /// bytes may still be on their way, but words that have scrolled off never come back.
    #[track_caller]
    pub fn shows(&mut self, words: &str) -> &mut Self {
        self.wait_to_see(words)
    }

    /// What is on the screen, without what has scrolled off.
    pub fn visible(&self) -> String {
        let screen = self.emulator.screen();
        Vec::from_iter(screen.rows(0, screen.size().1)).join("\n")
    }

    /// Waits for words that have not been waited for yet.
    #[track_caller]
    pub fn wait_for(&mut self, words: &str) -> &mut Self {
        self.wait(words, |terminal| {
            let fresh = String::from_utf8_lossy(&terminal.bytes[terminal.seen..]);
            unwrapped(&without_escapes(&fresh)).contains(words).then_some(())
        });
        self.seen = self.bytes.len();
        self
    }

    #[track_caller]
    pub fn exit_code(&mut self) -> i32 {
        let code = self.wait("the exit", |terminal| {
            match terminal.session.get_process().status().unwrap() {
                WaitStatus::StillAlive => None,
                WaitStatus::Exited(_, code) => Some(code),
                WaitStatus::Signaled(_, signal, _) => Some(128 + signal as i32),
                other => panic!("{other:?}"),
            }
        });
        self.read();
        code
    }

    /// Waits for Ctrl-Z to have given the terminal back, and for the program to stand still.
    pub fn wait_until_stopped(&mut self) {
        let pid = self.session.get_process().pid().to_string();
        self.wait("the stop", |_| {
            let state = Command::new("ps").args(["-o", "stat=", "-p", &pid]).output().unwrap();
            state.stdout.trim_ascii().starts_with(b"T").then_some(())
        });
        self.read();
        self.seen = self.bytes.len();
    }

    /// Everything written to the terminal, without its escape codes.
    pub fn transcript(&self) -> String {
        without_escapes(&self.screen())
    }

    pub fn has_had_colour(&self) -> bool {
        self.screen().contains("\x1b[38;")
    }

    /// Everything written to the terminal.
    pub fn screen(&self) -> String {
        String::from_utf8_lossy(&self.bytes).into()
    }

    /// Whether echo is on and the cursor is showing.
    pub fn is_restored(&self) -> bool {
        self.session.get_process().get_echo().unwrap() && !self.emulator.screen().hide_cursor()
    }

    #[track_caller]
    fn wait<T>(&mut self, what: &str, found: impl Fn(&Self) -> Option<T>) -> T {
        let start = Instant::now();
        loop {
            self.read();
            if let Some(value) = found(self) {
                return value;
            }
            assert!(start.elapsed() < PATIENCE, "waited in vain for {what:?}:\n{}", self.visible());
            std::thread::sleep(Duration::from_millis(2));
        }
    }

    fn read(&mut self) {
        let mut buffer = [0; 4096];
        while let Ok(length @ 1..) = self.session.try_read(&mut buffer) {
            self.bytes.extend(&buffer[..length]);
            self.emulator.process(&buffer[..length]);
        }
    }
}

fn without_escapes(text: &str) -> String {
    let mut parts = text.split("\x1b[");
    let first = parts.next().unwrap_or_default().to_owned();
    let past_code = |part: &str| part.find(char::is_alphabetic).map_or(part.len(), |end| end + 1);
    parts.fold(first, |plain, part| plain + &part[past_code(part)..])
}
