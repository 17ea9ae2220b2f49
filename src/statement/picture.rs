//! A picture of the input, in which `A_1 B_1`, `⋮` and `A_N B_N` stand for N lines.

use super::facts::{Mention, Standing, ValueKind};
use super::formula::{List, Parser};
use super::term::{Name, Op, Term};
use super::tokens::{Gap, Kind, Token};

struct Item {
    /// `None` for dots.
    name: Option<Name>,
    sentence: usize,
    starts_line: bool,
    /// No space parts it from the item before it.
    is_joined: bool,
    query: Option<String>,
}

/// Each line comes with the number of its sentence.
pub fn mentions<'t>(lines: impl Iterator<Item = (usize, &'t [Token])>) -> Vec<Mention> {
    let items = Vec::from_iter(lines.flat_map(items).take(1000));
    let mut mentions = Vec::<Mention>::new();
    for (at, item) in items.iter().enumerate() {
        let Some(name) = &item.name else { continue };
        let is_alike = |it: &Item| {
            it.query == item.query
                && it.name.as_ref().is_some_and(|it| {
                    it.base == name.base && it.indexes.is_empty() == name.indexes.is_empty()
                })
        };
        let first = items.iter().position(is_alike).unwrap_or(at);
        let run = &items[first..=items.iter().rposition(is_alike).unwrap_or(at)];
        let is_word = run
            .get(1)
            .is_some_and(|next| next.is_joined && (next.name.is_none() || is_alike(next)))
            && run[run.len() - 1].is_joined;
        let is_spread =
            !name.indexes.is_empty() && (is_word || run.iter().any(|it| it.name.is_none()));
        if is_spread && first < at {
            continue;
        }
        let last = run[run.len() - 1].name.as_ref().filter(|_| is_spread);
        let (counts, shift) = last.map(|last| extent(name, last)).unwrap_or_default();
        mentions.push(Mention {
            name: if is_spread {
                name.any_item()
            } else {
                name.clone()
            },
            kind: is_word.then_some(ValueKind::Text),
            counts,
            shift,
            starts_line: item.starts_line,
            query: item.query.clone(),
            standing: Standing::Announced,
            place: (item.sentence, 0),
        });
    }
    mentions
}

fn items((sentence, tokens): (usize, &[Token])) -> Vec<Item> {
    let (mut parser, mut items) = (Parser::new(tokens, None), Vec::new());
    let is_key = |it: &&Token| matches!(it.kind, Kind::Number | Kind::Quoted) || it.is("+?!");
    let mut query = None;
    while let Some(token) = parser.peek() {
        let (starts_line, name) = (parser.at == 0, parser.name());
        if name.is_none() {
            parser.at += 1;
            query = Some(token)
                .filter(is_key)
                .map(|it| it.text.clone())
                .or(query);
        }
        if name.is_some() || token.is("…:.") {
            items.push(Item {
                name,
                sentence,
                starts_line,
                is_joined: token.gap == Gap::None,
                query: query.clone(),
            });
        }
    }
    items
}

/// What counts `a_1, …, a_n`, and its shift.
pub fn spread(list: &List) -> Option<(Vec<Term>, i128)> {
    let (first, last) = (list.terms.first()?.name()?, list.terms.last()?.name()?);
    (list.has_dots && first.base == last.base).then(|| extent(first, last))
}

/// How far each index runs from the first item to the last, and by how much the first passes 1.
fn extent(first: &Name, last: &Name) -> (Vec<Term>, i128) {
    let bare = |term: &Term| term.substitute(&|name, _| Some(Term::Name(Name::plain(&name.base))));
    let ends = first.indexes.iter().zip(&last.indexes);
    let ends = ends.filter(|(first, last)| first != last);
    let counts = ends.filter_map(|(first, last)| match (first.number()?, bare(last)?) {
        (11, last) => Some(two_indexes(&last)),
        (first, last) => Some(vec![last.plus(1 - first)]),
    });
    let shift = first
        .indexes
        .first()
        .and_then(Term::number)
        .filter(|&it| it < 11);
    (counts.flatten().collect(), shift.unwrap_or(1) - 1)
}

/// As in `a_{HW}`, `a_{N3}` and `a_{33}`.
fn two_indexes(index: &Term) -> Vec<Term> {
    let single = |letter: char| match letter.to_digit(10) {
        Some(digit) => Term::Number(digit.into()),
        None => Term::Name(Name::plain(&letter.to_string())),
    };
    match (index, index.parts()) {
        (_, Some((Op::Multiply, first, second))) => vec![first.clone(), second.clone()],
        (Term::Name(name), _) => name.base.chars().map(single).collect(),
        (Term::Number(number), _) => number.to_string().chars().map(single).collect(),
        _ => Vec::new(),
    }
}
