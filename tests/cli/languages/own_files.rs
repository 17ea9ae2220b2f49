//! A solution may use its author's own files, and never a test or a classmate's work.

use super::CONFIG;
use crate::support::{Desk, has};
use crate::verdicts::table::{Row, assert_mentions, c, doubling_desk, expect};

/// C that prints `N`, after `lines`.
fn printing(lines: &str) -> String {
    c(lines, r#"printf("%d\n", N); exit(0);"#)
}

fn including_a_number(path: &str) -> String {
    printing(&format!("int N =\n#include \"{path}\"\n;"))
}

#[test]
fn c_includes_sources_bare_names_tables_and_macros_but_no_executable() {
    let desk = doubling_desk();
    desk.write("lib/add.cpp", "#include \"../half\"\nint N = HALF + HALF;")
        .write("half", "#define HALF 21")
        .write("data/table.txt", "42")
        .write("named.h", "int N = 42;")
        .write("shelf/mine/all", "#include \"part.c\"")
        .write("shelf/mine/part.c", "int N = 42;")
        .write("shelf/climits", "\x7fELF\x02\x01\x01\0")
        .write("shelf/cstddef", "#!/bin/sh\necho");
    #[rustfmt::skip]
    expect(&desk, &["--include", "shelf", "--sandbox=require"], &[
        ("source.cpp", printing("#include \"lib/add.cpp\""), "AC"),
        ("programs.cpp", printing("#include <climits>\n#include <cstddef>\nint N = 34 + CHAR_BIT;"), "AC"),
        ("table.c", including_a_number("data/table.txt"), "AC"),
        ("library.c", printing("#include <mine/all>"), "AC"),
        ("sub/macro.c", printing("#define FILE_NAME \"../named.h\"\n#include FILE_NAME"), "AC"),
        ("angled.c", printing("#define FILE_NAME <mine/all>\n#include FILE_NAME"), "AC"),
        ("quoted.c", printing("#define QUOTE(x) #x\n#include QUOTE(named.h)"), "AC"),
    ]);
}

#[test]
fn an_answer_is_never_included_whatever_it_is_called() {
    for (input, answer) in [
        ("tests/01", "tests/01.a"),
        ("input/input1.txt", "output/output1.txt"),
        ("in1.txt", "out1.txt"),
    ] {
        let desk = Desk::new();
        desk.write(input, "42\n").write(answer, "42\n");
        let computed = printing(&format!(
            "#define Q(x) #x\nint N =\n#include Q({answer})\n;"
        ));
        let mut rows: Vec<Row> = vec![
            ("answer.c", including_a_number(answer), "CE"),
            ("input.c", including_a_number(input), "CE"),
            ("computed.c", computed, "CE"),
        ];
        if has("rustc") {
            let text = format!("fn main() {{ print!(\"{{}}\", include_str!({answer:?})); }}");
            rows.push(("answer.rs", text, "CE"));
        }
        expect(
            &desk,
            &[
                "--include",
                ".",
                "--sandbox=require",
                "--std=c11",
                "-p",
                ".",
            ],
            &rows,
        );
    }
}

#[test]
fn a_student_reaches_no_classmate_even_through_a_library_that_holds_the_class() {
    let desk = doubling_desk();
    desk.write("class/ann/work.c", printing("#include \"own/n.inl\""))
        .write("class/ann/own/n.inl", "int N = 42;")
        .write("class/bob/work.c", "#include \"../ann/work.c\"")
        .write("class/cat/work.c", "#include \"class/ann/work.c\"")
        .write("class/dan/work.c", "#include \"model.c\"")
        .write("class/eve/work.py", "import model")
        .write("model.c", c("", ""))
        .write("model.py", "print(42)");
    let graded = desk
        .run(&["grade", "class", "--include", ".", "--json"])
        .json();
    let all = graded["submissions"].as_array().unwrap().iter();
    let verdicts: Vec<_> = all.map(|it| it["verdict"].as_str()).collect();
    assert_eq!(
        verdicts,
        ["AC", "CE", "CE", "CE", "RE"].map(Some),
        "{graded}"
    );
}

#[test]
fn python_imports_modules_and_packages_but_no_solution_that_has_a_standard_name() {
    let desk = doubling_desk();
    desk.write("helper.py", "from tools.sums import twice")
        .write("tools/__init__.py", "")
        .write(
            "tools/sums.py",
            "from .two import TWO\ndef twice(n): return TWO * n",
        )
        .write("tools/two.py", "TWO = 2")
        .write("heapq.py", "print('a solution of its own')")
        .write("queue.py", "def answer(): return 42")
        .write("textwrap.py", "print('a solution of its own')")
        .write("bisect.py", "def bisect(a, x): return 0\nprint(input())")
        .write("main.py", "N = 42")
        .write("shelf/kept.py", "N = 42");
    #[rustfmt::skip]
    expect(&desk, &["--include", "shelf"], &[
        ("a.py", "import helper, heapq\nheapq.heapify([])\nprint(helper.twice(21))".into(), "AC"),
        ("b.py", "from queue import answer\nprint(answer())".into(), "AC"),
        ("c.py", "import main\nprint(main.N)".into(), "AC"),
        ("d.py3", "import kept\nprint(kept.N)".into(), "AC"),
        ("e.py", "import bisect, textwrap\nprint(41 + bisect.bisect([0], 1))".into(), "AC"),
    ]);
}

#[test]
fn a_python_package_runs_with_its_relative_imports_and_its_data() {
    let desk = doubling_desk();
    let read = "import os\nN = int(open(os.path.join(os.path.dirname(__file__), 'n.txt')).read())";
    desk.write("solver/__init__.py", "")
        .write(
            "solver/__main__.py",
            "from .inner.read import N\nimport two\nprint(N * two.N)",
        )
        .write("solver/two.py", "N = 2")
        .write("solver/inner/read.py", read)
        .write("solver/inner/n.txt", "21")
        .write("solver/page.js", "not Python");
    desk.run(&["check", "solver"]).exits(0);
}

#[test]
fn a_folders_source_that_another_includes_is_linked_once() {
    let desk = doubling_desk();
    desk.write("both/main.c", printing("#include \"n.c\""))
        .write("both/n.c", "int N = 42;");
    desk.run(&["check", "both"]).exits(0);
}

#[test]
fn rust_finds_its_modules_and_sees_online_judge() {
    if !has("rustc") {
        return;
    }
    let desk = doubling_desk();
    desk.write(
        "work/sums.rs",
        "mod two;\npub fn twice(n: u8) -> u8 { two::N * n }",
    )
    .write("work/sums/two.rs", "pub const N: u8 = 2;")
    .write("work/n.txt", "21");
    desk.write(
        "common/n.rs",
        "pub const N: &'static str = include_str!(\"../work/n.txt\");",
    );
    let main = r#"mod sums; #[path = "../common/n.rs"] mod n;
        fn main() {
            assert_eq!(std::env::var("ONLINE_JUDGE").unwrap(), env!("ONLINE_JUDGE"));
            println!("{}", sums::twice(n::N.parse().unwrap()));
        }"#;
    expect(&desk, &[], &[("work/a.rs", main.into(), "AC")]);
}

#[test]
fn java_finds_its_classes_but_no_solution_that_only_shares_a_name() {
    if !has("javac") {
        return;
    }
    let desk = doubling_desk();
    let main = "public static void main(String[] a)";
    desk.write(
        "Sums.java",
        "class Sums { static int twice(int n) { return lib.Two.N * n; } }",
    )
    .write(
        "lib/Two.java",
        "package lib; public class Two { public static int N = 2; }",
    )
    .write("A.java", "public class A { it does not compile }")
    .write(
        "Stack.java",
        format!("public class Stack {{ {main} {{}} }}"),
    );
    let body = "int[] A = {21}; Stack<Integer> s = new Stack<>(); s.push(A[A.length - 1]);
        if (System.getenv(\"ONLINE_JUDGE\") != null) System.out.println(Sums.twice(s.pop()));";
    let text = format!("import java.util.*; public class B {{ {main} {{ {body} }} }}");
    expect(&desk, &["--time-limit=5s"], &[("B.java", text, "AC")]);
}

#[test]
fn a_neighbour_that_only_shares_a_name_is_left_out_with_a_note() {
    let desk = doubling_desk();
    desk.write("Stack.java", "public class Stack { int[] items; }")
        .write("shelf.go", "package shelf\nfunc Println() {}");
    let java = "import java.util.*; public class A { public static void main(String[] a) {
        System.out.println(new Stack<Integer>().push(42)); } }";
    let go = "package main\nimport \"fmt\"\nfunc main() { fmt.Println(42) }";
    for (tool, name, text, neighbour) in [
        ("javac", "A.java", java, "Stack.java"),
        ("go", "a.go", go, "shelf.go"),
    ] {
        if has(tool) {
            let judged = expect(&desk, &["--time-limit=5s"], &[(name, text.into(), "AC")]);
            assert_mentions(&judged[0]["notes"], &format!("built without {neighbour}"));
        }
    }
}

#[test]
fn go_javascript_and_a_configured_language_find_their_own_files() {
    let desk = doubling_desk();
    let shell = r#"[languages.shell]
        extensions = ["sh"]
        run = ["sh", "{source}"]"#;
    desk.write(CONFIG, shell)
        .write("w/helper.sh", "N=42")
        .write(
            "w/sums.go",
            "package main\nfunc twice(n int) int { return 2 * n }",
        )
        .write(
            "w/other.go",
            "package main\nfunc twice() {}\nfunc main() {}",
        )
        .write(
            "w/lib/index.js",
            "module.exports = require('../../two') * 21",
        )
        .write("two.js", "module.exports = 2");
    #[rustfmt::skip]
    let rows = [
        ("sh", "w/a.sh", ". ${0%/*}/helper.sh; echo $N"),
        ("go", "w/a.go", "package main\nimport \"fmt\"\nfunc main() { fmt.Println(twice(21)) }"),
        ("node", "w/a.js", "console.log(require('./lib'))"),
        ("node", "w/b.mjs", "import n from './lib/index.js'; console.log(n)"),
    ];
    let rows = rows.iter().filter(|(tool, ..)| has(tool));
    let rows: Vec<Row> = rows
        .map(|&(_, name, text)| (name, text.into(), "AC"))
        .collect();
    expect(&desk, &["--time-limit=5s"], &rows);
}

#[test]
fn a_missing_atcoder_header_gets_a_hint() {
    let rows = [(
        "a.cpp",
        "#include <atcoder/all>\nint main() {}".into(),
        "CE",
    )];
    let judged = expect(&doubling_desk(), &[], &rows);
    assert_mentions(
        &judged[0]["notes"],
        "give --include with the folder that holds atcoder/",
    );
}
