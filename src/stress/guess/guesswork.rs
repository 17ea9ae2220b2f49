//! What a search under a guess has to say, besides its other findings.

use crate::spec::Range;
use crate::stress::counterexample::Counterexample;

#[derive(Default)]
pub struct Guesswork {
    /// What must be true for the counterexample to be a valid input.
    pub assumes: Vec<String>,
    pub breaking_points: Vec<BreakingPoint>,
    /// Conditions under which the reference crashed.
    pub ruled_out: Vec<String>,
    /// Inputs that were run beyond what is probably allowed.
    pub runs_beyond: u64,
}

/// A failure that accuses nobody, since the statement may well forbid its input.
pub struct BreakingPoint {
    /// As in "once n reaches about 45,000".
    pub condition: String,
    pub found: Counterexample,
    /// With these, the search would take such inputs to be allowed.
    pub ranges: Vec<Range>,
}

impl Guesswork {
    /// A point replaces one that the same names cause, since it was found below that.
    pub(super) fn add(&mut self, point: BreakingPoint) {
        let cause = |it: &BreakingPoint| {
            let targets = Vec::from_iter(it.ranges.iter().map(Range::target));
            (it.found.outcome.verdict, targets)
        };
        (self.breaking_points).retain(|it| it.ranges.is_empty() || cause(it) != cause(&point));
        self.breaking_points.push(point);
    }
}
