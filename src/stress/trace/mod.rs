//! What an instrumented build of a C or C++ program says of one run: the blocks that it entered,
//! and what it compared. A trace only guides. Verdicts come from the plain build. Each runtime
//! cuts a run short after a fraction of a second.

mod lines;
mod table;

use crate::compile::Flavor;
pub use lines::{SourceLines, Unreached};
pub use table::{Site, Trace};

/// Unoptimised, so that every branch and line of the source is still there.
pub const COVERAGE: Flavor = Flavor::Instrumented {
    flags: &[
        "-O0",
        "-g1",
        "-no-pie",
        "-fsanitize-coverage=trace-pc,trace-cmp",
    ],
    runtime: concat!("#define MOST_BLOCKS 20000000\n", include_str!("runtime.c")),
};

/// Optimised, so that the blocks that are counted are those that take time.
pub const COST: Flavor = Flavor::Instrumented {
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
};
