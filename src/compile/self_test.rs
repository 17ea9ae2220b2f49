//! Builds a program that is known to be right, to tell a compile error from a fault of the set-up.

use std::fs;

use super::compiler::{Build, Compiler};
use super::flavor::Flavor;
use super::hints::errors::UNDEFINED;
use super::source::Source;
use super::{gather, interference};
use crate::error::{Error, Result};
use crate::files::{Location, scratch};
use crate::language::Language;
use crate::text;

const SHOWN_NAME: &str = "self-test";

impl Compiler {
    /// The language's self-test, if it has one. It is always compiled afresh.
    pub fn build_self_test(&self, language: &Language) -> Result<Option<Build>> {
        self.self_test(language, None)
    }

    /// With the flags and the standard that `like` gets, or else with none of the user's.
    fn self_test(&self, language: &Language, like: Option<&Source>) -> Result<Option<Build>> {
        let Some(text) = &language.self_test else {
            return Ok(None);
        };
        let folder = scratch::folder()?;
        let mut source = Source::new(Location::shown_as(folder.path().join("source"), SHOWN_NAME));
        source.problem_flags = like.map(|it| it.problem_flags.clone()).unwrap_or_default();
        source.is_helper = like.is_none();
        fs::write(source.location.path(), text)?;
        let sources = gather::gather(&source, language, true, &[])?;
        let build = self.build_set(language, &source, &sources, Flavor::Plain, false);
        build.map(Some)
    }

    /// A compiler that rejects a known good program is broken, and nobody's source is to blame.
    pub(super) fn check_toolchain(&self, language: &Language) -> Result<()> {
        let check = || match self.build_self_test(language)? {
            Some(failed) if failed.program.is_none() => Err(Error::judge(format!(
                "the {} toolchain cannot build even a trivial program; {}, then run `minijudge doctor`\n{}",
                language.name,
                interference::advice(&failed.output, language),
                text::excerpt(&failed.output, 8, 200)
            ))),
            _ => Ok(()),
        };
        self.toolchain(language)?.works.get_or_init(check).clone()
    }

    /// Nor is a source to blame for a flag or a standard that the compiler cannot use. Strict flags
    /// may rightly reject the self-test too, so it must fail in the same words as the source.
    pub fn check_flags(&self, language: &Language, source: &Source, errors: &str) -> Result<()> {
        let sets_standard = !self.standards.is_empty() || language.standard.is_some();
        if !sets_standard && language.pick(&source.problem_flags).is_empty() {
            return Ok(());
        }
        let build = self.self_test(language, Some(source))?;
        let failed = build.filter(|it| it.program.is_none()).unwrap_or_default();
        let name = source.location.to_string();
        let complaints = failed.output.lines().filter(|line| is_complaint(line));
        let complaints = Vec::from_iter(complaints.map(|line| line.replace(SHOWN_NAME, &name)));
        if complaints.is_empty() || !complaints.iter().all(|line| errors.contains(line)) {
            return Ok(());
        }
        Err(Error::usage(format!(
            "the {} compiler refuses a flag; correct --std, `std` in the configuration file, or the problem's [flags]\n{}",
            language.name,
            text::excerpt(&complaints.join("\n"), 3, 200)
        )))
    }
}

/// Not a warning about the self-test, nor the lines that place and quote it.
fn is_complaint(line: &str) -> bool {
    let is_aside =
        line.starts_with(' ') || line.starts_with(SHOWN_NAME) || line.contains("warning");
    !is_aside || line.contains("error:") || text::mentions(line, &UNDEFINED)
}
