//! What happens to a compiler or the cache from outside never becomes a solution's verdict.

use std::fs;
use std::process::Stdio;

use crate::cache::wrap_compiler;
use crate::support::{BINARY, Desk, Ran, has, search_path, skip};
use crate::verdicts::table::{c, doubling_desk, expect};

fn check_under(desk: &Desk, limit: &str, name: &str) -> Ran {
    let mut shell = desk.command_for("bash");
    shell.args([
        "-c",
        &format!("ulimit {limit}; exec \"$0\" check {name}"),
        BINARY,
    ]);
    shell.env("MINIJUDGE_CACHE_DIR", desk.path("cache"));
    Ran::of(shell, "")
}

#[test]
fn a_low_shell_limit_is_named_and_a_real_mistake_is_still_a_compile_error() {
    let desk = doubling_desk();
    // The compiler needs some 400 MB to fill this table.
    let hungry = "struct T { int a[5][200000]; constexpr T() : a() { for (auto &r : a) for (int &n : r) n = 1; } };\nconstexpr T t;";
    desk.write("a.c", c("", ""))
        .write("hungry.cpp", c(hungry, ""))
        .write("typo.c", c("", "int memory = signal;"));
    check_under(&desk, "-f 100", "a.c")
        .exits(3)
        .says("`ulimit -f` of 100 kB");
    check_under(&desk, "-v 120000", "hungry.cpp")
        .exits(3)
        .says("`ulimit -v`");
    check_under(&desk, "-v 1000000", "typo.c")
        .exits(1)
        .says("typo.c  CE");
}

#[test]
fn a_compiler_that_is_killed_is_started_again_and_then_named() {
    // Only the solution's compile is hit, so the toolchain's self-test cannot tell.
    let deaths = [
        ("kill -KILL $$", "killed from outside"),
        (
            "exec gcc -wrapper /bin/sh,-c,'kill -TERM $$' \"$@\"",
            "killed from outside",
        ),
        (
            "echo 'gcc: fatal error: cannot execute cc1: vfork: Resource temporarily unavailable'; exit 1",
            "ulimit -u",
        ),
    ];
    for (death, cause) in deaths {
        let desk = doubling_desk();
        desk.write("a.c", c("", ""));
        wrap_compiler(
            &desk,
            &format!("if grep -q touch main.c; then {death}; fi"),
            "-O0",
        );
        desk.run(&["check", "a.c", "--sandbox=off"])
            .exits(3)
            .says(cause);
        wrap_compiler(
            &desk,
            &format!("if mkdir \"$0.once\"; then {death}; fi"),
            "-O0",
        );
        desk.run(&["check", "a.c", "--sandbox=off"]).exits(0);
    }
}

#[test]
fn a_source_cannot_feign_a_killed_compiler() {
    let words =
        "gcc: fatal error: Killed signal terminated program cc1, Resource temporarily unavailable";
    expect(
        &doubling_desk(),
        &[],
        &[("a.c", format!("#error {words}"), "CE")],
    );
}

#[test]
fn deleting_the_cache_during_a_run_changes_no_verdict() {
    let desk = doubling_desk();
    desk.test("2", "0\n", "42\n");
    // On the first test it says that it has started, and waits until the cache is gone.
    let (started, cache) = (desk.path("started"), desk.path("cache"));
    let waiting = format!(
        "import os, time\nif input() == '21':\n    open({started:?}, 'w')\n    \
         while os.path.exists({cache:?}): time.sleep(0.01)\nprint(42)"
    );
    desk.write("a.py", waiting);
    let judge = || {
        let mut judge =
            desk.command(&["check", "a.py", "--sandbox=off", "--time-limit=20s", "-j1"]);
        judge.env("MINIJUDGE_CACHE_DIR", &cache);
        judge
    };
    assert!(judge().arg("--test=2").output().unwrap().status.success());
    let mut running = judge()
        .stdout(Stdio::piped())
        .stderr(Stdio::piped())
        .spawn()
        .unwrap();
    while !started.exists() && running.try_wait().unwrap().is_none() {
        std::thread::sleep(std::time::Duration::from_millis(10));
    }
    fs::remove_dir_all(&cache).unwrap();
    Ran::from(running.wait_with_output().unwrap()).exits(0);
}

#[test]
fn a_version_managers_shim_is_seen_through() {
    if !has("python3") {
        return;
    }
    let desk = doubling_desk();
    // As a real one does, it reads a setting that a confined program cannot.
    let setting = desk.path("version");
    let shim = format!("#!/bin/sh\nPATH=$(cat {setting:?}) || exit 9\nexec python3 \"$@\"\n");
    desk.write_script("manager/bin/python3", &shim);
    desk.write(&setting, search_path(None).as_encoded_bytes())
        .write("a.py", "print(2 * int(input()))");
    let mut judge = desk.command(&["check", "a.py"]);
    judge.env("PATH", search_path(Some(&desk.path("manager/bin"))));
    Ran::of(judge, "").exits(0).says("AC");
}

#[test]
fn debians_python_can_read_the_settings_that_it_starts_with() {
    if !fs::exists("/etc/python3").unwrap() && !skip("this is not Debian's Python") {
        return;
    }
    let desk = doubling_desk();
    // Python reads this file itself unless it has been compiled, and complains if it cannot.
    let reads = "import sitecustomize\nopen(sitecustomize.__file__)\nprint(42)";
    desk.write("a.py", reads);
    let mut judge = desk.command(&["check", "a.py"]);
    judge.env("PATH", "/usr/bin:/bin");
    Ran::of(judge, "").exits(0);
}
