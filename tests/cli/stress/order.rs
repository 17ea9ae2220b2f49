//! What `stress` does unasked, in which order, and how it shows what it found.

use crate::own_problems::programs::*;
use crate::support::{Desk, has};

#[test]
fn the_stored_tests_come_first_for_both_programs() {
    let desk = desk_with("if (n > 5) n++;");
    desk.test("1", "2\n", "4\n").test("2", "77\n", "154\n");
    let arguments = words("stress a.c right.c");
    let found = desk.json(&arguments, 1);
    assert_eq!(failing_input(&found), "77\n");
    assert_eq!(found["counterexample"]["test"], "2");
    let ran = desk.run(&words("stress right.c a.c")).exits(2);
    ran.says("2.out").says("correct a.c");
}

#[test]
fn where_inputs_are_few_each_is_run_once_and_the_search_ends() {
    let desk = desk_with("");
    let arguments = stress("n in 1..9, m in 1..9", &["--duration", "200s"]);
    let passed = desk.json(&arguments, 0);
    assert_eq!(passed["runs"], 81);
    assert_eq!(passed["exhaustive"], true);
    assert_eq!(
        column(&passed["hunts"], "name"),
        ["every input", "sanitizers"]
    );
}

#[test]
fn the_summary_has_a_line_for_each_hunt_and_says_which_did_not_run() {
    let desk = desk_with("");
    desk.test("1", "1\n0\n", "2\n");
    let arguments = stress("n in 1..99; a[n] in 0..9", &["--rounds", "100"]);
    let ran = desk.run(&arguments).exits(0);
    ran.says("stored tests  1 passed")
        .says("small inputs  96 inputs, of sizes up to 24")
        .says("sanitizers    not checked: the budget ran out first")
        .says("worst time    not checked: it goes by time");
}

#[test]
fn the_failing_case_is_named_and_long_outputs_are_shown_where_they_differ() {
    let each = |mischief: &str| {
        c(&format!(
            r#"int t, n; scanf("%d", &t);
            while (t--) {{ scanf("%d", &n); {mischief} printf("%d\n", 2 * n); }}"#
        ))
    };
    let lines = |factor: u32| String::from_iter((1..=60).map(|n| format!("{}\n", factor * n)));
    let desk = Desk::new();
    desk.write("a.c", each("n += n == 51;"))
        .write("right.c", each(""))
        .test("1", &format!("60\n{}", lines(1)), &lines(2));
    let ran = desk
        .run(&stress("t in 1..99; repeat t { n in 1..99 }", &[]))
        .exits(1);
    let ran = ran
        .says("51 of 60 is the first that fails")
        .says("- 102")
        .says("+ 104");
    assert!(!ran.stdout.contains("\n  expected"), "{}", ran.stdout);
}

#[test]
fn an_answer_that_depends_on_pythons_hash_seed_is_caught() {
    if !has("python3") {
        return;
    }
    let desk = desk_with("");
    desk.write(
        "a.py",
        r#"print(int(input()) * len(list({"ab", "abc"})[0]))"#,
    );
    // It is right under half of all seeds.
    for _ in 0..4 {
        let line = words("stress a.py right.c --exhaustive -j1 --time-limit 5s --spec");
        desk.run(&[line, vec!["n in 1..70"]].concat()).exits(1);
    }
}

#[test]
fn a_checkers_traceback_is_printed_once() {
    if !has("python3") {
        return;
    }
    let desk = desk_with("");
    desk.write("check.py", "raise KeyError")
        .test("1", "2\n", "4\n");
    for command in ["check a.c", "stress a.c right.c"] {
        let ran = desk
            .run(&words(&format!("{command} --checker check.py")))
            .exits(3);
        assert_eq!((ran.stdout + &ran.stderr).matches("Traceback").count(), 1);
    }
}

#[test]
fn the_short_help_fits_one_screen() {
    let desk = Desk::new();
    let short = desk.run(&words("stress -h")).exits(0).stdout;
    assert!(short.lines().count() <= 30, "{short}");
    desk.run(&words("stress --help"))
        .says("--exhaustive")
        .says("repeat t with");
}
