//! What the words of a heading or a row label suggest. A hint only decides between readings that
//! the numbers themselves allow.

/// What a heading suggests that its column holds.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(super) enum Hint {
    Results,
    Counts,
    /// Figures that are worked out from the rolls, such as shares and expected counts.
    Derived,
    /// Row numbers, dates, groups or names.
    Labels,
    /// "Roll" stands over row numbers as often as over results.
    Roll,
    #[default]
    None,
}

const COUNTS: &str = "count counts frequency frequencies freq n tally times observed occurrences \
    anzahl häufigkeit frecuencia fréquence effectif aantal";
const DERIVED: &str = "expected theoretical exact share percent percentage pct % probability prob \
    proportion relative cumulative running mean average ways least seed sides difference modifier";
const LABELS: &str = "trial attempt id index no nr # row rownames group team period class student \
    player name day date time timestamp week month year session round turn unnamed versuch datum";
const RESULTS: &str = "result results sum face side value outcome score pips summe augenzahl \
    ergebnis suma resultado somme résultat";
const ROLLS: &str = "roll throw toss wurf tirada lancer";
const TOTALS: &str = "total totals subtotal sum summe gesamt insgesamt totale totaal suma somme";
const STATISTICS: &str = "mean average avg median mode count stdev highest lowest maximum minimum \
    range mittelwert";

impl Hint {
    pub(super) fn of(heading: &str) -> Self {
        let has = |list| words(heading).any(|word| is_in(list, word));
        // "Group" heads labels, but "Group 1" and "Team Red" head that group's rolls.
        let last = words(heading).filter(|word| !is_in("number", word)).last().unwrap_or("");
        let is_number_of = words(heading).nth(1).is_some_and(|word| is_in("of", word));
        if heading.eq_ignore_ascii_case("n/a") {
            // `n/a` is no heading, although it has the word `n`.
            Self::None
        } else if has(DERIVED) {
            Self::Derived
        } else if has(COUNTS) || is_number_of && has("number # no") && has("rolls throws") {
            Self::Counts
        } else if has(RESULTS) {
            Self::Results
        } else if is_number_of {
            Self::None
        } else if (is_in(LABELS, last) || has("unnamed")) && !has("die dice") {
            Self::Labels
        } else if has(ROLLS) && !heading.ends_with(|c: char| c.is_ascii_digit()) {
            Self::Roll
        } else {
            Self::None
        }
    }
}

/// Whether a label, such as "Grand total", says that its row or column adds up the others.
pub(super) fn is_total(label: &str) -> bool {
    is_in(TOTALS, main_word(label))
}

/// Whether a label names a total or a statistic. "Max" and "Min" do not, since they are also names.
pub(super) fn is_summary(label: &str) -> bool {
    is_total(label) || is_in(STATISTICS, main_word(label))
}

pub(super) fn is_min_or_max(label: &str) -> bool {
    is_in("min max", label)
}

fn main_word(label: &str) -> &str {
    words(label).find(|word| !is_in("grand class overall sample", word)).unwrap_or("")
}

fn words(text: &str) -> impl Iterator<Item = &str> {
    let parts = text.split(|c: char| !c.is_alphanumeric() && c != '%' && c != '#');
    parts.filter(|word| !word.is_empty())
}

fn is_in(list: &str, word: &str) -> bool {
    list.split_ascii_whitespace().any(|known| known.eq_ignore_ascii_case(word))
}
