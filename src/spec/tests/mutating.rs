//! Specs with random mistakes in them are refused, or else keep every promise.

use std::collections::HashSet;

use super::{Fails, SMALL_SPECS};
use crate::error::Result;
use crate::rng::Rng;
use crate::spec::{Form, Size, Spec};

fn mutant(rng: &mut Rng) -> String {
    const ODD: [&str; 12] = [
        "0",
        "1",
        "-1",
        "1e18",
        "1.7e38",
        "-1.7e38",
        "n",
        "(2^126-1+2^126)",
        "(-2^126-2^126)",
        "é",
        "\n",
        "\\",
    ];
    let pieces = |rng: &mut Rng| -> Vec<&str> {
        let text = rng.pick(SMALL_SPECS);
        let runs = text
            .as_bytes()
            .chunk_by(|a, b| a.is_ascii_alphanumeric() && b.is_ascii_alphanumeric());
        runs.filter_map(|run| str::from_utf8(run).ok()).collect()
    };
    let mut text = pieces(rng);
    for _ in 0..=rng.below(3) {
        let (at, donor) = (rng.index(text.len()), pieces(rng));
        let from = rng.index(donor.len());
        let odd = rng.pick(&ODD);
        let number = (at..text.len()).find(|&at| text[at].parse::<u8>().is_ok());
        match rng.below(8) {
            0 => text[at] = "",
            1 => text[at] = donor[from],
            2 => drop(text.splice(at..at, donor[from..].iter().copied().take(8))),
            3 => text.push([";", "\n"][from % 2]),
            4 => text[number.unwrap_or(at)] = ["2", "3", "n", "n/2", "n%2", "n*n", "2^n"][from % 7],
            _ => text[number.unwrap_or(at)] = odd,
        }
    }
    text.concat()
}

fn exercise(text: &str, rng: &mut Rng) -> bool {
    let Ok(spec) = Spec::parse(text) else {
        return false;
    };
    let count = spec.count_within(200, &mut 20_000).ok();
    let mut input = Vec::new();
    if count == Some(Some(0))
        || spec
            .try_often(2000, 0, rng, Size::UpTo(4), &mut input)
            .flatten()
            .is_err()
    {
        return false;
    }
    let is_valid = |mut input: &[u8]| matches!(spec.validate(&mut input), Ok(Form::Exact));
    assert!(is_valid(&input), "{text}");
    // A count can take in inputs that are too large to list.
    let is_too_large =
        |input: &Result<_>| matches!(input, Err(it) if it.message.contains("larger than"));
    if let Some(Some(count)) = count.filter(|_| input.len() < 100)
        && let listed = Vec::from_iter(spec.enumerate())
        && !listed.iter().any(is_too_large)
    {
        let all: HashSet<_> = listed.into_iter().map_while(Result::ok).collect();
        assert!(
            all.len() as u64 == count && all.iter().all(|input| is_valid(input)),
            "{text}"
        );
        // The lookahead must rule out nothing that is valid. Decimals have several spellings.
        for _ in 0..if text.contains("digits") { 0 } else { 100 } {
            let (mut edited, byte) = (input.clone(), b"00112345ab \n"[rng.index(12)]);
            let at = rng.below(edited.len() as u64 + 1) as usize;
            edited.splice(at..edited.len().min(at + rng.index(2)), [byte]);
            if is_valid(&edited) {
                assert!(all.contains(&edited), "{text}: {edited:?}");
                input = edited;
            }
        }
    }
    let mut oracle = Fails(|input: &[u8]| {
        assert!(is_valid(input), "{text}");
        Ok(rng.one_in(3))
    });
    spec.shrink(&input, 0, 20, &mut oracle).unwrap();
    true
}

#[test]
fn mutated_specs_are_refused_or_give_valid_inputs() {
    let rng = &mut Rng::new(1, 0);
    // Few graphs meet this condition, so the shrinker must count the generator's failed tries.
    let rare = "n in 1..4, m in 0..4; repeat m with simple(u, v), connected(u, v) \
                { u, v in -1..n; require u - 1 > v }";
    assert!(exercise(rare, rng));
    let worked = (0..1000).filter(|_| exercise(&mutant(rng), rng)).count();
    assert!(worked > 100);
}
