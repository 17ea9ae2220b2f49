//! What a course gives its students through `--include`, and files named as on Windows.

use std::fs::{self, Permissions};
use std::os::unix::fs::PermissionsExt;

use serde_json::Value;

use crate::own_problems::programs::words;
use crate::support::{Desk, Ran, has};
use crate::verdicts::table::{Row, assert_mentions, c, doubling_desk, expect};
use crate::verdicts::users::User;

const USES_INTRO: &str =
    "#include <stdio.h>\n#include \"intro.h\"\nint main(void) { printf(\"%d\\n\", answer()); }";
const OPENS_DATA: &str = "print(open('words.txt').read().strip())";

fn first_work(desk: &Desk, line: &str) -> Value {
    desk.run(&words(line)).json()["submissions"][0].clone()
}

#[test]
fn a_name_in_another_case_finds_the_file_as_on_windows() {
    let desk = doubling_desk();
    desk.write("lib/utils.h", "#define N 42")
        .write("lib/utils.js", "module.exports = 42")
        .write(
            "String.h",
            "#include \"string.h\"\n#define N (40 + (int)strlen(\"ab\"))",
        );
    let printing = |header| c(&format!("#include \"{header}\""), "if (N != 42) return 1;");
    let mut rows: Vec<Row> = vec![
        ("a.c", printing("Lib\\Utils.H"), "AC"),
        ("b.c", printing("String.h"), "AC"),
    ];
    rows.extend(has("node").then(|| ("a.js", "console.log(require('./lib/Utils'))".into(), "AC")));
    expect(&desk, &["--time-limit=5s"], &rows);
}

#[test]
fn has_include_finds_a_librarys_header_and_not_one_beside_the_source() {
    let desk = doubling_desk();
    desk.write("lib/atcoder/all", "#define N 42")
        .write("debug.h", "#define N 41");
    let guarded = |name| format!("#if __has_include({name})\n#include {name}\n#endif\n");
    let globals = guarded("<atcoder/all>") + &guarded("\"debug.h\"");
    let source = c(&globals, "if (N != 42) return 1;");
    expect(&desk, &["--include", "lib"], &[("a.c", source, "AC")]);
}

#[test]
fn a_headers_source_is_linked_only_when_the_program_needs_it() {
    let desk = doubling_desk();
    desk.write("course/intro.h", "int answer(void);").write(
        "course/intro.c",
        "int answer(void) { return 42; }\nint main(void) { return 1; }",
    );
    #[rustfmt::skip]
    expect(&desk, &["--include", "course"], &[
        ("a.c", USES_INTRO.into(), "AC"),
        ("a.cpp", USES_INTRO.into(), "AC"),
        ("own.c", format!("{USES_INTRO}\nint answer(void) {{ return 41; }}"), "WA"),
        ("no-main.c", "#include \"intro.h\"".into(), "CE"),
    ]);
}

#[test]
fn a_data_file_comes_from_an_included_folder_and_is_named_if_it_lies_elsewhere() {
    let desk = doubling_desk();
    let in_c = c(
        "",
        r#"if (fgetc(fopen("./Words.txt", "r")) != '4') return 1;"#,
    );
    desk.write("course/words.txt", "42\n");
    let rows = [("a.c", in_c, "AC"), ("a.py", OPENS_DATA.into(), "AC")];
    expect(&desk, &["--include", "course"], &rows);
    let beside = expect(&desk, &[], &[("course/a.py", OPENS_DATA.into(), "RE")]);
    assert_mentions(&beside[0]["notes"], "without course/words.txt");

    let local = c("", r#"if (fopen("words.txt", "r")) return 1;"#);
    expect(
        &desk,
        &["--include", "course"],
        &[("course/b.c", local, "AC")],
    );
}

#[test]
fn what_a_folder_that_holds_the_class_withholds_leaves_the_mark_unsettled() {
    for (name, text, withheld) in [
        ("a.c", USES_INTRO, "intro.c"),
        ("a.py", OPENS_DATA, "words.txt"),
    ] {
        let desk = doubling_desk();
        desk.write("intro.h", "int answer(void);")
            .write("intro.c", "int answer(void) { return 42; }")
            .write("words.txt", "42\n")
            .write(format!("class/ana/{name}"), text);
        let work = first_work(&desk, "grade class --include . --json");
        assert_eq!(work["score"], Value::Null, "{work}");
        assert_mentions(&work["notes"], withheld);
    }
}

#[test]
fn a_header_that_we_cannot_read_is_no_compile_error() {
    for locked in ["course/lib/intro.h", "course/lib"] {
        let desk = doubling_desk();
        desk.write("class/ana/a.c", USES_INTRO.replace("intro", "lib/intro"))
            .write("course/lib/intro.h", "int answer(void) { return 42; }");
        let judge = User::ordinary().judge(&desk, &words("grade class --include course --json"));
        fs::set_permissions(desk.path(locked), Permissions::from_mode(0o000)).unwrap();
        let work = Ran::of(judge, "").json()["submissions"][0].clone();
        fs::set_permissions(desk.path(locked), Permissions::from_mode(0o700)).unwrap();
        assert_eq!(work["score"], Value::Null, "{work}");
        assert_mentions(&work["notes"], "cannot be read");
    }
}

#[test]
fn no_way_of_naming_a_class_lets_one_submission_include_another() {
    let desk = doubling_desk();
    desk.write("right.c", c("", ""))
        .write(
            "problem.toml",
            "schema = 1\nreference = 'right.c'\nspec = 'n in 21..21'",
        )
        .write("class/ana/main.c", c("", ""))
        .write("class/bo/main.c", "#include \"ana/main.c\"")
        .write("class/cy/work.c", "#include \"main.c\"");
    let mut zip = desk.command_for("python3");
    zip.args(words("-m zipfile -c class.zip class/ana class/bo"));
    assert!(zip.status().unwrap().success());
    for (named, thief) in [
        ("class.zip --include class", "bo/main.c"),
        (
            "class/ana/main.c class/bo/main.c --include class",
            "bo/main.c",
        ),
        ("class --include class/ana", "cy/work.c"),
    ] {
        let found = desk.json(&words(&format!("harden --rounds 1 {named}")), 0);
        let mut solutions = found["solutions"].as_array().unwrap().iter();
        let found = solutions.find(|it| it["path"].as_str().unwrap().ends_with(thief));
        assert_eq!(found.unwrap()["finding"], "caught", "{named}");
    }
}

#[test]
fn a_helper_folder_brings_its_data_and_may_bring_scripts_which_stay_confined() {
    let desk = doubling_desk();
    desk.write("a.c", c("", ""))
        .write(
            "by-data/check.py",
            "assert open('word.txt').read() == open(__import__('sys').argv[2]).read()",
        )
        .write("by-data/word.txt", "42\n")
        .write(
            "by-script/build",
            "#!/bin/sh\nset -e\ngcc same.c -o same\nchmod +x run\n",
        )
        .write("by-script/same.c", "int main(void) { return 0; }");
    let secret = desk.path("a.c");
    let run =
        format!("#!/bin/sh\n! cat {secret:?} && \"$(dirname \"$0\")/same\" && cmp \"$2\" \"$3\"\n");
    desk.write("by-script/run", run)
        .write("b.c", c("", "puts(\"0\");"));
    for checker in ["by-data", "by-script"] {
        for (name, code) in [("a.c", 0), ("b.c", 1)] {
            let line = format!("check {name} --sandbox=require --checker {checker}");
            let ran = desk.run(&words(&line));
            assert_eq!(
                ran.code == Some(0),
                code == 0,
                "{line}\n{}{}",
                ran.stdout,
                ran.stderr
            );
        }
    }
}
