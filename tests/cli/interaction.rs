//! Interactive problems: every way for a dialogue to end has a verdict.

use crate::own_problems::programs::*;
use crate::support::Desk;

const PROTOCOLS: [(&str, i32, i32); 2] = [("testlib", 0, 1), ("kattis", 42, 43)];

/// Asks for the doubles of `n`, `n + 1` and `n + 2`, after running `mischief`.
fn problem((protocol, right, wrong): (&str, i32, i32), mischief: &str) -> Desk {
    let interactor = format!(
        r#"enum {{ RIGHT = {right}, WRONG = {wrong} }};
        long n, got; fscanf(fopen(argv[1], "r"), "%ld", &n);
        {mischief}
        for (long asked = n; asked < n + 3; asked++) {{
            printf("%ld\n", asked); fflush(stdout);
            if (scanf("%ld", &got) != 1 || got != 2 * asked) return WRONG;
        }}
        return RIGHT;"#
    );
    let settings = format!(
        "schema = 1\nspec = 'n in 1..9'\nlimits.time = '300ms'\n\
         interactor = {{ source = 'interact.c', protocol = '{protocol}' }}"
    );
    let desk = Desk::new();
    desk.write("problem.toml", settings)
        .write("interact.c", c(&interactor))
        .write("right.c", solution("fflush(stdout);", ""))
        .write("tests/1.in", "5\n");
    desk
}

fn solution(after_reply: &str, before_reply: &str) -> String {
    c(&format!(
        r#"for (long n, turn = 0; turn < 3; turn++) {{
            if (scanf("%ld", &n) != 1) abort();
            {before_reply} printf("%ld\n", 2 * n); {after_reply}
        }}"#
    ))
}

#[test]
fn each_way_for_a_solution_to_end_has_its_verdict() {
    for protocol in PROTOCOLS {
        let desk = problem(protocol, "");
        desk.write("wrong.c", solution("fflush(stdout);", "n += n > 5;"))
            .write("unflushed.c", solution("", ""))
            .write("leaves.c", c(""))
            .write("crashes.c", c(CRASH))
            .write("spins.c", c(SPIN))
            .write(
                "fails-late.c",
                solution("fflush(stdout); if (turn == 2) return 5;", ""),
            );
        let line = "check right.c wrong.c unflushed.c leaves.c crashes.c spins.c fails-late.c";
        let ran = desk.run(&words(&format!("{line} --json"))).exits(1);
        let checked = ran.says("is the output flushed").json();
        assert_eq!(
            verdicts(&checked),
            ["AC", "WA", "TLE", "WA", "RE", "TLE", "RE"]
        );
    }
}

#[test]
fn an_interactor_that_leaves_early_decides_even_if_the_solution_then_crashes() {
    for protocol in PROTOCOLS {
        for (mischief, verdict, code) in [("return WRONG;", "WA", 1), (CRASH, "JE", 3)] {
            let checked = problem(protocol, mischief).json(&words("check right.c"), code);
            assert_eq!(verdicts(&checked), [verdict]);
        }
    }
}

#[test]
fn a_solution_that_never_stops_writing_does_not_hang_the_judge() {
    let desk = problem(PROTOCOLS[0], "");
    desk.write("floods.c", c(r#"for (;;) puts("1");"#));
    assert_eq!(verdicts(&desk.json(&words("check floods.c"), 1)), ["WA"]);
}

#[test]
fn stress_and_run_talk_to_the_interactor_and_need_no_reference() {
    let desk = problem(PROTOCOLS[0], "");
    desk.write("wrong.c", solution("fflush(stdout);", "n += n > 5;"));
    desk.run(&words("stress right.c --exhaustive")).exits(0);
    assert_eq!(
        failing_input(&desk.json(&words("stress wrong.c --keep-going"), 1)),
        "4\n"
    );
    assert_eq!(
        desk.json(&words("run wrong.c tests/1.in"), 1)["verdict"],
        "WA"
    );
    desk.run(&words("solve tests/1.in"))
        .exits(2)
        .says("interactive");
}

#[test]
fn a_checker_reads_what_a_testlib_interactor_wrote() {
    let desk = problem(PROTOCOLS[0], r#"fprintf(fopen(argv[2], "w"), "%ld", n);"#);
    let checker = r#"int n; return fscanf(fopen(argv[2], "r"), "%d", &n) != 1 || n != 5;"#;
    desk.write("check.c", c(checker));
    desk.run(&words("check right.c --checker check.c"))
        .exits(2)
        .says("no answer file");
    desk.run(&words("stress right.c --checker check.c"))
        .exits(1)
        .says("a checker that needs no answer");
    desk.run(&words("check right.c --compare tokens"))
        .exits(2)
        .says("interactive");
    desk.test("1", "5\n", "").test("2", "6\n", "");
    let checked = desk.json(&words("check right.c --checker check.c"), 1);
    assert_eq!(
        column(&checked["submissions"][0]["tests"], "verdict"),
        ["AC", "WA"]
    );
}

#[test]
fn the_answer_for_a_checker_is_what_the_interactor_writes_for_the_reference() {
    let desk = problem(
        PROTOCOLS[0],
        r#"fprintf(fopen(argv[2], "w"), "%ld\n", n + 1);"#,
    );
    let checker = r#"int got, answer; fscanf(fopen(argv[2], "r"), "%d", &got);
        return fscanf(fopen(argv[3], "r"), "%d", &answer) != 1 ? 3 : got != answer;"#;
    desk.write("check.c", c(checker));
    for command in [
        "solve --write",
        "stress right.c --exhaustive",
        "check right.c",
    ] {
        let line = format!("{command} --checker check.c --reference right.c");
        desk.run(&words(&line)).exits(0);
    }
    assert_eq!(desk.read("tests/1.out"), "6\n");
}

#[test]
fn an_interactors_partial_credit_excuses_no_crash_and_skips_no_checker() {
    let desk = problem(PROTOCOLS[0], r#"return fputs("points 0.5", stderr), 7;"#);
    desk.write("leaves.c", c(""))
        .write("crashes.c", c(CRASH))
        .write("strict.c", c("return 1;"))
        .test("1", "5\n", "");
    let checked = desk.json(&words("check leaves.c crashes.c"), 1);
    assert_eq!(verdicts(&checked), ["PC", "RE"]);
    for (checker, verdict) in [("strict.c", "WA"), ("leaves.c", "PC")] {
        let checked = desk.json(&["check", "leaves.c", "--checker", checker], 1);
        assert_eq!(verdicts(&checked), [verdict]);
    }
}

#[test]
fn a_rejection_stands_though_the_solution_crashes_before_the_interactor_ends() {
    let dawdles = r#"puts("no"); fflush(stdout);
        for (volatile int i = 0; i < 100000000; i++) {}
        return WRONG;"#;
    let checked = problem(PROTOCOLS[0], dawdles).json(&words("check right.c"), 1);
    assert_eq!(verdicts(&checked), ["WA"]);
}

#[test]
fn a_solution_is_not_blamed_for_waiting_on_an_interactor_that_hangs() {
    let ran = problem(PROTOCOLS[0], "pause();").run(&words("check right.c --json"));
    let checked = ran.exits(3).says("interact.c hangs").json();
    assert_eq!(verdicts(&checked), ["JE"]);
}

#[test]
fn an_interactor_that_naps_through_a_flood_of_queries_does_not_hang() {
    let naps = r#"while (getchar() != EOF) { usleep(1000); putchar('x'); fflush(stdout); }
        return WRONG;"#;
    let floods = r#"for (int i = 0; i < 3000; i++) puts("1"); fflush(stdout); pause();"#;
    let desk = problem(PROTOCOLS[0], naps);
    desk.write("floods.c", c(floods));
    assert_eq!(verdicts(&desk.json(&words("check floods.c"), 1)), ["TLE"]);
}

#[test]
fn an_interactor_that_only_closes_its_output_excuses_nothing() {
    let closes = r#"fclose(stdout); while (getchar() != EOF) {} return WRONG;"#;
    let desk = problem(PROTOCOLS[0], closes);
    desk.write("spins.c", c(SPIN)).write("leaves.c", c(""));
    let checked = desk.json(&words("check right.c spins.c leaves.c"), 1);
    assert_eq!(verdicts(&checked), ["RE", "TLE", "WA"]);
}

#[test]
fn answers_that_nothing_compares_are_pointed_out() {
    let desk = problem(PROTOCOLS[0], "");
    assert_eq!(desk.run(&words("check right.c")).exits(0).stderr, "");
    desk.write("tests/1.out", "10\n");
    desk.run(&words("check right.c"))
        .exits(0)
        .says("add --checker");
}

#[test]
fn a_failing_dialogue_is_shown_in_order_by_every_command() {
    let desk = problem(PROTOCOLS[0], "");
    desk.write("wrong.c", solution("fflush(stdout);", "n += n > 5;"));
    std::fs::remove_file(desk.path("problem.toml")).unwrap();
    let run = |line: &str| {
        let more = ["--interactor", "interact.c", "--spec", "n in 5..9"];
        desk.json(&[&words(line)[..], &more].concat(), 1)
    };
    let dialogue = "interactor: 5\nsolution:   10\ninteractor: 6\nsolution:   14\n";
    assert_eq!(
        run("check wrong.c --tests tests")["submissions"][0]["tests"][0]["transcript"],
        dialogue
    );
    assert_eq!(run("run wrong.c tests/1.in")["transcript"], dialogue);
    assert_eq!(
        run("stress wrong.c")["counterexample"]["transcript"],
        dialogue
    );
}
