//! Faults that no answer shows, because the reference cannot get that far or they change none.

use serde_json::Value;

use crate::own_problems::programs::*;
use crate::support::Desk;

const ARRAY: &str = "n in 1..7e4; a[n] in 1..1e9";
const READ: &str = r#"static int a[70000]; int n; scanf("%d", &n);
for (int i = 0; i < n; i++) scanf("%d", a + i);"#;

/// With rounds enough for the opening, and then a batch of each hunt.
fn alone(desk: &Desk, spec: &str, code: i32) -> Value {
    let line = words("stress a.c --seed 1 --rounds 830 --time-limit 5s --spec");
    desk.json(&[line, vec![spec]].concat(), code)
}

/// `body` begins on line 8, after `a[n]` has been read.
fn of_array(body: &str) -> Desk {
    let desk = Desk::new();
    desk.write("a.c", c(&format!("{READ}\n{body}")));
    desk
}

fn given(desk: &Desk, input: &str, more: &str, code: i32) -> Value {
    desk.write("input.txt", input);
    let line = format!("stress a.c --input input.txt --time-limit 5s {more} --spec");
    desk.json(&[words(&line), vec![ARRAY]].concat(), code)
}

#[test]
fn a_count_that_overflows_only_at_full_size_is_found_with_no_reference() {
    // With no list to write, shrinking to the exact size is quick.
    let desk = Desk::new();
    let pairs = r#"int n, count = 0; scanf("%d", &n);
        for (int i = 0; i < n; i++) count += i;
        printf("%d\n", count);"#;
    desk.write("a.c", c(pairs));
    let found = alone(&desk, "n in 1..2e5", 1);
    // 65,537 * 65,536 / 2 is the first such sum past 2^31 - 1.
    assert_eq!(failing_input(&found), "65537\n");
    assert_eq!(found["verdict"], "WA");
    assert_eq!(found["debug"]["line"], 7);
}

#[test]
fn an_overflow_that_changes_no_output_is_a_note_with_its_line() {
    let desk = of_array(
        r#"int forward = 0, backward = 0;
        for (int i = 0; i < n; i++) forward = forward * 131 + a[i], backward = backward * 131 + a[n - 1 - i];
        puts(forward == backward ? "palindrome" : "not");"#,
    );
    for input in ["3\n999999999 5 999999999\n", "2\n999999999 5\n"] {
        let notes = given(&desk, input, "", 0)["notes"].to_string();
        assert!(
            notes.contains("line 9 of a.c") && notes.contains("overflow"),
            "{notes}"
        );
    }
}

#[test]
fn an_overflow_that_the_reference_agrees_with_is_meant() {
    let desk = of_array(r#"printf("%d\n", a[0] * 131);"#);
    let unsigned = r#"printf("%d\n", (int)(a[0] * 131u));"#;
    desk.write("right.c", c(&format!("{READ}{unsigned}")));
    given(&desk, "1\n999999999\n", "", 1);
    given(&desk, "1\n999999999\n", "--reference right.c", 0);
}

#[test]
fn a_stray_write_fails_even_if_the_answer_is_right_but_a_stray_read_does_not() {
    let desk = Desk::new();
    let strays = r#"static volatile int seen[50]; int n; scanf("%d", &n);
        if (n == 50) seen[n];
        if (n > 50) seen[n] = 1;
        puts("0");"#;
    desk.write("a.c", c(strays));
    let within = |spec| [words("stress a.c --duration 200s --spec"), vec![spec]].concat();
    let ran = desk.run(&within("n in 45..50")).exits(0);
    ran.says("undefined behaviour at line 7 of a.c");
    let found = desk.json(&within("n in 45..52"), 1);
    assert_eq!(failing_input(&found), "51\n");
    assert_eq!(found["verdict"], "RE");
    assert_eq!(found["debug"]["line"], 8);
}

#[test]
fn state_that_is_not_reset_shows_when_cases_are_run_apart() {
    let program = |heading: &str| {
        c(&format!(
            r#"int t, n, most = 0; scanf("%d", &t);
            for (int i = 1; i <= t; i++) {{
                scanf("%d", &n);
                if (most < 900 || n > most) most = n;
                {heading} printf("%d\n", most);
            }}"#
        ))
    };
    let (desk, spec) = (Desk::new(), "t in 1..9; repeat t { n in 1..1000 }");
    desk.write("a.c", program(""))
        .test("1", "2\n5\n3\n", "5\n3\n");
    let found = alone(&desk, spec, 1);
    assert_eq!(failing_input(&found), "2\n900\n1\n");
    // Numbered cases differ apart even when all is well, as the stored test shows.
    desk.write("a.c", program(r#"printf("%d: ", i);"#))
        .test("1", "2\n5\n3\n", "1: 5\n2: 3\n");
    alone(&desk, spec, 0);
}

#[test]
fn a_reference_that_counts_up_to_each_value_is_asked_only_about_small_ones() {
    let desk = desk_with("if (n % 7 == 3 && n > 50) n++;");
    desk.write("right.c", doubler(&format!("if (n > 1000000) {SPIN}")));
    let found = desk.json(
        &stress("n in 1..1e9", &words("--seed 1 --duration 40s -j1")),
        1,
    );
    assert_eq!(found["verdict"], "WA");
}
