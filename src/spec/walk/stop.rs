//! Why a walk ends early.

use crate::error::Error;

pub type Flow<T = ()> = Result<T, WalkStop>;

pub enum WalkStop {
    /// The values so far belong to no valid input, for this reason.
    Stuck(String),
    Failed(Error),
}

impl From<Error> for WalkStop {
    fn from(error: Error) -> Self {
        Self::Failed(error)
    }
}

#[cold]
pub fn bad_arithmetic(line: u64, fault: &str) -> WalkStop {
    WalkStop::Failed(Error::usage(format!(
        "the arithmetic on line {line} of the spec {fault}; tighten the bounds of its names"
    )))
}
