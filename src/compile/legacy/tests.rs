use super::finder::MOST_READS_AHEAD;
use super::*;

fn mended(source: &str) -> String {
    repaired(source, &repairs(source, true, ""))
}

#[test]
fn scanf_s_loses_its_buffer_sizes() {
    assert_eq!(
        mended(
            r#"scanf_s("%s %*d %d %c", a[f(1, 2)], sizeof(a), &n, &c, 1); scanf_s("%s %d", s, &n);"#
        ),
        r#"scanf("%s %*d %d %c", a[f(1, 2)], &n, &c); scanf("%s %d", s, &n);"#
    );
}

#[test]
fn only_real_conversions_and_real_code_are_touched() {
    assert_eq!(
        mended(r#"printf("%5I64d %%I64d I64d __int64"); // void main"#),
        r#"printf("%5lld %%I64d I64d __int64"); // void main"#
    );
}

#[test]
fn endless_unclosed_brackets_get_a_bounded_number_of_repairs() {
    for opener in ["void main() {", "scanf_s("] {
        let found = repairs(&opener.repeat(2000), true, "");
        assert_eq!(found[0].edits.len(), MOST_READS_AHEAD);
    }
}

#[test]
fn a_source_that_breaks_off_does_not_panic() {
    let source = r#"void main() { std::system("pause"); scanf_s("%s", s, 1); return; }"#;
    assert_eq!(
        mended(source),
        r#"int main() { 0; scanf("%s", s); return 0; }"#
    );
    for end in 0..source.len() {
        mended(&source[..end]);
    }
}

#[test]
fn a_name_that_the_compiler_only_suggests_needs_no_header() {
    let error = "a.cpp:1:1: error: ‘prinft’ was not declared in this scope; did you mean ‘printf’?";
    assert!(repairs("", true, error).is_empty());
}
