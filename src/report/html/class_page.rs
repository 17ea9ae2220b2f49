//! The teacher's report on a class.

use std::io::{self, Write};

use askama::Template;

use super::chart::{self, Bar};
use super::details::Details;
use super::evidence::standing_in_words;
use super::{VERSION, policy_for};
use crate::grade::{Gradebook, Mention, Student, concerns};
use crate::judge::Judgement;
use crate::text::printable_line;
use crate::units::{counted, one_decimal};
use crate::verdict::Verdict;
use crate::warning::{self, Warning};

const STYLE: &str = concat!(
    include_str!("../../../templates/work.css"),
    include_str!("../../../templates/report.css")
);
const SCRIPT: &str = concat!(
    include_str!("../../../templates/work.js"),
    include_str!("../../../templates/report.js")
);

/// The verdicts that a test can get, each with its sign in the grid.
const SIGNS: [(Verdict, char); 9] = [
    (Verdict::Accepted, '·'),
    (Verdict::WrongAnswer, 'W'),
    (Verdict::PresentationError, 'P'),
    (Verdict::PartialCredit, '½'),
    (Verdict::TimeLimit, 'T'),
    (Verdict::MemoryLimit, 'M'),
    (Verdict::OutputLimit, 'O'),
    (Verdict::RuntimeError, 'R'),
    (Verdict::JudgeError, 'J'),
];

pub fn write(book: &Gradebook, out: &mut dyn Write) -> io::Result<()> {
    let settled = Vec::from_iter(book.students.iter().filter_map(Student::score));
    let max_score = book.students.first().map_or(0.0, Student::max_score);
    let page = ClassPage {
        book,
        policy: policy_for(STYLE, Some(SCRIPT)),
        bars: chart::bars(&settled, max_score),
        max_score,
        settled,
        warnings: warning::all(),
        details: Details(book),
    };
    page.write_into(out)
}

#[derive(Template)]
#[template(path = "report.html", whitespace = "minimize")]
struct ClassPage<'a> {
    book: &'a Gradebook,
    policy: String,
    /// The totals that are final, best first.
    settled: Vec<f64>,
    max_score: f64,
    bars: Vec<Bar>,
    /// They went to stderr as they arose, which a reader of the report never sees.
    warnings: Vec<Warning>,
    details: Details<'a>,
}

impl ClassPage<'_> {
    fn title(&self) -> String {
        let names: Vec<&str> = self.book.problems.iter().map(|it| &*it.name).collect();
        printable_line(&names.join(", "))
    }

    fn mean(&self) -> f64 {
        self.settled.iter().sum::<f64>() / self.settled.len() as f64
    }

    fn median(&self) -> f64 {
        let ranked = &self.settled;
        (ranked[(ranked.len() - 1) / 2] + ranked[ranked.len() / 2]) / 2.0
    }

    fn submissions(&self, problem: usize) -> impl Iterator<Item = &Judgement> {
        let students = self.book.students.iter();
        students.map(move |student| &student.work[problem].submission)
    }

    /// How often each verdict or status was given, with one submission that got it.
    fn tally(&self, problem: usize) -> Vec<(&Judgement, usize)> {
        let mut all = Vec::from_iter(self.submissions(problem));
        all.sort_by_key(|it| it.standing());
        let alike = all.chunk_by(|a, b| a.standing() == b.standing());
        let mut tally = Vec::from_iter(alike.map(|it| (it[0], it.len())));
        tally.sort_by_key(|&(it, count)| (!it.is_accepted(), std::cmp::Reverse(count)));
        tally
    }

    /// The signs that a problem's grid has.
    fn legend(&self, problem: usize) -> impl Iterator<Item = (Verdict, char)> {
        SIGNS.into_iter().filter(move |&(verdict, _)| {
            let mut tests = self.submissions(problem).flat_map(|it| &it.tests);
            tests.any(|test| test.outcome.verdict == verdict)
        })
    }

    /// The percentage who pass a test, of those who have a mark for its problem.
    fn pass_rate(&self, problem: usize, test: usize) -> Option<usize> {
        let work = self.book.students.iter().map(|it| &it.work[problem]);
        let settled = work.filter(|it| it.mark().is_some());
        let results = (settled.clone()).filter_map(|it| it.submission.tests.get(test));
        let passes = results.filter(|it| it.outcome.verdict.is_accepted());
        (100 * passes.count()).checked_div(settled.count())
    }
}

fn count(mentions: &[Mention]) -> usize {
    mentions.iter().map(|it| it.work.len()).sum()
}

fn sign(verdict: &Verdict) -> char {
    let found = SIGNS.iter().find(|(it, _)| it == verdict);
    found.map_or('?', |&(_, sign)| sign)
}
