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
mod policy;

const VERSION: &str = env!("CARGO_PKG_VERSION");
