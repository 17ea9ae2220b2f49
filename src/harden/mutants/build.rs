//! Compiles a solution's mutants, in as few builds as their compiler allows.

use super::mutant::Mutant;
use super::schemata::Schemata;
use crate::compile::{Build, Flavor, Program, Source};
use crate::error::Result;
use crate::judge::{Judge, pool};
use crate::language::Family;

/// Bounds the builds that are spent on finding which mutants do not compile.
const MOST_ATTEMPTS: usize = 16;
const MOST_OWN_BUILDS: usize = 4;

/// Never empty. The first program, given the number 0, is the solution unchanged.
pub struct Built {
    pub programs: Vec<Program>,
    pub members: Vec<BuiltMutant>,
}

/// A mutant that compiled.
#[derive(Clone, Copy)]
pub struct BuiltMutant {
    /// One more than its position among the solution's mutants.
    pub number: usize,
    pub program: usize,
}

pub struct Builder<'a> {
    pub judge: &'a Judge<'a>,
    pub source: &'a Source,
    pub text: &'a str,
    pub family: Family,
}

/// A program, and the numbers of the mutants in it.
type Holder = (Program, Vec<usize>);

impl Builder<'_> {
    /// `None` if no program could be made that holds a mutant.
    pub fn build(&self, mutants: &[Mutant]) -> Result<Option<Built>> {
        let (apart, shared): (Vec<_>, Vec<_>) =
            (1..).zip(mutants).partition(|(_, it)| it.needs_own_build());
        let apart = apart.into_iter().take(MOST_OWN_BUILDS);
        let jobs = [None].into_iter().chain(apart.map(Some));
        let holders = pool::map(self.judge.machine.jobs, jobs, |job| match job {
            None => self.build_shared(shared.clone()),
            Some((number, mutant)) => {
                let program = self.compile(mutant.applied_to(self.text))?.program;
                Ok(Vec::from_iter(program.map(|it| (it, vec![number]))))
            }
        })?;
        if holders[0].is_empty() {
            return Ok(None);
        }
        let (mut programs, mut members) = (Vec::new(), Vec::new());
        for (program, (built, numbers)) in holders.into_iter().flatten().enumerate() {
            programs.push(built);
            members.extend(
                numbers
                    .into_iter()
                    .map(|number| BuiltMutant { number, program }),
            );
        }
        members.sort_by_key(|it| it.number);
        Ok(Some(Built { programs, members }))
    }

    /// Drops the mutants that the errors point at. If they point at none, tries each half.
    fn build_shared(&self, mutants: Vec<(usize, &Mutant)>) -> Result<Vec<Holder>> {
        let (mut holders, mut pending) = (Vec::new(), vec![mutants]);
        for _ in 0..MOST_ATTEMPTS {
            let Some(mut group) = pending.pop() else {
                break;
            };
            let schemata = Schemata::new(self.text, self.family, &group);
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
        if self.family.is_c_or_cpp() {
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
