//! Looks for rare faults by editing the inputs that made the programs do something new.

mod breeder;
mod corpus;
mod descent;

pub use breeder::Guided;
