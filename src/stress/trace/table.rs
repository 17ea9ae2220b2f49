//! The table that `runtime.c` leaves behind.

use crate::error::Result;
use crate::files::Content;
use crate::judge::SolutionRunner;
use crate::units::MB;

const TRACE_FILE: &str = "minijudge-trace";
/// The layout is that of `runtime.c`, in words of eight bytes.
const HEADER_WORDS: usize = 5;
const SITE_WORDS: usize = 6;
const EQUAL: u32 = 2;

#[derive(PartialEq)]
pub struct Trace {
    /// The basic blocks that were run: a cost with no noise in it.
    pub cost: u64,
    pub was_cut_short: bool,
    pub sites: Vec<Site>,
    /// The addresses of the executable's first byte, and of the function that each block calls.
    pub(super) file_start: u64,
    pub(super) callback: u64,
}

/// A basic block, or a comparison.
#[derive(Clone, Copy, PartialEq)]
pub struct Site {
    pub address: u32,
    /// A bit each for less, equal and greater. A block has none.
    pub outcomes: u32,
    pub hits: u64,
    /// The operands when they were closest, and when they were last compared.
    pub operands: [[i64; 2]; 2],
}

impl Site {
    pub fn is_comparison(&self) -> bool {
        self.outcomes != 0
    }

    pub fn was_equal(&self) -> bool {
        self.outcomes & EQUAL != 0
    }
}

impl Trace {
    /// `None` if the program crashed, or was stopped.
    pub fn of(runner: &mut SolutionRunner, input: &Content) -> Result<Option<Self>> {
        runner.execute(input)?;
        let bytes = runner.runner.file(TRACE_FILE)?.map(|it| it.head(MB));
        Ok(bytes.transpose()?.and_then(|it| Self::parse(&it)))
    }

    fn parse(bytes: &[u8]) -> Option<Self> {
        let words = bytes.as_chunks().0.iter();
        let words: Vec<u64> = words.map(|&word| u64::from_le_bytes(word)).collect();
        let (&[cost, cut, file_start, callback, _], sites) =
            words.split_first_chunk::<HEADER_WORDS>()?;
        let site = |&[place, hits, a, b, c, d]: &[u64; SITE_WORDS]| Site {
            address: place as u32,
            outcomes: (place >> 32) as u32,
            hits,
            operands: [[a as i64, b as i64], [c as i64, d as i64]],
        };
        Some(Self {
            cost,
            was_cut_short: cut != 0,
            sites: sites.as_chunks().0.iter().map(site).collect(),
            file_start,
            callback,
        })
    }
}
