//! Builds a program with instruments, and runs it for its traces.

use std::collections::HashSet;

use super::lines::{SourceLines, Unreached};
use super::table::Trace;
use crate::compile::{Flavor, Program};
use crate::error::Result;
use crate::files::Content;
use crate::interrupt;
use crate::judge::{Judge, SolutionRunner, Start};
use crate::units::MB;
use crate::warning::{About, warn};

const TRACE_FILE: &str = "minijudge-trace";
/// What tells the cases of a `switch` apart lies above these bits of their addresses.
const CODE_BITS: u32 = (1 << 26) - 1;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Purpose {
    /// Unoptimised, so that every branch and line of the source is still there.
    Coverage,
    /// Optimised, so that the blocks that are counted are those that take time.
    Cost,
}

impl Purpose {
    /// A run is cut short at this cost, after a fraction of a second. Each runtime repeats it.
    pub fn most_blocks(self) -> u64 {
        match self {
            Self::Coverage => 20_000_000,
            Self::Cost => 100_000_000,
        }
    }

    fn flavor(self) -> Flavor {
        match self {
            Self::Coverage => Flavor::Instrumented {
                flags: &[
                    "-O0",
                    "-g1",
                    "-no-pie",
                    "-fsanitize-coverage=trace-pc,trace-cmp",
                ],
                runtime: concat!("#define MOST_BLOCKS 20000000\n", include_str!("runtime.c")),
            },
            Self::Cost => Flavor::Instrumented {
                flags: &[
                    "-no-pie",
                    "-fsanitize-coverage=trace-pc",
                    "-fno-builtin-memset",
                    "-Wl,--wrap=memset,--wrap=memcpy,--wrap=memmove,--wrap=memcmp,--wrap=strlen",
                ],
                runtime: concat!(
                    "#define MOST_BLOCKS 100000000\n",
                    include_str!("runtime.c"),
                    include_str!("library.c")
                ),
            },
        }
    }
}

/// An instrumented program that has shown that it can be traced.
pub struct Instrumented {
    pub program: Program,
    lines: Option<SourceLines>,
}

impl Instrumented {
    /// `None` if its traces would be of no use: it is in another language, does not build so, is
    /// too slow even on `small_input`, or takes other paths each time.
    pub fn build(
        judge: &Judge,
        plain: &Program,
        purpose: Purpose,
        small_input: &Content,
        start: Start,
    ) -> Result<Option<Self>> {
        if !plain.language.family.is_c_or_cpp() {
            return Ok(None);
        }
        let built = judge.machine.build(&plain.source, purpose.flavor());
        interrupt::check()?;
        let Some(program) = built.ok().and_then(|it| it.program) else {
            let name = &plain.source.location;
            warn(
                About::Solution,
                format!(
                    "{name} could not be built with instruments, so the search has less to go by"
                ),
            );
            return Ok(None);
        };
        let mut runner =
            SolutionRunner::with_limits(judge, &program, judge.generous_limits(), start)?;
        let mut trace = || whole_trace(&mut runner, small_input);
        let (first, second) = (trace()?, trace()?);
        drop(runner);
        let is_useful = |it: &Trace| it.cost < purpose.most_blocks() && second.as_ref() == Some(it);
        Ok(first.filter(is_useful).map(|trace| Self {
            lines: (purpose == Purpose::Coverage)
                .then(|| SourceLines::of(&program, &trace))
                .flatten(),
            program,
        }))
    }

    pub fn is_build_of(&self, plain: &Program) -> bool {
        self.program.source.location.path() == plain.source.location.path()
    }

    /// Without a library's templates, where those can be told. `None` if the program crashed, or
    /// was stopped.
    pub fn trace(&self, runner: &mut SolutionRunner, input: &Content) -> Result<Option<Trace>> {
        let mut trace = whole_trace(runner, input)?;
        if let Some((trace, lines)) = trace.as_mut().zip(self.lines.as_ref()) {
            trace
                .sites
                .retain(|it| lines.is_own(it.address & CODE_BITS));
        }
        Ok(trace)
    }

    /// `entered` has the address of each block that ran.
    pub fn unreached(&self, entered: &HashSet<u32>) -> Vec<Unreached> {
        let lines = self.lines.as_ref();
        lines.map_or(Vec::new(), |it| it.unreached(&self.program, entered))
    }
}

fn whole_trace(runner: &mut SolutionRunner, input: &Content) -> Result<Option<Trace>> {
    runner.execute(input)?;
    match runner.runner.file(TRACE_FILE)? {
        Some(file) => Ok(Trace::parse(&file.head(MB)?)),
        None => Ok(None),
    }
}
