//! Builds Go's standard library once, which `go build` would otherwise do for each program.

use std::sync::Arc;

use crate::compile::cache::CacheEntry;
use crate::compile::invoke::Invocation;
use crate::error::Result;

/// What solutions import. Any other package is compiled with the program that needs it.
#[rustfmt::skip]
const USUAL_PACKAGES: &[&str] = &[
    "bufio", "bytes", "cmp", "container/heap", "container/list", "container/ring", "fmt",
    "index/suffixarray", "io/ioutil", "log", "maps", "math/big", "math/cmplx", "math/rand", "os",
    "regexp", "runtime/debug", "slices", "sort", "strconv", "strings", "time",
];

pub fn go_library(compiler: &Invocation) -> Result<Option<Arc<CacheEntry>>> {
    let go = compiler.toolchain.compiler.as_ref();
    let Some(root) = go.and_then(|it| it.path.ancestors().nth(2)) else {
        return Ok(None);
    };
    let is_there = |package: &&str| root.join("src").join(package).is_dir();
    let packages = USUAL_PACKAGES.iter().copied().filter(is_there);
    compiler.with(packages).run_once(&[])
}
