//! No pass is reported for a check that could not fail, and nobody is blamed for the judge's fault.

use crate::own_problems::programs::*;
use crate::support::{Desk, Ran, skip};

const READ: &str = r#"long n = 0; scanf("%ld", &n);"#;
const SPEC: [&str; 4] = ["--spec", "n in 1..9", "--rounds", "30"];

/// `right.c` doubles its input and `wrong.c` does not, each after `opening`.
fn pair(opening: &str) -> Desk {
    let desk = Desk::new();
    let printing = |what| c(&format!(r#"{opening} {READ} printf("%ld\n", {what});"#));
    desk.write("right.c", printing("2 * n"))
        .write("wrong.c", printing("n"));
    desk
}

fn stress(desk: &Desk, options: &[&str]) -> Ran {
    desk.run(&[&["stress", "wrong.c", "--reference", "right.c"], options].concat())
}

#[test]
fn a_reference_that_works_on_files_of_its_own_is_refused() {
    let input = r#"freopen("input.txt", "r", stdin);"#;
    let both = format!(r#"{input} freopen("output.txt", "w", stdout);"#);
    for (opening, cause) in [
        (&*both, "writes to output.txt"),
        (input, "never reads stdin"),
        ("fclose(stdout);", "printed nothing for any input"),
    ] {
        let desk = pair(opening);
        stress(&desk, &SPEC).exits(3).says(cause);
        desk.write("tests/1.in", "4\n");
        let solved = desk.run(&words("solve --write tests --reference right.c"));
        solved.exits(3).says(cause);
        assert!(!desk.path("tests/1.out").exists());
    }
}

#[test]
fn a_generator_must_print_its_input() {
    let desk = pair("");
    desk.write("gen.c", c(r#"fputs("5\n", fopen("data.in", "w"));"#));
    let ran = stress(&desk, &["--generator", "gen.c"]);
    ran.exits(3).says("prints nothing, but writes to data.in");
}

#[test]
fn a_generator_gets_its_own_arguments_and_then_the_seed() {
    let desk = pair("");
    desk.write("gen.c", c(r#"if (argc == 3) puts(argv[1]);"#));
    let printed = desk.run(&["gen", "--generator", "gen.c 100"]).exits(0);
    assert_eq!(printed.stdout, "100\n");
}

#[test]
fn a_checker_that_only_prints_its_ruling_passes_nothing_in_a_search() {
    let desk = pair("");
    desk.write("check.c", c(r#"puts("0.0");"#));
    let ran = stress(&desk, &[&SPEC[..], &["--checker", "check.c"]].concat());
    ran.exits(3).says("no solution could fail");
}

#[test]
fn an_interactor_must_be_able_to_reject_and_must_flush() {
    let desk = pair("");
    desk.write("tests/1.in", "21\n")
        .write("lenient.c", c(r#"puts("21");"#))
        .write(
            "unflushed.c",
            c(&format!(r#"puts("21"); {READ} return n != 42;"#)),
        );
    for (interactor, cause) in [
        ("lenient.c", "no solution could fail"),
        ("unflushed.c", "does not flush"),
    ] {
        let line = format!("check right.c --time-limit 300ms --interactor {interactor}");
        desk.run(&words(&line)).exits(3).says(cause);
    }
}

#[test]
fn a_dialogue_shows_no_line_that_came_after_the_solution_was_stopped() {
    let desk = Desk::new();
    let interactor = format!(r#"{READ} puts(n == 42 ? "right" : "farewell"); return n != 42;"#);
    desk.write("tests/1.in", "21\n")
        .write("interact.c", c(&interactor))
        .write("unflushed.c", c(r#"puts("42"); getchar();"#));
    let line = "check unflushed.c --time-limit 300ms --interactor interact.c";
    let ran = desk
        .run(&words(line))
        .exits(1)
        .says("is the output flushed");
    assert!(!ran.stdout.contains("farewell"), "{}", ran.stdout);
}

#[test]
fn a_program_that_overwrites_the_lock_of_stdout_gets_a_runtime_error() {
    let desk = Desk::new();
    let stray = r#"#include <stdio.h>
        int a[100];
        int main() { int n; scanf("%d", &n); for (int i = 0; i <= n; i++) a[i] = i; printf("%d\n", 2 * a[n]); }"#;
    desk.write("a.c", stray).test("1", "2000\n", "4000\n");
    assert_eq!(verdicts(&desk.json(&words("check a.c"), 1)), ["RE"]);
}

#[test]
fn a_full_temporary_folder_is_not_the_solutions_fault() {
    let desk = Desk::new();
    let copies = r#"FILE *out = fopen("out.txt", "w"); for (int i = 0; i < 2000000; i++) fputs("7\n", out);"#;
    desk.write("problem.toml", "schema = 1\nfiles.output = 'out.txt'")
        .write("a.c", c(copies))
        .test("1", "1\n", &"7\n".repeat(2_000_000));
    desk.run(&words("check a.c")).exits(0);
    let mut cramped = desk.command_for("unshare");
    let script = r#"mount -t tmpfs -o size=2m none "$TMPDIR" && exec "$0" check a.c"#;
    cramped.args(["-Urm", "sh", "-c", script, crate::support::BINARY]);
    let ran = Ran::of(cramped, "");
    if !ran.stderr.starts_with("unshare:") || skip("this system has no user namespaces") {
        ran.exits(3).says("the temporary folder is full");
    }
}
