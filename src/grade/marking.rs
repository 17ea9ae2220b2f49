//! Marks what one student handed in for one problem.

use super::book::Graded;
use super::stability;
use crate::compile::{Flavor, HeaderScope, LARGEST_SOURCE, Source};
use crate::error::Result;
use crate::files::Location;
use crate::judge::{Judge, Judgement, SolutionRunner, Start, Status, Suite};
use crate::roster::{HandedIn, Obstacle, StudentProgram};
use crate::verdict::Verdict;

pub fn mark(suite: &Suite, handed_in: &HandedIn, jobs: usize) -> Result<Graded> {
    let absent = |status| Judgement::absent(suite.judge.problem, status, suite.tests.len());
    let mut work = Graded::default();
    match handed_in {
        HandedIn::Program(files) => return mark_program(suite, files, jobs),
        HandedIn::Nothing => work.submission = absent(Status::Missing),
        HandedIn::Several(files) => {
            work.submission = absent(Status::Ambiguous);
            work.files.clone_from(files);
        }
        HandedIn::Blocked(Obstacle::Unsupported(file, advice)) => {
            work.submission = absent(Status::Skipped);
            work.submission.notes.push(format!("{file}: {advice}"));
        }
        HandedIn::Blocked(Obstacle::Unreadable(error)) => {
            work.submission = absent(Status::Skipped);
            work.submission.notes.push(error.to_string());
            work.submission.error = Some(error.clone());
        }
    }
    Ok(work)
}

fn mark_program(suite: &Suite, files: &StudentProgram, jobs: usize) -> Result<Graded> {
    let source = source(suite.judge, files);
    let mut submission = suite.judge(&source, false, jobs)?;
    // Of all that can keep a build from starting, only this is the student's fault.
    let is_too_large =
        |file: &Location| (file.path().metadata()).is_ok_and(|it| it.len() > LARGEST_SOURCE);
    if let Some(error) = (submission.error).take_if(|_| sources(&source).any(is_too_large)) {
        submission.status = Status::Judged;
        submission.verdict = Some(Verdict::CompileError);
        submission.compile_output = format!("{error}\n");
        submission.notes.clear();
    }
    let left_out = (files.companions.iter()).filter(|it| !source.companions.contains(it));
    let rivals = Vec::from_iter(files.rivals.iter().chain(left_out));
    if !rivals.is_empty() && !submission.is_accepted() && submission.error.is_none() {
        let candidates = [&files.main].into_iter().chain(rivals).cloned();
        return mark(suite, &HandedIn::Several(candidates.collect()), jobs);
    }
    if let Some(doubt) = doubt_about_the_build(files, &submission) {
        submission.notes = vec![format!("{}: {doubt}, and grade again", files.main)];
        submission.doubt = Some(doubt);
    }
    if submission.doubt.is_some() {
        submission.status = Status::Skipped;
        submission.verdict = None;
    }
    add_dialogues(suite, &source, &mut submission)?;
    let read = source.origins(&suite.judge.machine.compiler.languages);
    let read = read.unwrap_or_else(|_| sources(&source).cloned().collect());
    Ok(Graded {
        instability: stability::check(suite, &source, &submission)?,
        files: own_files(&source, files, &read),
        files_read: read,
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

/// A compile error that may lie with what we took for the program, and the way out.
fn doubt_about_the_build(files: &StudentProgram, submission: &Judgement) -> Option<String> {
    let main = format!("{}:", files.main);
    let blames_main = |line: &str| line.starts_with(&main) && line.contains(" error");
    if submission.verdict != Some(Verdict::CompileError) {
        None
    } else if files.is_typed {
        Some(format!(
            "this was typed into a form, and does not compile as {}; save the program as a source \
             file in its place",
            submission.language.as_deref().unwrap_or_default()
        ))
    } else if files.companions.len() > 1 && !submission.compile_output.lines().any(blames_main) {
        let doubt = "this does not build with the student's other sources; remove any that is not \
                     part of the program";
        Some(doubt.to_owned())
    } else {
        None
    }
}

/// Judging keeps the dialogue of the first failure only, and a page shows every failure.
fn add_dialogues(suite: &Suite, source: &Source, submission: &mut Judgement) -> Result<()> {
    let judge = suite.judge;
    let has_more = submission.error.is_none() && submission.failures().count() > 1;
    if judge.problem.checking.interactor.is_some()
        && has_more
        && let Some(program) = judge.machine.build(source, Flavor::Plain)?.program
    {
        let mut runner = SolutionRunner::new(judge, &program, Start::Cold)?;
        let tests = submission.tests.iter_mut().enumerate();
        for (at, test) in tests.filter(|(_, it)| it.outcome.transcript.is_empty()) {
            runner.add_transcript(&suite.case(at)?, &mut test.outcome)?;
        }
    }
    Ok(())
}

fn sources(source: &Source) -> impl Iterator<Item = &Location> {
    [&source.location].into_iter().chain(&source.companions)
}

/// The build also reads the teacher's libraries and graders, which are not for students to see.
fn own_files(source: &Source, files: &StudentProgram, read: &[Location]) -> Vec<Location> {
    let folder = files.own_folder.as_ref().map(Location::path);
    let is_in_folder = |file: &&Location| folder.is_some_and(|it| file.path().starts_with(it));
    let is_header = |file: &&Location| !sources(source).any(|it| it == *file);
    let headers = read.iter().filter(is_in_folder).filter(is_header);
    sources(source).chain(headers).cloned().collect()
}
