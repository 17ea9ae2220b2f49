use super::{assert_exact, generated, spec};
use crate::spec::{Size, Spec};

#[test]
fn every_example_in_the_reference_page_works() {
    let page = include_str!("../../../docs/input-spec.md");
    let blocks = page.split("```spec\n").skip(1);
    let examples: Vec<_> = blocks.filter_map(|rest| rest.split("```").next()).collect();
    assert!(examples.len() > 5);
    for text in examples {
        let input = generated(&spec(text), 0, Size::UpTo(20)).unwrap();
        assert_exact(text, &input);
    }
}

#[test]
fn arithmetic_follows_the_usual_rules() {
    let cases = [
        ("2 + 3 * 4 - 1 - 1", "12"),
        ("-2^2", "-4"),
        ("2^3^2", "512"),
        ("-7 / 2", "-4"),
        ("7 / -2", "-4"),
        ("-7 % 3", "2"),
        ("abs(2 - 9) + abs(1)", "8"),
        ("2.5e3 + min(3, 1, 2) * max(4, (5))", "2505"),
        ("1e18 * 1e18", "1000000000000000000000000000000000000"),
    ];
    for (sum, value) in cases {
        let input = generated(&spec(&format!("x in {sum}..{sum}")), 0, Size::Smallest).unwrap();
        assert_eq!(input, format!("{value}\n").as_bytes());
    }
}

#[test]
fn a_dash_is_a_range_only_between_letters_or_digits() {
    let letters = |alphabet| spec(&format!("s in \"{alphabet}\"[1]")).count(99).unwrap();
    let counts = ["+-*/", "a-z0-9", "a-", "aab", r#"\"\\"#].map(letters);
    assert_eq!(counts, [4, 36, 2, 2, 2].map(Some));
}

#[test]
fn a_mistake_is_shown_under_its_line() {
    let error = Spec::parse("size in 1..9\na[sise] in 0..9 # items\n").unwrap_err();
    assert_eq!(
        error.message,
        "`sise` is not known here; did you mean `size`?\n  a[sise] in 0..9 # items\n    ^"
    );
    assert_eq!((error.line, error.column), (Some(2), Some(3)));
}

#[test]
fn each_kind_of_mistake_has_its_column_and_cause() {
    #[rustfmt::skip]
    let cases = [
        ("", 1, "expected a line such as"),
        ("n 1..9", 3, "expected `in`, found `1`"),
        ("n = 5", 3, "declare with `in`"),
        ("n in 9..1", 6, "cannot be satisfied"),
        ("n in 1..2^200", 10, "128 bits"),
        ("n in 1..9, n in 1..9", 12, "already a name"),
        ("n in 1..9 m in 1..9", 11, "expected the end of the line"),
        ("n in 1..9 distinct", 11, "only for an array"),
        ("x in 0.0..1.0", 6, "`digits 1`"),
        ("s in \"ab", 6, "never closed"),
        ("s in \"ab\"", 10, "expected a length"),
        ("s in \"ab\"[0..2], n in 1..2", 11, "only the last word"),
        ("a[2] in 1..9; b in 1..a", 23, "is an array"),
        ("n in 1..9; require 1 < n < 5", 20, "join conditions with `and`"),
        ("op in {\"a\"}; require op == \"b\"", 28, "expected one of [\"a\"]"),
        ("repeat 2 { x in 1..2", 21, "expected `}`"),
        ("repeat 2 { x in 1..2 }; y in 1..x", 33, "ended with the block"),
        ("repeat 2 with tre(u, v) { u, v in 1..3 }", 15, "expected `sum`, `tree`"),
        ("n in 1..9; repeat 2 with sum(n) <= 5 { x in 1..3 }", 26, "that the block declares"),
        ("repeat 2 with sum(x) <= 5 { repeat 2 { x in 1..3 }; repeat 2 { x in 1..3 } }", 15, "rename one"),
        ("repeat 2 with sum(x * y) <= 5 { repeat 2 { x in 1..3 }; y in 1..3 }", 15, "no one block knows `x`"),
        ("repeat 2 with route(u, v), reachable(u, v) { u, v in 1..3 }", 28, "only one"),
        ("x in 1..2 \"to\" y in 1..2", 11, "one punctuation character"),
        ("x in -1..2 \"-\" y in 1..2", 12, "`x` can hold this mark"),
        ("x in 1..2 \",\" a[2] in 1..2", 11, "two single values"),
        ("repeat 2 with sorted(y) { x in 1..3, y in x..3 }", 22, "from before the repeat"),
        ("repeat 2 with sorted(u), tree(u, v) { u, v in 1..3 }", 26, "cannot be `sorted` too"),
        ("a[2] in 1..3 sorted descending", 21, "has an order already"),
        ("n in 1..3; repeat 2 with distinct(n + 1) { x in 1..3 }", 35, "that the block declares"),
        ("repeat 2 with distinct(a, x) { x in 1..3, a[2] in 1..3 }", 24, "takes one array"),
        ("repeat 2 with symmetric(x) { x in 1..3 }", 25, "an array or a word"),
        ("repeat 1..2 with symmetric(a) { a[2] in 1..3 }", 18, "needs a count"),
        ("a[2] in 1..3; x in 1..3 digits 1 except a", 41, "only integers"),
        ("a[3] in 1..i", 12, "name the position"),
        ("repeat 1..3 { x in 1..2 }; y in 1..2", 28, "nothing can follow"),
        ("repeat 2 { repeat 1..3 { x in 1..2 } }", 1, "runs to the end of the input"),
        ("n in 1..2; repeat 1..3 { if n > 1 { x in 1..2 } }", 12, "must each have a line"),
        ("repeat 1..3 until 0 { x in 1..2 }", 19, "a line in double quotes"),
        ("op in {1, 2, 1}", 14, "there twice"),
        ("s in \"ab\"[1] except 0", 14, "only for numbers"),
        ("s in /[a-z]", 6, "never closed"),
        ("s in /(a/", 6, "unclosed group"),
        ("s in /é/", 6, "printable ASCII"),
        ("s in /a b/, n in 1..2", 6, "can hold spaces"),
        ("s in /[ab]*a[ab]{40}/", 6, "too many states"),
        ("s in /((a{999}){999}){999}/", 6, "too many states"),
        ("s in \")(\"[2] balanced", 6, "pairs of an opening"),
        ("s in \"ab\"[2]; require count(s, \"c\") == 1", 32, "can never hold"),
        ("n in 1..9; require sum(n) < 5", 20, "takes an array"),
        ("a[2] in 0..1 digits 1; require sum(a) < 5", 32, "an array of integers"),
    ];
    for (text, column, cause) in cases {
        let error = Spec::parse(text).unwrap_err();
        assert!(error.message.contains(cause), "{error}");
        assert_eq!(error.column, Some(column), "{error}");
    }
}

#[test]
fn nesting_stops_at_32() {
    let nested = |depth| {
        format!(
            "{}x in 1..2{}",
            "repeat 1 {".repeat(depth),
            "}".repeat(depth)
        )
    };
    assert_eq!(spec(&nested(32)).count(9).unwrap(), Some(2));
    assert!(
        Spec::parse(&nested(33))
            .unwrap_err()
            .message
            .contains("32 deep")
    );
    for piece in ["(", "-", "not ", "n^", "n+", "min(", "n > 0 {} else if "] {
        for times in [200, 100_000] {
            assert!(
                Spec::parse(&format!("n in 1..2; if {}n > 0 {{}}", piece.repeat(times))).is_err()
            );
        }
    }
}
