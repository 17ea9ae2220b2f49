//! Hydro's subtasks and cases, and their limits. Where none are listed, it finds both from the
//! files' names, and whatever has no score gets an equal share, in whole points, of what is left.

use std::slice;
use std::time::Duration;

use crate::error::Result;
use crate::files::{Location, scratch};
use crate::problem::Aggregate::{Max, Min, Sum};
use crate::problem::formats::common::{FoundTests, Refuse, existing};
use crate::problem::{Aggregate, Credit, Group, Member, OwnLimits, Problem, Test, plain};
use crate::settings::Setting;
use crate::units::{MB, parse_size};

const SUBTASK_KEYS: [&str; 7] = ["id", "score", "type", "if", "time", "memory", "cases"];
const CASE_KEYS: [&str; 6] = ["id", "input", "output", "score", "time", "memory"];
const TYPES: [(&str, Aggregate); 3] = [("min", Min), ("sum", Sum), ("max", Max)];

const DEFAULT_LIMITS: OwnLimits = OwnLimits {
    time: Some(Duration::from_secs(1)),
    memory: Some(256 * MB),
};

/// A subtask as it is written, before its points are shared out.
#[derive(Default)]
struct Listed<'a> {
    id: u64,
    score: Option<f64>,
    aggregate: Aggregate,
    limits: OwnLimits,
    requires: &'a [Setting],
    /// Each position in `Problem::tests`, and that case's score.
    cases: Vec<(usize, Option<f64>)>,
}

impl Listed<'_> {
    fn new(id: u64, aggregate: Aggregate, limits: OwnLimits) -> Self {
        Self {
            id,
            aggregate,
            limits,
            ..Self::default()
        }
    }
}

pub fn add(problem: &mut Problem, data: &Location, root: &Setting) -> Result<()> {
    let usual = own_limits(root, DEFAULT_LIMITS)?;
    let found = FoundTests::search(problem, data);
    // Cases at the top are one subtask, whose points they share.
    let flat = root.filled("cases");
    let tables = flat.map_or(root.list("subtasks"), |_| slice::from_ref(root));
    let mut listed = Vec::new();
    for (position, table) in (1..).zip(tables) {
        let mut subtask = Listed::new(position, Sum, usual);
        if flat.is_none() {
            warn_of_unknown_keys(problem, table, &SUBTASK_KEYS)?;
            subtask.id = table.read("id", id)?.unwrap_or(position);
            subtask.aggregate = (table.read("type", |it| it.one_of(&TYPES))?).unwrap_or(Min);
            subtask.limits = own_limits(table, usual)?;
            subtask.score = score(table)?;
            subtask.requires = table.list("if");
        }
        for case in table.list("cases") {
            warn_of_unknown_keys(problem, case, &CASE_KEYS)?;
            let input = file(problem, data, case.get("input"))?;
            let answer = file(problem, data, case.get("output"))?;
            let test = Test::new(found.name(&input), input, Some(answer));
            let limits = own_limits(case, subtask.limits)?;
            let at = place(problem, test, limits);
            subtask.cases.push((at, score(case)?));
        }
        listed.push(subtask);
    }
    if problem.tests.is_empty() {
        plain::add_tests(problem, data, plain::Scope::Problem, true);
        group_by_name(problem, &mut listed, usual);
    } else {
        found.warn_of_unlisted(problem, flat.or(root.get("subtasks")).unwrap_or(root));
    }
    // The problem's limits are the most that any test gets.
    let limits = &mut problem.limits;
    let own = || limits.by_test.values();
    let time = own().filter_map(|it| it.time).max().or(usual.time);
    let memory = own().filter_map(|it| it.memory).max().or(usual.memory);
    limits.time = time;
    limits.memory = memory;
    (limits.by_test).retain(|_, own| *own != OwnLimits { time, memory });

    listed.retain(|it| !it.cases.is_empty());
    listed.sort_by_key(|it| it.id);
    problem.scoring.credit = Credit::Hydro;
    problem.scoring.set_subtasks(subtasks(&listed)?);
    add_language_factors(problem, root)
}

/// Hydro passes over them, so its packages hold many; but one may be a slip for a key that counts.
pub fn warn_of_unknown_keys(problem: &mut Problem, table: &Setting, known: &[&str]) -> Result<()> {
    for entry in (table.entries()?.iter()).filter(|it| !known.contains(&it.name.as_str())) {
        problem.warn(entry.unknown_key(known));
    }
    Ok(())
}

fn id(setting: &Setting) -> Result<u64> {
    setting.whole_number(0..=u32::MAX.into())
}

/// Hydro takes 0 for unset.
fn score(table: &Setting) -> Result<Option<f64>> {
    Ok((table.read("score", Setting::points)?).filter(|it| *it > 0.0))
}

/// A file that is not named is empty. One that is missing is a fault of the tests alone.
fn file(problem: &mut Problem, data: &Location, name: Option<&Setting>) -> Result<Location> {
    let named = name.filter(|it| !matches!(it.text(), Ok("" | "/dev/null")));
    match named.map(|it| existing(data, it)) {
        Some(Ok(file)) => return Ok(file),
        Some(Err(fault)) => problem.blame_tests(fault),
        None => {}
    }
    let empty = scratch::folder()?.keep().join("empty");
    std::fs::write(&empty, "")?;
    Ok(Location::shown_as(empty, "empty"))
}

/// Gives its position. A case in several subtasks runs once, unless its answer or limits differ.
fn place(problem: &mut Problem, mut test: Test, limits: OwnLimits) -> usize {
    if problem.limits.by_test.contains_key(&test.name)
        && let Some(at) = problem.tests.iter().position(|it| it.name == test.name)
    {
        let twin = &problem.tests[at];
        let its_limits = problem.limits.for_test(&test.name);
        if (&twin.input, &twin.answer, its_limits) == (&test.input, &test.answer, limits) {
            return at;
        }
        test.name = format!("{} (test {})", test.name, problem.tests.len() + 1);
    }
    problem.limits.by_test.insert(test.name.clone(), limits);
    problem.tests.push(test);
    problem.tests.len() - 1
}

/// `a2-1.in` is in subtask 2, to be passed whole; any other name is in subtask 1, a sum.
fn group_by_name(problem: &mut Problem, listed: &mut Vec<Listed>, usual: OwnLimits) {
    fn split_number(name: &str) -> (&str, &str) {
        name.split_at(name.trim_end_matches(|c: char| c.is_ascii_digit()).len())
    }
    let subtask_in = |name: &str| {
        let (rest, _) = Some(split_number(name)).filter(|(_, case)| !case.is_empty())?;
        split_number(rest.strip_suffix(['-', '_'])?).1.parse().ok()
    };
    for (at, Test { name, .. }) in problem.tests.iter().enumerate() {
        let (id, kind) = subtask_in(name).map_or((1, Sum), |id| (id, Min));
        let known = listed.iter().rposition(|it| it.id == id);
        let last = listed.len();
        listed.extend(known.is_none().then(|| Listed::new(id, kind, usual)));
        let subtask = &mut listed[known.unwrap_or(last)];
        subtask.cases.push((at, None));
        problem.limits.by_test.insert(name.clone(), subtask.limits);
    }
}

fn subtasks(listed: &[Listed]) -> Result<Vec<Group>> {
    let mut subtasks = Vec::new();
    let scores = shared_out(100.0, listed.iter().map(|it| it.score).collect());
    for (written, score) in listed.iter().zip(scores) {
        let stated = written.cases.iter().map(|it| it.1);
        let worths = match written.aggregate {
            Sum => shared_out(score, stated.collect()),
            Max => stated.map(|it| it.unwrap_or(score)).collect(),
            _ => stated.map(|it| it.unwrap_or(score).min(score)).collect(),
        };
        let tests = (written.cases.iter().zip(worths)).map(|(it, worth)| Member::Test(it.0, worth));
        let mut subtask = Group::of(&written.id.to_string(), written.aggregate, tests.collect());
        for required in written.requires {
            let id = id(required)?;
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
        left -= share;
        gaps -= 1.0;
        share
    };
    Vec::from_iter(stated.iter().map(|it| it.unwrap_or_else(&mut share)))
}

/// The `time` and `memory` of the problem, a subtask or a case. Hydro takes 0 for unset.
fn own_limits(table: &Setting, inherited: OwnLimits) -> Result<OwnLimits> {
    let get = |key| (table.get(key)).filter(|it| !matches!(it.text(), Ok("" | "0")));
    Ok(OwnLimits {
        time: get("time").map(time).transpose()?.or(inherited.time),
        memory: get("memory").map(memory).transpose()?.or(inherited.memory),
    })
}

/// A whole number is milliseconds, and so is `500m`; any other number is seconds.
fn time(setting: &Setting) -> Result<Duration> {
    let text = setting.text()?.trim().to_lowercase();
    let number = text.trim_end_matches(char::is_alphabetic);
    let scale = match &text[number.len()..] {
        "" if !number.contains('.') => 1.0,
        "" | "s" => 1000.0,
        "m" | "ms" => 1.0,
        "u" | "us" => 0.001,
        _ => f64::NAN,
    };
    match number.trim().parse::<f64>().map(|it| it * scale) {
        Ok(ms @ 1.0..=86_400_000.0) => Ok(Duration::from_millis(ms.round() as u64)),
        _ => Err(setting.error("expected a time, as in 1s or 500ms")),
    }
}

/// A bare number is megabytes.
fn memory(setting: &Setting) -> Result<u64> {
    let text = setting.text()?;
    let size = parse_size(text).or_else(|_| parse_size(&format!("{text}m")));
    let size = size.map_err(|_| setting.error("expected a size, as in 256m"))?;
    Ok(size.next_multiple_of(MB))
}

fn add_language_factors(problem: &mut Problem, root: &Setting) -> Result<()> {
    let limits = &mut problem.limits;
    for key in ["time_limit_rate", "memory_limit_rate"] {
        for entry in root.table(key)? {
            let rate = entry.number(0.01..=1000.0, "a factor, as in 2")?;
            // Hydro's names for languages, up to the first dot, and ours.
            let ours = match entry.name.split('.').next() {
                Some(same @ ("c" | "java" | "go")) => same,
                Some("cc") => "cpp",
                Some("py") => "python",
                Some("rs") => "rust",
                Some("kt") => "kotlin",
                Some("js") => "javascript",
                _ => continue,
            };
            if !limits.by_test.is_empty() {
                return entry.refuse("a language's factor on limits that differ between tests");
            }
            let own = limits.by_language.entry(ours.to_owned()).or_default();
            // Of several versions of a language, the most generous counts.
            if key == "time_limit_rate" {
                own.time = own.time.max(limits.time.map(|it| it.mul_f64(rate)));
            } else {
                own.memory = (own.memory).max(limits.memory.map(|it| (it as f64 * rate) as u64));
            }
        }
    }
    Ok(())
}
