//! A package that is being read.

use super::constants::Constants;
use crate::compare::Comparison;
use crate::error::Result;
use crate::files::Location;
use crate::problem::model::Problem;
use crate::problem::scoring::GroupRule;

pub struct Package<'a> {
    pub problem: &'a mut Problem,
    pub folder: &'a Location,
    pub constants: Constants,
    pub kind: Kind,
}

/// What `problem.yaml` says of it.
#[derive(Clone, Copy, Default)]
pub struct Kind {
    pub legacy: bool,
    pub interactive: bool,
    pub scoring: bool,
    /// Only a legacy package says so; a newer one has a validator or has none.
    pub custom_validation: bool,
    /// The validator may state a test's score.
    pub custom_score: bool,
}

/// What a test inherits from the groups that it is in.
#[derive(Clone, Default)]
pub struct GroupSettings {
    /// The flags in `problem.yaml`, which go before a group's own.
    pub common_args: Vec<String>,
    pub checker_args: Vec<String>,
    pub validator_args: Vec<String>,
    pub comparison: Comparison,
    pub rule: GroupRule,
    pub grader_flags: Vec<String>,
    pub has_own_grader: bool,
    /// For an accepted test whose validator states no score; 1 if absent.
    pub accept_score: Option<f64>,
}

impl Package<'_> {
    /// A file or folder of the package, with the constants filled in.
    pub fn part(&self, path: &str) -> Result<Location> {
        self.constants.filled_in(self.folder.join(path))
    }
}
