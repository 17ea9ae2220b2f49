//! Scored Kattis packages, and the finer points of the format.

use super::{package, scores};
use crate::own_problems::programs::*;
use crate::support::{Desk, has};

#[test]
fn solve_validates_each_stored_input_with_its_own_groups_flags() {
    let desk = Desk::new();
    let is_the_argument = "#include <stdio.h>\n#include <stdlib.h>
        int main(int count, char **words) { int n; scanf(\"%d\", &n); return 42 + (n != atoi(words[1])); }";
    desk.write("problem.yaml", "limits: {time_limit: 1}")
        .write("input_validators/valid.c", is_the_argument)
        .write("submissions/accepted/right.c", doubler(""));
    for n in ["1", "2"] {
        let flags = format!("input_validator_flags: {n}");
        desk.write(format!("data/secret/{n}/testdata.yaml"), flags)
            .write(format!("data/secret/{n}/a.in"), n);
    }
    desk.run(&["solve", "--write"]).exits(0);
    assert_eq!(desk.read("data/secret/1/a.ans"), "2\n");
}

#[test]
fn a_scored_package_verifies_its_partial_solutions_and_its_validators_scores() {
    let desk = package("type: scoring\nvalidation: custom score\nlimits: {time_limit: 1}");
    let validator = r#"
        long got = 0, answer; scanf("%ld", &got); fscanf(fopen(argv[2], "r"), "%ld", &answer);
        if (got < 1 || got > answer) return 43;
        fprintf(fopen(strcat(strcpy(malloc(999), argv[3]), "score.txt"), "w"), "%ld", got);
        return 42;"#;
    desk.write("p/output_validators/v.c", c(validator))
        .write(
            "p/data/testdata.yaml",
            "on_reject: continue\ngrader_flags: ignore_sample\nrange: 0 100",
        )
        .write(
            "p/submissions/partially_accepted/half.c",
            doubler("n = (n + 1) / 2;"),
        )
        .write("p/submissions/accepted/nearly.c", doubler("n -= n > 1;"));
    let verified = desk.json(&words("verify -p p"), 0);
    assert_eq!(verdicts(&verified), ["PC", "AC", "PC", "WA", "RE"]);
    assert_eq!(scores(&verified), [98.0, 100.0, 50.0, 0.0, 0.0]);

    desk.write("p/data/secret/testdata.yaml", "\nrange: 0 99");
    let ran = desk.run(&words("check -p p p/submissions/accepted/right.c"));
    ran.exits(3)
        .says("scores 100")
        .says("secret/testdata.yaml:2");
}

#[test]
fn with_worst_error_a_later_crash_outranks_a_wrong_answer() {
    let desk = package("limits: {time_limit: 1}");
    desk.write("a.c", doubler(&format!("if (n > 1) {CRASH} n++;")));
    for (settings, verdict) in [
        ("", "WA"),
        ("on_reject: continue\ngrader_flags: worst_error", "RE"),
    ] {
        desk.write("p/data/testdata.yaml", settings);
        assert_eq!(verdicts(&desk.json(&words("check -p p a.c"), 1)), [verdict]);
    }
}

#[test]
fn stderr_counts_towards_the_output_limit() {
    let desk = package("limits: {time_limit: 5, output: 1}");
    desk.write(
        "a.c",
        doubler("static char a[2 << 20]; fwrite(a, 1, sizeof a, stderr);"),
    );
    assert_eq!(verdicts(&desk.json(&words("check -p p a.c"), 1)), ["OLE"]);
}

#[test]
fn a_python_validator_may_be_a_package_and_a_submission_may_end_in_py3() {
    if !has("python3") {
        return;
    }
    let desk = package("problem_format_version: 2025-09\nlimits: {time_limit: 5}");
    let main = "import sys\nfrom rules.same import same\n\
                sys.exit(42 if same(sys.stdin, open(sys.argv[2])) else 43)";
    desk.write("p/output_validator/__init__.py", "")
        .write("p/output_validator/__main__.py", main)
        .write(
            "p/output_validator/rules/same.py",
            "def same(a, b): return a.read() == b.read()",
        )
        .write(
            "p/submissions/accepted/short.py3",
            "print(2 * int(input()))",
        );
    assert_eq!(
        verdicts(&desk.json(&words("verify -p p"), 0)),
        ["AC", "AC", "WA", "RE"]
    );
}

#[test]
fn cpp_is_built_with_a_newer_standard_than_the_usual() {
    let desk = package("limits: {time_limit: 1}");
    let source = format!("static_assert(__cplusplus > 201703L);\n{}", doubler(""));
    desk.write("p/submissions/accepted/modern.cpp", source);
    assert_eq!(verdicts(&desk.json(&words("verify -p p"), 0))[0], "AC");
}

#[test]
fn a_packages_own_grader_gives_the_score() {
    let desk = package("type: scoring\nlimits: {time_limit: 1}");
    let grader = r#"char verdict[9]; double score; int passed = 0;
        while (scanf("%8s %lf", verdict, &score) == 2) passed += !strcmp(verdict, "AC") && score > 0;
        printf("AC %d\n", passed * passed * atoi(argv[1]));"#;
    desk.write("p/graders/square.c", c(grader)).write(
        "p/data/testdata.yaml",
        "grading: custom\ngrader_flags: 25\non_reject: continue\nrange: 0 100",
    );
    let check = "check -p p p/submissions/accepted/right.c p/submissions/wrong_answer/small.c";
    let checked = desk.json(&words(check), 1);
    assert_eq!(
        (verdicts(&checked), scores(&checked)),
        (vec!["AC", "WA"], vec![100.0, 25.0])
    );
    desk.write("p/graders/square.c", doubler(""));
    desk.run(&words(check)).exits(3).says("the grader printed");
}

#[test]
fn included_files_join_a_submission_in_the_language_that_is_stated_for_it() {
    let desk =
        package("problem_format_version: 2025-09\nlimits: {time_limit: 1}\nconstants: {one: 1}");
    desk.write("p/include/c/one.h", "#define ONE {{one}}\n")
        .write(
            "p/submissions/submissions.yaml",
            "accepted/*.cpp: {language: c}",
        )
        .write(
            "p/submissions/accepted/c.cpp",
            format!(
                "#include \"one.h\"\n{}",
                doubler("long class = ONE; n *= class;")
            ),
        );
    assert_eq!(
        verdicts(&desk.json(&words("verify -p p"), 0)),
        ["AC", "AC", "WA", "RE"]
    );
}
