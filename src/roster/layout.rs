//! Tells whose each file and folder of a class is.
//!
//! The students may lie some way down, under a zip's top folder or in a zip of their own, and a
//! folder that wraps a class has to be told from the folder of a class's only student.

use std::collections::{BTreeMap, HashMap, HashSet};

use super::labels::{self, CourseId, Labelled, Person};
use super::loose;
use super::names::{
    KnownNames, is_among, is_file_of, is_number, is_open_folder, is_plain_file, is_under_git,
    is_zip,
};
use crate::error::Result;
use crate::files::Location;
use crate::files::archive::Unpacker;
use crate::files::listing::{self, Child};

/// Folders that are part of one person's project, and so are nobody's name.
const PROJECT_FOLDERS: [&str; 6] = ["src", "include", "lib", "test", "tests", "build"];
/// How far down a class is looked for, and a source in what may be a student's folder.
const DEEPEST: usize = 8;

/// All that came from one student.
pub struct Delivery {
    pub person: Person,
    pub is_late: bool,
    pub pieces: Vec<Piece>,
}

/// A file or a folder that lies among the class's, and is one student's.
pub enum Piece {
    /// A folder or a zip of the student's files.
    Container(Child),
    /// A file named for the student: a source, in a class with one problem, or an archive.
    Loose(Child),
    /// A loose source that may not be one student's whole work.
    Doubtful(Child),
    /// A file that the course system renamed, and the name that it had.
    Renamed(Child, String),
    /// The same, from a system that keeps every attempt. They come in order.
    Attempt(Child, String),
    /// The page of what was typed into a form, or a folder with that page and its attachments.
    OnlineText(Child),
}

/// The students in the natural order of their names, and what is nobody's.
pub fn read(
    class: &Location,
    names: &KnownNames,
    unpacker: &mut Unpacker,
) -> Result<(Vec<Delivery>, Vec<Location>)> {
    let mut ownerless = Vec::new();
    let (title, children) = class_level(class, names, unpacker, &mut ownerless)?;
    let owners = Owners::new(&title, &children, names);
    let mut deliveries = BTreeMap::<Person, Delivery>::new();
    for child in &children {
        let Some((person, is_late, piece)) = owners.of(child) else {
            ownerless.push(child.location.clone());
            continue;
        };
        let delivery = deliveries.entry(person.clone()).or_insert(Delivery {
            person,
            is_late: false,
            pieces: Vec::new(),
        });
        delivery.is_late |= is_late;
        delivery.pieces.push(piece);
    }
    let mut deliveries = Vec::from_iter(deliveries.into_values());
    deliveries.sort_by(|a, b| alphanumeric_sort::compare_str(&a.person.name, &b.person.name));
    Ok((deliveries, ownerless))
}

/// How the names in one class are to be read.
struct Owners<'a> {
    names: &'a KnownNames<'a>,
    is_canvas: bool,
    classroom_prefix: Option<&'a str>,
    blackboard_title: &'a str,
    gradescope: HashMap<String, Person>,
    doubtful: HashSet<&'a str>,
}

impl<'a> Owners<'a> {
    fn new(title: &'a str, children: &'a [Child], names: &'a KnownNames) -> Self {
        let repositories = children.iter().filter(|it| is_repository(it));
        let repositories = Vec::from_iter(repositories.map(|it| it.name.as_str()));
        let all_names = Vec::from_iter(children.iter().map(|it| it.name.as_str()));
        let list = children
            .iter()
            .find(|it| it.name == "submission_metadata.yml");
        Self {
            names,
            is_canvas: is_canvas(children),
            blackboard_title: labels::blackboard_title(&all_names),
            gradescope: list
                .map_or_else(HashMap::new, |it| labels::gradescope_owners(&it.location)),
            doubtful: loose::doubtful(children, names),
            classroom_prefix: labels::classroom_prefix(title, &repositories),
        }
    }

    /// Whose it is, whether it came late, and what it is.
    fn of(&self, child: &Child) -> Option<(Person, bool, Piece)> {
        if !is_open_folder(child) && !is_plain_file(child) {
            return None;
        }
        let own = child.clone();
        let canvas = || labels::canvas(&child.name).filter(|_| self.is_canvas);
        if let Some(label) = labels::read(&child.name, self.blackboard_title).or_else(canvas) {
            let piece = match label.content {
                Labelled::OnlineText => Piece::OnlineText(own),
                _ if is_open_folder(child) => Piece::Container(own),
                Labelled::Upload(name) => Piece::Renamed(own, name.to_owned()),
                Labelled::Attempt(name) => Piece::Attempt(own, name.to_owned()),
            };
            return Some((label.person, label.is_late, piece));
        }
        if let Some(person) = self.gradescope.get(&child.name) {
            return Some((person.clone(), false, Piece::Container(own)));
        }
        let (name, piece) = if is_open_folder(child) {
            (child.name.as_str(), Piece::Container(own))
        } else if is_zip(child) {
            (child.stem(), Piece::Container(own))
        } else if self.names.how_to_open(child).is_some() {
            (child.name.split('.').next()?, Piece::Loose(own))
        } else if self.names.problem_count > 1 || !self.names.is_source(child) {
            return None;
        } else if self.doubtful.contains(&*child.name) {
            (child.stem(), Piece::Doubtful(own))
        } else {
            (child.stem(), Piece::Loose(own))
        };
        let login = self.classroom_prefix.and_then(|it| name.strip_prefix(it));
        let login = login.filter(|it| !it.is_empty());
        let person = Person {
            name: login.unwrap_or(name).to_owned(),
            id: login.map(|it| CourseId::Other(it.to_owned())),
        };
        Some((person, false, piece))
    }
}

/// Canvas's names have no word of their own, so they count only if most files have them, and if
/// what would be the users' ids do not look like the number in `hw_1_20230001_ana.c`.
fn is_canvas(children: &[Child]) -> bool {
    let files = children.iter().filter(|it| is_plain_file(it));
    let files = files.filter(|it| labels::read(&it.name, "").is_none());
    let (fitting, other): (Vec<_>, Vec<_>) =
        files.partition(|it| labels::canvas(&it.name).is_some());
    // Earlier reports may lie here too.
    let other = other.iter().filter(|it| !is_file_of(it, &["csv", "html"]));
    let people = fitting.iter().filter_map(|it| labels::canvas(&it.name));
    let people = HashSet::<Person>::from_iter(people.map(|it| it.person));
    let ids = HashSet::<_>::from_iter(people.iter().flat_map(|it| &it.id).map(CourseId::text));
    let has_one_name = HashSet::<_>::from_iter(people.iter().map(|it| &it.name)).len() == 1;
    let has_student_number =
        |file: &&Child| (file.name.split('_')).any(|it| it.len() > 4 && is_number(it));
    let is_numbered_homework = has_one_name
        && ids.iter().all(|id| id.len() <= 2)
        && fitting.iter().all(has_student_number);
    fitting.len() >= other.count().max(1) && ids.len() == people.len() && !is_numbered_homework
}

fn is_repository(child: &Child) -> bool {
    is_open_folder(child) && is_under_git(&child.location)
}

/// The name and the contents of the folder that the students are in.
fn class_level(
    class: &Location,
    names: &KnownNames,
    unpacker: &mut Unpacker,
    ownerless: &mut Vec<Location>,
) -> Result<(String, Vec<Child>)> {
    let mut is_zipped = !class.path().is_dir();
    let path = class.path().canonicalize();
    let mut title = listing::file_name(path.as_deref().unwrap_or(class.path()));
    let mut children = match is_zipped {
        true => listing::children(&unpacker.unpack(class)?)?,
        false => listing::children(class)?,
    };
    for _ in 0..DEEPEST {
        let Some((wrapper, inside)) = unwrap(&children, is_zipped, names, unpacker) else {
            break;
        };
        let beside = children.into_iter().filter(|it| it.name != wrapper.name);
        ownerless.extend(beside.map(|it| it.location));
        (is_zipped, title, children) = (is_zip(&wrapper), wrapper.name, inside);
    }
    Ok((title.trim_end_matches(".zip").to_owned(), children))
}

/// The top folder, the inner zip or LemonLime's `source/` that holds the class, and its contents.
fn unwrap(
    children: &[Child],
    is_zipped: bool,
    names: &KnownNames,
    unpacker: &mut Unpacker,
) -> Option<(Child, Vec<Child>)> {
    let could_be_students = |it: &&Child| is_open_folder(it) || is_zip(it) || names.is_source(it);
    let candidates = Vec::from_iter(children.iter().filter(could_be_students));
    let (wrapper, is_expected) = match candidates.iter().find(|it| is_lemonlime(it)) {
        Some(&source) => (source, true),
        None if candidates.len() == 1 => (candidates[0], is_zipped),
        None => return None,
    };
    if is_labelled(wrapper) || is_repository(wrapper) {
        return None;
    }
    let inside = match is_zip(wrapper) {
        true => listing::children(&unpacker.unpack(&wrapper.location).ok()?).ok()?,
        false => listing::children(&wrapper.location).ok()?,
    };
    is_class(&inside, is_expected, names).then(|| (wrapper.clone(), inside))
}

/// Loose sources count as students only where a wrapper `is_expected`.
fn is_class(children: &[Child], is_expected: bool, names: &KnownNames) -> bool {
    let is_impersonal = |name: &str| names.is_impersonal(name) || is_among(name, &PROJECT_FOLDERS);
    let is_student = |child: &&Child| {
        if is_open_folder(child) {
            !is_impersonal(&child.name) && holds_work(child, DEEPEST, names)
        } else {
            let is_loose = is_expected && names.problem_count == 1 && names.is_source(child);
            !is_impersonal(child.stem()) && (is_loose || is_zip(child))
        }
    };
    // Beside a submission, one more source is likelier an old attempt than a classmate.
    let is_submission = |it: &Child| is_impersonal(it.stem()) && holds_work(it, DEEPEST, names);
    let needed = 1 + usize::from(children.iter().any(is_submission));
    children.iter().any(is_labelled) || children.iter().filter(is_student).nth(needed - 1).is_some()
}

fn holds_work(child: &Child, depth: usize, names: &KnownNames) -> bool {
    if is_open_folder(child) && depth > 0 {
        let inside = listing::children(&child.location).unwrap_or_default();
        return inside.iter().any(|it| holds_work(it, depth - 1, names));
    }
    names.is_source(child) || is_zip(child) || is_labelled(child)
}

fn is_labelled(child: &Child) -> bool {
    labels::read(&child.name, "").is_some()
        || is_plain_file(child) && labels::canvas(&child.name).is_some()
}

fn is_lemonlime(child: &Child) -> bool {
    is_open_folder(child) && child.name == "source"
}
