//! Which characters may be printed, and what replaces the others.

use super::stream::Stream;
use crate::text::printable;

/// A set of characters.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Charset {
    Unicode,
    Ascii,
}

impl Charset {
    pub(crate) fn ascii_if(is_ascii: bool) -> Self {
        if is_ascii { Self::Ascii } else { Self::Unicode }
    }
}

/// Whether the stream goes to the classic Windows console, whose font has no braille.
pub(super) fn is_classic_windows_console(stream: Stream) -> bool {
    let is_set = |name: &str| std::env::var_os(name).is_some_and(|value| !value.is_empty());
    cfg!(windows) && stream.is_terminal() && !terminal_identifies_itself(&is_set)
}

/// Newer terminals set an environment variable, and the classic console sets none.
fn terminal_identifies_itself(is_set: &dyn Fn(&str) -> bool) -> bool {
    const VARIABLES: [&str; 5] = [
        "WT_SESSION",        // Windows Terminal
        "TERM_PROGRAM",      // Visual Studio Code, WezTerm, Git Bash
        "TERMINAL_EMULATOR", // JetBrains IDEs
        "ConEmuANSI",        // ConEmu and Cmder
        "TERM",              // Alacritty, SSH sessions
    ];
    VARIABLES.into_iter().any(is_set)
}

/// Makes a line safe to print. Control characters are escaped, the symbols that graphs and tables
/// are drawn with are limited to `drawing`, and all other characters to `words`.
pub(super) fn filter(line: &str, drawing: Charset, words: Charset) -> String {
    let replace = |character: char| match ascii_symbol(character) {
        Some(symbol) if drawing == Charset::Ascii => symbol,
        None if words == Charset::Ascii && !character.is_ascii() => '?',
        _ => character,
    };
    printable(line).chars().map(replace).collect()
}

/// The ASCII stand-in for a symbol that is used for drawing.
fn ascii_symbol(symbol: char) -> Option<char> {
    match symbol {
        '─' => Some('-'),
        '│' => Some('|'),
        '\u{2500}'..='\u{257f}' => Some('+'), // The other box-drawing characters.
        '░' | '·' => Some('.'),
        '\u{2580}'..='\u{259f}' => Some('#'), // The other blocks.
        '•' | '●' => Some('o'),
        '\u{2801}'..='\u{28ff}' => Some('*'), // Braille.
        _ => None,
    }
}

#[cfg(test)]
mod tests {
    use super::Charset::{Ascii, Unicode};
    use super::*;

    #[test]
    fn only_the_classic_console_fails_to_identify_itself() {
        let with_variables = |set: &[&str]| terminal_identifies_itself(&|name| set.contains(&name));
        assert!(!with_variables(&["PATH", "PROMPT", "SESSIONNAME"]));
        assert!(with_variables(&["PATH", "WT_SESSION"]));
        assert!(with_variables(&["TERM_PROGRAM"]));
    }

    #[test]
    fn drawing_in_ascii_need_not_cost_a_name_its_letters() {
        let line = "José └─⠒█\x07";
        assert_eq!(filter(line, Unicode, Unicode), r"José └─⠒█\u{7}");
        assert_eq!(filter(line, Ascii, Unicode), r"José +-*#\u{7}");
        assert_eq!(filter(line, Ascii, Ascii), r"Jos? +-*#\u{7}");
    }
}
