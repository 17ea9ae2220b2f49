//! Files an exported problem's solutions by the verdict that the other judge would give them.

use std::collections::HashSet;

use super::package::{Package, PackageFormat, safe_name, warn};
use crate::error::Result;
use crate::files::{Content, Location, listing};
use crate::problem::{Group, KnownSolution, ReferenceSource};
use crate::verdict::Verdict::{self, *};

const PARTIAL: &str = "partially_accepted";

/// Where a solution that is meant to fail belongs, or why it has no place.
type Filed = Result<&'static str, &'static str>;

type Attempter<'a> = &'a dyn Fn(&Location) -> Result<Option<Attempt>>;

/// How a solution did: its score, and its verdict on each test.
pub struct Attempt {
    pub score: f64,
    pub verdicts: Vec<Verdict>,
}

impl Package<'_, '_> {
    pub fn add_submissions(&mut self, groups: &[Vec<usize>], attempt: Attempter) -> Result<()> {
        let problem = self.problem;
        let mut solutions = problem.solutions.clone();
        let lacking = "the package has no accepted submission, which Kattis requires";
        match &problem.reference {
            _ if problem.accepted_solutions().next().is_some() => {}
            Some(ReferenceSource::Program(source)) => {
                solutions.push(KnownSolution::new(source.clone(), &[Accepted]))
            }
            _ => warn(format!("{lacking}; add one to solutions/accepted")),
        }
        let mut taken = HashSet::new();
        let mut scores = String::new();
        for solution in &solutions {
            let source = &solution.source;
            let filed = match solution.is_accepted() {
                true => Ok(("accepted", 0.0)),
                false => (attempt(source)?.ok_or("it cannot be judged here"))
                    .and_then(|it| Ok((self.folder_for(&it, groups)?, it.score))),
            };
            let left_out = |cause: &&str| warn(format!("{source} is left out, because {cause}"));
            let Ok((folder, score)) = filed.inspect_err(left_out) else {
                continue;
            };
            let files = self.files_of(source)?;
            let mut name = format!("{folder}/{}", safe_name(&listing::file_name(source.path())));
            if source.path().is_file() && files.len() == 1 && taken.insert(name.clone()) {
                (self.bundle).add(&format!("submissions/{name}"), Content::load(source)?)?;
            } else {
                name = name.replace('.', "_");
                while !taken.insert(name.clone()) {
                    name += "_";
                }
                self.add_folder(&format!("submissions/{name}"), files)?;
            }
            // Partial credit in a required subtask lowers a score there, and does not cancel it.
            let has_needs = |it: &&Group| !it.depends_on.is_empty();
            let may_gain = self.gives_points && problem.subtasks().iter().any(has_needs);
            if folder == PARTIAL {
                let most = if may_gain { problem.max_score() } else { score };
                scores += &format!("{name}:\n  score: [{score:?}, {most:?}]\n");
            }
        }
        self.add_text("submissions/submissions.yaml", &scores)
    }

    fn folder_for(&self, attempt: &Attempt, groups: &[Vec<usize>]) -> Filed {
        let problem = self.problem;
        let is_scored = self.is_scored();
        if problem.checking.compares() && attempt.verdicts.contains(&PresentationError) {
            return Err("Kattis's default validator ignores spacing");
        }
        let folder = |at: &usize| match attempt.verdicts[*at] {
            Accepted => None,
            PartialCredit if is_scored => None,
            TimeLimit => Some("time_limit_exceeded"),
            RuntimeError | MemoryLimit => Some("run_time_error"),
            OutputLimit => Some("rejected"),
            _ => Some("wrong_answer"),
        };
        let failures = Vec::from_iter(groups.iter().flatten().filter_map(folder));
        // The older grader accepts whatever passes a group, even one that is worth nothing.
        let is_newer = self.format == PackageFormat::Kattis;
        let passes = |tests: &Vec<usize>| tests.iter().all(|at| folder(at).is_none());
        let is_partial = attempt.score > 0.0 || !is_newer && groups.iter().any(passes);
        match failures.first() {
            _ if is_scored && attempt.score >= problem.max_score() => Err("it gets full marks"),
            _ if is_scored && is_partial => Ok(PARTIAL),
            None => Err("it fails no test"),
            // The newer format holds every test to the folder's verdict.
            Some(first) if is_newer && failures.iter().any(|it| it != first) => Ok("rejected"),
            Some(&"rejected") if !is_newer => Err("the format has no folder for its verdict"),
            Some(first) => Ok(first),
        }
    }
}
