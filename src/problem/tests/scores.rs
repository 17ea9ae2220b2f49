//! Each expected score is worked out by hand from the format's own rules.

use super::{no_grader, opened, refusal, scored};
use crate::files::fixture::assert_mentions;
use crate::problem::TestScore;
use crate::verdict::Verdict::*;

const SCORING: &str = "problem.yaml=type: scoring";
const NEWER: &str = "problem.yaml=problem_format_version: 2025-09\ntype: scoring";

#[test]
fn a_subtask_earns_nothing_unless_all_that_it_depends_on_is_passed() {
    let settings = "problem.toml=schema = 1
        subtasks = [
            { points = 10, tests = 'a' },
            { points = 30, tests = 'b', depends_on = [1] },
            { points = 60, tests = 'c', depends_on = ['2'] },
        ]
        expected_scores = { 'time-limit/s.c' = [10, 40] }";
    let (_folder, problem) =
        opened(&[settings, "a.in", "b.in", "c.in", "solutions/time-limit/s.c"]);
    for (letters, score) in [("AAA", 100.0), ("AAh", 70.0), ("AhA", 25.0), ("WAA", 0.0)] {
        assert_eq!(scored(&problem, letters).0, score, "{letters}");
    }
    let fits = [0.0, 10.0, 40.0, 40.1].map(|it| problem.solutions[0].may_score(it));
    assert_eq!(fits, [false, true, true, false]);
}

#[test]
fn the_default_grader_follows_its_flags() {
    for (settings, letters, expected) in [
        ("", "AAAA", (40.0, Some(Accepted))),
        ("", "AWRA", (0.0, Some(WrongAnswer))),
        ("on_reject: continue", "AWTR", (0.0, Some(RuntimeError))),
        (
            "on_reject: continue\ngrader_flags: first_error",
            "ATRA",
            (0.0, Some(TimeLimit)),
        ),
        ("grader_flags: always_accept", "AAWA", (20.0, None)),
        (
            "grader_flags: always_accept\nreject_score: 1",
            "AAWA",
            (21.0, None),
        ),
        (
            "on_reject: continue\ngrader_flags: always_accept",
            "AAWA",
            (30.0, None),
        ),
        (
            "on_reject: continue\ngrader_flags: always_accept avg",
            "AWWW",
            (2.5, None),
        ),
        (
            "on_reject: continue\ngrader_flags: min max accept_if_any_accepted",
            "WWAW",
            (10.0, Some(Accepted)),
        ),
        (
            "on_reject: continue\ngrader_flags: accept_if_any_accepted",
            "WTWW",
            (0.0, Some(TimeLimit)),
        ),
        ("range: 0 39", "AAAA", (40.0, Some(JudgeError))),
    ] {
        let settings = format!("data/secret/testdata.yaml=accept_score: 10\n{settings}");
        let tests = ["1", "2", "3", "4"].map(|it| format!("data/secret/{it}.in"));
        let (_folder, problem) = opened(&[
            SCORING, &settings, &tests[0], &tests[1], &tests[2], &tests[3],
        ]);
        assert_eq!(scored(&problem, letters), expected, "{settings}");
    }
}

#[test]
fn groups_are_subtasks_and_samples_can_be_ignored() {
    let (_folder, problem) = opened(&[
        SCORING,
        "data/testdata.yaml=on_reject: continue\ngrader_flags: ignore_sample\nrange: 0 100",
        "data/sample/1.in",
        "data/secret/testdata.yaml=grader_flags: accept_if_any_accepted",
        "data/secret/a/testdata.yaml=grader_flags: min\naccept_score: 30",
        "data/secret/a/1.in",
        "data/secret/a/2.in",
        "data/secret/b/testdata.yaml=grader_flags: min\naccept_score: 70",
        "data/secret/b/1.in",
    ]);
    let subtasks = Vec::from_iter(
        problem
            .subtasks()
            .into_iter()
            .map(|it| (&*it.name, it.points)),
    );
    assert_eq!(subtasks, [("secret/a", 30.0), ("secret/b", 70.0)]);
    assert_eq!(scored(&problem, "WAAA"), (100.0, Some(Accepted)));
    assert_eq!(scored(&problem, "AAWA"), (70.0, None));
}

#[test]
fn a_validators_score_counts_only_where_the_package_says_so() {
    for (validation, expected) in [
        ("custom score", (7.5, Some(PartialCredit))),
        ("custom", (1.0, Some(Accepted))),
    ] {
        let (_folder, problem) = opened(&[
            &format!("{SCORING}\nvalidation: {validation}"),
            "output_validators/v.c",
            "data/testdata.yaml=range: 0 10",
            "data/secret/1.in",
        ]);
        let score = problem.score(
            &[Some(TestScore::new(Accepted, 1.0, Some(7.5)))],
            1,
            &no_grader,
        );
        assert_eq!((score.points, score.verdict), expected);
    }
}

#[test]
fn a_pass_fail_package_that_goes_on_after_a_failure_gets_the_worst_error() {
    let settings = "data/testdata.yaml=on_reject: continue\ngrader_flags: worst_error";
    let (_folder, problem) = opened(&[
        "problem.yaml=",
        settings,
        "data/secret/1.in",
        "data/secret/2.in",
    ]);
    assert_eq!(scored(&problem, "WT"), (0.0, Some(TimeLimit)));
    assert!(problem.needs_every_test() && problem.warning_texts().is_empty());
}

#[test]
fn the_newer_format_scores_by_max_score_and_required_groups() {
    let (_folder, problem) = opened(&[
        NEWER,
        "data/sample/1.in",
        "data/secret/a/test_group.yaml=max_score: 20\nrequire_pass: sample",
        "data/secret/a/1.in",
        "data/secret/b/test_group.yaml=max_score: 80\nscore_aggregation: sum\nrequire_pass: [secret/a]",
        "data/secret/b/1.in",
        "data/secret/b/2.in",
        "submissions/submissions.yaml=wrong_answer/*.{c,py}:\n  score: 60",
        "submissions/wrong_answer/a.c",
    ]);
    for (letters, score) in [
        ("AAAA", 100.0),
        ("AAWA", 60.0),
        ("AWAA", 0.0),
        ("WAAA", 0.0),
    ] {
        assert_eq!(scored(&problem, letters).0, score, "{letters}");
    }
    assert_eq!(problem.solutions[0].score, Some(60.0..=60.0));
}

#[test]
fn the_newer_format_ignores_a_samples_score_and_allows_no_test_outside_a_group() {
    let mut items = vec![
        NEWER,
        "output_validator/v.c",
        "data/sample/1.in",
        "data/secret/a/test_group.yaml=max_score: 100\nrequire_pass: sample",
        "data/secret/a/1.in",
    ];
    assert_eq!(scored(&opened(&items).1, "hA"), (100.0, None));
    items.push("data/secret/b/1.in");
    assert_mentions(refusal(&items), &["b/1.in", "in no group"]);
}

#[test]
fn scoring_that_is_not_supported_or_is_mistaken_is_named_with_its_line() {
    for (items, parts) in [
        (
            [
                "problem.yaml=type: scoring\ngrading: {objective: min}",
                "data/secret/1.in",
            ],
            ["yaml:2: ", "less is better"],
        ),
        (
            [NEWER, "data/secret/test_group.yaml=max_score: unbounded"],
            ["yaml:1: ", "unbounded"],
        ),
        (
            [SCORING, "data/testdata.yaml=\nrange: 100"],
            ["yaml:2: ", "0 100"],
        ),
        (
            [SCORING, "data/testdata.yaml=grader_flags: mean"],
            ["yaml:1: ", "avg"],
        ),
        (
            [SCORING, "data/testdata.yaml=max_score: 5"],
            ["yaml:1: ", "newer format"],
        ),
    ] {
        assert_mentions(refusal(&items), &parts);
    }
}

#[test]
fn an_early_drafts_groups_are_scored_as_the_newer_formats_are() {
    let (_folder, problem) = opened(&[
        NEWER,
        "data/secret/testdata.yaml=scoring: {aggregation: sum}",
        "data/secret/a/testdata.yaml=scoring: {score: 30, aggregation: min}",
        "data/secret/a/1.in",
        "data/secret/b/testdata.yaml=scoring: {score: 70, aggregation: min}",
        "data/secret/b/1.in",
        "data/secret/b/2.in",
    ]);
    assert_eq!(
        [scored(&problem, "AAW").0, scored(&problem, "WAA").0],
        [30.0, 70.0]
    );
}

#[test]
fn a_failure_skips_the_rest_of_its_group_only_where_the_group_breaks() {
    let (_folder, problem) = opened(&[
        SCORING,
        "data/testdata.yaml=on_reject: continue\ngrader_flags: always_accept",
        "data/secret/a/testdata.yaml=on_reject: break\ngrader_flags: min",
        "data/secret/a/1.in",
        "data/secret/a/2.in",
        "data/secret/b/1.in",
        "data/secret/b/2.in",
    ]);
    let [wrong, right] = [(WrongAnswer, 0.0), (Accepted, 1.0)]
        .map(|(verdict, credit)| Some(TestScore::new(verdict, credit, None)));
    let skipped = |results: [_; 4]| [0, 1, 2, 3].map(|at| problem.is_skipped(at, &results));
    assert_eq!(skipped([None; 4]), [false; 4]);
    assert_eq!(
        skipped([wrong, None, wrong, None]),
        [false, true, false, false]
    );
    assert_eq!(
        problem
            .score(&[wrong, None, right, right], 4, &no_grader)
            .points,
        2.0
    );
}

#[test]
fn a_partial_solution_must_score_something() {
    for version in [SCORING, NEWER] {
        let (_folder, problem) = opened(&[
            version,
            "data/secret/1.in",
            "submissions/partially_accepted/a.c",
        ]);
        assert_eq!(
            [0.0, 0.5].map(|it| problem.solutions[0].may_score(it)),
            [false, true]
        );
    }
}

#[test]
fn a_subtask_with_only_a_range_takes_every_test_that_fits() {
    let settings = "problem.toml=schema = 1
        spec = 'n in 1..99'
        subtasks = [{ points = 40, range = ['n=1..9'] }, { points = 60, range = [] }]";
    let (folder, problem) = opened(&[settings, "a.in=9\r\n", "b.in=10", "c.in=1 ", "d.in=100"]);
    let tests = |problem: &crate::problem::Problem| {
        Vec::from_iter(problem.subtasks().iter().map(|it| it.tests.clone()))
    };
    assert_eq!(tests(&problem), [vec![0, 2], vec![0, 1, 2]]);
    assert_mentions(&problem.warnings[0], &["1 test", "with d"]);
    let other = crate::files::fixture::folder(&["x.in=50", "y.in=5"]);
    let replaced = crate::problem::open(folder.path(), Some(other.path())).unwrap();
    assert_eq!(tests(&replaced), [vec![1], vec![0, 1]]);
    let fault = opened(&[settings, "b.in=10"]).1.storage.fault.unwrap();
    assert_mentions(fault, &["no test fits", "subtask 1"]);
    assert_mentions(
        refusal(&["problem.toml=schema = 1\nsubtasks = [{ points = 1 }]"]),
        &["`tests`", "`range`"],
    );
}

#[test]
fn a_group_that_cannot_be_scored_as_its_settings_say_is_named() {
    let (_folder, problem) = opened(&[
        NEWER,
        "data/secret/a/test_group.yaml=max_score: 40",
        "data/secret/a/1.in",
        "data/secret/b/test_group.yaml=max_score: 60",
    ]);
    let fault = problem.checked_tests().unwrap_err();
    assert_mentions(fault, &["data/secret/b: ", "points and no tests"]);
    let nested = refusal(&[
        NEWER,
        "data/secret/a/test_group.yaml=max_score: 100\nscore_aggregation: sum",
        "data/secret/a/x/test_group.yaml=max_score: 10",
        "data/secret/a/x/1.in",
    ]);
    assert_mentions(nested, &["x/test_group.yaml:1: ", "within a group"]);
}
