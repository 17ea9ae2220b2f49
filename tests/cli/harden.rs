//! `grade --stress` finds what weak tests let through, and `harden` mends the tests.

use std::collections::BTreeMap;
use std::fs::{self, Permissions};
use std::os::unix::fs::PermissionsExt;
use std::path::PathBuf;

use serde_json::{Value, json};
use walkdir::WalkDir;

use crate::grade::{desk_with_sum, printing};
use crate::support::{BINARY, Desk, Ran, has, repository};

const FEW_ROUNDS: [&str; 4] = ["--rounds", "40", "--seed", "1"];

fn files_in(desk: &Desk, folder: &str) -> BTreeMap<PathBuf, Vec<u8>> {
    let paths = WalkDir::new(desk.path(folder))
        .into_iter()
        .map(|it| it.unwrap().into_path());
    paths
        .filter_map(|path| Some((path.clone(), fs::read(path).ok()?)))
        .collect()
}

fn list(value: &Value) -> &[Value] {
    value.as_array().unwrap()
}

/// Takes a bundled problem with only its sample, one right solution, and its wrong ones.
fn the_sample_alone_is_hardened(problem: &str, right: &str, wrong: &[&str], rounds: &str) {
    let desk = Desk::new();
    desk.run(&["new", "weak", "--from", problem]).exits(0);
    for test in files_in(&desk, "weak/tests").into_keys() {
        if test.file_stem().unwrap() != "01-sample" {
            fs::remove_file(test).unwrap();
        }
    }
    fs::remove_dir_all(desk.path("weak/solutions")).unwrap();
    let wrong_ones = wrong.iter().map(|&file| ("wrong-answer", file));
    for (folder, file) in wrong_ones.chain([("accepted", right)]) {
        let source = fs::read(repository(&format!("solutions/{problem}/{folder}/{file}"))).unwrap();
        desk.write(format!("class/{file}"), &source)
            .write(format!("weak/solutions/{folder}/{file}"), &source);
    }
    let with = |words: &[&str], code| {
        desk.json(
            &[words, &["-p", "weak", "--rounds", rounds, "--seed", "1"]].concat(),
            code,
        )
    };

    let graded = with(&["grade", "class", "--stress"], 0);
    assert_eq!(list(&graded["submissions"]).len(), wrong.len() + 1);
    for work in list(&graded["submissions"]) {
        assert_eq!(
            (&work["verdict"], &work["score"]),
            (&json!("AC"), &json!(100.0)),
            "{work}"
        );
        let is_right = work["path"] == format!("class/{right}");
        assert_eq!(work["counterexample"].is_null(), is_right, "{work}");
    }

    let written = list(&with(&["harden", "--write"], 0)["written"]).len();
    assert!((1..=wrong.len()).contains(&written));
    for file in wrong {
        let checked = desk.json(&["check", &format!("class/{file}"), "-p", "weak"], 1);
        assert_eq!(checked["submissions"][0]["verdict"], "WA");
    }
    desk.run(&["verify", "-p", "weak"]).exits(0);
    let hardened = files_in(&desk, "weak");
    assert_eq!(with(&["harden", "--write"], 0)["proposals"], json!([]));
    assert_eq!(files_in(&desk, "weak"), hardened);
}

#[test]
fn corner_greedy_is_flagged_and_then_failed_by_a_new_test() {
    the_sample_alone_is_hardened("flip-game", "dfs.cpp", &["corner-greedy.c"], "300");
}

#[test]
fn each_wrong_painter_is_flagged_and_then_failed_by_a_new_test() {
    let wrong = [
        "first-that-works.cpp",
        "n-squared-as-infinity.cpp",
        "no-minimum.cpp",
    ];
    the_sample_alone_is_hardened("painter", "first-row-bitmask.cpp", &wrong, "300");
}

#[test]
fn without_write_it_shows_one_test_for_two_solutions_and_changes_nothing() {
    let desk = desk_with_sum();
    desk.write("class/s1.c", printing("a + 2"))
        .write("class/s2.c", printing("a == 1 ? 3 : 4"))
        .write("class/s3.c", printing("b + a"));
    let before = files_in(&desk, "sum");
    desk.run(&[&["harden", "class", "-p", "sum"], &FEW_ROUNDS[..]].concat())
        .exits(1)
        .says("class/s1.c (WA)")
        .says("class/s2.c (WA)")
        .says("1 with no fault found, 2 caught by 1 test")
        .says("--seed 1 --write");
    assert_eq!(files_in(&desk, "sum"), before);
}

#[test]
fn write_keeps_an_earlier_hardened_test_that_was_edited() {
    let desk = desk_with_sum();
    desk.write("wrong.c", printing("a + 2"));
    let harden = [
        &["harden", "wrong.c", "-p", "sum", "--write"],
        &FEW_ROUNDS[..],
    ]
    .concat();
    let first = desk.json(&harden, 0);
    let first = first["written"][0].as_str().unwrap();
    desk.write(first, "5 2\n")
        .write(first.replace(".in", ".out"), "7\n");
    let before = files_in(&desk, "sum");
    desk.json(&harden, 0);
    let after = files_in(&desk, "sum");
    assert_eq!(after.len(), before.len() + 2);
    assert!(before.iter().all(|(path, bytes)| after[path] == *bytes));
}

#[test]
fn a_new_test_is_found_in_each_layout_of_tests() {
    for (input, answer) in [
        ("1.in", "1.ans"),
        ("tests/01", "tests/01.a"),
        ("testdata/input1.txt", "testdata/output1.txt"),
        ("input/input0.txt", "output/output0.txt"),
        ("tests/one/1.in", "tests/one/1.out"),
    ] {
        let desk = desk_with_sum();
        fs::remove_dir_all(desk.path("sum/tests")).unwrap();
        desk.write(format!("sum/{input}"), "1 2\n")
            .write(format!("sum/{answer}"), "3\n")
            .write("wrong.c", printing("a + 2"));
        desk.json(
            &[
                &["harden", "wrong.c", "-p", "sum", "--write"],
                &FEW_ROUNDS[..],
            ]
            .concat(),
            0,
        );
        let checked = desk.json(&["check", "wrong.c", "-p", "sum"], 1);
        assert_eq!(checked["submissions"][0]["score"], 50.0, "{input}");
    }
}

#[test]
fn write_warns_only_if_no_subtask_takes_the_new_test() {
    for (pattern, warns) in [("[12]", true), ("*", false)] {
        let desk = desk_with_sum();
        let subtask = format!("[[subtasks]]\npoints = 10\ntests = ['{pattern}']\n");
        desk.write("sum/problem.toml", desk.read("sum/problem.toml") + &subtask)
            .write("wrong.c", printing("a + 2"));
        let ran = desk.run(
            &[
                &["harden", "wrong.c", "-p", "sum", "--write"],
                &FEW_ROUNDS[..],
            ]
            .concat(),
        );
        assert_eq!(ran.exits(0).stderr.matches("subtasks").count() > 0, warns);
    }
}

/// With this many rounds, only a refusal that comes first can end in time.
#[test]
fn write_is_refused_before_the_search_if_the_tests_are_read_only() {
    let desk = desk_with_sum();
    desk.write("right.c", printing("a + b"));
    let harden = ["harden", "right.c", "--write", "--rounds", "99999999", "-p"];
    let bundled = desk.run(&[&harden[..], &["painter"]].concat());
    bundled.exits(2).says("new DIR --from PROBLEM");

    let mut command = match rustix::process::geteuid().is_root() {
        false => desk.command_for(BINARY),
        true if has("setpriv") => {
            let mut command = desk.command_for("setpriv");
            let heeding_permissions = ["--bounding-set=-dac_override", "--inh-caps=-dac_override"];
            command.args(heeding_permissions).arg(BINARY);
            command
        }
        true => return,
    };
    command.args(harden).arg("sum");
    let set_mode = |mode| fs::set_permissions(desk.path("sum/tests"), Permissions::from_mode(mode));
    set_mode(0o555).unwrap();
    let ran = Ran::of(command, "");
    set_mode(0o755).unwrap();
    ran.exits(2).says("sum/tests").says("cannot be written");
}

#[test]
fn a_classs_solutions_to_other_problems_are_not_taken_for_wrong_ones() {
    let desk = desk_with_sum();
    desk.write("class/s1/Add.c", printing("a + b"))
        .write("class/s1/other.c", printing("b + (a > 0) + (a > 1)"));
    let ran = desk.run(&[&["harden", "class", "-p", "sum"], &FEW_ROUNDS[..]].concat());
    ran.exits(0).says("left out 1 source");
    fs::remove_file(desk.path("class/s1/Add.c")).unwrap();
    desk.run(&[&["harden", "class", "-p", "sum"], &FEW_ROUNDS[..]].concat())
        .exits(1);
}

#[test]
fn an_included_folder_does_not_lend_one_class_the_work_of_another() {
    let desk = desk_with_sum();
    desk.write("../tutees/eve.c", "#include \"bob/add.c\"")
        .write("others/bob/add.c", printing("a + b"));
    let words = [
        "harden",
        "../tutees",
        "others",
        "-p",
        "sum",
        "--include",
        "others",
    ];
    let found = desk.json(&[&words[..], &FEW_ROUNDS].concat(), 0);
    let finding = |name: &str| {
        let mut solutions = list(&found["solutions"]).iter();
        let is_named = |it: &&Value| it["path"].as_str().unwrap().ends_with(name);
        solutions.find(is_named).unwrap()["finding"].clone()
    };
    assert_eq!(
        [finding("eve.c"), finding("bob/add.c")],
        ["caught", "passes"]
    );
}

#[test]
fn programs_that_agree_against_the_reference_cast_doubt_on_it() {
    let doubling = |of_three: u32| {
        format!(
            r#"#include <stdio.h>
        int main(void) {{ int n; scanf("%d", &n); printf("%d\n", n == 3 ? {of_three} : 2 * n); }}"#
        )
    };
    let desk = Desk::new();
    desk.write(
        "problem.toml",
        "schema = 1\nspec = 'n in 1..4'\nreference = 'reference.c'",
    )
    .write("reference.c", doubling(0))
    .test("1", "1\n", "2\n");
    let harden = |code| {
        desk.run(&[&["harden", "class"], &FEW_ROUNDS[..]].concat())
            .exits(code)
    };
    for (name, of_three) in [("a", 6), ("b", 6), ("c", 7)] {
        desk.write(format!("class/{name}.c"), doubling(of_three));
    }
    assert!(!harden(1).stderr.contains("may be at fault"));

    desk.write("class/d.c", doubling(6));
    harden(1)
        .says("the reference or the spec may be at fault")
        .says("3 of 4 programs");
    desk.write("solutions/accepted/second.c", doubling(6));
    harden(0).says("second.c disagrees with the reference too");
}

#[test]
fn a_solution_that_should_be_too_slow_is_given_its_worst_case() {
    // Both count the numbers. The slow one chains them in 65,521 buckets, and so is quadratic only
    // if nearly all fall into one.
    let right = r#"#include <stdio.h>
        int main(void) { int n; scanf("%d", &n); printf("%d\n", n); }"#;
    let slow = r#"#include <stdio.h>
        int head[65521], next[100001], value[100001];
        volatile int repeats;
        int main(void) {
            int n;
            scanf("%d", &n);
            for (int i = 1; i <= n; i++) {
                scanf("%d", &value[i]);
                int *bucket = &head[value[i] % 65521];
                for (int at = *bucket; at; at = next[at]) repeats += value[at] == value[i];
                next[i] = *bucket, *bucket = i;
            }
            printf("%d\n", n);
        }"#;
    let desk = Desk::new();
    let settings =
        "schema = 1\nspec = 'n in 1..30000; a[n] in 1..2e9 distinct'\n[limits]\ntime = '150ms'";
    desk.write("problem.toml", settings)
        .write("solutions/accepted/right.c", right)
        .write("solutions/time-limit/chains.c", slow)
        .test("1", "1\n1\n", "1\n");
    let found = desk.json(&["harden", "--write", "--seed", "1", "--rounds", "300"], 0);
    assert_eq!(found["proposals"][0]["fails"][0]["verdict"], "TLE");
    let input = desk.read("tests/hardened-1.in");
    assert_eq!(
        desk.read("tests/hardened-1.out").lines().next(),
        input.lines().next()
    );
}
