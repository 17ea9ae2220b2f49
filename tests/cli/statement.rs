//! `--statement`. The statements are our own, laid out as each site lays out its pages.

use crate::own_problems::programs::words;
use crate::support::{Desk, Ran, repository};

const SUM: &str = "n in 1..2e5, k in 1..n\na[n] in -1e9..1e9\n";

const CODEFORCES_SAVED: &str = r#"<html><head><script>if (a<b) x = "</p>";</script></head><body>
<div class="header"><div class="title">A. Harvest</div>
<div class="time-limit"><div class="property-title">time limit per test</div>2 seconds</div>
<div class="memory-limit"><div class="property-title">memory limit per test</div>256 megabytes</div>
<div><div class="property-title">input</div>standard input</div>
<div><div class="property-title">output</div>standard output</div></div>
<div><p>Add up the first $$$k$$$ yields.</p></div>
<div><div class="section-title">Input</div><p>The first line contains two integers $$$n$$$ and $$$k$$$
(<span class="MathJax"><nobr>1≤k≤n≤2⋅105</nobr></span><script type="math/tex">1 \le k \le n \le 2 \cdot 10^5</script>).</p>
<p>The second line contains $$$n$$$ integers $$$a_1, a_2, \ldots, a_n$$$ ($$$|a_i| \le 10^9$$$) — the yields.</p></div>
<div><div class="section-title">Output</div><p>Print the sum.</p></div>
<div class="section-title">Example</div>
<div class="title">Input<div class="input-output-copier">Copy</div></div>
<pre><div class="test-example-line">3 2</div><div class="test-example-line">5 -1 7</div></pre>
<div class="title">Output</div><pre>4<br></pre></body></html>"#;

const CODEFORCES_PASTED: &str = "A. Harvest\ntime limit per test2 seconds\n\
memory limit per test256 megabytes\ninputstandard input\noutputstandard output\n\
Add up the first k\n yields.\n\nInput\nThe first line contains two integers n\n and k\n (1≤k≤n≤2⋅105\n).\n\n\
The second line contains n\n integers a1,a2,…,an\n (−109≤ai≤109\n) — the yields.\n\n\
Output\nPrint the sum.\n\nExample\ninputCopy\n3 2\n5 -1 7\noutputCopy\n4\nNote\nIt is 5 and -1.\n";

const ATCODER_SAVED: &str = r#"<html><p>Time Limit: 2 sec / Memory Limit: 256 MiB</p>
<span class="lang-ja"><h3>入力例 1</h3><pre>9</pre></span><span class="lang-en">
<h3>Constraints</h3><ul><li><var>1 \leq k \leq n \leq 200\,000</var></li>
<li><var>-10^9 \leq a_i \leq 10^9</var></li><li>All input values are integers.</li></ul>
<h3>Input</h3><p>The input is given in the following format:</p>
<pre><var>n</var> <var>k</var>
<var>a_1</var> <var>\ldots</var> <var>a_n</var></pre><h3>Output</h3><p>Print the sum.</p>
<h3>Sample Input 1 <span class="btn btn-copy">Copy</span></h3><pre>3 2
5 -1 7</pre><h3>Sample Output 1</h3><pre>4</pre><p>It is 5 and -1.</p></span></html>"#;

const ATCODER_PASTED: &str = "Time Limit: 2 sec / Memory Limit: 256 MiB\n\nConstraints\n\
1≤k≤n≤2×10 \n5\n \n∣a \ni\n\u{200b}\n ∣≤10 \n9\n \nInput\nThe input is given in the following format:\n\n\
n k\na \n1\n\u{200b}\n  … a \nn\n\u{200b}\n \nOutput\nPrint the sum.\n\n\
Sample Input 1\nCopy\n3 2\n5 -1 7\nSample Output 1\nCopy\n4\nIt is the sum of 5 and -1.\n";

const LUOGU: &str = "时间限制：2.00s 内存限制：256.00MB\n\n## 输入格式\n\n第一行两个整数 $n,k$。\n\n\
第二行 $n$ 个整数 $a_i$，表示收成。\n\n## 输出格式\n\n一行一个整数。\n\n## 输入输出样例 #1\n\n\
### 输入 #1\n\n```\n3 2\n5 -1 7\n```\n\n### 输出 #1\n\n```\n4\n```\n\n## 说明/提示\n\n\
对于 $20\\%$ 的数据，$n\\le 9$。\n\n对于 $100\\%$ 的数据，$1\\le k\\le n\\le 2\\times10^5$，$|a_i|\\le 10^9$。\n";

const KATTIS_SAVED: &str = "<html><div>CPU Time limit</div><div>2 seconds</div>\
<div>Memory limit</div><div>256 MB</div><h2>Input</h2><p>The first line contains integers \
<math><mi>n</mi></math> and <math><mi>k</mi></math>, where <math><mn>1</mn><mo>≤</mo><mi>k</mi><mo>≤</mo>\
<mi>n</mi><mo>≤</mo><mn>200,000</mn></math>. The next line contains <i>n</i> integers <i>a<sub>i</sub></i>, \
each at most 10<sup>9</sup> and at least -10<sup>9</sup>.</p><h2>Output</h2><p>The sum.</p><table><tr>\
<th>Sample Input 1</th><th>Sample Output 1</th></tr><tr><td><pre>3 2\n5 -1 7</pre></td><td><pre>4</pre></td></tr></table></html>";

const POJ_PASTED: &str = "Time Limit: 2000MS\t\tMemory Limit: 262144K\n\nDescription\n\nAdd them.\nInput\n\n\
Line 1: two integers n and k (1 <= k <= n <= 200000).\nThe next line has n integers ai (-10^9 <= ai <= 10^9).\n\
Output\n\nThe sum.\nSample Input\n\n3 2\n5 -1 7\nSample Output\n\n4\nSource\n\nOurs\n";

const TEX: &str = r"\newcommand{\most}{200\,000}
\begin{problem}{Harvest}{standard input}{standard output}{2 seconds}{256 megabytes}
\InputFile
The first line contains integers $n$ and $k$ % not $k \le 2$
($1 \le k \le n \le \most$). The second line contains $n$~integers $a_i \in [-10^9, 10^9]$.
\OutputFile
Print the sum.
\Examples
\exmp{3 2
5 -1 7
}{4
}
\end{problem}";

/// Without comments, blank lines and indentation.
fn bare(spec: &str) -> String {
    let code = |line: &str| line.split("# ").next().unwrap().trim().to_owned();
    let lines = spec.lines().map(code).filter(|it| !it.is_empty());
    lines.map(|it| it + "\n").collect()
}

fn with_input(input: &str, sample: &str) -> String {
    format!(
        "Input\n\n{input}\n\nOutput\n\nA number.\n\nSample Input\n{sample}\n\nSample Output\n0\n"
    )
}

#[test]
fn every_layout_gives_the_same_problem() {
    let layouts = [
        CODEFORCES_SAVED,
        CODEFORCES_PASTED,
        ATCODER_SAVED,
        ATCODER_PASTED,
        LUOGU,
        KATTIS_SAVED,
        POJ_PASTED,
        TEX,
    ];
    for layout in layouts {
        let desk = Desk::new();
        desk.write("page", format!("\u{feff}{}", layout.replace('\n', "\r\n")));
        let read = desk.json(&words("spec --statement page"), 0);
        assert_eq!(
            bare(read["spec"].as_str().unwrap()),
            SUM,
            "{read}\n{layout}"
        );
        assert_eq!(read["guessed"], false, "{read}\n{layout}");
        desk.run(&words("new p --statement page")).exits(0);
        let sample = ["in", "out"].map(|it| desk.read(format!("p/tests/sample-1.{it}")));
        assert_eq!(sample, ["3 2\n5 -1 7\n", "4\n"], "{layout}");
        let settings = desk.read("p/problem.toml");
        assert!(
            settings.contains("2000ms") && settings.contains("262144kB"),
            "{settings}"
        );
        desk.run(&words("verify -p p")).exits(0);
    }
}

#[test]
fn a_sample_that_looks_like_markup_is_kept_whole() {
    let pasted = "Sample Input\n@Sample Output\n1\n";
    let markdown = "A.\n## Sample Input\n```\n@```\n## Sample Output\n```\n1\n```\n";
    let tex = "\\section{Sample Input}\n\\begin{verbatim}\n@\\end{verbatim}\n\\section{Sample Output}\n1\n";
    for (layout, sample) in [
        (pasted, "3\n<>\n<a>\n~~~\n"),
        (pasted, "2\n# S\n. .\n"),
        (markdown, "<a>\n~~~\n\n\n\n[x](http://y)\n</a>\n"),
        (tex, ".~~ 5% a\\le\n3\n"),
    ] {
        let desk = Desk::new();
        desk.write("s", layout.replace('@', sample));
        desk.run(&words("new p --statement s")).exits(0);
        assert_eq!(desk.read("p/tests/sample-1.in"), sample);
    }
}

#[test]
fn a_typed_105_is_a_doubt_and_a_copied_one_is_not() {
    for (sign, is_guessed) in [("<=", true), ("≤", false)] {
        let desk = Desk::new();
        let input = format!("The only line contains an integer n (1 {sign} n {sign} 105).");
        desk.write("s", with_input(&input, "3"));
        let read = desk.json(&words("spec --statement s"), 0);
        assert_eq!(read["guessed"], is_guessed, "{read}");
    }
}

#[test]
fn a_sample_does_not_take_the_name_of_a_stored_test() {
    let desk = Desk::new();
    desk.write("s", with_input("An integer n (1 ≤ n ≤ 9).", "3"))
        .write("tests/sample-1.in", "4\n")
        .write("tests/sample-1.out", "0\n")
        .write("a.c", "int main() { return 0; }");
    let judged = desk.json(&words("check a.c --statement s"), 1);
    let tests = judged["submissions"][0]["tests"].as_array().unwrap();
    let names = Vec::from_iter(tests.iter().map(|it| it["name"].as_str().unwrap()));
    assert_eq!(names, ["statement-sample-1", "sample-1"]);
}

#[test]
fn the_bundled_statements_give_their_specs_back() {
    let wall = "n in 1..15\nrepeat n {\nrow in \"wy\"[n]\n}\n";
    for (name, spec) in [
        ("flip-game", "repeat 4 {\nrow in \"bw\"[4]\n}\n".to_owned()),
        ("painter", wall.to_owned()),
        (
            "painter-multi",
            format!("t in 1..20\nrepeat t {{\n{wall}}}\n"),
        ),
    ] {
        let statement = std::fs::read(repository(&format!("problems/{name}/statement.md")));
        let desk = Desk::new();
        desk.write("p/problem.toml", "schema = 1\n")
            .write("p/statement.md", statement.unwrap());
        let read = desk.json(&words("spec -p p"), 0);
        assert_eq!(bare(read["spec"].as_str().unwrap()), spec, "{read}");
        assert_eq!(read["guessed"], false, "{read}");
    }
}

#[test]
fn words_give_totals_trees_letters_and_queries() {
    for (input, sample, spec) in [
        (
            "The first line contains t (1 ≤ t ≤ 50), the number of test cases. The first line of each test case \
             contains n (2 ≤ n ≤ 900). Each of the next n - 1 lines contains u and v (1 ≤ u, v ≤ n). \
             The edges form a tree. The sum of n over all test cases does not exceed 4000.",
            "1\n3\n1 2\n1 3",
            "t in 1..50\nrepeat t with sum(n) <= 4000 {\nn in 2..900\nrepeat n - 1 with tree(u, v) {\nu, v in 1..n\n}\n}\n",
        ),
        (
            "The only line contains a string s of at most 60 capitals.",
            "ABBA",
            "s in \"A-Z\"[1..60]\n",
        ),
        (
            "The first line contains m (1 ≤ m ≤ 9). The second line contains b_1, …, b_m (0 < b_1 < … < b_m < 99).",
            "2\n4 7",
            "m in 1..9\nb[m] in 1..98 distinct sorted\n",
        ),
        (
            "The first line contains q (1 ≤ q ≤ 9). Each of the next q lines is a query:\n\n\
             - `1 p d` (1 ≤ p ≤ 5, 0 ≤ d ≤ 7)\n- `2 p` (1 ≤ p ≤ 6)",
            "3\n1 2 3\n2 2\n2 1",
            "q in 1..9\nrepeat q {\nop in {1, 2},\nif op == 1 { p in 1..5, d in 0..7 }\nelse { p in 1..6 }\n}\n",
        ),
        (
            "The only line contains x, x_1 and x_2 (0 ≤ x_1 ≤ x ≤ x_2 ≤ 50).",
            "4 1 7",
            "x in 0..50, x_1 in 0..x, x_2 in x..50\n",
        ),
        (
            "The first line contains n (1 ≤ n ≤ 9). The next line contains p_1, …, p_n (p_i = -1 or 1 ≤ p_i ≤ n).",
            "2\n-1 1",
            "n in 1..9\np[n] in -1..n except 0\n",
        ),
        (
            "The only line contains n and k (1 ≤ n ≤ 9, ⌊n/2⌋ ≤ k ≤ n).",
            "5 2",
            "n in 1..9, k in n / 2..n\n",
        ),
        (
            "The only line contains n, a and b (3 ≤ n ≤ 9, n/2 ≤ a ≤ n, 1 ≤ b < n/2).",
            "5 3 2",
            "n in 3..9, a in (n + 1) / 2..n, b in 1..(n + 1) / 2 - 1\n",
        ),
        (
            "The only line contains a real number x (|x| < 1).",
            "0.5",
            "x in -1..1 digits 1 except -1 except 1\n",
        ),
        (
            "The only line contains an integer k (0 ≤ k < 10^{500}).",
            "12",
            "k in /0|[1-9][0-9]*/[1..500]\n",
        ),
        (
            "The only line contains a string s of length n (2 ≤ n ≤ 40), which consists of the digits '4' and '7'.",
            "477",
            "s in \"47\"[2..40]\n",
        ),
        (
            "The first line contains n and m (2 ≤ n, m ≤ 9). Each of the next m lines contains u and v \
             (1 ≤ u, v ≤ n), a directed edge. There are no loops or multiple edges.",
            "3 2\n1 2\n2 3",
            "n, m in 2..9\nrepeat m with distinct(u, v) {\nu in 1..n, v in 1..n except u\n}\n",
        ),
        (
            "The first line contains t (1 ≤ t ≤ 9), the number of test cases. The first line of each test case \
             contains a string p. The second line of each test case contains a string h. \
             Each string consists of at least 1 and at most 30 lowercase letters.",
            "2\nab\nc\nde\nf",
            "t in 1..9\nrepeat t {\np in \"a-z\"[1..30]\nh in \"a-z\"[1..30]\n}\n",
        ),
        (
            "第一行两个整数 $N,M$（$1\\le N,M\\le 9$）。\n\n第 $2$ 到第 $N+1$ 行，每行一个整数 $a_i$（$0\\le a_i\\le 5$）。\n\n\
             第 $N+2$ 到第 $N+M+1$ 行，每行一个整数 $b_i$（$1\\le b_i\\le 7$）。",
            "2 3\n0\n5\n1\n2\n7",
            "N, M in 1..9\nrepeat N {\na in 0..5\n}\nrepeat M {\nb in 1..7\n}\n",
        ),
        (
            "It has this format:\n\n```\nH W\nA_{11} … A_{1W}\n⋮\nA_{H1} … A_{HW}\n```\n\n1 ≤ H, W ≤ 9, 0 ≤ A_{ij} ≤ 3.",
            "2 3\n1 2 3\n0 0 1",
            "H, W in 1..9\nrepeat H {\nA[W] in 0..3\n}\n",
        ),
    ] {
        let desk = Desk::new();
        desk.write("s.txt", with_input(input, sample));
        let read = desk.json(&words("spec --statement s.txt"), 0);
        assert_eq!(bare(read["spec"].as_str().unwrap()), spec, "{read}");
    }
}

#[test]
fn what_is_missing_or_broken_makes_it_a_guess() {
    let read = |more: &str, sample| {
        let input = format!("The only line contains integers a and b (1 ≤ a ≤ 9). {more}");
        let desk = Desk::new();
        desk.write("s.txt", with_input(&input, sample));
        let read = desk.json(&words("spec --statement s.txt"), 0);
        (
            read["guessed"] == true,
            read["unread"].as_array().unwrap().len(),
        )
    };
    assert_eq!(read("1 ≤ b ≤ 9.", "3 4"), (false, 0));
    assert_eq!(read("", "3 4"), (true, 0));
    assert_eq!(read("1 ≤ b ≤ 9.", "3 40"), (true, 1));
    assert_eq!(read("1 ≤ b ≤ 9 million.", "3 4"), (true, 1));
    assert_eq!(
        read("1 ≤ b ≤ 9. It is guaranteed that b is prime.", "3 5"),
        (true, 1)
    );
    assert_eq!(
        read("1 ≤ b ≤ 9. It is guaranteed that an answer exists.", "3 4"),
        (false, 1)
    );
}

#[test]
fn a_rule_that_no_spec_can_say_is_never_passed_over() {
    for rule in [
        "a_k ≠ a_{k+1}",
        "At least one of a_1 ≠ 2 and a_2 ≠ 2 holds.",
        "s_1 is `x`.",
        "At least two items lie on the axis.",
        "The last character of s is `y`.",
        "a_1 ≤ 8$ $500",
    ] {
        let input = format!(
            "Given so:\n\n```\nn\na_1 … a_n\ns\n```\n\nConstraints\n\n- 2 ≤ n ≤ 9\n- 1 ≤ a_i ≤ 9\n- |s| = n\n\
             - s consists of `x` and `y`.\n- {rule}"
        );
        let desk = Desk::new();
        desk.write("s.md", with_input(&input, "2\n1 3\nxy"));
        let read = desk.json(&words("spec --statement s.md"), 0);
        assert_eq!(read["guessed"], true, "{read}");
        assert_eq!(read["unread"].as_array().unwrap().len(), 1, "{read}");
    }
}

#[test]
fn stress_finds_an_overflow_within_the_statements_bounds() {
    let desk = Desk::new();
    let program = "#include <stdio.h>\nint main(void) { int n, k, a; unsigned sum = 0; scanf(\"%d %d\", &n, &k);\n\
                   while (k-- && scanf(\"%d\", &a)) sum += a; printf(\"%d\\n\", (int) sum); }\n";
    let wide = program.replace("unsigned", "long long");
    desk.write("a.c", program)
        .write("b.c", wide.replace("%d\\n\", (int)", "%lld\\n\","))
        .write("page.html", CODEFORCES_SAVED);
    let found = desk.json(&words("stress a.c b.c --statement page.html --seed 1"), 1);
    assert_eq!(found["counterexample"]["assumes"], serde_json::json!([]));
}

#[test]
fn the_statement_says_when_an_output_is_right_and_a_flag_wins() {
    let desk = Desk::new();
    desk.write("a.py", "print('yes 0.3333')\n");
    let check = |output: &str, flags: &str| {
        let statement = format!(
            "Input\nA number.\nOutput\n{output}\nSample Input\n3\nSample Output\nYES 0.33333\n"
        );
        let arguments = format!("check a.py --statement -{flags}");
        Ran::of(desk.command(&words(&arguments)), statement)
    };
    let lenient = "Print it in any case. The error may be up to 10^{-3}.";
    check(lenient, "").exits(0);
    check(lenient, " --tolerance 1e-9").exits(1);
    check(
        "Print it in any case, with an error of up to 5 × 10^{-4}.",
        "",
    )
    .exits(0);
    check("Print it.", "").exits(1);
    let several = "If there are several answers, print any of them.";
    check(several, "").exits(2).says("a checker is needed");
    check(several, " --compare tokens").exits(1);
    check("This is an interactive problem.", "")
        .exits(2)
        .says("an interactor is needed");
}

#[test]
fn what_is_no_statement_is_refused_and_odd_text_is_survived() {
    let desk = Desk::new();
    let spec = || desk.run(&words("spec --statement s"));
    desk.write("s", "%PDF-1.7\n");
    spec().exits(2).says("paste its text");
    desk.write("s", b"\xca\xe4\xc8\xeb\n3\n");
    spec().exits(2).says("not UTF-8");
    desk.write("s", "word ".repeat(30_000));
    spec().exits(2).says("128");
    desk.write("s", r"\section{Input} \def\a{\a\a\a} \a ");
    spec().exits(2).says("128");
    for odd in ["(".repeat(3000), "a_{".repeat(1000), "n ≤ ".repeat(1000)] {
        desk.write("s", with_input(&odd, "3"));
        spec().exits(0).says("Check it against the statement");
    }
}

#[test]
fn a_limit_that_the_statement_leaves_out_accuses_nobody_in_silence() {
    let desk = Desk::new();
    let program = |body| {
        format!(
            "#include <stdio.h>\nvolatile char big[100 << 20];\nint main(void) {{ int n; scanf(\"%d\", &n); {body} puts(\"1\"); }}"
        )
    };
    let statement = "Input\nAn integer n (1 ≤ n ≤ 3).\nOutput\nIt is guaranteed that an answer exists.\n\
        Sample Input\n1\nSample Output\n1\n";
    let touches = "for (int i = 0; i < n / 3 * sizeof big; i += 4096) big[i] = 1;";
    desk.write("s.txt", statement)
        .write("large.c", program(touches))
        .write("endless.c", program("while (n == 3) big[0]++;"));
    let stress = |file, more, code| {
        let line = format!("stress {file} --statement s.txt --exhaustive {more}");
        desk.json(&words(line.trim()), code)
    };
    stress("large.c", "", 0);
    assert_eq!(
        stress("large.c", "--memory-limit 64MB", 1)["verdict"],
        "MLE"
    );
    let assumed = [
        "It is guaranteed that an answer exists.",
        "the time limit is 1000 ms",
    ];
    let found = stress("endless.c", "", 1);
    assert_eq!(
        found["counterexample"]["assumes"],
        serde_json::json!(assumed)
    );
}
