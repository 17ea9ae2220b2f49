//! A CMS task in the Italian layout: `task.yaml`, `input/`, `output/`, and subtasks in `gen/GEN`.
//! Much is implied by which files exist, and a task reads `input.txt` unless it says otherwise.

use regex::bytes::RegexBuilder;

use super::common::{FoundTests, Refuse, add_resource};
use crate::compare::{Comparison, TokenRules};
use crate::error::Result;
use crate::files::{Child, Location, listing};
use crate::problem::{Aggregate, Group, Helper, KnownSolution, Problem, Protocol, Test, programs};
use crate::settings::{self, LARGEST_SETTINGS, Setting, Value};
use crate::units::MB;
use crate::verdict::Verdict;

pub const FILE: &str = "task.yaml";

pub fn recognises(folder: &Location) -> Result<bool> {
    let root = settings::read_yaml(&folder.join(FILE))?;
    let limit = root.first_of(&["time_limit", "memory_limit", "memlimit"]);
    Ok((limit.or(root.first_of(&["n_input", "infile", "output_only"]))).is_some())
}

pub fn load(problem: &mut Problem, folder: &Location) -> Result<()> {
    let root = &settings::read_yaml(&folder.join(FILE))?;
    let asks_for_outputs = |it: &&Setting| {
        let is_set = !it.is_empty() && it.boolean().unwrap_or(true);
        is_set && (it.name.starts_with("output_only") || it.name == "output_optional_testcases")
    };
    if let Some(setting) = root.entries()?.iter().find(asks_for_outputs) {
        return setting.refuse("output-only tasks");
    }
    let either = |english, italian| root.get(italian).map_or_else(|| root.require(english), Ok);
    problem.title = either("title", "nome").and_then(Setting::string).ok();
    problem.limits.time = Some(either("time_limit", "timeout")?.seconds()?);
    problem.limits.memory = Some(either("memory_limit", "memlimit")?.mebibytes()?);
    let file = |key, usual: &str| match root.entries()?.iter().find(|it| it.name == key) {
        None => Ok(Some(usual.to_owned())),
        Some(it) if it.is_empty() => Ok(None),
        Some(it) => it.file_name().map(Some),
    };
    problem.files.input = file("infile", "input.txt")?;
    problem.files.output = file("outfile", "output.txt")?;
    problem.checking.comparison = Comparison::TokensByLine(TokenRules::default());
    add_checker(problem, folder)?;
    add_solutions(problem, &folder.join("sol"))?;
    add_tests(problem, folder, root)
}

fn add_checker(problem: &mut Problem, folder: &Location) -> Result<()> {
    for (home, name) in [("check", "checker"), ("cor", "correttore")] {
        let home = folder.join(home);
        let files = listing::visible(&home)?;
        if let Some(manager) = files.iter().find(|it| it.stem() == "manager") {
            return manager.location.refuse("communication tasks");
        }
        let is_named = |it: &Child| it.stem() == name;
        let mut sources = programs::list(&home)?.into_iter();
        if let Some(found) = sources.find(is_named) {
            problem.checking.checker = Some(Helper::new(found.location, Protocol::Cms));
        } else if files.iter().any(is_named) {
            return home.join(name).refuse("a checker without its source");
        }
    }
    Ok(())
}

/// Only the official solution has a stated verdict.
fn add_solutions(problem: &mut Problem, folder: &Location) -> Result<()> {
    let files = listing::visible(folder)?;
    let is_grader = |it: &Child| it.stem() == "grader" && it.name != "grader";
    let has_grader = files.iter().any(is_grader);
    let is_resource =
        |it: &&Child| is_grader(it) || has_grader && programs::is_header(&it.location);
    for file in files.iter().filter(is_resource) {
        add_resource(problem, &file.location);
    }
    for program in programs::list(folder)? {
        if matches!(program.stem(), "solution" | "soluzione") {
            (problem.solutions).push(KnownSolution::new(program.location, &[Verdict::Accepted]));
        }
    }
    programs::adopt_fastest_accepted(problem);
    Ok(())
}

/// Its points, and its tests.
type Subtask = (f64, Vec<usize>);

/// Also adds the subtasks: from `task.yaml` if it states them, or else from `gen/GEN`.
fn add_tests(problem: &mut Problem, folder: &Location, root: &Setting) -> Result<()> {
    let stated = root.read("n_input", |it| it.whole_number(0..=100_000))?;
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

    let kind = root.get("score_type");
    let parameters = root.get("score_type_parameters");
    if let (Some(kind), Some(parameters), Some(_)) = (kind, parameters, stated) {
        subtasks = match kind.text()? {
            "Sum" => {
                total = parameters.points()? * count as f64;
                Vec::new()
            }
            // With all or nothing on each test, the product is the least.
            "GroupMul" if problem.checking.checker.is_none() => stated_subtasks(parameters, count)?,
            "GroupMin" => stated_subtasks(parameters, count)?,
            other => return kind.refuse(&format!("the score type {other}")),
        };
    } else if let Some(scripted) = scripted.filter(|it| *it != count) {
        let message = format!("gen/GEN has {scripted} tests; correct one or the other");
        return Err(root.require("n_input")?.error(message));
    } else if let Some(ignored) = kind.or(parameters) {
        let needed = "`score_type`, `score_type_parameters` and `n_input` are all given";
        problem.warn(ignored.error(format!("as in CMS, this counts only if {needed}")));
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
        let input = file("input", number);
        let answer = file("output", number);
        if !input.path().exists() {
            let message = "this test is missing; build the task's tests with cmsMake or task-maker";
            problem.blame_tests(input.error(message));
        }
        let answer = Some(answer).filter(|it| it.path().exists());
        (problem.tests).push(Test::new(number.to_string(), input, answer));
    }
    found.warn_of_unlisted(problem, root.get("n_input").unwrap_or(root));
    Ok(())
}

/// Gives the number of tests, and the subtasks. A line is a test, and so is `#COPY:`. `#ST: 30`
/// starts a subtask.
fn read_script(file: &Location) -> Result<(usize, Vec<Subtask>)> {
    let mut count = 0;
    let mut subtasks = Vec::<Subtask>::new();
    for (number, line) in (1..).zip(file.read_text(LARGEST_SETTINGS)?.lines()) {
        let (command, comment) = line.split_once('#').unwrap_or((line, ""));
        let mistake = |message: &str| file.error(message).at_line(number);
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
            (subtasks.last_mut().into_iter()).for_each(|(_, tests)| tests.push(count));
            count += 1;
        }
    }
    let is_empty = |(points, tests): &Subtask| tests.is_empty() && *points > 0.0;
    if let Some(number) = subtasks.iter().position(is_empty).map(|at| at + 1) {
        let message = format!("subtask {number} has points and no tests; add some, or remove it");
        return Err(file.error(message));
    }
    Ok((count, subtasks))
}

/// Each is its points, and then a number of tests, a regular expression, or a list of names.
/// CMS names a test by three digits.
fn stated_subtasks(list: &Setting, count: usize) -> Result<Vec<Subtask>> {
    let mut subtasks = Vec::new();
    let mut next = 0;
    let named = |is_chosen: &dyn Fn(&String) -> bool| {
        Vec::from_iter((0..count).filter(|it| is_chosen(&format!("{it:03}"))))
    };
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
                let mut regex = RegexBuilder::new(&format!("^(?:{text})"));
                let regex = regex.unicode(false).size_limit(MB as usize).build();
                let regex =
                    regex.map_err(|_| chosen.error("expected a short regular expression"))?;
                named(&|name| regex.is_match(name.as_bytes()))
            }
            _ => chosen.strings().map(|all| named(&|it| all.contains(it)))?,
        };
        if tests.is_empty() {
            return Err(chosen.error("this matches no test; their names are 000, 001 and so on"));
        }
        subtasks.push((worth.points()?, tests));
    }
    Ok(subtasks)
}
