//! A folder with `problem.toml`.

mod tables;

use crate::compare::{Comparison, Rule};
use crate::error::Result;
use crate::files::Location;
use crate::problem::{Helper, Problem, Protocol, ReferenceSource, plain, programs};
use crate::settings::{self, LARGEST_SETTINGS, Setting, Value};
use crate::spec::Spec;
use crate::statement::EXTENSIONS;
use crate::verdict::Verdict;
use tables::{existing, patterns};

pub const FILE: &str = "problem.toml";
const SCHEMA: f64 = 1.0;

const ABOUT_KEYS: [&str; 4] = ["schema", "title", "aliases", "secret"];
const TEST_KEYS: [&str; 4] = ["spec", "generate", "subtasks", "expected_scores"];
const OUTPUT_KEYS: [&str; 3] = ["compare", "tolerance", "ignore_case"];
const RUN_KEYS: [&str; 5] = ["limits", "files", "flags", "dialect", "encoding"];
/// The keys whose value, or whose `source`, is a path: of solutions, and of helpers.
const PATH_KEYS: [&[&str]; 2] = [
    &["solutions", "reference", "driver"],
    &["generator", "validator", "checker", "interactor"],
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

pub fn load(problem: &mut Problem, folder: &Location) -> Result<()> {
    plain::add_tests(problem, folder, plain::Scope::Problem, true);
    problem.statement = statement(folder);
    let file = folder.join(FILE);
    let text = file.read_text(LARGEST_SETTINGS)?;
    let root = settings::parse_toml(&file, &text)?;
    check_schema(&root)?;
    let keys = [&ABOUT_KEYS[..], &TEST_KEYS, &OUTPUT_KEYS, &RUN_KEYS];
    root.allow(&[&keys[..], &PATH_KEYS].concat().concat())?;

    problem.title = root.read("title", Setting::string)?;
    problem.aliases = root.read("aliases", Setting::strings)?.unwrap_or_default();
    problem.checking.comparison = comparison(&root)?;
    problem.limits = root.read("limits", tables::limits)?.unwrap_or_default();
    problem.inputs.spec = root.read("spec", |it| spec(it, &text))?;

    add_programs(problem, &root, folder)?;
    add_building(problem, &root, folder)?;
    problem.storage.secret = patterns(root.list("secret"), problem)?;
    tables::add_plan(problem, root.list("generate"), folder)?;
    root.read("files", |it| tables::add_files(problem, it))?;
    tables::add_subtasks(problem, root.list("subtasks"))?;

    let solutions = root.read("solutions", |it| existing(it, folder))?;
    if let Some(file) = solutions.as_ref().filter(|it| !it.path().is_dir()) {
        let message = format!("{file} is a file; name the folder of verdict folders");
        return Err(root.require("solutions")?.error(message));
    }
    let solutions = solutions.unwrap_or_else(|| folder.join("solutions"));
    add_solutions(problem, &solutions)?;
    let mut expected = root.table("expected_scores")?.iter();
    expected.try_for_each(|it| tables::expect_score(problem, it, &solutions))
}

fn add_programs(problem: &mut Problem, root: &Setting, folder: &Location) -> Result<()> {
    problem.reference = root.read("reference", |it| reference(it, folder))?;
    let generator = |it| existing(source(it, &["source"])?, folder);
    problem.inputs.generator = root.read("generator", generator)?;
    problem.adopt_solver()?;
    let helper = |key, protocols| root.read(key, |it| helper(it, folder, protocols));
    problem.inputs.validators = Vec::from_iter(helper("validator", &PROTOCOLS[..2])?);
    problem.checking.checker = helper("checker", &PROTOCOLS)?;
    problem.checking.interactor = helper("interactor", &PROTOCOLS[..2])?;
    Ok(())
}

fn add_building(problem: &mut Problem, root: &Setting, folder: &Location) -> Result<()> {
    let dialect = |it: &Setting| it.one_of(&[("standard", false), ("legacy", true)]);
    problem.building.legacy_dialect = root.read("dialect", dialect)?.unwrap_or(false);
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
        (problem.building.flags).insert(entry.name.to_lowercase(), flags);
    }
    Ok(())
}

/// The settings that name a program or a folder.
pub fn paths(root: &Setting) -> impl Iterator<Item = &Setting> {
    let named = (PATH_KEYS.concat().into_iter()).flat_map(|key| root.list(key));
    named.chain((root.list("generate").iter()).filter_map(|it| it.get("generator")))
}

fn statement(folder: &Location) -> Option<Location> {
    let file = |extension| folder.join(format!("statement.{extension}"));
    (EXTENSIONS.iter().map(file)).find(|it| it.path().is_file())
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
    let wanted = "a number that is not negative, as in 1e-6";
    let tolerance = root.read("tolerance", |it| it.number(0.0..=f64::MAX, wanted))?;
    let ignore_case = root.read("ignore_case", Setting::boolean)?;
    let culprit = root.first_of(&["tolerance", "ignore_case"]).unwrap_or(root);
    let comparison = Comparison::new(rule, tolerance, ignore_case == Some(true));
    comparison.map_err(|cause| culprit.error(format!("{cause} with `compare`")))
}

/// A mistake in the spec is placed in `problem.toml`, whose text is `file`.
fn spec(setting: &Setting, file: &str) -> Result<Spec> {
    let text = setting.text()?;
    let written = &file[setting.span.clone()];
    Spec::parse(text).map_err(|mistake| {
        let error = setting.error(&mistake.message);
        // TOML drops a newline that follows the opening quotes.
        let inside = written.trim_start_matches(['"', '\'']);
        let start = setting.span.end - inside.strip_prefix('\n').unwrap_or(inside).len();
        let above = file[..start].matches('\n').count() as u64;
        let indent = file[..start].chars().rev().take_while(|&c| c != '\n');
        let is_verbatim = file[start..].starts_with(text);
        match (mistake.line, mistake.column.filter(|_| is_verbatim)) {
            (Some(1), Some(column)) => error.at(above + 1, indent.count() as u64 + column),
            (Some(line), Some(column)) => error.at(above + line, column),
            // Escapes shift the columns, and `\n` the lines too.
            (Some(line), None) if !written.contains("\\n") => error.at_line(above + line),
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
    let source = existing(source(setting, &["source", "protocol"])?, folder)?;
    let protocol = setting.read("protocol", |it| it.one_of(protocols))?;
    Ok(Helper::new(source, protocol.unwrap_or_default()))
}

/// A program is a path, or a table of `keys`.
fn source<'a>(setting: &'a Setting, keys: &[&str]) -> Result<&'a Setting> {
    match setting.value {
        Value::Table(_) => setting.allow(keys).and(setting.require("source")),
        _ => Ok(setting),
    }
}
