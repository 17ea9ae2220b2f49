//! What decides the kinds of one input, and what its answer is like among the others.

use std::cmp::Reverse;
use std::collections::HashMap;

use crate::error::Result;
use crate::judge::Case;
use crate::units::KB;
use crate::verify::bounds::{LARGE_ENOUGH, Reach, SpecBounds};

/// An answer is common if this share of the inputs have it, and few are commoner.
const COMMON_SHARE: f64 = 0.05;
const MOST_COMMON_ANSWERS: usize = 3;

pub struct Profile {
    pub bounds: Vec<String>,
    /// Values and letters, or bytes where there is no spec.
    pub size: u64,
    pub bytes: u64,
    pub answer: [u8; 32],
    pub answer_start: String,
    /// The magnitude of the largest number near the answer's start.
    pub magnitude: f64,
}

/// What is large or common for one problem, as its inputs show.
pub struct Norms {
    /// The commonest first.
    pub common_answers: Vec<[u8; 32]>,
    least_large_size: u64,
}

impl Profile {
    pub fn of(case: &Case, spec: Option<&SpecBounds>) -> Result<Self> {
        let (mut bounds, mut size) = (Vec::new(), case.input.len());
        if let Some(spec) = spec {
            let mut reach = Reach::default();
            // A stored test need not be within `--range`.
            if spec.validate(&mut case.input.reader(), &mut reach).is_ok() {
                bounds = spec.reached(&reach);
            }
            size = reach.volume;
        }
        let (start, _) = case.answer.preview(4 * KB)?;
        let numbers = (start.split_whitespace()).filter_map(|it| it.parse::<f64>().ok());
        let magnitudes = numbers.filter(|it| it.is_finite()).map(f64::abs);
        let glimpse = case.answer.glimpse(1, 20);
        Ok(Self {
            bounds,
            size,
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
        let largest = profiles.iter().map(|it| it.size).max().unwrap_or(0);
        Self {
            common_answers: (counts.iter().take(MOST_COMMON_ANSWERS).map(|it| it.0)).collect(),
            least_large_size: (largest as f64 * LARGE_ENOUGH) as u64,
        }
    }

    pub fn is_large(&self, profile: &Profile) -> bool {
        profile.size >= self.least_large_size
    }

    pub fn is_common(&self, profile: &Profile) -> bool {
        self.common_answers.contains(&profile.answer)
    }
}
