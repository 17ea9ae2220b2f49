//! Scores as the `2025-09` format states them: each group of `secret` becomes a subtask.

use std::collections::BTreeMap;

use crate::error::Result;
use crate::files::Location;
use crate::problem::Aggregate::{Min, Sum};
use crate::problem::formats::common::Refuse;
use crate::problem::{Aggregate, Group, Problem};
use crate::settings::Setting;

pub const FILE: &str = "test_group.yaml";
/// The last is an early draft's, and holds the first two as `score` and `aggregation`.
pub const KEYS: [&str; 4] = ["max_score", "score_aggregation", "require_pass", "scoring"];

/// `pass-fail` is `Min` where no checker states a score, and the format allows none to.
const AGGREGATIONS: [(&str, Aggregate); 3] = [("pass-fail", Min), ("sum", Sum), ("min", Min)];

/// The settings of each group that has any, by its name.
pub type Stated = BTreeMap<String, Setting>;

pub fn add_subtasks(problem: &mut Problem, secret: &Location, stated: &Stated) -> Result<()> {
    let unstated = Setting::root(secret);
    let outer = stated.get("secret").unwrap_or(&unstated);
    let most = outer.read("max_score", max_score)?.unwrap_or(100.0);
    let is_group = |name: &str| name.starts_with("secret/") && name.matches('/').count() == 1;
    let mut groups = Vec::from_iter(stated.iter().map(|(name, own)| (name.as_str(), own)));
    groups.retain(|(name, _)| is_group(name));
    if groups.is_empty() || outer.text_of("score_aggregation") == "pass-fail" {
        groups = vec![("secret", outer)];
    } else if groups.len() > 1 && aggregate(outer)? == Some(Min) {
        return secret.refuse("the least of several groups' scores");
    }
    let mut subtasks = Vec::new();
    let common = outer.list("require_pass");
    for (name, own) in groups {
        let own_score = early(own, "score").map_or_else(|| own.require("max_score"), Ok);
        let (points, usual) = match name {
            "secret" => (most, Sum),
            _ => (max_score(own_score?)?, Min),
        };
        let aggregate = aggregate(own)?.unwrap_or(usual);
        if own.get("scoring").is_some() && (aggregate == Sum || name == "secret") {
            return own.refuse("an early draft's scores for single tests");
        }
        if let Some(inner) = inner_score(name, stated).filter(|_| aggregate == Sum) {
            return inner.refuse("scores for a group within a group");
        }
        let tests = tests_of(problem, name);
        if tests.is_empty() && points > 0.0 && !problem.tests.is_empty() {
            let message = "this group has points and no tests, so no solution could get full \
                           marks; add its tests";
            problem.blame_tests(secret.beside(name.as_ref()).error(message));
        }
        let mut subtask = Group::worth(name, points, aggregate, &tests);
        for setting in common.iter().chain(own.list("require_pass")) {
            (subtask.depends_on).extend(required(setting, problem, &mut subtasks)?);
        }
        subtasks.push(subtask);
    }
    let is_scored = |at: &usize| subtasks.iter().any(|it| it.tests.contains(at));
    if let Some(&at) = tests_of(problem, "secret").iter().find(|at| !is_scored(at)) {
        let cause = "this test is in no group, so it cannot be scored";
        let message = format!("{cause}; move it to a folder that has a {FILE}");
        return Err(problem.tests[at].input.error(message));
    }
    problem.scoring.set_subtasks(subtasks);
    let total = problem.max_score();
    if total > most {
        let cause = format!("the groups are worth {total}, more than the `max_score` of {most}");
        return Err(outer.error(format!("{cause}; correct one or the other")));
    }
    Ok(())
}

fn aggregate(group: &Setting) -> Result<Option<Aggregate>> {
    let stated = early(group, "aggregation").or(group.get("score_aggregation"));
    stated.map(|it| it.one_of(&AGGREGATIONS)).transpose()
}

/// A setting that scores some folder inside `group`.
fn inner_score<'a>(group: &str, stated: &'a Stated) -> Option<&'a Setting> {
    let start = format!("{group}/");
    let mut inner = stated.iter().filter(|(name, _)| name.starts_with(&start));
    inner.find_map(|(_, settings)| settings.first_of(&KEYS))
}

fn early<'a>(group: &'a Setting, key: &str) -> Option<&'a Setting> {
    group.get("scoring")?.get(key)
}

fn max_score(setting: &Setting) -> Result<f64> {
    match setting.text()? {
        "unbounded" => setting.refuse("unbounded scores"),
        _ => setting.points(),
    }
}

/// The position of the group that `key` names. The samples become one once they are required.
fn required(key: &Setting, problem: &Problem, earlier: &mut Vec<Group>) -> Result<Option<usize>> {
    let name = key.text()?;
    if name == "sample" && !earlier.iter().any(|it| it.name == name) {
        match &tests_of(problem, name)[..] {
            [] => return Ok(None),
            samples => earlier.push(Group::worth(name, 0.0, Min, samples)),
        }
    }
    let unknown = || key.error("expected `sample` or an earlier group, as in secret/group1");
    let position = earlier.iter().position(|it| it.name == name);
    position.map(Some).ok_or_else(unknown)
}

fn tests_of(problem: &Problem, group: &str) -> Vec<usize> {
    let start = format!("{group}/");
    let positions = 0..problem.tests.len();
    Vec::from_iter(positions.filter(|&at| problem.tests[at].name.starts_with(&start)))
}
