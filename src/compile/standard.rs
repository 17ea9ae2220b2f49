//! The standards of C or C++, or the editions of Rust, to build a source with.
//!
//! One that the user or the problem sets is kept to. Otherwise a source that fails may get a
//! newer one. The newest is tried first, so that a plain mistake costs only one further compile.

use super::source::Source;
use super::toolchain::Toolchain;
use crate::error::Result;
use crate::language::{Family, Language};

/// What came after the built-in default, newest first: its name, and the spelling that the most
/// compilers know.
const NEWER: [(Family, &str, &str); 4] = [
    (Family::C, "C23", "gnu2x"),
    (Family::Cpp, "C++23", "gnu++2b"),
    (Family::Cpp, "C++20", "gnu++2a"),
    (Family::Rust, "Rust 2024", "2024"),
];

#[derive(Debug)]
pub struct Standards {
    /// In the order that they are tried. With an empty one, that of the language's command holds.
    choices: Vec<String>,
    pub position: usize,
    /// Those after the first are newer than any that was asked for.
    pub is_fallback: bool,
}

impl Standards {
    /// `given` are those of the command line, which overrules the problem, as the problem does
    /// the configuration.
    pub fn new(
        given: &[String],
        source: &Source,
        language: &Language,
        toolchain: &Toolchain,
    ) -> Result<Self> {
        let family = language.family;
        let mut given = given.iter().map(String::as_str);
        let flags = language.pick(&source.problem_flags).iter();
        let mut flags = flags.chain(&source.flags).rev();
        let set = (given.rfind(|it| Family::of_standard(it) == Some(family)))
            .or_else(|| flags.find_map(|flag| flag.strip_prefix("-std=")))
            .or(language.standard.as_deref());
        let newer = NEWER.iter().filter(|it| it.0 == family);
        let newer = Vec::from_iter(newer.filter(|_| !language.has_own_command).map(|it| it.2));
        let kattis = match source.newest_standard && family == Family::Cpp {
            true => toolchain.first_standard(&newer)?.map(|at| newer[at]),
            false => None,
        };
        // No judge's standard is at stake with Rust, whose editions all come with the compiler.
        let may_fall_back = source.standard_fallback || family == Family::Rust;
        let is_fallback = may_fall_back && set.or(kattis).is_none();
        let mut choices = match set {
            Some(_) if !source.is_helper => vec![set],
            // A package may use what the newest standard has removed.
            _ => vec![kattis, set],
        };
        choices.dedup();
        choices.extend(newer.into_iter().filter(|_| is_fallback).map(Some));
        Ok(Self {
            choices: Vec::from_iter(choices.iter().map(|it| it.unwrap_or("").to_owned())),
            position: 0,
            is_fallback,
        })
    }

    pub fn current(&self) -> &str {
        &self.choices[self.position]
    }

    /// Moves on to the next that the compiler has, if there is one.
    pub fn advance(&mut self, toolchain: &Toolchain) -> Result<bool> {
        let next = toolchain.first_standard(&self.choices[self.position + 1..])?;
        self.position += next.map_or(0, |skipped| skipped + 1);
        Ok(next.is_some())
    }

    pub fn note(&self) -> Option<String> {
        let is_current = |it: &&(_, _, &str)| self.is_fallback && it.2 == self.current();
        let (family, name, _) = NEWER.iter().find(is_current)?;
        let note = format!("built as {name}, since it needs a newer standard than the default");
        let option = name.to_lowercase();
        Some(match family {
            Family::Rust => note,
            _ => format!("{note}; if the real judge has it, give --std {option}"),
        })
    }
}
