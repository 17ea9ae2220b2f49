//! The hunts: ways to choose inputs. Each is one file or folder, and has a line in `table`.

mod contract;
mod every;
mod full_size;
mod guided;
mod random;
mod table;
mod worst;

pub use contract::{Given, Hunt};
pub use every::count_inputs;
pub use table::{OPENING_ROUNDS, Share, start};
