//! `harden --mutate` measures tests with no wrong solution at hand.

use std::collections::HashSet;
use std::fs;

use serde_json::{Value, json};

use crate::support::{Desk, has};

/// Each prints the sum of the numbers, and the largest.
const C: &str = r#"#include <stdio.h>
int a[40];
int main(void) {
    int n, i = 0;
    long long sum = 0;
    scanf("%d", &n);
    while (i < n) {
        scanf("%d", &a[i]);
        i++;
    }
    int top = a[0];
    for (i = 0; i < n; i++) {
        sum += a[i];
        if (a[i] > top) top = a[i];
    }
    printf("%lld %d\n", sum, top);
}"#;
/// With macros that the parser cannot follow, and two changes that cannot compile.
const CPP: &str = r#"#include <iostream>
#define rep(i, n) for (int i = 0; i < n; i++)
#define int long long
signed main() {
    int n, x, sum = 0, top = -1e18, *none = 0;
    std::cin >> n;
    rep(i, n) {
        std::cin >> x;
        sum += x;
        if (x > top) top = x;
    }
    auto label = std::string(1, ' ');
    std::cout << sum << label + label << top << '\n';
}"#;
const PYTHON: &str = r#"def main():
    """Réponse"""
    input()
    a = [int(it) for it in input().split()]
    top = a[0]
    for it in a:
        if it > top: top = it
    print(sum(a), top)
if __name__ == "__main__":
    main()"#;
const JAVA: &str = r#"public class Sum {
    public static void main(String[] arguments) {
        var in = new java.util.Scanner(System.in);
        long sum = 0, top = Long.MIN_VALUE;
        for (int n = in.nextInt(); n > 0; n--) {
            int x = in.nextInt();
            sum += x;
            if (x > top) top = x;
        }
        System.out.println(sum + " " + top);
    }
}"#;

fn desk_with(file: &str, source: &str) -> Desk {
    let desk = Desk::new();
    let settings = "schema = 1\ncompare = 'tokens'\nspec = 'n in 1..40; a[n] in -1e9..1e9'";
    desk.write("problem.toml", settings)
        .write(format!("solutions/accepted/{file}"), source)
        .test("sample", "3\n1 5 2\n", "8 5\n");
    desk
}

fn mutate(desk: &Desk, more: &[&str], code: i32) -> Value {
    let words = ["harden", "--mutate", "--seed", "1", "--rounds", "120"];
    desk.json(&[&words, more].concat(), code)
}

#[test]
fn tests_for_mutants_in_each_language_fail_solutions_that_were_never_seen() {
    let wrong = |sum: &str, top: &str| {
        format!(
            r#"#include <stdio.h>
            int main(void) {{
                {sum} sum = 0; int x, top = {top};
                for (scanf("%*d"); scanf("%d", &x) == 1; sum += x) top = x > top ? x : top;
                printf("%lld %d\n", (long long)sum, top);
            }}"#
        )
    };
    let originals = [
        ("gcc", "sum.c", C),
        ("g++", "sum.cpp", CPP),
        ("python3", "sum.py", PYTHON),
        ("javac", "Sum.java", JAVA),
    ];
    for (_, file, source) in originals.into_iter().filter(|it| has(it.0)) {
        let desk = desk_with(file, source);
        desk.write("overflow.c", wrong("int", "-2e9"))
            .write("from-zero.c", wrong("long long", "0"));
        let check = |file, code| drop(desk.run(&["check", file]).exits(code));
        check("overflow.c", 0);
        check("from-zero.c", 0);

        let found = mutate(&desk, &["--write"], 0);
        let count = |key: &str| found["mutants"][key].as_u64().unwrap();
        assert!(count("caught") > 0 && count("exposed") > 0, "{found}");
        let fates = count("caught") + count("exposed") + count("survived");
        assert_eq!(count("total"), fates);
        assert!(found["written"].as_array().unwrap().len() <= 10, "{found}");
        let proposals = found["proposals"].as_array().unwrap().iter();
        let for_mutants = proposals.filter(|it| it["gaps"].is_null()).count() as u64;
        assert!(for_mutants <= count("exposed"), "{found}");
        // Taking an equal number as the new largest changes nothing.
        let survivors = found["mutants"]["survivors"].as_array().unwrap();
        let is_equivalent = |it: &Value| it["after"].as_str().unwrap().contains(">= top");
        assert!(survivors.iter().any(is_equivalent), "{found}");

        check("overflow.c", 1);
        check("from-zero.c", 1);
        desk.run(&["verify"]).exits(0);
    }
}

#[test]
fn mutants_are_proposed_for_until_their_tests_are_stored_and_jobs_change_nothing() {
    let desk = desk_with("sum.py", PYTHON);
    let before = mutate(&desk, &["--jobs", "1"], 1);
    assert!(!desk.path("tests/hardened-1.in").exists());
    let written = mutate(&desk, &["--write", "--jobs", "3"], 0);
    assert_eq!(before["mutants"], written["mutants"]);
    assert_eq!(before["proposals"], written["proposals"]);

    let after = mutate(&desk, &["--write"], 0);
    assert_eq!(after["mutants"]["exposed"], 0);
    assert_eq!(after["written"], json!([]));
    assert_eq!(
        after["mutants"]["survivors"],
        before["mutants"]["survivors"]
    );
    desk.run(&["harden", "--mutate", "--rounds", "4"])
        .exits(0)
        .says("sum.py:7: comparison\n    - if it > top: top = it\n    + if it >= top: top = it");
}

#[test]
fn each_added_test_has_a_mutant_or_a_kind_of_input_of_its_own() {
    // It prints where the first zero is, or -1.
    let finding = |start: &str| {
        format!(
            r#"#include <stdio.h>
            int main(void) {{
                int n, x, at = -1;
                scanf("%d", &n);
                for (int i = {start}; i < n; i++) if (scanf("%d", &x) == 1 && x == 0 && at < 0) at = i;
                printf("%d\n", at);
            }}"#
        )
    };
    let desk = Desk::new();
    desk.write(
        "problem.toml",
        "schema = 1\nspec = 'n in 1..300; a[n] in 0..99'",
    )
    .write("solutions/accepted/zero.c", finding("0"))
    .write("not-for-one.c", finding("n == 1 && puts(\"?\")"))
    .write("not-for-many.c", finding("n > 200 && puts(\"?\")"))
    .test("sample", "3\n5 0 2\n", "1\n");
    let unseen = ["check", "not-for-one.c", "not-for-many.c"];
    desk.run(&unseen).exits(0);

    let found = mutate(&desk, &["--write"], 0);
    let proposals = found["proposals"].as_array().unwrap();
    assert_eq!(proposals.len(), found["written"].as_array().unwrap().len());
    assert!(proposals.len() <= 10);
    let gaps = proposals.iter().filter_map(|it| it["gaps"].as_array());
    let (for_gaps, all) = (gaps.clone().count(), Vec::from_iter(gaps.flatten()));
    assert_eq!(HashSet::<&Value>::from_iter(all.clone()).len(), all.len());
    let is_spare = |gap: &&Value| gap.as_str().unwrap().starts_with("the new answer");
    assert!(all.iter().any(is_spare), "{all:?}");
    for submission in desk.json(&unseen, 1)["submissions"].as_array().unwrap() {
        assert_eq!(submission["verdict"], "WA");
    }

    // With the tests for gaps set aside, no test for mutants can go.
    let remove = |number: usize| {
        for extension in ["in", "out"] {
            fs::remove_file(desk.path(format!("tests/hardened-{number}.{extension}"))).unwrap();
        }
    };
    (proposals.len() - for_gaps + 1..=proposals.len()).for_each(remove);
    mutate(&desk, &[], 0);
    remove(1);
    mutate(&desk, &[], 1);
}

#[test]
fn a_rare_answer_gets_large_tests_and_near_misses() {
    // Whether the numbers can be put in arithmetic progression.
    let right = r#"#include <stdio.h>
        #include <stdlib.h>
        int order(const void *a, const void *b) { return *(int *)a - *(int *)b; }
        int main(void) {
            int n, a[300], yes = 1;
            scanf("%d", &n);
            for (int i = 0; i < n; i++) scanf("%d", &a[i]);
            qsort(a, n, sizeof *a, order);
            for (int i = 2; i < n; i++) yes &= a[i] - a[i - 1] == a[1] - a[0];
            puts(yes ? "yes" : "no");
        }"#;
    let desk = Desk::new();
    desk.write(
        "problem.toml",
        "schema = 1\nspec = 'n in 1..300; a[n] in 0..1e6'",
    )
    .write("solutions/accepted/right.c", right)
    .test("sample", "3\n5 1 3\n", "yes\n");
    let found = mutate(&desk, &["--write"], 0);
    let (mut shuffled, mut near_misses) = (0, 0);
    for path in found["written"].as_array().unwrap() {
        let input = desk.read(path.as_str().unwrap());
        let values = input.split_whitespace().skip(1);
        let mut values = Vec::from_iter(values.map(|it| it.parse::<i32>().unwrap()));
        let was_sorted = values.is_sorted();
        values.sort_unstable();
        let steps = Vec::from_iter(values.windows(2).map(|it| it[1] - it[0]));
        if values.len() == 300 && steps[150] > 0 {
            let odd = steps.iter().filter(|&&it| it != steps[150]).count();
            shuffled += usize::from(odd == 0 && !was_sorted);
            near_misses += usize::from((1..=4).contains(&odd));
        }
    }
    assert!(shuffled >= 1 && near_misses >= 3, "{found}");
    assert_eq!(mutate(&desk, &["--write"], 0)["written"], json!([]));
}

#[test]
fn a_solution_that_cannot_be_mutated_is_named() {
    desk_with("sum.py", "import sys")
        .test("sample", "1\n1\n", "")
        .run(&["harden", "--mutate", "--rounds", "4"])
        .exits(2)
        .says("sum.py has no mutants, because no change to it was found")
        .says("there is nothing to mutate");
}
