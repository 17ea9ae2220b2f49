//! Warns of tests that repeat others, and of planned tests that are out of date.

use std::collections::HashMap;

use super::bounds::subject;
use super::inputs::Inspected;
use crate::error::Result;
use crate::generate::{clean_digest, plan};
use crate::judge::Judge;
use crate::problem::{Problem, Test};
use crate::warning::{About, warn};
use crate::{interrupt, text};

pub fn warn_of_duplicates(problem: &Problem, inspected: &[Inspected]) -> Result<()> {
    let mut first = HashMap::new();
    let mut repeats = Vec::new();
    for &Inspected { test, digest, .. } in inspected {
        // Other judges' packages copy a test into each group that it belongs to, and an interactor
        // may keep its secret in the answer.
        let group = test.name.rsplit_once('/').map(|it| it.0);
        let answer = (test.answer.as_ref()).filter(|_| problem.checking.interactor.is_some());
        let secret = answer.map(clean_digest).transpose()?;
        let earlier = *first.entry((digest, group, secret)).or_insert(&test.name);
        if earlier != &test.name {
            repeats.push(format!("{} repeats {earlier}", test.name));
        }
    }
    let way_out = "remove them, or change them";
    warn_of(problem, "duplicate tests", &repeats, way_out);
    Ok(())
}

pub fn warn_of_stale_tests(judge: &Judge) -> Result<()> {
    let problem = judge.problem;
    if problem.storage.plan.is_empty() {
        return Ok(());
    }
    let made = plan::make_all(judge, &format!("Checking the plan of {}", problem.name));
    interrupt::check()?;
    let made = made.map_err(|error| format!("the planned tests cannot be rebuilt: {error}"));
    let Ok(made) = made.inspect_err(|message| warn(About::Tests, message)) else {
        return Ok(());
    };
    let mut stored: HashMap<&str, &Test> = problem.tests.iter().map(|it| (&*it.name, it)).collect();
    let mut stale = Vec::new();
    let mut missing = Vec::new();
    for (name, made) in made {
        let Some(test) = stored.remove(name.as_str()) else {
            missing.push(name);
            continue;
        };
        stale.extend((clean_digest(&test.input)? != clean_digest(&made.input)?).then_some(name));
    }
    let mut left_over = Vec::from_iter(problem.tests.iter().map(|it| it.name.clone()));
    left_over.retain(|it| stored.contains_key(it.as_str()) && looks_planned(problem, it));
    let rebuild = "run `minijudge gen --all`";
    let remove = "remove them, or rename them";
    let differ = "stale tests, which differ from what the plan now makes";
    let unplanned = "stale tests, which the plan no longer makes";
    warn_of(problem, differ, &stale, rebuild);
    warn_of(problem, "planned tests that are missing", &missing, rebuild);
    warn_of(problem, unplanned, &left_over, remove);
    Ok(())
}

fn looks_planned(problem: &Problem, name: &str) -> bool {
    name.rsplit_once('-').is_some_and(|(table, number)| {
        number.parse::<u64>().is_ok() && problem.storage.plan.iter().any(|it| it.name == table)
    })
}

fn warn_of(problem: &Problem, what: &str, items: &[String], way_out: &str) {
    if !items.is_empty() {
        let list = text::listed(items, 5);
        let message = format!("{} has {what}: {list}; {way_out}", subject(problem));
        warn(About::Tests, message);
    }
}
