//! Small C programs, and ways to read what the judge made of them.

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};

use serde_json::Value;

use crate::support::Desk;

/// A whole program, from the body of its `main`.
pub fn c(body: &str) -> String {
    let headers = ["stdio", "stdlib", "string", "unistd"].map(|it| format!("#include <{it}.h>\n"));
    let headers = headers.concat();
    format!("{headers}int main(int argc, char **argv) {{\n{body}\nreturn 0;\n}}\n")
}

/// Reads `n`, runs `mischief`, and prints twice `n`.
pub fn doubler(mischief: &str) -> String {
    c(&format!(
        r#"long n; scanf("%ld", &n); {mischief} printf("%ld\n", 2 * n);"#
    ))
}

pub const CRASH: &str = "*(volatile int *)0 = 1;";
pub const SPIN: &str = "for (volatile int i = 0;; i = 0) {}";

/// Writes `a.c`, a doubler up to `mischief`, and `right.c`.
pub fn desk_with(mischief: &str) -> Desk {
    let desk = Desk::new();
    desk.write("a.c", doubler(mischief))
        .write("right.c", doubler(""));
    desk
}

/// The arguments that stress `a.c` against `right.c`. Unless `more` has a budget, it is one of
/// rounds, so that the result does not depend on how busy the machine is.
pub fn stress<'a>(spec: &'a str, more: &[&'a str]) -> Vec<&'a str> {
    let start = ["stress", "a.c", "--reference", "right.c", "--spec", spec];
    let budgets = ["--rounds", "--duration", "--exhaustive", "--input"];
    let has_budget = (more.iter()).any(|word| budgets.iter().any(|it| word.starts_with(it)));
    [
        &start[..],
        more,
        if has_budget { &[] } else { &["--rounds=2000"] },
    ]
    .concat()
}

/// Splits a command line that needs no quotes.
pub fn words(line: &str) -> Vec<&str> {
    line.split_whitespace().collect()
}

/// One field of each object in a list.
pub fn column<'a>(list: &'a Value, field: &str) -> Vec<&'a str> {
    let objects = list.as_array().unwrap().iter();
    objects
        .map(|it| it[field].as_str().unwrap_or("-"))
        .collect()
}

pub fn verdicts(document: &Value) -> Vec<&str> {
    column(&document["submissions"], "verdict")
}

pub fn failing_input(document: &Value) -> &str {
    document["counterexample"]["input"].as_str().unwrap()
}

/// Every file under a folder, by its path from there.
pub fn files_in(folder: impl AsRef<Path>) -> BTreeMap<PathBuf, String> {
    let entries = walkdir::WalkDir::new(&folder).into_iter();
    let files = entries.map(Result::unwrap).filter(|it| it.path().is_file());
    files
        .map(|file| {
            let name = file.path().strip_prefix(&folder).unwrap().to_owned();
            (name, fs::read_to_string(file.path()).unwrap())
        })
        .collect()
}
