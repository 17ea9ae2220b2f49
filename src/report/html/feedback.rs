//! The page that one student gets back.
//!
//! The template sees only a `Sheet`, and what a student must not see never gets into one. A program
//! can spell its input out in its output, its stderr, its exit code, or even its time and memory,
//! so all that is kept of a secret test is the verdict.

use std::fs;
use std::io::{self, Write};
use std::path::Path;

use askama::Template;

use super::evidence::{self, Fact};
use super::page_names::page_names;
use super::{VERSION, policy};
use crate::error::{Error, Result};
use crate::files::{Location, write_whole};
use crate::grade::{Gradebook, Graded, GradedProblem, Student};
use crate::judge::{Status, TestResult};
use crate::report::points;
use crate::text::{printable, printable_line};
use crate::verdict::Verdict;

const STYLE: &str = include_str!("../../../templates/work.css");

pub fn write_all(book: &Gradebook, folder: &Path) -> Result<()> {
    fs::create_dir_all(folder).map_err(|cause| Error::unwritable(folder.display(), &cause))?;
    for (student, name) in page_names(&book.students) {
        write_whole(&folder.join(name), |out| {
            write(&book.problems, student, out)
        })?;
    }
    Ok(())
}

fn write(problems: &[GradedProblem], student: &Student, out: &mut dyn Write) -> io::Result<()> {
    let sheets = problems.iter().zip(&student.work);
    let page = FeedbackPage {
        policy: policy::allowing_only(STYLE, None),
        name: printable_line(&student.name),
        total: student.score().map(|it| points(it, student.max_score())),
        sheets: sheets.map(|(problem, work)| sheet(problem, work)).collect(),
    };
    page.write_into(out)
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
    let source = |file| (printable_line(&short_name(file)), evidence::listing(file));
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
    for (test, result) in problem.tests.iter().zip(&it.tests) {
        match result.outcome.verdict {
            verdict if test.is_secret => sheet.secret.push(verdict),
            Verdict::Accepted => sheet.passed.push(open_test(work, result)),
            _ => sheet.failed.push(open_test(work, result)),
        }
    }
    sheet
}

fn open_test(work: &Graded, test: &TestResult) -> OpenTest {
    let [time, memory] = test.outcome.time_and_memory();
    OpenTest {
        name: printable_line(&test.name),
        verdict: test.outcome.verdict,
        time,
        memory,
        facts: shown(work, evidence::of_failure(test)),
    }
}

/// The teacher's folders are left out of the paths in a compiler's or a runtime's words.
fn shown<'a>(work: &Graded, facts: impl IntoIterator<Item = Fact<'a>>) -> Vec<Fact<'static>> {
    let shorten =
        |text: String, file: &Location| text.replace(&file.to_string(), &short_name(file));
    let given = facts.into_iter().filter(|(_, text)| !text.is_empty());
    let shortened =
        given.map(|(label, text)| (label, work.files.iter().fold(text.into(), shorten)));
    (shortened.map(|(label, text)| (label, printable(&text).into()))).collect()
}

fn short_name(file: &Location) -> String {
    let path = file.to_string();
    path.rsplit('/').next().unwrap_or(&path).to_owned()
}

/// The class that colours a line of a diff.
fn diff_class(line: &str) -> &'static str {
    match line.get(..2) {
        Some("- ") => "wanted",
        Some("+ ") => "unwanted",
        _ => "",
    }
}
