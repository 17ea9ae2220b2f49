//! What a wrong output is told.

use super::*;
use Comparison::{Exact, Lines};

#[track_caller]
fn check(mismatch: Option<Mismatch>, message: &str, diff: &[&str]) {
    let mismatch = mismatch.unwrap();
    assert_eq!(mismatch.message, message);
    assert_eq!(mismatch.diff, diff.join("\n"));
}

#[test]
fn a_wrong_token_is_shown_whole_among_a_few_lines() {
    check(
        compare(
            Lines,
            "0\n1\n2\né 14\n5\n6\n7\n",
            "0\n1\n2\né 18\n5 \n6\n7\n",
        ),
        r#"line 4, column 3: expected "14", got "18""#,
        &["  1", "  2", "- é 14", "+ é 18", "  5", "  6"],
    );
}

#[test]
fn a_missing_line_does_not_put_the_next_ones_out_of_step() {
    check(
        compare(Lines, "1\n2\n3\n4\n5\n6\n", "1\n3\n4\n5\n6\n"),
        r#"line 2, column 1: expected "2", got "3""#,
        &["  1", "- 2", "  3", "  4"],
    );
}

#[test]
fn an_output_that_is_empty_short_or_long_is_called_so() {
    check(
        compare(Lines, "4\n", ""),
        r#"the output is empty; expected "4""#,
        &["- 4"],
    );
    check(
        compare(Lines, "1\n2\n", "1"),
        r#"the output ended early; expected "2" next, from line 2 of the answer"#,
        &["  1", "- 2"],
    );
    check(
        compare(Lines, "1 1", "1\n\n"),
        r#"the output ended early; expected "1" next, from line 1 of the answer"#,
        &["- 1 1", "+ 1"],
    );
    check(
        compare(Lines, "1", "1\n1\n"),
        r#"line 2, column 1: extra text "1" after the whole answer"#,
        &["  1", "+ 1"],
    );
}

#[test]
fn white_space_is_visible_when_it_is_the_difference() {
    check(
        compare(Lines, "1 2\n", "1 \t2\n"),
        r#"line 1, column 3: expected "2", got a tab"#,
        &["- 1·2↵", "+ 1·→2↵"],
    );
    check(
        compare(Exact, "1\n", "1"),
        "line 1, column 2: expected a line break, got the end of the output",
        &["- 1↵", "+ 1"],
    );
    check(
        compare(Exact, "1\n", "1\r\n"),
        "line 1, column 2: expected a line break, got a carriage return",
        &["- 1↵", "+ 1\\r↵"],
    );
}

#[test]
fn lines_within_the_tolerance_are_not_marked() {
    check(
        compare(tolerating(Some(0.1), None), "1\n2\n3\n", "1.0\n2.5\n3.01\n"),
        r#"line 2, column 1: expected "2", got "2.5""#,
        &["  1.0", "- 2", "+ 2.5", "  3.01"],
    );
}

#[test]
fn the_wrong_line_is_marked_even_if_it_looks_like_the_expected_one() {
    check(
        compare(plain_tokens(), "1\n1 2\n", "1 2\n"),
        r#"line 1, column 3: expected "1", got "2""#,
        &["- 1 2", "+ 1 2"],
    );
}

#[test]
fn a_long_line_is_cut_at_characters_round_the_difference() {
    let line = |middle, side| format!("{0}{middle}{0}\n", "好".repeat(side));
    let cut = |middle, reach| format!("…{}{middle}{}…", "好".repeat(reach), "好".repeat(reach - 1));
    check(
        compare(Lines, line('a', 50_000), line('b', 50_000)),
        &format!(
            r#"line 1, column 50001: expected "{}", got "{}""#,
            cut('a', 20),
            cut('b', 20)
        ),
        &[
            &format!("- {}", cut('a', 35)),
            &format!("+ {}", cut('b', 35)),
        ],
    );
}

#[test]
fn control_characters_stray_bytes_and_byte_order_marks_are_spelled_out() {
    check(
        compare(Lines, "4\n", b"\xef\xbb\xbf4\x1b[2J\xff\0\n"),
        r#"line 1, column 1: expected "4", got "\u{feff}4\x1b[2J\xff\x00""#,
        &["- 4", r"+ \u{feff}4\x1b[2J\xff\x00"],
    );
}

#[test]
fn a_difference_of_case_alone_is_called_so() {
    for (output, is_hinted) in [(&b"Yes\nNo\n"[..], true), (b"Yes\nYes\n", false)] {
        let message = compare(Lines, &b"YES\nNO\n"[..], output).unwrap().message;
        assert_eq!(message.contains("--ignore-case"), is_hinted, "{message}");
    }
}

#[test]
fn a_look_alike_or_a_rounding_is_named_only_if_it_is_all_that_differs() {
    for (answer, output, hint) in [
        (
            "\u{2212}4\n",
            "-4\n",
            "the answer has U+2212, which only looks like \"-\"; type it again",
        ),
        (
            "it's\n",
            "it’s\n",
            "the output has U+2019, which only looks like \"'\"; type it again",
        ),
        (
            "1\u{a0}2\n",
            "1 2\n",
            "the answer has U+00A0, which only looks like \" \"; type it again",
        ),
        (
            "４\n",
            "4\n",
            "the answer has U+FF14, which only looks like \"4\"; type it again",
        ),
        (
            "\u{200b}4\n",
            "4\n",
            "the answer has the invisible U+200B; delete it",
        ),
        ("\u{2212}4\n", "-5\n", ""),
        (
            "0.3333333333333333\n",
            "0.333333333\n",
            "only the rounding differs, which --tolerance 1e-6 accepts",
        ),
        (
            "0.33333333\n",
            "0.3333\n",
            "only the rounding differs, which --tolerance 1e-4 accepts",
        ),
        ("0.3333\n", "0.34\n", ""),
        ("0.5 1000000007\n", "0.5 1000000008\n", ""),
    ] {
        let message = compare(Lines, answer, output).unwrap().message;
        assert_eq!(message.split_once("; ").map_or("", |it| it.1), hint);
    }
}
