//! Which rules a language's sources follow, whatever its table is called.
//!
//! The judge never looks at a language's name: a user's `c17` with `family = "c"` gets all that
//! `c` gets.

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Family {
    C,
    Cpp,
    Go,
    Java,
    JavaScript,
    Kotlin,
    Python,
    Rust,
    /// Only its commands are known.
    #[default]
    Other,
}

impl Family {
    /// As the `family` key spells them.
    pub(super) const NAMES: [(&str, Self); 8] = [
        ("c", Self::C),
        ("cpp", Self::Cpp),
        ("go", Self::Go),
        ("java", Self::Java),
        ("javascript", Self::JavaScript),
        ("kotlin", Self::Kotlin),
        ("python", Self::Python),
        ("rust", Self::Rust),
    ];

    pub fn name(self) -> Option<&'static str> {
        let found = Self::NAMES.into_iter().find(|(_, it)| *it == self);
        found.map(|(name, _)| name)
    }

    /// The ending that its tools expect of a source.
    pub(super) fn extension(self) -> Option<&'static str> {
        match self {
            Self::JavaScript => Some("js"),
            Self::Kotlin => Some("kt"),
            Self::Python => Some("py"),
            Self::Rust => Some("rs"),
            _ => self.name(),
        }
    }

    /// The language that `-std=NAME` is for.
    pub fn of_standard(name: &str) -> Option<Self> {
        let rest = name.strip_prefix("gnu").or(name.strip_prefix('c'))?;
        let year = rest.strip_prefix("++").unwrap_or(rest);
        let family = if year == rest { Self::C } else { Self::Cpp };
        matches!(year.as_bytes(), [b'0'..=b'9', b'0'..=b'9' | b'a'..=b'z']).then_some(family)
    }

    /// These two share headers, the legacy dialect, the fork server and the sanitizers.
    pub fn is_c_or_cpp(self) -> bool {
        matches!(self, Self::C | Self::Cpp)
    }
}
