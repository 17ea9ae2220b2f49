//! From a file's text to its settings.

use std::fmt;
use std::ops::Range;

use serde::de::{Deserialize, Deserializer, MapAccess, SeqAccess, Visitor};
use serde_saphyr::Spanned;
use toml::de::{DeTable, DeValue};

use super::setting::{LARGEST_SETTINGS, Setting, Value};
use crate::error::{Error, Result};
use crate::files::Location;
use crate::text;

const DEEPEST_XML: usize = 100;

pub fn parse_toml(file: &Location, text: &str) -> Result<Setting> {
    let source = Source::new(file, text);
    let table = DeTable::parse(text).map_err(|error| {
        let line = source.line(error.span().unwrap_or_default().start);
        source.mistake(line, error.message())
    })?;
    Ok(source.toml(Setting::root(file), &DeValue::Table(table.into_inner())))
}

/// Every scalar becomes text, so that `007` and `no` reach a validator as written.
pub fn parse_yaml(file: &Location, text: &str) -> Result<Setting> {
    let source = Source::new(file, text);
    let options = serde_saphyr::options! { with_snippet: false };
    let node = serde_saphyr::from_str_with_options(text, options).map_err(|error| {
        let cause = error.render_with_formatter(&serde_saphyr::UserMessageFormatter);
        source.mistake(error.location().map_or(1, |place| place.line()), &cause)
    })?;
    Ok(source.yaml(Setting::root(file), Option::unwrap_or(node, Node::Nothing)))
}

/// A file that is not there is empty.
pub fn read_yaml(file: &Location) -> Result<Setting> {
    match file.path().is_file() {
        true => parse_yaml(file, &file.read_text(LARGEST_SETTINGS)?),
        false => Ok(Setting::root(file)),
    }
}

/// Gives the outermost element. An element is a table of its attributes and children, or else its
/// text. A document type is refused, so no entity is expanded and no other file is read.
pub fn read_xml(file: &Location) -> Result<Setting> {
    use roxmltree::Error::{DtdDetected, UnclosedRootNode, UnexpectedEndOfStream};
    let text = file.read_text(LARGEST_SETTINGS)?;
    let source = Source::new(file, &text);
    let mistake = |offset, cause| source.mistake(source.line(offset), cause);
    let no_entities = "a document type is not allowed, because it can define entities";
    let document = roxmltree::Document::parse(&text).map_err(|error| match error {
        DtdDetected => mistake(text.find("<!DOCTYPE").unwrap_or(0), no_entities),
        UnclosedRootNode | UnexpectedEndOfStream => {
            mistake(text.trim_end().len(), "the file ends too early")
        }
        _ => source.mistake(error.pos().row.into(), &error.to_string()),
    })?;
    let top = document.root_element();
    source.xml(source.child(&Setting::root(file), "", top.range()), top, 0)
}

struct Source<'a> {
    file: &'a Location,
    text: &'a str,
    line_ends: Vec<usize>,
}

impl<'a> Source<'a> {
    fn new(file: &'a Location, text: &'a str) -> Self {
        let line_ends = text.match_indices('\n').map(|(at, _)| at).collect();
        Self {
            file,
            text,
            line_ends,
        }
    }

    fn line(&self, offset: usize) -> u64 {
        self.line_ends.partition_point(|&end| end < offset) as u64 + 1
    }

    /// It quotes the line, which holds the key.
    fn mistake(&self, line: u64, cause: &str) -> Error {
        let written = self.text.lines().nth(line.saturating_sub(1) as usize);
        let message = match written.unwrap_or("").trim() {
            "" => format!("{cause}; correct the file"),
            written => format!("{cause}; correct `{}`", text::excerpt(written, 1, 60)),
        };
        let error = self.file.error(text::printable_line(&message));
        error.at_line(line.max(1))
    }

    fn child(&self, parent: &Setting, name: &str, span: Range<usize>) -> Setting {
        parent.child(name, self.line(span.start), span)
    }

    fn toml(&self, mut setting: Setting, value: &DeValue) -> Setting {
        let child = |name: &str, value: &toml::Spanned<DeValue>| {
            self.toml(self.child(&setting, name, value.span()), value.get_ref())
        };
        setting.value = match value {
            DeValue::String(text) => Value::Text(text.to_string()),
            DeValue::Integer(digits) => i128::from_str_radix(digits.as_str(), digits.radix())
                .map_or(Value::Other, |number| Value::Number(number as f64)),
            DeValue::Float(digits) => digits.as_str().parse().map_or(Value::Other, Value::Number),
            DeValue::Boolean(truth) => Value::Boolean(*truth),
            DeValue::Datetime(_) => Value::Other,
            DeValue::Array(items) => Value::List(items.iter().map(|it| child("", it)).collect()),
            DeValue::Table(table) => {
                let entries = table.iter().map(|(key, value)| child(key.get_ref(), value));
                let mut entries = Vec::from_iter(entries);
                entries.sort_by_key(|entry| entry.span.start);
                Value::Table(entries)
            }
        };
        setting
    }

    fn xml(&self, mut setting: Setting, element: roxmltree::Node, depth: usize) -> Result<Setting> {
        if depth > DEEPEST_XML {
            return Err(setting.error("elements are nested too deeply; correct the file"));
        }
        let mut entries = Vec::new();
        for attribute in element.attributes() {
            let mut entry = self.child(&setting, attribute.name(), attribute.range());
            entry.value = Value::Text(attribute.value().to_owned());
            entries.push(entry);
        }
        for inner in element.children().filter(|it| it.is_element()) {
            let entry = self.child(&setting, inner.tag_name().name(), inner.range());
            entries.push(self.xml(entry, inner, depth + 1)?);
        }
        let texts = element.children().filter(|it| it.is_text());
        setting.value = match String::from_iter(texts.filter_map(|it| it.text())).trim() {
            text if entries.is_empty() && !text.is_empty() => Value::Text(text.to_owned()),
            _ => Value::Table(entries),
        };
        Ok(setting)
    }

    fn yaml(&self, mut setting: Setting, node: Node) -> Setting {
        let child = |name: &str, line, node: Spanned<Node>| {
            let span = node.defined.span();
            let start = span.byte_offset().unwrap_or(0) as usize;
            let span = start..start + span.byte_len().unwrap_or(0) as usize;
            self.yaml(setting.child(name, line, span), node.value)
        };
        let item = |item: Spanned<Node>| child("", item.referenced.line(), item);
        let entry = |(key, value): Entry| child(&key.value, key.referenced.line(), value);
        setting.value = match node {
            Node::Nothing => Value::Nothing,
            Node::Text(text) => Value::Text(text),
            Node::Bare => Value::Text(self.text.get(setting.span.clone()).unwrap_or("").to_owned()),
            Node::List(items) => Value::List(items.into_iter().map(item).collect()),
            Node::Table(entries) => Value::Table(entries.into_iter().map(entry).collect()),
        };
        setting
    }
}

type Entry = (Spanned<String>, Spanned<Node>);

/// A YAML value, as serde hands it over.
enum Node {
    Nothing,
    Text(String),
    /// What YAML takes for a number or a boolean. Its text is read from the file.
    Bare,
    List(Vec<Spanned<Node>>),
    Table(Vec<Entry>),
}

impl<'de> Deserialize<'de> for Node {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_any(NodeVisitor)
    }
}

struct NodeVisitor;

impl<'de> Visitor<'de> for NodeVisitor {
    type Value = Node;

    fn expecting(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str("text, a number, a list or a map")
    }

    fn visit_unit<E>(self) -> Result<Node, E> {
        Ok(Node::Nothing)
    }

    fn visit_bool<E>(self, _: bool) -> Result<Node, E> {
        Ok(Node::Bare)
    }

    fn visit_i64<E>(self, _: i64) -> Result<Node, E> {
        Ok(Node::Bare)
    }

    fn visit_u64<E>(self, _: u64) -> Result<Node, E> {
        Ok(Node::Bare)
    }

    fn visit_f64<E>(self, _: f64) -> Result<Node, E> {
        Ok(Node::Bare)
    }

    fn visit_str<E>(self, text: &str) -> Result<Node, E> {
        Ok(Node::Text(text.to_owned()))
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut list: A) -> Result<Node, A::Error> {
        let items = std::iter::from_fn(|| list.next_element().transpose());
        items.collect::<Result<_, _>>().map(Node::List)
    }

    fn visit_map<A: MapAccess<'de>>(self, mut map: A) -> Result<Node, A::Error> {
        let entries = std::iter::from_fn(|| map.next_entry().transpose());
        entries.collect::<Result<_, _>>().map(Node::Table)
    }
}
