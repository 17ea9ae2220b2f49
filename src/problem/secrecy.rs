//! Which tests people other than the problem's owner may see. Feedback pages and exports ask here.

use super::model::{Problem, Test};
use crate::files::listing;

const SECRET_WORDS: [&str; 3] = ["secret", "hidden", "private"];
const SAMPLE_WORDS: [&str; 4] = ["sample", "samples", "example", "examples"];

impl Problem {
    /// A sample may be published. The word must come first, as in `01-sample` and `examples/2`,
    /// which it does not in `counter-example`.
    pub fn is_sample(&self, test: &Test) -> bool {
        let is_the_word = |word: String| SAMPLE_WORDS.contains(&&*word);
        let starts_so = |part| words(part).next().is_some_and(is_the_word);
        (test.is_sample || test.name.split('/').any(starts_so)) && !self.is_marked_secret(test)
    }

    /// A student must not see it.
    pub fn is_secret(&self, test: &Test) -> bool {
        self.is_marked_secret(test) || self.storage.shows_only_samples && !self.is_sample(test)
    }

    fn is_marked_secret(&self, test: &Test) -> bool {
        // However the tests were reached, a Kattis package keeps these under `data/secret`.
        let folder = test.input.beside(".".as_ref());
        let real = std::path::absolute(folder.path()).and_then(|it| it.canonicalize());
        let named = listing::file_name(folder.to_string().as_ref()) + "/" + &test.name;
        self.storage.secret.iter().any(|it| it.matches(&test.name))
            || real.is_ok_and(|path| path.iter().any(|it| it == "secret"))
            || words(&named).any(|it| SECRET_WORDS.contains(&&*it))
    }
}

fn words(name: &str) -> impl Iterator<Item = String> {
    let words = name.split(|c: char| !c.is_alphabetic());
    words.filter(|it| !it.is_empty()).map(str::to_lowercase)
}
