//! C and C++ as other compilers took it, and toolchains that are laid out otherwise.

use serde_json::json;

use crate::own_problems::programs::words;
use crate::support::{Desk, has};
use crate::verdicts::table::{assert_mentions, c, doubling_desk, expect};

/// The name, what the note names, and the source after `#include <stdio.h>`.
#[rustfmt::skip]
const WINDOWS_HABITS: [(&str, &str, &str); 12] = [
    ("case.c", "`<Math.H>`", "#include <Math.H>\nint main() { printf(\"%d\", (int)sqrt(1764)); }"),
    ("conio.c", "`conio.h`", "#include <conio.h>\nint main() { int n; getch(); scanf(\"%d\", &n); printf(\"%d\", 2 * n); }"),
    ("studio.cpp", "`stdafx.h`", "#include \"stdafx.h\"\nint _tmain(int, _TCHAR *[]) { puts(\"42\"); return 0; }"),
    ("itoa.c", "`itoa`", "int main() { char a[40], b[40], c[9]; itoa(-1, a, 16); _itoa(-24, b, 10); _itoa_s(5, c, 9, 2);\n\
        if (!__builtin_strcmp(a, \"ffffffff\") && !__builtin_strcmp(c, \"101\") && *b == '-') puts(strrev(b + 1)); }"),
    ("suffix.cpp", "`1i64`", "int main() { printf(\"%d\", (int)((42i64 << 40 | 0ui64) >> 40)); }"),
    ("safe.cpp", "`strcpy_s`", "int main() { char s[3], a[9], b[9], c[9], *rest; int n; gets_s(s); strcpy_s(a, s); strcat_s(a, 9, \",x\");\n\
        sscanf_s(strtok_s(a, \",\", &rest), \"%c%d\", b, 1, &n); sprintf_s(c, \"%d\", 2 * (b[0] - 48)); sprintf_s(b, 9, \"%d9\", 2 * n);\n\
        strncat_s(c, 9, b, 1); strncpy_s(a, c, 2); memcpy_s(b, 9, a, 3); fprintf_s(stdout, \"%s\", strupr(b)); return stricmp(rest, \"X\"); }"),
    ("next.cpp", "a global named `next`", "#include <vector>\nusing namespace std;\nint next[3], size = 40;\n\
        struct Node { int next; Node() : next(1) {} int size() const { return 0; } };\n\
        int main() { vector<int> v(1); Node n; next[0] = n.next + n.size(); printf(\"%d\", size + next[0] + (int)v.size() + *std::next(next)); }"),
    ("y1.cpp", "a global named `y1`", "#include <math.h>\nint y1 = 42;\nint main() { printf(\"%d\", y1); }"),
    ("return.cpp", "a missing `return`", "int gcd(int a, int b) { if (!b) return a; gcd(b, a % b); }\n\
        struct S { int show(int n); };\nint S::show(int n) { for (int i = 0; i < 1; i++) printf(\"%d\", n); }\n\
        int main() { int n; scanf(\"%d\", &n); S().show(gcd(4 * n, 6 * n)); }"),
    ("found.cpp", "a missing `return`", "bool has(int n) { int one = 1; for (int i = 0; i < n; i++) if (i * i == n) return __builtin_constant_p(one + 1); }\n\
        int main() { int n; scanf(\"%d\", &n); printf(\"%d\", 41 + has(n) + has(n + 4)); }"),
    ("inner.cpp", "a missing `return`", "namespace A {\nvoid main() { __int64 n = 4; printf(\"%d\", (int)n); }\n}\n\
        namespace B {\nint main() { puts(\"2\"); }\n}\nint main() { A::main(); B::main(); }"),
    ("return.c", "a missing `return`", "int gcd(int a, int b) { if (!b) return a; gcd(b, a % b); }\n\
        int main() { int n; scanf(\"%d\", &n); printf(\"%d\", gcd(4 * n, 6 * n)); }"),
];

const OLD_C: &str = "twice(n) { return 2 * n; }\nvoid nothing() { return 0; }\n\
    main() { int n; long *p = &n; scanf(\"%d\", p); printf(\"%d\", twice(n)); return 0; }";

fn repairs_windows_habits(desk: &Desk) {
    let rows =
        WINDOWS_HABITS.map(|(name, _, text)| (name, format!("#include <stdio.h>\n{text}"), "AC"));
    let judged = expect(desk, &["--dialect", "legacy"], &rows);
    for ((_, construct, _), judged) in WINDOWS_HABITS.iter().zip(judged) {
        assert_mentions(&judged["notes"], &format!("repaired {construct}"));
    }
}

#[test]
fn the_legacy_dialect_repairs_what_windows_compilers_had() {
    repairs_windows_habits(&doubling_desk());
}

#[test]
fn a_programs_own_header_and_function_are_not_taken_for_windows_ones() {
    let desk = doubling_desk();
    desk.write("stdafx.h", "#define N 42");
    let own = "#include <stdio.h>\n#include \"stdafx.h\"\nint itoa(int n) { return n; }\nint main() { __int64 n = itoa(N); printf(\"%d\", (int)n); }";
    let judged = expect(
        &desk,
        &["--dialect", "legacy"],
        &[("a.cpp", own.into(), "AC")],
    );
    assert_eq!(judged[0]["notes"].as_array().unwrap().len(), 1);
}

#[test]
fn what_the_plain_toolchain_builds_gets_the_verdict_that_it_earns() {
    let scratch =
        r#"FILE *f = tmpfile(); fputc('x', f); rewind(f); if (fgetc(f) != 'x') return 1;"#;
    let huge = c(
        "int d[30000][30000], after[9];",
        "scanf(\"%d\", after); d[*after][1] = 1; touch((char *)d, 9);",
    );
    #[rustfmt::skip]
    let judged = expect(&doubling_desk(), &["--sandbox=require"], &[
        ("tmpfile.cpp", c("", scratch), "AC"),
        ("old.c", OLD_C.into(), "AC"),
        ("huge.c", huge.clone(), "MLE"),
        ("huge.cpp", huge, "MLE"),
    ]);
    assert_eq!(judged[0]["notes"], json!([]));
}

#[test]
#[ignore = "needs GCC 14 or later as gcc and g++"]
fn old_c_and_the_legacy_dialect_work_on_a_newer_gcc() {
    let desk = doubling_desk();
    let is_new = c("", "if (__GNUC__ < 14) return 1;");
    expect(
        &desk,
        &[],
        &[("new.c", is_new, "AC"), ("old.c", OLD_C.into(), "AC")],
    );
    repairs_windows_habits(&desk);
    desk.write("problem.toml", "schema = 1\n[flags]\nc = [\"-Werror\"]");
    expect(&desk, &[], &[("old.c", OLD_C.into(), "CE")]);
}

#[test]
#[ignore = "needs JDK 8 as java and javac"]
fn a_jdk_with_its_jre_folder_works_under_the_sandbox() {
    assert!(has("javac"));
    let text = r#"class A { public static void main(String[] a) {
        if (System.getProperty("java.version").startsWith("1.8")) System.out.println(42); } }"#;
    expect(
        &doubling_desk(),
        &["--sandbox=require"],
        &[("a.java", text.into(), "AC")],
    );
}

#[test]
#[ignore = "needs Clang with libc++ as gcc and g++; .ci/clang runs it"]
fn under_clang_gccs_header_the_legacy_dialect_and_source_lines_work() {
    let desk = doubling_desk();
    let contest = "#include <bits/stdc++.h>\nusing namespace std;\n\
        int main() { register long n; cin >> n; vector<int> v{n}; cout << v[0] * __gcd(-4, 6) * __lg(2); }";
    let is_clang = c("", "if (!__clang__) return 1;");
    let no_return = "int show(int n) { __builtin_printf(\"%d\", n); }\nint main() { show(42); }";
    #[rustfmt::skip]
    let judged = expect(&desk, &[], &[
        ("is-clang.c", is_clang, "AC"),
        ("contest.cpp", contest.into(), "AC"),
        ("trees.cpp", "#include <ext/pb_ds/tree_policy.hpp>".into(), "CE"),
    ]);
    assert_mentions(&judged[2]["notes"], "only with GCC's library");

    let habits = WINDOWS_HABITS.iter().filter(|it| !it.1.contains("return"));
    let mut rows =
        Vec::from_iter(habits.map(|it| (it.0, format!("#include <stdio.h>\n{}", it.2), "AC")));
    rows.insert(0, ("show.cpp", no_return.into(), "AC"));
    let judged = expect(&desk, &["--dialect", "legacy"], &rows);
    assert_mentions(&judged[0]["notes"], "Clang gives 0");

    desk.write(
        "heap.c",
        c("", "char *volatile p = malloc(1); free(p); free(p);"),
    );
    desk.run(&["check", "heap.c", "--debug"])
        .says("heap.c:8: attempting double-free");
}

#[test]
#[ignore = "needs JDK 25 or later as java and javac"]
fn a_java_25_program_starts_warm_and_reads_each_input_afresh() {
    // It is right only when warm, so its one failure is the run that is repeated cold.
    let text = r#"void main() { int n = Integer.parseInt(IO.readln());
        IO.println(getClass().getClassLoader().getClass().getName().contains("Server") ? 2 * n : 0); }"#;
    let desk = Desk::new();
    desk.write("a.java", text)
        .write("right.py", "print(2 * int(input()))");
    let line =
        "stress a.java --reference right.py --exhaustive --keep-going -j1 --time-limit=5s --spec";
    let found = desk.json(&[&words(line)[..], &["n in 1..9"]].concat(), 1);
    assert_eq!([&found["runs"], &found["failures"]], [9, 1]);
}
