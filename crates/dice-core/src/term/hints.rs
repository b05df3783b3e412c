//! Hints for arguments that a Windows shell has changed on their way to the program.

use std::ffi::OsString;

const SINGLE_QUOTES: &str = "an argument starts with a single quote ('). cmd.exe does not treat \
    that as a quote, so use double quotes (\") instead.";

const DROPPED_ZEROS: &str = "PowerShell changes an unquoted 1,000 to 1,0. Leave out the commas, \
    or put the number in double quotes.";

/// The hint for a whole command line, if one applies.
pub(super) fn for_arguments(args: &[OsString]) -> Option<&'static str> {
    let starts_with_quote = |arg: &OsString| value_of(&arg.to_string_lossy()).starts_with('\'');
    args.iter().skip(1).any(starts_with_quote).then_some(SINGLE_QUOTES)
}

/// The hint for a value that a flag has refused, if one applies. Elsewhere `1,0` is a valid list.
pub(super) fn for_refused_value(value: &str) -> Option<&'static str> {
    let is_number = value.chars().all(|c| c.is_ascii_digit() || c == ',');
    (is_number && value.ends_with(",0")).then_some(DROPPED_ZEROS)
}

/// The part of `--flag=value` after the sign, or else the whole argument.
fn value_of(arg: &str) -> &str {
    match arg.split_once('=') {
        Some((flag, value)) if flag.starts_with("--") => value,
        _ => arg,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn hint(command: &str) -> Option<&'static str> {
        let args: Vec<OsString> = command.split(' ').map(OsString::from).collect();
        for_arguments(&args)
    }

    #[test]
    fn only_a_leading_quote_gets_its_hint() {
        assert_eq!(hint("p --dice 'match(23d365)"), Some(SINGLE_QUOTES));
        assert_eq!(hint("p --title='Mine'"), Some(SINGLE_QUOTES));
        assert_eq!(hint("p --title Ann's"), None);
    }

    #[test]
    fn dropped_zeros_get_their_hint_only_when_they_are_refused() {
        assert_eq!(for_refused_value("1,0,0"), Some(DROPPED_ZEROS));
        assert_eq!(for_refused_value("1,5"), None);
        assert_eq!(hint("p --counts 1,0"), None);
    }
}
