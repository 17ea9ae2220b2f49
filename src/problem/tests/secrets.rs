use std::path::Path;

use super::opened;
use crate::files::fixture;
use crate::problem::{Problem, bare, open};

fn public(problem: &Problem) -> Vec<&str> {
    let tests = problem.tests.iter().filter(|it| !problem.is_secret(it));
    tests.map(|it| &*it.name).collect()
}

#[test]
fn a_kattis_packages_secret_tests_stay_so_however_they_are_reached() {
    let tests = [
        "data/sample/1.in",
        "data/secret/g/2.in",
        "data/secret/sample.in",
    ];
    let toml = "problem.toml=schema = 1";
    for settings in [
        &["problem.yaml="][..],
        &["problem.yaml=", toml],
        &[toml],
        &[],
    ] {
        let (folder, problem) = opened(&[&tests, settings].concat());
        assert_eq!(
            (problem.tests.len(), public(&problem)),
            (3, vec!["sample/1"])
        );
        for (given, expected) in [
            ("data", &["sample/1"][..]),
            ("data/secret", &[]),
            ("data/secret/g", &[]),
        ] {
            let given = folder.path().join(given);
            assert_eq!(public(&bare(Some(&given)).unwrap()), expected);
            assert_eq!(public(&open(&given, None).unwrap()), expected);
        }
    }
    let folder = fixture::folder(&[]);
    let zipped = bare(Some(&fixture::zip(folder.path(), &["data/secret/1.in"]))).unwrap();
    assert_eq!((zipped.tests.len(), public(&zipped).len()), (1, 0));
}

#[test]
fn of_another_judges_tests_only_the_samples_are_public() {
    let polygon = "problem.xml=<problem><judging><testset name='tests'>
        <time-limit>1000</time-limit><memory-limit>9999999</memory-limit>
        <input-path-pattern>tests/%d.in</input-path-pattern>
        <answer-path-pattern>tests/%d.out</answer-path-pattern>
        <tests><test sample='true'/><test/></tests></testset></judging></problem>";
    let (folder, problem) = opened(&[polygon, "tests/1.in", "tests/2.in"]);
    assert_eq!(public(&problem), ["1"]);
    assert_eq!(
        public(&bare(Some(&folder.path().join("tests"))).unwrap()),
        [""; 0]
    );
    let own = fixture::folder(&["mine.in"]);
    assert_eq!(
        public(&open(folder.path(), Some(own.path())).unwrap()),
        ["mine"]
    );
    for settings in ["config.yaml=time: 1s", "init.yml"] {
        assert_eq!(
            public(&opened(&[settings, "1.in", "sample1.in"]).1),
            ["sample1"]
        );
    }
}

#[test]
fn a_teachers_tests_are_public_unless_a_name_or_the_settings_say_otherwise() {
    let settings = "problem.toml=schema = 1\nsecret = ['big']";
    let (folder, problem) = opened(&[
        settings,
        "tests/1.in",
        "tests/big.in",
        "tests/hidden2.in",
        "tests/private/3.in",
    ]);
    assert_eq!(public(&problem), ["1"]);
    let tests = folder.path().join("tests");
    assert_eq!(public(&open(folder.path(), Some(&tests)).unwrap()), ["1"]);
    assert!(!public(&open(Path::new("painter"), Some(&tests)).unwrap()).contains(&"big"));
}

#[test]
fn a_samples_name_starts_with_the_word() {
    let samples = ["01-sample.in", "example2.in", "Samples/3.in"];
    let others = [
        "counterexample-1.in",
        "resample.in",
        "counter-example.in",
        "sampled.in",
        "secret/sample.in",
    ];
    let (_folder, problem) = opened(&[&samples[..], &others].concat());
    for test in &problem.tests {
        let file = format!("{}.in", test.name);
        assert_eq!(problem.is_sample(test), samples.contains(&&*file), "{file}");
    }
}
