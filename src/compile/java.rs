//! Finds what a Java file must be called, and which class starts it.

use super::lexer::Lexed;

pub struct JavaNames {
    /// Empty, or with a dot at its end.
    pub package: String,
    pub top_level: Vec<String>,
    /// The file must be named after it.
    pub public_class: Option<String>,
    /// With its package, after a rank that is lower for a likelier one.
    pub main_class: Option<(Rank, String)>,
}

/// For each sign of the likeliest main class, in order, whether this one lacks it.
pub type Rank = (bool, bool, [bool; 4]);

/// `saved_as` is the stem of the user's file.
pub fn names(source: &str, saved_as: &str) -> JavaNames {
    let lexed = Lexed::new(source);
    let tokens: Vec<&str> = lexed.tokens().into_iter().map(|(_, token)| token).collect();
    let mut package = String::new();
    let mut top_level = Vec::new();
    let mut public_class = None;
    // Each with whether its `main` takes strings, and is public.
    let mut main_classes: Vec<(String, bool, bool)> = Vec::new();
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
            ["void", "main", "(", ..] if main_classes.len().max(open.len()) < 100 => {
                let parameters = tokens[at..].iter().take(20).take_while(|&&it| it != ")");
                let count = |word| parameters.clone().filter(|&&it| it == word).count();
                let takes_strings =
                    count("String") == 1 && count(",") == 0 && count("[") + count(".") > 0;
                let is_modifier = |it: &&&str| !matches!(**it, "{" | "}" | ";");
                let before = tokens[..at].iter().rev().take(20);
                let is_visible = before.take_while(is_modifier).any(|&it| it == "public");
                let classes: Option<Vec<&str>> = open.iter().copied().collect();
                main_classes.extend(classes.map(|it| (it.join("$"), takes_strings, is_visible)));
            }
            ["{", ..] => open.push(declared.take()),
            ["}", ..] => drop(open.pop()),
            _ => {}
        }
    }
    let public_class = public_class.filter(|name| name.len() < 200);
    let file_stem = public_class.unwrap_or("Main");
    let ranked = main_classes
        .iter()
        .map(|(name, takes_strings, is_visible)| {
            let name = if name.is_empty() { file_stem } else { name };
            let likely = [public_class.unwrap_or(""), "Main", saved_as, "Solution"];
            let rank = (!takes_strings, !is_visible, likely.map(|it| it != name));
            (rank, format!("{package}{name}"))
        });
    JavaNames {
        main_class: ranked.min_by_key(|(rank, _)| *rank),
        public_class: public_class.map(str::to_owned),
        top_level,
        package,
    }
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
