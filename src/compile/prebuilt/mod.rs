//! What is compiled once for all builds to share: C++'s precompiled header, Go's standard library,
//! and the small C files that are linked into programs.
//!
//! Each only saves time. A build does without whatever cannot be made or kept.

pub mod go;
mod header;
mod runtime;

use std::sync::Arc;

use super::cache::{self, CacheEntry};
use super::invoke::Invocation;
use super::job::BuildJob;
use crate::error::Result;
use crate::interrupt;

impl BuildJob<'_> {
    /// What `invocation` makes of these files, each a name and a text.
    fn prebuilt(
        &self,
        invocation: &Invocation,
        files: &[(&str, &str)],
    ) -> Result<Option<Arc<CacheEntry>>> {
        let compiler = (self.toolchain.stamp(), invocation.sandbox);
        let terms = format!("{:?}", (compiler, &invocation.arguments, files));
        let key = cache::key([terms.as_bytes()]);
        let entry = self.compiler.cache.shared(&key, || {
            let compiled = invocation.run(files).ok()?;
            compiled.succeeded.then_some(compiled.folder)
        });
        interrupt::check().map(|()| entry)
    }
}
