//! Hydro's `config.yaml`, which lies beside the tests: in the folder itself, or in the
//! `testdata/` of an exported problem.

mod cases;

use super::common::{Refuse, add_resource, existing, stock_checker};
use super::native;
use crate::compare::{Comparison, TokenRules};
use crate::error::Result;
use crate::files::{Location, listing};
use crate::problem::programs::is_header;
use crate::problem::{Helper, Problem, Protocol};
use crate::settings::{self, Setting};

pub const FILES: [&str; 2] = ["config.yaml", "testdata/config.yaml"];

/// Any of these marks a file as Hydro's.
const OWN_KEYS: [&[&str]; 4] = [
    &["time", "memory", "time_limit_rate", "memory_limit_rate"],
    &["subtasks", "cases", "subType", "answers"],
    &["checker_type", "checker", "interactor"],
    &["filename", "user_extra_files", "judge_extra_files"],
];
const OTHER_KEYS: [&str; 5] = ["type", "validator", "langs", "multi_pass", "redirect"];
/// These change nothing in the types of problem that are supported.
const IDLE_KEYS: [&str; 4] = ["score", "detail", "target", "key"];
const COMMUNICATION_KEYS: [&str; 2] = ["manager", "num_processes"];
const TYPES: [&str; 2] = ["default", "interactive"];
const OTHER_TYPES: [&str; 4] = [
    "communication",
    "submit_answer",
    "objective",
    "remote_judge",
];

pub fn recognises(folder: &Location) -> Result<bool> {
    Ok(find_settings(folder)?.is_some())
}

/// The folder of the tests, and the settings. An exported problem may have none.
fn find_settings(folder: &Location) -> Result<Option<(Location, Setting)>> {
    let data = folder.join("testdata");
    let is_export = folder.has("problem.yaml") && data.path().is_dir();
    for home in [&data, folder] {
        for file in ["config.yaml", "config.yml"] {
            let root = settings::read_yaml(&home.join(file))?;
            if home.has(file) && (is_export || is_hydros(&root, home)?) {
                return Ok(Some((home.clone(), root)));
            }
        }
    }
    Ok(is_export.then(|| (data.clone(), Setting::root(data.join(FILES[0])))))
}

/// Any program's `config.yaml` may have a `type` or a `time`, but few lie beside tests.
fn is_hydros(root: &Setting, home: &Location) -> Result<bool> {
    let has_type = (TYPES.iter().chain(&OTHER_TYPES)).any(|it| *it == root.text_of("type"));
    let has_key = root.first_of(&OWN_KEYS.concat()).is_some();
    let lists_tests = !root.list("cases").is_empty() || !root.list("subtasks").is_empty();
    let is_input = |name: String| name.ends_with(".in") || name.starts_with("input");
    let has_tests = (listing::visible(home)?.iter()).any(|it| is_input(it.name.to_lowercase()));
    Ok((has_key || has_type) && (lists_tests || has_tests))
}

pub fn load(problem: &mut Problem, folder: &Location) -> Result<()> {
    let Some((data, root)) = &find_settings(folder)? else {
        return Ok(());
    };
    if let Some(kind) = root.get("type")
        && !TYPES.contains(&kind.text()?)
    {
        return kind.refuse(&format!("{} problems", kind.text()?));
    }
    for (key, feature) in [
        ("multi_pass", "multi-pass problems"),
        ("redirect", "tests that another problem holds"),
    ] {
        let asked = (root.get(key)).filter(|it| !matches!(it.text(), Ok("" | "0" | "1")));
        asked.map_or(Ok(()), |it| it.refuse(feature))?;
    }
    let others = [&OTHER_KEYS[..], &IDLE_KEYS, &COMMUNICATION_KEYS];
    let known = [&OWN_KEYS[..], &others].concat().concat();
    cases::warn_of_unknown_keys(problem, root, &known)?;
    if let Some(languages) = root.filled("langs") {
        problem.warn(languages.error("minijudge allows every language"));
    }

    if let Some(name) = root.filled("filename") {
        problem.files.input = Some(format!("{}.in", name.file_name()?));
        problem.files.output = Some(format!("{}.out", name.file_name()?));
    }
    add_helpers(problem, data, root)?;
    add_extra_files(problem, data, root)?;
    cases::add(problem, data, root)?;
    native::add_unconfigured(problem, folder)?;
    let about = settings::read_yaml(&folder.join("problem.yaml"))?;
    problem.title = about.get("title").and_then(|it| it.string().ok());
    let names = ["problem.md", "problem_en.md", "problem_zh.md"];
    let own = names.iter().find(|it| folder.has(it));
    problem.statement = (problem.statement.take()).or(own.map(|it| folder.join(it)));
    Ok(())
}

fn add_helpers(problem: &mut Problem, data: &Location, root: &Setting) -> Result<()> {
    // A program is a file's name, or a table with `file`.
    let file_of = |key| root.require(key).map(|it| it.get("file").unwrap_or(it));
    let helper = |key, protocol| existing(data, file_of(key)?).map(|it| Helper::new(it, protocol));
    if root.filled("validator").is_some() {
        problem.inputs.optional_validators = true;
        problem.inputs.validators = vec![helper("validator", Protocol::Testlib)?];
    }
    if root.text_of("type") == "interactive" {
        problem.files.input = None;
        problem.files.output = None;
        problem.checking.interactor = Some(helper("interactor", Protocol::Testlib)?);
        return Ok(());
    }
    let protocol = match root.text_of("checker_type") {
        "" | "default" => None,
        "strict" => {
            problem.checking.comparison = Comparison::Tokens(TokenRules {
                space_matters: true,
                ..TokenRules::default()
            });
            let message = "minijudge also requires a line end after the last line, with no CR";
            problem.warn(root.require("checker_type")?.error(message));
            None
        }
        "testlib" => Some(Protocol::Testlib),
        "hustoj" => Some(Protocol::Hustoj),
        "kattis" => Some(Protocol::Kattis),
        other => {
            let feature = format!("checkers of the type {other:?}");
            return root.require("checker_type")?.refuse(&feature);
        }
    };
    if let Some(protocol) = protocol {
        let name = file_of("checker")?;
        match name.text()?.contains('.') {
            true => problem.checking.checker = Some(helper("checker", protocol)?),
            false => problem.checking.comparison = stock_checker(name.text()?, name)?,
        }
    } else if let Some(unused) = root.filled("checker") {
        let message = "this is not used, as on Hydro, until `checker_type` names its kind";
        problem.warn(unused.error(message));
    }
    Ok(())
}

fn add_extra_files(problem: &mut Problem, data: &Location, root: &Setting) -> Result<()> {
    for (owner, whom) in [("user", "solutions"), ("judge", "checkers")] {
        for setting in root.list(&format!("{owner}_extra_files")) {
            let file = existing(data, setting)?;
            let is_included = is_header(&file) || file.extension() == "py";
            if !is_included || whom == "solutions" && !add_resource(problem, &file) {
                let others = "files other than headers and Python modules";
                return setting.refuse(&format!("giving {whom} {others}"));
            }
        }
    }
    Ok(())
}
