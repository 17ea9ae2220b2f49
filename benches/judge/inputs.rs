//! The built-in solvers, and generating and validating by a spec.

use std::hint::black_box;
use std::time::Instant;

use minijudge::solvers::{self, Board};

use crate::rig::Target::AtMost;
use crate::rig::{Part, Rig, report};

pub const PARTS: &[Part] = &[("solvers", solvers), ("spec", spec), ("forms", forms)];

pub fn solvers(_: &Rig) {
    let flip_game = microseconds(4, |board| solvers::flip_game(board).is_some());
    report("Flip Game, a case", flip_game, "µs", AtMost(20.0), "");
    let painter: Vec<f64> = (1..=15)
        .map(|size| microseconds(size, |board| solvers::painter(board).is_some()))
        .collect();
    let (size, slowest) = (1..)
        .zip(&painter)
        .max_by(|a, b| a.1.total_cmp(b.1))
        .unwrap();
    report(
        "Painter at n = 15, a case",
        painter[14],
        "µs",
        AtMost(20.0),
        &format!("slowest at n = {size}: {slowest:.1} µs"),
    );
}

/// On solvable boards, which are the slow ones: each is some cells pressed on a solved board.
fn microseconds(size: usize, solves: fn(&Board) -> bool) -> f64 {
    let boards: Vec<Board> = (1..=1000usize)
        .map(|seed| {
            let pressed = |row: usize, column: usize| {
                row < size
                    && column < size
                    && (seed * (row * size + column + 7).pow(2)) % 1009 % 2 == 1
            };
            let is_white = |row: usize, column: usize| {
                let cells = [
                    (row, column),
                    (row + 1, column),
                    (row, column + 1),
                    (row.wrapping_sub(1), column),
                    (row, column.wrapping_sub(1)),
                ];
                cells
                    .iter()
                    .filter(|&&(row, column)| pressed(row, column))
                    .count()
                    % 2
                    == 1
            };
            Board::from_fn(size, is_white).unwrap()
        })
        .collect();
    let started = Instant::now();
    assert!(
        boards
            .iter()
            .cycle()
            .take(50_000)
            .all(|board| solves(black_box(board)))
    );
    started.elapsed().as_secs_f64() * 1e6 / 50_000.0
}

pub fn spec(rig: &Rig) {
    rig.run("gcc -O2 integers.c -o integers");
    let [generate, validate] = lines(rig, "million", "a[1e6] in -1e9..1e9");
    let [print, ours] = rig.race(9, ["./integers print > printed", &generate]);
    report(
        "a million integers: gen / printf",
        ours / print,
        "times",
        AtMost(2.0),
        &format!("{ours:.3} s, {print:.3} s"),
    );
    let [scan, ours] = rig.race(9, ["./integers < million/1.in", &validate]);
    report(
        "a million integers: verify / scanf",
        ours / scan,
        "times",
        AtMost(2.0),
        &format!("{ours:.3} s, {scan:.3} s"),
    );
}

/// Each makes an input of size N.
const FORMS: [(&str, &str); 19] = [
    ("tree", "repeat N-1 with tree(u, v) { u, v in 1..N }"),
    ("distinct", "a[N] in 1..1e9 distinct"),
    (
        "budget",
        "repeat N/10 with sum(n) <= N { n in 9..N; a[n] in 1..1e9 }",
    ),
    ("parents", "p[i in 2..N] in 1..i-1"),
    ("position", "repeat i in 1..N { x in 1..i }"),
    ("uncounted", "repeat N..N { a, b in 0..1e9 }"),
    ("until", r#"repeat N until "0 0" { a, b in 0..1e9 }"#),
    ("holes", "a[N] in -1e9..1e9 except 0; b[N] in {1, 2, 5}"),
    (
        "measures",
        "a[N] in 1..1e9; require sum(a) == 99 * N and min(a) == 7",
    ),
    (
        "maze",
        r#"repeat N with sum(count(row, "S")) == 1 { row in ".#S"[5] }"#,
    ),
    (
        "pattern",
        "s in /[a-z]{1,9}( [a-z]{1,9})*/[N]; t in /[1-9][0-9]{N}/",
    ),
    ("balanced", r#"s in "()[]"[2 * N] balanced"#),
    ("dag", "repeat N with dag(u, v) { u, v in 1..N/2 }"),
    (
        "reachable",
        "repeat N with reachable(u, v) { u, v in 1..N/2 }",
    ),
    ("route", "repeat N with route(u, v) { u, v in 1..N/2 }"),
    (
        "sorted",
        "repeat N with sorted(x), distinct(x) { x in 1..1e9 }",
    ),
    ("marks", r#"repeat N { x in 1..1e9 "," y in 1..1e9 }"#),
    (
        "subtotals",
        "repeat N/10 with sum(x) == 99 * N { repeat 10 { x in 1..1e3 } }",
    ),
    (
        "tuples",
        "repeat N with distinct(x, y) { x in 1..N/100, y in 1..100 }",
    ),
];

/// Linear growth would be 4 times, and quadratic 16.
pub fn forms(rig: &Rig) {
    for (name, spec) in FORMS {
        let [small, large] = ["200000", "800000"]
            .map(|n| lines(rig, &format!("{name}{n}"), &spec.replace('N', n)).join(" && "));
        let [small, large] = rig.race(5, [&small, &large]);
        let what = format!("{name}: gen and verify, n = 8e5 / n = 2e5");
        report(
            &what,
            large / small,
            "times",
            AtMost(6.0),
            &format!("{large:.3} s, {small:.3} s"),
        );
    }
}

/// A line that generates one input, and one that validates it.
fn lines(rig: &Rig, folder: &str, spec: &str) -> [String; 2] {
    rig.write(&format!("{folder}/1.out"), "");
    [
        format!("minijudge gen --spec '{spec}' --seed 1 > {folder}/1.in"),
        format!("minijudge verify --spec '{spec}' --tests {folder}"),
    ]
}
