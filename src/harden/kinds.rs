//! The kinds of input that tests should have. Each stands for a wrong program that nobody wrote.
//!
//! A short solution has few mutants, and one or two inputs fail them all. Real mistakes also hide
//! at the spec's bounds, in large inputs, and behind special answers such as -1. Most random inputs
//! have such an answer, and say nothing of the solution's main work, so the others are sought out.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use super::inputs::Inputs;
use super::inputs::profile::{Norms, Profile};
use super::table::Row;

/// In the order in which they get their tests.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
pub enum Kind {
    LargeWithUncommonAnswer,
    LargestAnswer,
    Bound(String),
    LargeWithAnswer(String),
    /// The third, by size, of the inputs with such an answer that are not large.
    UncommonAnswer(usize),
    CommonAnswer(String),
    /// A wrong idea has no mutant, and is likeliest to show where the solution has most to do.
    NewAnswer(Reverse<u64>, String),
}

impl Kind {
    pub fn words(&self) -> String {
        match self {
            Self::LargeWithUncommonAnswer => "a large input with an uncommon answer".to_owned(),
            Self::LargestAnswer => "the largest answer found".to_owned(),
            Self::Bound(bound) => bound.clone(),
            Self::LargeWithAnswer(answer) => format!("a large input with the answer `{answer}`"),
            Self::UncommonAnswer(third) => {
                let size = ["tiny", "small", "medium"][*third];
                format!("a {size} input with an uncommon answer")
            }
            Self::CommonAnswer(answer) => format!("the common answer `{answer}`"),
            Self::NewAnswer(_, answer) => format!("the new answer `{answer}`"),
        }
    }
}

/// Each kind that none of the `tested` inputs is of, with the inputs that are, the longest first.
pub fn untested<'a>(inputs: &Inputs, tested: &[usize]) -> (Vec<Kind>, Vec<Row<'a>>) {
    let (profiles, norms) = (&inputs.profiles, Norms::among(&inputs.profiles));
    let middling = profiles
        .iter()
        .filter(|it| !norms.is_common(it) && !norms.is_large(it));
    let mut sizes = Vec::from_iter(middling.map(|it| it.size));
    sizes.sort_unstable();
    let thirds = [1, 2].map(|it| sizes.get(sizes.len() * it / 3).copied().unwrap_or(0));
    let largest = profiles.iter().map(|it| it.magnitude).fold(0.0, f64::max);
    let mut longest_with = BTreeMap::new();
    let mut kinds_of = |profile: &Profile| {
        let (answer, is_large) = (profile.answer_start.clone(), norms.is_large(profile));
        let mut kinds = Vec::from_iter(profile.bounds.iter().cloned().map(Kind::Bound));
        kinds
            .extend((largest > 0.0 && profile.magnitude >= largest).then_some(Kind::LargestAnswer));
        if !norms.is_common(profile) {
            let longest = *longest_with.entry(profile.answer).or_insert(profile.bytes);
            kinds.push(Kind::NewAnswer(Reverse(longest), answer.clone()));
        }
        kinds.push(
            match norms
                .common_answers
                .iter()
                .position(|it| *it == profile.answer)
            {
                Some(0) if is_large => Kind::LargeWithAnswer(answer),
                Some(_) => Kind::CommonAnswer(answer),
                None if is_large => Kind::LargeWithUncommonAnswer,
                None => Kind::UncommonAnswer(thirds.partition_point(|&it| it < profile.size)),
            },
        );
        kinds
    };
    let mut all = Vec::from_iter(0..profiles.len());
    all.sort_by_key(|&it| Reverse(profiles[it].bytes));
    let mut offers = BTreeMap::<Kind, Vec<usize>>::new();
    for input in all {
        for kind in kinds_of(&profiles[input]) {
            offers.entry(kind).or_default().push(input);
        }
    }
    offers.retain(|_, inputs| !inputs.iter().any(|it| tested.contains(it)));
    (offers
        .into_iter()
        .map(|(kind, it)| (kind, Row::imagined(it))))
    .unzip()
}
