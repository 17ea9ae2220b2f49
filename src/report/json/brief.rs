//! The JSON of the commands that judge no solution.

use std::path::{Path, PathBuf};

use serde_json::{Value, json};

use super::{LONGEST_OUTPUT, LONGEST_TEXT, limits, merged, paths, strings};
use crate::compile::{CACHE_LIMIT, Compiler};
use crate::doctor::Checkup;
use crate::error::Result;
use crate::files::Content;
use crate::infer::Inferred;
use crate::problem::{DEFAULT_MEMORY, DEFAULT_TIME, Problem};
use crate::spec::Range;
use crate::units::KB;

/// For a command whose result is files or folders.
pub fn written(made: &[impl AsRef<Path>]) -> Value {
    json!({"written": paths(made)})
}

pub fn completions(script: &str) -> Value {
    json!({"script": script})
}

pub fn spec(it: &Inferred) -> Value {
    json!({"spec": it.text, "guessed": it.guessed, "unread": it.unread})
}

/// `input` is the one that was printed, when none were written. Planned tests have no one seed.
pub fn generate(
    seed: Option<u64>,
    ranges: &[Range],
    written: &[PathBuf],
    input: Option<&Content>,
) -> Result<Value> {
    let preview = input.map(|it| it.preview(LONGEST_OUTPUT));
    let (input, truncated) = preview.transpose()?.unzip();
    let made = json!({"seed": seed, "ranges": strings(ranges), "written": paths(written)});
    let printed = json!({"input": input, "truncated": truncated == Some(true)});
    Ok(merged([made, printed]))
}

pub fn answer(path: String, answer: &Content, is_written: bool) -> Result<Value> {
    let (text, truncated) = match is_written {
        true => answer.preview(LONGEST_TEXT)?,
        false => answer.preview(LONGEST_OUTPUT)?,
    };
    Ok(json!({"path": path, "answer": text, "truncated": truncated}))
}

pub fn solve(answers: Vec<Value>, written: &[PathBuf]) -> Value {
    json!({"answers": answers, "written": paths(written)})
}

pub fn list(problems: &[Problem]) -> Value {
    json!({"problems": super::list(problems, problem)})
}

pub fn show(it: &Problem, statement: Option<&str>) -> Value {
    let mut fields = problem(it);
    fields["statement"] = statement.into();
    fields["tests"] = super::list(&it.tests, |test| json!({"name": test.name}));
    fields["solutions"] = super::list(
        &it.solutions,
        |it| json!({"path": it.source.to_string(), "expected_verdicts": strings(&it.expected)}),
    );
    fields
}

fn problem(it: &Problem) -> Value {
    let memory = it.limits.memory.unwrap_or(DEFAULT_MEMORY);
    let mut limits = limits(it.limits.time.unwrap_or(DEFAULT_TIME), memory);
    if it.limits.time.is_none() && it.limits.time_multiplier.is_some() {
        limits["time_ms"] = Value::Null;
    }
    json!({"problem": it.name, "title": it.title, "aliases": it.aliases, "limits": limits, "test_count": it.tests.len()})
}

pub fn doctor(checkups: &[Checkup], compiler: &Compiler, config: Option<&Path>) -> Value {
    let languages = super::list(checkups, |it| {
        let (path, version) = it.tool.clone().unzip();
        json!({"language": it.language, "status": it.health.word(), "path": path, "version": version, "message": it.message})
    });
    let layers = compiler.sandbox.unwrap_or_default();
    json!({
        "languages": languages,
        "sandbox": {"landlock": layers.landlock, "seccomp": layers.seccomp, "hiding": layers.hiding},
        "cache": {"path": compiler.cache.root.to_string_lossy(), "size_kib": compiler.cache.size() / KB, "limit_kib": CACHE_LIMIT / KB},
        "config": {"path": config.map(Path::to_string_lossy), "exists": config.is_some_and(Path::exists)},
    })
}
