//! The JSON of `spec`.

use serde_json::json;

use super::Document;
use crate::infer::Inferred;

pub fn spec<'a>(it: &Inferred) -> Document<'a> {
    json!({"spec": it.text, "guessed": it.guessed, "unread": it.unread}).into()
}
