//! Finds the input's values in prose: "each of the next m lines holds two integers u and v".
//!
//! A noun makes room for values, and the names after it take that room. A name that comes up
//! several times stands where it is announced most clearly.

use std::collections::HashMap;

use super::facts::{Mention, Standing, ValueKind};
use super::picture::spread;
use super::pieces::{Piece, is_counted};
use super::sentences::Sentence;
use super::term::{Name, Term};
use super::vocabulary::{Meaning, Section};
use super::zones::{Zone, zones};

/// "Seven integers" are more likely a list than seven things.
const MOST_SINGLES: i128 = 6;
const MOST_MENTIONS: usize = 100;

#[derive(Default)]
struct Prose {
    mentions: Vec<Mention>,
    counts: Vec<Term>,
    /// Where the mentions of the current line begin.
    line_start: usize,
    /// What counts lines like the current one.
    lines: Option<Term>,
    /// A count that awaits its noun.
    count: Option<Term>,
    query: Option<String>,
}

/// The mentions, and all that counts anything.
pub fn mentions(sentences: &[Sentence]) -> (Vec<Mention>, Vec<Term>) {
    let input = || (sentences.iter().enumerate()).filter(|it| it.1.section == Section::Input);
    let mut clearest = HashMap::new();
    for (number, sentence) in input() {
        for mention in named(sentence, number) {
            let clarity = (mention.standing, !mention.counts.is_empty());
            let best = clearest
                .entry(mention.name.key())
                .or_insert((clarity, mention.place));
            *best = if clarity > best.0 {
                (clarity, mention.place)
            } else {
                *best
            };
        }
    }
    let mut prose = Prose::default();
    for (number, sentence) in input() {
        let (names, zones) = (named(sentence, number), zones(&sentence.pieces));
        (prose.count, prose.query) = (None, None);
        for (at, &zone) in zones.iter().enumerate() {
            if prose.mentions.len() >= MOST_MENTIONS {
                break;
            }
            if matches!(zone, Zone::Opening | Zone::Announcing) {
                prose.read(&sentence.pieces, (number, at), zone);
            }
            for mention in names.iter().filter(|it| it.place.1 == at) {
                let is_clearest = clearest[&mention.name.key()].1 == mention.place;
                let follows_noun = {
                    let is_listed = |it: &&Piece| {
                        matches!(
                            it,
                            Piece::List(_) | Piece::Word(Meaning::And) | Piece::Sign(',' | ':')
                        )
                    };
                    sentence.pieces[..at]
                        .iter()
                        .rev()
                        .find(|it| !is_listed(it))
                        .is_some_and(|it| it.noun().is_some())
                };
                let is_again = mention.standing == Standing::Announced
                    && follows_noun
                    && clearest[&mention.name.key()].1 < mention.place;
                let is_alias = mention.standing < Standing::Announced
                    && clearest.iter().any(|(key, (clarity, _))| {
                        let own = mention.name.key();
                        let is_kin = key.starts_with(&format!("{own}_"))
                            || *key == mention.name.base && *key != own;
                        is_kin && clarity.0 >= mention.standing
                    });
                if is_clearest && !is_alias || is_again {
                    prose.name(mention.clone(), is_clearest, follows_noun);
                }
            }
        }
    }
    (prose.mentions, prose.counts)
}

/// Each name in the sentence that could be one of the input's.
fn named(sentence: &Sentence, number: usize) -> Vec<Mention> {
    let mut mentions = Vec::new();
    if sentence
        .pieces
        .iter()
        .any(|it| matches!(it, Piece::Query(..)))
    {
        return mentions;
    }
    for ((at, piece), zone) in sentence
        .pieces
        .iter()
        .enumerate()
        .zip(zones(&sentence.pieces))
    {
        let follows_noun = at > 0 && sentence.pieces[at - 1].noun().is_some();
        let (lists, standing) = match piece {
            Piece::List(list) if zone == Zone::Announcing => (vec![list], Standing::Announced),
            Piece::List(list) => (vec![list], Standing::Passing),
            Piece::Chain(chain) => {
                let is_announced =
                    follows_noun && zone == Zone::Announcing && chain.lists.len() <= 3;
                let subjects = chain
                    .lists
                    .iter()
                    .filter(|it| it.terms.iter().any(|it| it.name().is_some()));
                match is_announced {
                    true => (subjects.take(1).collect(), Standing::Announced),
                    false => (subjects.collect(), Standing::Likely),
                }
            }
            _ => continue,
        };
        for list in lists {
            let (counts, shift) = spread(list).unwrap_or_default();
            let names = list
                .subjects()
                .into_iter()
                .filter_map(|it| it.name().cloned());
            let is_value = |it: &Name| {
                !it.is_position()
                    || standing == Standing::Announced && (follows_noun || list.terms.len() > 1)
            };
            mentions.extend(names.filter(is_value).map(|name| Mention {
                name,
                counts: counts.clone(),
                shift,
                standing,
                place: (number, at),
                ..Mention::default()
            }));
        }
    }
    mentions
}

impl Prose {
    fn read(&mut self, pieces: &[Piece], place: (usize, usize), zone: Zone) {
        let (before, after) = (&pieces[..place.1], &pieces[place.1 + 1..]);
        let is_how_many = before
            .iter()
            .rev()
            .find(|it| **it != Piece::Word(Meaning::Filler))
            == Some(&Piece::Word(Meaning::HowMany));
        match (&pieces[place.1], pieces[place.1].noun()) {
            (Piece::Count(count), _) if is_counted(after) => {
                self.count = Some(count.clone());
                self.counts.push(count.clone());
                // A Chinese counter needs no noun that we know.
                if !after
                    .iter()
                    .take_while(|it| !matches!(it, Piece::Sign(_)))
                    .any(|it| it.noun().is_some())
                {
                    self.make_room(None, place);
                }
            }
            (Piece::Chain(chain), _) if before.last() == Some(&Piece::Word(Meaning::Condition)) => {
                let key = chain.lists.last().and_then(|it| it.terms.first()?.number());
                self.query = key
                    .filter(|_| chain.signs == ['='])
                    .map(|it| it.to_string());
            }
            (Piece::Word(Meaning::HowMany), _)
                if zone == Zone::Announcing && self.line_start == self.mentions.len() =>
            {
                self.make_room(Some(ValueKind::Integer), place)
            }
            _ if is_how_many || after.first().is_some_and(|it| it.noun().is_some()) => {}
            (_, Some(Meaning::Line | Meaning::Cases | Meaning::Queries)) => {
                let count = self.count.take().filter(|it| it.number() != Some(1));
                // "The next n lines describe them. Each line holds…"
                let is_next = before
                    .iter()
                    .rev()
                    .take(2)
                    .any(|it| *it == Piece::Word(Meaning::Then));
                if count.is_some() || is_next || self.lines.is_none() || self.has_named() {
                    (self.lines, self.line_start) = (count, self.mentions.len());
                }
            }
            (_, Some(noun)) if zone == Zone::Announcing => {
                let kind = match noun {
                    Meaning::Integer => ValueKind::Integer,
                    Meaning::Real => ValueKind::Real,
                    _ => ValueKind::Text,
                };
                let line = &self.mentions[self.line_start..];
                let names_next = matches!(after.first(), Some(Piece::List(_)));
                let spells_last = noun == Meaning::Letter
                    && !names_next
                    && line.last().is_some_and(|it| {
                        it.kind != Some(ValueKind::Integer) || it.place.0 != place.0
                    });
                let is_new = self.count.is_some()
                    || names_next
                    || line.iter().all(|it| it.kind != Some(kind));
                if is_new && !spells_last {
                    self.make_room(Some(kind), place);
                }
                self.count = None;
            }
            _ => {}
        }
    }

    fn has_named(&self) -> bool {
        self.mentions[self.line_start..]
            .iter()
            .any(Mention::is_named)
    }

    fn make_room(&mut self, kind: Option<ValueKind>, place: (usize, usize)) {
        let count = self.count.take();
        let singles = count.as_ref().map_or(Some(1), Term::number);
        let singles = singles.filter(|it| {
            (1..=MOST_SINGLES).contains(it) && (*it == 1 || kind != Some(ValueKind::Text))
        });
        for _ in 0..singles.unwrap_or(1) {
            self.push(Mention {
                name: Name::plain(&format!("{}{}", Mention::UNNAMED, self.mentions.len())),
                kind,
                counts: Vec::from_iter(count.clone().filter(|_| singles.is_none())),
                standing: Standing::Likely,
                place,
                ..Mention::default()
            });
        }
    }

    fn push(&mut self, mut mention: Mention) {
        mention.counts.splice(..0, self.lines.clone());
        self.mentions.push(Mention {
            starts_line: self.line_start == self.mentions.len(),
            query: self.query.clone(),
            ..mention
        });
    }

    fn name(&mut self, mention: Mention, is_first_time: bool, is_beside: bool) {
        let line = &mut self.mentions[self.line_start..];
        if line
            .iter()
            .any(|it| it.name.key() == mention.name.key() && it.query == self.query)
        {
            return;
        }
        let standing = if is_first_time {
            mention.standing
        } else {
            Standing::Passing
        };
        let Some(free) = line.iter().position(|it| !it.is_named()) else {
            // A name right after one that took a noun's room is of that noun too: "integers a and b".
            let noun = line
                .last()
                .filter(|it| it.place.0 == mention.place.0 && it.kind.is_some());
            return match noun.map(|it| (it.kind, it.place)) {
                Some((kind, place)) if is_beside => self.push(Mention {
                    standing,
                    kind,
                    place,
                    ..mention
                }),
                Some(_) => self.push(Mention {
                    standing: standing.min(Standing::Likely),
                    ..mention
                }),
                None => self.push(Mention {
                    standing,
                    ..mention
                }),
            };
        };
        let room = &mut line[free];
        (room.name, room.shift) = (mention.name, mention.shift);
        room.standing = if is_first_time {
            Standing::Announced
        } else {
            Standing::Likely
        };
        if !mention.counts.is_empty() {
            room.counts.truncate(usize::from(self.lines.is_some()));
            room.counts.extend(mention.counts);
            // "Five integers a_1, …, a_5" are one list.
            let place = room.place;
            self.mentions
                .retain(|it| it.is_named() || it.place != place);
        }
    }
}
