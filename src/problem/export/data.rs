//! The tests of an exported package. Each subtask is a group, with its own copies of its tests
//! and of those that it depends on, because Kattis's groups do not overlap.

use std::collections::BTreeMap;

use super::package::PackageFormat::{Domjudge, Kattis};
use super::package::{Package, quoted, refusal, safe_name, warn};
use crate::error::Result;
use crate::problem::{Aggregate, Group, Member, Problem};
use crate::spec::Range;

/// The older grader's settings for a group that keeps what its members earn.
const FORGIVING: &str = "on_reject: continue\ngrader_flags: first_error accept_if_any_accepted";
/// For a group that must be passed whole.
const STRICT: &str = "on_reject: break\ngrader_flags: min";
const UNSCORED: &str = "grader_flags: sum\naccept_score: 0\nrange: 0 0\n";

impl Package<'_, '_> {
    /// Gives the tests of each scored group, or else all as one, in the order of judging.
    pub fn add_tests(&mut self) -> Result<Vec<Vec<usize>>> {
        let problem = self.problem;
        for test in &problem.tests {
            if !problem.fits(test, &[])? {
                let cause = "does not fit the spec, so the package is invalid";
                warn(format!("{} {cause}", test.input));
            }
        }
        // An interactive problem's samples are dialogues, which its inputs would give away.
        let has_samples = problem.checking.interactor.is_none();
        let is_sample = |at: &usize| has_samples && problem.is_sample(&problem.tests[*at]);
        let (samples, secret): (Vec<_>, Vec<_>) = (0..problem.tests.len()).partition(is_sample);
        if samples.is_empty() {
            warn("the package has no samples; a test whose name starts with `sample` would be one");
        } else {
            let unscored = Some(self.newer_or("", UNSCORED)).filter(|_| self.is_scored());
            self.add_group("data/sample", unscored.unwrap_or(""), &[], None, &samples)?;
        }
        if !self.is_scored() {
            let secret = if secret.is_empty() { &samples } else { &secret };
            self.add_group("data/secret", "", &[], None, secret)?;
            return Ok(vec![[&samples[..], secret].concat()]);
        }
        let most = problem.max_score();
        let root = format!("on_reject: continue\ngrader_flags: ignore_sample\nrange: 0 {most}\n");
        self.add_settings("data", self.newer_or("", &root))?;
        let secret = self.newer_or(format!("max_score: {most}\n"), format!("{FORGIVING}\n"));
        self.add_settings("data/secret", &secret)?;
        let mut subtasks = problem.subtasks();
        let is_scored = |at: &usize| subtasks.iter().any(|it| it.tests.contains(at));
        let rest = Vec::from_iter((0..problem.tests.len()).filter(|at| !is_scored(at)));
        let unscored = Group::worth("unscored", 0.0, Aggregate::Min, &rest);
        subtasks.extend((!rest.is_empty()).then_some(&unscored));
        let add = |(position, subtask): (usize, &&Group)| {
            let name = numbered(position, subtasks.len(), &subtask.name);
            self.add_subtask(&format!("data/secret/{name}"), subtask)
        };
        subtasks.iter().enumerate().map(add).collect()
    }

    fn add_subtask(&mut self, folder: &str, subtask: &Group) -> Result<Vec<usize>> {
        let points = subtask.points;
        let aggregate = subtask.rule.aggregate;
        if aggregate != Aggregate::Min && !subtask.depends_on.is_empty() {
            let feature = "a subtask that adds up its tests and also depends on another";
            return Err(refusal(feature));
        }
        let worths = worths(self.problem, subtask);
        let tests = Vec::from_iter(worths.keys().copied());
        // The tests that it depends on need not keep to its ranges.
        let mut ranges = &subtask.ranges[..];
        for &at in tests.iter().filter(|it| !subtask.tests.contains(it)) {
            if !ranges.is_empty() && !self.problem.fits(&self.problem.tests[at], ranges)? {
                ranges = &[];
            }
        }
        let first = worths.values().next().copied().unwrap_or(0.0);
        let is_even = worths.values().all(|it| *it == first);
        let has_whole_points = is_even && aggregate != Aggregate::Max && points.fract() == 0.0;
        if self.format == Kattis && !has_whole_points {
            return Err(refusal("a subtask with fractional or uneven points"));
        }
        let (aggregation, flags) = match aggregate {
            Aggregate::Min if self.gives_points => ("min", STRICT.to_owned()),
            Aggregate::Min => ("pass-fail", STRICT.to_owned()),
            Aggregate::Max => ("", format!("{FORGIVING} max")),
            _ => ("sum", format!("{FORGIVING} sum")),
        };
        let newer = format!("max_score: {points}\nscore_aggregation: {aggregation}\n");
        let rule = self.newer_or(newer, format!("{flags}\nrange: 0 {points}\n"));
        // DOMjudge gives a group of tests its `accept_score` once, and only if all of them pass.
        if is_even && (self.format != Domjudge || aggregate == Aggregate::Min) {
            self.add_group(folder, &rule, ranges, Some(first), &tests)?;
            return Ok(tests);
        }
        self.add_settings(folder, &rule)?;
        for (position, (&at, &worth)) in worths.iter().enumerate() {
            let own = format!("{folder}/{}", numbered(position, tests.len(), "test"));
            let rule = format!("range: 0 {worth}\n");
            self.add_group(&own, &rule, ranges, Some(worth), &[at])?;
        }
        Ok(tests)
    }

    /// A folder of tests, each of which is `worth` the same.
    fn add_group(
        &mut self,
        folder: &str,
        rule: &str,
        ranges: &[Range],
        worth: Option<f64>,
        tests: &[usize],
    ) -> Result<()> {
        let problem = self.problem;
        let mut settings = rule.to_owned();
        if let Some(worth) = worth.filter(|_| self.format != Kattis) {
            settings += &format!("accept_score: {worth}\n");
        }
        let mut input = problem.inputs.validator_args.clone();
        input.extend(ranges.iter().map(Range::to_string));
        let output = match worth.filter(|_| self.gives_points) {
            Some(worth) => vec![worth.to_string()],
            // DOMjudge has them in `problem.yaml`.
            None if self.format == Domjudge => Vec::new(),
            None => self.output_validator_args(),
        };
        for (side, words) in [("input", input), ("output", output)] {
            let list = Vec::from_iter(words.iter().map(|it| quoted(it))).join(", ");
            settings += &match self.format {
                _ if words.is_empty() => continue,
                Kattis => format!("{side}_validator_args: [{list}]\n"),
                _ => format!("{side}_validator_flags: {}\n", quoted(&words.join(" "))),
            };
        }
        self.add_settings(folder, &settings)?;
        for &at in tests {
            let test = &problem.tests[at];
            let name = numbered(at, problem.tests.len(), &test.name);
            (self.bundle).add_test(problem, test, &format!("{folder}/{name}.ans"))?;
        }
        Ok(())
    }

    fn add_settings(&mut self, folder: &str, text: &str) -> Result<()> {
        let name = self.newer_or("test_group", "testdata");
        self.add_text(&format!("{folder}/{name}.yaml"), text)
    }
}

/// By position, the subtask's own tests and all that it depends on.
fn worths(problem: &Problem, subtask: &Group) -> BTreeMap<usize, f64> {
    let own = subtask.members.iter().map(Member::worth);
    let mut worths = BTreeMap::from_iter(subtask.tests.iter().copied().zip(own));
    let mut unvisited = Vec::from_iter(problem.subtasks().into_iter().map(Some));
    let mut waiting = subtask.depends_on.clone();
    while let Some(next) = waiting.pop() {
        if let Some(required) = unvisited[next].take() {
            waiting.extend(&required.depends_on);
            for &at in &required.tests {
                worths.entry(at).or_insert(subtask.points);
            }
        }
    }
    worths
}

/// The number keeps the order, which is lexicographic on Kattis.
fn numbered(position: usize, count: usize, name: &str) -> String {
    let width = count.to_string().len();
    let name = safe_name(name).replace('.', "_");
    format!("{:0width$}-{name}", position + 1)
}
