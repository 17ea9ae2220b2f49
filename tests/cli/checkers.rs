//! Checker programs, in each protocol.

use crate::own_problems::programs::*;
use crate::support::Desk;

/// Each takes any number of the answer's magnitude, crashes on 13, and gives half for 0.
const TESTLIB: &str = r#"
    long n, got, answer;
    if (argc != 4 || fscanf(fopen(argv[1], "r"), "%ld", &n) != 1) return 3;
    if (fscanf(fopen(argv[3], "r"), "%ld", &answer) != 1 || answer != 2 * n) return 3;
    if (fscanf(fopen(argv[2], "r"), "%ld", &got) != 1) return 2;
    if (got == 13) abort();
    if (got == 0) return fputs("points 0.5 halfway", stderr), 7;
    if (labs(got) != answer) return fprintf(stderr, "%ld is off", got), 1;"#;
const KATTIS: &str = r#"
    long n, got, answer; char path[4096];
    if (argc != 4 || fscanf(fopen(argv[1], "r"), "%ld", &n) != 1) return 1;
    if (fscanf(fopen(argv[2], "r"), "%ld", &answer) != 1 || answer != 2 * n) return 1;
    if (scanf("%ld", &got) != 1) return 43;
    if (got == 13) abort();
    if (got == 0) return 0;
    if (labs(got) == answer) return 42;
    sprintf(path, "%sjudgemessage.txt", argv[3]);
    fprintf(fopen(path, "w"), "%ld is off", got);
    return 43;"#;
const PROTOCOLS: [(&str, &str); 2] = [("testlib", TESTLIB), ("kattis", KATTIS)];

fn problem(protocol: &str, checker: &str) -> Desk {
    let desk = desk_with("n = -n;");
    let settings = format!(
        "schema = 1\nreference = 'right.c'\nspec = 'n in 1..9'\n\
         checker = {{ source = 'check.c', protocol = '{protocol}' }}"
    );
    desk.write("problem.toml", settings)
        .write("check.c", c(checker))
        .write("wrong.c", doubler("if (n > 3) n++;"))
        .write("unlucky.c", c(r#"puts("13");"#))
        .write("zero.c", c(r#"puts("0");"#))
        .write("silent.c", c(""))
        .test("1", "2\n", "4\n")
        .test("2", "5\n", "10\n");
    desk
}

#[test]
fn a_checker_accepts_another_right_answer_and_explains_a_wrong_one() {
    for (protocol, checker) in PROTOCOLS {
        let desk = problem(protocol, checker);
        let checked = desk.json(&words("check a.c wrong.c"), 1);
        assert_eq!(verdicts(&checked), ["AC", "WA"], "{protocol}");
        assert_eq!(
            checked["submissions"][1]["tests"][1]["message"],
            "12 is off"
        );
        desk.run(&words("stress a.c --exhaustive")).exits(0);
        assert_eq!(
            failing_input(&desk.json(&words("stress wrong.c --keep-going"), 1)),
            "4\n"
        );
    }
}

#[test]
fn a_crashing_checker_is_the_judges_failure() {
    for (protocol, checker) in PROTOCOLS {
        let desk = problem(protocol, checker);
        let ran = desk.run(&words("check unlucky.c wrong.c --json")).exits(3);
        let checked = ran.says("the checker check.c failed").json();
        assert_eq!(verdicts(&checked), ["JE", "WA"], "{protocol}");
        assert!(desk.json(&words("stress unlucky.c"), 3)["counterexample"].is_null());
    }
}

#[test]
fn a_testlib_checker_gives_presentation_errors_and_partial_credit() {
    let checked = problem("testlib", TESTLIB).json(&words("check silent.c zero.c"), 1);
    assert_eq!(verdicts(&checked), ["PE", "PC"]);
    assert_eq!(checked["submissions"][1]["score"], 50.0);
}

#[test]
fn exit_code_zero_from_a_kattis_checker_accepts_nothing() {
    let ran = problem("kattis", KATTIS).run(&words("check zero.c"));
    ran.exits(3).says("JE").says("42 or 43");
}

#[test]
fn a_checker_that_does_not_compile_is_the_judges_failure() {
    let checked = problem("testlib", "not C").json(&words("check a.c"), 3);
    assert_eq!(verdicts(&checked), ["JE"]);
    let ran = problem("testlib", "\n#include \"testlib.h\"\n").run(&words("check a.c"));
    ran.exits(3).says("--include");
}

#[test]
fn an_exception_in_a_python_checker_is_not_a_wrong_answer() {
    if !crate::support::has("python3") {
        return;
    }
    let desk = problem("testlib", "");
    desk.write("check.py", "print(1 // 0)");
    let ran = desk.run(&words("check a.c --checker check.py"));
    ran.exits(3).says("ZeroDivisionError");
}

#[test]
fn an_exception_that_a_kattis_checker_only_logs_changes_no_ruling() {
    if !crate::support::has("python3") {
        return;
    }
    let checker = "import sys, traceback\ntry: assert input() == '4'\n\
        except AssertionError: traceback.print_exc(); sys.exit(43)\nsys.exit(42)";
    let desk = problem("kattis", "");
    let settings = desk.read("problem.toml").replace("check.c", "check.py");
    desk.write("problem.toml", settings)
        .write("check.py", checker);
    let checked = desk.json(&words("check right.c"), 1);
    let tests = &checked["submissions"][0]["tests"];
    assert_eq!(column(tests, "verdict"), ["AC", "WA"]);
}

#[test]
fn a_go_checker_that_its_runtime_ends_gives_no_presentation_error() {
    if crate::support::has("go") {
        let desk = problem("testlib", "");
        desk.write("check.go", "package main\nfunc main() { select {} }");
        let ran = desk.run(&words("check a.c --checker check.go"));
        ran.exits(3).says("deadlock");
    }
}

#[test]
fn what_only_looks_like_acceptance_is_the_checkers_failure() {
    let another_pass = r#"fopen("nextpass.in", "w"); return 42;"#;
    for (protocol, checker, cause) in [
        ("kattis", another_pass, "another pass"),
        ("cms", r#"puts("1 word is wrong");"#, "must give a score"),
    ] {
        let ran = problem(protocol, checker).run(&words("check a.c"));
        ran.exits(3).says(cause);
    }
}

#[test]
fn the_options_replace_the_problems_checker() {
    let desk = problem("kattis", KATTIS);
    desk.write("lenient.c", c(r#"return fgetc(fopen(argv[2], "r")) < 0;"#));
    desk.run(&words("check wrong.c --checker lenient.c"))
        .exits(0);
    desk.run(&words("check a.c --compare tokens")).exits(1);
}

#[test]
fn points_are_read_from_a_line_of_their_own_and_never_guessed() {
    let desk = problem(
        "testlib",
        r#"return fputs("points 0.25\npoints are collinear\npartially correct (1 of 4)", stderr), 7;"#,
    );
    assert_eq!(
        desk.json(&words("check a.c"), 1)["submissions"][0]["score"],
        25.0
    );
    for unclear in ["half", r"points 0.5\npoints 1 and 2 coincide"] {
        let desk = problem(
            "testlib",
            &format!(r#"return fputs("{unclear}", stderr), 7;"#),
        );
        desk.run(&words("check a.c"))
            .exits(3)
            .says("exactly one line");
    }
}

#[test]
fn what_a_checker_logs_is_not_taken_for_its_points_and_does_not_hide_its_reason() {
    let desk = problem("testlib", r#"return fputs("1\npoints 0.25", stderr), 7;"#);
    let checked = desk.json(&words("check a.c"), 1);
    assert_eq!(checked["submissions"][0]["score"], 25.0);
    let log = r#"fputs("1\n2\n3\n4\n5\nthe reason\n", fopen("judgemessage.txt", "w"));"#;
    for (code, exit) in [(43, 1), (9, 3)] {
        let desk = problem("kattis", &format!("{log} return {code};"));
        desk.run(&words("check a.c")).exits(exit).says("the reason");
    }
}

#[test]
fn points_on_an_uncertain_scale_are_never_silently_full_marks() {
    let desk = problem(
        "testlib",
        r#"return fputs("partially correct (0) ", stderr), 0;"#,
    );
    desk.run(&words("check a.c")).exits(3).says("quitp");
    let desk = problem("testlib", r#"return fputs("points 40", stderr), 7;"#);
    let ran = desk.run(&words("check a.c --json")).exits(1);
    let checked = ran.says("`points 1` is full marks").json();
    assert_eq!(checked["submissions"][0]["score"], 40.0);
}

#[test]
fn a_validator_that_crashes_has_not_rejected_the_input() {
    let desk = desk_with("");
    let validator = r#"int n; scanf("%d", &n); if (n == 5) *(volatile int *)0 = 1;"#;
    desk.write("validate.c", c(validator)).write(
        "problem.toml",
        "schema = 1\nreference = 'right.c'\nspec = 'n in 1..9'\nvalidator = 'validate.c'",
    );
    desk.run(&words("stress a.c --exhaustive"))
        .exits(3)
        .says("the validator failed (segmentation fault)");
}

#[test]
fn points_out_of_range_are_answered_with_the_range() {
    let desk = problem("testlib", r#"return fputs("points -5", stderr), 7;"#);
    desk.run(&words("check a.c")).exits(3).says("from 0 to 100");
}

#[test]
fn a_checker_that_accepts_anything_is_refused_by_check_verify_and_grade() {
    let swapped = r#"long n, got; fscanf(fopen(argv[1], "r"), "%ld", &n);
        fscanf(fopen(argv[3], "r"), "%ld", &got); return got != 2 * n;"#;
    for (checker, is_named) in [(swapped, true), (r#"puts("0.0");"#, true), (TESTLIB, false)] {
        let desk = problem("testlib", checker);
        desk.write("class/ann.c", doubler(""));
        for command in ["check right.c", "verify", "grade class"] {
            let said = desk
                .run(&words(command))
                .exits(if is_named { 3 } else { 0 })
                .stderr;
            assert_eq!(
                said.contains("the checker check.c accepts"),
                is_named,
                "{command}: {said}"
            );
        }
    }
}
