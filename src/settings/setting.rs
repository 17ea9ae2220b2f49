//! A setting knows its file, line and key, so that every mistake can name them, and say what was
//! expected.

use std::fmt::Display;
use std::ops::{Range, RangeInclusive};
use std::rc::Rc;
use std::time::Duration;

use crate::error::{Error, Result};
use crate::text;
use crate::units::MB;

pub const LARGEST_SETTINGS: u64 = MB;
/// 2⁵³, from which a number has lost digits.
const EXACT_BELOW: f64 = (1u64 << 53) as f64;

#[derive(Default)]
pub struct Setting {
    line: u64,
    /// Shared with every other setting of the file.
    file: Rc<str>,
    /// `limits.time`, cut short if it is long. An item of a list has the list's key.
    key: String,
    /// `time`.
    pub name: String,
    /// The bytes of the value in the file's text.
    pub span: Range<usize>,
    pub value: Value,
}

#[derive(Default)]
pub enum Value {
    #[default]
    Nothing,
    Text(String),
    Number(f64),
    Boolean(bool),
    /// A date, or a number too large to read.
    Other,
    List(Vec<Setting>),
    Table(Vec<Setting>),
}

impl Setting {
    /// A file with nothing in it.
    pub fn root(file: impl Display) -> Self {
        Self {
            line: 1,
            file: file.to_string().into(),
            ..Self::default()
        }
    }

    /// An entry of this table or, with no name, an item of this list.
    pub(super) fn child(&self, name: &str, line: u64, span: Range<usize>) -> Self {
        let key = [&self.key, name].join(".");
        Self {
            line,
            file: self.file.clone(),
            key: text::excerpt(key.trim_matches('.'), 1, 100),
            name: name.to_owned(),
            span,
            value: Value::Nothing,
        }
    }

    pub fn error(&self, message: impl Display) -> Error {
        let message = match &*self.key {
            "" => message.to_string(),
            key => format!("`{}`: {message}", text::printable_line(key)),
        };
        Error::usage(message).in_file(&self.file).at_line(self.line)
    }

    pub fn is_empty(&self) -> bool {
        match &self.value {
            Value::Nothing => true,
            Value::Text(text) => text.trim().is_empty(),
            Value::List(items) | Value::Table(items) => items.is_empty(),
            Value::Number(_) | Value::Boolean(_) | Value::Other => false,
        }
    }

    /// An entry of this table, unless it is absent or left blank.
    pub fn get(&self, name: &str) -> Option<&Self> {
        let entry = self.entries().ok()?.iter().find(|it| it.name == name)?;
        (!matches!(entry.value, Value::Nothing)).then_some(entry)
    }

    pub fn first_of(&self, names: &[&str]) -> Option<&Self> {
        names.iter().find_map(|name| self.get(name))
    }

    /// An entry, unless it is an empty text, list or table.
    pub fn filled(&self, name: &str) -> Option<&Self> {
        self.get(name).filter(|it| !it.is_empty())
    }

    /// Every entry at this path of names. Only in XML can there be several.
    pub fn all(&self, path: &[&str]) -> Vec<&Self> {
        let Some((name, rest)) = path.split_first() else {
            return vec![self];
        };
        let entries = self.entries().unwrap_or_default().iter();
        let named = entries.filter(|it| it.name == *name);
        named.flat_map(|it| it.all(rest)).collect()
    }

    /// The text of the entry `name`; empty if it is absent or is not text.
    pub fn text_of(&self, name: &str) -> &str {
        self.get(name).and_then(|it| it.text().ok()).unwrap_or("")
    }

    pub fn require(&self, name: &str) -> Result<&Self> {
        (self.get(name)).ok_or_else(|| self.error(format!("the key `{name}` is missing; add it")))
    }

    /// Reads the entry `name`, if there is one.
    pub fn read<'a, T>(
        &'a self,
        name: &str,
        read: impl FnOnce(&'a Self) -> Result<T>,
    ) -> Result<Option<T>> {
        self.get(name).map(read).transpose()
    }

    pub fn entries(&self) -> Result<&[Self]> {
        match &self.value {
            Value::Table(entries) => Ok(entries),
            Value::Nothing => Ok(&[]),
            _ => Err(self.error("expected keys with their values here")),
        }
    }

    /// Checks that this is a table with no keys but the `known` ones.
    pub fn allow(&self, known: &[&str]) -> Result<()> {
        let unknown = (self.entries()?.iter()).find(|it| !known.contains(&it.name.as_str()));
        unknown.map_or(Ok(()), |it| Err(it.unknown_key(known)))
    }

    pub fn unknown_key(&self, known: &[&str]) -> Error {
        self.error(match text::nearest(&self.name, known.iter().copied()) {
            Some(near) => format!("unknown key; did you mean `{near}`?"),
            None => format!("unknown key; remove it, or use one of {}", known.join(", ")),
        })
    }

    /// The items of a list. Anything else is a list of one.
    pub fn items(&self) -> &[Self] {
        match &self.value {
            Value::List(items) => items,
            _ => std::slice::from_ref(self),
        }
    }

    /// The entries of the table `name`; none if it is absent.
    pub fn table(&self, name: &str) -> Result<&[Self]> {
        self.get(name).map_or(Ok(&[]), Self::entries)
    }

    /// The items of the entry `name`; none if it is absent.
    pub fn list(&self, name: &str) -> &[Self] {
        self.get(name).map_or(&[], Self::items)
    }

    /// Text, or a whole number that was left unquoted.
    pub fn word(&self) -> Result<String> {
        match self.value {
            Value::Number(it) if it.fract() == 0.0 && it.abs() < EXACT_BELOW => Ok(it.to_string()),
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
