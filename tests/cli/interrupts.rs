//! A judge that is stopped leaves nothing running, and nothing in the way of the next.

use std::fs;
use std::os::unix::process::CommandExt;
use std::process::{Child, Stdio};
use std::time::{Duration, Instant};

use rustix::process::{Pid, Signal, kill_process_group};

use crate::support::{BINARY, Desk, Ran};
use crate::verdicts::table::{c, doubling_desk, expect};

/// The names of the processes that work in the desk's temporary folder.
fn workers(desk: &Desk) -> Vec<String> {
    let temporary = desk.path("../tmp").canonicalize().unwrap();
    let processes = fs::read_dir("/proc").unwrap().flatten().map(|it| it.path());
    processes
        .filter(|it| fs::read_link(it.join("cwd")).is_ok_and(|it| it.starts_with(&temporary)))
        .filter_map(|it| Some(fs::read_to_string(it.join("comm")).ok()?.trim().to_owned()))
        .collect()
}

fn temporary_files(desk: &Desk) -> usize {
    fs::read_dir(desk.path("../tmp")).unwrap().count()
}

#[track_caller]
fn wait_until(seconds: u64, condition: impl Fn() -> bool) {
    let deadline = Instant::now() + Duration::from_secs(seconds);
    while !condition() {
        assert!(Instant::now() < deadline, "waited in vain");
        std::thread::sleep(Duration::from_millis(20));
    }
}

/// A judge in the middle of a step that would take a minute: a run, or else a compilation.
fn busy_judge(compiling: bool, sandbox: &str) -> (Desk, Child) {
    let desk = doubling_desk();
    let stubborn =
        "signal(SIGINT, SIG_IGN); signal(SIGTERM, SIG_IGN); signal(SIGHUP, SIG_IGN); sleep(60);";
    desk.write("a.c", c("#include <signal.h>", stubborn));
    let slow = "[languages.slow]\nextensions = [\"slow\"]\nrun = [\"{binary}\"]\n\
                compile = [\"sh\", \"-c\", \"sleep 60; true\", \"{source}\", \"{binary}\"]\n";
    desk.write("../config/minijudge/config.toml", slow);
    desk.write("a.slow", "anything");
    let (source, awaited) = match compiling {
        true => ("a.slow", "sleep"),
        false => ("a.c", "program"),
    };
    // The tests themselves may be running under `nohup`, which the judge would obey.
    let mut judge = desk.command_for("env");
    judge.args(["--default-signal=HUP", BINARY]);
    judge.args(["check", source, "--time-limit", "60s", "--sandbox", sandbox]);
    judge.stdout(Stdio::piped()).stderr(Stdio::piped());
    let judge = judge.process_group(0).spawn().unwrap();
    wait_until(120, || workers(&desk).iter().any(|name| name == awaited));
    (desk, judge)
}

/// Signals the judge's whole group, as a terminal does.
fn stop(judge: Child, signal: Signal) -> Ran {
    let sent = Instant::now();
    kill_process_group(Pid::from_child(&judge), signal).unwrap();
    let ran = judge.wait_with_output().unwrap().into();
    assert!(
        sent.elapsed() < Duration::from_secs(30),
        "it ran to its end"
    );
    ran
}

#[test]
fn ctrl_c_leaves_no_process_and_no_temporary_file() {
    let cases = [
        (false, "auto", Signal::INT),
        (true, "auto", Signal::INT),
        (false, "off", Signal::INT),
        (false, "auto", Signal::TERM),
        (false, "auto", Signal::HUP),
    ];
    for (compiling, sandbox, signal) in cases {
        let (desk, judge) = busy_judge(compiling, sandbox);
        assert!(temporary_files(&desk) > 0);
        let ran = stop(judge, signal).exits(130);
        assert_eq!(ran.stdout, "", "an interrupted run has no verdict");
        assert_eq!(temporary_files(&desk), 0);
        wait_until(20, || workers(&desk).is_empty());
    }
}

#[test]
fn after_kill_9_nothing_runs_on_and_the_next_judge_works_and_tidies_up() {
    for (compiling, sandbox) in [(false, "auto"), (true, "auto"), (false, "off")] {
        let (desk, judge) = busy_judge(compiling, sandbox);
        assert_eq!(stop(judge, Signal::KILL).code, None);
        wait_until(20, || workers(&desk).is_empty());
        expect(&desk, &[], &[("next.c", c("", ""), "AC")]);
        assert_eq!(temporary_files(&desk), 0);
    }
}

#[test]
fn after_kill_9_among_its_writes_the_problem_opens_and_the_next_run_tidies_up() {
    let desk = Desk::new();
    let names = || -> Vec<String> {
        let entries = fs::read_dir(desk.path("tests")).unwrap().flatten();
        (entries.map(|it| it.file_name().to_string_lossy().into_owned())).collect()
    };
    let settings = "schema = 1\nreference = 'echo.c'\nspec = 'n in 1..99999'\n";
    desk.write("problem.toml", settings)
        .test("1", "1\n", "42\n");
    desk.write("echo.c", c("", ""));
    let has_draft = || names().iter().any(|name| name.starts_with('.'));
    for command in [
        "gen --out tests --count 20 --seed 1 --force",
        "solve --write",
    ] {
        // On a busy machine the judge may finish first.
        let was_killed_with_a_draft = |_| {
            let mut judge = desk.command(&Vec::from_iter(command.split(' ')));
            let mut judge = judge.stdout(Stdio::null()).spawn().unwrap();
            while !has_draft() && judge.try_wait().unwrap().is_none() {}
            judge.kill().unwrap();
            judge.wait().unwrap();
            let left_a_draft = has_draft();

            desk.run(&["export", "--out", "all.zip"]).exits(0);
            assert!(!has_draft(), "{:?}", names());
            left_a_draft
        };
        assert!((0..500).any(was_killed_with_a_draft), "{command}");
    }
    // No answer was cut short.
    desk.run(&["verify"]).exits(0);
}

#[test]
fn an_empty_tmpdir_counts_as_unset() {
    let desk = doubling_desk();
    desk.write("a.c", c("", ""));
    let mut judge = desk.command(&["check", "a.c"]);
    judge.env("TMPDIR", "");
    Ran::of(judge, "").exits(0);
}
