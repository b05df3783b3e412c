//! Reads and writes rule files, which are TOML.
//!
//! The file is read as a tree with positions, not through serde, so that every error can name its
//! line and say what is allowed there.

use std::fmt::Display;
use std::ops::Range;
use std::str::FromStr;

use toml::Spanned;
use toml::de::{DeTable, DeValue};
use toml_writer::{ToTomlValue, TomlStringBuilder};

use super::rules::{Rules, RulesError, Win};
use super::special::Special;
use crate::Count;
use crate::text::quoted;

/// The keys allowed at the top of the file.
const GAME_KEYS: [&str; 10] =
    ["name", "dice", "sides", "goal", "win", "head_start", "computer", "author", "story", "rule"];

/// The keys allowed in a `[[rule]]`.
const RULE_KEYS: [&str; 4] = ["name", "when", "then", "why"];

const NO_BREAK_SPACE: char = '\u{a0}';

/// An error in a rule file: its line, its cause, and what is allowed there.
#[derive(Debug, PartialEq, Eq, thiserror::Error)]
#[error("line {line}: {cause}")]
pub struct RuleFileError {
    line: usize,
    cause: String,
}

impl RuleFileError {
    /// An error on the line of `text` where `span` starts.
    fn at(text: &str, span: Range<usize>, cause: impl Display) -> Self {
        let lines_before = text.bytes().take(span.start).filter(|&byte| byte == b'\n').count();
        Self { line: lines_before + 1, cause: cause.to_string() }
    }
}

impl Rules {
    /// Reads the text of a rule file.
    ///
    /// # Errors
    ///
    /// If it is not TOML, has an unknown or a missing key or a bad value, or does not make a game.
    pub fn from_toml(text: &str) -> Result<Self, RuleFileError> {
        let document = match DeTable::parse(text) {
            Ok(document) => document,
            // Web pages and word processors put these where a space was typed.
            Err(_) if text.contains(NO_BREAK_SPACE) => {
                return Self::from_toml(&text.replace(NO_BREAK_SPACE, " "));
            }
            Err(error) => return Err(syntax_error(text, &error)),
        };
        read_game(&Section::new(text, document.get_ref(), document.span(), &GAME_KEYS)?)
    }

    /// The text of a rule file that reads back as this game.
    pub fn to_toml(&self) -> String {
        let mut file = text_line("name", self.name());
        file += &number_line("dice", self.dice());
        file += &number_line("sides", self.sides().get());
        file += &number_line("goal", self.goal());
        if self.win() != Win::default() {
            file += &text_line("win", self.win());
        }
        file += &number_line("head_start", self.head_start());
        file += &text_line("computer", self.computer());
        file.extend(self.author().map(|author| text_line("author", author)));
        file.extend(self.story().map(|story| text_line("story", story)));
        for (special, _chance) in self.specials() {
            file += "\n[[rule]]\n";
            file.extend(special.name().map(|name| text_line("name", name)));
            file += &text_line("when", &special.when);
            file += &text_line("then", special.then);
            file.extend(special.why().map(|why| text_line("why", why)));
        }
        file
    }
}

fn number_line(key: &str, number: u32) -> String {
    format!("{key} = {number}\n")
}

/// Always uses double quotes, as the manual does; three of them for text with several lines.
fn text_line(key: &str, value: impl Display) -> String {
    let value = value.to_string();
    let builder = TomlStringBuilder::new(&value);
    let string = if value.contains('\n') { builder.as_ml_basic() } else { builder.as_basic() };
    format!("{key} = {}\n", string.to_toml_value())
}

fn read_game(game: &Section) -> Result<Rules, RuleFileError> {
    let mut specials = Vec::new();
    for table in game.array_of_tables("rule")? {
        specials.push(read_rule(game.text, table)?);
    }
    let mut rules =
        Rules::new(game.count("dice")?, game.count("sides")?, game.count("goal")?, specials)
            .map_err(|error| match error {
                RulesError::TooManyRolls(_) => game.error("sides", error),
                _ => game.error("rule", error),
            })?
            .with_name(game.optional_text("name", "My Pig")?)
            .with_author(game.optional_text("author", "Your name")?)
            .with_story(game.optional_text("story", "Two pigs hunt for truffles.")?);
    if game.has("win") {
        rules = rules.with_win(game.phrase("win", &["reach", "last turn"])?);
    }
    if game.has("computer") {
        rules = rules.with_computer(game.phrase("computer", &["hold-at-20", "optimal"])?);
    }
    if game.has("head_start") {
        // A negative or huge number is refused like any other that is not below the goal.
        let points = game.whole_number("head_start", "below the goal")?.parse().unwrap_or(u32::MAX);
        rules = rules.with_head_start(points).map_err(|error| game.error("head_start", error))?;
    }
    Ok(rules)
}

fn read_rule<'a>(text: &'a str, value: &'a Spanned<DeValue<'a>>) -> Result<Special, RuleFileError> {
    let Some(table) = value.get_ref().as_table() else {
        let cause = "each rule must start with a `[[rule]]` line";
        return Err(RuleFileError::at(text, value.span(), cause));
    };
    let rule = Section::new(text, table, value.span(), &RULE_KEYS)?;
    let when = rule.phrase("when", &["ones = 1"])?;
    let then = rule.phrase("then", &["lose turn"])?;
    Ok(Special::new(when, then)
        .with_name(rule.optional_text("name", "Snake eyes")?)
        .with_why(rule.optional_text("why", "It makes a long turn risky.")?))
}

/// Explains why the text is not TOML, with advice for the commonest mistakes.
fn syntax_error(text: &str, error: &toml::de::Error) -> RuleFileError {
    let span = error.span().unwrap_or_default();
    let key = text.get(span.clone()).unwrap_or_default().trim_matches(['"', '\'']);
    // The parser points at a well-formed key only if it has seen that key before.
    let is_repeated_key = (GAME_KEYS.contains(&key) || RULE_KEYS.contains(&key))
        && is_first_word_of_line(text, span.start);
    let cause = if text.trim_start().starts_with("```") {
        "remove the lines that start with ```".into()
    } else if is_repeated_key {
        advice_on_repeated_key(key)
    } else {
        format!(
            "{}; a line holds `[[rule]]`, `key = 6`, or `key = \"text in straight quotes\"` (text \
             of several lines goes between \"\"\" and \"\"\")",
            error.message()
        )
    };
    RuleFileError::at(text, span, cause)
}

fn is_first_word_of_line(text: &str, position: usize) -> bool {
    let before = text.get(..position).unwrap_or_default().trim_end_matches([' ', '\t', '[']);
    before.ends_with('\n')
}

fn advice_on_repeated_key(key: &str) -> String {
    if key == "rule" {
        "each rule starts `[[rule]]`, with two brackets".into()
    } else if RULE_KEYS.contains(&key) {
        format!(
            "`{key}` is given a second time, so a `[[rule]]` line seems to be missing; each rule \
             starts with its own"
        )
    } else {
        format!("{} is given a second time; keep only one", quoted(key))
    }
}

/// The top of the file, or one `[[rule]]`, whose keys have been checked.
struct Section<'a> {
    /// The whole file.
    text: &'a str,
    table: &'a DeTable<'a>,
    span: Range<usize>,
}

impl<'a> Section<'a> {
    fn new(
        text: &'a str,
        table: &'a DeTable<'a>,
        span: Range<usize>,
        allowed_keys: &[&str],
    ) -> Result<Self, RuleFileError> {
        let wrong_keys = table.keys().filter(|key| !allowed_keys.contains(&key.get_ref().as_ref()));
        let Some(first_wrong) = wrong_keys.min_by_key(|key| key.span().start) else {
            return Ok(Self { text, table, span });
        };
        let key = first_wrong.get_ref().as_ref();
        let cause = if GAME_KEYS.contains(&key) {
            format!("`{key}` must come before the first `[[rule]]`")
        } else if RULE_KEYS.contains(&key) {
            format!("`{key}` must come after a `[[rule]]` line")
        } else {
            let allowed = allowed_keys.join(", ");
            format!("unknown key {}; the keys allowed here are {allowed}", quoted(key))
        };
        Err(RuleFileError::at(text, first_wrong.span(), cause))
    }

    fn has(&self, key: &str) -> bool {
        self.table.contains_key(key)
    }

    /// An error on the key's line, or on the section's first line if the key is absent.
    fn error(&self, key: &str, cause: impl Display) -> RuleFileError {
        let span = self.table.get(key).map_or(self.span.clone(), Spanned::span);
        RuleFileError::at(self.text, span, cause)
    }

    /// The key's value, if `convert` accepts its type. `expected` describes that type.
    fn value<T>(
        &self,
        key: &str,
        expected: &str,
        convert: impl Fn(&'a DeValue<'a>) -> Option<T>,
    ) -> Result<T, RuleFileError> {
        let Some(value) = self.table.get(key) else {
            return Err(self.error(key, format!("`{key}` is missing; it must be {expected}")));
        };
        convert(value.get_ref())
            .ok_or_else(|| self.error(key, format!("`{key}` must be {expected}")))
    }

    /// The number in decimal digits, however large it is.
    fn whole_number(&self, key: &str, range: &str) -> Result<String, RuleFileError> {
        let expected = format!("a whole number {range}, without quotes");
        let number = self.value(key, &expected, DeValue::as_integer)?;
        Ok(match i128::from_str_radix(number.as_str(), number.radix()) {
            Ok(value) => value.to_string(),
            Err(_) => number.to_string(),
        })
    }

    fn count<const MAX: u64>(&self, key: &str) -> Result<Count<MAX>, RuleFileError> {
        self.parse(key, &self.whole_number(key, &format!("from 1 to {MAX}"))?)
    }

    fn string(&self, key: &str, examples: &[&str]) -> Result<&'a str, RuleFileError> {
        let expected = format!("text in quotes, such as \"{}\"", examples.join("\" or \""));
        self.value(key, &expected, DeValue::as_str)
    }

    /// The user's own words; empty if the key is absent.
    fn optional_text(&self, key: &str, example: &str) -> Result<&'a str, RuleFileError> {
        if self.has(key) { self.string(key, &[example]) } else { Ok("") }
    }

    /// One of the fixed phrases that `T` parses.
    fn phrase<T: FromStr<Err: Display>>(
        &self,
        key: &str,
        examples: &[&str],
    ) -> Result<T, RuleFileError> {
        self.parse(key, self.string(key, examples)?)
    }

    fn parse<T: FromStr<Err: Display>>(&self, key: &str, text: &str) -> Result<T, RuleFileError> {
        text.parse().map_err(|error| self.error(key, format!("`{key}`: {error}")))
    }

    /// Each `[[key]]`, in order.
    fn array_of_tables(&self, key: &str) -> Result<&'a [Spanned<DeValue<'a>>], RuleFileError> {
        if !self.has(key) {
            return Ok(&[]);
        }
        let expected = format!("written `[[{key}]]`, with two brackets");
        Ok(&self.value(key, &expected, DeValue::as_array)?[..])
    }
}
