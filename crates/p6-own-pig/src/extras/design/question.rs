//! Asks one question of `design`: with a menu on a terminal, and otherwise for a typed line.

use std::error::Error;
use std::io::{IsTerminal, stdin};

use dice_core::term::{Console, Failure};
use dice_core::text::quoted;

/// Turns an answer into a value, or says what is wrong with it.
pub type ParseAnswer<'a, T> = &'a dyn Fn(&str) -> Result<T, Box<dyn Error>>;

/// What the designer did at a question. Quitting is a `Failure::Quit`.
pub enum Reply<T> {
    Answer(T),
    Back,
}

impl<T> Reply<T> {
    pub fn map<U>(self, convert: impl FnOnce(T) -> U) -> Reply<U> {
        match self {
            Self::Answer(value) => Reply::Answer(convert(value)),
            Self::Back => Reply::Back,
        }
    }
}

/// A question, and the answers to offer for it.
pub struct Question<'a> {
    pub text: &'a str,
    /// The answer that Enter gives, in the menu too.
    pub default: &'a str,
    /// The menu. Each suggestion is an answer that could be typed, and may end with a remark in
    /// brackets. A capital N in it stands for a number, which is asked for.
    pub suggestions: &'a [&'a str],
    /// Says what can be typed, for a designer who wants an answer that is not in the menu.
    pub accepted_answers: &'a str,
}

/// What choosing an entry of the menu does.
#[derive(PartialEq)]
enum MenuAction<'a> {
    Answer(&'a str),
    AskForNumber { pattern: &'a str },
    AskForAnswer,
    Back,
}

impl Question<'_> {
    /// Asks until there is a valid answer, or the designer goes back.
    pub fn ask<T>(
        &self,
        console: &mut Console,
        parse: ParseAnswer<T>,
    ) -> Result<Reply<T>, Failure> {
        if console.is_interactive() {
            self.ask_with_menu(console, parse)
        } else {
            ask_for_line(console, self.text, self.default, parse)
        }
    }

    fn ask_with_menu<T>(
        &self,
        console: &mut Console,
        parse: ParseAnswer<T>,
    ) -> Result<Reply<T>, Failure> {
        let (labels, actions): (Vec<&str>, Vec<MenuAction>) = self.menu().into_iter().unzip();
        let default = MenuAction::Answer(self.default);
        let default_index = actions.iter().position(|action| *action == default).unwrap_or(0);
        loop {
            let index = console.choose(self.text, &labels, default_index)?.ok_or(Failure::Quit)?;
            let reply = match actions[index] {
                MenuAction::Back => return Ok(Reply::Back),
                MenuAction::Answer(answer) => confirm_choice(console, answer, parse)?,
                MenuAction::AskForNumber { pattern } => ask_for_number(console, pattern, parse)?,
                MenuAction::AskForAnswer => {
                    console.say(self.accepted_answers)?;
                    ask_for_line(console, "Your answer", "", parse)?
                }
            };
            // Going back from a typed answer returns to this menu.
            if let Reply::Answer(_) = reply {
                return Ok(reply);
            }
        }
    }

    /// Each entry's label, and what it does.
    fn menu(&self) -> Vec<(&str, MenuAction<'_>)> {
        let mut menu = Vec::new();
        for &label in self.suggestions {
            let answer = label.split_once(" (").map_or(label, |(answer, _remark)| answer);
            if answer.contains('N') {
                menu.push((label, MenuAction::AskForNumber { pattern: answer }));
            } else {
                menu.push((label, MenuAction::Answer(answer)));
            }
        }
        let default = MenuAction::Answer(self.default);
        if !menu.iter().any(|(_, action)| *action == default) {
            menu.insert(0, (self.default, default));
        }
        menu.push(("Type another answer (shows what is accepted)", MenuAction::AskForAnswer));
        menu.push(("Back", MenuAction::Back));
        menu
    }
}

/// Repeats the chosen answer, because the menu disappears. If it is not valid, says why.
fn confirm_choice<T>(
    console: &mut Console,
    answer: &str,
    parse: ParseAnswer<T>,
) -> Result<Reply<T>, Failure> {
    match parse(answer) {
        Ok(value) => {
            console.say(format!("> {answer}"))?;
            Ok(Reply::Answer(value))
        }
        Err(reason) => {
            console.say(format!("Sorry, {reason}."))?;
            Ok(Reply::Back)
        }
    }
}

/// Asks for the number that replaces the N in `pattern`.
fn ask_for_number<T>(
    console: &mut Console,
    pattern: &str,
    parse: ParseAnswer<T>,
) -> Result<Reply<T>, Failure> {
    let prompt = if pattern == "N" { "A number".into() } else { format!("{pattern}, where N is") };
    ask_for_line(console, &prompt, "", &|number| parse(&pattern.replace('N', number)))
}

/// Asks for a typed answer, or `back`.
pub fn ask_for_line<T>(
    console: &mut Console,
    prompt: &str,
    default: &str,
    parse: ParseAnswer<T>,
) -> Result<Reply<T>, Failure> {
    console.ask(prompt, default, |answer| {
        if answer.eq_ignore_ascii_case("back") {
            return Ok(Reply::Back);
        }
        parse(answer).map(Reply::Answer)
    })
}

/// Asks for a name. A script may give any name, so `back` and `q` are commands only on a terminal.
pub fn ask_name(
    console: &mut Console,
    prompt: &str,
    default: &str,
) -> Result<Reply<String>, Failure> {
    let is_terminal = stdin().is_terminal();
    console.ask(prompt, default, |answer| match answer.to_lowercase().as_str() {
        // `Console::ask` quits on a `q` that is refused.
        "q" | "quit" if is_terminal => Err("that is not a name".into()),
        "back" if is_terminal => Ok(Reply::Back),
        _ => parse_name(answer).map(Reply::Answer),
    })
}

/// The name of a game, or of a special roll.
pub fn parse_name(name: &str) -> Result<String, Box<dyn Error>> {
    const MAX_LENGTH: usize = 100;
    if name.chars().count() > MAX_LENGTH {
        let name = quoted(name);
        return Err(format!("{name} is too long; a name has up to {MAX_LENGTH} characters").into());
    }
    Ok(name.trim().into())
}
