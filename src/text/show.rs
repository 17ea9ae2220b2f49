//! Makes untrusted text short and harmless enough to print.

/// How alike, from 0 to 1, a slip is to the word that was meant.
const LEAST_LIKENESS: f64 = 0.7;

/// Spells out every control character but newline and tab, so that none reaches a terminal.
pub fn printable(text: &str) -> String {
    escape(text, |c| matches!(c, '\n' | '\t'))
}

/// Like `printable`, for a name that must stay on one line.
pub fn printable_line(text: &str) -> String {
    escape(text, |_| false)
}

/// A file's name. Bytes that are not UTF-8 are spelt `%E9`, so that two names never become one.
pub fn escaped_name(bytes: &[u8]) -> String {
    let mut name = String::new();
    for chunk in bytes.utf8_chunks() {
        name += chunk.valid();
        name.extend(chunk.invalid().iter().map(|byte| format!("%{byte:02X}")));
    }
    name
}

fn escape(text: &str, keep: impl Fn(char) -> bool) -> String {
    let reorders_text = |c| matches!(c, '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}');
    let mut shown = String::with_capacity(text.len());
    for c in text.chars() {
        match c {
            _ if keep(c) => shown.push(c),
            '\n' | '\r' | '\t' => shown.extend(c.escape_default()),
            _ if c.is_control() => shown.push_str(&format!("\\x{:02x}", u32::from(c))),
            _ if reorders_text(c) => shown.extend(c.escape_unicode()),
            _ => shown.push(c),
        }
    }
    shown
}

/// The first `lines` lines, each cut to `width` characters. `…` marks what was left out.
pub fn excerpt(text: &str, lines: usize, width: usize) -> String {
    let mut rest = text.split_terminator('\n');
    let cut = |line: &str| match line.char_indices().nth(width) {
        Some((end, _)) => format!("{}…", &line[..end]),
        None => line.to_owned(),
    };
    let mut shown: Vec<String> = rest.by_ref().take(lines).map(cut).collect();
    if rest.next().is_some() {
        shown.push("…".to_owned());
    }
    shown.join("\n")
}

/// `a, b and c`; past `most` items, `a, b and 7 more`.
pub fn listed(items: &[impl ToString], most: usize) -> String {
    let mut shown: Vec<String> = items.iter().take(most).map(ToString::to_string).collect();
    shown.extend((items.len() > most).then(|| format!("{} more", items.len() - most)));
    match shown.split_last() {
        Some((last, others @ [_, ..])) => format!("{} and {last}", others.join(", ")),
        _ => shown.concat(),
    }
}

/// Whether any of the signs is somewhere in the text.
pub fn mentions(text: &str, signs: &[&str]) -> bool {
    signs.iter().any(|sign| text.contains(sign))
}

/// Quoted, if a shell would need it to be.
pub fn shell_word(word: &str) -> String {
    let is_plain = |c: char| c.is_alphanumeric() || "-_./=:+,@%".contains(c);
    match !word.is_empty() && word.chars().all(is_plain) {
        true => word.to_owned(),
        false => format!("'{}'", word.replace('\'', r"'\''")),
    }
}

/// The known word that `typed` is most likely a slip for.
pub fn nearest<'a>(typed: &str, known: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    let typed = typed.to_lowercase();
    let likeness = |word: &str| strsim::jaro_winkler(&typed, word);
    let alike = known.into_iter().filter(|it| likeness(it) > LEAST_LIKENESS);
    alike.max_by(|a, b| likeness(a).total_cmp(&likeness(b)))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn escape_sequences_become_text() {
        assert_eq!(printable("\x1b[2J\u{9b}a\r\n"), "\\x1b[2J\\x9ba\\r\n");
        assert_eq!(printable_line("a\nb"), "a\\nb");
    }

    #[test]
    fn an_excerpt_is_cut_at_a_character() {
        assert_eq!(excerpt("你好吗\nb\nc\n", 2, 2), "你好…\nb\n…");
    }
}
