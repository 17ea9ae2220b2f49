//! Adds the teacher's `main` to a solution that is only functions, and sets its own `main` aside.

use super::gathered::Gathered;
use crate::compile::java;
use crate::compile::lexer::{Lexed, edited, words};
use crate::compile::source_set::{LAUNCHER, Purpose, SourceFile};
use crate::error::Result;
use crate::language::Family;
use crate::text;

const PYTHON_LAUNCHER: &str = include_str!("driver.py");

pub fn add(found: &mut Gathered) -> Result<()> {
    let drivers = &found.source.drivers;
    let language = found.language;
    if drivers.is_empty() {
        return Ok(());
    }
    let Some(origin) = drivers.iter().find(|it| language.reads(it.path())) else {
        let name = &language.name;
        let drivers = text::listed(drivers, 4);
        let message = format!(
            "this is {name}, and {drivers} cannot call it; add a --driver in that language"
        );
        return Err(found.source.location.error(message));
    };
    let name = format!("minijudge-driver.{}", language.source_extension);
    let mut driver = found.read(origin, name)?;
    driver.purpose = Purpose::Compiled;
    // All of a script is its main program.
    if !words(&driver.text).any(|word| word == "main" || language.family == Family::Python) {
        let message = "this driver has no main program; write one that calls the solution";
        return Err(origin.error(message));
    }
    match language.family {
        Family::C | Family::Cpp => found.set.files.iter_mut().for_each(set_main_aside),
        Family::Java => fit_class(&mut driver, &found.set.files),
        Family::Python => {
            // Of several files, the solution is the one that the driver imports.
            let is_imported = |file: &SourceFile| {
                file.stem() != "main" && words(&driver.text).any(|word| word == file.stem())
            };
            let solution = found.set.files.iter().position(is_imported).unwrap_or(0);
            found.set.files.swap(0, solution);
            let names = serde_json::json!([driver.name, found.set.files[0].name]);
            let script = format!("{PYTHON_LAUNCHER}\n\nmain(*{names})\n");
            found.push(SourceFile::generated(origin, LAUNCHER, script))?;
        }
        _ => return Err(origin.error("a driver must be C, C++, Java or Python")),
    }
    found.set.driver = Some(found.push(driver)?);
    Ok(())
}

/// Blanks the whole definition, so that a mistake in it costs nothing. Every line keeps its number.
pub fn set_main_aside(file: &mut SourceFile) {
    let lexed = Lexed::new(&file.text);
    let tokens = lexed.tokens();
    let word = |at: usize| tokens.get(at).map_or("", |it| it.1);
    let is_type = |at: &usize| matches!(word(*at), "int" | "void" | "signed" | "int32_t" | "auto");
    let mut depth = 0;
    let mut start = None;
    let mut edits = Vec::new();
    for (at, &(offset, token)) in tokens.iter().enumerate() {
        depth += i32::from(token == "{") - i32::from(token == "}");
        match token {
            _ if depth != 0 => {}
            "main" if word(at + 1) == "(" && word(at.wrapping_sub(1)) != ":" => {
                start = Some(tokens[(0..at).rev().take_while(is_type).last().unwrap_or(at)].0);
            }
            "}" | ";" => edits.extend(start.take().map(|start| {
                let lines = file.text[start..offset].matches('\n').collect();
                (start..offset + 1, lines)
            })),
            _ => {}
        }
    }
    file.text = edited(&file.text, edits);
}

/// The driver joins the solution's package, and gives up a name that the solution has taken.
fn fit_class(driver: &mut SourceFile, solution: &[SourceFile]) {
    let own = java::names(&driver.text, "");
    let class = own.main_class.map(|it| it.1).unwrap_or_default();
    let has_class = |file: &SourceFile| {
        file.stem() == class || java::names(&file.text, "").top_level.contains(&class)
    };
    if solution.iter().any(has_class) {
        let lexed = Lexed::new(&driver.text);
        let uses = lexed.tokens().into_iter().filter(|it| it.1 == class);
        let renamed = uses.map(|(at, _)| (at..at + class.len(), format!("{class}_Driver")));
        driver.text = edited(&driver.text, renamed.collect());
    }
    let package = java::names(&solution[0].text, "").package;
    if let Some(package) = package.strip_suffix('.').filter(|_| own.package.is_empty()) {
        driver.text.insert_str(0, &format!("package {package}; "));
    }
    if let Some(class) = java::names(&driver.text, "").public_class {
        driver.name = format!("{class}.java");
    }
}
