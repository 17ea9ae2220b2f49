//! Writes a whole Kattis package.
//!
//! The version is `2023-07-draft` with the older grader, since that is the one combination in
//! which problemtools takes both a fixed time limit and scores.

mod data;
mod programs;
mod submissions;

use std::path::Path;

use sha2::{Digest, Sha256};

use super::bundle::{Bundle, BundleEntry};
use super::exportable_tests;
use crate::compare::Comparison;
use crate::compile::Compiler;
use crate::error::{Error, Result};
use crate::files::{Location, listing};
use crate::problem::limits::{DEFAULT_MEMORY, DEFAULT_OUTPUT, DEFAULT_TIME};
use crate::problem::model::Problem;
use crate::problem::new_folder;
use crate::problem::scoring::Credit;
use crate::units::MB;
use crate::verdict::Verdict;
use crate::warning::{About, warn};

/// How a solution did: its score, and its verdict on each test.
pub struct Attempt {
    pub score: f64,
    pub verdicts: Vec<Verdict>,
}

struct Package<'a> {
    problem: &'a Problem,
    compiler: &'a Compiler,
    bundle: Bundle,
}

/// `out` is a zip or a new folder. Kattis files a solution by rules of its own, so `attempt` must
/// judge those that are meant to fail; it gives `None` if one cannot be built.
pub fn export_kattis(
    problem: &Problem,
    compiler: &Compiler,
    out: &Path,
    attempt: impl Fn(&Location) -> Result<Option<Attempt>>,
) -> Result<()> {
    exportable_tests(problem)?;
    refuse_what_has_no_form(problem)?;
    let is_zip = (out.extension()).is_some_and(|it| it.eq_ignore_ascii_case("zip") || it == "kpp");
    if !is_zip {
        new_folder::require_free(out)?;
    }
    let mut package = Package {
        problem,
        compiler,
        bundle: Bundle::default(),
    };
    package.add_description();
    package.add_input_validators()?;
    let needs_points = package.add_output_validator()?;
    let groups = package.add_tests(needs_points)?;
    package.add_submissions(&groups, attempt)?;
    match is_zip {
        true => package.bundle.write_zip(out)?,
        false => package.bundle.write_folder(out)?,
    }
    Ok(())
}

fn refusal(feature: &str) -> Error {
    Error::usage(format!(
        "minijudge cannot put {feature} in a Kattis package, which would then judge differently; \
         remove this from the problem, or export only its tests with --format flat"
    ))
}

fn refuse_what_has_no_form(problem: &Problem) -> Result<()> {
    let has_own_rules = (problem.tests.iter())
        .any(|it| it.comparison.is_some() || it.checker_args != problem.checking.checker_args);
    let features = [
        (
            problem.files.input.is_some() || problem.files.output.is_some(),
            "input or output files",
        ),
        (
            problem.checking.checker.is_some() && problem.checking.interactor.is_some(),
            "both an interactor and a checker",
        ),
        (
            !problem.building.resources.is_empty() || !problem.building.drivers.is_empty(),
            "files that solutions are built with",
        ),
        (
            !problem.limits.by_test.is_empty(),
            "limits that differ between tests",
        ),
        (has_own_rules, "rules that differ between tests"),
        (
            problem.scoring.gives_verdict || problem.scoring.credit == Credit::Kattis,
            "another package's grader",
        ),
    ];
    match features.into_iter().find(|(is_used, _)| *is_used) {
        Some((_, feature)) => Err(refusal(feature)),
        None => Ok(()),
    }
}

impl Package<'_> {
    fn add_description(&mut self) {
        let (problem, limits) = (self.problem, &self.problem.limits);
        let title = problem.title.as_ref().unwrap_or(&problem.name);
        let kind = match (
            problem.subtasks().is_empty(),
            problem.checking.interactor.is_none(),
        ) {
            (true, true) => "pass-fail",
            (true, false) => "[pass-fail, interactive]",
            (false, true) => "scoring",
            (false, false) => "[scoring, interactive]",
        };
        let time = match (limits.time, limits.time_multiplier) {
            (None, Some(factor)) => format!("time_multipliers:\n    ac_to_time_limit: {factor}"),
            (time, _) => {
                let seconds = time.unwrap_or(DEFAULT_TIME).as_secs_f64();
                // The limit must be a multiple of the resolution.
                let resolution = if seconds.fract() == 0.0 { 1.0 } else { seconds };
                format!("time_limit: {seconds}\n  time_resolution: {resolution}")
            }
        };
        let text = format!(
            "problem_format_version: 2023-07-draft\ntype: {kind}\nname: {}\nuuid: {}\n\
             limits:\n  {time}\n  memory: {}\n  output: {}\n",
            quoted(title),
            uuid(&format!("{}\n{title}", problem.name)),
            limits.memory.unwrap_or(DEFAULT_MEMORY).div_ceil(MB),
            limits.output.unwrap_or(DEFAULT_OUTPUT).div_ceil(MB),
        );
        self.bundle.add("problem.yaml", BundleEntry::Text(text));

        let is_markdown = |it: &&Location| listing::file_name(it.path()).ends_with(".md");
        match problem.statement.as_ref().filter(is_markdown) {
            Some(file) => self.bundle.add(
                "statement/problem.en.md",
                BundleEntry::CleanCopy(file.clone()),
            ),
            None => warn(
                About::Problem,
                "the package has no statement; add statement/problem.en.md to it",
            ),
        }
        if !limits.by_language.is_empty()
            || !problem.building.flags.is_empty()
            || problem.building.legacy_dialect
        {
            warn(
                About::Problem,
                "a language's own limits, flags and dialect are left out, since the format has no place for them",
            );
        }
    }

    /// The arguments of the problem's own output validator, or those that make the default one
    /// compare as the problem does.
    fn output_validator_flags(&mut self) -> Result<Vec<String>> {
        let problem = self.problem;
        if problem.checking.checker.is_some() || problem.checking.interactor.is_some() {
            return Ok(problem.checking.checker_args.clone());
        }
        if matches!(problem.checking.comparison, Comparison::Numbers(_)) {
            return Err(refusal("a comparison of numbers alone"));
        }
        let rules = problem.checking.comparison.token_rules();
        let space_matters = rules.space_matters || problem.checking.comparison == Comparison::Exact;
        let flags = [
            (!rules.ignore_case).then(|| "case_sensitive".to_owned()),
            space_matters.then(|| "space_change_sensitive".to_owned()),
            (rules.absolute_tolerance).map(|it| format!("float_absolute_tolerance {it:e}")),
            (rules.relative_tolerance).map(|it| format!("float_relative_tolerance {it:e}")),
        ];
        Ok(flags.into_iter().flatten().collect())
    }
}

/// JSON's form of a text is YAML's too.
fn quoted(text: &str) -> String {
    serde_json::Value::from(text).to_string()
}

/// Of version 8, which leaves the bits to its maker. It stays the same from one export to the next.
fn uuid(name: &str) -> String {
    let hex: String = Sha256::digest(name)
        .iter()
        .map(|byte| format!("{byte:02x}"))
        .collect();
    format!(
        "{}-{}-8{}-8{}-{}",
        &hex[..8],
        &hex[8..12],
        &hex[12..15],
        &hex[15..18],
        &hex[18..30]
    )
}

/// A name with only the characters that the format allows.
fn safe_name(name: &str) -> String {
    let safe = |c: char| {
        if c.is_ascii_alphanumeric() || matches!(c, '.' | '-') {
            c
        } else {
            '_'
        }
    };
    let name: String = name.replace(".c++", ".cpp").chars().map(safe).collect();
    let name = &name[name.len().saturating_sub(200)..];
    if name.starts_with(['.', '-']) {
        format!("_{name}")
    } else {
        name.to_owned()
    }
}
