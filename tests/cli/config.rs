//! The user's configuration file, and `doctor`.

use serde_json::{Value, json};

use crate::languages::CONFIG;
use crate::support::{Desk, Ran, has, repository};
use crate::verdicts::table::{assert_mentions, c, doubling_desk, expect};

/// A desk configured with the manual's example for this language.
fn configured_as_documented(language: &str) -> Desk {
    let page = std::fs::read_to_string(repository("docs/configuration.md")).unwrap();
    let example = (page.split("```").filter_map(|it| it.strip_prefix("toml\n")))
        .find(|it| it.contains(&format!("[languages.{language}]")));
    let desk = doubling_desk();
    desk.write(CONFIG, example.unwrap());
    desk
}

fn checkup<'a>(report: &'a Value, language: &str) -> &'a Value {
    let mut checkups = report["languages"].as_array().unwrap().iter();
    checkups.find(|it| it["language"] == language).unwrap()
}

#[test]
fn the_manuals_flags_reach_the_compiler() {
    let desk = configured_as_documented("cpp");
    let program = c("consteval int one() { return 1; }", "one();");
    let judged = expect(&desk, &[], &[("a.cpp", program, "AC")]);
    assert_eq!(judged[0]["notes"], json!([]));
}

#[test]
fn javascript_works_under_the_sandbox() {
    if !has("node") {
        return;
    }
    let desk = doubling_desk();
    let print_file =
        |path: &str| format!("console.log(require('fs').readFileSync({path}, 'utf8').trim()");
    let lines = "require('readline').createInterface({input: process.stdin}).on('line', n => console.log(2 * n));";
    let peek = print_file(&format!("{:?}", desk.path("tests/1.out"))) + ")";
    let take = |megabytes: u32| {
        format!("const a = Buffer.alloc({megabytes} << 20, 1); console.log(41 + a[9]);")
    };
    let heap = "const a = []; for (let i = 0; i < 300; i++) a.push(new Array(1 << 17).fill(0.5));";
    #[rustfmt::skip]
    expect(&desk, &["--sandbox", "require", "--time-limit", "5s"], &[
        ("whole.js", print_file("'/dev/stdin'") + " * 2)", "AC"),
        ("lines.js", lines.into(), "AC"),
        ("deep.js", "const f = n => n && 1 + f(n - 1); console.log(f(100000) - 99958);".into(), "AC"),
        ("50.js", take(50), "AC"),
        ("150.js", take(150), "MLE"),
        ("heap.js", heap.into(), "MLE"),
        ("syntax.js", "console.log(42".into(), "CE"),
        ("peek.js", peek.clone(), "RE"),
    ]);
    expect(
        &desk,
        &["--sandbox", "off", "--time-limit", "5s"],
        &[("peek.js", peek, "AC")],
    );
}

#[test]
fn the_manuals_pascal_works_under_the_sandbox() {
    if !has("fpc") {
        return;
    }
    let desk = configured_as_documented("pascal");
    let answer = desk.path("tests/1.out");
    let peek = format!(
        "var n: longint; begin assign(input, '{}'); reset(input); read(n); writeln(n) end.",
        answer.display()
    );
    let double = "program Twice; uses math, sysutils; var n: longint; begin read(n); writeln(IntToStr(max(n, 2 * n))) end.";
    let take =
        "var a: array[1..72 shl 20] of byte; begin fillchar(a, sizeof(a), 1); writeln(42) end.";
    #[rustfmt::skip]
    let judged = expect(&desk, &["--sandbox", "require"], &[
        ("syntax.pas", "begin\nwriteln(m) end.".into(), "CE"),
        ("A.PAS", double.into(), "AC"),
        ("72.pas", take.into(), "MLE"),
        ("peek.pas", peek.clone(), "RE"),
    ]);
    assert_mentions(&judged[0]["compile_output"], "syntax.pas(2,");
    expect(&desk, &["--sandbox", "off"], &[("peek.pas", peek, "AC")]);
    // This compiler has no --version, which is no failure.
    let examined = desk.run(&["doctor"]).exits(0).stdout;
    assert!(!examined.contains("fails"), "{examined}");
}

#[test]
fn a_mistake_names_the_file_the_line_and_the_key() {
    #[rustfmt::skip]
    let cases = [
        ("[language.c]", 1, "did you mean `languages`?"),
        ("[languages.c]\n\ncompil = []", 3, "`languages.c.compil`: unknown key; did you mean `compile`?"),
        ("[languages.c]\ncompile = [\"-O3\"]", 2, "`languages.c.compile`: this is the whole command"),
        ("[languages.c]\ncompile = \"gcc {source} -o {binary}\"", 2, "give a list of words"),
        ("[languages.c]\ncompile = [\"gcc\", \"{source}\"]", 2, "`compile` must make it"),
        ("[languages.c]\nrun = [\n\"{binray}\"]", 3, "did you mean {binary}?"),
        ("[languages.c]\nrun = []", 2, "`languages.c.run`"),
        ("[languages.c]\nrun = [1]", 2, "`languages.c.run`: expected text"),
        ("[languages.c]\ntime_factor = 0", 2, "`languages.c.time_factor`: expected a number"),
        ("[languages.c]\nextra_memory = \"64\"", 2, "`languages.c.extra_memory`"),
        ("[languages.c]\nextensions = [\"*.c\"]", 2, "`languages.c.extensions`"),
        ("[languages.c]\nreadable = [\"~/lib\"]", 2, "`languages.c.readable`: write the whole path"),
        ("\n[languages.cxx]\ntime_factor = 2", 2, "use its name: c, cpp"),
        ("[languages.c]\nfamily = \"cobol\"", 2, "use one of c, cpp"),
        ("[languages.c]\nstd = \"c++20\"", 2, "`languages.c.std`: this is a standard of the other"),
        ("[languages.java]\ndefines = [\"A\"]", 2, "only for C and C++"),
        ("[languages.c]\ndefines = [\"-DA\"]", 2, "`languages.c.defines`: expected NAME"),
        ("[languages.go]\nenvironment = { A = \"{memory}\" }", 2, "{memory} means nothing here"),
        ("[languages.c]\ninstall = yes please", 2, "install = yes"),
    ];
    let desk = doubling_desk();
    desk.write("a.c", c("", ""));
    for (text, line, message) in cases {
        desk.write(CONFIG, text);
        let ran = desk.run(&["check", "a.c"]).exits(2);
        ran.says(&format!("config.toml:{line}: ")).says(message);
    }
}

#[test]
fn a_configured_compiler_that_is_missing_or_broken_is_not_the_contestants_fault() {
    let desk = doubling_desk();
    desk.write("a.c", c("", ""));
    let cases = [
        (r#""no-such-cc""#, "`no-such-cc`, which was not found"),
        (r#""gcc", "--no-such-flag""#, "--no-such-flag"),
    ];
    for (words, cause) in cases {
        let command = format!(r#"[{words}, "{{sources}}", "-o", "{{binary}}"]"#);
        desk.write(CONFIG, format!("[languages.c]\ncompile = {command}"));
        let ran = desk.run(&["check", "a.c"]).exits(3);
        ran.says(cause).says("config.toml");
    }
}

#[test]
fn readable_opens_one_more_folder_to_a_language() {
    let desk = doubling_desk();
    desk.write("shelf/number", "42\n");
    let script = format!(
        "read n < '{}' && echo $n",
        desk.path("shelf/number").display()
    );
    let shell = "[languages.shell]\nextensions = [\"sh\"]\nrun = [\"sh\", \"{source}\"]\n";
    desk.write(CONFIG, shell);
    expect(&desk, &[], &[("a.sh", script.clone(), "RE")]);
    desk.write(
        CONFIG,
        format!("{shell}readable = [{:?}]", desk.path("shelf")),
    );
    expect(&desk, &[], &[("a.sh", script, "AC")]);
}

#[test]
fn doctor_tries_each_language_and_shows_the_layers_the_cache_and_the_config() {
    let tools = [
        ("c", "gcc"),
        ("cpp", "g++"),
        ("rust", "rustc"),
        ("python", "python3"),
        ("java", "javac"),
        ("go", "go"),
        ("pypy", "pypy3"),
        ("javascript", "node"),
    ];
    let desk = Desk::new();
    let report = desk.json(&["doctor"], 0);
    for (language, _) in tools.iter().filter(|(_, tool)| has(tool)) {
        let checkup = checkup(&report, language);
        assert_eq!(checkup["status"], "works");
        assert_mentions(&checkup["version"], ".");
    }
    let layers = &report["sandbox"];
    assert_eq!([&layers["landlock"], &layers["seccomp"]], [true, true]);
    assert!(layers["hiding"].is_boolean());
    assert!(report["cache"]["size_kib"].as_u64().unwrap() > 0);
    assert_eq!(report["config"]["exists"], false);
}

#[test]
fn doctor_tells_missing_untested_and_broken_apart() {
    let desk = Desk::new();
    let shell = |name: &str| {
        format!(
            "[languages.{name}]\nextensions = [\"{name}\"]\nrun = [\"/bin/sh\", \"{{source}}\"]\n"
        )
    };
    let broken = shell("broken") + "self_test = \"echo 41\"\n";
    desk.write(CONFIG, shell("untested") + &broken);
    let doctor = |options: &[&str]| {
        let mut doctor = desk.command(&["doctor"]);
        doctor.args(options).env("PATH", desk.path(""));
        Ran::of(doctor, "").exits(3)
    };
    let report = doctor(&["--json"]).json();
    for (language, status) in [
        ("c", "missing"),
        ("untested", "untested"),
        ("broken", "broken"),
    ] {
        assert_eq!(checkup(&report, language)["status"], status);
    }
    doctor(&[])
        .says("install gcc")
        .says("got WA")
        .says("of 2 GB");
}

#[test]
#[cfg(not(linux_side))]
fn the_plain_side_says_that_it_does_not_confine_and_grades_only_when_told_to() {
    let desk = doubling_desk();
    desk.write("class/ana.c", c("", ""));
    let mut doctor = desk.command(&["doctor"]);
    doctor.env("PATH", desk.path(""));
    Ran::of(doctor, "").says("programs are not confined");
    let refused = desk.run(&["grade", "class"]).exits(3);
    refused.says("not confined").says("--sandbox auto");
    let graded = desk.json(&["grade", "class", "--sandbox=auto"], 0);
    assert_eq!(graded["submissions"][0]["verdict"], "AC");
}
