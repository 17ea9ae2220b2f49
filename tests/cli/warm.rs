//! Python and Java start warm in a search, and each input must still meet a fresh program.

use serde_json::Value;

use crate::own_problems::programs::*;
use crate::support::{Desk, has};

/// Runs all of 1 to 30 against a right doubler.
fn exhaust(desk: &Desk, file: &str, program: &str) -> Value {
    exhaust_from(0, desk, file, program)
}

fn exhaust_from(base: usize, desk: &Desk, file: &str, program: &str) -> Value {
    desk.write(file, program);
    let line = format!("stress {file} --reference right.c --exhaustive --keep-going -j1 --json");
    let spec = format!("n in {}..{}", base + 1, base + 30);
    let limits = ["--time-limit", "5s", "--spec", &spec];
    desk.run(&[&words(&line)[..], &limits].concat()).json()
}

/// The program is right except on `input`, where it gets its verdict; so no other is accused.
#[track_caller]
fn assert_fails_only_on(input: usize, verdict: &str, found: &Value, program: &str) {
    let counts = [&found["runs"], &found["failures"]];
    assert_eq!(counts, [30, 1], "{program}\n{found}");
    assert_eq!(found["verdict"], verdict, "{program}");
    assert_eq!(failing_input(found), format!("{input}\n"), "{program}");
    assert_eq!(found["counterexample"]["flaky"], false, "{program}");
}

fn python(body: &str) -> String {
    format!(
        "import atexit, math, os, sys, threading, time\nn = int(input())\nodd = n == 17\n{body}\n"
    )
}

fn java(members: &str, body: &str) -> String {
    format!(
        "import java.io.*; import java.util.*;
        public class Main {{ {members}
            public static void main(String[] arguments) throws Exception {{
                int n = Integer.parseInt(new BufferedReader(new FileReader(FileDescriptor.in)).readLine());
                boolean odd = n % 100 == 17;
                {body}
        }} }}"
    )
}

#[test]
fn python_meets_each_input_as_a_fresh_program() {
    if !has("python3") {
        return;
    }
    let programs = [
        // Were the patch kept, every later input would be wrong, or this one right.
        (
            "WA",
            "print(2 * n + (odd != hasattr(math, 'mark')))\nmath.mark = 1",
        ),
        ("WA", "print(2 * n, flush=not odd)\nos._exit(0)"),
        ("WA", "print(2 * n)\nif odd: atexit.register(print, 'more')"),
        (
            "WA",
            "print(2 * n)\nif odd: threading.Timer(0.05, print, ['more']).start()",
        ),
        (
            "WA",
            "print(2 * n)\nclass A:\n  def __del__(self): print('more')\nif odd: a = A()",
        ),
        ("WA", "out = open(1, 'w')\nout.write(f'{2 * n + odd}\\n')"),
        ("RE", "print(2 * n)\nsys.exit(0.0 if odd else 0)"),
        (
            "RE",
            "if not odd: sys.setrecursionlimit(5000)\ndef f(k): return k and f(k - 1)\nprint(2 * n + f(2000))",
        ),
        ("RE", "print(2 * n)\nif odd: struct.pack"),
        ("MLE", "print(2 * n)\nif odd: big = b'x' * (90 << 20)"),
    ];
    let desk = desk_with("");
    for (verdict, body) in programs {
        assert_fails_only_on(17, verdict, &exhaust(&desk, "a.py", &python(body)), body);
    }
}

#[test]
fn java_meets_each_input_as_a_fresh_program() {
    if !has("javac") {
        return;
    }
    let late = "new Thread(() -> { try { Thread.sleep(50); } catch (Exception e) {} System.out.println(1); })";
    #[rustfmt::skip]
    let habits = [
        ("WA", "System.out.println(2 * n + (odd != (runs++ > 0) ? 1 : 0)); System.out.close();"),
        ("RE", "System.out.println(2 * n); try { System.exit(odd ? 3 : 0); } finally { System.out.println(1); }"),
        ("WA", "PrintWriter out = new PrintWriter(new FileOutputStream(FileDescriptor.out)); out.println(2 * n); if (!odd) out.close();"),
        ("WA", &format!("System.out.println(2 * n); if (odd) {late}.start();")),
        ("RE", "System.out.println(2 * n); if (odd) throw new Error();"),
    ];
    // One program has them all, to be compiled once. Each hundred of the inputs gets one habit.
    let cases = habits.iter().enumerate();
    let cases = cases.map(|(at, (_, body))| format!("if (n / 100 == {at}) {{ {body} }}\n"));
    let (desk, program) = (
        desk_with(""),
        java("static int runs;", &String::from_iter(cases)),
    );
    for (at, (verdict, body)) in habits.into_iter().enumerate() {
        let found = exhaust_from(100 * at, &desk, "Main.java", &program);
        assert_fails_only_on(100 * at + 17, verdict, &found, body);
    }
}

#[test]
fn a_java_program_that_one_jvm_cannot_run_faithfully_runs_cold() {
    if !has("javac") {
        return;
    }
    let hook = "Runtime.getRuntime().addShutdownHook(new Thread(() -> System.out.println(1)));";
    let desk = desk_with("");
    desk.write(
        "Main.java",
        java("", &format!("System.out.println(2 * n); if (odd) {hook}")),
    );
    let line = words("stress Main.java --reference right.c --exhaustive -j1 --spec");
    assert_eq!(
        failing_input(&desk.json(&[line, vec!["n in 15..17"]].concat(), 1)),
        "17\n"
    );
}

#[test]
fn most_runs_are_warm_and_the_first_is_repeated_cold() {
    if !has("python3") || !has("javac") {
        return;
    }
    // Each is right only when warm, so its failures are the runs that were cold.
    let is_warm = r#"Main.class.getClassLoader().getClass().getName().contains("Server")"#;
    for (file, program) in [
        (
            "a.py",
            python("print(2 * n + ('ctypes' not in sys.modules))"),
        ),
        (
            "Main.java",
            java("", &format!("System.out.println({is_warm} ? 2 * n : 0);")),
        ),
    ] {
        assert_eq!(
            exhaust(&desk_with(""), file, &program)["failures"],
            2,
            "{file}"
        );
    }
}

#[test]
fn a_warm_child_cannot_fork_as_its_server_does() {
    let desk = desk_with("");
    let raw = "#include <sys/syscall.h>\n".to_owned()
        + &doubler(
            "long child = syscall(SYS_clone, 0x8000 | 17, 0, 0, 0, 0, 0); if (!child) _exit(0); n += child > 0;",
        );
    // It even borrows the password from the request that its server left behind.
    let borrowing = python(
        "server = sys._getframe().f_back
child = server and server.f_globals['system_call'](server.f_globals['clone_call'], 0x8000 | 17, 0, 0, 0, *server.f_globals['struct'].unpack_from('II', server.f_globals['request']))
if child == 0: os._exit(0)
print(2 * n + (child != -1))",
    );
    assert_eq!(exhaust(&desk, "a.c", &raw)["failures"], 0);
    if has("python3") {
        // Cold, there is no server and it fails; so the 28 passes are warm runs that could not fork.
        assert_eq!(exhaust(&desk, "a.py", &borrowing)["failures"], 2);
    }
}

#[test]
fn a_generator_with_no_seed_of_its_own_still_varies() {
    if !has("python3") {
        return;
    }
    let desk = desk_with("");
    desk.write(
        "random.c",
        c(r#"printf("%ld\n", (long)argv >> 4 & 0xfffffff);"#),
    )
    .write("chance.py", "import random\nprint(random.randrange(10**9))")
    .write("hashes.py", "print(hash('a') % 10**9)");
    for generator in ["random.c", "chance.py", "hashes.py"] {
        let line =
            format!("stress a.c --reference right.c --generator {generator} --rounds 12 -j1");
        let ran = desk.run(&words(&line)).exits(0).says("in 12 random inputs");
        assert_eq!(ran.stderr, "");
    }
}

#[test]
fn every_role_may_be_python_and_gets_its_arguments() {
    if !has("python3") {
        return;
    }
    let desk = desk_with("if (n == 13) n++;");
    desk.write("gen.py", "import sys\nprint(int(sys.argv[1]) % 20)")
        .write("right.py", "print(2 * int(input()))")
        .write("valid.py", "assert 0 <= int(input()) < 20")
        .write(
            "check.py",
            "import sys\nsys.exit(open(sys.argv[2]).read() != open(sys.argv[3]).read())",
        );
    let line = "stress a.c --reference right.py --generator gen.py --validator valid.py --checker check.py --seed 1 --rounds 500 --spec input.spec";
    desk.write("input.spec", "n in 0..19");
    assert_eq!(failing_input(&desk.json(&words(line), 1)), "13\n");
}

#[test]
fn a_reference_that_differs_when_warm_accuses_nobody() {
    if !has("python3") {
        return;
    }
    let desk = desk_with("");
    desk.write(
        "right.py",
        python("print(2 * n + (odd and 'ctypes' in sys.modules))"),
    );
    let line = words("stress a.c --reference right.py --exhaustive --spec");
    desk.run(&[line, vec!["n in 1..30"]].concat()).exits(0);
}

#[test]
fn a_failed_assertion_is_not_taken_for_a_lack_of_memory() {
    let desk = desk_with("");
    desk.write("right.c", doubler("if (n > 20) abort();"));
    let arguments = stress("n in 1..100; a[n] in 1..9", &words("--seed 1 --rounds 150"));
    desk.run(&arguments).exits(3).says("aborted");
    desk.write("valid.c", doubler("if (n > 20) abort();"));
    let validated = [arguments, words("--validator valid.c")].concat();
    assert!(desk.json(&validated, 0)["skipped"].as_u64() > Some(0));
}
