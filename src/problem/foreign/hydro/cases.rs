//! Hydro's subtasks and cases. Where none are listed, it finds both from the files' names, and
//! whatever has no score gets an equal share, in whole points, of what is left.

use std::collections::{BTreeMap, HashMap};

use super::{limits, warn_of_unknown_keys};
use crate::error::Result;
use crate::files::{Location, scratch};
use crate::problem::foreign::{FoundTests, existing};
use crate::problem::limits::OwnLimits;
use crate::problem::model::{Problem, Test};
use crate::problem::plain::{self, Scope};
use crate::problem::scoring::Aggregate;
use crate::problem::scoring::subtasks::Subtask;
use crate::settings::Setting;

const SUBTASK_KEYS: [&str; 7] = ["id", "score", "type", "if", "time", "memory", "cases"];
const CASE_KEYS: [&str; 6] = ["id", "input", "output", "score", "time", "memory"];
const TYPES: [(&str, Aggregate); 3] = [
    ("min", Aggregate::Min),
    ("sum", Aggregate::Sum),
    ("max", Aggregate::Max),
];

/// A subtask as it is written, before its points are shared out.
struct Listed<'a> {
    id: u64,
    score: Option<f64>,
    aggregate: Aggregate,
    limits: OwnLimits,
    requires: &'a [Setting],
    cases: Vec<ListedCase>,
}

struct ListedCase {
    /// A position in `Problem::tests`.
    test: usize,
    score: Option<f64>,
}

impl Listed<'_> {
    fn new(id: u64, aggregate: Aggregate, limits: OwnLimits) -> Self {
        Self {
            id,
            score: None,
            aggregate,
            limits,
            requires: &[],
            cases: Vec::new(),
        }
    }
}

pub fn add(problem: &mut Problem, data: &Location, root: &Setting, usual: OwnLimits) -> Result<()> {
    let mut tests = ListedTests {
        data,
        found: FoundTests::search(problem, data),
        by_name: HashMap::new(),
        limits: Vec::new(),
    };
    let mut listed = Vec::new();
    if !root.list("cases").is_empty() {
        listed.push(Listed::new(1, Aggregate::Sum, usual));
        tests.add_cases(problem, &mut listed[0], root)?;
    } else {
        for (position, table) in (1..).zip(root.list("subtasks")) {
            warn_of_unknown_keys(problem, table, &SUBTASK_KEYS)?;
            let id = table.read("id", |it| it.whole_number(0..=u32::MAX.into()))?;
            let aggregate = table.read("type", |it| it.one_of(&TYPES))?;
            let (id, aggregate) = (id.unwrap_or(position), aggregate.unwrap_or(Aggregate::Min));
            let mut subtask = Listed::new(id, aggregate, limits::read(table, usual)?);
            (subtask.score, subtask.requires) = (score(table)?, table.list("if"));
            tests.add_cases(problem, &mut subtask, table)?;
            listed.push(subtask);
        }
    }
    if problem.tests.is_empty() {
        plain::add_tests(problem, data, Scope::Problem);
        tests.limits = group_by_name(&problem.tests, &mut listed, usual);
    } else {
        let list = root
            .get("cases")
            .filter(|it| !it.is_empty())
            .or(root.get("subtasks"));
        tests.found.warn_of_unlisted(problem, list.unwrap_or(root));
    }
    set_limits(problem, &tests.limits, usual);
    listed.retain(|it| !it.cases.is_empty());
    listed.sort_by_key(|it| it.id);
    problem.subtasks = subtasks(&listed)?;
    Ok(())
}

/// Hydro takes 0 for unset.
fn score(table: &Setting) -> Result<Option<f64>> {
    let score = table.read("score", |it| it.number(0.0..=1e9, "a number of points"))?;
    Ok(score.filter(|it| *it > 0.0))
}

struct ListedTests<'a> {
    data: &'a Location,
    found: FoundTests,
    by_name: HashMap<String, usize>,
    /// For each of the problem's tests.
    limits: Vec<OwnLimits>,
}

impl ListedTests<'_> {
    fn add_cases(
        &mut self,
        problem: &mut Problem,
        subtask: &mut Listed,
        table: &Setting,
    ) -> Result<()> {
        for case in table.list("cases") {
            warn_of_unknown_keys(problem, case, &CASE_KEYS)?;
            let (input, answer) = (
                self.file(problem, case, "input")?,
                self.file(problem, case, "output")?,
            );
            let test = Test::new(self.found.name(&input), input, Some(answer));
            subtask.cases.push(ListedCase {
                test: self.place(problem, test, limits::read(case, subtask.limits)?),
                score: score(case)?,
            });
        }
        Ok(())
    }

    /// A file that is not named is empty. One that is missing is a fault of the tests alone.
    fn file(&self, problem: &mut Problem, case: &Setting, key: &str) -> Result<Location> {
        let named = case
            .get(key)
            .filter(|it| !matches!(it.text(), Ok("" | "/dev/null")));
        match named.map(|it| existing(self.data, it)) {
            Some(Ok(file)) => return Ok(file),
            Some(Err(fault)) => _ = problem.storage.fault.get_or_insert(fault),
            None => {}
        }
        let empty = scratch::folder()?.keep().join("empty");
        std::fs::write(&empty, "")?;
        Ok(Location::shown_as(empty, "empty"))
    }

    /// A case that is in several subtasks runs once, unless its answer or limits differ.
    fn place(&mut self, problem: &mut Problem, mut test: Test, limits: OwnLimits) -> usize {
        if let Some(&at) = self.by_name.get(&test.name) {
            let twin = &problem.tests[at];
            if (&twin.input, &twin.answer, self.limits[at]) == (&test.input, &test.answer, limits) {
                return at;
            }
            test.name = format!("{} (test {})", test.name, problem.tests.len() + 1);
        }
        self.by_name.insert(test.name.clone(), problem.tests.len());
        self.limits.push(limits);
        problem.tests.push(test);
        problem.tests.len() - 1
    }
}

/// `a2-1.in` is in subtask 2, to be passed whole; any other name is in subtask 1, a sum.
/// Gives each test's limits.
fn group_by_name(tests: &[Test], listed: &mut Vec<Listed>, usual: OwnLimits) -> Vec<OwnLimits> {
    fn split_number(name: &str) -> (&str, &str) {
        name.split_at(name.trim_end_matches(|c: char| c.is_ascii_digit()).len())
    }
    let subtask_in = |name: &str| {
        let (rest, _) = Some(split_number(name)).filter(|(_, case)| !case.is_empty())?;
        split_number(rest.strip_suffix(['-', '_'])?).1.parse().ok()
    };
    let mut by_id: BTreeMap<u64, Listed> = listed.drain(..).map(|it| (it.id, it)).collect();
    let mut limits = Vec::new();
    for (at, test) in tests.iter().enumerate() {
        let (id, aggregate) =
            subtask_in(&test.name).map_or((1, Aggregate::Sum), |id| (id, Aggregate::Min));
        let subtask = by_id.entry(id).or_insert(Listed::new(id, aggregate, usual));
        subtask.cases.push(ListedCase {
            test: at,
            score: None,
        });
        limits.push(subtask.limits);
    }
    listed.extend(by_id.into_values());
    limits
}

/// The problem's limits are the most that any test gets.
fn set_limits(problem: &mut Problem, limits: &[OwnLimits], usual: OwnLimits) {
    let most = OwnLimits {
        time: limits.iter().filter_map(|it| it.time).max().or(usual.time),
        memory: limits
            .iter()
            .filter_map(|it| it.memory)
            .max()
            .or(usual.memory),
    };
    (problem.limits.time, problem.limits.memory) = (most.time, most.memory);
    for (test, own) in problem
        .tests
        .iter()
        .zip(limits)
        .filter(|(_, own)| **own != most)
    {
        problem.limits.by_test.insert(test.name.clone(), *own);
    }
}

fn subtasks(listed: &[Listed]) -> Result<Vec<Subtask>> {
    let mut subtasks = Vec::new();
    let scores = shared_out(100.0, listed.iter().map(|it| it.score).collect());
    for (written, score) in listed.iter().zip(scores) {
        let stated = written.cases.iter().map(|it| it.score);
        let worths = match written.aggregate {
            Aggregate::Sum => shared_out(score, stated.collect()),
            Aggregate::Max => stated.map(|it| it.unwrap_or(score)).collect(),
            _ => stated.map(|it| it.unwrap_or(score).min(score)).collect(),
        };
        let tests = written.cases.iter().map(|it| it.test).zip(worths).collect();
        let mut subtask = Subtask::weighted(written.id.to_string(), tests, written.aggregate);
        subtask.whole_points = true;
        for required in written.requires {
            let id = required.whole_number(0..=u32::MAX.into())?;
            // As on Hydro, a subtask that does not exist cannot be failed.
            (subtask.depends_on).extend(listed.iter().position(|it| it.id == id));
        }
        subtasks.push(subtask);
    }
    Ok(subtasks)
}

/// Fills the gaps with whole shares of what the stated scores leave; the last get any remainder.
fn shared_out(total: f64, stated: Vec<Option<f64>>) -> Vec<f64> {
    let mut left = (total - stated.iter().flatten().sum::<f64>()).max(0.0);
    let mut gaps = stated.iter().filter(|it| it.is_none()).count() as f64;
    let mut share = || {
        let share = (left / gaps).floor();
        (left, gaps) = (left - share, gaps - 1.0);
        share
    };
    stated
        .into_iter()
        .map(|it| it.unwrap_or_else(&mut share))
        .collect()
}
