//! A package's own programs, and the files that are left out.

use super::metadata::Metadata;

use crate::error::{Error, Result};
use crate::files::Location;
use crate::files::listing::{self, Child};
use crate::problem::formats::refusal::Refuse;
use crate::problem::model::{Helper, Problem, Protocol};
use crate::problem::programs;
use crate::units::MB;

/// Our name for one of the format's codes for a language.
pub fn language(code: &str) -> Option<&'static str> {
    let names = ["c", "cpp", "go", "java", "javascript", "kotlin", "rust"];
    let python = code.starts_with("python3").then_some("python");
    names.into_iter().find(|it| *it == code).or(python)
}

pub fn add_output_validator(
    problem: &mut Problem,
    folder: &Location,
    metadata: &Metadata,
) -> Result<()> {
    let mut found = Vec::new();
    // The newer folder is one program; the older holds one for each entry.
    let single = folder.join("output_validator");
    match &programs::list(&single)?[..] {
        _ if has_script(&single) => found.push(single.clone()),
        [] => {}
        [only] => found.push(only.location.clone()),
        several if several.iter().all(|it| it.is_folder()) => {
            found.extend(several.iter().map(|it| it.location.clone()));
        }
        _ => found.push(single.clone()),
    }
    let several = programs::list(&folder.join("output_validators"))?;
    found.extend(several.into_iter().map(|it| it.location));

    found.retain(|program| counts(problem, program));

    let needed = metadata.custom_validation || metadata.interactive;
    let source = match &found[..] {
        [] if needed => {
            let plural = if metadata.legacy { "s" } else { "" };
            let message = "problem.yaml calls for an output validator, and there is none; add it";
            problem.blame_tests(Error::usage(message).in_file(format!("{single}{plural}")));
            single
        }
        [] => return Ok(()),
        [first, ..] if metadata.legacy && !needed => {
            problem.warn(format!(
                "{first} is not used, because problem.yaml does not say `validation: custom`"
            ));
            return Ok(());
        }
        [only] => only.clone(),
        [_, second, ..] => return second.refuse("several output validators"),
    };
    if let Some(feature) = unsupported(&source, true)? {
        return source.refuse(feature);
    }
    let role = match metadata.interactive {
        true => &mut problem.checking.interactor,
        false => &mut problem.checking.checker,
    };
    *role = Some(Helper::new(
        metadata.constants.filled_in(source)?,
        Protocol::Kattis,
    ));
    Ok(())
}

/// No verdict depends on these, so one that cannot be run is only a warning.
pub fn add_input_validators(
    problem: &mut Problem,
    folder: &Location,
    metadata: &Metadata,
) -> Result<()> {
    problem.inputs.optional_validators = true;
    for name in ["input_format_validators", "input_validators"] {
        for program in programs::list(&metadata.constants.filled_in(folder.join(name))?)? {
            match unsupported(&program.location, true)? {
                _ if !counts(problem, &program.location) => {}
                None => problem
                    .inputs
                    .validators
                    .push(Helper::new(program.location, Protocol::Kattis)),
                Some(feature) => problem.warn(format!(
                    "{} does not check the inputs, because minijudge does not support {feature}",
                    program.location
                )),
            }
        }
    }
    Ok(())
}

/// `include/default` is for each language that has no folder of its own.
pub fn add_included(problem: &mut Problem, include: &Location) -> Result<()> {
    for Child { name, location, .. } in listing::visible(include)? {
        let name = if name == "default" {
            ""
        } else {
            language(&name).unwrap_or(&name)
        };
        (problem.building.resources.entry(name.to_owned())).or_insert(vec![location]);
    }
    Ok(())
}

pub fn add_grader(problem: &mut Problem, graders: &Location) -> Result<()> {
    for Child { location, .. } in programs::list(graders)? {
        let second = problem.scoring.grader.as_ref().map(|_| "several graders");
        if let Some(feature) = unsupported(&location, true)?.or(second) {
            return location.refuse(feature);
        }
        problem.scoring.grader = Some(location);
    }
    Ok(())
}

/// What the format allows of a program, and the judge would build wrongly or not at all.
pub fn unsupported(program: &Location, is_helper: bool) -> Result<Option<&'static str>> {
    if has_script(program) {
        return Ok((!is_helper).then_some("submissions with their own build or run script"));
    }
    let parts = programs::list(program)?;
    // Kattis compiles these too, and minijudge only those at the top.
    for part in &parts {
        let mut inner = programs::list(&part.location)?.into_iter();
        if inner.any(|it| ["c", "cc", "cpp", "cxx"].contains(&it.location.extension())) {
            return Ok(Some("C or C++ sources in subfolders"));
        }
    }
    let mut files = parts.iter().map(|it| &it.location).chain([program]);
    Ok(files.find_map(|file| match file.extension() {
        "ctd" => Some("checktestdata"),
        "viva" => Some("VIVA"),
        "py2" => Some("Python 2"),
        "py" if is_python_2(file) => Some("Python 2"),
        _ => None,
    }))
}

/// The first line need not say so.
fn is_python_2(file: &Location) -> bool {
    let text = file.read_text(4 * MB).unwrap_or_default();
    if let Some(line) =
        (text.lines().next()).filter(|it| it.starts_with("#!") && it.contains(['2', '3']))
    {
        return line.contains("python2") || line.contains("pypy2");
    }
    let mut parser = tree_sitter::Parser::new();
    let set = parser.set_language(&tree_sitter_python::LANGUAGE.into());
    let tree = set.ok().and_then(|()| parser.parse(&text, None));
    let has_print_statement = tree.is_some_and(|tree| {
        let mut cursor = tree.walk();
        (0..tree.root_node().descendant_count()).any(|at| {
            cursor.goto_descendant(at);
            cursor.node().kind() == "print_statement"
        })
    });
    // A program for both versions also names it without calling it.
    let only_calls =
        |name: &str| (text.split(name).skip(1).map(|it| it.starts_with('('))).reduce(|a, b| a && b);
    has_print_statement || only_calls("raw_input") == Some(true) && !text.contains("def raw_input")
}

fn has_script(program: &Location) -> bool {
    (["build", "run"].iter()).any(|name| program.path().join(name).is_file())
}

/// Letters, digits, `_`, `.` and `-`, and neither of the last two at the start. The format has a
/// judge act as if any other file were not there.
pub fn is_valid_name(name: &str) -> bool {
    let is_allowed = |c: char| c.is_ascii_alphanumeric() || matches!(c, '_' | '.' | '-');
    // The format's own table of languages has this extension.
    !name.starts_with(['.', '-']) && name.trim_end_matches(".c++").chars().all(is_allowed)
}

/// For a file that would otherwise count, so that leaving it out gets a warning.
pub fn counts(problem: &mut Problem, file: &Location) -> bool {
    let counts = is_valid_name(&listing::file_name(file.path()));
    if !counts {
        problem.warn(format!(
            "{file} is left out, because the Kattis format ignores such a name; \
             use only letters, digits, `_`, `.` and `-`"
        ));
    }
    counts
}
