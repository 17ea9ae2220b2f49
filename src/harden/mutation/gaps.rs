//! Tests for the kinds of input that no test has yet.
//!
//! A short solution has few mutants, and one or two inputs fail them all. Real mistakes also hide
//! at the spec's bounds, in large inputs, and behind special answers such as -1. Most random inputs
//! have such an answer, and say nothing of the solution's main work, so the others are sought out.

use std::cmp::Reverse;
use std::collections::{HashMap, HashSet};

use crate::error::Result;
use crate::judge::{Case, InputSpace};
use crate::units::KB;
use crate::verify::bounds::{LARGE_ENOUGH, Reach, SpecBounds};

/// An answer is common if this share of the inputs have it, and few are commoner.
const COMMON_SHARE: f64 = 0.05;
const MOST_COMMON_ANSWERS: usize = 3;

pub struct GapTest {
    pub case: Case,
    /// The kinds of input that it is the first test of, in words.
    pub gaps: Vec<String>,
}

/// What decides the kinds of one case.
pub struct Profile {
    bounds: Vec<String>,
    /// Values and letters, or bytes where there is no spec.
    size: u64,
    answer: [u8; 32],
    answer_start: String,
    /// The magnitude of the largest number near the answer's start.
    magnitude: f64,
}

impl Profile {
    pub fn of(case: &Case, space: &InputSpace) -> Result<Self> {
        let (mut bounds, mut size) = (Vec::new(), case.input.len());
        if let Some(spec) = space.spec.as_ref().map(SpecBounds::new) {
            let mut reach = Reach::default();
            // A stored test need not be within `--range`.
            if spec.validate(&mut case.input.reader(), &mut reach).is_ok() {
                bounds = spec.reached(&reach);
            }
            size = reach.volume;
        }
        let (start, _) = case.answer.preview(4 * KB)?;
        let numbers = (start.split_whitespace()).filter_map(|it| it.parse::<f64>().ok());
        Ok(Self {
            bounds,
            size,
            answer: case.answer.digest()?,
            answer_start: case
                .answer
                .glimpse(1, 20)
                .lines()
                .next()
                .unwrap_or("")
                .to_owned(),
            magnitude: numbers
                .filter(|it| it.is_finite())
                .map(f64::abs)
                .fold(0.0, f64::max),
        })
    }
}

/// What is large, common or extreme for one problem, as its random inputs show.
struct Kinds {
    common_answers: Vec<[u8; 32]>,
    /// The sizes that part the inputs with an uncommon answer into thirds, large ones aside.
    thirds: [u64; 2],
    least_large_size: u64,
    largest_magnitude: f64,
}

impl Kinds {
    fn among(profiles: &[Profile]) -> Self {
        let mut counts = HashMap::<_, usize>::new();
        for profile in profiles {
            *counts.entry(profile.answer).or_default() += 1;
        }
        let least = (profiles.len() as f64 * COMMON_SHARE).max(2.0);
        let mut counts = Vec::from_iter(counts.into_iter().filter(|it| it.1 as f64 >= least));
        counts.sort_by_key(|&(answer, count)| (Reverse(count), answer));
        let common_answers = Vec::from_iter(counts.iter().take(MOST_COMMON_ANSWERS).map(|it| it.0));

        let largest = profiles.iter().map(|it| it.size).max().unwrap_or(0);
        let least_large_size = (largest as f64 * LARGE_ENOUGH) as u64;
        let uncommon = profiles
            .iter()
            .filter(|it| !common_answers.contains(&it.answer));
        let mut sizes = Vec::from_iter(
            uncommon
                .map(|it| it.size)
                .filter(|&it| it < least_large_size),
        );
        sizes.sort_unstable();
        Self {
            common_answers,
            thirds: [1, 2].map(|it| sizes.get(sizes.len() * it / 3).copied().unwrap_or(0)),
            least_large_size,
            largest_magnitude: profiles.iter().map(|it| it.magnitude).fold(0.0, f64::max),
        }
    }

    fn of(&self, profile: &Profile) -> Vec<String> {
        let mut kinds = profile.bounds.clone();
        let is_large = profile.size >= self.least_large_size;
        let answer = &profile.answer_start;
        kinds.push(match self.rank_of_answer(profile) {
            Some(0) if is_large => format!("a large input with the answer `{answer}`"),
            Some(_) => format!("the common answer `{answer}`"),
            None if is_large => "a large input with an uncommon answer".to_owned(),
            None => {
                let third = self.thirds.partition_point(|&it| it < profile.size);
                let size = ["tiny", "small", "medium"][third];
                format!("a {size} input with an uncommon answer")
            }
        });
        if profile.magnitude > 0.0 && profile.magnitude >= self.largest_magnitude {
            kinds.push("the largest answer found".to_owned());
        }
        kinds
    }

    fn rank_of_answer(&self, profile: &Profile) -> Option<usize> {
        (self.common_answers.iter()).position(|it| *it == profile.answer)
    }
}

/// At most `room` tests from `candidates`: first those that add the most kinds to what is `tested`,
/// and then the longest with new answers. `confirm` gives a candidate as it should be stored,
/// unless it must not be.
pub fn fill(
    space: &InputSpace,
    tested: &[Profile],
    candidates: &[&Case],
    room: usize,
    confirm: impl Fn(&Case) -> Result<Option<Case>>,
) -> Result<Vec<GapTest>> {
    let profiles = candidates.iter().map(|it| Profile::of(it, space));
    let profiles = profiles.collect::<Result<Vec<_>>>()?;
    let kinds = Kinds::among(&profiles);
    let mut covered: HashSet<String> = tested.iter().flat_map(|it| kinds.of(it)).collect();
    let mut answers: HashSet<_> = tested.iter().map(|it| it.answer).collect();
    let (mut offers, mut tests) = (Vec::from_iter(candidates.iter().zip(&profiles)), Vec::new());
    while tests.len() < room {
        let gaps_of = |profile| {
            let new = kinds
                .of(profile)
                .into_iter()
                .filter(|it| !covered.contains(it));
            Vec::from_iter(new)
        };
        offers.retain(|(_, profile)| !gaps_of(profile).is_empty());
        let merit = |&at: &usize| {
            let (case, profile) = offers[at];
            let is_uncommon = kinds.rank_of_answer(profile).is_none();
            (gaps_of(profile).len(), is_uncommon, case.input.len())
        };
        let Some(best) = (0..offers.len()).max_by_key(merit) else {
            break;
        };
        let (case, profile) = offers.remove(best);
        let gaps = gaps_of(profile);
        // A kind that the right solutions cannot pass is given up, since each try may be slow.
        covered.extend(gaps.iter().cloned());
        answers.insert(profile.answer);
        tests.extend(confirm(case)?.map(|case| GapTest { case, gaps }));
    }

    // A wrong idea has no mutant, and is likeliest to show where the solution has most to do.
    let mut spares = Vec::from_iter(candidates.iter().zip(&profiles));
    spares.sort_by_key(|(case, _)| Reverse(case.input.len()));
    spares.retain(|(_, it)| kinds.rank_of_answer(it).is_none() && answers.insert(it.answer));
    for (case, profile) in spares.into_iter().take(room - tests.len()) {
        let gaps = vec![format!("the new answer `{}`", profile.answer_start)];
        tests.extend(confirm(case)?.map(|case| GapTest { case, gaps }));
    }
    Ok(tests)
}
