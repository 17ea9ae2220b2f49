//! Makes the tests that a problem's `[[generate]]` tables plan.
//!
//! A table's seed comes from its name alone, so its tests are the same every time, whatever
//! happens to the other tables. To find a stale test, make it again.

use std::collections::HashSet;
use std::path::{Path, PathBuf};

use sha2::{Digest, Sha256};

use super::batch::TestBatch;
use super::draw::Draw;
use super::ledger::Ledger;
use crate::error::{Error, Result};
use crate::files::Location;
use crate::judge::{GeneratorProgram, InputSpace, Judge, Origin, TestMaker};
use crate::problem::{PlannedSource, PlannedTests};
use crate::spec::Range;
use crate::warning::{About, warn};

/// Gives the folder, and the inputs' paths. Only with `force` does it replace an answer that the
/// reference disputes, or a file that it did not write.
pub fn rebuild<'a>(judge: &Judge<'a>, force: bool) -> Result<(&'a Path, Vec<PathBuf>)> {
    let (problem, plan) = (judge.problem, &judge.problem.storage.plan);
    let (Some(root), Some((folder, extension)), [_, ..]) =
        (&problem.folder, &problem.storage.new_tests, &plan[..])
    else {
        let error = Error::usage(
            "this problem plans no tests; add a [[generate]] table to problem.toml, or use --out DIR",
        );
        return Err(problem.folder.iter().fold(error, Error::in_file));
    };
    problem.require_writable()?;
    let planned: HashSet<String> = plan.iter().flat_map(PlannedTests::test_names).collect();
    let kept = (problem.tests.iter()).filter(|it| !(force && planned.contains(&it.name)));
    judge.check_reference(kept, &[], None)?;

    let (batches, mut ledger) = (make_all(judge, "Generating")?, Ledger::of(root)?);
    judge.require_some_answer()?;
    let mut tests = Vec::new();
    for (planned, batch) in plan.iter().zip(&batches) {
        for (index, name) in (0..batch.count).zip(planned.test_names()) {
            let targets = ["in", extension].map(|it| folder.join(format!("{name}.{it}")));
            for (target, made) in targets.iter().zip(batch.files(index)) {
                if !ledger.enter(target, &made)? && !force {
                    let message = "the plan needs this name, and `gen --all` did not write what is \
                        there; rename the test or the table, or add --force to replace it";
                    return Err(Error::usage(message).in_file(target));
                }
            }
            tests.push((batch, index, targets[0].path().to_owned()));
        }
    }
    for (batch, index, path) in &tests {
        batch.store(*index, path, extension)?;
    }
    ledger.save()?;
    Ok((folder.path(), tests.into_iter().map(|it| it.2).collect()))
}

/// One batch for each table.
pub fn make_all(judge: &Judge, activity: &str) -> Result<Vec<TestBatch>> {
    let plan = &judge.problem.storage.plan;
    judge
        .machine
        .begin(activity, Some(plan.iter().map(|it| it.count).sum()));
    let make = |planned: &PlannedTests| {
        let made = match &planned.source {
            PlannedSource::Spec(ranges) => from_spec(judge, planned, ranges),
            PlannedSource::Generator { program, args } => {
                from_program(judge, planned, program, args)
            }
        };
        made.map_err(|mut error| {
            error.message = format!("for the tests named {}, {}", planned.name, error.message);
            error
        })
    };
    plan.iter().map(make).collect()
}

fn from_spec(judge: &Judge, planned: &PlannedTests, ranges: &[Range]) -> Result<TestBatch> {
    let hash = Sha256::digest(&planned.name);
    let draw = Draw {
        space: &InputSpace::new(judge, ranges)?,
        count: planned.count as usize,
        seed: hash[..6]
            .iter()
            .fold(0, |seed, &byte| seed << 8 | u64::from(byte)),
        table: Some(&planned.name),
    };
    draw.gather(judge)
}

fn from_program(
    judge: &Judge,
    planned: &PlannedTests,
    location: &Location,
    args: &[String],
) -> Result<TestBatch> {
    let generator = GeneratorProgram::new(judge, location);
    let arguments = |number: u64| {
        let number = (planned.count > 1).then(|| number.to_string());
        Vec::from_iter(args.iter().cloned().chain(number))
    };
    if generator.run(&arguments(1))?.digest()? != generator.run(&arguments(1))?.digest()? {
        let message = format!(
            "{location} prints a different input each time, so its tests cannot be rebuilt; seed it from its arguments"
        );
        warn(About::Inputs, message);
    }
    let commands = (1..=planned.count).map(|it| Origin::Command(&generator, arguments(it)));
    let (maker, mut batch) = (TestMaker::new(judge, "the plan"), TestBatch::new()?);
    maker.make_each(commands, |_, input, answer| batch.add(&input, &answer))?;
    Ok(batch)
}
