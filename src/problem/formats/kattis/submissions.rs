//! A package's submissions, and what each should get.

use globset::{GlobBuilder, GlobMatcher};

use super::metadata::Metadata;
use super::programs::{counts, unsupported};
use crate::error::Result;
use crate::files::Location;
use crate::problem::model::{KnownSolution, Problem, SOME_POINTS};
use crate::problem::programs::{self, ANY_FAILURE};
use crate::problem::scoring::Credit;
use crate::settings::{self, Setting};
use crate::verdict::Verdict::{self, *};

const PARTIAL: &str = "partially_accepted";

/// The format has no PE, MLE or OLE: the first is a wrong answer, the others are crashes.
const VERDICT_FOLDERS: [(&str, &[Verdict]); 7] = [
    ("accepted", &[Accepted]),
    (PARTIAL, &ANY_FAILURE),
    ("wrong_answer", &[WrongAnswer, PresentationError]),
    ("time_limit_exceeded", &[TimeLimit]),
    ("run_time_error", &[RuntimeError, MemoryLimit, OutputLimit]),
    (
        "brute_force",
        &[TimeLimit, RuntimeError, MemoryLimit, OutputLimit],
    ),
    ("rejected", &ANY_FAILURE),
];

/// Call it once the problem has its scores.
pub fn add(problem: &mut Problem, root: &Location, metadata: &Metadata) -> Result<()> {
    let stated = settings::read_yaml_if_any(&root.join("submissions.yaml"))?;
    let mut rules = Vec::new();
    for rule in stated.entries()? {
        rules.push((pattern(rule)?, rule));
    }
    programs::add_solutions(problem, root, &VERDICT_FOLDERS)?;
    for mut solution in std::mem::take(&mut problem.solutions) {
        let path = solution.source.path().to_owned();
        let name = path.strip_prefix(root.path()).unwrap_or(&path);
        if metadata.scoring {
            expect_score(&mut solution, name.starts_with(PARTIAL), problem);
        }
        let mut feature = unsupported(&solution.source)?.map(str::to_owned);
        for (pattern, rule) in &rules {
            if !name.ancestors().any(|it| pattern.is_match(it)) {
                continue;
            }
            for entry in rule.entries()? {
                match entry.name.as_str() {
                    "authors" | "model_solution" => {}
                    "score" => solution.score = Some(entry.interval(0.0..=f64::MAX, "a score")?),
                    key => feature = Some(format!("`{key}` in submissions.yaml")),
                }
            }
        }
        // No other program's verdict depends on it, so it is left out and not refused.
        match feature {
            _ if !counts(problem, &solution.source) => {}
            None => problem.solutions.push(solution),
            Some(feature) => problem.warn(format!(
                "{} is left out, because minijudge does not support {feature}",
                solution.source
            )),
        }
    }
    programs::adopt_fastest_accepted(problem);
    Ok(())
}

fn expect_score(solution: &mut KnownSolution, is_partial: bool, problem: &Problem) {
    if solution.is_accepted() && problem.scoring.credit == Credit::Kattis {
        // Where a checker measures an answer's quality, none need be the best possible.
        solution.expected.push(PartialCredit);
    } else if is_partial {
        solution.score = Some(SOME_POINTS..=problem.max_score());
    } else if problem.scoring.gives_verdict && !solution.is_accepted() {
        // The grader gives points only to what it accepts.
        solution.score = Some(0.0..=0.0);
    }
}

fn pattern(rule: &Setting) -> Result<GlobMatcher> {
    let mut glob = GlobBuilder::new(rule.name.trim_end_matches('/'));
    let glob = glob.literal_separator(true).build();
    let glob = glob.map_err(|_| rule.error("expected a pattern, as in accepted/*.py"))?;
    Ok(glob.compile_matcher())
}
