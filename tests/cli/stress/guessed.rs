//! `stress` with only samples to go by: what it knows, what it assumes, and where a program breaks.

use serde_json::{Value, json};

use crate::own_problems::programs::*;
use crate::support::Desk;

const SEARCH: &str = "stress a.c --reference right.c --seed 1 --rounds 300";

/// Prints the sum of an array, after `mischief`.
fn summer(mischief: &str) -> String {
    c(&format!(
        r#"static long a[200001]; long n, sum = 0; scanf("%ld", &n);
        for (int i = 0; i < n; i++) scanf("%ld", a + i), sum += a[i];
        {mischief}
        printf("%ld\n", sum);"#
    ))
}

/// The samples have 3 to 5 values from 1 to 9.
fn desk(solution: &str, reference: &str) -> Desk {
    let desk = Desk::new();
    desk.write("a.c", summer(solution))
        .write("right.c", summer(reference))
        .test("1", "3\n4 9 4\n", "17\n")
        .test("2", "5\n8 1 6 6 2\n", "23\n")
        .test("3", "4\n7 3 3 5\n", "18\n");
    desk
}

fn search(desk: &Desk, more: &str, code: i32) -> Value {
    desk.json(&[words(SEARCH), words(more)].concat(), code)
}

#[test]
fn a_failure_like_the_samples_assumes_nothing_and_is_shrunk_within_them() {
    let found = search(&desk("if (a[0] < 3) sum++;", ""), "", 1);
    assert_eq!(failing_input(&found), "3\n1 1 1\n");
    assert_eq!(found["counterexample"]["assumes"], json!([]));
}

#[test]
fn a_failure_below_the_samples_names_only_the_condition_that_it_needs() {
    let desk = desk("if (n == 1) sum++;", "");
    let found = search(&desk, "", 1);
    assert_eq!(failing_input(&found), "1\n1\n");
    assert_eq!(found["counterexample"]["assumes"], json!(["n can be 1"]));
    let ran = desk.run(&words(SEARCH)).exits(1);
    ran.says("This input assumes:\n  n can be 1\n");
    search(&desk, "--range n=2..9", 0);
}

#[test]
fn of_two_failures_the_one_that_assumes_less_is_reported() {
    let found = search(&desk("if (n == 1 || n == 7) sum++;", ""), "", 1);
    assert_eq!(failing_input(&found), "7\n1 1 1 1 1 1 1\n");
}

#[test]
fn what_crashes_the_reference_is_skipped_and_accuses_nobody() {
    // The reference takes some inputs with n = 1, and the solution fails on those.
    let crash = format!("if (n == 1 && a[0] != 5) {CRASH}");
    let desk = desk("if (n == 1) sum++;", &crash);
    let passed = search(&desk, "", 0);
    assert!(passed["reference_crashes"].as_u64() > Some(0), "{passed}");
    let ran = desk.run(&words(SEARCH)).exits(0);
    ran.says("stopped assuming: n can be 1");
}

#[test]
fn an_overflow_beyond_the_samples_is_a_breaking_point_until_a_range_allows_it() {
    let square = "int x = a[0];\nif (x * x != a[0] * a[0]) sum++;";
    let desk = desk(&square.replace("int x", "volatile int x"), "");
    let passed = search(&desk, "", 0);
    let point = &passed["breaking_points"][0];
    // The least number whose square passes 2^31 - 1.
    assert_eq!(point["condition"], "once a reaches 46,341");
    assert_eq!(
        [&point["verdict"], &point["line"]],
        [&json!("WA"), &json!(9)]
    );
    assert_eq!(passed["counterexample"], Value::Null);
    let found = search(&desk, "--range a=1..100000", 1);
    assert_eq!(failing_input(&found), "3\n46341 1 1\n");
}

#[test]
fn a_crash_at_contest_sizes_is_found_though_the_reference_cannot_go_there() {
    let crash_over = |size: u32| format!("if (n > {size}) {CRASH}");
    let desk = desk(&crash_over(1000), &crash_over(30));
    let ran = desk.run(&words(SEARCH)).exits(0);
    ran.says("Runtime error once n reaches 1,001");
}

#[test]
fn a_right_program_has_no_breaking_point() {
    let passed = search(&desk("", ""), "", 0);
    assert_eq!(passed["breaking_points"], json!([]));
}

#[test]
fn a_value_that_must_stay_within_a_size_is_named_as_that_and_not_as_a_number() {
    let desk = Desk::new();
    desk.write("a.c", summer(&format!("if (a[0] > n) {CRASH}")))
        .write("right.c", summer(""))
        .test("1", "3\n3 1 1\n", "5\n")
        .test("2", "5\n2 5 5 1 4\n", "17\n")
        .test("3", "8\n8 1 7 7 2 6 3 3\n", "37\n");
    let point = &search(&desk, "", 0)["breaking_points"][0];
    assert_eq!(point["condition"], "if values of a can be over n");
}

#[test]
fn a_setting_that_stays_below_a_size_in_the_samples_is_only_assumed_to_reach_it() {
    let program = |wrong: &str| {
        c(&format!(
            r#"int n, k; scanf("%d %d", &n, &k); printf("%d\n", {wrong});"#
        ))
    };
    let desk = Desk::new();
    desk.write("a.c", program("k == n"))
        .write("right.c", program("0"))
        .test("1", "4 2\n30 10 10 20\n", "0\n")
        .test("2", "3 1\n30 20 10\n", "0\n")
        .test("3", "6 5\n90 60 70 10 80 40\n", "0\n");
    let assumes = &search(&desk, "", 1)["counterexample"]["assumes"];
    assert_eq!(assumes.as_array().unwrap().last().unwrap(), "k can be n");
}
