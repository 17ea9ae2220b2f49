use std::collections::HashSet;

use super::{CASES, Fails, PAINTER, SMALL_SPECS, TREE, generated, numbers, spec};
use crate::error::{Error, ErrorKind, Result};
use crate::rng::Rng;
use crate::spec::{Form, Oracle, Size, Spec};

const ARRAY: &str = "n in 1..2e5; a[n] in -1e9..1e9";

fn shrunk(spec: &Spec, input: &[u8], seed: u64, fails: impl Fn(&[u8]) -> bool) -> String {
    let smallest = spec.shrink(
        input,
        seed,
        3000,
        &mut Fails(|input: &[u8]| Ok(fails(input))),
    );
    String::from_utf8(smallest.unwrap()).unwrap()
}

fn first_failure(
    spec: &Spec,
    seed: u64,
    size: impl Fn(u64) -> Size,
    fails: impl Fn(&[u8]) -> bool,
) -> Vec<u8> {
    let mut inputs =
        (0..100_000).map(|round| generated(spec, seed << 32 | round, size(round)).unwrap());
    inputs.find(|input| fails(input)).unwrap()
}

/// On 20 seeds each, from the first failure among growing inputs and from a large one. The last
/// seed's large input has the full size.
fn assert_shrinks_to(text: &str, smallest: &[&str], bug: fn(&[i64]) -> bool) {
    let (spec, fails) = (spec(text), |input: &[u8]| bug(&numbers(input)));
    let lower = self::spec(&text.replace("2e5", "2e3"));
    for large in [false, true] {
        let results = (0..20).map(|seed| {
            let input = match (large, seed) {
                (false, _) => first_failure(&spec, seed, |round| Size::UpTo(1 + round / 4), fails),
                (true, 19) => first_failure(&spec, seed, |_| Size::Largest, fails),
                (true, _) => first_failure(&lower, seed, |_| Size::Largest, fails),
            };
            shrunk(&spec, &input, seed, fails)
        });
        let misses: Vec<_> = results
            .filter(|result| !smallest.contains(&result.as_str()))
            .collect();
        assert!(misses.len() <= 2, "large: {large}, {misses:?}");
    }
}

#[test]
fn a_best_subarray_that_starts_from_zero_shrinks_to_minus_one() {
    assert_shrinks_to(ARRAY, &["1\n-1\n"], |input| {
        let best = |start| {
            let step =
                |(best, ending): (i64, i64), &a: &i64| (best.max(ending + a), (ending + a).max(0));
            input[1..].iter().fold((start, 0), step).0
        };
        best(0) != best(i64::MIN)
    });
}

#[test]
fn a_sum_in_32_bits_shrinks_to_three_items() {
    // 2^31 - 2e9 = 147483648
    let smallest = [
        "3\n147483648 1000000000 1000000000\n",
        "3\n-147483649 -1000000000 -1000000000\n",
    ];
    assert_shrinks_to(ARRAY, &smallest, |input| {
        i32::try_from(input[1..].iter().sum::<i64>()).is_err()
    });
}

#[test]
fn counting_distinct_values_by_neighbours_shrinks_to_three_items() {
    assert_shrinks_to(ARRAY, &["3\n0 1 0\n"], |input| {
        input[1..].chunk_by(|a, b| a == b).count()
            != input[1..].iter().collect::<HashSet<_>>().len()
    });
}

#[test]
fn a_table_not_cleared_between_cases_shrinks_to_two_cases_of_one_item() {
    assert_shrinks_to(CASES, &["2\n1\n1\n1\n1\n"], |input| {
        let (mut rest, mut stale) = (&input[1..], HashSet::new());
        (0..input[0]).any(|_| {
            let case;
            (case, rest) = rest[1..].split_at(rest[0] as usize);
            let distinct = case.iter().collect::<HashSet<_>>().len();
            case.iter().filter(|&&value| stale.insert(value)).count() != distinct
        })
    });
}

#[test]
fn a_diameter_taken_as_the_depth_from_vertex_one_shrinks_to_three_vertices() {
    assert_shrinks_to(TREE, &["3\n1 2\n1 3\n"], |input| {
        let mut neighbours = vec![Vec::new(); input[0] as usize + 1];
        for edge in input[1..].chunks(2) {
            neighbours[edge[0] as usize].push(edge[1] as usize);
            neighbours[edge[1] as usize].push(edge[0] as usize);
        }
        let farthest = |start: usize| {
            let (mut pending, mut farthest) = (vec![(0, start, 0)], (0, start));
            while let Some((depth, vertex, parent)) = pending.pop() {
                farthest = farthest.max((depth, vertex));
                let children = neighbours[vertex].iter().filter(|&&next| next != parent);
                pending.extend(children.map(|&child| (depth + 1, child, vertex)));
            }
            farthest
        };
        let (depth, end) = farthest(1);
        depth != farthest(end).0
    });
}

#[test]
fn a_grid_loses_the_rows_and_columns_around_its_fault() {
    // No new input is likely to hold this pattern, so only edits can reach it.
    let fails = |input: &[u8]| {
        let rows: Vec<_> = str::from_utf8(input).unwrap().lines().skip(1).collect();
        rows.windows(2).any(|pair| {
            pair[0]
                .find("fox")
                .is_some_and(|at| pair[1][at..].starts_with("owl"))
        })
    };
    let square = spec(r#"n in 1..99; repeat n { row in "a-z"[n] }"#);
    let oblong = spec(r#"n, m in 1..99; repeat n { row in "a-z"[m] }"#);
    for seed in 0..20 {
        let rng = &mut Rng::new(seed, 0);
        let mut row = |_| {
            (0..40)
                .map(|_| char::from(b'p' + rng.below(9) as u8))
                .collect::<String>()
                + "\n"
        };
        let mut rows: Vec<String> = (0..40).map(&mut row).collect();
        let (top, left) = (rng.index(39), rng.index(38));
        rows[top].replace_range(left..left + 3, "fox");
        rows[top + 1].replace_range(left..left + 3, "owl");
        let shrunk = |spec, head| {
            shrunk(
                spec,
                format!("{head}\n{}", rows.concat()).as_bytes(),
                seed,
                fails,
            )
        };
        assert_eq!(shrunk(&oblong, "40 40"), "2 3\nfox\nowl\n");
        let square = shrunk(&square, "40");
        assert!(
            ["3\naaa\nfox\nowl\n", "3\nfox\nowl\naaa\n"].contains(&square.as_str()),
            "{square}"
        );
    }
}

#[test]
fn a_graph_shrinks_to_the_cycle_in_it() {
    let spec = spec(
        "n in 1..300, m in 0..600; repeat m with simple(u, v), connected(u, v) { u, v in 1..n }",
    );
    let fails = |input: &[u8]| numbers(input)[1] >= numbers(input)[0];
    for seed in 0..5 {
        let input = first_failure(&spec, seed, |_| Size::Largest, fails);
        assert!(shrunk(&spec, &input, seed, fails).starts_with("3 3\n"));
    }
}

#[test]
fn a_failure_that_needs_a_size_or_a_value_ends_exactly_there() {
    let spec = spec("n in 1..5000, k in 1..1e18; a[n] in 0..1e9");
    let fails =
        |input: &[u8]| matches!(numbers(input)[..], [n, k, ..] if n >= 1234 && k >= 987_654_321);
    let input = first_failure(&spec, 0, |_| Size::Largest, fails);
    assert_eq!(
        shrunk(&spec, &input, 0, fails),
        format!("1234 987654321\n{}0\n", "0 ".repeat(1233))
    );
}

/// On 10 seeds, from the first failure among inputs of about this size.
fn assert_always_shrinks_to(text: &str, size: u64, smallest: &str, fails: impl Fn(&[u8]) -> bool) {
    let spec = spec(text);
    for seed in 0..10 {
        let input = first_failure(&spec, seed, |_| Size::UpTo(size), &fails);
        assert_eq!(
            shrunk(&spec, &input, seed, &fails),
            smallest,
            "{text}, seed {seed}"
        );
    }
}

#[test]
fn a_failure_that_rests_on_arithmetic_shrinks_to_the_least_values() {
    type Bug = fn(i64, i64) -> bool;
    let cases: [(Bug, &str); 6] = [
        (|a, _| a % 14 == 13, "13 1\n"),
        (|a, b| a % 14 == 13 && b % 97 == 5 && b > a, "13 102\n"),
        (|a, _| a % 14 == 13 && a > 1_000_000, "1000005 1\n"),
        (|a, b| (a + b) % 101 == 100, "1 99\n"),
        (|_, b| b % 1000 == 999, "1 999\n"),
        (
            |a, _| a > 1_000_000 && (a + 1).isqrt().pow(2) == a + 1,
            "1002000 1\n",
        ),
    ];
    for (bug, smallest) in cases {
        let fails = |input: &[u8]| matches!(numbers(input)[..], [a, b] if bug(a, b));
        assert_always_shrinks_to("a, b in 1..1e9", 1, smallest, fails);
    }
    let fails = |input: &[u8]| numbers(input)[1..].iter().any(|a| a % 14 == 13);
    assert_always_shrinks_to(ARRAY, 300, "1\n13\n", fails);
}

#[test]
fn a_parent_array_shrinks_to_the_path_in_it() {
    let fails = |input: &[u8]| {
        let mut depths = vec![0, 0];
        numbers(input)[1..]
            .iter()
            .for_each(|&parent| depths.push(depths[parent as usize] + 1));
        depths.contains(&40)
    };
    let path: Vec<String> = (1..=40).map(|parent| parent.to_string()).collect();
    let smallest = format!("41\n{}\n", path.join(" "));
    assert_always_shrinks_to("n in 1..500; p[i in 2..n] in 1..i-1", 500, &smallest, fails);
}

#[test]
fn each_form_shrinks_to_its_smallest_failure() {
    let holds =
        |piece: &'static str| move |input: &[u8]| str::from_utf8(input).unwrap().contains(piece);
    let maze = r#"n, m in 1..30; repeat n with sum(count(row, "S")) == 1 { row in ".#S"[m] }"#;
    let cases = [
        (
            r#"repeat 1..99 until "0 0" { a, b in 0..9 }"#,
            "7\n0 0",
            "0 7\n0 0\n",
        ),
        ("repeat 1..99 { x in 1..9 except 2 }", "7\n7", "7\n7\n"),
        (
            "n in 1..30; repeat i in 1..n { a[i] in 0..9 }",
            " 7 ",
            "3\n0\n0 0\n0 7 0\n",
        ),
        ("s in /[1-9][0-9]{0,99}/", "07", "107\n"),
        ("s in /[a-z]{1,9}( [a-z]{1,9}){0,30}/", "z z", "z z\n"),
        (
            r#"n in 1..99; s in "()[]"[2 * n] balanced"#,
            "][",
            "2\n[][]\n",
        ),
        (maze, "#S#", "1 3\n#S#\n"),
        ("n in 1..99; a[n] in 0..9 descending", "7 7", "2\n7 7\n"),
        (
            "n in 1..30; repeat n with distinct(a) { a[2] in 1..99 }",
            "\n7 ",
            "1\n7 1\n",
        ),
        (
            "n in 1..30; a[n] in 1..99; b[n] in 1..99 except a",
            "\n7\n",
            "1\n1\n7\n",
        ),
        (
            "n in 1..30; repeat n with symmetric(a) { a[n] in 0..9 }",
            "7 0",
            "2\n0 7\n7 0\n",
        ),
        (
            r#"n in 1..99; repeat n with sorted(x) { x in 0..9 "," y in 0..9 }"#,
            "7\n5",
            "2\n0,7\n5,0\n",
        ),
        (
            "t in 1..9; repeat t with sum(x) <= 99 { k in 1..9; repeat k { x in 0..9 } }",
            "7\n7\n7\n",
            "1\n3\n7\n7\n7\n",
        ),
        (
            "n in 1..99; a[n] in 1..1e4; require sum(a) == 1000",
            " 7 ",
            "3\n1 7 992\n",
        ),
    ];
    for (text, piece, smallest) in cases {
        assert_always_shrinks_to(text, 99, smallest, holds(piece));
    }
    let route = "n in 2..99, m in 1..200; repeat m with route(u, v) { u, v in 1..n }";
    assert_always_shrinks_to(route, 99, "3 2\n1 2\n2 3\n", |input| {
        let input = numbers(input);
        input[2..].chunks(2).all(|edge| edge != [1, input[0]]) && input[2] == 1
    });
    let dag = "n in 2..99, m in 1..200; repeat m with dag(u, v), distinct(u, v) { u, v in 1..n }";
    assert_always_shrinks_to(dag, 99, "3 2\n1 2\n2 3\n", |input| {
        let ends = &numbers(input)[2..];
        ends.chunks(2).any(|first| {
            ends.chunks(2)
                .any(|next| first[1] == next[0] && first[0] < first[1] && first[1] < next[1])
        })
    });
}

#[test]
fn a_graph_with_far_more_vertices_than_its_size_shrinks() {
    let spec = spec("n, m in 1..9; repeat m with simple(u, v) { u, v in 1..n * 1e17 }");
    let input = b"9 3\n1 2\n2 900000000000000000\n3 800000000000000000\n";
    let has_three_edges = |input: &[u8]| numbers(input)[1] == 3;
    let smallest = numbers(shrunk(&spec, input, 0, has_three_edges).as_bytes());
    assert_eq!(smallest[..2], [1, 3]);
    assert!(smallest[2..].iter().all(|&end| end <= 4), "{smallest:?}");
}

#[test]
fn every_candidate_is_valid_new_and_within_the_budget() {
    for (text, seed) in SMALL_SPECS.iter().zip(0..) {
        let spec = spec(text);
        let input = generated(&spec, seed, Size::Largest).unwrap();
        let run = || {
            let (mut tried, mut last_failure, mut rng) =
                (Vec::new(), input.clone(), Rng::new(seed, 1));
            let mut oracle = Fails(|candidate: &[u8]| {
                assert_eq!(spec.validate(&mut &*candidate).unwrap(), Form::Exact);
                assert!(!tried.iter().any(|earlier| earlier == candidate));
                tried.push(candidate.to_vec());
                Ok(rng
                    .one_in(6)
                    .then(|| last_failure = candidate.to_vec())
                    .is_some())
            });
            assert_eq!(
                spec.shrink(&input, seed, 25, &mut oracle).unwrap(),
                last_failure
            );
            assert!(tried.len() <= 25);
            tried
        };
        assert_eq!(run(), run());
    }
}

#[test]
fn an_interrupt_ends_the_search() {
    let mut runs = 0;
    let mut oracle = Fails(|_: &[u8]| {
        runs += 1;
        Err(Error::interrupted())
    });
    let outcome = spec(ARRAY).shrink(b"3\n5 6 7\n", 0, 99, &mut oracle);
    assert_eq!(
        (outcome.unwrap_err().kind, runs),
        (ErrorKind::Interrupted, 1)
    );
}

#[test]
fn a_solvers_candidate_wins_by_its_weight() {
    const START: &[u8] = b"2\nwy\nyw\n";
    const LIGHTER: &[u8] = b"2\nyy\nyy\n";
    struct Solver;
    impl Oracle for Solver {
        fn fails(&mut self, input: &[u8]) -> Result<bool> {
            Ok(input != b"1\nw\n"
                && input != b"1\ny\n"
                && !input.windows(2).any(|pair| pair == b"ww"))
        }

        fn candidates(&mut self, _: &[u8], _: &mut Rng) -> Vec<Vec<u8>> {
            vec![b"0\n".to_vec(), LIGHTER.to_vec()]
        }

        fn weight(&mut self, input: &[u8]) -> u64 {
            (input != LIGHTER).into()
        }
    }
    assert_eq!(
        spec(PAINTER).shrink(START, 0, 99, &mut Solver).unwrap(),
        LIGHTER
    );
}
