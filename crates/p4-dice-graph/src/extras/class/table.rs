//! The table of the groups, and the sentences that say what to make of it.

use dice_core::stats::{Method, NoVerdict, SIGNIFICANCE, TOO_EVEN, Verdict};
use dice_core::term::{Page, Style, Table, Text};
use dice_core::text::{commas, counted, percent, quoted, shortened};

use super::{Class, Finding};
use crate::extras::single::fit;

/// A sentence names this many groups, and counts the rest.
const MAX_NAMED: usize = 5;

/// The sentences come last, so that they stay in view under a long table.
pub(super) fn write(page: &mut Page, class: &Class) {
    let sums = &class.whole.sums;
    for note in sums.import_notes() {
        page.say(note);
    }
    page.gap();
    page.write(Style::Strong.on(format!("Rolls of {}, by {}", sums.dice(), quoted(class.column))));
    page.table(&table(class));
    page.gap();
    page.say(format!("All together: {}.", fit::summary(&class.whole)));
    write_failures(page, class);
    write_too_even(page, class);
    if let Some(reason) = class.groups.iter().find_map(|group| group.test.as_ref().err()) {
        let names = names(class, Finding::NoVerdict);
        page.say(format!("No verdict for {names}: {reason}."));
    }
    let tests = class.groups.iter().map(|group| &group.test).chain([class.whole.test()]);
    if tests.flatten().any(|verdict| matches!(verdict.method(), Method::Simulated(_))) {
        page.seed(sums.seed());
    }
}

fn table(class: &Class) -> Table {
    let mut table = Table::new(["name", "rolls", "chi-square", "p-value", ""]);
    for group in &class.groups {
        let remark = match class.finding(group) {
            Finding::Passes => Text::default(),
            Finding::NoVerdict => "no verdict".into(),
            Finding::TooEven => "too even".into(),
            Finding::Fails => "fails".into(),
            Finding::StandsOut => Style::Strong.on("stands out"),
        };
        let cells = cells(&shortened(group.name), group.rolls, &group.test);
        table.styled_row(cells.map(Text::from).into_iter().chain([remark]));
    }
    let whole = cells("All together", class.whole.sums.rolls(), class.whole.test());
    table.styled_row(whole.map(|cell| Style::Strong.on(cell)));
    table
}

fn cells(name: &str, rolls: u64, test: &Result<Verdict, NoVerdict>) -> [String; 4] {
    let (chi_square, p_value) = match test {
        Ok(verdict) => (format!("{:.1}", verdict.chi_square()), p_value(verdict.p_value())),
        Err(_) => ("-".into(), "-".into()),
    };
    [name.into(), commas(rolls), chi_square, p_value]
}

/// Four decimals tell who stands out in a class. They are rounded down, so that a group that fails
/// never shows 0.0500.
fn p_value(p: f64) -> String {
    if p < 0.0001 { "<0.0001".into() } else { format!("{:.4}", (p * 1e4).floor() / 1e4) }
}

fn write_failures(page: &mut Page, class: &Class) {
    if class.tested < 2 {
        return;
    }
    let standing_out = count(class, Finding::StandsOut);
    let failing = count(class, Finding::Fails) + standing_out;
    page.say(format!(
        "{failing} of {} {} at the 5% level. With fair dice, {} would fail by chance.",
        class.tested,
        if failing == 1 { "fails" } else { "fail" },
        by_chance(class, SIGNIFICANCE),
    ));
    let allowing = format!(
        "allowing for {} (p under {})",
        counted(class.tested as u64, "test"),
        two_digits(class.strict_level()),
    );
    if standing_out > 0 {
        let names = names(class, Finding::StandsOut);
        page.write(Style::Strong.on("Stands out") + format!(" even after {allowing}: {names}."));
    } else if failing > 0 {
        page.write(Style::Strong.on("None stands out") + format!(" after {allowing}."));
    }
}

fn write_too_even(page: &mut Page, class: &Class) {
    if count(class, Finding::TooEven) > 0 {
        let names = names(class, Finding::TooEven);
        let rest = format!(
            ", as made-up counts often are: {names}. Under {} of real tallies come so close to the \
             expected counts: {} by chance.",
            percent(TOO_EVEN, 0),
            by_chance(class, TOO_EVEN),
        );
        page.write(Style::Strong.on("Too even") + rest);
    }
}

/// `about 1.4 of 28`
fn by_chance(class: &Class, chance: f64) -> String {
    format!("about {} of {}", two_digits(chance * class.tested as f64), class.tested)
}

/// A positive number to two significant digits: `1.4`, `0.0018`.
fn two_digits(number: f64) -> String {
    let decimals = (1.0 - number.log10().floor()).max(0.0) as usize;
    let text = format!("{number:.decimals$}");
    if decimals > 0 { text.trim_end_matches('0').trim_end_matches('.').into() } else { text }
}

fn count(class: &Class, finding: Finding) -> usize {
    class.groups.iter().filter(|group| class.finding(group) == finding).count()
}

fn names(class: &Class, finding: Finding) -> String {
    let groups = class.groups.iter().filter(|group| class.finding(group) == finding);
    let named = Vec::from_iter(groups.take(MAX_NAMED).map(|group| shortened(group.name)));
    match count(class, finding) - named.len() {
        0 => named.join(", "),
        more => format!("{} and {more} more", named.join(", ")),
    }
}
