//! Tries a problem's checker or interactor on outputs whose right verdict is known, before it is relied on.

use super::evidence::{WAY_OUT, accepts_anything};
use super::referee::{Referee, WRONG_OUTPUTS};
use super::{Case, Judge, Start, Suite};
use crate::error::{Error, Result};
use crate::interrupt;
use crate::warning::{About, warn};

/// How many of the stored tests it is tried on.
const TRIAL_TESTS: usize = 3;
const LENIENT_INTERACTOR: &str = "this interactor accepts nonsense and silence, so no solution \
    could fail; it must reject by its exit code";

impl Judge<'_> {
    /// One that is written for another judge's protocol may well run, and accept everything.
    pub(super) fn refuse_lenient_referee(&self) -> Result<()> {
        let Some((mut referee, cases)) = self.referee_on_trial()? else {
            return Ok(());
        };
        let checking = &self.problem.checking;
        let source = &referee.helper.source;
        if checking.checker.is_none() {
            return match referee.is_lenient(&cases)? {
                true => Err(Error::judge(LENIENT_INTERACTOR).in_file(source)),
                false => Ok(()),
            };
        }
        let mut passed = Vec::new();
        for (what, output) in WRONG_OUTPUTS {
            passed.extend(referee.always_accepts(&cases, output)?.then_some(what));
        }
        // After an interactor, a checker may have nothing left to do.
        if passed.len() == WRONG_OUTPUTS.len() && checking.interactor.is_none() {
            return Err(accepts_anything(source));
        }
        self.evidence.note_rejection();
        if let Some(what) = passed.first() {
            let fault = format!("the checker {source} accepts {what}, so wrong solutions may pass");
            warn(About::Problem, format!("{fault}; {WAY_OUT}"));
        }
        Ok(())
    }

    /// Whether the checker accepts stored answers as outputs when it is given no answer itself.
    /// `None` if there are none to try.
    pub fn checker_works_without_answers(&self) -> Result<Option<bool>> {
        let Some((mut checker, cases)) = self.referee_on_trial()? else {
            return Ok(None);
        };
        let works = cases.into_iter().try_fold(true, |all, mut case| {
            let answer = std::mem::take(&mut case.answer);
            Ok(all && checker.accepts(&case, &answer)?)
        });
        works.map(Some)
    }

    /// The checker, or else the interactor, with the smallest stored tests. For a checker, their
    /// answers have something in them.
    fn referee_on_trial(&self) -> Result<Option<(Referee<'_>, Vec<Case>)>> {
        let has_checker = self.problem.checking.checker.is_some();
        let interactor = Referee::interactor(self)?;
        if !has_checker && interactor.is_none() {
            return Ok(None);
        }
        let mut tests = Vec::from_iter(&self.problem.tests);
        tests.retain(|it| !has_checker || it.answer.is_some());
        let suite = Suite::smallest_first(self, tests);
        // A bad file is reported by whatever goes on to use it.
        let cases = (0..suite.tests.len()).filter_map(|index| suite.case(index).ok());
        let cases = cases.filter(|it| !has_checker || !it.answer.is_blank());
        let cases = Vec::from_iter(cases.take(TRIAL_TESTS));
        let referee = match has_checker {
            _ if cases.is_empty() => None,
            // One that does not compile gives JE when it is needed.
            true => Referee::checker(self, Start::Cold).unwrap_or_default(),
            false => interactor,
        };
        interrupt::check().map(|()| referee.map(|it| (it, cases)))
    }
}
