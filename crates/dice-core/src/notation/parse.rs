//! Text to tree: the arithmetic around the dice, one function for each rule of the grammar.

use super::cursor::Cursor;
use super::error::Fault;
use super::parse_pool;
use super::tree::{End, Kind, Node, Operator};

const MOST_CHARACTERS: usize = 1000;
const MOST_NESTING: u32 = 64;

pub fn parse(text: &str) -> Result<Node, Fault> {
    if let Some((place, _)) = text.char_indices().nth(MOST_CHARACTERS) {
        return Err(Fault::new(place, "It is longer than the limit of 1,000 characters."));
    }
    let mut parser = Parser { cursor: Cursor::new(text), nesting: 0, dice: 0 };
    let root = parser.sum()?;
    match parser.cursor.rest() {
        "" => Ok(root),
        rest => Err(trailing(parser.cursor, rest)),
    }
}

struct Parser<'a> {
    cursor: Cursor<'a>,
    nesting: u32,
    dice: u32,
}

type Rule<'a> = fn(&mut Parser<'a>) -> Result<Node, Fault>;

impl<'a> Parser<'a> {
    fn sum(&mut self) -> Result<Node, Fault> {
        self.chain([Operator::Add, Operator::Subtract], Self::product)
    }

    fn product(&mut self) -> Result<Node, Fault> {
        self.chain([Operator::Multiply, Operator::Divide], Self::signed)
    }

    fn chain(&mut self, operators: [Operator; 2], operand: Rule<'a>) -> Result<Node, Fault> {
        let tokens = operators.map(|operator| (operator.symbol(), operator));
        let mut left = operand(self)?;
        while let Some(operator) = self.cursor.take_any(&tokens) {
            let right = operand(self)?;
            left = self.node(left.span.start, Kind::Binary(operator, left.into(), right.into()));
        }
        Ok(left)
    }

    fn signed(&mut self) -> Result<Node, Fault> {
        let start = self.cursor.place();
        if !self.cursor.take("-") {
            return self.atom();
        }
        let inner = self.atom()?;
        Ok(self.node(start, Kind::Negative(inner.into())))
    }

    fn atom(&mut self) -> Result<Node, Fault> {
        let start = self.cursor.place();
        let kind = if self.cursor.sees("(") {
            self.bracketed(Self::sum)?.kind
        } else if let Some(end) =
            self.cursor.take_any(&[("max", End::Highest), ("min", End::Lowest)])
        {
            self.bracketed(|parser| parser.arguments(end))?
        } else {
            match self.cursor.number()? {
                count if self.cursor.take("d") => {
                    let pool = parse_pool::pool(&mut self.cursor, start, count, self.dice)?;
                    self.dice += pool.dice;
                    Kind::Pool(pool)
                }
                Some(number) => Kind::Number(number.value),
                None => return Err(self.cursor.missing("dice or a number", "1d6")),
            }
        };
        Ok(self.node(start, kind))
    }

    fn arguments(&mut self, end: End) -> Result<Kind, Fault> {
        let (first, mut rest) = (self.sum()?, Vec::new());
        while self.cursor.take(",") {
            rest.push(self.sum()?);
        }
        Ok(Kind::Extreme(end, first.into(), rest))
    }

    fn bracketed<T>(&mut self, inside: impl Fn(&mut Self) -> Result<T, Fault>) -> Result<T, Fault> {
        let place = self.cursor.place();
        if !self.cursor.take("(") {
            return Err(self.cursor.missing("`(`", "(1d6,1d8)"));
        }
        if self.nesting == MOST_NESTING {
            return Err(Fault::new(place, "Brackets nest past the limit of 64 levels."));
        }
        self.nesting += 1;
        let value = inside(self)?;
        self.nesting -= 1;
        self.cursor.close(")")?;
        Ok(value)
    }

    fn node(&self, start: usize, kind: Kind) -> Node {
        Node { kind, span: start..self.cursor.end }
    }
}

/// Text is left over after a whole expression.
fn trailing(cursor: Cursor, rest: &str) -> Fault {
    let sees_any = |tokens: &[&str]| tokens.iter().any(|token| cursor.sees(token));
    let place = cursor.place();
    let sign = place..place + rest.chars().next().map_or(0, char::len_utf8);
    let cut = |fault: Fault| fault.or_write(place..place + rest.len(), "");
    let fault = |cause| Fault::new(place, cause);
    let digits_after_sign = rest.bytes().skip(1).take_while(u8::is_ascii_digit).count();
    if sees_any(&["<", ">", "="]) {
        cut(fault("A comparison is no part of the dice: ask about it as an event."))
    } else if sees_any(&["r", "!", "k", "cs", "dh", "dl"]) {
        cut(fault(parse_pool::MODIFIER_ORDER))
    } else if sees_any(&["x", "×"]) {
        fault("The sign for multiplying is `*`.").or_write(sign, "*")
    } else if sees_any(&["("]) {
        fault("Multiplying needs its sign, `*`.").or_write(sign, "*(")
    } else if sees_any(&["÷"]) {
        fault("The sign for dividing is `/`.").or_write(sign, "/")
    } else if sees_any(&["−", "–", "—"]) {
        fault("The sign for subtracting is the plain `-`.").or_write(sign, "-")
    } else if sees_any(&[","]) && digits_after_sign == 3 {
        fault("Numbers are written without commas.").or_write(sign, "")
    } else if sees_any(&["."]) && digits_after_sign > 0 {
        let cause = "Numbers are whole. For a share, multiply and then divide.";
        fault(cause).or_write(0..place + rest.len(), "d6*3/2")
    } else {
        cut(cursor.missing("`+`, `-`, `*`, `/` or the end", ""))
    }
}
