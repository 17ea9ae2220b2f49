//! Tries a problem's checker on outputs whose right verdict is known, before it is relied on.

use super::case::Case;
use super::checker::Checker;
use super::prepared::Judge;
use super::runner::Start;
use super::suite::Suite;
use crate::error::{ErrorKind, Result};
use crate::files::Content;
use crate::interrupt;
use crate::warning::{About, warn};

/// How many of the stored tests a checker is tried on.
const TRIAL_TESTS: usize = 3;
/// Each with what a warning calls it.
const WRONG_OUTPUTS: [(&str, &str); 3] = [
    ("nonsense", "minijudge tries this checker\n"),
    ("a made-up number", "-738291645\n"),
    ("an empty output", ""),
];

impl Judge<'_> {
    /// A checker for another judge's protocol may well run, and accept everything.
    pub(super) fn warn_of_lenient_checker(&self) -> Result<()> {
        let Some(helper) = &self.problem.checking.checker else {
            return Ok(());
        };
        let (cases, mut checker) = (self.trial_cases()?, Checker::new(self, Start::Cold));
        for (what, output) in WRONG_OUTPUTS {
            let output = Content::from(output.as_bytes().to_vec());
            let mut accepts_all = !cases.is_empty();
            for case in &cases {
                accepts_all = accepts_all && accepts(&mut checker, case, &output)?;
            }
            if accepts_all {
                warn(
                    About::Problem,
                    format!(
                        "the checker {} accepts {what}, so wrong solutions may pass; correct it, or, \
                     if it takes `input answer output`, give its protocol in problem.toml: \
                     \"cms\" if it prints a score, \"hustoj\" if it answers by its exit code",
                        helper.source
                    ),
                );
                break;
            }
        }
        Ok(())
    }

    /// Whether the checker accepts stored answers as outputs when it is given no answer itself.
    /// `None` if there are none to try.
    pub fn checker_works_without_answers(&self) -> Result<Option<bool>> {
        let (cases, mut checker) = (self.trial_cases()?, Checker::new(self, Start::Cold));
        let mut works = None;
        for mut case in cases {
            let answer = std::mem::replace(&mut case.answer, Content::empty());
            works = Some(works.unwrap_or(true) && accepts(&mut checker, &case, &answer)?);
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

/// A checker that breaks has not accepted.
fn accepts(checker: &mut Checker, case: &Case, output: &Content) -> Result<bool> {
    match checker.check(case, output) {
        Err(error) if error.kind == ErrorKind::Judge => Ok(false),
        checked => Ok(checked?.verdict.is_accepted()),
    }
}
