use std::os::unix::fs::symlink;
use std::path::Path;

use super::{names, opened, text};
use crate::files::fixture::{self, assert_mentions};
use crate::problem::open::open_if_problem;
use crate::problem::{bare, bundled_names, open};

#[test]
fn every_layout_is_found_in_a_folder_and_in_a_zip() {
    let layouts = [
        ["test/s#.in", "test/s#.out", "s#"],
        ["#.in", "#.out", "#"],
        ["#.in", "#.ans", "#"],
        ["#.IN", "#.OUT", "#"],
        ["testdata/input#.txt", "testdata/output#.txt", "#"],
        ["tests/#", "tests/#.a", "#"],
        ["input/input#.txt", "output/output#.txt", "#"],
        ["Test#/SUM.INP", "Test#/sum.out", "Test#/SUM"],
        ["tests/#/input.txt", "tests/#/output.txt", "#"],
        ["in#.txt", "ans#.txt", "#"],
        ["IN#.TXT", "Out#.txt", "#"],
        ["input#.txt", "expected_output#.txt", "#"],
        ["tests/in#", "tests/out#", "#"],
        ["#.in.txt", "#.out.txt", "#"],
        ["#.in", "#.ok", "#"],
        ["#.input", "#.expected", "#"],
        ["ts#_input.txt", "ts#_output.txt", "ts#"],
        ["sampleInput-#.txt", "sampleOutput-#.txt", "sample-#"],
        ["sum.in.#a", "sum.out.#a", "sum.#a"],
        ["sum.in#", "sum.ou#", "sum.#"],
        ["in/#.txt", "out/#.txt", "#"],
        ["in/#", "out/#", "#"],
        ["inputs/#.in", "outputs/#.out", "inputs/#"],
        ["tests/#/in.txt", "tests/#/out.txt", "#"],
    ];
    for layout in layouts {
        let expected = ["2", "10"].map(|number| layout.map(|it| it.replace('#', number)));
        let files: Vec<&str> = expected.iter().flat_map(|it| [&*it[0], &*it[1]]).collect();
        let mut wrapped: Vec<_> = files.iter().map(|it| format!("top/{it}={it}")).collect();
        wrapped.extend(["__MACOSX/top/._9.in", ".DS_Store"].map(String::from));
        let wrapped: Vec<&str> = wrapped.iter().map(String::as_str).collect();
        let (folder, plain) = opened(&files);
        let zipped = |items| open(&fixture::zip(folder.path(), items), None).unwrap();
        for problem in [plain, zipped(&files), zipped(&wrapped)] {
            let found: Vec<_> = (problem.checked_tests().unwrap().iter())
                .map(|it| {
                    [
                        text(&it.input),
                        text(it.answer.as_ref().unwrap()),
                        it.name.clone(),
                    ]
                })
                .collect();
            assert_eq!(found, expected);
            assert_eq!(problem.warning_texts(), [""; 0]);
        }
    }
}

#[test]
fn unpaired_and_conflicting_files_are_named() {
    let (_folder, problem) = opened(&["1.in", "2.in", "2.out=4\r\n", "2.ans=4"]);
    assert_eq!(names(&problem), ["1", "2"]);
    assert!(problem.tests[0].answer.is_none());
    for (files, parts) in [
        (["1.in", "1.out", "2.out"], ["2.out: ", "no input"]),
        (["1.in", "1.out=1", "1.ans=2"], ["1.ans: ", "1.out"]),
        (["1.in", "1.inp", "1.out"], ["1.in: ", "1.inp"]),
    ] {
        assert_mentions(opened(&files).1.checked_tests().unwrap_err(), &parts);
    }
}

#[test]
fn no_test_is_lost_or_shares_a_name() {
    let (_folder, mixed) = opened(&["1.in", "1.out", "input1.txt", "output1.txt", "more/1.in"]);
    assert_eq!(names(&mixed), ["1", "input1.txt", "more/1"]);
    let (_folder, split) = opened(&["tests/1.in", "test/1.in", "hidden/1.in", "hidden/1.out"]);
    assert_eq!(names(&split), ["1", "test:1"]);
    assert_mentions(&split.warning_texts()[0], &["hidden/1.in is not judged"]);
}

#[test]
fn links_are_followed_and_a_broken_one_stays_a_test() {
    let folder = fixture::folder(&["tests/1.in"]);
    for (target, link) in [("1.in", "2.in"), ("gone", "3.in"), (".", "loop")] {
        symlink(target, folder.path().join("tests").join(link)).unwrap();
    }
    assert_eq!(names(&open(folder.path(), None).unwrap()), ["1", "2", "3"]);
}

#[test]
fn a_contestants_strays_are_not_tests() {
    let strays = [
        "input.txt",
        "output.txt",
        "a.out=\x7fELF",
        "7=\x7fELF",
        "target/x.out",
        ".git/y.in",
        "other/1.in",
        "other/1.out",
        "mine.out",
    ];
    assert!(
        open_if_problem(fixture::folder(&strays).path(), None)
            .unwrap()
            .is_none()
    );
    for pair in [
        ["a.in", "a.ans"],
        ["test/a.in", "test/a.out"],
        ["tests/a.in", "tests/a.out"],
    ] {
        let folder = fixture::folder(&[&strays[..], &pair].concat());
        let problem = open_if_problem(folder.path(), None).unwrap().unwrap();
        assert_eq!(names(&problem), ["a"]);
    }
}

#[test]
fn given_tests_replace_the_problems_own_and_their_faults() {
    let broken = fixture::folder(&["tests/1.out"]);
    let more = fixture::folder(&["a.in", "a.ans", "data/b.in"]);
    let problem = open(broken.path(), Some(more.path())).unwrap();
    assert_eq!(names(&problem), ["a", "data/b"]);
    let (home, extension) = problem.storage.new_tests.unwrap();
    assert_eq!((home.path(), extension), (more.path(), "ans"));

    let zipped = bare(Some(&fixture::zip(more.path(), &["t/z.in"]))).unwrap();
    assert_eq!(names(&zipped), ["z"]);
    assert_mentions(zipped.require_writable().unwrap_err(), &["new DIR --from"]);
    assert_mentions(
        bare(Some(&more.path().join("gone"))).unwrap_err(),
        &["gone: no such"],
    );
}

#[test]
fn bundled_problems_open_by_name_or_alias_in_any_case() {
    assert_eq!(bundled_names(), ["flip-game", "painter", "painter-multi"]);
    for typed in ["painter", "NOI1815", "builtin:Painter"] {
        let problem = open(Path::new(typed), None).unwrap();
        assert_eq!(problem.name, "painter");
        assert!(problem.require_writable().is_err());
        assert!(
            problem.tests[0]
                .input
                .to_string()
                .starts_with("problems/painter/tests/")
        );
        let solution = problem.solutions[0].source.to_string();
        assert!(
            solution.starts_with("solutions/painter/accepted/"),
            "{solution}"
        );
    }
    for name in bundled_names() {
        assert_eq!(
            open(Path::new(name), None).unwrap().warning_texts(),
            [""; 0]
        );
    }
    let error = open(Path::new("flipgame"), None).unwrap_err();
    assert_mentions(error, &["did you mean flip-game?", "painter-multi"]);
}

#[test]
fn whatever_looks_like_a_test_is_judged_or_named() {
    let table: [(&[&str], &[&str], &[&str]); 13] = [
        (&["in3.txt", "out3.txt"], &["1", "3"], &[]),
        (&["in1.txt", "out1.txt"], &["1", "in1.txt"], &[]),
        (&["in.txt", "ans.txt", "out.txt"], &["1", "input"], &[]),
        (&["in3.txt"], &["1"], &["in3.txt"]),
        (&["in3.txt", "out4.txt"], &["1"], &["in3.txt and out4.txt"]),
        (
            &["in3.txt", "ans3.txt", "out3.txt"],
            &["1", "3"],
            &["out3.txt"],
        ),
        (&["input.txt", "output.txt"], &["1"], &["input.txt and "]),
        (&["in", "out"], &["1"], &["in and out"]),
        (&["in/a.txt", "out/a.txt"], &["1"], &["in/a.txt"]),
        (&["in.txt", "out.txt"], &["1"], &["in.txt and "]),
        (
            &["tests/2.txt", "tests/2a.txt", "tests/3.in.gz"],
            &["1"],
            &["2.txt", "2a.txt", "3.in.gz"],
        ),
        (
            &[
                "input.txt",
                "notes2.txt",
                "input2.py",
                "in7=\x7fELF",
                "linker1.txt",
            ],
            &["1"],
            &[],
        ),
        (
            &[
                "out.txt",
                "CMakeLists.txt",
                "out/Main.class",
                "Answer1.java",
            ],
            &["1"],
            &[],
        ),
    ];
    for (more, judged, named) in table {
        let folder = fixture::folder(&[&["1.in", "1.out"], more].concat());
        let here = open_if_problem(folder.path(), None).unwrap().unwrap();
        let warnings = here
            .warning_texts()
            .concat()
            .replace(&format!("{}/", folder.path().display()), "");
        assert_eq!(names(&here), judged);
        assert_eq!(
            warnings.is_empty(),
            named.is_empty(),
            "{more:?}: {warnings}"
        );
        assert_mentions(warnings, named);
    }
}

#[test]
fn tests_in_another_folder_are_named_unless_they_are_another_problems_or_given() {
    let files = [
        "tests/1.in",
        "tests/1.out",
        "samples/2.in",
        "samples/2.out",
        "b/3.in",
        "b/3.out",
    ];
    let warnings = |more: &[&str], given: Option<&str>| {
        let folder = fixture::folder(&[&files, more].concat());
        let given = given.map(|it| folder.path().join(it));
        let problem = open_if_problem(folder.path(), given.as_deref()).unwrap();
        let said = problem.unwrap().warning_texts().concat();
        (said.contains("samples/2.in"), said.contains("b/3.in"))
    };
    let settings = "problem.toml=schema = 1";
    assert_eq!(warnings(&[], None), (true, false));
    assert_eq!(warnings(&[settings], None), (true, true));
    assert_eq!(warnings(&[settings, "b/problem.toml"], None), (true, false));
    assert_eq!(warnings(&[settings], Some("samples")), (false, false));
}
