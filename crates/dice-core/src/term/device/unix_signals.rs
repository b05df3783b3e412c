//! Signals on Linux and macOS.

use std::ffi::c_int;
use std::process::{Command, Stdio};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::{fs, thread};

use signal_hook::consts::{SIGHUP, SIGINT, SIGQUIT, SIGTERM, SIGTSTP, SIGXFSZ};
use signal_hook::flag::register_conditional_default;
use signal_hook::iterator::Signals;
use signal_hook::low_level::emulate_default_handler;

/// Calls `on_interrupt` on Ctrl-C. For any other signal that ends or suspends the program, it
/// calls `with_cleanup` with a function that does so.
///
/// A signal that the parent process ignores, as `nohup` does, stays ignored.
pub(crate) fn handle_signals(on_interrupt: fn(), with_cleanup: fn(&dyn Fn())) {
    // Catching SIGXFSZ turns a file-size limit into an error that can be reported.
    let mut handled = vec![SIGINT, SIGTERM, SIGXFSZ];
    // Without a keyboard there is no terminal mode to restore before these.
    if super::has_keys() {
        handled.extend([SIGHUP, SIGQUIT, SIGTSTP]);
    }
    let handled = not_ignored(&handled);
    let Ok(mut signals) = Signals::new(&handled) else { return };

    // A suspended job that is killed must die at once. It has cleaned up already, and it would be
    // stopped again for reading the terminal before the thread below could act.
    let is_suspended = Arc::new(AtomicBool::new(false));
    for signal in [SIGTERM, SIGHUP].into_iter().filter(|signal| handled.contains(signal)) {
        let _ = register_conditional_default(signal, Arc::clone(&is_suspended));
    }

    let _ = thread::Builder::new().spawn(move || {
        for signal in signals.forever() {
            match signal {
                SIGXFSZ => {}
                SIGINT => on_interrupt(),
                _ => with_cleanup(&|| {
                    is_suspended.store(true, Ordering::SeqCst);
                    // This returns only for Ctrl-Z, when the job is continued.
                    let _ = emulate_default_handler(signal);
                    is_suspended.store(false, Ordering::SeqCst);
                }),
            }
        }
    });
}

/// Those of the signals that this process does not ignore. Asking the system directly would take
/// `unsafe` code.
fn not_ignored(signals: &[c_int]) -> Vec<c_int> {
    not_ignored_by_proc(signals)
        .or_else(|| not_ignored_by_shell(signals, Command::new("/bin/sh")))
        .unwrap_or_else(|| signals.to_vec())
}

/// Linux shows the ignored signals as a bit mask in hexadecimal.
fn not_ignored_by_proc(signals: &[c_int]) -> Option<Vec<c_int>> {
    let status = fs::read_to_string("/proc/self/status").ok()?;
    let mask = status.lines().find_map(|line| line.strip_prefix("SigIgn:"))?;
    let mask = u128::from_str_radix(mask.trim(), 16).ok()?;
    let is_ignored = |signal: c_int| mask & (1 << (signal - 1)) != 0;
    Some(signals.iter().copied().filter(|&signal| !is_ignored(signal)).collect())
}

/// macOS has no `/proc`. But a shell inherits the ignored signals, and POSIX says that it cannot
/// trap them. So this one sends itself each signal, and prints those that it catches.
fn not_ignored_by_shell(signals: &[c_int], mut shell: Command) -> Option<Vec<c_int>> {
    const SCRIPT: &str = r#"for n do trap "echo $n" "$n"; kill "-$n" $$; done"#;
    shell.args(["-c", SCRIPT, "sh"]).args(signals.iter().map(c_int::to_string));
    let output = shell.stdin(Stdio::null()).output().ok()?;
    if !output.status.success() {
        return None;
    }
    String::from_utf8_lossy(&output.stdout).lines().map(|line| line.parse().ok()).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_shell_tells_which_signals_its_parent_ignores() {
        let mut shell = Command::new("sh");
        shell.args(["-c", r#"trap "" HUP TSTP; exec sh "$@""#, "sh"]);
        let found = not_ignored_by_shell(&[SIGHUP, SIGTERM, SIGTSTP], shell);
        assert_eq!(found, Some(vec![SIGTERM]));
    }
}
