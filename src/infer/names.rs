//! Names the columns as the statement does, or else as one would.

use super::roles::{Roles, Type};
use super::shape::{Column, Part, Variable};
use crate::spec::Spec;

/// A name for each column, positions included.
pub fn names(roles: &Roles) -> Vec<String> {
    let shape = roles.shape;
    let stated = |column: Column| {
        let key = roles.mention(column).filter(|it| it.is_named())?.name.key();
        let key = key.replace(|it: char| !it.is_alphanumeric(), "_");
        // It may be a keyword.
        (key.is_ascii() && Spec::parse(&format!("{key} in 0..0")).is_ok()).then_some(key)
    };
    let all_stated = Vec::from_iter(roles.evidence.declared.iter().filter_map(|&it| stated(it)));
    let offers = |usual: &[&str]| {
        let numbered = (2..2 + shape.columns).map(|it| format!("{}{it}", usual[0]));
        let all = usual.iter().map(|it| it.to_string()).chain(numbered);
        Vec::from_iter(all.filter(|it| !all_stated.contains(it)))
    };
    let mut names = vec![String::new(); shape.columns];
    let positions = offers(&["i", "j", "h"]);
    for (at, part) in shape.parts.iter().enumerate() {
        for position in part.positions() {
            names[position] = positions[shape.enclosing(at).len()].clone();
        }
    }
    for &column in &roles.evidence.declared {
        let visible = roles.visible(column);
        let usual = offers(usual_names(roles, column));
        let mut offers = stated(column).into_iter().chain(usual);
        let free = offers.find(|name| visible.iter().all(|&it| names[it] != *name));
        names[column] = free.unwrap_or_default();
    }
    names
}

fn usual_names(roles: &Roles, column: Column) -> &'static [&'static str] {
    let shown = &roles[column];
    let shape = roles.shape;
    let last = shape.parts.len() - 1;
    let holds_cases = |at: usize| shape.end_of(at) == Some(last) && last > at + 2;
    let holds_queries =
        |at: usize| matches!(shape.parts[at + 1], Part::Keyed(..)) || roles.is_intervals(at);
    let repeats = || shape.repeats_counted_by(column);
    let is_level = shown.tally.lengths.only().is_some() && shown.is_alone();
    let is_row = roles.lengths[column].is_some() || is_level;
    let is_below_size = |&it: &Variable| roles.is_peer(column, it) && roles.is_size[it.column];
    match (roles.types[column], roles.partner[column]) {
        _ if shape.is_key(column) => &["op"],
        _ if shown.is_array => &["a", "b", "c", "d"],
        (Type::Choice, _) => &["word"],
        (Type::Word, _) if is_row && shown.leads_block() => &["row"],
        (Type::Word | Type::Pattern, _) => &["s"],
        (_, Some(_)) if shown.repeat.is_some_and(|it| roles.is_intervals(it)) => &["l", "r"],
        (_, Some(_)) => &["u", "v"],
        _ if shown.part == 0 && shown.line.len() == 1 && repeats().any(holds_cases) => &["t"],
        _ if shown.line.start < column && repeats().any(holds_queries) => &["q", "m"],
        _ if roles.is_size[column] => &["n", "m", "k"],
        _ if shown.line.start > 0 && roles.partner[shown.line.start].is_some() => &["w"],
        _ if roles.caps[column].iter().any(is_below_size) => &["k", "x", "y", "z"],
        _ => &["x", "y", "z"],
    }
}
