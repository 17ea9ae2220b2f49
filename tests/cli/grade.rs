//! `grade`: every student gets the right verdict, and every file is accounted for.

use std::fs::{self, File, Permissions};
use std::io::Write;
use std::os::unix::fs::{PermissionsExt, symlink};
use std::process::Stdio;
use std::time::{Duration, Instant};

use rustix::process::{Pid, Signal, kill_process};
use serde_json::{Value, json};
use walkdir::WalkDir;
use zip::write::{SimpleFileOptions, ZipWriter};

use crate::support::{Desk, Ran, has};
use crate::verdicts::users::User;

/// A C program that reads `a` and `b`, and then does `body`.
pub fn program(body: &str) -> String {
    format!("#include <stdio.h>\nint main() {{ int a, b; scanf(\"%d %d\", &a, &b); {body}; }}\n")
}

pub fn printing(expression: &str) -> String {
    program(&format!("printf(\"%d\\n\", {expression})"))
}

/// A desk with the problem `sum`, on whose second test a product passes for a sum.
pub fn desk_with_sum() -> Desk {
    let desk = Desk::new();
    let settings = "schema = 1\naliases = ['add']\nreference = 'sum.c'\n\
                    spec = 'a in 0..9, b in 0..9'\n";
    desk.write("sum/problem.toml", settings)
        .write("sum/sum.c", printing("a + b"))
        .write("sum/tests/1.in", "1 2\n")
        .write("sum/tests/1.out", "3\n")
        .write("sum/tests/2.in", "2 2\n")
        .write("sum/tests/2.out", "4\n");
    desk
}

/// Packs `class` as `class.zip`, with its top folder and its links.
fn zip_the_class(desk: &Desk) {
    let mut zip = ZipWriter::new(File::create(desk.path("class.zip")).unwrap());
    let options = SimpleFileOptions::default();
    for entry in WalkDir::new(desk.path("class")) {
        let path = entry.unwrap().into_path();
        let name = path.strip_prefix(desk.path("")).unwrap().to_str().unwrap();
        if let Ok(target) = fs::read_link(&path) {
            let target = target.to_str().unwrap();
            zip.add_symlink(name, target, options).unwrap();
        } else if path.is_dir() {
            zip.add_directory(name, options).unwrap();
        } else {
            zip.start_file(name, options).unwrap();
            zip.write_all(&fs::read(&path).unwrap()).unwrap();
        }
    }
    zip.finish().unwrap();
}

/// Grades `class` and its zip, which must agree, and gives the folder's document.
pub fn grade_folder_and_zip(desk: &Desk, options: &[&str]) -> Value {
    zip_the_class(desk);
    let [folder, zip] = [("class", "folder.csv"), ("class.zip", "zip.csv")]
        .map(|(class, csv)| desk.json(&[&["grade", class, "--csv", csv], options].concat(), 0));
    assert_eq!(desk.read("folder.csv"), desk.read("zip.csv"));
    let unmatched = zip["unmatched"].to_string().replace("class.zip/", "");
    assert_eq!(folder["unmatched"].to_string(), unmatched);
    folder
}

pub fn work_of<'a>(document: &'a Value, student: &str) -> &'a Value {
    let mut submissions = document["submissions"].as_array().unwrap().iter();
    submissions.find(|it| it["student"] == student).unwrap()
}

/// A plain field's quotes say nothing, so they are left out.
pub fn rows(desk: &Desk, csv: &str) -> Vec<String> {
    let text = desk.read(csv).replace('"', "");
    text.lines().skip(1).map(String::from).collect()
}

#[test]
fn each_kind_of_file_gets_its_verdict_from_a_folder_and_from_its_zip() {
    let desk = desk_with_sum();
    let right = printing("a + b");
    let gbk = |start: &str, rest: &str| {
        [start.as_bytes(), b" \xc7\xf3\xba\xcd\n", rest.as_bytes()].concat()
    };
    let utf16 = format!("\u{feff}{right}")
        .encode_utf16()
        .flat_map(u16::to_le_bytes)
        .collect();
    let mut class: Vec<(&str, Vec<u8>, &str, f64)> = vec![
        ("right.c", right.clone().into(), "AC", 100.0),
        ("张 三.CPP", gbk("//", &right), "AC", 100.0),
        ("-utf 16.c", utf16, "AC", 100.0),
        (
            "bom crlf.cc",
            format!("\u{feff}{right}").replace('\n', "\r\n").into(),
            "AC",
            100.0,
        ),
        ("half.c", printing("a * b").into(), "WA", 50.0),
        ("slow.c", program("for (;;)").into(), "TLE", 0.0),
        (
            "crash.c",
            program("*(volatile int *)0 = a").into(),
            "RE",
            0.0,
        ),
        ("typo.c", printing("c").into(), "CE", 0.0),
        ("empty.c", Vec::new(), "CE", 0.0),
        ("binary.c", b"\x7fELF\x02\x01\0\0\xff\0".to_vec(), "CE", 0.0),
        (
            "oversized.c",
            (right + &" ".repeat(5 << 20)).into(),
            "CE",
            0.0,
        ),
    ];
    if has("python3") {
        let source = gbk("#", "print(sum(map(int, input().split())))\n");
        class.push(("さくら.py", source, "AC", 100.0));
    }
    if has("javac") {
        let source = "public class Sum { public static void main(String[] words) { \
                      var in = new java.util.Scanner(System.in); \
                      System.out.println(in.nextInt() + in.nextInt()); } }\n";
        class.push(("李四.java", gbk("//", source), "AC", 100.0));
    }
    for (file, source, ..) in &class {
        desk.write(format!("class/{file}"), source);
    }
    let document = grade_folder_and_zip(&desk, &["-p", "sum", "--time-limit", "600ms"]);
    assert_eq!(document["students"].as_array().unwrap().len(), class.len());
    for (file, _, verdict, score) in class {
        let work = work_of(&document, file.rsplit_once('.').unwrap().0);
        assert_eq!(
            (&work["verdict"], &work["score"]),
            (&json!(verdict), &json!(score)),
            "{work}"
        );
    }
    let refusal = work_of(&document, "oversized")["compile_output"].to_string();
    assert!(refusal.contains("limit of 4 MB"), "{refusal}");
}

#[test]
fn several_problems_are_summed_and_every_file_is_accounted_for() {
    let desk = desk_with_sum();
    let (sum, product) = (printing("a + b"), printing("a * b"));
    desk.write("product/1.in", "3 4\n")
        .write("product/1.out", "12\n")
        .write("class/s1/ADD.c", &sum)
        .write("class/s1/product/product.c", &product)
        .write("class/s2/sum.c", &product)
        .write("class/s2/prodcut.c", &product)
        .write("class/s3/sum.c", &sum)
        .write("class/s3/sum.cpp", &sum)
        .write("class/s3/product.c", &product)
        .write("class/s4/sum.c", &sum)
        .write("class/s5/sum.c", &sum)
        .write("class/list.txt", "");
    symlink("../s1/product/product.c", desk.path("class/s4/product.c")).unwrap();
    let problems = ["-p", "sum", "-p", "product"];
    let document = grade_folder_and_zip(&desk, &problems);
    assert_eq!(
        rows(&desk, "folder.csv"),
        [
            "1,s1,200,AC,100,,AC,100,",
            "2,s5,100,AC,100,,missing,0,",
            ",s2,,ambiguous,,,skipped,,",
            ",s3,,ambiguous,,,AC,100,",
            ",s4,,AC,100,,skipped,,",
        ]
    );
    assert_eq!(
        document["unmatched"],
        json!(["class/list.txt", "class/s4/product.c"])
    );
    desk.run(&[&["grade", "class"], &problems[..]].concat())
        .exits(0)
        .says("s2 (product)")
        .says("s3 (sum): class/s3/sum.c, class/s3/sum.cpp")
        .says("class/s2/prodcut.c");
}

#[test]
fn a_header_may_come_only_from_the_students_own_folder() {
    let desk = desk_with_sum();
    let including = |header| format!("#include \"{header}\"\n{}", printing("ADD(a, b)"));
    desk.write("class/owner/add.h", "#define ADD(a, b) a + b\n")
        .write("class/owner/sum.c", including("add.h"))
        .write("class/borrower/sum.c", including("../owner/add.h"))
        .write("class/linker/sum.c", including("add.h"))
        .write("class/folder linker/sum.c", including("theirs/add.h"))
        .write("class/loose.c", including("owner/add.h"));
    symlink("../owner/add.h", desk.path("class/linker/add.h")).unwrap();
    symlink("../owner", desk.path("class/folder linker/theirs")).unwrap();
    let document = grade_folder_and_zip(&desk, &["-p", "sum"]);
    assert_eq!(work_of(&document, "owner")["verdict"], "AC");
    for student in ["borrower", "linker", "folder linker", "loose"] {
        assert_eq!(work_of(&document, student)["verdict"], "CE", "{student}");
    }
}

#[test]
fn a_missing_compiler_is_exit_3_with_the_reports_written_and_no_mark_given() {
    let desk = desk_with_sum();
    let language = "[languages.pascal]\nextensions = ['pas']\nrun = ['{binary}']\n\
                    compile = ['no-such-compiler', '{source}', '{binary}']\n";
    desk.write("../config/minijudge/config.toml", language)
        .write("class/s1.pas", "begin end.\n")
        .write("class/s2.c", printing("a + b"));
    let reports = ["--csv", "marks.csv", "--html", "report.html"];
    desk.run(&[&["grade", "class", "-p", "sum"], &reports[..]].concat())
        .exits(3)
        .says("no-such-compiler");
    assert_eq!(
        rows(&desk, "marks.csv"),
        ["1,s2,100,AC,100,", ",s1,,skipped,,"]
    );
    assert!(desk.read("report.html").contains("no-such-compiler"));
}

#[test]
fn a_file_or_folder_that_cannot_be_opened_gets_no_mark_and_does_not_stop_the_class() {
    let desk = desk_with_sum();
    desk.write("class/s1.c", printing("a + b"))
        .write("class/s2.c", printing("a + b"))
        .write("class/s3/sum.c", printing("a + b"))
        .write("class/s4/sum.c", "#include \"k.h\"\n")
        .write("class/s4/k.h", printing("a + b"));
    let arguments = ["grade", "class", "-p", "sum", "--csv", "marks.csv"];
    let judge = User::ordinary().judge(&desk, &arguments);
    let set_modes = |mode| {
        for locked in ["class/s1.c", "class/s3", "class/s4/k.h"] {
            fs::set_permissions(desk.path(locked), Permissions::from_mode(mode)).unwrap();
        }
    };
    set_modes(0o000);
    let ran = Ran::of(judge, "");
    set_modes(0o755);
    ran.exits(2)
        .says("class/s1.c")
        .says("s4 (sum): class/s4/k.h: cannot be read");
    assert_eq!(
        rows(&desk, "marks.csv"),
        [
            "1,s2,100,AC,100,",
            ",s1,,skipped,,",
            ",s3,,skipped,,",
            ",s4,,skipped,,"
        ]
    );
}

#[test]
fn the_csv_suits_a_spreadsheet_and_a_flag_changes_no_score() {
    let desk = desk_with_sum();
    desk.write("class/=1+1.c", printing("a + b"))
        .write("class/a,\"b\".c", printing("a * b"))
        .write("class/张三.c", printing("a + 2"));
    let stress = ["--stress", "--rounds", "30", "--seed", "1"];
    desk.run(
        &[
            &["grade", "class", "-p", "sum", "--csv", "marks.csv"],
            &stress[..],
        ]
        .concat(),
    )
    .exits(0)
    .says("张三 (sum) passes the stored tests, but gets WA");
    let expected = r#""rank","student","score","sum verdict","sum score","sum flagged"
1,"'=1+1",100,"AC",100,"no"
1,"张三",100,"AC",100,"yes"
3,"a,""b""",50,"WA",50,""
"#;
    assert_eq!(
        desk.read("marks.csv"),
        format!("\u{feff}{}", expected.replace('\n', "\r\n"))
    );
}

#[test]
fn no_escape_sequence_reaches_the_terminal_or_a_report() {
    let desk = desk_with_sum();
    let noisy = program(r#"puts("\033[2Jout"); fputs("\033]0;err\007", stderr)"#);
    desk.write("class/\x1b[1mname.c", noisy)
        .write("class/s2.c", "#error \x1b[2J\n")
        .write("class/\x1b[2J.txt", "");
    let reports = ["--csv", "marks.csv", "--html", "report.html"];
    let mut command =
        desk.command(&[&["grade", "class", "-p", "sum", "-v"], &reports[..]].concat());
    // Otherwise every sequence is stripped on the way to a pipe.
    command.env("CLICOLOR_FORCE", "1").env_remove("NO_COLOR");
    let ran = Ran::of(command, "")
        .exits(0)
        .says("\\x1b[1mname")
        .says("\\x1b]0;err\\x07");
    for sequence in ["\x1b[2J", "\x1b]0", "\x1b[1mname"] {
        assert!(!ran.stdout.contains(sequence) && !ran.stderr.contains(sequence));
    }
    let reports = desk.read("marks.csv") + &desk.read("report.html");
    assert!(!reports.contains('\x1b') && !reports.contains("\\u001b"));
}

#[test]
fn an_interrupted_run_leaves_no_report_and_an_earlier_one_untouched() {
    let desk = desk_with_sum();
    desk.write("class/s1.c", printing("a + b"))
        .write("class/s2.c", program("for (;;) sleep(1)"))
        .write("out/report.html", "earlier");
    let mut command = desk.command(&["grade", "class", "-p", "sum", "--time-limit", "60s"]);
    command.args(["--csv", "out/marks.csv", "--html", "out/report.html"]);
    let judge = command
        .stdout(Stdio::piped())
        .stderr(Stdio::piped())
        .spawn()
        .unwrap();
    let started = Instant::now();
    while fs::read_dir(desk.path("../tmp")).unwrap().next().is_none()
        && started.elapsed() < Duration::from_secs(60)
    {
        std::thread::sleep(Duration::from_millis(20));
    }
    kill_process(Pid::from_child(&judge), Signal::INT).unwrap();
    Ran::from(judge.wait_with_output().unwrap()).exits(130);
    assert_eq!(desk.read("out/report.html"), "earlier");
    assert_eq!(fs::read_dir(desk.path("out")).unwrap().count(), 1);
}

#[test]
fn a_report_that_could_not_be_written_is_refused_before_grading() {
    let desk = desk_with_sum();
    desk.write("class/s1.c", printing("a + b"));
    for (reports, cause) in [
        (
            ["--csv", "a.csv", "--html", "absent/a.html"],
            "absent/a.html",
        ),
        (
            ["--csv", "a.csv", "--html", "class/../a.csv"],
            "the same file",
        ),
        (["--csv", "a.csv", "--html", "class/s1.c"], "would be lost"),
    ] {
        let ran = desk.run(&[&["grade", "class", "-p", "sum"], &reports[..]].concat());
        assert_eq!(ran.exits(2).says(cause).stdout, "");
        assert!(!desk.path("a.csv").exists());
    }
}

#[test]
fn a_report_does_not_replace_the_specs_file() {
    let desk = desk_with_sum();
    desk.write("my.spec", "a in 0..9, b in 0..9");
    let line = [
        "grade",
        "class",
        "-p=sum",
        "--spec=my.spec",
        "--csv=my.spec",
    ];
    desk.run(&line).exits(2).says("would be lost");
}
