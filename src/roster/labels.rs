//! Reads the names that course systems give to what they pack.
//!
//! The forms are those of Moodle's `mod_assign\downloader`, Canvas's `ContentZipper` and
//! `gh classroom clone student-repos`, and of the downloads of Blackboard, Brightspace, Sakai and
//! Gradescope. ILIAS, and Sakai by default, make a folder for each student, which needs no reading.

use std::collections::HashMap;
use std::sync::LazyLock;

use regex::Regex;
use unicode_normalization::UnicodeNormalization;

use super::names::{is_number, pattern};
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

/// What a course system's name for a file or a folder says.
#[derive(Debug, PartialEq)]
pub struct Label<'a> {
    pub person: Person,
    pub is_late: bool,
    pub content: Labelled<'a>,
}

#[derive(Debug, PartialEq)]
pub enum Labelled<'a> {
    /// The student's own name for it; empty for the folder of all their files.
    Upload(&'a str),
    /// Typed into a form, or a link.
    OnlineText,
    /// An upload that replaces any of its name from an earlier attempt.
    Attempt(&'a str),
}

/// By the systems whose names do not fit by chance. `title` is from `blackboard_title`.
pub fn read<'a>(name: &'a str, title: &str) -> Option<Label<'a>> {
    (moodle(name).or_else(|| blackboard(name, title))).or_else(|| brightspace_or_sakai(name))
}

/// `TITLE_USER_attempt_TIME_FILE`, or `.txt` after the time for a receipt. The word is translated.
static BLACKBOARD: LazyLock<Regex> =
    LazyLock::new(|| pattern(r"^(.+_.+)_[^_0-9]+_[0-9]{4}(?:-[0-9]{2}){5}(_.+|\.txt)$"));

fn blackboard<'a>(name: &'a str, title: &str) -> Option<Label<'a>> {
    let (_, [owner, file]) = BLACKBOARD.captures(name)?.extract();
    let user = owner.strip_prefix(title).unwrap_or(owner);
    Some(Label {
        person: person(user, Some(CourseId::Other(user.to_owned()))),
        is_late: false,
        content: Labelled::Attempt(file.strip_prefix('_').unwrap_or("receipt.txt")),
    })
}

/// Both a title and a user's name may have a `_`, so the title is what all the names start with.
pub fn blackboard_title<'a>(names: &[&'a str]) -> &'a str {
    let owners = names
        .iter()
        .filter_map(|it| BLACKBOARD.captures(it)?.get(1));
    let owners = Vec::from_iter(owners.map(|it| it.as_str()));
    shared_start(&owners, '_').unwrap_or_default()
}

/// `USER-FOLDER - NAME - TIME` and `NAME(USER)_Submission attachment(s)`, each with a file's name
/// after it unless it is a folder.
fn brightspace_or_sakai(name: &str) -> Option<Label<'_>> {
    static FORMS: LazyLock<[Regex; 2]> = LazyLock::new(|| {
        [
            r"^(?<id>[0-9]+)-[0-9]+ - (?<name>.+?) - .*?[0-9]{4}.*?(?: - (?<file>.+))?$",
            r"^(?<name>.+)\((?<id>[^()]+)\)_Submission attachment\(s\)_(?<file>.+)$",
        ]
        .map(pattern)
    });
    let parts = FORMS.iter().find_map(|form| form.captures(name))?;
    Some(Label {
        person: person(
            &parts["name"],
            Some(CourseId::Other(parts["id"].to_owned())),
        ),
        is_late: false,
        content: Labelled::Upload(parts.name("file").map_or(name, |it| it.as_str())),
    })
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

/// `NAME_ID_assignsubmission_PLUGIN`, and then `_FILE` unless the download is in folders. A name
/// has no `_`, and the default group has no id.
fn moodle(name: &str) -> Option<Label<'_>> {
    let (owner, rest) = name.split_once("_assignsubmission_")?;
    let (plugin, file) = rest.split_once('_').unwrap_or((rest, ""));
    let person = match owner.rsplit_once('_').filter(|(_, id)| is_number(id)) {
        Some((name, id)) => person(name, Some(CourseId::Moodle(id.to_owned()))),
        None => person(owner, None),
    };
    let content = match plugin {
        // Any other file was attached to the text.
        "onlinetext" if file.is_empty() || file.ends_with(".html") => Labelled::OnlineText,
        _ => Labelled::Upload(file),
    };
    Some(Label {
        person,
        is_late: false,
        content,
    })
}

/// `NAME_[LATE_]ID_` and then `UPLOAD-ID_FILE`, `text.html` or `link.html`. With anonymous
/// marking, `[LATE_]anon_CODE_` takes the place of the name and the id.
pub fn canvas(name: &str) -> Option<Label<'_>> {
    let words: Vec<&str> = name.split('_').collect();
    let is_late = |word: &str| word.eq_ignore_ascii_case("late");
    (1..words.len().saturating_sub(1)).find_map(|at| {
        let content = match words[at + 1..] {
            ["text.html" | "link.html"] => Labelled::OnlineText,
            [upload, _, ..] if is_number(upload) => {
                Labelled::Upload(name.splitn(at + 3, '_').last()?)
            }
            _ => return None,
        };
        let (name, is_late) = match &words[..at] {
            ["anon"] => (format!("anon_{}", words[at]), false),
            [late, "anon"] if is_late(late) => (format!("anon_{}", words[at]), true),
            _ if !is_number(words[at]) => return None,
            [name @ .., late] if is_late(late) && !name.is_empty() => (name.join("_"), true),
            name => (name.join("_"), false),
        };
        name.contains(char::is_alphabetic).then(|| Label {
            person: person(&name, Some(CourseId::Canvas(words[at].to_owned()))),
            is_late,
            content,
        })
    })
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
    Person {
        name: name.trim().nfc().collect(),
        id,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn summary(label: Option<Label>) -> String {
        label.map_or(String::new(), |it| {
            let late = if it.is_late { " late" } else { "" };
            let id = it.person.id.as_ref().map_or("", CourseId::text);
            format!("{}|{id}{late}|{:?}", it.person.name, it.content)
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
            assert_eq!(summary(moodle(name)), expected);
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
