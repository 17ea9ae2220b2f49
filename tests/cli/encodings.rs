//! Sources and tests that were not saved as UTF-8.

use encoding_rs::{Encoding, GBK, UTF_8, WINDOWS_1252};

use crate::own_problems::programs::{c, words};
use crate::support::{Desk, has};

const ASKS: &str = "is not in UTF-8, and its encoding could change the verdict";

#[test]
fn what_is_saved_alike_passes_and_anything_else_does_once_its_encoding_is_stated() {
    let table: [(&str, &'static Encoding, &'static Encoding); 6] = [
        ("你好", GBK, GBK),
        ("你好", GBK, UTF_8),
        ("你好", UTF_8, GBK),
        ("Média", WINDOWS_1252, WINDOWS_1252),
        // With the letter after it, this é is a letter of GBK too.
        ("Média", WINDOWS_1252, UTF_8),
        ("Média", UTF_8, WINDOWS_1252),
    ];
    for (word, of_source, of_tests) in table {
        let desk = Desk::new();
        // The output mixes a literal with bytes from the input.
        let greeter = c(&format!(
            r#"char s[99]; scanf("%s", s); printf("%s {word}\n", s);"#
        ));
        desk.write("a.c", of_source.encode(&greeter).0)
            .write("1.in", of_tests.encode(word).0)
            .write("1.out", of_tests.encode(&format!("{word} {word}\n")).0);
        let is_alike = of_source == of_tests;
        let ran = desk.run(&words("check a.c")).exits(i32::from(!is_alike));
        assert_eq!(ran.stdout.contains(ASKS), !is_alike, "{}", ran.stdout);

        let legacy = if of_source == UTF_8 {
            of_tests
        } else {
            of_source
        };
        let stated = ["check", "a.c", "--encoding", legacy.name()];
        desk.run(&stated).exits(0);
        desk.write("1.out", of_tests.encode(word).0);
        let ran = desk.run(&stated).exits(1);
        assert!(!ran.stdout.contains("encoding"), "{}", ran.stdout);
    }
}

#[test]
fn a_problem_states_the_encoding_for_every_language() {
    let in_c = r#"char s[9]; scanf("%s", s); if (!strcmp(s, "你好")) printf("%s！", s);"#;
    let java = r#"class A { public static void main(String[] a) {
        String s = new java.util.Scanner(System.in).next();
        if (s.equals("你好")) System.out.println(s + "！"); } }"#;
    let python = "# coding: gbk\ns = input()\nif s == '你好': print(s + '！')";
    let desk = Desk::new();
    let settings = "schema = 1\nreference = 'a.c'\nencoding = 'gbk'";
    desk.write("tests/1.in", GBK.encode("你好").0)
        .write("tests/1.out", GBK.encode("你好！").0)
        .write("problem.toml", settings);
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
    desk.run(&["verify"]).exits(0);
    let unknown = desk.run(&words("check a.c --encoding ansi"));
    unknown.exits(2).says("as in gbk");
}

#[test]
fn a_source_is_one_program_in_every_command() {
    let desk = Desk::new();
    let program = c(r#"printf("%d", (int)strlen("你好"));"#);
    desk.write("class/a.c", GBK.encode(&program).0)
        .write("six.c", c(r#"puts("6");"#))
        .test("1", "1\n", "6\n");
    let search = "--reference six.c --rounds 1 --spec spec.txt";
    desk.write("spec.txt", "n in 1..1");
    for (encoding, code) in [("", 1), ("--encoding gbk", 0)] {
        for command in ["check class/a.c", &format!("stress class/a.c {search}")] {
            let line = format!("{command} {encoding}");
            desk.run(&words(line.trim_end())).exits(code);
        }
    }
}

#[test]
fn a_failure_is_unsettled_only_if_the_encoding_could_be_its_cause() {
    let desk = Desk::new();
    let saved = |text: &str| WINDOWS_1252.encode(text).0.into_owned();
    desk.test("1", "1\n", "Média\n")
        .write("class/ana.c", saved(&c(r#"puts("Média");"#)))
        .write("class/bo.c", saved(&c(r#"/* Média */ puts("no");"#)))
        .write("class/cy.py", saved("print('Média')"))
        .write("class/di.py", saved("print('no')  # Média"));
    let scores = |options: &str| {
        let graded = desk
            .run(&words(&format!("grade class --json{options}")))
            .json();
        let mut all = graded["submissions"].as_array().unwrap().clone();
        all.sort_by_key(|it| it["path"].to_string());
        Vec::from_iter(all.iter().map(|it| it["score"].as_f64()))
    };
    assert_eq!(scores(""), [None, Some(0.0), None, Some(0.0)]);
    assert_eq!(
        scores(" --encoding cp1252"),
        [100.0, 0.0, 100.0, 0.0].map(Some)
    );
}

#[test]
fn a_test_or_a_checker_that_could_not_be_read_is_named_beside_a_failure() {
    let desk = Desk::new();
    desk.write("a.py", "print(2 * int(input()))")
        .test("1", "2\x001\0\n\0", "42\n");
    let ran = desk.run(&words("check a.py")).exits(1);
    ran.says(&format!("test 1 {ASKS}"));
    desk.run(&words("check a.py --encoding utf-16le")).exits(0);

    let checker = "import sys\nsys.exit(open(sys.argv[2]).read().strip() != '是')";
    desk.write("a.py", "print('是')")
        .write("judge.py", GBK.encode(checker).0)
        .test("1", "1\n", "1\n");
    let ran = desk.run(&words("check a.py --checker judge.py")).exits(1);
    assert!(ran.stdout.contains(&format!("line 2 of judge.py {ASKS}")));
}
