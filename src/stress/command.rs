//! Stresses one solution, from its source to the files that keep what was found.

use std::time::Duration;

use super::hunt::count_inputs;
use super::kept_files::{KeptFiles, save};
use super::{Builds, Checks, Findings, Setup, StressOptions, steps};
use crate::compile::{Flavor, Program, Source};
use crate::error::{Error, Result};
use crate::infer::{self, Inferred};
use crate::judge::{
    Diagnosis, InputSpace, Judge, Judgement, Reference, Start, build_sanitized, diagnose,
};
use crate::problem::Problem;
use crate::spec::Range;
use crate::verdict::Verdict;
use crate::warning::{About, warn};

/// About how long the reference is held to the stored tests.
const REFERENCE_TRIAL: Duration = Duration::from_secs(1);

pub struct Stressed {
    pub solution: Judgement,
    pub findings: Findings,
    pub stored_tests_passed: u64,
    pub checks: Checks,
    pub has_spec: bool,
    pub has_generator: bool,
    /// A validator has accepted every input, so none rests on a guess.
    pub is_validated: bool,
    pub diagnosis: Option<Diagnosis>,
    pub files: KeptFiles,
    pub errors: Vec<Error>,
}

/// For a problem that has tests, and nothing else to say what an input looks like. The ranges
/// replace what would be guessed.
pub fn guess_spec(problem: &Problem, ranges: &[Range]) -> Result<Option<Inferred>> {
    let needs_one = problem.inputs.spec.is_none()
        && problem.inputs.generator.is_none()
        && !problem.tests.is_empty();
    let mut guess = needs_one.then(|| infer::from_tests(problem)).transpose()?;
    if let Some(guess) = &mut guess {
        for range in ranges {
            guess.widen(&range.target(), range.span.lo, range.span.hi)?;
        }
    }
    Ok(guess)
}

pub fn stress(judge: &Judge, source: &Source, options: &StressOptions) -> Result<Stressed> {
    let machine = judge.machine;
    if let Some(file) = options.save.filter(|it| it.exists() && !it.is_dir()) {
        let message = "--save needs a folder, and this is a file";
        return Err(Error::usage(message).in_file(file.display()));
    }
    machine.begin("Compiling", None);
    let ((space, checks), build) = std::thread::scope(|scope| {
        // The solution is compiled while the problem's own programs are.
        let build = || machine.build(source, Flavor::ForkServer);
        let beside =
            (machine.jobs > 1).then(|| std::thread::Builder::new().spawn_scoped(scope, build));
        let prepared = prepare(judge, options);
        let built = beside.and_then(|thread| thread.ok()?.join().ok());
        prepared.map(|prepared| (prepared, built.unwrap_or_else(build)))
    })?;
    let mut stressed = Stressed {
        solution: Judgement::new(judge, source, 0),
        findings: Findings::default(),
        stored_tests_passed: 0,
        checks,
        has_spec: space.spec.is_some(),
        has_generator: space.program.is_some(),
        is_validated: !judge.problem.inputs.validators.is_empty(),
        diagnosis: None,
        files: KeptFiles::default(),
        errors: Vec::new(),
    };
    let Some(program) = stressed.solution.record_build(Ok(build?))? else {
        return Ok(stressed);
    };
    let mut builds = Builds::trusted(judge, &program);
    if options.debug {
        builds.debug = debug_build(judge, source)?;
    }
    let setup = &Setup::new(&space, &builds, checks, options.plan);
    (stressed.findings, stressed.stored_tests_passed) = look(setup, options)?;
    stressed.errors.extend(stressed.findings.error.clone());
    let concluded = match stressed.findings.counterexample {
        Some(_) => stressed.conclude_failure(setup, options),
        // A search that was cut short has not shown the solution right.
        None if !stressed.errors.is_empty() => Ok(()),
        None => stressed.conclude_pass(judge, options),
    };
    stressed.errors.extend(concluded.err());
    let has_replay = stressed.findings.counterexample.is_some() || options.seeks_worst();
    if let Some(statement) = &judge.problem.statement
        && options.is_statement_pasted
        && has_replay
    {
        let kept = stressed.files.keep_statement(statement);
        stressed.errors.extend(kept.err());
    }
    Ok(stressed)
}

impl Stressed {
    fn conclude_failure(&mut self, setup: &Setup, options: &StressOptions) -> Result<()> {
        let source = &setup.builds.plain.source;
        let findings = &mut self.findings;
        let Some(found) = &mut findings.counterexample else {
            return Ok(());
        };
        self.solution.set_verdict(found.outcome.verdict);
        // Ctrl-C here must not cost the user what was found.
        let located = steps::locate(setup, found).ok();
        self.diagnosis = match setup.builds.debug {
            Some(_) => located.and_then(|()| diagnose(setup.judge, source, &found.case).ok()),
            None => found.diagnosis.clone(),
        };
        if found.test.is_some() {
            return Ok(());
        }
        let kept = self.files.keep_counterexample(found, setup.judge, options);
        if !findings.is_repeatable && options.input.is_none() {
            self.files.keep_for_replay(&found.case.input)?;
        }
        kept
    }

    fn conclude_pass(&mut self, judge: &Judge, options: &StressOptions) -> Result<()> {
        judge.require_some_answer()?;
        if options.seeks_worst() {
            let worst = self.findings.worst_cases.first().ok_or_else(|| {
                Error::usage(
                    "no pattern of values gave a valid input; loosen the spec, or search without --worst",
                )
            })?;
            let saved = save(&worst.input, None, judge, options)?;
            self.files.keep_input(&worst.input, saved)?;
        }
        self.solution.set_verdict(Verdict::Accepted);
        for fault in &self.findings.harmless {
            if let Some(at) = &fault.place {
                self.solution.notes.push(format!(
                    "undefined behaviour at line {} of {} was not seen to change the output: {}",
                    at.line, at.path, fault.message
                ));
            }
        }
        Ok(())
    }
}

/// Also gives the number of stored tests that passed.
fn look(setup: &Setup, options: &StressOptions) -> Result<(Findings, u64)> {
    let judge = setup.judge;
    let stored = match options.input {
        Some(path) => return Ok((steps::run_one_input(setup, path)?, 0)),
        None if options.seeks_worst() => Findings::default(),
        None => {
            let tests = judge.problem.checked_tests().unwrap_or_default();
            judge.check_reference(tests, options.ranges, Some(REFERENCE_TRIAL))?;
            steps::run_stored_tests(setup)
        }
    };
    let passed = stored.runs() - stored.failures;
    let stored = Findings {
        tallies: Default::default(),
        is_repeatable: true,
        ..stored
    };
    if stored.error.is_some() || (stored.failures > 0 && !options.plan.keep_going) {
        return Ok((stored, passed));
    }
    let rounds = match options.is_exhaustive() {
        true => Some(count_inputs(setup.space.spec.as_ref(), options.ranges)?),
        false => options.plan.budget.rounds(),
    };
    judge.machine.begin("Stressing", rounds);
    setup.restart_clock();
    let findings = steps::hunt(setup, options);
    let is_unmatched = stored.failures > 0 && findings.failures == 0;
    Ok((if is_unmatched { stored } else { findings }, passed))
}

fn prepare<'a>(judge: &'a Judge, options: &StressOptions) -> Result<(InputSpace<'a>, Checks)> {
    let inputs = &judge.problem.inputs;
    let spec = inputs.spec.as_ref().or(options.guess.map(|it| &it.spec));
    let space = InputSpace::with_spec(judge, spec, options.ranges)?;
    if !options.seeks_worst() {
        return Ok((space, checks(judge)?));
    }
    if space.spec.is_none() {
        let message = "--worst builds its inputs from a spec, and there is none; add --spec";
        return Err(Error::usage(message));
    }
    if space.program.is_some() && inputs.validators.is_empty() {
        let message = "worst cases come from the spec, and not from the generator; if the spec allows more than the problem does, add a validator";
        warn(About::Inputs, message);
    }
    Ok((space, Checks::Nothing))
}

fn debug_build(judge: &Judge, source: &Source) -> Result<Option<Program>> {
    let message = |reason| format!("searching without the sanitizers: {reason}");
    let built = build_sanitized(judge, source)?.map_err(message);
    Ok(built.inspect_err(|it| warn(About::Solution, it)).ok())
}

fn checks(judge: &Judge) -> Result<Checks> {
    let problem = judge.problem;
    if problem.reference.is_some() || !problem.has_answers() {
        // So that one which does not compile is reported before any work.
        return Reference::new(judge, Start::Cold).map(|_| Checks::Answers);
    }
    let Some(checker) = &problem.checking.checker else {
        return Ok(Checks::Nothing);
    };
    Ok(match judge.checker_works_without_answers()? {
        Some(false) => {
            let cause =
                "rejects a stored answer when it has none to compare with, so it needs a reference";
            let message = format!(
                "the checker {} {cause}; add --reference FILE",
                checker.source
            );
            warn(About::Solution, message);
            Checks::Nothing
        }
        tried => Checks::CheckerAlone {
            is_assumed: tried.is_none(),
        },
    })
}
