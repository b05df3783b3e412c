//! Files that need a choice, and files that have faults.

use super::*;

#[test]
fn an_ambiguous_file_names_each_reading_with_options_that_pick_it() {
    let wrong_sum = format!("Red,Blue,Sum\n1,1,3\n{}", "6,6,12\n".repeat(5));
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
            "Die,1,2,3,4,5\nRed,1,1,2,2,0\nBlue,3,3,4,4,1\n",
            "d5",
            &[&[4, 4, 6, 6, 1], &[1, 1, 2, 2, 0], &[3, 3, 4, 4, 1]],
        ),
        ("4,9\n1,14\n3,7\n2,8\n", "d4", &[&[14, 8, 7, 9], &[1, 1, 1, 1]]),
        ("Dice count,Roll\n2,1\n2,2\n2,2\n", "d2", &[&[2, 4], &[1, 2]]),
        ("Roll,Team Red,Blue\n1,9,8\n2,9,\n3,7,\n", "d3+6", &[&[1, 1, 2], &[1, 0, 2], &[0, 1, 0]]),
        ("2,2\n2,2\n", "2d2", &[&[0, 0, 2], &[4, 0, 0]]),
        ("count\n3\n1\n3\n", "d3", &[&[3, 1, 3], &[1, 0, 2]]),
        ("Who,Answer\nA,1 3 3\nB,2 2 3\n", "d3", &[&[1, 2, 3], &[3, 5, 6]]),
        ("4 2 2 1\n", "d4", &[&[1, 2, 0, 1], &[4, 2, 2, 1]]),
        ("Name,1,2,3\nAnn,1,3,3\nBob,2,3,3\n", "d3", &[&[3, 6, 6], &[1, 1, 4]]),
        (
            &wrong_sum,
            "2d6",
            &[&[0, 1, 0, 0, 0, 0, 0, 0, 0, 0, 5], &[1, 0, 0, 0, 0, 0, 0, 0, 0, 0, 5]],
        ),
    ] {
        let Err(Refusal::Ambiguous { choices, .. }) = counts_with(file, dice, "") else {
            panic!("no question for {file}: {:?}", counts_with(file, dice, ""));
        };
        let expected = Vec::from_iter(readings.iter().map(|counts| Some(counts.to_vec())));
        assert_eq!(counts_of_each(&choices, file, dice), expected, "{choices:?}");
    }
}

#[test]
fn a_column_of_numbers_is_not_dropped_without_asking() {
    for (file, flags, left_out, counts) in [
        ("3\t2\n1\t4\n8\t1\n2\t3\n9\t1\n0\t2\n9\t4\n", "", "column 1", [2, 2, 1, 2]),
        ("Ann,Bob\n3,7\n3,9\n1,2\n3,9\n", "--layout list", "column \"Bob\"", [1, 0, 3, 0]),
        ("Ann,Bob\n1,3\n2,3\n3,1\n4,3\n", "--layout list", "column \"Ann\"", [1, 0, 3, 0]),
        ("Face,Count,Bob\n1,8,9\n2,7,7\n3,9,6\n4,6,8\n", "", "column \"Bob\"", [8, 7, 9, 6]),
    ] {
        let refusal = counts_with(file, "d4", flags);
        let Err(Refusal::Ambiguous { unexplained: Some(columns), choices }) = refusal else {
            panic!("no question for {file}: {refusal:?}");
        };
        assert_eq!(columns.to_string(), left_out);
        assert_eq!(counts_of_each(&choices, file, "d4"), [Some(counts.to_vec())]);
    }
}

#[test]
fn a_class_period_is_never_the_result() {
    let file = "Name,Period,Your rolls\nAnn,3,see paper\nBob,4,see paper\nCy,3,see paper\n";
    assert!(matches!(counts_with(file, "d6", ""), Err(Refusal::NoResults(_))));
    let file = "Name,Period,A,B\nAnn,3,9,8\nBob,4,9,7\nCy,3,8,8\n";
    assert_eq!(counts_with(file, "d6", "--layout tally"), Err(Refusal::NotATally));
}

#[test]
fn a_log_of_several_kinds_of_dice_offers_the_filter() {
    for (file, counts) in [
        ("sides,result\n6,4\n4,3\n4,1\n", [1, 0, 1, 0]),
        ("die,result,total\nd4,4,27\nd6,2,25\nd6,2,25\n", [0, 0, 0, 1]),
    ] {
        let Err(Refusal::MixedDice { filter, .. }) = counts_with(file, "d4", "") else { panic!() };
        let options = Options { filters: filter.into_iter().collect(), ..Options::default() };
        assert_eq!(counts_by(file, "d4", &options), Ok(counts.to_vec()));
    }
}

#[test]
fn a_fault_is_refused_with_its_kind_and_its_line() {
    use FaultKind::*;
    let impossible = |range, row_length| ImpossibleResult { range: Some(range), row_length };
    for (file, line, kind) in [
        ("7\n\n# note\n17\n1\n", 4, impossible(1..=17, None)),
        ("7 8 9 13", 1, impossible(7..=13, None)),
        ("1,1,2\n4,1,6\n2,5,1\n", 1, impossible(1..=6, Some(3))),
        ("Face,Count\n1,8\n2,12\n3,9\n4,11\n5,10\n6,10\n", 2, impossible(1..=6, None)),
        ("Name,Face 1,Face 2,Face 3\nAnn,8,9,7\n", 1, impossible(1..=3, None)),
        ("A,B\n1,2\n3,7\n4,5\n1,1\n6,2\n", 3, ImpossibleFace { sides: 6, range: 1..=7 }),
        ("7\n4.5\n8\n", 2, NotAWholeNumber),
        ("7\n8\n9\n1O\n", 4, NotAWholeNumber),
        ("7 8 x 9 10\n", 1, NotAWholeNumber),
        ("7\n10+\n", 2, NotAWholeNumber),
        ("2: 9, 3: , 4: 8, 5: 7\n", 1, NotAWholeNumber),
        ("Date,Roll\n1 May,7\n2 May,8\n3 May,7.5\n", 4, NotAWholeNumber),
        ("Sum,#REF!,3,4\nCount,4,9,1\n", 1, NotAWholeNumber),
        ("Sum,2,about 3,4\nCount,4,9,1\n", 1, NotAWholeNumber),
        ("Team,2,3,x,5\n1,1,3,5,1\n", 1, NotAWholeNumber),
        ("Name,Dice\nAnn,3 4\nBob,6 6\n", 2, FacesOrResults),
        ("Sum;Count\n2;1.000\n3;998\n", 2, AmbiguousCount),
        ("Sum;Count\n2;998\n3;5,000\n", 3, AmbiguousCount),
        ("Sum,Count\n2,4\n?,9\n4,1\n", 3, MissingResult),
        ("Sum,Count\n2,4\nn/a,9\n4,1\n", 3, MissingResult),
        ("Sum,Count\n2,4\n3,\n4,1\n", 3, MissingCount),
        ("Sum,2,3,4\nCount,4,1,\n", 2, MissingCount),
        ("Name,Twos,Number of 3s,Number of 4s\nAnn,8,9,7\n", 1, MissingColumn(5)),
        ("Sum,Count\n2,4\n3,1 2\n4,1\n", 3, NotACount),
        ("Sum,Count\n2,-1\n3,9\n", 2, NotACount),
        ("Sum,Count\n2,18\n3,n/a\n4,l0\n", 3, NotACount),
        ("Sum,Count\n2,about 4\n3,9\n4,1\n", 2, NotACount),
        ("Sum,2,3,4\n\nCount,5,x,6\n", 3, NotACount),
        ("Sum,Count\n8,1\n9+,2\n10,3\n", 4, InOpenEnd(9)),
        ("Sum,Count\n2,10\n3,9\nTotal,20\n", 4, WrongTotal(19)),
        ("Result\n7\n7\n8\n\nSum,Count\n7,9\n", 7, WrongTotal(2)),
        ("Sum,Count\n2,1e12\n3,1\n", 3, TooManyRolls),
        ("A,B\n1,2\n3,\n4,5\n1,1\n", 3, MissingDie),
        ("Team,Roll\nA,7\nB,7\nC,8\nMean Machine,11\n", 5, UnexplainedNumber),
        ("Team,Roll\nA,7\nB,about 7\nC,8\nD,8\n", 3, UnexplainedNumber),
        ("Team,Roll\nA,about 7\nB,7\nC,8\nD,8\n", 2, UnexplainedNumber),
        ("7 8 9 7 7\n4 5 7 7\n6 on the floor\n", 3, UnexplainedNumber),
    ] {
        let fault = fault_in(file, "2d6", "");
        assert_eq!((fault.line, fault.kind), (line, kind), "{file}");
    }
    let file = "Roll,Note\n7,ok\n8,\"oops\n9,ok\n";
    assert_eq!(counts_with(file, "2d6", ""), Err(Refusal::UnclosedQuote(3)));
    assert_eq!(counts_with("PK\u{3}\u{4}", "2d6", ""), Err(Refusal::Workbook));
}

#[test]
fn the_fault_is_that_of_the_reading_that_comes_nearest_to_working() {
    let file = "Who,Natural,Bonus\nA,14,\nB,3,0.5\nA,21,\nB,9,1\nA,17,2\nB,20,1\nA,6,\nB,11,1\n";
    let fault = fault_in(file, "d20", "");
    assert_eq!((fault.line, fault.column.unwrap().to_string()), (4, "column \"Natural\"".into()));
}

#[test]
fn a_column_with_one_error_is_not_passed_over_for_another() {
    let file = format!("Trial,Luck,Roll\n{}61,7,77\n", each_roll("{n},7,{s}\n"));
    let Err(Refusal::Ambiguous { choices, .. }) = counts_with(&file, "2d6", "") else { panic!() };
    let offered = Vec::from_iter(choices.iter().map(|choice| choice.options.clone()));
    assert_eq!(offered, ["--column Luck", "--layout list", "--column Roll"].map(options));
    assert_eq!(choices[2].rolls.as_ref().map_err(|fault| fault.line), Err(62));
}

#[test]
fn a_table_of_shares_is_neither_rolls_nor_counts() {
    for file in ["face,p\n1,0.1\n2,0.1\n3,0.8\n", "x,y\n3,80%\n1,10%\n2,10%\n"] {
        for flags in ["", "--column 1", "--layout tally"] {
            assert_eq!(counts_with(file, "d3", flags), Err(Refusal::NoCounts), "{file}{flags}");
        }
    }
    assert_eq!(counts_with("Face,Count\n1,\n2,\n3,\n", "d3", ""), Err(Refusal::NoCounts));
    assert_eq!(counts_with("sum,percent\n2,20\n3,30\n4,50\n", "2d6", ""), Err(Refusal::NoCounts));
}

#[test]
fn a_file_without_numbers_has_no_rolls() {
    for file in ["", "Roll\n", "# 7\n"] {
        assert!(matches!(counts_with(file, "2d6", ""), Err(Refusal::NoRolls)), "{file}");
    }
}
