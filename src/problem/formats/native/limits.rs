//! Reads `[limits]`.

use std::time::Duration;

use crate::error::Result;
use crate::problem::limits::{LimitSettings, OwnLimits};
use crate::settings::{Setting, Value};
use crate::units::{parse_size, parse_time};

pub fn read(table: &Setting) -> Result<LimitSettings> {
    const KEYS: [&str; 3] = ["time", "memory", "output"];
    let mut limits = LimitSettings {
        time: table.read("time", time)?,
        memory: table.read("memory", size)?,
        output: table.read("output", size)?,
        ..LimitSettings::default()
    };
    for entry in table.entries()? {
        if matches!(entry.value, Value::Table(_)) {
            entry.allow(&KEYS[..2])?;
            let own = OwnLimits {
                time: entry.read("time", time)?,
                memory: entry.read("memory", size)?,
            };
            limits.by_language.insert(entry.name.to_lowercase(), own);
        } else if !KEYS.contains(&entry.name.as_str()) {
            return Err(entry.unknown_key(&KEYS));
        }
    }
    Ok(limits)
}

fn time(setting: &Setting) -> Result<Duration> {
    with_unit(setting, "1000ms", parse_time)
}

fn size(setting: &Setting) -> Result<u64> {
    with_unit(setting, "64MB", parse_size)
}

fn with_unit<T>(
    setting: &Setting,
    example: &str,
    parse: fn(&str) -> Result<T, String>,
) -> Result<T> {
    let unitless = |_| {
        setting.error(format!(
            "expected a number and a unit in quotes, as in {example:?}"
        ))
    };
    parse(setting.text().map_err(unitless)?).map_err(|cause| setting.error(cause))
}
