//! Driving the program in a real pseudo-terminal.

use std::io::Write;
use std::process::Command;
use std::time::{Duration, Instant};

use expectrl::process::unix::{Signal, WaitStatus};
use expectrl::session::OsSession;

use super::{BINARY, Folder, PATIENCE, unwrapped};

pub struct Terminal {
    session: OsSession,
    pub folder: Folder,
    bytes: Vec<u8>,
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
        session.get_process_mut().set_window_size(columns, 50).unwrap();
        session.get_process_mut().set_echo(true, Some(PATIENCE)).unwrap();
        let mut terminal = Self { session, folder, bytes: Vec::new(), seen: 0 };
        terminal.type_in("\n");
        terminal
    }

    pub fn type_in(&mut self, keys: &str) -> &mut Self {
        self.session.write_all(keys.as_bytes()).unwrap();
        self
    }

    /// Sends SIGINT from outside, as `kill -INT` does.
    pub fn interrupt(&mut self) -> &mut Self {
        self.session.get_process_mut().signal(Signal::SIGINT).unwrap();
        self
    }

    /// Waits for words that have not been waited for yet.
    #[track_caller]
    pub fn wait_for(&mut self, words: &str) -> &mut Self {
        self.wait(words, |terminal| {
            let fresh = String::from_utf8_lossy(&terminal.bytes[terminal.seen..]);
            unwrapped(&fresh).contains(words).then_some(())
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
                other => panic!("{other:?}"),
            }
        });
        self.read();
        code
    }

    /// Everything written to the terminal.
    pub fn screen(&self) -> String {
        String::from_utf8_lossy(&self.bytes).into()
    }

    /// Whether echo is on and the cursor is showing.
    pub fn is_restored(&self) -> bool {
        let screen = self.screen();
        self.session.get_process().get_echo().unwrap()
            && screen.rfind("\x1b[?25l") <= screen.rfind("\x1b[?25h")
    }

    #[track_caller]
    fn wait<T>(&mut self, what: &str, found: impl Fn(&Self) -> Option<T>) -> T {
        let start = Instant::now();
        loop {
            self.read();
            if let Some(value) = found(self) {
                return value;
            }
            assert!(start.elapsed() < PATIENCE, "waited in vain for {what:?}:\n{}", self.screen());
            std::thread::sleep(Duration::from_millis(2));
        }
    }

    fn read(&mut self) {
        let mut buffer = [0; 4096];
        while let Ok(length @ 1..) = self.session.try_read(&mut buffer) {
            self.bytes.extend(&buffer[..length]);
        }
    }
}
