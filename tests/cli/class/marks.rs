//! The teacher is told of marks that may not hold, or may not be fair.

use serde_json::{Value, json};

use crate::grade::{desk_with_sum, printing, program, rows, work_of};
use crate::own_problems::programs::{CRASH, words};
use crate::support::Desk;

#[test]
fn a_result_that_hangs_on_chance_or_on_time_is_marked_unstable() {
    let desk = desk_with_sum();
    let unset = "int sum; while (a--) sum++; while (b--) sum++; printf(\"%d\\n\", sum)";
    let slow = "while (a == 1 && clock() < CLOCKS_PER_SEC * 0.43); printf(\"%d\\n\", a + b)";
    let harmless = "int sum; if (a * a < 50) sum = a + b; puts(\"\"); printf(\"%d\\n\", sum)";
    desk.write("class/unset.c", program(unset))
        .write("class/address.c", program("printf(\"%p\\n\", &a)"))
        .write(
            "class/slow.c",
            format!("#include <time.h>\n{}", program(slow)),
        )
        .write("class/harmless.c", program(harmless))
        .write("class/right.c", printing("a + b"))
        .write("class/wrong.c", printing("a * b"));
    let document = desk.json(
        &words("grade class -p sum --csv marks.csv --time-limit 500ms"),
        0,
    );
    let unstable = |student| &work_of(&document, student)["unstable"];
    let causes = ["unset", "address", "slow"].map(|student| &unstable(student)["cause"]);
    assert_eq!(json!(causes), json!(["uninitialised", "varies", "time"]));
    let warning = unstable("unset")["warning"].as_str().unwrap();
    assert!(warning.starts_with("class/unset.c:2:") && warning.contains("sum"));
    for student in ["harmless", "right", "wrong"] {
        assert_eq!(*unstable(student), Value::Null, "{student}");
    }
    assert!(rows(&desk, "marks.csv").contains(&"1,slow,100,AC,100,,sum".to_owned()));

    desk.write("checked/address.c", program("printf(\"%p\\n\", &a)"))
        .write("no.c", "int main(void) { return 1; }");
    let checked = desk.json(&words("grade checked -p sum --checker no.c"), 0);
    assert_eq!(work_of(&checked, "address")["unstable"]["cause"], "varies");
}

#[test]
fn a_slip_in_the_teachers_flags_gives_nobody_a_zero() {
    let desk = desk_with_sum();
    desk.write("class/s1.c", printing("a + b"));
    let grade = |flags: &str| {
        let settings = format!("schema = 1\n[flags]\nc = '{flags}'\n");
        desk.write("sum/problem.toml", settings)
            .run(&words("grade class -p sum --csv marks.csv"))
    };
    for slip in ["-Wal", "Wall", "–Wall", "-Ofats", "-Wtraditional -lmm"] {
        grade(slip)
            .exits(2)
            .says("refuses a flag")
            .says("Not graded: 1 of 1 student");
        assert_eq!(rows(&desk, "marks.csv"), [",s1,,skipped,,"]);
    }
    desk.write("sum/solutions/accepted/a.c", printing("a + b"))
        .run(&words("verify -p sum"))
        .exits(2)
        .says("refuses a flag");
    grade("-DLAB\u{a0}-Werror").exits(2).says("no-break space");

    // The self-test breaks this rule too, but the flag is sound.
    desk.write("class/s1.c", format!("\n\n\n{}", printing("a + b")));
    grade("-Werror -Wlarger-than=1").exits(0);
    assert_eq!(rows(&desk, "marks.csv"), ["1,s1,0,CE,0,"]);
}

#[test]
fn verbose_names_each_build_once_and_no_header_that_was_used() {
    let desk = desk_with_sum();
    let source = format!("#include \"k.h\"\n{}", printing("a + b + K"));
    desk.write("class/cy/a.c", source)
        .write("class/cy/k.h", "#define K 0\n")
        .write("class/cy/spare.h", "#define K 1\n");
    let ran = desk.run(&words("grade class -p sum -v --json")).exits(0);
    assert_eq!(ran.stderr.matches(" class/cy/a.c: ").count(), 1);
    assert_eq!(ran.json()["unmatched"], json!(["class/cy/spare.h"]));
}

#[test]
fn work_that_is_right_as_saved_in_gbk_is_stable() {
    let desk = Desk::new();
    let in_gbk = |text| encoding_rs::GBK.encode(text).0;
    let source = program(r#"printf("%d\n", (int)sizeof "你好")"#);
    desk.write("class/s1.c", in_gbk(&source))
        .test("1", "1 2\n", "5\n");
    let document = desk.json(&words("grade class --tests tests"), 0);
    let work = work_of(&document, "s1");
    assert_eq!(
        [&work["verdict"], &work["unstable"]],
        [&json!("AC"), &Value::Null]
    );
}

#[test]
fn forgiving_wording_is_suggested_when_prompts_cost_marks_and_still_checks_words() {
    let desk = Desk::new();
    let saying = |text: &str, parity| {
        program(&format!(
            r#"printf("{text}\n", a, a % 2 == {parity} ? "ODD" : "EVEN")"#
        ))
    };
    desk.test("1", "4 0\n", "4 is EVEN\n")
        .test("2", "7 0\n", "7 is ODD\n")
        .write("class/swapped.c", saying("%d is %s", 0));
    let grade = |options: &str| desk.run(&words(&format!("grade class --tests tests {options}")));
    assert!(!grade("-v").exits(0).stdout.contains("--compare"));
    desk.write("class/wordy.c", saying("Type 2 numbers: And %d is %s.", 1));
    grade("-v")
        .says("1 of 2 submissions lost marks for extra text")
        .says("--compare answers");
    let regraded = grade("--compare answers")
        .exits(0)
        .says("wordy      100  AC 2/2\n");
    let regraded = regraded.says("swapped      0  WA 0/2\n");
    assert!(!regraded.stdout.contains("--compare"));
}

#[test]
fn answers_are_compared_in_check_and_refused_where_wording_cannot_be_told() {
    let desk = desk_with_sum();
    let settings = desk.read("sum/problem.toml") + "compare = 'answers'\n";
    let prompting = |sum| {
        program(&format!(
            "printf(\"Two numbers: the sum is %d.\\n\", {sum})"
        ))
    };
    desk.write("sum/problem.toml", settings)
        .write("class/right.c", prompting("a + b"))
        .write("class/half.c", prompting("a * b"));
    let run = |line: &str| desk.run(&words(&format!("{line} -p sum")));
    run("check class/right.c --fail-fast").exits(0);
    run("check class/half.c")
        .exits(1)
        .says("wording aside, expected \"3\", got \"2\"");
    run("check class/right.c --test 1")
        .exits(2)
        .says("cannot tell wording from answers");
    for search in [
        "stress class/right.c",
        "harden class",
        "grade class --stress",
    ] {
        run(search).exits(2).says("cannot judge new inputs");
    }
}

#[test]
fn a_class_that_agrees_against_the_reference_is_cleared_only_by_the_problems_own_solution() {
    let desk = desk_with_sum();
    desk.write("sum/sum.c", printing("a + b + (a == 7)"));
    for student in ["s1", "s2", "s3"] {
        desk.write(format!("class/{student}.c"), printing("a + b"));
    }
    let line = "grade class -p sum --stress --rounds 100 --seed 1 --html page.html";
    let grade = || {
        let ran = desk.run(&words(line)).exits(0);
        let doubt = "the reference or the spec may be at fault";
        assert!(desk.read("page.html").contains(doubt));
        ran.says(doubt)
    };
    grade().says("3 of them flagged");
    desk.write("sum/solutions/accepted/second.c", printing("b + a"));
    grade().says("0 of them flagged");
}

#[test]
fn the_report_gives_no_score_or_usage_beside_a_failure_of_the_judge() {
    let desk = desk_with_sum();
    desk.write("class/s1.c", printing("a + b"))
        .write("broken.c", "int main(void) { return 3; }");
    let line = "grade class -p sum --checker broken.c --html page.html --feedback pages -v";
    let ran = desk.run(&words(line)).exits(3).says("s1.c  JE  0 of");
    let pages = ["page.html", "pages/s1.html"].map(|it| desk.read(it));
    for text in pages.iter().chain([&ran.stdout]) {
        assert!(!text.contains("0 B"), "{text}");
    }
    assert!(desk.read("page.html").contains(">JE</button></td>"));
}

#[test]
fn a_way_out_that_students_share_is_given_once_and_none_that_grade_lacks() {
    let desk = desk_with_sum();
    desk.write("class/s1/lab.pdf", "%PDF")
        .write("class/s2.rar", "")
        .write("class/s3/report.pdf", "%PDF")
        .write("class/s4.c", program(CRASH));
    let ran = desk.run(&words("grade class -p sum --html page.html -v"));
    let ran = ran.exits(0).says("s4.c  RE").says(
        "s3/report.pdf: no source of the student's own was found, but there is this\n    \
         For each of these 2: if it holds the program",
    );
    assert_eq!(ran.stdout.matches("if it holds the program").count(), 1);
    assert!(ran.stdout.contains("s2.rar: only zips are opened; unpack"));
    assert!(!ran.stdout.contains("--debug"));
    assert!(desk.read("page.html").contains("For each of these 2: "));
}
