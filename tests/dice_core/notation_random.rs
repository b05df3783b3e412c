//! Random lines from the whole grammar: their exact odds against brute force and simulation, and
//! their display against the parser.

use std::cell::Cell;
use std::collections::BTreeMap;
use std::panic::{self, AssertUnwindSafe};

use dice_core::exact::{Event, Fraction};
use dice_core::notation::{Analysis, Expression};
use dice_core::simulate::Simulation;
use dice_core::{Roller, Seed, Seeded, Sides, Threads, Trials};

type Chances = BTreeMap<i64, Fraction>;

/// A roller that visits every sequence of faces in turn, by depth-first search.
struct PathRoller {
    /// The face and the sides of each die on the current path.
    dice: Vec<(u32, u32)>,
    rolled: usize,
    /// The path's chance is 1 in this many.
    one_in: u128,
    /// A path less likely than 1 in this many is abandoned.
    max_one_in: u128,
    /// Finishes an abandoned path, which might never end on a run of 1s.
    random: Seeded,
}

impl Roller for PathRoller {
    fn roll(&mut self, sides: Sides) -> u32 {
        self.one_in = self.one_in.saturating_mul(sides.get().into());
        if self.one_in > self.max_one_in {
            return self.random.roll(sides);
        }
        if self.rolled == self.dice.len() {
            self.dice.push((1, sides.get()));
        }
        self.rolled += 1;
        self.dice[self.rolled - 1].0
    }
}

impl PathRoller {
    /// Moves to the next path, and says whether there is one.
    fn advance(&mut self) -> bool {
        let Some(last) = self.dice.iter().rposition(|(face, sides)| face < sides) else {
            return false;
        };
        self.dice.truncate(last + 1);
        self.dice[last].0 += 1;
        (self.rolled, self.one_in) = (0, 1);
        true
    }
}

/// Rolls the line down every path whose chance is at least 1 in `max_one_in`, and adds up the
/// chances of each result. `None` if there are too many paths.
fn brute_force(dice: &Expression, max_one_in: u128) -> Option<Chances> {
    const MAX_PATHS: usize = 6000;
    let random = Seeded::new(Seed(1));
    let mut roller = PathRoller { dice: Vec::new(), rolled: 0, one_in: 1, max_one_in, random };
    let mut paths: BTreeMap<(i64, u128), u64> = BTreeMap::new();
    for _ in 0..MAX_PATHS {
        let result = dice.roll(&mut roller);
        if roller.one_in <= max_one_in {
            *paths.entry((result, roller.one_in)).or_default() += 1;
        }
        if !roller.advance() {
            let mut chances = Chances::new();
            for ((result, one_in), count) in paths {
                let so_far = chances.remove(&result).unwrap_or(Fraction::from(0));
                chances.insert(result, so_far + Fraction::new(count, one_in));
            }
            return Some(chances);
        }
    }
    None
}

/// Brute force down every path, however unlikely.
fn complete_brute_force(dice: &Expression) -> Option<Chances> {
    brute_force(dice, u128::MAX - 1).filter(|chances| total(chances) == Fraction::from(1))
}

fn total(chances: &Chances) -> Fraction {
    chances.values().fold(Fraction::from(0), |sum, chance| sum + chance.clone())
}

fn exact_chances(analysis: &Analysis) -> Chances {
    let chance = |result| (result, analysis.chance_of(&Event::exactly(result)).unwrap());
    analysis.distribution().iter().map(|(result, _)| chance(result)).collect()
}

/// Writes random lines from a grammar in which each capital letter is a nonterminal. Some of the
/// lines are invalid.
struct Generator {
    roller: Seeded,
    /// The forms of a reroll. Brute force cannot follow `rr`, whose paths have no end.
    rerolls: &'static str,
    /// The names in scope, and those of them that name pools.
    names: Vec<&'static str>,
    pools: Vec<&'static str>,
}

impl Generator {
    fn new(rerolls: &'static str) -> Self {
        Self { roller: Seeded::new(Seed(1)), rerolls, names: Vec::new(), pools: Vec::new() }
    }

    fn pick<'a>(&mut self, choices: &[&'a str]) -> &'a str {
        choices[self.roller.roll(Sides::new(choices.len() as u32).unwrap()) as usize - 1]
    }

    /// Up to three `let`s and an expression.
    fn line(&mut self) -> String {
        self.lets(&["a", "d", "dmg"], 2) + &self.expand("E", 3)
    }

    /// Starts a new line by defining some of these names.
    fn lets(&mut self, names: &[&'static str], depth: u32) -> String {
        self.names.clear();
        self.pools.clear();
        let mut text = String::new();
        for &name in names {
            let value = self.pick(&["", "", "P", "P", "E"]);
            if !value.is_empty() {
                text += &format!("let {name} = {}; ", self.expand(value, depth));
                self.names.push(name);
                self.pools.extend((value == "P").then_some(name));
            }
        }
        text
    }

    /// Names up to three pools, and returns their `let`s with two expressions that read them often.
    fn shared_pools(&mut self) -> [String; 3] {
        self.names.clear();
        self.pools.clear();
        let mut lets = String::new();
        for (name, values) in [("a", "P"), ("b", "|P|P|P|{A,A,A}K"), ("c", "|||P|U|d3")] {
            let value = self.pick(&values.split('|').collect::<Vec<_>>());
            if !value.is_empty() {
                lets += &format!("let {name} = {}; ", self.expand(value, 1));
                self.names.push(name);
                self.pools.extend((value != "U").then_some(name));
            }
        }
        [lets, self.expand("U*7+U", 0), self.expand("Y S Y", 0)]
    }

    /// A line with a loop, which may read an earlier name and may have a condition.
    fn line_with_loop(&mut self) -> String {
        let mut text = self.lets(&["a"], 0);
        let (step, stop) = self.pick(&LOOPS).split_once(" until ").unwrap();
        text += &format!("let k = {} until {}; ", self.expand(step, 0), self.expand(stop, 0));
        self.names.push("k");
        let result =
            self.pick(&["k", "rolls(k)", "rolls(k)", "rolls(k) S N", "k+(rolls(k) S N)", "k*V"]);
        let condition =
            self.pick(&["", "", " given k S N", " given rolls(k) S N", " given V S d3"]);
        text + &self.expand(result, 0) + &self.expand(condition, 0)
    }

    /// Replaces each nonterminal in `form` by one of its own forms, to at most this depth.
    fn expand(&mut self, form: &str, depth: u32) -> String {
        let mut text = String::new();
        for symbol in form.chars() {
            if symbol == 'Z' {
                text += &self.block(depth);
            } else if let Some(forms) = self.forms_of(symbol, depth) {
                let forms: Vec<&str> = forms.split('|').collect();
                let chosen = self.pick(&forms);
                let is_nested = matches!(symbol, 'E' | 'P');
                text += &self.expand(chosen, depth.saturating_sub(is_nested.into()));
            } else {
                text.push(symbol);
            }
        }
        text
    }

    /// A block with one name of its own.
    fn block(&mut self, depth: u32) -> String {
        let name =
            ["w", "y", "z", "ww"].into_iter().find(|name| !self.names.contains(name)).unwrap();
        let value = self.pick(&["P", "L"]);
        let definition = format!("let {name} = {}; ", self.expand(value, 0));
        let outer_pools = self.pools.len();
        self.names.push(name);
        self.pools.extend((value == "P").then_some(name));
        let body = self.expand("E", depth);
        self.names.pop();
        self.pools.truncate(outer_pools);
        definition + &body
    }

    /// The forms of a nonterminal, separated by `|`.
    fn forms_of(&self, symbol: char, depth: u32) -> Option<String> {
        let forms = match symbol {
            // An expression, and a leaf. `Z` is a block.
            'E' if depth > 0 => {
                "L|L+L|E+E|E - E|E*E|E/L|-(E)|(E)|(E) S E|L S L|(E and E)|(E or E)|(not E)|abs(E)|\
                 max(E,E)|min(E,L,L)|floor((E)/L)|ceil((E)/N)|round(L*L/(E))|repeat(T,E)|\
                 (if E then E else E)|(if L S L then L else if L then L else L)|\
                 (Z)|repeat(T,Z)|max(Z,Z)"
            }
            'E' | 'L' if self.names.is_empty() => "N|P|P|PcsC|A",
            'E' | 'L' => "N|P|PcsC|A|A|A|V|V|V",
            // A variable, or a number if there is none.
            'V' if self.names.is_empty() => "N",
            'V' => &self.names.join("|"),
            // A formula in named pools, and one of its operands.
            'U' => {
                "Y|(Y+Y+Y)|(Y - Y)|Y*Y|(Y S Y)|((Y S Y)+(Y S Y))|max(Y,Y,N)|min(Y,2*Y - N)|abs(Y - Y)|\
                 (Y S N and Y S Y)|(Y S N or not Y)|(if Y S Y then Y else U)|floor(Y/2)|mod(Y,2)|\
                 (Y in {1,3})|nth({Y,Y,Y},2)|{Y,Y,N}K|(Y+d2 - Y)|round(Y/(1+abs(Y)))"
            }
            'Y' => {
                "W|count(W,C)|count(W,C)|count(W,C)|nth(W,1)|nth(W,2)|min(W)|match(W)|distinct(W)|\
                 run(W)|V"
            }
            // An aggregate, its argument, and a named pool.
            'A' => "count(Q,C)|nth(Q,1)|nth(Q,2)|match(Q)|distinct(Q)|run(Q)",
            'Q' if self.pools.is_empty() => "P",
            'Q' => "P|W|W|W|W",
            'W' => &self.pools.join("|"),
            // A pool, plain dice, a count, and the faces.
            'P' if depth > 0 => "D|D|D|DK|DK|DKK|(T)dGM|(T)dGMK|{L,L}|{L,L,L}K|{d2,d3,d4,L}KK",
            'P' | 'D' => "dGM|2dGM|2dGM|3dGM|4d2M|3dG|4d3|0dG",
            'T' if self.names.is_empty() => "2|d2|d3-1",
            'T' => "2|d2|d3-1|min(2,abs(V))",
            'G' => "2|2|3|3|4|f|{1,1,2}|{-2,0,3}",
            // Modifiers: reroll, bound, explode and keep.
            'M' => "|||||||R|B|X|X|RB|BX|RX",
            'R' => self.rerolls,
            'B' => "mi2|ma2",
            'X' => "!|!|!!|!1|!!<=1|!>=2",
            'K' => "kh1|kl1|kh2|kl2|dh1|dl1|k3",
            // A condition, a comparison sign, and a number.
            'C' => "1|2|=0|<=2|>=2|>=3",
            'S' => "=|==|!=|<|<=|>|>=",
            'N' => "0|1|2|3|7",
            _ => return None,
        };
        Some(forms.to_owned())
    }
}

/// Forms of a loop for the name `k`. Some always end soon, and some have no longest path.
const LOOPS: [&str; 10] = [
    "dG until k S N",
    "dG until k S V",
    "2dG until match(k) = 2",
    "k + d2 until k >= N + V",
    "k + d3 - 2 until abs(k) >= 2",
    "(if dG S N then k+1 else 0) until k = 2",
    "k + (d3 > k) until k >= 2",
    "k + count((2-k)d2, C) until k = 2",
    "(let s = dG; if s = 1 then 0 else k + abs(s)) until k = 0 or k > N",
    "min(3, max(-1, V - k + dG)) until k S N",
];

/// Runs `check` on random lines until it has said `cases` times that it could check one.
fn check_lines(cases: usize, mut check: impl FnMut() -> Option<()>) {
    let checked = (0..20 * cases).filter_map(|_| check()).take(cases).count();
    assert_eq!(checked, cases, "too few of the lines could be checked");
}

/// `None` if the line is invalid, or would take over about 50 ms, as products of exploding dice do.
fn analyse(text: &str) -> Option<Analysis> {
    struct TooSlow;
    let expression: Expression = text.parse().ok()?;
    let work = Cell::new(0);
    let stop_if_slow = |more| {
        work.set(work.get() + more);
        if work.get() > Expression::WORK_LIMIT / 200 {
            panic::resume_unwind(Box::new(TooSlow));
        }
    };
    let analyse = AssertUnwindSafe(|| expression.analyse_with_progress(&stop_if_slow));
    match panic::catch_unwind(analyse) {
        Ok(analysis) => analysis.ok(),
        Err(payload) if payload.is::<TooSlow>() => None,
        Err(real_panic) => panic::resume_unwind(real_panic),
    }
}

fn check_against_brute_force(text: &str) -> Option<()> {
    let expression: Expression = text.parse().ok()?;
    if text.replace("!=", "").contains('!') {
        let found = brute_force(&expression, 5000)?;
        check_against_likely_paths(&analyse(text)?, &found);
    } else {
        assert_eq!(exact_chances(&analyse(text)?), complete_brute_force(&expression)?, "{text}");
    }
    Some(())
}

/// A loop or an exploding die may have endless paths, of which brute force follows the likely ones.
/// Each chance must be at least what it `found`, and at most that plus all that it left out.
fn check_against_likely_paths(analysis: &Analysis, found: &Chances) {
    let left_out = Fraction::from(1) - total(found);
    let is_approximate = analysis.distribution().error_bound().is_some();
    let error = Fraction::new(u32::from(is_approximate), 10u64.pow(14));
    for result in found.keys().copied().chain(exact_chances(analysis).into_keys()) {
        let exact = analysis.chance_of(&Event::exactly(result)).unwrap();
        let found = found.get(&result).cloned().unwrap_or(Fraction::from(0));
        let at_least = found.clone() - error.clone();
        let at_most = found + left_out.clone() + error.clone();
        assert!(at_least <= exact && exact <= at_most, "{analysis}: {result}");
    }
}

/// Checks each simulated count against its exact chance, to within five standard deviations.
fn check_against_simulation(analysis: &Analysis) {
    const TRIALS: u64 = 2000;
    let tally = Simulation::new(analysis, Seed(1), Threads::of::<1>()).run(Trials::of::<TRIALS>());
    assert_eq!(tally.trials(), TRIALS, "{analysis}");
    let exact = exact_chances(analysis);
    for (result, _) in tally.iter() {
        let is_in_tail = analysis.tail_from().is_some_and(|from| result >= from);
        assert!(exact.contains_key(&result) || is_in_tail, "{analysis} rolled {result}");
        assert!(analysis.expression().range().contains(&result), "{analysis} rolled {result}");
    }
    for (result, chance) in exact {
        let expected = chance.value() * TRIALS as f64;
        // The normal approximation is too tight for rare results, so they get 3 to spare.
        let tolerance = 5.0 * (expected * (1.0 - chance.value())).sqrt() + 3.0;
        assert!((tally.count(result) as f64 - expected).abs() <= tolerance, "{analysis}: {result}");
    }
}

#[test]
fn exact_odds_equal_brute_force() {
    let mut generator = Generator::new("roC");
    check_lines(600, || check_against_brute_force(&generator.line()));
}

#[test]
fn the_aggregates_of_one_pool_equal_brute_force() {
    let mut generator = Generator::new("roC");
    let forms = [
        "A",
        "PcsC",
        "P",
        "let p=P; A*100+A",
        "let p=P; p*1000+A*30+A",
        "let p=5d4; A*100+A*10+A",
        "let p=P; N*(count(p,C) - p) - count(p,C)*N + -(N - count(p,C))",
    ];
    check_lines(1000, || {
        let form = generator.pick(&forms);
        generator.pools = if form.starts_with("let") { vec!["p"] } else { Vec::new() };
        check_against_brute_force(&generator.expand(form, 1))
    });
}

#[test]
fn conditional_odds_equal_brute_force_and_agree_with_simulation() {
    let mut generator = Generator::new("roC");
    check_lines(150, || {
        let lets = generator.lets(&["a", "b"], 1);
        let result = generator.expand("E", 2);
        let analysis = check_given(&lets, &result, &generator.expand("V S L", 1))?;
        (analysis.condition_chance()?.value() > 0.02).then(|| check_against_simulation(&analysis))
    });
}

#[test]
fn formulas_in_shared_pools_equal_brute_force() {
    let mut generator = Generator::new("roC");
    check_lines(500, || {
        let [lets, result, condition] = generator.shared_pools();
        check_against_brute_force(&format!("{lets}{result}"))?;
        check_given(&lets, &result, &condition);
        Some(())
    });
}

/// The chance of a result with its condition lies between what brute force finds for it, and that
/// plus the paths that it leaves out.
#[test]
fn conditions_on_exploding_pools_agree_with_brute_force() {
    const REJECTED: i64 = 999_999;
    let mut generator = Generator::new("roC");
    check_lines(30, || {
        generator.names = vec!["a", "b"];
        generator.pools = vec!["a", "b"];
        let [lets, result, condition] = ["let a = 2d3XK; let b = d{1,2,3,4}X; ", "U", "Y S Y"]
            .map(|it| generator.expand(it, 0));
        let marked = format!("{lets}if {condition} then {result} else {REJECTED}");
        let found = brute_force(&marked.parse().ok()?, 5000)?;
        let left_out = (Fraction::from(1) - total(&found)).value();
        let analysis = analyse(&format!("{lets}{result} given {condition}"))?;
        let kept = analysis.condition_chance()?.value();
        for (&result, found) in found.iter().filter(|(result, _)| **result != REJECTED) {
            let exact = analysis.chance_of(&Event::exactly(result))?.value() * kept;
            let excess = exact - found.value();
            assert!(-1e-12 < excess && excess < left_out + 1e-12, "{analysis}: {result}");
        }
        (left_out < 0.1).then_some(())
    });
}

/// Brute force marks the paths that fail the condition, drops them, and rescales the rest.
fn check_given(lets: &str, result: &str, condition: &str) -> Option<Analysis> {
    const REJECTED: i64 = 999_999;
    let marked = format!("{lets}if {condition} then {result} else {REJECTED}");
    let mut chances = complete_brute_force(&marked.parse().ok()?)?;
    let analysis = analyse(&format!("{lets}{result} given {condition}"))?;
    chances.remove(&REJECTED);
    let kept = total(&chances);
    for chance in chances.values_mut() {
        *chance = chance.clone() / kept.clone();
    }
    assert_eq!(exact_chances(&analysis), chances, "{analysis}");
    assert_eq!(analysis.condition_chance().as_ref(), Some(&kept), "{analysis}");
    Some(analysis)
}

/// Often brute force leaves out nothing.
#[test]
fn the_odds_of_loops_agree_with_brute_force_and_simulation() {
    let mut generator = Generator::new("roC");
    let mut complete_cases = 0;
    check_lines(150, || {
        let analysis = analyse(&generator.line_with_loop())?;
        if analysis.expected_steps() > 20.0 {
            return None;
        }
        let found = brute_force(analysis.expression(), 5000)?;
        let left_out = Fraction::from(1) - total(&found);
        check_against_likely_paths(&analysis, &found);
        check_against_simulation(&analysis);
        complete_cases += usize::from(left_out == Fraction::from(0));
        (left_out.value() < 0.05).then_some(())
    });
    assert!((20..130).contains(&complete_cases), "{complete_cases}");
}

#[test]
fn the_display_parses_back_to_the_same_expression() {
    let mut generator = Generator::new("roC|rrC");
    let check = |text: String| {
        let expression: Expression = text.parse().ok()?;
        assert_eq!(expression.to_string().parse().as_ref(), Ok(&expression), "{expression}");
        Some(())
    };
    check_lines(3000, || check(generator.line()));
    check_lines(200, || check(generator.line_with_loop()));
}
