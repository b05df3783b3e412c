//! Prints a tournament's standings as text, JSON, CSV or a picture.

use serde::Serialize;

use super::standings::{Lead, Standing, Standings};
use crate::pig::Rules;
use crate::screens::pig::solving::rounded_percent;
use crate::term::style::columns;
use crate::term::{NamedBar, Page, Plot, Report, Style, Table, Text};
use crate::text::{commas, counted, decimals_of_share};
use crate::{Seed, Trials};

/// The most entries whose head-to-head table fits in 80 columns.
const MAX_HEAD_TO_HEAD: usize = 8;

/// The columns that a name may take. It gets as many of them as leave room for the table.
const NAME_WIDTHS: std::ops::RangeInclusive<usize> = 10..=40;

/// The most entries whose bars can be read on a slide.
const MAX_BARS: usize = 10;

const MEANING_OF_SCORE: &str =
    "A score is the mean chance of beating the other entries, going first or second.";

pub(super) struct TournamentReport<'a> {
    pub standings: Standings,
    pub rules: &'a Rules,
    /// The games that each pair played, if any.
    pub games: Option<Trials>,
    pub seed: Seed,
}

/// The JSON document.
#[derive(Serialize)]
struct TournamentJson<'a> {
    seed: Seed,
    entries: &'a [Standing],
}

impl Report for TournamentReport<'_> {
    fn text(&self, page: &mut Page) {
        page.write(Style::Strong.on(self.title()));
        page.say(MEANING_OF_SCORE);
        page.gap();
        let ranked = self.ranked();
        let mut lower_ranks = &ranked[..0];
        page.with_footer(
            |body| {
                let leaders;
                (leaders, lower_ranks) = ranked.split_at(entries_in_view(body, ranked.len()));
                self.write_standings(body, leaders);
                if !lower_ranks.is_empty() {
                    body.say(format!("Scroll up for the other {}.", lower_ranks.len()));
                }
                body.gap();
                self.write_head_to_head(body);
            },
            |footer| self.write_notes(footer),
        );
        // A terminal scrolls, so what is printed first is what leaves the window.
        if !lower_ranks.is_empty() {
            page.below_or_above(|above| {
                self.write_standings(above, lower_ranks);
                above.gap();
            });
        }
    }

    fn graphs(&self) -> Vec<Plot> {
        let bars = self.ranked().into_iter().take(MAX_BARS).map(|entry| NamedBar {
            name: format!("{}. {}", entry.rank, entry.name),
            length: entry.score,
            figure: rounded_percent(entry.score, 2),
            style: Style::Exact,
        });
        vec![Plot::of_bars(self.title(), bars.collect())]
    }

    fn caption(&self, _seed: Seed) -> String {
        let is_cut = self.standings.entries.len() > MAX_BARS;
        let which = if is_cut { format!(" of the top {MAX_BARS}") } else { String::new() };
        format!("The exact scores{which}. {MEANING_OF_SCORE}")
    }

    fn json(&self) -> impl Serialize {
        TournamentJson { seed: self.seed, entries: &self.standings.entries }
    }

    fn csv(&self) -> impl Iterator<Item = Vec<(&'static str, String)>> {
        self.standings.entries.iter().map(|entry| {
            let mut row = vec![
                ("name", entry.name.clone()),
                ("strategy", entry.strategy.clone()),
                ("rank", entry.rank.to_string()),
                ("score", format!("{:?}", entry.score)),
            ];
            if let Some((estimate, rank)) = entry.estimate.zip(entry.simulated_rank) {
                let (low, high) = estimate.interval().into_inner();
                row.extend([
                    ("seed", self.seed.to_string()),
                    ("trials", estimate.trials().to_string()),
                    ("count", estimate.count().to_string()),
                    ("estimate", format!("{:?}", estimate.value())),
                    ("interval_low", format!("{low:?}")),
                    ("interval_high", format!("{high:?}")),
                    ("simulated_rank", rank.to_string()),
                ]);
            }
            row
        })
    }
}

impl TournamentReport<'_> {
    fn title(&self) -> String {
        format!("{}: a tournament of {}", self.rules.name(), self.standings.entries.len())
    }

    fn ranked(&self) -> Vec<&Standing> {
        self.standings.by_rank().into_iter().map(|index| &self.standings.entries[index]).collect()
    }

    fn write_standings(&self, page: &mut Page, ranked: &[&Standing]) {
        page.table(&fitted(page, |name_width| self.standings_table(page, ranked, name_width)));
    }

    fn standings_table(&self, page: &Page, ranked: &[&Standing], name_width: usize) -> Table {
        let names = ranked.iter().map(|entry| shortened(page, &entry.name, name_width));
        let mut word_columns = vec![left_aligned("entry", names)];
        if ranked.iter().any(|entry| entry.name != entry.strategy) {
            let strategies = ranked.iter().map(|entry| entry.strategy.clone());
            word_columns.push(left_aligned("strategy", strategies));
        }

        let mut header = vec!["rank"];
        header.extend(word_columns.iter().map(|column| column[0].as_str()));
        header.push("exact");
        if self.games.is_some() {
            header.extend(["simulated", "(rank)"]);
        }
        let mut table = Table::new(header);
        for (row, entry) in ranked.iter().enumerate() {
            let mut cells = vec![Text::from(entry.rank.to_string())];
            cells.extend(word_columns.iter().map(|column| Text::from(column[row + 1].as_str())));
            cells.push(Style::Exact.on(rounded_percent(entry.score, 2)));
            if let Some((estimate, rank)) = entry.estimate.zip(entry.simulated_rank) {
                let decimals = decimals_of_share(estimate.trials());
                cells.push(Style::Simulated.on(rounded_percent(estimate.value(), decimals)));
                cells.push(Style::Simulated.on(format!("({rank})")));
            }
            table.styled_row(cells);
        }
        table
    }

    /// Left out where it would add nothing, or push the standings off the screen.
    fn write_head_to_head(&self, page: &mut Page) {
        /// The sentence, the header, its rule and the empty line.
        const OTHER_LINES: usize = 4;
        let count = self.standings.entries.len();
        let fits = page.rows_left().is_none_or(|rows| count + OTHER_LINES <= rows);
        if (3..=MAX_HEAD_TO_HEAD).contains(&count) && fits {
            page.say("The exact chance that the row beats the column:");
            page.table(&fitted(page, |name_width| self.head_to_head_table(page, name_width)));
            page.gap();
        }
    }

    /// The columns are headed by letters, since names would be too wide.
    fn head_to_head_table(&self, page: &Page, name_width: usize) -> Table {
        let order = self.standings.by_rank();
        let letters = ('A'..='Z').take(order.len());
        let mut table = Table::new([' '].into_iter().chain(letters.clone()));
        for (letter, &index) in letters.zip(&order) {
            let entry = &self.standings.entries[index];
            let label = format!("{letter} {}", shortened(page, &entry.name, name_width));
            let chances = order.iter().map(|&opponent| match entry.against[opponent] {
                Some(chance) => Style::Exact.on(rounded_percent(chance, 1)),
                None => Text::from("-"),
            });
            table.styled_row([Text::from(label)].into_iter().chain(chances));
        }
        table
    }

    fn write_notes(&self, page: &mut Page) {
        match &self.standings.lead {
            Some(lead) => page.say(self.lead_in_words(page, lead)),
            None => page.say("All the entries have the same score."),
        }
        if self.standings.has_optimal {
            page.say("Only optimal knows each opponent's strategy, and plays best against it.");
        }
        if let Some(games) = self.games {
            let entries = &self.standings.entries;
            let agreeing = entries.iter().filter(|entry| entry.simulated_rank == Some(entry.rank));
            page.say(format!(
                "With {} a pair, {} of the {} simulated ranks matched the exact ones.",
                counted(games.get(), "game"),
                agreeing.count(),
                entries.len()
            ));
            page.seed(self.seed);
        }
    }

    fn lead_in_words(&self, page: &Page, lead: &Lead) -> String {
        let entries = &self.standings.entries;
        let name = |index: usize| shortened(page, &entries[index].name, *NAME_WIDTHS.end());
        let result = match entries.iter().filter(|entry| entry.rank == 1).count() {
            1 => "is first",
            _ => "is tied for first",
        };
        format!(
            "{} {result}. To rank it above {} 95% of the time, a simulation needs {} a pair.",
            name(lead.leader),
            name(lead.runner_up),
            games_in_words(lead.games_needed)
        )
    }
}

/// How many of the entries fit in what is left of the window.
fn entries_in_view(page: &Page, count: usize) -> usize {
    /// The table's header, its rule, and the empty line after it.
    const OTHER_LINES: usize = 3;
    match page.rows_left().map(|rows| rows.saturating_sub(OTHER_LINES)) {
        // One row goes to the line that says where the others are.
        Some(rows) if rows < count => rows.saturating_sub(1).max(1),
        _ => count,
    }
}

/// The table with the longest names that let it fit the page.
fn fitted(page: &Page, table_with: impl Fn(usize) -> Table) -> Table {
    let fitting = NAME_WIDTHS.rev().map(&table_with).find(|table| table.width() <= page.width());
    fitting.unwrap_or_else(|| table_with(*NAME_WIDTHS.start()))
}

/// The name as this page prints it, cut to `width` columns.
fn shortened(page: &Page, name: &str, width: usize) -> String {
    const ELLIPSIS: &str = "...";
    let name = page.plain(name);
    if columns(&name) <= width {
        return name;
    }
    let mut kept = String::new();
    for character in name.chars() {
        kept.push(character);
        if columns(&kept) + ELLIPSIS.len() > width {
            kept.pop();
            break;
        }
    }
    kept + ELLIPSIS
}

/// A heading and then its cells, padded to one width, since a [`Table`] aligns to the right.
fn left_aligned(heading: &str, cells: impl Iterator<Item = String>) -> Vec<String> {
    let column: Vec<String> = [heading.to_owned()].into_iter().chain(cells).collect();
    let width = column.iter().map(|cell| columns(cell)).max().unwrap_or(0);
    column.iter().map(|cell| format!("{cell}{}", " ".repeat(width - columns(cell)))).collect()
}

/// Rounds to two significant digits, as the figure comes from a normal approximation.
fn games_in_words(games: f64) -> String {
    /// Below this many games, the approximation is poor.
    const FEW: f64 = 20.0;
    if games < FEW {
        return format!("at most about {FEW} games");
    }
    if games > Trials::MAX.get() as f64 {
        return "over a trillion games".into();
    }
    let unit = 10f64.powi(games.log10() as i32 - 1);
    format!("about {} games", commas(((games / unit).round() * unit) as u64))
}
