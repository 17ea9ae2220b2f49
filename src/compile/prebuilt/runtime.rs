//! The small C files that are linked into a program: the fork server, coverage, `tmpfile`.

use std::fs;
use std::path::Path;

use crate::compile::arguments::CompilerArguments;
use crate::compile::job::BuildJob;
use crate::compile::source_set::SourceSet;
use crate::error::Result;

const TMPFILE: &str = include_str!("tmpfile.c");

impl BuildJob<'_> {
    /// The C sources that are linked into the program.
    pub fn runtimes(&self, sources: &SourceSet) -> Vec<&'static str> {
        let mut runtimes = self.flavor.runtimes();
        if self.language.family.is_c_or_cpp()
            && sources.files.iter().any(|it| it.text.contains("tmpfile"))
        {
            runtimes.push(TMPFILE);
        }
        runtimes
    }

    /// The name and content of each file to give to the compiler before the program's own.
    pub fn runtime_files(
        &self,
        sources: &SourceSet,
        arguments: &CompilerArguments,
    ) -> Result<Vec<(String, Vec<u8>)>> {
        let mut linked = Vec::new();
        for (number, runtime) in self.runtimes(sources).into_iter().enumerate() {
            // Without its object, a runtime is compiled along with the program.
            linked.push(match self.object_of(runtime, arguments)? {
                Some(object) => (format!("minijudge-{number}.o"), object),
                None => (format!("minijudge-{number}.c"), runtime.into()),
            });
        }
        Ok(linked)
    }

    /// A runtime is compiled once, and apart, so that the program's flags and macros miss it.
    fn object_of(&self, runtime: &str, arguments: &CompilerArguments) -> Result<Option<Vec<u8>>> {
        let is_about_target = |word: &&String| {
            ["-m32", "-m64", "--target=", "--sysroot="]
                .iter()
                .any(|it| word.starts_with(it))
        };
        let target = arguments.0.iter().filter(is_about_target).cloned();
        let task = ["-O2", "-c", "-x", "c", "runtime.c", "-o", "runtime.o"].map(str::to_owned);
        let invocation = self.invocation(target.chain(task).collect());
        let files = [("runtime.c", runtime)];
        let object_in = |folder: &Path| fs::read(folder.join("runtime.o")).ok();
        if let Some(object) = self
            .prebuilt(&invocation, &files)?
            .and_then(|it| object_in(&it.files))
        {
            return Ok(Some(object));
        }
        let compiled = invocation.run(&files)?;
        Ok(object_in(compiled.folder.path()).filter(|_| compiled.succeeded))
    }
}
