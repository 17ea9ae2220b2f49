//! The keys at the top of `problem.toml`.

use super::values::{FILE, existing, patterns};
use super::{limits, plan, subtasks};
use crate::compare::{Comparison, Rule};
use crate::error::Result;
use crate::files::Location;
use crate::problem::formats::listed::Reader;
use crate::problem::model::{Helper, Problem, Protocol, ReferenceSource};
use crate::problem::{plain, programs};
use crate::settings::{self, LARGEST_SETTINGS, Setting, Value};
use crate::spec::Spec;
use crate::statement::EXTENSIONS;
use crate::verdict::Verdict;

pub const READER: Reader = (|folder| Ok(folder.has(FILE)), load);
const SCHEMA: f64 = 1.0;

const KEYS: [&str; 23] = [
    "schema",
    "title",
    "aliases",
    "reference",
    "solutions",
    "dialect",
    "spec",
    "generator",
    "validator",
    "checker",
    "interactor",
    "compare",
    "tolerance",
    "ignore_case",
    "limits",
    "files",
    "subtasks",
    "expected_scores",
    "generate",
    "secret",
    "flags",
    "driver",
    "encoding",
];

/// The keys whose value, or whose `source`, is a path.
pub const PATH_KEYS: [&str; 6] = [
    "solutions",
    "reference",
    "generator",
    "validator",
    "checker",
    "interactor",
];

/// The last two are for checkers alone.
const PROTOCOLS: [(&str, Protocol); 4] = [
    ("testlib", Protocol::Testlib),
    ("kattis", Protocol::Kattis),
    ("cms", Protocol::Cms),
    ("hustoj", Protocol::Hustoj),
];

const VERDICT_FOLDERS: [(&str, &[Verdict]); 8] = [
    ("accepted", &[Verdict::Accepted]),
    ("wrong-answer", &[Verdict::WrongAnswer]),
    ("presentation-error", &[Verdict::PresentationError]),
    ("partial-credit", &[Verdict::PartialCredit]),
    ("time-limit", &[Verdict::TimeLimit]),
    ("memory-limit", &[Verdict::MemoryLimit]),
    ("output-limit", &[Verdict::OutputLimit]),
    ("runtime-error", &[Verdict::RuntimeError]),
];

fn load(problem: &mut Problem, folder: &Location) -> Result<()> {
    plain::add_own_tests(problem, folder);
    problem.statement = statement(folder);
    let file = folder.join(FILE);
    let text = file.read_text(LARGEST_SETTINGS)?;
    let root = settings::parse_toml(&file, &text)?;
    check_schema(&root)?;
    root.allow(&KEYS)?;

    problem.title = root.read("title", Setting::string)?;
    problem.aliases = root.read("aliases", Setting::strings)?.unwrap_or_default();
    let dialect = |it: &Setting| it.one_of(&[("standard", false), ("legacy", true)]);
    problem.building.legacy_dialect = root.read("dialect", dialect)?.unwrap_or(false);
    problem.checking.comparison = comparison(&root)?;
    problem.limits = root.read("limits", limits::read)?.unwrap_or_default();
    problem.inputs.spec = root.read("spec", |it| spec(it, &text))?;

    problem.reference = root.read("reference", |it| reference(it, folder))?;
    problem.inputs.generator =
        root.read("generator", |it| existing(source(it, &["source"])?, folder))?;
    problem.adopt_solver()?;
    let helper = |key, protocols| root.read(key, |it| helper(it, folder, protocols));
    problem.inputs.validators = Vec::from_iter(helper("validator", &PROTOCOLS[..2])?);
    problem.checking.checker = helper("checker", &PROTOCOLS)?;
    problem.checking.interactor = helper("interactor", &PROTOCOLS[..2])?;
    let encoding = |it: &Setting| it.text()?.parse().map_err(|cause| it.error(cause));
    problem.building.encoding = root.read("encoding", encoding)?;
    for driver in root.list("driver") {
        problem.building.drivers.push(existing(driver, folder)?);
    }
    for entry in root.table("flags")? {
        let flags = entry.arguments()?;
        // After a macro, the compiler would take the next flag for part of its value.
        if flags.iter().any(|it| it.contains("\u{a0}-")) {
            return Err(entry.error("a no-break space stands before a flag; type a plain one"));
        }
        problem
            .building
            .flags
            .insert(entry.name.to_lowercase(), flags);
    }
    problem.storage.secret = patterns(root.list("secret"), problem)?;
    plan::read(problem, root.list("generate"), folder)?;
    root.read("files", |it| add_files(problem, it))?;
    subtasks::read(problem, root.list("subtasks"))?;

    let solutions = root.read("solutions", |it| match existing(it, folder)? {
        found if found.path().is_dir() => Ok(found),
        found => Err(it.error(format!(
            "{found} is a file; name the folder of verdict folders"
        ))),
    })?;
    let solutions = solutions.unwrap_or_else(|| folder.join("solutions"));
    add_solutions(problem, &solutions)?;
    subtasks::read_expected_scores(problem, root.table("expected_scores")?, &solutions)
}

fn statement(folder: &Location) -> Option<Location> {
    let mut files = EXTENSIONS
        .iter()
        .map(|it| folder.join(format!("statement.{it}")));
    files.find(|file| file.path().is_file())
}

/// Without a `problem.toml`, a `solutions` folder is ours only if it is laid out our way.
pub fn add_unconfigured(problem: &mut Problem, folder: &Location) -> Result<()> {
    problem.statement = statement(folder);
    match folder.path().join("solutions/accepted").is_dir() {
        true => add_solutions(problem, &folder.join("solutions")),
        false => Ok(()),
    }
}

/// Also makes a lone accepted solution the reference, unless there is one.
fn add_solutions(problem: &mut Problem, root: &Location) -> Result<()> {
    programs::add_solutions(problem, root, &VERDICT_FOLDERS)?;
    let accepted: Vec<_> = problem.accepted_solutions().cloned().collect();
    if let (None, [only]) = (&problem.reference, &accepted[..]) {
        problem.reference = Some(ReferenceSource::Program(only.clone()));
    }
    Ok(())
}

fn check_schema(root: &Setting) -> Result<()> {
    let Some(schema) = root.get("schema") else {
        return Err(root.error("the key `schema` is missing; start the file with `schema = 1`"));
    };
    match schema.value {
        Value::Number(SCHEMA) => Ok(()),
        Value::Number(newer) if newer > SCHEMA => Err(schema.error(format!(
            "this problem has schema {newer}, and this minijudge reads up to {SCHEMA}; \
             upgrade minijudge"
        ))),
        _ => Err(schema.error("expected the number 1, as in `schema = 1`")),
    }
}

fn comparison(root: &Setting) -> Result<Comparison> {
    let rule = root.read("compare", |it| it.one_of(&Rule::NAMES))?;
    let tolerance = root.read("tolerance", |it| {
        it.number(0.0..=f64::MAX, "a number that is not negative, as in 1e-6")
    })?;
    let ignore_case = root.read("ignore_case", Setting::boolean)?;
    Comparison::new(rule, tolerance, ignore_case.unwrap_or(false)).map_err(|cause| {
        let culprit = root.get("tolerance").or(root.get("ignore_case"));
        culprit
            .unwrap_or(root)
            .error(format!("{cause} with `compare`"))
    })
}

/// A mistake in the spec is placed in `problem.toml`, whose text is `file`.
fn spec(setting: &Setting, file: &str) -> Result<Spec> {
    let text = setting.text()?;
    Spec::parse(text).map_err(|mistake| {
        let error = setting.error(&mistake.message);
        let Some(line) = mistake.line else {
            return error;
        };
        let written = &file[setting.span.clone()];
        let quotes = if written.starts_with(r#"""""#) || written.starts_with("'''") {
            3
        } else {
            1
        };
        // TOML drops a newline that follows the opening quotes.
        let start = setting.span.start + quotes + usize::from(written[quotes..].starts_with('\n'));
        let before = &file[..start];
        let first_line = before.matches('\n').count() as u64 + 1;
        let indent = before.chars().rev().take_while(|&c| c != '\n').count() as u64;
        match mistake.column {
            Some(column) if file[start..].starts_with(text) => error.at(
                first_line + line - 1,
                column + if line == 1 { indent } else { 0 },
            ),
            // Escapes shift the columns, and `\n` the lines too.
            _ if quotes == 3 && !written.contains("\\n") => error.at_line(first_line + line - 1),
            _ => error,
        }
    })
}

fn reference(setting: &Setting, folder: &Location) -> Result<ReferenceSource> {
    let source = source(setting, &["source"])?;
    match ReferenceSource::builtin(source.text()?) {
        Some(builtin) => builtin.map_err(|cause| source.error(cause)),
        None => existing(source, folder).map(ReferenceSource::Program),
    }
}

fn helper(setting: &Setting, folder: &Location, protocols: &[(&str, Protocol)]) -> Result<Helper> {
    Ok(Helper {
        source: existing(source(setting, &["source", "protocol"])?, folder)?,
        protocol: (setting.read("protocol", |it| it.one_of(protocols))?).unwrap_or_default(),
    })
}

/// A program is a path, or a table of `keys`.
fn source<'a>(setting: &'a Setting, keys: &[&str]) -> Result<&'a Setting> {
    if !matches!(setting.value, Value::Table(_)) {
        return Ok(setting);
    }
    setting.allow(keys)?;
    setting.require("source")
}

fn add_files(problem: &mut Problem, table: &Setting) -> Result<()> {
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
