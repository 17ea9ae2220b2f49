//! `problem.yaml` and the statement of an exported package.

use std::time::Duration;

use sha2::{Digest, Sha256};

use super::package::{Package, PackageFormat, quoted, warn};
use crate::error::Result;
use crate::files::Content;
use crate::problem::{DEFAULT_MEMORY, DEFAULT_OUTPUT};
use crate::units::MB;

impl Package<'_, '_> {
    pub fn add_description(&mut self, time_limit: Duration) -> Result<()> {
        let problem = self.problem;
        let limits = &problem.limits;
        let title = problem.title.as_ref().unwrap_or(&problem.name);
        let seconds = time_limit.as_secs_f64();
        let mut text = format!(
            "name: {}\nuuid: {}\nlimits:\n  memory: {}\n  output: {}\n",
            quoted(title),
            uuid(&format!("{}\n{title}", problem.name)),
            limits.memory.unwrap_or(DEFAULT_MEMORY).div_ceil(MB),
            limits.output.unwrap_or(DEFAULT_OUTPUT).div_ceil(MB),
        );
        let is_scored = self.is_scored();
        let kind = if is_scored { "scoring" } else { "pass-fail" };
        let is_interactive = problem.checking.interactor.is_some();

        if self.format == PackageFormat::Domjudge {
            let validation = match (is_interactive, problem.checking.compares()) {
                (true, _) => "custom interactive",
                (_, true) => "default",
                _ => "custom",
            };
            let flags = quoted(&self.output_validator_args().join(" "));
            text += &format!("type: {kind}\nvalidation: {validation}\nvalidator_flags: {flags}\n");
            self.add_text("domjudge-problem.ini", &format!("timelimit='{seconds}'\n"))?;
        } else {
            let version = self.newer_or("2025-09", "2023-07-draft");
            let interactive = if is_interactive { ", interactive" } else { "" };
            // The limit must be a multiple of the resolution.
            let resolution = if seconds.fract() == 0.0 { 1.0 } else { seconds };
            text = format!(
                "problem_format_version: {version}\ntype: [{kind}{interactive}]\n{text}  \
                 time_limit: {seconds:?}\n  time_resolution: {resolution:?}\n"
            );
        }
        self.add_text("problem.yaml", &text)?;

        let building = &problem.building;
        if !limits.by_language.is_empty() || !building.flags.is_empty() || building.legacy_dialect {
            warn("a language's own limits, flags and dialect are left out: the format has none");
        }
        if is_scored && self.format == PackageFormat::Kattis {
            warn("BAPCtools opens no scored package; for it, add --pass-fail");
        }
        self.add_statement()
    }

    fn add_statement(&mut self) -> Result<()> {
        let statement = self.problem.statement.as_ref();
        let Some(file) = statement.filter(|it| it.extension() == "md") else {
            warn("the package has no statement; add one to it");
            return Ok(());
        };
        let path = match self.format {
            PackageFormat::Problemtools => "statement/problem.en.md",
            PackageFormat::Domjudge => "problem.txt",
            // BAPCtools reads only LaTeX.
            PackageFormat::Kattis => {
                self.add_text("statement/problem.en.tex", &latex(&file.read_text(MB)?))?;
                "statement/original.md"
            }
        };
        self.bundle.add(path, Content::load(file)?.cleaned()?)
    }
}

/// Of Markdown, only headings, blocks of code and `$` formulas are understood.
fn latex(markdown: &str) -> String {
    let mut text = "\\problemname{}\n".to_owned();
    let mut in_code = false;
    for line in markdown.lines() {
        let is_fence = line.starts_with("```");
        in_code ^= is_fence;
        text += &match line.split_once(' ') {
            _ if is_fence && in_code => "\\begin{verbatim}\n".to_owned(),
            _ if is_fence => "\\end{verbatim}\n".to_owned(),
            _ if in_code => format!("{line}\n"),
            Some(("#", _)) => continue,
            Some(("##" | "###", title)) => format!("\\section*{{{}}}\n", escaped(title)),
            _ => escaped(line) + "\n",
        };
    }
    text
}

fn escaped(line: &str) -> String {
    let mut in_formula = false;
    let pieces = line.chars().map(|c| {
        in_formula ^= c == '$';
        match c {
            '≤' => "\\ensuremath{\\le}".to_owned(),
            '≥' => "\\ensuremath{\\ge}".to_owned(),
            _ if in_formula || !"\\{}&%#_^~<>|".contains(c) => c.to_string(),
            _ => format!("\\texttt{{\\symbol{{{}}}}}", c as u32),
        }
    });
    pieces.collect()
}

/// Of version 8, which leaves the bits to its maker. It stays the same from one export to the next.
fn uuid(name: &str) -> String {
    let hex = String::from_iter(Sha256::digest(name).iter().map(|it| format!("{it:02x}")));
    let [a, b, c, d, e] = [0..8, 8..12, 12..15, 15..18, 18..30].map(|part| &hex[part]);
    format!("{a}-{b}-8{c}-8{d}-{e}")
}
