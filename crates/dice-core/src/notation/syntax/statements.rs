//! Parses the rules that define names: the whole line, blocks, and `let` with or without `until`.

use super::cursor::Cursor;
use super::grammar::{Parsed, Parser};
use super::limits::LoopCaps;
use super::loop_bounds::{self, LoopBounds};
use super::scope::Scope;
use super::{hints, intent, keywords, line_name};
use crate::notation::bounds::Bounds;
use crate::notation::diagnostic::Diagnostic;
use crate::notation::die_spec::Depth;
use crate::notation::tree::{MAX_STEPS, Node, NodeKind, Tree};

const MAX_CHARACTERS: usize = 1000;

/// The caps to try, largest first, for a quantity that has no bound of its own.
const CAPS: [i64; 11] = [
    10i64.pow(17),
    10i64.pow(15),
    10i64.pow(12),
    10i64.pow(9),
    10i64.pow(8),
    10i64.pow(6),
    10_000,
    5_000,
    1_000,
    100,
    10,
];

/// Parses a whole line, and refuses it if its meaning is in doubt.
pub(crate) fn parse(text: &str) -> Result<Tree, Diagnostic> {
    let tree = parse_to_depth(text, Depth::NEVER_PASSED)?;
    intent::check(&tree, text)?;
    Ok(tree)
}

/// Parses a whole line, whose dice explode to this depth.
///
/// Every node must have bounds within the limits of 10^18 and 10,000 dice, but a loop's value or
/// length may have none. It gets the largest cap with which the line is within the limits, and a
/// trial that passes the cap fails.
pub(crate) fn parse_to_depth(text: &str, depth: Depth) -> Result<Tree, Diagnostic> {
    if let Some((position, _)) = text.char_indices().nth(MAX_CHARACTERS) {
        return Err(Diagnostic::new(position, "The line is past the limit of 1,000 characters."));
    }
    let start = line_name::start_of_dice(text);
    let parse_with = |value: i64, steps: i64| {
        let caps = LoopCaps { value, steps: steps.min(MAX_STEPS) };
        Parser::new(Cursor::new(text, start), Scope::new(caps, depth)).line()
    };
    let (largest, smallest) = (CAPS[0], CAPS[CAPS.len() - 1]);
    let first_try = parse_with(largest, largest);
    if first_try.is_ok() || !text.to_ascii_lowercase().contains("until") {
        return first_try;
    }
    // An error that remains with the smallest caps is not caused by the caps.
    let with_smallest = parse_with(smallest, smallest)?;
    let value = CAPS.into_iter().find(|&cap| parse_with(cap, smallest).is_ok()).unwrap_or(smallest);
    let best = CAPS.into_iter().find_map(|steps| parse_with(value, steps).ok());
    Ok(best.unwrap_or(with_smallest))
}

impl Parser<'_> {
    /// `whole = {"let" NAME "=" expr ["until" expr] ";"} expr ["given" expr]`
    fn line(mut self) -> Result<Tree, Diagnostic> {
        while self.take_keyword("let") {
            self.top_level_let()?;
        }
        let body = self.expr()?;
        self.scope.add_dice_of(&body)?;
        let mut given = None;
        if self.take_word("given") {
            let condition = self.expr()?;
            self.scope.add_dice_of(&condition)?;
            given = Some(condition);
        }
        if !self.cursor.rest().is_empty() {
            return Err(hints::unexpected(&self.cursor, "an operator or the end"));
        }
        Ok(self.scope.into_tree(body, given))
    }

    /// `block = {"let" NAME "=" expr ";"} expr`, inside brackets that opened at `start`.
    pub(super) fn block(&mut self, start: usize) -> Parsed {
        self.block_with(start, |parser| parser.nested_expr(start))
    }

    /// Reads any `let`s, and then has `read_body` read what follows while their names are in scope.
    pub(super) fn block_with(
        &mut self,
        start: usize,
        read_body: impl FnOnce(&mut Self) -> Parsed,
    ) -> Parsed {
        let block_start = self.cursor.position();
        let outer_variables = self.scope.len();
        while self.take_keyword("let") {
            let name = self.new_name()?;
            let value = self.nested_expr(start)?;
            self.expect(";")?;
            self.scope.define(name, value);
        }
        let body = read_body(self)?;
        if self.scope.len() == outer_variables {
            return Ok(body);
        }
        let locals = self.scope.close_block(outer_variables, &body);
        self.node(block_start, NodeKind::Block(locals, body.into()))
    }

    /// Reads `NAME =`, and returns the name.
    fn new_name(&mut self) -> Result<String, Diagnostic> {
        let name = self.cursor.word().to_ascii_lowercase();
        let taken = |what: &str| {
            Diagnostic::new(self.cursor.position(), format!("This is {what}. Choose another name."))
        };
        if name.is_empty() {
            return Err(self.cursor.expected("a name"));
        } else if keywords::is_die(&name) {
            return Err(taken("a die"));
        } else if keywords::is_reserved(&name) {
            return Err(taken("a word of the notation"));
        } else if self.scope.contains(&name) {
            return Err(taken("already a name"));
        }
        self.cursor = self.cursor.past(&name);
        self.cursor.expect("=")?;
        Ok(name)
    }

    /// Reads on from just after a top-level `let`.
    ///
    /// A name is in scope in its own value only if `until` follows, which is not known yet. So the
    /// value is read as a plain one first, and again as a loop's step if that fails.
    fn top_level_let(&mut self) -> Result<(), Diagnostic> {
        let name = self.new_name()?;
        let before_value = self.clone();
        let plain_error = match self.expr() {
            Ok(value) if self.cursor.take(";") => {
                self.scope.add_dice_of(&value)?;
                self.scope.define(name, value);
                return Ok(());
            }
            Ok(_) => hints::unexpected(&self.cursor, "`;`"),
            Err(error) => error,
        };
        *self = before_value;
        if !self.cursor.rest().to_ascii_lowercase().contains("until") {
            return Err(plain_error);
        }
        let Some(bounds) = self.clone().find_loop_bounds(&name)? else { return Err(plain_error) };
        self.scope.begin_step(&name, bounds.previous);
        let step = self.expr()?;
        self.take_word("until");
        self.scope.add_dice_of(&step)?;
        self.scope.end_step(step, bounds.every);
        let stop = self.stop_condition()?;
        self.scope.end_loop(stop, bounds);
        if self.cursor.rest().is_empty() {
            let wanted = format!("`;` and then the result, such as `{name}` or `rolls({name})`");
            return Err(self.cursor.expected(&wanted));
        }
        self.expect(";")
    }

    /// Reads ahead through a loop, to find the range of its variable. `None` if no `until` comes.
    fn find_loop_bounds(mut self, name: &str) -> Result<Option<LoopBounds>, Diagnostic> {
        self.scope.is_reading_ahead = true;
        let previous = self.scope.begin_step(name, Bounds::exactly(0));
        let step = self.expr()?;
        if !self.take_word("until") {
            return Ok(None);
        }
        let total_slot = self.scope.end_step(step.clone(), step.bounds);
        let stop = self.stop_condition()?;
        let parts = loop_bounds::LoopParts { step: &step, stop: &stop, previous, total_slot };
        Ok(Some(parts.bounds(self.scope.caps.value)))
    }

    fn stop_condition(&mut self) -> Parsed {
        let stop = self.expr()?;
        let is_dice = |node: &&Node| match &node.kind {
            NodeKind::Pool(_, pool) => pool.die().is_some(),
            _ => false,
        };
        if let Some(dice) = stop.descendants().into_iter().find(is_dice) {
            let cause = "The condition after `until` cannot roll dice. Roll them before `until`, \
                         and test the name, as in `let r = d6 until r = 6; rolls(r)`.";
            return Err(Diagnostic::new(dice.span.start, cause));
        }
        Ok(stop)
    }
}
