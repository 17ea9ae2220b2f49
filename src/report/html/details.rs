//! What the class's page shows when a student's work is opened, as JSON for its script.
//!
//! Every text but a source is a position in one list, so that an input or a diff that a whole class
//! shares is stored once.

use std::borrow::Cow;
use std::collections::HashMap;
use std::fmt::{self, Display, Formatter};

use serde_json::{Value, json};

use super::evidence::{self, Fact};
use crate::grade::{Gradebook, Graded, GradedProblem, GradedTest};
use crate::judge::TestResult;
use crate::text::printable_line;

/// Safe inside a `<script>` element.
pub struct Details<'a>(pub &'a Gradebook);

impl Display for Details<'_> {
    fn fmt(&self, out: &mut Formatter) -> fmt::Result {
        let mut texts = Texts::default();
        out.write_str("{\"problems\":")?;
        write_list(out, self.0.problems.iter().map(problem))?;
        out.write_str(",\"work\":")?;
        write_list(out, self.0.all_work().map(|(_, it)| texts.work(it)))?;
        out.write_str(",\"texts\":")?;
        write_list(out, texts.in_order().map(Value::from))?;
        out.write_str("}")
    }
}

fn write_list(out: &mut Formatter, items: impl Iterator<Item = Value>) -> fmt::Result {
    out.write_str("[")?;
    for (position, item) in items.enumerate() {
        out.write_str(if position == 0 { "" } else { "," })?;
        out.write_str(&item.to_string().replace('<', "\\u003c"))?;
    }
    out.write_str("]")
}

fn problem(problem: &GradedProblem) -> Value {
    let test = |it: &GradedTest| {
        let files = [&it.input].into_iter().chain(&it.answer);
        let files = Vec::from_iter(files.map(|path| printable_line(path))).join("\n");
        json!({"name": printable_line(&it.name), "files": files, "secret": it.is_secret})
    };
    let tests = Value::from_iter(problem.tests.iter().map(test));
    json!({"name": printable_line(&problem.name), "tests": tests})
}

#[derive(Default)]
struct Texts<'a>(HashMap<Cow<'a, str>, usize>);

impl<'a> Texts<'a> {
    fn add(&mut self, text: impl Into<Cow<'a, str>>) -> usize {
        let next = self.0.len();
        *self.0.entry(text.into()).or_insert(next)
    }

    fn in_order(self) -> impl Iterator<Item = Cow<'a, str>> {
        let mut texts = Vec::from_iter(self.0);
        texts.sort_unstable_by_key(|&(_, position)| position);
        texts.into_iter().map(|(text, _)| text)
    }

    /// A label, its text, the next label and so on.
    fn facts<'b>(
        &mut self,
        work: &Graded,
        facts: impl IntoIterator<Item = Fact<'b>>,
    ) -> Vec<usize> {
        let given = evidence::shown(work, facts).into_iter();
        (given.flat_map(|(label, text)| [self.add(label), self.add(text)])).collect()
    }

    fn work(&mut self, work: &'a Graded) -> Value {
        let it = &work.submission;
        let instability = work.instability.as_ref().map(ToString::to_string);
        let for_the_teacher = [
            ("unstable", instability.unwrap_or_default().into()),
            (
                if work.mark().is_some() {
                    "notes"
                } else {
                    "reason"
                },
                it.notes.join("\n").into(),
            ),
        ];
        let sources = (work.files.iter()).map(|file| {
            [
                printable_line(&file.to_string()),
                evidence::listing(work, file),
            ]
        });
        let found = work.counterexample.as_ref();
        json!({
            "standing": it.standing(),
            "result": evidence::result(work),
            "facts": self.facts(work, for_the_teacher.into_iter().chain(evidence::of_submission(work))),
            "stress": found.map(|it| self.facts(work, evidence::of_counterexample(it))),
            "tests": Value::from_iter(it.tests.iter().map(|test| self.test(work, test))),
            "sources": Vec::from_iter(sources),
        })
    }

    /// Verdict, time and memory; for a failure, then its facts.
    fn test(&mut self, work: &Graded, test: &'a TestResult) -> Vec<usize> {
        let outcome = &test.outcome;
        let mut fields = vec![self.add(outcome.verdict.code())];
        fields.extend(outcome.time_and_memory().map(|it| self.add(it)));
        if !outcome.verdict.is_accepted() {
            fields.extend(self.facts(work, evidence::of_failure(test, [None; 2])));
        }
        fields
    }
}
