//! Pins each command's JSON, and a schema 1 problem folder. A changed name here breaks users.

use serde_json::Value;

use crate::own_problems::programs::*;
use crate::support::{Desk, repository};

/// A desk whose `p` is a copy of the problem that uses every key.
fn desk() -> Desk {
    let desk = Desk::new();
    for (name, text) in files_in(repository("tests/fixtures/schema-1/batch")) {
        desk.write(std::path::Path::new("p").join(name), text);
    }
    desk
}

/// Replaces what varies between runs, and the wording of messages, by the name of its type.
fn redact(value: &mut Value, varying: &[&str]) {
    match value {
        Value::Array(items) => items.iter_mut().for_each(|it| redact(it, varying)),
        Value::Object(fields) => {
            let is_measured = fields.contains_key("cpu_ms");
            for (name, value) in fields {
                let name = name.as_str();
                let varies = varying.contains(&name)
                    || name == "message"
                    || (is_measured && ["cpu_ms", "wall_ms", "memory_kib"].contains(&name));
                match value {
                    Value::Number(_) if varies => *value = "[number]".into(),
                    Value::String(_) if varies => *value = "[string]".into(),
                    Value::Bool(_) if varies => *value = "[boolean]".into(),
                    _ => redact(value, varying),
                }
            }
        }
        _ => {}
    }
}

#[track_caller]
fn pin(name: &str, mut document: Value, varying: &[&str]) {
    redact(&mut document, varying);
    insta::with_settings!({ omit_expression => true, prepend_module_to_snapshot => false }, {
        insta::assert_snapshot!(name, serde_json::to_string_pretty(&document).unwrap());
    });
}

#[test]
fn the_documents_about_solutions_keep_their_shape() {
    let desk = desk();
    desk.write("broken.c", "not C");
    let wrong = "p/programs/wrong-answer/rounds-down.c";
    for (name, line, code) in [
        ("check", format!("check -p p {wrong} broken.c"), 1),
        ("run", format!("run -p p {wrong} p/tests/odd.in"), 0),
        (
            "stress",
            format!("stress -p p {wrong} --exhaustive --keep-going --range n=2..5 --save more"),
            1,
        ),
        (
            "stress-passed",
            "stress -p p p/half.c --rounds 5".to_owned(),
            0,
        ),
    ] {
        pin(
            name,
            desk.json(&words(&line), code),
            &["compile_output", "seed"],
        );
    }
}

#[test]
fn the_documents_about_problems_keep_their_shape() {
    let desk = desk();
    for (name, line) in [
        ("show", "show -p p"),
        ("solve", "solve -p p p/tests/odd.in --write"),
        ("gen", "gen -p p --seed 1 --count 2 --out more"),
        ("gen-printed", "gen -p p --seed 1 --range n=3..3"),
        ("export", "export -p p --out p.zip"),
        ("new", "new q"),
        ("spec", "spec -p p"),
    ] {
        pin(name, desk.json(&words(line), 0), &["spec"]);
    }
    pin("list", desk.json(&["list"], 0), &["test_count"]);
    pin(
        "completions",
        desk.json(&words("completions bash"), 0),
        &["script"],
    );
    desk.write("p/tests/bad.in", "\n0\n")
        .write("p/tests/bad.out", "0\n");
    pin("verify", desk.json(&words("verify -p p"), 1), &[]);
    desk.write("p/problem.toml", "schema = 1\ntitel = ''");
    pin("error", desk.json(&words("verify -p p"), 2), &[]);
}

#[test]
fn the_documents_about_a_class_keep_their_shape() {
    let desk = desk();
    let lucky = desk
        .read("p/half.c")
        .replace("n / 2.0", "n == 6 ? 0 : n / 2.0");
    desk.write("class/s1/halve.c", lucky)
        .write("class/s2/notes.c", "");
    let options = "-p p class --seed 1 --rounds 200 --sandbox auto";
    pin(
        "grade",
        desk.json(&words(&format!("grade --stress {options}")), 0),
        &[],
    );
    let line = "harden -p p class/s1/halve.c --seed 1 --rounds 200 --write";
    pin("harden", desk.json(&words(line), 0), &[]);
}

#[test]
fn the_doctors_document_keeps_its_shape() {
    let mut document = Desk::new().run(&words("doctor --json")).json();
    document["languages"].as_array_mut().unwrap().truncate(1);
    pin(
        "doctor",
        document,
        &[
            "path", "version", "size_kib", "landlock", "seccomp", "hiding",
        ],
    );
}

#[test]
fn schema_1_folders_that_use_every_key_still_verify() {
    let desk = Desk::new();
    let [batch, interactive] =
        ["batch", "interactive"].map(|it| repository(&format!("tests/fixtures/schema-1/{it}")));
    let ran = desk.run(&["verify", "-p", &batch, "-p", &interactive, "--json"]);
    let ran = ran.exits(0);
    assert_eq!(verdicts(&ran.json()), ["AC", "WA", "AC"]);
    let advice = "warning: no test of batch has n = 1, or n = 9;";
    assert!(
        ran.stderr.lines().all(|it| it.starts_with(advice)),
        "{}",
        ran.stderr
    );
}
