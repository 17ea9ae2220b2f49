mod counting;
mod exported;
mod forms;
mod generating;
mod mutating;
mod parsing;
mod recipes;
mod shrinking;
mod special;
mod validating;

use std::collections::HashSet;

use super::{Form, Oracle, Size, Spec};
use crate::error::Result;
use crate::rng::Rng;

const PAINTER: &str = r#"n in 1..15; repeat n { row in "wy"[n] }"#;
const TREE: &str = "n in 1..2e5; repeat n-1 with tree(u, v) { u, v in 1..n }";
const CASES: &str = "t in 1..1e4; repeat t with sum(n) <= 2e5 { n in 1..2e5; a[n] in 1..1e9 }";

/// Every form of the language, in specs with few enough inputs to list.
const SMALL_SPECS: &[&str] = &[
    "n in 0..3; a[n] in -1..2",
    "n in 1..9; a[n] in 1..4 distinct",
    "n in 0..4; a[n] in -1..2 sorted; b[n] in 0..3 distinct sorted",
    "n in 1..4, k in 2..n",
    "k in 0..2; a[2^k] in 0..1",
    "x in -0.5..1.0 digits 1, y[2] in 0..1 digits 1",
    r#"s in "a-c"[0..3]; t in "+-"[len(s)]"#,
    r#"n in 0..2, w[n] in "ab"[1..2], c[n] in {"x", "yy", "é"} distinct"#,
    r#"n, m in 1..3; repeat n { row in ".#"[m] }"#,
    "t in 1..9; repeat t with sum(n) <= 4 { n in 1..9; a[n] in 0..1 }",
    "t in 0..3; repeat t with sum(n*m) <= 5, sum(m) <= 4 { n, m in 1..4 }",
    "t in 1..9; repeat t with sum(n) <= 7 { n in 1..7, k in 2..n }",
    "repeat 3 with sum(x) <= -1 { x in -2..2 }",
    r#"t in 1..3; repeat t with sum(len(s)) <= 4 { s in "ab"[0..3] }"#,
    "n in 1..4; repeat n-1 with tree(u, v) { u, v in 0..n-1 }",
    "n in 1..5; repeat n-1 with tree(u, v) { u in 1..n, v in u+1..n }",
    "n in 1..4; repeat n-1 with tree(u, v) { u in 2..n, v in 1..u-1 }",
    "n in 2..4, m in 1..4; repeat m with simple(u, v), connected(u, v) { u in 1..n-1, v in u+1..n }",
    "m in 1..4; repeat m with simple(u, v) { u in 1..2, v in 3..5 }",
    "n in 1..3, m in 0..9; repeat m with simple(u, v) { u, v in 1..n, w in 0..1 }",
    "n in 1..3, m in 0..3; repeat m with connected(u, v) { u, v in 1..n; require u != v }",
    "n in 1..4, m in 0..4; repeat m with simple(u, v), connected(u, v) { u, v in 1..n; require u > v }",
    "t in 1..2; repeat t with sum(n) <= 5 { n in 1..4; repeat n-1 with tree(v, u) { u, v in 1..n } }",
    r#"repeat 2 { op in {"a", "b"}, if op == "a" { x in 1..2 } else { l in 1..3, r in l..3; y in 0..1 } }"#,
    "t in 1..3, if t == 1 { x in 0..1 } else if t == 2 { require t > 5 }\nif not t < 3 { z in 5..6 }",
    "a, b in -20..20; require a * b == 12 or a % 7 == 0 and b / 3 == -1",
    "n in -2..3; repeat n { repeat n - 1 { x in 0..1 } }",
    "n in 1..5; p[i in 2..n] in 1..i-1",
    "n in 2..5; p[i in 1..n] in 1..n distinct except i",
    "n in 0..3; a[i in 0..n] in i..2*i+1 sorted",
    "n in 1..3; repeat i in 1..n { a[i] in 0..1 }",
    "n in 1..9; repeat i in 2..n with sum(x) <= 9 { x in i..4 }",
    r#"w[i in 1..3] in "ab"[i], v[2] in "ab"[1..2] distinct"#,
    "repeat 1..3 { a, b in 0..1 }",
    r#"n in 1..2; repeat 0..n { s in "ab"[0..1] }"#,
    "repeat 2..4 with sum(x) == 0 { x in -2..2 }",
    "repeat 0..4 with simple(u, v), connected(u, v) { u in 1..3, v in u+1..4 }",
    r#"repeat 1..2 until "0 0" { n, m in 0..1; a[n] in 0..1 }"#,
    r#"repeat 0..2 until "a" with sum(len(s)) <= 3 { s in "ab"[1..2] }; x in 0..1"#,
    r#"repeat 1..2 until "0" { repeat 0..2 until "1 1" { k in 0..1, a[k] in 0..1 } }"#,
    r#"repeat 2 until "0 0" { repeat 2 { a[2] in 0..1 } }"#,
    r#"repeat 1..2 until "a b" { s in /[ab] [ab]/ }"#,
    "n in 0..3; a[n] in -2..2 except 0",
    "n in 1..9; a[n] in {-7, 0, 1, 1000} distinct; op in {1, 2, 5}",
    "n in 1..3; repeat 2 with sum(v) <= 4 { u in 1..n, v in 1..n except {u, 2} }",
    "x in {0.5, 2} digits 1, y in 0..0.3 digits 1 except 0.1, a[2] in 1..4 except 2 sorted",
    "n in 1..9; a[n] in 1..4; require sum(a) <= 6",
    "n in 1..4, k in 0..9; a[n] in 0..3 sorted; require sum(a) == k",
    "n in 1..9; a[n] in 1..6 distinct; require sum(a) <= 9 and sum(a) % 2 == 0",
    "n in 1..4; a[n] in 0..3; require min(a) == 1 and max(a) >= 2; k in min(a)..max(a)",
    "n in 0..6; a[n] in {-1, 1}; require sum(a) == 0",
    "n in 1..4; p[n] in 1..n distinct; require p[1] == 1; i in 1..n, x in 1..p[i]",
    "n in 1..2; k[n] in 0..2; repeat i in 1..n { b[k[i]] in 0..1 }",
    r#"a[3] in 0..2, c[2] in {"x", "y"}; require count(a, 0) == 1 and count(c, "y") >= 1"#,
    r#"n, m in 1..2; repeat n with sum(count(row, "S")) == 1, sum(count(row, "E")) == 1 { row in ".#SE"[m] }"#,
    r#"s in "01"[1..3]; a[i in 1..len(s)] in 0..2 * count(s[i] == "1")"#,
    r#"repeat 3 with sum(count(op == "?")) >= 1 { op in {"+", "?"} }"#,
    "repeat 2 with sum(a) == 4 { n in 1..2; a[n] in 1..3 }",
    "s in /[1-9][0-9]{0,2}/",
    "n in 1..2, s in /yes|no|maybe|(ab){1,2}c?/",
    "n in 0..1, s in /[a ]{0,3}/; repeat 0..2 { t in /[b ]{1,2}/ }",
    "n in 1..5; s in /(ab|c)+/[n]",
    r#"s in /[ab]{1,4}c?/; require count(s, "a") == 2"#,
    "n in 1..3, m in 0..3; repeat m with dag(u, v) { u, v in 1..n }",
    "n in 1..4, m in 0..4; repeat m with dag(u, v), distinct(u, v) { u in 2..n, v in 1..u-1 }",
    "n in 1..3, m in 0..3; repeat m with reachable(v, u) { u, v in 1..n }",
    "n in 1..4; repeat n-1 with tree(u, v), reachable(u, v) { u, v in 0..n-1 }",
    "n in 1..4, m in 0..4; repeat m with dag(u, v), reachable(u, v) { u in 1..n-1, v in u+1..n }",
    "n in 1..3, m in 0..4; repeat m with reachable(u, v), distinct(u, v) { u in 1..n, v in 1..n except u }",
    "n in 1..2, k in 0..9; repeat k with distinct(x, y) { x in 1..n, y in 1..2, w in 0..1 }",
    "k in 1..6; repeat k with distinct(l, r) { l in 1..3, r in l..3 }",
    r#"k in 1..3; repeat k with distinct(s), distinct(x) { s in "ab"[1..2], x in 1..3 }"#,
    r#"n in 0..4; s in "()"[2 * n] balanced"#,
    r#"n in 1..5; s in "()[]"[n] balanced; t in "()"[0..5] balanced; require count(s, "[") <= 1"#,
    r#"n in 2..3, w in 1..n-1 "," s in -1..1 ":" t in "a:"[1..2], x in 0..1"#,
    r#"repeat 1..2 until "0,a 1" { x in 0..1 "," s in /a|b/, y in 0..1 }"#,
    r#"repeat 1..2 until "a-0" { s in "ab"[1..2] "-" x in 0..0.1 digits 1 }"#,
    "n in 1..4, m in 0..3; repeat m with route(u, v) { u, v in 1..n }",
    "n in 1..4, m in 0..3; repeat m with route(v, u), dag(u, v), distinct(u, v) { u, v in 1..n }",
    "n in 2..4, m in 1..4; repeat m with route(u, v), simple(u, v) { u in 1..n-1, v in u+1..n }",
    "n in 1..4; repeat n-1 with tree(u, v), route(u, v) { u, v in 0..n-1 }",
    r#"l, r in 1..2; repeat l with sum(count(s, "S")) == 1, sum(count(s, "E")) == 1 { repeat r { s in ".SE"[2] }; e[0] in 0..0 }"#,
    "t in 1..3; repeat t with sum(k) <= 4, sum(q) <= 3 { q in 0..3; repeat q { k in 1..4; a[k] in 0..0 } }",
    "repeat 2 with sum(m * x) >= 5 { m in 1..2; repeat i in 1..2 with sum(x) <= 3 { x in 0..m + i } }",
    r#"repeat 2 with sum(x) == 1 { repeat 0..2 until "9" { repeat 2 { x in -1..1 } }; y in 0..0 }"#,
    "n in 1..4; repeat n with sorted(x) { x in -1..2, y in 0..1 }",
    "repeat 1..9 with sorted(x), distinct(x) { x in {1, 2, 5, 9}; a[x / 4] in 0..1 }",
    "n in 1..4; repeat n with sorted(x), sorted(y), distinct(x, y), sum(y) <= 4 { x, y in 0..2 }",
    "n in 1..9; repeat n with sorted(x), sum(x) == 7 { x in 1..9 except 3 }",
    "n in 1..9; repeat n with distinct(x), sum(x) == 9 { x in 1..9; require x != 4 }",
    "repeat 1..9 with distinct(k), sum(k) <= 6 { k in 0..9; a[k] in 0..0 }",
    "n in 1..4; repeat n with distinct(x), sorted(x), sum(x) >= 2 { x in -3..3 }",
    "repeat 2 with sum(x) == 9 { k in 1..3; repeat k with distinct(x) { x in 1..4 } }",
    "n in 1..3; repeat n with distinct(x), sum(x) == 6 { y in 0..1, x in y..4 }",
    r#"repeat 2 with sum(len(w)) <= 4 { n in 1..2, w[n] in "ab"[1..3] }"#,
    "n in 0..4; a[n] in -1..2 descending; b[n] in 0..3 distinct descending",
    "n in 1..4; a[n] in 0..4 except 2 descending; require sum(a) == 5",
    "n in 1..4; repeat n with descending(x), sorted(y), distinct(x) { x in {0, 2, 3, 7}, y in 0..1 }",
    "n in 1..9; repeat n with descending(x), sum(x) == 6 { x in 1..9 }",
    "n, m in 0..3; repeat n with distinct(a) { a[m] in 1..4 }",
    "n in 1..3; repeat n with distinct(e) { e[2] in 1..2*n sorted }",
    "n in 5..9; repeat i in 1..n with distinct(x) { x in i..i+1 }",
    "repeat 1..3 with distinct(a), sum(k) <= 3 { k in 0..2, a[k] in 1..4 except 2 }",
    "n, m in 0..4; a[n] in 1..4 distinct; b[m] in 1..4 distinct except a",
    "repeat 2 { a[2] in 1..3; b[1] in 1..3 except a; x in 1..3 except a except b }",
    "n in 1..4; repeat n with distinct(x + y) { x, y in 0..1 }",
    "m in 0..3; repeat m with distinct(min(u, v), max(u, v)) { u, v in 1..2 }",
    r#"repeat i in 1..2 with distinct(len(s), abs(x - i)), distinct(x, sum(a)) { s in "a"[1..2], x in 0..2, a[2] in 0..1 }"#,
    "n, m in 1..3; repeat n with symmetric(a) { a[m] in 0..1 }",
    "n in 1..3; repeat i in 1..n with symmetric(a) { a[n] in 0..2; require a[i] == 0 }",
    r#"n in 1..3; repeat i in 1..n with symmetric(s) { s in "01"[1..3]; require s[i] == "0" }"#,
    "n in 1..3, m in n-1..6; repeat m with connected(x, y), distinct(x, y) { x in 1..n, y in x..n }",
];

fn spec(text: &str) -> Spec {
    Spec::parse(text).unwrap_or_else(|error| panic!("{error}"))
}

fn narrowed(text: &str, ranges: &[&str]) -> Result<Spec> {
    let ranges: Vec<_> = ranges.iter().map(|range| range.parse().unwrap()).collect();
    spec(text).narrowed(&ranges)
}

fn generated(spec: &Spec, seed: u64, size: Size) -> Result<Vec<u8>> {
    let mut input = Vec::new();
    spec.generate(&mut Rng::new(seed, 0), size, &mut input)?;
    Ok(input)
}

fn all_inputs(text: &str) -> HashSet<Vec<u8>> {
    spec(text).enumerate().map(Result::unwrap).collect()
}

#[track_caller]
fn assert_exact(text: &str, mut input: &[u8]) {
    let form = spec(text).validate(&mut input).expect(text);
    assert_eq!(form, Form::Exact, "{text}");
}

fn numbers(input: &[u8]) -> Vec<i64> {
    let tokens = str::from_utf8(input).unwrap().split_ascii_whitespace();
    tokens.map(|token| token.parse().unwrap()).collect()
}

/// An oracle with no solver behind it.
struct Fails<F>(F);

impl<F: FnMut(&[u8]) -> Result<bool>> Oracle for Fails<F> {
    fn fails(&mut self, input: &[u8]) -> Result<bool> {
        self.0(input)
    }

    fn candidates(&mut self, _: &[u8], _: &mut Rng) -> Vec<Vec<u8>> {
        Vec::new()
    }

    fn weight(&mut self, _: &[u8]) -> u64 {
        0
    }
}
