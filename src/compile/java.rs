//! Finds what a Java file must be called, and which class starts it.

use super::lexer::Lexed;

/// Of the classes that have a `main`, and of the braces round one. No source takes quadratic time.
const MOST_CLASSES: usize = 100;
/// How many tokens of a `main`'s modifiers, and of its parameters, are read.
const LONGEST_SIGNATURE: usize = 20;
/// A file could not be named after a longer one.
const LONGEST_CLASS_NAME: usize = 200;

pub struct JavaNames {
    /// Empty, or with a dot at its end.
    pub package: String,
    pub top_level: Vec<String>,
    /// The file must be named after it.
    pub public_class: Option<String>,
    /// With its package, after a rank that is lower for a likelier one.
    pub main_class: Option<(Rank, String)>,
}

/// For each sign of the likeliest main class, in order, whether this one lacks it: its `main`
/// takes strings, that is public, and the class has each of the usual names.
pub type Rank = (bool, bool, [bool; 4]);

/// `saved_as` is the stem of the user's file.
pub fn names(source: &str, saved_as: &str) -> JavaNames {
    let lexed = Lexed::new(source);
    let tokens: Vec<&str> = lexed.tokens().into_iter().map(|(_, token)| token).collect();
    let mut package = String::new();
    let mut top_level = Vec::new();
    let mut public_class = None;
    // Each with the position of its `main`.
    let mut main_classes: Vec<(String, usize)> = Vec::new();
    // One entry for each open brace: the class that it opens, if it opens one.
    let mut open: Vec<Option<&str>> = Vec::new();
    let mut declared = None;
    let mut is_public = false;
    for at in 0..tokens.len() {
        match tokens[at..] {
            ["package", ..] if package.is_empty() => {
                let name = tokens[at + 1..].iter().take_while(|&&it| it != ";");
                package = name.copied().chain(["."]).collect();
            }
            ["public", ..] => is_public = open.is_empty(),
            ["class" | "interface" | "enum" | "record", name, ..]
                if name.starts_with(|c: char| c.is_alphabetic() || c == '_' || c == '$')
                    && (at == 0 || tokens[at - 1] != ".") =>
            {
                declared = Some(name);
                top_level.extend(open.is_empty().then(|| name.to_owned()));
                if std::mem::take(&mut is_public) {
                    public_class.get_or_insert(name);
                }
            }
            ["void", "main", "(", ..] if main_classes.len().max(open.len()) < MOST_CLASSES => {
                let classes: Option<Vec<&str>> = open.iter().copied().collect();
                main_classes.extend(classes.map(|it| (it.join("$"), at)));
            }
            ["{", ..] => open.push(declared.take()),
            ["}", ..] => drop(open.pop()),
            _ => {}
        }
    }
    let public_class = public_class.filter(|name| name.len() < LONGEST_CLASS_NAME);
    let file_stem = public_class.unwrap_or("Main");
    let usual_names = [public_class.unwrap_or(""), "Main", saved_as, "Solution"];
    let ranked = main_classes.iter().map(|(name, at)| {
        let name = if name.is_empty() { file_stem } else { name };
        let (before, from) = tokens.split_at(*at);
        let other_names = usual_names.map(|it| it != name);
        let rank = (!takes_strings(from), !has_public(before), other_names);
        (rank, format!("{package}{name}"))
    });
    JavaNames {
        main_class: ranked.min_by_key(|(rank, _)| *rank),
        public_class: public_class.map(str::to_owned),
        top_level,
        package,
    }
}

/// Whether the method that starts with these tokens has one parameter, an array of strings.
fn takes_strings(method: &[&str]) -> bool {
    let signature = method.iter().take(LONGEST_SIGNATURE);
    let signature = signature.take_while(|&&it| it != ")");
    let count = |word| signature.clone().filter(|&&it| it == word).count();
    count("String") == 1 && count(",") == 0 && count("[") + count(".") > 0
}

/// Whether `public` is among the modifiers that these tokens end with.
fn has_public(before: &[&str]) -> bool {
    let mut earlier = before.iter().rev().take(LONGEST_SIGNATURE);
    earlier.find(|it| matches!(**it, "{" | "}" | ";" | "public")) == Some(&"public")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_class_with_main_need_not_be_the_public_one() {
        let found = names(
            "package a.b; // public class Old\npublic class Reader { Object c = Reader.class; }\n\
             class Outer { static class P1753 { public static void main(String[] a) {} } }",
            "a",
        );
        assert_eq!(found.public_class.unwrap(), "Reader");
        assert_eq!(found.main_class.unwrap().1, "a.b.Outer$P1753");
    }

    #[test]
    fn a_helpers_main_does_not_start_the_program() {
        for (other, class) in [
            ("int x", "Any"),
            ("String s", "Any"),
            ("String[] a", "Any"),
            ("String[] a", "Saved"),
            ("String... a", "Solution"),
        ] {
            let visibility = if (other, class) == ("String[] a", "Any") {
                ""
            } else {
                "public"
            };
            let source = format!(
                "class Helper {{ {visibility} static void main({other}) {{}} }} \
                 class {class} {{ public static void main(final String a[]) {{}} }}"
            );
            assert_eq!(names(&source, "Saved").main_class.unwrap().1, class);
        }
    }
}
