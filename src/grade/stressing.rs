//! Tries the accepted submissions on random inputs. What it finds changes no score.

use std::collections::HashSet;
use std::sync::{Arc, Mutex, PoisonError};

use super::book::{Graded, Student};
use crate::compile::Flavor;
use crate::error::{Error, ErrorKind, Result};
use crate::files::Content;
use crate::judge::{Judge, pool};
use crate::stress::dissent::withheld;
use crate::stress::{Counterexample, Plan, StressTest};
use crate::units::KB;
use crate::warning::{About, warn};

/// More than any report shows of a text, so that each can still tell that it was cut.
const KEPT_OF_A_TEXT: u64 = 64 * KB + 1;

/// There is a stress test for each problem.
pub fn stress(stress_tests: &[StressTest], plan: Plan, students: &mut [Student]) -> Result<()> {
    let machine = stress_tests[0].judge.machine;
    let all = (students.iter_mut()).flat_map(|it| stress_tests.iter().zip(&mut it.work));
    let accepted = Vec::from_iter(all.filter(|(_, work)| work.submission.is_accepted()));
    let rounds = plan.budget.rounds();
    machine.begin("Stressing", rounds.map(|it| it * accepted.len() as u64));
    let plan = Plan {
        jobs: pool::share(machine.jobs, accepted.len()),
        ..plan
    };
    let kept = Mutex::default();
    pool::map(machine.jobs, accepted.into_iter(), |(stress_test, work)| {
        search(stress_test, work, plan)?;
        let mut kept = kept.lock().unwrap_or_else(PoisonError::into_inner);
        let mut found = work.counterexample.iter_mut();
        found.try_for_each(|it| abridge(it, &mut kept))
    })?;
    for (problem, stress_test) in stress_tests.iter().enumerate() {
        stress_test.warn_if_sizes_retreated();
        let work = students.iter_mut().map(|it| &mut it.work[problem]);
        let accepted = work.filter(|it| it.submission.is_accepted());
        match clear_doubtful_flags(stress_test.judge, accepted.collect()) {
            Err(error) if error.kind != ErrorKind::Interrupted => {
                let message = format!("the reference could not be checked: {error}");
                warn(About::Problem, message);
            }
            cleared => cleared?,
        }
    }
    Ok(())
}

/// An input on which the reference itself may be wrong counts against nobody.
fn clear_doubtful_flags(judge: &Judge, mut accepted: Vec<&mut Graded>) -> Result<()> {
    let is_whole =
        |it: &Counterexample| it.case.input.len().max(it.case.answer.len()) < KEPT_OF_A_TEXT;
    let sources = Vec::from_iter(accepted.iter().filter_map(|it| it.source.as_ref()));
    let (owners, found): (Vec<usize>, Vec<&Counterexample>) = (accepted.iter().enumerate())
        .filter_map(|(at, work)| Some((at, work.counterexample.as_ref()?)))
        .filter(|(_, found)| is_whole(found))
        .unzip();
    for (owner, is_withheld) in owners.into_iter().zip(withheld(judge, &sources, &found)?) {
        accepted[owner].counterexample.take_if(|_| is_withheld);
    }
    Ok(())
}

/// Students' code is not trusted with the fork server.
fn search(stress_test: &StressTest, work: &mut Graded, plan: Plan) -> Result<()> {
    let Some(source) = &work.source else {
        return Ok(());
    };
    let changed = || Error::judge("a submission changed while it was graded; grade again");
    let built = stress_test.judge.machine.build(source, Flavor::Plain);
    let searched = built.and_then(|it| {
        let findings = stress_test.search(&it.program.ok_or_else(changed)?, plan);
        work.counterexample = findings.counterexample;
        findings.error.map_or(Ok(()), Err)
    });
    match searched {
        Err(error) if error.kind != ErrorKind::Interrupted => {
            let note = format!("it could not be stressed to the end: {error}");
            work.submission.notes.push(note);
            work.submission.error = Some(error);
            Ok(())
        }
        searched => searched,
    }
}

/// Keeps the start of each text, once, or a class with large counterexamples would use up the
/// memory and the open files.
fn abridge(found: &mut Counterexample, kept: &mut HashSet<Arc<[u8]>>) -> Result<()> {
    let case = &mut found.case;
    for text in [&mut case.input, &mut case.answer, &mut found.actual] {
        let start: Arc<[u8]> = text.head(KEPT_OF_A_TEXT)?.into();
        let start = kept.get(&start).cloned().unwrap_or(start);
        kept.insert(Arc::clone(&start));
        *text = Content::Memory(start);
    }
    Ok(())
}
