//! What the judge inherits from its shell never becomes a solution's verdict.

use std::process::Command;

use crate::own_problems::programs::*;
use crate::support::{BINARY, Desk, Ran, has};

/// Builds `a.c` first, so that only the run meets the shell's setting.
fn check_under(desk: &Desk, setting: &str) -> Ran {
    desk.run(&words("check a.c"));
    let mut shell = desk.command_for("bash");
    shell.args([
        "-c",
        &format!("{setting} && exec \"$0\" check a.c -j1"),
        BINARY,
    ]);
    Ran::of(shell, "")
}

#[test]
fn a_low_hard_limit_is_named_and_a_low_soft_one_is_lifted() {
    let reserves = "volatile char *volatile room = malloc(900 << 20); *room = 1;";
    let prints = r#"for (int i = 0; i < 300000; i++) putchar(' '); n = 1;"#;
    for (mischief, option, amount) in [(reserves, 'v', 800_000), (prints, 'f', 100)] {
        let desk = desk_with(mischief);
        desk.test("1", "1\n", "2\n")
            .write("problem.toml", "schema = 1\ncompare = 'tokens'");
        check_under(&desk, &format!("ulimit -S{option} {amount}")).exits(0);
        let ran = check_under(&desk, &format!("ulimit -{option} {amount}"));
        ran.exits(3).says(&format!("ulimit -H{option}"));
    }
}

#[test]
fn a_limit_that_is_not_met_changes_no_verdict() {
    let desk = desk_with("n++;");
    desk.test("1", "1\n", "2\n");
    check_under(&desk, "ulimit -v 4000000 -f 100000")
        .exits(1)
        .says("WA");
}

#[test]
fn too_few_descriptors_are_called_so() {
    let desk = desk_with("");
    desk.test("1", "1\n", "2\n");
    for most in [8, 10, 12] {
        check_under(&desk, &format!("ulimit -n {most}"))
            .exits(3)
            .says("ulimit -n");
    }
}

#[test]
fn under_nohup_a_hangup_is_ignored() {
    // Unconfined, the program can wait until the signal has been sent.
    let desk = desk_with("");
    let (started, sent) = (desk.path("started"), desk.path("sent"));
    let waits =
        format!(r#"fclose(fopen({started:?}, "w")); while (access({sent:?}, F_OK)) usleep(1000);"#);
    desk.write("a.c", doubler(&waits)).test("1", "1\n", "2\n");
    let mut command = desk.command_for("nohup");
    command
        .arg(BINARY)
        .args(words("check a.c --sandbox off --time-limit 20s"));
    let mut judge = command.stdout(std::process::Stdio::null()).spawn().unwrap();
    while !started.exists() && judge.try_wait().unwrap().is_none() {
        std::thread::sleep(std::time::Duration::from_millis(5));
    }
    Command::new("sh")
        .args(["-c", &format!("kill -HUP {}", judge.id())])
        .status()
        .unwrap();
    desk.write("sent", "");
    assert_eq!(judge.wait().unwrap().code(), Some(0));
}

#[test]
fn many_threads_fit_under_a_large_memory_limit() {
    if !has("python3") {
        return;
    }
    let desk = Desk::new();
    let program = "import threading, time\n\
        for _ in range(16): threading.Thread(target=time.sleep, args=[0.2]).start()\nprint(2)";
    desk.write("a.py", program).test("1", "1\n", "2\n");
    desk.run(&words("check a.py --memory-limit 2048MB"))
        .exits(0);
    // More than the machine has. No thread's stack and no JVM's heap may be reserved by it.
    let java = "class A { public static void main(String[] a) { System.out.println(2); } }";
    desk.write("A.java", java);
    let mut line = words("check --memory-limit 1024GB --time-limit 5s a.py");
    line.extend(has("javac").then_some("A.java"));
    desk.run(&line).exits(0);
}

#[test]
fn a_program_may_ask_about_the_processor_and_signal_its_own_thread() {
    let desk = Desk::new();
    let body = r#"if (!fopen("/proc/cpuinfo", "r")) return 1; syscall(SYS_tkill, getpid(), 6);"#;
    desk.write("a.c", format!("#include <sys/syscall.h>\n{}", c(body)))
        .test("1", "1\n", "2\n");
    desk.run(&words("check a.c")).exits(1).says("aborted");
}
