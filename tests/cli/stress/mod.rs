//! `stress`: what it finds, what it says it covered, and how to get the same again.

mod beyond;
mod bundled;
mod guessed;
mod order;
mod session;
mod unaided;
