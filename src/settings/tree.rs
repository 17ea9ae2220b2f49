//! A setting knows its file, line and key, so that every mistake can name them.

use std::fmt::Display;
use std::ops::Range;
use std::rc::Rc;

use crate::error::{Error, Result};
use crate::text;
use crate::units::MB;

pub const LARGEST_SETTINGS: u64 = MB;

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
        let file = &self.file;
        Error::usage(message).in_file(file).at_line(self.line)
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
        match (self.entries()?.iter()).find(|it| !known.contains(&it.name.as_str())) {
            Some(entry) => Err(entry.unknown_key(known)),
            None => Ok(()),
        }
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
}
