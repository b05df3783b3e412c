//! Questions about pools from tabletop games, each in our notation and for icepool.

use std::ops::RangeInclusive;

/// `by_face` is icepool's general method: `step` gets the state, a face, and each pool's count of it.
pub const PYTHON_PRELUDE: &str = "
import time
from icepool import MultisetEvaluator, Order, UnsupportedOrder, d, d6, d10, d20

def by_face(pools, start, step, finish=lambda state: state, order=None):
    class Evaluator(MultisetEvaluator):
        def initial_state(self, offered, *_):
            if order not in (None, offered): raise UnsupportedOrder()
            return start
        def next_state(self, state, _, face, *counts): return step(state, face, *counts)
        def final_outcome(self, state, *_): return finish(state)
    return Evaluator()(*pools)

def risk(pool):
    def step(state, face, a, b):
        wins, lead = state
        return wins + max(0, min(b, lead)), lead + a - b
    return by_face([pool, pool], (0, 0), step, lambda state: state[0], Order.Descending)

def cthulhutech(state, face, count):
    best, run = state[0], state[1] + 1 if count else 0
    return max(best, face * count, sum(range(face - run + 1, face + 1)) if run > 2 else 0), run
";

pub struct Question {
    pub name: &'static str,
    pub line: String,
    pub in_icepool: &'static str,
}

pub fn all() -> Vec<Question> {
    let question = |name, line, in_icepool| Question { name, line, in_icepool };
    vec![
        question("Risk, 8d6 against 8d6", risk(8, 6), "risk(d6.pool(8))"),
        question("Risk, 5d20 against 5d20", risk(5, 20), "risk(d20.pool(5))"),
        question(
            "Neon City Overdrive, 11d6 against 11d6",
            "let a=11d6; let b=11d6; if count(a,6)>count(b,6) then 5+count(a,6)-count(b,6) else "
                .to_owned()
                + &each((1..=5).rev(), "if count(a,#)>count(b,#) then # else ", "")
                + "0",
            "by_face([d6.pool(11)] * 2, 0, lambda best, face, a, b: \
             max(best, 5 + a - b if face == 6 else face) if a > b else best)",
        ),
        question(
            "dice of 8d10 that 8d10 do not cancel",
            format!("let a=8d10; let b=8d10; {}", each(D10, "max(0,count(a,#)-count(b,#))", "+")),
            "(d10.pool(8) - d10.pool(8)).size()",
        ),
        question(
            "Legends of the Wulin, 12d10",
            format!("let p=12d10; max({})", each(D10, "10*count(p,#)+mod(#,10)", ",")),
            "by_face([d10.pool(12)], 0, lambda best, face, n: max(best, 10 * n + face % 10))",
        ),
        question(
            "CthulhuTech, 10d10",
            cthulhutech(),
            "by_face([d10.pool(10)], (0, 0), cthulhutech, lambda state: state[0], Order.Ascending)",
        ),
        question(
            "pairs in 15d10",
            format!("let p=15d10; {}", each(D10, "count(p,#)/2", "+")),
            "(d10.pool(15) // 2).size()",
        ),
        question(
            "six ability scores against a fixed array",
            format!(
                "let a={{{}}}; nth(a,1)>=15 and nth(a,2)>=14 and nth(a,3)>=13 and nth(a,4)>=12 \
                 and nth(a,5)>=10 and nth(a,6)>=8",
                ["4d6kh3"; 6].join(",")
            ),
            "by_face([d6.highest(4, 3).pool(6)], 0, lambda lead, face, n: \
             lead if lead < 0 else lead + n - (face in (15, 14, 13, 12, 10, 8)), \
             lambda lead: int(lead >= 0), Order.Descending)",
        ),
        question("match(50d20)", "match(50d20)".into(), "d20.pool(50).largest_count()"),
        question("run(20d20)", "run(20d20)".into(), "d20.pool(20).largest_straight()"),
    ]
}

const D10: RangeInclusive<u32> = 1..=10;

/// The form with each number in place of its `#`.
fn each(numbers: impl Iterator<Item = u32>, form: &str, separator: &str) -> String {
    let parts: Vec<String> = numbers.map(|number| form.replace('#', &number.to_string())).collect();
    parts.join(separator)
}

/// The attacker's wins, when both sides are sorted and compared die by die.
fn risk(dice: u32, sides: u32) -> String {
    let wins = each(1..=dice, "(nth(a,#)>nth(b,#))", "+");
    format!("let a={dice}d{sides}; let b={dice}d{sides}; {wins}")
}

/// The best total of one set, or of a run of three or more. The name for each face holds the total
/// of the run that ends there.
fn cthulhutech() -> String {
    const RUNS: [&str; 11] = ["0", "a", "b", "c", "e", "f", "g", "h", "i", "j", "k"];
    let mut line = "let p=10d10; ".to_owned();
    let mut scores = each(D10, "#*count(p,#)", ",");
    for face in 1..=10 {
        let (run, before) = (RUNS[face], RUNS[face - 1]);
        line += &format!("let {run}=(count(p,{face})>0)*({before}+{face}); ");
        if face >= 3 {
            scores += &format!(",{run}*({run}>{})", 2 * face - 1);
        }
    }
    format!("{line}max({scores})")
}
