//! The kinds of input that tests should have. Each stands for a wrong program that nobody wrote.
//!
//! A short solution has few mutants, and one or two inputs fail them all. Real mistakes also hide
//! at the spec's bounds, in large inputs, and behind special answers such as -1. Most random inputs
//! have such an answer, and say nothing of the solution's main work, so the others are sought out.

use std::cmp::Reverse;
use std::collections::{BTreeMap, HashMap};

use super::inputs::profile::{Norms, Profile};
use super::table::Row;

/// An input with no more different values than this has little but its sizes and one other.
const EQUAL_VALUES: usize = 2;

/// In the order in which they get their tests.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Urgency {
    LargeInput,
    Extreme,
    /// Each answer, at each size, gets its first such test before any gets its second.
    Turn(usize),
    CommonAnswer,
    /// A wrong idea has no mutant, and is likeliest to show where the solution has most to do.
    NewAnswer(Reverse<u64>),
}

pub struct Kind<'a> {
    pub urgency: Urgency,
    pub words: String,
    /// Its offers are the inputs of this kind, the longest first.
    pub row: Row<'a>,
}

/// The kinds that none of the `tested` inputs is of, the most urgent first.
pub fn untested<'a>(profiles: &[Profile], norms: &Norms, tested: &[usize]) -> Vec<Kind<'a>> {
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
    kinds.retain(|_, inputs| !inputs.iter().any(|it| tested.contains(it)));
    let kind = |((urgency, words), inputs)| Kind {
        urgency,
        words,
        row: Row::imagined(inputs),
    };
    kinds.into_iter().map(kind).collect()
}
