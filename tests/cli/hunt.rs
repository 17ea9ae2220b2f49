//! The guided search, and `stress --worst`.

use serde_json::Value;

use crate::support::{Desk, has};

/// A C program that reads `a`, `b` and `c`, and then runs `body`.
fn of_three(body: &str) -> String {
    format!(
        "#include <stdio.h>\nint main(void) {{\n  long long a, b, c;\n  scanf(\"%lld %lld %lld\", &a, &b, &c);\n{body}\n  puts(\"0\");\n}}\n"
    )
}

/// A C program that reads `n` and `a[n]`, and then runs `body`.
fn of_array(body: &str) -> String {
    format!(
        "#include <stdio.h>\n#include <stdlib.h>\nint n, a[200000];\nvolatile long work;\nint main(void) {{\n  scanf(\"%d\", &n);\n  \
         for (int i = 0; i < n; i++) scanf(\"%d\", a + i);\n{body}\n}}\n"
    )
}

fn stress(desk: &Desk, file: &str, spec: &str, options: &str, code: i32) -> Value {
    let mut arguments = vec!["stress", file, "--spec", spec, "--seed", "1"];
    arguments.extend(options.split_whitespace());
    arguments.extend((!options.contains("--rounds")).then_some("--rounds=2000"));
    desk.json(&arguments, code)
}

fn numbers(input: &Value) -> Vec<i64> {
    let words = input.as_str().unwrap().split_whitespace();
    words.map(|word| word.parse().unwrap()).collect()
}

#[test]
fn an_equation_that_only_the_reference_knows_is_solved_the_same_way_at_any_jobs() {
    let desk = Desk::new();
    desk.write("plain.c", of_three(""));
    desk.write(
        "right.c",
        of_three("if (7 * a - 3 * b == c + 123457) puts(\"1\");"),
    );
    let search = |options: &str, code| {
        let options = format!("--reference right.c {options}");
        stress(&desk, "plain.c", "a, b, c in 1e6..1e9", &options, code)
    };
    let (alone, together) = (search("-j 1", 1), search("-j 3", 1));
    let found = numbers(&alone["counterexample"]["input"]);
    assert_eq!(7 * found[0] - 3 * found[1], found[2] + 123_457);
    for field in ["runs", "guided_runs", "counterexample"] {
        assert_eq!(alone[field], together[field]);
    }
    assert_eq!(search("--unguided", 0)["guided_runs"], 0);
}

#[test]
fn a_word_in_a_python_source_is_tried() {
    if !has("python3") {
        return;
    }
    let desk = Desk::new();
    desk.write("quit.py", "assert input() != 'goodbye'\n");
    let result = stress(&desk, "quit.py", "s in \"a-z\"[1..20]", "", 1);
    assert_eq!(result["counterexample"]["input"], "goodbye\n");
}

#[test]
fn the_summary_names_the_lines_that_no_input_reached() {
    let desk = Desk::new();
    let body = "if (a < 0)\n  return 1;\nif (b == 987654321)\n  c++;\nif (c < 0) return 2;\nif (a > 0) printf(\"1\"); else puts(\"big\");";
    desk.write("a.c", of_three(body));
    let spec = "a, b, c in 1..1e9";
    desk.run(&[
        "stress", "a.c", "--spec", spec, "--seed", "1", "--rounds", "1200",
    ])
    .exits(0)
    .says("Never reached: code on line 6 of a.c")
    .says("Reached only in part: code on lines 9, 10 of a.c");
}

#[test]
fn inputs_are_not_bred_from_a_spec_that_is_looser_than_the_generator() {
    let desk = Desk::new();
    desk.write("a.c", of_three("if (a == 987654321) return 1;"));
    desk.write(
        "gen.c",
        "#include <stdio.h>\nint main(int n, char **v) { printf(\"1 1 %.9s\\n\", v[1]); }\n",
    );
    let result = stress(
        &desk,
        "a.c",
        "a, b, c in 1..1e9",
        "--generator gen.c --rounds 700",
        0,
    );
    assert_eq!(result["guided_runs"], 0);
}

#[test]
fn a_loop_that_is_quick_on_random_values_gets_tle_on_a_pattern() {
    let desk = Desk::new();
    let body =
        "for (int i = 0; i < n; i++) for (int j = i - 1; j >= 0 && a[j] < a[i]; j--) work++;";
    desk.write("a.c", of_array(body));
    let spec = "n in 1..2e5; a[n] in 1..1e9";
    let result = stress(&desk, "a.c", spec, "--worst time --time-limit 200ms", 1);
    let found = &result["counterexample"];
    assert_eq!(found["verdict"], "TLE");
    let kept = desk.read(found["input_file"].as_str().unwrap());
    let values = numbers(&kept.into());
    let rises = values.windows(2).filter(|pair| pair[0] < pair[1]).count();
    assert!(rises > 5000 && values[0] as usize == values.len() - 1);
}

#[test]
fn within_the_limit_the_worst_input_comes_with_its_share_and_its_growth() {
    let desk = Desk::new();
    let body =
        "for (int i = 0; i < n; i++) for (int j = i - 1; j >= 0 && a[j] == a[i]; j--) work++;";
    desk.write("a.c", of_array(body));
    let options = "--worst time --time-limit 5s --rounds 200 --save kept";
    let result = stress(&desk, "a.c", "n in 1..800; a[n] in 1..1e9", options, 0);
    let worst = &result["worst"];
    let values = numbers(&worst["input"]);
    assert_eq!(values, [vec![800], vec![values[1]; 800]].concat());
    assert_eq!(
        desk.read(result["written"][0].as_str().unwrap()),
        worst["input"]
    );
    let figure = |name: &str| worst[name].as_f64().unwrap();
    assert!((figure("growth") - 2.0).abs() < 0.1, "{worst}");
    assert!((figure("share_of_limit") - figure("cpu_ms") / 5000.0).abs() < 0.001);
}

#[test]
fn memory_that_only_one_pattern_needs_gives_mle() {
    let desk = Desk::new();
    // At most 80 MB.
    let body = "for (int i = 1; i < n && a[i] < a[i - 1]; i++) *(volatile char *)malloc(4000) = 1;";
    desk.write("a.c", of_array(body));
    let result = stress(
        &desk,
        "a.c",
        "n in 1..2e4; a[n] in 1..1e9",
        "--worst memory --memory-limit 24MB",
        1,
    );
    assert_eq!(result["counterexample"]["verdict"], "MLE");
}

#[test]
fn a_worst_case_needs_a_spec() {
    let desk = Desk::new();
    desk.write("a.c", of_three(""))
        .write("gen.c", "int main(void) {}\n");
    desk.run(&["stress", "a.c", "--generator", "gen.c", "--worst", "time"])
        .exits(2)
        .says("add --spec");
}
