//! The kinds of input that tests should have. Each stands for a wrong program that nobody wrote.
//!
//! A short solution has few mutants, and one or two inputs fail them all. Real mistakes also hide
//! at the spec's bounds, in large inputs, and behind special answers such as -1. Most random inputs
//! have such an answer, and say nothing of the solution's main work, so the others are sought out.

use std::cmp::Reverse;
use std::collections::{BTreeMap, HashMap};

use Urgency::{CommonAnswer, Extreme, LargeInput, NewAnswer, Turn};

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
    let mut kinds = kinds_among(profiles, &norms);
    kinds.retain(|_, inputs| !inputs.iter().any(is_tested));
    let mut rows = Vec::from_iter(kinds.values().cloned().map(Row::imagined));
    let lacks_large = kinds.keys().any(|it| it.0 == LargeInput);
    let room = match norms.has_few_answers {
        true if are_weak || lacks_large => MOST_YES_OR_NO_TESTS,
        false if are_weak => MOST_TESTS,
        _ => 0,
    };
    table.cover(&mut rows, room, confirm)?;
    for ((urgency, words), row) in kinds.into_keys().zip(rows) {
        if let Some(at) = row.first_failure(&table.chosen) {
            let gaps = &mut table.candidate(table.chosen[at]).gaps;
            let is_spare = matches!(urgency, NewAnswer(_));
            gaps.extend((gaps.is_empty() || !is_spare).then_some(words));
        }
    }
    Ok(())
}

/// Each kind, in words, with the inputs that are of it, the longest first.
fn kinds_among(profiles: &[Profile], norms: &Norms) -> BTreeMap<(Urgency, String), Vec<usize>> {
    let has_few = norms.has_few_answers;
    let is_worth_a_turn = |it: &&Profile| has_few || !norms.is_common(it);
    let middling = profiles.iter().filter(is_worth_a_turn);
    let mut sizes = Vec::from_iter(middling.filter(|it| !norms.is_large(it)).map(|it| it.size));
    sizes.sort_unstable();
    let thirds = [1, 2].map(|it| sizes.get(sizes.len() * it / 3).copied().unwrap_or(0));
    sizes.dedup();
    let largest = profiles.iter().map(|it| it.magnitude).fold(0.0, f64::max);

    let mut kinds = BTreeMap::<_, Vec<usize>>::new();
    let mut turns = HashMap::new();
    let mut longest_with = HashMap::new();
    let mut longest_first = Vec::from_iter(profiles.iter().enumerate());
    longest_first.sort_by_key(|(_, it)| Reverse(it.bytes));
    for (input, profile) in longest_first {
        let mut add = |urgency, words| kinds.entry((urgency, words)).or_default().push(input);
        (profile.bounds.iter()).for_each(|it| add(Extreme, it.clone()));
        if largest > 0.0 && profile.magnitude >= largest {
            add(Extreme, "the largest answer found".to_owned());
        }
        let start = &profile.answer_start;
        let side = norms.side(profile);
        let size = profile.size;
        let is_uncommon = is_worth_a_turn(&profile) && side.is_none();
        let is_large = norms.is_large(profile);
        let answer = match is_uncommon {
            true => "an uncommon answer".to_owned(),
            false => format!("the answer `{start}`"),
        };
        if is_large && (side.is_some() || is_uncommon) {
            add(LargeInput, format!("a large input with {answer}"));
        } else if is_worth_a_turn(&profile) {
            let size = ["tiny", "small", "medium"][thirds.partition_point(|&it| it < size)];
            add(Turn(0), format!("a {size} input with {answer}"));
        } else {
            add(CommonAnswer, format!("the common answer `{start}`"));
        }
        if has_few && sizes.iter().take(3).any(|&it| it == size) {
            add(Turn(1), format!("{size} values with {answer}"));
        } else if has_few && profile.variety <= EQUAL_VALUES {
            add(Turn(1), format!("equal values with {answer}"));
        }
        if let Some(note) = profile.note {
            let turn = turns.entry((side, is_large, note)).or_insert(0);
            let size = if is_large { "large" } else { "small" };
            if has_few || is_large && *turn == 0 {
                add(Turn(*turn), format!("a {size} {note} with {answer}"));
            }
            *turn += 1;
        }
        if is_uncommon {
            let length = Reverse(*longest_with.entry(start).or_insert(profile.bytes));
            add(NewAnswer(length), format!("the new answer `{start}`"));
        }
    }
    kinds
}
