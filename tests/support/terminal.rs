//! Runs the program in a real pseudo-terminal, and reads its screen through an emulator.
//!
//! A program can redraw only by moving the cursor up, so that escape code divides its output into
//! *frames*. The emulator is given one frame at a time. [`Terminal::shows`] can then check the very
//! frame that a test waited for, however far the program has run ahead.

use std::io::{Read, Write};
use std::os::unix::process::ExitStatusExt;
use std::process::Child;
use std::sync::{Arc, Once};
use std::time::{Duration, Instant};

use pty_process::Size;
use pty_process::blocking::{Command, Pty};
use rustix::process::Pid;
pub use rustix::process::Signal;
use rustix::termios::LocalModes;

use super::folder::{Folder, TIMEOUT, unwrapped};
use super::program_path;

const DEFAULT_COLUMNS: u16 = 80;
const DEFAULT_ROWS: u16 = 24;
const POLL_INTERVAL: Duration = Duration::from_millis(2);

/// A running program, and the terminal that it runs in.
pub struct Terminal {
    /// The program's working folder.
    pub folder: Folder,
    pty: Pty,
    child: Child,
    emulator: vt100::Parser,
    /// Everything that the program has written.
    output: Vec<u8>,
    /// How much of `output` the emulator has been given.
    emulated: usize,
    /// How much of `output` earlier calls to `wait_for` have searched.
    searched: usize,
    /// Whether the emulator has been given all of its current frame.
    is_frame_complete: bool,
    /// Whether the test has done nothing to the program since it last waited.
    has_waited: bool,
}

impl Terminal {
    /// Starts the program in an 80x24 window. `args` may end in shell redirections.
    pub fn run(args: &str) -> Self {
        Self::open(Folder::new(), DEFAULT_COLUMNS, "", args)
    }

    /// Starts the program in a window of 24 rows. `variables` are assignments such as `TERM=dumb`.
    pub fn open(folder: Folder, columns: u16, variables: &str, args: &str) -> Self {
        let script = format!("exec env {variables} \"$0\" {args}");
        Self::shell(folder, columns, DEFAULT_ROWS, &script)
    }

    /// Starts a command as an interactive shell would, so that it can be suspended once.
    pub fn job(command: &str) -> Self {
        let script = format!("set -m; {command}; echo suspended; read _; fg");
        Self::shell(Folder::new(), DEFAULT_COLUMNS, DEFAULT_ROWS, &script)
    }

    /// Starts a shell script in which `"$0"` is the program.
    pub fn shell(folder: Folder, columns: u16, rows: u16, script: &str) -> Self {
        stop_ignoring_signals();
        let (pty, program_end) = pty_process::blocking::open().unwrap();
        pty.resize(Size::new(rows, columns)).unwrap();
        rustix::io::ioctl_fionbio(&pty, true).unwrap();
        let child = Command::new("sh")
            .args(["-c", script])
            .arg(program_path())
            .current_dir(folder.path(""))
            .env("TERM", "xterm")
            .env_remove("NO_COLOR")
            .spawn(program_end)
            .unwrap();
        Self {
            folder,
            pty,
            child,
            emulator: vt100::Parser::new(rows, columns, 0),
            output: Vec::new(),
            emulated: 0,
            searched: 0,
            is_frame_complete: false,
            has_waited: false,
        }
    }

    /// Types these keys.
    pub fn type_in(&mut self, keys: &str) -> &mut Self {
        self.prepare_to_act();
        self.pty.write_all(keys.as_bytes()).unwrap();
        self
    }

    /// Sends a signal from outside, as `kill` does.
    pub fn signal(&mut self, signal: Signal) -> &mut Self {
        self.prepare_to_act();
        rustix::process::kill_process(Pid::from_child(&self.child), signal).unwrap();
        self
    }

    /// Changes the size of the window.
    pub fn resize(&mut self, columns: u16, rows: u16) -> &mut Self {
        self.prepare_to_act();
        self.emulator.screen_mut().set_size(rows, columns);
        self.pty.resize(Size::new(rows, columns)).unwrap();
        self
    }

    /// Waits until these words are on the screen, however they are wrapped.
    #[track_caller]
    pub fn wait_to_see(&mut self, words: &str) -> &mut Self {
        self.wait_until(words, &|terminal| terminal.is_visible(words));
        self
    }

    /// Waits until the program writes these words. What an earlier call searched does not count.
    #[track_caller]
    pub fn wait_for(&mut self, words: &str) -> &mut Self {
        self.wait_until(words, &|terminal| terminal.has_written(words));
        self.searched = self.emulated;
        self
    }

    /// As [`wait_for`](Self::wait_for), but presses Enter if a game first waits for a key to start.
    #[track_caller]
    pub fn wait_for_prompt(&mut self, prompt: &str) -> &mut Self {
        const START: &str = " to start";
        self.wait_until(prompt, &|terminal| {
            terminal.has_written(prompt) || terminal.has_written(START)
        });
        if !self.has_written(prompt) {
            self.type_in("\n");
        }
        self.wait_for(prompt)
    }

    /// Checks that these words are in the frame that was last waited for. The rest of that frame
    /// may still be on its way, but a later frame does not count.
    #[track_caller]
    pub fn shows(&mut self, words: &str) -> &mut Self {
        assert!(self.has_waited, "wait for a screen before checking it for {words:?}");
        self.wait_until(words, &|terminal| {
            terminal.is_frame_complete || terminal.is_visible(words)
        });
        assert!(self.is_visible(words), "no {words:?} in:\n{}", self.visible());
        self
    }

    /// Waits for the program to end. If a signal ended it, this is 128 plus that signal's number.
    #[track_caller]
    pub fn exit_code(&mut self) -> i32 {
        self.wait_until("the exit", &|terminal| terminal.child.try_wait().unwrap().is_some());
        self.catch_up();
        self.is_frame_complete = true;
        let status = self.child.wait().unwrap();
        status.code().unwrap_or_else(|| 128 + status.signal().unwrap())
    }

    /// Presses Ctrl-Z, and waits until the [`job`](Self::job) has been suspended.
    #[track_caller]
    pub fn suspend(&mut self) -> &mut Self {
        self.type_in("\x1a").wait_for("suspended")
    }

    /// Brings the suspended job back to the foreground.
    pub fn resume(&mut self) -> &mut Self {
        self.type_in("\n")
    }

    /// What is on the screen, without what has scrolled off.
    pub fn visible(&self) -> String {
        let screen = self.emulator.screen();
        let (_, columns) = screen.size();
        screen.rows(0, columns).collect::<Vec<_>>().join("\n")
    }

    /// Everything written to the terminal, with its escape codes.
    pub fn screen(&self) -> String {
        String::from_utf8_lossy(&self.output).into()
    }

    /// Everything written to the terminal, without its escape codes.
    pub fn transcript(&self) -> String {
        without_escapes(&self.output)
    }

    /// Whether any text has been written in colour.
    pub fn has_had_colour(&self) -> bool {
        self.screen().contains("\x1b[38;")
    }

    /// Whether echo is on and the cursor is showing.
    pub fn is_restored(&self) -> bool {
        let mode = rustix::termios::tcgetattr(&self.pty).unwrap();
        mode.local_modes.contains(LocalModes::ECHO) && !self.emulator.screen().hide_cursor()
    }

    fn is_visible(&self, words: &str) -> bool {
        unwrapped(&self.visible()).contains(words)
    }

    fn has_written(&self, words: &str) -> bool {
        let new_output = &self.output[self.searched..self.emulated];
        unwrapped(&without_escapes(new_output)).contains(words)
    }

    /// Frames that were drawn before an action cannot be the response to it, so they are skipped.
    fn prepare_to_act(&mut self) {
        self.catch_up();
        self.has_waited = false;
    }

    /// Advances frame by frame until the condition holds.
    #[track_caller]
    fn wait_until(&mut self, what: &str, condition: &dyn Fn(&mut Self) -> bool) {
        let start = Instant::now();
        while !condition(self) {
            assert!(
                start.elapsed() < TIMEOUT,
                "timed out waiting for {what:?}:\n{}",
                self.visible()
            );
            if !self.advance() {
                std::thread::sleep(POLL_INTERVAL);
            }
        }
        self.has_waited = true;
    }

    /// Gives the emulator everything that has been written so far.
    fn catch_up(&mut self) {
        while self.advance() {}
    }

    /// Gives the emulator new output, up to the end of a frame. Returns whether there was any.
    fn advance(&mut self) -> bool {
        let mut buffer = [0; 4096];
        while let Ok(length @ 1..) = self.pty.read(&mut buffer) {
            self.output.extend_from_slice(&buffer[..length]);
        }
        if self.emulated == self.output.len() {
            return false;
        }
        let frame_end = (self.emulated + 1..=self.output.len())
            .find(|&end| ends_with_cursor_up(&self.output[..end]));
        let end = frame_end.unwrap_or(self.output.len());
        self.emulator.process(&self.output[self.emulated..end]);
        self.emulated = end;
        self.is_frame_complete = frame_end.is_some();
        true
    }
}

impl Drop for Terminal {
    fn drop(&mut self) {
        // A script's programs are in its process group.
        let _ = rustix::process::kill_process_group(Pid::from_child(&self.child), Signal::KILL);
        let _ = self.child.wait();
    }
}

/// Tests that run under `nohup` or `&` ignore some signals, and would pass that on to the program.
/// A handler is not passed on, so this installs one that does the default action.
fn stop_ignoring_signals() {
    static ONCE: Once = Once::new();
    ONCE.call_once(|| {
        for signal in [Signal::HUP, Signal::INT, Signal::QUIT] {
            let always = Arc::new(true.into());
            signal_hook::flag::register_conditional_default(signal.as_raw(), always).unwrap();
        }
    });
}

/// The code is `ESC [`, a number of rows, and `A`.
fn ends_with_cursor_up(output: &[u8]) -> bool {
    let Some(rest) = output.strip_suffix(b"A") else { return false };
    let digits = rest.iter().rev().take_while(|byte| byte.is_ascii_digit()).count();
    rest[..rest.len() - digits].ends_with(b"\x1b[")
}

/// Removes each escape code: `ESC [` and everything up to the next letter.
fn without_escapes(output: &[u8]) -> String {
    let text = String::from_utf8_lossy(output);
    let mut parts = text.split("\x1b[");
    let mut plain = parts.next().unwrap_or_default().to_owned();
    for part in parts {
        if let Some((_code, rest)) = part.split_once(char::is_alphabetic) {
            plain.push_str(rest);
        }
    }
    plain
}
