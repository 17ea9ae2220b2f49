//! Go, Kotlin, PyPy and JavaScript: every verdict, and the sandbox's guards.

use std::fs;

use super::CONFIG;
use crate::confinement::try_every_guard;
use crate::support::{Desk, Ran, has};
use crate::verdicts::table::{assert_mentions, doubling_desk, expect, submissions};

/// The program reads a word, and earns that verdict. `fits` uses most of the 64 MB, and makes much
/// garbage. Each checks that `ONLINE_JUDGE` is set. `cause` is what the runtime says of the RE,
/// which must be shown however long the trace is.
#[track_caller]
fn earns_every_verdict(name: &str, options: &[&str], program: &str, cause: &str, broken: &str) {
    let desk = Desk::new();
    let cases = [
        ("AC", "AC"),
        ("WA", "WA"),
        ("MLE", "MLE"),
        ("RE", "RE"),
        ("fits", "AC"),
    ];
    for (number, (input, _)) in cases.iter().enumerate() {
        desk.test(&number.to_string(), input, "42\n");
    }
    desk.write("slow/1.in", "TLE")
        .write("slow/1.out", "42\n")
        .write(name, program);
    let verdicts = |limits: &[&str]| {
        let ran = desk.run(
            &[
                &["check", name, "--json", "--sandbox=require"],
                limits,
                options,
            ]
            .concat(),
        );
        let judged = submissions(&ran).remove(0);
        let tests = judged["tests"].as_array().unwrap().iter();
        (
            tests
                .map(|it| it["verdict"].as_str().unwrap().to_owned())
                .collect::<Vec<_>>(),
            judged,
        )
    };
    let (got, judged) = verdicts(&["--tests=tests", "--time-limit=10s"]);
    assert_eq!(got, cases.map(|(_, verdict)| verdict), "{judged}");
    let crash = ["check", name, "--test=3", "--time-limit=10s"];
    desk.run(&[&crash, options].concat()).exits(1).says(cause);
    let (got, judged) = verdicts(&["--tests=slow", "--time-limit=100ms"]);
    assert_eq!(got, ["TLE"], "{judged}");
    let judged = expect(&doubling_desk(), options, &[(name, broken.into(), "CE")]);
    assert_mentions(&judged[0]["compile_output"], name);
}

#[test]
fn go_earns_every_verdict() {
    let program = r#"package main
import ("fmt"; "os")
var kept, garbage []byte
func take(megabytes int) []byte {
    block := make([]byte, megabytes << 20)
    for i := 0; i < len(block); i += 4096 { block[i] = 1 }
    return block
}
func fall(depth int) byte { if depth == 0 { return kept[9] }; return fall(depth - 1) + 1 }
func main() {
    var word string
    fmt.Scan(&word)
    switch word {
    case "WA": return
    case "TLE": for {}
    case "MLE": kept = take(200)
    case "RE": fall(9)
    case "fits": kept = take(48); for i := 0; i < 100; i++ { garbage = take(1) }
    }
    if os.Getenv("ONLINE_JUDGE") != "" { fmt.Println(42) }
}"#;
    if has("go") {
        earns_every_verdict(
            "a.go",
            &[],
            program,
            "index out of range",
            "package main\nfunc main() { nothing() }",
        );
    }
}

#[test]
fn pypy_earns_every_verdict() {
    let program = "import os, platform\nword = input()\nassert word != 'RE'\nwhile word == 'TLE': pass\n\
        kept = b'x' * ({'MLE': 300, 'fits': 48}.get(word, 0) << 20)\n\
        for i in range(200 * (word == 'fits')): garbage = b'y' * (1 << 20)\n\
        if word != 'WA' and os.environ['ONLINE_JUDGE'] and platform.python_implementation() == 'PyPy': print(42)";
    if has("pypy3") {
        earns_every_verdict(
            "a.py",
            &["--language=pypy"],
            program,
            "AssertionError",
            "print(42",
        );
    }
}

#[test]
fn javascript_earns_every_verdict() {
    let program = "const word = require('fs').readFileSync(0, 'utf8').trim();\n\
        if (word == 'RE') null.x;\nwhile (word == 'TLE');\n\
        const kept = Buffer.alloc(({MLE: 200, fits: 48}[word] || 0) << 20, 1);\n\
        if (word != 'WA' && process.env.ONLINE_JUDGE) console.log(42);";
    if has("node") {
        earns_every_verdict("a.js", &[], program, "TypeError", "console.log(42");
    }
}

#[test]
#[ignore = "needs kotlinc, and a minute"]
fn kotlin_earns_every_verdict_and_is_confined() {
    let program = r#"package contest
fun main() {
    val word = readLine()!!
    check(word != "RE")
    while (word == "TLE") {}
    val kept = ByteArray((if (word == "MLE") 200 else if (word == "fits") 48 else 0) shl 20) { 1 }
    if (word != "WA" && System.getenv("ONLINE_JUDGE") != null) println(42 + kept.size % 2)
}"#;
    assert!(has("kotlinc"));
    earns_every_verdict(
        "a.kt",
        &[],
        program,
        "Check failed",
        "fun main() = nothing()",
    );
    try_every_guard("kotlinc", "attempt.kt", "a.kt");
    let desk = doubling_desk();
    desk.write("Twice.kt", "fun Int.twice() = 2 * this")
        .write("other.kt", "fun main() = println(0)");
    expect(
        &desk,
        &[],
        &[("a.kt", "fun main() = println(21.twice())".into(), "AC")],
    );
}

#[test]
fn go_is_confined() {
    try_every_guard("go", "attempt.go", "a.go");
}

#[test]
fn pypy_is_confined() {
    try_every_guard("pypy3", "attempt.py", "a.pypy");
}

#[test]
fn javascript_is_confined() {
    try_every_guard("node", "attempt.js", "a.js");
}

#[test]
fn a_users_own_table_for_a_newly_built_in_name_inherits_nothing() {
    let desk = doubling_desk();
    desk.write(
        CONFIG,
        "[languages.go]\nextensions = [\"go\"]\nrun = [\"sh\", \"{source}\"]",
    );
    let judged = expect(&desk, &[], &[("a.go", "echo 42$GOMAXPROCS".into(), "AC")]);
    assert_eq!(
        judged[0]["limits"],
        serde_json::json!({"time_ms": 1000, "memory_kib": 65536})
    );
}

#[test]
fn gos_library_is_built_once_and_no_build_changes_it() {
    if !has("go") {
        return;
    }
    let desk = doubling_desk();
    let library_after = |name: &str, import: &str| {
        let text = format!(
            "package main\nimport (\"fmt\"; _ \"{import}\")\nfunc main() {{ fmt.Println(42) }}"
        );
        desk.write(name, text);
        let mut judge = desk.command(&["check", name, "--sandbox=require"]);
        judge.env("MINIJUDGE_CACHE_DIR", desk.path("cache"));
        Ran::of(judge, "").exits(0);
        let files = walkdir::WalkDir::new(desk.path("cache"))
            .sort_by_file_name()
            .into_iter()
            .flatten();
        let in_library = files
            .map(|it| it.into_path())
            .filter(|it| it.iter().any(|part| part == ".go-cache"));
        in_library
            .map(|it| (fs::metadata(&it).unwrap().modified().unwrap(), it))
            .collect::<Vec<_>>()
    };
    let library = library_after("a.go", "sort");
    assert!(!library.is_empty());
    assert_eq!(library_after("b.go", "hash/fnv"), library);
}
