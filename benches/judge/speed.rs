//! `stress` and `check` on a trivial solution, confined, with a warm cache.

use crate::rig::Target::{AtLeast, AtMost};
use crate::rig::{Part, Rig, cores, report};

pub const PARTS: &[Part] = &[
    ("stress", stress),
    ("exhaustive", exhaustive),
    ("check", check),
];

const STRESS: &str = "minijudge stress -p flip-game flip.cpp --sandbox require";

/// A line that starts the solution, linked statically, `runs` times across all cores.
fn bare_loop(rig: &Rig, runs: u32) -> String {
    rig.run("gcc -O2 bare.c -o bare && g++ -std=gnu++17 -O2 -static -s flip.cpp -o flip-static");
    rig.write("board", "bwwb\nbbwb\nbwwb\nbwww\n");
    format!("./bare ./flip-static board {runs} {}", cores())
}

pub fn stress(rig: &Rig) {
    rig.run(&format!("g++ -O2 board.cpp -o board && g++ -O2 flip.cpp -o flip && cp flip reference && {STRESS} --rounds 1"));
    let shell_loop = "for seed in $(seq 500); do ./board $seed > in; ./flip < in > out; ./reference < in > answer; diff out answer || exit 1; done";
    let [shell, ours] = rig.race(5, [shell_loop, &format!("{STRESS} --rounds 20000")]);
    let (shell, ours) = (500.0 / shell, 20_000.0 / ours);
    report(
        "rounds a second / a shell loop's",
        ours / shell,
        "times",
        AtLeast(40.0),
        &format!("{ours:.0}/s, {shell:.0}/s"),
    );
}

pub fn exhaustive(rig: &Rig) {
    rig.run(&format!("{STRESS} --rounds 1"));
    let [bare, ours] = rig.race(
        3,
        [&bare_loop(rig, 65_536), &format!("{STRESS} --exhaustive")],
    );
    report(
        "all 65,536 boards: speed / a bare loop's",
        bare / ours,
        "times",
        AtLeast(1.2),
        &format!("{ours:.1} s, {bare:.1} s"),
    );
}

pub fn check(rig: &Rig) {
    let check = "minijudge check flip.cpp --tests test --sandbox require";
    rig.run(&format!(
        "minijudge gen -p flip-game --out test --count 1000 --seed 1 && {check}"
    ));
    let [bare, ours] = rig.race(11, [&bare_loop(rig, 1000), check]);
    report(
        "1,000 tests: time / a bare loop's",
        ours / bare,
        "times",
        AtMost(2.0),
        &format!("{ours:.3} s, {bare:.3} s"),
    );
    if rig.run("command -v oj || true").is_empty() {
        println!(
            "  online-judge-tools is not installed (pip install online-judge-tools), so it was left out"
        );
        return;
    }
    // oj asks PyPI for a newer version of itself unless it has a recent answer.
    let recent = r#"{"time": 9999999999, "version": "0.0.0"}"#;
    rig.write(
        "oj-cache/online-judge-tools/pypi.json",
        &format!(r#"{{"online-judge-tools": {recent}, "online-judge-api-client": {recent}}}"#),
    );
    let [oj, ours] = rig.race(
        3,
        [
            "XDG_CACHE_HOME=$PWD/oj-cache oj test -j2 -c ./flip-static",
            &format!("{check} -j2"),
        ],
    );
    report(
        "1,000 tests: speed / oj test -j2's",
        oj / ours,
        "times",
        AtLeast(8.0),
        &format!("{ours:.3} s, {oj:.2} s"),
    );
}
