//! Parses expressions by recursive descent, with one function for each rule of the grammar.

use super::cursor::Cursor;
use super::scope::Scope;
use super::{ambiguity, hints, keywords, modifiers};
use crate::notation::diagnostic::Diagnostic;
use crate::notation::die_spec::DieSpec;
use crate::notation::operator::{BinaryOperator, Comparison, Division, UnaryOperator};
use crate::notation::readings::per_member_reading;
use crate::notation::tree::{Members, Node, NodeKind, Pool};

const MAX_NESTING: u32 = 64;

pub(super) type Parsed = Result<Node, Diagnostic>;

/// The parser's state. It is `Clone`, so that it can read ahead and go back.
#[derive(Clone)]
pub(super) struct Parser<'a> {
    pub cursor: Cursor<'a>,
    pub scope: Scope,
    nesting: u32,
    last_pool: Option<LastPool>,
}

/// The latest dice or group. A comparison straight after it may be ambiguous.
#[derive(Clone)]
struct LastPool {
    start: usize,
    end: usize,
    pool: Pool,
}

impl<'a> Parser<'a> {
    pub(super) fn new(cursor: Cursor<'a>, scope: Scope) -> Self {
        Self { cursor, scope, nesting: 0, last_pool: None }
    }

    /// `expr = "if" expr "then" expr "else" expr | both {"or" both}`
    pub(super) fn expr(&mut self) -> Parsed {
        let start = self.cursor.position();
        if !self.take_keyword("if") {
            let or = |parser: &mut Self| parser.take_keyword("or").then_some(BinaryOperator::Or);
            return self.left_to_right(Self::conjunction, or);
        }
        let test = self.nested_expr(start)?;
        self.expect_keyword("then")?;
        let if_true = self.nested_expr(start)?;
        self.expect_keyword("else")?;
        let if_false = self.expr()?;
        self.node(start, NodeKind::If([test, if_true, if_false].into()))
    }

    /// An expression inside the brackets, call or `if` that began at `start`.
    pub(super) fn nested_expr(&mut self, start: usize) -> Parsed {
        if self.nesting == MAX_NESTING {
            return Err(Diagnostic::new(start, "This is nested past the limit of 64 levels."));
        }
        self.nesting += 1;
        let inner = self.expr();
        self.nesting -= 1;
        inner
    }

    /// `both = test {"and" test}`
    fn conjunction(&mut self) -> Parsed {
        let and = |parser: &mut Self| parser.take_keyword("and").then_some(BinaryOperator::And);
        self.left_to_right(Self::negation, and)
    }

    /// `test = ["not"] comparison`
    fn negation(&mut self) -> Parsed {
        let start = self.cursor.position();
        if !self.take_keyword("not") {
            return self.comparison();
        }
        let inner = self.comparison()?;
        self.node(start, NodeKind::Unary(UnaryOperator::Not, inner.into()))
    }

    /// `comparison = sum [SIGN sum | "in" list]`
    fn comparison(&mut self) -> Parsed {
        let left = self.sum()?;
        if self.take_word("in") {
            return self.membership(left);
        }
        let before_sign = self.cursor;
        let dice = self.last_pool.take().filter(|last| last.end == before_sign.end);
        hints::refuse_misspelled_sign(&before_sign, dice.as_ref().map(|dice| dice.start))?;
        let Some(sign) = self.cursor.take_any(&Comparison::SIGNS) else { return Ok(left) };
        let right = self.sum()?;
        if let Some(LastPool { start, pool, .. }) = dice
            && !ambiguity::is_spaced_comparison(&before_sign, &pool)
            && let Some(condition) = per_member_reading(&pool, sign, &right)
        {
            return Err(ambiguity::total_or_each_member(&before_sign, start, condition));
        }
        self.binary(BinaryOperator::Compare(sign), left, right)
    }

    /// Reads on from just after the `in` that follows `value`.
    fn membership(&mut self, value: Node) -> Parsed {
        if !self.cursor.take("{") {
            return Err(self.cursor.expected("a list of numbers like `{7,11}`"));
        }
        let mut numbers = modifiers::number_list(&mut self.cursor)?;
        numbers.sort_unstable();
        numbers.dedup();
        self.node(
            value.span.start,
            NodeKind::Unary(UnaryOperator::In(numbers.into()), value.into()),
        )
    }

    /// `sum = term {("+" | "-") term}`
    fn sum(&mut self) -> Parsed {
        let signs = |parser: &mut Self| {
            parser.cursor.take_any(&[("+", BinaryOperator::Add), ("-", BinaryOperator::Subtract)])
        };
        self.left_to_right(Self::term, signs)
    }

    /// `term = unary {("*" | "/") unary}`
    fn term(&mut self) -> Parsed {
        let signs = |parser: &mut Self| {
            let times = if hints::sees_x_as_times(&parser.cursor) { "x" } else { "*" };
            let divide = BinaryOperator::Divide(Division::Floor);
            parser.cursor.take_any(&[(times, BinaryOperator::Multiply), ("/", divide)])
        };
        self.left_to_right(Self::unary, signs)
    }

    /// Reads operands joined by left-associative operators.
    fn left_to_right(
        &mut self,
        read_operand: fn(&mut Self) -> Parsed,
        take_operator: fn(&mut Self) -> Option<BinaryOperator>,
    ) -> Parsed {
        let mut left = read_operand(self)?;
        while let Some(operator) = take_operator(self) {
            let right = read_operand(self)?;
            left = self.binary(operator, left, right)?;
        }
        Ok(left)
    }

    /// `unary = ["-"] atom ["[" label "]"]`
    fn unary(&mut self) -> Parsed {
        let start = self.cursor.position();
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

    /// `atom = call | NAME | group | "(" block ")" | dice | INT`
    fn atom(&mut self) -> Parsed {
        let start = self.cursor.position();
        let word = self.cursor.word();
        if let Some(call) = self.call()? {
            return Ok(call);
        }
        // Even where `d` is a name, `d%` and `d{1,2}` are dice.
        let is_lone_d = word.eq_ignore_ascii_case("d");
        if !(is_lone_d && self.cursor.sees_die())
            && let Some(variable) = self.scope.read_total(word)
        {
            self.cursor = self.cursor.past(word);
            return self.node(start, variable);
        }
        if self.cursor.take("{") {
            return self.group(start);
        }
        if self.cursor.take("(") {
            let inner = self.block(start)?;
            self.expect(")")?;
            let inner = Node { span: start..self.cursor.end, is_bracketed: true, ..inner };
            return if self.cursor.sees_die() { self.dice(inner) } else { Ok(inner) };
        }
        if let Some(number) = self.cursor.number()? {
            let number = self.node(start, NodeKind::Number(number))?;
            let sees_d = self.cursor.sees_die() || self.cursor.letters().eq_ignore_ascii_case("d");
            return if sees_d { self.dice(number) } else { Ok(number) };
        }
        if self.cursor.sees_die() || is_lone_d {
            let one = self.node(start, NodeKind::Number(1))?;
            return self.dice(one);
        }
        if ["if", "not", "let"].iter().any(|keyword| keyword.eq_ignore_ascii_case(word)) {
            let cause = format!("Here `{word}` and all that belongs to it must be in brackets.");
            return Err(Diagnostic::new(start, cause));
        }
        if keywords::is_reserved(word) {
            return Err(self.cursor.expected("dice or a number"));
        }
        Err(hints::missing_operand(&self.cursor, &|word| self.scope.contains(word)))
    }

    /// Reads dice from their `d` on.
    fn dice(&mut self, count: Node) -> Parsed {
        let start = count.span.start;
        self.cursor.expect("d")?;
        let die = DieSpec::plain(modifiers::faces(&mut self.cursor)?, self.scope.depth);
        self.pool(start, Members::Dice(count.into(), die))
    }

    /// Reads a group from just after its `{`.
    fn group(&mut self, start: usize) -> Parsed {
        let mut items = vec![self.nested_expr(start)?];
        while self.cursor.take(",") {
            items.push(self.nested_expr(start)?);
        }
        self.expect("}")?;
        if items.len() < 2 {
            let cause = "A group needs two items or more. Each item's total is one member.";
            return Err(Diagnostic::new(start, cause));
        }
        self.pool(start, Members::Group(items))
    }

    /// Reads the modifiers of the dice or group that began at `start`.
    fn pool(&mut self, start: usize, members: Members) -> Parsed {
        let pool = modifiers::pool(&mut self.cursor, start, members)?;
        self.last_pool = Some(LastPool { start, end: self.cursor.end, pool: pool.clone() });
        self.node(start, NodeKind::Pool(pool.value(), pool))
    }

    /// Takes a reserved word, unless it only begins a longer word or a name.
    pub(super) fn take_keyword(&mut self, keyword: &str) -> bool {
        !self.scope.contains(self.cursor.word()) && self.take_word(keyword)
    }

    /// Takes a word, unless it only begins a longer one. Dice and numbers may touch it.
    pub(super) fn take_word(&mut self, word: &str) -> bool {
        let ends_there =
            |after: Cursor| after.is_at_space() || after.word().is_empty() || after.sees_die();
        self.cursor.after(word).is_some_and(ends_there) && self.cursor.take(word)
    }

    fn expect_keyword(&mut self, keyword: &str) -> Result<(), Diagnostic> {
        if self.take_keyword(keyword) { Ok(()) } else { Err(self.unexpected(keyword)) }
    }

    /// Takes a token that must follow the expression just read.
    pub(super) fn expect(&mut self, token: &str) -> Result<(), Diagnostic> {
        if self.cursor.take(token) { Ok(()) } else { Err(self.unexpected(token)) }
    }

    fn unexpected(&self, wanted: &str) -> Diagnostic {
        hints::unexpected(&self.cursor, &format!("`{wanted}`"))
    }

    fn binary(&self, operator: BinaryOperator, left: Node, right: Node) -> Parsed {
        self.node(left.span.start, NodeKind::Binary(operator, left.into(), right.into()))
    }

    /// Makes the node for the text from `start` to the cursor.
    pub(super) fn node(&self, start: usize, kind: NodeKind) -> Parsed {
        self.scope.node(kind, start..self.cursor.end.max(start))
    }
}
