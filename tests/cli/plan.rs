//! A problem's plan for its tests, and what `verify` says of tests, scores and the time limit.

use std::fs;

use serde_json::{Value, json};

use crate::own_problems::programs::{c, column};
use crate::support::Desk;

const SUM: &str = r#"#include <stdio.h>
int main(void) {
    int n, x, sum = 0;
    for (scanf("%d", &n); scanf("%d", &x) == 1;) sum += x;
    /* more */
    printf("%d\n", sum);
}"#;
/// Prints its arguments as an array.
const ECHO: &str = r#"#include <stdio.h>
int main(int count, char **words) {
    printf("%d\n", count - 1);
    for (int i = 1; i < count; i++) printf("%s%c", words[i], i + 1 < count ? ' ' : '\n');
}"#;
const PLAN: &str = "
[[generate]]
name = 'small'
count = 3
range = ['n=2..5']
[[generate]]
name = 'given'
generator = 'echo.c'
args = ['7', '-2']
[[generate]]
name = 'numbered'
count = 2
generator = 'echo.c'
args = ['9']
";

fn desk_with(settings: &str) -> Desk {
    let desk = Desk::new();
    desk.write("solutions/accepted/sum.c", SUM)
        .write("echo.c", ECHO);
    set(&desk, settings);
    desk
}

fn set(desk: &Desk, settings: &str) {
    let start = "schema = 1\nspec = 'n in 1..9; a[n] in -9..9'";
    desk.write("problem.toml", format!("{start}\n{settings}"));
}

fn stored(desk: &Desk) -> Vec<(String, String)> {
    let entries = fs::read_dir(desk.path("tests")).unwrap();
    let names = entries.map(|it| it.unwrap().file_name().into_string().unwrap());
    let mut files: Vec<_> = names
        .map(|it| (desk.read(format!("tests/{it}")), it))
        .map(|(text, name)| (name, text))
        .collect();
    files.sort();
    files
}

#[test]
fn the_plan_rebuilds_the_same_tests_and_touches_no_other() {
    let desk = desk_with(PLAN);
    desk.test("own", "1\n4\n", "4\r\n");
    let made = desk.json(&["gen", "--all", "--jobs", "1"], 0);
    assert_eq!(made["written"].as_array().unwrap().len(), 6);
    let first = stored(&desk);
    assert_eq!(first.len(), 14);
    assert_eq!(desk.read("tests/given-1.in"), "2\n7 -2\n");
    assert_eq!(desk.read("tests/given-1.out"), "5\n");
    assert_eq!(desk.read("tests/numbered-2.in"), "2\n9 2\n");
    for number in 1..=3 {
        let input = desk.read(format!("tests/small-{number}.in"));
        let values: Vec<i32> = input
            .split_whitespace()
            .map(|it| it.parse().unwrap())
            .collect();
        assert!((2..=5).contains(&values[0]));
        let sum: i32 = values[1..].iter().sum();
        assert_eq!(
            desk.read(format!("tests/small-{number}.out")),
            format!("{sum}\n")
        );
    }

    desk.test("small-2", "1\n1\n", "1\n");
    desk.run(&["gen", "--all", "--force", "--jobs", "3"])
        .exits(0);
    assert_eq!(stored(&desk), first);

    set(&desk, &PLAN.replace("2..5", "6..7").replace("'9'", "'10'"));
    desk.run(&["gen", "--all"])
        .exits(3)
        .says("for the tests named numbered, the generator, given `10 1`, made an invalid input");
    assert_eq!(stored(&desk), first);
    set(&desk, "");
    desk.run(&["gen", "--all"]).exits(2).says("plans no tests");
}

#[test]
fn the_plan_replaces_its_own_tests_and_never_the_users() {
    let desk = desk_with(PLAN);
    desk.test("small-1", "1\n4\n", "4\n");
    let refused = desk.run(&["gen", "--all"]).exits(2);
    refused.says("tests/small-1.in").says("--force");
    assert_eq!(stored(&desk).len(), 2);
    assert_eq!(desk.read("tests/small-1.in"), "1\n4\n");

    desk.run(&["gen", "--all", "--force"]).exits(0);
    let first = stored(&desk);
    // Earlier releases kept no record of what they wrote.
    fs::remove_file(desk.path(".planned")).unwrap();
    desk.run(&["gen", "--all"]).exits(0);
    assert_eq!(stored(&desk), first);

    set(&desk, &PLAN.replace("2..5", "7..7"));
    desk.run(&["gen", "--all"]).exits(0);
    assert!(desk.read("tests/small-1.in").starts_with("7\n"));
    desk.test("small-3", "1\n4\n", "4\n");
    desk.run(&["gen", "--all"]).exits(2).says("small-3.in");
}

#[test]
fn a_sample_gets_its_answer_before_the_planned_tests_exist() {
    let desk = desk_with(&format!(
        "{PLAN}[[subtasks]]\npoints = 100\ntests = ['small-*']"
    ));
    desk.write("tests/sample.in", "2\n3 4\n");
    desk.run(&["solve", "--write"]).exits(0);
    assert_eq!(desk.read("tests/sample.out"), "7\n");
}

#[test]
fn a_validator_is_kattiss_if_it_exits_with_42_and_at_fault_if_it_rejects_nothing() {
    let desk = Desk::new();
    let validator = |invalid: u32| {
        let reads = r#"int n; char more; int is_valid = scanf("%d %c", &n, &more) == 1;"#;
        c(&format!("{reads} return is_valid ? 42 : {invalid};"))
    };
    desk.write("problem.toml", "schema = 1\nvalidator = 'valid.c'")
        .write("valid.c", validator(43))
        .test("1", "5\n", "10\n");
    desk.run(&["verify"]).exits(0).says("inputs valid");
    desk.test("2", "5 junk\n", "10\n");
    desk.run(&["verify"]).exits(1).says("2.in: the validator");
    desk.write("valid.c", validator(42));
    let lenient = desk.run(&["verify"]).exits(3);
    lenient
        .says("inputs not validated")
        .says("valid.c: the validator accepts junk");
}

#[test]
fn a_memory_limit_that_no_program_can_start_under_is_named_as_the_cause() {
    let cause = "no c program can start under this memory limit";
    let desk = desk_with("[limits]\nmemory = '256kB'");
    desk.test("1", "1\n1\n", "1\n");
    desk.run(&["verify"]).exits(1).says(cause);
    let fills =
        "static volatile char all[30000000]; for (n = 0; n < 30000000; n += 999) all[n] = 1;";
    desk.write("large.c", SUM.replace("/* more */", fills));
    let ran = desk.run(&["check", "large.c", "--memory-limit", "12MB"]);
    assert!(!ran.says("MLE").stdout.contains(cause));
}

#[test]
fn verify_runs_a_repeated_test_once_and_ends_a_group_at_its_first_failure() {
    let desk = Desk::new();
    let reads = r#"int n; scanf("%d", &n);"#;
    // What it prints for 2 shows which run that was.
    let wrong = r#"struct timespec now; clock_gettime(CLOCK_REALTIME, &now);
        printf("%ld\n", n == 2 ? now.tv_nsec + 9 : n);"#;
    desk.write("problem.yaml", "type: scoring\nlimits: {time_limit: 1}")
        .write(
            "data/secret/testdata.yaml",
            "on_reject: continue\ngrader_flags: always_accept",
        )
        .write(
            "submissions/accepted/right.c",
            c(&format!(r#"{reads} printf("%d\n", n);"#)),
        )
        .write(
            "submissions/partially_accepted/a.c",
            format!("#include <time.h>\n{}", c(&format!("{reads} {wrong}"))),
        );
    for (group, inputs) in [("a", [1, 2, 3]), ("b", [2, 4, 5]), ("c", [1, 3, 4])] {
        let rules = "on_reject: break\naccept_score: 10\ngrader_flags: min";
        desk.write(format!("data/secret/{group}/testdata.yaml"), rules);
        for (input, extension) in inputs.into_iter().flat_map(|it| [(it, "in"), (it, "ans")]) {
            desk.write(
                format!("data/secret/{group}/{input}.{extension}"),
                format!("{input}\n"),
            );
        }
    }
    for jobs in ["1", "3"] {
        let verified = desk.json(&["verify", "--jobs", jobs], 0);
        let partial = &verified["submissions"][1];
        assert_eq!(partial["score"], 10.0);
        let run = ["a/1", "a/2", "b/2", "c/1", "c/3", "c/4"].map(|it| format!("secret/{it}"));
        assert_eq!(column(&partial["tests"], "name"), run);
        let messages = column(&partial["tests"], "message");
        assert!(
            messages[1].contains("got") && messages[1] == messages[2],
            "{messages:?}"
        );
    }
}

#[test]
fn verify_warns_of_stale_and_duplicate_tests_and_still_passes() {
    let desk = desk_with(PLAN);
    desk.run(&["gen", "--all"]).exits(0);
    let fresh = desk.run(&["verify"]).exits(0).stderr;
    assert!(
        !fresh.contains("stale") && !fresh.contains("duplicate"),
        "{fresh}"
    );

    desk.test("own", "2\r\n7 -2\r\n", "5\n");
    let edited = PLAN
        .replace("count = 3", "count = 2")
        .replace("'-2'", "'-3'");
    set(&desk, &format!("{edited}[[generate]]\nname = 'new'"));
    desk.run(&["verify"])
        .exits(0)
        .says("duplicate tests: own repeats given-1;")
        .says("differ from what the plan now makes: given-1;")
        .says("missing: new-1;")
        .says("no longer makes: small-3;");
    set(&desk, &PLAN.replace("'9'", "'10'"));
    desk.run(&["verify"]).exits(0).says("cannot be rebuilt");
}

#[test]
fn verify_names_the_bounds_that_no_test_reaches() {
    let repeated = "t in 1..3; repeat t { s in \"a\"[1..4] }";
    let table: [(&str, &[&str], &str); 6] = [
        (
            "n in 1..3; a[n] in -9..9",
            &["2\n-9 0\n"],
            "has n = 1, or n = 3, or a = 9;",
        ),
        (
            "n in 2..3, k in 1..n",
            &["2 1\n", "3 2\n"],
            "has k at its most;",
        ),
        ("n in 2..3, k in 1..n", &["2 2\n", "3 1\n"], ""),
        ("n in 1..9; require n % 4 != 1", &["2\n", "8\n"], ""),
        (
            repeated,
            &["1\naaaa\n", "3\na\na\na\n"],
            "has t and len(s) at their largest together",
        ),
        (repeated, &["1\na\n", "3\naaaa\naaaa\naaaa\n"], ""),
    ];
    for (spec, inputs, expected) in table {
        let desk = Desk::new();
        desk.write("problem.toml", format!("schema = 1\nspec = '{spec}'"));
        for (number, input) in inputs.iter().enumerate() {
            desk.test(&number.to_string(), input, "0\n");
        }
        let said = desk.run(&["verify"]).exits(0).stderr;
        assert_eq!(said.is_empty(), expected.is_empty(), "{spec}: {said}");
        assert!(said.contains(expected), "{spec}: {said}");
    }
}

#[test]
fn verify_holds_tests_to_their_subtask_and_solutions_to_their_score() {
    let settings = |most: u32, score: &str| {
        format!(
            "[[subtasks]]\nname = 'long'\npoints = 70\ntests = ['a']
            [[subtasks]]\nname = 'short'\npoints = 30\ntests = ['b']\nrange = ['n=1..{most}']
            [expected_scores]\n'wrong-answer/short.c' = {score}"
        )
    };
    let desk = desk_with(&settings(2, "30"));
    let short = SUM.replace("/* more */", "sum += n > 2;");
    desk.write("solutions/wrong-answer/short.c", short)
        .test("a", "3\n1 1 1\n", "3\n")
        .test("b", "2\n1 1\n", "2\n");
    let verified = desk.json(&["verify"], 0);
    assert_eq!(
        verified["submissions"][1]["expected_score"],
        json!([30.0, 30.0])
    );

    let shown = desk.run(&["verify"]).stdout;
    let rows = Vec::from_iter(
        shown
            .lines()
            .map(|it| Vec::from_iter(it.split_whitespace())),
    );
    for row in [
        ["subtask", "long", "short", "total"],
        ["solutions/accepted/sum.c", "70", "30", "100"],
        ["solutions/wrong-answer/short.c", "0", "30", "30"],
    ] {
        assert!(rows.contains(&row.to_vec()), "{shown}");
    }

    set(&desk, &settings(2, "[40, 70]"));
    desk.run(&["verify"])
        .exits(1)
        .says("scores 30, but the problem says 40 to 70")
        .says("1 unexpected score");
    set(&desk, &settings(1, "30"));
    desk.run(&["verify"])
        .exits(1)
        .says("b.in:1:1: this test is outside the range of subtask short (n=1)");
}

#[test]
fn advice_on_the_time_limit_names_both_margins_and_fails_nothing() {
    let spinning = |ms: u32| {
        let wait = format!("while (clock() < {ms} * (CLOCKS_PER_SEC / 1000));");
        format!("#include <time.h>\n{}", SUM.replace("/* more */", &wait))
    };
    let desk = desk_with("[limits]\ntime = '500ms'");
    desk.write("solutions/time-limit/slow.c", spinning(5000))
        .test("1", "1\n1\n", "1\n");
    let advice = || -> Value { desk.json(&["verify"], 0)["time_limits"][0].clone() };
    let safe = advice();
    assert_eq!(safe["safe"], true);
    assert_eq!(safe["fastest_slow"]["stopped"], true);

    desk.write("solutions/accepted/sum.c", spinning(300));
    let tight = advice();
    assert_eq!(tight["safe"], false);
    assert!(tight["slowest_right"]["cpu_ms"].as_u64().unwrap() >= 290);
}

#[test]
fn a_rebuilt_answer_keeps_its_extension_whatever_the_other_tests_have() {
    let desk = desk_with("[[generate]]\nname = 'small'");
    desk.run(&["gen", "--all"]).exits(0);
    desk.write("tests/0.in", "1\n5\n")
        .write("tests/0.ans", "5\n");
    desk.run(&["gen", "--all"]).exits(0);
    let names = Vec::from_iter(stored(&desk).into_iter().map(|(name, _)| name));
    assert_eq!(names, ["0.ans", "0.in", "small-1.in", "small-1.out"]);
}
