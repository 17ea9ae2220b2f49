use std::collections::HashSet;
use std::io;

use super::{CASES, PAINTER, TREE, assert_exact, generated, numbers, spec};
use crate::rng::Rng;
use crate::spec::Size;

#[test]
fn the_largest_inputs_are_valid_and_reach_their_bounds() {
    let texts = [
        TREE,
        "n in 1..2e5; repeat n-1 with tree(u, v) { u in 1..n-1, v in u+1..n }",
        "m in 1..2e5; repeat m with simple(u, v) { u in 1..1e4, v in 10001..2e4 }",
        "m in 1..2e5; repeat m with simple(u, v) { u in 1..632, v in u+1..633 }",
        "n in 1..2e5; p[n] in 1..n distinct",
        "n in 1..2e5; a[n] in -1e30..1e30 sorted",
        "n in 1..2e5; repeat n { l, r in 1..n; require l < r }",
        "m in 1..2e5; repeat m with simple(u, v), connected(u, v) { u in 1..633, v in u..633 }",
    ];
    for text in texts {
        let input = generated(&spec(text), 1, Size::Largest).unwrap();
        assert!(input.starts_with(b"200000\n"), "{text}");
        assert_exact(text, &input);
    }
}

#[test]
fn a_budget_is_spent_in_full_on_one_block_or_on_many() {
    let spec = spec("t in 1..100; repeat t with sum(n) <= 2000 { n in 1..2000; a[n] in 0..0 }");
    let mut counts = HashSet::new();
    for seed in 0..30 {
        let input = numbers(&generated(&spec, seed, Size::Largest).unwrap());
        assert_eq!(input[1..].iter().sum::<i64>(), 2000);
        counts.insert(input[0]);
    }
    assert!(counts.contains(&1) && counts.contains(&100));
}

#[test]
fn sizes_stay_small_while_values_use_their_whole_range() {
    let spec = spec("k in 0..17, x in 1..1e18; a[2^k] in -1e9..1e9");
    let inputs: Vec<_> = (0..200)
        .map(|seed| numbers(&generated(&spec, seed, Size::UpTo(8)).unwrap()))
        .collect();
    assert_eq!(inputs.iter().map(|input| input[0]).max(), Some(3));
    let share = |test: fn(&[i64]) -> bool| inputs.iter().filter(|input| test(input)).count();
    assert!(share(|input| input[1] > 10i64.pow(17)) > 20);
    assert!(share(|input| input[1] < 1000) > 20);
    assert!(share(|input| input[2..].contains(&-1_000_000_000)) > 5);
    assert!(share(|input| input[2..].contains(&0)) > 5);
}

#[test]
fn trees_include_paths_and_stars() {
    let highest_degree = |seed| {
        let spec = spec("repeat 29 with tree(u, v) { u, v in 1..30 }");
        let ends = numbers(&generated(&spec, seed, Size::Largest).unwrap());
        (1..=30)
            .map(|vertex| ends.iter().filter(|&&end| end == vertex).count())
            .max()
    };
    let degrees: HashSet<_> = (0..50).filter_map(highest_degree).collect();
    assert!(degrees.contains(&2) && degrees.contains(&29));
}

#[test]
fn the_largest_size_is_the_largest_count_or_length() {
    let sizes = [PAINTER, CASES, "n in 1..1e18", r#"s in "a"[1..70]"#]
        .map(|text| spec(text).largest_size());
    assert_eq!(sizes, [15, 200_000, 1, 70]);
}

#[test]
fn a_seed_fixes_the_input() {
    let input = |seed| generated(&spec(TREE), seed, Size::UpTo(500)).unwrap();
    assert_eq!(input(7), input(7));
    assert_ne!(input(7), input(8));
}

#[test]
fn a_spec_that_cannot_be_satisfied_says_so() {
    let texts = [
        "n in 6..9; a[n] in 1..5 distinct",
        "n in 1..1e9; require n < 0",
        "n in 1..2e5; repeat n with tree(u, v) { u, v in 1..n }",
        "repeat 9 with sum(n) <= 8 { n in 1..9 }",
        "repeat 9 { repeat 9 { repeat 9 { a, b in 1..1e9; require 2*a == 2*b + 1 } } }",
    ];
    for text in texts {
        let error = generated(&spec(text), 0, Size::UpTo(5)).unwrap_err();
        assert!(
            error.message.starts_with("the spec cannot be satisfied"),
            "{text}: {error}"
        );
    }
}

#[test]
fn an_input_too_large_to_store_is_refused() {
    let texts = [
        "n in 1..1e18; a[n] in 0..1",
        r#"repeat 1e5 { row in "ab"[1e5] }"#,
        "a[4e8] in 1e8..1e9",
    ];
    for text in texts {
        let outcome = spec(text).generate(&mut Rng::new(0, 0), Size::Largest, &mut io::sink());
        assert!(
            outcome.unwrap_err().message.contains("larger than"),
            "{text}"
        );
    }
}

#[test]
fn a_spec_whose_smallest_input_is_too_large_is_refused_before_anything_is_written() {
    let spec = spec(&format!(
        "{}x in 1..1{}",
        "repeat 2 {".repeat(31),
        "}".repeat(31)
    ));
    let mut no_room: &mut [u8] = &mut [];
    let drawn = spec.generate(&mut Rng::new(0, 0), Size::Smallest, &mut no_room);
    for error in [
        drawn.unwrap_err(),
        spec.enumerate().next().unwrap().unwrap_err(),
    ] {
        assert!(
            error.message.starts_with("even the smallest input"),
            "{error}"
        );
    }
}

#[test]
fn endless_blocks_with_nothing_in_them_are_refused() {
    let spec = spec("repeat 1e9 { repeat 1e9 { require 1 < 2 } }");
    let error = generated(&spec, 0, Size::Largest).unwrap_err();
    assert!(error.message.contains("blocks with nothing in them"));
}

#[test]
fn large_values_just_below_a_power_of_two_come_up() {
    let spec = spec("n in 1..1e18");
    let mut values =
        (0..2000).map(|seed| numbers(&generated(&spec, seed, Size::UpTo(8)).unwrap())[0]);
    assert!(values.any(|n| n > 1 << 49 && n & (n + 1) == 0));
}

#[test]
fn an_input_too_long_to_keep_from_its_rehearsal_comes_out_whole() {
    let spec = spec("n in 1..9; require n == 4; a[5e5] in 1e35..1e35");
    let item = format!("1{} ", "0".repeat(35));
    let expected = format!("4\n{}\n", item.repeat(500_000).trim_end());
    assert!(generated(&spec, 0, Size::Largest).unwrap() == expected.as_bytes());
}
