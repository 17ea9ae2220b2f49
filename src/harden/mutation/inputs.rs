//! The random inputs that all mutants share: many small ones, and a few large.

use std::collections::{HashMap, HashSet};
use std::sync::atomic::{AtomicU64, Ordering};

use crate::error::Result;
use crate::judge::{
    Answer, Case, Generator, InputSpace, Judge, Reference, Start, pool, with_input,
};
use crate::rng::Rng;
use crate::spec::{Size, Spec};
use crate::units::MB;
use crate::warning::{About, warn};

const SMALL_SIZES: [u64; 12] = [2, 3, 4, 5, 6, 8, 10, 14, 20, 32, 64, 128];
/// The large inputs, as divisors of the largest size. Most mutants meet only the first few.
const LARGE_DIVISORS: [u64; 12] = [1, 1, 20, 1, 1, 1, 1, 1, 1, 4, 20, 100];
/// Large random inputs often all have one answer, such as "impossible". Only this many with the
/// same answer are kept, and more are drawn in place of the rest, up to `MOST_LARGE_DRAWS`.
const MOST_ALIKE: usize = 3;
const MOST_LARGE_DRAWS: usize = 36;
/// Small inputs are held in memory.
const MOST_SMALL_BYTES: u64 = 64 * MB;
const LARGEST_SMALL: u64 = MB / 16;

#[derive(Default)]
pub struct Inputs {
    pub small: Vec<Case>,
    pub large: Vec<Case>,
}

impl Inputs {
    pub fn all(&self) -> Vec<&Case> {
        self.small.iter().chain(&self.large).collect()
    }
}

/// `count` is the number of small inputs to draw. Repeats are left out.
pub fn draw(
    judge: &Judge,
    space: &InputSpace,
    seed: u64,
    count: u64,
    max_size: Option<u64>,
) -> Result<Inputs> {
    let largest = space.largest_size().min(max_size.unwrap_or(u64::MAX));
    let small = SMALL_SIZES.iter().cycle().take(count as usize);
    let large = LARGE_DIVISORS.iter().cycle().take(MOST_LARGE_DRAWS);
    let sizes = (small.map(|&it| it.min(largest))).chain(large.map(|it| (largest / it).max(1)));
    // Beside a generator program, the spec may be looser than the problem.
    let crowdable = space.spec.as_ref().filter(|_| space.program.is_none());
    let crowd = |spec: &Spec| InputSpace::with_spec(judge, Some(&spec.crowded()), &[]);
    let crowded = crowdable.map(crowd).transpose()?;
    // A brute force may be the reference. Sizes at which it was too slow are not tried again.
    let too_hard = AtomicU64::new(u64::MAX);
    let make = |(generators, reference): &mut (Vec<Generator>, Reference), (round, size)| {
        judge.machine.advance(1);
        if size >= too_hard.load(Ordering::Relaxed) {
            return Ok(None);
        }
        let request = match round {
            0 => Size::Smallest,
            // Where the sizes are all at their largest, the answer may be trivial for that reason.
            _ if round >= count && size == space.largest_size() && (round - count) % 4 != 3 => {
                Size::Largest
            }
            _ => Size::UpTo(size),
        };
        let mut rng = Rng::new(!seed, round);
        let is_plain = round == 0 || round == count || rng.one_in(3);
        let which = if is_plain { 0 } else { generators.len() - 1 };
        let input = generators[which].draw(seed, round, request)?;
        let blame = |error| with_input(error, &format!("seed {seed}"), &input);
        match reference.try_answer(&input).map_err(blame)? {
            Answer::Given { text, cpu, .. } => {
                if cpu > judge.time_limit() && round < count {
                    too_hard.fetch_min(size, Ordering::Relaxed);
                }
                Ok(Some((round, Case::new(judge.problem, input, text))))
            }
            Answer::Declined => Ok(None),
            Answer::TooHard(_) => {
                too_hard.fetch_min(size, Ordering::Relaxed);
                Ok(None)
            }
        }
    };

    let steps = count + MOST_LARGE_DRAWS as u64;
    judge
        .machine
        .begin("Making inputs for mutants", Some(steps));
    let (mut inputs, mut seen, mut held) = (Inputs::default(), HashSet::new(), 0);
    let mut large_answers = HashMap::new();
    let prepare = || {
        let generators = [space]
            .into_iter()
            .chain(&crowded)
            .map(InputSpace::generator);
        Ok((
            generators.collect::<Result<_>>()?,
            Reference::new(judge, Start::Warm)?,
        ))
    };
    let rounds = (0..).zip(sizes);
    pool::run(judge.machine.jobs, rounds, prepare, make, |made| {
        if let Some((round, case)) = made
            && seen.insert(case.input.digest()?)
        {
            let bytes = case.input.len() + case.answer.len();
            if round >= count {
                let alike = large_answers.entry(case.answer.digest()?).or_insert(0);
                *alike += 1;
                inputs.large.extend((*alike <= MOST_ALIKE).then_some(case));
            } else if bytes <= LARGEST_SMALL && held < MOST_SMALL_BYTES {
                held += bytes;
                inputs.small.push(case);
            }
        }
        Ok(pool::stop_if(inputs.large.len() == LARGE_DIVISORS.len()))
    })?;
    let size = too_hard.into_inner();
    if size < u64::MAX {
        warn(
            About::Inputs,
            format!(
                "the reference got slow, so few inputs for the mutants reach a size of {size}; use a faster one to go further"
            ),
        );
    }
    Ok(inputs)
}
