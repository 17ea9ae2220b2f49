//! Options that several commands take.

use std::hash::{BuildHasher, RandomState};
use std::path::Path;

use clap::Args;

use crate::compile::Source;
use crate::error::Result;
use crate::files::Location;
use crate::judge::Judge;
use crate::problem::{Helper, Protocol};
use crate::spec::Range;
use crate::stress::{Budget, DEFAULT_ROUNDS, HuntKind, Plan};

pub const THE_PROBLEM: &str = "The problem";
/// Larger whole numbers do not survive JSON.
const SEED_LIMIT: u64 = 1 << 53;

/// A checker, interactor or validator that an option names.
pub fn testlib_helper(path: &Path) -> Result<Helper> {
    Ok(Helper::new(Location::existing(path)?, Protocol::Testlib))
}

#[derive(Args)]
pub struct LanguageOption {
    /// The solution's language, if its extension does not say, as in cpp or pypy
    #[arg(long, value_name = "NAME")]
    language: Option<String>,
}

impl LanguageOption {
    /// Fails at once if the file is missing, too large or in no known language.
    pub fn source(&self, judge: &Judge, path: &Path) -> Result<Source> {
        let source = Source {
            language: self.language.clone(),
            standard_fallback: true,
            ..judge.source(&Location::new(path))
        };
        source.origins(&judge.machine.compiler.languages)?;
        Ok(source)
    }
}

#[derive(Args)]
pub struct RandomOptions {
    /// The same seed gives the same inputs [default: random, and printed]
    #[arg(long, value_name = "S", value_parser = clap::value_parser!(u64).range(0..SEED_LIMIT))]
    pub seed: Option<u64>,
    /// Narrow a bound of the spec, as in n=1..4 or 'len(s)=1..5'; may be repeated
    #[arg(long = "range", value_name = "RANGE")]
    pub ranges: Vec<Range>,
}

impl RandomOptions {
    pub fn choose_seed(&self) -> u64 {
        self.seed.unwrap_or_else(random_seed)
    }
}

/// Short enough to type.
pub fn random_seed() -> u64 {
    RandomState::new().hash_one(()) % 1_000_000_000
}

/// For the commands that stress.
#[derive(Args)]
pub struct SearchOptions {
    #[command(flatten)]
    pub random: RandomOptions,
    /// Keep the counts and lengths in random inputs to about this
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u64).range(1..))]
    pub max_size: Option<u64>,
}

/// For the commands that stress many solutions.
#[derive(Args)]
pub struct BatchOptions {
    /// Random inputs to try on each solution
    #[arg(long, value_name = "N", default_value_t = DEFAULT_ROUNDS, value_parser = clap::value_parser!(u64).range(1..1 << 40))]
    rounds: u64,
    #[command(flatten)]
    pub search: SearchOptions,
}

impl BatchOptions {
    pub fn plan(&self) -> Plan {
        let seed = self.search.random.choose_seed();
        Plan {
            max_size: self.search.max_size,
            ..Plan::new(seed, Budget::Rounds(self.rounds), HuntKind::UNBUILT, 1)
        }
    }
}
