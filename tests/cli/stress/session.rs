//! Extents, replays, flaky failures and Ctrl-C.

use crate::own_problems::programs::*;
use crate::support::{BINARY, Desk, Ran};
use crate::watch::Background;

#[test]
fn a_program_that_is_wrong_on_one_input_is_caught_with_that_input() {
    let desk = desk_with("");
    let board = r#"char a[5], b[5]; scanf("%s %s", a, b);"#;
    let slip = r#"puts(strcmp(a, "bwwb") || strcmp(b, "wbww") ? "0" : "1");"#;
    desk.write("a.c", c(&format!("{board}{slip}")))
        .write("right.c", c(r#"puts("0");"#));
    let spec = r#"repeat 2 { row in "wb"[4] }"#;
    let found = desk.json(&stress(spec, &["--exhaustive", "--keep-going"]), 1);
    assert_eq!([&found["runs"], &found["failures"]], [256, 1]);
    assert_eq!(failing_input(&found), "bwwb\nwbww\n");
    let stopped = desk.json(&stress(spec, &["--exhaustive"]), 1);
    assert_eq!(stopped["exhaustive"], false);
    assert_eq!(stopped["counterexample"], found["counterexample"]);
}

#[test]
fn the_closing_line_says_what_was_covered() {
    let desk = desk_with("");
    for (options, covered) in [
        ("--rounds 30 --seed 4", "in 30 random inputs (seed 4"),
        ("--exhaustive", "in all 40 inputs ("),
        ("--exhaustive --range n=3..9", "in all 7 inputs with n=3..9"),
    ] {
        let ran = desk.run(&stress("n in 1..40", &words(options))).exits(0);
        ran.says(&format!("No counterexample {covered}"));
    }
}

#[test]
fn a_duration_runs_for_at_least_that_long() {
    let desk = desk_with("");
    desk.run(&stress("n in 1..40", &["--rounds=1"])).exits(0);
    let started = std::time::Instant::now();
    let document = desk.json(&stress("n in 1..1e9", &["--duration", "700ms"]), 0);
    assert!(started.elapsed().as_millis() >= 700);
    assert!(document["runs"].as_u64().unwrap() > 0);
}

#[test]
fn the_replay_command_gives_the_same_report() {
    // The failing round and the number of runs to shrink it depend on the seed.
    let desk = desk_with("if (n > 5) n++;");
    let spec = "n in 1..100  # a line break follows\ns in \"ab\"[n]";
    for options in [
        "",
        "--duration 100s",
        "--max-size=60",
        "--range n=9..40 -j1",
    ] {
        let first = desk.run(&stress(spec, &words(options))).exits(1).stdout;
        assert_eq!(replayed(&desk, &first), first);
    }
}

#[test]
fn a_generator_that_seeds_itself_is_replayed_by_its_input() {
    let desk = desk_with("n += n > 1000;");
    let chance = r#"unsigned luck; getentropy(&luck, sizeof luck); printf("%u\n", luck);"#;
    desk.write("gen.c", c(chance));
    let first = desk
        .run(&words("stress a.c right.c --generator gen.c --rounds 9"))
        .exits(1)
        .stdout;
    let input = |report: &str| {
        report
            .lines()
            .find(|it| it.starts_with("  input"))
            .map(str::to_owned)
    };
    assert!(first.contains("--input "), "{first}");
    assert_eq!(input(&replayed(&desk, &first)), input(&first));
}

#[test]
fn a_pasted_statement_need_not_be_pasted_again_for_the_replay() {
    let desk = desk_with("n += n == 7;");
    let statement = "Input\nAn integer n (1 ≤ n ≤ 9).\nSample Input\n2\nSample Output\n4\n";
    let command = desk.command(&words("stress a.c right.c --statement -"));
    let first = Ran::of(command, statement).exits(1).stdout;
    assert!(replayed(&desk, &first).contains("  input      7\n"));
}

fn replayed(desk: &Desk, report: &str) -> String {
    let replay = report
        .lines()
        .find_map(|it| it.strip_prefix("Replay:  minijudge"));
    let mut shell = desk.command_for("sh");
    shell.args(["-c", &format!("\"$0\" {}", replay.unwrap()), BINARY]);
    Ran::of(shell, "").exits(1).stdout
}

#[test]
fn a_failure_that_does_not_repeat_is_flaky_and_comes_with_its_input() {
    let desk = desk_with("unsigned luck; getentropy(&luck, sizeof luck); n += luck % 100 == 0;");
    let arguments = stress("n in 5..5", &["--rounds", "5000"]);
    let found = desk.json(&arguments, 1);
    assert_eq!(found["counterexample"]["flaky"], true);
    assert_eq!(failing_input(&found), "5\n");
    desk.run(&arguments).exits(1).says("but flaky");
}

#[test]
fn a_solution_that_does_not_compile_is_not_stressed() {
    let desk = desk_with("not C");
    let document = desk.json(&stress("n in 1..9", &[]), 1);
    assert_eq!(document["verdict"], "CE");
    assert_eq!(document["runs"], 0);
}

#[test]
fn ctrl_c_prints_the_best_so_far() {
    // Unconfined, the program can say when it has failed and when the search has moved on.
    let desk = desk_with("");
    let signal = desk.path("reached");
    let mischief =
        format!(r#"if (n == 3) n++; if (n == 6) {{ fclose(fopen({signal:?}, "w")); pause(); }}"#);
    desk.write("a.c", doubler(&mischief));
    let more = words("--exhaustive --keep-going --sandbox off -j1 --time-limit 60s");
    let mut running = Background::start(&desk, &stress("n in 1..9", &more));
    running.wait_until(|_| signal.exists());
    let said = running.interrupt();
    assert!(said.contains("input      3\n"), "{said}");
    assert!(said.contains("1 failure in the first 5 inputs"), "{said}");
}
