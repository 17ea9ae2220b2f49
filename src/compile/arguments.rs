//! The words of one compile command: the language's template, filled in and added to.

use super::flavor::Flavor;
use super::source_set::SourceSet;
use crate::language::{Family, Language};
use crate::process::IS_LINUX;

pub const BINARY: &str = "program";
const STATIC_FLAGS: [&str; 2] = ["-static", "-Ctarget-feature=+crt-static"];

/// All but the compiler's own name. The files stay placeholders, since a repair may change them.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct CompilerArguments(pub Vec<String>);

impl CompilerArguments {
    /// `flags` follow the template's own, and so overrule them.
    pub fn new(language: &Language, flags: Vec<String>, flavor: Flavor, is_clang: bool) -> Self {
        let mut words = Vec::from_iter(language.compile.iter().skip(1).cloned());
        // `go build` takes no flag after its first file.
        let is_last = |word: &String| language.family == Family::Go && word.starts_with("{source");
        let end = words.iter().position(is_last).unwrap_or(words.len());
        words.splice(end..end, flags);
        // On macOS, a stack this large can only be linked in, and `-s` gets a warning.
        let is_mac = cfg!(target_os = "macos") && language.family.is_c_or_cpp();
        words.extend(is_mac.then(|| "-Wl,-stack_size,0x20000000".to_owned()));
        if is_mac || flavor.flags().iter().any(|flag| flag.starts_with("-g")) {
            words.retain(|word| word != "-s");
        }
        words.extend(flavor.flags().iter().map(|&flag| flag.to_owned()));
        if is_clang {
            let translated = words.iter().flat_map(|word| for_clang(word));
            words = translated.map(str::to_owned).collect();
        }
        let mut arguments = Self(words);
        if flavor.is_sanitized() || !IS_LINUX {
            arguments.link_dynamically();
        }
        arguments
    }

    pub fn has(&self, flag: &str) -> bool {
        self.0.iter().any(|word| word == flag)
    }

    pub fn add(&mut self, flag: &str) {
        if !self.has(flag) {
            self.0.push(flag.to_owned());
        }
    }

    pub fn is_static(&self) -> bool {
        STATIC_FLAGS.iter().any(|flag| self.has(flag))
    }

    pub fn link_dynamically(&mut self) {
        self.0.retain(|word| !STATIC_FLAGS.contains(&word.as_str()));
    }

    /// With this C or C++ standard, or this edition of Rust, in place of any other. An empty one
    /// changes nothing.
    pub fn with_standard(&self, standard: &str) -> Self {
        let mut words = self.0.clone();
        if standard.is_empty() {
            return Self(words);
        }
        match words.windows(2).position(|pair| pair[0] == "--edition") {
            Some(at) => words[at + 1] = standard.to_owned(),
            None => {
                words.retain(|word| !word.starts_with("-std="));
                words.insert(0, format!("-std={standard}"));
            }
        }
        Self(words)
    }

    pub fn filled_in(&self, sources: &SourceSet) -> Vec<String> {
        let main = &sources.main().name;
        let fill = |word: &String| match word.as_str() {
            "{sources}" => sources.compiled().map(|file| file.name.clone()).collect(),
            _ => vec![word.replace("{binary}", BINARY).replace("{source}", main)],
        };
        self.0.iter().flat_map(fill).collect()
    }

    /// Without the files that go in and the one that comes out.
    pub fn flags(&self) -> impl Iterator<Item = &str> {
        let words = self.0.iter().map(String::as_str);
        words
            .filter(|&word| word != "-o" && !word.contains("{binary}") && !word.contains("{source"))
    }
}

/// Flags are written for GCC. These do the same under Clang and its library.
fn for_clang(flag: &str) -> Vec<&str> {
    let added: &[&str] = match flag {
        // Clang has no such warning, and does not turn that protection on by itself.
        "-Wmaybe-uninitialized" | "-fno-stack-clash-protection" => return Vec::new(),
        "-D_GLIBCXX_ASSERTIONS" => &["-D_LIBCPP_HARDENING_MODE=_LIBCPP_HARDENING_MODE_FAST"],
        // It would end the program, and call no function of ours.
        "-ftrapv" => &["-ftrapv-handler=minijudge_overflow"],
        // It would leave out blocks that others imply, and link a runtime of its own.
        _ if flag.starts_with("-fsanitize-coverage=") => {
            &["-fsanitize-coverage=no-prune", "-fno-sanitize-link-runtime"]
        }
        _ => &[],
    };
    [&[flag], added].concat()
}
