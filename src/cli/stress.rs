//! `stress`: looks for an input on which a solution fails.

use std::path::PathBuf;
use std::time::Duration;

use clap::{Arg, Args, ValueEnum};

use super::context::{Context, Exit};
use super::options::{LanguageOption, SearchOptions};
use super::problem_options::OneProblem;
use super::watch;
use crate::error::Result;
use crate::judge::Judge;
use crate::report::{console, json, terminal};
use crate::stress::{
    Budget, DEFAULT_TIME, HuntKind, Plan, StressOptions, guess_spec, home_of_kept_tests, stress,
};
use crate::units::parse_time;

#[derive(Args)]
pub struct Options {
    /// A source file
    solution: PathBuf,
    /// A solution that gives the right answers, however slowly; the same as --reference
    #[arg(value_name = "REFERENCE", conflicts_with = "reference")]
    second: Option<PathBuf>,
    /// Try this many inputs, however long they take; with --seed, always the same ones
    #[arg(long, value_name = "N", group = "extent", value_parser = clap::value_parser!(u64).range(1..))]
    rounds: Option<u64>,
    /// Hunt for this long, as in 30s [default: 10s]
    #[arg(long, value_name = "TIME", group = "extent", value_parser = parse_time)]
    duration: Option<Duration>,
    /// Try every valid input within the ranges
    #[arg(long, group = "extent", conflicts_with = "max_size")]
    exhaustive: bool,
    /// Try only the input in this file
    #[arg(long, value_name = "FILE", group = "extent", conflicts_with = "worst")]
    input: Option<PathBuf>,
    #[command(flatten)]
    search: SearchOptions,
    /// Also fail a C or C++ solution for undefined behaviour, found by the sanitizers
    #[arg(long)]
    debug: bool,
    /// Look for the input that takes the most time or memory; needs no reference
    #[arg(long, value_name = "COST", conflicts_with_all = ["exhaustive", "debug", "max_size"])]
    worst: Option<Cost>,
    /// Plain random inputs only: the benchmark's baseline
    #[arg(long, hide = true, conflicts_with_all = ["exhaustive", "worst"])]
    unguided: bool,
    /// Count every failure, and report the smallest
    #[arg(long)]
    keep_going: bool,
    /// Store the counterexample in this folder, as a test
    #[arg(long, value_name = "DIR")]
    save: Option<PathBuf>,
    /// Run again, with the same seed, whenever a source is saved
    #[arg(long)]
    watch: bool,
    #[command(flatten)]
    language: LanguageOption,
    #[command(flatten)]
    problem: OneProblem,
}

#[derive(Clone, Copy, ValueEnum)]
enum Cost {
    Time,
    Memory,
}

/// Keeps `-h` to one screen.
pub fn shorten_help(argument: Arg) -> Arg {
    const COMMONEST: &str = "solution second duration seed save time_limit spec";
    let is_common = COMMONEST.split(' ').any(|it| argument.get_id() == it);
    argument.hide_short_help(!is_common)
}

pub fn execute(context: &Context, mut options: Options) -> Result<Exit> {
    let reference = &mut options.problem.overrides.reference;
    *reference = reference.take().or(options.second.take());
    let mut problem = options.problem.open_for(&options.solution)?;
    let statement = options.problem.overrides.statement();
    if statement.is_some() {
        problem.limits.allow_generous_memory();
    }
    problem.checking.comparison.require_single_outputs()?;
    let machine = options.problem.machine(context, &problem)?;
    let judge = Judge::unmeasured(&machine, &problem);
    let source = options.language.source(&judge, &options.solution)?;
    let random = &options.search.random;
    let seed = random.choose_seed();
    let ranges = &random.ranges;
    if options.watch {
        let fixed_seed = Vec::from_iter(random.seed.is_none().then(|| format!("--seed={seed}")));
        let spec = options.problem.overrides.spec.as_deref();
        // No tests are watched: `--save` writes some, and must not set itself off.
        return watch::repeat(context, &judge, &[source], spec, &[], &fixed_seed);
    }
    let budget = match options.rounds {
        _ if options.exhaustive => Budget::Unlimited,
        Some(count) => Budget::Rounds(count),
        None => Budget::Time(options.duration.unwrap_or(DEFAULT_TIME)),
    };
    let hunts: &[HuntKind] = match options.worst {
        Some(Cost::Time) => &[HuntKind::WorstTime],
        Some(Cost::Memory) => &[HuntKind::WorstMemory],
        None if options.exhaustive => &[HuntKind::Every],
        None if options.unguided => HuntKind::RANDOM,
        None if options.rounds.is_some() => HuntKind::REPEATABLE,
        None => HuntKind::ALL,
    };
    let plan = Plan {
        max_size: options.search.max_size,
        keep_going: options.keep_going,
        ..Plan::new(seed, budget, hunts, machine.jobs)
    };

    let guess = guess_spec(&problem, ranges)?;
    if let Some(guess) = guess.as_ref().filter(|_| !context.options.json) {
        console::print(&terminal::stress::guessed(guess))?;
    }
    let wanted = StressOptions {
        plan,
        ranges,
        input: options.input.as_deref(),
        guess: guess.as_ref(),
        debug: options.debug,
        save: options.save.as_deref(),
        home: home_of_kept_tests(&problem),
        solution: &options.solution,
        is_statement_pasted: statement == Some("-".as_ref()),
    };
    let stressed = stress(&Judge::new(&machine, &problem)?, &source, &wanted)?;
    let passed = stressed.solution.is_accepted();
    let json = || Ok(json::stress::stress(&stressed, &wanted));
    let text = || terminal::stress::stressed(&stressed, &wanted);
    context.finish(passed, stressed.errors.clone(), json, text)
}
