//! The small C files that are linked into a program: the fork server, coverage, `tmpfile`.

use std::fs;
use std::path::Path;

use crate::compile::arguments::CompilerArguments;
use crate::compile::flavor::Flavor;
use crate::compile::invoke::Invocation;
use crate::compile::source_set::SourceSet;
use crate::error::Result;

const TMPFILE: &str = include_str!("tmpfile.c");
const TARGET_FLAGS: [&str; 4] = ["-m32", "-m64", "--target=", "--sysroot="];

/// The C sources that are linked into the program.
pub fn runtimes(flavor: Flavor, sources: &SourceSet) -> Vec<&'static str> {
    let mut runtimes = flavor.runtimes();
    if sources.family.is_c_or_cpp() && sources.files.iter().any(|it| it.text.contains("tmpfile")) {
        runtimes.push(TMPFILE);
    }
    runtimes
}

/// The name and content of each file to give to the compiler before the program's own.
/// A runtime is compiled once, and apart, so that the program's flags and macros miss it.
pub fn runtime_files(
    compiler: &Invocation,
    arguments: &CompilerArguments,
    runtimes: Vec<&str>,
) -> Result<Vec<(String, Vec<u8>)>> {
    let words = arguments.0.iter().map(String::as_str);
    let target = words.filter(|word| TARGET_FLAGS.iter().any(|it| word.starts_with(it)));
    let task = ["-O2", "-c", "-x", "c", "runtime.c", "-o", "runtime.o"];
    let invocation = compiler.with(target.chain(task));
    let object_in = |folder: &Path| fs::read(folder.join("runtime.o")).ok();
    let mut linked = Vec::new();
    for (number, runtime) in runtimes.into_iter().enumerate() {
        let files = [("runtime.c", runtime)];
        let shared = invocation.run_once(&files)?;
        let object = match shared.and_then(|it| object_in(&it.files)) {
            None => object_in(invocation.run(&files)?.folder.path()),
            shared => shared,
        };
        // Without its object, a runtime is compiled along with the program.
        linked.push(match object {
            Some(object) => (format!("minijudge-{number}.o"), object),
            None => (format!("minijudge-{number}.c"), runtime.into()),
        });
    }
    Ok(linked)
}
