//! The tables of `problem.toml`, and the kinds of value that several keys take.

use std::slice;

use glob::Pattern;

use crate::error::Result;
use crate::files::Location;
use crate::problem::scoring::ROUNDING;
use crate::problem::{
    Aggregate, Group, LimitSettings, OwnLimits, PlannedSource, PlannedTests, Problem,
};
use crate::settings::{Setting, Value};
use crate::spec::Range;
use crate::text;
use crate::units::{parse_size, parse_time};

const MOST_TESTS: u64 = 10_000;
/// The number and the extension need the rest of a file's name.
const LONGEST_PLAN_NAME: usize = 200;

pub fn limits(table: &Setting) -> Result<LimitSettings> {
    const KEYS: [&str; 3] = ["time", "memory", "output"];
    let time = |it: &Setting| with_unit(it, "1000ms", parse_time);
    let size = |it: &Setting| with_unit(it, "64MB", parse_size);
    let mut limits = LimitSettings::default();
    for entry in table.entries()? {
        match (&*entry.name, &entry.value) {
            ("time", _) => limits.time = Some(time(entry)?),
            ("memory", _) => limits.memory = Some(size(entry)?),
            ("output", _) => limits.output = Some(size(entry)?),
            (language, Value::Table(_)) => {
                entry.allow(&KEYS[..2])?;
                let time = entry.read("time", time)?;
                let memory = entry.read("memory", size)?;
                (limits.by_language).insert(language.to_lowercase(), OwnLimits { time, memory });
            }
            _ => return Err(entry.unknown_key(&KEYS)),
        }
    }
    Ok(limits)
}

fn with_unit<T>(value: &Setting, example: &str, parse: fn(&str) -> Result<T, String>) -> Result<T> {
    let unitless = format!("expected a number and a unit in quotes, as in {example:?}");
    let text = value.text().map_err(|_| unitless);
    text.and_then(parse).map_err(|cause| value.error(cause))
}

pub fn add_files(problem: &mut Problem, table: &Setting) -> Result<()> {
    table.allow(&["input", "output"])?;
    problem.files.input = table.read("input", Setting::file_name)?;
    problem.files.output = table.read("output", Setting::file_name)?;
    if problem.files.input.is_some() && problem.files.input == problem.files.output {
        return Err(table.error("`input` and `output` are the same file; give each its own name"));
    }
    if problem.checking.interactor.is_some() && !table.is_empty() {
        return Err(table.error("an interactor talks on stdin and stdout; remove one of the two"));
    }
    Ok(())
}

pub fn add_plan(problem: &mut Problem, list: &[Setting], folder: &Location) -> Result<()> {
    for table in list {
        table.allow(&["name", "count", "range", "generator", "args"])?;
        let setting = table.require("name")?;
        let name = setting.string()?;
        // A hidden file is never a test.
        if setting.file_name().is_err() || name.starts_with('.') || name.len() > LONGEST_PLAN_NAME {
            return Err(setting.error(r#"expected the start of a file's name, as in "small""#));
        }
        let is_namesake = |it: &PlannedTests| it.name.to_lowercase() == name.to_lowercase();
        if problem.storage.plan.iter().any(is_namesake) {
            return Err(setting.error(format!("two tables are called {name:?}; rename one")));
        }
        let count = table.read("count", |it| it.whole_number(1..=MOST_TESTS))?;
        let planned = PlannedTests {
            name,
            count: count.unwrap_or(1),
            source: planned_source(problem, table, folder)?,
        };
        problem.storage.plan.push(planned);
    }
    Ok(())
}

fn planned_source(problem: &Problem, table: &Setting, folder: &Location) -> Result<PlannedSource> {
    let args = table.read("args", Setting::arguments)?;
    let own = table.read("generator", |it| existing(it, folder))?;
    let inputs = &problem.inputs;
    let uses_program = own.is_some() || args.is_some();
    let args = args.unwrap_or_default();
    let mixed = "a range narrows the spec, not a program; remove it, or `generator` and `args`";
    match (own.or_else(|| inputs.generator.clone()), table.get("range")) {
        (_, Some(range)) if uses_program => Err(range.error(mixed)),
        (Some(program), _) if uses_program => Ok(PlannedSource::Generator { program, args }),
        _ if uses_program => Err(table.error("`args` are for a program; name it with `generator`")),
        (None, _) if inputs.spec.is_none() => {
            Err(table.error("nothing makes these inputs; add a `spec` or a `generator`"))
        }
        _ => ranges(table, problem).map(PlannedSource::Spec),
    }
}

/// Each gets its tests later, since `--tests` may yet replace them.
pub fn add_subtasks(problem: &mut Problem, list: &[Setting]) -> Result<()> {
    let mut subtasks: Vec<Group> = Vec::new();
    for (number, table) in (1..).zip(list) {
        table.allow(&["name", "points", "tests", "range", "depends_on"])?;
        let name = table.read("name", Setting::string)?;
        let name = name.unwrap_or_else(|| format!("{number}"));
        if subtasks.iter().any(|other| other.name == name) {
            let place = table.get("name").unwrap_or(table);
            return Err(place.error(format!("two subtasks are called {name:?}; rename one")));
        }
        let points = table.require("points")?.points()?;
        if table.filled("tests").is_none() && table.get("range").is_none() {
            let message = r#"expected `tests`, as in tests = ["small-*"], or a `range`; add one"#;
            return Err(table.get("tests").unwrap_or(table).error(message));
        }
        let earlier = |item| earlier_subtask(item, &subtasks);
        subtasks.push(Group {
            patterns: Some(patterns(table.list("tests"), problem)?),
            ranges: ranges(table, problem)?,
            depends_on: (table.list("depends_on").iter().map(earlier)).collect::<Result<_>>()?,
            ..Group::worth(&name, points, Aggregate::Min, &[])
        });
    }
    problem.scoring.set_subtasks(subtasks);
    Ok(())
}

/// Only an earlier one may be named, which rules out a cycle.
fn earlier_subtask(item: &Setting, earlier: &[Group]) -> Result<usize> {
    let name = item.word()?;
    let position = earlier.iter().position(|it| it.name == name);
    position.ok_or_else(|| {
        let advice = match text::nearest(&name, earlier.iter().map(|it| &*it.name)) {
            Some(near) => format!("did you mean {near:?}?"),
            None => "put that subtask first".to_owned(),
        };
        item.error(format!("no earlier subtask is called {name:?}; {advice}"))
    })
}

/// The entry's key is a solution's path from `root`, the folder of verdict folders.
pub fn expect_score(problem: &mut Problem, entry: &Setting, root: &Location) -> Result<()> {
    let most = problem.max_score();
    let source = root.join(&entry.name);
    let range = entry.interval(most + ROUNDING, &format!("a score from 0 to {most}"))?;
    let way_out = r#"write its folder and name in quotes, as in "time-limit/slow.py""#;
    let unknown = || entry.error(format!("{source} is not a solution; {way_out}"));
    let solution = (problem.solutions.iter_mut()).find(|it| it.source.path() == source.path());
    solution.ok_or_else(unknown)?.score = Some(range);
    Ok(())
}

pub fn existing(setting: &Setting, folder: &Location) -> Result<Location> {
    let path = setting.text()?;
    if path.is_empty() || !folder.has(path) {
        let way_out = "give a path that starts from the folder of problem.toml";
        return Err(setting.error(format!("there is no {path:?}; {way_out}")));
    }
    Ok(folder.join(path))
}

/// The table's `range`, which the problem's spec must allow.
fn ranges(table: &Setting, problem: &Problem) -> Result<Vec<Range>> {
    let no_spec = "a range narrows the spec, and there is none; add a `spec`";
    let spec = |place: &Setting| (problem.inputs.spec.as_ref()).ok_or_else(|| place.error(no_spec));
    table.read("range", spec)?;
    let read = |item: &Setting| {
        let range: Range = item.text()?.parse().map_err(|cause| item.error(cause))?;
        let narrowed = spec(item)?.narrowed(slice::from_ref(&range));
        narrowed.map_err(|cause| item.error(cause.message.trim_start_matches("--range ")))?;
        Ok(range)
    };
    table.list("range").iter().map(read).collect()
}

/// A pattern that matches nothing is a fault of the tests, so that `gen` can still make them.
pub fn patterns(list: &[Setting], problem: &mut Problem) -> Result<Vec<Pattern>> {
    let read = |item: &Setting| {
        let text = item.text()?;
        let pattern = Pattern::new(text)
            .map_err(|cause| item.error(format!("{text:?} is not a pattern: {}", cause.msg)))?;
        if !problem.tests.iter().any(|test| pattern.matches(&test.name)) {
            let way_out = "write a test's name without its extension";
            problem.blame_tests(item.error(format!("{text:?} matches no test; {way_out}")));
        }
        Ok(pattern)
    };
    list.iter().map(read).collect()
}
