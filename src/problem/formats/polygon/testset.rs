//! The tests of a Polygon package. A "standard" package holds only those that were typed in, and
//! no answers; for the rest it gives a generator's command.

use std::collections::HashSet;
use std::path::Path;

use super::assets::{checker_mentions, source};
use crate::error::Result;
use crate::files::{Location, listing, scratch};
use crate::problem::formats::common::{FoundTests, Refuse, inside};
use crate::problem::{Problem, Test, UnmadeTest};
use crate::settings::Setting;

pub fn add_tests(
    problem: &mut Problem,
    folder: &Location,
    root: &Setting,
    testset: &Setting,
) -> Result<()> {
    let listed = testset.all(&["tests", "test"]);
    let stated = testset.read("test-count", |it| it.whole_number(0..=100_000))?;
    let count = stated.map_or(listed.len(), |it| it as usize);
    if !listed.is_empty() && listed.len() != count {
        let message = format!("{} tests are listed; correct the count", listed.len());
        return Err(testset.require("test-count")?.error(message));
    }
    let found = FoundTests::search(problem, folder);
    let askings = ["checker.group", "checker.testset", "getGroup", "getTestset"];
    let checker_asks_for_group = checker_mentions(problem, &askings);
    let scratch = scratch::folder()?.keep();
    let in_scratch =
        |missing: &Location, name| Location::shown_as(scratch.join(name), missing.to_string());
    let makes_answers = problem.reference.is_some() && problem.has_answers();
    let mut names = HashSet::new();
    for number in 1..=count {
        let entry = listed.get(number - 1).copied().unwrap_or(testset);
        let input = numbered(folder, testset.require("input-path-pattern")?, number)?;
        let answer = numbered(folder, testset.require("answer-path-pattern")?, number)?;
        let stored = Some(answer.clone()).filter(|it| it.path().exists());
        let stored = stored.or_else(|| found.of(&input)?.answer.clone());
        let mut test = Test::new(found.name(&input), input, stored);
        // Results are matched to tests by name.
        if !names.insert(test.name.clone()) {
            test.name = format!("{} (test {number})", test.name);
        }
        test.is_sample = entry.text_of("sample") == "true";
        let mut command = None;
        if !test.input.path().exists() {
            let named = generator(root, entry, &test.input)
                .and_then(|(program, args)| Ok((source(problem, folder, program)?, args)));
            command = named.map_err(|fault| problem.blame_tests(fault)).ok();
            test.input = in_scratch(&test.input, format!("{number}.in"));
        }
        let lacks_answer = test.answer.is_none() && makes_answers;
        if lacks_answer {
            test.answer = Some(in_scratch(&answer, format!("{number}.out")));
        }
        if lacks_answer || command.is_some() {
            problem.storage.unmade.push(UnmadeTest {
                input: test.input.clone(),
                generator: command,
                answer: test.answer.clone().filter(|_| lacks_answer),
            });
        }

        test.validator_args = vec!["--testset".to_owned(), testset.text_of("name").to_owned()];
        if let Some(group) = entry.read("group", Setting::string)? {
            test.validator_args.extend(["--group".to_owned(), group]);
        }
        // An older testlib would take these for the name of a report file.
        if checker_asks_for_group {
            test.checker_args.clone_from(&test.validator_args);
        }
        problem.tests.push(test);
    }
    found.warn_of_unlisted(problem, testset);
    Ok(())
}

/// Fills in a pattern such as `tests/%02d`.
fn numbered(folder: &Location, pattern: &Setting, number: usize) -> Result<Location> {
    let fill = |text: &str| {
        let (start, rest) = text.split_once('%')?;
        let (width, end) = rest.split_once('d')?;
        let width: u8 = format!("0{width}").parse().ok()?;
        Some(format!("{start}{number:00$}{end}", usize::from(width)))
    };
    let wanted = || pattern.error("expected a path with a number's place, as in tests/%02d");
    inside(folder, &fill(pattern.text()?).ok_or_else(wanted)?, pattern)
}

/// An `executable`, and its arguments.
type Command<'a> = (&'a Setting, Vec<String>);

/// The program and arguments that make a test whose `input` is absent.
fn generator<'a>(root: &'a Setting, test: &Setting, input: &Location) -> Result<Command<'a>> {
    let Some(command) = test.get("cmd") else {
        let message = "problem.xml lists this test, and it is missing; get the whole package";
        return Err(input.error(message));
    };
    if let Some(several) = test.get("from-file") {
        let feature = "generators that write several tests, which only a full package holds";
        return several.refuse(feature);
    }
    let mut args = command.arguments()?;
    let name = args.first().cloned().unwrap_or_default();
    let is_named = |program: &&Setting| {
        let path = Path::new(program.get("source").map_or("", |it| it.text_of("path")));
        let file = listing::file_name(path);
        !name.is_empty() && (file == name || listing::split_extension(&file).0 == name)
    };
    let programs = root.all(&["files", "executables", "executable"]);
    let unknown = format!("no executable is called {name:?}; add it to <executables>");
    let program = programs.into_iter().find(is_named);
    let program = program.ok_or_else(|| command.error(unknown))?;
    Ok((program, args.split_off(1)))
}
