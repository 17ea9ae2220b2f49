//! `--watch`, and a way to leave the judge running.

use std::fs::{self, File};
use std::process::{Child, Stdio};
use std::time::{Duration, Instant};

use rustix::process::{Pid, Signal, kill_process};
use tempfile::NamedTempFile;

use crate::own_problems::programs::*;
use crate::support::Desk;

/// The judge, with both of its streams going to one log.
pub struct Background {
    child: Child,
    log: NamedTempFile,
}

impl Background {
    pub fn start(desk: &Desk, arguments: &[&str]) -> Self {
        Self::reading(Stdio::null(), desk, arguments)
    }

    fn reading(stdin: Stdio, desk: &Desk, arguments: &[&str]) -> Self {
        let log = NamedTempFile::new().unwrap();
        let stream = || File::options().append(true).open(&log).unwrap();
        let mut command = desk.command(arguments);
        command.stdin(stdin).stdout(stream()).stderr(stream());
        let child = command.spawn().unwrap();
        Self { child, log }
    }

    fn said(&self) -> String {
        fs::read_to_string(&self.log).unwrap()
    }

    #[track_caller]
    pub fn wait_until(&mut self, mut has_happened: impl FnMut(&str) -> bool) {
        let deadline = Instant::now() + Duration::from_secs(60);
        while !has_happened(&self.said()) {
            let is_running = self.child.try_wait().unwrap().is_none();
            assert!(is_running && Instant::now() < deadline, "{}", self.said());
            std::thread::sleep(Duration::from_millis(10));
        }
    }

    /// Waits for a run to say `text` and end, and forgets what was said.
    #[track_caller]
    fn reports(&mut self, text: &str) {
        self.wait_until(|said| said.contains(text) && said.ends_with("Ctrl-C to stop\n"));
        self.log.as_file().set_len(0).unwrap();
    }

    /// Presses Ctrl-C, and gives all that was said.
    #[track_caller]
    pub fn interrupt(mut self) -> String {
        kill_process(Pid::from_child(&self.child), Signal::INT).unwrap();
        assert_eq!(self.child.wait().unwrap().code(), Some(130));
        self.said()
    }
}

impl Drop for Background {
    fn drop(&mut self) {
        if let Ok(None) = self.child.try_wait() {
            let _ = kill_process(Pid::from_child(&self.child), Signal::TERM);
            let _ = self.child.wait();
        }
    }
}

#[test]
fn check_runs_again_on_a_save_a_rename_and_a_new_test() {
    let desk = desk_with("n++;");
    desk.test("1", "2\n", "4\n");
    let mut watching = Background::start(&desk, &words("check a.c --watch"));
    watching.reports("a.c  WA");
    desk.write("a.c", doubler(""));
    watching.reports("a.c  AC  1 of 1");
    for (mischief, report) in [(CRASH, "a.c  RE"), ("", "a.c  AC")] {
        desk.write("a.c.new", doubler(mischief));
        fs::rename(desk.path("a.c"), desk.path("a.c~")).unwrap();
        fs::rename(desk.path("a.c.new"), desk.path("a.c")).unwrap();
        watching.reports(report);
    }
    desk.test("2", "3\n", "6\n");
    watching.reports("a.c  AC  2 of 2");
    watching.interrupt();
}

#[test]
fn a_save_cancels_the_run_in_progress_however_busy_its_folder_is() {
    let desk = desk_with("");
    let signal = desk.path("started");
    let waits = format!(r#"fclose(fopen({signal:?}, "w")); pause();"#);
    desk.write("a.c", doubler(&waits)).test("1", "2\n", "4\n");
    let arguments = words("check a.c --watch --time-limit 100s --sandbox off");
    let mut watching = Background::start(&desk, &arguments);
    watching.wait_until(|_| signal.exists());
    desk.write("a.c", doubler(""));
    watching.wait_until(|said| {
        desk.write("unrelated.log", said);
        said.contains("a.c  AC")
    });
    assert!(!watching.interrupt().contains("TLE"));
}

#[test]
fn stress_keeps_its_seed_and_follows_the_reference_and_the_spec() {
    let desk = desk_with("if (n > 5) n = 0;");
    desk.write("input.spec", "n in 1..9");
    let more = words("--watch --rounds 200 --save more");
    let mut watching = Background::start(&desk, &stress("input.spec", &more));
    watching.wait_until(|said| said.contains("Saved"));
    let said = watching.said();
    let seed = said.split(['(', ')']).find(|it| it.starts_with("seed"));
    watching.reports("input      6");
    desk.write("input.spec", "n in 8..9");
    watching.reports("input      8");
    desk.write("right.c", desk.read("a.c"));
    watching.reports(&format!(
        "No counterexample in 200 random inputs ({},",
        seed.unwrap()
    ));
    watching.interrupt();
}

#[test]
fn a_statement_is_watched_and_a_pasted_one_is_kept_for_every_run() {
    let desk = desk_with("");
    let statement = |answer| {
        format!("Input\nOne integer n.\nOutput\nTwice n.\nExample\nInput\n2\nOutput\n{answer}\n")
    };
    desk.write("page.txt", statement(5));
    let mut watching = Background::start(&desk, &words("check a.c --watch --statement page.txt"));
    watching.reports("a.c  WA");
    desk.write("page.txt", statement(4));
    watching.reports("a.c  AC");
    watching.interrupt();

    let paste = File::open(desk.path("page.txt")).unwrap().into();
    let mut watching = Background::reading(paste, &desk, &words("check a.c --watch --statement -"));
    watching.reports("a.c  AC");
    desk.write("a.c", doubler(CRASH));
    watching.reports("a.c  RE");
    watching.interrupt();
}

#[test]
fn the_tests_beside_each_source_are_watched() {
    let desk = Desk::new();
    for stem in ["one/a", "two/b"] {
        desk.write(format!("{stem}.c"), doubler(""))
            .write(format!("{stem}_1.in"), "2\n")
            .write(format!("{stem}_1.ans"), "4\n");
    }
    let mut watching = Background::start(&desk, &words("check one/a.c two/b.c --watch"));
    watching.reports("two/b.c  AC");
    desk.write("two/b_1.ans", "5\n");
    watching.reports("two/b.c  WA");
    watching.interrupt();
}

#[test]
fn watching_cannot_give_one_json_document() {
    let desk = desk_with("");
    desk.test("1", "2\n", "4\n");
    assert_eq!(desk.json(&words("check a.c --watch"), 2)["ok"], false);
}

#[test]
fn a_folder_that_is_deleted_and_made_again_is_still_watched() {
    let desk = desk_with("");
    desk.test("1", "2\n", "4\n");
    let mut watching = Background::start(&desk, &words("check a.c --watch"));
    watching.reports("a.c  AC");
    for folder in ["tests", ""] {
        fs::remove_dir_all(desk.path(folder)).unwrap();
        watching.reports("error:");
        desk.write("tests/1.in", "2\n");
        if folder.is_empty() {
            desk.write("a.c", doubler(""));
        }
        desk.write("tests/1.out", "5\n");
        watching.reports("a.c  WA");
        desk.write("tests/in2.txt", "3\n")
            .write("tests/ans2.txt", "6\n");
        watching.reports("1 of 2");
    }
    watching.interrupt();
}
