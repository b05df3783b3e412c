//! Checks that a command works as typed in cmd.exe, PowerShell and bash.
//!
//! A command that does not is allowed only if the text beside it names the shell that it is for.

use std::fs;
use std::path::{Path, PathBuf};

/// The characters that all three shells pass on unchanged without quotes, besides letters and
/// digits. `!` and `%` have rules of their own.
const SAFE_UNQUOTED: &str = " -_+=./:!%";

/// The Markdown files directly in this folder.
pub fn markdown_files(folder: &Path) -> Vec<PathBuf> {
    let paths = fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path());
    let mut files: Vec<PathBuf> = paths.filter(|path| has_extension(path, "md")).collect();
    files.sort();
    files
}

/// Whether the file is of this kind, and not hidden like the `._name.md` that macOS leaves about.
pub fn has_extension(path: &Path, extension: &str) -> bool {
    let is_hidden = path.file_name().unwrap().to_string_lossy().starts_with('.');
    !is_hidden && path.extension().is_some_and(|found| found == extension)
}

/// Fails with a list of the commands in these Markdown files that are not portable.
pub fn assert_portable(files: &[PathBuf]) {
    let mut report = String::new();
    for file in files {
        for problem in problems_in_markdown(&fs::read_to_string(file).unwrap()) {
            report += &format!("{}: {problem}\n", file.display());
        }
    }
    assert!(report.is_empty(), "rewrite these, or name their shell beside them:\n{report}");
}

/// Checks code blocks, for which the paragraph above may name the shell, and inline code, for
/// which its own paragraph or table row may.
pub fn problems_in_markdown(markdown: &str) -> Vec<String> {
    let markdown = markdown.replace("\r\n", "\n");
    let mut commands: Vec<String> = Vec::new();
    let mut paragraph_above = "";
    for (index, part) in markdown.split("```").enumerate() {
        let is_code_block = index % 2 == 1;
        if !is_code_block {
            let paragraphs = part.split("\n\n").flat_map(|paragraph| paragraph.split("\n|"));
            commands
                .extend(paragraphs.filter(|text| !names_a_shell(text)).flat_map(inline_commands));
            paragraph_above = part.trim_end().rsplit("\n\n").next().unwrap();
        } else if !names_a_shell(paragraph_above) {
            commands.extend(block_commands(part));
        }
    }
    commands.iter().filter_map(|command| problem(command)).collect()
}

/// Checks the examples in a help text, and the quoted values in its descriptions.
pub fn problems_in_help(help: &str) -> Vec<String> {
    let mut problems = Vec::new();
    for entry in help_entries(help).iter().filter(|entry| !names_a_shell(entry)) {
        if is_command(entry) {
            problems.extend(problem(entry));
        } else if entry.contains(" '") {
            problems.push(format!("{entry} (cmd.exe has no single quotes)"));
        } else {
            let values = entry.split('"').skip(1).step_by(2);
            problems.extend(values.filter_map(|value| problem(&format!("\"{value}\""))));
        }
    }
    problems
}

/// Each example and each flag of a help text, with its wrapped lines joined.
pub fn help_entries(help: &str) -> Vec<String> {
    let mut entries: Vec<String> = Vec::new();
    for line in help.lines() {
        let text = line.trim();
        let is_continuation = line.starts_with("  ") && !is_command(text) && !text.starts_with('-');
        match entries.last_mut() {
            Some(entry) if is_continuation && !entry.ends_with(':') => {
                *entry += &format!(" {text}")
            }
            _ => entries.push(text.into()),
        }
    }
    entries
}

/// Whether the text says which shell something is for.
pub fn names_a_shell(text: &str) -> bool {
    ["bash", "Bash", "PowerShell", "cmd.exe"].iter().any(|shell| text.contains(shell))
}

/// Whether the text starts with `cargo` or with the name of a program, such as `p3-pig`.
fn is_command(text: &str) -> bool {
    text.starts_with("cargo ") || matches!(text.as_bytes(), [b'p', b'1'..=b'7', b'-', ..])
}

/// The commands in a code block, whose first line is its language.
fn block_commands(block: &str) -> Vec<String> {
    let (language, body) = block.split_once('\n').unwrap_or((block, ""));
    let lines = body.lines().map(str::trim);
    let commands: Vec<&str> = match language {
        "sh" | "bash" | "powershell" | "bat" => lines.filter(|line| !line.is_empty()).collect(),
        "console" => lines.filter_map(|line| line.strip_prefix("$ ")).collect(),
        _ => lines.filter(|line| is_command(line)).collect(),
    };
    commands.into_iter().filter(|command| !names_a_shell(command)).map(String::from).collect()
}

/// The commands and flags between backticks in a paragraph.
fn inline_commands(paragraph: &str) -> Vec<String> {
    let mut commands = Vec::new();
    for code in paragraph.split('`').skip(1).step_by(2) {
        let code = code.replace('\n', " ").replace("\\|", "|");
        if is_command(&code) || code.contains("| cargo ") {
            commands.push(code);
        } else if code.starts_with("--") {
            // In `--past yes|no` the bar means "or".
            commands.push(code.replace('|', " "));
        }
    }
    commands
}

/// The command and why some shell would misread it, or `None` if all three agree.
pub fn problem(command: &str) -> Option<String> {
    let arguments = without_portable_redirections(command);
    let parts: Vec<&str> = arguments.split('"').collect();
    let unquoted = parts.iter().step_by(2).copied().collect::<Vec<_>>().join(" ");
    let quoted: Vec<&str> = parts.iter().skip(1).step_by(2).copied().collect();
    let needs_quotes = |c: &char| !c.is_alphanumeric() && !SAFE_UNQUOTED.contains(*c);

    let reason = if unquoted.contains('\'') {
        "cmd.exe has no single quotes".into()
    } else if let Some(special) = unquoted.chars().find(needs_quotes) {
        format!("an unquoted {special} is special to some shell")
    } else if unquoted.split(' ').next().unwrap().contains('=') {
        "only bash sets a variable in front of a command".into()
    } else if parts.iter().any(|part| has_history_expansion(part)) {
        "bash expands ! even in double quotes".into()
    } else if quoted.iter().any(|text| text.contains(['$', '`', '\\'])) {
        "$, ` and \\ are special even in double quotes".into()
    } else if quoted.contains(&"") {
        "PowerShell drops an empty argument".into()
    } else if arguments.matches('%').count() > 1 {
        "cmd.exe reads a variable between two % signs".into()
    } else {
        return None;
    };
    Some(format!("{command} ({reason})"))
}

/// Removes `echo WORD |` from the start and `> FILE` from the end, which work in all three shells.
fn without_portable_redirections(command: &str) -> &str {
    let is_word = |text: &str| text.chars().all(|c| c.is_alphanumeric() || c == '.' || c == '-');
    let command = match command.strip_prefix("echo ").and_then(|rest| rest.split_once(" | ")) {
        Some((answer, rest)) if is_word(answer) => rest,
        _ => command,
    };
    match command.rsplit_once(" > ") {
        Some((rest, file)) if is_word(file) => rest,
        _ => command,
    }
}

/// bash leaves `!` alone only before a space, an `=`, or the end of the word.
fn has_history_expansion(text: &str) -> bool {
    text.match_indices('!').any(|(at, _)| {
        let next = text[at + 1..].chars().next();
        !matches!(next, None | Some(' ' | '='))
    })
}
