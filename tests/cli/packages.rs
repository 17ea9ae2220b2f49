//! Other judges' packages, opened as they are.

mod export;
mod foreign;
mod kattis;

use std::fs::{self, File};
use std::io::Write;

use zip::write::SimpleFileOptions;

use crate::own_problems::programs::*;
use crate::support::Desk;

fn package(settings: &str) -> Desk {
    let desk = Desk::new();
    desk.write("p/problem.yaml", settings)
        .write("p/data/sample/1.in", "1\n")
        .write("p/data/sample/1.ans", "2\n")
        .write("p/data/secret/large/1.in", "50\n")
        .write("p/data/secret/large/1.ans", "100\n")
        .write(
            "p/input_validators/range.c",
            doubler("return n <= 50 ? 42 : 43;"),
        )
        .write("p/submissions/accepted/right.c", doubler(""))
        .write("p/submissions/run_time_error/crash.c", doubler(CRASH))
        .write("p/submissions/wrong_answer/small.c", doubler("n %= 10;"));
    desk
}

fn scores(document: &serde_json::Value) -> Vec<f64> {
    let submissions = document["submissions"].as_array().unwrap().iter();
    submissions
        .map(|it| it["score"].as_f64().unwrap())
        .collect()
}

/// Zips `p` as `p.zip`, with `p` as its top folder.
fn zip_up(desk: &Desk) {
    let mut zip = zip::ZipWriter::new(File::create(desk.path("p.zip")).unwrap());
    for (name, text) in files_in(desk.path("p")) {
        let name = format!("p/{}", name.display());
        zip.start_file(name, SimpleFileOptions::default()).unwrap();
        zip.write_all(text.as_bytes()).unwrap();
    }
    zip.finish().unwrap();
}

#[test]
fn a_package_of_either_version_verifies_as_a_folder_and_as_a_zip_and_is_unchanged() {
    let modern = "problem_format_version: 2025-09\nlimits: {time_limit: 2.5, memory: 128}";
    for (settings, time_ms) in [
        ("name: Double\nlimits: {memory: 128}", 1000),
        (modern, 2500),
    ] {
        let desk = package(settings);
        zip_up(&desk);
        let before = (
            files_in(desk.path("p")),
            fs::read(desk.path("p.zip")).unwrap(),
        );
        for name in ["p", "p.zip"] {
            let verified = desk.json(&["verify", "-p", name], 0);
            assert_eq!(verdicts(&verified), ["AC", "WA", "RE"]);
            let first = &verified["submissions"][0];
            assert_eq!(first["limits"]["time_ms"], time_ms);
            assert_eq!(first["limits"]["memory_kib"], 128 * 1024);
            assert_eq!(
                column(&first["tests"], "name"),
                ["sample/1", "secret/large/1"]
            );
        }
        let after = (
            files_in(desk.path("p")),
            fs::read(desk.path("p.zip")).unwrap(),
        );
        assert!(before == after);
    }
}

#[test]
fn a_legacy_time_limit_is_five_times_the_slowest_accepted_rounded_up() {
    let desk = package("name: Double");
    let slow = doubler("while (n > 1 && clock() < CLOCKS_PER_SEC * 0.22) {}");
    desk.write(
        "p/submissions/accepted/slow.c",
        format!("#include <time.h>\n{slow}"),
    )
    .write("a.c", doubler(""));
    for (options, time_ms) in [("", 2000), ("--time-limit 700ms", 700)] {
        let checked = desk.json(&words(&format!("check -p p a.c {options}")), 0);
        assert_eq!(checked["submissions"][0]["limits"]["time_ms"], time_ms);
    }
}

#[test]
fn an_interactive_package_with_no_answers_has_its_time_limit_measured_too() {
    let desk = Desk::new();
    let slow = c(r#"while (clock() < CLOCKS_PER_SEC * 0.22) {} puts("done");"#);
    desk.write("p/problem.yaml", "validation: custom interactive")
        .write("p/data/secret/1.in", "")
        .write(
            "p/output_validators/v.c",
            c(r#"char said[9] = ""; scanf("%8s", said); return strcmp(said, "done") ? 43 : 42;"#),
        )
        .write(
            "p/submissions/accepted/a.c",
            format!("#include <time.h>\n{slow}"),
        );
    let verified = desk.json(&words("verify -p p"), 0);
    assert_eq!(verified["submissions"][0]["limits"]["time_ms"], 2000);
}

#[test]
fn the_default_validator_ignores_case_and_follows_its_flags() {
    for (flags, code) in [
        ("", 1),
        ("float_tolerance 1e-2", 0),
        ("float_tolerance 1e-2 case_sensitive", 1),
    ] {
        let desk = Desk::new();
        desk.write("p/problem.yaml", format!("validator_flags: '{flags}'"))
            .write("p/data/secret/1.in", "")
            .write("p/data/secret/1.ans", "Yes 0.5\n")
            .write("a.c", c(r#"puts("YES\n0.501");"#));
        desk.run(&words("check -p p a.c --time-limit 1s"))
            .exits(code);
    }
}

#[test]
fn an_answer_is_compared_as_it_is_stored() {
    let desk = Desk::new();
    desk.write("p/problem.yaml", "validator_flags: space_change_sensitive")
        .write("p/data/secret/1.in", "")
        .write("p/data/secret/1.ans", "a\r\nb")
        .write("same.c", c(r#"printf("a\r\nb");"#))
        .write("clean.c", c(r#"puts("a\nb");"#));
    let checked = desk.json(&words("check -p p same.c clean.c --time-limit 1s"), 1);
    assert_eq!(verdicts(&checked)[0], "AC");
    assert_ne!(verdicts(&checked)[1], "AC");
}

#[test]
fn programs_in_a_language_that_is_not_set_up_are_skipped_and_named() {
    let desk = package("name: Double");
    desk.write("p/submissions/accepted/a.kt", "fun main() {}")
        .write("p/input_validators/v.hs", "main = return ()");
    let ran = desk.run(&words("verify -p p")).exits(0);
    ran.says("3 solutions; 1 skipped")
        .says("v.hs does not check the inputs");
}

#[test]
fn verify_warns_of_an_input_that_its_validator_saw_only_cleaned() {
    let desk = package("name: Double");
    desk.write("p/data/sample/1.in", "1\r\n");
    desk.run(&words("verify -p p"))
        .exits(0)
        .says("sample/1.in: the validator got a cleaned copy");
}

#[test]
fn an_output_validator_in_a_folder_gets_its_groups_arguments() {
    let desk = package("problem_format_version: 2025-09\nlimits: {time_limit: 1}");
    let validator = r#"
        long got, answer; scanf("%ld", &got); fscanf(fopen(argv[2], "r"), "%ld", &answer);
        return labs(got - answer) <= (argc > 4 ? atol(argv[4]) : 0) ? RIGHT : 43;"#;
    desk.write("p/output_validator/codes.h", "#define RIGHT 42\n")
        .write(
            "p/output_validator/near.c",
            format!("#include \"codes.h\"\n{}", c(validator)),
        )
        .write(
            "p/data/secret/test_group.yaml",
            "output_validator_args: ['2']",
        )
        .write("a.c", doubler("n++;"));
    let checked = desk.json(&words("check -p p a.c"), 1);
    assert_eq!(
        column(&checked["submissions"][0]["tests"], "verdict"),
        ["WA", "AC"]
    );
}

#[test]
fn an_invalid_input_or_a_misfiled_submission_does_not_verify() {
    let desk = package("name: Double");
    desk.write("p/data/secret/large/2.in", "51\n")
        .write("p/data/secret/large/2.ans", "102\n")
        .write("p/submissions/wrong_answer/fine.c", doubler(""));
    let ran = desk.run(&words("verify -p p")).exits(1);
    ran.says("p/data/secret/large/2.in: the validator")
        .says("fine.c  AC  but it is filed as WA");
}

#[test]
fn a_package_is_stressed_against_its_accepted_submission() {
    let desk = package("name: Double");
    let arguments = words("stress -p p p/submissions/wrong_answer/small.c --keep-going --spec");
    let found = desk.json(&[&arguments[..], &["n in 1..99"]].concat(), 1);
    assert_eq!(failing_input(&found), "10\n");
}

#[test]
fn a_zip_is_read_only_and_its_copy_is_not() {
    let desk = package("name: Double");
    zip_up(&desk);
    let ran = desk.run(&words("solve -p p.zip --write"));
    ran.exits(2).says("new DIR --from");
    desk.run(&words("new copy --from p.zip")).exits(0);
    desk.write("copy/data/secret/new.in", "7\n");
    desk.run(&words("solve -p copy --write")).exits(0);
    assert_eq!(desk.read("copy/data/secret/new.ans"), "14\n");
    desk.run(&words("verify -p copy")).exits(0);
}

#[test]
fn an_unsupported_feature_or_a_mistake_is_named_with_its_line() {
    for (settings, named) in [
        ("type: submit-answer", "submit-answer"),
        ("limits: {memory: lots}", "memory"),
    ] {
        let ran = package(&format!("name: Double\n{settings}")).run(&words("verify -p p"));
        ran.exits(2).says("p/problem.yaml:2").says(named);
    }
}

#[test]
fn another_systems_settings_get_a_warning_and_its_tests_are_judged() {
    let desk = desk_with("");
    desk.write("p/problem.xml", "<problem/>")
        .write("p/tests/01", "4\n")
        .write("p/tests/01.a", "8\n");
    let ran = desk.run(&words("check -p p a.c")).exits(0);
    ran.says("problem.xml")
        .says("--time-limit")
        .says("1 of 1 test");
}

#[test]
fn nothing_is_judged_under_limits_that_are_not_the_problems() {
    let desk = desk_with("");
    desk.write(
        "p/config.yml",
        "1.in: {timeLimit: 2000, memoryLimit: 524288}",
    )
    .write("p/1.in", "4\n")
    .write("p/1.out", "8\n")
    .write("k/problem.yaml", "")
    .write("k/data/secret/1.in", "4\n")
    .write("k/data/secret/1.ans", "8\n");
    for (problem, cause) in [
        ("p", "config.yml"),
        ("k", "depends on an accepted solution"),
    ] {
        let check = format!("check -p {problem} a.c");
        desk.run(&words(&check)).exits(2).says(cause);
        desk.run(&words(&format!(
            "{check} --time-limit 2s --memory-limit 512MB"
        )))
        .exits(0);
    }
}

#[test]
fn a_package_with_no_tests_says_so_before_it_asks_for_a_time_limit() {
    let desk = Desk::new();
    desk.write("p/problem.yaml", "");
    desk.run(&words("verify -p p")).exits(2).says("no tests");
    desk.write("p/data/secret/1.ans", "2\n");
    desk.run(&words("verify -p p")).exits(2).says("no input");
}
