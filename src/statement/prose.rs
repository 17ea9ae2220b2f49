//! Finds the input's values in prose: "each of the next m lines holds two integers u and v".
//!
//! A noun makes room for values, and the names after it take that room. A name that comes up
//! several times stands where it is announced most clearly.

use std::cmp::Reverse;

use super::facts::{Mention, Standing, ValueKind};
use super::picture::extent;
use super::pieces::{Piece, Piece::*, Zone, is_counted};
use super::sentences::Sentence;
use super::term::{Name, Term};
use super::vocabulary::Meaning::*;

/// "Seven integers" are more likely a list than seven things.
const MOST_SINGLES: i128 = 6;
pub const MOST_MENTIONS: usize = 100;

#[derive(Default)]
pub struct Told {
    pub mentions: Vec<Mention>,
    pub counts: Vec<Term>,
    /// Where the mentions of the current line begin.
    line: usize,
    /// What counts lines like the current one.
    lines: Option<Term>,
    /// A count that awaits its noun.
    count: Option<Term>,
    query: Option<String>,
}

/// Each sentence comes with its number.
pub fn told(input: &[(usize, &Sentence)]) -> Told {
    let names = Vec::from_iter(input.iter().flat_map(named).take(3 * MOST_MENTIONS));
    let clarity = |it: &&Mention| (it.standing, !it.counts.is_empty(), Reverse(it.place));
    let mut told = Told::default();
    for &(number, Sentence { pieces, zones, .. }) in input {
        (told.count, told.query) = (None, None);
        for (at, &zone) in zones.iter().enumerate() {
            if matches!(zone, Zone::Opening | Zone::Announcing)
                && told.mentions.len() < MOST_MENTIONS
            {
                told.read(pieces, (number, at), zone);
            }
            for own in names.iter().filter(|it| it.place == (number, at)) {
                let is_listed = |it: &&Piece| matches!(it, List(_) | Word(And) | Sign(',' | ':'));
                let follows_noun = pieces[..at]
                    .iter()
                    .rfind(|it| !is_listed(it))
                    .and_then(Piece::noun)
                    .is_some();
                // `x_i` in passing is one of `x_1` and `x_2`, if those are announced.
                let is_announced = own.standing == Standing::Announced;
                let is_rival = |it: &&Mention| {
                    it.name.key() == own.name.key() || !is_announced && it.answers_to(&own.name)
                };
                let clearest = names
                    .iter()
                    .filter(is_rival)
                    .max_by_key(clarity)
                    .unwrap_or(own);
                let is_again = is_announced && follows_noun && clearest.place < own.place;
                if clearest.place == own.place || is_again {
                    told.name(own.clone(), is_again, follows_noun);
                }
            }
        }
    }
    told
}

/// Each name in the sentence that could be one of the input's.
fn named(&(number, sentence): &(usize, &Sentence)) -> Vec<Mention> {
    let (mut mentions, pieces) = (Vec::new(), &sentence.pieces);
    let has_query = pieces.iter().any(|it| matches!(it, Query(..)));
    for (at, piece) in pieces.iter().enumerate().filter(|_| !has_query) {
        let is_announced = sentence.zones[at] == Zone::Announcing;
        let follows_noun = is_announced && pieces[..at].last().and_then(Piece::noun).is_some();
        let (mut lists, standing) = match piece {
            List(list) if is_announced => (vec![list], Standing::Announced),
            List(list) => (vec![list], Standing::Passing),
            Chain(chain) => (chain.0.iter().map(|it| &it.1).collect(), Standing::Likely),
            _ => continue,
        };
        lists.retain(|it| it.terms.iter().any(|it| it.name().is_some()));
        for (list, index) in lists.into_iter().zip(0..) {
            let ends = list.terms[0]
                .name()
                .zip(list.terms.last().and_then(Term::name));
            let ends = ends.filter(|it| list.has_dots && it.0.base == it.1.base);
            let mut like = Mention::default();
            (like.counts, like.shift) = ends.map(|it| extent(it.0, it.1)).unwrap_or_default();
            like.standing = if follows_noun && index == 0 {
                Standing::Announced
            } else {
                standing
            };
            like.place = (number, at);
            let is_value = |it: &Name| {
                !it.is_position()
                    || standing == Standing::Announced && (follows_noun || list.terms.len() > 1)
            };
            let names = list
                .subjects()
                .into_iter()
                .filter_map(|it| it.name().cloned());
            mentions.extend(names.filter(is_value).map(|name| Mention {
                name,
                ..like.clone()
            }));
        }
    }
    mentions
}

impl Told {
    fn read(&mut self, pieces: &[Piece], place: (usize, usize), zone: Zone) {
        let (before, after) = (&pieces[..place.1], &pieces[place.1 + 1..]);
        let is_how_many = before.iter().rfind(|it| **it != Word(Filler)) == Some(&Word(HowMany));
        let (line, is_announced) = (&self.mentions[self.line..], zone == Zone::Announcing);
        match (&pieces[place.1], pieces[place.1].noun()) {
            (Count(count), _) if is_counted(after) => {
                self.count = Some(count.clone());
                self.counts.push(count.clone());
                // A Chinese counter needs no noun that we know.
                let mut phrase = after.iter().take_while(|it| !matches!(it, Sign(_)));
                if phrase.all(|it| it.noun().is_none()) {
                    self.make_room(None, place);
                }
            }
            (Chain(chain), _) if before.last() == Some(&Word(Condition)) => {
                let key = chain
                    .0
                    .last()
                    .filter(|it| it.0 == '=')
                    .and_then(|it| it.1.terms.first());
                self.query = key.and_then(Term::number).map(|it| it.to_string());
            }
            (Word(HowMany), _) if is_announced && line.is_empty() => {
                self.make_room(Some(ValueKind::Number), place)
            }
            _ if is_how_many || after.first().and_then(Piece::noun).is_some() => {}
            (_, Some(Line | Cases | Queries)) => {
                let count = self.count.take().filter(|it| it.number() != Some(1));
                // "The next n lines describe them. Each line holds…"
                let is_next = before.iter().rev().take(2).any(|it| *it == Word(Then));
                if count.is_some()
                    || is_next
                    || self.lines.is_none()
                    || line.iter().any(Mention::is_named)
                {
                    (self.lines, self.line) = (count, self.mentions.len());
                }
            }
            (_, Some(noun)) if is_announced => {
                let kind = Some(if noun < Text {
                    ValueKind::Number
                } else {
                    ValueKind::Text
                });
                let is_beside_number =
                    |it: &Mention| it.kind == Some(ValueKind::Number) && it.place.0 == place.0;
                let spells_last =
                    noun == Letter && line.last().is_some_and(|it| !is_beside_number(it));
                let is_new = self.count.is_some() || line.iter().all(|it| it.kind != kind);
                if is_new && !spells_last || matches!(after, [List(_), ..]) {
                    self.make_room(kind, place);
                }
                self.count = None;
            }
            _ => {}
        }
    }

    fn make_room(&mut self, kind: Option<ValueKind>, place: (usize, usize)) {
        let (mut room, most) = (
            Mention::default(),
            if kind == Some(ValueKind::Text) {
                1
            } else {
                MOST_SINGLES
            },
        );
        (room.kind, room.place, room.standing) = (kind, place, Standing::Likely);
        let count = self.count.take().unwrap_or(Term::Number(1));
        let singles = count.number().filter(|it| (1..=most).contains(it));
        room.counts.extend(singles.is_none().then_some(count));
        for _ in 0..singles.unwrap_or(1) {
            room.name = Name::plain(&self.mentions.len().to_string());
            self.push(room.clone());
        }
    }

    fn push(&mut self, mut mention: Mention) {
        mention.counts.splice(..0, self.lines.clone());
        (mention.starts_line, mention.query) =
            (self.line == self.mentions.len(), self.query.clone());
        self.mentions.push(mention);
    }

    fn name(&mut self, mut own: Mention, is_again: bool, follows_noun: bool) {
        let line = &mut self.mentions[self.line..];
        if line
            .iter()
            .any(|it| it.name.key() == own.name.key() && it.query == self.query)
        {
            return;
        }
        let noun = line
            .last()
            .filter(|it| it.place.0 == own.place.0 && it.kind.is_some());
        let noun = noun.map(|it| (it.kind, it.place));
        let Some(room) = line.iter_mut().find(|it| !it.is_named()) else {
            match noun {
                _ if is_again => own.standing = Standing::Passing,
                // As in "integers a and b".
                Some(noun) if follows_noun => (own.kind, own.place) = noun,
                Some(_) => own.standing = own.standing.min(Standing::Likely),
                None => {}
            }
            return self.push(own);
        };
        (room.name, room.shift) = (own.name, own.shift);
        room.standing = if is_again {
            Standing::Likely
        } else {
            Standing::Announced
        };
        if !own.counts.is_empty() {
            room.counts
                .splice(usize::from(self.lines.is_some()).., own.counts);
            // "Five integers a_1, …, a_5" are one list.
            let place = room.place;
            self.mentions
                .retain(|it| it.is_named() || it.place != place);
        }
    }
}
