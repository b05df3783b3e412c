//! Files that need a choice, and files that have faults.

use super::*;

#[test]
fn an_ambiguous_file_names_each_reading_with_a_flag_that_picks_it() {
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
            "Name,1,2,3,4,5\nAnn,1,1,2,2,0\nBob,3,3,4,4,1\n",
            "d5",
            &[&[4, 4, 6, 6, 1], &[1, 1, 2, 2, 0], &[3, 3, 4, 4, 1]],
        ),
        ("4,9\n1,14\n3,7\n2,8\n", "d4", &[&[14, 8, 7, 9], &[1, 1, 1, 1]]),
        ("Dice count,Roll\n2,1\n2,2\n2,2\n", "d2", &[&[2, 4], &[1, 2]]),
        ("Roll,Team Red,Blue\n1,9,8\n2,9,\n3,7,\n", "d3+6", &[&[1, 1, 2], &[1, 0, 2], &[0, 1, 0]]),
        ("2,2\n2,2\n", "2d2", &[&[0, 0, 2], &[4, 0, 0]]),
        ("count\n3\n1\n3\n", "d3", &[&[3, 1, 3], &[1, 0, 2]]),
        ("sides,result\n6,4\n4,3\n4,1\n", "d4", &[&[1, 0, 1, 0]]),
        ("die,result,total\nd4,4,27\nd6,2,25\nd6,2,25\n", "d4", &[&[0, 0, 0, 1]]),
        (
            &wrong_sum,
            "2d6",
            &[&[1, 0, 0, 0, 0, 0, 0, 0, 0, 0, 5], &[0, 1, 0, 0, 0, 0, 0, 0, 0, 0, 5]],
        ),
    ] {
        let Err(Refusal::Question(_, choices)) = counts_with(file, dice, "") else {
            panic!("no question for {file}: {:?}", counts_with(file, dice, ""));
        };
        let expected = Vec::from_iter(readings.iter().map(|counts| Some(counts.to_vec())));
        assert_eq!(counts_of_each(&choices, file, dice), expected, "{choices:?}");
    }
}

#[test]
fn a_fault_is_refused_with_its_line_and_a_way_out() {
    for (file, words) in [
        ("7\n\n# note\n17\n1\n", &["line 4", "cannot roll 17", "--dice d20"][..]),
        ("7 8 9 13", &["line 1", "cannot roll 13"]),
        ("7\n4.5\n8\n", &["line 2", "\"4.5\" is not a whole number"]),
        ("7\n8\n9\n1O\n", &["line 4", "\"1O\""]),
        ("7 8 x 9 10\n", &["line 1", "\"x\""]),
        ("Face,Count\n1,8\n2,12\n3,9\n4,11\n5,10\n6,10\n", &["line 2", "--dice d6"]),
        ("Sum;Count\n2;1.000\n3;998\n", &["line 2", "ambiguous"]),
        ("Sum,Count\n2,4\n?,9\n4,1\n", &["line 3", "no result"]),
        ("Sum,Count\n2,4\nn/a,9\n4,1\n", &["line 3", "no result"]),
        ("Sum,#REF!,3,4\nCount,4,9,1\n", &["line 1", "\"#REF!\""]),
        ("Sum,2,about 3,4\nCount,4,9,1\n", &["line 1", "\"about 3\""]),
        ("Team,2,3,x,5\n1,1,3,5,1\n", &["line 1", "\"x\""]),
        ("Sum,Count\n2,4\n3,1 2\n4,1\n", &["line 3", "not a count"]),
        ("Sum,Count\n2,-1\n3,9\n", &["line 2", "not a count"]),
        ("Sum,Count\n8,1\n9+,2\n10,3\n", &["line 4", "9 or more"]),
        ("7\n10+\n", &["line 2", "\"10+\""]),
        ("Sum;Count\n2;1.000\n3;5,000\n", &["line 2", "ambiguous", "line 3"]),
        ("Sum,Count\n2,18\n3,n/a\n4,l0\n", &["line 3", "not a count", "line 4"]),
        ("Sum,Count\n2,10\n3,9\nTotal,20\n", &["line 4", "add up to 19"]),
        ("Sum,2,3,4\n\nCount,5,x,6\n", &["line 3", "not a count"]),
        ("sum,p\n2,0.2\n3,0.3\n4,0.5\n", &["shares"]),
        ("sum,percent\n2,20\n3,30\n4,50\n", &["shares"]),
        ("7\n13\n8\n4.5\n14\n", &["line 2", "line 5 (\"14\")", "line 4"]),
        ("Sum,Count\n2,1e12\n3,1\n", &["limit"]),
        ("A,B\n1,2\n3,\n4,5\n1,1\n", &["line 3", "missing"]),
        ("1,1,2\n4,1,6\n2,5,1\n", &["3d6, to add up each row"]),
        ("Roll,Note\n7,ok\n8,\"oops\n9,ok\n", &["line 3", "quote"]),
        ("Sum,Count\n2,about 4\n3,9\n4,1\n", &["line 2", "not a count"]),
        ("Date,Roll\n1 May,7\n2 May,8\n3 May,7.5\n", &["line 4", "7.5"]),
        ("1 3 4 5 7 19 4 7 7 3 0", &["--counts"]),
        ("7346527", &["separate the results with spaces"]),
        ("PK\u{3}\u{4}", &["workbook", "CSV"]),
    ] {
        let Err(Refusal::Invalid(message)) = counts_with(file, "2d6", "") else {
            panic!("no fault in {file}: {:?}", counts_with(file, "2d6", ""));
        };
        assert!(words.iter().all(|word| message.contains(word)), "{file}: {message}");
    }
}

#[test]
fn a_column_with_one_error_is_not_passed_over_for_another() {
    let file = format!("Trial,Luck,Roll\n{}61,7,77\n", each_roll("{n},7,{s}\n"));
    let Err(Refusal::Question(_, choices)) = counts_with(&file, "2d6", "") else { panic!() };
    let flags = Vec::from_iter(choices.iter().map(|choice| choice.options.to_string()));
    assert_eq!(flags, ["--layout list", "--column Luck", "--column Roll"]);
    assert!(choices[2].description.contains("line 62"));
}

#[test]
fn naming_the_faces_of_a_table_of_shares_does_not_make_them_rolls() {
    for file in ["face,p\n1,0.1\n2,0.1\n3,0.8\n", "x,y\n3,80%\n1,10%\n2,10%\n"] {
        for flags in ["", "--column 1", "--layout tally"] {
            let refusal = counts_with(file, "d3", flags);
            assert!(matches!(&refusal, Err(Refusal::Invalid(why)) if why.contains("shares")));
        }
    }
}

#[test]
fn a_file_without_numbers_has_no_rolls() {
    for file in ["", "Roll\n", "# 7\n"] {
        assert!(matches!(counts_with(file, "2d6", ""), Err(Refusal::NoRolls)), "{file}");
    }
}
