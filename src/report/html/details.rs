//! What the class's page shows when a student's work is opened, as JSON for its script.
//!
//! Every text but a source is a position in one list, so that an input or a diff that a whole class
//! shares is stored once.

use std::collections::HashMap;
use std::fmt::{self, Display, Formatter};

use serde_json::{Value, json};

use super::evidence::{self, Fact, source_text};
use crate::files::Location;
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
        let mut texts = Vec::from_iter(texts.0);
        texts.sort_unstable_by_key(|&(_, position)| position);
        write_list(out, texts.into_iter().map(|(text, _)| text.into()))?;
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

/// Each text, and its position.
#[derive(Default)]
struct Texts(HashMap<String, usize>);

impl Texts {
    fn add(&mut self, text: String) -> usize {
        let next = self.0.len();
        *self.0.entry(text).or_insert(next)
    }

    /// A label, its text, the next label and so on.
    fn facts(&mut self, facts: Vec<Fact>) -> Vec<usize> {
        let texts = facts.into_iter().flat_map(|(label, it)| [label.into(), it]);
        texts.map(|it| self.add(it)).collect()
    }

    fn work(&mut self, work: &Graded) -> Value {
        let it = &work.submission;
        let instability = String::from_iter(work.instability.as_ref().map(ToString::to_string));
        let source = |file: &Location| [printable_line(&file.to_string()), source_text(work, file)];
        json!({
            "standing": it.standing(),
            "result": evidence::result(work),
            "facts": self.facts(evidence::of_submission(work, &instability, &it.notes)),
            "stress": evidence::of_counterexample(work).map(|it| self.facts(it)),
            "tests": Value::from_iter(it.tests.iter().map(|test| self.test(work, test))),
            "sources": Vec::from_iter(work.files.iter().map(source)),
        })
    }

    /// Verdict, time and memory; for a failure, then its facts.
    fn test(&mut self, work: &Graded, test: &TestResult) -> Vec<usize> {
        let mut fields = vec![self.add(test.outcome.verdict.to_string())];
        fields.extend(test.outcome.time_and_memory().map(|it| self.add(it)));
        if !test.outcome.verdict.is_accepted() {
            fields.extend(self.facts(evidence::of_failure(work, test, [None; 2])));
        }
        fields
    }
}
