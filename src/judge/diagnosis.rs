//! Finds the source line of a C or C++ failure, by a second run under the sanitizers.

use super::{Case, Judge, SolutionRunner, Start};
use crate::compile::{Flavor, Program, Source};
use crate::error::{ErrorKind, Result};
use crate::text;

#[derive(Clone)]
pub struct Diagnosis {
    pub message: String,
    pub kind: FaultKind,
    pub place: Option<SourcePlace>,
}

/// The gravest first.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum FaultKind {
    StrayWrite,
    Overflow,
    Other,
    /// Which may be only because the sanitizers make each frame larger.
    DeepStack,
}

#[derive(Clone, PartialEq)]
pub struct SourcePlace {
    pub path: String,
    pub line: usize,
    pub code: String,
}

/// The verdict is already settled, so a second run that goes wrong is only reported.
pub fn diagnose(judge: &Judge, source: &Source, case: &Case) -> Result<Diagnosis> {
    let message = match run_sanitized(judge, source, case) {
        Ok(Ok(finding)) => return Ok(finding),
        Ok(Err(reason)) => reason,
        Err(error) if error.kind == ErrorKind::Interrupted => return Err(error),
        Err(error) => format!("the second run failed: {error}"),
    };
    Ok(Diagnosis {
        message,
        kind: FaultKind::Other,
        place: None,
    })
}

/// The inner error says why there is no such build.
pub fn build_sanitized(judge: &Judge, source: &Source) -> Result<Result<Program, String>> {
    let language = source.language(&judge.machine.compiler.languages)?;
    if !language.family.is_c_or_cpp() {
        return Ok(Err("--debug explains only C and C++".to_owned()));
    }
    let build = judge.machine.build(source, Flavor::Sanitized)?;
    Ok(build.program.ok_or_else(|| {
        let output = text::excerpt(&build.output, 3, 200);
        format!("the sanitizer build failed; are libasan and libubsan installed?\n{output}")
    }))
}

/// What sanitizers and assertions reported on stderr, in order.
pub fn sanitizer_findings(program: &Program, stderr: &str) -> Vec<Diagnosis> {
    let text = program.restore_names(stderr);
    let lines: Vec<&str> = text.lines().collect();
    let finding = |at: usize| {
        let message = cause(lines[at])?;
        let next = lines.get(at + 1).unwrap_or(&"");
        let kind = match &message {
            _ if next.starts_with("WRITE of size") => FaultKind::StrayWrite,
            it if it.starts_with("signed integer overflow") => FaultKind::Overflow,
            it if it == "stack overflow" => FaultKind::DeepStack,
            _ => FaultKind::Other,
        };
        Some(Diagnosis {
            message,
            kind,
            // A failed assertion has its stack only in the next report, of the abort.
            place: lines[at..].iter().find_map(|line| place(line, program)),
        })
    };
    (0..lines.len()).filter_map(finding).collect()
}

/// The inner error says why there is no finding.
fn run_sanitized(judge: &Judge, source: &Source, case: &Case) -> Result<Result<Diagnosis, String>> {
    let program = match build_sanitized(judge, source)? {
        Ok(program) => program,
        Err(reason) => return Ok(Err(reason)),
    };
    let mut limits = judge.generous_limits();
    limits.output = judge.limits(&program.language).output;
    let trial = SolutionRunner::with_limits(judge, &program, limits, Start::Cold)?.judge(case)?;
    let nothing = match (trial.outcome.verdict.is_accepted(), trial.usage.stopped) {
        (true, _) => "nothing, and with roomy limits this build passes the test".into(),
        (_, Some(_)) => format!("nothing before this build, too, {}", trial.outcome.message),
        _ => "no memory error or undefined behaviour; look at the logic".into(),
    };
    let mut findings = sanitizer_findings(&program, &trial.usage.stderr).into_iter();
    Ok((findings.next()).ok_or(format!("the sanitizers found {nothing}")))
}

fn cause(line: &str) -> Option<String> {
    if let Some((_, what)) = line.split_once("runtime error: ") {
        return Some(what.to_owned());
    }
    if let Some(at) = line.find("Assertion ") {
        return Some(line[at..].trim_end_matches('.').to_owned());
    }
    if let Some((_, kind)) = line.split_once("terminate called after throwing an instance of ") {
        return Some(format!("uncaught exception {kind}"));
    }
    let (_, what) = line.split_once("ERROR: AddressSanitizer: ")?;
    Some(match what.split([' ', ':']).next()? {
        "SEGV" => "segmentation fault".to_owned(),
        "ABRT" => "abort".to_owned(),
        "FPE" => "division by zero".to_owned(),
        "requested" | "allocator" => "allocation too large".to_owned(),
        "attempting" => what.split(" on ").next()?.to_owned(),
        kind => kind.replace('-', " "),
    })
}

/// The first `FILE:LINE` in a report's line that names one of the user's files.
fn place(line: &str, program: &Program) -> Option<SourcePlace> {
    program.sources().find_map(|(_, origin, source)| {
        let path = origin.to_string();
        let (before, after) = line.split_once(&format!("{path}:"))?;
        // Otherwise it is the end of another name, as `s.cpp` is of `asan_interceptors.cpp`.
        if !before.is_empty() && !before.ends_with(' ') {
            return None;
        }
        let digits = after.split(|c: char| !c.is_ascii_digit()).next()?;
        let number: usize = digits.parse().ok()?;
        let code = source.lines().nth(number.checked_sub(1)?)?.trim();
        Some(SourcePlace {
            path,
            line: number,
            code: text::excerpt(code, 1, 160),
        })
    })
}
