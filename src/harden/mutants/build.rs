//! Compiles a solution's mutants, in as few builds as their compiler allows.

use super::mutant::Mutant;
use super::schemata::Schemata;
use crate::compile::{Build, Flavor, Program, Source};
use crate::error::Result;
use crate::judge::{Judge, pool};

/// Bounds the builds that are spent on finding which mutants do not compile.
const MOST_ATTEMPTS: usize = 16;
const MOST_OWN_BUILDS: usize = 4;

pub struct Builder<'a> {
    pub judge: &'a Judge<'a>,
    pub source: &'a Source,
    /// The solution unchanged.
    pub program: &'a Program,
}

/// A program, and the numbers of the mutants in it: their positions, counted from 1.
pub type Holder = (Program, Vec<usize>);

impl Builder<'_> {
    /// The first program, given the number 0, is the solution unchanged. Empty if there is no such.
    pub fn build(&self, mutants: &[Mutant]) -> Result<Vec<Holder>> {
        let (apart, shared): (Vec<_>, Vec<_>) =
            (1..).zip(mutants).partition(|(_, it)| it.needs_own_build());
        let apart = apart.into_iter().take(MOST_OWN_BUILDS);
        let jobs = [None].into_iter().chain(apart.map(Some));
        let holders = pool::map(self.judge.machine.jobs, jobs, |job| match job {
            None => self.build_shared(shared.clone()),
            Some((number, mutant)) => {
                let build = self.compile(mutant.applied_to(self.program.main_text()))?;
                Ok(Vec::from_iter(build.program.map(|it| (it, vec![number]))))
            }
        })?;
        let has_shared = !holders[0].is_empty();
        Ok(holders
            .into_iter()
            .flatten()
            .filter(|_| has_shared)
            .collect())
    }

    /// Drops the mutants that the errors point at. If they point at none, tries each half.
    fn build_shared(&self, mutants: Vec<(usize, &Mutant)>) -> Result<Vec<Holder>> {
        let (mut holders, mut pending) = (Vec::new(), vec![mutants]);
        for _ in 0..MOST_ATTEMPTS {
            let Some(mut group) = pending.pop() else {
                break;
            };
            let schemata = Schemata::new(
                self.program.main_text(),
                self.program.language.family,
                &group,
            );
            let build = self.compile(schemata.text.clone())?;
            let blamed = schemata.blame(&build.output, &self.source.location.to_string());
            if let Some(program) = build.program {
                holders.push((program, group.iter().map(|it| it.0).collect()));
            } else if !blamed.is_empty() {
                group.retain(|(number, _)| !blamed.contains(number));
                pending.push(group);
            } else if group.len() > 1 {
                pending.extend([group.split_off(group.len() / 2), group]);
            }
        }
        Ok(holders)
    }

    fn compile(&self, text: String) -> Result<Build> {
        let mut source = self.source.clone();
        source.text = Some(text);
        if self.program.language.family.is_c_or_cpp() {
            // Mutants are suspect by design, and the problem may make warnings errors.
            source.flags.push("-w".into());
        }
        // Any other solution may be a stranger's, whose code must not run where it can fork.
        let mut own = self.judge.problem.accepted_solutions();
        let flavor = match own.any(|it| it.path() == source.location.path()) {
            true => Flavor::ForkServer,
            false => Flavor::Plain,
        };
        self.judge.machine.build(&source, flavor)
    }
}
