//! What a search is asked to do.

use std::time::Duration;

use HuntKind::*;

pub const DEFAULT_ROUNDS: u64 = 2000;
pub const DEFAULT_TIME: Duration = Duration::from_secs(10);
/// Up to here sizes grow by one, since a brute force can take ten times as long for each.
pub const LARGEST_SMALL: u64 = 24;

#[derive(Clone, Copy)]
pub struct Plan {
    pub seed: u64,
    pub budget: Budget,
    /// Ends the search early, whatever the budget.
    pub most_rounds: u64,
    /// Those that do not suit the problem or the solution are left out.
    pub hunts: &'static [HuntKind],
    pub jobs: usize,
    /// The user's bound on counts and lengths.
    pub max_size: Option<u64>,
    /// Count every failure, and keep the smallest.
    pub keep_going: bool,
    /// The inputs are to become tests, so one that the reference cannot answer is of no use.
    pub needs_answers: bool,
    /// The spec is a guess, so an input that crashes the reference is probably forbidden.
    pub skips_reference_crashes: bool,
}

#[derive(Clone, Copy)]
pub enum Budget {
    Rounds(u64),
    /// Compiling does not count.
    Time(Duration),
    /// The search ends when its hunts do.
    Unlimited,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Default)]
pub enum HuntKind {
    /// A hunt that the caller brings.
    #[default]
    Given,
    Every,
    Small,
    Large,
    Guided,
    Sanitizers,
    FullSize,
    Cases,
    WorstTime,
    WorstMemory,
}

/// How a hunt wants the solution run on one input.
#[derive(Clone, Copy, PartialEq, Eq, Default)]
pub enum Run {
    #[default]
    Plain,
    /// Then the builds with instruments, for what they cover.
    Traced,
    /// Then the build with the sanitizers, where there is one.
    Watched,
    /// Then on each half of the input's cases.
    Apart,
    /// Only the build that counts its blocks.
    Counted,
    /// Not at all: only the answer is wanted.
    Unjudged,
}

/// What can tell that an output is wrong.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Checks {
    /// The reference's answer, or an interactor.
    Answers,
    /// The checker, given an empty answer. `is_assumed` if no stored test shows that it needs none.
    CheckerAlone {
        is_assumed: bool,
    },
    Nothing,
}

impl Plan {
    pub fn new(seed: u64, budget: Budget, hunts: &'static [HuntKind], jobs: usize) -> Self {
        Self {
            seed,
            budget,
            most_rounds: u64::MAX,
            hunts,
            jobs,
            max_size: None,
            keep_going: false,
            needs_answers: false,
            skips_reference_crashes: false,
        }
    }
}

impl Budget {
    pub fn rounds(self) -> Option<u64> {
        match self {
            Self::Rounds(count) => Some(count),
            _ => None,
        }
    }

    pub fn time(self) -> Option<Duration> {
        match self {
            Self::Time(length) => Some(length),
            _ => None,
        }
    }
}

impl HuntKind {
    pub const RANDOM: &[Self] = &[Small, Large];
    pub const ALL: &[Self] = &[
        Every,
        Small,
        Large,
        Guided,
        Sanitizers,
        FullSize,
        Cases,
        WorstTime,
        WorstMemory,
    ];
    /// For a number of rounds: those that can take any number, and never go by a measurement.
    pub const REPEATABLE: &[Self] = &[Small, Large, Guided, Sanitizers, FullSize, Cases];
    /// For many strangers' solutions: those that need no build of their own.
    pub const UNBUILT: &[Self] = &[Every, Small, Large, Guided, FullSize];

    pub fn name(self) -> &'static str {
        match self {
            Given => "given inputs",
            Every => "every input",
            Small => "small inputs",
            Large => "large inputs",
            Guided => "rare cases",
            Sanitizers => "sanitizers",
            FullSize => "full size",
            Cases => "cases apart",
            WorstTime => "worst time",
            WorstMemory => "worst memory",
        }
    }
}
