//! Samples as statements give them, and whole sets of inputs from a known spec.

use proptest::prelude::*;

use super::assumptions::widened;
use super::{Inferred, infer};
use crate::error::{ErrorKind, Result};
use crate::rng::Rng;
use crate::spec::{Size, Spec};

fn from_texts(texts: impl IntoIterator<Item = Vec<u8>>) -> Result<Inferred> {
    let named = |(text, number): (Vec<u8>, u32)| (format!("{number}.in"), text.into());
    infer(&Vec::from_iter(texts.into_iter().zip(1..).map(named)))
}

/// `|` ends a line.
fn from_samples(samples: &[&str]) -> Result<Inferred> {
    from_texts(
        samples
            .iter()
            .map(|it| (it.replace('|', "\n") + "\n").into_bytes()),
    )
}

fn generated(spec: &Spec, count: u64) -> impl Iterator<Item = Vec<u8>> {
    (0..count).map(|round| {
        let mut input = Vec::new();
        let size = Size::UpTo(1 + round % 20);
        spec.generate(&mut Rng::new(1, round), size, &mut input)
            .unwrap();
        input
    })
}

fn accepts(spec: &Spec, input: &str) -> bool {
    spec.validate(&mut (input.replace('|', "\n") + "\n").as_bytes())
        .is_ok()
}

/// Samples; inputs that the guess must allow; inputs that it must not.
type Format = (
    &'static [&'static str],
    &'static [&'static str],
    &'static [&'static str],
);

const FORMATS: &[Format] = &[
    // Counts start at 1, and no sign appears that the samples lack.
    (
        &["5|2 -4 3 -1 2", "3|1 2 3"],
        &["1|-1", "1|3", "7|0 0 0 0 0 0 0"],
        &["0|", "1|100", "2|1"],
    ),
    (&["4|7 3 9 3", "3|12 5 8"], &["1|1"], &["1|0", "1|-3"]),
    (
        &["5 2|4 9 1 7 7", "3 3|8 2 6"],
        &["1 1|5", "6 6|1 1 1 1 1 1"],
        &["2 3|1 2"],
    ),
    // Several cases, the first of which has no edges.
    (
        &["3|1|4|1 2|3 1|4 3|3|2 3|1 2"],
        &["1|2|2 1"],
        &["1|3|1 2|2 1", "1|2|1 3"],
    ),
    (
        &["2|3|5 1 4|4|2 2 9 6"],
        &["1|1|3", "3|1|1|1|1|2|9 9"],
        &["2|1|3"],
    ),
    (
        &["2 3|1 0 5|4 4 2", "3 2|1 2|0 3|5 5"],
        &["1 4|0 0 0 0"],
        &["2 1|1 1"],
    ),
    (
        &["3 4|S..#|.#..|...T", "2 3|.S#|T.."],
        &["1 2|TS"],
        &["1 2|SS", "1 3|STx", "1 3|ST"],
    ),
    (&["2 3|101|110", "1 4|1111"], &["2 1|0|1"], &["1 2|12"]),
    (&["4|abba", "6|banana"], &["1|n"], &["2|a", "1|A"]),
    (
        &["5|3 1 5 2 4", "4|2 4 3 1"],
        &["2|2 1"],
        &["2|1 1", "2|1 3"],
    ),
    (&["6|1 3 3 8 15 20", "4|2 2 7 11"], &["2|4 4"], &["2|4 3"]),
    (&["5|1 1 2 2", "4|1 2 1"], &["3|1 2"], &["3|2 1"]),
    (
        &["4 5|1 2 7|2 3 4|3 1 9|4 2 1|1 4 3"],
        &["2 1|2 1 1"],
        &["2 1|1 1 1", "2 1|1 3 1", "3 1|1 2 1"],
    ),
    (
        &["5 3|7 1 9 4 4|1 3|2 2|2 5"],
        &["1 1|3|1 1"],
        &["2 1|1 1|2 1", "2 1|1 1|1 3"],
    ),
    (
        &["5|add 4|add 9|pop|add 2|pop"],
        &["1|pop", "1|add 3"],
        &["1|pop 3", "1|add"],
    ),
    (
        &["4 6|1 2 50|2 1 4|1 4 30|2 2 3|2 1 1|1 1 80"],
        &["2 1|1 2 60"],
        &["2 1|2 1 60"],
    ),
    (&["3|2 5 1|0|3 2 2 4"], &["1|1 3"], &["1|2 3"]),
    (&["4|7|3 8|8 1 0|2 7 4 4"], &["2|1|2 3"], &["2|1|2"]),
    (&["3 4|10 2|6 6|0 0", "1 9|0 0"], &["2 2|0 0"], &["2 2"]),
    (&["3 4|10 2|6 6", "1 9"], &["2 2|3 3"], &["2"]),
    (&["(()())", "()", "(())()"], &["()()"], &[")("]),
    (&["2|0.5 1.25|-3 2.0"], &["1|-0.5 1.75"], &["1|0.5 1.755"]),
    (
        &["123456789012345678901234567890", "7"],
        &["42"],
        &["007", "-1"],
    ),
    (&["the cat sat", "a hat"], &["tea"], &["The"]),
    (
        &["3|ann 4|bob 4|cy 1", "2|dee 2|al 9"],
        &["2|a 1|b 1"],
        &["2|a 1|a 2"],
    ),
    // The number of cases bounds nothing within them.
    (
        &["3|3 1|1 3|2 1|1 2|3 3|2 3|3 1|1 2"],
        &["1|3 1|1 3"],
        &["3|2 1|1 3|2 1|1 2|2 1|1 2"],
    ),
    // Nor does it when it happens to be as large as any vertex.
    (
        &[
            "3|3 2|0 1|2 1|4 3|0 3|1 2|2 0|4 4|0 1|3 2|1 3|2 0",
            "2|2 1|0 1|3 2|2 0|1 2",
        ],
        &["1|4 3|0 3|1 2|2 0"],
        &["3|2 1|0 3|2 1|0 1|2 1|0 1"],
    ),
    // Times, dates and names keep their form.
    (
        &["3|Ann 09:15|Boris 23:59|Cy 00:00"],
        &["1|Bor 12:30"],
        &["1|ann 12:30", "1|Ann 25:10", "1|Ann 12:95", "1|Ann 1:230"],
    ),
    (
        &["3+2+1", "1+1+3+1+3", "2"],
        &["1+2", "3"],
        &["+1", "1++2", "12"],
    ),
    // Flags are not vertices.
    (
        &["3|1 1 0|1 1 1|1 0 0", "2|1 0 0|0 1 1"],
        &["1|0 1 1"],
        &["3|2 1 0|1 1 1|1 0 0", "3|0 2 1|1 1 1|1 0 0"],
    ),
    // Events come in order of time.
    (
        &["4|3 7|8 2|15 2|40 9", "4|5 1|9 30|11 4|12 4"],
        &["2|4 1|6 1"],
        &["2|6 1|4 1"],
    ),
    // A value within a case follows that case's size, however few the cases.
    (
        &["4|5 3|1 4 2 5 3|1 1|1|6 2|2 1 4 3 6 5|3 3|3 1 2"],
        &["1|3 3|1 2 3"],
        &["1|2 3|1 2"],
    ),
    // The root's parent is no value like the others.
    (
        &["5|-1 1 1 3 2", "4|-1 1 2 2"],
        &["2|-1 1"],
        &["2|1 1", "3|-1 1 -1"],
    ),
    // Three vertices do not make a matrix of the edges.
    (
        &["3 5|1 2 8|2 3 1|1 3 9|3 1 6|2 1 4"],
        &["2 1|1 2 7"],
        &["2 1|1 2"],
    ),
    // A row of a grid may look like a number.
    (&["2 3|..6|3..", "2 4|2363|.2.."], &["1 2|6."], &["1 2|6.."]),
    (
        &["3|1 2 3 4 5 6 7 8|9 1 1 2 3 4 5 6"],
        &["1|1 2|3 4"],
        &["2|1 2 3 4"],
    ),
    // A setting that is never small may not be allowed to be.
    (&["120 3", "150 1"], &["130 2"], &["5 2"]),
    (&["6|2", "41|3"], &["9|2"], &["9|1"]),
    // A few numbers are a few different things, on one line or on several.
    (
        &["2 400 3 700 2", "4 250 6 120 3", "47 310 29 260 11"],
        &["4 300 5 200 2"],
        &["400 2 700 3 2"],
    ),
    (
        &["0|80|1|9000", "0|5|1|9000", "3|20|8|7"],
        &["0|20|1|50"],
        &["9000|0|0|0"],
    ),
    // The rows of a grid share one alphabet, and even a tiny grid has one start.
    (
        &[
            "3 3|P..|...|..Q",
            "3 4|P#..|....|..#Q",
            "3 6|P..#..|.Q.2..|..k#..",
        ],
        &["1 2|QP"],
        &["1 3|PPQ"],
    ),
    (
        &["2 2|S.|.#", "1 3|#S.", "2 1|S|."],
        &["1 1|S"],
        &["1 2|SS"],
    ),
    // Sections come in the order of their counts: here a tree, and then queries.
    (
        &[
            "5 4|1 2|1 3|3 4|3 5|5 2|4 2|2 1|3 1",
            "4 2|1 2|1 3|3 4|2 4|4 1",
        ],
        &["3 1|1 2|1 3|3 1"],
        &["3 1|1 2|1 2|1 3"],
    ),
    // An array, and then a matrix of smaller numbers.
    (
        &["3|70 40 90|1 8 2|6 3 4|5 9 1", "2|300 100|2 7|9 4"],
        &["2|200 100|1 1|1 1"],
        &["2|1 1|1 1|200 100"],
    ),
    // The size after the height is the width, whatever follows it.
    (
        &["3 3 2|12 4 6|1 7 5|9 8 2"],
        &["1 1 1|5"],
        &["1 1 1|5 5 5"],
    ),
    // Three sections, of which one can be empty.
    (
        &[
            "4|0 1 3|1 2 2|1 3 1|0|6|0 1|0 2|0 3|1 2|1 3|2 3",
            "4|0 1 3|1 2 2|1 3 1|1|2 3 1|6|0 1|0 2|0 3|1 2|1 3|2 3",
            "4|0 1 3|1 2 2|1 3 1|2|2 3 1|1 2 1|6|0 1|0 2|0 3|1 2|1 3|2 3",
        ],
        &["2|0 1 1|0|1|0 1"],
        &["2|0 1 1|1|1|0 1"],
    ),
    (&["2|40 7|-3 90"], &["2|5 8|5 9"], &["2|5 8|5 8"]),
    // A sign stays one letter long, and a word that every sample has is a keyword.
    (
        &["5 5|1 3 <|2 3 >|3 5 =|3 4 ?|2 5 !"],
        &["4 4|1 2 <|2 3 >|3 4 =|2 4 ?"],
        &["4 4|1 2 <|2 3 >|3 4 =<|2 4 ?"],
    ),
    (
        &["3|count|4 9 2", "2|count|7 7"],
        &["1|count|4"],
        &["1|cot|4"],
    ),
    // Four cases do not make the rows in them four wide.
    (
        &["4|2 5|1 0 3 2|0 4 1 1|3 3|2 0 2 1|1 1 0 2|2 4|0 3 1 1|1 2 0 0|1 2|0 1 0 1|0 0 1 1"],
        &["1|2 2|0 1 0 1|0 0 1 1"],
        &["1|1 1|0|0"],
    ),
    // One sample of several cases does not bound them by their number.
    (&["4|3|1|4|2"], &["1|3"], &["2|3"]),
    (&["3|2|1 2|3|3 1 2|1|2"], &["1|3|1 1 2"], &["1|3|1 1"]),
    // A few numbers of which the first happens to count the rest are no array.
    (&["3 10 3 3", "3 10 1 3"], &["3 10 2 3"], &["1 5"]),
    // Single letters share an alphabet, and what is sorted without a tie rises strictly.
    (&["R G|B R"], &["G R|R B"], &["GG R|R B"]),
    (
        &["7|2 5 11 19 20 47 80", "6|3 4 9 30 61 77"],
        &["2|4 9"],
        &["2|4 4"],
    ),
    // A word that is seen once is no keyword.
    (&["abba 3"], &["ab 3"], &["ab"]),
    // A whole square on one line.
    (&["2|5 8 1 6", "3|4 9 2 3 5 7 8 1 6"], &["1|5"], &["2|5 8"]),
    // There is no telling which side is which.
    (&["3 3|..#|#..|..."], &["1 1|#"], &["1 2|..", "2 1|.|."]),
];

#[test]
fn samples_give_the_format_that_a_reader_would_see() {
    let mut faults = Vec::new();
    for (samples, valid, invalid) in FORMATS {
        let Inferred { text, spec, .. } = from_samples(samples).unwrap();
        let refused = valid.iter().filter(|it| !accepts(&spec, it));
        let wrong = refused.chain(invalid.iter().filter(|it| accepts(&spec, it)));
        faults.extend(wrong.map(|input| format!("{input:?} is misjudged by\n{text}")));
        assert_eq!(generated(&spec, 20).count(), 20);
    }
    assert!(faults.is_empty(), "{}", faults.join("\n"));
}

#[test]
fn a_guess_from_a_generators_outputs_gives_only_what_the_generator_could() {
    for truth in [
        "n in 1..20, k in 1..n; a[n] in -1e9..1e9",
        "t in 1..5; repeat t { n in 1..9; a[n] in 1..n distinct; s in \"ab\"[n] }",
        "n in 2..20; repeat n - 1 with tree(u, v) { u, v in 1..n, w in 1..100 }",
        "n in 2..9, m in 1..20; repeat m with simple(u, v), connected(u, v) { u, v in 0..n - 1 }",
        "n, m in 1..9; repeat n { a[m] in {-1, 1, 5} }",
        "n, q in 1..20; a[n] in 0..99 sorted; repeat q { l in 1..n, r in l..n }",
        "n, q in 1..20; repeat q { op in 1..2, if op == 1 { i in 1..n, x in 0..999 } else { l in 1..n, r in l..n } }",
        "n in 1..20; repeat n with sorted(x) { x in 0..999, y in 1..9 }",
        "n in 2..20; p[i in 2..n] in 1..i - 1",
        "n in 1..9; a[2 * n] in -3..3 except 0",
        "n in 2..20; require n % 2 == 0; s in \"()\"[n] balanced",
        "repeat 1..9 until \"0\" { n in 1..9; a[n] in 1..50 }",
    ] {
        let spec = Spec::parse(truth).unwrap();
        let guess = from_texts(generated(&spec, 200)).unwrap();
        for input in generated(&guess.spec, 100) {
            let validated = spec.validate(&mut &input[..]);
            assert!(validated.is_ok(), "{truth}\n{}{validated:?}", guess.text);
        }
    }
}

#[test]
fn a_large_test_corrects_a_shape_that_the_small_ones_allowed() {
    let large = format!("3000|{}", "7 ".repeat(3000));
    let spec = from_samples(&["1|5", "1|8", &large]).unwrap().spec;
    assert!(accepts(&spec, "2|5 8"));
}

#[test]
fn like_the_samples_is_narrower_than_the_printed_guess_and_contests_are_wider() {
    let guess = from_samples(&["4|7 3 9 2", "3|12 5 8"]).unwrap();
    let narrowest = guess.assuming(&[]).unwrap();
    let all = Vec::from_iter(0..guess.assumptions.len());
    let widest = guess.assuming(&all).unwrap();
    for (input, expected) in [
        ("3|2 12 7", [true, true, true]),
        ("3|7 7 7", [false, true, true]),
        ("1|7", [false, true, true]),
        ("3|7 1000000000 2", [false, false, true]),
    ] {
        let specs = [&narrowest, &guess.spec, &widest];
        assert_eq!(specs.map(|it| accepts(it, input)), expected, "{input}");
    }
}

#[test]
fn sizes_that_grow_to_those_of_contests_do_not_multiply() {
    for (samples, expected) in [
        (&["3|7 1 9", "2|8 8"][..], &["n in 1..2e5"][..]),
        (&["2 3|.#.|##.", "1 4|.#.."], &["n, m in 1..1000"]),
        (&["2|ab cde", "3|a bb cab"], &["n in 1..1000", "[1..1000]"]),
        (
            &["2|3|5 1 4|4|2 2 9 6"],
            &["t in 1..1e4", "sum(n) <= 200000", "n in 1..2e5"],
        ),
        (
            &["2|2 3|.#.|##.|1 4|.#..", "1|3 2|..|#.|.#"],
            &["t in 1..50", "sum(n) <= 1000, sum(m) <= 1000"],
        ),
    ] {
        let guess = from_samples(samples).unwrap();
        let text = widened(&guess.draft, &Vec::from_iter(&guess.assumptions));
        assert!(expected.iter().all(|it| text.contains(it)), "{text}");
        let (spec, mut input) = (Spec::parse(&text).unwrap(), Vec::new());
        spec.generate(&mut Rng::new(1, 1), Size::Largest, &mut input)
            .unwrap();
        assert!(input.len() < 5_000_000, "{text}");
    }
}

#[test]
fn a_blank_line_that_every_sample_has_is_generated() {
    let spec = from_samples(&["2||1 5|4|2 2", "3||7 1 2|1|4 4 4"])
        .unwrap()
        .spec;
    assert!(generated(&spec, 5).all(|it| it.split(|&byte| byte == b'\n').nth(1) == Some(b"")));
}

#[test]
fn where_nothing_fits_the_line_is_named() {
    let error = from_samples(&["3|1 2 3", "4|5 6 7 8", "5||1 2"])
        .err()
        .unwrap();
    assert_eq!((error.path.as_deref(), error.line), (Some("3.in"), Some(3)));
    assert!(error.message.contains("\"1 2\""), "{error}");
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 150,
        rng_seed: proptest::test_runner::RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    /// `infer` checks its own guess, and would say that it needs correcting.
    #[test]
    fn any_text_gives_a_spec_or_names_what_does_not_fit(
        samples in prop::collection::vec(
            r#"((([0-3]|[0-3]|[0-9]|-[1-9]|0[01]|[ab]{1,3}|1\.5|9{25}|["\\/#-]) ){0,3}\|){0,5}"#,
            1..3,
        ),
    ) {
        let samples: Vec<&str> = samples.iter().map(String::as_str).collect();
        if let Err(error) = from_samples(&samples) {
            prop_assert!(error.kind == ErrorKind::Usage && !error.message.contains("this guess"), "{error}");
        }
    }
}
