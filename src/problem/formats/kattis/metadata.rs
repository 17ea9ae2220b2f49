//! `problem.yaml`, apart from its limits.

use super::package::Kind;
use crate::error::Result;
use crate::problem::formats::refusal::Refuse;
use crate::problem::model::Problem;
use crate::settings::Setting;

const KEYS: [&str; 11] = [
    "source_url",
    "languages",
    "problem_format_version",
    "type",
    "name",
    "uuid",
    "source",
    "license",
    "rights_owner",
    "limits",
    "keywords",
];
const LEGACY_KEYS: [&str; 5] = [
    "author",
    "validation",
    "validator_flags",
    "grading",
    "scoring",
];
const NEWER_KEYS: [&str; 8] = [
    "version",
    "credits",
    "embargo_until",
    "allow_file_writing",
    "constants",
    // BAPCtools' own.
    "ans_is_output",
    "verified",
    "comment",
];

const VERSIONS: [&str; 7] = [
    "legacy",
    "legacy-icpc",
    "2023-07-draft",
    "2023-07",
    "2025-09-draft",
    "2025-09",
    "draft",
];
const TYPES: [&str; 3] = ["pass-fail", "scoring", "interactive"];

pub fn read(problem: &mut Problem, root: &Setting) -> Result<Kind> {
    let version = |it: &Setting| it.one_of(&VERSIONS.map(|it| (it, it.starts_with("legacy"))));
    let legacy = root.read("problem_format_version", version)? != Some(false);
    let own_keys: &[&str] = if legacy { &LEGACY_KEYS } else { &NEWER_KEYS };
    root.allow(&[&KEYS, own_keys].concat())?;
    problem.title = root.get("name").and_then(title);

    let types = words(root.list("type"), &TYPES)?;
    let validation = words(
        root.list("validation"),
        &["default", "custom", "interactive", "score"],
    )?;
    let kind = Kind {
        legacy,
        interactive: types.contains(&"interactive") || validation.contains(&"interactive"),
        scoring: types.contains(&"scoring"),
        custom_validation: validation.contains(&"custom"),
        custom_score: validation.contains(&"score"),
    };
    if kind.custom_score && !kind.scoring {
        let message = "`score` needs `type: scoring`; add that";
        return Err(root.require("validation")?.error(message));
    }
    for entry in [root.table("grading")?, root.table("scoring")?]
        .into_iter()
        .flatten()
    {
        match entry.name.as_str() {
            "objective" if entry.one_of(&[("max", false), ("min", true)])? => {
                return entry.refuse("scoring where less is better");
            }
            "accept_score" | "reject_score" | "range" if kind.scoring => {
                return entry.refuse("a score here, in place of testdata.yaml");
            }
            _ => {}
        }
    }
    if let Some(languages) = root.get("languages")
        && languages.strings()? != ["all"]
    {
        problem.warn(languages.error("minijudge allows every language"));
    }
    Ok(kind)
}

fn title(name: &Setting) -> Option<String> {
    let translated = name.get("en").or_else(|| name.entries().ok()?.first());
    translated.unwrap_or(name).string().ok()
}

fn words<'a>(list: &'a [Setting], known: &[&str]) -> Result<Vec<&'a str>> {
    let mut words = Vec::new();
    for item in list {
        for word in item.text()?.split_whitespace() {
            if matches!(word, "multi-pass" | "submit-answer") {
                return item.refuse(&format!("{word} problems"));
            } else if !known.contains(&word) {
                return Err(item.error(format!("unknown {word:?}; use {}", known.join(", "))));
            }
            words.push(word);
        }
    }
    Ok(words)
}
