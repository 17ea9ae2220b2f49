//! The kinds of input that tests should have. Each stands for a wrong program that nobody wrote.
//!
//! A short solution has few mutants, and one or two inputs fail them all. Real mistakes also hide
//! at the spec's bounds, in large inputs, and behind special answers such as -1. Most random inputs
//! have such an answer, and say nothing of the solution's main work, so the others are sought out.

use std::cmp::Reverse;
use std::collections::{BTreeMap, HashMap};

use super::inputs::profile::{Norms, Profile};
use super::table::{Row, Table};
use crate::error::Result;
use crate::judge::Case;

/// Tests for kinds of input are added only while the proposed tests are fewer than this.
const MOST_TESTS: usize = 10;
/// A test with one of few answers tells little, since a wrong program may well give the same.
const MOST_YES_OR_NO_TESTS: usize = 24;
/// An input with no more different values than this has little but its sizes and one other.
const EQUAL_VALUES: usize = 2;

/// In the order in which they get their tests.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Urgency {
    LargeInput,
    Extreme,
    /// Each answer, at each size, gets its first such test before any gets its second.
    Turn(usize),
    CommonAnswer,
    /// A wrong idea has no mutant, and is likeliest to show where the solution has most to do.
    NewAnswer(Reverse<u64>),
}

/// Unless the tests `are_weak`, or one of few answers has no large test, they are left as their
/// setter made them.
pub fn cover_kinds(
    table: &mut Table,
    profiles: &[Profile],
    are_weak: bool,
    confirm: impl Fn(&mut Case) -> Result<bool>,
) -> Result<()> {
    let norms = Norms::among(profiles);
    let is_tested = |input: &usize| *input < table.stored() || table.chosen.contains(input);
    let untested = kinds_among(profiles, &norms)
        .into_iter()
        .filter(|it| !it.1.iter().any(is_tested));
    let (kinds, mut rows): (Vec<_>, Vec<_>) =
        untested.map(|(kind, it)| (kind, Row::imagined(it))).unzip();
    let lacks_large = kinds.iter().any(|it| it.0 == Urgency::LargeInput);
    let room = match norms.has_few_answers {
        true if are_weak || lacks_large => MOST_YES_OR_NO_TESTS,
        false if are_weak => MOST_TESTS,
        _ => 0,
    };
    table.cover(&mut rows, room, confirm)?;
    for ((urgency, words), row) in kinds.into_iter().zip(rows) {
        if let Some(at) = row.first_failure(&table.chosen) {
            let gaps = &mut table.candidate(table.chosen[at]).gaps;
            let is_spare = matches!(urgency, Urgency::NewAnswer(_));
            gaps.extend((gaps.is_empty() || !is_spare).then_some(words));
        }
    }
    Ok(())
}

/// Each kind, in words, with the inputs that are of it, the longest first.
fn kinds_among(profiles: &[Profile], norms: &Norms) -> BTreeMap<(Urgency, String), Vec<usize>> {
    let is_telling = |it: &Profile| norms.has_few_answers || !norms.is_common(it);
    let middling = profiles
        .iter()
        .filter(|it| is_telling(it) && !norms.is_large(it));
    let mut sizes = Vec::from_iter(middling.map(|it| it.size));
    sizes.sort_unstable();
    let thirds = [1, 2].map(|it| sizes.get(sizes.len() * it / 3).copied().unwrap_or(0));
    sizes.dedup();
    let largest = profiles.iter().map(|it| it.magnitude).fold(0.0, f64::max);

    let (mut kinds, mut turns) = (BTreeMap::<_, Vec<usize>>::new(), HashMap::new());
    let (mut longest_first, mut longest_with) =
        (Vec::from_iter(profiles.iter().enumerate()), HashMap::new());
    longest_first.sort_by_key(|(_, it)| Reverse(it.bytes));
    for (input, profile) in longest_first {
        let mut add =
            |urgency, words: String| kinds.entry((urgency, words)).or_default().push(input);
        (profile.bounds.iter()).for_each(|it| add(Urgency::Extreme, it.clone()));
        if largest > 0.0 && profile.magnitude >= largest {
            add(Urgency::Extreme, "the largest answer found".to_owned());
        }
        let (start, side) = (&profile.answer_start, norms.side(profile));
        let (is_large, is_uncommon) = (
            norms.is_large(profile),
            is_telling(profile) && side.is_none(),
        );
        let answer = match is_uncommon {
            true => "an uncommon answer".to_owned(),
            false => format!("the answer `{start}`"),
        };
        if is_large && (side.is_some() || is_uncommon) {
            add(Urgency::LargeInput, format!("a large input with {answer}"));
        } else if is_telling(profile) {
            let size = ["tiny", "small", "medium"][thirds.partition_point(|&it| it < profile.size)];
            add(Urgency::Turn(0), format!("a {size} input with {answer}"));
        } else {
            add(
                Urgency::CommonAnswer,
                format!("the common answer `{start}`"),
            );
        }
        if norms.has_few_answers && sizes.iter().take(3).any(|&it| it == profile.size) {
            add(
                Urgency::Turn(1),
                format!("{} values with {answer}", profile.size),
            );
        } else if norms.has_few_answers && profile.variety <= EQUAL_VALUES {
            add(Urgency::Turn(1), format!("equal values with {answer}"));
        }
        if let Some(note) = profile.note {
            let turn = *turns
                .entry((side, is_large, note))
                .and_modify(|it| *it += 1)
                .or_insert(0);
            let size = if is_large { "large" } else { "small" };
            if norms.has_few_answers || is_large && turn == 0 {
                add(
                    Urgency::Turn(turn),
                    format!("a {size} {note} with {answer}"),
                );
            }
        }
        if is_uncommon {
            let longest = *longest_with.entry(start).or_insert(profile.bytes);
            add(
                Urgency::NewAnswer(Reverse(longest)),
                format!("the new answer `{start}`"),
            );
        }
    }
    kinds
}
