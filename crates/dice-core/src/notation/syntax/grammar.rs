//! Text to tree, one function for each rule of the grammar.

use std::ops::Range;

use super::cursor::Cursor;
use super::scope::Scope;
use super::words::{self, FUNCTIONS, Function, is_keyword, rounded};
use super::{ambiguity, foreign, modifiers};
use crate::notation::diagnostic::Diagnostic;
use crate::notation::die_spec::DieSpec;
use crate::notation::operator::{BinaryOperator, Comparison, Rounding, UnaryOperator};
use crate::notation::pool::Aggregate;
use crate::notation::pool::{Members, Pool};
use crate::notation::tree::{Node, NodeKind, Tree, Variable};

const MAX_CHARACTERS: usize = 1000;
const MAX_NESTING: u32 = 64;

pub fn parse(text: &str) -> Result<Tree, Diagnostic> {
    if let Some((place, _)) = text.char_indices().nth(MAX_CHARACTERS) {
        return Err(Diagnostic::new(place, "It is longer than the limit of 1,000 characters."));
    }
    let cursor = Cursor { text, end: 0 };
    let mut parser = Parser { cursor, scope: Scope::default(), nesting: 0, last_pool: None };
    while parser.keyword("let") {
        parser.name()?;
    }
    let body = parser.expr()?;
    parser.scope.admit(&body)?;
    match parser.cursor.rest() {
        "" => Ok(parser.scope.into_tree(body)),
        _ => Err(foreign::leftover(&parser.cursor, "an operator or the end")),
    }
}

struct Parser<'a> {
    cursor: Cursor<'a>,
    scope: Scope,
    nesting: u32,
    /// The latest dice or group, which a comparison may come straight after.
    last_pool: Option<(Range<usize>, Pool)>,
}

type Parsed = Result<Node, Diagnostic>;

impl Parser<'_> {
    fn name(&mut self) -> Result<(), Diagnostic> {
        let (place, word) = (self.cursor.place(), self.cursor.word().to_ascii_lowercase());
        if word.is_empty() {
            return Err(self.cursor.missing("a name"));
        }
        let taken = words::reserved(&word).or(self.scope.find(&word).map(|_| "already a name"));
        if let Some(what) = taken {
            return Err(Diagnostic::new(place, format!("This is {what}. Choose another name.")));
        }
        self.cursor = self.cursor.past(&word);
        self.cursor.expect("=")?;
        let value = self.expr()?;
        self.close(";")?;
        self.scope.admit(&value)?;
        let id = self.scope.names.len();
        self.scope.names.push(Variable {
            id,
            name: word,
            value,
            aggregates: Vec::new(),
            until: None,
        });
        Ok(())
    }

    fn expr(&mut self) -> Parsed {
        let start = self.cursor.place();
        if !self.keyword("if") {
            return self
                .chain(Self::both, |parser| parser.keyword("or").then_some(BinaryOperator::Or));
        }
        let mut part = |word: &str| {
            let part = self.nested(start)?;
            let is_there = self.keyword(word);
            is_there.then_some(part).ok_or_else(|| self.leftover(word))
        };
        let parts = [part("then")?, part("else")?, self.expr()?];
        self.node(start, NodeKind::If(parts.into()))
    }

    fn both(&mut self) -> Parsed {
        self.chain(Self::test, |parser| parser.keyword("and").then_some(BinaryOperator::And))
    }

    fn test(&mut self) -> Parsed {
        let start = self.cursor.place();
        if !self.keyword("not") {
            return self.comparison();
        }
        let inner = self.comparison()?;
        self.node(start, NodeKind::Unary(UnaryOperator::Not, inner.into()))
    }

    fn comparison(&mut self) -> Parsed {
        let left = self.sum()?;
        let before = self.cursor;
        let dice = self.last_pool.take().filter(|(span, _)| span.end == before.end);
        foreign::no_other_sign(&before, dice.as_ref().map(|(span, _)| span.start))?;
        let Some(sign) = self.cursor.take_any(&Comparison::SIGNS) else { return Ok(left) };
        let right = self.sum()?;
        if let Some((span, pool)) = dice
            && let Some(each) = ambiguity::could_ask_each_member(&pool, sign, &right)
        {
            return Err(ambiguity::total_or_each(&before, span.start, each));
        }
        self.node(
            left.span.start,
            NodeKind::Binary(BinaryOperator::Compare(sign), left.into(), right.into()),
        )
    }

    fn sum(&mut self) -> Parsed {
        const SIGNS: [(&str, BinaryOperator); 2] =
            [("+", BinaryOperator::Add), ("-", BinaryOperator::Subtract)];
        self.chain(Self::term, |parser| parser.cursor.take_any(&SIGNS))
    }

    fn term(&mut self) -> Parsed {
        self.chain(Self::unary, |parser| {
            let times = if foreign::is_times(&parser.cursor) { "x" } else { "*" };
            let divide = BinaryOperator::Divide(Rounding::Implicit);
            parser.cursor.take_any(&[(times, BinaryOperator::Multiply), ("/", divide)])
        })
    }

    fn chain(
        &mut self,
        operand: fn(&mut Self) -> Parsed,
        operator: fn(&mut Self) -> Option<BinaryOperator>,
    ) -> Parsed {
        let mut left = operand(self)?;
        while let Some(operator) = operator(self) {
            let right = operand(self)?;
            left =
                self.node(left.span.start, NodeKind::Binary(operator, left.into(), right.into()))?;
        }
        Ok(left)
    }

    fn unary(&mut self) -> Parsed {
        let start = self.cursor.place();
        let is_negative = self.cursor.take("-");
        let atom = self.atom()?;
        if self.cursor.take("[") {
            let label = self.cursor.rest().split(']').next().unwrap_or_default();
            self.cursor = self.cursor.past(label);
            self.cursor.expect("]")?;
        }
        if is_negative {
            self.node(start, NodeKind::Unary(UnaryOperator::Negative, atom.into()))
        } else {
            Ok(atom)
        }
    }

    fn atom(&mut self) -> Parsed {
        let (start, word) = (self.cursor.place(), self.cursor.word());
        let is_lone_d = word.eq_ignore_ascii_case("d");
        let function = FUNCTIONS.iter().find(|(name, _)| name.eq_ignore_ascii_case(word));
        let kind = if let Some(&(name, function)) = function {
            self.cursor = self.cursor.past(name);
            self.cursor.expect("(")?;
            let call = self.call(function, start)?;
            self.close(")")?;
            call
        } else if let Some(name) = self.scope.find(word)
            && !(is_lone_d && self.cursor.sees_die())
        {
            self.cursor = self.cursor.past(word);
            self.scope.named(name, Aggregate::Total)
        } else if self.cursor.take("{") {
            return self.group(start);
        } else if self.cursor.take("(") {
            let inner = self.nested(start)?;
            self.close(")")?;
            if self.cursor.sees_die() {
                return self.dice(start, inner.kind);
            }
            inner.kind
        } else if let Some(number) = self.cursor.number()? {
            if self.cursor.sees_die() || self.cursor.letters().eq_ignore_ascii_case("d") {
                return self.dice(start, NodeKind::Number(number));
            }
            NodeKind::Number(number)
        } else if self.cursor.sees_die() || is_lone_d {
            return self.dice(start, NodeKind::Number(1));
        } else if ["if", "not"].iter().any(|keyword| keyword.eq_ignore_ascii_case(word)) {
            return Err(Diagnostic::new(
                start,
                format!("Here `{word}` needs brackets around it all."),
            ));
        } else if is_keyword(word) {
            return Err(self.cursor.missing("dice or a number"));
        } else {
            return Err(foreign::operand(&self.cursor, &|word| self.scope.find(word).is_some()));
        };
        self.node(start, kind)
    }

    fn dice(&mut self, start: usize, count: NodeKind) -> Parsed {
        let count = self.node(start, count)?;
        self.cursor.expect("d")?;
        let die = DieSpec::plain(modifiers::faces(&mut self.cursor)?);
        self.pool(start, Members::Dice(count.into(), die))
    }

    fn group(&mut self, start: usize) -> Parsed {
        let mut items = vec![self.nested(start)?];
        items.extend(self.more(start)?);
        self.close("}")?;
        if items.len() < 2 {
            let cause = "A group has two items or more, and each item's total is one member.";
            return Err(Diagnostic::new(start, cause));
        }
        self.pool(start, Members::Group(items))
    }

    fn pool(&mut self, start: usize, members: Members) -> Parsed {
        let pool = modifiers::pool(&mut self.cursor, start, members)?;
        self.last_pool = Some((start..self.cursor.end, pool.clone()));
        self.node(start, NodeKind::Pool(pool.value(), pool))
    }

    /// Reads what stands between the brackets of a call.
    fn call(&mut self, function: Function, start: usize) -> Result<NodeKind, Diagnostic> {
        let first = self.nested(start)?;
        Ok(match function {
            Function::Extreme(pick) => NodeKind::MinMax(pick, first.into(), self.more(start)?),
            Function::Abs => NodeKind::Unary(UnaryOperator::Abs, first.into()),
            Function::Rounded(rounding) => rounded(first, rounding)?,
            Function::Repeat => {
                self.close(",")?;
                NodeKind::Repeat(first.into(), self.nested(start)?.into())
            }
            Function::Ask(fact) => {
                if let Aggregate::Count(_) | Aggregate::Nth(_) = fact {
                    self.close(",")?;
                }
                let fact = words::detail(&mut self.cursor, fact)?;
                self.scope.ask(fact, first)?
            }
        })
    }

    /// The items of a list after its first.
    fn more(&mut self, start: usize) -> Result<Vec<Node>, Diagnostic> {
        let mut items = Vec::new();
        while self.cursor.take(",") {
            items.push(self.nested(start)?);
        }
        Ok(items)
    }

    /// An expression inside what began at `start`.
    fn nested(&mut self, start: usize) -> Parsed {
        if self.nesting == MAX_NESTING {
            return Err(Diagnostic::new(start, "This nests past the limit of 64 levels."));
        }
        self.nesting += 1;
        let inner = self.expr();
        self.nesting -= 1;
        inner
    }

    /// Takes a keyword, unless it only begins a longer word. Dice and numbers may touch it.
    fn keyword(&mut self, keyword: &str) -> bool {
        let stands_alone =
            |after: Cursor| after.is_at_a_space() || after.word().is_empty() || after.sees_die();
        self.cursor.after(keyword).is_some_and(stands_alone)
            && self.scope.find(self.cursor.word()).is_none()
            && self.cursor.take(keyword)
    }

    fn close(&mut self, token: &str) -> Result<(), Diagnostic> {
        if self.cursor.take(token) { Ok(()) } else { Err(self.leftover(token)) }
    }

    fn leftover(&self, wanted: &str) -> Diagnostic {
        foreign::leftover(&self.cursor, &format!("`{wanted}`"))
    }

    fn node(&self, start: usize, kind: NodeKind) -> Parsed {
        self.scope.node(kind, start..self.cursor.end.max(start))
    }
}
