//! Looks at all of a submission's outputs together, to tell its wording from its answers.
//!
//! Under the `answers` rule that decides the verdicts. Under another it only notes which failures
//! the rule would forgive.

use crate::compare::Comparison;
use crate::compare::answers::{self, AnswerKey, Printed};
use crate::error::{Error, Result};
use crate::files::Content;
use crate::judge::case::{Case, cleaned_answer};
use crate::judge::{TestResult, Trial};
use crate::problem::{Problem, Test};
use crate::units::{KB, show_size};
use crate::verdict::Verdict::{Accepted, PresentationError, WrongAnswer};

const LONGEST_JUDGED: u64 = 64 * KB;
/// A note is not worth the time that longer texts take.
const LONGEST_NOTED: u64 = KB;

pub struct Wording {
    key: AnswerKey,
    pub decides: bool,
    longest: u64,
}

impl Wording {
    /// `None` where it cannot be told, which is an error if the rule needs it.
    pub fn of(problem: &Problem, tests: &[&Test]) -> Result<Option<Self>> {
        let checking = &problem.checking;
        if checking.checker.is_some() || checking.interactor.is_some() {
            return Ok(None);
        }
        let decides = matches!(checking.comparison, Comparison::Answers(_));
        let longest = match decides {
            true => LONGEST_JUDGED,
            false => LONGEST_NOTED,
        };
        let read = |test: &&Test| {
            let answer = test.answer.as_ref()?.read(longest).ok()?;
            let answer = cleaned_answer(problem, answer.into()).ok()?;
            answer.head(u64::MAX).ok()
        };
        let answers = tests.iter().map(read).collect::<Option<Vec<_>>>();
        let key = answers.and_then(|it| AnswerKey::new(checking.comparison.token_rules(), &it));
        if decides && key.is_none() {
            return Err(Error::usage(format!(
                "--compare answers cannot tell wording from answers without two tests whose answers \
                 differ, and none over {}; add such tests, or use --compare numbers or tokens",
                show_size(longest)
            )));
        }
        Ok(key.map(|key| Self {
            key,
            decides,
            longest,
        }))
    }

    /// What there is to read of a run that ended well.
    pub fn printed(&self, test: usize, case: &Case, trial: &Trial) -> Option<Printed> {
        let start = |text: &Content| text.head(self.longest).ok();
        let verdict = trial.outcome.verdict;
        let was_compared = matches!(verdict, Accepted | WrongAnswer | PresentationError);
        (was_compared && trial.output.len() <= self.longest).then_some(())?;
        Some(Printed {
            test,
            input: start(&case.input)?,
            output: start(&trial.output)?,
        })
    }

    pub fn weigh(&self, printed: &[Printed], results: &mut [TestResult]) {
        let is_wrong = |it: &TestResult| it.outcome.verdict == WrongAnswer;
        if !results.iter().any(is_wrong) {
            return;
        }
        for (printed, fault) in printed.iter().zip(answers::faults(&self.key, printed)) {
            let outcome = match results.get_mut(printed.test) {
                Some(result) if is_wrong(result) => &mut result.outcome,
                _ => continue,
            };
            outcome.only_wording = fault.is_none();
            if self.decides {
                if fault.is_none() {
                    outcome.verdict = Accepted;
                    outcome.credit = 1.0;
                }
                outcome.message = fault.unwrap_or_default();
                outcome.diff.clear();
            }
        }
    }
}
