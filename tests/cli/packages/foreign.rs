//! Polygon, Hydro and CMS packages, and the checkers of CMS and HUSTOJ.

use super::scores;
use crate::own_problems::programs::*;
use crate::support::Desk;

/// Reads `answer` and `got` from the files at these places among the arguments.
pub fn checker(answer: u8, output: u8, ruling: &str) -> String {
    c(&format!(
        r#"long answer = 0, got = -9;
        fscanf(fopen(argv[{answer}], "r"), "%ld", &answer);
        fscanf(fopen(argv[{output}], "r"), "%ld", &got);
        {ruling}"#
    ))
}

pub const CMS_RULING: &str = r#"puts(got == answer ? "1.0" : got == answer + 1 ? "0.5" : "0");"#;

const POLYGON: &str = r#"<?xml version="1.0" encoding="utf-8"?>
<problem>
  <judging input-file="" output-file="">
    <testset name="tests">
      <time-limit>2000</time-limit>
      <memory-limit>134217728</memory-limit>
      <test-count>3</test-count>
      <input-path-pattern>tests/%02d</input-path-pattern>
      <answer-path-pattern>tests/%02d.a</answer-path-pattern>
      <tests>
        <test method="manual" group="small" points="10"/>
        <test method="generated" cmd="product 2 3" group="small" points="20"/>
        <test method="generated" cmd="product 7 &quot;9&quot;" group="large" points="70"/>
      </tests>
      <groups>
        <group name="small" points-policy="each-test"/>
        <group name="large" points="70" points-policy="complete-group">
          <dependencies><dependency group="small"/></dependencies>
        </group>
      </groups>
    </testset>
  </judging>
  <files>
    <resources>
      <file path="files/twice.h"><assets><asset name="solution"/></assets></file>
    </resources>
    <executables><executable><source path="files/product.c"/></executable></executables>
  </files>
  <assets>
    <checker type="testlib"><source path="files/check.c"/></checker>
    <validators><validator><source path="files/valid.c"/></validator></validators>
    <solutions>
      <solution tag="main"><source path="solutions/main.c"/></solution>
      <solution tag="wrong-answer"><source path="solutions/digit.c"/></solution>
      <solution tag="rejected"><source path="solutions/near.c"/></solution>
      <solution tag="do-not-run"><source path="solutions/gone.c"/></solution>
    </solutions>
  </assets>
</problem>"#;

#[test]
fn a_polygon_package_without_its_tests_makes_them_and_is_left_unchanged() {
    let desk = Desk::new();
    let ruling =
        r#"if (got == answer + 2) { fputs("points 5", stderr); return 7; } return got != answer;"#;
    let limit = r#"return n > (strcmp(argv[4], "small") ? 99 : 9);"#;
    desk.write("p/problem.xml", POLYGON)
        .write("p/tests/01", "1\n")
        .write(
            "p/files/product.c",
            c(r#"printf("%d\n", atoi(argv[1]) * atoi(argv[2]));"#),
        )
        .write("p/files/check.c", checker(3, 2, ruling))
        .write("p/files/valid.c", doubler(limit))
        .write("p/files/twice.h", "#define ONE 1\n")
        .write(
            "p/solutions/main.c",
            format!("#include \"twice.h\"\n{}", doubler("n *= ONE;")),
        )
        .write("p/solutions/digit.c", doubler("n %= 10;"))
        .write("p/solutions/near.c", doubler("n += n == 6;"));
    let before = files_in(desk.path("p"));
    let verified = desk.json(&words("verify -p p"), 0);
    assert_eq!(verdicts(&verified), ["AC", "WA", "PC"]);
    assert_eq!(scores(&verified), [100.0, 30.0, 15.0]);
    let limits = &verified["submissions"][0]["limits"];
    assert_eq!(
        [&limits["time_ms"], &limits["memory_kib"]],
        [2000, 128 * 1024]
    );
    desk.run(&words("export -p p --out flat.zip")).exits(0);
    desk.run(&words("new flat --from flat.zip")).exits(0);
    assert_eq!(
        [desk.read("flat/3.in"), desk.read("flat/3.out")],
        ["63\n", "126\n"]
    );
    assert_eq!(before, files_in(desk.path("p")));
}

#[test]
fn a_hydro_problem_has_its_own_limit_on_each_case_and_a_hustoj_checker() {
    let desk = Desk::new();
    let settings = "checker_type: hustoj\nchecker: spj.c\nsubtasks:
  - {score: 40, memory: 256m, cases: [{input: 1.in, output: 1.out}]}
  - {score: 60, memory: 16m, cases: [{input: 2.in, output: 2.out}]}";
    let hungry =
        "static volatile char a[48 << 20]; for (int i = 0; i < sizeof a; i += 4096) a[i] = 1;";
    desk.write("p/problem.yaml", "title: Double")
        .write("p/testdata/config.yaml", settings)
        .write(
            "p/testdata/spj.c",
            checker(2, 3, "return got >= answer ? 0 : 9;"),
        )
        .write("more.c", doubler("n++;"))
        .write("less.c", doubler("n -= n == 1;"))
        .write("hungry.c", doubler(hungry));
    for n in [1, 2] {
        desk.write(format!("p/testdata/{n}.in"), format!("{n}\n"))
            .write(format!("p/testdata/{n}.out"), format!("{}\n", 2 * n));
    }
    let checked = desk.json(&words("check -p p more.c less.c hungry.c"), 1);
    assert_eq!(verdicts(&checked), ["AC", "WA", "MLE"]);
    assert_eq!(scores(&checked), [100.0, 60.0, 40.0]);
    desk.run(&words("check -p p hungry.c --memory-limit 256MB"))
        .exits(0);
}

#[test]
fn a_cms_task_builds_solutions_with_its_grader_and_asks_its_checker() {
    let desk = Desk::new();
    let grader = r#"long n, twice(long); fscanf(fopen("input.txt", "r"), "%ld", &n);
        fprintf(fopen("output.txt", "w"), "%ld\n", twice(n));"#;
    desk.write("p/task.yaml", "time_limit: 2\nmemory_limit: 64")
        .write("p/gen/GEN", "#ST: 40\n1\n#ST: 60\n2\n")
        .write("p/check/checker.c", checker(2, 3, CMS_RULING))
        .write("p/sol/grader.c", c(grader))
        .write("right.c", "long twice(long n) { return 2 * n; }")
        .write("near.c", "long twice(long n) { return 2 * n + n; }")
        .write("wrong.c", "long twice(long n) { return 2; }");
    for n in [0, 1] {
        desk.write(format!("p/input/input{n}.txt"), format!("{n}\n"))
            .write(format!("p/output/output{n}.txt"), format!("{}\n", 2 * n));
    }
    let checked = desk.json(&words("check -p p right.c near.c wrong.c"), 1);
    assert_eq!(verdicts(&checked), ["AC", "PC", "WA"]);
    assert_eq!(scores(&checked), [100.0, 70.0, 60.0]);
}

#[test]
fn a_cms_task_forgives_spaces_but_not_line_breaks() {
    let desk = Desk::new();
    desk.write(
        "task.yaml",
        "time_limit: 2\nmemory_limit: 64\ninfile: ''\noutfile: ''",
    )
    .write("input/input0.txt", "")
    .write("output/output0.txt", "1 2\n3\n")
    .write("spaces.c", c(r#"puts(" 1   2\n3\n");"#))
    .write("breaks.c", c(r#"puts("1\n2 3");"#));
    let checked = desk.json(&words("check spaces.c breaks.c"), 1);
    assert_eq!(scores(&checked), [100.0, 0.0]);
}

/// The scores are those that Hydro's own reading of each message gives a test of 30 points.
#[test]
fn a_hydro_checker_gives_points_by_its_message() {
    let desk = desk_with("");
    let settings = "checker_type: testlib\nchecker: chk.c\nsubtasks: [{score: 30, cases: [{input: 1.in, output: 1.out}]}]";
    let ruling = r#"char said[99]; fgets(said, 99, fopen(argv[3], "r"));
        if (got != 8) return 1;
        fputs(said, stderr); return *said == 'o' ? 0 : *said == 'w' ? 1 : 7;"#;
    desk.write("p/config.yaml", settings)
        .write("p/chk.c", checker(3, 2, ruling))
        .write("p/1.in", "4\n");
    for (said, score) in [
        ("points 0.25", 7.0),
        ("partially correct (50) near", 15.0),
        ("wrong answer score(4) far", 4.0),
        ("ok score(29)", 29.0),
    ] {
        desk.write("p/1.out", said);
        let checked = desk.json(&words("check -p p a.c"), 1);
        assert_eq!(
            (verdicts(&checked), scores(&checked)),
            (vec!["PC"], vec![score]),
            "{said}"
        );
    }
}

#[test]
fn a_polygon_interactor_gets_no_group_though_the_checker_does() {
    let desk = desk_with("");
    let interactor = r#"long got = 0; puts("4"); fflush(stdout); scanf("%ld", &got);
        fprintf(fopen(argv[2], "w"), "%ld\n", got); return argc == 4 ? got != 8 : 3;"#;
    let assets = "<assets><checker><source path='c.c'/></checker><interactor><source path='i.c'/></interactor></assets></problem>";
    desk.write(
        "p/problem.xml",
        format!("{}{assets}", POLYGON.split("<files>").next().unwrap()),
    )
    .write("p/i.c", c(interactor))
    .write(
        "p/c.c",
        checker(
            3,
            2,
            "/* getGroup() */ return argc == 8 ? got != answer : 3;",
        ),
    );
    for test in ["01", "02", "03"] {
        desk.write(format!("p/tests/{test}"), "4\n")
            .write(format!("p/tests/{test}.a"), "8\n");
    }
    desk.run(&words("check -p p a.c")).exits(0);
}
