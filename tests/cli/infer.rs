//! `spec`, and what `stress` makes of a guessed spec.

use crate::own_problems::programs::words;
use crate::support::{Desk, repository};

fn three_samples() -> Desk {
    let desk = Desk::new();
    desk.test("1", "5\n2 -4 3 -1 2\n", "4\n")
        .test("2", "3\n1 2 3\n", "6\n")
        .test("3", "6\n-3 7 -9 5 0 4\n", "9\n");
    desk
}

#[test]
fn three_samples_shrink_a_sum_that_starts_from_zero() {
    let [wrong, right] = ["wrong-answer/starts-from-zero", "accepted/kadane"]
        .map(|name| repository(&format!("examples/max-subarray/solutions/{name}.cpp")));
    let desk = three_samples();
    for seed in ["1", "2", "3"] {
        let document = desk.json(
            &["stress", &wrong, "--reference", &right, "--seed", seed],
            1,
        );
        assert_eq!(document["counterexample"]["input"], "3\n-1 -1 -1\n");
    }
}

#[test]
fn the_printed_spec_can_be_given_back() {
    let desk = three_samples();
    let printed = desk.run(&["spec"]).exits(0).says("a[n] in -9..7").stdout;
    assert_eq!(desk.json(&words("spec --tests tests"), 0)["spec"], printed);
    desk.write("guess.spec", printed);
    desk.run(&words("verify --spec guess.spec")).exits(0);
    desk.test("4", "1\n8\n", "8\n");
    desk.run(&words("verify --spec guess.spec"))
        .exits(1)
        .says("4.in:2");
}

#[test]
fn tests_as_windows_saves_them_give_the_same_spec() {
    let desk = three_samples();
    let clean = desk.run(&["spec"]).stdout;
    desk.write("tests/1.in", "\u{feff}5 \r\n2\t-4  3 -1 2\r\n\r\n")
        .write("tests/2.in", b"\xff\xfe3\0\r\0\n\x001\0 \x002\0 \x003\0");
    assert_eq!(desk.run(&["spec"]).exits(0).stdout, clean);
}

#[test]
fn the_bundled_problems_tests_give_their_formats() {
    let desk = Desk::new();
    desk.run(&words("spec -p flip-game"))
        .exits(0)
        .says("repeat 4 {")
        .says("\"bw\"[4]");
    let ran = desk.run(&words("spec -p painter-multi")).exits(0);
    ran.says("repeat t")
        .says("repeat n {")
        .says("row in \"wy\"[n]");
}

#[test]
fn tests_that_give_no_spec_are_bad_usage() {
    let desk = Desk::new();
    desk.run(&["spec"]).exits(2).says("--tests DIR");
    desk.test("1", "", "0\n");
    desk.run(&["spec"]).exits(2).says("are empty");
    desk.test("1", "2\n你 好\n", "0\n");
    desk.run(&["spec"]).exits(2).says("1.in:2").says("ASCII");

    let desk = three_samples();
    desk.test("4", "4\n1 2\n", "3\n");
    let error = &desk.json(&["spec"], 2)["error"];
    assert!(
        error["path"].as_str().unwrap().ends_with("4.in") && error["line"] == 2,
        "{error}"
    );
}
