//! Input specs: one description of an input gives its validator, generator, enumerator and
//! shrinker. `walk` interprets a spec, and each of those is a source that it asks for values.
//!
//! `parse` makes the `model`, and `analysis` finds what each name means to later steps, so that
//! `lookahead` can keep a choice from leading nowhere. The shrinker and the searches make inputs
//! without knowing the rules: `replay` mends a `Record` that they have edited, and `generate`
//! follows a `Recipe` of `pattern`s.

mod analysis;
mod arithmetic;
mod count;
mod cpp;
mod enumerate;
mod fields;
mod generate;
mod graph;
mod lookahead;
mod model;
mod mutate;
mod parse;
mod pattern;
mod range;
mod record;
mod replay;
mod reshape;
mod shrink;
mod spelling;
mod suggest;
#[cfg(test)]
mod tests;
mod validate;
mod walk;
mod word;
mod writer;

pub use cpp::ValidatorExits;
pub use fields::{Field, FieldShape};
pub use generate::{Recipes, Size};
pub use model::{Slot, Span, Spec};
pub use mutate::InputMutator;
pub use pattern::{Level, Recipe, magnitude};
pub use range::Range;
pub use record::{Entry, Record, set_values, values_of};
pub use reshape::Reshaping;
pub use shrink::Oracle;
pub use spelling::{parse_decimal, parse_integer};
pub use validate::Form;
