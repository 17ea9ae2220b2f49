//! Finds the input's values in prose: "each of the next m lines holds two integers u and v".
//!
//! A noun makes room for values, and the names after it take that room. A name that comes up
//! several times stands where it is announced most clearly.

use std::cmp::Reverse;

use super::facts::{Mention, Place, Standing, ValueKind};
use super::picture::extent;
use super::pieces::{Piece, Piece::*, Zone, is_counted};
use super::sentences::Sentence;
use super::term::{Name, Term};
use super::vocabulary::{Meaning, Meaning::*};

/// "Seven integers" are more likely a list than seven things.
const MOST_SINGLES: i128 = 6;
pub const MOST_MENTIONS: usize = 100;
/// A value may be named several times.
pub const MOST_NAMINGS: usize = 3 * MOST_MENTIONS;

/// What the prose has told of so far.
#[derive(Default)]
pub struct Told {
    pub mentions: Vec<Mention>,
    pub counts: Vec<Term>,
    /// Where the mentions of the current line begin.
    line_start: usize,
    /// What counts lines like the current one.
    lines_count: Option<Term>,
    /// A count that awaits its noun.
    count: Option<Term>,
    query: Option<String>,
}

pub fn told(input: &[&Sentence]) -> Told {
    let names = input.iter().flat_map(|it| named(it));
    let names = Vec::from_iter(names.take(MOST_NAMINGS));
    let clarity = |it: &&Mention| (it.standing, !it.counts.is_empty(), Reverse(it.place));
    let is_listed = |it: &Piece| matches!(it, List(_) | Word(And) | Sign(',' | ':'));
    let mut told = Told::default();
    for sentence in input {
        told.count = None;
        told.query = None;
        for (at, &zone) in sentence.zones.iter().enumerate() {
            let pieces = &sentence.pieces;
            let place = sentence.place(at);
            if zone <= Zone::Announcing && told.mentions.len() < MOST_MENTIONS {
                told.read(pieces, place, zone == Zone::Announcing);
            }
            for own in names.iter().filter(|it| it.place == place) {
                let lead = pieces[..at].iter().rfind(|it| !is_listed(it));
                let noun = lead.and_then(Piece::noun);
                let key = own.name.key();
                // `x_i` in passing is one of `x_1` and `x_2`, if those are announced.
                let could_be = |it: &Mention| !own.is_announced() && it.answers_to(&own.name);
                let is_rival = |it: &&Mention| it.name.key() == key || could_be(it);
                let clearest = names.iter().filter(is_rival).max_by_key(clarity);
                let clearest = clearest.unwrap_or(own).place;
                let is_again = own.is_announced() && noun.is_some() && clearest < place;
                if clearest == place || is_again {
                    told.give_name(own.clone(), is_again, noun);
                }
            }
        }
    }
    told
}

/// Each name in the sentence that could be one of the input's.
fn named(sentence: &Sentence) -> Vec<Mention> {
    let mut mentions = Vec::new();
    let pieces = &sentence.pieces;
    if pieces.iter().any(|it| matches!(it, Query(..))) {
        return mentions;
    }
    for (at, piece) in pieces.iter().enumerate() {
        let is_announced = sentence.zones[at] == Zone::Announcing;
        let follows_noun = is_announced && pieces[..at].last().and_then(Piece::noun).is_some();
        let (mut lists, standing) = match piece {
            List(list) if is_announced => (vec![list], Standing::Announced),
            List(list) => (vec![list], Standing::Passing),
            Chain(chain) => (chain.lists().collect(), Standing::Likely),
            _ => continue,
        };
        lists.retain(|it| it.terms.iter().any(|it| it.name().is_some()));
        for (list, index) in lists.into_iter().zip(0..) {
            let mut like = Mention::at(sentence.place(at), standing);
            if follows_noun && index == 0 {
                like.standing = Standing::Announced;
            }
            if let [Term::Name(first), .., Term::Name(last)] = &list.terms[..]
                && list.has_dots
                && first.base == last.base
            {
                (like.counts, like.shift) = extent(first, last);
            }
            let is_clear = follows_noun || list.terms.len() > 1;
            let is_value = |it: &&Name| !it.is_position() || is_clear && like.is_announced();
            let subjects = list.subjects();
            let names = subjects.iter().filter_map(Term::name).filter(is_value);
            mentions.extend(names.map(|it| like.called(it)));
        }
    }
    mentions
}

fn kind_of(noun: Meaning) -> Option<ValueKind> {
    match noun {
        Integer => Some(ValueKind::Number),
        Real => Some(ValueKind::Real),
        Text | Letter => Some(ValueKind::Text),
        _ => None,
    }
}

impl Told {
    /// Follows the counts and the nouns, which begin lines and make room for values.
    fn read(&mut self, pieces: &[Piece], place: Place, is_announced: bool) {
        let before = &pieces[..place.piece];
        let piece = &pieces[place.piece];
        let after = &pieces[place.piece + 1..];
        let is_how_many = before.iter().rfind(|it| **it != Word(Filler)) == Some(&Word(HowMany));
        let line = &self.mentions[self.line_start..];
        match (piece, piece.noun()) {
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
                self.query = chain.constant().map(|it| it.to_string());
            }
            (Word(HowMany), _) if is_announced && line.is_empty() => {
                self.make_room(Some(ValueKind::Number), place)
            }
            _ if is_how_many || after.first().and_then(Piece::noun).is_some() => {}
            (_, Some(Line | Cases | Queries)) => {
                let count = self.count.take().filter(|it| it.number() != Some(1));
                // "The next n lines describe them. Each line holds…"
                let is_next = before.iter().rev().take(2).any(|it| *it == Word(Then));
                let is_over = self.lines_count.is_none() || line.iter().any(Mention::is_named);
                if count.is_some() || is_next || is_over {
                    self.lines_count = count;
                    self.line_start = self.mentions.len();
                }
            }
            (_, Some(noun)) if is_announced => {
                let is_beside_number =
                    |it: &Mention| it.is_number() && it.place.sentence == place.sentence;
                let could_be_word = line.last().is_some_and(|it| !is_beside_number(it));
                let is_unlike = |it: &Mention| it.kind.is_none() || it.is_number() != (noun < Text);
                let is_new = self.count.is_some() || line.iter().all(is_unlike);
                let has_room = line.iter().any(|it| !it.is_named() && !is_unlike(it));
                let is_named = matches!(after, [List(_), ..]) && !has_room;
                if is_new && !(noun == Letter && could_be_word) || is_named {
                    self.make_room(kind_of(noun), place);
                }
                self.count = None;
            }
            _ => {}
        }
    }

    fn make_room(&mut self, kind: Option<ValueKind>, place: Place) {
        let mut room = Mention::at(place, Standing::Likely);
        let is_text = kind == Some(ValueKind::Text);
        let most = if is_text { 1 } else { MOST_SINGLES };
        let count = self.count.take().unwrap_or(Term::Number(1));
        let singles = count.number().filter(|it| (1..=most).contains(it));
        room.kind = kind;
        room.counts.extend(singles.is_none().then_some(count));
        for _ in 0..singles.unwrap_or(1) {
            self.push(room.called(&Name::plain(&self.mentions.len().to_string())));
        }
    }

    fn push(&mut self, mut mention: Mention) {
        mention.counts.splice(..0, self.lines_count.clone());
        mention.starts_line = self.line_start == self.mentions.len();
        mention.query = self.query.clone();
        self.mentions.push(mention);
    }

    /// Gives a name the room that was made for it, or else adds it. `noun` is the one that it
    /// follows.
    fn give_name(&mut self, mut own: Mention, is_again: bool, noun: Option<Meaning>) {
        let line = &mut self.mentions[self.line_start..];
        let is_same = |it: &Mention| it.name.key() == own.name.key() && it.query == self.query;
        if line.iter().any(is_same) {
            return;
        }
        let is_described =
            |it: &&Mention| it.place.sentence == own.place.sentence && it.kind.is_some();
        let last = line.last().filter(is_described).cloned();
        // A name that is only bounded is no word.
        let suits = |it: &Mention| own.standing != Standing::Likely || !it.is_text();
        let rooms = line.iter_mut().filter(|it| !it.is_named() && suits(it));
        let kind = noun.and_then(kind_of);
        let Some(room) = rooms.min_by_key(|it| kind.is_some() && it.kind != kind) else {
            match last {
                _ if is_again => own.standing = Standing::Passing,
                // As in "integers a and b".
                Some(last) if noun.is_some() => {
                    own.kind = last.kind;
                    own.place = last.place;
                }
                Some(_) => own.standing = own.standing.min(Standing::Likely),
                None => {}
            }
            return self.push(own);
        };
        room.name = own.name;
        room.shift = own.shift;
        if !is_again {
            room.standing = Standing::Announced;
        }
        if !own.counts.is_empty() {
            let of_lines = usize::from(self.lines_count.is_some());
            let place = room.place;
            room.counts.splice(of_lines.., own.counts);
            // "Five integers a_1, …, a_5" are one list.
            let is_kept = |it: &Mention| it.is_named() || it.place != place;
            self.mentions.retain(is_kept);
        }
    }
}
