//! `export --format kattis`, read back.

use super::foreign::{CMS_RULING, checker};
use super::scores;
use crate::own_problems::programs::*;
use crate::support::{Desk, has, repository};

fn problem(settings: &str) -> Desk {
    let desk = Desk::new();
    desk.write("problem.toml", format!("schema = 1\n{settings}"))
        .test("sample", "1\n", "2\n")
        .test("small one", "4\n", "8\n")
        .test("tall", "50\n", "100\n")
        .write("valid.c", doubler("return n > 50;"))
        .write("solutions/accepted/right.c", doubler(""))
        .write("solutions/runtime-error/crash.c", doubler(CRASH))
        .write("solutions/wrong-answer/digit.c", doubler("n %= 10;"))
        .write(
            "near.c",
            doubler(r#"return printf("%ld\n", 2 * n + (n == 4)) < 0;"#),
        );
    desk
}

/// Exports to `out`, which must verify, and give each program what the original gives it.
fn assert_judged_alike(desk: &Desk, out: &str, expected: [(&str, f64); 4]) {
    desk.run(&["export", "--format", "kattis", "--out", out])
        .exits(0);
    desk.run(&["verify", "-p", out])
        .exits(0)
        .says("3 solutions");
    let programs = "solutions/accepted/right.c solutions/runtime-error/crash.c solutions/wrong-answer/digit.c near.c";
    for name in [".", out] {
        let checked = desk.json(&words(&format!("check -p {name} {programs}")), 1);
        let rounded = scores(&checked).into_iter().map(f64::round);
        assert_eq!(
            Vec::from_iter(verdicts(&checked).into_iter().zip(rounded)),
            expected,
            "{name}"
        );
    }
}

const SUBTASKS: &str = "subtasks = [
    { name = 'small', points = 40, tests = ['s*'] },
    { name = 'all', points = 60, tests = ['*'] },
]";

#[test]
fn an_export_keeps_its_limits_and_its_validator_and_replaces_nothing() {
    let desk = problem("validator = 'valid.c'\nlimits = { time = '1500ms', memory = '100MB' }");
    assert_judged_alike(
        &desk,
        "out",
        [("AC", 100.0), ("RE", 0.0), ("WA", 67.0), ("WA", 67.0)],
    );
    let shown = desk.json(&words("show -p out"), 0);
    assert_eq!(
        [&shown["limits"]["time_ms"], &shown["limits"]["memory_kib"]],
        [1500, 100 * 1024]
    );
    assert_eq!(
        column(&shown["tests"], "name"),
        ["sample/1-sample", "secret/2-small_one", "secret/3-tall"]
    );

    desk.write("out/data/secret/4.in", "51\n")
        .write("out/data/secret/4.ans", "102\n");
    desk.run(&words("verify -p out"))
        .exits(1)
        .says("4.in: the validator");
    let again = desk.run(&words("export --format kattis --out out"));
    again.exits(2).says("not an empty folder");
    assert_eq!(desk.read("out/data/secret/4.in"), "51\n");
}

#[test]
fn subtasks_and_partial_credit_survive_in_each_protocol_and_language() {
    let testlib = r#"if (got == answer + 1) { fputs("points 0.5", stderr); return 7; } return got != answer;"#;
    let python = "import sys\ngot, answer = (int(open(it).read()) for it in sys.argv[2:4])\n\
                  print('points 0.5', file=sys.stderr)\nsys.exit({0: 0, 1: 7}.get(got - answer, 1))";
    for (file, protocol, source, near) in [
        ("check.c", "testlib", checker(3, 2, testlib), ("PC", 50.0)),
        ("check.c", "cms", checker(2, 3, CMS_RULING), ("PC", 50.0)),
        (
            "check.c",
            "hustoj",
            checker(2, 3, "return 5 * (got != answer);"),
            ("WA", 0.0),
        ),
        ("check.py", "testlib", python.to_owned(), ("PC", 50.0)),
    ] {
        if file.ends_with(".py") && !has("python3") {
            continue;
        }
        let desk = problem(&format!(
            "checker = {{ source = '{file}', protocol = '{protocol}' }}\n{SUBTASKS}"
        ));
        desk.write(file, source);
        assert_judged_alike(
            &desk,
            "out.zip",
            [("AC", 100.0), ("RE", 0.0), ("WA", 40.0), near],
        );
    }
}

#[test]
fn an_interactive_example_is_exported_with_a_warning_that_it_has_no_validator() {
    let desk = Desk::new();
    let example = repository("examples/guess-number");
    let ran = desk.run(&[
        "export", "-p", &example, "--format", "kattis", "--out", "out",
    ]);
    ran.exits(0).says("no input validator");
    assert_eq!(
        verdicts(&desk.json(&words("verify -p out"), 0)),
        ["AC", "WA"]
    );
}

#[test]
fn a_program_goes_with_what_it_includes_from_beside_it_and_from_a_library() {
    let desk = problem("validator = 'valid.c'");
    let with = |header: &str, body| format!("#include \"{header}\"\n{}", doubler(body));
    desk.write("valid.c", with("most.h", "return n > MOST;"))
        .write("../library/most.h", "#define MOST 50")
        .write("solutions/accepted/right.c", with("one.h", "n *= ONE;"))
        .write("solutions/accepted/one.h", "#define ONE 1");
    let export = "export --format kattis --out ../out";
    desk.run(&words(export)).exits(3).says("most.h");
    desk.run(&words(&format!("{export} --include ../library")))
        .exits(0);
    desk.run(&words("verify -p ../out"))
        .exits(0)
        .says("inputs valid");
}

#[test]
fn what_the_format_cannot_hold_is_refused_and_nothing_is_written() {
    for (settings, feature) in [
        ("files = { input = 'a.in' }", "input or output files"),
        ("compare = 'numbers'", "numbers alone"),
    ] {
        let desk = problem(settings);
        let ran = desk.run(&words("export --format kattis --out out"));
        ran.exits(2).says(feature);
        assert!(!desk.path("out").exists());
    }
}
