//! A package's limits, with the format's own defaults.

use std::time::Duration;

use crate::error::{Error, Result};
use crate::files::Location;
use crate::problem::formats::refusal::Refuse;
use crate::problem::limits::{LimitSettings, OwnLimits};
use crate::problem::model::Problem;
use crate::settings::{LARGEST_SETTINGS, Setting};
use crate::units::{MB, parse_time};

const DEFAULT_MEMORY: u64 = 2048 * MB;
const DEFAULT_OUTPUT: u64 = 8 * MB;
const VALIDATION_TIME: Duration = Duration::from_secs(60);
const USUAL_CODE_KIB: f64 = 128.0;

/// The legacy format has no `time_limit`, but its packages are seen with one.
const KEYS: [&str; 5] = [
    "time_limit",
    "memory",
    "output",
    "validation_time",
    "validation_memory",
];
const LEGACY_KEYS: [&str; 2] = ["time_multiplier", "time_safety_margin"];
const NEWER_KEYS: [&str; 5] = [
    "time_multipliers",
    "time_resolution",
    "validation_passes",
    // BAPCtools' own.
    "generator_time",
    "visualizer_time",
];
/// The judge keeps to its own limits on these.
const UNAPPLIED_KEYS: [&str; 4] = [
    "code",
    "compilation_time",
    "compilation_memory",
    "validation_output",
];

pub fn add(problem: &mut Problem, folder: &Location, root: &Setting, legacy: bool) -> Result<()> {
    let unstated = Setting::root(folder);
    let table = root.get("limits").unwrap_or(&unstated);
    let own_keys: &[&str] = if legacy { &LEGACY_KEYS } else { &NEWER_KEYS };
    table.allow(&[&KEYS, own_keys, &UNAPPLIED_KEYS].concat())?;
    for unapplied in UNAPPLIED_KEYS.iter().filter_map(|key| table.get(key)) {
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
    let time = (table.read("time_limit", Setting::seconds)?).or(domjudge_time(folder)?);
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
    for (name, key) in [(".timelimit", ""), ("domjudge-problem.ini", "timelimit")] {
        let file = folder.join(name);
        if !file.path().exists() {
            continue;
        }
        let text = file.read_text(LARGEST_SETTINGS)?;
        for (number, line) in (1..).zip(text.lines()) {
            let (found, value) = line.split_once('=').unwrap_or(("", line));
            let value = value.trim().trim_matches(['"', '\'']);
            if found.trim().starts_with("special_")
                && !folder.has(&format!("output_validators/{value}"))
                && !value.is_empty()
            {
                let feature = format!("DOMjudge's `{}` without its source", found.trim());
                return Err(file.unsupported(&feature).at_line(number));
            }
            if time.is_none() && found.trim() == key && !value.is_empty() {
                time = parse_time(&format!("{value}s")).map(Some).map_err(|_| {
                    let message = "`timelimit`: expected a number of seconds, as in 1.5";
                    Error::usage(message).in_file(&file).at_line(number)
                })?;
            }
        }
    }
    Ok(time)
}
