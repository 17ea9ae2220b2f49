//! The one scale on which readings are compared. A cost is minus the logarithm of a chance, so the
//! costs of separate things add up.
//!
//! A shape costs what is unusual in it, and the cheapest that fits is taken. What the statement says
//! is free, and to contradict it is dear. A rule that every example keeps is believed once the cost
//! of calling that an accident passes the cost of the rule.

pub type Cost = f64;

/// True of four problems in five.
pub const USUAL: Cost = 0.2;
/// Of one in twenty. Each of the rest is as unlikely as two of the one before it.
pub const SLIGHT: Cost = 3.0;
pub const UNUSUAL: Cost = 2.0 * SLIGHT;
pub const ODD: Cost = 2.0 * UNUSUAL;
pub const RARE: Cost = 2.0 * ODD;

/// What each part of a shape costs, unless the statement tells of it.
pub const LINE: Cost = UNUSUAL;
pub const REPEAT: Cost = UNUSUAL;
pub const VALUE: Cost = ODD;

pub fn when(applies: bool, cost: Cost) -> Cost {
    if applies { cost } else { 0.0 }
}

/// Of calling it an accident that so many tosses of a coin fell alike.
pub fn tosses(count: u64) -> Cost {
    count as f64 * std::f64::consts::LN_2
}
