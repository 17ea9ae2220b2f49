//! Sources as people really write, save and name them.

use serde_json::json;

use crate::support::{Ran, has};
use crate::verdicts::table::{Row, assert_mentions, c, doubling_desk, expect, submissions};

/// Each way to save `text`, whose `@` stands for a comment's words.
fn savings(text: &str) -> [(&'static str, Vec<u8>); 5] {
    let with = |words: &[u8]| {
        text.split('@')
            .map(str::as_bytes)
            .collect::<Vec<_>>()
            .join(words)
    };
    let unicode = text.replace('@', "你好");
    let windows = format!("\u{feff}{}", unicode.replace('\n', "\r\n"));
    [
        // The second character's last byte is that of a backslash.
        ("gbk", with(b"\xc4\xe3\xd5\x5c")),
        ("latin", with(b"caf\xe9")),
        ("bom-crlf", windows.clone().into()),
        (
            "utf16",
            windows.encode_utf16().flat_map(u16::to_le_bytes).collect(),
        ),
        ("cr", unicode.replace('\n', "\r").into()),
    ]
}

#[test]
fn every_encoding_is_judged_as_the_clean_file_is() {
    let java = "public class Main { // @\npublic static void main(String[] a) { System.out.println(42); } }\n";
    let languages = [
        ("gcc", "c", c("", "// @\nputs(\"42\"); exit(0);\nabort();")),
        (
            "python3",
            "py",
            "# -*- coding: gbk -*-\n# @\nprint(42)\n".into(),
        ),
        ("javac", "java", java.into()),
    ];
    let desk = doubling_desk();
    let mut judge = desk.command(&["check", "--json", "--time-limit=5s", "--encoding=gbk"]);
    for (_, extension, text) in languages.iter().filter(|(tool, ..)| has(tool)) {
        for (saving, bytes) in savings(text) {
            let name = format!("{saving}.{extension}");
            desk.write(&name, bytes);
            judge.arg(name);
        }
    }
    let ran = Ran::of(judge, "").exits(0);
    assert!(submissions(&ran).len() >= 5);
}

#[test]
fn a_python_string_that_speaks_of_coding_declares_no_encoding() {
    if has("python3") {
        let banner = "print(len('''\n# Happy coding\n''') + 26)";
        expect(&doubling_desk(), &[], &[("a.py", banner.into(), "AC")]);
    }
}

/// The name, the construct as a note names it, the verdict with no repairs, and the source.
#[rustfmt::skip]
const OLD_HABITS: [(&str, &str, &str, &str); 10] = [
    ("memset.cpp", "`memset`", "CE", "#include <cstdio>\nint index[9];\nint main() { memset(index, 0, 4); printf(\"%d\", 42 + index[0]); }"),
    ("limits.cpp", "`INT_MAX`", "CE", "#include <cstdio>\nint main() { printf(\"%d\", INT_MAX - 2147483605); }"),
    ("format.c", "`%I64d`", "PE", "#include <stdio.h>\nint main() { long long n = 0; scanf(\"%I64d\", &n); printf(\"%I64d\", 2 * n); }"),
    ("type.cpp", "`__int64`", "CE", "#include <cstdio>\nint main() { unsigned __int64 n = 42ULL << 40; printf(\"%d\", (int)(n >> 40)); }"),
    ("gets.cpp", "`gets`", "CE", "#include <cstdio>\nint main() { char s[9]; gets(s); printf(\"%d\", s[2] ? 0 : 2 * s[0] - 58); }"),
    ("void.cpp", "`void main`", "CE", "#include <cstdio>\nvoid main() { puts(\"42\"); return; }"),
    ("void.c", "`void main`", "RE", "#include <stdio.h>\nvoid main() { printf(\"%d\", 42); }"),
    ("stream.cpp", "`<iostream.h>`", "CE", "#include <iostream.h>\nint main() { int n; cin >> n; cout << 2 * n + (INT_MAX < 0) << endl; }"),
    ("pause.c", "`system(\"pause\")`", "RE", "#include <stdio.h>\n#include <stdlib.h>\nint main() { puts(\"42\"); return system(\"PAUSE\") != 0; }"),
    ("safe.cpp", "`scanf_s`", "CE", "#include <cstdio>\nint main() { char a; int b; scanf_s(\"%c%d\", &a, 1, &b); printf_s(\"%d\", a - 9 + b); }"),
];

#[test]
fn the_legacy_dialect_repairs_old_habits_says_so_and_leaves_the_file_alone() {
    let desk = doubling_desk();
    let rows = OLD_HABITS.map(|(name, _, _, text)| (name, text.into(), "AC"));
    let judged = expect(&desk, &["--dialect", "legacy"], &rows);
    for ((name, construct, _, text), judged) in OLD_HABITS.iter().zip(judged) {
        assert_mentions(&judged["notes"], &format!("repaired {construct}"));
        assert_eq!(desk.read(name), *text);
    }
    let again = desk.run(&["check", "type.cpp", "--dialect", "legacy"]);
    again.exits(0).says("note: repaired `__int64`");
}

#[test]
fn old_habits_are_repaired_in_their_less_usual_forms() {
    #[rustfmt::skip]
    let rows = [
        ("result.c", "#include <stdio.h>\nint main() { char s[9], *p = gets(s); printf(\"%d\", *p - 8); }"),
        ("own-gets.c", "int printf(const char *, ...);\nint gets() { return 42; }\nint main() { printf(\"%d\", gets()); }"),
        ("own-system.c", "int puts(const char *);\nunsigned system(const char *s) { return puts(\"42\"); }\nint main() { system(\"pause\"); }"),
        ("method.cpp", "#include <cstdio>\nstruct S { long long *system(const char *) { puts(\"42\"); return 0; } } s;\nint main() { (&s)->system(\"pause\"); }"),
        ("scoped.cpp", "#include <cstdio>\n#include <cstdlib>\nint main() { char s[9]; std::gets(s); std::memset(s, 0, 9); puts(\"42\"); ::system(\"pause\"); }"),
        ("pieces.c", "#include <stdio.h>\n#define LL \"I64d\"\nint main() { printf(\"%\" LL \"%I64\" \"d\", 4LL, 2LL); }"),
        ("own-max.cpp", "#include <iostream.h>\nint max = 42, y1;\nint main() { cout << max * pow(2, y1) << endl; }"),
    ];
    let rows = rows.map(|(name, text)| (name, text.into(), "AC"));
    expect(&doubling_desk(), &["--dialect", "legacy"], &rows);
}

#[test]
fn the_standard_dialect_names_the_old_habit_beside_the_verdict() {
    let rows = OLD_HABITS.map(|(name, _, verdict, text)| (name, text.into(), verdict));
    let judged = expect(&doubling_desk(), &[], &rows);
    for ((_, construct, ..), judged) in OLD_HABITS.iter().zip(judged) {
        assert_mentions(&judged["notes"], construct);
        assert_mentions(&judged["notes"], "--dialect legacy");
    }
}

#[test]
fn legacy_repairs_nothing_that_works_and_hides_no_error() {
    let own = "#include <cstdio>\ntypedef long long __int64;\nint main() { __int64 n = 42; printf(\"%lld\", n); }";
    let broken = "int main() {\n__int64 n;\nreturn nothing; }";
    let rows = [
        ("own.cpp", own.into(), "AC"),
        ("broken.cpp", broken.into(), "CE"),
    ];
    let judged = expect(&doubling_desk(), &["--dialect", "legacy"], &rows);
    assert_eq!(judged[0]["notes"], json!([]));
    assert_mentions(&judged[1]["compile_output"], "broken.cpp:2:1: error");
}

#[test]
fn a_likely_cause_is_shown_beside_a_failure() {
    let reopen = r#"freopen("out.txt", "w", stdout);"#;
    let no_return = "__attribute__((noinline)) int f(int n) { putchar(n); }";
    #[rustfmt::skip]
    let judged = expect(&doubling_desk(), &[], &[
        ("bare.c", c("", reopen), "WA"),
        ("guarded.c", c("", &format!("\n#ifndef ONLINE_JUDGE\n{reopen}\n#endif")), "AC"),
        // Whatever it then does, it does not pass.
        ("return.cpp", c(no_return, "f('x');"), ""),
        ("warned.c", c("#warning harmless", r#"fputs("debug", stderr); printf("42"); exit(0);"#), "AC"),
    ]);
    assert_mentions(&judged[0]["notes"], "`freopen`");
    assert_eq!(judged[1]["notes"], json!([]));
    assert_mentions(&judged[2]["notes"], "return.cpp:7:");
    assert_mentions(&judged[2]["notes"], "no return statement");
    assert_mentions(&judged[3]["compile_output"], "harmless");
}

#[test]
fn a_file_in_place_of_a_stream_is_pointed_out_under_any_guard_that_leaves_it_in() {
    let guarded = |first: &str| {
        let reopen = r#"freopen("out.txt", "w", stdout);"#;
        c("", &format!("\n{first}\n{reopen}\n#endif\nexit(0);"))
    };
    #[rustfmt::skip]
    let table = [
        ("a.c", guarded("#ifndef LOCAL"), true),
        ("b.c", guarded("#ifdef LOCAL\n#else"), true),
        ("c.c", guarded("#define LOCAL\n#if defined(LOCAL)"), true),
        ("d.c", guarded("#ifdef LOCAL"), false),
        ("e.c", guarded("#if !defined(ONLINE_JUDGE)"), false),
        ("a.py", "import sys\nsys.stdout = open('out.txt', 'w')\nprint(42)".into(), true),
    ];
    let rows = table.clone().map(|(name, text, _)| (name, text, "WA"));
    for (judged, (name, _, is_noted)) in expect(&doubling_desk(), &[], &rows).iter().zip(table) {
        let notes = judged["notes"].to_string();
        assert_eq!(
            notes.contains("takes the place of stdin"),
            is_noted,
            "{name}"
        );
    }
}

#[test]
fn a_new_scanner_for_each_number_is_named_and_a_single_one_is_not() {
    if !has("javac") {
        return;
    }
    let desk = doubling_desk();
    let java = |body: &str| {
        let body = body.replace("NEW", "new java.util.Scanner(System.in)");
        format!("class A {{ public static void main(String[] a) {{ {body} }} }}")
    };
    #[rustfmt::skip]
    expect(desk.test("1", "20 22\n", "42\n"), &["--time-limit=5s"], &[
        ("each.java", java("for (int i = 0; i < 2; i++) NEW.nextInt();"), "RE"),
        ("one.java", java("java.util.Scanner in = NEW; while (true) in.nextInt();"), "RE"),
    ]);
    let is_named = |name| {
        desk.run(&["check", name, "--time-limit=5s"])
            .stdout
            .contains("make one")
    };
    assert_eq!(["each.java", "one.java"].map(is_named), [true, false]);
}

#[test]
fn a_problem_may_name_files_in_place_of_the_streams() {
    let desk = doubling_desk();
    let settings = "schema = 1\n[files]\ninput = \"a.in\"\noutput = \"a.out\"\n";
    desk.write("problem.toml", settings);
    let body = r#"freopen("a.in", "r", stdin); freopen("a.out", "w", stdout); if (getchar() != '2') return 1;"#;
    #[rustfmt::skip]
    expect(&desk, &[], &[
        ("files.c", c("", body), "AC"),
        ("streams.c", c("", ""), "WA: wrote nothing to a.out"),
    ]);
}

#[test]
fn a_java_class_may_have_any_name_and_package() {
    if !has("javac") {
        return;
    }
    let main = "public static void main(String[] a) { System.out.println(42); }";
    #[rustfmt::skip]
    expect(&doubling_desk(), &["--time-limit", "5s"], &[
        ("my work.java", format!("package poj.p1753;\npublic final class Flip {{ {main} }}"), "AC"),
        ("Main.java", format!("class Helper {{}}\nclass 翻转 {{ {main} }}"), "AC"),
    ]);
}

#[test]
fn any_path_will_do_and_files_of_one_name_are_told_apart() {
    let right = c("", "");
    let names = [
        "A.CPP",
        "a.cc",
        "my work/翻 转.c",
        "-o.c",
        "@a.c",
        "one/main.c",
    ];
    let mut rows: Vec<Row> = names.map(|name| (name, right.clone(), "AC")).into();
    rows.push(("two/main.c", c("", "exit(0);"), "WA"));
    let judged = expect(&doubling_desk(), &[], &rows);
    for ((name, ..), judged) in rows.iter().zip(judged) {
        assert_eq!(judged["path"], *name);
    }
}

#[test]
fn a_traceback_of_run_names_the_users_own_file() {
    if !has("python3") {
        return;
    }
    let desk = doubling_desk();
    desk.write("mine.py", "1 // 0\n").write("input", "");
    let ran = desk.json(&["run", "mine.py", "input"], 1);
    assert!(
        ran["stderr"].as_str().unwrap().contains("File \"mine.py\""),
        "{ran}"
    );
}

#[test]
fn a_linker_error_names_the_users_own_file() {
    let desk = doubling_desk();
    desk.write("mine.c", "int f(int);\nint main() { return f(1); }")
        .write("two/a.c", "int g = 1;\nint main() {}")
        .write("two/b.c", "int g = 2;");
    let judged = submissions(&desk.run(&["check", "mine.c", "two", "--json"]).exits(1));
    for (judged, name) in judged.iter().zip(["mine.c", "two/b.c"]) {
        let output = judged["compile_output"].as_str().unwrap();
        assert!(output.contains(name), "{output}");
        assert!(!output.contains("/minijudge-"), "{output}");
    }
}

#[test]
fn an_empty_or_binary_file_is_a_compile_error() {
    #[rustfmt::skip]
    let judged = expect(&doubling_desk(), &[], &[
        ("empty.py", String::new(), "CE"),
        ("blank.c", " \n".into(), "CE"),
        ("binary.cpp", "\x7fELF\x02\x01\x01\0\0\0\0\x03".into(), "CE"),
        ("no-main.c", "int f;".into(), "CE"),
    ]);
    assert_mentions(&judged[0]["compile_output"], "empty.py: the file is empty");
    assert_mentions(&judged[2]["compile_output"], "binary file");
}

#[test]
fn a_pasted_non_breaking_space_is_named() {
    let pasted = "// a\u{a0}comment\nint\u{a0}main(void) {}\n";
    let judged = expect(&doubling_desk(), &[], &[("a.c", pasted.into(), "CE")]);
    assert_mentions(&judged[0]["notes"], "line 2 has a non-breaking");
}

#[test]
fn newer_cpp_gets_a_note_on_the_standard() {
    let source = c("#include <set>", "std::set<int>().contains(1);");
    let judged = expect(
        &doubling_desk(),
        &["--std", "c++17"],
        &[("a.cpp", source, "CE")],
    );
    assert_mentions(&judged[0]["notes"], "C++17");
}

#[test]
fn a_folder_of_sources_starts_at_the_program_and_not_at_its_helper() {
    if !has("python3") || !has("javac") {
        return;
    }
    let desk = doubling_desk();
    let main =
        |body| format!("public static void main(String[] a) {{ System.out.println({body}); }}");
    desk.write("py/helper.py", "N = 42")
        .write("py/sol.py", "from helper import N\nprint(N)")
        .write("java/Fast.java", format!("class Fast {{ {} }}", main(0)))
        .write(
            "java/Work.java",
            format!("public class Work {{ {} }}", main(42)),
        );
    desk.run(&["check", "py", "java", "--time-limit", "5s"])
        .exits(0);
}
