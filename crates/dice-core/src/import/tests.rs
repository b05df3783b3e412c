use proptest::prelude::*;

use super::*;
use crate::notation::Expression;

/// Sixty made-up rolls of two dice.
const PAIRS: &str = "43 65 63 24 13 43 64 56 25 16 34 61 14 12 52 33 45 55 11 43 25 23 41 46 34 \
    26 16 52 43 15 36 64 54 45 63 25 61 53 42 36 55 22 32 51 44 46 21 35 24 12 64 14 25 15 22 16 \
    31 43 43 56";
const COUNTS: [u64; 11] = [1, 3, 4, 5, 7, 19, 4, 7, 7, 3, 0];

fn analysed(dice: &str) -> Analysis {
    dice.parse::<Expression>().unwrap().analyse().unwrap()
}

fn counts_with(text: &str, dice: &str, flags: &str) -> Result<Vec<u64>, String> {
    let after = |flag| flags.split(' ').skip_while(|word| *word != flag).nth(1);
    let layout =
        after("--layout").map(|name| if name == "list" { Layout::List } else { Layout::Tally });
    let dice = analysed(dice);
    let tally = read(text, &dice, after("--column"), layout).map_err(|why| why.to_string())?.tally;
    Ok(dice.distribution().iter().map(|(sum, _)| tally.count(sum)).collect())
}

/// A line for each roll, with `{n}` its number, `{a}` and `{b}` its dice, and `{s}` their sum.
fn each_roll(pattern: &str) -> String {
    let line = |(pair, number): (&str, u32)| {
        let sum = pair.bytes().map(|digit| digit - b'0').sum::<u8>().to_string();
        let line = pattern.replace("{n}", &number.to_string()).replace("{s}", &sum);
        line.replace("{a}", &pair[..1]).replace("{b}", &pair[1..])
    };
    PAIRS.split(' ').zip(1..).map(line).collect()
}

/// A line for each sum, with `{n}` its number, `{s}` the sum and `{c}` its count.
fn each_sum(pattern: &str) -> String {
    let line = |(count, sum): (&u64, u32)| {
        let line = pattern.replace("{n}", &(sum - 1).to_string()).replace("{s}", &sum.to_string());
        line.replace("{c}", &count.to_string())
    };
    COUNTS.iter().zip(2..).map(line).collect()
}

#[test]
fn every_ordinary_file_gives_the_same_rolls() {
    let rolls = [
        ("# kitchen table\n", "{s} ", ""),
        ("10 rolls were not enough\n", "{s}\n", "12 more to come"),
        ("[", "{s}, ", "]"),
        ("Rolls: ", "{s} ", ""),
        ("", "{s}.0\n\n", "Total 425"),
        ("Roll\n", "{s} # fine\n", "425"),
        ("", "Roll {n}: {s}\n", ""),
        ("", "{n}. {s}\n", ""),
        ("Date;Roll\n", "01.03.2026;{s},0\n", "Mean;7,08"),
        ("date,roll\n", "None,{s}\n", ""),
        ("Period,3\n\nName,Result\n", "\"Lee, Max\",{s}\n", "Total,425\n"),
        ("Roll,Value\n", "{n},{s}\n", "61,\n"),
        ("Roll,Value\n", "{n},{s}\n", ",999\n"),
        ("#,Group,Roll\n", "{n},3,{s}\n", ""),
        (",0\n", "{n},{s}\n", ""),
        ("| Trial | Sum |\n|---|---|\n", "| {n} | {s} |\n", ""),
        ("Roll,Die 1,Die 2\n", "{n},{a},{b}\n", "61,4,\n"),
        ("", "{a} {b}\n", ""),
        ("Roll Die 1 Die 2\n", "{n} {a} {b}\n", ""),
        ("Trial\tRed\tBlue\tSum\n", "{n}\t{a}\t{b}\t{s}\n", "Trial\tRed\tBlue\tSum\n"),
        ("Roll\n", "{s}\n", "\nAverage\n7\n"),
        ("Name,Roll\n", "Ann,{s}\n", "Highest,11\nLowest,2\nClass average,7\n"),
        ("Trial,Result\n", "{n},{s}\n", "\nSum,Count\n2,1\n3,3\n4,4\n"),
        ("Result\n", "{s}\n", "\nSum,Count\n2,1\n3,3\n4,4\n"),
    ];
    let sums = [
        ("Sum,Tally,Frequency\n", "{s},||||,{c}\n", "Total,,60"),
        ("Dice lab,,\n,,\nSum,Frequency,Share\n", "{s},{c},1.7%\n", "Total,60,100%"),
        ("\"\",\"x\",\"n\"\n", "\"{n}\",{s},{c}\n", ""),
        ("Sum,Expected,Observed\n", "{s},5,{c}\n", ",55,60"),
        ("", "{s}: {c}\n", ""),
        ("", "   {c} {s}\n", ""),
    ];
    let mut files: Vec<String> =
        rolls.map(|(top, row, end)| [top, &each_roll(row), end].concat()).into();
    files.extend(sums.map(|(top, row, end)| [top, &each_sum(row), end].concat()));
    files.push(format!("Summe{}\nHäufigkeit{}\n", each_sum("\t{s}"), each_sum("\t{c}")));
    files.push(format!("Sum{},Total\nAnn{},60\n", each_sum(",{s}"), each_sum(",{c}")));
    files.push(format!("{}\nHow many {}\n", each_sum(" {s}"), each_sum(" {c}")));
    for file in files {
        assert_eq!(counts_with(&file, "2d6", ""), Ok(COUNTS.into()), "{file}");
    }
}

#[test]
fn a_tally_may_spell_its_faces_or_stand_beside_its_log() {
    for file in [
        "Face,Count\nOne,2\nTwo,0\nThree,1\nFour,4\n",
        "Name,Ones,Twos,Threes,Fours\nAnn,2,0,1,4\n",
        "Face,1's,2's,3's,4's\nCount,2,0,1,4\n",
        "Result,,Face,Count\n4,,1,2\n1,,2,0\n4,,3,1\n3,,4,4\n4\n4\n1\n",
    ] {
        let counts = counts_with(file, "d4", "");
        let counts = counts.or_else(|_| counts_with(file, "d4", "--layout tally"));
        assert_eq!(counts, Ok(vec![2, 0, 1, 4]), "{file}");
    }
}

#[test]
fn one_very_long_line_is_a_list() {
    let counts = counts_with(&each_roll("{s},").repeat(500), "2d6", "");
    assert_eq!(counts, Ok(COUNTS.map(|count| count * 500).into()));
}

#[test]
fn counts_may_have_thousands() {
    for file in ["Face,Count\n1,\"3,407\"\n2,999\n", "1;3 407\n2;999\n", "1\t3,407.0\n2\t999\n"] {
        assert_eq!(counts_with(file, "d2", ""), Ok(vec![3407, 999]), "{file}");
    }
}

#[test]
fn an_ambiguous_file_names_each_reading_with_a_flag_that_picks_it() {
    let slip = format!("Red,Blue,Sum\n1,1,3\n{}", "6,6,12\n".repeat(5));
    for (file, dice, readings) in [
        (
            "1,2\n2,2\n3,1\n4,6\n5,1\n6,2\n",
            "d6",
            &[&[2, 2, 1, 6, 1, 2][..], &[2, 3, 0, 0, 0, 1]][..],
        ),
        ("1 2 3\n3 3 1\n", "d3", &[&[3, 3, 1], &[2, 1, 3]]),
        ("Red,Blue\n3,1\n3,2\n,2\n,2\n", "d3", &[&[1, 3, 2], &[0, 0, 2], &[1, 3, 0]]),
        (
            "Face,Red,White\n1,30,40\n2,50,60\n3,7,8\n",
            "d3",
            &[&[70, 110, 15], &[30, 50, 7], &[40, 60, 8]],
        ),
        (
            "Name,1,2,3,4,5\nAnn,1,1,2,2,0\nBob,3,3,4,4,1\n",
            "d5",
            &[&[4, 4, 6, 6, 1], &[1, 1, 2, 2, 0], &[3, 3, 4, 4, 1]],
        ),
        ("4,9\n1,14\n3,7\n2,8\n", "d4", &[&[14, 8, 7, 9], &[1, 1, 1, 1]]),
        ("Dice count,Roll\n2,1\n2,2\n2,2\n", "d2", &[&[2, 4], &[1, 2]]),
        ("Roll,Team Red,Blue\n1,9,8\n2,9,\n3,7,\n", "d3+6", &[&[1, 1, 2], &[1, 0, 2], &[0, 1, 0]]),
        ("2,2\n2,2\n", "2d2", &[&[0, 0, 2], &[4, 0, 0]]),
        (&slip, "2d6", &[&[1, 0, 0, 0, 0, 0, 0, 0, 0, 0, 5], &[0, 1, 0, 0, 0, 0, 0, 0, 0, 0, 5]]),
    ] {
        let message = counts_with(file, dice, "").unwrap_err();
        let flags = message.lines().skip(1).map(|line| line.split(" reads").next().unwrap());
        let picked: Vec<_> = flags.map(|flags| counts_with(file, dice, flags).unwrap()).collect();
        assert_eq!(picked, readings, "{message}");
    }
}

#[test]
fn a_fault_is_refused_with_its_line_and_a_way_out() {
    let log = |last: &str| format!("Trial,Luck,Roll\n{}{last}", each_roll("{n},7,{s}\n"));
    for (file, words) in [
        ("7\n\n# note\n17\n1\n", &["line 4", "cannot roll 17", "--dice d20"][..]),
        ("7 8 9 13", &["line 1", "cannot roll 13"]),
        ("7\n4.5\n8\n", &["line 2", "\"4.5\" is not a whole number"]),
        ("7\n8\n9\n1O\n", &["line 4", "\"1O\""]),
        ("7 8 x 9 10\n", &["line 1", "\"x\""]),
        ("Face,Count\n1,8\n2,12\n3,9\n4,11\n5,10\n6,10\n", &["line 2", "--dice d6"]),
        ("Sum;Count\n2;1.000\n3;998\n", &["line 2", "ambiguous"]),
        ("Sum,Count\n2,-1\n3,9\n", &["line 2", "not a count"]),
        ("Sum,Count\n8,1\n9,2\n10+,3\n", &["line 4", "\"10+\""]),
        ("Sum,Count\n2,1e12\n3,1\n", &["limit"]),
        ("A,B\n1,2\n3,\n4,5\n1,1\n", &["line 3", "missing"]),
        ("1,1,2\n4,1,6\n2,5,1\n", &["3d6, to add up each row"]),
        ("Roll,Note\n7,ok\n8,\"oops\n9,ok\n", &["line 3", "quote"]),
        (&log("61,7,77\n"), &["--column Luck", "--column Roll", "line 62"]),
        ("Sum,Count\n2,about 4\n3,9\n4,1\n", &["line 2", "not a count"]),
        ("Date,Roll\n1 May,7\n2 May,8\n3 May,7.5\n", &["line 4", "7.5"]),
        ("1 3 4 5 7 19 4 7 7 3 0", &["--counts"]),
        ("7346527", &["part the results with spaces"]),
        ("PK\u{3}\u{4}", &["workbook", "CSV"]),
        ("Roll\n", &["no rolls"]),
        ("", &["no rolls"]),
    ] {
        let message = counts_with(file, "2d6", "").unwrap_err();
        assert!(words.iter().all(|word| message.contains(word)), "{file}: {message}");
    }
}

#[test]
fn whatever_is_left_out_is_named() {
    let file = "Name,Roll\nAnn,7\nBob,None\nafter lunch\nCy,8\nDi,9\nAverage,8\n";
    let rolls = read(file, &analysed("2d6"), None, None).unwrap();
    assert_eq!((rolls.tally.trials(), &*rolls.how), (3, "the results in column \"Roll\""));
    let note =
        r#"Not counted as rolls: line 3 ("Bob"), line 4 ("after lunch") and line 7 ("Average 8")."#;
    assert_eq!(rolls.notes, [note]);

    let file = "die,result,total\nd20,14,27\nd6,2,25\nd6,2,25\n";
    let notes = read(file, &analysed("d20"), None, None).unwrap().notes.join(" ");
    assert!(
        notes.contains("numbers in column \"total\"") && notes.contains("both d20 and d6"),
        "{notes}"
    );
}

#[test]
fn counts_are_one_for_each_result() {
    let counts = |list| {
        from_counts(list, &analysed("d3")).map(|tally| [1, 2, 3].map(|face| tally.count(face)))
    };
    for list in ["1000,0,2", "1,000, 0, 2", "1k 0 2", "1,000;0;2", "[1000,0, 2]"] {
        assert_eq!(counts(list), Ok([1000, 0, 2]), "{list}");
    }
    assert!(counts("1,2,3,4,5,6").unwrap_err().contains("--dice d6"));
    assert!(counts("1,-2,3").unwrap_err().contains("negative"));
    assert!(counts("0,0,0").is_err() && counts("1,,3").is_err() && counts("1e12,1,1").is_err());
}

proptest! {
    #![proptest_config(crate::seeded_cases(2000))]

    #[test]
    fn no_text_causes_a_panic(
        text in r#"([0-9]{1,2}|[1-6]|-?9{18}|[,;\t \n\n"\#.]|\n|Sum|Count|Roll|None|é){0,40}"#,
        flags in "(--layout (list|tally) )?(--column (1|2|1,2|Sum))?",
    ) {
        if let Ok(counts) = counts_with(&text, "2d6", &flags) {
            prop_assert!(counts.iter().sum::<u64>() > 0);
        }
    }

    #[test]
    fn a_list_is_read_whole_or_else_on_request(
        rolls in prop::collection::vec(1..=6usize, 1..60),
        width in 1..12usize,
        mark in "[,; \t]",
    ) {
        let line = |rolls: &[usize]| rolls.iter().map(usize::to_string).collect::<Vec<_>>().join(&mark);
        let text = rolls.chunks(width).map(line).collect::<Vec<_>>().join("\n");
        let counts = counts_with(&text, "d6", "").or_else(|_| counts_with(&text, "d6", "--layout list"));
        let count = |face| rolls.iter().filter(|&&roll| roll == face).count() as u64;
        prop_assert_eq!(counts, Ok((1..=6).map(count).collect()), "{}", text);
    }
}
