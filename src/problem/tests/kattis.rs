use std::time::Duration;

use super::{names, opened, refusal, text};
use crate::compare::{Comparison, TokenRules};
use crate::files::fixture::{self, assert_mentions};
use crate::problem::{Protocol, ReferenceSource, open};
use crate::units::MB;
use crate::verdict::Verdict;

const LEGACY: &str = "problem.yaml=";
const NEWER: &str = "problem.yaml=problem_format_version: 2025-09\n";

#[test]
fn samples_come_first_and_the_order_is_lexicographic() {
    let (_folder, problem) = opened(&[
        LEGACY,
        "data/secret/2.in",
        "data/secret/10.in",
        "data/secret/10-b.in",
        "data/secret/1g/a.in",
        "data/sample/z.in",
        "data/sample/z.ans",
        "data/sample/z.out",
        "data/invalid_input/bad.in",
    ]);
    assert_eq!(
        names(&problem),
        [
            "sample/z",
            "secret/10",
            "secret/10-b",
            "secret/1g/a",
            "secret/2"
        ]
    );
    assert!(
        problem.tests[0]
            .answer
            .as_ref()
            .unwrap()
            .path()
            .ends_with("z.ans")
    );
    assert_mentions(&problem.warning_texts()[0], &["invalid_input"]);
    assert_mentions(
        opened(&[LEGACY, "data/secret/1.ans"])
            .1
            .storage
            .fault
            .unwrap(),
        &["1.ans"],
    );
}

#[test]
fn limits_follow_each_versions_defaults() {
    let limits = |items: &[&str]| {
        let limits = opened(&[items, &["data/secret/1.in"]].concat()).1.limits;
        assert!(limits.no_allowances);
        (
            limits.time,
            limits.time_multiplier,
            limits.memory.unwrap() / MB,
            limits.output.unwrap() / MB,
        )
    };
    let time = Some(Duration::from_millis(1500));
    assert_eq!(
        limits(&["problem.yaml=# nothing\n"]),
        (None, Some(5.0), 2048, 8)
    );
    assert_eq!(limits(&[NEWER]), (None, Some(2.0), 2048, 8));
    let given = format!("{NEWER}name: 画家\nlimits: {{time_limit: 1.5, memory: 256, output: 1}}");
    assert_eq!(limits(&[&given]), (time, None, 256, 1));
    let draft = "problem.yaml=problem_format_version: 2023-07-draft\n\
                 limits:\n  time_multipliers:\n    ac_to_time_limit: 3 # safe\n";
    assert_eq!(limits(&[draft]).1, Some(3.0));
    assert_eq!(
        limits(&["problem.yaml=limits:\n  time_multiplier: 4"]).1,
        Some(4.0)
    );
    assert_eq!(limits(&[LEGACY, ".timelimit=1.5\n"]).0, time);
    assert_eq!(
        limits(&[LEGACY, "domjudge-problem.ini=name = a\ntimelimit='1.5'"]).0,
        time
    );
}

#[test]
fn a_groups_flags_follow_the_packages_and_are_inherited() {
    let (_folder, problem) = opened(&[
        "problem.yaml=validator_flags: case_sensitive",
        "data/sample/1.in",
        "data/secret/testdata.yaml=output_validator_flags: float_tolerance 1e-4",
        "data/secret/g/testdata.yaml=input_validator_flags: n 9",
        "data/secret/g/1.in",
    ]);
    let strict = TokenRules::default();
    let tolerant = TokenRules {
        absolute_tolerance: Some(1e-4),
        relative_tolerance: Some(1e-4),
        ..strict
    };
    assert_eq!(
        problem.tests[0].comparison,
        Some(Comparison::Kattis(strict))
    );
    assert_eq!(
        (problem.tests[1].comparison, problem.checking.comparison),
        (None, Comparison::Kattis(tolerant))
    );
    assert_eq!(problem.tests[1].validator_args, ["n", "9"]);
    assert!(
        problem
            .storage
            .new_tests
            .unwrap()
            .0
            .path()
            .ends_with("data/secret/g")
    );
    let caseless = TokenRules {
        ignore_case: true,
        ..strict
    };
    assert_eq!(
        opened(&[NEWER]).1.checking.comparison,
        Comparison::Kattis(caseless)
    );
}

#[test]
fn a_custom_validator_gets_its_arguments_as_written() {
    let (folder, problem) = opened(&[
        NEWER,
        "output_validator/check.cpp",
        "output_validator/check.h",
        "input_validators/v.py",
        "data/secret/test_group.yaml=output_validator_args: [007, no, 1.10, 'a b']\n\
         input_validator_args: {v: [-n, 5]}",
        "data/secret/1.in",
        "data/secret/2.in",
        "data/secret/2.yaml=output_validator_args: [own]",
    ]);
    assert_eq!(problem.checking.checker.unwrap().protocol, Protocol::Kattis);
    assert_eq!(problem.tests[0].checker_args, ["007", "no", "1.10", "a b"]);
    assert_eq!(problem.tests[1].checker_args, ["own"]);
    assert_eq!(problem.tests[1].validator_args, ["-n", "5"]);
    let replaced = open(folder.path(), Some(fixture::folder(&["x.in"]).path())).unwrap();
    assert_eq!(
        replaced.tests[0].checker_args,
        problem.tests[0].checker_args
    );
}

#[test]
fn the_output_validator_of_an_interactive_problem_is_its_interactor() {
    for items in [
        [
            "problem.yaml=validation: custom interactive",
            "output_validators/v/a.cpp",
        ],
        [
            &format!("{NEWER}type: [pass-fail, interactive]"),
            "output_validator/a.cpp",
        ],
    ] {
        let (_folder, problem) = opened(&items);
        assert!(problem.checking.interactor.is_some() && problem.checking.checker.is_none());
        assert_mentions(
            opened(&items[..1]).1.storage.fault.unwrap(),
            &["output_validator", "there is none"],
        );
    }
    let unused = opened(&[LEGACY, "output_validators/v.cpp"]).1;
    assert!(unused.checking.checker.is_none());
    assert_mentions(&unused.warning_texts()[0], &["validation: custom"]);
}

#[test]
fn submissions_get_their_verdicts_and_a_compiled_one_is_the_reference() {
    let (_folder, problem) = opened(&[
        &format!("{NEWER}name: {{sv: Summa, en: Sum}}"),
        "statement/problem.de.md",
        "statement/problem.en.tex",
        "submissions/submissions.yaml=accepted/b.cc:\n  model_solution: true",
        "submissions/accepted/a.py",
        "submissions/accepted/b.cc",
        "submissions/run_time_error/c.c",
        "input_validators/v.ctd",
    ]);
    assert_eq!(problem.title.unwrap(), "Sum");
    assert!(
        problem
            .statement
            .unwrap()
            .path()
            .ends_with("problem.en.tex")
    );
    assert!(
        matches!(problem.reference, Some(ReferenceSource::Program(it)) if it.path().ends_with("b.cc"))
    );
    let crashes = [
        Verdict::RuntimeError,
        Verdict::MemoryLimit,
        Verdict::OutputLimit,
    ];
    assert_eq!(problem.solutions[2].expected, crashes);
    assert!(problem.inputs.validators.is_empty());
    assert_mentions(&problem.warnings[0].message, &["v.ctd", "checktestdata"]);
}

#[test]
fn a_submission_that_would_be_misjudged_is_left_out_by_name() {
    let overrides =
        "submissions/submissions.yaml='{accepted,mixed}/x*':\n  use_for_time_limit: false";
    for (file, feature) in [
        ("a/run", "build or run"),
        ("a/lib/h.cpp", "subfolders"),
        ("a.py=#!/usr/bin/env python2\nprint 1", "Python 2"),
        ("a.py=n = int(input())\nprint n", "Python 2"),
        ("a.py=print(int(raw_input()))", "Python 2"),
        ("x1.c", "`use_for_time_limit`"),
    ] {
        let odd = format!("submissions/accepted/{file}");
        let (_folder, problem) = opened(&[NEWER, overrides, &odd, "submissions/accepted/z.c"]);
        assert_eq!(problem.solutions.len(), 1, "{file}");
        assert_mentions(&problem.warning_texts()[0], &["left out", feature]);
    }
}

#[test]
fn a_name_that_the_format_ignores_is_left_out_with_a_warning() {
    let (_folder, problem) = opened(&[
        LEGACY,
        "data/secret/1.in",
        "data/secret/1 copy.in",
        "data/secret/1 copy.ans",
        "data/secret/-old/2.in",
        "input_validators/v(1).py",
        "submissions/accepted/a.c++",
        "submissions/accepted/解.c",
    ]);
    assert_eq!(names(&problem), ["secret/1"]);
    assert_eq!(
        (problem.inputs.validators.len(), problem.solutions.len()),
        (0, 1)
    );
    assert_mentions(
        problem.warning_texts().join("\n"),
        &["1 copy.in", "-old", "v(1).py", "解.c"],
    );
}

#[test]
fn validators_get_a_minute_unless_the_package_says_otherwise() {
    let time = |items: &[&str]| opened(items).1.limits.helpers.time.unwrap().as_secs();
    assert_eq!(time(&[LEGACY]), 60);
    assert_eq!(time(&["problem.yaml=limits: {validation_time: 90}"]), 90);
}

#[test]
fn unsupported_features_are_refused_by_name() {
    for (setting, feature) in [
        ("type: [interactive, multi-pass]", "multi-pass"),
        ("type: submit-answer", "submit-answer"),
        ("type: pass-fail multi-pass", "multi-pass"),
        ("limits: {code: 1}", "limits.code"),
        ("limits: {time_resolution: 0.5}", "time_resolution"),
    ] {
        assert_mentions(
            refusal(&[&format!("{NEWER}{setting}")]),
            &["problem.yaml:2: ", feature],
        );
    }
    for (file, feature) in [
        ("static_validator/v.py", "static validators"),
        ("output_validator/v.py=print 1", "Python 2"),
        (
            "domjudge-problem.ini=timelimit=1\nspecial_compare=float",
            "special_compare",
        ),
        ("submissions/partially_accepted/a.c", "scoring"),
        ("data/secret/1.files/a", ".files"),
        ("data/secret/test_group.yaml=args: [a]", "command-line"),
        (
            "data/testdata.yaml=grader_flags: ignore_sample",
            "grader flags",
        ),
    ] {
        assert_mentions(refusal(&[NEWER, file]), &["does not support", feature]);
    }
    let two = [
        "problem.yaml=validation: custom",
        "output_validators/a.c",
        "output_validators/b.c",
    ];
    assert_mentions(refusal(&two), &["several output validators"]);
    assert_mentions(
        refusal(&["problem.yaml=validation: custom score"]),
        &["scoring"],
    );
}

#[test]
fn a_mistake_names_its_line_and_key() {
    for (lines, line, parts) in [
        ("limits:\n  memroy: 5", 3, ["`limits.memroy`", "`memory`"]),
        ("limits:\n  memory: 5MB", 3, ["`limits.memory`", "MiB"]),
        ("limits: 5", 2, ["`limits`", "keys"]),
        (
            "validator_flags: float_tolerance",
            2,
            ["`validator_flags`", "needs a number"],
        ),
        (
            "validator_flags: exact",
            2,
            ["`validator_flags`", "\"exact\""],
        ),
        (
            "problem_format_version: 2031-01",
            2,
            ["`problem_format_version`", "2025-09"],
        ),
        ("source: a: b", 2, ["source: a: b", "correct"]),
        ("name: again", 2, ["name", "duplicate"]),
    ] {
        let error = refusal(&[&format!("problem.yaml=name: Sum\n{lines}")]);
        assert_mentions(&error, &[&format!("problem.yaml:{line}: ")]);
        assert_mentions(&error, &parts);
    }
}

#[test]
fn keys_that_change_no_verdict_are_passed_over() {
    let settings = "problem.yaml=problem_format_version: draft
type: pass-fail interactive
source_url: https://example.org
ans_is_output: false
verified: today
comment: none
limits: {generator_time: 5, visualizer_time: 5}";
    let (_folder, problem) = opened(&[
        settings,
        "output_validator/a.c",
        "data/secret/test_group.yaml=answer_validator_args: [a]",
    ]);
    assert!(problem.checking.interactor.is_some() && problem.warnings.is_empty());
    let restricted = opened(&[&format!("{NEWER}languages: [cpp]")]).1;
    assert_mentions(&restricted.warnings[0], &["every language"]);
}

#[test]
fn domjudges_own_export_holds_the_program_that_it_names() {
    let ini = "domjudge-problem.ini=timelimit='1'\nspecial_run='sum_cmp'";
    let settings = "problem.yaml=validation: custom interactive";
    let (_folder, problem) = opened(&[settings, ini, "output_validators/sum_cmp/run"]);
    assert!(problem.checking.interactor.is_some());
    assert_mentions(
        refusal(&[settings, ini, "output_validators/other/a.c"]),
        &["special_run"],
    );
}

#[test]
fn python_3_is_not_taken_for_python_2() {
    for source in [
        "\"\"\"\nprint the sum\n\"\"\"\nprint (1)",
        "raw_input = input\nprint(raw_input())",
    ] {
        let (_folder, problem) = opened(&[LEGACY, &format!("submissions/accepted/a.py={source}")]);
        assert_eq!(problem.solutions.len(), 1, "{source}");
    }
}

#[test]
fn constants_are_filled_into_copies_of_programs_and_settings_but_not_tests() {
    let (_folder, problem) = opened(&[
        &format!("{NEWER}constants: {{n: 5, e: {{value: 1e-6, tex: small}}}}"),
        "output_validator/v.c={{n}} {{n.value}} {{e.tex}} {{other}}",
        "submissions/accepted/a.c={{n}}",
        "data/secret/test_group.yaml=output_validator_args: [{{e}}]",
        "data/secret/1.in={{n}}",
    ]);
    assert_eq!(
        text(&problem.checking.checker.unwrap().source),
        "5 5 small {{other}}"
    );
    assert_eq!(
        [
            text(&problem.solutions[0].source),
            text(&problem.tests[0].input)
        ],
        ["5", "{{n}}"]
    );
    assert_eq!(problem.tests[0].checker_args, ["1e-6"]);
}

#[test]
fn submissions_yaml_makes_folders_and_narrows_verdicts() {
    let rules = "submissions/submissions.yaml=accepted: {permitted: [TLE]}
mixed: {permitted: [AC, TLE]}
mixed/b: {required: [TLE], entrypoint: go.py, secret: {required: [TLE]}}";
    let (_folder, problem) = opened(&[
        NEWER,
        rules,
        "submissions/accepted/a.c",
        "submissions/mixed/b/go.py",
        "submissions/mixed/b/main.py",
        "submissions/mixed/c.c",
    ]);
    let allowed = |at: usize| {
        [Verdict::Accepted, Verdict::TimeLimit, Verdict::WrongAnswer]
            .map(|it| problem.solutions[at].expected.contains(&it))
    };
    assert_eq!(
        [0, 1, 2].map(allowed),
        [
            [false, true, false],
            [false, true, false],
            [true, true, false]
        ]
    );
    assert!(problem.solutions[1].source.path().ends_with("b/go.py"));
    assert_mentions(&problem.warnings[0], &["mixed/b.secret", "not checked"]);
}
