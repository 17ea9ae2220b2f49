//! What a judge can say about a run.

use std::fmt;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Verdict {
    Accepted,
    WrongAnswer,
    PresentationError,
    PartialCredit,
    TimeLimit,
    MemoryLimit,
    OutputLimit,
    RuntimeError,
    CompileError,
    /// What stands until something better is known.
    #[default]
    JudgeError,
}

impl Verdict {
    /// `WA`.
    pub fn code(self) -> &'static str {
        self.names().0
    }

    /// `Wrong answer`.
    pub fn words(self) -> &'static str {
        self.names().1
    }

    fn names(self) -> (&'static str, &'static str) {
        match self {
            Self::Accepted => ("AC", "Accepted"),
            Self::WrongAnswer => ("WA", "Wrong answer"),
            Self::PresentationError => ("PE", "Presentation error"),
            Self::PartialCredit => ("PC", "Partial credit"),
            Self::TimeLimit => ("TLE", "Time limit exceeded"),
            Self::MemoryLimit => ("MLE", "Memory limit exceeded"),
            Self::OutputLimit => ("OLE", "Output limit exceeded"),
            Self::RuntimeError => ("RE", "Runtime error"),
            Self::CompileError => ("CE", "Compile error"),
            Self::JudgeError => ("JE", "Judge error"),
        }
    }

    pub fn earns_credit(self) -> bool {
        matches!(self, Self::Accepted | Self::PartialCredit)
    }

    pub fn is_accepted(self) -> bool {
        self == Self::Accepted
    }
}

impl fmt::Display for Verdict {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.pad(self.code())
    }
}
