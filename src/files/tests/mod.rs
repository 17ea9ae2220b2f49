pub mod fixture;

use std::fs;

use super::{Content, write_pair};

#[test]
fn an_input_is_not_replaced_unless_its_answer_can_be() {
    let folder = tempfile::tempdir().unwrap();
    let input = folder.path().join("1.in");
    fs::write(&input, "old").unwrap();
    fs::create_dir(folder.path().join("1.out")).unwrap();
    let new = Content::from(b"new".to_vec());
    assert!(write_pair(&input, "out", [&new, &new]).is_err());
    assert_eq!(fs::read(&input).unwrap(), b"old");
    assert_eq!(fs::read_dir(&folder).unwrap().count(), 2);
}
