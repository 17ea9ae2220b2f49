//! Hydro's `config.yaml`, which lies beside the tests: in the folder itself, or in the
//! `testdata/` of an exported problem.

mod cases;
mod limits;
mod programs;

use super::listed::Reader;
use super::native;
use super::refusal::Refuse;
use crate::error::Result;
use crate::files::{Location, listing};
use crate::problem::model::Problem;
use crate::settings::{self, Setting};

pub const FILES: [&str; 2] = ["config.yaml", "testdata/config.yaml"];
pub const READER: Reader = (|folder| Ok(settings(folder)?.is_some()), load);

/// Any of these marks a file as Hydro's.
const TELLING_KEYS: [&str; 14] = [
    "time",
    "memory",
    "subtasks",
    "cases",
    "checker_type",
    "checker",
    "interactor",
    "filename",
    "user_extra_files",
    "judge_extra_files",
    "time_limit_rate",
    "memory_limit_rate",
    "subType",
    "answers",
];
const OTHER_KEYS: [&str; 11] = [
    "type",
    "validator",
    "langs",
    "multi_pass",
    "redirect",
    "manager",
    "num_processes",
    "score",
    "detail",
    "target",
    "key",
];

/// Each kind of problem, and whether it is supported.
const TYPES: [(&str, bool); 6] = [
    ("default", true),
    ("interactive", true),
    ("communication", false),
    ("submit_answer", false),
    ("objective", false),
    ("remote_judge", false),
];

/// The folder of the tests, and the settings. An exported problem may have none.
fn settings(folder: &Location) -> Result<Option<(Location, Setting)>> {
    let data = folder.join("testdata");
    let is_export = folder.has("problem.yaml") && data.path().is_dir();
    for home in [&data, folder] {
        for file in ["config.yaml", "config.yml"] {
            let root = settings::read_yaml_if_any(&home.join(file))?;
            if home.has(file) && (is_export || is_hydros(&root, home)?) {
                return Ok(Some((home.clone(), root)));
            }
        }
    }
    Ok(is_export.then(|| (data.clone(), Setting::root(data.join(FILES[0])))))
}

/// Any program's `config.yaml` may have a `type` or a `time`, but few lie beside tests.
fn is_hydros(root: &Setting, home: &Location) -> Result<bool> {
    let has_type = root.get("type").is_some_and(|it| it.one_of(&TYPES).is_ok());
    let has_key = root.first_of(&TELLING_KEYS).is_some();
    let lists_tests = !root.list("cases").is_empty() || !root.list("subtasks").is_empty();
    let is_input = |name: String| name.ends_with(".in") || name.starts_with("input");
    let has_tests = (listing::visible(home)?.iter()).any(|it| is_input(it.name.to_lowercase()));
    Ok((has_key || has_type) && (lists_tests || has_tests))
}

fn load(problem: &mut Problem, folder: &Location) -> Result<()> {
    let Some((data, root)) = &settings(folder)? else {
        return Ok(());
    };
    if let Some(kind) = root.get("type")
        && !kind.one_of(&TYPES)?
    {
        return kind.refuse(&format!("{} problems", kind.text()?));
    }
    for (key, feature) in [
        ("multi_pass", "multi-pass problems"),
        ("redirect", "tests that another problem holds"),
    ] {
        if let Some(setting) = (root.get(key)).filter(|it| !matches!(it.text(), Ok("" | "0" | "1")))
        {
            return setting.refuse(feature);
        }
    }
    cases::warn_of_unknown_keys(problem, root, &[&TELLING_KEYS[..], &OTHER_KEYS].concat())?;
    if let Some(languages) = root.filled("langs") {
        problem.warn(languages.error("minijudge allows every language"));
    }

    if let Some(name) = root.filled("filename") {
        problem.files.input = Some(format!("{}.in", name.file_name()?));
        problem.files.output = Some(format!("{}.out", name.file_name()?));
    }
    programs::add_helpers(problem, data, root)?;
    programs::add_extra_files(problem, data, root)?;
    cases::add(problem, data, root, limits::read(root, limits::DEFAULT)?)?;
    limits::add_for_languages(problem, root)?;
    native::add_unconfigured(problem, folder)?;
    add_description(problem, folder)
}

fn add_description(problem: &mut Problem, folder: &Location) -> Result<()> {
    let about = settings::read_yaml_if_any(&folder.join("problem.yaml"))?;
    problem.title = about.get("title").and_then(|it| it.string().ok());
    let names = ["problem.md", "problem_en.md", "problem_zh.md"];
    let own = names.iter().find(|it| folder.has(it));
    problem.statement = (problem.statement.take()).or(own.map(|it| folder.join(it)));
    Ok(())
}
