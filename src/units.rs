//! Times and sizes as users write and read them.

use std::time::Duration;

pub const KB: u64 = 1024;
pub const MB: u64 = 1024 * KB;
pub const GB: u64 = 1024 * MB;

const LONGEST_SECONDS: f64 = 7.0 * 24.0 * 3600.0;

/// Reads `1000ms`, `1.5s`, `2m` or `1h`.
pub fn parse_time(text: &str) -> Result<Duration, String> {
    let misspelt =
        || format!("{text:?} is not a time; write a number and a unit, as in 1000ms or 2s");
    let (number, unit) = split_unit(text).ok_or_else(misspelt)?;
    let seconds = match unit.as_str() {
        "ms" => number / 1000.0,
        "s" | "sec" => number,
        "m" | "min" => number * 60.0,
        "h" => number * 3600.0,
        _ => return Err(misspelt()),
    };
    if !(0.001..=LONGEST_SECONDS).contains(&seconds) {
        let message = format!("{text:?} is out of range; give a time from 1ms to 168h");
        return Err(message);
    }
    Ok(Duration::from_millis((seconds * 1000.0).round() as u64))
}

/// Reads a size in bytes. As on judges, `64MB`, `64MiB` and `65536kB` are the same.
pub fn parse_size(text: &str) -> Result<u64, String> {
    let misspelt =
        || format!("{text:?} is not a size; write a number and a unit, as in 64MB or 65536kB");
    let (number, unit) = split_unit(text).ok_or_else(misspelt)?;
    let scale = match unit.as_str() {
        "b" => 1,
        "k" | "kb" | "kib" => KB,
        "m" | "mb" | "mib" => MB,
        "g" | "gb" | "gib" => GB,
        _ => return Err(misspelt()),
    };
    let bytes = number * scale as f64;
    if !(1.0..=(1024 * GB) as f64).contains(&bytes) {
        let message = format!("{text:?} is out of range; give a size from 1B to 1024GB");
        return Err(message);
    }
    Ok(bytes.round() as u64)
}

fn split_unit(text: &str) -> Option<(f64, String)> {
    let text = text.trim();
    let (number, unit) = text.split_at(text.find(|c: char| !c.is_ascii_digit() && c != '.')?);
    Some((number.parse().ok()?, unit.trim().to_ascii_lowercase()))
}

pub fn show_time(time: Duration) -> String {
    match time.as_secs() {
        ..10 => format!("{} ms", time.as_nanos().div_ceil(1_000_000)),
        _ => format!("{} s", one_decimal(time.as_secs_f64())),
    }
}

pub fn show_size(bytes: u64) -> String {
    let mut units = [(GB, "GB"), (MB, "MB"), (KB, "kB")].into_iter();
    let (scale, unit) = units.find(|it| bytes >= it.0).unwrap_or((1, "B"));
    format!("{} {unit}", one_decimal(bytes as f64 / scale as f64))
}

/// `95` or `97.5`.
pub fn one_decimal(value: f64) -> String {
    let text = format!("{value:.1}");
    text.strip_suffix(".0").unwrap_or(&text).to_owned()
}

/// `65,536`.
pub fn show_count(count: u64) -> String {
    let mut digits = count.to_string();
    for position in (1..digits.len().saturating_sub(2)).rev().step_by(3) {
        digits.insert(position, ',');
    }
    digits
}

/// `1 test` or `2,000 tests`.
pub fn counted(count: impl TryInto<u64>, noun: &str) -> String {
    match count.try_into().unwrap_or(u64::MAX) {
        1 => format!("1 {noun}"),
        count => format!("{} {noun}s", show_count(count)),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn judges_spellings_of_one_size_agree() {
        for text in ["64MB", "64MiB", "65536kB", "64 mb", "0.0625GB"] {
            assert_eq!(parse_size(text), Ok(67_108_864), "{text}");
        }
    }

    #[test]
    fn a_limit_needs_a_unit_and_a_sane_value() {
        for text in [
            "1000",
            "",
            "ms",
            "0s",
            "-1s",
            "1e99s",
            "1.2.3s",
            "999999999999h",
        ] {
            assert!(parse_time(text).is_err(), "{text}");
            assert!(parse_size(text).is_err(), "{text}");
        }
        assert_eq!(parse_time("1.5s"), Ok(Duration::from_millis(1500)));
    }

    #[test]
    fn only_a_part_of_a_millisecond_is_rounded_up() {
        for count in 0..10_000 {
            assert_eq!(
                show_time(Duration::from_millis(count)),
                format!("{count} ms")
            );
        }
        assert_eq!(show_time(Duration::from_micros(1001)), "2 ms");
    }

    #[test]
    fn counts_are_grouped_in_thousands() {
        let shown = [0, 999, 1000, 65_536, 100_000, 1_234_567].map(show_count);
        assert_eq!(
            shown,
            ["0", "999", "1,000", "65,536", "100,000", "1,234,567"]
        );
    }
}
