//! The statement as evidence for a shape: which of its mentions each column is, and what it costs
//! to disagree with them.

use super::cost::{Cost, ODD, RARE, SLIGHT, UNUSUAL, VALUE, when};
use super::shape::{Column, Expr, Shape, Variable};
use crate::statement::{Facts, Mention, Standing, Term};

/// How many mentions a column looks at, from the first that is not yet passed.
const LOOKAHEAD: usize = 6;
/// Of passing over a mention, by its standing.
const PASSING_OVER: [Cost; 3] = [0.0, UNUSUAL, RARE];

/// As `Shape::mentions`.
type Taken = Vec<(Column, usize)>;

/// Without a statement it has no mentions, and costs nothing.
#[derive(Clone, Copy)]
pub struct Outline<'a> {
    pub facts: &'a Facts,
}

/// Where a column stands.
pub struct Seat<'a> {
    pub column: Column,
    /// Of the repeats around it, and then of its own array.
    pub counts: Vec<&'a Expr>,
    /// For an array: its cost, unless the statement gives its count.
    pub doubt: Option<Cost>,
    pub starts_line: bool,
    pub is_word: bool,
}

impl<'a> Outline<'a> {
    /// What each thing costs more, if there is a statement and it does not tell of it.
    pub fn silence(self) -> Cost {
        when(!self.facts.mentions.is_empty(), ODD)
    }

    /// Those after the last that was taken, but for the forms of queries.
    fn ahead(self, taken: &Taken) -> impl Iterator<Item = (usize, &'a Mention)> + use<'a> {
        let is_plain = move |index: &usize| self.facts.mentions[*index].query.is_none();
        let last = taken.iter().map(|it| it.1).filter(is_plain).max();
        let later = last.map_or(0, |it| it + 1)..self.facts.mentions.len();
        (later.filter(is_plain)).map(move |it| (it, &self.facts.mentions[it]))
    }

    /// The mentions of what follows this first token of a query.
    pub fn query(self, key: &[u8]) -> Vec<usize> {
        let is_its =
            |&it: &usize| self.facts.mentions[it].query.as_ref().map(String::as_bytes) == Some(key);
        (0..self.facts.mentions.len()).filter(is_its).collect()
    }

    /// Of ending the shape here.
    pub fn left_over(self, shape: &Shape) -> Cost {
        let left = self.ahead(&shape.mentions);
        left.map(|it| PASSING_OVER[it.1.standing as usize]).sum()
    }

    /// Those that the statement offers for the next part of the shape.
    pub fn counts(self, shape: &Shape, names: &[Variable]) -> Vec<Expr> {
        let near = self.ahead(&shape.mentions).take(LOOKAHEAD);
        let general = self.facts.counts.iter().filter(|it| it.number().is_none());
        let mut counts = Vec::new();
        for count in near.flat_map(|it| &it.1.counts).chain(general) {
            let count = self.resolved(count, &shape.mentions, names);
            counts.extend(count.filter(|it| !counts.contains(it)));
        }
        counts
    }

    /// In terms of the columns that it can mention.
    pub fn resolved(self, count: &Term, taken: &Taken, names: &[Variable]) -> Option<Expr> {
        count.map(&|name, _| {
            let is_it = |own: &&Variable| match taken.iter().find(|it| it.0 == own.column) {
                Some(&(_, mention)) => self.facts.mentions[mention].answers_to(name),
                None => own.is_position() && name.is_position(),
            };
            Some(Term::Name(names.iter().rfind(is_it)?.column))
        })
    }

    /// Takes the mention that suits the seat best, unless that costs more than `dearest`.
    pub fn take(self, taken: &mut Taken, names: &[Variable], seat: &Seat, dearest: Cost) -> Cost {
        let doubt = seat.doubt.unwrap_or(0.0);
        let mut passed = 0.0;
        let mut least = dearest + doubt;
        let mut best = None;
        for (index, mention) in self.ahead(taken).take(LOOKAHEAD) {
            if passed >= least {
                break;
            }
            let counts = (mention.counts.iter()).map(|it| self.resolved(it, taken, names));
            let cost = passed + disagreement(mention, counts.collect(), seat);
            if cost < least {
                least = cost;
                best = Some(index);
            }
            passed += PASSING_OVER[mention.standing as usize];
        }
        taken.extend(best.map(|index| (seat.column, index)));
        best.map_or(VALUE + self.silence() + doubt, |_| least)
    }
}

/// `stated` has the mention's counts, or `None` for one that cannot be worked out here.
fn disagreement(mention: &Mention, mut stated: Vec<Option<Expr>>, seat: &Seat) -> Cost {
    // Of the innermost count.
    let mut is_counted = true;
    for count in &seat.counts {
        let at = stated.iter().position(|it| it.as_ref() == Some(count));
        is_counted = at.map(|at| stated.remove(at)).is_some();
    }
    // One count may be left over for the letters of a word.
    stated.pop_if(|_| seat.is_word || mention.is_text());
    // "Two lines" may be two different lines.
    let unmet = |it: &Option<Expr>| it.as_ref().and_then(Term::number).map_or(RARE, |_| SLIGHT);
    let is_indexed = !mention.name.running().is_empty();
    let uncounted = SLIGHT + seat.doubt.map_or(0.0, |it| it + when(!is_indexed, ODD));
    let is_lone_number = seat.counts.is_empty() && !seat.is_word;
    stated.iter().map(unmet).sum::<Cost>()
        + when(!is_counted, uncounted)
        + when(is_indexed && is_lone_number, UNUSUAL)
        + when(mention.starts_line && !seat.starts_line, ODD)
        + when(seat.starts_line && !mention.starts_line, SLIGHT)
        + when(seat.is_word && mention.is_number(), RARE)
        + when(mention.standing == Standing::Passing, UNUSUAL)
}
