//! `problem.yaml`, apart from its limits.

use crate::error::Result;
use crate::problem::formats::refusal::Refuse;
use crate::problem::model::Problem;
use crate::settings::Setting;

const KEYS: [&str; 9] = [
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
const LEGACY_KEYS: [&str; 7] = [
    "author",
    "source_url",
    "validation",
    "validator_flags",
    "grading",
    "scoring",
    "languages",
];
const NEWER_KEYS: [&str; 6] = [
    "version",
    "credits",
    "embargo_until",
    "languages",
    "allow_file_writing",
    "constants",
];

/// Each version, and whether it is the legacy one.
const VERSIONS: [(&str, bool); 6] = [
    ("legacy", true),
    ("legacy-icpc", true),
    ("2023-07-draft", false),
    ("2023-07", false),
    ("2025-09-draft", false),
    ("2025-09", false),
];

#[derive(Default)]
pub struct Metadata {
    pub legacy: bool,

    pub interactive: bool,
    pub scoring: bool,
    /// Only a legacy package says so; a newer one has a validator or has none.
    pub custom_validation: bool,
    /// The validator may state a test's score.
    pub custom_score: bool,
}

pub fn read(problem: &mut Problem, root: &Setting) -> Result<Metadata> {
    let legacy = root.read("problem_format_version", |it| it.one_of(&VERSIONS))?;
    let legacy = legacy.unwrap_or(true);
    let own_keys: &[&str] = if legacy { &LEGACY_KEYS } else { &NEWER_KEYS };
    root.allow(&[&KEYS, own_keys].concat())?;
    problem.title = root.get("name").and_then(title);

    let mut metadata = Metadata {
        legacy,
        ..Metadata::default()
    };
    for kind in root.list("type") {
        match kind.text()? {
            "pass-fail" => {}
            "interactive" => metadata.interactive = true,
            "scoring" => metadata.scoring = true,
            name @ ("multi-pass" | "submit-answer") => {
                return kind.refuse(&format!("{name} problems"));
            }
            other => {
                return Err(kind.error(format!(
                    "unknown type {other:?}; use pass-fail, scoring or interactive"
                )));
            }
        }
    }
    root.read("validation", |it| add_validation(&mut metadata, it))?;
    for objective in ["grading", "scoring"]
        .iter()
        .filter_map(|key| root.get(key)?.get("objective"))
    {
        if objective.one_of(&[("max", false), ("min", true)])? {
            return objective.refuse("scoring where less is better");
        }
    }
    if let Some(constants) = root.filled("constants") {
        return constants.refuse("constants");
    }
    if let Some(languages) = root.get("languages")
        && languages.strings()? != ["all"]
    {
        return languages.refuse("a restricted set of languages");
    }
    Ok(metadata)
}

fn title(name: &Setting) -> Option<String> {
    let translated = name.get("en").or_else(|| name.entries().ok()?.first());
    translated.unwrap_or(name).string().ok()
}

fn add_validation(metadata: &mut Metadata, setting: &Setting) -> Result<()> {
    let words: Vec<&str> = setting.text()?.split_whitespace().collect();
    let expected = || setting.error("expected default, or custom and any of interactive and score");
    match words[..] {
        ["default"] => return Ok(()),
        ["custom", ..] => metadata.custom_validation = true,
        _ => return Err(expected()),
    }
    for word in &words[1..] {
        match *word {
            "interactive" => metadata.interactive = true,
            "score" if metadata.scoring => metadata.custom_score = true,
            "score" => return Err(setting.error("`score` needs `type: scoring`; add that")),
            "multi-pass" => return setting.refuse("multi-pass problems"),
            _ => return Err(expected()),
        }
    }
    Ok(())
}
