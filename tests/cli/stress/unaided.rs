//! Searches with no reference, with the sanitizers, and with inputs that do not count.

use crate::own_problems::programs::*;

fn alone<'a>(spec: &'a str, more: &'a str) -> Vec<&'a str> {
    [
        vec!["stress", "a.c", "--seed", "1", "--spec", spec],
        words(more),
    ]
    .concat()
}

#[test]
fn with_no_reference_crashes_are_found_and_the_summary_says_what_was_not_checked() {
    let desk = desk_with("n++;");
    let ran = desk.run(&alone("n in 1..99", "--rounds 50")).exits(0);
    ran.says("Only crashes and limits were checked");
    desk.write("a.c", doubler(&format!("if (n > 40) {CRASH}")));
    let found = desk.json(&alone("n in 1..99", "--save kept"), 1);
    assert_eq!(
        (failing_input(&found), &found["verdict"]),
        ("41\n", &"RE".into())
    );
    assert_eq!(found["output_checked"], false);
    assert_eq!(
        files_in(desk.path("kept"))
            .into_values()
            .collect::<Vec<_>>(),
        ["41\n"]
    );
}

#[test]
fn a_checker_stands_in_for_the_reference_only_if_it_needs_no_answer() {
    let compares_with = |file: u32, factor: u32| {
        c(&format!(
            r#"long want = 0, got = 0; fscanf(fopen(argv[{file}], "r"), "%ld", &want);
            fscanf(fopen(argv[2], "r"), "%ld", &got); return got != {factor} * want;"#
        ))
    };
    let desk = desk_with("if (n > 40) n++;");
    desk.write("by-input.c", compares_with(1, 2))
        .write("by-answer.c", compares_with(3, 1));
    let by_input = alone("n in 1..99", "--checker by-input.c");
    desk.run(&by_input)
        .exits(1)
        .says("input      41\n")
        .says("a checker that needs no answer");
    desk.test("1", "1\n", "2\n");
    assert!(
        !desk
            .run(&by_input)
            .exits(1)
            .stdout
            .contains("needs no answer")
    );
    let ran = desk.run(&alone("n in 1..99", "--checker by-answer.c --rounds 50"));
    ran.exits(0)
        .says("needs a reference")
        .says("Only crashes and limits");
}

#[test]
fn past_a_slow_reference_the_solution_is_still_run_at_full_size() {
    let desk = desk_with(&format!("if (n == 3000) {CRASH}"));
    let slow = doubler("while (n > 30 && clock() < CLOCKS_PER_SEC * 0.3) {}");
    desk.write("right.c", format!("#include <time.h>\n{slow}"));
    let more = words("--seed 1 --time-limit 500ms");
    let found = desk.json(&stress("n in 1..3000; a[n] in 0..0", &more), 1);
    let kept = found["counterexample"]["input_file"].as_str().unwrap();
    let input = std::fs::read_to_string(kept).unwrap();
    assert_eq!(input, format!("3000\n{}\n", ["0"; 3000].join(" ")));
}

#[test]
fn debug_finds_undefined_behaviour_that_prints_the_right_answer() {
    let desk = desk_with("static volatile int seen[50], spare[50];\nspare[0] = 0;\nseen[n] = 1;");
    let arguments = stress("n in 1..50", &["--exhaustive"]);
    desk.run(&arguments).exits(0);
    let found = desk.json(&[&arguments[..], &["--debug"]].concat(), 1);
    assert_eq!(failing_input(&found), "50\n");
    assert_eq!(found["debug"]["line"], 8);
    desk.run(&stress("n in 1..49", &["--exhaustive", "--debug"]))
        .exits(0);
}

#[test]
fn inputs_that_the_reference_declines_are_counted_and_never_stored() {
    let desk = desk_with("if (n % 10) n++;");
    desk.write("right.c", doubler("if (n % 10) return 77;"));
    let ran = desk
        .run(&stress("n in 1..50", &["--exhaustive", "--json"]))
        .exits(0);
    let document = ran.says("45 of 50 inputs were skipped").json();
    assert_eq!([&document["runs"], &document["skipped"]], [5, 45]);
    let generate = [
        words("gen --reference right.c --out made --count 9 --spec"),
        vec!["n in 1..50"],
    ];
    desk.run(&generate.concat()).exits(0);
    let made = files_in(desk.path("made"));
    assert!(
        made.len() == 10 && made.values().all(|it| it.ends_with("0\n")),
        "{made:?}"
    );
    desk.run(&stress("n in 1..9", &["--rounds", "20"]))
        .exits(2)
        .says("77");
}

#[test]
fn a_generator_that_ignores_its_seed_is_credited_with_one_input() {
    let desk = desk_with("");
    desk.write("gen.c", c(r#"puts("4");"#));
    let ran = desk.run(&words(
        "stress a.c --reference right.c --generator gen.c --rounds 30",
    ));
    ran.exits(0)
        .says("with only 1 different input")
        .says("same input for different seeds");
}

#[test]
fn a_shrunk_input_is_called_a_guess_only_if_no_validator_has_accepted_it() {
    let desk = desk_with("if (n > 40) n++;");
    desk.write(
        "gen.c",
        c(r#"printf("%u\n", (unsigned)atoll(argv[1]) % 99 + 1);"#),
    )
    .write("valid.c", c("return 0;"));
    let search = "stress a.c --reference right.c --generator gen.c --seed 1 --rounds 20";
    for (more, is_a_guess) in [("", true), ("--validator valid.c", false)] {
        let ran = desk.run(&[words(search), words(more)].concat());
        let ran = ran.exits(1).says("input      41\n");
        assert_eq!(ran.stdout.contains("--spec"), is_a_guess, "{}", ran.stdout);
    }
}
