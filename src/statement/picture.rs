//! A picture of the input, in which `A_1 B_1`, `⋮` and `A_N B_N` stand for N lines.

use super::facts::{Mention, Standing, ValueKind};
use super::formula::Parser;
use super::sentences::Sentence;
use super::term::{Name, Term};
use super::tokens::{Gap, Kind};

const MOST_ITEMS: usize = 500;

/// A name, or an empty one for dots.
struct Item {
    mention: Mention,
    /// No space parts it from the one before.
    is_joined: bool,
}

impl Item {
    fn is_dots(&self) -> bool {
        self.mention.name.base.is_empty()
    }

    fn indexes(&self) -> &[Term] {
        &self.mention.name.indexes
    }
}

/// Also says whether a name is drawn again, as it is in each of several cases.
pub fn mentions(input: &[&Sentence]) -> (Vec<Mention>, bool) {
    let lines = input.iter().filter(|it| it.pieces.is_empty());
    let items = Vec::from_iter(lines.flat_map(|it| items(it)).take(MOST_ITEMS));
    let mut mentions = Vec::new();
    let mut is_repeated = false;
    for (at, item) in items.iter().enumerate().filter(|(_, it)| !it.is_dots()) {
        let own = &item.mention;
        let is_kin = |it: &Mention| it.query == own.query && it.name.base == own.name.base;
        let is_alike = |it: &Item| is_kin(&it.mention) && !it.indexes().is_empty();
        let is_numbered = |it: &Item| matches!(it.indexes(), [Term::Number(_), ..]);
        let first = items.iter().position(|it| is_alike(it) && is_numbered(it));
        let first = first.filter(|&it| it <= at && is_alike(item));
        // From `A_1` to `A_N`, with all that lies between.
        let run = first.zip(items.iter().rposition(is_alike));
        let run = run.map_or(&items[at..=at], |(first, last)| &items[first..=last]);
        let last = &run[run.len() - 1];
        let is_word =
            (run.get(1)).is_some_and(|it| it.is_joined && (last.is_joined || is_alike(it)));
        if is_word || run.iter().any(Item::is_dots) {
            let mut list = own.called(&own.name.any_item());
            (list.counts, list.shift) = extent(&own.name, &last.mention.name);
            list.kind = is_word.then_some(ValueKind::Text);
            mentions.extend((first == Some(at)).then_some(list));
        } else if mentions.iter().any(|it| is_kin(it) && it.name == own.name) {
            is_repeated |= items.iter().any(Item::is_dots);
        } else {
            mentions.push(own.clone());
        }
    }
    (mentions, is_repeated)
}

fn items(line: &Sentence) -> Vec<Item> {
    let mut parser = Parser::new(&line.tokens, None);
    let mut items = Vec::new();
    let mut like = Mention::at(line.place(0), Standing::Announced);
    while let Some(token) = parser.rest.first() {
        like.starts_line = parser.rest.len() == line.tokens.len();
        let dots = |it: &mut Parser| it.take().filter(|it| it.is("…:.")).map(|_| Name::default());
        if let Some(name) = parser.name().or_else(|| dots(&mut parser)) {
            items.push(Item {
                mention: like.called(&name),
                is_joined: token.gap == Gap::None,
            });
        } else if matches!(token.kind, Kind::Number | Kind::Quoted) || token.is("+?!") {
            like.query = Some(token.text.clone());
        }
    }
    items
}

/// How far each index runs from the first item to the last, and by how much the first passes 1.
pub fn extent(first: &Name, last: &Name) -> (Vec<Term>, i128) {
    let single = |letter: char| match letter.is_ascii_digit() {
        true => Term::parsed(&letter.to_string()),
        false => Term::named(&letter.to_string()),
    };
    // Two indexes may have no comma, as in `a_{11}`, `a_{00}` and `a_{HW}`.
    let firsts = match first.indexes[..] {
        [Term::Number(both @ (0 | 11))] => vec![Term::Number(both / 11); 2],
        _ => first.indexes.clone(),
    };
    let lasts = match (&first.indexes[..], &last.indexes[..]) {
        ([Term::Number(11)], [Term::Name(both)]) => both.base.chars().map(single).collect(),
        ([Term::Number(11)], [Term::Number(it)]) => it.to_string().chars().map(single).collect(),
        ([Term::Number(11)], [Term::Binary('*', both)]) => both.to_vec(),
        _ => last.indexes.clone(),
    };
    let bare = |name: &Name| Term::named(&name.base);
    let ends = firsts.iter().zip(&lasts).filter(|(a, b)| a != b);
    let count = |(first, last): (&Term, &Term)| Some(last.renamed(&bare).plus(1 - first.number()?));
    let start = firsts.first().and_then(Term::number).unwrap_or(1);
    (ends.filter_map(count).collect(), start - 1)
}
