use std::collections::HashSet;

use super::{CASES, PAINTER, SMALL_SPECS, TREE, generated, narrowed, spec};
use crate::spec::{Form, Range, Size};

const CAP: u64 = 1_000_000;
const SIZES: [Size; 4] = [Size::Smallest, Size::UpTo(2), Size::UpTo(9), Size::Largest];

#[test]
fn counting_enumerating_validating_and_generating_agree_on_every_form() {
    for &text in SMALL_SPECS {
        let spec = spec(text);
        let mut seen = HashSet::new();
        for input in spec.enumerate().map(Result::unwrap) {
            assert_eq!(spec.validate(&mut input.as_slice()).unwrap(), Form::Exact);
            assert!(seen.insert(input), "{text}");
        }
        let count = seen.len() as u64;
        assert_eq!(spec.count(count).unwrap(), Some(count), "{text}");
        assert_eq!(spec.count(count - 1).unwrap(), None, "{text}");
        for seed in 0..200 {
            let input = generated(&spec, seed, SIZES[seed as usize % 4]);
            assert!(seen.contains(&input.expect(text)), "{text}, seed {seed}");
        }
    }
}

#[test]
fn counts_match_closed_forms() {
    let factorial = |n: u64| (1..=n).product::<u64>();
    // Cayley's formula, times the orders of the edges and the ways round of each.
    let trees = |n: u64| (n.pow(n as u32 - 2) * factorial(n - 1)) << (n - 1);
    let pairs = (-20..=20).flat_map(|a| (-20..=20).map(move |b| (a, b)));
    let cases = [
        ("p[6] in 1..6 distinct", factorial(6)),
        (
            "a[4] in 1..6 sorted",
            factorial(9) / factorial(4) / factorial(5),
        ),
        ("a[3] in 1..7 sorted distinct", 35),
        (
            "n in 2..5; repeat n-1 with tree(u, v) { u, v in 1..n }",
            (2..=5).map(trees).sum(),
        ),
        // 15 of the 38 connected graphs on 4 vertices have 4 edges.
        (
            "repeat 4 with simple(u, v), connected(u, v) { u in 1..4, v in u..4 }",
            15 * factorial(4),
        ),
        // The vertices are those of both ranges together.
        (
            "repeat 4 with simple(u, v), connected(u, v) { u in 1..3, v in u+1..4 }",
            15 * factorial(4),
        ),
        (
            "repeat 3 with tree(u, v) { u in 2..4, v in 1..u-1 }",
            16 * factorial(3),
        ),
        ("repeat 2 with simple(u, v) { u in 1..2, v in 3..5 }", 6 * 5),
        // Each total s has 2^(s-1) compositions.
        (
            "t in 1..99; repeat t with sum(n) <= 10 { n in 1..99 }",
            1023,
        ),
        (r#"repeat 4 { row in "bw"[4] }"#, 65_536),
        (
            "a, b in -20..20; require a * b > 30 - a^2",
            pairs.filter(|(a, b)| a * b > 30 - a * a).count() as u64,
        ),
    ];
    for (text, count) in cases {
        assert_eq!(spec(text).count(CAP).unwrap(), Some(count), "{text}");
        assert_eq!(spec(text).enumerate().count() as u64, count, "{text}");
    }
}

#[test]
fn small_inputs_come_first() {
    let spec = spec("n in 1..2e5; a[n] in -1..1");
    let first: Vec<_> = spec.enumerate().take(4).map(Result::unwrap).collect();
    assert_eq!(first.concat(), b"1\n0\n1\n1\n1\n-1\n2\n0 0\n");
}

#[test]
fn huge_inputs_are_counted_without_being_made() {
    let cases = [
        ("repeat 1e18 { a[1e18] in 7..7 }", Some(1)),
        ("n in 1..1e5; repeat n { x in 0..0 }", Some(100_000)),
        ("a, b in 1..1e9; require a * b == 12", Some(6)),
        ("a[1e18] in 0..1; require 1 > 2", Some(0)),
        ("n in 9..9; repeat 2e5 { l in 1..n, r in l..n }", None),
        ("repeat 99999 with tree(u, v) { u, v in 1..1e5 }", None),
        ("repeat 1e4 with sum(n) <= 2e5 { n in 1..2e5 }", None),
        (TREE, None),
        (CASES, None),
    ];
    for (text, count) in cases {
        assert_eq!(spec(text).count(CAP).unwrap(), count, "{text}");
    }
}

#[test]
fn painter_is_suggested_the_sizes_up_to_four() {
    let ranges = spec(PAINTER).suggest_ranges(CAP);
    assert_eq!(
        ranges.iter().map(Range::to_string).collect::<Vec<_>>(),
        ["n=1..4"]
    );
    let narrowed = spec(PAINTER).narrowed(&ranges).unwrap();
    assert_eq!(narrowed.count(CAP).unwrap(), Some(2 + 16 + 512 + 65_536));
}

#[test]
fn suggested_ranges_fit_the_cap_and_use_much_of_it() {
    let graph =
        "n in 2..1e5, m in 1..2e5; repeat m with simple(u, v), connected(u, v) { u, v in 1..n }";
    let others = [
        r#"s in "a-z"[1..1e5]"#,
        "n in 1..1e9; a[3] in -n..n",
        "n in 5..99; a[n] in 1..1e9 distinct",
    ];
    for text in [TREE, CASES, graph].into_iter().chain(others) {
        let ranges = spec(text).suggest_ranges(20_000);
        let count = spec(text).narrowed(&ranges).unwrap().count(20_000).unwrap();
        assert!(count > Some(200), "{text}: {ranges:?} gives {count:?}");
    }
    assert!(spec(r#"s in "ab"[99]"#).suggest_ranges(CAP).is_empty());
}

#[test]
fn ranges_narrow_every_use_of_a_spec() {
    let spec = narrowed(r#"n in 1..9; s in "a"[1..n]"#, &["n=2..3", "len(s)=3"]).unwrap();
    let all: Vec<_> = spec.enumerate().map(Result::unwrap).collect();
    assert_eq!(all, [b"3\naaa\n"]);
    assert!(spec.validate(&mut &b"4\naaa\n"[..]).is_err());
    assert_eq!(spec.largest_size(), 3);
}

#[test]
fn a_bad_range_says_what_would_do() {
    let message = |range| narrowed(PAINTER, &[range]).unwrap_err().message;
    assert!(message("m=1").ends_with("no number `m`; use one of: len(row), n"));
    assert!(message("n=1..2e1").ends_with("stay within n=1..15"));
    for text in ["n", "n=", "=1", "n=4..1", "n=1..x", "n=0.5", "len(s=1"] {
        assert!(text.parse::<Range>().is_err(), "{text}");
    }
}
