//! The settings that a test inherits from the groups that it is in.

use super::package::Package;
use super::scores;
use crate::compare::{Comparison, TokenRules};
use crate::error::Result;
use crate::problem::formats::common::Refuse;
use crate::problem::{Aggregate, Group, GroupRule, Member, Problem, VerdictMode};
use crate::settings::{Setting, Value};

/// The drafts between the two versions mix their keys, so all are read everywhere.
const KEYS: [&str; 2] = ["output_validator_args", "input_validator_args"];
const LEGACY_KEYS: [&str; 2] = ["output_validator_flags", "input_validator_flags"];
const REFUSED_KEYS: [&str; 2] = ["args", "static_validation_score"];
pub const GRADER_KEYS: [&[&str]; 2] = [
    &["grading", "grader_flags", "on_reject"],
    &["accept_score", "reject_score", "range"],
];
/// These have no bearing on a verdict or a score.
const IDLE_KEYS: [&[&str]; 3] = [
    &["hint", "description", "full_feedback"],
    &["input_visualizer_args", "output_visualizer_args"],
    &["answer_validator_args", "static_validator_args"],
];

const GRADER_FLAGS: &str = "worst_error, first_error, always_accept, sum, avg, min, max, \
                            ignore_sample or accept_if_any_accepted";
const VALIDATOR_FLAGS: &str = "case_sensitive, space_change_sensitive, float_tolerance, \
                               float_absolute_tolerance or float_relative_tolerance";
const FORGIVING: [&str; 3] = ["always_accept", "ignore_sample", "accept_if_any_accepted"];

/// What a test inherits from the groups that it is in.
#[derive(Clone, Default)]
pub struct GroupSettings {
    /// The flags in `problem.yaml`, which go before a group's own.
    common_args: Vec<String>,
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
        let keys = [&KEYS[..], &LEGACY_KEYS, &REFUSED_KEYS, &scores::KEYS];
        file.allow(&[&keys[..], &GRADER_KEYS, &IDLE_KEYS].concat().concat())?;
        if let Some(entry) = file.filled("grading") {
            group.has_own_grader = entry.one_of(&[("default", false), ("custom", true)])?;
            let has_one = self.kind.scoring && self.problem.scoring.grader.is_some();
            if group.has_own_grader && !has_one {
                return Err(entry.error("this needs `type: scoring` and a program in graders/"));
            }
        }
        let score = |entry: &Setting| entry.number(-1e9..=1e9, "a number, as in 25");
        let policies = [("break", true), ("continue", false)];
        for entry in file.entries()? {
            match entry.name.replace("_flags", "_args").as_str() {
                "output_validator_args" => self.set_checker_args(group, entry)?,
                "input_validator_args" => group.validator_args = input_args(self.problem, entry)?,
                "grader_args" => self.set_grader_flags(group, entry)?,
                _ if entry.is_empty() => {}
                "args" => return entry.refuse("command-line arguments for submissions"),
                "static_validation_score" => return entry.refuse("static validators"),
                "on_reject" => group.rule.stops_at_failure = entry.one_of(&policies)?,
                _ if !self.kind.scoring => {}
                "accept_score" => group.accept_score = Some(score(entry)?),
                "reject_score" => group.rule.reject_score = score(entry)?,
                "range" => set_range(&mut group.rule, entry)?,
                _ => {}
            }
        }
        Ok(())
    }

    fn set_checker_args(&self, group: &mut GroupSettings, setting: &Setting) -> Result<()> {
        if matches!(setting.value, Value::Table(_)) {
            return setting.refuse("flags for a named validator");
        }
        group.checker_args = [group.common_args.clone(), setting.words()?].concat();
        // A validator of the package's own takes the flags for itself.
        let compares = self.problem.checking.compares();
        let rules = token_rules(if compares { &group.checker_args } else { &[] });
        group.comparison = Comparison::Kattis(rules.map_err(|it| setting.error(it))?);
        Ok(())
    }

    fn set_grader_flags(&self, group: &mut GroupSettings, setting: &Setting) -> Result<()> {
        group.grader_flags = setting.words()?;
        let rule = &mut group.rule;
        rule.verdict = VerdictMode::WorstError;
        rule.aggregate = Aggregate::Sum;
        rule.accepts_if_any_does = false;
        for flag in group.grader_flags.iter().map(String::as_str) {
            match flag {
                _ if FORGIVING.contains(&flag) && !self.kind.scoring => {
                    let feature = "grader flags that forgive a failure in a pass-fail problem";
                    return setting.refuse(feature);
                }
                "worst_error" | "no_errors" => rule.verdict = VerdictMode::WorstError,
                "first_error" => rule.verdict = VerdictMode::FirstError,
                "always_accept" => rule.verdict = VerdictMode::AlwaysAccept,
                "sum" => rule.aggregate = Aggregate::Sum,
                "avg" => rule.aggregate = Aggregate::Average,
                "min" => rule.aggregate = Aggregate::Min,
                "max" => rule.aggregate = Aggregate::Max,
                "accept_if_any_accepted" => rule.accepts_if_any_does = true,
                _ if flag == "ignore_sample" || group.has_own_grader => {}
                _ => return Err(setting.error(no_flag("grader", flag, GRADER_FLAGS))),
            }
        }
        Ok(())
    }

    pub fn graded(&self, name: &str, settings: GroupSettings, members: Vec<Member>) -> Group {
        // A legacy validator is meant to score every test, so `accept_score` is no bound.
        let has_bound = !self.kind.legacy && settings.accept_score.is_some();
        let rule = GroupRule {
            grader_args: settings.has_own_grader.then_some(settings.grader_flags),
            is_open_ended: self.kind.custom_score && !has_bound,
            ..settings.rule
        };
        Group::new(name, rule, members)
    }
}

fn no_flag(program: &str, flag: &str, known: &str) -> String {
    format!("the default {program} has no flag {flag:?}; use {known}")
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
            _ => return Err(no_flag("validator", flag, VALIDATOR_FLAGS)),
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

fn set_range(rule: &mut GroupRule, entry: &Setting) -> Result<()> {
    let ends: Result<Vec<f64>, _> = entry.words()?.iter().map(|it| it.parse()).collect();
    let (least, most) = match ends.as_deref() {
        Ok(&[least, most]) if least <= most => (least, most),
        _ => return Err(entry.error("expected the least score and the most, as in 0 100")),
    };
    let fault = format!("allows {least} to {most}; correct it, or the group's scores");
    rule.range = Some((least..=most, entry.error(fault)));
    Ok(())
}

/// Whether the group's verdict is always that of its first failing test.
pub fn gives_first_failure(group: &Group) -> bool {
    (group.rule.stops_at_failure || group.rule.verdict == VerdictMode::FirstError)
        && group.groups().all(gives_first_failure)
}
