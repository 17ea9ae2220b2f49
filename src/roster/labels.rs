//! Reads the names that course systems give to what they pack.
//!
//! The forms are those of Moodle's `mod_assign\downloader`, Canvas's `ContentZipper` and
//! `gh classroom clone student-repos`, and of the downloads of Blackboard, Brightspace, Sakai and
//! Gradescope. ILIAS, and Sakai by default, make a folder for each student, which needs no reading.

use std::collections::HashMap;
use std::sync::LazyLock;

use regex::Regex;
use unicode_normalization::UnicodeNormalization;

use super::names::pattern;
use crate::files::Location;
use crate::settings::{Setting, read_yaml};

/// Two students may share a name, but then not an id.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Person {
    pub name: String,
    pub id: Option<CourseId>,
}

/// What a course system knows someone by.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum CourseId {
    /// A participant's number in one assignment, or a group's.
    Moodle(String),
    Canvas(String),
    Other(String),
}

impl CourseId {
    pub fn text(&self) -> &str {
        let (Self::Moodle(text) | Self::Canvas(text) | Self::Other(text)) = self;
        text
    }
}

/// Whose a file or a folder among the class's is, and what it is.
#[derive(Debug)]
pub struct Label {
    pub person: Person,
    pub is_late: bool,
    pub piece: Piece,
}

#[derive(Debug)]
pub enum Piece {
    /// A folder, an archive or a source that is named for the student.
    Own,
    /// A loose source that may not be one student's whole work.
    Doubtful,
    /// What the course system renamed, and the name that it had.
    Upload(String),
    /// The same, from a system that keeps every attempt. They come in order.
    Attempt(String),
    /// The page of what was typed into a form, or a folder with that page and its attachments.
    OnlineText,
}

impl Label {
    pub fn on_time(person: Person, piece: Piece) -> Self {
        Self {
            person,
            is_late: false,
            piece,
        }
    }
}

// In these patterns, the groups are `name`, `late`, an id that is named for its kind, and then
// `file` for an upload or `text` for what was typed.

/// `NAME_ID_assignsubmission_PLUGIN`, and then `_FILE` unless the download is in folders. The
/// default group has no id. Beside online text, any other file is an attachment.
const MOODLE: &str = r"^(?<name>.*?)(?:_(?<moodle>[0-9]+))?_assignsubmission_(?:(?<text>onlinetext(?:_|_.*\.html)?)|[^_]*_?(?<file>.*))$";
/// `USER-FOLDER - NAME - TIME`, with a file's name after it unless it is a folder.
const BRIGHTSPACE: &str =
    r"^(?<other>[0-9]+)-[0-9]+ - (?<name>.+?) - .*?[0-9]{4}.*?(?: - (?<file>.+))?$";
const SAKAI: &str = r"^(?<name>.+)\((?<other>[^()]+)\)_Submission attachment\(s\)_(?<file>.+)$";
/// `TITLE_USER_attempt_TIME_FILE`, or `.txt` after the time for a receipt. The word is translated.
static BLACKBOARD: LazyLock<Regex> =
    LazyLock::new(|| pattern(r"^(.+_.+)_[^_0-9]+_[0-9]{4}(?:-[0-9]{2}){5}(_.+|\.txt)$"));
/// `NAME_[LATE_]ID`, where the name has a letter; with anonymous marking, `[LATE_]anon_CODE`.
const CANVAS_OWNERS: [&str; 2] = [
    r"^(?<late>(?i-u:late)_)?(?<name>anon_(?<canvas>[^_]+))",
    r"^(?<name>.*?[[:alpha:][:^ascii:]].*?)(?<late>_(?i-u:late))?_(?<canvas>[0-9]+)",
];
const CANVAS_CONTENT: &str = r"_(?:(?<text>text|link)\.html|[0-9]+_(?<file>.*))$";

/// By the systems whose names do not fit by chance. `title` is from `blackboard_title`.
pub fn read(name: &str, title: &str) -> Option<Label> {
    static FORMS: LazyLock<[Regex; 3]> =
        LazyLock::new(|| [MOODLE, BRIGHTSPACE, SAKAI].map(pattern));
    by_form(name, &*FORMS).or_else(|| blackboard(name, title))
}

pub fn canvas(name: &str) -> Option<Label> {
    static FORMS: LazyLock<[Regex; 2]> =
        LazyLock::new(|| CANVAS_OWNERS.map(|it| pattern(&[it, CANVAS_CONTENT].concat())));
    by_form(name, &*FORMS)
}

fn by_form(name: &str, forms: &[Regex]) -> Option<Label> {
    let parts = forms.iter().find_map(|form| form.captures(name))?;
    let part = |key| parts.name(key).map(|it| it.as_str().to_owned());
    let id = (part("moodle").map(CourseId::Moodle))
        .or(part("canvas").map(CourseId::Canvas))
        .or(part("other").map(CourseId::Other));
    let upload = Piece::Upload(part("file").unwrap_or(name.to_owned()));
    Some(Label {
        person: person(&parts["name"], id),
        is_late: part("late").is_some(),
        piece: part("text").map_or(upload, |_| Piece::OnlineText),
    })
}

fn blackboard(name: &str, title: &str) -> Option<Label> {
    let (_, [owner, file]) = BLACKBOARD.captures(name)?.extract();
    let user = owner.strip_prefix(title).unwrap_or(owner);
    let file = file.strip_prefix('_').unwrap_or("receipt.txt");
    let person = person(user, Some(CourseId::Other(user.to_owned())));
    Some(Label::on_time(person, Piece::Attempt(file.to_owned())))
}

/// Both a title and a user's name may have a `_`, so the title is what all the names start with.
pub fn blackboard_title<'a>(names: &[&'a str]) -> &'a str {
    let owner = |name: &&'a str| Some(BLACKBOARD.captures(name)?.get(1)?.as_str());
    shared_start(&Vec::from_iter(names.iter().filter_map(owner)), '_').unwrap_or_default()
}

/// Whose each `submission_N` folder is, as far as Gradescope's list of them can be read.
pub fn gradescope_owners(list: &Location) -> HashMap<String, Person> {
    let owner = |folder: &Setting| {
        let people = folder.list(":submitters");
        let names = Vec::from_iter(people.iter().map(|it| it.text_of(":name")));
        let id = CourseId::Other(people.first()?.get(":email")?.word().ok()?);
        Some((folder.name.clone(), person(&names.join(", "), Some(id))))
    };
    let list = read_yaml(list).ok();
    let folders = list.iter().flat_map(|it| it.entries().unwrap_or_default());
    folders.filter_map(owner).collect()
}

/// The `ASSIGNMENT-` that GitHub Classroom puts before each login. The folder of the clones is
/// called `ASSIGNMENT-submissions`; if it was renamed, what the repositories' names share tells.
pub fn classroom_prefix<'a>(class: &'a str, repositories: &[&'a str]) -> Option<&'a str> {
    let named = class.strip_suffix("submissions");
    let fits = |prefix: &&str| {
        let has_login = |name: &&str| name.strip_prefix(prefix).is_some_and(|it| !it.is_empty());
        prefix.ends_with('-') && repositories.iter().all(has_login)
    };
    let shared = shared_start(repositories, '-').filter(|_| repositories.len() > 1);
    named.filter(fits).or(shared)
}

/// The longest start of all the names that ends in `mark`, and is not the whole of one.
fn shared_start<'a>(names: &[&'a str], mark: char) -> Option<&'a str> {
    let first = names.first()?;
    let mut starts = first.rmatch_indices(mark).map(|(at, _)| &first[..=at]);
    starts.find(|start| (names.iter()).all(|it| it.starts_with(start) && it != start))
}

/// A Mac takes accented letters apart when it unpacks a download.
fn person(name: &str, id: Option<CourseId>) -> Person {
    let name = name.trim().nfc().collect();
    Person { name, id }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn summary(label: Option<Label>) -> String {
        label.map_or(String::new(), |it| {
            let late = if it.is_late { " late" } else { "" };
            let id = it.person.id.as_ref().map_or("", CourseId::text);
            format!("{}|{id}{late}|{:?}", it.person.name, it.piece)
        })
    }

    #[test]
    fn moodles_names_are_read_in_each_of_their_forms() {
        for (name, expected) in [
            (
                "Ana Lima_102_assignsubmission_file",
                r#"Ana Lima|102|Upload("")"#,
            ),
            (
                "Jose\u{301}_7_assignsubmission_file_",
                r#"José|7|Upload("")"#,
            ),
            (
                "王 芳_8_assignsubmission_file_a_1.c",
                r#"王 芳|8|Upload("a_1.c")"#,
            ),
            ("Иван_9_assignsubmission_onlinetext_", "Иван|9|OnlineText"),
            (
                "Default group_assignsubmission_file",
                r#"Default group||Upload("")"#,
            ),
            ("Ana_102_file", ""),
        ] {
            assert_eq!(summary(read(name, "")), expected);
        }
    }

    #[test]
    fn canvass_names_are_read_in_each_of_their_forms() {
        for (name, expected) in [
            (
                "limaana_102_9002_lab-1.c",
                r#"limaana|102|Upload("lab-1.c")"#,
            ),
            (
                "limaana_LATE_102_9002_a_1_2_b.c",
                r#"limaana|102 late|Upload("a_1_2_b.c")"#,
            ),
            ("team_b_5_6_x.zip", r#"team_b|5|Upload("x.zip")"#),
            ("late_5_6_x.c", r#"late|5|Upload("x.c")"#),
            ("حسن_LATE_7_text.html", "حسن|7 late|OnlineText"),
            (
                "LATE_anon_qX3zk_61_x.c",
                r#"anon_qX3zk|qX3zk late|Upload("x.c")"#,
            ),
            ("2024_01_15_ana.c", ""),
            ("ana_102.c", ""),
            ("ana_102_9002.c", ""),
            ("", ""),
        ] {
            assert_eq!(summary(canvas(name)), expected);
        }
    }

    #[test]
    fn the_assignment_is_told_from_the_logins() {
        let repositories = ["lab-1-cs-ana", "lab-1-cs-bo"];
        let prefix = |class| classroom_prefix(class, &repositories);
        assert_eq!(prefix("lab-1-submissions"), Some("lab-1-"));
        assert_eq!(prefix("all-submissions"), Some("lab-1-cs-"));
        assert_eq!(classroom_prefix("class", &["lab-1-ana"]), None);
        assert_eq!(classroom_prefix("class", &["ana-lima", "bo-li"]), None);
    }
}
