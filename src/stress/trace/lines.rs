//! Finds the source line of each block of an instrumented program. The blocks are the calls of
//! the runtime's callback, and `addr2line`, which comes with the linker, knows their lines.

use std::collections::{BTreeMap, HashSet};
use std::fs;
use std::io::{Seek, Write};
use std::path::Path;
use std::process::Command;

use super::table::Trace;
use crate::compile::Program;
use crate::files::Location;

/// What tells the cases of a `switch` apart lies above these bits of their addresses.
const CODE_BITS: u32 = (1 << 26) - 1;

/// Lines of one file that hold code which no traced input ran.
pub struct Unreached {
    pub file: String,
    /// Nothing on these ran.
    pub lines: Vec<usize>,
    /// Some of the code on these did, such as the condition of `if (rare) act();`.
    pub partly: Vec<usize>,
}

/// An index in the program's sources, and a line counted from 1.
type Line = (usize, usize);

/// In the order of their addresses.
pub struct SourceLines(Vec<BasicBlock>);

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Reached {
    Never,
    Partly,
    Wholly,
}

struct BasicBlock {
    address: u32,
    function: String,
    /// `None` in a library's code.
    line: Option<Line>,
    /// Where the block before it ends.
    line_before: Option<Line>,
}

impl SourceLines {
    /// `None` if the tool is missing, or its answers make no sense.
    pub fn of(program: &Program, trace: &Trace) -> Option<Self> {
        let binary = program.binary();
        let addresses = calls_in(&fs::read(&binary).ok()?, trace);
        let mut questions = tempfile::tempfile().ok()?;
        // The byte before a return address is part of the call, which has at most five.
        let question = |address| format!("{:x}\n{:x}\n", address - 1, address - 6);
        let text = String::from_iter(addresses.iter().map(question));
        questions.write_all(text.as_bytes()).ok()?;
        questions.rewind().ok()?;
        let mut tool = Command::new("addr2line");
        let answers = tool.arg("-fe").arg(binary).stdin(questions).output().ok()?;
        let line = |place: &str| {
            let (path, rest) = place.rsplit_once(':')?;
            let is_own = |name| !path.starts_with("/usr/") && Path::new(path).ends_with(name);
            let file = program.sources().position(|(name, ..)| is_own(name))?;
            Some((file, rest.split(' ').next()?.parse().ok()?))
        };
        let answers = String::from_utf8_lossy(&answers.stdout);
        let answers: Vec<&str> = answers.lines().collect();
        let block = |(address, &[function, place, _, before]): (u32, &[&str; 4])| BasicBlock {
            address,
            function: function.to_owned(),
            line: line(place),
            line_before: line(before),
        };
        let blocks = Vec::from_iter(addresses.into_iter().zip(answers.as_chunks().0).map(block));
        let has_lines = blocks.iter().any(|it| it.line.is_some());
        has_lines.then_some(Self(blocks))
    }

    /// Whether the address is in the program's own code, and not in a library's template.
    pub fn is_own(&self, address: u32) -> bool {
        let address = address & CODE_BITS;
        let after = self.0.partition_point(|it| it.address <= address);
        self.0[..after].last().is_some_and(|it| it.line.is_some())
    }

    /// A line is reached if the last of its blocks is, so that `if (rare) act();` needs the act.
    /// Blocks that bear its number further on in a function only return or unwind.
    pub fn unreached(&self, program: &Program, entered: &HashSet<u32>) -> Vec<Unreached> {
        let mut reached = BTreeMap::<Line, Reached>::new();
        let mut seen = HashSet::new();
        let mut previous_ran = false;
        for run in (self.0).chunk_by(|a, b| (a.line, &a.function) == (b.line, &b.function)) {
            let first = &run[0];
            let ran = |it: &BasicBlock| entered.contains(&it.address);
            let has_begun = previous_ran && first.line_before == first.line;
            previous_ran = run.last().is_some_and(ran);
            let extent = match previous_ran {
                true => Reached::Wholly,
                false if has_begun || run.iter().any(ran) => Reached::Partly,
                false => Reached::Never,
            };
            if let Some(line) = first.line.filter(|&it| seen.insert((it, &first.function))) {
                let best = reached.entry(line).or_insert(extent);
                *best = extent.max(*best);
            }
        }
        let is_worth_naming =
            |code: &str| code.contains(char::is_alphanumeric) && !code.contains("assert");
        let of_file = |(file, (_, origin, text)): (usize, (_, &Location, &str))| {
            let [lines, partly] = [Reached::Never, Reached::Partly].map(|extent| {
                let lines = (1..).zip(text.lines());
                let named = lines.filter(|it| is_worth_naming(it.1)).map(|it| it.0);
                Vec::from_iter(named.filter(|&line| reached.get(&(file, line)) == Some(&extent)))
            });
            let file = origin.to_string();
            (lines.len() + partly.len() > 0).then_some(Unreached {
                file,
                lines,
                partly,
            })
        };
        program.sources().enumerate().filter_map(of_file).collect()
    }
}

/// The return address of each call of the callback. Code lies in memory as it does in the file.
fn calls_in(executable: &[u8], trace: &Trace) -> Vec<u32> {
    let call = |(offset, bytes): (usize, &[u8])| {
        let address = trace.file_start as i64 + offset as i64;
        let (distance, length) = match *bytes {
            [0xe8, a, b, c, d] if cfg!(target_arch = "x86_64") => {
                (5 + i64::from(i32::from_le_bytes([a, b, c, d])), 5)
            }
            [a, b, c, d @ 0x94..=0x97, _] if cfg!(target_arch = "aarch64") && offset % 4 == 0 => {
                (i64::from(i32::from_le_bytes([a, b, c, d]) << 6 >> 4), 4)
            }
            _ => return None,
        };
        (address + distance == trace.callback as i64).then_some(address as u32 + length)
    };
    executable.windows(5).enumerate().filter_map(call).collect()
}
