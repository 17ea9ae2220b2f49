//! What decides the kinds of one input, and what its answer is like among the others.

use std::cmp::Reverse;
use std::collections::{BTreeSet, HashMap, HashSet};

use crate::error::Result;
use crate::judge::Case;
use crate::units::KB;
use crate::verify::bounds::{LARGE_ENOUGH, Reach, SpecBounds};

/// An answer is common if this share of the inputs have it, and few are commoner.
const COMMON_SHARE: f64 = 0.05;
const MOST_COMMON_ANSWERS: usize = 3;
/// With no more than this many answers, a problem is of the yes-or-no kind.
const FEW_ANSWERS: usize = 6;

/// The start of a special answer, or `None` for all the others.
pub type Side = Option<String>;

pub struct Profile {
    /// What it is called, unless it is random.
    pub note: Option<&'static str>,
    pub is_valid: bool,
    pub bounds: Vec<String>,
    /// Values and letters, or bytes where there is no spec.
    pub size: u64,
    pub bytes: u64,
    /// How many different values and runs of letters it starts with.
    pub variety: usize,
    pub answer: [u8; 32],
    pub answer_start: String,
    /// The magnitude of the largest number near the answer's start.
    pub magnitude: f64,
}

/// What is large or common for one problem, as its inputs show.
pub struct Norms {
    /// The commonest first.
    pub common_answers: Vec<[u8; 32]>,
    pub has_few_answers: bool,
    pub largest_size: u64,
}

impl Profile {
    pub fn of(case: &Case, spec: Option<&SpecBounds>) -> Result<Self> {
        let mut reach = Reach::default();
        // A stored test need not be within `--range`.
        let within = spec.filter(|it| it.validate(&mut case.input.reader(), &mut reach).is_ok());
        let head = case.input.head(4 * KB)?;
        let pieces = (head.split(u8::is_ascii_whitespace)).flat_map(|it| it.chunks(10));
        let (start, _) = case.answer.preview(4 * KB)?;
        let numbers = (start.split_whitespace()).filter_map(|it| it.parse::<f64>().ok());
        let magnitudes = numbers.filter(|it| it.is_finite()).map(f64::abs);
        let glimpse = case.answer.glimpse(1, 20);
        Ok(Self {
            note: None,
            is_valid: within.is_some(),
            bounds: within.map_or(Vec::new(), |it| it.reached(&reach)),
            size: spec.map_or(case.input.len(), |_| reach.volume),
            variety: HashSet::<&[u8]>::from_iter(pieces).len(),
            bytes: case.input.len(),
            answer: case.answer.digest()?,
            answer_start: glimpse.lines().next().unwrap_or_default().to_owned(),
            magnitude: magnitudes.fold(0.0, f64::max),
        })
    }
}

impl Norms {
    pub fn among(profiles: &[Profile]) -> Self {
        let mut counts = HashMap::<_, usize>::new();
        for profile in profiles {
            *counts.entry(profile.answer).or_default() += 1;
        }
        let least = (profiles.len() as f64 * COMMON_SHARE).max(2.0);
        let mut counts = Vec::from_iter(counts.into_iter().filter(|it| it.1 as f64 >= least));
        counts.sort_by_key(|&(answer, count)| (Reverse(count), answer));
        let starts = BTreeSet::from_iter(profiles.iter().map(|it| &it.answer_start));
        Self {
            common_answers: (counts.iter().take(MOST_COMMON_ANSWERS).map(|it| it.0)).collect(),
            has_few_answers: (2..=FEW_ANSWERS).contains(&starts.len()),
            largest_size: profiles.iter().map(|it| it.size).max().unwrap_or(0),
        }
    }

    pub fn is_large(&self, profile: &Profile) -> bool {
        profile.size as f64 >= self.largest_size as f64 * LARGE_ENOUGH
    }

    /// Each of few answers is special. Of many, only the commonest is, such as -1.
    pub fn side(&self, profile: &Profile) -> Side {
        let is_commonest = self.common_answers.first() == Some(&profile.answer);
        (self.has_few_answers || is_commonest).then(|| profile.answer_start.clone())
    }

    pub fn is_common(&self, profile: &Profile) -> bool {
        self.common_answers.contains(&profile.answer)
    }
}
