//! Asks one question of `design`: with a menu on a terminal, and otherwise for a typed line.

use std::error::Error;
use std::fmt::Display;

use dice_core::term::{Console, Failure};
use dice_core::text::quoted;

/// Turns an answer into a value, or says what is wrong with it.
pub type ParseAnswer<'a, T> = &'a dyn Fn(&str) -> Result<T, Box<dyn Error>>;

/// What the designer did at a question. Quitting is a `Failure::Quit`.
pub enum Response<T> {
    Answer(T),
    Back,
}

impl<T> Response<T> {
    pub fn map<U>(self, convert: impl FnOnce(T) -> U) -> Response<U> {
        match self {
            Self::Answer(value) => Response::Answer(convert(value)),
            Self::Back => Response::Back,
        }
    }
}

/// A question, and the answers to offer for it.
pub struct DesignQuestion<'a> {
    pub text: &'a str,
    /// The answer that Enter gives, in the menu too.
    pub default: &'a str,
    pub suggestions: &'a [Suggestion],
    /// Says what can be typed, for a designer who wants an answer that is not in the menu.
    pub accepted_answers: &'a str,
}

/// An entry of a question's menu.
#[derive(Clone)]
pub struct Suggestion {
    label: String,
    action: MenuAction,
}

/// What choosing an entry of the menu does.
#[derive(Clone, PartialEq)]
enum MenuAction {
    Answer(String),
    AskForNumber { before: &'static str, after: &'static str },
    AskForAnswer,
    Back,
}

impl Suggestion {
    /// An answer that could also be typed.
    pub fn answer(answer: impl ToString) -> Self {
        Self { label: answer.to_string(), action: MenuAction::Answer(answer.to_string()) }
    }

    /// An answer with a number in it, which is shown as N and then asked for.
    pub fn with_number(before: &'static str, after: &'static str) -> Self {
        let label = format!("{before}N{after}");
        Self { label, action: MenuAction::AskForNumber { before, after } }
    }

    /// Adds a remark in brackets, which is not part of the answer.
    pub fn remark(self, remark: impl Display) -> Self {
        Self { label: format!("{} ({remark})", self.label), ..self }
    }
}

impl DesignQuestion<'_> {
    /// Asks until there is a valid answer, or the designer goes back.
    pub fn ask<T>(
        &self,
        console: &mut Console,
        parse: ParseAnswer<T>,
    ) -> Result<Response<T>, Failure> {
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
    ) -> Result<Response<T>, Failure> {
        let (menu, default_index) = self.menu();
        let labels: Vec<&str> = menu.iter().map(|entry| entry.label.as_str()).collect();
        loop {
            let index = console.choose(self.text, &labels, default_index)?.ok_or(Failure::Quit)?;
            let response = match &menu[index].action {
                MenuAction::Back => return Ok(Response::Back),
                MenuAction::Answer(answer) => confirm_choice(console, answer, parse)?,
                MenuAction::AskForNumber { before, after } => {
                    ask_for_number(console, before, after, parse)?
                }
                MenuAction::AskForAnswer => {
                    console.say(self.accepted_answers)?;
                    ask_for_line(console, "Your answer", "", parse)?
                }
            };
            // Going back from a typed answer returns to this menu.
            if let Response::Answer(_) = response {
                return Ok(response);
            }
        }
    }

    /// The whole menu, and the index of the default answer in it.
    fn menu(&self) -> (Vec<Suggestion>, usize) {
        let mut menu = self.suggestions.to_vec();
        let default = Suggestion::answer(self.default);
        let default_index = menu.iter().position(|entry| entry.action == default.action);
        if default_index.is_none() {
            menu.insert(0, default);
        }
        let label = "Type another answer (shows what is accepted)".into();
        menu.push(Suggestion { label, action: MenuAction::AskForAnswer });
        menu.push(Suggestion { label: "Back".into(), action: MenuAction::Back });
        (menu, default_index.unwrap_or(0))
    }
}

/// Repeats the chosen answer, because the menu disappears. If it is not valid, says why.
fn confirm_choice<T>(
    console: &mut Console,
    answer: &str,
    parse: ParseAnswer<T>,
) -> Result<Response<T>, Failure> {
    match parse(answer) {
        Ok(value) => {
            console.say(format!("> {answer}"))?;
            Ok(Response::Answer(value))
        }
        Err(reason) => {
            console.say(format!("Sorry, {reason}."))?;
            Ok(Response::Back)
        }
    }
}

/// Asks for the number that goes between two parts of an answer.
fn ask_for_number<T>(
    console: &mut Console,
    before: &str,
    after: &str,
    parse: ParseAnswer<T>,
) -> Result<Response<T>, Failure> {
    let prompt = if before.is_empty() && after.is_empty() {
        "A number".into()
    } else {
        format!("{before}N{after}, where N is")
    };
    ask_for_line(console, &prompt, "", &|number| parse(&format!("{before}{number}{after}")))
}

/// Asks for a typed answer, or `back`.
pub fn ask_for_line<T>(
    console: &mut Console,
    prompt: &str,
    default: &str,
    parse: ParseAnswer<T>,
) -> Result<Response<T>, Failure> {
    console.ask(prompt, default, |answer| {
        if answer.eq_ignore_ascii_case("back") {
            return Ok(Response::Back);
        }
        parse(answer).map(Response::Answer)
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
