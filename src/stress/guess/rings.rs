//! The specs around the samples, less what has been learned to keep away from.

use crate::error::Result;
use crate::files::Content;
use crate::infer::{Assumption, Inferred, Ring};
use crate::spec::{Range, Spec};

/// Positions in `Inferred::assumptions`, in order: the last is the most doubtful.
pub type Assumed = Vec<usize>;

pub struct Rings<'a> {
    pub guess: &'a Inferred,
    /// The user's, and then those that keep a search below a breaking point.
    pub ranges: Vec<Range>,
    /// The reference crashes on inputs that need these.
    pub ruled_out: Assumed,
    /// The solution is already known to break with these.
    pub avoided: Assumed,
    /// The reference has crashed on an input like the samples.
    pub misses_a_promise: bool,
}

impl<'a> Rings<'a> {
    pub fn assumption(&self, at: usize) -> &'a Assumption {
        &self.guess.assumptions[at]
    }

    pub fn conditions(&self, assumed: &[usize]) -> Vec<String> {
        let condition = |&at| self.assumption(at).condition.clone();
        assumed.iter().map(condition).collect()
    }

    /// Those of these rings that still stand.
    pub fn assumed_in(&self, rings: &[Ring]) -> Assumed {
        let is_open = |at: &usize| !self.ruled_out.contains(at) && !self.avoided.contains(at);
        let open = (0..self.guess.assumptions.len()).filter(is_open);
        Vec::from_iter(open.filter(|&at| rings.contains(&self.assumption(at).ring)))
    }

    pub fn likelier_than(&self, doubtful: usize) -> Assumed {
        let near = self.assumed_in(&[Ring::Near]);
        near.into_iter().filter(|&it| it < doubtful).collect()
    }

    pub fn spec(&self, assumed: &[usize]) -> Result<Spec> {
        let spec = self.guess.assuming(assumed)?;
        let within = |it: &Range| Some(spec.whole_range(&it.target())?.clamped(it.span));
        spec.narrowed(&Vec::from_iter(self.ranges.iter().filter_map(within)))
    }

    /// Whether these assumptions are enough for any of the inputs.
    pub fn admit(&self, assumed: &[usize], inputs: &[Content]) -> bool {
        let mut inputs = inputs.iter();
        let spec = self.guess.assuming(assumed);
        spec.is_ok_and(|spec| inputs.any(|it| spec.validate(&mut it.reader()).is_ok()))
    }

    /// Those of `assumed` that the input cannot do without.
    pub fn needed_by(&self, input: &Content, assumed: &[usize]) -> Assumed {
        let mut needed = assumed.to_vec();
        for at in (0..assumed.len()).rev() {
            let doubtful = needed.remove(at);
            if !self.admit(&needed, std::slice::from_ref(input)) {
                needed.insert(at, doubtful);
            }
        }
        needed
    }

    /// Keeps each assumption, the likeliest first, unless it lets in an input that crashed the
    /// reference.
    pub fn learn(&mut self, crashing: &[Content]) {
        // Crashes that no assumption explains would seem to refute them all.
        self.misses_a_promise |= self.admit(&[], crashing);
        if self.misses_a_promise || crashing.is_empty() {
            return;
        }
        let mut kept = Assumed::new();
        for at in self.assumed_in(&[Ring::Near, Ring::Far]) {
            kept.push(at);
            if self.admit(&kept, crashing) {
                self.ruled_out.extend(kept.pop());
            }
        }
    }
}
