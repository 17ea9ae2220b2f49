//! `gen`: writes tests, or prints one input.

use std::path::PathBuf;

use clap::Args;

use super::context::{Context, Exit};
use super::options::RandomOptions;
use super::problem_options::OneProblem;
use crate::error::Result;
use crate::generate::{DEFAULT_COUNT, RandomTests, plan};
use crate::judge::{InputSpace, Judge};
use crate::report::{console, json};
use crate::spec::Size;
use crate::text::printable_line;
use crate::units::counted;

const READABLE: Size = Size::UpTo(15);

#[derive(Args)]
pub struct Options {
    /// The folder for the tests; without it, one input is printed
    #[arg(long, value_name = "DIR", group = "target")]
    out: Option<PathBuf>,
    /// How many tests [default: 20]
    #[arg(long, value_name = "N", requires = "out", value_parser = clap::value_parser!(u32).range(1..=1_000_000))]
    count: Option<u32>,
    #[command(flatten)]
    random: RandomOptions,
    /// Replace files of the same names, whoever wrote them
    #[arg(long, requires = "target")]
    force: bool,
    /// Rebuild the tests that problem.toml plans under [[generate]]; no other test changes
    #[arg(long, group = "target", conflicts_with_all = ["seed", "ranges"])]
    all: bool,
    #[command(flatten)]
    problem: OneProblem,
}

pub fn execute(context: &Context, options: &Options) -> Result<Exit> {
    let problem = options.problem.open()?;
    let machine = options.problem.machine(context, &problem)?;
    let judge = Judge::unmeasured(&machine, &problem);
    if options.out.is_none() && !options.all {
        return print_input(context, &judge, &options.random);
    }
    let seed = options.random.choose_seed();
    let ranges = &options.random.ranges;
    let (folder, written, origin) = if let Some(folder) = options.out.as_deref() {
        let tests = RandomTests {
            count: options.count.map_or(DEFAULT_COUNT, |count| count as usize),
            seed,
            ranges,
        };
        let written = tests.write(&judge, folder, options.force)?;
        (folder, written, format!("seed {seed}"))
    } else {
        let (folder, written) = plan::rebuild(&judge, options.force)?;
        (folder, written, "as planned".to_owned())
    };
    let json = json::brief::generate((!options.all).then_some(seed), ranges, &written, None)?;
    let tests = counted(written.len(), "test");
    let summary = format!("Wrote {tests} to {} ({origin})", folder.display());
    context.succeed(json, printable_line(&summary) + "\n")
}

fn print_input(context: &Context, judge: &Judge, random: &RandomOptions) -> Result<Exit> {
    let seed = random.choose_seed();
    let space = InputSpace::new(judge, &random.ranges)?;
    let input = space.generator()?.draw(seed, 0, READABLE)?;
    if !context.options.json {
        console::print_content(&input)?;
        if random.seed.is_none() {
            console::say(&format!("seed {seed}"));
        }
    }
    let json = json::brief::generate(Some(seed), &random.ranges, &[], Some(&input))?;
    context.succeed(json, String::new())
}
