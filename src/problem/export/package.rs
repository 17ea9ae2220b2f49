//! A package that is being written, and what it cannot hold.

use std::fmt::Display;

use super::bundle::Bundle;
use crate::compare::Comparison::{Answers, Exact, Numbers};
use crate::compile::Compiler;
use crate::error::{Error, Result};
use crate::problem::{Credit, Problem, Test};
use crate::warning::{self, About};

/// No one version opens in all three of BAPCtools, problemtools and DOMjudge.
#[derive(Clone, Copy, PartialEq)]
pub enum PackageFormat {
    /// `2025-09`.
    Kattis,
    /// `2023-07-draft` with the older grader, the one way to give it a time limit and scores.
    Problemtools,
    /// `legacy`, in which no group inherits a setting.
    Domjudge,
}

pub struct Package<'a, 'b> {
    pub problem: &'a Problem,
    pub compiler: &'a Compiler,
    pub format: PackageFormat,
    pub bundle: Bundle<'b>,
    /// The output validator may give partial credit, so its argument is what the test is worth.
    pub gives_points: bool,
}

impl Package<'_, '_> {
    pub fn is_scored(&self) -> bool {
        !self.problem.subtasks().is_empty()
    }

    /// Whichever of the two the format wants: `2025-09`'s, or the others'.
    pub fn newer_or<T>(&self, newer: T, older: T) -> T {
        match self.format {
            PackageFormat::Kattis => newer,
            _ => older,
        }
    }

    pub fn add_text(&mut self, path: &str, text: &str) -> Result<()> {
        match text {
            "" => Ok(()),
            text => self.bundle.add(path, Vec::from(text).into()),
        }
    }

    /// The arguments of the problem's own output validator, or those that make the default one
    /// compare as the problem does.
    pub fn output_validator_args(&self) -> Vec<String> {
        let checking = &self.problem.checking;
        if !checking.compares() {
            return checking.checker_args.clone();
        }
        let rules = checking.comparison.token_rules();
        let space_matters = rules.space_matters || checking.comparison == Exact;
        let flags = [
            (!rules.ignore_case).then(|| "case_sensitive".to_owned()),
            space_matters.then(|| "space_change_sensitive".to_owned()),
            (rules.absolute_tolerance).map(|it| format!("float_absolute_tolerance {it:e}")),
            (rules.relative_tolerance).map(|it| format!("float_relative_tolerance {it:e}")),
        ];
        let words = flags.iter().flatten().flat_map(|it| it.split(' '));
        words.map(str::to_owned).collect()
    }
}

pub fn refuse_what_has_no_form(problem: &Problem) -> Result<()> {
    let checking = &problem.checking;
    let is_lenient = matches!(checking.comparison, Numbers(_) | Answers(_));
    let has_own_rules =
        |it: &Test| it.comparison.is_some() || it.checker_args != checking.checker_args;
    let feature = if problem.files.input.is_some() || problem.files.output.is_some() {
        "input or output files"
    } else if checking.checker.is_some() && checking.interactor.is_some() {
        "both an interactor and a checker"
    } else if checking.compares() && is_lenient {
        "a comparison of numbers alone, or one that forgives wording,"
    } else if !problem.building.resources.is_empty() || !problem.building.drivers.is_empty() {
        "files that solutions are built with"
    } else if !problem.limits.by_test.is_empty() {
        "limits that differ between tests"
    } else if problem.tests.iter().any(has_own_rules) {
        "rules that differ between tests"
    } else if problem.scoring.gives_verdict || problem.scoring.credit == Credit::Kattis {
        "another package's grader"
    } else {
        return Ok(());
    };
    Err(refusal(feature))
}

pub fn warn(message: impl Display) {
    warning::warn(About::Problem, message);
}

pub fn refusal(feature: &str) -> Error {
    Error::usage(format!(
        "minijudge cannot put {feature} in this kind of package, which would then judge \
         differently; remove this from the problem, or export only its tests with --format flat"
    ))
}

/// As a YAML text. What YAML forbids, or would take for a line's end, is escaped.
pub fn quoted(text: &str) -> String {
    let escaped = text.chars().map(|c| match c {
        '"' | '\\' => format!("\\{c}"),
        ' '..='~' => c.to_string(),
        ..='\u{9f}' | '\u{2028}' | '\u{2029}' | '\u{feff}' | '\u{fffe}' | '\u{ffff}' => {
            format!("\\u{:04x}", c as u32)
        }
        _ => c.to_string(),
    });
    format!("\"{}\"", String::from_iter(escaped))
}

/// The end of a name, with only the characters that the format allows.
pub fn safe_name(name: &str) -> String {
    const LONGEST: usize = 200;
    let is_unsafe = |c: char| !c.is_ascii_alphanumeric() && !matches!(c, '.' | '-');
    let name = name.replace(".c++", ".cpp").replace(is_unsafe, "_");
    match &name[name.len().saturating_sub(LONGEST)..] {
        name if name.starts_with(['.', '-']) => format!("_{name}"),
        name => name.to_owned(),
    }
}
