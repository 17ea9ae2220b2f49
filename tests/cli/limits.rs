//! The limits as Java and Python meet them, their allowances, and habits that must keep working.

use serde_json::json;

use crate::support::{BINARY, Ran, has};
use crate::verdicts::table::{c, doubling_desk, expect, expect_by_input, standing};

#[test]
fn java_has_the_whole_limit_for_its_heap_and_keeps_its_habits() {
    if !has("javac") {
        return;
    }
    #[rustfmt::skip]
    expect_by_input("a.java", include_str!("../fixtures/limits/Habits.java"), &[
        ("50", "AC"), ("72", "MLE"), ("72 in a thread", "MLE"), ("garbage", "AC"),
        ("deep", "AC"), ("deep in a thread", "AC"), ("pool", "AC"), ("library", "AC"),
        ("nio", "AC"), ("online judge", "AC"), ("flood", "OLE"), ("throw", "RE"),
    ]);
}

#[test]
fn python_meets_the_limits_and_keeps_its_habits() {
    if !has("python3") {
        return;
    }
    let down = "import sys, threading\nsys.setrecursionlimit(10**6)\ndef down(n): return n and 1 + down(n - 1)\n";
    let imports = "import array, bisect, collections, copy, datetime, decimal, fractions, functools, \
                   heapq, io, itertools, math, operator, os, queue, random, re, statistics, string, time, typing\n\
                   random.random(); datetime.datetime.now(); print(decimal.Decimal(42))";
    let thread = "threading.stack_size(1 << 28)\nthreading.Thread(target=lambda: print(down(20000) - 19958)).start()";
    #[rustfmt::skip]
    expect(&doubling_desk(), &["--time-limit", "10s"], &[
        ("50.py", "a = b'x' * (50 << 20)\nprint(42)".into(), "AC"),
        ("huge.py", "a = [0] * 10**10".into(), "MLE"),
        ("impossible.py", "a = [0] * 2**62".into(), "MLE"),
        ("deep.py", format!("{down}print(down(50000) - 49958)"), "AC"),
        ("thread.py", format!("{down}{thread}"), "AC"),
        ("stack.py", "import resource as r\nr.setrlimit(r.RLIMIT_STACK, (r.RLIM_INFINITY,) * 2)\nprint(42)".into(), "AC"),
        ("flood.py", "while True: print('x' * 10000)".into(), "OLE"),
        ("imports.py", imports.into(), "AC"),
        ("descriptor.py", "print(2 * int(open(0).read()))".into(), "AC"),
        ("device.py", "open('/dev/stdout', 'w').write(str(2 * int(open('/dev/stdin').read())))".into(), "AC"),
        ("reopens.py", "print('draft', flush=True)\nopen('/dev/stdout', 'w').write('42')".into(), "AC"),
        ("bytes.py", "import io, os\nprint(2 * int(io.BytesIO(os.read(0, os.fstat(0).st_size)).readline()))\nexit()".into(), "AC"),
        ("mapped.py", "import mmap\nprint(2 * int(mmap.mmap(0, 0, access=mmap.ACCESS_READ).readline()))".into(), "AC"),
        ("names-the-error.py", "raise ValueError(0)  # not a MemoryError".into(), "RE"),
        ("syntax.py", "print 42".into(), "CE"),
    ]);
}

#[test]
fn c_and_cpp_may_map_their_input_set_their_stack_and_load_a_locale() {
    let map = |flags: &str| {
        let body = format!("if (atoi(mmap(0, 3, {flags}, 0, 0)) != 21) return 1;");
        c("#include <sys/mman.h>", &body)
    };
    let stack = "struct rlimit r; getrlimit(RLIMIT_STACK, &r); r.rlim_cur = r.rlim_max;\
                 if (setrlimit(RLIMIT_STACK, &r)) return 1;\
                 r.rlim_cur = r.rlim_max = RLIM_INFINITY; setrlimit(RLIMIT_STACK, &r);\
                 touch(__builtin_alloca(40 * MB), 40 * MB);";
    #[rustfmt::skip]
    expect(&doubling_desk(), &[], &[
        ("private.c", map("PROT_READ | PROT_WRITE, MAP_PRIVATE"), "AC"),
        ("shared.c", map("PROT_READ, MAP_SHARED"), "AC"),
        ("locale.cpp", c("#include <locale>", r#"std::locale::global(std::locale(""));"#), "AC"),
        ("stack.c", c("#include <sys/resource.h>", stack), "AC"),
    ]);
}

#[test]
fn allowances_hold_until_a_problem_sets_a_languages_own_limits() {
    if !has("javac") || !has("python3") {
        return;
    }
    let java = "class A { public static void main(String[] a) { System.out.println(new byte[72 << 20].length > 0 ? 42 : 0); } }";
    let burn = "import time\nwhile time.process_time() < 0.5: pass\nprint(42)";
    let desk = doubling_desk();
    let settings = "schema = 1\n[limits]\ntime = \"400ms\"\nmemory = \"32MB\"\n";
    let limits =
        |time: u64, megabytes: u64| json!({"time_ms": time, "memory_kib": megabytes * 1024});

    desk.write("problem.toml", settings);
    let rows = [("a.java", java.into(), "MLE"), ("a.py", burn.into(), "AC")];
    let judged = expect(&desk, &[], &rows);
    assert_eq!(judged[0]["limits"], limits(800, 96));
    assert_eq!(judged[1]["limits"], limits(1200, 32));

    let own =
        "[limits.java]\ntime = \"5s\"\nmemory = \"256MB\"\n[limits.python]\ntime = \"200ms\"\n";
    desk.write("problem.toml", format!("{settings}{own}"));
    let rows = [("a.java", java.into(), "AC"), ("a.py", burn.into(), "TLE")];
    let judged = expect(&desk, &[], &rows);
    assert_eq!(judged[0]["limits"], limits(5000, 256));
    assert_eq!(judged[1]["limits"], limits(200, 32));
}

#[test]
fn a_limit_that_nobody_set_is_called_the_default() {
    let large = c("", "touch(malloc(72 * MB), 72 * MB);");
    let plain = "MLE: used more than 64 MB";
    let advised = format!("{plain} (the default limit; set yours with --memory-limit)");
    for (options, message) in [(&[][..], &*advised), (&["--memory-limit=64MB"], plain)] {
        let judged = expect(&doubling_desk(), options, &[("a.c", large.clone(), "MLE")]);
        assert_eq!(standing(&judged[0]), message);
    }
}

#[test]
fn output_may_reach_its_limit_but_not_pass_it() {
    let desk = doubling_desk();
    desk.write("problem.toml", "schema = 1\n[limits]\noutput = \"1MB\"\n");
    let padded = |spaces: &str| {
        c(
            "",
            &format!(r#"printf("42%*s", (int)({spaces}), ""); exit(0);"#),
        )
    };
    let rows = [
        ("at.c", padded("MB - 2"), "AC"),
        ("past.c", padded("MB - 1"), "OLE"),
    ];
    expect(&desk, &[], &rows);
}

#[test]
fn a_file_past_a_stated_limit_is_refused_with_the_limit() {
    let cases = [
        ("a.c", 4 << 20, "4 MB"),
        ("problem.toml", 1 << 20, "1 MB"),
        ("tests/1.in", 1 << 30, "1 GB"),
        ("tests/1.out", 1 << 30, "1 GB"),
    ];
    for (name, limit, shown) in cases {
        let desk = doubling_desk();
        desk.write("a.c", c("", ""));
        let sparse = std::fs::File::create(desk.path(name)).unwrap();
        sparse.set_len(limit + 1).unwrap();
        let ran = desk.run(&["check", "a.c"]).exits(2);
        ran.says(name).says(&format!("the limit of {shown}"));
    }
}

#[test]
fn a_shell_that_limits_the_stack_is_pointed_out() {
    let desk = doubling_desk();
    desk.write("a.c", c("", ""));
    let mut shell = desk.command_for("sh");
    shell.args(["-c", "ulimit -s 8192 && exec \"$0\" check a.c", BINARY]);
    Ran::of(shell, "").exits(0).says("limits the stack to 8 MB");
}

#[test]
fn threads_are_limited_in_number() {
    let start = |count: u32| {
        let body = format!(
            "pthread_attr_t a; pthread_attr_init(&a); pthread_attr_setstacksize(&a, 1 << 16);\
             for (pthread_t t, n = {count}; n; n--) if (pthread_create(&t, &a, rest, 0)) return 1;\
             usleep(500000);"
        );
        c("void *rest(void *p) { pause(); return p; }", &body)
    };
    let rows = [
        ("some.c", start(200), "AC"),
        ("many.c", start(1050), "RE: had more than 1000 threads"),
    ];
    expect(&doubling_desk(), &["--time-limit", "10s"], &rows);
}
