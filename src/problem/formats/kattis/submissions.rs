//! A package's submissions, and what each should get.

use std::path::Path;

use globset::GlobBuilder;

use super::package::{Package, is_used, language, unsupported};
use crate::error::Result;
use crate::files::listing;
use crate::problem::formats::common::Refuse;
use crate::problem::programs::ANY_FAILURE;
use crate::problem::{Credit, KnownSolution, Problem, SOME_POINTS, programs};
use crate::settings::{self, Setting, Value};
use crate::verdict::Verdict::{self, *};

const PARTIAL: &str = "partially_accepted";

/// The format has no PE, MLE or OLE: the first is a wrong answer, the others are crashes.
const WA: &[Verdict] = &[WrongAnswer, PresentationError];
const RTE: &[Verdict] = &[RuntimeError, MemoryLimit, OutputLimit];
const AC: &[Verdict] = &[Accepted];
const TLE: &[Verdict] = &[TimeLimit];
const CODES: [(&str, &[Verdict]); 4] = [("AC", AC), ("WA", WA), ("TLE", TLE), ("RTE", RTE)];
const EXHAUSTED: [Verdict; 4] = [TimeLimit, RuntimeError, MemoryLimit, OutputLimit];
const VERDICT_FOLDERS: [(&str, &[Verdict]); 7] = [
    ("accepted", AC),
    (PARTIAL, &ANY_FAILURE),
    ("wrong_answer", WA),
    ("time_limit_exceeded", TLE),
    ("run_time_error", RTE),
    ("brute_force", &EXHAUSTED),
    ("rejected", &ANY_FAILURE),
];

impl Package<'_> {
    /// Call it once the problem has its scores.
    pub fn add_submissions(&mut self) -> Result<()> {
        let root = &self.part("submissions")?;
        let partial = root.join(PARTIAL);
        if !self.kind.scoring && !listing::visible(&partial)?.is_empty() {
            return partial.refuse("partial solutions without `type: scoring`");
        }
        let problem = &mut *self.problem;
        let stated = settings::read_yaml(&root.join("submissions.yaml"))?;
        let rules = stated.entries()?;
        // A rule may make a folder of its own, and one for a usual folder replaces that folder's.
        let any = [AC, &ANY_FAILURE].concat();
        let mut folders = VERDICT_FOLDERS.to_vec();
        for (name, rule) in rules.iter().map(|it| (it.name.trim_end_matches('/'), it)) {
            let top = name.split('/').next().unwrap_or(name);
            match folders.iter_mut().find(|it| it.0 == top) {
                Some(known) if name == top && rule.get("permitted").is_some() => known.1 = &any,
                Some(_) => {}
                None => folders.push((top, &any)),
            }
        }
        programs::add_solutions(problem, root, &folders)?;
        for mut solution in std::mem::take(&mut problem.solutions) {
            let path = solution.source.path().to_owned();
            let name = path.strip_prefix(root.path()).unwrap_or(&path);
            let mut feature = unsupported(&solution.source, false)?.map(str::to_owned);
            for rule in rules {
                if applies(rule, name)? {
                    feature = apply(rule, &mut solution, problem)?.or(feature);
                }
            }
            if self.kind.scoring {
                expect_score(&mut solution, name, problem);
            }
            // No other program's verdict depends on it, so it is left out and not refused.
            let source = solution.source.to_string();
            match feature.map(|it| format!("minijudge does not support {it}")) {
                _ if !is_used(problem, &solution.source) => {}
                None => problem.solutions.push(solution),
                Some(cause) => problem.warn(format!("{source} is left out, because {cause}")),
            }
        }
        programs::adopt_fastest_accepted(problem);
        Ok(())
    }
}

fn applies(rule: &Setting, name: &Path) -> Result<bool> {
    let mut glob = GlobBuilder::new(rule.name.trim_end_matches('/'));
    let glob = glob.literal_separator(true).build();
    let glob = glob.map_err(|_| rule.error("expected a pattern, as in accepted/*.py"))?;
    let matcher = glob.compile_matcher();
    Ok(name.ancestors().any(|it| matcher.is_match(it)))
}

/// What a rule asks for and is not supported.
type Unsupported = Result<Option<String>>;

fn apply(rule: &Setting, solution: &mut KnownSolution, problem: &mut Problem) -> Unsupported {
    for entry in rule.entries()? {
        let verdicts = || {
            let lists = entry.items().iter().map(|it| it.one_of(&CODES));
            lists.collect::<Result<Vec<_>>>().map(|it| it.concat())
        };
        match entry.name.as_str() {
            "authors" | "model_solution" => {}
            "score" => solution.score = Some(entry.interval(f64::MAX, "a score")?),
            "permitted" => {
                let permitted = verdicts()?;
                let as_filed = |it: &Verdict| if *it == PartialCredit { Accepted } else { *it };
                (solution.expected).retain(|it| permitted.contains(&as_filed(it)));
            }
            // Another failure may come before the one that is required.
            "required" if !verdicts()?.contains(&Accepted) => {
                solution.expected.retain(|it| *it != Accepted)
            }
            "required" => {}
            "language" if entry.text()? == "python2" => return Ok(Some("Python 2".to_owned())),
            "language" => solution.language = language(entry.text()?),
            // A class's name needs no help; a file brings in what it imports.
            "entrypoint" if solution.source.has(&entry.file_name()?) => {
                solution.source = solution.source.join(entry.text()?)
            }
            "entrypoint" => {}
            key if key == "message" || matches!(entry.value, Value::Table(_)) => {
                let message = "this is not checked; only a submission's one verdict is";
                problem.warn(entry.error(message));
            }
            key => return Ok(Some(format!("`{key}` in submissions.yaml"))),
        }
    }
    Ok(None)
}

fn expect_score(solution: &mut KnownSolution, name: &Path, problem: &Problem) {
    let some_points = SOME_POINTS..=problem.max_score();
    if solution.is_accepted() && problem.scoring.credit == Credit::Kattis {
        // Where a checker measures an answer's quality, none need be the best possible.
        solution.expected.push(PartialCredit);
    } else if name.starts_with(PARTIAL) {
        solution.score.get_or_insert(some_points);
    } else if problem.scoring.gives_verdict && !solution.expected.contains(&Accepted) {
        // The grader gives points only to what it accepts.
        solution.score.get_or_insert(0.0..=0.0);
    }
}
