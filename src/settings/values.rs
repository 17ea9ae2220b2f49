//! Reads one setting as text, a number or a choice, and says what was expected when it is not.

use std::ops::RangeInclusive;
use std::time::Duration;

use super::tree::{Setting, Value};
use crate::error::Result;
use crate::units::MB;

impl Setting {
    /// Text, or a whole number that was left unquoted.
    pub fn word(&self) -> Result<String> {
        match self.value {
            Value::Number(it) if it.fract() == 0.0 && it.abs() < 2f64.powi(53) => {
                Ok(it.to_string())
            }
            _ => self.string(),
        }
    }

    /// A command's arguments: a list, or one text that is split as a shell would split it.
    pub fn arguments(&self) -> Result<Vec<String>> {
        let arguments = match &self.value {
            Value::Text(text) => shlex::split(text)
                .ok_or_else(|| self.error("a quote is left open; close it, or give a list"))?,
            _ => (self.items().iter().map(Self::word)).collect::<Result<_>>()?,
        };
        match arguments.iter().any(|it| it.contains('\0')) {
            true => Err(self.error("an argument cannot hold a NUL character; remove it")),
            false => Ok(arguments),
        }
    }

    /// A list, or text with spaces between its words.
    pub fn words(&self) -> Result<Vec<String>> {
        match &self.value {
            Value::Nothing => Ok(Vec::new()),
            Value::Text(text) => Ok(text.split_whitespace().map(str::to_owned).collect()),
            _ => self.strings(),
        }
    }

    /// One number, or a list of the least and the most.
    pub fn interval(&self, most: f64, wanted: &str) -> Result<RangeInclusive<f64>> {
        let wanted = format!("{wanted}, or the least and the most, as in [30, 50]");
        let end = |it: &Self| it.number(0.0..=most, &wanted);
        match self.items() {
            [only] => Ok(end(only)?..=end(only)?),
            [least, most] if end(least)? <= end(most)? => Ok(end(least)?..=end(most)?),
            _ => Err(self.error(format!("expected {wanted}"))),
        }
    }

    pub fn file_name(&self) -> Result<String> {
        let name = self.string()?;
        let is_special = matches!(&*name, "" | "." | "..") || name.contains(['/', '\\', '\0']);
        match is_special || name.len() > 255 {
            true => Err(self.error(r#"expected a file's name with no folder, as in "sum.in""#)),
            false => Ok(name),
        }
    }

    pub fn boolean(&self) -> Result<bool> {
        match &self.value {
            Value::Boolean(truth) => Ok(*truth),
            Value::Text(text) if text.eq_ignore_ascii_case("true") => Ok(true),
            Value::Text(text) if text.eq_ignore_ascii_case("false") => Ok(false),
            _ => Err(self.error("expected true or false")),
        }
    }

    pub fn whole_number(&self, range: RangeInclusive<u64>) -> Result<u64> {
        let number = self.word().ok().and_then(|it| it.trim().parse().ok());
        number.filter(|it| range.contains(it)).ok_or_else(|| {
            let (least, most) = range.into_inner();
            self.error(format!("expected a whole number from {least} to {most}"))
        })
    }

    pub fn text(&self) -> Result<&str> {
        match &self.value {
            Value::Text(text) => Ok(text),
            _ => Err(self.error("expected text; write it in quotes")),
        }
    }

    pub fn string(&self) -> Result<String> {
        self.text().map(str::to_owned)
    }

    pub fn strings(&self) -> Result<Vec<String>> {
        self.items().iter().map(Self::string).collect()
    }

    /// A number within `range`, which `wanted` puts in words.
    pub fn number(&self, range: RangeInclusive<f64>, wanted: &str) -> Result<f64> {
        let number = match &self.value {
            Value::Number(number) => Some(*number),
            Value::Text(text) => text.trim().parse().ok(),
            _ => None,
        };
        (number.filter(|it| range.contains(it)))
            .ok_or_else(|| self.error(format!("expected {wanted}")))
    }

    pub fn points(&self) -> Result<f64> {
        self.number(0.0..=1e9, "a number of points from 0 to 1e9, as in 30")
    }

    pub fn seconds(&self) -> Result<Duration> {
        (self.number(0.001..=86_400.0, "a number of seconds, as in 1.5"))
            .map(Duration::from_secs_f64)
    }

    /// In bytes.
    pub fn mebibytes(&self) -> Result<u64> {
        let size = self.number(1.0..=1024.0 * 1024.0, "a number of MiB, as in 256")?;
        Ok((size * MB as f64) as u64)
    }

    /// The meaning of whichever of these words the value is.
    pub fn one_of<T: Copy>(&self, choices: &[(&str, T)]) -> Result<T> {
        let text = self.text()?;
        let chosen = choices.iter().find(|(word, _)| *word == text);
        chosen.map(|&(_, meaning)| meaning).ok_or_else(|| {
            let words: Vec<_> = choices.iter().map(|&(word, _)| word).collect();
            let advice = format!("use one of {}", words.join(", "));
            self.error(format!("unknown value {text:?}; {advice}"))
        })
    }
}
