//! Tells whose each file and folder of a class is.
//!
//! The students may lie some way down, under a zip's top folder or in a zip of their own, and a
//! folder that wraps a class has to be told from the folder of a class's only student.

use std::collections::{BTreeMap, HashMap, HashSet};

use super::labels::{self, CourseId, Label, Person, Piece};
use super::loose;
use super::names::{
    KnownNames, is_among, is_file_of, is_open_folder, is_plain_file, is_under_git, is_zip,
};
use crate::error::Result;
use crate::files::Location;
use crate::files::archive::Unpacker;
use crate::files::listing::{self, Child};

/// Folders that are part of one person's project, and so are nobody's name.
const PROJECT_FOLDERS: [&str; 6] = ["src", "include", "lib", "test", "tests", "build"];
const GRADESCOPE_LIST: &str = "submission_metadata.yml";
/// How far down a class is looked for, and a source in what may be a student's folder.
const DEEPEST: usize = 8;
/// In digits.
const LONGEST_HOMEWORK_NUMBER: usize = 2;
const SHORTEST_STUDENT_NUMBER: usize = 5;

/// A student, and all that came from them.
pub type Delivery = (Person, Vec<(Child, Label)>);

/// The students in the natural order of their names, and what is nobody's.
pub fn read(
    class: &Location,
    names: &KnownNames,
    unpacker: &mut Unpacker,
) -> Result<(Vec<Delivery>, Vec<Location>)> {
    let mut is_zipped = !class.path().is_dir();
    let path = class.path().canonicalize();
    let mut title = listing::file_name(path.as_deref().unwrap_or(class.path()));
    let mut children = contents(class, is_zipped, unpacker)?;
    let mut ownerless = Vec::new();
    for _ in 0..DEEPEST {
        let Some((wrapper, inside)) = find_wrapper(&children, is_zipped, names, unpacker) else {
            break;
        };
        let beside = children.into_iter().filter(|it| it.name != wrapper.name);
        ownerless.extend(beside.map(|it| it.location));
        is_zipped = is_zip(&wrapper);
        title = wrapper.name;
        children = inside;
    }
    let labels = label_all(title.trim_end_matches(".zip"), &children, names);
    let mut deliveries = BTreeMap::<Person, Vec<_>>::new();
    for (child, label) in children.into_iter().zip(labels) {
        if let Some(label) = label {
            let pieces = deliveries.entry(label.person.clone()).or_default();
            pieces.push((child, label));
        } else {
            ownerless.push(child.location);
        }
    }
    let mut deliveries = Vec::from_iter(deliveries);
    deliveries.sort_by(|a, b| alphanumeric_sort::compare_str(&a.0.name, &b.0.name));
    Ok((deliveries, ownerless))
}

/// How a name is to be read depends on the others, and on the `title` of their folder.
fn label_all(title: &str, children: &[Child], names: &KnownNames) -> Vec<Option<Label>> {
    let all = Vec::from_iter(children.iter().map(|it| &*it.name));
    let blackboard_title = labels::blackboard_title(&all);
    let repositories = children.iter().filter(|it| is_repository(it));
    let repositories = Vec::from_iter(repositories.map(|it| &*it.name));
    let classroom_prefix = labels::classroom_prefix(title, &repositories);
    let list = children.iter().find(|it| it.name == GRADESCOPE_LIST);
    let gradescope = list.map_or_else(HashMap::new, |it| labels::gradescope_owners(&it.location));
    let is_canvas = is_canvas(children);
    let doubtful = loose::doubtful(children, names);

    let by_own_name = |child: &Child| {
        let (name, piece) = match child.stem() {
            _ if is_open_folder(child) => (&*child.name, Piece::Own),
            stem if is_zip(child) => (stem, Piece::Own),
            _ if names.how_to_open(child).is_some() => (names.unwrapped_stem(child), Piece::Own),
            _ if names.problem_count > 1 || !names.is_source(child) => return None,
            stem if doubtful.contains(&*child.name) => (stem, Piece::Doubtful),
            stem => (stem, Piece::Own),
        };
        let login = classroom_prefix.and_then(|it| name.strip_prefix(it));
        let login = login.filter(|it| !it.is_empty());
        let name = login.unwrap_or(name).to_owned();
        let id = login.map(|it| CourseId::Other(it.to_owned()));
        let listed = gradescope.get(&child.name).cloned();
        Some(Label::on_time(listed.unwrap_or(Person { name, id }), piece))
    };
    let label = |child: &Child| {
        let name = (is_open_folder(child) || is_plain_file(child)).then_some(&child.name)?;
        labels::read(name, blackboard_title)
            .or_else(|| is_canvas.then(|| labels::canvas(name))?)
            .or_else(|| by_own_name(child))
    };
    children.iter().map(label).collect()
}

/// Canvas's names have no word of their own, so they count only if most files have them, and if
/// what would be the users' ids do not look like the number in `hw_1_20230001_ana.c`.
fn is_canvas(children: &[Child]) -> bool {
    let files = children.iter().filter(|it| is_plain_file(it));
    let files = files.filter(|it| labels::read(&it.name, "").is_none());
    let (fitting, other): (Vec<_>, _) = files.partition(|it| labels::canvas(&it.name).is_some());
    // Earlier reports may lie here too.
    let other = other.iter().filter(|it| !is_file_of(it, &["csv", "html"]));
    let people = fitting.iter().filter_map(|it| labels::canvas(&it.name));
    let people = HashSet::<Person>::from_iter(people.map(|it| it.person));
    let ids = HashSet::<_>::from_iter(people.iter().flat_map(|it| &it.id).map(CourseId::text));
    let has_one_name = HashSet::<_>::from_iter(people.iter().map(|it| &it.name)).len() == 1;
    let is_student_number =
        |word: &str| word.len() >= SHORTEST_STUDENT_NUMBER && word.parse::<u128>().is_ok();
    let has_student_number = |file: &&Child| file.name.split('_').any(is_student_number);
    let is_numbered_homework = has_one_name
        && ids.iter().all(|id| id.len() <= LONGEST_HOMEWORK_NUMBER)
        && fitting.iter().all(has_student_number);
    fitting.len() >= other.count().max(1) && ids.len() == people.len() && !is_numbered_homework
}

fn is_repository(child: &Child) -> bool {
    is_open_folder(child) && is_under_git(&child.location)
}

fn contents(of: &Location, is_zipped: bool, unpacker: &mut Unpacker) -> Result<Vec<Child>> {
    let unpacked = is_zipped.then(|| unpacker.unpack(of)).transpose()?;
    listing::children(unpacked.as_ref().unwrap_or(of))
}

/// The top folder, the inner zip or LemonLime's `source/` that holds the class, and its contents.
fn find_wrapper(
    children: &[Child],
    is_zipped: bool,
    names: &KnownNames,
    unpacker: &mut Unpacker,
) -> Option<(Child, Vec<Child>)> {
    let could_be_students = |it: &&Child| is_open_folder(it) || is_zip(it) || names.is_source(it);
    let candidates = Vec::from_iter(children.iter().filter(could_be_students));
    let is_lemonlime = |it: &&&Child| is_open_folder(it) && it.name == "source";
    let (wrapper, is_expected) = match candidates.iter().find(is_lemonlime) {
        Some(&source) => (source, true),
        None if candidates.len() == 1 => (candidates[0], is_zipped),
        None => return None,
    };
    if is_labelled(wrapper) || is_repository(wrapper) {
        return None;
    }
    let inside = contents(&wrapper.location, is_zip(wrapper), unpacker).ok()?;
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
