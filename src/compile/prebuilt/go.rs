//! Builds Go's standard library once, which `go build` would otherwise do for each program.
//!
//! `go` must be able to write to its cache. So each build gets a cache of its own, made of
//! symbolic links to the shared one, which it can only read.

use std::ffi::OsString;
use std::os::unix::fs::symlink;
use std::path::Path;
use std::sync::Arc;
use std::{fs, io};

use walkdir::WalkDir;

use crate::compile::arguments::CompilerArguments;
use crate::compile::cache::CacheEntry;
use crate::compile::invoke::Invocation;
use crate::compile::job::BuildJob;
use crate::compile::source_set::SourceSet;
use crate::error::Result;

/// The folder of a build that is Go's cache.
pub const CACHE: &str = ".go-cache";

/// What solutions import. Any other package is compiled with the program that needs it.
#[rustfmt::skip]
const USUAL_PACKAGES: &[&str] = &[
    "bufio", "bytes", "cmp", "container/heap", "container/list", "container/ring", "fmt",
    "index/suffixarray", "io/ioutil", "log", "maps", "math/big", "math/cmplx", "math/rand", "os",
    "regexp", "runtime/debug", "slices", "sort", "strconv", "strings", "time",
];

impl BuildJob<'_> {
    pub fn go_library(
        &self,
        sources: &SourceSet,
        arguments: &CompilerArguments,
    ) -> Result<Option<Arc<CacheEntry>>> {
        let go = self.toolchain.compiler.as_ref();
        let Some(root) = go.and_then(|it| it.path.ancestors().nth(2)) else {
            return Ok(None);
        };
        let packages = USUAL_PACKAGES
            .iter()
            .filter(|it| root.join("src").join(it).is_dir());
        let words = arguments
            .flags(sources)
            .chain(packages.map(|&it| it.to_owned()));
        let invocation = Invocation {
            is_prebuilding: true,
            ..self.invocation(words.collect())
        };
        self.prebuilt(&invocation, &[])
    }
}

/// Makes the cache in `folder`, and gives the environment that keeps `go` there and off the network.
pub fn set_up(folder: &Path, library: Option<&Path>) -> io::Result<Vec<(OsString, OsString)>> {
    let cache = folder.join(CACHE);
    if let Some(library) = library {
        for entry in WalkDir::new(library.join(CACHE))
            .min_depth(2)
            .max_depth(2)
            .into_iter()
            .flatten()
        {
            let link = cache.join(entry.relative_path());
            fs::create_dir_all(link.parent().unwrap_or(&cache))?;
            symlink(entry.path(), link)?;
        }
    }
    let settings = [
        ("CGO_ENABLED", "0"),
        ("GO111MODULE", "on"),
        ("GOENV", "off"),
        ("GOFLAGS", ""),
        ("GOPROXY", "off"),
        ("GOTOOLCHAIN", "local"),
        ("GOWORK", "off"),
        // With no folder for its settings, `go` gathers no telemetry.
        ("HOME", ""),
        ("XDG_CONFIG_HOME", ""),
    ];
    let folders = [
        ("GOPATH".into(), cache.join("path").into()),
        ("GOCACHE".into(), cache.into()),
    ];
    Ok(settings
        .map(|(name, value)| (name.into(), value.into()))
        .into_iter()
        .chain(folders)
        .collect())
}
