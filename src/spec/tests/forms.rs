//! Positions, open repeats, holes, measures, patterns and directed graphs, each held against a
//! figure or a check that owes nothing to the walk.

use std::collections::HashSet;

use regex_automata::nfa::thompson::pikevm::PikeVM;

use super::{all_inputs, assert_exact, generated, narrowed, numbers, spec};
use crate::rng::Rng;
use crate::spec::Size;

fn factorial(n: u64) -> u64 {
    (1..=n).product()
}

fn choose(n: u64, k: u64) -> u64 {
    factorial(n) / factorial(k) / factorial(n - k)
}

fn assert_has_inputs(text: &str, count: u64) {
    assert_eq!(spec(text).count(1_000_000).unwrap(), Some(count), "{text}");
    assert_eq!(spec(text).enumerate().count() as u64, count, "{text}");
}

#[test]
fn counts_match_closed_forms() {
    let catalan = |n: u64| choose(2 * n, n) / (n + 1);
    let maze = r#"repeat 2 with sum(count(row, "S")) == 1, sum(count(row, "E")) == 1 { row in ".#SE"[3] }"#;
    let cases = [
        ("p[i in 2..7] in 1..i-1", factorial(6)),
        // Derangements.
        ("p[i in 1..6] in 1..6 distinct except i", 265),
        ("a[i in 1..7] in 1..i sorted", catalan(7)),
        (
            r#"n in 0..8; s in "()"[2 * n] balanced"#,
            (0..=8).map(catalan).sum(),
        ),
        (r#"s in "()[]"[8] balanced"#, catalan(4) << 4),
        ("repeat i in 1..4 { a[i] in 0..1 }", 1 << 10),
        ("repeat 1..4 { x in 1..3 }", 3 + 9 + 27 + 81),
        (
            r#"repeat 0..3 until "0 0" { a, b in 0..2 }"#,
            1 + 8 + 64 + 512,
        ),
        ("a[3] in -3..3 except 0, op in {1, 2, 5}", 6 * 6 * 6 * 3),
        // Stars and bars.
        ("a[4] in 1..99; require sum(a) == 12", choose(11, 3)),
        ("repeat 4 with sum(x) == 12 { x in 1..99 }", choose(11, 3)),
        // The partitions of 12.
        ("n in 1..12; a[n] in 1..12 sorted; require sum(a) == 12", 77),
        ("a[4] in 1..9; require max(a) == 5", 625 - 256),
        (
            r#"s in "01"[12]; require count(s, "1") == 5"#,
            choose(12, 5),
        ),
        (maze, 6 * 5 * 16),
        ("s in /([01][0-9]|2[0-3]):[0-5][0-9]/", 24 * 60),
        ("s in /0|-?[1-9][0-9]{0,2}/", 1999),
        // Each word once, however many ways it matches: the Fibonacci number F(12).
        ("s in /(a|ba|a*)*b?/[10]", 144),
        (
            "repeat 3 with distinct(x, y) { x in 1..2, y in 1..3 }",
            6 * 5 * 4,
        ),
        // A route from 1 to 3 has the edge 1 3 among its two, or else both 1 2 and 2 3.
        (
            "repeat 2 with route(u, v) { u, v in 1..3 }",
            9 * 9 - 8 * 8 + 2,
        ),
        (
            "repeat 2 with sum(x) == 12 { repeat 2 { x in 1..99 } }",
            choose(11, 3),
        ),
        (
            r#"repeat 2 with sum(count(s, "S")) == 1, sum(count(s, "E")) == 1 { repeat 2 { s in ".#SE"[2] } }"#,
            8 * 7 * 64,
        ),
        (r#"n in 2..5, w in 1..n-1 "," s in 1..3"#, choose(5, 2) * 3),
        ("repeat 4 with sorted(x) { x in 1..6 }", choose(9, 4)),
        (
            "repeat 3 with sorted(x), distinct(x) { x in 0..7 except 4, y in 0..1 }",
            choose(7, 3) * 8,
        ),
        (
            "n in 1..12; repeat n with sorted(x), sum(x) == 12 { x in 1..12 }",
            77,
        ),
        // The partitions of 12 into different parts.
        (
            "n in 1..12; repeat n with sorted(x), distinct(x), sum(x) == 12 { x in 1..12 }",
            15,
        ),
        ("a[4] in 1..6 descending", choose(9, 4)),
        (
            "repeat 3 with descending(x), distinct(x) { x in 1..7 }",
            choose(7, 3),
        ),
        ("repeat 2 with distinct(a) { a[3] in 1..7 }", factorial(7)),
        (
            "repeat 3 with distinct(e) { e[2] in 1..6 sorted }",
            factorial(6) / 8,
        ),
        (
            "a[2] in 1..6 distinct; b[3] in 1..6 except a",
            6 * 5 * 4 * 4 * 4,
        ),
        // Of the 9 pairs, 1, 2, 3, 2 and 1 have each sum.
        (
            "repeat 2 with distinct(x + y) { x, y in 1..3 }",
            81 - (1 + 4 + 9 + 4 + 1),
        ),
        ("repeat 3 with symmetric(a) { a[3] in 0..2 }", 729),
        // From some block on, or from none, each takes the higher of its two values.
        (
            "n in 5..9; repeat i in 1..n with distinct(x) { x in i..i+1 }",
            6 + 7 + 8 + 9 + 10,
        ),
        (
            r#"repeat i in 1..4 with symmetric(s) { s in "01"[4]; require s[i] == "0" }"#,
            1 << choose(4, 2),
        ),
        // Cayley's formula: each tree can be led away from vertex 1 in one way.
        (
            "repeat 4 with reachable(u, v) { u, v in 1..5 }",
            125 * factorial(4),
        ),
    ];
    for (text, count) in cases {
        assert_has_inputs(text, count);
    }
}

#[test]
fn there_are_25_labelled_dags_on_three_vertices_and_543_on_four() {
    for (n, dags) in [(3, 25), (4, 543)] {
        let with_edges = |m: u64| {
            let text = format!("repeat {m} with dag(u, v), distinct(u, v) {{ u, v in 1..{n} }}");
            let count = spec(&text).count(1_000_000).unwrap().unwrap();
            assert_eq!(spec(&text).enumerate().count() as u64, count, "{text}");
            count / factorial(m)
        };
        assert_eq!((0..=7).map(with_edges).sum::<u64>(), dags);
    }
}

/// Each strict spec accepts, of the inputs of a loose one, exactly those that it enumerates.
#[test]
fn validation_refuses_whatever_is_not_enumerated() {
    let graph = "m in 0..4; repeat m { u, v in 1..3 }";
    let array = "n in 0..4; a[n] in 0..4";
    let pairs = "repeat 0..4 { a, b in 0..2 }";
    let cases = [
        (graph, "m in 0..4; repeat m with dag(u, v) { u, v in 1..3 }"),
        (
            graph,
            "m in 0..4; repeat m with reachable(v, u), distinct(u, v) { u, v in 1..3 }",
        ),
        (
            graph,
            "m in 0..4; repeat m with route(u, v) { u, v in 1..3 }",
        ),
        (
            r#"repeat 1..3 { s in /[01,]{2}[01]/ }"#,
            r#"repeat 1..2 until "0,0" { a in 0..1 "," b in 0..1 }"#,
        ),
        (array, "n in 0..4; a[i in 1..n] in 0..i distinct except 1"),
        (array, "n in 0..4; a[n] in {0, 1, 4} sorted distinct"),
        (
            array,
            "n in 1..4; a[n] in 0..4; require sum(a) == 2 * max(a) and a[n] > min(a)",
        ),
        (pairs, r#"repeat 1..2 until "0 0" { a, b in 0..2 }"#),
        (
            pairs,
            "repeat 1..4 with sorted(a), sorted(b), distinct(b) { a, b in 0..2 }",
        ),
        (pairs, "repeat 2..3 with sum(a - b) == 1 { a, b in 0..2 }"),
        (
            pairs,
            "repeat 1..4 with connected(a, b), dag(a, b) { a, b in 0..2 }",
        ),
        (array, "n in 0..4; a[n] in 0..4 descending"),
        (
            pairs,
            "repeat 0..4 with descending(a), distinct(a - b) { a, b in 0..2 }",
        ),
        (pairs, "repeat 0..4 with distinct(e) { e[2] in 0..2 }"),
        (pairs, "a[2] in 0..2; b[2] in 0..2 except a"),
        (pairs, "repeat 2 with symmetric(e) { e[2] in 0..2 }"),
        (
            r#"repeat 3 { s in "01"[2..3] }"#,
            r#"repeat 3 with symmetric(s) { s in "01"[2..3] }"#,
        ),
        (r#"s in "()[]"[0..6]"#, r#"s in "()[]"[0..6] balanced"#),
        (
            r#"repeat 2 { s in "S."[3] }"#,
            r#"repeat 2 with sum(count(s, "S")) == 2 { s in "S."[3] }"#,
        ),
    ];
    for (loose, strict) in cases {
        let mut accepted = all_inputs(loose);
        let checker = spec(strict);
        accepted.retain(|input| checker.validate(&mut input.as_slice()).is_ok());
        assert!(
            !accepted.is_empty() && accepted == all_inputs(strict),
            "{strict}"
        );
    }
}

#[test]
fn a_pattern_allows_the_words_that_a_regex_engine_matches() {
    let patterns = [
        "a[ab]{0,4}",
        "(ab|c){2,3}",
        "[^c ]{2}c{1,3}",
        "(a|bb|ccccc)+",
        "a{2}b{3}",
        "c|ab{2,3}|b{4}|c{2,3}",
        "a{1,3}|b+",
        "^(a?b)*$",
        "(?i)A{3,}|c",
        "a{1,2}b?a{0,2}",
    ];
    for pattern in patterns {
        let engine = PikeVM::new(&format!("^(?:{pattern})$")).unwrap();
        let cache = &mut engine.create_cache();
        let checker = spec(&format!("s in /{pattern}/"));
        let mut matches = |line: &[u8]| engine.is_match(cache, line.trim_ascii_end());
        for word in spec(r#"s in "abc"[0..6]"#).enumerate().map(Result::unwrap) {
            let is_valid = checker.validate(&mut word.as_slice()).is_ok();
            assert_eq!(is_valid, matches(&word), "{pattern}: {word:?}");
        }
        for seed in 0..50 {
            let word = generated(&checker, seed, Size::UpTo(seed * 3)).unwrap();
            assert!(matches(&word), "{pattern}: {word:?}");
        }
    }
}

/// At these sizes, drawing until the rule happens to hold would never end.
#[test]
fn large_inputs_are_built_directly() {
    let texts = [
        "n in 1..5000; p[i in 2..n] in 1..i-1",
        "n in 2..5000; p[i in 1..n] in 1..n distinct except i",
        "n in 1..5000; p[n] in 1..n distinct; require p[1] == 1 and p[n] == 7",
        "n in 1..1e5; a[n] in 1..1e9; require sum(a) <= 5000",
        "n in 1..5000; a[n] in -1e9..1e9; require sum(a) == 0 and min(a) == -77",
        "n in 1..5000; a[n] in 1..1e9 distinct; require sum(a) == 1e9",
        "n in 1..5000; a[n] in {-1, 1}; require sum(a) == 0",
        "n in 1..5000; repeat n with sum(x) == 1e6 { x in 1..1000 }",
        r#"n in 1..5000; repeat n with sum(count(s, "S")) == 1, sum(count(s, "E")) == 1 { s in "SE.#"[3] }"#,
        r#"n in 1..5001; s in "()[]"[n] balanced"#,
        "n in 1..5000; s in /[a-z]{1,9}( [a-z]{1,9})*/[n]",
        "m in 1..5000; repeat m with dag(u, v), distinct(u, v), reachable(u, v) { u, v in 1..101 }",
        "m in 1..5000; repeat m with dag(u, v) { u, v in 1..1e18 }",
        "m in 1..5000; repeat m with dag(u, v) { u, v in 1..900; require u > v }",
        "m in 1..5000; repeat m with reachable(v, u), distinct(u, v) { u in 1..72, v in 1..72 except u }",
        "n in 1..5000; repeat n - 1 with reachable(u, v) { u in 1..n - 1, v in u + 1..n }",
        "m in 1..5000; repeat m with route(u, v), dag(u, v) { u, v in 1..1e18 }",
        "m in 1..5000; repeat m with route(v, u), simple(u, v) { u, v in 1..1e5 }",
        "n in 1..5000; repeat n with sum(x) == 1e6 { k in 1..3; repeat k { x in 1..1000 } }",
        "k in 1..1e5; repeat k with sorted(x), distinct(x) { x in 0..5000 except 9 }",
        "k in 1..5000; repeat k with sorted(x) { x in 1..1e9; require x % 2 == 0 }",
        "k in 1..1e5; repeat k with distinct(x, y) { x in 1..50, y in 1..100 }",
        "k in 1..5000; repeat k with distinct(l, r) { l in 1..100, r in l..100 }",
        "k in 1..5000; repeat k with distinct(x, y) { x in 1..1e9, y in 0..1 }",
        r#"k in 1..5000; repeat k with distinct(s) { s in "a-z"[1..5] }"#,
        "n in 1..1e5; a[n] in 1..5000 distinct descending",
        "n in 1..1e5; repeat n with distinct(a) { a[3] in 1..15000 }",
        "n in 1..5000; repeat n with distinct(e) { e[2] in 1..2*n sorted }",
        "n in 1..5000; a[n] in 1..2*n distinct; b[n] in 1..2*n distinct except a",
        "n in 1..5000; a[n - 1] in 1..n distinct; x in 1..n except a",
        "n in 1..5000; repeat n with distinct(min(u, v), max(u, v)) { u, v in 1..n }",
    ];
    for (text, seed) in texts
        .iter()
        .flat_map(|text| (0..4).map(move |seed| (text, seed)))
    {
        let input = generated(&spec(text), seed, Size::Largest).expect(text);
        assert!(input.starts_with(b"5000\n"), "{text}, seed {seed}");
        assert_exact(text, &input);
    }
}

#[test]
fn a_large_matrix_is_symmetric() {
    let matrix = spec("repeat i in 1..60 with symmetric(a) { a[60] in 0..1e9; require a[i] == 0 }");
    for seed in 0..4 {
        let a = numbers(&generated(&matrix, seed, Size::Largest).unwrap());
        assert!((0..3600).all(|at| a[at] == a[at % 60 * 60 + at / 60] && a[at / 60 * 61] == 0));
    }
}

/// The usual way gives up on each of these.
#[test]
fn specs_with_few_large_inputs_are_satisfied() {
    for (text, least) in [
        (
            r#"n in 2e3..1e4; repeat n with distinct(w), sum(len(w)) <= 3e4 { w in "a-b"[1..20] }"#,
            2000,
        ),
        (
            "m in 205..210; repeat m with connected(x, y), distinct(x, y) { x in 1..20, y in x..20 }",
            210,
        ),
    ] {
        let input = generated(&spec(text), 1, Size::Largest).expect(text);
        assert_exact(text, &input);
        assert!(
            input.iter().filter(|&&it| it == b'\n').count() > least,
            "{text}"
        );
    }
}

/// In each, 2,000 is the most blocks that the count or the total allows.
#[test]
fn a_sorted_or_distinct_name_meets_its_total_with_no_wasted_tries() {
    let cases = [
        ("n in 1..2000", "sorted(x)", "==", 1_000_000, "1..1000"),
        ("n in 1..2000", "sorted(x)", "==", 0, "-1e9..1e9"),
        ("n in 1..2000", "sorted(x)", ">=", 1_999_000, "1..1000"),
        ("n in 1..2000", "distinct(x)", "==", 1_000_000_000, "1..1e9"),
        ("n in 1..1e5", "distinct(x)", "<=", 2_001_500, "1..1e9"),
        (
            "n in 1..1e5",
            "distinct(x), sorted(x)",
            "==",
            2_002_000,
            "1..1e9",
        ),
    ];
    for (count, clauses, sign, total, range) in cases {
        let text =
            format!("{count}; repeat n with {clauses}, sum(x) {sign} {total} {{ x in {range} }}");
        let mut most_blocks = 0;
        for seed in 0..8 {
            let (mut rng, mut input) = (Rng::new(seed, 0), Vec::new());
            let waste = spec(&text)
                .try_often(1 << 20, 0, &mut rng, Size::Largest, &mut input)
                .flatten();
            assert_eq!(waste.expect(&text), 0, "{text}, seed {seed}");
            let values = &numbers(&input)[1..];
            let sum: i64 = values.iter().sum();
            let meets_total = match sign {
                "<=" => sum <= total,
                ">=" => sum >= total,
                _ => sum == total,
            };
            let differ = values.iter().collect::<HashSet<_>>().len() == values.len();
            most_blocks = most_blocks.max(values.len());
            assert!(meets_total, "{text}, seed {seed}");
            assert!(values.is_sorted() || !clauses.contains("sorted"), "{text}");
            assert!(differ || !clauses.contains("distinct"), "{text}");
        }
        assert_eq!(most_blocks, 2000, "{text}");
    }
}

/// The same inputs, picked from those of the spec without its clause by a check of their own.
#[test]
fn a_total_over_inner_repeats_allows_the_inputs_with_that_total() {
    let body = "{ m in 1..2, k in 0..2; repeat k { x in -1..m } }";
    let total = |input: &Vec<u8>| {
        let (mut values, mut total) = (numbers(input).into_iter(), 0);
        while let (Some(m), Some(k)) = (values.next(), values.next()) {
            total += m * values.by_ref().take(k as usize).sum::<i64>();
        }
        total
    };
    let loose = all_inputs(&format!("repeat 2 {body}"));
    for (sign, totals) in [("<=", -99..=3), ("==", 3..=3), (">=", 3..=99)] {
        let text = format!("repeat 2 with sum(m * x) {sign} 3 {body}");
        let strict = spec(&text);
        let listed = all_inputs(&text);
        for input in &loose {
            let fits = totals.contains(&total(input));
            assert_eq!(listed.contains(input), fits, "{text}");
            assert_eq!(
                strict.validate(&mut input.as_slice()).is_ok(),
                fits,
                "{text}"
            );
        }
    }
}

#[test]
fn the_start_of_a_maze_comes_up_in_every_cell() {
    for rows in [
        r#"{ row in ".#S"[4] }"#,
        r#"{ repeat 2 { row in ".#S"[2] } }"#,
    ] {
        let maze = spec(&format!(
            r#"repeat 4 with sum(count(row, "S")) == 1 {rows}"#
        ));
        let start = |seed| {
            generated(&maze, seed, Size::Largest)
                .unwrap()
                .iter()
                .position(|&cell| cell == b'S')
        };
        assert_eq!((0..300).filter_map(start).collect::<HashSet<_>>().len(), 16);
    }
}

#[test]
fn a_cycle_or_a_stranded_vertex_is_found_in_a_long_list_of_edges() {
    let path: String = (1..100).map(|u| format!("{u} {}\n", u + 1)).collect();
    let fault = |clause: &str, edges: String| {
        let spec = spec(&format!(
            "repeat 1..200 with {clause}(u, v) {{ u, v in 1..102 }}"
        ));
        spec.validate(&mut edges.as_bytes()).unwrap_err().message
    };
    let cycle = fault("dag", format!("{path}100 99\n100 101\n"));
    assert!(
        ["vertex 99,", "vertex 100,"]
            .iter()
            .any(|vertex| cycle.contains(vertex)),
        "{cycle}"
    );
    let stranded = fault("reachable", format!("{path}101 102\n102 101\n102 1\n"));
    assert_eq!(stranded, "no path leads from vertex 1 to vertex 101");
}

#[test]
fn the_number_of_blocks_is_narrowed_by_the_name_repeat() {
    let text = "repeat 1..30 { x in 5..5 }";
    let two = narrowed(text, &["repeat=2"]).unwrap();
    assert_eq!(numbers(&generated(&two, 0, Size::Largest).unwrap()), [5, 5]);
    let ranges = spec("repeat 1..30 { x in 0..1 }").suggest_ranges(14);
    assert_eq!(ranges[0].to_string(), "repeat=1..3");
}
