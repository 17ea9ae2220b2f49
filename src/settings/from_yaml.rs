//! YAML to settings. Every scalar becomes text, so that `007` and `no` reach a validator as written.

use std::fmt;

use serde::de::{Deserialize, Deserializer, MapAccess, SeqAccess, Visitor};
use serde_saphyr::Spanned;

use super::tree::{LARGEST_SETTINGS, Setting, Value, syntax_error};
use crate::error::Result;
use crate::files::Location;

pub fn read(file: &Location) -> Result<Setting> {
    let text = file.read_text(LARGEST_SETTINGS)?;
    let options = serde_saphyr::options! { with_snippet: false };
    let node: Option<Node> =
        serde_saphyr::from_str_with_options(&text, options).map_err(|error| {
            let line = error.location().map_or(1, |place| place.line());
            let cause = error.render_with_formatter(&serde_saphyr::UserMessageFormatter);
            syntax_error(file, &text, line, &cause)
        })?;
    let root = Setting::root(file);
    Ok(fill(root, node.unwrap_or(Node::Nothing), &text))
}

/// A file that is not there is empty.
pub fn read_if_any(file: &Location) -> Result<Setting> {
    match file.path().is_file() {
        true => read(file),
        false => Ok(Setting::root(file)),
    }
}

fn fill(mut setting: Setting, node: Node, text: &str) -> Setting {
    let child = |name: &str, line, node: Spanned<Node>| {
        let span = node.defined.span();
        let start = span.byte_offset().unwrap_or(0) as usize;
        let span = start..start + span.byte_len().unwrap_or(0) as usize;
        fill(setting.child(name, line, span), node.value, text)
    };
    setting.value = match node {
        Node::Nothing => Value::Nothing,
        Node::Text(text) => Value::Text(text),
        Node::Bare => Value::Text(text.get(setting.span.clone()).unwrap_or("").to_owned()),
        Node::List(items) => Value::List(
            (items.into_iter())
                .map(|item| child("", item.referenced.line(), item))
                .collect(),
        ),
        Node::Table(entries) => Value::Table(
            (entries.into_iter())
                .map(|(key, value)| child(&key.value, key.referenced.line(), value))
                .collect(),
        ),
    };
    setting
}

enum Node {
    Nothing,
    Text(String),
    /// What YAML takes for a number or a boolean.
    Bare,
    List(Vec<Spanned<Node>>),
    Table(Vec<(Spanned<String>, Spanned<Node>)>),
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

    fn visit_none<E>(self) -> Result<Node, E> {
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
