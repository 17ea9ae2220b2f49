//! Hydro's `config.yaml`, which lies beside the tests: in the folder itself, or in the
//! `testdata/` of an exported problem.

mod cases;
mod limits;
mod programs;

use super::read_if_known;
use crate::error::Result;
use crate::files::{Location, listing};
use crate::problem::model::Problem;
use crate::problem::{native, refusal};
use crate::settings::{self, Setting};

pub const FILES: [&str; 2] = ["config.yaml", "config.yml"];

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
pub fn settings(folder: &Location) -> Result<Option<(Location, Setting)>> {
    let data = folder.join("testdata");
    let is_export = folder.join("problem.yaml").path().is_file() && data.path().is_dir();
    for home in [&data, folder] {
        for file in FILES.map(|name| home.join(name)) {
            let root = (file.path().is_file().then(|| settings::read_yaml(&file))).transpose()?;
            if let Some(root) = root
                && (is_export || is_hydros(&root, home)?)
            {
                return Ok(Some((home.clone(), root)));
            }
        }
    }
    Ok(is_export.then(|| (data.clone(), Setting::root(data.join(FILES[0])))))
}

/// Any program's `config.yaml` may have a `type` or a `time`, but few lie beside tests.
fn is_hydros(root: &Setting, home: &Location) -> Result<bool> {
    let has_type = root.get("type").is_some_and(|it| it.one_of(&TYPES).is_ok());
    let has_key = TELLING_KEYS.iter().any(|key| root.get(key).is_some());
    let lists_tests = !root.list("cases").is_empty() || !root.list("subtasks").is_empty();
    let is_input = |name: String| name.ends_with(".in") || name.starts_with("input");
    let has_tests = (listing::visible(home)?.iter()).any(|it| is_input(it.name.to_lowercase()));
    Ok((has_key || has_type) && (lists_tests || has_tests))
}

pub fn load(
    problem: &mut Problem,
    folder: &Location,
    data: &Location,
    root: &Setting,
) -> Result<()> {
    if let Some(kind) = root.get("type")
        && !kind.one_of(&TYPES)?
    {
        return Err(refusal::of_setting(
            kind,
            &format!("{} problems", kind.text()?),
        ));
    }
    for (key, feature) in [
        ("multi_pass", "multi-pass problems"),
        ("redirect", "tests that another problem holds"),
    ] {
        if let Some(setting) = root
            .get(key)
            .filter(|it| !matches!(it.text(), Ok("" | "0" | "1")))
        {
            return Err(refusal::of_setting(setting, feature));
        }
    }
    warn_of_unknown_keys(problem, root, &[&TELLING_KEYS[..], &OTHER_KEYS].concat())?;
    if let Some(languages) = root.get("langs").filter(|it| !it.is_empty()) {
        problem.warn(languages.warning("minijudge allows every language"));
    }
    add_description(problem, folder)?;
    if let Some(name) = root.get("filename").filter(|it| !it.is_empty()) {
        problem.files.input = Some(format!("{}.in", name.file_name()?));
        problem.files.output = Some(format!("{}.out", name.file_name()?));
    }
    programs::add_helpers(problem, data, root)?;
    programs::add_extra_files(problem, data, root)?;
    cases::add(problem, data, root, limits::read(root, limits::DEFAULT)?)?;
    limits::add_for_languages(problem, root)?;
    native::add_solutions_if_any(problem, folder)
}

/// Hydro passes over them, so its packages hold many; but one may be a slip for a key that counts.
fn warn_of_unknown_keys(problem: &mut Problem, table: &Setting, known: &[&str]) -> Result<()> {
    for entry in table
        .entries()?
        .iter()
        .filter(|it| !known.contains(&it.name.as_str()))
    {
        problem.warn(entry.unknown_key(known).to_string());
    }
    Ok(())
}

fn add_description(problem: &mut Problem, folder: &Location) -> Result<()> {
    let about = read_if_known(
        &folder.join("problem.yaml"),
        settings::read_yaml,
        &["title"],
    )?;
    problem.title = about.map(|it| it.text_of("title").to_owned());
    let names = [
        "statement.md",
        "problem.md",
        "problem_en.md",
        "problem_zh.md",
    ];
    problem.statement =
        (names.map(|it| folder.join(it)).into_iter()).find(|it| it.path().is_file());
    Ok(())
}
