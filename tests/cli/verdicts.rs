//! Small programs, each with the verdict that a real judge gives it.

pub mod table;
pub mod users;

use crate::support::has;
use table::{Row, assert_mentions, c, doubling_desk, expect, expect_through};
use users::User;

const RECURSE: &str = "static long down(long n) { volatile char pad[1000]; pad[0] = 1; return n ? down(n - 1) + pad[0] : 0; }";

/// Roomy time, so that a slow machine changes no verdict about memory.
const UNHURRIED: &[&str] = &["check", "--time-limit", "10s"];

fn for_each_user(arguments: &[&str], rows: &[Row]) {
    for user in User::all() {
        let has_python = user.has("python3");
        let mut rows = rows.to_vec();
        rows.retain(|(name, ..)| has_python || !name.ends_with(".py"));
        let desk = doubling_desk();
        // More than a pipe holds, and none of these programs reads it.
        desk.write("tests/1.in", "21\n".repeat(100_000));
        expect_through(&desk, user.judge(&desk, arguments), &rows);
    }
}

#[test]
fn only_memory_that_is_touched_counts() {
    let threads = "pthread_t t[8]; for (int i = 0; i < 8; i++) if (pthread_create(t + i, 0, work, 0)) return 1;\
                   for (int i = 0; i < 8; i++) pthread_join(t[i], 0);";
    let chatter = "static char block[1 << 20]; for (int i = 0; i < 100; i++) if (write(2, block, MB) != MB) return 1;";
    #[rustfmt::skip]
    for_each_user(UNHURRIED, &[
        ("50.c", c("", "touch(malloc(50 * MB), 50 * MB);"), "AC"),
        ("56.c", c("", "touch(malloc(56 * MB), 56 * MB);"), "AC"),
        ("reserved.c", c("", "touch(malloc(1024 * MB), MB);"), "AC"),
        ("sparse.c", c("char a[200 * MB];", "for (int i = 0; i < 200; i++) touch(a + i * MB, 1);"), "AC"),
        ("sparse-frames.c", c("static int down(int n) { char a[MB]; touch(a, 1); return n ? down(n - 1) + ((volatile char *)a)[0] : 0; }", "down(40); touch(malloc(40 * MB), 40 * MB);"), "AC"),
        ("deep.c", c(RECURSE, "down(40 * 1024);"), "AC"),
        ("threads.c", c("static void *work(void *p) { touch(malloc(MB), MB); return p; }", threads), "AC"),
        ("stderr.c", c("", chatter), "AC"),
    ]);
}

#[test]
fn too_much_memory_is_mle_however_it_is_taken() {
    let over = "MLE: used more than 64 MB";
    let refused = "MLE: asked for more memory";
    #[rustfmt::skip]
    for_each_user(UNHURRIED, &[
        ("72.c", c("", "touch(malloc(72 * MB), 72 * MB);"), over),
        ("80.c", c("", "touch(malloc(80 * MB), 80 * MB);"), over),
        ("vector.cpp", c("#include <vector>", "std::vector<char> v(72 * MB); touch(v.data(), v.size());"), over),
        ("static.c", c("char a[72 * MB];", "touch(a, sizeof a);"), over),
        ("freed.c", c("", "char *p = malloc(72 * MB); touch(p, 72 * MB); free(p);"), over),
        ("72.py", "a = b'x' * (72 << 20)\ndel a\nprint(42)".into(), over),
        ("too-deep.c", c(RECURSE, "down(100 * 1024);"), over),
        ("new.cpp", c("", "touch(new char[102400 * MB], 1);"), refused),
        // Without seccomp, a refused `malloc` looks like any other crash.
        #[cfg(linux_side)]
        ("malloc.c", c("", "touch(malloc(102400 * MB), 1);"), refused),
        ("huge-static.c", c("char a[1800 * MB];", "touch(a, 1);"), refused),
    ]);
}

#[test]
fn spinning_sleeping_and_time_shared_among_threads_are_tle() {
    let burn = "#include <time.h>\nstatic void *burn(void *p) { struct timespec t;\
                do clock_gettime(CLOCK_THREAD_CPUTIME_ID, &t); while (t.tv_nsec < 150000000); return p; }";
    let twice = "pthread_t t; pthread_create(&t, 0, burn, 0); burn(0); pthread_join(t, 0);";
    let busy = "TLE: used more than 220 ms of CPU time";
    #[rustfmt::skip]
    for_each_user(&["check", "--time-limit", "220ms"], &[
        ("sleep.c", c("", "sleep(30);"), "TLE: slept or waited"),
        ("loop.c", c("", "for (;;);"), busy),
        ("one-thread.c", c(burn, "burn(0);"), "AC"),
        ("two-threads.c", c(burn, twice), busy),
    ]);
}

#[test]
fn a_crash_is_re_and_says_why_in_words() {
    #[rustfmt::skip]
    for_each_user(UNHURRIED, &[
        ("abort.c", c("", "abort();"), "RE: aborted"),
        ("throw.cpp", c("", "throw 1;"), "RE: aborted"),
        ("exit.c", c("", r#"puts("42"); exit(3);"#), "RE: exit code 3"),
        ("null.c", c("char *volatile p;", "*p = 1;"), "RE: segmentation fault"),
        #[cfg(target_arch = "x86_64")]
        ("divide.c", c("volatile int zero;", "zero = 7 / zero;"), "RE: division by zero"),
        ("raise.py", "print(42)\n1 // 0".into(), "RE: exit code 1"),
    ]);
}

#[test]
fn a_java_trace_too_long_to_keep_is_shown_from_its_cause() {
    if !has("javac") {
        return;
    }
    let program = "class Deep {
        static int fall(int n) { return n == 0 ? 1 / n : fall(n - 1) + 1; }
        public static void main(String[] arguments) { fall(2000); }
    }";
    doubling_desk()
        .write("Deep.java", program)
        .run(&["check", "Deep.java", "--time-limit=10s"])
        .exits(1)
        .says("ArithmeticException");
}

#[test]
fn output_is_judged_only_after_a_good_run() {
    let flood = r#"for (;;) puts("0123456789012345678901234567890123456789");"#;
    #[rustfmt::skip]
    let judged = expect(&doubling_desk(), &UNHURRIED[1..], &[
        ("syntax.c", "int main() {\n  return 0\n}\n".into(), "CE"),
        ("flood.c", c("", flood), "OLE: wrote more than 64 MB"),
        ("deaf-flood.c", c("#include <signal.h>", &format!("signal(SIGXFSZ, SIG_IGN); {flood}")), "OLE"),
        ("file-flood.c", c("", &format!(r#"freopen("log", "w", stdout); {flood}"#)), "OLE"),
        ("claims-no-memory.c", c("", r#"fputs("std::bad_alloc MemoryError", stderr);"#), "AC"),
        ("wrong.c", c("", r#"puts("41"); exit(0);"#), "WA"),
        ("spaced.c", c("", r#"printf(" ");"#), "PE"),
    ]);
    assert_mentions(&judged[0]["compile_output"], "syntax.c:2:");
    assert_mentions(&judged[0]["compile_output"], "expected");
}

#[test]
fn rust_gets_the_same_verdicts() {
    if !has("rustc") {
        return;
    }
    let program = r#"
        use std::hint::black_box;
        fn down(n: u32) -> u8 { let pad = black_box([1u8; 1000]); if n > 0 { down(n - 1); } black_box(&pad)[0] }
        fn main() {
            match std::io::read_to_string(std::io::stdin()).unwrap().trim() {
                "50" => drop(black_box(vec![1u8; 50 << 20])),
                "72" => drop(black_box(vec![1u8; 72 << 20])),
                "huge" => drop(black_box(vec![0u8; 100 << 30])),
                "deep" => drop(down(15_000)),
                "thread" => drop(std::thread::Builder::new().stack_size(256 << 20).spawn(|| down(15_000)).unwrap().join()),
                _ => panic!(),
            }
            println!("42");
        }"#;
    #[rustfmt::skip]
    table::expect_by_input("a.rs", program, &[
        ("50", "AC"), ("72", "MLE"), ("huge", "MLE"), ("deep", "AC"), ("thread", "AC"), ("panic", "RE"),
    ]);
}

#[test]
fn what_a_program_prints_or_is_called_never_reaches_the_terminal_as_a_command() {
    let desk = doubling_desk();
    let body = r#"printf("\033[2J"); fputs("\033]0;title\a", stderr);"#;
    desk.write("\x1b[31m.c", c("", body));
    desk.write("error.c", "#error \x1b[2J\n");
    let mut judge = desk.command(&["check", "\x1b[31m.c", "error.c"]);
    // Without this, the judge would strip escape sequences along with its own colours.
    judge.env("CLICOLOR_FORCE", "1").env_remove("NO_COLOR");
    let ran = crate::support::Ran::of(judge, "").exits(1);
    let ran = ran.says(r"\x1b[31m.c").says(r"\x1b[2J").says(r"\x1b]0;");
    for sequence in ["\x1b[2J", "\x1b]", "\x1b[31m.c", "\x07"] {
        assert!(!ran.stdout.contains(sequence), "{:?}", ran.stdout);
    }
}

#[test]
fn a_difference_deep_in_a_large_output_is_shown_in_a_few_lines() {
    let desk = doubling_desk();
    let answer: String = (0..300_000).map(|n| format!("你 {n}\n")).collect();
    let body = r#"for (int i = 0; i < 300000; i++) printf("你 %d\n", i + (i == 250000)); exit(0);"#;
    desk.write("tests/1.out", answer).write("a.c", c("", body));
    let ran = desk.run(&["check", "a.c", "--time-limit", "10s"]).exits(1);
    let ran = ran.says("line 250001, column 3");
    assert!(ran.stdout.lines().count() < 16, "{}", ran.stdout);
}
