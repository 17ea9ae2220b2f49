//! Makes the tests that a problem's `[[generate]]` tables plan.
//!
//! A table's seed comes from its name alone, so its tests are the same every time, whatever
//! happens to the other tables. To find a stale test, make it again.

use std::collections::{BTreeMap, HashSet};
use std::io::Write;
use std::path::{Path, PathBuf};

use sha2::{Digest, Sha256};

use super::held::{HeldTest, clean_digest};
use super::random::draw;
use crate::error::Result;
use crate::files::{LARGEST_TEST, Location, listing, write_whole};
use crate::judge::{GeneratorProgram, InputSpace, Judge, Origin, TestMaker};
use crate::problem::{PlannedSource, PlannedTests, answer_beside};
use crate::warning::{About, warn};

/// Beside `problem.toml`. Each line is the digest and the name of a file that `gen --all` wrote,
/// so that it can tell a stale test from one that the user wrote.
const LEDGER: &str = ".planned";

/// Gives the folder, and the inputs' paths. Only with `force` does it replace an answer that the
/// reference disputes, or a file that it did not write.
pub fn rebuild<'a>(judge: &Judge<'a>, force: bool) -> Result<(&'a Path, Vec<PathBuf>)> {
    let problem = judge.problem;
    let plan = &problem.storage.plan;
    let (Some(root), Some((folder, extension)), [_, ..]) =
        (&problem.folder, &problem.storage.new_tests, &plan[..])
    else {
        let way_out = "add a [[generate]] table to problem.toml, or use --out DIR";
        return Err(problem.error(format!("this problem plans no tests; {way_out}")));
    };
    problem.require_writable()?;
    let planned: HashSet<String> = plan.iter().flat_map(PlannedTests::test_names).collect();
    let kept = (problem.tests.iter()).filter(|it| !(force && planned.contains(&it.name)));
    judge.check_reference(kept, &[], None)?;

    let tests = make_all(judge, "Generating")?;
    let ledger = root.join(LEDGER);
    let mut digests = read_ledger(&ledger)?;
    judge.require_some_answer()?;
    let mut written = Vec::new();
    for (name, test) in &tests {
        let input = folder.join(format!("{name}.in"));
        let answer = Location::new(answer_beside(input.path(), extension));
        for (target, made) in [(&input, &test.input), (&answer, &test.answer)] {
            let new = clean_digest(made)?;
            let old = digests.insert(listing::file_name(target.path()), new.clone());
            let is_taken = !force && target.path().symlink_metadata().is_ok();
            let is_ours = |present: String| present == new || Some(present) == old;
            if is_taken && !is_ours(clean_digest(target)?) {
                let message = "the plan needs this name, and `gen --all` did not write what is \
                    there; rename the test or the table, or add --force to replace it";
                return Err(target.error(message));
            }
        }
        written.push(input.path().to_owned());
    }
    (tests.iter().zip(&written)).try_for_each(|((_, test), path)| test.store(path, extension))?;
    let lines = String::from_iter(digests.iter().map(|(name, it)| format!("{it}  {name}\n")));
    write_whole(ledger.path(), |out| out.write_all(lines.as_bytes()))?;
    Ok((folder.path(), written))
}

/// Each file's digest, by its name.
fn read_ledger(ledger: &Location) -> Result<BTreeMap<String, String>> {
    if !ledger.path().exists() {
        return Ok(BTreeMap::new());
    }
    let text = ledger.read_text(LARGEST_TEST)?;
    let lines = text.lines().filter_map(|it| it.split_once("  "));
    let entries = lines.map(|(digest, name)| (name.to_owned(), digest.to_owned()));
    Ok(entries.collect())
}

/// Every planned test, with its name. Nothing is stored.
pub fn make_all(judge: &Judge, activity: &str) -> Result<Vec<(String, HeldTest)>> {
    let plan = &judge.problem.storage.plan;
    let mut tests = Vec::new();
    let count = plan.iter().map(|it| it.count).sum();
    judge.machine.begin(activity, Some(count));
    for planned @ PlannedTests { name, count, .. } in plan {
        let made = match &planned.source {
            PlannedSource::Spec(ranges) => InputSpace::new(judge, ranges)
                .and_then(|space| draw(judge, &space, *count as usize, seed_of(name), Some(name))),
            PlannedSource::Generator { program, args } => printed(judge, program, args, *count),
        };
        let made = made.map_err(|mut error| {
            error.message = format!("for the tests named {name}, {}", error.message);
            error
        });
        tests.extend(planned.test_names().zip(made?));
    }
    Ok(tests)
}

fn seed_of(table: &str) -> u64 {
    let hash = Sha256::digest(table);
    (hash[..6].iter()).fold(0, |seed, &byte| seed << 8 | u64::from(byte))
}

/// The tests that a generator prints. With several, each one's number follows the arguments.
fn printed(judge: &Judge, path: &Location, args: &[String], count: u64) -> Result<Vec<HeldTest>> {
    let generator = GeneratorProgram::new(judge, path);
    let arguments = |number: u64| {
        let number = (count > 1).then(|| number.to_string());
        Vec::from_iter(args.iter().cloned().chain(number))
    };
    if generator.run(&arguments(1))?.digest()? != generator.run(&arguments(1))?.digest()? {
        let cause = "prints a different input each time, so its tests cannot be rebuilt";
        let message = format!("{path} {cause}; seed it from its arguments");
        warn(About::Inputs, message);
    }
    let commands = (1..=count).map(|it| Origin::Command(&generator, arguments(it)));
    TestMaker::new(judge, "the plan")
        .make_each(commands, |_, input, answer| HeldTest::new(&input, &answer))
}
