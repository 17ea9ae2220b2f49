//! The settings that a test inherits from the groups that it is in.

use super::grader::{self, Grader};
use super::metadata::Metadata;
use super::scores;
use crate::compare::{Comparison, TokenRules};
use crate::error::Result;
use crate::problem::formats::refusal::Refuse;
use crate::problem::model::Problem;

use crate::settings::{Setting, Value};

/// The drafts between the two versions mix their keys, so all are read everywhere.
const KEYS: [&str; 13] = [
    "output_validator_args",
    "output_validator_flags",
    "input_validator_args",
    "input_validator_flags",
    "args",
    "static_validation_score",
    "static_validator_args",
    // The rest have no bearing on a verdict or a score.
    "input_visualizer_args",
    "output_visualizer_args",
    "full_feedback",
    "answer_validator_args",
    "hint",
    "description",
];

#[derive(Clone)]
pub struct GroupSettings {
    /// The flags in `problem.yaml`, which go before a group's own.
    common_args: Vec<String>,
    pub checker_args: Vec<String>,
    pub validator_args: Vec<String>,
    pub comparison: Comparison,
    pub grader: Grader,
}

impl GroupSettings {
    pub fn outermost(problem: &Problem, flags: Option<&Setting>) -> Result<Self> {
        let mut group = Self {
            common_args: Vec::new(),
            checker_args: Vec::new(),
            validator_args: Vec::new(),
            comparison: Comparison::Kattis(DEFAULT_RULES),
            grader: Grader::default(),
        };
        if let Some(flags) = flags {
            group.set_checker_args(problem, flags)?;
            group.common_args.clone_from(&group.checker_args);
        }
        Ok(group)
    }

    /// Overlays the settings file of a group or of one test.
    pub fn apply(
        &mut self,
        problem: &mut Problem,
        root: &Setting,
        metadata: &Metadata,
    ) -> Result<()> {
        root.allow(&[&KEYS[..], &grader::KEYS, &scores::KEYS].concat())?;
        for entry in root.entries()? {
            match entry.name.as_str() {
                "output_validator_args" | "output_validator_flags" => {
                    self.set_checker_args(problem, entry)?;
                }
                "input_validator_args" | "input_validator_flags" => {
                    self.validator_args = validator_args(problem, entry)?;
                }

                _ if entry.is_empty() => {}
                "args" => return entry.refuse("command-line arguments for submissions"),
                "static_validation_score" => return entry.refuse("static validators"),
                _ => {}
            }
        }
        self.grader.apply(root, metadata)
    }

    fn set_checker_args(&mut self, problem: &Problem, setting: &Setting) -> Result<()> {
        if matches!(setting.value, Value::Table(_)) {
            return setting.refuse("flags for a named validator");
        }
        self.checker_args = [self.common_args.clone(), setting.words()?].concat();
        if problem.checking.compares() {
            let rules = token_rules(&self.checker_args).map_err(|cause| setting.error(cause))?;
            self.comparison = Comparison::Kattis(rules);
        }
        Ok(())
    }
}

const DEFAULT_RULES: TokenRules = TokenRules {
    ignore_case: true,
    space_matters: false,
    absolute_tolerance: None,
    relative_tolerance: None,
};

/// Reads the flags of the default output validator.
fn token_rules(flags: &[String]) -> Result<TokenRules, String> {
    let mut rules = DEFAULT_RULES;
    let mut flags = flags.iter();
    while let Some(flag) = flags.next() {
        let mut tolerance = || {
            let number = flags.next().and_then(|it| it.parse::<f64>().ok());
            let number = number.filter(|it| (0.0..=f64::MAX).contains(it));
            number.ok_or_else(|| format!("{flag} needs a number after it, as in {flag} 1e-6"))
        };
        match flag.as_str() {
            "case_sensitive" => rules.ignore_case = false,
            "space_change_sensitive" => rules.space_matters = true,
            "float_absolute_tolerance" => rules.absolute_tolerance = Some(tolerance()?),
            "float_relative_tolerance" => rules.relative_tolerance = Some(tolerance()?),
            "float_tolerance" => {
                rules.absolute_tolerance = Some(tolerance()?);
                rules.relative_tolerance = rules.absolute_tolerance;
            }
            _ => {
                return Err(format!(
                    "the default validator has no flag {flag:?}; use case_sensitive, \
                     space_change_sensitive, float_tolerance, float_absolute_tolerance \
                     or float_relative_tolerance"
                ));
            }
        }
    }
    Ok(rules)
}

/// A map gives each input validator its own arguments, but a test keeps only one list.
fn validator_args(problem: &mut Problem, setting: &Setting) -> Result<Vec<String>> {
    if !matches!(setting.value, Value::Table(_)) {
        return setting.words();
    }
    let mut lists = Vec::new();
    for validator in &problem.inputs.validators {
        let name = |name: Option<&std::ffi::OsStr>| setting.get(name?.to_str()?);
        let path = validator.source.path();
        let own = name(path.file_stem()).or_else(|| name(path.file_name()));
        lists.push(own.map(Setting::words).transpose()?.unwrap_or_default());
    }
    lists.dedup();
    if lists.len() > 1 || setting.get("flags").is_some() {
        let message = "minijudge does not support arguments that differ between input validators, \
                       so none of them checks the inputs";
        problem.warn(setting.error(message));
        problem.inputs.validators.clear();
    }
    Ok(lists.pop().unwrap_or_default())
}
