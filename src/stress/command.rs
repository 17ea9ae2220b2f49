//! Stresses one solution, from its source to the files that keep what was found.

use super::builds::Builds;
use super::counterexample::Counterexample;
use super::findings::Findings;
use super::hunt::{Given, count_inputs};
use super::kept_files::KeptFiles;
use super::options::StressOptions;
use super::plan::{Checks, Run};
use super::round::{Draft, Round};
use super::search::{search, search_with};
use super::setup::Setup;
use super::shrinker::shrink;
use crate::compile::{Flavor, Program, Source};
use crate::error::{Error, ErrorKind, Result};
use crate::files::{Content, Location};
use crate::infer::{self, Inferred};
use crate::judge::{
    Diagnosis, Input, InputSpace, Judge, Judgement, Reference, Start, build_sanitized, diagnose,
};
use crate::problem::Problem;
use crate::spec::{Size, Spec};
use crate::units::{MB, show_count};
use crate::verdict::Verdict;
use crate::warning::{About, warn};

/// A spec is inferred from this many of a generator's inputs, or from about this much text.
const INPUTS_TO_INFER_FROM: u64 = 200;
const BYTES_TO_INFER_FROM: u64 = 16 * MB;

pub struct Stressed {
    pub solution: Judgement,
    pub findings: Findings,
    pub checks: Checks,
    pub has_spec: bool,
    /// A validator has accepted every input, so none rests on a guess.
    pub is_validated: bool,
    pub diagnosis: Option<Diagnosis>,
    pub files: KeptFiles,
    pub errors: Vec<Error>,
}

/// For a problem that has tests, and nothing else to say what an input looks like.
pub fn guess_spec(problem: &Problem) -> Result<Option<Inferred>> {
    let needs_one = problem.inputs.spec.is_none()
        && problem.inputs.generator.is_none()
        && !problem.tests.is_empty();
    needs_one.then(|| infer::from_tests(problem)).transpose()
}

pub fn stress(judge: &Judge, source: &Source, options: &StressOptions) -> Result<Stressed> {
    let (machine, problem) = (judge.machine, judge.problem);
    if let Some(file) = options.save.filter(|it| it.exists() && !it.is_dir()) {
        return Err(
            Error::usage("--save needs a folder, and this is a file").in_file(file.display())
        );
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
    let rounds = match options.is_exhaustive() {
        true => Some(count_inputs(space.spec.as_ref(), options.ranges)?),
        false => options.plan.budget.rounds(),
    };
    let mut stressed = Stressed {
        solution: Judgement::new(judge, source, 0),
        findings: Findings::default(),
        checks,
        has_spec: space.spec.is_some(),
        is_validated: !problem.inputs.validators.is_empty(),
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
    machine.begin("Stressing", rounds);
    let mut findings = hunt(&Setup::new(&space, &builds, checks, options.plan), options)?;

    stressed.errors.extend(findings.error.clone());
    if let Some(found) = &mut findings.counterexample {
        stressed
            .solution
            .set_verdict(found.outcome.verdict, problem);
        let kept = stressed.files.keep_counterexample(found, judge, options);
        stressed.errors.extend(kept.err());
        if !findings.is_repeatable {
            stressed
                .errors
                .extend(stressed.files.keep_for_replay(&found.case.input).err());
        }
        if builds.debug.is_some() {
            stressed.diagnosis = diagnose(judge, source, &found.case).ok();
        }
    } else if stressed.errors.is_empty() {
        if options.seeks_worst() {
            let worst = findings.worst_cases.first().ok_or_else(|| {
                Error::usage(
                    "no pattern of values gave a valid input; loosen the spec, or search without --worst",
                )
            })?;
            let kept = stressed
                .files
                .keep_input(&worst.input, None, judge, options);
            stressed.errors.extend(kept.err());
        }
        // A search that was cut short has not shown the solution right.
        stressed.solution.set_verdict(Verdict::Accepted, problem);
    }
    Ok(Stressed {
        findings,
        ..stressed
    })
}

fn hunt(setup: &Setup, options: &StressOptions) -> Result<Findings> {
    if let Some(path) = options.input {
        let input = Input::prepare(setup.judge.problem, Content::load(&Location::new(path))?)?;
        let round = Round::new(Draft::Ready(input.content), Run::Plain);
        return Ok(search_with(setup, Given(vec![round]), &mut |_| {}));
    }
    let mut findings = search(setup, &mut |_| {});
    let (runs, skipped) = (findings.runs(), findings.skipped);
    match &mut findings.counterexample {
        Some(found) => {
            if findings.error.is_none() {
                findings.error = make_small(setup, found).err();
            }
            // A generator may take its chance from the clock, and no number of runs would show it.
            findings.is_repeatable &= setup.space.program.is_none() && found.is_repeatable();
        }
        None if skipped > runs && runs > 0 => warn(
            About::Inputs,
            format!(
                "{} of {} inputs were skipped as not valid, so the rest may be too alike; tighten the spec",
                show_count(skipped),
                show_count(skipped + runs)
            ),
        ),
        None => {}
    }
    Ok(findings)
}

/// Under a spec that is inferred from the generator's inputs, if there is no other.
fn make_small(setup: &Setup, found: &mut Counterexample) -> Result<()> {
    setup.judge.machine.begin("Shrinking", None);
    if let Some(spec) = &setup.space.spec {
        return shrink(setup, found, spec);
    }
    let Some(spec) = infer_spec(setup, &found.case.input)? else {
        return Ok(());
    };
    found.original = Some(found.case.clone());
    let shrunk = shrink(setup, found, &spec);
    found
        .original
        .take_if(|it| found.case.input.is_same_as(&it.input));
    shrunk
}

/// A spec that fits the failing input and many more of the generator's, if there is one.
fn infer_spec(setup: &Setup, failing: &Content) -> Result<Option<Spec>> {
    let (mut inputs, mut bytes) = (vec![(String::new(), failing.clone())], failing.len());
    let mut generator = setup.space.generator()?;
    for number in 0..INPUTS_TO_INFER_FROM {
        if bytes > BYTES_TO_INFER_FROM {
            break;
        }
        let input = generator.draw(setup.plan.seed, number, Size::Largest)?;
        bytes += input.len();
        inputs.push((String::new(), input));
    }
    match infer::infer(&inputs) {
        Err(error) if error.kind == ErrorKind::Usage => Ok(None),
        inferred => Ok(Some(inferred?.spec)),
    }
}

fn prepare<'a>(judge: &'a Judge, options: &StressOptions) -> Result<(InputSpace<'a>, Checks)> {
    let inputs = &judge.problem.inputs;
    let spec = inputs.spec.as_ref().or(options.guess.map(|it| &it.spec));
    let space = InputSpace::with_spec(judge, spec, options.ranges)?;
    if !options.seeks_worst() {
        return Ok((space, checks(judge)?));
    }
    if space.spec.is_none() {
        return Err(Error::usage(
            "--worst builds its inputs from a spec, and there is none; add --spec",
        ));
    }
    if space.program.is_some() && inputs.validators.is_empty() {
        warn(
            About::Inputs,
            "worst cases come from the spec, and not from the generator; if the spec allows more than the problem does, add a validator",
        );
    }
    Ok((space, Checks::Nothing))
}

fn debug_build(judge: &Judge, source: &Source) -> Result<Option<Program>> {
    let warn = |reason: &String| {
        warn(
            About::Solution,
            format!("searching without the sanitizers: {reason}"),
        )
    };
    Ok(build_sanitized(judge, source)?.inspect_err(warn).ok())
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
            warn(
                About::Solution,
                format!(
                    "the checker {} rejects a stored answer when it has none to compare with, so it needs a reference; add --reference FILE",
                    checker.source
                ),
            );
            Checks::Nothing
        }
        tried => Checks::CheckerAlone {
            is_assumed: tried.is_none(),
        },
    })
}
