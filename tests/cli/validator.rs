//! A spec, exported as a validator and run as a contest system would run it.

use std::process::Command;

use crate::support::{Desk, Ran};

const SPEC: &str = r#"n in 2..1e5, x in 0..9 digits 2, s in "ab"[1..9]; repeat n - 1 with tree(u, v) { u, v in 1..n }"#;

#[test]
fn an_exported_validator_is_strict_and_takes_ranges_as_arguments() {
    let desk = Desk::new();
    desk.write("problem.toml", format!("schema = 1\nspec = '{SPEC}'"));
    desk.run(&["export", "--format", "validator", "--out", "validate.cpp"])
        .exits(0);
    let source = desk.read("validate.cpp");
    assert!(source.contains("struct Graph") && !source.contains("struct Automaton"));
    let mut compiler = desk.command_for("g++");
    compiler.args(["-std=c++17", "-Wall", "-Wextra", "-Werror", "validate.cpp"]);
    Ran::of(compiler, "").exits(0);
    let validate = |input: &str, arguments: &[&str]| {
        let mut command = Command::new(desk.path("a.out"));
        command.args(arguments);
        Ran::of(command, input)
    };

    let valid = "3 1.50 ab\n1 2\n3 2\n";
    validate(valid, &[]).exits(0);
    validate(valid, &["n=3", "x=1..2", "len(s)=-5..2", "--group=1"]).exits(0);
    validate(valid, &["n=2..9", "n=4..9"])
        .exits(1)
        .says("1:1: `n` is 3, outside 4..9");
    validate(valid, &["x=0..1"])
        .exits(1)
        .says("1:3: `x` is 1.50, outside 0.00..1.00");
    validate(valid, &["len(s)=1"]).exits(1);
    validate(valid, &["m=1..9"]).exits(2).says("m=1..9: ");
    validate(valid.trim_end(), &[]).exits(1).says("3:4: ");
    validate("3 1.50 ab\n1 2\n2 1\n", &[])
        .exits(1)
        .says("must connect every vertex");
    let path = String::from_iter((1..100_000).map(|u| format!("{u} {}\n", u + 1)));
    validate(&format!("100000 0 a\n{path}"), &[]).exits(0);
}
