//! Traces the solution and its reference together. A branch that only the reference has is often
//! just what the solution forgot.

use std::collections::HashSet;
use std::ops::ControlFlow;
use std::sync::OnceLock;

use super::corpus::CodePlace;
use crate::compile::Program;
use crate::error::Result;
use crate::files::Content;
use crate::judge::pool::{self, Workers};
use crate::judge::{Judge, Start};
use crate::stress::hunt::trace::{Instrumented, Purpose, Site, SourceLines, Tracer, Unreached};

/// What tells the cases of a `switch` apart lies above these bits of their addresses.
const CODE_BITS: u32 = (1 << 26) - 1;
const SOLUTION: usize = 0;

/// Holds the instrumented programs, once they are needed, for the workers to borrow.
#[derive(Default)]
pub struct Builds(OnceLock<Vec<Traced>>);

struct Traced {
    /// Its place among the programs that were given.
    index: usize,
    program: Program,
    lines: Option<SourceLines>,
}

pub struct Coverage<'a> {
    judge: &'a Judge<'a>,
    traced: &'a [Traced],
    workers: Workers<Vec<Tracer<'a>>>,
    /// The solution's blocks that any input entered.
    entered: HashSet<u32>,
}

/// What all the programs did with one input, in their own code.
#[derive(Default)]
pub struct Footprint {
    pub cost: u64,
    pub sites: Vec<(CodePlace, Site)>,
}

impl<'a> Coverage<'a> {
    /// The solution is the first of `programs`. Those that cannot be traced are left out.
    pub fn new(
        judge: &'a Judge,
        programs: &[&Program],
        builds: &'a Builds,
        small_input: &Content,
        jobs: usize,
    ) -> Result<Self> {
        let built = pool::map(jobs, programs.iter().enumerate(), |(index, plain)| {
            let built =
                Instrumented::build(judge, plain, Purpose::Coverage, small_input, Start::Warm)?;
            Ok(built.map(
                |Instrumented {
                     program,
                     first_trace,
                 }| Traced {
                    index,
                    lines: SourceLines::of(&program, &first_trace),
                    program,
                },
            ))
        })?;
        Ok(Self {
            judge,
            traced: builds
                .0
                .get_or_init(|| built.into_iter().flatten().collect()),
            workers: Workers::new(jobs),
            entered: HashSet::new(),
        })
    }

    pub fn is_blind(&self) -> bool {
        self.traced.is_empty()
    }

    pub fn trace(&mut self, inputs: &[Content]) -> Result<Vec<Footprint>> {
        let Self { judge, traced, .. } = *self;
        let start = || {
            traced
                .iter()
                .map(|it| Tracer::new(judge, &it.program, Start::Warm))
                .collect()
        };
        let trace = |tracers: &mut Vec<Tracer>, input| {
            let mut footprint = Footprint::default();
            for (Traced { index, lines, .. }, tracer) in traced.iter().zip(tracers) {
                let Some(trace) = tracer.trace(input)? else {
                    footprint.cost += Purpose::Coverage.most_blocks();
                    continue;
                };
                let is_own = |site: &Site| {
                    lines
                        .as_ref()
                        .is_none_or(|it| it.is_own(site.address & CODE_BITS))
                };
                let own = trace.sites.into_iter().filter(is_own);
                footprint
                    .sites
                    .extend(own.map(|site| ((*index, site.address), site)));
                footprint.cost += trace.cost;
            }
            Ok(footprint)
        };
        let mut footprints = Vec::new();
        self.workers.run(inputs.iter(), start, trace, |footprint| {
            let places = footprint.sites.iter().map(|it| it.0);
            self.entered.extend(
                places
                    .filter(|place| place.0 == SOLUTION)
                    .map(|place| place.1),
            );
            footprints.push(footprint);
            Ok(ControlFlow::Continue(()))
        })?;
        Ok(footprints)
    }

    pub fn unreached(&self) -> Vec<Unreached> {
        match self.traced.first() {
            Some(Traced {
                index: SOLUTION,
                program,
                lines: Some(lines),
            }) => lines.unreached(program, &self.entered),
            _ => Vec::new(),
        }
    }
}
