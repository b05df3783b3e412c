//! Rule files: TOML in, TOML out.

use std::fmt::Display;
use std::ops::Range;
use std::str::FromStr;

use toml::Spanned;
use toml::de::{DeTable, DeValue};

use super::rules::{Rules, RulesError};
use super::special::{Special, Win};
use crate::Count;
use crate::text::quoted;

const GAME_KEYS: [&str; 8] =
    ["name", "dice", "sides", "goal", "win", "head_start", "computer", "rule"];
const RULE_KEYS: [&str; 3] = ["name", "when", "then"];

/// A fault in a rule file: its line, its cause, and what is allowed there.
#[derive(Debug, PartialEq, Eq, thiserror::Error)]
#[error("line {line}: {cause}")]
pub struct RuleFileError {
    line: usize,
    cause: String,
}

impl Rules {
    /// Reads the text of a rule file.
    pub fn from_toml(text: &str) -> Result<Self, RuleFileError> {
        let document = match DeTable::parse(text) {
            // Web pages and word processors put these where a space was typed.
            Err(_) if text.contains('\u{a0}') => {
                return Self::from_toml(&text.replace('\u{a0}', " "));
            }
            parsed => parsed.map_err(|error| not_toml(text, &error))?,
        };
        let game = Section::new(text, document.get_ref(), document.span(), &GAME_KEYS)?;
        let specials = game.list("rule")?.iter().map(|rule| special(text, rule));
        let (specials, names): (_, Vec<String>) = specials.collect::<Result<_, _>>()?;
        let mut rules =
            Self::new(game.count("dice")?, game.count("sides")?, game.count("goal")?, specials)
                .map_err(|error| match error {
                    RulesError::TooManyRolls(_) => game.fault("sides", error),
                    _ => game.fault("rule", error),
                })?;
        if game.has("name") {
            rules = rules.with_name(&game.phrase::<String>("name", &["My Pig"])?);
        }
        for (place, name) in names.iter().enumerate() {
            rules = rules.with_special_name(place, name);
        }
        if game.has("win") {
            rules = rules.with_win(game.phrase("win", &["reach", "last turn"])?);
        }
        if game.has("computer") {
            rules = rules.with_computer(game.phrase("computer", &["hold-at-20", "optimal"])?);
        }
        if game.has("head_start") {
            let points =
                game.whole_number("head_start", "below the goal")?.parse().unwrap_or(u32::MAX);
            rules =
                rules.with_head_start(points).map_err(|error| game.fault("head_start", error))?;
        }
        Ok(rules)
    }

    /// The text of a rule file that reads back as this game.
    pub fn to_toml(&self) -> String {
        let win = match self.win() {
            Win::Reach => String::new(),
            win => format!("win = \"{win}\"\n"),
        };
        let mut text = format!(
            "{}dice = {}\nsides = {}\ngoal = {}\n{win}head_start = {}\ncomputer = \"{}\"\n",
            name_line(self.name()),
            self.dice(),
            self.sides().get(),
            self.goal(),
            self.head_start(),
            self.computer(),
        );
        for (place, (Special { when, then }, _)) in self.specials().enumerate() {
            let name = self.special_name(place).map(name_line).unwrap_or_default();
            text += &format!("\n[[rule]]\n{name}when = \"{when}\"\nthen = \"{then}\"\n");
        }
        text
    }
}

fn name_line(name: &str) -> String {
    let escaped = |c: char| match c {
        '"' | '\\' => format!("\\{c}"),
        _ if c.is_control() => format!("\\u{:04X}", u32::from(c)),
        _ => c.into(),
    };
    format!("name = \"{}\"\n", name.chars().map(escaped).collect::<String>())
}

fn not_toml(text: &str, error: &toml::de::Error) -> RuleFileError {
    let span = error.span().unwrap_or_default();
    let key = text.get(span.clone()).unwrap_or_default().trim_matches(['"', '\'']);
    let cause = match error.message() {
        _ if text.trim_start().starts_with("```") => "remove the lines that start with ```".into(),
        "duplicate key" if key == "rule" => "each rule starts `[[rule]]`, with two brackets".into(),
        "duplicate key" if RULE_KEYS.contains(&key) => format!(
            "`{key}` is given a second time, so a `[[rule]]` line seems to be missing; each rule \
             starts with its own"
        ),
        "duplicate key" => format!("{} is given a second time; keep only one", quoted(key)),
        message => format!(
            "{message}; a line holds `[[rule]]`, `key = 6`, or `key = \"text in straight quotes\"`"
        ),
    };
    fault(text, span, cause)
}

/// One `[[rule]]`, and its name, which may be blank.
fn special(text: &str, rule: &Spanned<DeValue>) -> Result<(Special, String), RuleFileError> {
    let not_a_table = || fault(text, rule.span(), "each rule must start with a `[[rule]]` line");
    let table = rule.get_ref().as_table().ok_or_else(not_a_table)?;
    let rule = Section::new(text, table, rule.span(), &RULE_KEYS)?;
    let name = if rule.has("name") { rule.phrase("name", &["Snake eyes"])? } else { String::new() };
    let when = rule.phrase("when", &["ones = 1"])?;
    Ok((Special { when, then: rule.phrase("then", &["lose turn"])? }, name))
}

fn fault(text: &str, span: Range<usize>, cause: impl Display) -> RuleFileError {
    let line = text.bytes().take(span.start).filter(|&byte| byte == b'\n').count() + 1;
    RuleFileError { line, cause: cause.to_string() }
}

/// The top of the file, or one `[[rule]]`, known to hold no stray keys.
struct Section<'a> {
    text: &'a str,
    table: &'a DeTable<'a>,
    span: Range<usize>,
}

impl<'a> Section<'a> {
    fn new(
        text: &'a str,
        table: &'a DeTable<'a>,
        span: Range<usize>,
        keys: &[&str],
    ) -> Result<Self, RuleFileError> {
        let strays = table.keys().filter(|key| !keys.contains(&key.get_ref().as_ref()));
        let Some(stray) = strays.min_by_key(|key| key.span().start) else {
            return Ok(Self { text, table, span });
        };
        let key = stray.get_ref().as_ref();
        let cause = if GAME_KEYS.contains(&key) {
            format!("`{key}` must come before the first `[[rule]]`")
        } else if RULE_KEYS.contains(&key) {
            format!("`{key}` must come after a `[[rule]]` line")
        } else {
            format!("unknown key {}; the keys allowed here are {}", quoted(key), keys.join(", "))
        };
        Err(fault(text, stray.span(), cause))
    }

    fn has(&self, key: &str) -> bool {
        self.table.contains_key(key)
    }

    /// A fault on the key's line, or on the section's first if the key is absent.
    fn fault(&self, key: &str, cause: impl Display) -> RuleFileError {
        let span = self.table.get(key).map_or(self.span.clone(), Spanned::span);
        fault(self.text, span, cause)
    }

    fn value<T>(
        &self,
        key: &str,
        wanted: &str,
        read: impl Fn(&'a DeValue<'a>) -> Option<T>,
    ) -> Result<T, RuleFileError> {
        let missing = || self.fault(key, format!("`{key}` is missing; it must be {wanted}"));
        let value = self.table.get(key).ok_or_else(missing)?;
        read(value.get_ref()).ok_or_else(|| self.fault(key, format!("`{key}` must be {wanted}")))
    }

    /// The number in decimal digits, however large it is.
    fn whole_number(&self, key: &str, range: &str) -> Result<String, RuleFileError> {
        let wanted = format!("a whole number {range}, without quotes");
        let number = self.value(key, &wanted, DeValue::as_integer)?;
        let decimal = i128::from_str_radix(number.as_str(), number.radix());
        Ok(decimal.map_or_else(|_| number.to_string(), |decimal| decimal.to_string()))
    }

    fn count<const MAX: u64>(&self, key: &str) -> Result<Count<MAX>, RuleFileError> {
        self.parse(key, &self.whole_number(key, &format!("from 1 to {MAX}"))?)
    }

    fn phrase<T: FromStr<Err: Display>>(
        &self,
        key: &str,
        examples: &[&str],
    ) -> Result<T, RuleFileError> {
        let wanted = format!("text in quotes, such as \"{}\"", examples.join("\" or \""));
        self.parse(key, self.value(key, &wanted, DeValue::as_str)?)
    }

    fn parse<T: FromStr<Err: Display>>(&self, key: &str, text: &str) -> Result<T, RuleFileError> {
        text.parse().map_err(|error| self.fault(key, format!("`{key}`: {error}")))
    }

    fn list(&self, key: &str) -> Result<&'a [Spanned<DeValue<'a>>], RuleFileError> {
        if !self.has(key) {
            return Ok(&[]);
        }
        self.value(key, "written `[[rule]]`, with two brackets", |value| {
            Some(&value.as_array()?[..])
        })
    }
}
