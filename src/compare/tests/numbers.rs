//! The numbers rule, and what a tolerance is warned of.

use super::rules::check;
use super::*;
use crate::compare::Rule;
use crate::compare::cursor::{BLOCK, TOKEN_PIECE};

fn numbers(tolerance: Option<f64>) -> Comparison {
    Comparison::new(Some(Rule::Numbers), tolerance, false).unwrap()
}

#[test]
fn numbers_are_found_anywhere_and_compared_by_value_in_order() {
    let table: [(&str, &[&str], &[&str]); 11] = [
        (
            "8",
            &[
                "Enter n: The sum is 8.",
                "和是8。",
                "x8",
                "+8",
                "008",
                "8.00",
                "0.8e1",
                "No.8",
                "...8",
                "8eggs",
                "8e",
                "->8",
            ],
            &[
                "",
                "eight",
                "-8",
                "sum-8",
                "\u{2212}8",
                "8 8",
                "8.1",
                "80",
                " .8",
                "Case 1: 8",
                "8,000",
            ],
        ),
        (
            "3 4",
            &["3-4", "(3,4)", "3/4", "3:04", "3. 4."],
            &["4 3", "3 -4", "34", "3.4", "3"],
        ),
        (
            "-0.5",
            &["x=-.5", "is-0.50", "\u{2212}5e-1"],
            &["0.5", "- 0.5"],
        ),
        ("0", &["-0", "-0.00", "0e9"], &["nan", "1e-400"]),
        (
            "100000",
            &["1e5", "1E+05", "100,000", "$100,000.00"],
            &["1e 5", "100 000", "1,00,000"],
        ),
        (
            "-1,234,567.5",
            &["-1234567.50", "-1,234,567.5"],
            &["1234567.5", "-1234567"],
        ),
        ("1 200", &["1,200"], &["1200"]),
        ("1", &["1,"], &["1,000"]),
        (
            "9007199254740993",
            &["9007199254740993.0"],
            &["9007199254740992", "9.0072e+15"],
        ),
        ("1e99999999999", &["1e99999999999"], &["1e99999999998"]),
        (
            "no solution",
            &[" no\nsolution"],
            &["No solution", "So: no solution", ""],
        ),
    ];
    for (answer, right, wrong) in table {
        check(numbers(None), answer, right, wrong);
    }
    check(
        numbers(Some(1e-3)),
        "pi = 3.14159",
        &["About 3.142."],
        &["3.15", "3 14159"],
    );
}

#[test]
fn a_number_is_read_whole_across_blocks_and_at_any_length() {
    for padding in BLOCK - 14..=BLOCK {
        let output = |number| format!("{}{number}", "x".repeat(padding));
        check(
            numbers(None),
            "-1234.5",
            &[&output("\u{2212}1,234.50e+0")],
            &[&output("-1,234.5e+1")],
        );
    }
    let long = "7".repeat(TOKEN_PIECE);
    let [right, shorter, parted] = ["05.", "5", " 05"].map(|end| format!("is {long}{end}"));
    check(
        numbers(None),
        &format!("{long}05"),
        &[&right],
        &[&shorter, &parted],
    );
}

#[test]
fn a_wrong_missing_or_extra_number_is_named() {
    let table = [
        (
            "a: 1\nb: 3!\n",
            "line 2, column 4: expected 2 as number 2, got 3",
            "- 1 2\n+ b: 3!",
        ),
        (
            "a: 1\n",
            "the output has 1 number; expected 2 next, from line 1 of the answer",
            "- 1 2",
        ),
        (
            "1 2 -3",
            "line 1, column 5: extra number -3 after all those of the answer",
            "+ 1 2 -3",
        ),
    ];
    for (output, message, diff) in table {
        let mismatch = compare(numbers(None), "1 2\n", output).unwrap();
        assert_eq!((&*mismatch.message, &*mismatch.diff), (message, diff));
    }
}

#[test]
fn a_tolerance_that_excuses_a_wrong_integer_is_warned_of() {
    let table = [
        ("1000000007", "1000000008", true),
        ("1000000007", "1e+09", true),
        ("9007199254740993", "9007199254740992", true),
        ("1000000007", "1000000007.000001", false),
        ("1000000007.0", "1000000008", false),
        ("7", "+07", false),
        ("1000000007 1", "1000000008 2", false),
    ];
    for comparison in [tolerating(Some(1e-6), Some(1e-6)), numbers(Some(1e-6))] {
        for (answer, output, warns) in table {
            let [answer, output] = [answer, output].map(|it| it.as_bytes().to_vec().into());
            let mut warned = false;
            comparison
                .compare(&answer, &output, |_| warned = true)
                .unwrap();
            assert_eq!(warned, warns, "{answer:?} {output:?}");
        }
    }
}
