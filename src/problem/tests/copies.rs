use std::fs;
use std::os::unix::fs::symlink;
use std::path::Path;

use super::{names, opened, text};
use crate::files::fixture::{self, assert_mentions};
use crate::files::{Location, archive, listing};
use crate::problem::{Starter, create, export, open};

#[test]
fn the_starter_is_whole_in_a_new_folder_or_an_empty_one() {
    let (parent, empty) = (fixture::folder(&[]), fixture::folder(&[]));
    for dir in [&parent.path().join("a/b"), empty.path()] {
        create(dir, Starter::Plain).unwrap();
        assert_eq!(fs::read_dir(dir).unwrap().count(), 4);
        let problem = open(dir, None).unwrap();
        assert!(
            problem.inputs.spec.is_some()
                && problem.reference.is_some()
                && problem.statement.is_some()
        );
        assert_eq!((names(&problem).len(), problem.solutions.len()), (3, 2));
        assert_mentions(
            create(dir, Starter::Plain).unwrap_err(),
            &["not an empty folder"],
        );
    }
}

#[test]
fn a_copy_of_a_bundled_problem_holds_its_solutions() {
    let parent = fixture::folder(&[]);
    let dir = parent.path().join("mine");
    let bundled = open(Path::new("painter"), None).unwrap();
    create(&dir, Starter::CopyOf(&bundled)).unwrap();
    let copy = open(&dir, None).unwrap();
    copy.require_writable().unwrap();
    assert_eq!(names(&copy), names(&bundled));
    assert_eq!(copy.solutions.len(), bundled.solutions.len());
    assert!(
        copy.solutions[0]
            .source
            .path()
            .starts_with(dir.join("solutions"))
    );
}

#[test]
fn a_copy_brings_in_outside_programs_with_their_headers() {
    let original = fixture::folder(&[
        "p/problem.toml=schema = 1 # kept\nchecker = { source = '../lib/c.cpp' }\ngenerator = '../lib/g.py'\n",
        "p/checker/unrelated",
        "lib/c.cpp",
        "lib/g.py",
        "lib/testlib.h",
    ]);
    let parent = fixture::folder(&[]);
    create(
        parent.path(),
        Starter::CopyOf(&open(&original.path().join("p"), None).unwrap()),
    )
    .unwrap();
    drop(original);
    let copy = open(parent.path(), None).unwrap();
    assert_eq!(text(&copy.inputs.generator.unwrap()), "lib/g.py");
    assert!(
        copy.checking
            .checker
            .unwrap()
            .source
            .path()
            .with_file_name("testlib.h")
            .is_file()
    );
    assert_mentions(
        text(&Location::new(parent.path().join("problem.toml"))),
        &["# kept"],
    );
}

#[test]
fn a_failed_copy_leaves_nothing_behind() {
    let (original, problem) = opened(&["1.in"]);
    symlink("gone", original.path().join("1.out")).unwrap();
    let parent = fixture::folder(&[]);
    assert_mentions(
        create(&parent.path().join("a/b"), Starter::CopyOf(&problem)).unwrap_err(),
        &["1.out"],
    );
    assert_eq!(fs::read_dir(parent.path()).unwrap().count(), 0);
}

#[test]
fn an_export_is_numbered_in_order_and_cleaned_unless_exact() {
    for (compare, expected) in [("lines", "9\n"), ("exact", "9\r\n")] {
        let settings = format!("problem.toml=schema = 1\ncompare = '{compare}'");
        let (folder, problem) = opened(&[&settings, "a10.in", "a10.ans", "a9.in=9\r\n", "a9.ans"]);
        let out = folder.path().join("out.zip");
        export(&problem, &out).unwrap();
        let root = archive::unpack(&Location::new(out)).unwrap();
        assert_eq!(fs::read_dir(root.path()).unwrap().count(), 4);
        assert_eq!(text(&root.join("1.in")), expected);
        assert_eq!(text(&root.join("2.out")).trim(), "a10.ans");
    }
}

#[test]
fn an_export_needs_whole_tests() {
    let (folder, problem) = opened(&["1.in"]);
    let out = folder.path().join("out.zip");
    assert_mentions(
        export(&problem, &out).unwrap_err(),
        &["1.in: ", "no answer"],
    );
    assert_mentions(export(&opened(&[]).1, &out).unwrap_err(), &["no tests"]);
    assert!(!out.exists());
}

#[test]
fn a_copy_has_what_its_programs_include_and_nothing_that_tools_made() {
    let original = fixture::folder(&[
        "p/problem.toml=schema = 1\nchecker = '../lib/c/c.cpp'\nreference = '.old/r.c'\n\
         [[generate]]\nname = 'a'\ngenerator = '../lib/g.py'\n\
         [[generate]]\nname = 'b'\ngenerator = '../lib/g.py'\n",
        "lib/c/c.cpp=#include \"../common/testlib.h\"",
        "lib/common/testlib.h",
        "lib/g.py=import trees",
        "lib/trees.py",
        "lib/unrelated.py",
        "p/.old/r.c",
        "p/.timelimit",
        "p/tests/1.in=\x7fELF",
        "p/a.out=\x7fELF",
        "p/sol=\x7fELF",
        "p/target/debug/x",
        "p/.venv/lib/x.py",
        "p/solutions/__pycache__/x.pyc",
    ]);
    let parent = fixture::folder(&[]);
    create(
        parent.path(),
        Starter::CopyOf(&open(&original.path().join("p"), None).unwrap()),
    )
    .unwrap();
    drop(original);
    assert_eq!(open(parent.path(), None).unwrap().storage.plan.len(), 2);
    let mut copied = listing::files_under(&Location::new(parent.path()), 9, |_| false).unwrap();
    copied.sort();
    let expected = [
        ".timelimit",
        "checker/c/c.cpp",
        "checker/common/testlib.h",
        "generator/g.py",
        "generator/trees.py",
        "problem.toml",
        "reference/r.c",
        "tests/1.in",
    ];
    assert_eq!(copied, expected.map(Path::new));
}
