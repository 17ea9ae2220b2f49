//! Tries a problem's checker or interactor on outputs whose right verdict is known, before it is relied on.

use super::case::Case;
use super::checker::Checker;
use super::evidence::{WAY_OUT, accepts_anything};
use super::interactor::Interactor;
use super::prepared::Judge;
use super::runner::Start;
use super::suite::Suite;
use super::wrong_outputs::WRONG_OUTPUTS;
use crate::error::{Error, Result};
use crate::files::Content;
use crate::interrupt;
use crate::warning::{About, warn};

/// How many of the stored tests a checker is tried on.
const TRIAL_TESTS: usize = 3;

impl Judge<'_> {
    /// A checker for another judge's protocol may well run, and accept everything.
    pub(super) fn refuse_lenient_checker(&self) -> Result<()> {
        let Some(helper) = &self.problem.checking.checker else {
            return Ok(());
        };
        let (cases, mut checker) = (self.trial_cases()?, Checker::new(self, Start::Cold));
        if cases.is_empty() {
            return Ok(());
        }
        let passed = checker.wrong_outputs_accepted(&cases)?;
        // After an interactor, a checker may have nothing left to do.
        if passed.len() == WRONG_OUTPUTS.len() && self.problem.checking.interactor.is_none() {
            return Err(accepts_anything(helper));
        }
        self.evidence.note_rejection();
        if let Some(what) = passed.first() {
            let source = &helper.source;
            let message = format!(
                "the checker {source} accepts {what}, so wrong solutions may pass; {WAY_OUT}"
            );
            warn(About::Problem, message);
        }
        Ok(())
    }

    /// An interactor that is alone in judging must be able to reject.
    pub(super) fn refuse_lenient_interactor(&self) -> Result<()> {
        let checking = &self.problem.checking;
        let (None, Some(mut interactor)) = (&checking.checker, Interactor::new(self)?) else {
            return Ok(());
        };
        let suite = Suite::unchecked(self, self.problem.tests.iter().collect());
        let cases = (0..suite.tests.len()).filter_map(|index| suite.case(index).ok());
        let mut tried = None;
        for case in cases.take(TRIAL_TESTS) {
            for (_, output) in WRONG_OUTPUTS {
                if !interactor.accepts(&case, &output.as_bytes().to_vec().into())? {
                    return Ok(());
                }
                tried = checking.interactor.as_ref();
            }
        }
        tried.map_or(Ok(()), |helper| {
            let message = "this interactor accepts nonsense and silence, so no solution could \
                fail; it must reject by its exit code";
            Err(Error::judge(message).in_file(&helper.source))
        })
    }

    /// Whether the checker accepts stored answers as outputs when it is given no answer itself.
    /// `None` if there are none to try.
    pub fn checker_works_without_answers(&self) -> Result<Option<bool>> {
        let (cases, mut checker) = (self.trial_cases()?, Checker::new(self, Start::Cold));
        let mut works = None;
        for mut case in cases {
            let answer = std::mem::replace(&mut case.answer, Content::empty());
            works = Some(works.unwrap_or(true) && checker.accepts(&case, &answer)?);
        }
        Ok(works)
    }

    /// The smallest stored tests that have an answer with something in it.
    fn trial_cases(&self) -> Result<Vec<Case>> {
        let mut tests = Vec::from_iter(&self.problem.tests);
        tests.retain(|it| it.answer.is_some());
        tests.sort_by_cached_key(|it| it.input.path().metadata().map_or(u64::MAX, |it| it.len()));
        let suite = Suite::unchecked(self, tests);
        // A bad file is reported by whatever goes on to use it.
        let cases = (0..suite.tests.len()).filter_map(|index| suite.case(index).ok());
        let cases = cases.filter(Case::has_answer).take(TRIAL_TESTS).collect();
        interrupt::check().map(|()| cases)
    }
}
