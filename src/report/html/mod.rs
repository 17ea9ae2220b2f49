//! Web pages that work offline: the teacher's report on a class, and each student's feedback.
//!
//! Names, sources and output are strangers' text. The templates escape all of it, the script puts
//! it only in text nodes, and a policy forbids anything that got past them to run or to fetch.

mod chart;
pub mod class_page;
mod details;
mod evidence;
pub mod feedback;
mod page_folder;

use base64::prelude::{BASE64_STANDARD, Engine};
use sha2::{Digest, Sha256};

const VERSION: &str = env!("CARGO_PKG_VERSION");

/// A Content Security Policy: no request, and no style or script but these.
fn policy_for(style: &str, script: Option<&str>) -> String {
    let allow = |kind, text: &str| {
        let hash = BASE64_STANDARD.encode(Sha256::digest(text));
        format!("; {kind}-src 'sha256-{hash}'")
    };
    format!(
        "default-src 'none'; base-uri 'none'; form-action 'none'; img-src data:{}{}",
        allow("style", style),
        script.map_or(String::new(), |it| allow("script", it))
    )
}
