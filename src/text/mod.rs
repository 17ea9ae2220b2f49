//! Text as people save it, and text as it is safe to show.

mod clean;
mod encoding;
mod show;

pub use clean::{copy_clean, is_clean};
pub use encoding::{Encoding, decode, decode_as, is_garbled, is_utf8};
pub use show::{
    escaped_name, excerpt, listed, mentions, nearest, printable, printable_line, shell_word,
};
