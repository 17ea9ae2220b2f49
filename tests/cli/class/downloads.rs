//! A course system's download is graded as it is.

use std::io::{Cursor, Write};

use serde_json::{Value, json};
use zip::write::{SimpleFileOptions, ZipWriter};

use crate::grade::{desk_with_sum, grade_folder_and_zip, printing, rows};
use crate::own_problems::programs::{verdicts, words};
use crate::support::{Desk, has};

const HEADER: &str = "int add(int a, int b);\n";
const LIBRARY: &str = "#include \"add.h\"\nint add(int a, int b) { return a + b; }\n";

fn caller() -> String {
    format!("#include \"add.h\"\n{}", printing("add(a, b)"))
}

fn zipped(files: &[(&str, &[u8])]) -> Vec<u8> {
    let mut zip = ZipWriter::new(Cursor::new(Vec::new()));
    for (name, content) in files {
        zip.start_file(name, SimpleFileOptions::default()).unwrap();
        zip.write_all(content).unwrap();
    }
    zip.finish().unwrap().into_inner()
}

fn project() -> Vec<u8> {
    zipped(&[
        ("lab/run.c", caller().as_bytes()),
        ("lab/add.h", HEADER.as_bytes()),
        ("lab/helpers.c", LIBRARY.as_bytes()),
        ("__MACOSX/lab/._run.c", b"\0"),
    ])
}

/// `NAME#ID STANDING` for each submission, in the order of the ranking.
fn standings(document: &Value) -> Vec<String> {
    let standing = |it: &Value| {
        let verdict = it["verdict"].as_str().or(it["status"].as_str()).unwrap();
        let [name, id] = ["student", "student_id"].map(|key| it[key].as_str().unwrap_or(""));
        format!("{name}#{id} {verdict}")
    };
    let submissions = document["submissions"].as_array().unwrap();
    submissions.iter().map(standing).collect()
}

#[test]
fn moodles_download_gives_each_student_one_row_with_their_name_and_id() {
    let desk = desk_with_sum();
    let (right, wrong) = (printing("a + b"), printing("a * b"));
    let files: [(&str, &[u8]); 10] = [
        (
            "Jose\u{301} Núñez_101_assignsubmission_file/Lab 1 (final).c",
            right.as_bytes(),
        ),
        (
            "José Núñez_101_assignsubmission_onlinetext/onlinetext.html",
            b"<p>Done</p>",
        ),
        ("王 芳_102_assignsubmission_file_/作业.c", right.as_bytes()),
        ("王 芳_103_assignsubmission_file_作业.c", wrong.as_bytes()),
        ("Иван Петров_104_assignsubmission_file/лаба.zip", &project()),
        (
            "ليلى حسن_105_assignsubmission_onlinetext/onlinetext.html",
            b"<p>int main</p>",
        ),
        (
            "Seán O'Neill_106_assignsubmission_file/v1.c",
            wrong.as_bytes(),
        ),
        (
            "Seán O'Neill_106_assignsubmission_file/v2.c",
            right.as_bytes(),
        ),
        ("प्रिया शर्मा_107_assignsubmission_file/report.pdf", b"%PDF"),
        ("Zoë_108_assignsubmission_file/lab.rar", b"Rar!"),
    ];
    for (path, content) in files {
        desk.write(format!("class/{path}"), content);
    }
    let document = grade_folder_and_zip(&desk, &["-p", "sum"]);
    assert_eq!(
        rows(&desk, "folder.csv"),
        [
            "1,José Núñez,100,AC,100,,101",
            "1,Иван Петров,100,AC,100,,104",
            "1,王 芳,100,AC,100,,102",
            "4,王 芳,50,WA,50,,103",
            ",Seán O'Neill,,ambiguous,,,106",
            ",Zoë,,skipped,,,108",
            ",ليلى حسن,,skipped,,,105",
            ",प्रिया शर्मा,,skipped,,,107",
        ]
    );
    assert_eq!(document["not_graded"], 4);
    desk.run(&["grade", "class.zip", "-p", "sum"])
        .exits(0)
        .says("\nNot graded: 4 of 8 students\nGraded 4 students: 3 of 4 submissions accepted")
        .says("typed into a form")
        .says("lab.rar: only zips are opened")
        .says("report.pdf");
}

#[test]
fn a_program_typed_into_the_form_is_graded_unless_that_would_be_a_guess() {
    let desk = desk_with_sum();
    let (right, wrong) = (printing("a + b"), printing("a * b"));
    let page = |text: &str| {
        let escaped = text.replace('&', "&amp;").replace('<', "&lt;");
        let lines = escaped.replace('\n', "</p>\n<p>&nbsp; ");
        format!("<!DOCTYPE html><html><body><p>{lines}</p></body></html>")
    };
    for (student, typed, uploaded) in [
        ("Ana_1", &right, None),
        ("Bo_2", &wrong, None),
        ("Cy_3", &format!("Here it is:\n{right}"), None),
        ("Di_4", &right, Some(&right)),
        ("Ed_5", &right, Some(&wrong)),
    ] {
        let folder = format!("class/{student}_assignsubmission");
        desk.write(format!("{folder}_onlinetext/onlinetext.html"), page(typed));
        if let Some(source) = uploaded {
            desk.write(format!("{folder}_file/lab.c"), source);
        }
    }
    desk.write("class/flo_6_text.html", page(&right));
    let document = desk.json(&words("grade class -p sum"), 0);
    assert_eq!(
        standings(&document),
        [
            "Ana#1 AC",
            "Di#4 AC",
            "flo#6 AC",
            "Bo#2 WA",
            "Cy#3 skipped",
            "Ed#5 ambiguous"
        ]
    );
    let note = document["submissions"][4]["notes"].to_string();
    assert!(note.contains("does not compile as c"), "{note}");

    desk.write("other/1.in", "1\n").write("other/1.out", "1\n");
    let document = desk.json(&words("grade class -p sum -p other"), 0);
    assert_eq!(standings(&document)[..2], ["Ana#1 skipped"; 2]);
}

#[test]
fn canvass_renamed_files_still_find_each_other() {
    let desk = desk_with_sum();
    desk.write("class/limaana_LATE_102_9002_lab-1.c", printing("a + b"))
        .write("class/müllerjörg_103_9003_run-2.c", caller())
        .write("class/müllerjörg_103_9004_add-1.h", HEADER)
        .write("class/müllerjörg_103_9005_helpers.c", LIBRARY)
        .write("class/山田さくら_104_9006_課題.zip", project())
        .write("class/김민수_105_9007_lab.c", caller())
        .write("class/παππάςνίκος_106_text.html", "<p>later</p>");
    let mut expected = vec![
        "limaana#102 AC",
        "müllerjörg#103 AC",
        "山田さくら#104 AC",
        "김민수#105 CE",
        "παππάςνίκος#106 skipped",
    ];
    if has("python3") {
        let script = "from adder import add\nprint(add(*map(int, input().split())))\n";
        desk.write("class/abe_107_9008_lab.py", script)
            .write("class/abe_107_9009_adder-1.py", "add = int.__add__\n");
        expected.insert(0, "abe#107 AC");
    }
    let document = grade_folder_and_zip(&desk, &["-p", "sum"]);
    assert_eq!(standings(&document), expected);
    let sheet = desk.read("folder.csv");
    assert!(sheet.contains("\"id\",\"late\"\r\n") && sheet.contains(",102,\"yes\"\r\n"));
    assert_eq!(sheet.matches("\"yes\"").count(), 1, "{sheet}");
}

#[test]
fn a_classroom_repository_is_graded_on_its_sources_alone() {
    let desk = desk_with_sum();
    let repository = |login: &str, file: &str, text: &str| {
        let folder = format!("class/lab-1-submissions/lab-1-{login}");
        desk.write(format!("{folder}/.git/HEAD"), "ref: refs/heads/main\n")
            .write(format!("{folder}/README.md"), "# Lab 1\n")
            .write(format!("{folder}/tests/check.c"), printing("0"))
            .write(format!("{folder}/{file}"), text);
    };
    repository("ana-lima", "src/main.c", &caller());
    repository("ana-lima", "src/maths/helpers.c", LIBRARY);
    repository("ana-lima", "include/add.h", HEADER);
    repository("007123", "src/решение.c", &printing("a + b"));
    repository("007123", "src/scrap.c", "this does not compile");
    repository("1e5", "src/main.c", &printing("a * b"));
    let document = grade_folder_and_zip(&desk, &["-p", "sum"]);
    assert_eq!(
        standings(&document),
        ["007123#007123 AC", "ana-lima#ana-lima AC", "1e5#1e5 WA"]
    );
    let shown = desk.run(&["grade", "class", "-p", "sum"]).exits(0).stdout;
    assert!(
        !shown.contains("README") && !shown.contains("check.c") && !shown.contains("Not graded"),
        "{shown}"
    );
}

#[test]
fn a_doubt_about_which_files_are_the_program_never_costs_marks() {
    let desk = desk_with_sum();
    let (right, wrong, caller) = (printing("a + b"), printing("a * b"), caller());
    let other_library = LIBRARY.replace('+', "*");
    let project = [("main.c", &*caller), ("add.h", HEADER), ("add.c", LIBRARY)];
    let with = |extra| [&project[..], &[extra]].concat();
    let students = [
        ("AC", with(("tempCodeRunnerFile.c", "a + b"))),
        ("AC", with(("add - Copy.c", LIBRARY))),
        ("AC", vec![("sum.c", &*right), ("brute.c", &wrong)]),
        ("AC", vec![(".git/HEAD", ""), ("test.c", &right)]),
        (
            "CE",
            vec![
                ("main.c", "int main() { x; }"),
                ("a.c", "int a;"),
                ("b.c", "int b;"),
            ],
        ),
        (
            "skipped",
            vec![
                ("main.c", &*caller),
                ("add.h", HEADER),
                ("v1.c", &other_library),
                ("v2.c", LIBRARY),
            ],
        ),
        ("skipped", vec![("draft.c", &*wrong), ("final.tar.gz", "x")]),
        ("skipped", vec![("lab.c.txt", &*right)]),
        ("ambiguous", vec![("sum.c", &*wrong), ("brute.c", &right)]),
        (
            "ambiguous",
            vec![("src/main.c", &*wrong), ("solution.c", &right)],
        ),
        (
            "ambiguous",
            vec![("old/sum.c", &*wrong), ("main.c", &right)],
        ),
        (
            "ambiguous",
            vec![("hello.c", &*wrong), ("Test/main.c", &right)],
        ),
        (
            "ambiguous",
            vec![("old.c", &*wrong), ("new.c", "int mian() {")],
        ),
    ];
    for (at, (_, files)) in students.iter().enumerate() {
        for (name, text) in files {
            desk.write(format!("class/s{at}/{name}"), text);
        }
    }
    let document = desk.json(&words("grade class -p sum"), 0);
    for (at, (standing, _)) in students.iter().enumerate() {
        assert_eq!(standings(&document)[at], format!("s{at}# {standing}"));
        let (student, work) = (&document["students"][at], &document["submissions"][at]);
        let is_settled = matches!(*standing, "AC" | "CE");
        for figure in [&student["rank"], &student["score"], &work["score"]] {
            assert_eq!(figure.is_number(), is_settled, "{student}");
        }
    }
}

#[test]
fn zips_are_opened_within_zips_and_a_bad_one_stops_only_its_owner() {
    let desk = desk_with_sum();
    let wrapped = |times| (0..times).fold(project(), |zip, _| zipped(&[("inner.zip", &zip)]));
    let class = zipped(&[
        ("ana.zip", &wrapped(1)),
        ("bo.zip", &project()[..99]),
        ("cy.zip", &wrapped(5)),
        ("di.zip", &zipped(&[("../ana/run.c", b"")])),
    ]);
    desk.write("download.zip", zipped(&[("class.zip", &class)]));
    let document = desk.json(&["grade", "download.zip", "-p", "sum"], 2);
    assert_eq!(
        standings(&document),
        ["ana# AC", "bo# skipped", "cy# skipped", "di# skipped"]
    );
    assert_eq!(
        document["submissions"][0]["path"],
        json!("download.zip/class.zip/ana.zip/inner.zip/lab/run.c")
    );
    for (at, cause) in [(1, "damaged"), (2, "too deep"), (3, "points outside")] {
        let notes = document["submissions"][at]["notes"].to_string();
        assert!(notes.contains(cause), "{notes}");
    }
}

#[test]
fn errors_past_the_fifth_are_counted() {
    let desk = desk_with_sum();
    for student in 0..7 {
        let outside = format!("../{student}.c");
        desk.write(format!("class/s{student}.zip"), zipped(&[(&outside, b"")]));
    }
    let ran = desk.run(&["grade", "class", "-p", "sum"]);
    ran.exits(2).says("and 2 more errors");
}

#[test]
fn an_included_folder_does_not_lend_a_classmates_work() {
    let desk = Desk::new();
    let borrowed = zipped(&[("main.c", b"#include \"class/bob/main.c\"\n")]);
    desk.write("../problem/1.in", "1 2\n")
        .write("../problem/1.out", "3\n")
        .write("class/bob/main.c", printing("a + b"))
        .write("class/eve.zip", borrowed);
    let graded = desk.json(&words("grade class -p ../problem --include ."), 0);
    assert_eq!(verdicts(&graded), ["AC", "CE"]);
}
