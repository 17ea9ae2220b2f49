//! The commands, with their help, and where each leads.

use clap::{CommandFactory, Parser, Subcommand};
use clap_complete::Shell;

use super::context::{Context, Exit, GlobalOptions};
use super::problem_options::SomeProblems;
use super::{
    browse, check, doctor, export, generate, grade, harden, listen, new, run, solve, spec, stress,
    verify,
};
use crate::error::Result;
use crate::report::json;

/// A local online judge: real verdicts under real limits, and stress tests that shrink
#[derive(Parser)]
#[command(
    name = "minijudge",
    version,
    max_term_width = 100,
    after_help = "\
Examples:
  minijudge check solution.cpp
  minijudge stress fast.cpp --reference slow.py
  minijudge grade download.zip -p lab-1 --csv marks.csv --feedback pages

Exit codes: 0 passed, 1 did not pass, 2 bad usage or a bad file, 3 the judge failed"
)]
pub struct Arguments {
    #[command(subcommand)]
    pub command: Command,
    #[command(flatten)]
    pub global: GlobalOptions,
}

#[derive(Subcommand)]
pub enum Command {
    /// Judge solutions on the stored tests
    #[command(
        after_help = "Examples:\n  minijudge check solution.cpp\n  minijudge check -p flip-game solution.cpp\n  minijudge check solution.py --tests samples --time-limit 2s"
    )]
    Check(check::Options),
    /// Run a solution once under the limits, and show its output, time and memory
    #[command(after_help = "Example:\n  minijudge run solution.cpp tests/1.in")]
    Run(run::Options),
    /// Run a solution against the reference until an input tells them apart, and shrink it
    #[command(mut_args(stress::shorten_help))]
    #[command(after_help = "\
Example:
  minijudge stress fast.cpp slow.py
--help has the other options, and the forms of a spec")]
    #[command(after_long_help = "\
Examples:
  minijudge stress fast.cpp --reference slow.py
  minijudge stress fast.cpp --reference slow.py --spec 'n in 1..8; a[n] in -10..10'
  minijudge stress -p flip-game solution.cpp --exhaustive

With neither a spec nor a generator, a spec is guessed from the tests.
In a spec, each line (or ;) is one line of input:
  n in 1..2e5, k in 1..n               integers; or {1, 2, 5}, or -3..3 except 0
  a[n] in 1..1e9 distinct              an array; also `sorted`
  p[i in 2..n] in 1..i-1               an array with a named index
  s in \"a-z\"[1..100]                   a word; or {\"add\", \"del\"}, or /[1-9][0-9]{0,99}/
  repeat t with sum(n) <= 2e5 { }      a block, t times; `with` is optional
  repeat 1..9 until \"0 0\" { }          blocks and then that line; without `until`, to the end
  repeat n-1 with tree(u, v) { }       also simple, connected, dag, reachable, distinct
  require sum(a) <= 1000               any other condition

For a promise that a spec cannot say, give --validator FILE or --generator FILE.")]
    Stress(stress::Options),
    /// Guess from the tests what an input looks like, and print that as a spec
    #[command(
        after_help = "Examples:\n  minijudge spec --tests samples\n  minijudge spec -p my-problem > input.spec"
    )]
    Spec(spec::Options),
    /// Receive problems from the Competitive Companion browser extension, each into a new folder
    #[command(after_help = "Example:\n  minijudge listen")]
    Listen(listen::Options),
    /// Check a problem: its inputs, its answers, and the verdict of each of its solutions
    #[command(after_help = "Examples:\n  minijudge verify\n  minijudge verify -p my-problem")]
    Verify(SomeProblems),
    /// Print the reference's answer to each input, or write it beside the input
    #[command(
        after_help = "Examples:\n  minijudge solve -p painter wall.in --explain\n  minijudge solve -p my-problem --write"
    )]
    Solve(solve::Options),
    /// Generate distinct tests with their answers, or print one random input
    #[command(
        after_help = "Example:\n  minijudge gen -p painter --out tests --count 30 --range n=1..9"
    )]
    Gen(generate::Options),
    /// Find the wrong solutions that pass the stored tests, and propose tests that fail them
    #[command(after_help = "\
Examples:
  minijudge harden -p my-problem class --write
  minijudge harden -p my-problem --mutate")]
    Harden(harden::Options),
    /// Judge a class's submissions: marks, a report, and a page to hand back to each student
    #[command(after_help = "\
With one problem, a student's files may have any names. With several, name each file or its folder
for its problem: STUDENT/PROBLEM.cpp or STUDENT/PROBLEM/main.cpp, in any of the languages.

Examples:
  minijudge grade download.zip -p lab-1 --csv marks.csv --html report.html --feedback pages
  minijudge grade class -p flip-game -p painter --stress")]
    Grade(grade::Options),
    /// List the bundled problems
    #[command(after_help = "Example:\n  minijudge list")]
    List,
    /// Print a problem's statement and limits
    #[command(after_help = "Example:\n  minijudge show -p painter")]
    Show(browse::ShowOptions),
    /// Start a problem of your own, or copy an existing one
    #[command(
        after_help = "Examples:\n  minijudge new my-problem\n  minijudge new my-painter --from painter"
    )]
    New(new::Options),
    /// Pack a problem for another judge: its tests as a flat zip, or a Kattis package
    #[command(after_help = "\
Examples:
  minijudge export -p painter --out painter.zip
  minijudge export -p my-problem --format kattis --out package.zip")]
    Export(export::Options),
    /// Show the toolchains, the sandbox and the cache, and test each language
    #[command(after_help = "Example:\n  minijudge doctor")]
    Doctor,
    /// Print a shell's completion script
    #[command(
        after_help = "Example:\n  minijudge completions bash > ~/.local/share/bash-completion/completions/minijudge"
    )]
    Completions { shell: Shell },
}

impl Command {
    pub fn execute(self, context: &Context) -> Result<Exit> {
        match self {
            Self::Check(options) => check::execute(context, &options),
            Self::Run(options) => run::execute(context, &options),
            Self::Stress(options) => stress::execute(context, options),
            Self::Spec(options) => spec::execute(context, &options),
            Self::Listen(options) => listen::execute(context, &options),
            Self::Verify(options) => verify::execute(context, &options),
            Self::Solve(options) => solve::execute(context, &options),
            Self::Gen(options) => generate::execute(context, &options),
            Self::Harden(options) => harden::execute(context, &options),
            Self::Grade(options) => grade::execute(context, &options),
            Self::List => browse::list(context),
            Self::Show(options) => browse::show(context, &options),
            Self::New(options) => new::execute(context, &options),
            Self::Export(options) => export::execute(context, &options),
            Self::Doctor => doctor::execute(context),
            Self::Completions { shell } => completions(context, shell),
        }
    }
}

fn completions(context: &Context, shell: Shell) -> Result<Exit> {
    let mut script = Vec::new();
    clap_complete::generate(shell, &mut Arguments::command(), "minijudge", &mut script);
    let script = String::from_utf8_lossy(&script).into_owned();
    context.succeed(json::brief::completions(&script), script)
}
