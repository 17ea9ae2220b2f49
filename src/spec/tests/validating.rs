use std::io::Read;

use super::{PAINTER, TREE, spec};
use crate::spec::Form;

#[test]
fn a_fault_has_its_line_column_and_cause() {
    let array = "n in 1..3; a[n] in -5..5";
    let simple = "m in 0..9; repeat m with simple(u, v) { u, v in 1..3 }";
    let budget = "repeat 3 with sum(n) <= 5 { n in 1..5 }";
    let until = r#"repeat 1..2 until "0 0" { a, b in 0..9 }"#;
    let pair = r#"x in 1..9 "," y in 1..9"#;
    let clock = "t in /([01][0-9]|2[0-3]):[0-5][0-9]/";
    #[rustfmt::skip]
    let cases = [
        (PAINTER, "2\nwy\nwb\n", r#"3:2: expected "w" or "y", found "b""#),
        (PAINTER, "2\nwy\nw\n", "3:1: expected 2 letters for `row`, found 1"),
        (PAINTER, "16\n", r#"1:1: expected an integer in 1..15 for `n`, found "16""#),
        (PAINTER, "", "1:1: expected an integer in 1..15 for `n`, found the end of the input"),
        (PAINTER, "1 w\n", r#"1:3: expected the end of the line, found "w""#),
        (PAINTER, "1\nw\n\ny\n", r#"4:1: expected the end of the input, found "y""#),
        (array, "2\n1\n2\n", "2:2: expected an integer in -5..5 for item 2 of 2 in `a`, found the end of the line"),
        (r#"s in "a-z_"[2]"#, "aé\n", r#"1:2: expected one of "a-z_", found "é""#),
        (r#"op in {"a", "b", "c"}"#, "\x1b\n", r#"1:1: expected "a", "b" or "c" for `op`, found "\x1b""#),
        ("a[3] in 1..9 sorted", "1 5 4\n", "1:5: this item is less than the one before it, but the array must be sorted"),
        ("a[3] in 1..9 distinct", "1 5 1\n", "1:5: this item is there twice, but the items must be distinct"),
        ("a[3] in 1..9 descending", "5 5 6\n", "1:5: this item is more than the one before it, but the array must be descending"),
        ("a[2] in 1..9; x in 1..9 except a", "5 6\n6\n", "2:1: this value is in an earlier array or row, but must differ from their items"),
        ("repeat 2 with symmetric(a) { a[2] in 0..9 }", "1 2\n3 4\n", "2:1: this differs from its mirror image, but the rows must be symmetric"),
        ("repeat 2 with symmetric(a) { a[3] in 0..9 }", "1 2 3\n", "1:5: `symmetric(a)` needs as many columns as rows"),
        ("a[0] in 1..9; x in 1..9", "1\n", r#"1:1: expected an empty line, found "1""#),
        ("l, r in 1..9; require l <= r", "5 4\n", "1:3: `require l <= r` does not hold"),
        (budget, "4\n1\n1\n", "3:1: `sum(n) <= 5` does not hold"),
        (TREE, "3\n1 2\n2 1\n", "3:3: this edge closes a cycle, which leaves too few edges to connect every vertex"),
        (simple, "2\n1 2\n2 1\n", "3:3: this edge is there twice, but the graph must be simple"),
        (simple, "1\n2 2\n", "2:3: this edge is a loop, but the graph must be simple"),
        ("p[i in 2..4] in 1..i-1", "1 3 1\n", r#"1:3: expected an integer in 1..2 for item 2 of 3 in `p`, found "3""#),
        ("op in {1, 2, 5}", "3\n", r#"1:1: expected 1, 2 or 5 for `op`, found "3""#),
        ("x in -9..9 except 0", "0\n", r#"1:1: expected an integer in -9..9 but not 0 for `x`, found "0""#),
        (until, "1 2\n", r#"2:1: expected the line "0 0", found the end of the input"#),
        (until, "0 0\n", r#"1:1: expected 1 to 2 blocks before the line "0 0", found 0"#),
        (until, "1 2\n1 2\n1 2\n0 0\n", r#"3:1: expected the line "0 0" after at most 2 blocks, found more"#),
        (until, "1 2\n0 0\n1 2\n", r#"3:1: expected the end of the input, found "1""#),
        (r#"repeat 1..2 until "0" { x in 0..1 digits 1 }"#, "0.0\n0\n", "1:1: a block starts with the line that ends its repeat"),
        (pair, "3 4\n", r#"1:3: expected ",", found "4""#),
        (pair, "3\n,4\n", r#"1:2: expected ",", found the end of the line"#),
        (pair, "3,\n4\n", r#"1:3: expected a value after ",", found the end of the line"#),
        (pair, ",4\n", r#"1:1: expected an integer in 1..9 for `x`, found ",""#),
        (pair, "3,4,\n", r#"1:3: expected an integer in 1..9 for `y`, found "4,""#),
        ("repeat 1 with route(u, v) { u, v in 1..3 }", "3 1\n", "1:3: no path leads from vertex 1 to vertex 3"),
        ("repeat 2 with sorted(x) { x in 1..3 }", "2\n1\n", "2:1: this value is less than the one in the block before, but they must be sorted"),
        (clock, "24:00\n", r#"1:2: expected `t` to match /([01][0-9]|2[0-3]):[0-5][0-9]/, found "4""#),
        (r#"s in "()"[4] balanced"#, "())(\n", r#"1:3: expected the brackets of `s` to balance, found ")""#),
        ("repeat 2 with sum(x) == 5 { x in 1..9 }", "1\n3\n", "2:1: `sum(x) == 5` does not hold"),
        ("repeat 2 with dag(u, v) { u, v in 1..3 }", "1 2\n2 1\n", "2:3: this edge closes a cycle, but the graph must have none"),
        ("repeat 2 with distinct(x) { x in 1..3 }", "1\n1\n", "2:1: an earlier block has the same values, but they must be distinct"),
    ];
    for (text, input, expected) in cases {
        let error = spec(text).validate(&mut input.as_bytes()).unwrap_err();
        assert_eq!(error.in_file("in").to_string(), format!("in:{expected}"));
    }
}

#[test]
fn numbers_must_be_written_plainly() {
    let accepts = |text, token: &str| spec(text).validate(&mut token.as_bytes()).is_ok();
    for token in [
        "+5",
        "007",
        "-0",
        "-",
        "1e3",
        "1.0",
        "5x",
        &"9".repeat(5000),
    ] {
        assert!(!accepts("n in -1e30..1e30", token), "{token}");
    }
    for token in [".5", "1.", "0.123", "-0.0", "00.5", "0.-5", "1.51", "nan"] {
        assert!(!accepts("x in -1..1.5 digits 2", token), "{token}");
    }
    for token in ["1", "0.5", "-0.25", "1.50"] {
        assert!(accepts("x in -1..1.5 digits 2", token), "{token}");
    }
}

#[test]
fn other_white_space_is_accepted_and_put_right() {
    let spec = spec("x in 0..1 digits 3, n in 0..2; a[n] in 0..9");
    let cases = [
        ("0.5  2\n1 2\n", "0.5 2\n1 2\n"),
        ("0.5\t1\n1\n", "0.5 1\n1\n"),
        (" 1 1\n1\n", "1 1\n1\n"),
        ("1 1 \n1\n", "1 1\n1\n"),
        ("\n1 1\n\n1\n", "1 1\n1\n"),
        ("1 1\n1\n\n", "1 1\n1\n"),
        ("1 1\n1", "1 1\n1\n"),
        ("1 0\n", "1 0\n\n"),
    ];
    for (input, exact) in cases {
        assert_eq!(
            spec.validate(&mut input.as_bytes()).unwrap(),
            Form::Spaced,
            "{input:?}"
        );
        assert_eq!(spec.validate(&mut exact.as_bytes()).unwrap(), Form::Exact);
        let mut respaced = Vec::new();
        spec.respace(&mut input.as_bytes(), &mut respaced).unwrap();
        assert_eq!(respaced, exact.as_bytes());
    }
}

#[test]
fn white_space_is_put_right_around_sentences_and_between_uncounted_blocks() {
    let sentences = r#"repeat 1..3 until "0 0" { n in 1..9, s in /[a-z]+( [a-z]+)*/ }"#;
    let cases = [
        (sentences, "1 a  b \n\n \n2\tc\n 0  0", "1 a b\n2 c\n0 0\n"),
        ("repeat 1..3 { x in 1..9 }", "\n1\n\n2 \n \n\n", "1\n2\n"),
        (r#"x in 1..9 "," y in 1..9"#, "3 , 4\n", "3,4\n"),
        // Spaces that the pattern allows are part of the word.
        (
            "repeat 1..3 { row in /[ #]{3}/ }",
            " # \n   \n\n",
            " # \n   \n",
        ),
    ];
    for (text, input, exact) in cases {
        let (spec, mut respaced) = (spec(text), Vec::new());
        assert_eq!(spec.validate(&mut input.as_bytes()).unwrap(), Form::Spaced);
        assert_eq!(spec.validate(&mut exact.as_bytes()).unwrap(), Form::Exact);
        spec.respace(&mut input.as_bytes(), &mut respaced).unwrap();
        assert_eq!(respaced, exact.as_bytes());
    }
}

#[test]
fn a_terminator_is_found_wherever_the_buffer_ends() {
    let spec = spec(r#"repeat 1..2 until "0 0" { s in /[a ]+/ }"#);
    for length in 4085..4100 {
        let input = format!("{}\n0 0\n", "a".repeat(length));
        assert_eq!(spec.validate(&mut input.as_bytes()).unwrap(), Form::Exact);
    }
}

#[test]
fn a_token_may_arrive_in_pieces() {
    let mut input = b"12".chain(&b"3 ab"[..]).chain(&b"c\n"[..]);
    let error = spec(r#"n in 123..123, s in "ab"[3]"#)
        .validate(&mut input)
        .unwrap_err();
    assert_eq!((error.line, error.column), (Some(1), Some(7)));
}

#[test]
fn a_huge_count_in_a_short_input_is_an_error() {
    let texts = [
        "n in 1..1e18; a[n] in 1..n distinct",
        "n in 1..1e18; repeat n-1 with tree(u, v) { u, v in 1..n }",
        "n in 1..1e18; repeat n { a[0] in 1..1 }",
        "n in 1..1e18; x in 0..n^3",
    ];
    for text in texts {
        assert!(
            spec(text)
                .validate(&mut &b"1000000000000000000\n"[..])
                .is_err(),
            "{text}"
        );
    }
}
