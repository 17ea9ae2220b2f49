//! Sources and tests that were saved as GBK or Windows-1252.

use encoding_rs::{Encoding, GBK, UTF_8, WINDOWS_1252};

use crate::own_problems::programs::{c, words};
use crate::support::{Desk, has};

#[test]
fn a_source_and_its_tests_need_only_be_saved_alike() {
    let table: [(&str, &'static Encoding, &'static Encoding, i32); 9] = [
        ("你好", GBK, GBK, 0),
        ("一", GBK, GBK, 0),
        ("你好", GBK, UTF_8, 0),
        ("你好", UTF_8, GBK, 1),
        ("café", WINDOWS_1252, WINDOWS_1252, 0),
        ("Größe", WINDOWS_1252, WINDOWS_1252, 0),
        ("café!", WINDOWS_1252, UTF_8, 0),
        // With the backslash after it, this é is a letter of GBK too.
        ("café", WINDOWS_1252, UTF_8, 1),
        ("café", UTF_8, WINDOWS_1252, 1),
    ];
    for (word, of_source, of_tests, code) in table {
        let desk = Desk::new();
        // The output mixes a literal with bytes from the input.
        let greeter = c(&format!(
            r#"char s[99]; scanf("%s", s); printf("%s {word}\n", s);"#
        ));
        desk.write("a.c", of_source.encode(&greeter).0)
            .write("1.in", of_tests.encode(word).0)
            .write("1.out", of_tests.encode(&format!("{word} {word}\n")).0);
        let ran = desk.run(&words("check a.c")).exits(code);
        assert_eq!(ran.stdout.contains("encoding"), code == 1, "{}", ran.stdout);
        let longer = format!("{word} {word}{word}\n");
        desk.write("1.out", of_tests.encode(&longer).0);
        let ran = desk.run(&words("check a.c")).exits(1);
        assert!(!ran.stdout.contains("encoding"), "{}", ran.stdout);
    }
}

#[test]
fn a_literal_measures_and_compares_as_it_does_on_its_authors_computer() {
    let in_c = r#"char s[9], own[5] = "你好"; scanf("%s", s);
        if (!strcmp(s, own) && strlen("你好") == 4) printf("%s！", s);"#;
    let java = r#"class A { public static void main(String[] a) {
        String s = new java.util.Scanner(System.in).next();
        if (s.equals("你好")) System.out.println(s + "！"); } }"#;
    let python = "# coding: gbk\ns = input()\nif s == '你好': print(s + '！')";
    let desk = Desk::new();
    desk.write("tests/1.in", GBK.encode("你好").0)
        .write("tests/1.out", GBK.encode("你好！").0);
    let mut line = words("check --time-limit 5s");
    for (tool, name, text) in [
        ("gcc", "a.c", &*c(in_c)),
        ("g++", "a.cpp", &*c(in_c)),
        ("javac", "A.java", java),
        ("python3", "a.py", python),
    ] {
        desk.write(name, GBK.encode(text).0);
        line.extend(has(tool).then_some(name));
    }
    desk.run(&line).exits(0);
    desk.write("problem.toml", "schema = 1\nreference = 'a.c'");
    desk.run(&["verify"]).exits(0);
}

#[test]
fn with_ascii_tests_a_literal_may_have_either_length() {
    let desk = Desk::new();
    let program = c(r#"printf("%d", (int)strlen("你好"));"#);
    desk.write("a.c", GBK.encode(&program).0);
    for (answer, code) in [("4", 0), ("6", 0), ("5", 1)] {
        desk.test("1", "", answer)
            .run(&words("check a.c"))
            .exits(code);
    }
}
