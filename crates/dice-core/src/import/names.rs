//! What a heading says about its column. Names only settle what the numbers leave open.

/// What a column is for.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum Role {
    Results,
    Counts,
    /// Row numbers, dates, groups, and figures worked out from the rolls.
    Aside,
    /// "Roll" heads results as often as row numbers.
    Roll,
    #[default]
    Unknown,
}

const COUNTS: &str = "count counts frequency frequencies freq n tally times observed occurrences \
    anzahl häufigkeit frecuencia fréquence effectif aantal";
const DERIVED: &str = "expected theoretical exact share percent percentage % probability relative \
    cumulative running mean average ways least seed sides difference modifier";
const LABELS: &str = "trial attempt id index no nr # row group team period class student player name \
    day date time timestamp week month year session round turn unnamed versuch datum";
const RESULTS: &str = "result results sum face side value outcome score pips summe augenzahl \
    ergebnis suma resultado somme résultat";
const ROLLS: &str = "roll throw toss wurf tirada lancer";
const TOTALS: &str = "total totals subtotal sum mean average avg median mode count stdev highest \
    lowest maximum minimum range summe gesamt insgesamt mittelwert totale totaal suma somme";
const FACES: &str = "one two three four five six seven eight nine ten eleven twelve";

pub fn role(heading: &str) -> Role {
    let heading = heading.to_lowercase();
    let words = || heading.split(|c: char| !c.is_alphanumeric() && c != '%' && c != '#');
    let has = |list| words().any(|word| is_in(list, word));
    // "Group 1" and "Team Red" head their rolls.
    let last = words().rfind(|word| !matches!(*word, "" | "number")).unwrap_or("");
    let is_label = is_in(LABELS, last) || has("unnamed");
    match () {
        () if has(DERIVED) => Role::Aside,
        () if has(COUNTS) => Role::Counts,
        () if has(RESULTS) => Role::Results,
        () if heading.starts_with("number of") || heading.starts_with("# of") => Role::Unknown,
        () if is_label && !has("die dice") => Role::Aside,
        () if has(ROLLS) && !heading.ends_with(|c: char| c.is_ascii_digit()) => Role::Roll,
        () => Role::Unknown,
    }
}

/// Whether a row that starts with this label sums up the others.
pub fn is_total(label: &str) -> bool {
    let mut words = label.split(|c: char| !c.is_alphanumeric());
    let first = words.find(|word| !word.is_empty() && !is_in("grand class overall", word));
    first.is_some_and(|word| word.starts_with(char::is_alphabetic) && is_in(TOTALS, word))
}

/// The face that `Three`, `Sixes` or `4s` stands for.
pub fn face(label: &str) -> Option<i64> {
    let label = label.to_lowercase().replace("sixes", "six");
    let name = label.trim_end_matches('s').trim_end_matches(['\'', '’']);
    let spelt =
        || FACES.split(' ').zip(1..).find_map(|(word, face)| (word == name).then_some(face));
    name.parse().ok().or_else(spelt)
}

fn is_in(list: &str, word: &str) -> bool {
    list.split(' ').any(|known| known.eq_ignore_ascii_case(word))
}
