//! The options that say when an output is right.

use std::path::PathBuf;

use clap::Args;
use clap::builder::{PossibleValuesParser, TypedValueParser};

use crate::cli::options::testlib_helper;
use crate::compare::{Comparison, EXACT_HAS_CASE, Rule};
use crate::error::{Error, Result};
use crate::problem::Problem;

const HEADING: &str = "When an output is right";

#[derive(Args)]
pub struct OutputOptions {
    /// Accept Yes for YES
    #[arg(long, help_heading = HEADING)]
    ignore_case: bool,
    /// Accept numbers within this absolute or relative error, as in 1e-6
    #[arg(long, value_name = "ERROR", value_parser = parse_tolerance, help_heading = HEADING)]
    tolerance: Option<f64>,
    /// How output is compared with the answer; with answers, prompts and wording do not count
    #[arg(long, value_name = "RULE", value_parser = rule_parser(), help_heading = HEADING)]
    compare: Option<Rule>,
    /// A testlib-style program that decides whether an output is right
    #[arg(long, value_name = "FILE", help_heading = HEADING, conflicts_with_all = ["compare", "tolerance", "ignore_case"])]
    pub checker: Option<PathBuf>,
    /// A testlib-style program that talks with the solution, and decides whether it is right
    #[arg(long, value_name = "FILE", help_heading = HEADING)]
    pub interactor: Option<PathBuf>,
}

fn rule_parser() -> impl TypedValueParser<Value = Rule> {
    PossibleValuesParser::new(Rule::NAMES.map(|(name, _)| name)).try_map(|typed| {
        let named = Rule::NAMES.into_iter().find(|(name, _)| *name == typed);
        named.map(|(_, rule)| rule).ok_or("there is no such rule")
    })
}

fn parse_tolerance(text: &str) -> Result<f64, &'static str> {
    match text.parse() {
        Ok(tolerance @ 0.0..f64::INFINITY) => Ok(tolerance),
        _ => Err("give a number from 0 up, as in 1e-6"),
    }
}

impl OutputOptions {
    pub fn apply(&self, problem: &mut Problem) -> Result<()> {
        if let Some(path) = &self.checker {
            problem.checking.checker = Some(testlib_helper(path)?);
        }
        if let Some(path) = &self.interactor {
            if problem.files.input.is_some() || problem.files.output.is_some() {
                let message = "an interactor talks on stdin and stdout, and this problem uses files; \
                               leave out --interactor, or remove [files] from problem.toml";
                return Err(Error::usage(message));
            }
            problem.checking.interactor = Some(testlib_helper(path)?);
        }
        let names_a_rule = self.compare.is_some() || self.tolerance.is_some();
        if problem.checking.interactor.is_some() && (names_a_rule || self.ignore_case) {
            let message = "an interactive problem has no output to compare; \
                           leave out --compare, --tolerance and --ignore-case";
            return Err(Error::usage(message));
        }
        if names_a_rule {
            problem.checking.comparison = self.in_place_of(problem.checking.comparison)?;
            problem.checking.checker = None;
            problem.checking.has_several_answers = false;
            (problem.tests.iter_mut()).for_each(|test| test.comparison = None);
        }
        if self.ignore_case {
            ignore_case(problem)?;
        }
        Ok(())
    }

    /// `problem.toml` may say two things that these options leave open: to ignore case, and to
    /// compare numbers or answers, which a tolerance then applies to.
    fn in_place_of(&self, stored: Comparison) -> Result<Comparison> {
        let stored_rule = match stored {
            Comparison::Numbers(_) => Some(Rule::Numbers),
            Comparison::Answers(_) => Some(Rule::Answers),
            _ => None,
        };
        let ignores_case = stored.token_rules().ignore_case
            && !matches!(stored, Comparison::Kattis(_))
            && self.compare != Some(Rule::Exact);
        Comparison::new(self.compare.or(stored_rule), self.tolerance, ignores_case).map_err(|_| {
            Error::usage("--tolerance compares tokens or numbers; leave out --compare")
        })
    }
}

fn ignore_case(problem: &mut Problem) -> Result<()> {
    if let Some(checker) = &problem.checking.checker {
        return Err(Error::usage(format!(
            "{} decides whether case matters; leave out --ignore-case, or add --compare tokens \
             to do without the checker",
            checker.source
        )));
    }
    let of_tests = (problem.tests.iter_mut()).filter_map(|test| test.comparison.as_mut());
    for comparison in of_tests.chain([&mut problem.checking.comparison]) {
        *comparison = (comparison.caseless()).ok_or_else(|| Error::usage(EXACT_HAS_CASE))?;
    }
    Ok(())
}
