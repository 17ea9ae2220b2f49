//! `problem.yaml`, apart from its limits.

use super::constants::Constants;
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

const LEGACY_VERSIONS: [&str; 2] = ["legacy", "legacy-icpc"];
const NEWER_VERSIONS: [&str; 5] = [
    "2023-07-draft",
    "2023-07",
    "2025-09-draft",
    "2025-09",
    "draft",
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
    pub has_grader: bool,
    pub constants: Constants,
}

pub fn read(problem: &mut Problem, root: &Setting) -> Result<Metadata> {
    let versions = [
        &LEGACY_VERSIONS.map(|it| (it, true))[..],
        &NEWER_VERSIONS.map(|it| (it, false)),
    ]
    .concat();
    let legacy = (root.read("problem_format_version", |it| it.one_of(&versions))?).unwrap_or(true);
    let own_keys: &[&str] = if legacy { &LEGACY_KEYS } else { &NEWER_KEYS };
    root.allow(&[&KEYS, own_keys].concat())?;
    problem.title = root.get("name").and_then(title);

    let mut metadata = Metadata {
        legacy,
        constants: Constants::read(root.table("constants")?)?,
        ..Metadata::default()
    };
    for kind in root.list("type") {
        for word in kind.text()?.split_whitespace() {
            match word {
                "pass-fail" => {}
                "interactive" => metadata.interactive = true,
                "scoring" => metadata.scoring = true,
                "multi-pass" | "submit-answer" => return kind.refuse(&format!("{word} problems")),
                _ => {
                    return Err(kind.error(format!(
                        "unknown type {word:?}; use pass-fail, scoring or interactive"
                    )));
                }
            }
        }
    }
    root.read("validation", |it| add_validation(&mut metadata, it))?;
    for table in ["grading", "scoring"]
        .iter()
        .filter_map(|key| root.get(key))
    {
        if table.read("objective", |it| {
            it.one_of(&[("max", false), ("min", true)])
        })? == Some(true)
        {
            return table
                .require("objective")?
                .refuse("scoring where less is better");
        }
        if let Some(score) = table
            .first_of(&["accept_score", "reject_score", "range"])
            .filter(|_| metadata.scoring)
        {
            return score.refuse("a score here, in place of testdata.yaml");
        }
    }
    if let Some(languages) = root.get("languages")
        && languages.strings()? != ["all"]
    {
        problem.warn(languages.error("minijudge allows every language"));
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
