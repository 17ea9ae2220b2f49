//! Random inputs hold what a setter would try. Under uniform draws, each of these would come up
//! in fewer than one input in ten thousand.

use super::{generated, numbers, spec};
use crate::spec::{Size, Spec};

/// Of 1,000 inputs.
fn how_many(spec: &Spec, size: Size, is_wanted: impl Fn(&[u8]) -> bool) -> usize {
    let inputs = (0..1000).map(|seed| generated(spec, seed, size).unwrap());
    inputs.filter(|input| is_wanted(input)).count()
}

fn assert_comes_up(text: &str, least: usize, is_wanted: impl Fn(&[i64]) -> bool) {
    let found = how_many(&spec(text), Size::Largest, |input| {
        is_wanted(&numbers(input))
    });
    assert!(found >= least, "{text}: {found}");
}

#[test]
fn long_arrays_are_often_wholly_in_order() {
    let rises = |a: &[i64]| a.is_sorted() && a[0] < a[a.len() - 1];
    let falls = |a: &[i64]| rises(&a.iter().rev().copied().collect::<Vec<_>>());
    for text in ["a[100] in -1e9..1e9", "p[100] in 1..100 distinct"] {
        assert_comes_up(text, 80, rises);
        assert_comes_up(text, 80, falls);
        assert_comes_up(text, 80, |a| {
            (20..80).any(|top| rises(&a[..top]) && falls(&a[top..]))
        });
    }
    assert_comes_up("a[100] in -1e9..1e9", 80, |a| {
        a.iter().all(|&item| item == a[0])
    });
}

#[test]
fn squares_powers_and_primes_come_up_with_their_neighbours() {
    let is_square = |n: i64| n.isqrt().pow(2) == n;
    let is_prime = |n: i64| n > 1000 && (2..=n.isqrt()).all(|factor| n % factor != 0);
    let large = "n in 1..1e18";
    assert_comes_up(large, 5, |n| n[0] > 1 << 53 && is_square(n[0]));
    assert_comes_up(large, 5, |n| n[0] > 1 << 53 && is_square(n[0] + 1));
    assert_comes_up(large, 2, |n| {
        n[0] > 1 << 20
            && [3i64, 5, 7]
                .iter()
                .any(|base| base.pow(n[0].ilog(*base)) == n[0])
    });
    assert_comes_up("n in 1..1e12", 5, |n| {
        is_square(n[0]) && is_prime(n[0].isqrt())
    });
}

#[test]
fn values_add_up_to_an_earlier_one_or_to_a_modulus() {
    let has_pair = |a: &[i64], sum| {
        a.windows(2)
            .any(|pair| pair[0] + pair[1] == sum && pair[0] > 99 && pair[1] > 99)
    };
    assert_comes_up("k in 1..1e9; a[9] in 1..1e9", 3, |input| {
        has_pair(&input[1..], input[0])
    });
    assert_comes_up("a[9] in 1..1e9", 3, |a| has_pair(a, 1_000_000_007));
    assert_comes_up("a[9] in 1..1e9; k in 1..1e10", 3, |input| {
        input[..9].iter().sum::<i64>() == input[9]
    });
}

#[test]
fn words_are_often_periodic_or_palindromes() {
    let spec = spec(r#"s in "a-z"[60]"#);
    let has_period = |word: &[u8], period: usize| word[period..60] == word[..60 - period];
    let periodic =
        |word: &[u8]| !has_period(word, 1) && (2..30).any(|period| has_period(word, period));
    let mirrored =
        |word: &[u8]| !has_period(word, 1) && word[..60].iter().eq(word[..60].iter().rev());
    assert!(how_many(&spec, Size::Largest, periodic) > 50);
    assert!(how_many(&spec, Size::Largest, mirrored) > 15);
}

#[test]
fn far_apart_points_are_collinear_or_at_right_angles() {
    let sides = |p: &[i64]| [p[2] - p[0], p[3] - p[1], p[4] - p[0], p[5] - p[1]];
    let is_slanted = |[a, b, c, d]: [i64; 4]| {
        [a, b, c, d, a.abs() - b.abs()]
            .iter()
            .all(|side| side.abs() > 999)
    };
    for text in [
        "repeat 3 { x, y in -1e9..1e9 }",
        "a, b, c, d, e, f in -1e9..1e9",
    ] {
        assert_comes_up(
            text,
            5,
            |p| matches!(sides(p), all @ [a, b, c, d] if is_slanted(all) && a * d == b * c),
        );
        assert_comes_up(
            text,
            1,
            |p| matches!(sides(p), all @ [a, b, c, d] if is_slanted(all) && a * c == -b * d),
        );
    }
}

#[test]
fn hints_come_up_where_the_bounds_allow_them() {
    let spec = spec("x in 1..1e9, y in 1..99").with_hints(&[123_456_789]);
    assert!(
        how_many(&spec, Size::Largest, |input| input
            .starts_with(b"123456789 "))
            > 30
    );
    assert_eq!(
        how_many(&spec, Size::Largest, |mut input| spec
            .validate(&mut input)
            .is_err()),
        0
    );
}
