//! Ordinary files are read at once.

use super::*;

#[test]
fn every_ordinary_file_gives_the_same_rolls() {
    let rolls = [
        ("# kitchen table\n", "{s} ", ""),
        ("10 rolls were not enough\n", "{s}\n", "15 more to come"),
        ("[", "{s}, ", "]"),
        ("Rolls: ", "{s} ", ""),
        ("", "{s}.0\n\n", "Total 425"),
        ("Roll\n", "{s} # fine\n", "425"),
        ("", "Roll {n}: {s}\n", ""),
        ("", "{n}. {s}\n", ""),
        ("Date;Roll\n", "01.03.2026;{s},0\n", "Mean;7,08"),
        ("Date,Roll\n", "3 May 26,{s}\n", ""),
        ("date,roll\n", "None,{s}\n", ""),
        ("Period,3\n\nName,Result\n", "\"Lee, Max\",{s}\n", "Total,425\n"),
        ("Roll,Value\n", "{n},{s}\n", "61,\n"),
        ("Roll,Value\n", "{n},{s}\n", ",999\n"),
        ("#,Group,Roll\n", "{n},3,{s}\n", ""),
        (",0\n", "{n},{s}\n", ""),
        ("| Trial | Sum |\n|---|---|\n", "| {n} | {s} |\n", ""),
        ("Roll,Die 1,Die 2\n", "{n},{a},{b}\n", "61,4,\n"),
        ("", "{a} {b}\n", ""),
        ("", "Roll {n}: {a} {b}\n", ""),
        ("Roll Die 1 Die 2\n", "{n} {a} {b}\n", ""),
        ("Trial\tRed\tBlue\tSum\n", "{n}\t{a}\t{b}\t{s}\n", "Trial\tRed\tBlue\tSum\n"),
        ("Roll\n", "{s}\n", "\nAverage\n7\n"),
        ("Name,Roll\n", "Ann,{s}\n", "Highest,11\nLowest,2\nClass average,7\n"),
        ("Trial,Result\n", "{n},{s}\n", "\nSum,Count\n2,1\n3,3\n4,4\n"),
        ("Result\n", "{s}\n", "\nSum,Count\n2,1\n3,3\n4,4\n"),
        ("0\n", "{s}\n", ""),
        ("0,1\n", "{a},{b}\n", ""),
        ("\"x\"\n", "\"{n}\" {s}\n", ""),
        ("Count,Value\n", "{n},{s}\n", ""),
        ("Name,Roll\n", "Ann,{s}\n", "Min,2\nMax,11\n"),
        ("Sum,Roll,Blue,Red\n", "{s},{n},{b},{a}\n", ""),
        ("", "{n},{a},{b},{s}\n", ""),
    ];
    let sums = [
        ("Result,x,n\n", "{n},{s},{c}\n", ""),
        ("Face,Count\n", "{s},{c}\n", "Alles,60\nChi-square,14.2\n"),
        ("Sum,N,Seen\n", "{s},60,{c}\n", ""),
        (",count\n", "{s},{c}\n", ""),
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
        assert_counts(&file, "2d6", "", &COUNTS);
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
        assert_counts(file, "d4", "", &[2, 0, 1, 4]);
    }
}

#[test]
fn row_numbers_are_not_taken_for_results() {
    let file = "X,hits,n\n1,0,20\n2,1,40\n3,2,30\n";
    for flags in ["", "--column hits", "--column n", "--layout tally", "--column hits,n"] {
        assert_counts(file, "3d6cs>=5", flags, &[20, 40, 30, 0]);
    }
    assert_counts("X,Wert,Count\n0,3,9\n1,1,7\n2,4,2\n", "d4", "", &[7, 0, 9, 2]);
    assert_counts("i,Var1,Freq\n1,1,19\n2,2,17\n3,4,15\n", "d4", "", &[19, 17, 0, 15]);
}

#[test]
fn numbered_groups_are_added_up() {
    let (one, two) = ("1,9,11,10,13", "2,8,9,10,11");
    assert_counts(&format!("Group,1,2,3,4\n{one}\n"), "d4", "", &[9, 11, 10, 13]);
    for file in [
        format!("Group,1,2,3,4\n{one}\n{two}\n"),
        format!(",1,2,3,4,Total\n{one},43\n{two},38\nTotal,17,20,20,24,81\n"),
        format!("Sample,One,Two,Three,Four,Mean\n{one},2.6\n{two},2.6\n"),
        "Face,1,2\n1,9,8\n2,11,9\n3,10,10\n4,13,11\n".into(),
    ] {
        assert_counts(&file, "d4", "", &[17, 20, 20, 24]);
    }
}

#[test]
fn each_pair_of_faces_may_have_a_count() {
    for file in ["a,b,count\n1,1,5\n1,2,3\n2,1,4\n3,3,9\n", ",1,2,3\n1,5,3,0\n2,4,0,0\n3,0,0,9\n"] {
        assert_counts(file, "2d3", "", &[5, 7, 0, 0, 9]);
    }
}

#[test]
fn the_last_row_of_a_tally_may_be_open_ended() {
    for last in ["2+", "2 or more", ">=2", "≥2", ">1"] {
        for file in [
            format!("sixes,count\n0,48\n1,39\n{last},13\n"),
            format!("0 48\n1 39\n{last} 13\n"),
            format!("sixes,0,1,{last}\ncount,48,39,13\n"),
        ] {
            let rolls = read(&file, &analysed("4d6cs>=6"), &options("")).expect(&file);
            assert_eq!((rolls.open_ended, rolls.tally.count(2)), (Some(2), 13), "{file}");
        }
    }
}

#[test]
fn names_are_not_taken_for_comments_or_statistics() {
    let file = "Team,Roll\nRed,1\n#1 Fans,2\nMean Machine,2\n# Blue,3\nMax,4\n";
    assert_counts(file, "d4", "", &[1, 2, 0, 1]);
}

#[test]
fn a_missing_roll_leaves_out_its_own_row_only() {
    for missing in ["n/a", "N/A", "NA", "?", "lost"] {
        let file = format!("Who,X\nAnn,1\nBob,2\nCy,2\nDi,{missing}\nEve,4\nFay,4\n");
        assert_counts(&file, "d4", "", &[1, 2, 0, 2]);
    }
    assert_counts(
        "Group,1,2,3,4\n1,9,11,10,13\nn/a,8,9,10,11\n",
        "d4",
        "--layout tally",
        &[17, 20, 20, 24],
    );
    assert_counts("Var1,Freq\n1,19\n2,17\n4,15\nNA,3\n", "d4", "", &[19, 17, 0, 15]);
}

#[test]
fn small_counts_and_distinct_sums_raise_no_question() {
    assert_counts("Var1,1,2,3,4,5,6\nf,2,1,2,1,1,1\n", "d6", "", &[2, 1, 2, 1, 1, 1]);
    assert_counts("Sum,2,4\nCount,4,1\n", "2d2", "", &[4, 0, 1]);
    let log = "Red,Blue,Total\n5,2,7\n1,1,2\n4,6,10\n4,1,5\n3,1,4\n3,6,9\n1,2,3\n";
    assert_counts(log, "2d6", "", &[1, 1, 1, 1, 0, 1, 0, 1, 1, 0, 0]);
}

#[test]
fn a_second_header_does_not_hide_the_rows_above_it() {
    assert_counts("Who,X\nAnn,1\nBob,2\n\nWho,X\nCy,2\nDi,4\n", "d4", "", &[1, 2, 0, 1]);
}

#[test]
fn percentile_dice_show_100_as_00() {
    let counts = counts_with("00\n10\n07\n", "d%", "").unwrap();
    assert_eq!([counts[6], counts[9], counts[99]], [1, 1, 1]);
}

#[test]
fn where_picks_rows_by_any_column_and_ignores_case() {
    let file = "who,die,result\nAnn,d4,4\nBob,D4,3\nAnn,d20,17\nann,d4,1\n";
    assert_counts(file, "d4", "--where die=d4", &[1, 0, 1, 1]);
    assert_counts(file, "d4", "--where 2=d4 --where WHO=ANN", &[1, 0, 0, 1]);
    assert_counts("Group,1,2,3\n1,9,11,10\n2,8,9,7\n", "d3", "--where group=2", &[8, 9, 7]);
    assert_counts("g,face,n\n1,1,5\n1,2,6\n2,1,7\n2,2,8\n", "d2", "--where g=2", &[7, 8]);
}

#[test]
fn one_very_long_line_is_a_list() {
    assert_counts(&each_roll("{s},").repeat(500), "2d6", "", &COUNTS.map(|count| count * 500));
}

#[test]
fn counts_may_have_thousands() {
    for file in ["Face,Count\n1,\"3,407\"\n2,999\n", "1;3 407\n2;999\n", "1\t3,407.0\n2\t999\n"] {
        assert_counts(file, "d2", "", &[3407, 999]);
    }
}

#[test]
fn whatever_is_left_out_is_named() {
    let file =
        "Name,Roll,Age\nAnn,7,15\nBob,None,15\nafter lunch\nCy,7,15\nDi,cocked,16\nAverage,7\n";
    let rolls = read(file, &analysed("2d6"), &options("")).unwrap();
    assert_eq!(rolls.tally.trials(), 2);
    assert!(matches!(rolls.source, Source::Results(it) if it.to_string() == "column \"Roll\""));
    assert_eq!(rolls.columns_left_out.unwrap().to_string(), "column \"Age\"");
    let lines = "line 3 (\"Bob None 15\"), line 4 (\"after lunch\"), line 6 (\"Di cocked 16\") \
                 and line 7 (\"Average 7\")";
    assert_eq!(rolls.lines_left_out.to_string(), lines);
}

#[test]
fn counts_are_one_for_each_result() {
    let counts = |list| {
        from_counts(list, &analysed("d3")).map(|tally| [1, 2, 3].map(|face| tally.count(face)))
    };
    for list in ["1000,0,2", "1,000, 0, 2", "1k 0 2", "1,000;0;2", "[1000,0, 2]"] {
        assert_eq!(counts(list), Ok([1000, 0, 2]), "{list}");
    }
    assert_eq!(counts("1,2,3,4,5,6"), Err(CountsError::WrongLength(6)));
    assert_eq!(counts("1,-2,3"), Err(CountsError::NotACount("-2".into())));
    assert!(counts("0,0,0").is_err() && counts("1,,3").is_err() && counts("1e12,1,1").is_err());
}

#[test]
fn a_line_or_a_cell_may_hold_a_list_after_a_label() {
    for file in [
        "Mon: 4, 2, 4, 1\nTue: 3, 3\nWed: 4\n",
        "Mon:4,2,4,1\nTue:3,3,4\n",
        "Mon 4, 2, 4, 1\nTue 3, 3, 4\n",
        "1. 4, 2, 4, 1\n2. 3, 3\n3. 4\n",
        "1) 4; 2; 4; 1\n2) 3; 3; 4\n",
        "Group 1: 4, 2, 4, 1\nGroup 2: 3, 3, 4\n",
        "Group 1 - 4,2,4,1\nGroup 2 - 3,3,4\n",
        "2026-09-14 4, 2, 4, 1\n2026-09-15 3, 3, 4\n",
        "Ann (4, 2, 4, 1)\nBob = [3, 3, 4]\n",
        "rolls <- c(4, 2, 4, 1, 3, 3, 4)\n",
        "Name,Which period are you in?,Answer\nA,3,\"4, 2,\n4, 1,\n3, 3\"\nB,4,4\n",
        "Science, Room 2\n\nMon: 4, 2, 4\nTue: 1, 3\nWed: 3, 4\n",
        "1 - 4,2,4,1\n2 - 3,3,4\n",
        "Mon: 4, 2, 4\n1, 3\n3, 4\n",
        "4 2 4 1\n3\nBob 3 4\n",
        "Time,Name,Period,Your rolls\n10:10,A,3,\"4, 2, 4, 1\"\n10:11,B,4,3 3\n10:12,C,3,4\n",
        "Student;rolls\n11;4,2,4,1\n12;3,3,4\n",
    ] {
        assert_counts(file, "d4", "", &[1, 1, 2, 3]);
    }
}

#[test]
fn pairs_of_a_result_and_its_count_are_a_tally() {
    for file in [
        "1: 2, 2: 1, 3: 4, 4: 3\n",
        "1=2, 2=1, 3=4, 4=3\n",
        "1:2 2:1 3:4 4:3\n",
        "Lab 3\nAnn: 1: 2, 2: 1\n3: 4, 4: 3\nTotal: 10\n",
        "Counter({3: 4, 4: 3, 1: 2, 2: 1})",
        "{\n  \"1\": 2,\n  \"2\": 1,\n  \"3\": 4,\n  \"4\": 3\n}\n",
        "Name,Your tally\nAnn,\"1: 2, 2: 1, 3: 1\"\nBob,\"{3: 3, 4: 3}\"\n",
    ] {
        assert_counts(file, "d4", "", &[2, 1, 4, 3]);
    }
}

#[test]
fn a_heading_that_names_one_result_is_that_results_column() {
    let words = ["", "ones", "twos", "threes", "fours"];
    for pattern in [
        "How many {n}s did you roll?",
        "How many {n}'s in your 40 rolls of one die?",
        "How many times did you roll a {n}?",
        "Face {n}",
        "Number of {word}",
        "Results of your 4 dice [{n}]",
        "{n}",
    ] {
        let heading = |n: usize| pattern.replace("{n}", &n.to_string()).replace("{word}", words[n]);
        let headings = [1, 2, 3, 4].map(heading).join(",");
        let file = format!("Name,Period,{headings},Luck\nAnn,3,9,14,8,9,2\nBob,4,13,14,10,3,1\n");
        assert_counts(&file, "d4", "", &[22, 28, 18, 12]);
        assert_counts(&file, "d4", "--layout tally", &[22, 28, 18, 12]);
    }
    assert_counts(",1s,2s,3s\n1,9,8,7\n2,5,5,5\n3,6,6,9\n", "d3", "", &[20, 19, 21]);
    let numbered_rolls = "Name,Roll 1,Roll 2,Roll 3\nAnn,3,1,3\nBob,2,3,3\n";
    assert_counts(numbered_rolls, "d3", "--layout list", &[1, 1, 4]);
}

#[test]
fn a_row_with_a_number_for_each_result_may_be_a_tally() {
    assert_counts("13,9,12,6,14,10\n", "d6", "--layout tally", &[13, 9, 12, 6, 14, 10]);
    assert_counts("3,5,2,6,4,0\n4,2,5,3,3,6\n", "d6", "--layout tally", &[7, 7, 7, 9, 7, 6]);
    assert_counts("Name,Answer\nAnn,9 8 7\nBob,5 6 9\n", "d3", "--layout tally", &[14, 14, 16]);
    assert_counts("Ann 9 8 7\nBob 5 6 9\n", "d3", "--layout tally", &[14, 14, 16]);
}

#[test]
fn cells_are_split_by_what_splits_the_heading() {
    for file in [
        "roll,note\n3,table; 1\n4,table; 2\n1,table; 1\n4,table; 2\n",
        "pair,roll\nA;B,3\nC;D,4\nA;B,1\nC;D,4\n",
        "Lab 3, Monday\nDate;Roll\n1.3.26;3,0\n1.3.26;4,0\n1.3.26;1,0\n1.3.26;4,0\n",
        "sep=:\nName:Roll\nA:3\nB:4\nC:1\nD:4\n",
        "id,roll\n#1,3\n#2,4\n#3,1\n#4,4\n",
    ] {
        assert_counts(file, "d4", "", &[1, 0, 1, 2]);
    }
}

#[test]
fn rolls_that_go_up_again_and_again_are_not_row_numbers() {
    let rows = (0..12).map(|row| format!("{},{},{}\n", row + 1, 4, row % 4 + 1));
    let file = format!("Roll #,A,B\n{}", String::from_iter(rows));
    assert_counts(&file, "d4", "--layout list", &[3, 3, 3, 15]);
}

#[test]
fn a_column_may_be_headed_by_its_dice() {
    assert_counts("d4,d6,d8\n1,5,7\n4,2,8\n3,6,1\n2,3,3\n", "d6", "", &[0, 1, 1, 0, 1, 1]);
}

#[test]
fn exploding_dice_may_roll_past_their_listed_results() {
    for (dice, roll) in [("d2!", 101), ("d6!-d6!", -200), ("10-d6!", -201)] {
        let rolls = read(&roll.to_string(), &analysed(dice), &options("")).unwrap();
        assert_eq!(rolls.tally.count(roll), 1);
    }
}

#[test]
fn columns_may_be_named_by_a_range() {
    assert_counts("A,B,C,D\n1,2,2,3\n1,3,3,3\n", "d3", "--column B-4", &[0, 2, 4]);
}

#[test]
fn the_working_of_a_chi_square_test_is_not_taken_for_counts() {
    let file = "Face,Observed,Expected,O-E,(O-E)^2\n1,8,10,-2,4\n2,13,10,3,9\n3,9,10,-1,1\n";
    assert_counts(file, "d3", "", &[8, 13, 9]);
}
