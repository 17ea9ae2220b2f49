//! The tests of an exported package. Each subtask is a group, with its own copies of its tests
//! and of those that it depends on, because Kattis's groups neither overlap nor refer to others.

use std::collections::BTreeMap;

use super::{Package, quoted, refusal, safe_name};
use crate::error::Result;
use crate::problem::export::bundle::BundleEntry;
use crate::problem::export::entries;
use crate::problem::model::Problem;
use crate::problem::scoring::{Aggregate, Group, Member};
use crate::verdict::Verdict;
use crate::warning::{About, warn};

/// A group under `data/secret`, or all the tests where there are no scores.
pub struct ExportedGroup {
    /// Positions in `Problem::tests`, in the order of judging.
    tests: Vec<usize>,
    needs_all: bool,
}

impl ExportedGroup {
    /// As Kattis's grader has it, given the verdict on each of the problem's tests.
    pub fn verdict(&self, verdicts: &[Verdict]) -> Verdict {
        let own = || self.tests.iter().map(|&at| verdicts[at]);
        let is_forgiven = !self.needs_all && own().any(Verdict::earns_credit);
        (own().find(|it| !it.earns_credit() && !is_forgiven)).unwrap_or(Verdict::Accepted)
    }
}

impl Package<'_> {
    /// With `needs_points`, the output validator's last argument is what the test is worth.
    pub(super) fn add_tests(&mut self, needs_points: bool) -> Result<Vec<ExportedGroup>> {
        let problem = self.problem;
        let mut settings = String::new();
        for (key, flags) in [
            ("output_validator_flags", self.output_validator_flags()?),
            (
                "input_validator_flags",
                problem.inputs.validator_args.clone(),
            ),
        ] {
            if !flags.is_empty() {
                settings += &format!("{key}: {}\n", quoted(&flags.join(" ")));
            }
        }
        // An interactive problem's samples are dialogues, which its inputs would give away.
        let is_sample = |at: &usize| {
            problem.is_sample(&problem.tests[*at]) && problem.checking.interactor.is_none()
        };
        let (samples, mut secret): (Vec<_>, Vec<_>) = (0..problem.tests.len()).partition(is_sample);
        if samples.is_empty() {
            warn(
                About::Problem,
                "the package has no samples; a test with `sample` in its name would be one",
            );
        }
        self.add_cases("data/sample", &samples)?;
        if !problem.subtasks().is_empty() {
            if !samples.is_empty() {
                self.add_settings(
                    "data/sample",
                    "grader_flags: first_error\naccept_score: 0\nrange: 0 0\n".to_owned(),
                );
            }
            let range = format!("on_reject: continue\nrange: 0 {}\n", problem.max_score());
            self.add_settings(
                "data",
                format!("{settings}{range}grader_flags: ignore_sample\n"),
            );
            self.add_settings(
                "data/secret",
                "grader_flags: first_error accept_if_any_accepted\n".to_owned(),
            );
            return self.add_groups(needs_points);
        }
        if secret.is_empty() {
            secret.clone_from(&samples);
        }
        self.add_settings("data", settings);
        self.add_cases("data/secret", &secret)?;
        Ok(vec![ExportedGroup {
            tests: [samples, secret].concat(),
            needs_all: true,
        }])
    }

    fn add_groups(&mut self, needs_points: bool) -> Result<Vec<ExportedGroup>> {
        let problem = self.problem;
        let mut subtasks = Vec::from_iter(problem.subtasks().into_iter().cloned());
        let is_scored = |at: &usize| subtasks.iter().any(|it| it.tests.contains(at));
        let unscored = Vec::from_iter((0..problem.tests.len()).filter(|at| !is_scored(at)));
        if !unscored.is_empty() {
            subtasks.push(Group::worth("unscored", 0.0, Aggregate::Min, &unscored));
        }
        let worth_settings = |worth: f64| match needs_points {
            true => format!("accept_score: {worth}\noutput_validator_flags: \"{worth}\"\n"),
            false => format!("accept_score: {worth}\n"),
        };
        let mut groups = Vec::new();
        for (position, subtask) in subtasks.iter().enumerate() {
            let folder = format!(
                "data/secret/{}",
                numbered(position, subtasks.len(), &subtask.name)
            );
            let needs_all = subtask.rule.aggregate == Aggregate::Min;
            if !needs_all && !subtask.depends_on.is_empty() {
                return Err(refusal(
                    "a subtask that adds up its tests and also depends on another",
                ));
            }
            let rule = match subtask.rule.aggregate {
                Aggregate::Min => "on_reject: break\ngrader_flags: min",
                Aggregate::Max => "grader_flags: max first_error accept_if_any_accepted",
                _ => "grader_flags: sum first_error accept_if_any_accepted",
            };
            let worths = worths(problem, subtask);
            let tests = Vec::from_iter(worths.keys().copied());
            let mut settings = format!("{rule}\nrange: 0 {}\n", subtask.points);
            let first = worths.values().next().copied().unwrap_or(0.0);
            if worths.values().all(|it| *it == first) {
                settings += &worth_settings(first);
                self.add_cases(&folder, &tests)?;
            } else {
                for (position, (&at, &worth)) in worths.iter().enumerate() {
                    let own = format!("{folder}/{}", numbered(position, tests.len(), "test"));
                    self.add_settings(&own, format!("{}range: 0 {worth}\n", worth_settings(worth)));
                    self.add_cases(&own, &[at])?;
                }
            }
            self.add_settings(&folder, settings);
            groups.push(ExportedGroup { tests, needs_all });
        }
        Ok(groups)
    }

    fn add_settings(&mut self, folder: &str, text: String) {
        if !text.is_empty() {
            (self.bundle).add(format!("{folder}/testdata.yaml"), BundleEntry::Text(text));
        }
    }

    fn add_cases(&mut self, folder: &str, tests: &[usize]) -> Result<()> {
        let problem = self.problem;
        for &at in tests {
            let test = &problem.tests[at];
            let name = numbered(at, problem.tests.len(), &test.name);
            let [input, answer] = entries(problem, test, problem.has_answers())?;
            self.bundle.add(format!("{folder}/{name}.in"), input);
            self.bundle.add(format!("{folder}/{name}.ans"), answer);
        }
        Ok(())
    }
}

/// By position, the subtask's own tests and all that it depends on.
fn worths(problem: &Problem, subtask: &Group) -> BTreeMap<usize, f64> {
    let mut worths = BTreeMap::from_iter(
        subtask
            .tests
            .iter()
            .copied()
            .zip(subtask.members.iter().map(Member::worth)),
    );
    let mut is_added = vec![false; problem.subtasks().len()];
    let mut waiting = subtask.depends_on.clone();
    while let Some(next) = waiting.pop() {
        if !std::mem::replace(&mut is_added[next], true) {
            waiting.extend(&problem.subtasks()[next].depends_on);
            for &at in &problem.subtasks()[next].tests {
                worths.entry(at).or_insert(subtask.points);
            }
        }
    }
    worths
}

/// The number keeps the order, which is lexicographic on Kattis.
fn numbered(position: usize, count: usize, name: &str) -> String {
    let width = count.to_string().len();
    format!(
        "{:0width$}-{}",
        position + 1,
        safe_name(name).replace('.', "_")
    )
}
