//! `go` must be able to write to its cache. So each build gets a cache of its own, made of
//! symbolic links to the shared one, which it can only read.

use std::ffi::OsString;
use std::os::unix::fs::symlink;
use std::path::Path;
use std::{fs, io};

use walkdir::WalkDir;

/// The folder of a build that is Go's cache.
pub const CACHE: &str = ".go-cache";

/// Makes the cache in `folder`, and gives the environment that keeps `go` there and off the network.
pub fn set_up(folder: &Path, library: Option<&Path>) -> io::Result<Vec<(OsString, OsString)>> {
    let cache = folder.join(CACHE);
    let shared = library.map(|it| WalkDir::new(it.join(CACHE)).min_depth(2).max_depth(2));
    for entry in shared.into_iter().flatten().flatten() {
        let link = cache.join(entry.relative_path());
        fs::create_dir_all(link.parent().unwrap_or(&cache))?;
        symlink(entry.path(), link)?;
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
    let mut variables = Vec::from(settings.map(|(name, value)| (name.into(), value.into())));
    variables.push(("GOPATH".into(), cache.join("path").into()));
    variables.push(("GOCACHE".into(), cache.into()));
    Ok(variables)
}
