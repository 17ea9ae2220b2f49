//! Reads the built-in languages and the user's configuration file, which share one format.

use std::path::PathBuf;

use etcetera::BaseStrategy;

use super::family::Family;
use super::table::{Language, Languages};
use super::values::{compile_command, each, extensions, marker, path, run_command, variable};
use super::values::{names_binary, parse_define, parse_standard, parsed};
use crate::error::Result;
use crate::files::Location;
use crate::settings::{self, LARGEST_SETTINGS, Setting};
use crate::units::parse_size;

const BUILTIN: &str = include_str!("builtin.toml");
const KEYS: [&str; 14] = [
    "family",
    "extensions",
    "compile",
    "run",
    "std",
    "defines",
    "environment",
    "time_factor",
    "extra_memory",
    "out_of_memory",
    "uncaught",
    "readable",
    "install",
    "self_test",
];
/// Users wrote their own tables for these before they were built in, and those keep their meaning.
const OPTIONAL: [&str; 4] = ["go", "javascript", "kotlin", "pypy"];

pub fn config_path() -> Option<PathBuf> {
    let folders = etcetera::choose_base_strategy().ok()?;
    Some(folders.config_dir().join("minijudge/config.toml"))
}

pub fn load() -> Result<Languages> {
    let mut languages = Languages(Vec::new());
    apply(&Location::new("builtin.toml"), BUILTIN, &mut languages)?;
    for language in &mut languages.0 {
        language.is_optional = OPTIONAL.contains(&language.name.as_str());
        language.has_own_command = false;
    }
    if let Some(path) = config_path().filter(|path| path.exists()) {
        let file = Location::new(path);
        apply(&file, &file.read_text(LARGEST_SETTINGS)?, &mut languages)?;
    }
    Ok(languages)
}

fn apply(file: &Location, text: &str, languages: &mut Languages) -> Result<()> {
    let root = settings::parse_toml(file, text)?;
    root.allow(&["languages"])?;
    for table in root.read("languages", Setting::entries)?.unwrap_or(&[]) {
        table.allow(&KEYS)?;
        let mut language = starting_point(table, languages)?;
        if table.get("compile").or(table.get("run")).is_some() {
            // The built-in advice is about another command.
            language.install = format!("install it, or correct {file}");
        }
        for setting in table.entries()? {
            change(&mut language, setting)?;
        }
        settle(&mut language, table)?;
        // An extension goes to the language that claimed it last.
        languages.0.retain(|other| other.name != language.name);
        let is_free = |extension: &String| !language.extensions.contains(extension);
        (languages.0.iter_mut()).for_each(|other| other.extensions.retain(is_free));
        languages.0.push(language);
    }
    languages.0.sort_by(|a, b| a.name.cmp(&b.name));
    Ok(())
}

/// A key that is left out keeps its built-in value.
fn starting_point(table: &Setting, languages: &Languages) -> Result<Language> {
    let is_whole = table.get("extensions").and(table.get("run")).is_some();
    if let Ok(known) = languages.named(&table.name)
        && !(known.is_optional && is_whole)
    {
        return Ok(known.clone());
    }
    if !is_whole {
        return Err(table.error(format!(
            r#"a new language needs `extensions` and `run`, as in extensions = ["js"] and run = ["node", "{{source}}"]; to change a known one, use its name: {}"#,
            languages.names().join(", ")
        )));
    }
    Ok(Language {
        name: table.name.clone(),
        time_factor: 1.0,
        ..Language::default()
    })
}

/// What follows from several of a table's keys together.
fn settle(language: &mut Language, table: &Setting) -> Result<()> {
    let of_family = table.get("family").and(language.family.extension());
    let own = table.get("extensions").and(language.extensions.first());
    if let Some(extension) = of_family.or(own.map(String::as_str)) {
        language.source_extension = extension.to_owned();
    }
    if let Some(setting) = table.get("std").or(table.get("defines"))
        && !language.family.is_c_or_cpp()
    {
        let message = r#"this is only for C and C++; remove it, or add family = "c" or "cpp""#;
        return Err(setting.error(message));
    }
    let standard_of = language.standard.as_deref().and_then(Family::of_standard);
    if let Some(setting) = table.get("std")
        && standard_of != Some(language.family)
    {
        return Err(setting.error("this is a standard of the other one of C and C++"));
    }
    if names_binary(&language.run) && !names_binary(&language.compile) {
        let at = table.get("compile").or(table.get("run")).unwrap_or(table);
        let message = r#"`run` uses {binary}, so `compile` must make it, as in "-o", "{binary}""#;
        return Err(at.error(message));
    }
    language.has_own_command |= table.get("compile").is_some();
    Ok(())
}

fn change(language: &mut Language, setting: &Setting) -> Result<()> {
    match setting.name.as_str() {
        "family" => language.family = setting.one_of(&Family::NAMES)?,
        "extensions" => language.extensions = extensions(setting)?,
        "compile" => language.compile = compile_command(setting)?,
        "run" => language.run = run_command(setting)?,
        "std" => language.standard = Some(parsed(setting, parse_standard)?),
        "defines" => language.defines = each(setting.items(), |it| parsed(it, parse_define))?,
        "environment" => language.environment = each(setting.entries()?, variable)?,
        "time_factor" => {
            language.time_factor = setting.number(0.1..=100.0, "a number from 0.1 to 100")?;
        }
        "extra_memory" => language.extra_memory = parsed(setting, parse_size)?,
        "out_of_memory" => language.out_of_memory = marker(setting)?,
        "uncaught" => language.uncaught = marker(setting)?,
        "readable" => language.readable = each(setting.items(), path)?,
        "install" => language.install = setting.string()?,
        "self_test" => language.self_test = Some(setting.string()?),
        _ => return Err(setting.unknown_key(&KEYS)),
    }
    Ok(())
}
