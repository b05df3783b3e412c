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
    proportion relative cumulative running mean average ways least seed sides difference modifier \
    residual deviation square squared";
const LABELS: &str = "trial attempt id index no nr # row rownames group team period class student \
    player name day date time timestamp week month year session round turn game unnamed who table lab section versuch datum";
const RESULTS: &str = "result results sum face side value outcome score pips summe augenzahl \
    ergebnis suma resultado somme résultat";
const ROLLS: &str = "roll throw toss wurf tirada lancer";
// These are arrays, which are quicker to search, since every row of a long log is looked up.
const TOTALS: &[&str] = &[
    "total",
    "totals",
    "subtotal",
    "sum",
    "summe",
    "gesamt",
    "insgesamt",
    "totale",
    "totaal",
    "suma",
    "somme",
];
const STATISTICS: [(&[&str], Statistic); 9] = [
    (TOTALS, Statistic::Sum),
    (&["mean", "average", "avg", "mittelwert"], Statistic::Mean),
    (&["median"], Statistic::Median),
    (&["mode"], Statistic::Mode),
    (&["count"], Statistic::Count),
    (&["stdev"], Statistic::Deviation),
    (&["highest", "maximum", "max"], Statistic::Highest),
    (&["lowest", "minimum", "min"], Statistic::Lowest),
    (&["range"], Statistic::Range),
];
const EVERYONE: &str = "the whole entire class all everyone everybody overall combined together";
/// Words that may stand beside the name of a statistic.
const QUALIFIERS: &str = "grand class overall sample of all the per rolls throws";

/// A figure that a spreadsheet may show under a column.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Statistic {
    Sum,
    Mean,
    Median,
    Mode,
    Count,
    Deviation,
    Highest,
    Lowest,
    Range,
}

impl Statistic {
    /// The statistic that a label starts with: "Class average", but also "Mean Machine".
    pub(super) fn of(label: &str) -> Option<Self> {
        let word = main_word(label);
        let named = STATISTICS.iter().find(|(names, _)| is_among(names, word));
        named.map(|&(_, statistic)| statistic)
    }
}

impl Hint {
    pub(super) fn of(heading: &str) -> Self {
        let has = |list| words(heading).any(|word| is_in(list, word));
        // "Group" heads labels, but "Group 1" and "Team Red" head that group's rolls.
        let last = words(heading).filter(|word| !is_in("number", word)).last().unwrap_or("");
        let is_number_of = words(heading).nth(1).is_some_and(|word| is_in("of", word));
        let asks_for_label =
            has("which what") && has(LABELS) && !has(ROLLS) && !has("rolls rolled");
        if heading.eq_ignore_ascii_case("n/a") {
            // `n/a` is no heading, although it has the word `n`.
            Self::None
        } else if has(DERIVED) || is_formula(heading) {
            Self::Derived
        } else if has(COUNTS) || is_number_of && has("number # no") && has("rolls throws") {
            Self::Counts
        } else if has(RESULTS) {
            Self::Results
        } else if is_number_of {
            Self::None
        } else if (is_in(LABELS, last) || has("unnamed") || asks_for_label) && !has("die dice") {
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
    is_among(TOTALS, main_word(label))
}

/// Whether a row's label says that it adds up other rows: "Period 1 total" or "Whole class".
pub(super) fn names_total_row(label: &str) -> bool {
    let is_everyone = |word| is_in(EVERYONE, word);
    let last = words(label).last();
    is_total(label) || last.is_some_and(|it| is_among(TOTALS, it) || words(label).all(is_everyone))
}

/// Whether a label names a total or a statistic. "Max" and "Min" do not, since they are also names.
pub(super) fn is_summary(label: &str) -> bool {
    Statistic::of(label).is_some() && !is_in("min max", main_word(label))
}

/// Whether a label has more words than a statistic needs, as a team's name may.
pub(super) fn may_be_name(label: &str) -> bool {
    let is_known = |word| [QUALIFIERS, RESULTS, ROLLS, LABELS].iter().any(|list| is_in(list, word));
    words(label).any(|word| word != main_word(label) && !is_known(word))
}

pub(super) fn is_min_or_max(label: &str) -> bool {
    is_in("min max", label)
}

/// Whether a number after this word says which one it is, as in "Group 3" and "Die 2".
pub(super) fn is_numbered_thing(word: &str) -> bool {
    is_in(LABELS, word) || is_in("die dice", word)
}

/// "Roll" and "Roll number" may stand over row numbers, but "First roll" does not.
pub(super) fn starts_with_roll(heading: &str) -> bool {
    words(heading).next().is_some_and(|word| is_in(ROLLS, word))
}

pub(super) fn mentions_rolls(heading: &str) -> bool {
    words(heading).any(|word| is_in("rolls throws results", word))
}

pub(super) fn is_face(word: &str) -> bool {
    is_in("face side", word)
}

/// Whether a heading asks how often something came up.
pub(super) fn asks_for_count(heading: &str) -> bool {
    let is_number_of = words(heading)
        .zip(words(heading).skip(1))
        .any(|(first, second)| is_in("number # no", first) && is_in("of", second));
    is_number_of || words(heading).any(|word| is_in(COUNTS, word) || is_in("many often", word))
}

/// `O-E`, `f*x` or `(O-E)^2`.
fn is_formula(heading: &str) -> bool {
    let has_operator = heading.contains(['-', '*', '/', '^', '²', '×']);
    let is_symbol = |word: &str| word.chars().count() == 1 || word.ends_with('²');
    has_operator && heading.contains(char::is_alphabetic) && words(heading).all(is_symbol)
}

fn main_word(label: &str) -> &str {
    words(label)
        .find(|word| !is_among(&["grand", "class", "overall", "sample"], word))
        .unwrap_or("")
}

fn words(text: &str) -> impl Iterator<Item = &str> {
    let parts = text.split(|c: char| !c.is_alphanumeric() && c != '%' && c != '#');
    parts.filter(|word| !word.is_empty())
}

fn is_in(list: &str, word: &str) -> bool {
    list.split_ascii_whitespace().any(|known| known.eq_ignore_ascii_case(word))
}

fn is_among(list: &[&str], word: &str) -> bool {
    list.iter().any(|known| known.eq_ignore_ascii_case(word))
}
