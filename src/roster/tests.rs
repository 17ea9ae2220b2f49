use std::os::unix::fs::symlink;

use std::path::Path;

use super::class::Roster;
use super::*;
use crate::error::Result;
use crate::files::fixture::{self, assert_mentions};
use crate::files::{Location, listing};
use crate::problem::Problem;

fn roster(class: &Path, names: &[&str]) -> Result<Roster> {
    let problem = |name: &&str| Problem {
        name: name.to_string(),
        aliases: vec![format!("old-{name}")],
        ..Problem::default()
    };
    let problems: Vec<_> = names.iter().map(problem).collect();
    read(class, &Vec::from_iter(&problems), &crate::language::load()?)
}

/// A line for each student's each problem, and for each unmatched file.
fn summary(class: &Path, names: &[&str]) -> Vec<String> {
    let roster = roster(class, names).unwrap();
    let name = |file: &Location| listing::file_name(file.path());
    let joined = |files: &[Location], by| Vec::from_iter(files.iter().map(name)).join(by);
    let mut lines = Vec::new();
    for student in &roster.students {
        let id = student
            .person
            .id
            .as_ref()
            .map(|id| format!("#{}", id.text()));
        let who = student.person.name.clone() + &id.unwrap_or_default();
        for (problem, handed_in) in names.iter().zip(&student.handed_in) {
            let files = match handed_in {
                HandedIn::Program(it) => {
                    let own = [std::slice::from_ref(&it.main), &*it.companions].concat();
                    let rivals = it.rivals.iter().map(|it| format!(" before {}", name(it)));
                    joined(&own, "+") + &String::from_iter(rivals)
                }
                HandedIn::Nothing => String::new(),
                HandedIn::Several(files) => joined(files, " "),
                HandedIn::Blocked(_) => "(blocked)".to_owned(),
            };
            lines.push(format!("{who} {problem}: {files}"));
        }
    }
    let unmatched = roster.unmatched.iter();
    lines.extend(unmatched.map(|it| format!("? {}", name(&it.0))));
    lines
}

/// As a folder, as a zip, and as a zip with a top folder.
#[track_caller]
fn assert_roster(files: &[&str], problems: &[&str], expected: &[&str]) {
    let (folder, zips) = (fixture::folder(files), fixture::folder(&[]));
    assert_eq!(summary(folder.path(), problems), expected);
    assert_eq!(
        summary(&fixture::zip(zips.path(), files), problems),
        expected
    );
    let wrapped: Vec<_> = files.iter().map(|file| format!("class/{file}")).collect();
    let wrapped: Vec<_> = wrapped.iter().map(String::as_str).collect();
    assert_eq!(
        summary(&fixture::zip(zips.path(), &wrapped), problems),
        expected
    );
}

#[test]
fn with_one_problem_a_loose_source_is_a_student() {
    assert_roster(
        &[
            "s10.c",
            "s2.c",
            "s2.py",
            "张 三.c",
            "notes.txt",
            ".DS_Store",
        ],
        &["sum"],
        &[
            "s2 sum: s2.c s2.py",
            "s10 sum: s10.c",
            "张 三 sum: 张 三.c",
            "? notes.txt",
        ],
    );
}

#[test]
fn a_students_files_match_by_name_or_alias_and_the_rest_are_listed() {
    assert_roster(
        &[
            "s1/SUM.c",
            "s1/Max/old-max.py",
            "s1/Max/sum.c",
            "s2/main.c=main(){}",
            "s2/x/sum.c=main(){}",
            "s3.c",
        ],
        &["sum", "max"],
        &[
            "s1 sum: SUM.c",
            "s1 max: old-max.py",
            "s2 sum: sum.c before main.c",
            "s2 max: (blocked)",
            "? s3.c",
            "? sum.c",
            "? main.c",
        ],
    );
}

#[test]
fn lemonlimes_source_folder_holds_the_class() {
    assert_roster(
        &[
            "source/s1/sum/sum.c",
            "source/s2/sum.c",
            "data/sum/1.in",
            "day1.cdf",
        ],
        &["sum"],
        &["s1 sum: sum.c", "s2 sum: sum.c", "? data", "? day1.cdf"],
    );
    assert_roster(
        &["source/sum.c", "s1/sum.c"],
        &["sum"],
        &["s1 sum: sum.c", "source sum: sum.c"],
    );
}

#[test]
fn a_class_of_one_is_not_taken_for_a_top_folder() {
    assert_roster(&["s1/sum.c"], &["sum"], &["s1 sum: sum.c"]);
    assert_roster(&["s1/sum/sum.c"], &["sum"], &["s1 sum: sum.c"]);
    assert_roster(
        &["s1/sum.c=main(){}", "s1/brute.c=main(){}"],
        &["sum"],
        &["s1 sum: sum.c before brute.c", "? brute.c"],
    );
    assert_roster(&["s1.c"], &["sum"], &["s1 sum: s1.c"]);
    let zips = fixture::folder(&[]);
    assert_eq!(
        summary(&fixture::zip(zips.path(), &["s1/main.c"]), &["sum"]),
        ["s1 sum: main.c"]
    );
}

#[test]
fn links_are_listed_and_never_followed() {
    let class = fixture::folder(&["s1/sum.c", "s2/notes.txt"]);
    for (target, link) in [
        ("../s1/sum.c", "s2/sum.c"),
        ("s1", "s3"),
        ("s1/sum.c", "s4.c"),
    ] {
        symlink(target, class.path().join(link)).unwrap();
    }
    let expected = [
        "s1 sum: sum.c",
        "s2 sum: (blocked)",
        "? s3",
        "? s4.c",
        "? notes.txt",
        "? sum.c",
    ];
    assert_eq!(summary(class.path(), &["sum"]), expected);
}

#[test]
fn only_a_student_with_a_folder_has_a_place_for_headers() {
    let class = fixture::folder(&["s1/sum/sum.c", "s2.c"]);
    let students = roster(class.path(), &["sum"]).unwrap().students;
    let folders = [0, 1].map(|at| {
        let HandedIn::Program(files) = &students[at].handed_in[0] else {
            panic!("no program")
        };
        files.own_folder.clone()
    });
    assert_eq!(
        folders,
        [Some(Location::new(class.path().join("s1"))), None]
    );
}

#[test]
fn one_students_files_give_the_program_that_they_make() {
    for (files, expected) in [
        ("lab 1.c", "lab 1.c"),
        ("a.c=main(){}|b.c=main(){}", "a.c b.c"),
        ("main.c=main(){}|old.py", "main.c before old.py"),
        ("gen.py|main.js", "main.js before gen.py"),
        ("add.c|run.c=main(){}|add.h", "run.c+add.c"),
        ("sum.c|driver.c=main(){}", "driver.c+sum.c"),
        ("list.c|sum.c", "sum.c+list.c"),
        ("sum.c=main(){}|old/sum.c=main(){ }", "sum.c sum.c"),
        ("main.c=main(){}|old/sum.c=main(){ }", "main.c sum.c"),
        ("lab.c=main(){}|old/sum.c=main(){ }", "lab.c sum.c"),
        ("sum.c=main(){}|sum (2).c=main(){ }", "sum (2).c sum.c"),
        (
            "solution.c=main(){ }|src/main.c=main(){}",
            "solution.c main.c",
        ),
        (
            "Test/main.c=main(){ }|hello.c=main(){}",
            "hello.c before main.c",
        ),
        ("a.c=main(){}|add.c|old/add.c", "a.c+add.c+add.c"),
        ("a.c=main(){}|add.c=f(){}|add - Copy.c=f(){}", "a.c+add.c"),
        ("a.c=main(){}|add.c|tempCodeRunnerFile.c", "a.c+add.c"),
        ("a.c=main(){}|copy/a.c=main(){}", "a.c"),
        ("a.c=main(){}|other/a.c=main(){ }", "a.c a.c"),
        (
            "a.py=import b|b.py|test_a.py=import a",
            "a.py+b.py before test_a.py",
        ),
        ("sum.py|stress.py=import sum", "sum.py before stress.py"),
        ("sum.py|main.py=import sum", "main.py+sum.py"),
        (
            "src/a.c=main(){}|tests/sum.c=main(){}|grade.py",
            "grade.py a.c sum.c",
        ),
        ("test.c", "test.c"),
        (".git/HEAD|test.c=main(){}", "test.c"),
        (".git/HEAD|README.md", ""),
        ("readme.txt", "(blocked)"),
        ("a.c=main(){}|build/CMakeFiles/id.c=main(){}", "a.c"),
        ("a.py|docs/index.html|docs/search.js|untitled.c=", "a.py"),
        ("sum.js|old.py", "sum.js before old.py"),
        ("lab.rar", "(blocked)"),
        ("broken.zip", "(blocked)"),
        ("draft.c|final.tar.gz", "(blocked)"),
        ("draft.c|final.zip", "(blocked)"),
        ("draft.c|final.c.txt", "(blocked)"),
        ("lab.c|report.pdf", "lab.c"),
        ("lab.pdf", "(blocked)"),
        ("lab.h", "(blocked)"),
    ] {
        let mut items = Vec::from_iter(files.split('|').map(|file| format!("s1/{file}")));
        items.push("s2/sum.c".to_owned());
        let class = fixture::folder(&Vec::from_iter(items.iter().map(String::as_str)));
        let found = &summary(class.path(), &["sum"])[0];
        assert_eq!(*found, format!("s1 sum: {expected}"), "{files}");
    }
}

#[test]
fn with_several_problems_a_folders_name_will_do() {
    assert_roster(
        &["s1/sum/main.c", "s1/src/max/a.py", "s2/main.c"],
        &["sum", "max"],
        &[
            "s1 sum: main.c",
            "s1 max: a.py",
            "s2 sum: (blocked)",
            "s2 max: (blocked)",
            "? main.c",
        ],
    );
}

#[test]
fn a_course_systems_only_student_is_not_taken_for_a_top_folder() {
    assert_roster(
        &["Ana_7_assignsubmission_file/lab/a.c"],
        &["sum"],
        &["Ana#7 sum: a.c"],
    );
    assert_roster(&["ana_7_90_a.c"], &["sum"], &["ana#7 sum: a.c"]);
}

#[test]
fn canvass_count_of_uploads_is_dropped_unless_it_tells_files_apart() {
    assert_roster(
        &[
            "ana_7_90_lab-1.c",
            "ana_7_91_lab-2-3.c",
            "bo_8_92_sum-1.c",
            "cy_9_93_sum-1.c",
            "cy_9_94_sum-2.c",
        ],
        &["lab-1", "lab-2", "sum"],
        &[
            "ana#7 lab-1: lab-1.c",
            "ana#7 lab-2: lab-2.c",
            "ana#7 sum: ",
            "bo#8 lab-1: ",
            "bo#8 lab-2: ",
            "bo#8 sum: sum.c",
            "cy#9 lab-1: (blocked)",
            "cy#9 lab-2: (blocked)",
            "cy#9 sum: (blocked)",
            "? sum-1.c",
            "? sum-2.c",
        ],
    );
}

#[test]
fn names_that_only_resemble_a_course_systems_are_kept() {
    assert_roster(
        &[
            "li_2024_3_a.c",
            "bo.c",
            "cy.c",
            "cs-01/sum.c",
            "cs-02/sum.c",
        ],
        &["sum"],
        &[
            "bo sum: bo.c",
            "cs-01 sum: sum.c",
            "cs-02 sum: sum.c",
            "cy sum: cy.c",
            "li_2024_3_a sum: li_2024_3_a.c",
        ],
    );
}

#[test]
fn canvass_second_upload_is_a_rival_and_its_uuid_is_dropped() {
    assert_roster(
        &[
            "ana_7_90_sum.c=main(){}",
            "ana_7_91_sum-1.c=main(){ }",
            "bo_8_92_sum-0b5f1c7e-3a52-4c0d-9f6e-123456789012.c",
        ],
        &["sum"],
        &["ana#7 sum: sum.c sum-1.c", "bo#8 sum: sum.c"],
    );
}

#[test]
fn a_homeworks_number_is_not_a_canvas_id() {
    assert_roster(
        &["hw_1_20230001_ana.c", "hw_1_20230002_bo.c"],
        &["sum"],
        &[
            "hw_1_20230001_ana sum: hw_1_20230001_ana.c",
            "hw_1_20230002_bo sum: hw_1_20230002_bo.c",
        ],
    );
}

#[test]
fn blackboards_later_attempt_replaces_a_file_of_the_same_name() {
    assert_roster(
        &[
            "Lab_1_a_li_attempt_2026-03-01-10-00-00.txt",
            "Lab_1_a_li_attempt_2026-03-01-10-00-00_add.c",
            "Lab_1_a_li_attempt_2026-03-01-10-00-00_main.c=main(){}",
            "Lab_1_a_li_attempt_2026-03-02-09-00-00_main.c=main(){ }",
            "Lab_1_bo_poging_2026-03-01-11-00-00_lab.c",
        ],
        &["sum"],
        &[
            "a_li#a_li sum: main.c+add.c",
            "bo#bo sum: lab.c",
            "? Lab_1_a_li_attempt_2026-03-01-10-00-00_main.c",
            "? Lab_1_a_li_attempt_2026-03-01-10-00-00.txt",
        ],
    );
}

#[test]
fn the_other_course_systems_downloads_give_a_student_each() {
    let list = "export/submission_metadata.yml=submission_5:\n  :submitters:\n  \
                - :name: Ana Li\n    :email: al@example.org\n";
    for (files, expected) in [
        (
            [
                "71-9 - Ana Li - Mar 1, 2026 1000 AM - a.c",
                "72-9 - Bo - 1 March, 2026 1100/b.c",
            ],
            ["Ana Li#71 sum: a.c", "Bo#72 sum: b.c"],
        ),
        (
            [
                "Lab/Li, Ana(al)_Submission attachment(s)_a.c",
                "Lab/Wu, Bo(bw)/Submission attachment(s)/b.c",
            ],
            ["Li, Ana#al sum: a.c", "Wu, Bo(bw) sum: b.c"],
        ),
        (
            [
                "Lab/Abgaben/Li_Ana_al_71/a.c",
                "Lab/Abgaben/Wu_Bo_bw_72/b.c",
            ],
            ["Li_Ana_al_71 sum: a.c", "Wu_Bo_bw_72 sum: b.c"],
        ),
        (
            ["export/submission_5/a.c", list],
            [
                "Ana Li#al@example.org sum: a.c",
                "? submission_metadata.yml",
            ],
        ),
    ] {
        assert_roster(&files, &["sum"], &expected);
    }
}

#[test]
fn a_loose_source_is_a_student_only_if_its_name_is_one_persons_alone() {
    for (files, doubtful) in [
        ("main.c|main(1).c|bo.c", 2),
        ("ana-17-main.c|ana-17-util.c|bo-18-main.c", 2),
        ("ana 17 lab.c|ana 17 util.c|bo 18 lab.c", 2),
        ("ana_lab.c|ana_util.h|bo_lab.c", 1),
        ("ana 2026-03-01 10.00.c|ana 2026-03-02 09.30.c|bo.c", 2),
        ("ana.c|ana (1).c|bo.c", 2),
        ("li_wei.c|li_na.c|wang_wei.c", 0),
        ("lab_2026-03-01_1001.c|lab_2026-03-01_1002.c", 0),
    ] {
        let class = fixture::folder(&Vec::from_iter(files.split('|')));
        let found = summary(class.path(), &["sum"]).join("\n");
        assert_eq!(found.matches("(blocked)").count(), doubtful, "{found}");
    }
}

#[test]
fn a_dot_in_a_students_name_does_not_end_it() {
    let class = fixture::folder(&["j.li.c", "j.li.rar", "j.ng.tar.gz", "j.wu.c.txt"]);
    let students = ["j.li", "j.ng", "j.wu"].map(|it| format!("{it} sum: (blocked)"));
    assert_eq!(summary(class.path(), &["sum"])[..3], students);
}

#[test]
fn an_empty_class_and_a_shared_name_are_errors() {
    let class = fixture::folder(&["notes.txt"]);
    assert_mentions(
        roster(class.path(), &["sum"]).err().unwrap(),
        &["no students"],
    );
    assert_mentions(
        roster(class.path(), &["sum", "SUM"]).err().unwrap(),
        &["two of the problems"],
    );
}
