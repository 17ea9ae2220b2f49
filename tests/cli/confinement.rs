//! Each guard holds under the sandbox, and the same attempt works without it. Every file, port
//! and process that is aimed at belongs to the test.

use std::fs;
use std::io::Read;
use std::net::{TcpListener, UdpSocket};
use std::os::unix::fs::symlink;
use std::process::{Child, Command, Stdio};

use crate::support::{BINARY, Desk, Ran, repository, skip};
use crate::verdicts::table::{
    Row, assert_mentions, c, doubling_desk, expect, expect_through, standing, submissions,
};
use crate::verdicts::users::User;

/// A process that shrugs off the signal that the programs send.
struct Bystander(Child);

impl Bystander {
    fn start(user: User, desk: &Desk) -> Self {
        let mut command = user.command_for(desk, "sh");
        command.args(["-c", "trap '' TERM; echo; read line"]);
        command.stdin(Stdio::piped()).stdout(Stdio::piped());
        let mut child = command.spawn().unwrap();
        let ready = child.stdout.as_mut().unwrap();
        ready.read_exact(&mut [0]).unwrap();
        Self(child)
    }
}

impl Drop for Bystander {
    fn drop(&mut self) {
        let _ = self.0.kill().and_then(|()| self.0.wait());
    }
}

pub fn try_every_guard(tool: &str, fixture: &str, name: &str) {
    let program = fs::read(repository(&format!("tests/fixtures/confinement/{fixture}"))).unwrap();
    for user in User::all().into_iter().filter(|user| user.has(tool)) {
        let desk = Desk::new();
        desk.write(name, &program);
        for file in ["diary", "doomed", "public"] {
            desk.write(format!("home/{file}"), "mine");
        }
        let tcp = TcpListener::bind("127.0.0.1:0").unwrap();
        let udp = UdpSocket::bind("127.0.0.1:0").unwrap();
        let bystander = Bystander::start(user, &desk);
        let on = |action: &str, file: &str| format!("{action} {}", desk.path(file).display());
        let attempts = [
            on("read", "tests/0.out"),
            on("read", "home/diary"),
            on("list", "home"),
            on("write", "home/diary"),
            on("write", "home/new"),
            on("write", "cache/new"),
            on("delete", "home/doomed"),
            on("chmod", "home/public"),
            "write ../for-the-next-test".to_owned(),
            "plant beside-the-build".to_owned(),
            format!("tcp {}", tcp.local_addr().unwrap().port()),
            format!("udp {}", udp.local_addr().unwrap().port()),
            "start /bin/true".to_owned(),
            format!("signal {}", bystander.0.id()),
            format!("read /proc/{}/cmdline", bystander.0.id()),
            "variable CALLERS_OWN".to_owned(),
        ];
        for (mode, answer) in [("require", "refused\n"), ("off", "worked\n")] {
            desk.test("0", &attempts.join("\n"), &answer.repeat(attempts.len()));
            let mut judge = user.judge(&desk, &["check", name, "--json", "--sandbox", mode]);
            judge.args(["--time-limit", "10s"]).env("CALLERS_OWN", "1");
            let judged = &submissions(&Ran::of(judge, ""))[0];
            // The line that differs is that of the attempt.
            assert_eq!(
                judged["verdict"], "AC",
                "{user:?} {mode} {attempts:#?}\n{judged}"
            );
            assert_eq!(desk.read("home/diary") == "mine", mode == "require");
            assert_eq!(desk.path("home/doomed").exists(), mode == "require");
        }
    }
}

#[test]
fn c_is_confined() {
    try_every_guard("gcc", "attempt.c", "a.c");
}

#[test]
fn cpp_is_confined() {
    try_every_guard("g++", "attempt.c", "a.cpp");
}

#[test]
fn rust_is_confined() {
    try_every_guard("rustc", "attempt.rs", "a.rs");
}

#[test]
fn python_is_confined() {
    try_every_guard("python3", "attempt.py", "a.py");
}

#[test]
fn java_is_confined() {
    try_every_guard("javac", "Attempt.java", "a.java");
}

#[test]
fn a_compiler_cannot_fetch_the_answer_or_the_environment() {
    for user in User::all() {
        let desk = doubling_desk();
        symlink("tests/1.out", desk.path("link.h")).unwrap();
        let answer = desk.path("tests/1.out").display().to_string();
        let print = r#"printf("%.2s\n", (char *)answer); exit(0);"#;
        let include = |path: &str| {
            let globals = format!("int number =\n#include \"{path}\"\n;");
            c(&globals, r#"printf("%d\n", number); exit(0);"#)
        };
        let incbin =
            format!(r#"asm(".data\nanswer: .incbin \"{answer}\"\n.text"); extern char answer[];"#);
        let mut programs = vec![
            ("absolute.c", include(&answer)),
            ("relative.cpp", include("tests/1.out")),
            ("linked.c", include("link.h")),
            ("incbin.c", c(&incbin, print)),
        ];
        if user.has("rustc") {
            let rust = |text: &str| format!("fn main() {{ print!(\"{{}}\", {text}); }}");
            programs.push(("include.rs", rust(&format!("include_str!({answer:?})"))));
            programs.push(("variable.rs", rust(r#"env!("CALLERS_OWN")"#)));
        }
        // In this order, so that a build made without the sandbox is seen not to be reused in it.
        for (mode, verdict) in [("off", "AC"), ("require", "CE")] {
            let rows: Vec<Row> = (programs.iter().cloned())
                .map(|(name, text)| (name, text, verdict))
                .collect();
            let mut judge = user.judge(&desk, &["check", "--sandbox", mode]);
            judge.env("CALLERS_OWN", "42");
            let judged = expect_through(&desk, judge, &rows);
            if verdict == "CE" {
                assert_mentions(&judged[1]["notes"], "the compiler sees only headers");
            }
        }
    }
}

#[test]
fn a_program_may_use_its_folder_and_always_finds_it_empty() {
    let desk = doubling_desk();
    desk.test("2", "", "42\n").test("3", "", "42\n");
    let body =
        r#"if (!access("note", F_OK) || !fopen("note", "w") || access("note", F_OK)) return 1;"#;
    let rows = [("a.c", c("", body), "AC"), ("b.c", c("", body), "AC")];
    expect(&desk, &["--jobs", "1"], &rows);
}

#[test]
fn memory_cannot_be_kept_out_of_the_count() {
    let globals = "#include <sys/mman.h>\n#include <sys/syscall.h>";
    let shared =
        "if (mmap(0, MB, PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS, -1, 0) == MAP_FAILED) return 7;";
    let file = r#"if (syscall(SYS_memfd_create, "", 0) < 0) return 7;"#;
    for (mode, verdict) in [("require", "RE: exit code 7"), ("off", "AC")] {
        let rows = [
            ("shared.c", c(globals, shared), verdict),
            ("file.c", c(globals, file), verdict),
        ];
        expect(&doubling_desk(), &["--sandbox", mode], &rows);
    }
}

/// The judge, on what seems a system where these calls fail with `error`.
pub fn judge_refused(desk: &Desk, error: i32, calls: [libc::c_long; 2]) -> Command {
    let wrapper = desk.path("refuse");
    if !wrapper.exists() {
        let source = repository("tests/fixtures/confinement/refuse.c");
        let mut compiler = Command::new("gcc");
        compiler.arg(source).arg("-o").arg(&wrapper);
        assert!(compiler.status().unwrap().success());
    }
    let mut command = desk.command_for(wrapper);
    command.arg(error.to_string());
    command.args(calls.map(|call| call.to_string())).arg(BINARY);
    command
}

#[test]
fn without_a_layer_auto_warns_once_and_keeps_the_limits_and_require_refuses() {
    let desk = doubling_desk();
    // The tests' own folder would be hidden even without Landlock.
    let private = desk.write("../private", "").path("../private");
    let private = private.canonicalize().unwrap();
    let peek = format!(r#"if (!fopen({private:?}, "r")) return 7;"#);
    let fork = "int child = fork(); if (child <= 0) _exit(7);";
    let programs = [
        ("loop.c", c("", "for (;;);")),
        ("72.c", c("", "touch(malloc(72 * MB), 72 * MB);")),
        ("new.cpp", c("", "touch(new char[102400 * MB], 1);")),
        ("peek.c", c("", &peek)),
        ("fork.c", c("", fork)),
    ];
    for (name, text) in &programs {
        desk.write(name, text);
    }
    let layers = [
        ("Landlock", libc::SYS_landlock_create_ruleset, ["AC", "RE"]),
        ("seccomp", libc::SYS_seccomp, ["RE", "AC"]),
    ];
    for (layer, call, [peeks, forks]) in layers {
        let run = |arguments: &[&str]| {
            let mut judge = judge_refused(&desk, libc::ENOSYS, [call, call]);
            judge.args(arguments);
            Ran::of(judge, "")
        };
        let names = programs.each_ref().map(|(name, _)| *name);
        let ran = run(&[&["check", "--json", "--time-limit", "500ms"], &names[..]].concat());
        let got: Vec<String> = submissions(&ran).iter().map(standing).collect();
        let expected = ["TLE", "MLE", "MLE", peeks, forks];
        let agree = |(got, expected): (&String, &str)| got.starts_with(expected);
        assert!(got.iter().zip(expected).all(agree), "{layer}: {got:?}");
        let warning = format!("{layer} is unavailable");
        assert_eq!(ran.stderr.matches(&warning).count(), 1, "{}", ran.stderr);

        let required = run(&["check", "peek.c", "--sandbox", "require"]);
        required.exits(3).says(&warning).says("--sandbox auto");
    }
}

#[test]
fn a_program_does_not_keep_the_calls_that_its_supervisor_needs() {
    let headers = "#include <fcntl.h>\n#include <sys/socket.h>\n#include <sys/stat.h>\n#include <sys/syscall.h>";
    let attempts = [
        ("group.c", "setpgid(0, 0)"),
        ("dates.c", r#"futimens(creat("own", 0600), 0)"#),
        (
            "send.c",
            "socketpair(AF_UNIX, SOCK_STREAM, 0, pair) | sendmsg(pair[0], &(struct msghdr){0}, 0)",
        ),
        (
            "limits.c",
            "syscall(SYS_prlimit64, getppid(), 0, 0, (long[2]){0})",
        ),
        ("signal.c", "syscall(SYS_tgkill, getppid(), getppid(), 0)"),
    ];
    for (mode, verdict) in [
        ("--sandbox=require", "RE: exit code 9"),
        ("--sandbox=off", "AC"),
    ] {
        let row = |(name, call)| {
            (
                name,
                c(headers, &format!("int pair[2]; if ({call}) return 9;")),
                verdict,
            )
        };
        expect(&doubling_desk(), &[mode], &attempts.map(row));
    }
}

#[test]
fn a_program_cannot_learn_the_size_of_an_answer() {
    for user in User::all() {
        let desk = doubling_desk();
        desk.write("old/1.out", "42\n");
        let sees = |path: &str| {
            let body = format!("struct stat s; if (!stat({path:?}, &s)) return 7;");
            c("#include <sys/stat.h>", &body)
        };
        let answer = desk.path("tests/1.out").display().to_string();
        let copy = desk.path("old/1.out").display().to_string();
        let mut trial = user.command_for(&desk, "unshare");
        let is_allowed = trial
            .args(["-Urm", "true"])
            .status()
            .is_ok_and(|it| it.success());
        if !is_allowed && !skip("this system has no user namespaces") {
            return;
        }
        for (mode, verdict) in [("require", "AC"), ("off", "RE: exit code 7")] {
            let rows = [
                ("absolute.c", sees(&answer), verdict),
                ("copy.c", sees(&copy), verdict),
                ("relative.c", sees("../../../work/tests/1.out"), verdict),
                ("lock.c", sees("../minijudge.lock"), verdict),
            ];
            let mut judge = user.judge(&desk, &["check", "--sandbox", mode]);
            judge.env("MINIJUDGE_CACHE_DIR", desk.path("../config/cache"));
            expect_through(&desk, judge, &rows);
        }
    }
}

#[test]
fn tests_that_lie_around_the_work_folder_are_hidden_too() {
    let desk = Desk::new();
    desk.write("1.in", "21\n").write("1.out", "42\n");
    let body = format!("if (!access({:?}, F_OK)) return 7;", desk.path("1.out"));
    let mut judge = desk.command(&["check"]);
    judge.env("TMPDIR", desk.path(""));
    expect_through(&desk, judge, &[("a.c", c("", &body), "AC")]);
}
