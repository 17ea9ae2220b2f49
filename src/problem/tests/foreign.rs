use std::time::Duration;

use super::{names, no_grader, opened, refusal, scored};
use crate::compare::Comparison;
use crate::files::fixture::{self, assert_mentions};
use crate::problem::open::open_if_problem;
use crate::problem::{Problem, Protocol, TestScore};
use crate::units::MB;
use crate::verdict::Verdict;

/// `more` is on line 6 of the file, and `assets` on line 8.
fn polygon(judging: &str, more: &str, assets: &str) -> String {
    format!(
        "problem.xml=<problem><judging {judging}><testset name='tests'>
        <time-limit>2500</time-limit>
        <memory-limit>134217728</memory-limit>
        <input-path-pattern>tests/%02d</input-path-pattern>
        <answer-path-pattern>tests/%02d.a</answer-path-pattern>
        {more}
        </testset></judging>
        <assets>{assets}</assets></problem>"
    )
}

fn limits(problem: &Problem) -> (u128, u64) {
    (
        problem.limits.time.unwrap().as_millis(),
        problem.limits.memory.unwrap() / MB,
    )
}

#[test]
fn polygons_groups_follow_their_policies_and_dependencies() {
    let tests = "<tests><test group='10' points='20'/><test group='10' points='30'/>
        <test group='2' points='10'/><test group='2' points='40'/></tests><groups>
        <group name='10' points-policy='each-test'><dependencies><dependency group='2'/></dependencies></group>
        <group name='2' points='50' points-policy='complete-group'/></groups>";
    let checker =
        "<checker name='std::rcmp6.cpp' type='testlib'><source path='files/gone.cpp'/></checker>";
    let settings = polygon("input-file='a.in' output-file=''", tests, checker);
    let (_folder, problem) = opened(&[
        &settings,
        "tests/01",
        "tests/02",
        "tests/03",
        "tests/04",
        "tests/05",
        "tests/05.a",
    ]);
    assert_eq!(names(&problem), ["01", "02", "03", "04"]);
    assert_eq!(limits(&problem), (2500, 128));
    assert_eq!(
        (
            problem.files.input.as_deref(),
            problem.files.output.as_deref()
        ),
        (Some("a.in"), None)
    );
    assert_eq!(
        problem.checking.comparison,
        Comparison::tokens_within(Some(1e-6))
    );
    assert_eq!(
        problem.tests[2].validator_args,
        ["--testset", "tests", "--group", "2"]
    );
    assert_eq!(problem.full_points("02"), Some(30.0));
    for (letters, score) in [("AAAA", 100.0), ("WAAA", 80.0), ("AAAW", 0.0)] {
        assert_eq!(scored(&problem, letters).0, score, "{letters}");
    }
    assert_mentions(
        &problem.warning_texts()[0],
        &["tests/05", "leaves out 1 test"],
    );
}

#[test]
fn a_polygon_checkers_points_need_a_scale() {
    let checker = "<checker><source path='c.cpp'/></checker>";
    let tests = "<tests><test points='0'/></tests>";
    let percent = polygon(
        "treat-points-from-checker-as-percent='true'",
        tests,
        checker,
    );
    assert_eq!(
        opened(&[&percent, "tests/01", "c.cpp=quitp(7);"])
            .1
            .full_points("01"),
        Some(100.0)
    );
    let unscaled = polygon("", tests, checker);
    assert_mentions(
        refusal(&[&unscaled, "tests/01", "c.cpp=quitp(7);"]),
        &["xml:6: ", "no test has a maximum"],
    );
}

#[test]
fn a_mistake_in_problem_xml_names_its_line_and_no_entity_is_expanded() {
    let entity = "problem.xml=<?xml version='1.0'?>\n<!DOCTYPE p [<!ENTITY e SYSTEM 'other.txt'>]><p>&e;</p>";
    for (settings, parts) in [
        (entity.to_owned(), ["xml:2: ", "entities"]),
        (polygon("", "<tests>", ""), ["xml:7: ", "tests"]),
        (
            polygon("", "<test-count>many</test-count>", ""),
            ["xml:6: ", "test-count"],
        ),
        (
            polygon("run-count='2'", "", ""),
            ["xml:1: ", "several times"],
        ),
        (
            polygon("", "", "<checker type='ejudge'/>"),
            ["xml:8: ", "ejudge"],
        ),
        (
            polygon("", "", "<checker><source path='../c.cpp'/></checker>"),
            ["xml:8: ", "within the package"],
        ),
        (
            polygon("", "", "<interactor><source path='i.cpp'/></interactor>"),
            ["xml:8: ", "i.cpp"],
        ),
        (
            format!("problem.xml={}", "<a>".repeat(300_000)),
            ["xml:1: ", "correct"],
        ),
        (
            format!(
                "problem.xml={}{}",
                "<a>".repeat(100_000),
                "</a>".repeat(100_000)
            ),
            ["xml:1: ", "correct"],
        ),
    ] {
        assert_mentions(refusal(&[&settings, "other.txt"]), &parts);
    }
}

#[test]
fn hydros_limits_are_read_in_its_own_units() {
    for (settings, expected) in [
        ("type: default", (1000, 256)),
        ("time: 2s\nmemory: 512m", (2000, 512)),
        ("time: 1500\nmemory: 128", (1500, 128)),
        ("time: 1.5\nmemory: 1g", (1500, 1024)),
        ("time: 500m\nmemory: 65536kb", (500, 64)),
        ("time: 300MS\nmemory: 64MB", (300, 64)),
    ] {
        let (_folder, problem) = opened(&[&format!("config.yaml={settings}"), "1.in", "1.out"]);
        assert_eq!(
            (limits(&problem), problem.warning_texts()),
            (expected, vec![]),
            "{settings}"
        );
    }
    let (_folder, export) = opened(&[
        "problem.yaml=title: 加法",
        "testdata/1.in",
        "testdata/1.out",
    ]);
    assert_eq!(
        (limits(&export), export.title.unwrap()),
        ((1000, 256), "加法".to_owned())
    );
    let (_folder, slip) = opened(&["problem.yaml=", "testdata/config.yaml=tmie: 2s"]);
    assert_mentions(&slip.warning_texts()[0], &["did you mean `time`?"]);
    let (_folder, slow) = opened(&["config.yaml=time: 2s\ntime_limit_rate: {py.py3: 3}", "1.in"]);
    assert_eq!(
        slow.limits.for_language("python").time,
        Some(Duration::from_secs(6))
    );
}

#[test]
fn hydros_subtasks_share_out_whole_points_and_keep_their_own_limits() {
    let settings = "testdata/config.yaml=filename: sum
checker_type: hustoj
checker: {file: chk.cc}
subtasks:
  - {id: 1, score: 20, time: 3s, cases: [{input: a.in, output: a.out}]}
  - id: 2
    type: sum
    if: [1]
    cases: [{input: a.in, output: a.out}, {input: b.in, output: b.out}, {input: c.in, output: c.out}]";
    let files = ["a.in", "a.out", "b.in", "b.out", "c.in", "c.out", "chk.cc"]
        .map(|it| format!("testdata/{it}"));
    let (_folder, problem) = opened(&Vec::from_iter(
        files.iter().map(String::as_str).chain([settings]),
    ));
    assert_eq!(names(&problem), ["a", "a (test 2)", "b", "c"]);
    assert_eq!(limits(&problem).0, 3000);
    assert_eq!(
        problem.limits.for_test("b").time,
        Some(Duration::from_secs(1))
    );
    // The sum's 80 points are 26, 27 and 27.
    for (letters, score) in [
        ("AAAA", 100.0),
        ("AAWW", 46.0),
        ("AWWh", 33.0),
        ("WAAA", 0.0),
    ] {
        assert_eq!(scored(&problem, letters).0, score, "{letters}");
    }
    assert_eq!(problem.checking.checker.unwrap().protocol, Protocol::Hustoj);
    assert_eq!(problem.files.output.unwrap(), "sum.out");
}

#[test]
fn hydro_finds_subtasks_from_names_where_none_are_listed() {
    let settings = "config.yaml=time: 1s\nsubtasks: [{id: 2, score: 70}]";
    let (_folder, problem) = opened(&[settings, "t1-1.in", "t2-1.in", "t2-2.in"]);
    assert_eq!(
        [scored(&problem, "AAW").0, scored(&problem, "WAA").0],
        [30.0, 70.0]
    );
}

#[test]
fn a_cms_task_takes_its_subtasks_from_its_script_or_its_settings() {
    let task = |more: &str, script: &str| {
        let settings = format!("task.yaml=time_limit: 0.5\nmemory_limit: 32\nn_input: 3\n{more}");
        opened(&[
            &settings,
            script,
            "input/input0.txt",
            "input/input1.txt",
            "input/input2.txt",
        ])
        .1
    };
    let groups = "score_type: GroupMin\nscore_type_parameters:";
    for (more, script, score) in [
        (
            "",
            "gen/GEN=#ST: 10\n#COPY: a.txt\n# note\n\n5 # small\n# ST: 90\n9",
            10.0,
        ),
        ("total_value: 30", "none", 20.0),
        ("score_type: min", "gen/GEN=#ST: 10\n1\n#ST: 90\n2\n3", 10.0),
        ("score_type: Sum\nscore_type_parameters: 2", "none", 4.0),
        (&format!("{groups} [[10, 1], [90, 2]]"), "none", 10.0),
        (
            &format!("{groups} [[25, '00[01]'], [75, '\\d+']]"),
            "none",
            25.0,
        ),
    ] {
        assert_eq!(scored(&task(more, script), "AAW").0, score, "{more}");
    }
    let problem = task("outfile: ''", "none");
    assert_eq!(limits(&problem), (500, 32));
    assert_eq!(
        (problem.files.input.as_deref(), problem.files.output),
        (Some("input.txt"), None)
    );
}

#[test]
fn what_hydro_or_cms_has_and_minijudge_lacks_is_refused_by_name() {
    let task = "task.yaml=time_limit: 1\nmemory_limit: 64\n";
    for (settings, file, parts) in [
        (
            "config.yaml=time: 1s\ntype: submit_answer",
            "1.in",
            ["yaml:2: ", "submit_answer"],
        ),
        (
            "config.yaml=time: 1s\nchecker_type: lemon",
            "1.in",
            ["yaml:2: ", "lemon"],
        ),
        (
            "config.yaml=time: 1s\nmulti_pass: 2",
            "1.in",
            ["yaml:2: ", "multi-pass"],
        ),
        (
            "config.yaml=memory: 1m\ntime: soon",
            "1.in",
            ["yaml:2: ", "500ms"],
        ),
        (
            "config.yaml=cases: []\nuser_extra_files: [1.in]",
            "1.in",
            ["yaml:2: ", "giving solutions"],
        ),
        (
            "config.yaml=checker_type: testlib\nchecker: uncmp",
            "1.in",
            ["yaml:2: ", "uncmp"],
        ),
        (
            &format!("{task}output_only: true"),
            "a",
            ["yaml:3: ", "output-only"],
        ),
        (
            &format!("{task}score_type: GroupThreshold\nscore_type_parameters: []\nn_input: 1"),
            "a",
            ["yaml:3: ", "GroupThreshold"],
        ),
        (task, "check/manager.cpp", ["manager.cpp", "communication"]),
        (
            task,
            "check/checker",
            ["check/checker", "without its source"],
        ),
        (task, "gen/GEN=1\n#ST: all", ["GEN:2: ", "points"]),
        (task, "gen/GEN=1\n#ST: 100\n2", ["GEN:2: ", "in no subtask"]),
        (
            task,
            "gen/GEN=#ST: 60\n1\n#ST: 40",
            ["GEN: ", "subtask 2 has points and no tests"],
        ),
    ] {
        assert_mentions(refusal(&[settings, file]), &parts);
    }
}

#[test]
fn settings_that_are_not_read_are_named() {
    for (file, named) in [
        ("init.yml", "init.yml"),
        ("info.toml", "info.toml"),
        ("problem.conf", "UOJ"),
        ("config.yml=1.in: {timeLimit: 500}", "Luogu"),
        ("round.cdf", "LemonLime"),
        ("data/secret/1.in", "no problem.yaml"),
        ("config.yaml=time: 1s\ntmie: 2s", "did you mean `time`?"),
    ] {
        assert_mentions(
            opened(&[file, "1.in", "1.out"])
                .1
                .warning_texts()
                .join("\n"),
            &[named],
        );
    }
    let contest = fixture::folder(&["round.cdf", "data/sum/1.in"]);
    let one = crate::problem::open(&contest.path().join("data/sum"), None).unwrap();
    assert_mentions(&one.warning_texts()[0], &["round.cdf"]);
}

#[test]
fn a_folder_of_several_problems_is_not_judged_as_one() {
    for (marks, [sum, max], given) in [
        (["day1.cdf", "source"], ["data/sum", "data/max"], ""),
        (["day1.cdf", "source"], ["data/sum", "data/max"], "data"),
        (
            ["sum/task.yaml", "max/task.yaml"],
            ["sum/input", "max/input"],
            "",
        ),
        (
            ["sum/problem.toml", "max/problem.yaml"],
            ["sum/tests", "max/data/secret"],
            "",
        ),
        (
            ["sum/testdata/config.yaml", "max/testdata/config.yaml"],
            ["sum/testdata", "max/testdata"],
            "",
        ),
        (
            ["all/sum/problem.xml", "all/max/problem.xml"],
            ["all/sum/tests", "all/max/tests"],
            "",
        ),
    ] {
        let folder = fixture::folder(&[
            marks[0],
            marks[1],
            &format!("{sum}/1.in"),
            &format!("{max}/1.in"),
        ]);
        let path = folder.path().join(given);
        for problem in [
            crate::problem::open(&path, None),
            crate::problem::bare(Some(&path)),
        ] {
            let fault = problem.unwrap().checked_tests().unwrap_err();
            assert_mentions(
                fault,
                &["holds 2 problems", "max and ", "name one, as in -p"],
            );
        }
    }
    let (_folder, one) = opened(&["README.md", "sum/problem.toml", "sum/1.in"]);
    assert_mentions(
        &one.warning_texts()[0],
        &["sum is a problem of its own", "give -p"],
    );
    let groups = opened(&["data/small/1.in", "data/large/1.in"]).1;
    assert_eq!(names(&groups), ["large/1", "small/1"]);
}

#[test]
fn another_programs_config_yaml_does_not_make_a_folder_a_problem() {
    for settings in [
        "config.yaml=memory: 2Gi",
        "config.yaml={{ template",
        "task.yaml=run: make",
    ] {
        let folder = fixture::folder(&[settings]);
        assert!(open_if_problem(folder.path(), None).unwrap().is_none());
    }
}

#[test]
fn no_default_stands_in_for_limits_that_are_seen_and_not_read() {
    let toml = "problem.toml=schema = 1";
    for files in [
        &["config.yml=1.in: {memoryLimit: 524288}", "1.in"][..],
        &["Config.ini=1\n1.in|1.out|1|100", "1.in"],
        &[".timelimit=3", "1.in"],
        &["problem.conf=time_limit 3", "1.in", toml],
        &["sum/task.yaml=time_limit: 3", "sum/1.in", "README.md"],
    ] {
        let (_folder, mut problem) = opened(files);
        let file = files[0].split('=').next().unwrap();
        assert_mentions(
            problem.limits.require_known().unwrap_err(),
            &[file, "--memory-limit"],
        );
        problem.limits.overrule(Some(Duration::from_secs(3)), None);
        assert!(problem.limits.require_known().is_err());
        problem.limits.overrule(None, Some(MB));
        problem.limits.require_known().unwrap();
    }
    let package = fixture::folder(&["problem.yaml=limits: {memory: 512}", "data/secret/1.in"]);
    assert!(
        crate::problem::bare(Some(package.path()))
            .unwrap()
            .limits
            .require_known()
            .is_err()
    );
    opened(&["config.yml=theme: dark", "1.in"])
        .1
        .limits
        .require_known()
        .unwrap();
}

#[test]
fn a_polygon_checker_that_asks_for_its_group_gets_it_and_pypy_stays_pypy() {
    let assets = "<checker><source path='c.cpp'/></checker>
        <solutions><solution tag='main'><source path='a.py' type='python.pypy3'/></solution></solutions>";
    let settings = polygon("", "<tests><test group='2'/></tests>", assets);
    let (_folder, problem) = opened(&[&settings, "tests/01", "a.py", "c.cpp=getGroup()"]);
    assert_eq!(
        problem.tests[0].checker_args,
        ["--testset", "tests", "--group", "2"]
    );
    assert_eq!(
        problem.language_of(&problem.solutions[0].source).unwrap(),
        "pypy"
    );
}

#[test]
fn polygon_tests_whose_files_share_a_stem_get_names_of_their_own() {
    let settings = polygon("", "<test-count>2</test-count>", "").replace("tests/%02d", "case.%d");
    let (_folder, problem) = opened(&[&settings, "case.1", "case.2"]);
    assert_eq!(names(&problem), ["case", "case (test 2)"]);
}

#[test]
fn hydro_subtasks_with_one_id_keep_their_own_scores() {
    let settings = "config.yaml=subtasks:
  - {id: 2, score: 30, cases: [{input: a.in}]}
  - {score: 70, cases: [{input: b.in}]}";
    let (_folder, problem) = opened(&[settings, "a.in", "b.in"]);
    let results = [(Verdict::Accepted, 1.0), (Verdict::WrongAnswer, 0.0)]
        .map(|(verdict, credit)| Some(TestScore::new(verdict, credit, None)));
    let subtasks = problem.score(&results, 2, &no_grader).subtasks;
    assert_eq!([subtasks[0].score, subtasks[1].score], [30.0, 0.0]);
}
