//! Reads a grader's settings from a `testdata.yaml`.

use super::package::{GroupSettings, Package};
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

const FORGIVING: [&str; 3] = ["always_accept", "ignore_sample", "accept_if_any_accepted"];

impl Package<'_> {
    pub fn set_grader(&self, group: &mut GroupSettings, file: &Setting) -> Result<()> {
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
            match entry.name.as_str() {
                "grader_flags" => self.set_flags(group, entry)?,
                _ if entry.is_empty() => {}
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

    fn set_flags(&self, group: &mut GroupSettings, setting: &Setting) -> Result<()> {
        group.grader_flags = setting.words()?;
        let rule = &mut group.rule;
        (rule.verdict, rule.aggregate, rule.accepts_if_any_does) = Default::default();
        for flag in group.grader_flags.iter().map(String::as_str) {
            match flag {
                _ if FORGIVING.contains(&flag) && !self.kind.scoring => {
                    return setting
                        .refuse("grader flags that forgive a failure in a pass-fail problem");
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
