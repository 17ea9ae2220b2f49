//! The results of a class, as every report reads them.

use super::stability::Instability;
use crate::compile::Source;
use crate::files::{Content, Location};
use crate::judge::{Judgement, Status};
use crate::roster::{CourseId, Leftover, Person, Unmatched};
use crate::stress::Counterexample;
use crate::text::printable_line;
use crate::units::{KB, counted};
use crate::verdict::Verdict;

const LONGEST_WHOLE_TEXT: u64 = 64 * KB;

pub struct Gradebook {
    pub problems: Vec<GradedProblem>,
    /// Best first, and then the unsettled.
    pub students: Vec<Student>,
    /// Files that are nobody's submission.
    pub unmatched: Vec<Unmatched>,
    /// What the results suggest about the problems themselves.
    pub advice: Vec<String>,
    /// The seed, if accepted submissions were stressed.
    pub stress_seed: Option<u64>,
}

pub struct GradedProblem {
    pub name: String,
    pub tests: Vec<GradedTest>,
}

pub struct GradedTest {
    pub name: String,
    /// The paths of its files.
    pub input: String,
    pub answer: Option<String>,
    /// Students are told its verdict, and nothing else.
    pub is_secret: bool,
    /// Its input and its answer, if it is not secret, someone failed it, and they are short enough.
    pub whole: [Option<String>; 2],
}

pub struct Student {
    pub person: Person,
    pub has_namesake: bool,
    pub is_late: bool,
    /// Equal totals share a rank. An unsettled total has none.
    pub rank: Option<usize>,
    /// One for each problem, in order.
    pub work: Vec<Graded>,
}

#[derive(Default)]
pub struct Graded {
    pub submission: Judgement,
    /// What was built, if anything was.
    pub source: Option<Source>,
    /// The student's own sources and headers; for an ambiguous submission, the candidates.
    pub files: Vec<Location>,
    /// All that the build read, the teacher's files included.
    pub files_read: Vec<Location>,
    pub instability: Option<Instability>,
    pub counterexample: Option<Counterexample>,
}

/// The text, if a page can give all of it.
pub fn whole_text(content: &Content) -> Option<String> {
    let (text, is_cut) = content.preview(LONGEST_WHOLE_TEXT).ok()?;
    (!is_cut && !text.is_empty()).then(|| text.strip_suffix('\n').unwrap_or(&text).to_owned())
}

impl Graded {
    /// The score, unless it waits on the teacher: to choose a file, or to mend the judge.
    pub fn mark(&self) -> Option<f64> {
        let it = &self.submission;
        let is_open = matches!(it.status, Status::Skipped | Status::Ambiguous)
            || it.verdict == Some(Verdict::JudgeError);
        (!is_open).then_some(it.score)
    }

    /// The files that an ambiguous submission could be.
    pub fn candidates(&self) -> Vec<String> {
        let is_ambiguous = self.submission.status == Status::Ambiguous;
        let files = self.files.iter().filter(|_| is_ambiguous);
        files.map(ToString::to_string).collect()
    }
}

impl Student {
    /// The name, safe to show, and with the id where it takes that to tell two students apart.
    pub fn label(&self) -> String {
        let name = printable_line(&self.person.name);
        match self.id_worth_showing().filter(|_| self.has_namesake) {
            Some(id) => format!("{name} #{}", printable_line(id)),
            None => name,
        }
    }

    pub fn id(&self) -> Option<&str> {
        self.person.id.as_ref().map(CourseId::text)
    }

    /// The id, unless it only repeats the name, as a GitHub login does.
    pub fn id_worth_showing(&self) -> Option<&str> {
        self.id().filter(|id| *id != self.person.name)
    }

    /// The total, once no problem waits on the teacher.
    pub fn score(&self) -> Option<f64> {
        let sum = self.work.iter().map(Graded::mark).sum::<Option<f64>>()?;
        // Rounded, so that equal totals tie in whatever order they were added.
        Some((sum * 1e6).round() / 1e6)
    }

    pub fn max_score(&self) -> f64 {
        self.work.iter().map(|it| it.submission.max_score).sum()
    }

    pub fn is_settled(&self) -> bool {
        self.score().is_some()
    }

    /// A student who handed nothing in has a 0, but was not graded.
    pub fn is_graded(&self) -> bool {
        let is_judged = |it: &Graded| it.submission.status == Status::Judged;
        self.is_settled() && self.work.iter().any(is_judged)
    }
}

impl Gradebook {
    /// Each submission with its student.
    pub fn all_work(&self) -> impl Iterator<Item = (&Student, &Graded)> {
        let students = self.students.iter();
        students.flat_map(|student| student.work.iter().map(move |work| (student, work)))
    }

    pub fn not_graded(&self) -> usize {
        self.students.iter().filter(|it| !it.is_graded()).count()
    }

    /// The unmatched files that might be somebody's work.
    pub fn suspect_files(&self) -> Vec<String> {
        let suspect = (self.unmatched.iter()).filter(|(_, kind)| *kind != Leftover::Accessory);
        Vec::from_iter(suspect.map(|(file, _)| printable_line(&file.to_string())))
    }

    /// `2 of 6 students, and 1 file of no known student`, unless everything was graded.
    pub fn left_out(&self) -> Option<String> {
        let mut parts = Vec::new();
        if let count @ 1.. = self.not_graded() {
            let class = counted(self.students.len(), "student");
            parts.push(format!("{count} of {class}"));
        }
        let ownerless = (self.unmatched.iter()).filter(|(_, kind)| *kind == Leftover::Ownerless);
        if let count @ 1.. = ownerless.count() {
            parts.push(format!("{} of no known student", counted(count, "file")));
        }
        (!parts.is_empty()).then(|| parts.join(", and "))
    }
}
