//! Problems with a `problem.toml`.

use std::io::Read;

use super::programs::*;
use crate::support::{Desk, has, repository};

fn problem(settings: &str, mischief: &str) -> Desk {
    let desk = desk_with(mischief);
    let text = format!("schema = 1\nreference = \"right.c\"\n{settings}");
    desk.write("problem.toml", text)
        .test("small-1", "2\n", "4\n")
        .test("small-2", "4\n", "8\n")
        .test("large", "100\n", "200\n");
    desk
}

#[test]
fn a_new_problem_verifies_at_once_and_is_never_written_over() {
    let desk = Desk::new();
    desk.run(&["new", "sum"]).exits(0);
    let verified = desk.json(&words("verify -p sum"), 0);
    assert_eq!(verdicts(&verified), ["AC", "WA"]);
    desk.write("sum/statement.md", "mine");
    desk.run(&["new", "sum"]).exits(2).says("choose a new name");
    assert_eq!(desk.read("sum/statement.md"), "mine");
}

#[test]
fn the_examples_verify_with_no_warning() {
    if !has("python3") {
        return;
    }
    for (example, expected) in [
        ("guess-number", &["AC", "WA"][..]),
        ("max-subarray", &["AC", "AC", "WA", "WA"]),
        ("pair-sum", &["AC", "WA"]),
    ] {
        let path = repository(&format!("examples/{example}"));
        let ran = Desk::new().run(&["verify", "-p", &path, "--json"]).exits(0);
        assert_eq!(verdicts(&ran.json()), expected, "{example}");
        assert_eq!(ran.stderr, "");
    }
}

#[test]
fn a_subtask_earns_its_points_only_when_all_its_tests_pass() {
    let subtasks = r#"subtasks = [
        { name = "small", points = 30, tests = ["small-*"] },
        { name = "all", points = 70, tests = ["*"] },
    ]"#;
    let desk = problem(subtasks, "if (n > 9) n = 0;");
    desk.write("b.c", doubler("if (n == 4) n = 0;"));
    let checked = desk.json(&words("check a.c b.c right.c"), 1);
    let scores = [0, 1, 2].map(|at| checked["submissions"][at]["score"].as_f64().unwrap());
    assert_eq!(scores, [30.0, 0.0, 100.0]);
    let ran = desk.run(&words("check a.c")).exits(1);
    ran.says("subtask small: 30 of 30")
        .says("subtask all: 0 of 70");
    let one = desk.json(&words("check a.c --test small-1"), 0);
    assert_eq!(one["submissions"][0]["score"], 100.0);
}

#[test]
fn named_files_take_the_place_of_stdin_and_stdout() {
    let settings = "spec = 'n in 1..100'\nfiles = { input = 'x.in', output = 'x.out' }";
    let opens = r#"freopen("x.in", "r", stdin); scanf("%ld", &n);"#;
    let writes = r#"freopen("x.out", "w", stdout);"#;
    let desk = problem(settings, opens);
    // An earlier run's output must not count for a later run that writes none.
    let forgets = format!("{opens} if (n == 100) {writes}");
    desk.write("right.c", doubler(&format!("{opens} {writes}")))
        .write("b.c", doubler(&forgets))
        .test("more", "100\n", "200\n")
        .test("next", "99\n", "200\n");
    desk.run(&words("solve --write --force")).exits(0);
    assert_eq!(desk.read("tests/next.out"), "198\n");
    let ran = desk.run(&words("solve --write --reference a.c"));
    ran.exits(3).says("made no output file");
    desk.run(&words("check right.c")).exits(0);
    let ran = desk.run(&words("check a.c")).exits(1);
    ran.says("wrote nothing to x.out");
    let ran = desk.run(&words("check b.c -j 1")).exits(1);
    ran.says("next: wrote nothing to x.out");
    desk.run(&words("stress right.c --rounds 50")).exits(0);
    assert_eq!(
        failing_input(&desk.json(&words("stress b.c --keep-going --rounds 50"), 1)),
        "1\n"
    );
}

#[test]
fn a_validator_rules_over_stored_generated_and_shrunk_inputs() {
    for (protocol, valid, invalid) in [("testlib", 0, 3), ("kattis", 42, 43)] {
        let settings = format!(
            "spec = 'n in 1..100'\nvalidator = {{ source = 'even.c', protocol = '{protocol}' }}"
        );
        let desk = problem(&settings, "if (n > 10) n = 0;");
        let even =
            format!(r#"if (n % 2) fputs("odd", stderr); return n % 2 ? {invalid} : {valid};"#);
        desk.write("even.c", doubler(&even));
        desk.run(&["verify"]).exits(0);
        let all = desk.json(&words("stress a.c --exhaustive --keep-going"), 1);
        assert_eq!([&all["runs"], &all["failures"]], [50, 45]);
        assert_eq!(failing_input(&all), "12\n");
        desk.run(&words("gen --out tests --seed 1")).exits(0);
        desk.run(&["verify"]).exits(0);
        desk.test("odd", "3\n", "6\n");
        let ran = desk.run(&["verify"]).exits(1);
        ran.says("tests/odd.in: the validator even.c rejects it: odd");
    }
}

#[test]
fn a_helper_that_does_not_compile_is_the_judges_failure() {
    for key in ["validator", "generator", "checker", "interactor"] {
        let desk = problem(&format!("spec = 'n in 1..100'\n{key} = 'broken.c'"), "");
        desk.write("broken.c", "int main( {");
        let ran = desk.run(&words("stress a.c")).exits(3);
        ran.says(&format!("broken.c: the {key} does not compile"));
    }
}

#[test]
fn verify_names_each_faulty_test_and_solve_mends_the_answers() {
    let desk = problem("spec = 'n in 1..100'", "");
    desk.test("stale", "5\n", "11\n")
        .test("too-large", "101\n", "202\n")
        .write("tests/unanswered.in", "6\n");
    let faults = &desk.json(&["verify"], 1)["faults"];
    let mut paths = column(faults, "path");
    paths.sort();
    let expected = [
        "tests/stale.out",
        "tests/too-large.in",
        "tests/unanswered.in",
    ];
    assert_eq!(paths, expected);
    desk.write("tests/too-large.in", "99\n");
    desk.run(&words("solve --write --force")).exits(0);
    assert_eq!(desk.read("tests/unanswered.out"), "12\n");
    desk.run(&["verify"]).exits(0);
}

#[test]
fn an_export_is_a_flat_zip_that_judges_as_the_problem_does() {
    let desk = problem("", "if (n > 9) n = 0;");
    desk.run(&words("export --out all.zip")).exits(0);
    let mut zip = zip::ZipArchive::new(std::fs::File::open(desk.path("all.zip")).unwrap()).unwrap();
    assert_eq!(zip.len(), 6);
    for (name, expected) in [("1.in", "100\n"), ("1.out", "200\n"), ("3.out", "8\n")] {
        let mut text = String::new();
        zip.by_name(name)
            .unwrap()
            .read_to_string(&mut text)
            .unwrap();
        assert_eq!(text, expected);
    }
    let checked = desk.json(&words("check -p all.zip a.c right.c"), 1);
    assert_eq!(verdicts(&checked), ["WA", "AC"]);
}

#[test]
fn a_mistake_in_the_settings_names_its_line_and_key() {
    let desk = problem("titel = 'x'", "");
    let ran = desk.run(&words("verify --json")).exits(2);
    let error = &ran.says("titel").says("title").json()["error"];
    assert_eq!(
        (&error["path"], &error["line"]),
        (&"problem.toml".into(), &3.into())
    );
    desk.write("problem.toml", "schema = 2\nnovelty = true");
    desk.run(&["verify"]).exits(2).says("upgrade minijudge");
}
