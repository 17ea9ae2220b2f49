//! A problem that stores only its plan must get the same tests from every release.

use sha2::{Digest, Sha256};

use crate::support::Desk;

/// The digest of the inputs, the ranges of the narrow tests, and the spec. The digests are those
/// of a released binary: if one changes, the code is wrong.
#[rustfmt::skip]
const PLANS: &[(&str, &str, &str)] = &[
    ("26aeac7ab1f543a3", "t=1..99 n=1..300", "t in 1..1e4; repeat t with sum(n) <= 2e5 { n in 1..2e5, k in 1..n; a[n] in -1e9..1e9 }"),
    ("579da0da8c812a3f", "", "n in 1..8; a[n] in -10..10"),
    ("2150bdc0e3e2098e", "n=2..300", "n in 2..2e5; repeat n - 1 with tree(u, v) { u, v in 1..n }"),
    ("7869ea2f6a0a0421", "n=2..99 m=1..300", "n in 2..1e5, m in 1..2e5; repeat m with simple(u, v), connected(u, v) { u, v in 1..n, w in 1..1e9 }"),
    ("f0896e14936a291e", "n=1..99 q=1..300", r#"n, q in 1..1e5; repeat q { op in {"set", "sum"}, if op == "set" { i in 1..n, x in 0..1e9 } else { l in 1..n, r in l..n } }"#),
    ("b8ad823800c31860", "n=1..40 m=1..40", "n, m in 1..1e5; require n * m <= 1e6 and n % 2 == 0; repeat n { a[m] in 0..9 }"),
    ("87eab12297297570", "n=1..300", "n in 1..2e5; p[i in 2..n] in 1..i-1"),
    ("31f85fa1e5a29f64", "", "n in 1..100; repeat i in 1..n { row[i] in 0..99 }"),
    ("f3c66ecbe47c1b2a", "n=2..40 m=2..40", r#"n, m in 2..1000; repeat n with sum(count(row, "S")) == 1, sum(count(row, "E")) == 1 { row in ".#SE"[m] }"#),
    ("20fcdf2774660ef3", "", r#"levels, n, m in 1..30; repeat levels with sum(count(row, "S")) == 1 { repeat n { row in ".#S"[m] }; blank[0] in 0..0 }"#),
    ("390741fd03ccd6b7", "n=2..99 m=1..300", "n in 2..1e5, m in 1..2e5; repeat m with route(a, b) { a, b in 1..n, price in 1..1e9 }"),
    ("d4ab4cb972864a41", "n=1..300", r#"n in 1..1e5; repeat n with sorted(time) { time in 0..1e9, x in 0..99 "," y in 0..99 }"#),
    ("3c5059edafad6900", "n=2..99 m=1..300", "n in 2..1e5, m in 1..2e5; repeat m with dag(a, b), distinct(a, b) { a, b in 1..n }"),
    ("fb1d96e5d90996dd", "n=3..300", "n in 3..1e5; repeat n with distinct(x, y) { x, y in -1e9..1e9 }"),
    ("ba93b3064d34d35b", "", r#"repeat 1..20 until "0 0" { n, m in 1..30; repeat n { a[m] in 0..1 }; blank[0] in 0..0 }"#),
    ("bd087a1a41e4e02d", "", "repeat 1..100 { time in /([01][0-9]|2[0-3]):[0-5][0-9]/, text in /[a-z]{1,10}( [a-z]{1,10}){0,9}/ }"),
    ("3dcaf975936064f6", "", "a in /[1-9][0-9]{0,999}/; b in /[1-9][0-9]*/[len(a)]"),
    ("3c97aa51f5d6fb2d", "n=1..300 q=1..99", r#"n, q in 1..1e5, total in n..5 * n; coin[n] in 1..5; require sum(coin) == total; repeat q with sum(count(op == "?")) >= 1 { op in {"+", "?"}, i in 1..n }"#),
    ("29e0c7df44222be7", "", "n in 1..300; p[n] in 1..n distinct; a[n] in -1e18..1e18 sorted; require p[1] == 1"),
    ("88a3b3a0abccd99c", "", r#"n in 1..99, x in -0.5..1.5 digits 6, op in {1, 2, 5}; s in "()[]"[2 * n] balanced; t in "a-z"[1..200]"#),
    ("e87f05d1b4d55109", "", "n in 2..40, m in 1..400; repeat m with reachable(u, v), distinct(u, v) { u in 1..n, v in 1..n except u }"),
];

#[test]
fn a_stored_plan_rebuilds_the_same_bytes() {
    for (digest, ranges, spec) in PLANS {
        let ranges = Vec::from_iter(ranges.split_whitespace());
        let settings = format!(
            "schema = 1\nspec = '{spec}'\n\
             [[generate]]\nname = 'whole'\n\
             [[generate]]\nname = 'narrow'\ncount = 9\nrange = {ranges:?}\n"
        );
        let desk = Desk::new();
        desk.write("problem.toml", settings).write(
            "solutions/accepted/a.c",
            "int puts(const char *); int main(void) { puts(\"1\"); }",
        );
        desk.run(&["gen", "--all"]).exits(0);
        let mut inputs = Sha256::new();
        for number in 1..=9 {
            inputs.update(desk.read(format!("tests/narrow-{number}.in")));
        }
        inputs.update(desk.read("tests/whole-1.in"));
        let start = u64::from_be_bytes(inputs.finalize()[..8].try_into().unwrap());
        assert_eq!(&format!("{start:016x}"), digest, "{spec}");
    }
}
