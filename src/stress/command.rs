//! Stresses one solution, from its source to the files that keep what was found.

use std::path::Path;

use super::findings::Findings;
use super::hunt::Resource;
use super::kept_files::KeptFiles;
use super::stress_test::{Plan, StressTest};
use super::tester::Checks;
use crate::compile::{Flavor, Source};
use crate::error::{Error, Result};

use crate::infer::{self, Inferred};
use crate::judge::{Diagnosis, InputSpace, Judge, Judgement, build_sanitized, diagnose};
use crate::problem::Problem;
use crate::spec::Range;
use crate::verdict::Verdict;
use crate::warning::{About, warn};

#[derive(Clone, Copy, PartialEq)]
pub enum Method {
    Guided,
    Unguided,
    Worst(Resource),
}

pub struct StressOptions<'a> {
    pub plan: Plan,
    pub method: Method,
    pub ranges: &'a [Range],
    pub max_size: Option<u64>,
    /// From `guess_spec`.
    pub guess: Option<&'a Inferred>,
    /// Search with the sanitizers too.
    pub debug: bool,
    /// The folder in which the counterexample becomes a test.
    pub save: Option<&'a Path>,
}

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
    let (test, build) = std::thread::scope(|scope| {
        // The solution is compiled while the problem's own programs are.
        let build = || machine.build(source, Flavor::ForkServer);
        let beside =
            (machine.jobs > 1).then(|| std::thread::Builder::new().spawn_scoped(scope, build));
        let test = prepare(judge, source, options);
        let built = beside.and_then(|thread| thread.ok()?.join().ok());
        test.map(|test| (test, built.unwrap_or_else(build)))
    })?;
    let rounds = test.round_count(options.plan.extent)?;
    let mut stressed = Stressed {
        solution: Judgement::new(judge, source, 0),
        findings: Findings::default(),
        checks: test.checks,
        has_spec: test.space.spec.is_some(),
        is_validated: !problem.inputs.validators.is_empty(),
        diagnosis: None,
        files: KeptFiles::default(),
        errors: Vec::new(),
    };
    let Some(program) = stressed.solution.record_build(Ok(build?))? else {
        return Ok(stressed);
    };
    machine.begin("Stressing", rounds);
    let mut findings = match options.method {
        Method::Guided => test.search(&program, options.plan),
        Method::Unguided => test.search_at_random(&program, options.plan),
        Method::Worst(resource) => test.search_worst(&program, options.plan, resource),
    };

    stressed.errors.extend(findings.error.clone());
    if let Some(found) = &mut findings.counterexample {
        stressed
            .solution
            .set_verdict(found.outcome.verdict, problem);
        let kept = stressed.files.keep_counterexample(found, judge, options);
        stressed.errors.extend(kept.err());
        if test.sanitized.is_some() {
            stressed.diagnosis = diagnose(judge, source, &found.case).ok();
        }
    } else if stressed.errors.is_empty() {
        // A search that was cut short has not shown the solution right.
        stressed.solution.set_verdict(Verdict::Accepted, problem);
        if let Some(worst) = &findings.worst_case {
            let kept = stressed
                .files
                .keep_input(&worst.input, None, judge, options);
            stressed.errors.extend(kept.err());
        }
    }
    Ok(Stressed {
        findings,
        ..stressed
    })
}

fn prepare<'a>(
    judge: &'a Judge,
    source: &Source,
    options: &'a StressOptions,
) -> Result<StressTest<'a>> {
    let spec = judge
        .problem
        .inputs
        .spec
        .as_ref()
        .or(options.guess.map(|it| &it.spec));
    let space = InputSpace::with_spec(judge, spec, options.ranges)?;
    let checks = match options.method {
        Method::Worst(_) => Checks::Nothing,
        _ => checks(judge)?,
    };
    let mut test = StressTest::with(judge, space, checks, options.ranges, options.max_size)?;
    if options.debug {
        match build_sanitized(judge, source)? {
            Ok(program) => test.sanitized = Some(program),
            Err(reason) => warn(
                About::Solution,
                format!("searching without the sanitizers: {reason}"),
            ),
        }
    }
    Ok(test)
}

fn checks(judge: &Judge) -> Result<Checks> {
    let problem = judge.problem;
    if problem.reference.is_some() || !problem.has_answers() {
        return Ok(Checks::Answers);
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
