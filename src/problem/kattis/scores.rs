//! Scores as the `2025-09` format states them: each group of `secret` becomes a subtask.

use crate::error::{Error, Result};
use crate::files::{Location, listing};
use crate::problem::model::Problem;
use crate::problem::refusal;
use crate::problem::scoring::Aggregate;
use crate::problem::scoring::subtasks::Subtask;
use crate::settings::{self, Setting};

pub const FILE: &str = "test_group.yaml";
pub const KEYS: [&str; 3] = ["max_score", "score_aggregation", "require_pass"];

/// `pass-fail` is `Min` where no checker states a score, and the format allows none to.
const AGGREGATIONS: [(&str, Aggregate); 3] = [
    ("pass-fail", Aggregate::Min),
    ("sum", Aggregate::Sum),
    ("min", Aggregate::Min),
];

pub fn add_subtasks(problem: &mut Problem, secret: &Location) -> Result<()> {
    let file = secret.join(FILE);
    let outer = (file.path().exists().then(|| settings::read_yaml(&file))).transpose()?;
    let get = |key| outer.as_ref().and_then(|it| it.get(key));
    let most = get("max_score").map_or(Ok(100.0), max_score)?;
    let aggregation = get("score_aggregation");
    let aggregate = aggregation.map_or(Ok(Aggregate::Sum), |it| it.one_of(&AGGREGATIONS))?;
    let common = get("require_pass").map_or(&[][..], Setting::items);

    let mut groups = listing::visible(secret)?;
    groups.retain(|it| it.location.join(FILE).path().exists());
    groups.sort_by(|a, b| a.name.cmp(&b.name));
    match aggregation {
        _ if groups.is_empty() => return add(problem, "secret", most, aggregate, common),
        Some(it) if it.text()? == "pass-fail" => {
            return add(problem, "secret", most, aggregate, common);
        }
        Some(it) if aggregate == Aggregate::Min => {
            return Err(refusal::of_setting(
                it,
                "the least of several groups' scores",
            ));
        }
        _ => {}
    }
    for group in groups {
        let own = settings::read_yaml(&group.location.join(FILE))?;
        let points = max_score(own.require("max_score")?)?;
        let aggregate = own.read("score_aggregation", |it| it.one_of(&AGGREGATIONS))?;
        let required = common.iter().chain(own.list("require_pass"));
        let name = format!("secret/{}", group.name);
        add(
            problem,
            &name,
            points,
            aggregate.unwrap_or(Aggregate::Min),
            required,
        )?;
    }
    let is_scored = |at: usize| problem.subtasks.iter().any(|it| it.tests.contains(&at));
    if let Some(at) = tests_of(problem, "secret")
        .into_iter()
        .find(|&at| !is_scored(at))
    {
        let message = format!(
            "this test is in no group, so it cannot be scored; move it to a folder that has a {FILE}"
        );
        return Err(Error::usage(message).in_file(&problem.tests[at].input));
    }
    if problem.max_score() > most {
        return Err(Error::usage(format!(
            "the groups are worth {}, more than the `max_score` of {most}; correct one or the other",
            problem.max_score()
        ))
        .in_file(secret));
    }
    Ok(())
}

fn max_score(setting: &Setting) -> Result<f64> {
    match setting.text()? {
        "unbounded" => Err(refusal::of_setting(setting, "unbounded scores")),
        _ => setting.number(0.0..=1e9, "a number from 0 to 1e9"),
    }
}

fn add<'a>(
    problem: &mut Problem,
    name: &str,
    points: f64,
    aggregate: Aggregate,
    required: impl IntoIterator<Item = &'a Setting>,
) -> Result<()> {
    let mut depends_on = Vec::new();
    for setting in required {
        let name = setting.text()?;
        let samples = tests_of(problem, "sample");
        if name == "sample" && samples.is_empty() {
            continue;
        }
        if name == "sample" && !problem.subtasks.iter().any(|it| it.name == name) {
            (problem.subtasks).push(Subtask::new(name.to_owned(), 0.0, samples));
        }
        let position = problem.subtasks.iter().position(|it| it.name == name);
        depends_on.push(position.ok_or_else(|| {
            setting.error("expected `sample` or an earlier group, as in secret/group1")
        })?);
    }
    let subtask = Subtask::aggregating(name.to_owned(), points, tests_of(problem, name), aggregate);
    problem.subtasks.push(Subtask {
        depends_on,
        ..subtask
    });
    Ok(())
}

fn tests_of(problem: &Problem, group: &str) -> Vec<usize> {
    let start = format!("{group}/");
    let positions = 0..problem.tests.len();
    Vec::from_iter(positions.filter(|&at| problem.tests[at].name.starts_with(&start)))
}
