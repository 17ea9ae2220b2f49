//! Grading a class: what it costs on Painter's 40 tests, and which unstable results it finds.

use crate::rig::Target::{AtLeast, AtMost};
use crate::rig::{Part, Rig, cores, report};

pub const PARTS: &[Part] = &[("grade", grade), ("unstable", unstable)];

const DISTINCT: usize = 200;

pub fn grade(rig: &Rig) {
    let template = std::fs::read_to_string(rig.path("student.cpp")).unwrap();
    for size in [DISTINCT, 10 * DISTINCT] {
        for student in 0..size {
            let source = template.replace("STUDENT", &(student % DISTINCT).to_string());
            rig.write(&format!("class{size}/s{student}.cpp"), &source);
        }
    }
    let compile = format!(
        "mkdir -p built && ls class200 | xargs -P {} -I @ g++ -std=gnu++17 -O2 -static class200/@ -o built/@.bin",
        cores()
    );
    let reports = "--csv marks.csv --html report.html --feedback pages";
    let grade = |size| format!("minijudge grade class{size} -p painter {reports}{size}");
    // Each baseline is run before and after, so that a drift in the machine's speed cancels out.
    let [before, cold, after] = rig.race(1, [&compile, &grade(200), &compile]);
    let alone = before.midpoint(after);
    report(
        "200 submissions: time / compiling alone",
        cold / alone,
        "times",
        AtMost(1.2),
        &format!("{cold:.1} s, {alone:.1} s"),
    );

    let log = rig.run(&format!("{} --verbose 2>&1 >/dev/null", grade(200)));
    let count = |verb: &str| log.lines().filter(|line| line.starts_with(verb)).count();
    assert!(count("compiled ") + count("cached ") >= DISTINCT);
    report(
        "graded again: compilations",
        count("compiled ") as f64,
        "",
        AtMost(0.0),
        "",
    );

    let [(_, before), (held, large), (_, after)] =
        [200, 2000, 200].map(|size| rig.weigh(&grade(size)));
    let small = before.midpoint(after);
    assert_eq!(rig.path("pages2000").read_dir().unwrap().count(), 2000);
    report(
        "2,000 / 200 with feedback, warm cache: time",
        large / small,
        "times",
        AtMost(11.0),
        &format!("{large:.1} s, {small:.1} s"),
    );
    report(
        "2,000 submissions: the judge's memory",
        held,
        "MB",
        AtMost(100.0),
        "",
    );
}

/// Each sets `s` to the sum of `a[0..n]`, which are digits, but for a fault.
const UNSTABLE: [&str; 14] = [
    "int t; for (i = 0; i < n; i++) t += a[i]; s = t;",
    "double t; for (i = 0; i < n; i++) t += a[i]; s = t;",
    "int j; for (; j < n; j++) s += a[j];",
    "int t; if (n > 3) for (t = i = 0; i < n; i++) t += a[i]; s = t;",
    "int skip; for (i = 0; i < n; i++) { if (a[i] > 9) skip = 1; if (!skip) s += a[i]; }",
    "int c[10]; for (i = 0; i < n; i++) c[a[i]]++; for (i = 0; i < 10; i++) s += i * c[i];",
    "int p[n + 1]; for (i = 0; i < n; i++) p[i + 1] = p[i] + a[i]; s = p[n];",
    "struct { int n, t; } r; for (i = 0; i < n; i++) r.t += a[i]; s = r.t;",
    "int t; for (i = 0; i < n; i++) add(&t, a[i]); s = t;",
    "int t; scanf(\"%d\", &t); for (i = 0; i < n; i++) t += a[i]; s = t;",
    "for (i = 0; i <= n; i++) s += a[i];",
    "int *t = malloc(4); *t = 0; free(t); t = malloc(4); for (i = 0; i < n; i++) *t += a[i]; s = *t;",
    "srand((long)&s); for (i = 0; i < n; i++) s += a[i]; s += rand() % 4 == 0;",
    "for (i = 0; i < n; i++) s += a[i]; while (n == 1 && clock() < CLOCKS_PER_SEC * 0.9);",
];
/// Right or wrong, each does the same every time.
const STABLE: [&str; 6] = [
    "for (i = 0; i < n; i++) s += a[i];",
    "for (i = 1; i < n; i++) s += a[i];",
    "int t; for (i = 0; i < n; i++) t = i ? t + a[i] : a[i]; s = t;",
    "int t; if (n < 50) t = 0; puts(\"\"); for (i = 0; i < n; i++) t += a[i]; s = t;",
    "if (n > 4) abort(); for (i = 0; i < n; i++) s += a[i];",
    "for (i = 0; i < n; i++) s += a[i]; while (n == 1 && clock() < CLOCKS_PER_SEC * 0.4);",
];

fn unstable(rig: &Rig) {
    for count in 1..=10 {
        let digits = Vec::from_iter((0..count).map(|at| (at * 7 + count) % 10));
        let words = Vec::from_iter(digits.iter().map(usize::to_string)).join(" ");
        let sum = digits.iter().sum::<usize>();
        rig.write(
            &format!("digits/{count}.in"),
            &format!("{count}\n{words}\n"),
        );
        rig.write(&format!("digits/{count}.out"), &format!("{sum}\n"));
    }
    for (kind, bodies) in [("unstable", &UNSTABLE[..]), ("stable", &STABLE)] {
        for (at, body) in bodies.iter().enumerate() {
            let source = format!(
                "#include <stdio.h>\n#include <stdlib.h>\n#include <time.h>\n\
                 void add(int *to, int more) {{ *to += more; }}\n\
                 int main(void) {{ int n, i, s = 0, a[20]; scanf(\"%d\", &n);\n\
                 for (i = 0; i < n; i++) scanf(\"%d\", a + i);\n{body}\nprintf(\"%d\\n\", s); }}\n"
            );
            rig.write(&format!("{kind}/{at}.c"), &source);
        }
    }
    let warned_of = |class| {
        let graded = rig.json(&format!("minijudge grade {class} -p digits"));
        let submissions = graded["submissions"].as_array().unwrap().iter();
        submissions.filter(|it| !it["unstable"].is_null()).count() as f64
    };
    let found = warned_of("unstable");
    report(
        "planted unstable programs found",
        found,
        "",
        AtLeast(11.0),
        "of 14",
    );
    let mistaken = warned_of("stable");
    report(
        "stable programs warned of",
        mistaken,
        "",
        AtMost(0.0),
        "of 6",
    );
}
