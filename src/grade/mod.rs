//! Judges a class, and ranks it.
//!
//! What goes wrong with one student's work is recorded against that work, and the rest are still
//! graded. Only a fault of the problem, or Ctrl-C, stops the class.

mod book;
mod concern;
mod marking;
mod sheet;
mod stability;
mod stressing;

use std::collections::HashSet;
use std::path::Path;

use glob::Pattern;

use crate::error::{Error, Result};
use crate::judge::{Judgement, Machine, Status, Suite, pool};
use crate::roster::{self, Enrolment, HandedIn};
use crate::stress::{Plan, StressTest};
use crate::units::counted;
pub use book::{Gradebook, Graded, GradedProblem, GradedTest, Student, whole_text};
pub use concern::{FLAGGED, Mention, concerns};
pub use sheet::{Filling, Sheet};

/// A mistake is the class's if this many students make it, or one in this many.
const MANY_STUDENTS: usize = 3;
const MANY_ONE_IN: usize = 5;

pub struct Assignment<'a> {
    /// One for each problem.
    pub suites: &'a [Suite<'a>],
    /// Tests to keep from the students, besides those that the problems name.
    pub secret: &'a [Pattern],
    /// A stress test for each problem, if accepted work is to be stressed.
    pub stress: Option<(&'a [StressTest<'a>], Plan)>,
}

/// `class` is a folder or a zip.
pub fn grade(machine: &Machine, class: &Path, assignment: &Assignment) -> Result<Gradebook> {
    let suites = assignment.suites;
    check_secret_patterns(assignment)?;
    let loaded = Vec::from_iter(suites.iter().map(|suite| suite.judge.problem));
    let roster = roster::read(class, &loaded, &machine.compiler.languages)?;

    let mut students = mark_class(machine, suites, &roster.students)?;
    if let Some((stress_tests, plan)) = assignment.stress {
        stressing::stress(stress_tests, plan, &mut students)?;
    }
    rank(&mut students);

    // Only the build shows which headers are part of a program.
    let files = (students.iter().flat_map(|it| &it.work)).flat_map(|it| &it.files);
    let used: HashSet<&Path> = files.map(|it| it.path()).collect();
    let mut unmatched = roster.unmatched;
    unmatched.retain(|(file, _)| !used.contains(file.path()));

    let mut problems = Vec::new();
    let mut advice = Vec::new();
    for (at, suite) in suites.iter().enumerate() {
        let work = Vec::from_iter(students.iter().map(|it| &it.work[at].submission));
        problems.push(describe(suite, assignment.secret, &work)?);
        advice.extend(advise_on_wording(&suite.judge.problem.name, &work));
    }
    Ok(Gradebook {
        problems,
        students,
        unmatched,
        advice,
        stress_seed: assignment.stress.map(|(_, plan)| plan.seed),
    })
}

fn mark_class(machine: &Machine, suites: &[Suite], class: &[Enrolment]) -> Result<Vec<Student>> {
    let entries = class.iter().flat_map(|it| suites.iter().zip(&it.handed_in));
    let to_run = (entries.clone()).filter(|(_, it)| matches!(it, HandedIn::Program(_)));
    let steps = to_run.map(|(suite, _)| suite.tests.len() as u64);
    machine.begin("Grading", Some(steps.sum()));
    let jobs = pool::share(machine.jobs, class.len() * suites.len());
    let mark = |(suite, handed_in)| marking::mark(suite, handed_in, jobs);
    let mut work = pool::map(machine.jobs, entries, mark)?.into_iter();
    let mut students = Vec::new();
    for namesakes in class.chunk_by(|a, b| a.person.name == b.person.name) {
        students.extend(namesakes.iter().map(|it| Student {
            person: it.person.clone(),
            has_namesake: namesakes.len() > 1,
            is_late: it.is_late,
            rank: None,
            work: work.by_ref().take(suites.len()).collect(),
        }));
    }
    Ok(students)
}

/// A pattern that matches nothing is an error, since a slip in it would hand the tests out.
fn check_secret_patterns(assignment: &Assignment) -> Result<()> {
    let Assignment { suites, secret, .. } = assignment;
    let tests = || suites.iter().flat_map(|suite| &suite.tests);
    let is_idle = |pattern: &&Pattern| !tests().any(|test| pattern.matches(&test.name));
    if let (Some(pattern), Some(example)) = (secret.iter().find(is_idle), tests().next()) {
        return Err(Error::usage(format!(
            "--secret {:?} matches no test; write a test's name without its extension, as in {:?}",
            pattern.as_str(),
            example.name
        )));
    }
    Ok(())
}

fn describe(suite: &Suite, secret: &[Pattern], work: &[&Judgement]) -> Result<GradedProblem> {
    let problem = suite.judge.problem;
    let mut tests = Vec::new();
    for (at, test) in suite.tests.iter().enumerate() {
        let is_secret = problem.is_secret(test) || secret.iter().any(|it| it.matches(&test.name));
        let mut results = work.iter().filter_map(|it| it.tests.get(at));
        let is_shown = !is_secret && results.any(|it| !it.outcome.verdict.is_accepted());
        let case = is_shown.then(|| suite.case(at)).transpose()?;
        tests.push(GradedTest {
            name: test.name.clone(),
            input: test.input.to_string(),
            answer: test.answer.as_ref().map(ToString::to_string),
            is_secret,
            whole: case.map_or([None, None], |it| [&it.input, &it.answer].map(whole_text)),
        });
    }
    let name = problem.name.clone();
    Ok(GradedProblem { name, tests })
}

fn rank(students: &mut [Student]) {
    let order = |it: &Student| it.score().unwrap_or(f64::NEG_INFINITY);
    students.sort_by(|a, b| order(b).total_cmp(&order(a)));
    let mut ahead = 0;
    for tied in students.chunk_by_mut(|a, b| a.score() == b.score()) {
        (tied.iter_mut()).for_each(|it| it.rank = it.score().map(|_| ahead + 1));
        ahead += tied.len();
    }
}

/// One student's prompt is that student's mistake. Many students' are likelier the assignment's.
fn advise_on_wording(name: &str, work: &[&Judgement]) -> Option<String> {
    let judged = Vec::from_iter(work.iter().filter(|it| it.status == Status::Judged));
    let fails_by_wording = |it: &Judgement| {
        let by_wording = it.failures().filter(|test| test.outcome.only_wording);
        2 * by_wording.count() > it.failures().count()
    };
    let count = judged.iter().filter(|it| fails_by_wording(it)).count();
    let is_many = count >= MANY_STUDENTS || count > 0 && count * MANY_ONE_IN >= judged.len();
    is_many.then(|| {
        format!(
            "{name}: {count} of {} lost marks for extra text, such as a prompt, around the right \
             answer; to forgive that, grade again with --compare answers",
            counted(judged.len(), "submission")
        )
    })
}
