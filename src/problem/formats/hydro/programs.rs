//! The checker, interactor and validator that Hydro's settings name, and the files that go with them.

use crate::compare::{Comparison, TokenRules};
use crate::error::Result;
use crate::files::Location;
use crate::language::HEADER_EXTENSIONS;
use crate::problem::formats::listed::{add_resource, existing};
use crate::problem::formats::refusal::Refuse;
use crate::problem::formats::stock_checkers;
use crate::problem::model::{Helper, Problem, Protocol};
use crate::settings::Setting;

pub fn add_helpers(problem: &mut Problem, data: &Location, root: &Setting) -> Result<()> {
    // A program is a file's name, or a table with `file`.
    let file_of = |key| root.require(key).map(|it| it.get("file").unwrap_or(it));
    let helper = |key, protocol| existing(data, file_of(key)?).map(|it| Helper::new(it, protocol));
    if root.filled("validator").is_some() {
        problem.inputs.optional_validators = true;
        problem.inputs.validators = vec![helper("validator", Protocol::Testlib)?];
    }
    if root.text_of("type") == "interactive" {
        (problem.files.input, problem.files.output) = (None, None);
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
    match (protocol, root.filled("checker")) {
        (None, None) => {}
        (None, Some(unused)) => {
            let message = "this is not used, as on Hydro, until `checker_type` names its kind";
            problem.warn(unused.error(message));
        }
        (Some(protocol), _) => match file_of("checker")? {
            name if name.text()?.contains('.') => {
                problem.checking.checker = Some(helper("checker", protocol)?)
            }
            name => problem.checking.comparison = stock_checkers::comparison(name.text()?, name)?,
        },
    }
    Ok(())
}

pub fn add_extra_files(problem: &mut Problem, data: &Location, root: &Setting) -> Result<()> {
    let is_included =
        |file: &Location| HEADER_EXTENSIONS.contains(&file.extension()) || file.extension() == "py";
    for setting in root.list("user_extra_files") {
        let file = existing(data, setting)?;
        if !is_included(&file) || !add_resource(problem, &file) {
            let feature = "giving solutions files other than headers and Python modules";
            return setting.refuse(feature);
        }
    }
    for setting in root.list("judge_extra_files") {
        if !is_included(&existing(data, setting)?) {
            let feature = "giving checkers files other than headers and Python modules";
            return setting.refuse(feature);
        }
    }
    Ok(())
}
