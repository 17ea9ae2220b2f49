//! The interface of each release still works. The lists in `fixtures/release-*` were taken from
//! the released binary, and never change. `json.rs` verifies that release's problem folders.

use std::fs;

use serde_json::Value;

use crate::own_problems::programs::*;
use crate::support::{Desk, repository};

fn fixture(name: &str) -> String {
    fs::read_to_string(repository(&format!("tests/fixtures/release-0.1.0/{name}"))).unwrap()
}

#[test]
fn every_released_command_still_has_every_released_option() {
    let desk = Desk::new();
    for line in fixture("options.txt").lines() {
        let (command, options) = line.split_once(' ').unwrap();
        let help = desk.run(&[command, "--help"]).exits(0).stdout;
        let headings = help.lines().filter(|it| it.trim_start().starts_with('-'));
        let listed: Vec<&str> = headings
            .flat_map(|it| it.trim_start().split([' ', ',']).take(3))
            .collect();
        for option in words(options) {
            assert!(listed.contains(&option), "{command} has lost {option}");
        }
    }
}

fn has_field(value: &Value, path: &[&str]) -> bool {
    match (value, path) {
        (_, []) => true,
        (Value::Array(items), _) => items.iter().any(|it| has_field(it, path)),
        (_, [name, rest @ ..]) => value.get(name).is_some_and(|it| has_field(it, rest)),
    }
}

/// `json.rs` holds the binary to the snapshots, which may be renewed, but only with more fields.
#[test]
fn every_released_json_field_is_still_in_its_snapshot() {
    for line in fixture("fields.txt").lines() {
        let (name, fields) = line.split_once(' ').unwrap();
        let snapshot =
            fs::read_to_string(repository(&format!("tests/cli/snapshots/{name}.snap"))).unwrap();
        let document = serde_json::from_str(snapshot.splitn(3, "---\n").last().unwrap()).unwrap();
        for field in words(fields) {
            assert!(
                has_field(&document, &Vec::from_iter(field.split('.'))),
                "{name} has lost {field}"
            );
        }
    }
}

#[test]
fn a_released_configuration_file_means_the_same() {
    let desk = Desk::new();
    desk.write("../config/minijudge/config.toml", fixture("config.toml"))
        .write("a.c", c(r#"printf("%d\n", 21 * FACTOR);"#))
        .write("a.sh", "read n; echo $((2 * n))")
        .test("1", "21\n", "42\n");
    let checked = desk.json(&words("check a.c a.sh"), 0);
    let limits = &checked["submissions"][1]["limits"];
    assert_eq!(
        [&limits["time_ms"], &limits["memory_kib"]],
        [1500, 80 * 1024]
    );
}
