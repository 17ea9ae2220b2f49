//! Compiling is one loop: compile, let the first repair that applies change the attempt, and
//! compile again. No repair makes the same change twice, so the loop ends.

use super::attempt::Attempt;
use super::cache::Compiled;
use super::flavor::Flavor;
use super::hints::errors::{UNDECLARED, UNDEFINED};
use super::source_set::{Purpose, SourceFile};
use crate::error::Result;
use crate::files::Location;
use crate::text::mentions;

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
    "c++11-narrowing", "register", "reserved-user-defined-literal",
];

/// How linkers say that a library is missing, and that a global is out of reach.
const NO_LIBRARY: &[&str] = &[
    "cannot find -l",
    "unable to find library",
    "not found for -l",
];
const TOO_FAR: &[&str] = &["relocation truncated to fit", "relocation overflow"];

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
        !self.succeeded && mentions(&self.output, signs)
    }
}

/// The last compile that succeeded or, if none did, the errors that say most of the source.
pub fn compile_and_repair(mut attempt: Attempt) -> Result<Compiled> {
    let first = attempt.compile()?;
    let mut progress = Progress {
        output: first.log.output.clone(),
        succeeded: first.succeeded,
        best: first,
        best_standard: 0,
    };
    while apply_first_repair(&mut attempt, &progress)? {
        let last = attempt.compile()?;
        progress.output = last.log.output.clone();
        progress.succeeded = last.succeeded;
        if replaces(&attempt, &last, &progress.best) {
            progress.best = last;
            progress.best_standard = attempt.standards.position;
        }
    }
    Ok(progress.best)
}

fn apply_first_repair(attempt: &mut Attempt, progress: &Progress) -> Result<bool> {
    for repair in REPAIRS {
        if repair(attempt, progress)? {
            return Ok(true);
        }
    }
    Ok(false)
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
    let family = attempt.language.family;
    let before = attempt.arguments.clone();
    let arguments = &mut attempt.arguments;
    if last.failed_with(NO_LIBRARY) {
        arguments.link_dynamically();
    }
    if family.is_c_or_cpp() && last.failed_with(TOO_FAR) {
        // The static C library cannot reach past them.
        arguments.link_dynamically();
        LARGE_DATA.iter().for_each(|flag| arguments.add(flag));
    }
    if family.is_c_or_cpp() && !last.succeeded && !arguments.has("-pedantic-errors") {
        // One that `-Werror` made an error is tagged otherwise, and stays one.
        let errors = last.output.lines().filter(|it| it.contains("error: "));
        let tags = errors.filter_map(|line| line.strip_suffix(']')?.rsplit_once("[-W"));
        for (_, name) in tags.filter(|(_, name)| ONCE_WARNINGS.contains(name)) {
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
    let name = "minijudge-include/bits/stdc++.h";
    let text = include_str!("all_headers.h");
    (attempt.sources.files).push(SourceFile::generated(&Location::new(name), name, text));
    attempt.arguments.add(FLAG);
    Ok(true)
}

fn link_spare_sources(attempt: &mut Attempt, last: &Progress) -> Result<bool> {
    let files = attempt.sources.files.iter_mut();
    let spares = files.filter(|it| it.purpose == Purpose::Spare && last.failed_with(&UNDEFINED));
    Ok(spares.map(|it| it.purpose = Purpose::Compiled).count() > 0)
}

/// A driver that does not declare what it calls, as it cannot a class, follows the solution's text.
fn include_driver(attempt: &mut Attempt, last: &Progress) -> Result<bool> {
    let files = &attempt.sources.files;
    let lacks_names = |&at: &usize| {
        let is_undeclared = |it: &str| it.starts_with(&files[at].name) && mentions(it, &UNDECLARED);
        let is_apart = attempt.language.family.is_c_or_cpp()
            && files[at].is_compiled()
            && files[0].is_compiled();
        is_apart && last.output.lines().any(is_undeclared)
    };
    let Some(driver) = attempt.sources.driver.filter(lacks_names) else {
        return Ok(false);
    };
    let line = format!("\n#include \"{}\"\n", files[0].way_to(&files[driver].name));
    attempt.sources.files[0].text += &line;
    attempt.sources.files[driver].purpose = Purpose::Offered;
    attempt.restart_legacy();
    Ok(true)
}

fn repair_legacy_constructs(attempt: &mut Attempt, last: &Progress) -> Result<bool> {
    Ok((attempt.legacy.as_mut()).is_some_and(|it| it.learn(&last.output, last.succeeded)))
}

/// Unless an error quotes the source, the fork server may be what cannot be built.
fn drop_fork_server(attempt: &mut Attempt, last: &Progress) -> Result<bool> {
    let errors = &last.best.log.output;
    let quotes_code = errors.contains(": error: ") && errors.contains(" | ");
    // The fork server is the first of the runtimes, which are numbered.
    let blames_source = quotes_code && !errors.contains("minijudge-0");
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
    if last.succeeded || sources.neighbours == 0 {
        return Ok(false);
    }
    let kept = sources.files.len() - std::mem::take(&mut sources.neighbours);
    let names = Vec::from_iter(sources.files.drain(kept..).map(|it| it.name)).join(", ");
    let note = format!("built without {names}, since it compiles only on its own");
    attempt.notes.push(note);
    Ok(true)
}
