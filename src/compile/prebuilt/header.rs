//! Precompiles `bits/stdc++.h`, which is most of the time that a contest source takes to build.
//!
//! GCC uses a precompiled header only if nothing comes before it. So pragmas that do are
//! precompiled with it, and in the source they are moved to just after it. The code is the same.

use std::ops::Range;
use std::sync::Arc;

use crate::compile::cache::{BuildLog, CacheEntry};
use crate::compile::flavor::Flavor;
use crate::compile::invoke::Invocation;
use crate::compile::lexer::{Lexed, edited};
use crate::compile::source_set::SourceSet;
use crate::error::Result;
use crate::files::scratch;
use crate::language::Family;

const HEADER: &str = "bits/stdc++.h";
/// How the pragmas that may come first start, without spaces. GCC ignores the last three.
const PRAGMAS: [&str; 5] = ["GCCoptimize", "GCCtarget", "comment", "warning", "G++"];

pub struct PrecompiledHeader<'a> {
    invocation: Invocation<'a>,
    precompiled: String,
    /// What is found if the result cannot be used, as for a second inclusion.
    fallback: String,
    /// The main source as it must be to use it.
    pub main_text: String,
}

impl<'a> PrecompiledHeader<'a> {
    pub fn of(compiler: &Invocation<'a>, sources: &SourceSet) -> Option<Self> {
        let (pragmas, main_text) = opening(&sources.main().text)?;
        // Through the header, one source's pragmas would reach the others.
        let would_spread = !pragmas.is_empty() && sources.compiled().count() > 1;
        let task = ["-c", "-x", "c++-header", "all.h", "-o", "bits/stdc++.h.gch"];
        let is_gcc = sources.family == Family::Cpp && !compiler.toolchain.is_clang();
        (is_gcc && !would_spread).then(|| Self {
            invocation: compiler.with(task),
            precompiled: format!("{pragmas}#include <{HEADER}>\n"),
            fallback: format!("#pragma GCC system_header\n{pragmas}#include_next <{HEADER}>\n"),
            main_text,
        })
    }

    /// A folder to put on the include path, if it has been made.
    pub fn kept(&self) -> Result<Option<Arc<CacheEntry>>> {
        let key = self.invocation.key(&self.files());
        match self.invocation.cache.has(&key) {
            true => self.invocation.run_once(&self.files()),
            false => Ok(None),
        }
    }

    /// Making it takes seconds, so it waits for a compile that succeeds. A search builds many
    /// flavors, most of them once. For those, the first call only leaves a wish in the cache.
    pub fn make(&self, flavor: Flavor) -> Result<()> {
        let cache = self.invocation.cache;
        let wish = self.invocation.key(&[("wanted", &self.precompiled)]);
        if matches!(flavor, Flavor::Plain | Flavor::ForkServer) || cache.has(&wish) {
            return self.invocation.run_once(&self.files()).map(drop);
        }
        let _ = cache.store(&wish, scratch::folder()?.path(), BuildLog::default());
        Ok(())
    }

    fn files(&self) -> [(&str, &str); 2] {
        [("all.h", &self.precompiled), (HEADER, &self.fallback)]
    }
}

/// If only pragmas come before the header: those, and the text with the header before them.
fn opening(text: &str) -> Option<(String, String)> {
    let lexed = Lexed::new(text);
    let name = lexed.includes().into_iter().next()?;
    if &text[name.start + 1..name.end - 1] != HEADER {
        return None;
    }
    let mut directives: Vec<Range<usize>> = Vec::new();
    for (start, line) in lexed.lines().take_while(|(start, _)| *start < name.end) {
        let code = line.trim();
        let from = start + line.len() - line.trim_start().len();
        let joined = code.replace([' ', '\t'], "");
        let pragma = joined.strip_prefix("#pragma").unwrap_or_default();
        let is_movable = PRAGMAS.iter().any(|it| pragma.starts_with(it)) && !code.ends_with('\\');
        if is_movable || from + code.len() == name.end {
            directives.push(from..from + code.len());
        } else if !code.is_empty() {
            return None;
        }
    }
    let mut lines = Vec::from_iter(directives.iter().map(|it| text[it.clone()].to_owned()));
    lines.rotate_right(1);
    let pragmas = lines[1..].iter().flat_map(|it| [it, "\n"]).collect();
    let edits = directives.into_iter().zip(lines).collect();
    Some((pragmas, edited(text, edits)))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn pragmas_move_behind_the_header_and_every_other_line_stays() {
        let text = "/* a\n*/ #pragma GCC optimize(\"O3\") // b\n\n#pragma GCC target(\"avx2\")\n#include <bits/stdc++.h>\nint x;";
        let (pragmas, moved) = opening(text).unwrap();
        assert_eq!(
            pragmas,
            "#pragma GCC optimize(\"O3\")\n#pragma GCC target(\"avx2\")\n"
        );
        assert_eq!(
            moved,
            "/* a\n*/ #include <bits/stdc++.h> // b\n\n#pragma GCC optimize(\"O3\")\n#pragma GCC target(\"avx2\")\nint x;"
        );
    }

    #[test]
    fn anything_else_before_the_header_rules_it_out() {
        for first in [
            "#define N",
            "#pragma pack(1)",
            "int x;",
            "#ifdef A\n#pragma GCC optimize(2)",
            "#include <set>",
        ] {
            assert_eq!(
                opening(&format!("{first}\n#include <bits/stdc++.h>\n")),
                None,
                "{first}"
            );
        }
    }
}
