//! `problem.yaml`: what kind of problem it is, and its limits.

use std::time::Duration;

use super::package::{Kind, Package};
use crate::error::{Error, Result};
use crate::files::Location;
use crate::problem::formats::common::Refuse;
use crate::problem::{LimitSettings, OwnLimits, Problem};
use crate::settings::{LARGEST_SETTINGS, Setting};
use crate::units::{MB, parse_time};

const KEYS: [&str; 4] = ["problem_format_version", "type", "limits", "languages"];
const LEGACY_KEYS: [&str; 4] = ["validation", "validator_flags", "grading", "scoring"];
const NEWER_KEYS: [&str; 2] = ["constants", "allow_file_writing"];
/// No verdict depends on the problem's names, its origin, its rights, or BAPCtools' own keys.
const IDLE_KEYS: [&[&str]; 4] = [
    &["name", "uuid", "version", "keywords"],
    &["author", "credits", "source", "source_url"],
    &["license", "rights_owner", "embargo_until"],
    &["ans_is_output", "verified", "comment"],
];

const LEGACY_VERSIONS: [&str; 2] = ["legacy", "legacy-icpc"];
const NEWER_VERSIONS: [&str; 2] = ["2023-07", "2025-09"];
const DRAFT_VERSIONS: [&str; 3] = ["2023-07-draft", "2025-09-draft", "draft"];
const VALIDATIONS: [&str; 4] = ["default", "custom", "interactive", "score"];
const TYPES: [&str; 3] = ["pass-fail", "scoring", "interactive"];

pub fn read(problem: &mut Problem, root: &Setting) -> Result<Kind> {
    let versions = [&LEGACY_VERSIONS[..], &NEWER_VERSIONS, &DRAFT_VERSIONS].concat();
    let version = words(root.list("problem_format_version"), &versions)?;
    let legacy = version.iter().all(|it| LEGACY_VERSIONS.contains(it));
    let own_keys: &[&str] = if legacy { &LEGACY_KEYS } else { &NEWER_KEYS };
    root.allow(&[&KEYS, own_keys, &IDLE_KEYS.concat()].concat())?;
    problem.title = root.get("name").and_then(title);

    let types = words(root.list("type"), &TYPES)?;
    let validation = words(root.list("validation"), &VALIDATIONS)?;
    let kind = Kind {
        legacy,
        interactive: types.contains(&"interactive") || validation.contains(&"interactive"),
        scoring: types.contains(&"scoring"),
        custom_validation: validation.contains(&"custom"),
        custom_score: validation.contains(&"score"),
    };
    if kind.custom_score && !kind.scoring {
        let message = "`score` needs `type: scoring`; add that";
        return Err(root.require("validation")?.error(message));
    }
    let grading = root.table("grading")?.iter();
    for entry in grading.chain(root.table("scoring")?) {
        match entry.name.as_str() {
            "objective" if entry.one_of(&[("max", false), ("min", true)])? => {
                return entry.refuse("scoring where less is better");
            }
            "accept_score" | "reject_score" | "range" if kind.scoring => {
                return entry.refuse("a score here, in place of testdata.yaml");
            }
            _ => {}
        }
    }
    if let Some(languages) = root.get("languages")
        && languages.strings()? != ["all"]
    {
        problem.warn(languages.error("minijudge allows every language"));
    }
    Ok(kind)
}

fn title(name: &Setting) -> Option<String> {
    let translated = name.get("en").or_else(|| name.entries().ok()?.first());
    translated.unwrap_or(name).string().ok()
}

fn words<'a>(list: &'a [Setting], known: &[&str]) -> Result<Vec<&'a str>> {
    let mut words = Vec::new();
    for item in list {
        for word in item.text()?.split_whitespace() {
            if matches!(word, "multi-pass" | "submit-answer") {
                return item.refuse(&format!("{word} problems"));
            } else if !known.contains(&word) {
                return Err(item.error(format!("unknown {word:?}; use {}", known.join(", "))));
            }
            words.push(word);
        }
    }
    Ok(words)
}

const DEFAULT_MEMORY: u64 = 2048 * MB;
const DEFAULT_OUTPUT: u64 = 8 * MB;
const VALIDATION_TIME: Duration = Duration::from_secs(60);
const USUAL_CODE_KIB: f64 = 128.0;

/// The legacy format has no `time_limit`, but its packages are seen with one.
const LIMITS: [&str; 3] = ["time_limit", "memory", "output"];
const VALIDATION_LIMITS: [&str; 2] = ["validation_time", "validation_memory"];
const LEGACY_LIMITS: [&str; 2] = ["time_multiplier", "time_safety_margin"];
const NEWER_LIMITS: [&str; 3] = ["time_multipliers", "time_resolution", "validation_passes"];
const BAPCTOOLS_LIMITS: [&str; 2] = ["generator_time", "visualizer_time"];
/// The judge keeps to its own limits on these.
const COMPILATION_LIMITS: [&str; 3] = ["code", "compilation_time", "compilation_memory"];

/// With the format's own defaults.
pub fn add_limits(package: &mut Package, root: &Setting) -> Result<()> {
    let problem = &mut *package.problem;
    let legacy = package.kind.legacy;
    let unstated = Setting::root(package.folder);
    let table = root.get("limits").unwrap_or(&unstated);
    let newer = [&NEWER_LIMITS[..], &BAPCTOOLS_LIMITS].concat();
    let own: &[&str] = if legacy { &LEGACY_LIMITS } else { &newer };
    let unapplied = [&COMPILATION_LIMITS[..], &["validation_output"]].concat();
    table.allow(&[&LIMITS, own, &VALIDATION_LIMITS, &unapplied].concat())?;
    for unapplied in unapplied.iter().filter_map(|key| table.get(key)) {
        problem.warn(unapplied.error("minijudge applies its own limit instead"));
    }
    let size = |key, usual| Ok::<_, Error>(table.read(key, Setting::mebibytes)?.or(Some(usual)));
    let factor = |it: &Setting| it.number(1.0..=1000.0, "a number from 1 to 1000");
    let mut multiplier = table.read("time_multiplier", factor)?;
    if let Some(multipliers) = table.get("time_multipliers") {
        multipliers.allow(&["ac_to_time_limit", "time_limit_to_tle"])?;
        multiplier = multipliers.read("ac_to_time_limit", factor)?;
    }
    let multiplier = multiplier.unwrap_or(if legacy { 5.0 } else { 2.0 });
    let time = (table.read("time_limit", Setting::seconds)?).or(domjudge_time(package.folder)?);
    problem.limits = LimitSettings {
        time,
        time_multiplier: time.is_none().then_some(multiplier),
        memory: size("memory", DEFAULT_MEMORY)?,
        output: size("output", DEFAULT_OUTPUT)?,
        stderr_is_output: true,
        helpers: OwnLimits {
            time: (table.read("validation_time", Setting::seconds)?).or(Some(VALIDATION_TIME)),
            memory: size("validation_memory", DEFAULT_MEMORY)?,
        },
        ..LimitSettings::default()
    };

    if let (Some(resolution), None) = (table.get("time_resolution"), time)
        && resolution.seconds()? != Duration::from_secs(1)
    {
        let message = "minijudge derives a time limit only in whole seconds; add `time_limit`";
        return Err(resolution.error(message));
    }
    if let Some(code) = table.get("code")
        && code.number(0.0..=f64::MAX, "a number of KiB")? < USUAL_CODE_KIB
    {
        return code.refuse("a tight limit on a source's size");
    }
    Ok(())
}

/// DOMjudge keeps the seconds in a file of their own, or in an INI file, which may also name
/// programs on the server. Its own exports hold those in `output_validators/`.
fn domjudge_time(folder: &Location) -> Result<Option<Duration>> {
    let mut time = None;
    let keys = [(".timelimit", ""), ("domjudge-problem.ini", "timelimit")];
    for (name, key) in keys.into_iter().filter(|(name, _)| folder.has(name)) {
        let file = folder.join(name);
        let text = file.read_text(LARGEST_SETTINGS)?;
        for (number, line) in (1..).zip(text.lines()) {
            let (found, value) = line.split_once('=').unwrap_or(("", line));
            let found = found.trim();
            let value = value.trim().trim_matches(['"', '\'']);
            let has_source = value.is_empty() || folder.has(&format!("output_validators/{value}"));
            if found.starts_with("special_") && !has_source {
                let feature = format!("DOMjudge's `{found}` without its source");
                return file.refuse(&feature).map_err(|it| it.at_line(number));
            } else if time.is_none() && found == key && !value.is_empty() {
                let wanted = file.error("`timelimit`: expected a number of seconds, as in 1.5");
                time = Some(parse_time(&format!("{value}s")).map_err(|_| wanted.at_line(number))?);
            }
        }
    }
    Ok(time)
}
