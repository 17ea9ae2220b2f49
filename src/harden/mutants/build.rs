//! Compiles a solution's mutants, in as few builds as their compiler allows.

use super::mutant::Mutant;
use super::schemata::Schemata;
use crate::compile::{Build, Flavor, Program};
use crate::error::Result;
use crate::judge::{Judge, pool};

/// Bounds the builds that are spent on finding which mutants do not compile.
const MOST_ATTEMPTS: usize = 16;
const MOST_OWN_BUILDS: usize = 4;

/// A program, and the mutants in it. Each one's number is its position, counted from 1.
pub type Holder = (Program, Vec<Mutant>);

/// `right` is the solution unchanged. The first holder is too, when it is given the number 0.
/// If that one cannot be built, there are none.
pub fn build_mutants(judge: &Judge, right: &Program, mutants: Vec<Mutant>) -> Result<Vec<Holder>> {
    let compile = |text| {
        let mut source = right.source.clone();
        source.text = Some(text);
        // Mutants are suspect by design, and the problem may make warnings errors.
        (source.flags).extend(right.language.family.is_c_or_cpp().then(|| "-w".into()));
        // Any other solution may be a stranger's, whose code must not run where it can fork.
        let mut own = judge.problem.accepted_solutions();
        match own.any(|it| it.path() == source.location.path()) {
            true => judge.machine.build(&source, Flavor::ForkServer),
            false => judge.machine.build(&source, Flavor::Plain),
        }
    };
    let (apart, shared): (Vec<_>, _) = mutants.into_iter().partition(Mutant::needs_own_build);
    let apart = apart.into_iter().take(MOST_OWN_BUILDS).map(Some);
    let builds = [None].into_iter().chain(apart);
    let mut holders = pool::map(judge.machine.jobs, builds, |build| {
        let Some(mutant) = build else {
            return build_together(right, shared.clone(), compile);
        };
        let build = compile(mutant.applied_to(right.main_text()))?;
        Ok(Vec::from_iter(build.program.map(|it| (it, vec![mutant]))))
    })?;
    if holders[0].is_empty() {
        holders.clear();
    }
    Ok(holders.into_iter().flatten().collect())
}

/// Drops the mutants that the errors point at. If they point at none, tries each half.
fn build_together(
    original: &Program,
    mutants: Vec<Mutant>,
    compile: impl Fn(String) -> Result<Build>,
) -> Result<Vec<Holder>> {
    let mut holders = Vec::new();
    let mut pending = vec![mutants];
    for _ in 0..MOST_ATTEMPTS {
        let Some(mut group) = pending.pop() else {
            break;
        };
        let schemata = Schemata::new(original.main_text(), original.language.family, &group);
        let build = compile(schemata.text.clone())?;
        let blamed = schemata.blame(&build.output, &original.source.location.to_string());
        if let Some(program) = build.program {
            holders.push((program, group));
        } else if !blamed.is_empty() {
            let sound = (1..).zip(group).filter(|it| !blamed.contains(&it.0));
            pending.push(sound.map(|it| it.1).collect());
        } else if group.len() > 1 {
            pending.extend([group.split_off(group.len() / 2), group]);
        }
    }
    Ok(holders)
}
