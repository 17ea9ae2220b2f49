//! A package's limits, with the format's own defaults.

use std::time::Duration;

use crate::error::{Error, Result};
use crate::files::Location;
use crate::problem::refusal;
use crate::problem::{LimitSettings, OwnLimits, Problem};
use crate::settings::{LARGEST_SETTINGS, Setting};
use crate::units::{MB, parse_time};

const DEFAULT_MEMORY: u64 = 2048 * MB;
const DEFAULT_OUTPUT: u64 = 8 * MB;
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
const NEWER_KEYS: [&str; 3] = ["time_multipliers", "time_resolution", "validation_passes"];
/// The judge keeps to its own limits on these.
const UNAPPLIED_KEYS: [&str; 4] = [
    "code",
    "compilation_time",
    "compilation_memory",
    "validation_output",
];

pub fn add(problem: &mut Problem, folder: &Location, root: &Setting, legacy: bool) -> Result<()> {
    let mut limits = LimitSettings {
        memory: Some(DEFAULT_MEMORY),
        output: Some(DEFAULT_OUTPUT),
        time_multiplier: Some(if legacy { 5.0 } else { 2.0 }),
        no_allowances: true,
        stderr_is_output: true,
        helpers: OwnLimits {
            time: Some(Duration::from_secs(60)),
            memory: Some(DEFAULT_MEMORY),
        },
        ..LimitSettings::default()
    };
    limits.time = domjudge_time(folder)?;
    if let Some(table) = root.get("limits") {
        let own_keys = if legacy {
            &LEGACY_KEYS[..]
        } else {
            &NEWER_KEYS[..]
        };
        table.allow(&[&KEYS[..], own_keys, &UNAPPLIED_KEYS[..]].concat())?;
        read(&mut limits, table)?;
        let unapplied = UNAPPLIED_KEYS.into_iter().filter_map(|key| table.get(key));
        let warning = |it: &Setting| it.warning("minijudge applies its own limit instead");
        problem.warn_of_each(unapplied.map(warning));
    }
    if limits.time.is_some() {
        limits.time_multiplier = None;
    }
    problem.limits = limits;
    Ok(())
}

fn read(limits: &mut LimitSettings, table: &Setting) -> Result<()> {
    let size = |it: &Setting| {
        let mebibytes = it.number(1.0..=1024.0 * 1024.0, "a number of MiB, as in 256")?;
        Ok((mebibytes * MB as f64) as u64)
    };
    let seconds = |it: &Setting| it.number(0.001..=86_400.0, "a number of seconds, as in 1.5");
    let factor = |it: &Setting| it.number(1.0..=1000.0, "a number from 1 to 1000");

    limits.memory = table.read("memory", size)?.or(limits.memory);
    limits.output = table.read("output", size)?.or(limits.output);
    let helpers = &mut limits.helpers;
    helpers.time = (table
        .read("validation_time", seconds)?
        .map(Duration::from_secs_f64))
    .or(helpers.time);
    helpers.memory = table.read("validation_memory", size)?.or(helpers.memory);
    let time = table.read("time_limit", seconds)?;
    limits.time = time.map(Duration::from_secs_f64).or(limits.time);
    let mut multiplier = table.read("time_multiplier", factor)?;
    if let Some(multipliers) = table.get("time_multipliers") {
        multipliers.allow(&["ac_to_time_limit", "time_limit_to_tle"])?;
        multiplier = multipliers.read("ac_to_time_limit", factor)?;
    }
    limits.time_multiplier = multiplier.or(limits.time_multiplier);

    if let (Some(resolution), None) = (table.get("time_resolution"), limits.time)
        && seconds(resolution)? != 1.0
    {
        let message = "minijudge derives a time limit only in whole seconds; add `time_limit`";
        return Err(resolution.error(message));
    }
    if let Some(code) = table.get("code")
        && code.number(0.0..=f64::MAX, "a number of KiB")? < USUAL_CODE_KIB
    {
        return Err(refusal::of_setting(
            code,
            "a tight limit on a source's size",
        ));
    }
    Ok(())
}

/// DOMjudge keeps the seconds in a file of their own, or in an INI file, which may also name
/// scripts that live on the server.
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
            let seconds = value.trim().trim_matches(['"', '\'']);
            if found.trim().starts_with("special_") && !seconds.is_empty() {
                let feature = format!("DOMjudge's `{}`", found.trim());
                return Err(refusal::of_file(&file, &feature).at_line(number));
            }
            if time.is_none() && found.trim() == key && !seconds.is_empty() {
                time = parse_time(&format!("{seconds}s")).map(Some).map_err(|_| {
                    let message = "`timelimit`: expected a number of seconds, as in 1.5";
                    Error::usage(message).in_file(&file).at_line(number)
                })?;
            }
        }
    }
    Ok(time)
}
