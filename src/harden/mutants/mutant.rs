//! One small mistake, and where in the source it goes.

use std::ops::Range;

use crate::compile::edited;

#[derive(Clone, Debug)]
pub struct Mutant {
    pub mistake: Mistake,
    /// The bytes to replace. An infinity or an array size changes wherever it is written.
    pub sites: Vec<Range<usize>>,
    pub(super) replacement: String,
    pub(super) syntax_kind: SyntaxKind,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum Mistake {
    Comparison,
    OffByOne,
    NarrowerInteger,
    StartValue,
    DroppedStatement,
    IfForWhile,
    MinForMax,
    SmallerArray,
}

/// What a mutant replaces, which decides how it can be chosen while the program runs.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum SyntaxKind {
    Expression,
    Statement,
    /// The compiler must know its value.
    Constant,
}

/// A mutant as its reader sees it.
#[derive(Clone, Debug)]
pub struct ChangedLine {
    /// Counted from 1.
    pub number: usize,
    pub before: String,
    pub after: String,
}

impl Mistake {
    pub fn name(self) -> String {
        serde_json::json!(self).as_str().unwrap_or_default().into()
    }

    /// Whether it often shows only on a large input.
    pub fn needs_scale(self) -> bool {
        matches!(self, Self::NarrowerInteger | Self::SmallerArray)
    }
}

impl Mutant {
    pub fn needs_own_build(&self) -> bool {
        self.syntax_kind == SyntaxKind::Constant
    }

    /// The whole source, with this change alone.
    pub fn applied_to(&self, source: &str) -> String {
        let edit = |site: &Range<usize>| (site.clone(), self.replacement.clone());
        edited(source, self.sites.iter().map(edit).collect())
    }

    /// The first line that it changes.
    pub fn changed_line(&self, source: &str) -> ChangedLine {
        let index = source[..self.sites[0].start].matches('\n').count();
        let line = |text: &str| text.lines().nth(index).unwrap_or_default().trim().into();
        ChangedLine {
            number: index + 1,
            before: line(source),
            after: line(&self.applied_to(source)),
        }
    }
}
