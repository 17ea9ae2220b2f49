//! The shipped solutions, whose faults are known.

use serde_json::Value;

use crate::own_problems::programs::{failing_input, words};
use crate::support::{Desk, repository};

/// With the solver alone, since the stored tests would fail most of these solutions first.
fn stress(desk: &Desk, solution: &str, options: &str, code: i32) -> Value {
    let problem = solution.split('/').next().unwrap();
    let path = repository(&format!("solutions/{solution}"));
    let solver = format!("builtin:{problem}");
    let mut arguments = [vec!["stress", &path, &solver], words(options)].concat();
    arguments.extend((!options.contains("--exhaustive")).then_some("--rounds=2000"));
    desk.json(&arguments, code)
}

const GREEDY: &str = "flip-game/wrong-answer/corner-greedy.c";

fn seeds() -> impl Iterator<Item = String> {
    let count: u32 = std::env::var("MINIJUDGE_TEST_SEEDS").map_or(2, |it| it.parse().unwrap());
    (1..=count).map(|seed| format!("--seed {seed}"))
}

#[test]
fn corner_greedy_is_wrong_on_exactly_348_of_all_boards() {
    let found = stress(&Desk::new(), GREEDY, "--exhaustive --keep-going", 1);
    assert_eq!([&found["runs"], &found["failures"]], [65_536, 348]);
    assert_eq!(found["exhaustive"], true);
    assert_eq!(found["counterexample"]["expected"], "2\n");
}

#[test]
fn every_wrong_answer_is_found_and_a_missing_minimum_shrinks_to_size_four() {
    let desk = Desk::new();
    for (solution, start) in [
        (GREEDY, ""),
        ("painter/wrong-answer/first-that-works.cpp", "4\n"),
        ("painter/wrong-answer/n-squared-as-infinity.cpp", "1\nw\n"),
        ("painter/wrong-answer/no-minimum.cpp", "4\n"),
        ("painter-multi/wrong-answer/no-minimum.cpp", "1\n4\n"),
    ] {
        for seed in seeds() {
            let found = stress(&desk, solution, &seed, 1);
            assert!(
                failing_input(&found).starts_with(start),
                "{solution} {found}"
            );
            assert_eq!(found["verdict"], "WA");
        }
    }
}

#[test]
fn a_right_solution_has_no_counterexample() {
    let desk = Desk::new();
    let random = stress(
        &desk,
        "painter-multi/accepted/elimination.cpp",
        "--seed 1",
        0,
    );
    assert_eq!([&random["runs"], &random["failures"]], [2000, 0]);
    assert_eq!(random["exhaustive"], false);
    let solution = "painter/accepted/first-row-bitmask.cpp";
    let all = stress(&desk, solution, "--exhaustive --range n=1..3", 0);
    assert_eq!(all["runs"], 2 + 16 + 512);
    assert_eq!(all["exhaustive"], true);
}

#[test]
fn too_many_inputs_are_refused_with_a_range_that_fits() {
    let solution = repository("solutions/painter/accepted/first-row-bitmask.cpp");
    let ran = Desk::new().run(&["stress", "-p", "painter", &solution, "--exhaustive"]);
    ran.exits(2).says("1,000,000").says("--range n=1..4");
}

#[test]
fn one_seed_gives_one_counterexample_whatever_the_jobs() {
    let desk = Desk::new();
    let [alone, shared] =
        [1, 5].map(|jobs| stress(&desk, GREEDY, &format!("--seed 7 -j {jobs}"), 1));
    assert_eq!(alone, shared);
}

#[test]
fn a_saved_counterexample_fails_under_check() {
    let desk = Desk::new();
    let found = stress(&desk, GREEDY, "--seed 7 --save more", 1);
    assert_eq!(
        desk.read(found["written"][0].as_str().unwrap()),
        failing_input(&found)
    );
    for (solution, code) in [(GREEDY, 1), ("flip-game/accepted/bfs.cpp", 0)] {
        let path = repository(&format!("solutions/{solution}"));
        desk.run(&["check", &path, "--tests", "more"]).exits(code);
    }
}
