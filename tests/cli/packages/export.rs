//! Exported packages, read back.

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
fn assert_judged_alike(desk: &Desk, format: &str, out: &str, expected: [(&str, f64); 4]) {
    desk.run(&["export", "--format", format, "--out", out])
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
        "kattis",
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
    for (format, file, protocol, source, near) in [
        (
            "kattis",
            "check.c",
            "testlib",
            checker(3, 2, testlib),
            ("PC", 50.0),
        ),
        (
            "problemtools",
            "check.c",
            "cms",
            checker(2, 3, CMS_RULING),
            ("PC", 50.0),
        ),
        (
            "domjudge",
            "check.c",
            "hustoj",
            checker(2, 3, "return 5 * (got != answer);"),
            ("WA", 0.0),
        ),
        (
            "kattis",
            "check.py",
            "testlib",
            python.to_owned(),
            ("PC", 50.0),
        ),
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
            format,
            "out.zip",
            [("AC", 100.0), ("RE", 0.0), ("WA", 40.0), near],
        );
    }
}

#[test]
fn an_interactive_example_is_exported_with_its_statement_and_no_samples() {
    let desk = Desk::new();
    let example = repository("examples/guess-number");
    let ran = desk.run(&[
        "export", "-p", &example, "--format", "kattis", "--out", "out",
    ]);
    ran.exits(0).says("no samples");
    let statement = desk.read("out/statement/problem.en.tex");
    assert!(statement.starts_with("\\problemname{}\n") && statement.contains("\\section*{"));
    assert_eq!(
        verdicts(&desk.json(&words("verify -p out"), 0)),
        ["AC", "WA"]
    );
}

#[test]
fn an_interactive_problems_inputs_are_exported_though_they_have_no_answers() {
    let example = repository("examples/guess-number");
    let ran = Desk::new().run(&["export", "-p", &example, "--out", "tests.zip"]);
    ran.exits(0).says("holds only the tests");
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

#[test]
fn the_spec_leaves_as_a_validator_that_holds_each_group_to_its_range() {
    let desk = problem(
        "spec = 'n in 1..50'\nsubtasks = [{ points = 40, range = ['n=1..9'] }, { points = 60, range = [] }]",
    );
    desk.write("tests/small one.in", " 4 \r\n");
    desk.run(&words("export --format kattis --out out"))
        .exits(0);
    assert_eq!(desk.read("out/data/secret/1-1/2-small_one.in"), "4\n");
    assert_eq!(
        scores(&desk.json(&words("verify -p out"), 0)),
        [100.0, 40.0, 0.0]
    );
    for group in ["1-1", "2-2"] {
        desk.write(format!("out/data/secret/{group}/9.in"), "10\n")
            .write(format!("out/data/secret/{group}/9.ans"), "20\n");
    }
    let faults = desk
        .run(&words("verify -p out"))
        .exits(1)
        .says("1-1/9.in: the validator");
    assert!(!faults.stdout.contains("2-2/9.in: the validator"));

    let export = |out| desk.run(&["export", "--format", "validator", "--out", out]);
    export("validate.cpp").exits(0);
    export("validate.cpp").exits(0);
    assert!(desk.read("validate.cpp").contains("int main("));
    export("near.c").exits(2).says("not an exported validator");
}

#[test]
fn domjudge_gets_its_flags_type_and_time_limit_where_its_importer_reads_them() {
    let desk = problem(&format!(
        "title = \"a\\u007f\\u0085\\u2028\\\"é\"\ntolerance = 0.5\n{SUBTASKS}"
    ));
    desk.run(&words("export --format domjudge --pass-fail --out out"))
        .exits(0)
        .says("no input validator");
    let settings = desk.read("out/problem.yaml");
    for line in [
        r#"name: "a\u007f\u0085\u2028\"é""#,
        "type: pass-fail",
        r#"validator_flags: "case_sensitive float_absolute_tolerance 5e-1 float_relative_tolerance 5e-1""#,
    ] {
        assert!(settings.lines().any(|it| it == line), "{settings}");
    }
    assert_eq!(desk.read("out/domjudge-problem.ini"), "timelimit='1'\n");
    desk.run(&words("check -p out near.c")).exits(0);
}
