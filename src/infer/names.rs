//! Names the columns as the statement does, or else as one would.

use super::roles::Roles;
use super::shape::{Column, Part, Variable};
use super::types::Type;
use crate::statement::Term;

/// Words that mean something in a spec.
const RESERVED: [&str; 9] = [
    "in", "repeat", "with", "if", "else", "require", "and", "or", "not",
];

/// A name for each column, positions included.
pub fn names(roles: &Roles) -> Vec<String> {
    let (shape, evidence) = (roles.shape, roles.evidence);
    let stated = |column: Column| {
        let key = roles
            .mention(column)
            .filter(|it| it.is_named())?
            .name
            .key()
            .replace(['\'', '-'], "_");
        let is_plain = key
            .chars()
            .all(|it| it.is_ascii_alphanumeric() || it == '_');
        is_plain.then(|| {
            if RESERVED.contains(&&*key) {
                key + "_"
            } else {
                key
            }
        })
    };
    let all_stated = Vec::from_iter(evidence.declared.iter().filter_map(|&it| stated(it)));
    let mut names = vec![String::new(); shape.columns];
    for &column in &evidence.declared {
        let taken = Vec::from_iter(
            evidence
                .visible(shape, column)
                .into_iter()
                .map(|it| &names[it]),
        );
        let usual = usual_names(roles, column).iter().map(ToString::to_string);
        let first = stated(column).unwrap_or(usual_names(roles, column)[0].to_owned());
        let usual = usual.filter(|it| stated(column).is_none() && !all_stated.contains(it));
        let numbered = (2..).map(|number| format!("{first}{number}"));
        let mut offers = stated(column).into_iter().chain(usual).chain(numbered);
        names[column] = offers.find(|it| !taken.contains(&it)).unwrap_or_default();
    }
    let position = |at: usize| {
        let offers = ["i", "j", "h"]
            .map(String::from)
            .into_iter()
            .chain((2..).map(|it| format!("i{it}")));
        let mut free = offers.filter(|it| !all_stated.contains(it));
        free.nth(shape.enclosing(at).len()).unwrap_or_default()
    };
    for (at, part) in shape.parts.iter().enumerate() {
        if let Part::Repeat {
            position: column, ..
        } = part
        {
            names[*column] = position(at);
        }
        for row in part.rows().into_iter().filter(|it| it.array.is_some()) {
            names[row.position()] = position(at);
        }
    }
    names
}

fn usual_names(roles: &Roles, column: Column) -> &'static [&'static str] {
    let (facts, shape) = (&roles.evidence[column], roles.shape);
    let counts = |at: usize| shape.count_of(at) == Some(&Term::Name(column));
    let holds_cases = |at: usize| {
        shape
            .end_of(at)
            .is_some_and(|end| end > at + 2 && end + 1 == shape.parts.len())
    };
    let holds_queries =
        |at: usize| matches!(shape.parts[at + 1], Part::Keyed { .. }) || roles.is_intervals(at);
    let repeats = || (0..shape.parts.len()).filter(|&at| counts(at));
    let is_row =
        roles.lengths[column].is_some() || facts.tally.lengths.only().is_some() && facts.is_alone();
    let is_below_size = |&it: &Variable| roles.is_peer(column, it) && roles.is_size[it.column];
    match (roles.types[column], roles.partner[column]) {
        _ if matches!(shape.parts[facts.part], Part::Keyed { key, .. } if key == column) => &["op"],
        _ if facts.is_array => &["a", "b", "c", "d"],
        (Type::Choice, _) => &["word"],
        (Type::Word, _) if is_row && facts.repeat.is_some_and(|it| it + 1 == facts.part) => {
            &["row"]
        }
        (Type::Word | Type::Pattern, _) => &["s"],
        (_, Some(_)) if facts.repeat.is_some_and(|it| roles.is_intervals(it)) => &["l", "r"],
        (_, Some(_)) => &["u", "v"],
        _ if facts.part == 0 && facts.line.len() == 1 && repeats().any(holds_cases) => &["t"],
        _ if facts.line.start < column && repeats().any(holds_queries) => &["q", "m"],
        _ if roles.is_size[column] => &["n", "m", "k"],
        _ if facts.line.start > 0 && roles.partner[facts.line.start].is_some() => &["w"],
        _ if roles.caps[column].iter().any(is_below_size) => &["k", "x", "y", "z"],
        _ => &["x", "y", "z"],
    }
}
