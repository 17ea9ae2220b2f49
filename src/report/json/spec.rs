//! The JSON of `spec`.

use serde_json::json;

use super::Document;

pub fn spec<'a>(text: &str) -> Document<'a> {
    json!({"spec": text}).into()
}
