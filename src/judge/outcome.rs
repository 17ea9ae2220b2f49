//! A verdict with its reasons and measurements.

use std::time::Duration;

use crate::units::{show_size, show_time};
use crate::verdict::Verdict;

#[derive(Clone, Debug, Default)]
pub struct Outcome {
    pub verdict: Verdict,
    pub message: String,
    /// The share of the test earned, from 0 to 1.
    pub credit: f64,
    /// The score that a checker stated, on its own scale.
    pub points: Option<f64>,
    /// Around the first difference.
    pub diff: String,
    /// The answer is right, and only the text around it is not.
    pub only_wording: bool,
    /// The end of what a failing program wrote there.
    pub stderr: String,
    /// The end of a failing dialogue with the interactor.
    pub transcript: String,
    pub cpu: Duration,
    pub wall: Duration,
    pub memory: u64,
    /// It ended by itself so near the time limit that another run could fall on the other side.
    pub near_limit: bool,
}

impl Outcome {
    pub fn new(verdict: Verdict, message: impl Into<String>) -> Self {
        Self {
            verdict,
            message: message.into(),
            credit: verdict.is_accepted().into(),
            ..Self::default()
        }
    }

    pub fn accepted() -> Self {
        Self::new(Verdict::Accepted, "")
    }

    /// A failure of the judge comes with no time or memory.
    pub fn is_measured(&self) -> bool {
        self.verdict != Verdict::JudgeError
    }

    /// In words, or blank if they were not measured.
    pub fn time_and_memory(&self) -> [String; 2] {
        match self.is_measured() {
            true => [show_time(self.cpu), show_size(self.memory)],
            false => Default::default(),
        }
    }
}
