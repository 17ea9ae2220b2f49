//! The options that change how sources are compiled.

use std::path::PathBuf;

use clap::Args;

use crate::compile::Compiler;
use crate::error::{Error, Result};
use crate::language;
use crate::process::Layers;

pub const HEADING: &str = "Compiling";

#[derive(Args, Default)]
pub struct CompileOptions {
    /// The standard of C++ or C, as in c++20; may be given once for each [default: c++17, c11]
    #[arg(long = "std", value_name = "STANDARD", value_parser = language::parse_standard, help_heading = HEADING)]
    standards: Vec<String>,
    /// Define a macro of C and C++; may be repeated
    #[arg(short = 'D', long = "define", value_name = "NAME[=VALUE]", value_parser = language::parse_define, help_heading = HEADING)]
    defines: Vec<String>,
    /// A folder of your own headers or modules; may be repeated
    #[arg(long = "include", value_name = "DIR", help_heading = HEADING)]
    includes: Vec<PathBuf>,
}

impl CompileOptions {
    pub fn compiler(&self, sandbox: Option<Layers>) -> Result<Compiler> {
        if let Some(folder) = self.includes.iter().find(|folder| !folder.is_dir()) {
            return Err(
                Error::usage("--include needs a folder that exists; check the path")
                    .in_file(folder.display()),
            );
        }
        let mut compiler = Compiler::new(language::load()?, sandbox);
        compiler.includes.clone_from(&self.includes);
        compiler.standards.clone_from(&self.standards);
        compiler.defines.clone_from(&self.defines);
        Ok(compiler)
    }
}
