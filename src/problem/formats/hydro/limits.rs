//! Hydro's limits, in its own units.

use std::time::Duration;

use crate::error::Result;
use crate::problem::formats::common::Refuse;
use crate::problem::{OwnLimits, Problem};
use crate::settings::Setting;
use crate::units::{MB, parse_size};

pub const DEFAULT: OwnLimits = OwnLimits {
    time: Some(Duration::from_secs(1)),
    memory: Some(256 * MB),
};

/// The `time` and `memory` of the problem, a subtask or a case. Hydro takes 0 for unset.
pub fn read(table: &Setting, inherited: OwnLimits) -> Result<OwnLimits> {
    let get = |key| (table.get(key)).filter(|it| !matches!(it.text(), Ok("" | "0")));
    Ok(OwnLimits {
        time: get("time").map(time).transpose()?.or(inherited.time),
        memory: get("memory").map(memory).transpose()?.or(inherited.memory),
    })
}

/// A whole number is milliseconds, and so is `500m`; any other number is seconds.
fn time(setting: &Setting) -> Result<Duration> {
    let text = setting.text()?.trim().to_lowercase();
    let number = text.trim_end_matches(char::is_alphabetic);
    let scale = match &text[number.len()..] {
        "" if !number.contains('.') => 1.0,
        "" | "s" => 1000.0,
        "m" | "ms" => 1.0,
        "u" | "us" => 0.001,
        _ => f64::NAN,
    };
    match number.trim().parse::<f64>().map(|it| it * scale) {
        Ok(ms @ 1.0..=86_400_000.0) => Ok(Duration::from_millis(ms.round() as u64)),
        _ => Err(setting.error("expected a time, as in 1s or 500ms")),
    }
}

/// A bare number is megabytes.
fn memory(setting: &Setting) -> Result<u64> {
    let text = setting.text()?;
    let size = parse_size(text).or_else(|_| parse_size(&format!("{text}m")));
    let size = size.map_err(|_| setting.error("expected a size, as in 256m"))?;
    Ok(size.next_multiple_of(MB))
}

pub fn add_for_languages(problem: &mut Problem, root: &Setting) -> Result<()> {
    let limits = &mut problem.limits;
    for key in ["time_limit_rate", "memory_limit_rate"] {
        for entry in root.table(key)? {
            let rate = entry.number(0.01..=1000.0, "a factor, as in 2")?;
            // Hydro's names for languages, up to the first dot, and ours.
            let ours = match entry.name.split('.').next() {
                Some(same @ ("c" | "java" | "go")) => same,
                Some("cc") => "cpp",
                Some("py") => "python",
                Some("rs") => "rust",
                Some("kt") => "kotlin",
                Some("js") => "javascript",
                _ => continue,
            };
            if !limits.by_test.is_empty() {
                return entry.refuse("a language's factor on limits that differ between tests");
            }
            let own = limits.by_language.entry(ours.to_owned()).or_default();
            // Of several versions of a language, the most generous counts.
            if key == "time_limit_rate" {
                own.time = own.time.max(limits.time.map(|it| it.mul_f64(rate)));
            } else {
                own.memory = (own.memory).max(limits.memory.map(|it| (it as f64 * rate) as u64));
            }
        }
    }
    Ok(())
}
