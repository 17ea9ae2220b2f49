//! Compiling is one loop: compile, let the first repair that applies change the attempt, and
//! compile again. No repair makes the same change twice, so the loop ends.

use super::attempt::Attempt;
use super::flavor::Flavor;
use super::hints::{UNDECLARED, UNDEFINED};
use super::invoke::Compiled;
use super::source_set::SourceFile;
use crate::error::Result;
use crate::files::Location;
use crate::language::Family;

/// Says whether it changed the attempt.
type Repair = fn(&mut Attempt, &Progress) -> Result<bool>;

/// Those that mend the toolchain's faults come before those that take the source for another.
const REPAIRS: &[Repair] = &[
    drop_damaged_prebuilt,
    mend_flags,
    supply_all_headers,
    link_spare_sources,
    include_driver,
    repair_legacy_constructs,
    drop_fork_server,
    change_standard,
    drop_neighbours,
];

/// What GCC only warned of until version 14, and what it still does where Clang refuses.
#[rustfmt::skip]
const ONCE_WARNINGS: &[&str] = &[
    "declaration-missing-parameter-type", "implicit-function-declaration", "implicit-int",
    "incompatible-pointer-types", "int-conversion", "return-mismatch",
    "incompatible-function-pointer-types", "return-type",
];
/// The same for C++.
const GCC_WARNINGS: &[&str] = &[
    "c++11-narrowing",
    "register",
    "reserved-user-defined-literal",
];

/// Lets globals lie beyond 2 GB. Such a program then gets MLE, which is the verdict that it earns.
const LARGE_DATA: &[&str] = match cfg!(target_arch = "x86_64") {
    true => &["-mcmodel=medium"],
    false => &["-mcmodel=large", "-fno-pic", "-no-pie"],
};

struct Progress {
    /// Of the last compile.
    output: String,
    succeeded: bool,
    /// The result so far, and which of the standards gave it.
    best: Compiled,
    best_standard: usize,
}

impl Progress {
    fn failed_with(&self, signs: &[&str]) -> bool {
        !self.succeeded && signs.iter().any(|sign| self.output.contains(sign))
    }
}

/// The last compile that succeeded or, if none did, the errors that say most of the source.
pub fn compile_and_repair(mut attempt: Attempt) -> Result<Compiled> {
    let mut best: Option<(Compiled, usize)> = None;
    loop {
        let last = attempt.compile()?;
        let (output, succeeded) = (last.log.output.clone(), last.succeeded);
        let (standing, best_standard) = match best {
            Some(best) if !replaces(&attempt, &last, &best.0) => best,
            _ => (last, attempt.standards.position),
        };
        let progress = Progress {
            output,
            succeeded,
            best: standing,
            best_standard,
        };
        let mut changes = REPAIRS.iter().map(|repair| repair(&mut attempt, &progress));
        match changes.find(|it| !matches!(it, Ok(false))).transpose()? {
            Some(_) => best = Some((progress.best, best_standard)),
            None => return Ok(progress.best),
        }
    }
}

/// Errors are those of the source as it was written, and of the first standard, unless a newer
/// one has fewer.
fn replaces(attempt: &Attempt, last: &Compiled, best: &Compiled) -> bool {
    let errors = |it: &Compiled| it.log.output.matches("error").count();
    let is_repaired = attempt.legacy.as_ref().is_some_and(|it| !it.is_empty());
    let is_as_written = attempt.notes.is_empty() && !is_repaired;
    let is_nearer = attempt.standards.is_fallback
        && attempt.language.family.is_c_or_cpp()
        && errors(last) < errors(best);
    let says_more = is_as_written && (attempt.standards.position == 0 || is_nearer);
    last.succeeded || (!best.succeeded && says_more)
}

fn drop_damaged_prebuilt(attempt: &mut Attempt, last: &Progress) -> Result<bool> {
    let is_to_blame = (attempt.prebuilt.as_ref())
        .is_some_and(|it| !last.succeeded && (!it.is_intact() || last.output.contains("PCH")));
    attempt.may_use_prebuilt &= !is_to_blame;
    Ok(is_to_blame)
}

fn mend_flags(attempt: &mut Attempt, last: &Progress) -> Result<bool> {
    let (family, before) = (attempt.language.family, attempt.arguments.clone());
    let arguments = &mut attempt.arguments;
    if last.failed_with(&[
        "cannot find -l",
        "unable to find library",
        "library not found for -l",
    ]) {
        arguments.link_dynamically();
    }
    let too_far = ["relocation truncated to fit", "relocation overflow"];
    if family.is_c_or_cpp() && last.failed_with(&too_far) {
        // The static C library cannot reach past them.
        arguments.link_dynamically();
        LARGE_DATA.iter().for_each(|flag| arguments.add(flag));
    }
    let allowed = if family == Family::C {
        ONCE_WARNINGS
    } else {
        GCC_WARNINGS
    };
    if family.is_c_or_cpp() && !last.succeeded && !arguments.has("-pedantic-errors") {
        // One that `-Werror` made an error is tagged otherwise, and stays one.
        let errors = last.output.lines().filter(|it| it.contains("error: "));
        let tags = errors.filter_map(|line| line.strip_suffix(']')?.rsplit_once("[-W"));
        for (_, name) in tags.filter(|(_, name)| allowed.contains(name)) {
            arguments.add(&format!("-Wno-error={name}"));
        }
    }
    Ok(*arguments != before)
}

/// Only GCC's library has `bits/stdc++.h`.
fn supply_all_headers(attempt: &mut Attempt, last: &Progress) -> Result<bool> {
    const FLAG: &str = "-Iminijudge-include";
    if !last.failed_with(&["'bits/stdc++.h' file not found"]) || attempt.arguments.has(FLAG) {
        return Ok(false);
    }
    let (name, text) = (
        "minijudge-include/bits/stdc++.h",
        include_str!("all_headers.h"),
    );
    (attempt.sources.files).push(SourceFile::generated(&Location::new(name), name, text));
    attempt.arguments.add(FLAG);
    Ok(true)
}

fn link_spare_sources(attempt: &mut Attempt, last: &Progress) -> Result<bool> {
    let mut has_changed = false;
    if last.failed_with(&UNDEFINED) {
        for file in attempt.sources.files.iter_mut().filter(|it| it.is_spare) {
            (file.is_compiled, file.is_spare, has_changed) = (true, false, true);
        }
    }
    Ok(has_changed)
}

/// A driver that does not declare what it calls, as it cannot a class, follows the solution's text.
fn include_driver(attempt: &mut Attempt, last: &Progress) -> Result<bool> {
    let (sources, files) = (&attempt.sources, &attempt.sources.files);
    let is_apart = |&at: &usize| files[at].is_compiled && files[0].is_compiled;
    let Some(driver) = sources
        .driver
        .filter(is_apart)
        .filter(|_| sources.family.is_c_or_cpp())
    else {
        return Ok(false);
    };
    let is_undeclared = |line: &str| {
        line.starts_with(&files[driver].name) && UNDECLARED.iter().any(|it| line.contains(it))
    };
    if !last.output.lines().any(is_undeclared) {
        return Ok(false);
    }
    let line = format!("\n#include \"{}\"\n", files[0].way_to(&files[driver].name));
    attempt.sources.files[0].text += &line;
    attempt.sources.files[driver].is_compiled = false;
    attempt.restart_legacy();
    Ok(true)
}

fn repair_legacy_constructs(attempt: &mut Attempt, last: &Progress) -> Result<bool> {
    Ok((attempt.legacy.as_mut()).is_some_and(|it| it.learn(&last.output, last.succeeded)))
}

/// Unless an error quotes the source, the fork server may be what cannot be built.
fn drop_fork_server(attempt: &mut Attempt, last: &Progress) -> Result<bool> {
    let errors = &last.best.log.output;
    let blames_source =
        errors.contains(": error: ") && errors.contains(" | ") && !errors.contains("minijudge-0");
    if last.best.succeeded || attempt.flavor != Flavor::ForkServer || blames_source {
        return Ok(false);
    }
    attempt.flavor = Flavor::Plain;
    attempt.restart_legacy();
    Ok(true)
}

/// After a newer standard has helped, the one before it is tried, to find the oldest that does.
fn change_standard(attempt: &mut Attempt, last: &Progress) -> Result<bool> {
    let standards = &mut attempt.standards;
    let goes_on = match standards.is_fallback && standards.position > 0 {
        true => last.best_standard == standards.position,
        false => !last.best.succeeded,
    };
    if !goes_on || !standards.advance(attempt.compiler.toolchain)? {
        return Ok(false);
    }
    attempt.restart_legacy();
    Ok(true)
}

/// A neighbour may only share a name with what the program means, as `Stack.java` does with
/// `java.util.Stack`.
fn drop_neighbours(attempt: &mut Attempt, last: &Progress) -> Result<bool> {
    let sources = &mut attempt.sources;
    if last.succeeded || sources.guessed == 0 {
        return Ok(false);
    }
    let kept = sources.files.len() - std::mem::take(&mut sources.guessed);
    let names = Vec::from_iter(sources.files.drain(kept..).map(|it| it.name)).join(", ");
    let note = format!("built without {names}, since it compiles only on its own");
    attempt.notes.push(note);
    Ok(true)
}
