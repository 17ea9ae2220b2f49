//! The JSON of `doctor`.

use std::path::Path;

use serde_json::{Value, json};

use super::Document;
use crate::compile::{CACHE_LIMIT, Compiler};
use crate::doctor::Checkup;
use crate::units::KB;

pub fn doctor<'a>(
    checkups: &[Checkup],
    compiler: &Compiler,
    config: Option<&Path>,
) -> Document<'a> {
    let languages = checkups.iter().map(|it| {
        let (path, version) = it.tool.clone().unzip();
        json!({"language": it.language, "status": it.health.word(), "path": path, "version": version, "message": it.message})
    });
    let layers = compiler.sandbox.unwrap_or_default();
    let cache = &compiler.cache;
    let fields = json!({
        "languages": Value::from_iter(languages),
        "sandbox": {"landlock": layers.landlock, "seccomp": layers.seccomp, "hiding": layers.hiding},
        "cache": {"path": cache.root.to_string_lossy(), "size_kib": cache.size() / KB, "limit_kib": CACHE_LIMIT / KB},
        "config": {"path": config.map(Path::to_string_lossy), "exists": config.is_some_and(Path::exists)},
    });
    fields.into()
}
