//! A package's validators, and the programs that cannot be built.

use super::metadata::Metadata;
use super::names;
use crate::error::{Error, Result};
use crate::files::Location;
use crate::files::listing::{self, Child};
use crate::problem::model::{Helper, Problem, Protocol};
use crate::problem::programs;
use crate::problem::refusal;
use crate::units::MB;

pub fn add_output_validator(
    problem: &mut Problem,
    folder: &Location,
    metadata: &Metadata,
) -> Result<()> {
    let mut found = Vec::new();
    // The newer folder is one program; the older holds one for each entry.
    let single = folder.join("output_validator");
    match &programs::list(&single)?[..] {
        _ if has_script(&single) => found.push(single),
        [] => {}
        [only] => found.push(only.location.clone()),
        several if several.iter().all(|it| it.is_folder()) => {
            found.extend(several.iter().map(|it| it.location.clone()));
        }
        _ => found.push(single),
    }
    let several = programs::list(&folder.join("output_validators"))?;
    found.extend(several.into_iter().map(|it| it.location));

    found.retain(|program| names::counts(problem, program));

    let needed = metadata.custom_validation || metadata.interactive;
    let source = match &found[..] {
        [] if needed => {
            let name = if metadata.legacy {
                "output_validators"
            } else {
                "output_validator"
            };
            let message = "problem.yaml calls for an output validator, and there is none; add it";
            return Err(Error::usage(message).in_file(folder.join(name)));
        }
        [] => return Ok(()),
        [first, ..] if metadata.legacy && !needed => {
            problem.warn(format!(
                "{first} is not used, because problem.yaml does not say `validation: custom`"
            ));
            return Ok(());
        }
        [only] => only.clone(),
        [_, second, ..] => return Err(refusal::of_file(second, "several output validators")),
    };
    if let Some(feature) = unsupported(&source)? {
        return Err(refusal::of_file(&source, feature));
    }
    let role = match metadata.interactive {
        true => &mut problem.checking.interactor,
        false => &mut problem.checking.checker,
    };
    *role = Some(helper(source));
    Ok(())
}

/// No verdict depends on these, so one that cannot be run is only a warning.
pub fn add_input_validators(problem: &mut Problem, folder: &Location) -> Result<()> {
    problem.inputs.optional_validators = true;
    for name in ["input_format_validators", "input_validators"] {
        for program in programs::list(&folder.join(name))? {
            match unsupported(&program.location)? {
                _ if !names::counts(problem, &program.location) => {}
                None => problem.inputs.validators.push(helper(program.location)),
                Some(feature) => problem.warn(format!(
                    "{} does not check the inputs, because minijudge does not support {feature}",
                    program.location
                )),
            }
        }
    }
    Ok(())
}

/// What the format allows of a program, and the judge would build wrongly or not at all.
pub fn unsupported(program: &Location) -> Result<Option<&'static str>> {
    if has_script(program) {
        return Ok(Some("programs with their own build or run script"));
    }
    let parts = programs::list(program)?;
    // Kattis compiles these too, and minijudge only those at the top.
    for part in &parts {
        let is_c =
            |it: &Child| ["c", "cc", "cpp", "cxx"].contains(&listing::split_extension(&it.name).1);
        if programs::list(&part.location)?.iter().any(is_c) {
            return Ok(Some("C or C++ sources in subfolders"));
        }
    }
    let is_python_2 = |file: &Location| {
        let text = file.read_text(4 * MB).unwrap_or_default();
        text.lines()
            .next()
            .is_some_and(|it| it.starts_with("#!") && it.contains("python2"))
    };
    let mut files = parts.iter().map(|it| &it.location).chain([program]);
    Ok(
        files.find_map(|file| match file.path().extension()?.to_str()? {
            "ctd" => Some("checktestdata"),
            "viva" => Some("VIVA"),
            "py2" => Some("Python 2"),
            "py" if is_python_2(file) => Some("Python 2"),
            _ => None,
        }),
    )
}

fn has_script(program: &Location) -> bool {
    ["build", "run"]
        .iter()
        .any(|name| program.path().join(name).is_file())
}

fn helper(source: Location) -> Helper {
    let protocol = Protocol::Kattis;
    Helper { source, protocol }
}
