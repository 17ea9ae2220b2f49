//! A feature of another judge that could change a verdict is refused by name, never ignored.

use crate::error::{Error, Result};
use crate::files::Location;
use crate::settings::Setting;

/// The setting or the file that asks for a feature.
pub trait Refuse {
    fn unsupported(&self, feature: &str) -> Error;

    fn refuse<T>(&self, feature: &str) -> Result<T> {
        Err(self.unsupported(feature))
    }
}

impl Refuse for Setting {
    fn unsupported(&self, feature: &str) -> Error {
        self.error(message(feature))
    }
}

impl Refuse for Location {
    fn unsupported(&self, feature: &str) -> Error {
        Error::usage(message(feature)).in_file(self)
    }
}

fn message(feature: &str) -> String {
    format!(
        "minijudge does not support {feature}, and could give wrong results; remove this from a \
         copy of the package, or add a problem.toml, which is read in place of its settings"
    )
}
