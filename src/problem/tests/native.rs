use std::fs;
use std::time::Duration;

use super::{opened, refusal, text};
use crate::compare::Comparison;
use crate::files::fixture::{self, assert_mentions};
use crate::problem::{PlannedSource, Protocol, ReferenceSource, open};
use crate::verdict::Verdict;

const SUBTASKS: &str = r#"problem.toml=schema = 1
[[subtasks]]
name = "small"
points = 30
tests = ["s*"]
[[subtasks]]
points = 70.5
tests = ["s2", "big"]
"#;

#[test]
fn every_key_is_read() {
    let settings = r#"problem.toml=schema = 1
        title = "Sum"
        aliases = ["add"]
        reference = { source = "r.c" }
        solutions = "s"
        dialect = "legacy"
        spec = "n in 1..9"
        generator = "g.py"
        validator = "v.c"
        checker = { source = "c.c", protocol = "kattis" }
        compare = "tokens"
        tolerance = 1e-6
        files = { input = "sum.in", output = "sum.out" }
        [limits]
        time = "2s"
        memory = "1MB"
        output = "2kB"
        [limits.java]
        time = "5s"
    "#;
    let (_folder, it) = opened(&[settings, "r.c", "g.py", "v.c", "c.c", "s/accepted/a.c"]);
    assert_eq!(
        (it.title.unwrap(), it.aliases),
        ("Sum".into(), vec!["add".into()])
    );
    assert!(matches!(it.reference, Some(ReferenceSource::Program(file)) if text(&file) == "r.c"));
    assert!(it.building.legacy_dialect && it.inputs.spec.is_some() && it.solutions.len() == 1);
    assert_eq!(text(&it.inputs.generator.unwrap()), "g.py");
    assert_eq!(it.inputs.validators[0].protocol, Protocol::Testlib);
    assert_eq!(it.checking.checker.unwrap().protocol, Protocol::Kattis);
    assert!(matches!(it.checking.comparison, Comparison::Tokens(rules)
        if rules.absolute_tolerance == Some(1e-6) && rules.relative_tolerance == Some(1e-6)));
    assert_eq!(
        [it.files.input.unwrap(), it.files.output.unwrap()],
        ["sum.in", "sum.out"]
    );
    assert_eq!(it.limits.time, Some(Duration::from_secs(2)));
    assert_eq!(
        (it.limits.memory, it.limits.output),
        (Some(1 << 20), Some(2048))
    );
    assert_eq!(
        it.limits.by_language["java"].time,
        Some(Duration::from_secs(5))
    );
}

#[test]
fn a_plan_flags_and_secret_tests_are_read() {
    let settings = r#"problem.toml=schema = 1
        spec = "n in 1..9"
        ignore_case = true
        secret = ["big*"]
        checker = { source = "g.py", protocol = "cms" }
        flags = { C = "-Wall '-DA=b c'" }
        generate = [
            { name = "small", count = 2, range = ["n=1..5"] },
            { name = "big", generator = "g.py", args = [200000, "a b"] },
        ]
    "#;
    let (_folder, it) = opened(&[settings, "g.py"]);
    assert_eq!(it.checking.comparison, Comparison::CaselessLines);
    assert_eq!(it.checking.checker.unwrap().protocol, Protocol::Cms);
    assert_eq!(it.building.flags["c"], ["-Wall", "-DA=b c"]);
    let is_secret = |name| it.storage.secret.iter().any(|it| it.matches(name));
    assert!(is_secret("big-1") && !is_secret("small-1"));
    let names: Vec<_> = it
        .storage
        .plan
        .iter()
        .flat_map(|it| it.test_names())
        .collect();
    assert_eq!(names, ["small-1", "small-2", "big-1"]);
    assert!(
        matches!(&it.storage.plan[0].source, PlannedSource::Spec(ranges) if ranges[0].to_string() == "n=1..5")
    );
    assert!(
        matches!(&it.storage.plan[1].source, PlannedSource::Generator { args, .. } if args == &["200000", "a b"])
    );
    assert_mentions(it.storage.fault.unwrap(), &["toml:4: ", "matches no test"]);
}

#[test]
fn a_mistake_names_its_line_and_key() {
    for (lines, line, parts) in [
        ("titel = 'a'", 2, ["`titel`", "did you mean `title`?"]),
        ("title = 7", 2, ["`title`", "quotes"]),
        ("title = Sum", 2, ["title = Sum", "correct"]),
        ("[limits]\ntime = 1000", 3, ["`limits.time`", "1000ms"]),
        (
            "[limits]\n\nmemroy = '1MB'",
            4,
            ["`limits.memroy`", "`memory`"],
        ),
        (
            "[limits.java]\nmemory = '64'",
            3,
            ["`limits.java.memory`", "unit"],
        ),
        (
            "compare = 'token'",
            2,
            ["`compare`", "lines, tokens, numbers, answers, exact"],
        ),
        (
            "compare = 'exact'\ntolerance = 0.1",
            3,
            ["`tolerance`", "`compare`"],
        ),
        ("tolerance = nan", 2, ["`tolerance`", "1e-6"]),
        ("checker = 'gone.cpp'", 2, ["`checker`", "gone.cpp"]),
        (
            "[checker]\nprotocol = 'kattis'",
            2,
            ["`checker`", "`source`"],
        ),
        (
            "reference = 'builtin:paintr'",
            2,
            ["`reference`", "builtin:painter?"],
        ),
        ("ignore_case = 'yes'", 2, ["`ignore_case`", "true or false"]),
        (
            "[validator]\nsource = 'problem.toml'\nprotocol = 'cms'",
            4,
            ["`validator.protocol`", "testlib, kattis"],
        ),
        ("[flags]\nc = '-DA=\"'", 3, ["`flags.c`", "quote"]),
        ("[[generate]]\nname = 'a'", 2, ["`generate`", "`spec`"]),
        (
            "[[generate]]\nname = '../a'",
            3,
            ["`generate.name`", "small"],
        ),
        (
            "[[generate]]\nname = 'a'\ncount = 1.5",
            4,
            ["`generate.count`", "whole number"],
        ),
        (
            "spec = 'n in 1..9'\n[[generate]]\nname = 'a'\nrange = ['n=1..10']",
            5,
            ["`generate.range`", "n=1..9"],
        ),
        (
            "[[subtasks]]\npoints = 1\ntests = '*'\ndepends_on = [1]",
            5,
            ["`subtasks.depends_on`", "earlier"],
        ),
        (
            "[expected_scores]\n'accepted/a.c' = 100",
            3,
            ["accepted/a.c", "not a solution"],
        ),
        ("[files]\ninput = '../a'", 3, ["`files.input`", "no folder"]),
        ("[[subtasks]]\ntests = ['*']", 2, ["`subtasks`", "`points`"]),
        (
            "[[subtasks]]\npoints = 1\ntests = ['[']",
            4,
            ["`subtasks.tests`", "pattern"],
        ),
    ] {
        let error = refusal(&[&format!("problem.toml=schema = 1\n{lines}")]);
        assert_mentions(&error, &[&format!("problem.toml:{line}: ")]);
        assert_mentions(&error, &parts);
    }
}

#[test]
fn a_mistake_in_the_spec_is_placed_in_the_file() {
    for (spec, place) in [
        ("\"\"\"\nn in 1..9\nm in 1..k\n\"\"\"", "toml:4:9: `spec`"),
        ("'m in 1..k'", "toml:2:17: `spec`"),
        (r#""n in 1..9\nm in 1..k""#, "toml:2: `spec`"),
    ] {
        assert_mentions(
            refusal(&[&format!("problem.toml=schema = 1\nspec = {spec}")]),
            &[place],
        );
    }
}

#[test]
fn the_schema_is_checked_before_the_keys() {
    assert_mentions(
        refusal(&["problem.toml=novel = 1\nschema = 2"]),
        &[":2: ", "upgrade"],
    );
    assert_mentions(refusal(&["problem.toml="]), &["schema = 1"]);
}

#[test]
fn any_encoding_is_read_up_to_the_limit() {
    let folder = fixture::folder(&[]);
    let file = folder.path().join("problem.toml");
    let settings = "\u{feff}schema = 1\r\ntitle = '画家'\r\n";
    let utf16 = settings.encode_utf16().flat_map(u16::to_le_bytes).collect();
    for bytes in [settings.as_bytes().to_vec(), utf16] {
        fs::write(&file, bytes).unwrap();
        assert_eq!(open(&file, None).unwrap().title.unwrap(), "画家");
    }
    fs::write(&file, "#".repeat(2 << 20)).unwrap();
    assert_mentions(open(&file, None).unwrap_err(), &["limit of 1 MB"]);
}

#[test]
fn deep_nesting_is_an_error_not_a_crash() {
    let nested = "[".repeat(100_000);
    assert_mentions(
        refusal(&[&format!("problem.toml=a = {nested}")]),
        &["problem.toml:1: "],
    );
    assert_mentions(
        refusal(&[&format!("problem.yaml=a: {nested}")]),
        &["problem.yaml:1: "],
    );
}

#[test]
fn only_sources_in_verdict_folders_are_solutions() {
    let (_folder, problem) = opened(&[
        "problem.toml=schema = 1",
        "solutions/accepted/a.cpp",
        "solutions/accepted/a.h",
        "solutions/accepted/README.md",
        "solutions/accepted/.a.cpp.swp",
        "solutions/time-limit/slow/Main.java",
        "solutions/wrong_answer/b.cpp",
    ]);
    let expected: Vec<_> = problem
        .solutions
        .iter()
        .map(|it| &it.expected[..])
        .collect();
    assert_eq!(expected, [[Verdict::Accepted], [Verdict::TimeLimit]]);
    assert!(
        matches!(problem.reference, Some(ReferenceSource::Program(it)) if it.path().ends_with("a.cpp"))
    );
    assert_mentions(
        &problem.warnings[0].message,
        &["wrong_answer", "did you mean `wrong-answer`?"],
    );
    let two = opened(&["solutions/accepted/a.c", "solutions/accepted/b.c"]).1;
    assert!(two.reference.is_none() && two.solutions.len() == 2);
}

#[test]
fn a_builtin_reference_brings_its_spec_unless_there_is_a_generator() {
    let settings = "problem.toml=schema = 1\nreference = 'builtin:painter'";
    assert!(opened(&[settings]).1.inputs.spec.is_some());
    assert!(
        opened(&[&format!("{settings}\ngenerator = 'g.c'"), "g.c"])
            .1
            .inputs
            .spec
            .is_none()
    );
}

#[test]
fn subtasks_take_the_tests_that_their_patterns_match() {
    let (_folder, problem) = opened(&[SUBTASKS, "big.in", "s1.in", "s2.in", "x.in"]);
    let found: Vec<_> = (problem.subtasks().into_iter())
        .map(|it| (&*it.name, it.points, &it.tests[..]))
        .collect();
    assert_eq!(found, [("small", 30.0, &[1, 2][..]), ("2", 70.5, &[0, 2])]);
    assert_mentions(&problem.warning_texts()[0], &["1 test", "with x"]);
    let fault = opened(&[SUBTASKS, "s2.in"]).1.storage.fault.unwrap();
    assert_mentions(fault, &["problem.toml:8: ", "\"big\" matches no test"]);
}

#[test]
fn subtasks_outlive_their_tests_only_if_they_fit_the_new_ones() {
    let folder = fixture::folder(&[SUBTASKS]);
    let with = |tests| open(folder.path(), Some(fixture::folder(tests).path())).unwrap();
    let fitting = with(&["big.in", "s9.in"]);
    assert!(fitting.checked_tests().is_ok());
    assert_eq!(fitting.subtasks()[0].tests, [1]);
    let other = with(&["big.in", "s9.in", "x.in"]);
    assert!(other.subtasks().is_empty());
    assert_mentions(&other.warning_texts()[0], &["--tests"]);
}

#[test]
fn the_examples_load_without_a_warning() {
    for name in ["max-subarray", "pair-sum", "guess-number"] {
        let examples = std::path::Path::new(env!("CARGO_MANIFEST_DIR")).join("examples");
        let problem = open(&examples.join(name), None).unwrap();
        assert!(problem.checked_tests().unwrap().len() > 1 && problem.reference.is_some());
        assert_eq!(problem.warning_texts(), [""; 0]);
    }
}
