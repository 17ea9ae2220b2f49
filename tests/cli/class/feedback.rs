//! A student's page has all of their work, and nothing that is not theirs to see.

use std::fs;

use crate::grade::{desk_with_sum, printing, program};
use crate::own_problems::programs::words;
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
        ("--feedback new/../class/back", "a folder that is not there"),
        ("--feedback out/note.txt", "cannot be written"),
    ] {
        let line = format!("grade class -p sum {options}");
        let ran = desk.run(&Vec::from_iter(line.split(' ')));
        assert_eq!(ran.exits(2).says(cause).stdout, "");
        assert!(!desk.path("back").exists() && !desk.path("class/back").exists());
    }
}

#[test]
fn a_page_of_someone_who_left_goes_and_the_teachers_own_files_stay() {
    let desk = desk_with_sum();
    for student in ["ana", "bo", "cy"] {
        desk.write(format!("class/{student}.c"), printing("a + b"));
    }
    let grade = || desk.run(&words("grade class -p sum --feedback back"));
    grade().exits(0);
    let annotated = |name| desk.read(name).replace("</h1>", "</h1>Well done");
    desk.write("back/index.html", "mine")
        .write("back/bo-kept.html", desk.read("back/bo.html"))
        .write("back/cy.html", annotated("back/cy.html"));
    for student in ["bo", "cy"] {
        fs::remove_file(desk.path(format!("class/{student}.c"))).unwrap();
    }
    grade().exits(0).says("were removed: bo.html");
    assert_eq!(
        pages(&desk),
        ["ana.html", "bo-kept.html", "cy.html", "index.html"]
    );

    desk.write("back/ana.html", annotated("back/ana.html"));
    grade().exits(2).says("you have edited it");
    assert!(desk.read("back/ana.html").contains("Well done"));
}

#[test]
fn a_page_gives_a_failed_test_whole_marks_each_cut_and_has_no_path_of_the_teachers() {
    let desk = desk_with_sum();
    let long = format!("1 2{}", "\n123456789".repeat(99));
    let noisy = program(r#"for (a = 0; a < 9; a++) fprintf(stderr, "line %d\n", a)"#);
    desk.write("sum/tests/1.in", &long)
        .write("sum/tests/2.in", format!("2 2{}", " 0".repeat(40_000)))
        .write("private/course.h", "#warning from the course\n")
        .write("class/ana.c", format!("#include \"course.h\"\n{noisy}"));
    let line = "grade class -p sum --include private --feedback back";
    desk.run(&words(line)).exits(0);
    let whole = format!("<dd>{long}</dd>");
    let present = [&whole, "0 …</dd>", "<dd>…\nline 3", "course.h:1"];
    assert_page(&desk, "ana", &present, &["private/", "class/"]);
}

#[test]
fn each_failure_with_an_interactor_has_its_dialogue() {
    let desk = Desk::new();
    let interactor = r#"#include <stdio.h>
        int main(int n, char **files) { fscanf(fopen(files[1], "r"), "%d", &n);
        printf("%d %d\n", n, n); fflush(stdout); scanf("%d", &n); return 1; }"#;
    desk.write("tests/1.in", "11\n")
        .write("tests/2.in", "22\n")
        .write("talk.c", interactor)
        .write("class/ana.c", printing("a * b"));
    let line = "grade class --tests tests --interactor talk.c --feedback back";
    desk.run(&words(line)).exits(0);
    assert_page(&desk, "ana", &["121", "484"], &["(nothing)"]);
}

#[test]
fn the_graded_sources_are_written_a_folder_a_student() {
    let desk = desk_with_sum();
    let with_header = format!("#include \"k.h\"\n{}", printing("a + b + K"));
    desk.write("class/ana_7_90_sum-1.c", &with_header)
        .write("class/ana_7_91_k.h", "#define K 0\n")
        .write("class/ana_7_92_spare.h", "")
        .write("class/bo_8_93_lab.c", printing("a * b"))
        .write("class/cy_9_94_lab.pdf", "");
    let grade = || desk.run(&words("grade class -p sum --sources back"));
    grade().exits(0);
    assert_eq!(pages(&desk), ["ana_7", "bo_8", "info.csv"]);
    assert_eq!(desk.read("back/ana_7/sum.c"), with_header);
    let list = "filename,full_name,labels\n./ana_7/sum.c,ana,sum\n./ana_7/k.h,ana,sum\n";
    assert_eq!(
        desk.read("back/info.csv"),
        format!("{list}./bo_8/lab.c,bo,sum\n")
    );

    fs::remove_file(desk.path("class/bo_8_93_lab.c")).unwrap();
    grade().exits(0);
    assert_eq!(pages(&desk), ["ana_7", "info.csv"]);
    desk.write("back/ana_7/notes.txt", "mine");
    grade()
        .exits(2)
        .says("notes.txt: --sources did not write this");
}

#[test]
fn every_page_that_was_not_written_is_named() {
    let desk = desk_with_sum();
    for student in ["s1", "s2"] {
        desk.write(format!("class/{student}.c"), "")
            .write(format!("pages/{student}.html"), "mine");
    }
    let ran = desk.run(&["grade", "class", "-p", "sum", "--feedback", "pages"]);
    ran.exits(2).says("not written: s1.html and s2.html");
}
