//! The one interpreter of a spec. It keeps the rules; a `ValueSource` supplies the values. Plain lists
//! and words are handed over whole, for speed; those with further rules go through `items`.

mod blocks;
mod earlier;
mod items;
mod measure;
mod repeats;
mod request;
mod source;
mod speller;
mod steps;
mod terminator;

pub use blocks::{Balance, Blocks};
pub use measure::RunningMeasure;
pub use request::{Flow, Items, ItemsSoFar, Request, WalkStop, stuck};
pub use source::{SourceKind, ValueSource, Walk};
pub use speller::Speller;
