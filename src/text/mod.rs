//! Text as people save it, and text as it is safe to show.

mod clean;
mod encoding;
mod show;

pub use clean::{copy_clean, is_clean};
pub use encoding::{LegacyEncoding, decode};
pub use show::{excerpt, listed, nearest, printable, printable_line, shell_word};
