//! Files an exported problem's solutions by the verdict that Kattis would give them.

use std::collections::HashSet;

use super::data::ExportedGroup;
use super::{Attempt, Package, safe_name};
use crate::error::Result;
use crate::files::{Location, listing};
use crate::problem::export::bundle::BundleEntry;
use crate::problem::model::{KnownSolution, ReferenceSource};
use crate::verdict::Verdict::{self, *};
use crate::warning::{About, warn};

impl Package<'_> {
    pub(super) fn add_submissions(
        &mut self,
        groups: &[ExportedGroup],
        attempt: impl Fn(&Location) -> Result<Option<Attempt>>,
    ) -> Result<()> {
        let problem = self.problem;
        let mut solutions = problem.solutions.clone();
        match (&problem.reference, problem.accepted_solutions().next()) {
            (_, Some(_)) => {}
            (Some(ReferenceSource::Program(source)), _) => {
                solutions.push(KnownSolution::new(source.clone(), &[Accepted]))
            }
            _ => warn(
                About::Problem,
                "the package has no accepted submission, which Kattis requires; add one to solutions/accepted",
            ),
        }
        let mut taken = HashSet::new();
        for solution in &solutions {
            let folder = match solution.is_accepted() {
                true => Ok("accepted"),
                false => match attempt(&solution.source)? {
                    Some(attempt) => self.folder_for(attempt, groups),
                    None => Err("it cannot be judged here"),
                },
            };
            let folder = match folder {
                Ok(folder) => folder,
                Err(cause) => {
                    warn(
                        About::Problem,
                        format!("{} is left out, because {cause}", solution.source),
                    );
                    continue;
                }
            };
            let files = self.files_of(&solution.source)?;
            let name = safe_name(&listing::file_name(solution.source.path()));
            let path = format!("submissions/{folder}/{name}");
            let is_free = taken.insert(path.clone());
            if is_free && solution.source.path().is_file() && files.len() == 1 {
                self.bundle
                    .add(path, BundleEntry::Copy(solution.source.clone()));
            } else {
                let twin = if is_free {
                    String::new()
                } else {
                    format!("-{}", taken.len())
                };
                let path = format!("submissions/{folder}/{}{twin}", name.replace('.', "_"));
                taken.insert(path.clone());
                self.add_folder(&path, files);
            }
        }
        Ok(())
    }

    /// Where Kattis would have a solution that is meant to fail, or why it has no place.
    fn folder_for(
        &self,
        mut attempt: Attempt,
        groups: &[ExportedGroup],
    ) -> Result<&'static str, &'static str> {
        let problem = self.problem;
        let (is_scored, compares) = (
            !problem.subtasks().is_empty(),
            problem.checking.checker.is_none() && problem.checking.interactor.is_none(),
        );
        for verdict in &mut attempt.verdicts {
            match *verdict {
                PresentationError if compares => {
                    return Err("Kattis's default validator ignores spacing");
                }
                PartialCredit if !is_scored => *verdict = WrongAnswer,
                _ => {}
            }
        }
        let verdicts: Vec<Verdict> = groups
            .iter()
            .map(|it| it.verdict(&attempt.verdicts))
            .collect();
        match verdicts[0] {
            _ if verdicts.contains(&Accepted) => {
                match is_scored && attempt.score < problem.max_score() {
                    true => Ok("partially_accepted"),
                    false => Err("it gets full marks"),
                }
            }
            WrongAnswer | PresentationError => Ok("wrong_answer"),
            TimeLimit => Ok("time_limit_exceeded"),
            RuntimeError | MemoryLimit => Ok("run_time_error"),
            _ => Err("Kattis has no folder for its verdict"),
        }
    }
}
