//! How fast and how well `harden --mutate` strengthens tests, on `tests/fixtures/mutation/`.

use std::fs;

use crate::rig::{Part, Rig, Target, cores, report};

pub const PARTS: &[Part] = &[("mutation", mutation)];

const TUNED_ON: &[&str] = &["brackets", "knapsack", "meetings", "ranges", "routes"];
/// Their author knew nothing of the mutations, and the choice of tests was not tuned on them.
const HELD_OUT: &[&str] = &[
    "dag-path",
    "edit-distance",
    "gondolas",
    "inversions",
    "lis",
    "machines",
    "mst",
    "rooms",
    "subarray-count",
    "unique-window",
];
/// Its right solution is 103 lines of C++.
const TIMED: &str = "ranges";
const SEEDS: [u64; 3] = [11, 12, 13];

/// One problem with one seed.
struct Hardened {
    problem: &'static str,
    seconds: f64,
    tests_added: usize,
    wrong: usize,
    missed: usize,
}

fn mutation(rig: &Rig) {
    let mut all = Vec::new();
    for (group, problems) in [("tuned on", TUNED_ON), ("held out", HELD_OUT)] {
        let runs = problems
            .iter()
            .flat_map(|it| SEEDS.map(|seed| harden(rig, it, seed)));
        let runs = Vec::from_iter(runs);
        let wrong: usize = runs.iter().map(|it| it.wrong).sum();
        let failed = wrong - runs.iter().map(|it| it.missed).sum::<usize>();
        report(
            &format!("wrong solutions failed, {group}"),
            failed as f64 * 100.0 / wrong as f64,
            "%",
            Target::AtLeast(85.0),
            &format!("{failed} of {wrong}, model-written"),
        );
        all.extend(runs);
    }
    let most_tests = all.iter().map(|it| it.tests_added).max().unwrap() as f64;
    report("most tests added", most_tests, "", Target::AtMost(10.0), "");
    let timed = all.iter().filter(|it| it.problem == TIMED);
    report(
        "103 lines of C++, slowest seed",
        timed.map(|it| it.seconds).fold(0.0, f64::max),
        "s",
        Target::AtMost(60.0),
        &format!("empty cache, {} cores", cores()),
    );
}

fn harden(rig: &Rig, problem: &'static str, seed: u64) -> Hardened {
    let fixtures = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/fixtures/mutation");
    rig.run(&format!(
        "rm -rf problem; cp -r '{fixtures}/{problem}' problem"
    ));
    if problem == TIMED {
        rig.run("rm -rf cache");
    }
    let seconds = rig.seconds(&format!(
        "minijudge harden -p problem --mutate --write --seed {seed}"
    ));
    let tests_added = fs::read_dir(rig.path("problem/tests")).unwrap().count() / 2 - 1;

    let checked = rig.json("minijudge check -p problem problem/wrong/* --fail-fast");
    let wrong = checked["submissions"].as_array().unwrap();
    assert!(wrong.iter().all(|it| it["verdict"] != "CE"), "{checked}");
    let missed = wrong.iter().filter(|it| it["verdict"] == "AC");
    let missed = Vec::from_iter(missed.map(|it| it["path"].as_str().unwrap()));
    println!("  {problem}, seed {seed}: {tests_added} tests, which miss {missed:?}");
    Hardened {
        problem,
        seconds,
        tests_added,
        wrong: wrong.len(),
        missed: missed.len(),
    }
}
