//! The settings that a test inherits from the groups that it is in.

use super::package::{GroupSettings, Package};
use super::{grader, scores};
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

impl Package<'_> {
    /// `flags` are those of `problem.yaml`.
    pub fn outermost(&self, flags: &Setting) -> Result<GroupSettings> {
        let mut group = GroupSettings::default();
        self.set_checker_args(&mut group, flags)?;
        group.common_args.clone_from(&group.checker_args);
        group.rule.stops_at_failure = true;
        Ok(group)
    }

    /// Overlays the settings file of a group or of one test.
    pub fn apply(&mut self, group: &mut GroupSettings, file: &Setting) -> Result<()> {
        file.allow(&[&KEYS[..], &grader::KEYS, &scores::KEYS].concat())?;
        for entry in file.entries()? {
            match entry.name.replace("_flags", "_args").as_str() {
                "output_validator_args" => self.set_checker_args(group, entry)?,
                "input_validator_args" => group.validator_args = input_args(self.problem, entry)?,
                _ if entry.is_empty() => {}
                "args" => return entry.refuse("command-line arguments for submissions"),
                "static_validation_score" => return entry.refuse("static validators"),
                _ => {}
            }
        }
        self.set_grader(group, file)
    }

    fn set_checker_args(&self, group: &mut GroupSettings, setting: &Setting) -> Result<()> {
        if matches!(setting.value, Value::Table(_)) {
            return setting.refuse("flags for a named validator");
        }
        group.checker_args = [group.common_args.clone(), setting.words()?].concat();
        let own = &group.checker_args[..];
        let flags = if self.problem.checking.compares() {
            own
        } else {
            &[]
        };
        group.comparison = Comparison::Kattis(token_rules(flags).map_err(|it| setting.error(it))?);
        Ok(())
    }
}

/// Reads the flags of the default output validator.
fn token_rules(flags: &[String]) -> Result<TokenRules, String> {
    let mut rules = TokenRules {
        ignore_case: true,
        ..TokenRules::default()
    };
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
fn input_args(problem: &mut Problem, setting: &Setting) -> Result<Vec<String>> {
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
