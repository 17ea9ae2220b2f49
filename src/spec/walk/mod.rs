//! The one interpreter of a spec. It keeps the rules; a `ValueSource` supplies the values. Plain lists
//! and words are handed over whole, for speed; those with further rules go through `items`.

mod blocks;
mod budget;
mod earlier;
mod items;
mod repeats;
mod request;
mod source;
mod state;
mod steps;
mod stop;
mod terminator;
mod tuples;

pub use blocks::Blocks;
pub use budget::Spending;
pub use request::{Items, ItemsSoFar, Request, has_room};
pub use source::{SourceKind, ValueSource};
pub use state::Walk;
pub use stop::{Flow, WalkStop};
