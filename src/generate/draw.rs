//! Draws distinct tests at random.

use std::collections::HashSet;

use super::held::HeldTest;
use crate::error::Result;
use crate::judge::{InputSpace, Judge, NewTest, Origin, TestMaker, Variety, pool};
use crate::spec::Size;
use crate::units::counted;
use crate::warning::{About, warn};

/// After this many repeats in a row, chance is not going to find another input.
const MOST_REPEATS: u32 = 200;

type Origins<'a> = Box<dyn Iterator<Item = Result<Origin<'a>>> + Send + 'a>;

/// Edge cases, then random inputs, then, if chance runs dry, whatever else the spec allows.
/// `table` is the name of the one that plans them, if one does.
pub fn draw<'a>(
    judge: &'a Judge,
    space: &'a InputSpace,
    count: usize,
    seed: u64,
    table: Option<&str>,
) -> Result<Vec<HeldTest>> {
    // Tables whose ranges start alike would all hold the same smallest inputs.
    let (provenance, most_edges, first_round) = match table {
        Some(_) => ("the plan".to_owned(), 0, 1),
        None => (format!("seed {seed}"), count / 2, 0),
    };
    let maker = TestMaker::new(judge, provenance);
    let (mut tests, mut seen) = (Vec::new(), HashSet::new());
    let mut fill = |origins: Origins<'a>, wanted: usize, patience: u32| -> Result<Variety> {
        let (mut repeats, mut variety) = (0, Variety::default());
        if tests.len() < wanted {
            maker.make(origins, |NewTest { input, answer }| {
                variety.note(&input)?;
                repeats += 1;
                if let Some(answer) = answer
                    && seen.insert(input.digest()?)
                {
                    judge.machine.advance(1);
                    tests.push(HeldTest::new(&input, &answer)?);
                    repeats = 0;
                }
                Ok(pool::stop_if(tests.len() == wanted || repeats == patience))
            })?;
        }
        Ok(variety)
    };
    let offered = move |input| Origin::Offered(space, input);
    fill(
        Box::new(space.edge_cases().map(offered).map(Ok)),
        most_edges,
        u32::MAX,
    )?;
    let size = move |round| size_of_round(round, space.largest_size());
    let drawn = (first_round..).map(move |it| Ok(Origin::Drawn(space, seed, it, size(it))));
    fill(Box::new(drawn), count, MOST_REPEATS)?.warn_if_unseeded(space);
    let rest = space.spec.iter().flat_map(|it| it.enumerate());
    fill(
        Box::new(rest.map(move |it| Ok(offered(it?.into())))),
        count,
        u32::MAX,
    )?;
    if tests.len() < count {
        let source = (space.spec.as_ref()).map_or("the generator gave", |_| "the spec allows");
        let table = table.map_or(String::new(), |it| format!("for the tests named {it}, "));
        let made = counted(tests.len(), "distinct input");
        let message = format!("{table}{source} only {made}, not {count}");
        warn(About::Inputs, message);
    }
    Ok(tests)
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
