//! A picture of the input, in which `A_1 B_1`, `⋮` and `A_N B_N` stand for N lines.

use super::facts::{Mention, Standing, ValueKind};
use super::formula::Parser;
use super::term::{Name, Term};
use super::tokens::{Gap, Kind, Token};

const MOST_ITEMS: usize = 500;

/// Each line comes with the number of its sentence.
pub fn mentions<'t>(lines: impl Iterator<Item = (usize, &'t [Token])>) -> Vec<Mention> {
    let items = Vec::from_iter(lines.flat_map(items).take(MOST_ITEMS));
    let is_dots = |it: &(Mention, bool)| it.0.name.base.is_empty();
    let mut mentions = Vec::new();
    for (at, (own, _)) in items.iter().enumerate().filter(|it| !is_dots(it.1)) {
        let family = |it: &Mention| {
            (
                it.query.clone(),
                it.name.base.clone(),
                it.name.indexes.is_empty(),
            )
        };
        let is_alike = |it: &(Mention, bool)| family(&it.0) == family(own);
        let first = items.iter().position(is_alike).unwrap_or(at);
        let run = &items[first..=items.iter().rposition(is_alike).unwrap_or(at)];
        let (last, is_joined) = &run[run.len() - 1];
        let is_word = run
            .get(1)
            .is_some_and(|it| it.1 && (*is_joined || is_alike(it)));
        let mut mention = own.clone();
        if !own.name.indexes.is_empty() && (is_word || run.iter().any(is_dots)) {
            (mention.counts, mention.shift) = extent(&own.name, &last.name);
            (mention.name, mention.kind) =
                (own.name.any_item(), is_word.then_some(ValueKind::Text));
            mentions.extend((first == at).then_some(mention));
        } else {
            mentions.push(mention);
        }
    }
    mentions
}

/// Each name, or an empty one for dots; and whether no space parts it from the one before.
fn items((sentence, tokens): (usize, &[Token])) -> Vec<(Mention, bool)> {
    let (mut parser, mut items, mut like) =
        (Parser::new(tokens, None), Vec::new(), Mention::default());
    (like.standing, like.place) = (Standing::Announced, (sentence, 0));
    while let Some(token) = parser.rest.first() {
        like.starts_line = parser.rest.len() == tokens.len();
        let dots = |it: &mut Parser| it.take().filter(|it| it.is("…:.")).map(|_| Name::default());
        if let Some(name) = parser.name().or_else(|| dots(&mut parser)) {
            items.push((
                Mention {
                    name,
                    ..like.clone()
                },
                token.gap == Gap::None,
            ));
        } else if matches!(token.kind, Kind::Number | Kind::Quoted) || token.is("+?!") {
            like.query = Some(token.text.clone());
        }
    }
    items
}

/// How far each index runs from the first item to the last, and by how much the first passes 1.
pub fn extent(first: &Name, last: &Name) -> (Vec<Term>, i128) {
    let bare = |term: &Term| term.map(&|name, _| Some(Term::Name(Name::plain(&name.base))));
    let single = |letter: char| match letter.is_ascii_digit() {
        true => Term::parsed(&letter.to_string()),
        false => Term::Name(Name::plain(&letter.to_string())),
    };
    let ends = first
        .indexes
        .iter()
        .zip(&last.indexes)
        .filter(|it| it.0 != it.1);
    let counts = ends.filter_map(|(first, last)| {
        Some(match (first.number()?, bare(last)?) {
            // Two indexes with no comma, as in `a_{HW}` and `a_{33}`.
            (11, Term::Name(both)) => both.base.chars().map(single).collect(),
            (11, Term::Number(both)) => both.to_string().chars().map(single).collect(),
            (11, Term::Binary('*', both)) => both.to_vec(),
            (first, last) => vec![last.plus(1 - first)],
        })
    });
    let start = first.indexes.first().and_then(Term::number);
    (
        counts.flatten().collect(),
        start.filter(|&it| it < 11).unwrap_or(1) - 1,
    )
}
