//! A student's page has all of their work, and nothing that is not theirs to see.

use std::fs;

use crate::grade::{desk_with_sum, printing, program};
use crate::support::Desk;

/// The secret test's numbers, their sum, and its name.
const SECRETS: [&str; 4] = ["71717", "20202", "91919", "tell-tale"];

fn desk_with_a_secret() -> Desk {
    let desk = desk_with_sum();
    desk.write("sum/tests/0-tell-tale.in", "71717 20202\n")
        .write("sum/tests/0-tell-tale.out", "91919\n");
    desk
}

fn pages(desk: &Desk) -> Vec<String> {
    let entries = fs::read_dir(desk.path("back")).unwrap();
    let mut names =
        Vec::from_iter(entries.map(|it| it.unwrap().file_name().into_string().unwrap()));
    names.sort();
    names
}

#[track_caller]
fn assert_page(desk: &Desk, name: &str, present: &[&str], absent: &[&str]) {
    let page = desk.read(format!("back/{name}.html"));
    let body = page.split_once("<body>").unwrap().1;
    for part in present {
        assert!(body.contains(part), "no {part:?} in {body}");
    }
    for part in absent {
        assert!(!body.contains(part), "{part:?} in {body}");
    }
}

#[test]
fn a_page_holds_one_students_problems_sources_messages_and_failures() {
    let desk = desk_with_sum();
    let with_header = format!("#include \"mine.h\"\n{}", printing("a * b * 1111"));
    desk.write("product/1.in", "33 44\n")
        .write("product/1.out", "1452\n")
        .write("term/Ana_1_assignsubmission_file/sum.c", with_header)
        .write("term/Ana_1_assignsubmission_file/mine.h", "// my header\n")
        .write(
            "term/Ana_1_assignsubmission_file/product.c",
            printing("typo"),
        )
        .write(
            "term/Ana_2_assignsubmission_file/sum.c",
            printing("a + b /* namesake */"),
        )
        .write("term/a:b?/sum.c", printing("a + b"))
        .write("term/A:B*/sum.c", printing("a + b"))
        .write("term/A:B*/add.c", printing("b + a"));
    desk.run(&[
        "grade",
        "term",
        "-p",
        "sum",
        "-p",
        "product",
        "--feedback",
        "back",
    ])
    .exits(0);
    assert_eq!(
        pages(&desk),
        ["A_B_.html", "Ana_1.html", "Ana_2.html", "a_b_ (2).html"]
    );
    let own = [
        "0 of 200 points",
        "a * b * 1111",
        "// my header",
        "product.c:2",
        "<dd>1 2</dd>",
        "<dd>3</dd>",
        "<dd>2222</dd>",
        "<dd>4444</dd>",
    ];
    assert_page(
        &desk,
        "Ana_1",
        &own,
        &["namesake", "term/", "Rank", "<script"],
    );
    assert_page(&desk, "Ana_2", &["100 of 200", "No submission"], &["1111"]);
    assert_page(
        &desk,
        "A_B_",
        &["No total yet", "more than one of your files"],
        &[],
    );
}

#[test]
fn a_secret_test_shows_only_its_verdict_however_a_program_or_a_checker_repeats_it() {
    let desk = desk_with_a_secret();
    // It also tries to carry each input over to the next test, in a file.
    let echo = r#"FILE *kept = fopen("kept", "a+"); int c;
        if (kept) { fprintf(kept, "%d %d ", a, b); rewind(kept); while ((c = getc(kept)) > 0) putchar(c); }
        printf("%d %d\n", a, b); fprintf(stderr, "%d %d\n", a, b)"#;
    let checker = |ending: &str| {
        format!(
            r#"#include <stdio.h>
            int main(int n, char **files) {{ int a, b; fscanf(fopen(files[1], "r"), "%d %d", &a, &b);
            fprintf(stderr, "wanted %d\n", a + b); {ending}; }}"#
        )
    };
    desk.write("class/echo.c", program(echo))
        .write("class/exit.c", program("return a % 200"))
        .write("checker.c", checker("return 1"))
        .write("broken.c", checker("return 3"));
    let grade = |options: &[&str], code| {
        let always = [
            "grade",
            "class",
            "-p",
            "sum",
            "-j",
            "1",
            "--feedback",
            "back",
        ];
        desk.run(&[&always, options].concat()).exits(code)
    };
    grade(&[], 0);
    assert_page(&desk, "echo", &SECRETS, &["Secret tests"]);
    assert_page(&desk, "exit", &["code 117"], &[]);

    grade(&["--secret", "*-tale"], 0);
    assert_page(&desk, "echo", &["Secret tests", "<dd>2 2</dd>"], &SECRETS);
    assert_page(&desk, "exit", &["code 2"], &["117"]);

    let settings = desk.read("sum/problem.toml") + "secret = ['0-*']\n";
    desk.write("sum/problem.toml", settings);
    grade(&["--checker", "checker.c"], 0);
    assert_page(&desk, "echo", &["wanted 4"], &SECRETS);
    grade(&["--checker", "broken.c"], 3).says("wanted 91919");
    assert_page(&desk, "echo", &["Not graded yet"], &SECRETS);
}

#[test]
fn a_slip_that_would_hand_out_too_much_is_refused_before_grading() {
    let desk = desk_with_a_secret();
    desk.write("class/s1.c", printing("a + b"))
        .write("out/note.txt", "");
    for (options, cause) in [
        ("--feedback back --secret 0-tell-tale.in", "matches no test"),
        ("--feedback out --html out/all.html", "everyone's marks"),
        ("--feedback class/back", "among the students' files"),
        ("--feedback out/note.txt", "cannot be written"),
    ] {
        let line = format!("grade class -p sum {options}");
        let ran = desk.run(&Vec::from_iter(line.split(' ')));
        assert_eq!(ran.exits(2).says(cause).stdout, "");
        assert!(!desk.path("back").exists() && !desk.path("class/back").exists());
    }
}
