//! The page that one student gets back.
//!
//! The template sees only a `Sheet`, and what a student must not see never gets into one. A program
//! can spell its input out in its output, its stderr, its exit code, or even its time and memory,
//! so all that is kept of a secret test is the verdict.

use std::fs;
use std::path::Path;

use askama::Template;

use super::evidence::{self, Fact, shown};
use super::{VERSION, page_folder, policy};
use crate::error::{Error, Result};
use crate::grade::{Gradebook, Graded, GradedProblem, Student};
use crate::judge::{Status, TestResult};
use crate::report::file_names::file_stems;
use crate::report::points;
use crate::text::printable_line;
use crate::verdict::Verdict;

const STYLE: &str = include_str!("../../../templates/work.css");
/// In bytes, for each problem. Past it, the failed tests are shown by their starts.
const MOST_WHOLE_TEXT: usize = 1 << 20;

/// One page that cannot be written does not stop the rest.
pub fn write_all(book: &Gradebook, folder: &Path) -> Result<()> {
    fs::create_dir_all(folder).map_err(|cause| Error::unwritable(folder.display(), &cause))?;
    let pages = file_stems(&book.students).into_iter();
    let pages = Vec::from_iter(pages.map(|(student, stem)| (student, stem + ".html")));
    let written = Vec::from_iter(pages.iter().map(|(student, name)| {
        page_folder::write_page(folder, name, &page(&book.problems, student).to_string())
    }));
    page_folder::remove_stale_pages(folder, &pages.iter().map(|it| &*it.1).collect())?;
    written.into_iter().collect()
}

fn page(problems: &[GradedProblem], student: &Student) -> FeedbackPage {
    let sheets = problems.iter().zip(&student.work);
    FeedbackPage {
        policy: policy::allowing_only(STYLE, None),
        name: printable_line(&student.name),
        total: student.score().map(|it| points(it, student.max_score())),
        sheets: sheets.map(|(problem, work)| sheet(problem, work)).collect(),
    }
}

#[derive(Template)]
#[template(path = "feedback.html", whitespace = "minimize")]
struct FeedbackPage {
    policy: String,
    name: String,
    total: Option<String>,
    sheets: Vec<Sheet>,
}

/// One problem. Every text is safe to show.
#[derive(Default)]
struct Sheet {
    problem: String,
    standing: &'static str,
    result: String,
    facts: Vec<Fact<'static>>,
    /// Of an input that stress found.
    stress: Vec<Fact<'static>>,
    failed: Vec<OpenTest>,
    secret: Vec<Verdict>,
    passed: Vec<OpenTest>,
    /// Each one's name and text.
    sources: Vec<(String, String)>,
}

struct OpenTest {
    name: String,
    verdict: Verdict,
    time: String,
    memory: String,
    facts: Vec<Fact<'static>>,
}

fn sheet(problem: &GradedProblem, work: &Graded) -> Sheet {
    let it = &work.submission;
    let source = |file| {
        (
            printable_line(&evidence::short_name(file)),
            evidence::listing(work, file),
        )
    };
    let mut sheet = Sheet {
        problem: printable_line(&problem.name),
        standing: it.standing(),
        result: evidence::result(work),
        sources: work.files.iter().map(source).collect(),
        ..Sheet::default()
    };
    // Why the judge failed is the teacher's business, and may quote any test.
    if work.mark().is_none() {
        sheet.result = match it.status {
            Status::Ambiguous => "Not graded yet: more than one of your files could be the program",
            _ => "Not graded yet",
        }
        .to_owned();
        return sheet;
    }
    let instability = (work.instability.as_ref()).map_or("", |it| it.cause.words());
    let notes = it.error.is_none().then(|| it.notes.join("\n"));
    let remarks = [
        ("unstable", instability.into()),
        ("notes", notes.unwrap_or_default().into()),
    ];
    sheet.facts = shown(
        work,
        remarks.into_iter().chain(evidence::of_submission(work)),
    );
    let stress = work.counterexample.iter();
    sheet.stress = shown(work, stress.flat_map(evidence::of_counterexample));
    let mut room = MOST_WHOLE_TEXT;
    for (test, result) in problem.tests.iter().zip(&it.tests) {
        match result.outcome.verdict {
            verdict if test.is_secret => sheet.secret.push(verdict),
            Verdict::Accepted => sheet.passed.push(open_test(result, Vec::new())),
            _ => {
                let whole = test.whole.each_ref().map(|text| {
                    let text = text.as_deref().filter(|it| it.len() <= room)?;
                    room -= text.len();
                    Some(text)
                });
                let facts = shown(work, evidence::of_failure(result, whole));
                sheet.failed.push(open_test(result, facts));
            }
        }
    }
    sheet
}

fn open_test(test: &TestResult, facts: Vec<Fact<'static>>) -> OpenTest {
    let [time, memory] = test.outcome.time_and_memory();
    OpenTest {
        name: printable_line(&test.name),
        verdict: test.outcome.verdict,
        time,
        memory,
        facts,
    }
}

/// The class that colours a line of a diff.
fn diff_class(line: &str) -> &'static str {
    match line.get(..2) {
        Some("- ") => "wanted",
        Some("+ ") => "unwanted",
        _ => "",
    }
}
