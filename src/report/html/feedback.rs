//! The page that one student gets back.
//!
//! The template sees only a `Section`, and what a student must not see never gets into one. A program
//! can spell its input out in its output, its stderr, its exit code, or even its time and memory,
//! so all that is kept of a secret test is the verdict.

use std::fs;
use std::path::Path;

use askama::Template;

use super::evidence::{self, Fact, short_name, source_text};
use super::{VERSION, page_folder, policy_for};
use crate::error::{Error, Result};
use crate::grade::{Gradebook, Graded, GradedProblem, Student};
use crate::judge::{Status, TestResult};
use crate::report::file_names::file_stems;
use crate::report::points;
use crate::text::{listed, printable_line};
use crate::verdict::Verdict;
use crate::warning::{About, warn};

const STYLE: &str = include_str!("../../../templates/work.css");
/// In bytes, for each problem. Past it, the failed tests are shown by their starts.
const MOST_WHOLE_TEXT: usize = 1 << 20;

/// One page that cannot be written does not stop the rest.
pub fn write_all(book: &Gradebook, folder: &Path) -> Result<()> {
    fs::create_dir_all(folder).map_err(|cause| Error::unwritable(folder.display(), &cause))?;
    let pages = file_stems(&book.students).into_iter();
    let pages = Vec::from_iter(pages.map(|(student, stem)| (student, stem + ".html")));
    let mut unwritten = Vec::new();
    let mut first_error = None;
    for (student, name) in &pages {
        let page = page(&book.problems, student).to_string();
        if let Err(error) = page_folder::write_page(folder, name, &page) {
            unwritten.push(name);
            first_error.get_or_insert(error);
        }
    }
    if unwritten.len() > 1 {
        let message = format!("these pages were not written: {}", listed(&unwritten, 10));
        warn(About::Class, message);
    }
    page_folder::remove_stale_pages(folder, &pages.iter().map(|it| &*it.1).collect())?;
    first_error.map_or(Ok(()), Err)
}

fn page<'a>(problems: &[GradedProblem], student: &'a Student) -> FeedbackPage<'a> {
    let work = problems.iter().zip(&student.work);
    FeedbackPage {
        policy: policy_for(STYLE, None),
        name: printable_line(&student.person.name),
        total: student.score().map(|it| points(it, student.max_score())),
        sections: work.map(|(problem, work)| section(problem, work)).collect(),
    }
}

#[derive(Template)]
#[template(path = "feedback.html", whitespace = "minimize")]
struct FeedbackPage<'a> {
    policy: String,
    name: String,
    total: Option<String>,
    sections: Vec<Section<'a>>,
}

/// One problem.
#[derive(Default)]
struct Section<'a> {
    problem: String,
    standing: &'static str,
    result: String,
    facts: Vec<Fact>,
    /// Of an input that stress found.
    stress: Vec<Fact>,
    /// These, and those that passed, are not secret.
    failed: Vec<(&'a TestResult, Vec<Fact>)>,
    secret: Vec<Verdict>,
    passed: Vec<&'a TestResult>,
    /// Each one's name and text.
    sources: Vec<(String, String)>,
}

fn section<'a>(problem: &GradedProblem, work: &'a Graded) -> Section<'a> {
    let it = &work.submission;
    let source = |file| (printable_line(&short_name(file)), source_text(work, file));
    let mut section = Section {
        problem: printable_line(&problem.name),
        standing: it.standing(),
        result: evidence::result(work),
        sources: work.files.iter().map(source).collect(),
        ..Section::default()
    };
    // Why the judge failed is the teacher's business, and may quote any test.
    if work.mark().is_none() {
        section.result = "Not graded yet".to_owned();
        if it.status == Status::Ambiguous {
            section.result += ": more than one of your files could be the program";
        }
        return section;
    }
    let instability = (work.instability.as_ref()).map_or("", |it| it.cause.words());
    let notes = it.error.as_ref().map_or(&it.notes[..], |_| &[]);
    section.facts = evidence::of_submission(work, instability, notes);
    section.stress = evidence::of_counterexample(work).unwrap_or_default();
    let mut room = MOST_WHOLE_TEXT;
    for (test, result) in problem.tests.iter().zip(&it.tests) {
        match result.outcome.verdict {
            verdict if test.is_secret => section.secret.push(verdict),
            Verdict::Accepted => section.passed.push(result),
            _ => {
                let whole = test.whole.each_ref().map(|text| {
                    let text = text.as_deref().filter(|it| it.len() <= room)?;
                    room -= text.len();
                    Some(text)
                });
                let facts = evidence::of_failure(work, result, whole);
                section.failed.push((result, facts));
            }
        }
    }
    section
}

/// The class that colours a line of a diff.
fn diff_class(line: &str) -> &'static str {
    match line.get(..2) {
        Some("- ") => "wanted",
        Some("+ ") => "unwanted",
        _ => "",
    }
}
