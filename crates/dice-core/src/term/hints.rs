//! Hints for arguments that a Windows shell has changed on their way to the program.

use std::ffi::OsString;

const SINGLE_QUOTES: &str = "an argument starts with a single quote ('). cmd.exe does not treat \
    that as a quote, so use double quotes (\") instead.";

const DROPPED_ZEROS: &str = "PowerShell changes an unquoted 1,000 to 1,0. Leave out the commas, \
    or put the number in double quotes.";

/// The hints that apply to these arguments. `error` is the message that the run failed with.
pub(super) fn for_arguments(args: &[OsString], error: Option<&str>) -> Vec<&'static str> {
    let args: Vec<_> = args.iter().skip(1).map(|arg| arg.to_string_lossy()).collect();
    let values: Vec<&str> = args.iter().map(|arg| value_of(arg)).collect();

    let mut hints = Vec::new();
    if values.iter().any(|value| value.starts_with('\'')) {
        hints.push(SINGLE_QUOTES);
    }
    // `1,0` is also a valid list, so it gets the hint only if the error is about it.
    let is_refused = |value: &str| error.is_some_and(|error| error.contains(value));
    if values.iter().any(|value| has_dropped_zeros(value) && is_refused(value)) {
        hints.push(DROPPED_ZEROS);
    }
    hints
}

/// The part of `--flag=value` after the sign, or else the whole argument.
fn value_of(arg: &str) -> &str {
    match arg.split_once('=') {
        Some((flag, value)) if flag.starts_with("--") => value,
        _ => arg,
    }
}

fn has_dropped_zeros(value: &str) -> bool {
    value.ends_with(",0") && value.chars().all(|c| c.is_ascii_digit() || c == ',')
}

#[cfg(test)]
mod tests {
    use super::*;

    fn hints(command: &str, error: Option<&str>) -> Vec<&'static str> {
        let args: Vec<OsString> = command.split(' ').map(OsString::from).collect();
        for_arguments(&args, error)
    }

    #[test]
    fn only_a_leading_quote_gets_its_hint() {
        assert_eq!(hints("p --dice 'match(23d365)", Some("bad dice")), [SINGLE_QUOTES]);
        assert_eq!(hints("p --title='Mine'", None), [SINGLE_QUOTES]);
        assert!(hints("p --title Ann's", Some("bad dice")).is_empty());
    }

    #[test]
    fn dropped_zeros_get_their_hint_only_when_they_are_refused() {
        assert_eq!(hints("p --rolls 1,0,0", Some("\"1,0,0\" is ambiguous")), [DROPPED_ZEROS]);
        assert!(hints("p --counts 1,0", None).is_empty());
        assert!(hints("p --counts 1,0", Some("cannot write x.svg")).is_empty());
        assert!(hints("p --rolls 1,5", Some("\"1,5\" is ambiguous")).is_empty());
    }
}
