//! Where the search loop gets its inputs.
//!
//! A source makes a batch, the loop plays it in parallel, and the source hears of each input in
//! order before it makes the next. So a seed means the same at any `--jobs`.

use std::time::Duration;

use super::findings::Findings;
use crate::error::Result;
use crate::files::Content;

pub trait InputSource<'a>: Send {
    /// `None` ends the search.
    fn next_batch(&mut self, ceiling: SizeCeiling) -> Result<Option<Batch<'a>>>;

    fn observe(&mut self, _observation: &Observation) {}

    /// Adds what it knows to the findings of a search that ended with no failure.
    fn conclude(&mut self, _findings: &mut Findings) -> Result<()> {
        Ok(())
    }

    /// How many runs may go into shrinking a TLE. Each can take the whole time limit.
    fn slow_shrinking_runs(&self) -> u32 {
        24
    }
}

/// The loop takes a candidate only when a worker is free, and may stop before the last.
pub type Batch<'a> = Box<dyn Iterator<Item = Result<Candidate>> + Send + 'a>;

#[derive(Clone, Copy)]
pub struct SizeCeiling {
    /// About the largest count or length that the reference can take, or that the user allows.
    pub size: u64,
    /// Whether it is the reference that holds `size` down.
    pub reference_is_slow: bool,
}

pub enum Candidate {
    /// The seed's random input of this number, to be drawn by a worker.
    Random(u64),
    /// Likewise, but as large as the spec allows, and run without the reference.
    Largest(u64),
    /// One of a list that must be run whole.
    Listed(Content),
    /// A guess, which is skipped if the reference cannot answer it.
    Proposed(Content),
    /// Run without the reference.
    Alone(Content),
    /// A round that the source has spent on runs of its own.
    Spent,
}

pub enum Observation {
    Passed {
        input: Content,
        cpu: Duration,
        memory: u64,
    },
    Failed,
    /// It is not valid, or has no answer.
    Skipped,
    Spent,
}
