use super::schemata::Schemata;
use super::*;
use crate::language::Family::{self, C, Cpp, Java, Python};

fn program(family: Family, body: &str) -> String {
    match family {
        Python => format!("{body}\n"),
        Java => format!("class A {{ long f(long s, int n) {{\n{body}\n}} }}"),
        _ => format!("typedef long long ll;\nint main(ll s, int n) {{\n{body}\n}}"),
    }
}

fn changes(family: Family, body: &str, mistake: Mistake) -> Vec<String> {
    let source = program(family, body);
    let mutants = mutants_of(&source, family, Some(100)).unwrap();
    let wanted = mutants.iter().filter(|it| it.mistake == mistake);
    wanted.map(|it| it.changed_line(&source).after).collect()
}

#[test]
fn each_mistake_is_made_in_each_language() {
    use Mistake::*;
    #[rustfmt::skip]
    let table: &[(&[Family], &str, Mistake, &[&str])] = &[
        (&[C, Cpp, Java], "if (n < 2) f();", Comparison, &["if (n <= 2) f();"]),
        (&[C, Cpp, Java], "if (a && b) f();", Comparison, &["if (a) f();", "if (b) f();"]),
        (&[Python], "f(0 <= i < n)", Comparison, &["f(0 < i < n)", "f(0 <= i <= n)"]),
        (&[Cpp], "s.lower_bound(n);", Comparison, &["s.upper_bound(n);"]),
        (&[Java], "f(Math.floor(x), t.floor(n));", Comparison, &["f(Math.floor(x), t.lower(n));"]),
        (&[C, Cpp, Java], "f(n + 1, n - 2);", OffByOne, &["f(n, n - 2);", "f(n + 1, n - 1);"]),
        (&[C, Java], "for (; i < 1 << n;) {}", OffByOne, &["for (; i < (1 << n) - 1;) {}"]),
        (&[Python], "f(range(n))", OffByOne, &["f(range(1, n))", "f(range(n - 1))"]),
        (&[C, Cpp, Java], "s += n * n;", NarrowerInteger, &["s = (int)(s + (n * n));"]),
        (&[C, Cpp, Java], "f(1L * n, n * n);", NarrowerInteger, &["f((int)(1L * n), n * n);"]),
        (&[Cpp], "#define int long long\nf(s * s);", NarrowerInteger, &["f((signed)(s * s));"]),
        (&[Python], "f(a * b, c[a * b])", NarrowerInteger, &["f(as_int32(a * b), c[a * b])"]),
        (&[C, Cpp, Java], "f(INF, x == INF);", NarrowerInteger, &["f(1000000000, x == 1000000000);"]),
        (&[C, Cpp, Java], "int a = 0, b = -1;", StartValue, &["int a = 1, b = -1;", "int a = 0, b = 0;"]),
        (&[C, Cpp, Java], "s = -INF;", StartValue, &["s = 0;"]),
        (&[Python], "a, b = c[0], True", StartValue, &["a, b = 0, True", "a, b = c[0], False"]),
        (&[C, Cpp, Java], "if (a) return 0; f(); return 1;", DroppedStatement,
            &["if (a) ; f(); return 1;", "if (a) return 0; ; return 1;"]),
        (&[Python], "a = 1; a = 2", DroppedStatement, &["a = 1; pass"]),
        (&[Java], "int a; a = n;", DroppedStatement, &[]),
        (&[C, Cpp, Java], "while (n) f(); while (s) break;", IfForWhile, &["if (n) f(); while (s) break;"]),
        (&[Python], "while n: f()", IfForWhile, &["if n: f()"]),
        (&[Cpp], "s = std::max(s, t);", MinForMax, &["s = std::min(s, t);", "s = s;", "s = t;"]),
        (&[Java], "s = Math.min(s, t);", MinForMax, &["s = Math.max(s, t);", "s = s;", "s = t;"]),
        (&[Python], "print(max(a))", MinForMax, &["print(min(a))"]),
        (&[C, Cpp], "int a[N + 5], b[N + 5][2];", SmallerArray, &["int a[(N + 5) / 2], b[(N + 5) / 2][2];"]),
        (&[Cpp], "vector<int> a(n, 0);", SmallerArray, &["vector<int> a(n < 50 ? n : 50, 0);"]),
        (&[Java], "f(new int[1000]);", SmallerArray, &["f(new int[1000 / 2]);"]),
        (&[Python], "a = [0] * n", SmallerArray, &["a = [0] * min(n, 50)"]),
    ];
    for &(families, body, mistake, expected) in table {
        for &family in families {
            assert_eq!(changes(family, body, mistake), expected, "{family:?}");
        }
    }
}

#[test]
fn what_cannot_affect_the_answer_is_left_alone() {
    let source = "int unused(int a) { return a + 1; }
        int main() {
            // a < b
            ios::sync_with_stdio(false); cin.tie(0);
            assert(a < b); cerr << a + 1;
            const char *text = \"a < b\";
            switch (a) { case 1 + 1: return 0; }
        #ifdef LOCAL
            show(a + 1);
        #endif
        }";
    let mutants = mutants_of(source, Cpp, None).unwrap();
    assert!(mutants.is_empty(), "{mutants:?}");
    assert!(mutants_of("fn main() {}", Family::Rust, None).is_none());
}

#[test]
fn a_compile_error_is_traced_to_the_mutant_on_its_line() {
    let source = program(C, "f(n < 2,\n  n + 1);");
    let mutants = mutants_of(&source, C, None).unwrap();
    let schemata = Schemata::new(&source, C, &mutants);
    for number in 1..=mutants.len() {
        let choice = format!("== {number}");
        let line = schemata.text.lines().position(|it| it.contains(&choice));
        let output = format!(
            "a.c:{}:3: error: no\na.c:1:1: error: elsewhere\nb.h:{0}:1: error: a header",
            line.unwrap() + 1
        );
        assert_eq!(schemata.blame(&output, "a.c"), [number]);
    }
}

#[test]
fn a_source_cut_off_anywhere_is_mutated_without_a_panic() {
    let source = "#define rep(i, n) for (int i = 0; i < n; i++)\r\nlong é[N], s = -INF;\r\n\
        int main() { rep(i, n + 1) s += max(é[i] * s, -1e18); /* 好 */ if (s < -INF) return 1; }";
    for family in [C, Cpp, Java, Python] {
        for (end, _) in source.char_indices() {
            let source = &source[..end];
            let mutants = mutants_of(source, family, Some(100)).unwrap();
            for mutant in &mutants {
                assert_ne!(mutant.applied_to(source), source);
            }
            let shared = mutants.into_iter().filter(|it| !it.needs_own_build());
            Schemata::new(source, family, &shared.collect::<Vec<_>>());
        }
    }
}
