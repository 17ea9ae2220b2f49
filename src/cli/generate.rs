//! `gen`: writes tests, or prints one input.

use std::path::{Path, PathBuf};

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
    if options.all {
        let (folder, written) = plan::rebuild(&judge, options.force)?;
        return context.succeed(
            || json::generate::generate(None, &[], &written, None),
            || wrote(&written, folder, "as planned"),
        );
    }
    let (seed, ranges) = (options.random.choose_seed(), &options.random.ranges);
    let Some(folder) = &options.out else {
        let space = InputSpace::new(&judge, ranges)?;
        // Small enough to read.
        let input = space.generator()?.draw(seed, 0, Size::UpTo(15))?;
        if !context.options.json {
            console::print_content(&input)?;
            if options.random.seed.is_none() {
                console::say(&format!("seed {seed}"));
            }
        }
        return context.succeed(
            || json::generate::generate(Some(seed), ranges, &[], Some(&input)),
            String::new,
        );
    };
    let count = options.count.map_or(DEFAULT_COUNT, |count| count as usize);
    let written = RandomTests {
        count,
        seed,
        ranges,
    }
    .write(&judge, folder, options.force)?;
    context.succeed(
        || json::generate::generate(Some(seed), ranges, &written, None),
        || wrote(&written, folder, &format!("seed {seed}")),
    )
}

fn wrote(written: &[PathBuf], folder: &Path, origin: &str) -> String {
    let (tests, folder) = (counted(written.len(), "test"), folder.display());
    printable_line(&format!("Wrote {tests} to {folder} ({origin})")) + "\n"
}
