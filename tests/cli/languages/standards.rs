//! Standards, macros, flags and families.

use serde_json::json;

use super::CONFIG;
use crate::support::{Desk, has};
use crate::verdicts::table::{assert_mentions, c, doubling_desk, expect};

const CPP_20: &str = "consteval int one() { return 1; }";
const CPP_23: &str = "struct S { int operator[](int, int); };";

#[test]
fn a_source_gets_the_oldest_newer_standard_that_builds_it_and_a_note() {
    #[rustfmt::skip]
    let judged = expect(&doubling_desk(), &[], &[
        ("17.cpp", c("", ""), "AC"),
        ("20.cpp", c(CPP_20, ""), "AC"),
        ("23.cpp", c(CPP_23, ""), "AC"),
        ("typo.cpp", c("", "nothing();"), "CE"),
        ("both.cpp", c(CPP_20, "nothing();"), "CE"),
    ]);
    assert_eq!([&judged[0]["notes"], &judged[3]["notes"]], [&json!([]); 2]);
    assert_mentions(&judged[1]["notes"], "built as C++20");
    assert_mentions(&judged[2]["notes"], "--std c++23");
    let errors = judged[4]["compile_output"].as_str().unwrap();
    assert!(
        errors.contains("nothing") && !errors.contains("consteval"),
        "{errors}"
    );
}

#[test]
fn a_standard_that_is_set_is_kept_to_and_the_command_line_has_the_last_word() {
    let rows = |verdict| [("a.cpp", c(CPP_20, ""), verdict), ("a.c", c("", ""), "AC")];
    let desk = doubling_desk();
    expect(&desk, &["--std", "c++17"], &rows("CE"));
    desk.write(CONFIG, "[languages.cpp]\nstd = \"c++17\"");
    expect(&desk, &[], &rows("CE"));
    desk.write(
        "problem.toml",
        "schema = 1\n[flags]\ncpp = [\"-std=c++20\"]",
    );
    assert_eq!(expect(&desk, &[], &rows("AC"))[0]["notes"], json!([]));
    expect(&desk, &["--std", "c++14"], &rows("CE"));
}

#[test]
fn grade_never_falls_back_to_a_newer_standard() {
    let desk = doubling_desk();
    desk.write("class/ann.cpp", c(CPP_20, ""));
    let verdict = |options: &[&str]| {
        let graded = desk
            .run(&[&["grade", "class", "--json"], options].concat())
            .json();
        graded["submissions"][0]["verdict"].clone()
    };
    assert_eq!([verdict(&[]), verdict(&["--std=c++20"])], ["CE", "AC"]);
}

#[test]
fn a_kattis_package_is_built_with_the_newest_standard_unless_it_predates_that() {
    let desk = Desk::new();
    desk.write("problem.yaml", "name: Twice\n")
        .write("data/secret/1.in", "21\n")
        .write("data/secret/1.ans", "42\n");
    #[rustfmt::skip]
    let judged = expect(&desk, &["--time-limit=1s"], &[
        ("new.C", c("", "if (__cplusplus <= 202002) return 1;"), "AC"),
        ("old.cpp", c("int concept;", ""), "AC"),
    ]);
    assert_eq!(judged[0]["notes"], json!([]));
}

#[test]
fn macros_and_an_old_standard_reach_the_solution_and_not_the_checker() {
    let desk = doubling_desk();
    desk.write(CONFIG, "[languages.cpp]\ndefines = [\"TENS=40\"]")
        .write(
            "checker.cpp",
            "#ifdef LOCAL\n#error\n#endif\n#include <cstdio>\nint main(int, char **files) {\n\
             auto [a] = (int[]){0}; fscanf(fopen(files[2], \"r\"), \"%d\", &a); return a != 42; }",
        );
    let program = c(
        "",
        "if (TENS + ONES + LOCAL != 42 || __cplusplus != 199711) return 1;",
    );
    let options = [
        "-DONES=1",
        "-D",
        "LOCAL",
        "--std=gnu++98",
        "--checker=checker.cpp",
    ];
    expect(&desk, &options, &[("a.cpp", program, "AC")]);
}

#[test]
fn a_flag_that_the_compiler_refuses_is_nobodys_compile_error() {
    let desk = doubling_desk();
    desk.write("a.c", c("", ""));
    desk.run(&["check", "a.c", "--std=20"])
        .exits(2)
        .says("as in c++20");
    desk.run(&["check", "a.c", "-D", "1x"])
        .exits(2)
        .says("NAME=VALUE");
    desk.run(&["check", "a.c", "--std=c42"])
        .exits(2)
        .says("-std=c42");
    desk.write("problem.toml", "schema = 1\n[flags]\nc = [\"-Wal\"]");
    desk.run(&["check", "a.c"])
        .exits(2)
        .says("refuses a flag")
        .says("-Wal");
    desk.write(
        "problem.toml",
        "schema = 1\n[flags]\nc = [\"-Wall\", \"-Werror\"]",
    );
    let feigned = "#error unrecognized command-line option".to_owned();
    expect(
        &desk,
        &[],
        &[("unused.c", c("", ""), "CE"), ("feigned.c", feigned, "CE")],
    );
}

#[test]
fn a_users_language_gets_all_that_its_family_has() {
    let desk = doubling_desk();
    let table = r#"[languages.c17]
        family = "c"
        extensions = ["c17"]
        compile = ["gcc", "-std=c17", "{sources}", "-o", "{binary}"]
        run = ["{binary}"]
        environment = { ROOM = "{memory_mb}" }"#;
    desk.write(CONFIG, table).write("own.h", "int *nowhere;");
    desk.write(
        "a.c17",
        c(
            "#include \"own.h\"",
            "if (atoi(getenv(\"ROOM\")) >= 64) *nowhere = 1;",
        ),
    );
    desk.run(&["check", "a.c17", "--debug"])
        .exits(1)
        .says("a.c17:8");
}

#[test]
fn rust_2024_is_built_with_a_note() {
    if has("rustc") {
        let chain = "fn main() { if let Some(n) = Some(42) && n > 0 { println!(\"{n}\") } }";
        let judged = expect(&doubling_desk(), &[], &[("a.rs", chain.into(), "AC")]);
        assert_mentions(&judged[0]["notes"], "Rust 2024");
    }
}

#[test]
fn pragmas_before_the_header_are_precompiled_with_it_and_still_hold() {
    let desk = doubling_desk();
    // A small stand-in for the header, which remembers how it was compiled.
    let header = "#pragma once\n#include <cstdio>\nconst char base[] = __BASE_FILE__;\n\
        inline int folds() { int n = 1; return __builtin_constant_p(n + 1); }\n";
    desk.write("system/bits/stdc++.h", header);
    let system = desk.path("system");
    let words = format!(r#""g++", "-isystem", {system:?}, "{{sources}}", "-o", "{{binary}}""#);
    desk.write(
        CONFIG,
        format!("[languages.cpp]\ncompile = [{words}]\nreadable = [{system:?}]"),
    );
    let program = |first: &str, folds: u8| {
        format!(
            "{first}\n#include <bits/stdc++.h>\nint main() {{ int n = 1;\n\
             if (base[sizeof base - 2] == 'h' && folds() == {folds} && __builtin_constant_p(n + 1) == {folds}) \
             std::printf(\"%d\", __LINE__ + 38); }}"
        )
    };
    let rows = [
        ("plain.cpp", program("", 0), "AC"),
        (
            "pragma.cpp",
            program("#pragma GCC optimize(\"O2\")", 1),
            "AC",
        ),
    ];
    // The header is precompiled after the first source that needs it.
    for (name, text, _) in &rows {
        desk.write(name, format!("{text} // first"))
            .run(&["check", name])
            .exits(1);
    }
    expect(&desk, &[], &rows);
}
