//! A CMS task's tests, and its subtasks: from `task.yaml` if it states them, or else from `gen/GEN`.

use regex_automata::nfa::thompson::{self, pikevm::PikeVM};
use regex_automata::util::syntax;

use crate::error::{Error, Result};
use crate::files::Location;
use crate::problem::formats::listed::FoundTests;
use crate::problem::formats::refusal::Refuse;
use crate::problem::model::{Problem, Test};
use crate::problem::scoring::{Aggregate, Group};
use crate::settings::{LARGEST_SETTINGS, Setting, Value};
use crate::units::MB;

const MOST_TESTS: u64 = 100_000;

/// Its points, and its tests.
type Subtask = (f64, Vec<usize>);

pub fn add_with_tests(problem: &mut Problem, folder: &Location, root: &Setting) -> Result<()> {
    let stated = root.read("n_input", |it| it.whole_number(0..=MOST_TESTS))?;
    let script = folder.join("gen/GEN");
    let (scripted, mut subtasks) = match script.path().is_file() {
        true => read_script(&script).map(|(count, subtasks)| (Some(count), subtasks))?,
        false => (None, Vec::new()),
    };
    let file = |kind: &str, number| folder.join(format!("{kind}/{kind}{number}.txt"));
    let is_present = |it: &usize| file("input", *it).path().exists();
    let present = || (0..).take_while(is_present).count();
    let count = (stated.map(|it| it as usize).or(scripted)).unwrap_or_else(present);
    let mut total = root.read("total_value", Setting::points)?.unwrap_or(100.0);

    let (kind, parameters) = (root.get("score_type"), root.get("score_type_parameters"));
    if let (Some(kind), Some(parameters), Some(_)) = (kind, parameters, stated) {
        subtasks = match kind.text()? {
            "Sum" => {
                total = parameters.points()? * count as f64;
                Vec::new()
            }
            // With all or nothing on each test, the product is the least.
            "GroupMul" if problem.checking.checker.is_none() => stated_subtasks(parameters, count)?,
            "GroupMin" => stated_subtasks(parameters, count)?,
            other => {
                return kind.refuse(&format!("the score type {other}"));
            }
        };
    } else if let Some(scripted) = scripted.filter(|it| *it != count) {
        let message = format!("gen/GEN has {scripted} tests; correct one or the other");
        return Err(root.require("n_input")?.error(message));
    } else if let Some(ignored) = kind.or(parameters) {
        problem.warn(ignored.error("as in CMS, this counts only if `score_type`, `score_type_parameters` and `n_input` are all given"));
    }
    let group = |(number, (points, tests)): (u32, Subtask)| {
        Group::worth(&number.to_string(), points, Aggregate::Min, &tests)
    };
    let mut groups = Vec::from_iter((1..).zip(subtasks).map(group));
    if groups.is_empty() && total != 100.0 {
        let tests = Vec::from_iter(0..count);
        groups.push(Group::worth("tests", total, Aggregate::Sum, &tests));
    }
    problem.scoring.set_subtasks(groups);

    let found = FoundTests::search(problem, folder);
    for number in 0..count {
        let (input, answer) = (file("input", number), file("output", number));
        if !input.path().exists() {
            let message = "this test is missing; build the task's tests with cmsMake or task-maker";
            problem.blame_tests(Error::usage(message).in_file(&input));
        }
        let answer = Some(answer).filter(|it| it.path().exists());
        (problem.tests).push(Test::new(number.to_string(), input, answer));
    }
    found.warn_of_unlisted(problem, root.get("n_input").unwrap_or(root));
    Ok(())
}

/// The number of tests, and the subtasks. A line is a test, `#COPY:` too, and `#ST: 30` starts a subtask.
fn read_script(file: &Location) -> Result<(usize, Vec<Subtask>)> {
    let (mut count, mut subtasks) = (0, Vec::<Subtask>::new());
    for (number, line) in (1..).zip(file.read_text(LARGEST_SETTINGS)?.lines()) {
        let (command, comment) = line.split_once('#').unwrap_or((line, ""));
        let mistake = |message: &str| Error::usage(message).in_file(file).at_line(number);
        if let Some(points) = comment.trim().strip_prefix("ST:") {
            let points = points.trim().parse().ok();
            let points = points.filter(|it| (0.0..=1e9).contains(it));
            let points = points.ok_or_else(|| mistake("expected points, as in #ST: 30"))?;
            if subtasks.is_empty() && count > 0 {
                let message = "the tests above are in no subtask; put #ST: 0 before them";
                return Err(mistake(message));
            }
            subtasks.push((points, Vec::new()));
        } else if !command.trim().is_empty() || comment.trim().starts_with("COPY:") {
            if let Some((_, tests)) = subtasks.last_mut() {
                tests.push(count);
            }
            count += 1;
        }
    }
    let is_empty = |(points, tests): &Subtask| tests.is_empty() && *points > 0.0;
    if let Some(number) = subtasks.iter().position(is_empty).map(|at| at + 1) {
        let message = format!("subtask {number} has points and no tests; add some, or remove it");
        return Err(Error::usage(message).in_file(file));
    }
    Ok((count, subtasks))
}

/// Each is its points, and then a number of tests, a regular expression, or a list of names.
/// CMS names a test by three digits.
fn stated_subtasks(list: &Setting, count: usize) -> Result<Vec<Subtask>> {
    let (mut subtasks, mut next) = (Vec::new(), 0);
    for entry in list.items() {
        let (worth, chosen) = match (entry.items(), &entry.value) {
            ([worth, chosen, ..], _) => (worth, chosen),
            (_, Value::Table(_)) => (entry.require("max_score")?, entry.require("testcases")?),
            _ => return Err(entry.error("expected points and tests, as in [30, 5]")),
        };
        let is_count = |it: &str| it.parse::<u64>().is_ok() && (it == "0" || !it.starts_with('0'));
        let tests: Vec<usize> = match &chosen.value {
            Value::Text(text) if is_count(text) => {
                let first = next;
                next += chosen.whole_number(1..=(count - first) as u64)? as usize;
                (first..next).collect()
            }
            Value::Text(text) => {
                let regex = PikeVM::builder()
                    .syntax(syntax::Config::new().unicode(false).utf8(false))
                    .thompson(thompson::Config::new().nfa_size_limit(Some(MB as usize)))
                    .build(&format!("^(?:{text})"))
                    .map_err(|_| chosen.error("expected a short regular expression"))?;
                let mut cache = regex.create_cache();
                Vec::from_iter(
                    (0..count).filter(|it| regex.is_match(&mut cache, &format!("{it:03}"))),
                )
            }
            _ => {
                let names = chosen.strings()?;
                Vec::from_iter((0..count).filter(|it| names.contains(&format!("{it:03}"))))
            }
        };
        if tests.is_empty() {
            return Err(chosen.error("this matches no test; their names are 000, 001 and so on"));
        }
        subtasks.push((worth.points()?, tests));
    }
    Ok(subtasks)
}
