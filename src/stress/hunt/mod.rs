//! Two sources of inputs for what random rounds miss: `Guided` for rare faults, and `Worst` for
//! the dearest input. Both build their inputs through the spec, so every one is valid.
//!
//! They work in batches, and learn from a batch's runs in its order, so that what they try next
//! depends on the seed and not on `--jobs`.

mod constants;
mod guided;
mod trace;
mod worst;

pub use constants::Constants;
pub use guided::{Builds, Guided};
pub use trace::Unreached;
pub use worst::{Resource, WorstCase, search_for_worst};

use crate::error::Result;
use crate::files::Content;
use crate::rng::Rng;
use crate::spec::{Size, Spec};

/// Apart from the streams of random rounds, which are numbered from 0.
const STREAM: u64 = u64::MAX;

fn generated(spec: &Spec, rng: &mut Rng, size: Size) -> Result<Vec<u8>> {
    let mut input = Vec::new();
    spec.generate(rng, size, &mut input).map(|()| input)
}

fn small_input(spec: &Spec) -> Result<Content> {
    generated(spec, &mut Rng::new(0, STREAM), Size::Smallest).map(Content::from)
}
