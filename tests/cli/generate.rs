//! `gen` and `solve`.

use std::collections::HashSet;

use crate::own_problems::programs::*;
use crate::support::{Desk, Ran, repository};

fn inputs_in(desk: &Desk, folder: &str) -> Vec<String> {
    let files = files_in(desk.path(folder)).into_iter();
    let inputs = files.filter(|(name, _)| name.extension().is_some_and(|it| it == "in"));
    inputs.map(|(_, text)| text).collect()
}

#[test]
fn one_seed_gives_the_same_distinct_right_tests_whatever_the_jobs() {
    for (problem, solution) in [
        ("flip-game", "bfs.cpp"),
        ("painter", "first-row-bitmask.cpp"),
        ("painter-multi", "elimination.cpp"),
    ] {
        let desk = Desk::new();
        for jobs in [1, 5] {
            let line = format!("gen -p {problem} --out j{jobs} --count 60 --seed 3 -j {jobs}");
            desk.run(&words(&line)).exits(0);
        }
        assert_eq!(files_in(desk.path("j1")), files_in(desk.path("j5")));
        assert_eq!(
            HashSet::<String>::from_iter(inputs_in(&desk, "j1")).len(),
            60
        );
        let solution = repository(&format!("solutions/{problem}/accepted/{solution}"));
        let checked = desk.run(&["check", "-p", problem, &solution, "--tests", "j1"]);
        assert_eq!(
            checked.exits(0).stderr,
            "",
            "an invalid input gets a warning"
        );
    }
}

#[test]
fn when_fewer_inputs_exist_than_were_asked_for_all_are_written() {
    let desk = Desk::new();
    let ran = desk.run(&words("gen -p painter --out few --range n=1..2 --count 30"));
    ran.exits(0).says("only 18 distinct inputs, not 30");
    assert_eq!(inputs_in(&desk, "few").len(), 2 + 16);
}

#[test]
fn nothing_is_overwritten_without_force_and_seeds_do_not_collide() {
    let desk = Desk::new();
    let line = |more: &str| format!("gen -p painter --out t --count 3 {more}");
    desk.write("t/s1-002.out", "mine");
    let refused = desk.run(&words(&line("--seed 1")));
    refused.exits(2).says("s1-002.out").says("--force");
    assert_eq!(
        Vec::from_iter(files_in(desk.path("t")).into_values()),
        ["mine"]
    );
    desk.run(&words(&line("--seed 1 --force"))).exits(0);
    desk.run(&words(&line("--seed 2"))).exits(0);
    assert_eq!(inputs_in(&desk, "t").len(), 6);
    assert_ne!(desk.read("t/s1-002.out"), "mine");
}

#[test]
fn the_smallest_and_the_largest_size_are_among_the_tests() {
    let desk = desk_with("");
    desk.write("input.spec", "n in 1..2e5\na[n] in -1e9..1e9\n");
    let line = "gen --reference right.c --spec input.spec --out t --count 3";
    desk.run(&words(line)).exits(0);
    let inputs = inputs_in(&desk, "t");
    assert!(inputs[0].starts_with("1\n"));
    assert_eq!(inputs[1].split_whitespace().count(), 200_001);
}

#[test]
fn a_reference_that_crashes_leaves_no_tests_behind() {
    let desk = desk_with(&format!("if (n == 7) {CRASH}"));
    desk.write("input.spec", "n in 1..9");
    let ran = desk.run(&words("gen --reference a.c --spec input.spec --out t"));
    ran.exits(3).says("the reference failed");
    assert!(!desk.path("t").exists());
}

#[test]
fn without_a_folder_one_input_is_printed_with_the_seed_that_repeats_it() {
    let desk = Desk::new();
    let first = desk.run(&words("gen -p painter --range n=9..9")).exits(0);
    assert_eq!(first.stdout.lines().count(), 10);
    let again = format!("gen -p painter --range n=9..9 --{}", first.stderr);
    assert_eq!(desk.run(&words(&again)).exits(0).stdout, first.stdout);
}

#[test]
fn a_malformed_board_is_refused_with_its_line_and_cause() {
    let desk = Desk::new();
    for (problem, board, place, cause) in [
        (
            "flip-game",
            "bwwb\nbbw\nbwwb\nbwww\n",
            "b.in:2:",
            "expected 4 letters",
        ),
        (
            "flip-game",
            "bwwb\nbbwb\nbwxb\nbwww\n",
            "b.in:3:3",
            "found \"x\"",
        ),
        (
            "flip-game",
            "bwwb\nbbwb\nbwwb\nbwww\nwwww\n",
            "b.in:5:",
            "the end",
        ),
        ("painter", "16\n", "b.in:1:", "1..15"),
        ("painter", "", "b.in:1:", "the end of the input"),
    ] {
        let ran = desk
            .write("b.in", board)
            .run(&["solve", "-p", problem, "b.in"]);
        assert_eq!(ran.exits(2).says(place).says(cause).stdout, "");
    }
}

#[test]
fn line_ends_marks_and_spare_white_space_do_not_change_an_answer() {
    let utf16 = "\u{feff}bwwb\r\nbbwb\r\nbwwb\r\nbwww\r\n".encode_utf16();
    for board in [
        b"bwwb\nbbwb\nbwwb\nbwww".to_vec(),
        b"bwwb\r\nbbwb\r\nbwwb\r\nbwww\r\n".to_vec(),
        "\u{feff}bwwb\nbbwb\nbwwb\nbwww\n".into(),
        b"\n  bwwb \nbbwb\t\n\nbwwb\nbwww\n\n\n".to_vec(),
        utf16.flat_map(u16::to_le_bytes).collect(),
    ] {
        let ran = Ran::of(Desk::new().command(&words("solve -p poj1753")), board);
        assert_eq!(ran.exits(0).stdout, "4\n");
    }
}

#[test]
fn solve_explains_and_writes_answers_beside_their_inputs() {
    let desk = Desk::new();
    desk.write("t/1.in", "2\nww\nwy\n")
        .write("t/2.in", "1\ny\n");
    let explained = desk.run(&words("solve -p painter t/1.in --explain"));
    assert_eq!(explained.exits(0).stdout, "1\n[w] w\n w  y\n");
    desk.run(&words("solve -p painter t --write")).exits(0);
    assert_eq!([desk.read("t/1.out"), desk.read("t/2.out")], ["1\n", "0\n"]);
    let refused = desk.run(&words("solve -p painter --write"));
    refused.exits(2).says("new DIR --from");
}

#[test]
fn an_answer_replaces_its_own_file_and_no_other() {
    let desk = Desk::new();
    let wall = "1\nw\n";
    desk.write("a.in", wall)
        .write("a.out", "\x7fELF")
        .write("B.INP", wall)
        .write("B.OUT", "stale");
    desk.run(&words("solve -p painter a.in B.INP --write --force"))
        .exits(0);
    assert_eq!(
        ["a.out", "a.ans", "B.OUT"].map(|it| desk.read(it)),
        ["\x7fELF", "1\n", "1\n"]
    );

    desk.test("1", wall, "1\n").write("tests/2.in", "1\ny\n");
    std::os::unix::fs::symlink("1.out", desk.path("tests/2.out")).unwrap();
    desk.run(&words("solve -p painter tests --write"))
        .exits(2)
        .says("remove the link");
    assert_eq!(desk.read("tests/1.out"), "1\n");
}

/// `right.c` is the reference, and `a.c` prints 2n - 2.
fn doubling_problem() -> Desk {
    let desk = desk_with("n--;");
    let settings =
        "schema = 1\nreference = 'right.c'\nspec = 'n in 1..99'\n[[generate]]\nname = 'p'";
    desk.write("problem.toml", settings)
        .test("official", "22\n", "44\n");
    desk
}

#[test]
fn a_reference_that_fails_a_stored_test_is_trusted_by_no_command() {
    let desk = doubling_problem();
    desk.write("tests/new.in", "4\n").write("loose.in", "6\n");
    let before = files_in(desk.path(""));
    for command in [
        "solve --write",
        "solve --write loose.in",
        "solve --write --force loose.in",
        "gen --out made",
        "gen --all --force",
        "check right.c",
        "stress right.c --rounds 9 --save kept",
    ] {
        let ran = desk.run(&words(&format!("{command} --reference a.c")));
        ran.exits(2).says("official.out").says("correct a.c");
        assert_eq!(files_in(desk.path("")), before, "{command}");
    }
    desk.write("tests/new.out", "8\n");
    let ran = desk.run(&words("harden right.c --write --reference a.c"));
    ran.exits(2).says("correct a.c");
    assert!(!desk.path("tests/hardened-1.in").exists());
}

#[test]
fn an_answer_that_differs_is_replaced_only_by_force() {
    let desk = doubling_problem();
    desk.write("loose.in", "6\n").write("loose.out", "13\n");
    let refused = desk.run(&words("solve --write loose.in")).exits(2);
    refused.says("loose.out").says("--force");
    desk.write("loose.out", "12  \n");
    desk.run(&words("solve --write loose.in")).exits(0);
    assert_eq!(desk.read("loose.out"), "12  \n");
    desk.run(&words("solve --write loose.in --force")).exits(0);
    assert_eq!(desk.read("loose.out"), "12\n");
}

#[test]
fn a_brute_force_may_be_too_slow_for_a_stored_test_or_fail_one_outside_the_range() {
    let desk = doubling_problem();
    desk.test("small", "2\n", "4\n")
        .write("slow.c", doubler(&format!("if (n > 9) {SPIN}")))
        .write("narrow.c", doubler("if (n > 9) n = 0;"));
    let generate = |more: &str| desk.run(&words(&format!("gen --out made --count 2 {more}")));
    generate("--reference slow.c --range n=1..9 --time-limit 100ms").exits(0);
    generate("--reference narrow.c").exits(2);
    let excused = generate("--reference narrow.c --range n=1..9");
    excused.exits(0).says("fails tests/official.in");
    generate("--reference a.c --range n=30..39").exits(2);
}

#[test]
fn the_test_that_stress_offers_to_keep_is_run_by_the_next_plain_check() {
    let layouts: [&[&str]; 4] = [&[], &["tests/1"], &["1"], &["a1", "right1"]];
    for stored in layouts {
        let desk = desk_with("n += n == 7;");
        for name in stored {
            let answer = if *name == "right1" {
                "of another problem\n"
            } else {
                "2\n"
            };
            desk.write(format!("{name}.in"), "1\n")
                .write(format!("{name}.out"), answer);
        }
        let search =
            |more: &[&str]| desk.run(&stress("n in 1..9", &[&["--exhaustive"], more].concat()));
        let said = search(&[]).exits(1).stdout;
        let advice = words(said.split_once("Keep it: add ").unwrap().1);
        assert!(!search(&advice).exits(1).stdout.contains("--tests"));
        let checked = desk.run(&words("check a.c")).exits(1).says("stress-");
        checked.says(&format!(
            "{0} of {1}",
            stored.len().min(1),
            stored.len().min(1) + 1
        ));
    }
}

#[test]
fn stress_saves_over_no_answer_that_was_corrected() {
    let desk = desk_with("n += n == 7;");
    let save = || desk.run(&stress("n in 1..9", &["--exhaustive", "--save", "kept"]));
    save().exits(1);
    let answer = files_in(desk.path("kept")).pop_last().unwrap().0;
    desk.write(desk.path("kept").join(&answer), "mine\n");
    save().exits(1);
    let kept = files_in(desk.path("kept"));
    assert_eq!((kept.len(), &*kept[&answer]), (4, "mine\n"));
}

#[test]
fn a_new_problem_with_a_checker_or_an_interactor_verifies() {
    for role in ["checker", "interactor"] {
        let desk = Desk::new();
        desk.run(&["new", "p", &format!("--{role}")]).exits(0);
        assert!(desk.read("p/problem.toml").contains(role));
        desk.run(&words("verify -p p")).exits(0).says("2 solutions");
    }
}

#[test]
fn a_reference_that_declines_nearly_every_input_does_not_keep_gen_going() {
    let desk = Desk::new();
    desk.write("brute.c", doubler("if (n > 2) return 77;"));
    let arguments = words("gen --reference brute.c --out made --count 3 --seed 1 --spec");
    desk.run(&[&arguments[..], &["n in 1..1e9"]].concat())
        .exits(0)
        .says("took only 2 distinct inputs, not 3");
}
