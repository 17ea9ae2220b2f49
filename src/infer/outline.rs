//! The statement as evidence for a shape: which of its mentions each column is, and what it costs
//! to disagree with them.

use super::cost::{Cost, ODD, RARE, SLIGHT, UNUSUAL, VALUE, when};
use super::shape::{Column, Expr, Meaning, Shape, Variable};
use crate::statement::{Facts, Mention, Standing, Term, ValueKind};

/// How many mentions a column looks at, from the first that is not yet passed.
const LOOKAHEAD: usize = 6;

/// Without a statement it has no mentions, and costs nothing.
#[derive(Clone, Copy)]
pub struct Outline<'a> {
    pub facts: &'a Facts,
}

/// Where a column stands.
pub struct Place<'a> {
    pub column: Column,
    /// Of the repeats around it, and then of its own array.
    pub counts: Vec<&'a Expr>,
    pub is_array: bool,
    pub starts_line: bool,
    pub is_word: bool,
}

impl<'a> Outline<'a> {
    /// What each thing costs more, if there is a statement and it does not tell of it.
    pub fn silence(self) -> Cost {
        when(!self.facts.mentions.is_empty(), ODD)
    }

    /// Those after the last that was taken, but for the forms of queries.
    fn ahead(self, taken: &[(Column, usize)]) -> impl Iterator<Item = (usize, &'a Mention)> {
        let mentions = &self.facts.mentions;
        let passed = taken
            .iter()
            .map(|it| it.1)
            .filter(|&it| mentions[it].query.is_none());
        let next = passed.max().map_or(0, |it| it + 1);
        (mentions.iter().enumerate().skip(next)).filter(|it| it.1.query.is_none())
    }

    /// Of ending the shape here.
    pub fn left_over(self, shape: &Shape) -> Cost {
        self.ahead(&shape.mentions)
            .map(|it| passing_over(it.1))
            .sum()
    }

    pub fn counts(self, shape: &Shape, names: &[Variable]) -> Vec<Expr> {
        let near = self
            .ahead(&shape.mentions)
            .take(LOOKAHEAD)
            .flat_map(|it| &it.1.counts);
        let general = self.facts.counts.iter().filter(|it| it.number().is_none());
        let mut counts = Vec::new();
        for count in near
            .chain(general)
            .filter_map(|it| self.resolved(it, &shape.mentions, names))
        {
            counts.extend((!counts.contains(&count)).then_some(count));
        }
        counts
    }

    /// In terms of the columns that it can mention.
    pub fn resolved(
        self,
        count: &Term,
        taken: &[(Column, usize)],
        names: &[Variable],
    ) -> Option<Expr> {
        count.substitute(&|name, _| {
            let is_it = |variable: &&Variable| match taken.iter().find(|it| it.0 == variable.column)
            {
                Some(&(_, mention)) => self.facts.mentions[mention].answers_to(name),
                None => variable.meaning == Meaning::Position && name.is_position(),
            };
            Some(Term::Name(names.iter().rfind(is_it)?.column))
        })
    }

    /// Takes the mention that suits the place best, unless that costs more than `dearest`.
    pub fn take(
        self,
        taken: &mut Vec<(Column, usize)>,
        names: &[Variable],
        place: &Place,
        dearest: Cost,
    ) -> Cost {
        let (mut passed, mut best) = (0.0, (dearest, None));
        for (index, mention) in self.ahead(taken).take(LOOKAHEAD) {
            let counts = Vec::from_iter(
                mention
                    .counts
                    .iter()
                    .map(|it| self.resolved(it, taken, names)),
            );
            let cost = passed + disagreement(mention, counts, place);
            best = if cost < best.0 {
                (cost, Some(index))
            } else {
                best
            };
            passed += passing_over(mention);
        }
        taken.extend(best.1.map(|index| (place.column, index)));
        best.1.map_or(VALUE + self.silence(), |_| best.0)
    }

    /// The first token of each kind of query, with the mentions of the rest.
    pub fn queries(self) -> Vec<(&'a str, Vec<usize>)> {
        let mut queries = Vec::<(&str, Vec<usize>)>::new();
        for (index, mention) in self.facts.mentions.iter().enumerate() {
            let Some(key) = &mention.query else { continue };
            match queries.iter_mut().find(|it| it.0 == key) {
                Some((_, rest)) => rest.push(index),
                None => queries.push((key, vec![index])),
            }
        }
        queries
    }
}

fn passing_over(mention: &Mention) -> Cost {
    match mention.standing {
        Standing::Passing => 0.0,
        Standing::Likely => UNUSUAL,
        Standing::Announced => RARE,
    }
}

/// `stated` has the mention's counts, or `None` for one that cannot be worked out here.
fn disagreement(mention: &Mention, mut stated: Vec<Option<Expr>>, place: &Place) -> Cost {
    let mut is_own_count_stated = true;
    for count in &place.counts {
        let at = stated.iter().position(|it| it.as_ref() == Some(count));
        is_own_count_stated = at.map(|at| stated.remove(at)).is_some();
    }
    // One count may be left over for the letters of a word.
    if place.is_word || mention.kind == Some(ValueKind::Text) {
        stated.pop();
    }
    // "Two lines" may be two different lines.
    let unmet = |count: &Option<Expr>| match count {
        Some(Term::Number(_)) => SLIGHT,
        _ => RARE,
    };
    let is_indexed = !mention.name.running().is_empty();
    stated.iter().map(unmet).sum::<Cost>()
        + when(
            !is_own_count_stated,
            if place.is_array && !is_indexed {
                ODD
            } else {
                SLIGHT
            },
        )
        + when(
            is_indexed && place.counts.is_empty() && !place.is_word,
            UNUSUAL,
        )
        + when(mention.starts_line && !place.starts_line, ODD)
        + when(place.starts_line && !mention.starts_line, SLIGHT)
        + when(
            place.is_word && mention.kind == Some(ValueKind::Integer),
            RARE,
        )
        + when(mention.standing == Standing::Passing, UNUSUAL)
}
