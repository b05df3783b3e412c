//! Random expressions from the whole grammar: counted, rolled down every path, and read back.

use std::collections::BTreeMap;

use dice_core::exact::{Event, Fraction};
use dice_core::notation::{Analysis, Expression};
use dice_core::{Roller, Seed, Seeded, Sides};

/// Follows one path through the dice, as each die's face and sides, and extends it with 1s.
#[derive(Default)]
struct Path {
    dice: Vec<(u32, u32)>,
    rolled: usize,
}

impl Roller for Path {
    fn roll(&mut self, sides: Sides) -> u32 {
        if self.rolled == self.dice.len() {
            self.dice.push((1, sides.get()));
        }
        self.rolled += 1;
        self.dice[self.rolled - 1].0
    }
}

/// Rolls the expression down every path; `None` if there are too many.
fn brute_force(dice: &Analysis) -> Option<BTreeMap<i64, Fraction>> {
    let mut paths = BTreeMap::<(i64, u128), u64>::new();
    let mut path = Path::default();
    for _ in 0..6_000 {
        let result = dice.roll(&mut path);
        let one_in =
            path.dice.iter().try_fold(1u128, |all, &(_, sides)| all.checked_mul(sides.into()))?;
        *paths.entry((result, one_in)).or_default() += 1;
        let Some(turn) = path.dice.iter().rposition(|(face, sides)| face < sides) else {
            let mut chances = BTreeMap::new();
            for ((result, one_in), count) in paths {
                let so_far = chances.remove(&result).unwrap_or(Fraction::from(0));
                chances.insert(result, so_far + Fraction::new(count, one_in));
            }
            return Some(chances);
        };
        path.dice.truncate(turn + 1);
        path.dice[turn].0 += 1;
        path.rolled = 0;
    }
    None
}

/// Writes texts in the grammar; some are impossible dice.
struct Writer {
    roller: Seeded,
    /// Rerolling until a condition fails has paths without end.
    rerolls: &'static str,
    names: Vec<&'static str>,
    pools: Vec<&'static str>,
}

impl Writer {
    fn new(rerolls: &'static str) -> Self {
        Self { roller: Seeded::new(Seed(1)), rerolls, names: Vec::new(), pools: Vec::new() }
    }

    fn pick<'a>(&mut self, choices: &[&'a str]) -> &'a str {
        choices[self.roller.roll(Sides::new(choices.len() as u32).unwrap()) as usize - 1]
    }

    fn whole(&mut self) -> String {
        let mut text = String::new();
        (self.names, self.pools) = (Vec::new(), Vec::new());
        for name in ["a", "d", "dmg"] {
            let value = self.pick(&["", "", "P", "P", "E"]);
            if !value.is_empty() {
                text += &format!("let {name} = {}; ", self.fill(value, 2));
                self.names.push(name);
                self.pools.extend((value == "P").then_some(name));
            }
        }
        text + &self.fill("E", 3)
    }

    /// Writes out each capital letter in `form` by one of its own forms.
    fn fill(&mut self, form: &str, depth: u32) -> String {
        let mut text = String::new();
        for symbol in form.chars() {
            let (names, pools) = (self.names.join("|"), self.pools.join("|"));
            let forms = match symbol {
                'E' if depth > 0 => {
                    "L|L+L|E+E|E - E|E*E|E/L|-(E)|(E)|(E) S E|L S L|(E and E)|(E or E)|(not E)|abs(E)|\
                     max(E,E)|min(E,L,L)|floor((E)/L)|ceil((E)/N)|round(L*L/(E))|repeat(T,E)|\
                     (if E then E else E)|(if L S L then L else if L then L else L)"
                }
                'E' | 'L' if names.is_empty() => "N|P|P|PcsC|A",
                'E' | 'L' => "N|P|PcsC|A|A|A|V|V|V",
                'V' => &names,
                'A' => "count(Q,C)|nth(Q,1)|nth(Q,2)|match(Q)|distinct(Q)|run(Q)",
                'Q' if pools.is_empty() => "P",
                'Q' => "P|W|W|W|W",
                'W' => &pools,
                'P' if depth > 0 => "D|D|D|DK|DK|DKK|(T)dGM|(T)dGMK|{L,L}|{L,L,L}K|{d2,d3,d4,L}KK",
                'P' | 'D' => "dGM|2dGM|2dGM|3dGM|4d2M|3dG|4d3|0dG",
                'T' if names.is_empty() => "2|d2|d3-1",
                'T' => "2|d2|d3-1|min(2,abs(V))",
                'G' => "2|2|3|3|4|f|{1,1,2}|{-2,0,3}",
                'M' => "|||||||R|B|X|X|RB|BX|RX",
                'R' => self.rerolls,
                'B' => "mi2|ma2",
                'X' => "!|!|!!|!1|!!<=1|!>=2",
                'K' => "kh1|kl1|kh2|kl2|dh1|dl1|k3",
                'C' => "1|2|=0|<=2|>=2|>=3",
                'S' => "=|==|!=|<|<=|>|>=",
                'N' => "0|1|2|3|7",
                _ => {
                    text.push(symbol);
                    continue;
                }
            };
            let form = self.pick(&Vec::from_iter(forms.split('|')));
            text += &self.fill(form, depth.saturating_sub(u32::from("EP".contains(symbol))));
        }
        text
    }
}

/// Checks so many of the texts that can be counted and rolled down every path.
fn check_against_brute_force(cases: usize, write: &mut dyn FnMut() -> String) {
    let mut checked = 0;
    for _ in 0..20 * cases {
        let text = write();
        let Ok(dice) = text.parse().and_then(|it: Expression| it.analyse()) else { continue };
        let Some(counted) = brute_force(&dice) else { continue };
        let sums = dice.distribution();
        let exact = sums.iter().map(|(sum, _)| (sum, sums.chance(&Event::exactly(sum))));
        assert_eq!(BTreeMap::from_iter(exact), counted, "{text}");
        checked += 1;
        if checked == cases {
            return;
        }
    }
    panic!("only {checked} of the texts could be checked");
}

#[test]
fn exact_results_equal_brute_force() {
    let mut writer = Writer::new("roC");
    check_against_brute_force(600, &mut || writer.whole());
}

#[test]
fn the_facts_of_one_pool_equal_brute_force() {
    let mut writer = Writer::new("roC");
    let forms =
        ["A", "PcsC", "P", "let p=P; A*100+A", "let p=P; p*1000+A*30+A", "let p=5d4; A*100+A*10+A"];
    check_against_brute_force(900, &mut || {
        let form = writer.pick(&forms);
        writer.pools = Vec::from_iter(form.starts_with("let").then_some("p"));
        writer.fill(form, 1)
    });
}

#[test]
fn the_echo_reads_back_as_the_same_expression() {
    let mut writer = Writer::new("roC|rrC");
    let parsed =
        Vec::from_iter((0..8000).filter_map(|_| writer.whole().parse::<Expression>().ok()));
    assert!(parsed.len() > 2000, "{}", parsed.len());
    for expression in parsed {
        assert_eq!(expression.to_string().parse().as_ref(), Ok(&expression), "{expression}");
    }
}
