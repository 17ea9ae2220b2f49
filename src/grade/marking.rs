//! Marks what one student handed in for one problem.

use std::fs::File;

use super::book::Graded;
use super::stability;
use crate::compile::{Flavor, HeaderScope, Source};
use crate::error::{ErrorKind, Result};
use crate::files::Location;
use crate::judge::{Judge, Judgement, Status, Suite};
use crate::roster::{HandedIn, Obstacle, StudentProgram};
use crate::verdict::Verdict;

pub fn mark(suite: &Suite, handed_in: &HandedIn, jobs: usize) -> Result<Graded> {
    let absent = |status, files: &[Location]| Graded {
        submission: Judgement::absent(suite.judge.problem, status, suite.tests.len()),
        source: None,
        files: files.to_vec(),
        instability: None,
        counterexample: None,
    };
    Ok(match handed_in {
        HandedIn::Program(files) => mark_program(suite, files, jobs)?,
        HandedIn::Nothing => absent(Status::Missing, &[]),
        HandedIn::Several(candidates) => absent(Status::Ambiguous, candidates),
        HandedIn::Hidden(obstacle) => {
            let mut work = absent(Status::Skipped, &[]);
            let (note, error) = match obstacle {
                Obstacle::Unreadable(error) => (error.to_string(), Some(error.clone())),
                Obstacle::Unsupported(file, advice) => (format!("{file}: {advice}"), None),
            };
            (work.submission.notes, work.submission.error) = (vec![note], error);
            work
        }
    })
}

fn mark_program(suite: &Suite, files: &StudentProgram, jobs: usize) -> Result<Graded> {
    let source = source(suite.judge, files);
    let mut submission = suite.judge(&source, false, jobs)?;
    // A file that is too large is the student's fault. One that cannot be opened is not, nor is a
    // flag that the compiler refuses, which shows only once the files have been read.
    let is_too_large = || {
        let languages = &suite.judge.machine.compiler.languages;
        sources(&source).all(|file| File::open(file.path()).is_ok())
            && source.origins(languages).is_err()
    };
    if let Some(error) =
        (submission.error).take_if(|error| error.kind == ErrorKind::Usage && is_too_large())
    {
        (submission.status, submission.verdict) = (Status::Judged, Some(Verdict::CompileError));
        submission.compile_output = format!("{error}\n");
        submission.notes.clear();
    }
    // The fault may as well lie with the form, or with the guess at the language.
    if files.is_typed && submission.verdict == Some(Verdict::CompileError) {
        (submission.status, submission.verdict) = (Status::Skipped, None);
        submission.notes = vec![format!(
            "{}: this was typed into a form, and does not compile as {}; save the program as a \
             source file in its place, and grade again",
            files.main,
            submission.language.as_deref().unwrap_or_default()
        )];
    }
    Ok(Graded {
        instability: stability::check(suite, &source, &submission)?,
        files: own_files(suite.judge, &source, files),
        source: Some(source),
        submission,
        counterexample: None,
    })
}

/// A scrap of code left beside a whole program must not cost the student a compile error.
fn source(judge: &Judge, files: &StudentProgram) -> Source {
    let own_folder = files.own_folder.as_ref().map(|it| it.path().to_owned());
    let alone = Source {
        header_scope: own_folder.map_or(HeaderScope::Nowhere, HeaderScope::Within),
        ..judge.source(&files.main)
    };
    let together = Source {
        companions: files.companions.clone(),
        ..alone.clone()
    };
    let compiles =
        |source| (judge.machine.build(source, Flavor::Plain)).is_ok_and(|it| it.program.is_some());
    match files.companions.is_empty() || compiles(&together) || !compiles(&alone) {
        true => together,
        false => alone,
    }
}

fn sources(source: &Source) -> impl Iterator<Item = &Location> {
    [&source.location].into_iter().chain(&source.companions)
}

/// The build also reads the teacher's libraries and graders, which are not for students to see.
fn own_files(judge: &Judge, source: &Source, files: &StudentProgram) -> Vec<Location> {
    let mut own = Vec::from_iter(sources(source).cloned());
    if let Some(folder) = &files.own_folder {
        let read = source.origins(&judge.machine.compiler.languages);
        let mut headers = read.unwrap_or_default();
        headers.retain(|it| it.path().starts_with(folder.path()) && !own.contains(it));
        own.extend(headers);
    }
    own
}
