//! The teacher's own sheet comes back filled in, in a form that its system imports.
//!
//! Moodle's rules are from `mod/assign/feedback/offline/importgradeslib.php` and `locallib.php`
//! beside it, its columns from `mod/assign/gradingtable.php`, and its folders' names from
//! `mod/assign/classes/downloader.php`. Canvas's are from `lib/gradebook_importer.rb`,
//! `lib/gradebook_exporter.rb` and `lib/content_zipper.rb`.

use serde_json::{Value, json};

use crate::grade::{desk_with_sum, printing};
use crate::own_problems::programs::words;
use crate::support::{Desk, Ran};

const WORKSHEET: &str = "\u{feff}Identifier,Full name,Status,Grade,Maximum grade,\
Grade can be changed,Last modified (grade),Feedback comments
Participant 11,Ana O'Neil,Submitted,<15>,15.00,Yes,-,\"Good, \"\"mostly\"\"\nSee me\"
Participant 12,Bo Li,Submitted,<7.5>,15.00,Yes,\"Monday, 2 March 2026, 9:00 AM\",=1+1
Participant 13,Cy Wu,Submitted,4.00,15.00,Yes,-,
Participant 14,Di Ek,No submission,,15.00,Yes,-,007
";

const GRADEBOOK: &str =
    "Student,ID,SIS User ID,SIS Login ID,Section,Quiz (56),Lab 1 (57),Current Score
,,,,,,Manual Posting,
    Points Possible,,,,,5.00,20.00,(read only)
\"Lima, Ana\",102,007,alima,A,4.00,<20>,80.00
\"Li, Bo\",103,008,bli,A,,<10>,
\"Wu, Cy\",104,009,cwu,A,,EX,
";

/// A sheet has `<MARK>` where a mark is to go, and nothing else may change.
#[track_caller]
fn assert_filled(desk: &Desk, sheet: &str, options: &[&str]) -> Value {
    let blank = String::from_iter(sheet.split(['<', '>']).step_by(2));
    let ran = grade(desk, &blank, &[options, &["--json"]].concat()).exits(0);
    assert_eq!(desk.read("out.csv"), sheet.replace(['<', '>'], ""));
    ran.json()["sheet"].take()
}

fn grade(desk: &Desk, sheet: impl AsRef<[u8]>, options: &[&str]) -> Ran {
    let line = words("grade class -p sum --sheet sheet.csv --csv out.csv");
    desk.write("sheet.csv", sheet)
        .run(&[&line, options].concat())
}

fn moodle_class() -> Desk {
    let desk = desk_with_sum();
    desk.write(
        "class/Ana ONeil_11_assignsubmission_file/a.c",
        printing("a + b"),
    )
    .write(
        "class/Bo Li_12_assignsubmission_file/a.c",
        printing("a * b"),
    )
    .write("class/Cy Wu_13_assignsubmission_file/a.pdf", "%PDF")
    .write(
        "class/Ed Ng_15_assignsubmission_file/a.c",
        printing("a + b"),
    );
    desk
}

/// `init` needs the columns `Identifier`, `Grade` and `Last modified (grade)`, and `next` finds a
/// student by the first. `process_import_grades` skips a grade over the maximum, and one that was
/// changed after the row's date, and it saves the feedback cells: so all but the grade must stay.
#[test]
fn moodles_worksheet_gets_its_marks_and_keeps_every_other_cell() {
    let desk = moodle_class();
    let sheet = assert_filled(&desk, WORKSHEET, &[]);
    let kept = json!([
        {"row": "Participant 13, Cy Wu", "reason": "unsettled"},
        {"row": "Participant 14, Di Ek", "reason": "no work"},
    ]);
    assert_eq!(
        [&sheet["kept"], &sheet["unmatched"]],
        [&kept, &json!(["Ed Ng"])]
    );

    let marked = WORKSHEET.replace("<15>", "3.00").replace("<7.5>", "");
    grade(&desk, marked, &[])
        .says("Earlier marks that were replaced:\n  Participant 11, Ana O'Neil: 3.00")
        .says("Work that matches no row:\n  Ed Ng")
        .says("Filled in 2 marks under Grade, out of 15");
}

/// `init` looks for the headings in the teacher's language, so they stay in it.
#[test]
fn a_worksheet_in_another_language_or_from_a_spreadsheet_gets_the_same_marks() {
    let sheet = "ID;Vollständiger Name;Status;Bewertung;Bestwertung;Zuletzt geändert (Bewertung)\r
Teilnehmer/in11;Ana O'Neil;Abgegeben;<15>;15,00;-\r
Teilnehmer/in12;Bo Li;Abgegeben;<7.5>;15,00;-\r
";
    assert_filled(&moodle_class(), sheet, &[]);
}

/// `get_student_prefix` puts a group's own id in the folder's name.
#[test]
fn a_groups_mark_goes_to_its_members_and_not_to_the_participant_of_its_number() {
    let desk = desk_with_sum();
    desk.write(
        "class/Team A_1_assignsubmission_file/a.c",
        printing("a * b"),
    );
    let sheet = "Identifier,Full name,Status,Group,Grade,Maximum grade,Last modified (grade)
Participant 1,Ana Lima,No submission,Team B,,10.00,-
Participant 2,Bo Li,Submitted,Team A,<5>,10.00,-
Participant 3,Cy Wu,Submitted,Team A,<5>,10.00,-
";
    assert_filled(&desk, sheet, &[]);
}

/// `header?` needs the first headings, `process_student` finds a student by `ID`, and
/// `parse_assignments` makes a new assignment of a heading that changed. `process_pp` reads the
/// row of points, and `EX` excuses. The UUID is from `Attachment.make_unique_filename`.
#[test]
fn canvass_gradebook_gets_its_marks_in_the_chosen_column() {
    let desk = desk_with_sum();
    let uuid = "0b5f1c7e-3a52-4c0d-9f6e-123456789012";
    desk.write(
        format!("class/limaana_LATE_102_9002_sum-{uuid}.c"),
        printing("a + b"),
    )
    .write("class/libo_103_9003_sum.c", printing("a * b"))
    .write("class/wucy_104_9004_sum.c", printing("a + b"));
    let sheet = assert_filled(&desk, GRADEBOOK, &["--column", "lab 1"]);
    assert_eq!(
        sheet["kept"],
        json!([{"row": "Wu, Cy", "reason": "excused"}])
    );
    for options in [&[][..], &["--column", "Current Score"]] {
        let ran = grade(&desk, GRADEBOOK, options).exits(2);
        ran.says("give --column one of `Quiz (56)` and `Lab 1 (57)`");
    }
}

#[test]
fn a_sheet_that_would_not_import_or_is_another_classs_is_refused() {
    let desk = moodle_class();
    let blank = WORKSHEET.replace("<15>", "").replace("<7.5>", "");
    for (sheet, cause) in [
        (
            blank.replace("15.00", "Pass").into_bytes(),
            "not by a scale",
        ),
        (blank.replace("15.00", "1.500").into(), "plainly one number"),
        (
            blank.replace("(grade)", "").into(),
            "`Last modified (grade)` is missing",
        ),
        (format!("Marks\n{blank}").into(), "not in the first row"),
        (
            blank.replace("Participant 1", "Participant 2").into(),
            "no row of this sheet",
        ),
        (b"Identifier,Gr\xfcn\n".into(), "save it as CSV UTF-8"),
        (
            b"Identifier,Grade,Maximum grade,Last modified (grade)\nParticipant 11,,9,-\n".into(),
            "names are not before the marks",
        ),
        (b"name,mark\nAna,\n".into(), "neither Moodle's"),
    ] {
        grade(&desk, sheet, &[])
            .exits(2)
            .says("sheet.csv")
            .says(cause);
        assert!(!desk.path("out.csv").exists());
    }
    let line = "grade class -p sum --sheet sheet.csv --csv sheet.csv";
    desk.run(&words(line)).exits(2).says("would be lost");
}

#[test]
fn a_problem_that_is_worth_no_points_fills_in_no_mark() {
    let desk = moodle_class();
    let settings = "schema = 1\n[[subtasks]]\nname = 'all'\npoints = 0\ntests = ['*']\n";
    desk.write("sum/problem.toml", settings);
    let blank = WORKSHEET.replace("<15>", "").replace("<7.5>", "");
    assert_eq!(assert_filled(&desk, &blank, &[])["filled"], 0);
}
