//! Chooses the standard of C or C++, or the edition of Rust, to build with.
//!
//! One that the user or the problem sets is kept to. Otherwise a source that fails may get a
//! newer one. The newest is tried first, so that a plain mistake costs only one further compile.

use super::invoke::Compiled;
use super::job::BuildJob;
use super::source_set::SourceSet;
use crate::error::Result;
use crate::language::Family;

/// What came after the built-in default, newest first: its name, and how compilers spell it.
fn newer_standards(family: Family) -> &'static [(&'static str, &'static [&'static str])] {
    match family {
        Family::C => &[("C23", &["gnu23", "gnu2x"])],
        Family::Cpp => &[
            ("C++23", &["gnu++23", "gnu++2b"]),
            ("C++20", &["gnu++20", "gnu++2a"]),
        ],
        Family::Rust => &[("Rust 2024", &["2024"])],
        _ => &[],
    }
}

impl BuildJob<'_> {
    pub fn compile_in_best_standard(&self, sources: &SourceSet) -> Result<Compiled> {
        match (self.set_standard(), self.kattis_standard()?) {
            (set @ Some(_), kattis) if self.source.is_helper => {
                self.compile_in_either(sources, kattis, set)
            }
            (set @ Some(_), _) => self.compile_in(sources, set),
            // A package may use what the newest standard has removed.
            (None, kattis @ Some(_)) => self.compile_in_either(sources, kattis, None),
            (None, None) => self.compile_in_default_or_newer(sources),
        }
    }

    /// With no standard, that of the language's own command holds.
    fn compile_in(&self, sources: &SourceSet, standard: Option<&str>) -> Result<Compiled> {
        let arguments = self.arguments(sources);
        match standard {
            Some(standard) => self.compile_in_dialect(sources, &arguments.with_standard(standard)),
            None => self.compile_in_dialect(sources, &arguments),
        }
    }

    /// If neither builds, the errors are those of the first.
    fn compile_in_either(
        &self,
        sources: &SourceSet,
        first: Option<&str>,
        second: Option<&str>,
    ) -> Result<Compiled> {
        let compiled = self.compile_in(sources, first)?;
        if compiled.succeeded || first == second {
            return Ok(compiled);
        }
        let other = self.compile_in(sources, second)?;
        Ok(if other.succeeded { other } else { compiled })
    }

    /// The oldest standard that builds. If none does, the errors are those of one that has fewer.
    fn compile_in_default_or_newer(&self, sources: &SourceSet) -> Result<Compiled> {
        let mut best = self.compile_in(sources, None)?;
        // No judge's standard is at stake with Rust, whose editions all come with the compiler.
        let is_rust = self.language.family == Family::Rust;
        let may_fall_back = is_rust || self.source.standard_fallback;
        if best.succeeded || !may_fall_back || self.language.has_own_command {
            return Ok(best);
        }
        let errors = |it: &Compiled| it.log.output.matches("error").count();
        for standard in self.supported() {
            let (name, spelling) = standard?;
            let mut compiled = self.compile_in(sources, Some(spelling))?;
            let is_nearer = !best.succeeded && !is_rust && errors(&compiled) < errors(&best);
            if !compiled.succeeded && !is_nearer {
                break;
            }
            let mut note =
                format!("built as {name}, since it needs a newer standard than the default");
            if !is_rust {
                note += &format!(
                    "; if the real judge has it, give --std {}",
                    name.to_lowercase()
                );
            }
            compiled.log.notes.push(note);
            best = compiled;
        }
        Ok(best)
    }

    /// The command line overrules the problem, and the problem the configuration.
    fn set_standard(&self) -> Option<&str> {
        let (language, source) = (self.language, self.source);
        let mut given = self.compiler.overrides.standards.iter().map(String::as_str);
        let flags = language
            .pick(&source.problem_flags)
            .iter()
            .chain(&source.flags);
        (given.rfind(|it| Family::of_standard(it) == Some(language.family)))
            .or_else(|| flags.rev().find_map(|flag| flag.strip_prefix("-std=")))
            .or(language.standard.as_deref())
    }

    /// For C++ in a Kattis package, the newest standard that the compiler has.
    fn kattis_standard(&self) -> Result<Option<&str>> {
        let is_usual_cpp = self.language.family == Family::Cpp && !self.language.has_own_command;
        if !self.source.newest_standard || !is_usual_cpp {
            return Ok(None);
        }
        let newest = self.supported().next().transpose()?;
        Ok(newest.map(|(_, spelling)| spelling))
    }

    /// The newer standards that this compiler has, each as its name and its spelling.
    fn supported(&self) -> impl Iterator<Item = Result<(&'static str, &'static str)>> {
        let spelling_of = |&(name, spellings): &(&'static str, &[&'static str])| {
            for &spelling in spellings {
                if self.language.family == Family::Rust || self.toolchain.has_standard(spelling)? {
                    return Ok(Some((name, spelling)));
                }
            }
            Ok(None)
        };
        newer_standards(self.language.family)
            .iter()
            .filter_map(move |it| spelling_of(it).transpose())
    }
}
