//! Draws a batch of distinct tests at random.

use std::collections::HashSet;

use super::batch::TestBatch;
use crate::error::Result;
use crate::judge::{InputSpace, Judge, NewTest, Origin, TestMaker, Variety, pool};
use crate::spec::Size;
use crate::units::counted;
use crate::warning::{About, warn};

/// After this many repeats in a row, chance is not going to find another input.
const MOST_REPEATS: u32 = 200;

pub struct Draw<'a> {
    pub space: &'a InputSpace<'a>,
    pub count: usize,
    pub seed: u64,
    /// The name of the table that plans them, if one does.
    pub table: Option<&'a str>,
}

type Origins<'a> = Box<dyn Iterator<Item = Result<Origin<'a>>> + Send + 'a>;

impl<'a> Draw<'a> {
    /// Edge cases, then random inputs, then, if chance runs dry, whatever else the spec allows.
    pub fn gather(&self, judge: &'a Judge) -> Result<TestBatch> {
        let (space, count, seed) = (self.space, self.count, self.seed);
        // Tables whose ranges start alike would all hold the same smallest inputs.
        let (provenance, most_edges, first_round) = match self.table {
            Some(_) => ("the plan".to_owned(), 0, 1),
            None => (format!("seed {seed}"), count / 2, 0),
        };
        let maker = TestMaker::new(judge, provenance);
        let (mut batch, mut seen) = (TestBatch::new()?, HashSet::new());
        let mut fill = |origins: Origins<'a>, wanted: usize, patience: u32| -> Result<Variety> {
            let (mut repeats, mut variety) = (0, Variety::default());
            if batch.count < wanted {
                maker.make(origins, |NewTest { input, answer }| {
                    variety.note(&input)?;
                    repeats += 1;
                    if let Some(answer) = answer
                        && seen.insert(input.digest()?)
                    {
                        judge.machine.advance(1);
                        batch.add(&input, &answer)?;
                        repeats = 0;
                    }
                    Ok(pool::stop_if(batch.count == wanted || repeats == patience))
                })?;
            }
            Ok(variety)
        };
        let edges = space
            .edge_cases()
            .map(move |it| Ok(Origin::Offered(space, it)));
        fill(Box::new(edges), most_edges, u32::MAX)?;
        let size = move |round| size_of_round(round, space.largest_size());
        let drawn = (first_round..).map(move |it| Ok(Origin::Drawn(space, seed, it, size(it))));
        fill(Box::new(drawn), count, MOST_REPEATS)?.warn_if_unseeded(space);
        let rest = space.spec.iter().flat_map(|it| it.enumerate());
        let rest = rest.map(move |it| Ok(Origin::Offered(space, it?.into())));
        fill(Box::new(rest), count, u32::MAX)?;
        if batch.count < count {
            self.warn_of_shortfall(batch.count);
        }
        Ok(batch)
    }

    fn warn_of_shortfall(&self, made: usize) {
        let source = match self.space.spec {
            Some(_) => "the spec allows",
            None => "the generator gave",
        };
        let table = self.table.map(|it| format!("for the tests named {it}, "));
        let (table, made) = (table.unwrap_or_default(), counted(made, "distinct input"));
        let message = format!("{table}{source} only {made}, not {}", self.count);
        warn(About::Inputs, message);
    }
}

/// The smallest, then over and over from the largest down through the orders of magnitude.
fn size_of_round(round: u64, largest: u64) -> Size {
    const STEPS: u32 = 6;
    let bits = largest.max(1).ilog2() + 1;
    match round
        .checked_sub(1)
        .map(|it| (it % u64::from(STEPS + 2)) as u32)
    {
        None => Size::Smallest,
        Some(0 | 1) => Size::Largest,
        Some(step) => Size::UpTo((largest >> (bits * (step - 2) / STEPS)).max(3).min(largest)),
    }
}
