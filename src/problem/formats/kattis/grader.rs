//! Reads a grader's settings from a `testdata.yaml`.

use super::metadata::Metadata;
use crate::error::Result;
use crate::problem::formats::refusal::Refuse;
use crate::problem::scoring::{Aggregate, Group, GroupRule, Member, VerdictMode};
use crate::settings::Setting;

pub const KEYS: [&str; 6] = [
    "grading",
    "on_reject",
    "grader_flags",
    "accept_score",
    "reject_score",
    "range",
];

#[derive(Clone, Default)]
pub struct Grader {
    rule: GroupRule,
    continues_on_reject: bool,
    ignores_sample: bool,
    is_custom: bool,
    flags: Vec<String>,
    /// For an accepted test whose validator states no score; 1 if absent.
    accept_score: Option<f64>,
}

impl Grader {
    pub fn apply(&mut self, file: &Setting, metadata: &Metadata) -> Result<()> {
        // In the order of `KEYS`, since `grading` says whose the flags are.
        let entries = file.entries()?;
        let mut known = KEYS
            .iter()
            .filter_map(|key| entries.iter().find(|it| it.name == *key));
        known.try_for_each(|entry| self.set(entry, metadata))
    }

    fn set(&mut self, entry: &Setting, metadata: &Metadata) -> Result<()> {
        let score = || entry.number(-1e9..=1e9, "a number, as in 25");
        match entry.name.as_str() {
            "grader_flags" => self.set_flags(entry, metadata)?,
            _ if entry.is_empty() => {}
            "grading" => {
                self.is_custom = entry.one_of(&[("default", false), ("custom", true)])?;
                if self.is_custom && !(metadata.scoring && metadata.has_grader) {
                    return Err(entry
                        .error("this needs `type: scoring` and a program in graders/; add them"));
                }
            }
            "on_reject" => {
                self.continues_on_reject = entry.one_of(&[("break", false), ("continue", true)])?;
            }
            _ if !metadata.scoring => {}
            "accept_score" => self.accept_score = Some(score()?),
            "reject_score" => self.rule.reject_score = score()?,
            _ => {
                let ends: Result<Vec<f64>, _> =
                    entry.words()?.iter().map(|it| it.parse()).collect();
                let (least, most) = match ends.as_deref() {
                    Ok(&[least, most]) if least <= most => (least, most),
                    _ => {
                        return Err(
                            entry.error("expected the least score and the most, as in 0 100")
                        );
                    }
                };
                let fault = format!("allows {least} to {most}; correct it, or the group's scores");
                self.rule.range = Some((least..=most, entry.error(fault)));
            }
        }
        Ok(())
    }

    fn set_flags(&mut self, setting: &Setting, metadata: &Metadata) -> Result<()> {
        let rule = &mut self.rule;
        (rule.verdict, rule.aggregate) = Default::default();
        (rule.accepts_if_any_does, self.ignores_sample) = (false, false);
        self.flags = setting.words()?;
        for flag in &self.flags {
            match flag.as_str() {
                "worst_error" | "no_errors" => rule.verdict = VerdictMode::WorstError,
                "first_error" => rule.verdict = VerdictMode::FirstError,
                "sum" => rule.aggregate = Aggregate::Sum,
                "avg" => rule.aggregate = Aggregate::Average,
                "min" => rule.aggregate = Aggregate::Min,
                "max" => rule.aggregate = Aggregate::Max,
                "always_accept" | "ignore_sample" | "accept_if_any_accepted"
                    if !metadata.scoring =>
                {
                    return setting
                        .refuse("grader flags that forgive a failure in a pass-fail problem");
                }
                "always_accept" => rule.verdict = VerdictMode::AlwaysAccept,
                "ignore_sample" => self.ignores_sample = true,
                "accept_if_any_accepted" => rule.accepts_if_any_does = true,
                _ if self.is_custom => {}
                _ => {
                    return Err(setting.error(format!(
                        "the default grader has no flag {flag:?}; use worst_error, first_error, \
                         always_accept, sum, avg, min, max, ignore_sample or accept_if_any_accepted"
                    )));
                }
            }
        }
        Ok(())
    }

    pub fn test(&self, at: usize) -> Member {
        Member::Test(at, self.accept_score.unwrap_or(1.0))
    }

    pub fn group(&self, name: &str, mut members: Vec<Member>, metadata: &Metadata) -> Group {
        if let [Member::Group(first), _, ..] = &members[..]
            && self.ignores_sample
            && !self.is_custom
            && first.name == "sample"
        {
            members.remove(0);
        }
        let rule = GroupRule {
            grader_args: self.is_custom.then(|| self.flags.clone()),
            stops_at_failure: !self.continues_on_reject,
            // A legacy validator is meant to score every test, so `accept_score` is no bound.
            is_open_ended: metadata.custom_score
                && (metadata.legacy || self.accept_score.is_none()),
            ..self.rule.clone()
        };
        Group::new(name, rule, members)
    }
}

/// Whether the group's verdict is always that of its first failing test.
pub fn gives_first_failure(group: &Group) -> bool {
    (group.rule.stops_at_failure || group.rule.verdict == VerdictMode::FirstError)
        && group.groups().all(gives_first_failure)
}
