use std::os::unix::fs::symlink;

use super::*;
use crate::files::fixture::{self, assert_mentions};
use crate::files::listing;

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
        let id = student.person.id.as_ref().map(|id| format!("#{id}"));
        let who = student.person.name.clone() + &id.unwrap_or_default();
        for (problem, handed_in) in names.iter().zip(&student.handed_in) {
            let files = match handed_in {
                HandedIn::Program(it) => joined(
                    &[std::slice::from_ref(&it.main), &*it.companions].concat(),
                    "+",
                ),
                HandedIn::Nothing => String::new(),
                HandedIn::Several(files) => joined(files, " "),
                HandedIn::Hidden(_) => "(hidden)".to_owned(),
            };
            lines.push(format!("{who} {problem}: {files}"));
        }
    }
    let unmatched = roster.unmatched.iter();
    lines.extend(unmatched.map(|it| format!("? {}", name(&it.location))));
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
            "s2 sum: sum.c",
            "s2 max: ",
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
        &["s1 sum: sum.c", "? brute.c"],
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
        "s2 sum: ",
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
        students[at].handed_in[0]
            .program()
            .unwrap()
            .own_folder
            .clone()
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
        ("main.c=main(){}|old.py", "main.c old.py"),
        ("add.c|run.c=main(){}|add.h", "run.c+add.c"),
        ("sum.c|driver.c=main(){}", "driver.c+sum.c"),
        ("sum.c=main(){}|old/sum.c=main(){ }", "sum.c"),
        ("a.c=main(){}|add.c|old/add.c", "a.c+add.c"),
        ("a.c=main(){}|copy/a.c=main(){}", "a.c"),
        ("a.c=main(){}|other/a.c=main(){ }", "a.c a.c"),
        ("a.py=import b|b.py|test_a.py=import a", "a.py+b.py"),
        ("sum.py|stress.py=import sum", "sum.py"),
        ("sum.py|main.py=import sum", "main.py+sum.py"),
        ("src/a.c=main(){}|tests/sum.c=main(){}|grade.py", "a.c"),
        ("test.c", "test.c"),
        (".git/HEAD|tests/check.c=main(){}|test_lab.py", ""),
        ("a.c=main(){}|build/CMakeFiles/id.c=main(){}", "a.c"),
        ("a.py|docs/search.js|untitled.c=", "a.py"),
        ("sum.js|old.py", "sum.js"),
        ("lab.rar", "(hidden)"),
        ("broken.zip", "(hidden)"),
        ("lab.pdf", ""),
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
            "s2 sum: ",
            "s2 max: ",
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
            "cy#9 lab-1: ",
            "cy#9 lab-2: ",
            "cy#9 sum: ",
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
