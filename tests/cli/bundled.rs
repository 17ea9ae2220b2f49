//! The problems inside the binary: `verify`, `list`, `show` and `run`.

use std::fs;

use crate::own_problems::programs::*;
use crate::support::{Desk, Ran, has, repository};

#[test]
fn every_shipped_solution_gets_its_folders_verdict_from_an_empty_folder() {
    if !["rustc", "python3", "javac"].into_iter().all(has) {
        return;
    }
    let ran = Desk::new().run(&["verify", "--json"]).exits(0);
    assert_eq!(ran.stderr, "");
    let verified = ran.json();
    let submissions = verified["submissions"].as_array().unwrap();
    assert_eq!(submissions.len(), files_in(repository("solutions")).len());
    for it in submissions {
        assert_eq!(it["verdict"], it["expected_verdicts"][0], "{it}");
        let tests = column(&it["tests"], "verdict");
        let (_, before_last) = tests.split_last().unwrap();
        assert!(before_last.iter().all(|&verdict| verdict == "AC"), "{it}");
    }
}

/// A copy of Flip Game with one right solution and one wrong one.
fn small_copy() -> Desk {
    let desk = Desk::new();
    desk.run(&words("new p --from flip-game")).exits(0);
    for name in files_in(desk.path("p/solutions")).into_keys() {
        if !name.ends_with("bfs.cpp") && !name.ends_with("corner-greedy.c") {
            fs::remove_file(desk.path("p/solutions").join(name)).unwrap();
        }
    }
    desk
}

#[test]
fn a_spoilt_answer_is_named() {
    let desk = small_copy();
    desk.run(&words("verify -p p")).exits(0).says("Verified");
    desk.write("p/tests/01-sample.out", "5\n");
    let ran = desk.run(&words("verify -p p")).exits(1);
    ran.says("p/tests/01-sample.out: the reference does not agree");
}

#[test]
fn a_wrong_solution_among_the_accepted_is_named() {
    let desk = small_copy();
    let place = |folder| desk.path(format!("p/solutions/{folder}/corner-greedy.c"));
    fs::rename(place("wrong-answer"), place("accepted")).unwrap();
    let ran = desk.run(&words("verify -p p")).exits(1);
    ran.says("accepted/corner-greedy.c  WA  but it is filed as AC");
}

#[test]
fn a_missing_toolchain_is_skipped_but_something_must_run() {
    let desk = small_copy();
    fs::create_dir(desk.path("bin")).unwrap();
    let verify = || {
        let mut command = desk.command(&words("verify -p p"));
        command.env("PATH", desk.path("bin"));
        Ran::of(command, "")
    };
    verify().exits(3).says("no solution could be run");
    let path = std::env::var_os("PATH").unwrap();
    for tool in ["gcc", "as", "ld"] {
        let mut found = std::env::split_paths(&path).map(|folder| folder.join(tool));
        let real = found.find(|it| it.is_file()).unwrap();
        std::os::unix::fs::symlink(real, desk.path("bin").join(tool)).unwrap();
    }
    verify()
        .exits(0)
        .says("install g++")
        .says("1 solution; 1 skipped");
}

#[test]
fn list_and_show_describe_the_problems_by_name_or_alias() {
    let desk = Desk::new();
    let listed = desk.run(&["list"]).exits(0);
    listed
        .says("flip-game")
        .says("noi1815")
        .says("painter-multi");
    let statement = fs::read_to_string(repository("problems/painter/statement.md")).unwrap();
    let shown = desk.run(&words("show -p noi1815")).exits(0);
    shown.says(statement.trim_end()).says("1000 ms, 64 MB");
}

#[test]
fn a_folder_wins_over_a_bundled_name_unless_that_is_marked() {
    let desk = Desk::new();
    desk.write("painter/1.in", "").write("painter/1.out", "");
    assert_eq!(desk.json(&words("show -p painter"), 0)["test_count"], 1);
    assert_eq!(
        desk.json(&words("show -p builtin:painter"), 0)["title"],
        "Painter"
    );
}

#[test]
fn run_keeps_stdout_for_the_programs_own_output() {
    let desk = desk_with(r#"fputs("thinking", stderr); if (n < 0) return 4;"#);
    let ran = Ran::of(desk.command(&words("run a.c")), "21\n").exits(0);
    assert_eq!(ran.says("thinking").says(" ms, ").stdout, "42\n");
    let failed = desk
        .write("negative.txt", "-1\n")
        .run(&words("run a.c negative.txt"));
    failed.exits(1).says("RE  exit code 4");
}

#[test]
fn the_repository_itself_is_not_taken_for_a_problem() {
    let desk = Desk::new();
    let mut command = desk.command(&["show"]);
    command.current_dir(repository(""));
    Ran::of(command, "").exits(2).says("which problem?");
}
