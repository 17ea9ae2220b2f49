//! A regular expression as a deterministic automaton over printable ASCII. Each word has one path
//! through it, so words can be counted and listed without repeats.

use std::collections::HashMap;
use std::iter::once;

use regex_automata::hybrid::dfa::DFA;
use regex_automata::nfa::thompson::{self, WhichCaptures};
use regex_automata::util::start;
use regex_automata::{Anchored, MatchKind};
use regex_syntax::ParserBuilder;
use regex_syntax::hir::{Hir, HirKind, Repetition};

use super::lengths::{ENDLESS, Lengths, lengths_of_states};
use super::letters::{Letters, each_letter};
use crate::error::Result;
use crate::spec::model::Span;

/// For each of the two automata that the table is made from.
const MOST_MEMORY: usize = 32 << 20;
const TOO_LARGE: &str = "this pattern has too many states; \
    use `+` or `*` for a long run, and give the length after it, as in `/[a-z]+/[1..1e6]`";

#[derive(Debug, Default)]
pub struct Automaton {
    /// With its slashes.
    pub text: String,
    /// The letters that some word holds, the plainest first.
    pub alphabet: Vec<u8>,
    pub lengths: Span,
    /// Letters that act alike in every state.
    pub classes: Vec<Letters>,
    class_of: Vec<usize>,
    /// By state, then class.
    moves: Vec<Vec<u32>>,
    endings: Vec<Option<Lengths>>,
}

impl Automaton {
    pub const START: u32 = 0;

    /// `text` has its slashes.
    pub fn new(text: &str) -> Result<Self, String> {
        let hir = parse(&text[1..text.len() - 1])?;
        let mut pattern = Self::default();
        let shortest = hir.properties().minimum_len().unwrap_or(0) as u64;
        let longest = hir.properties().maximum_len().unwrap_or(usize::MAX) as u64;
        let classes = pattern.explore(&loosened(hir)).ok_or(TOO_LARGE)?;
        let whole = pattern.endings[0].ok_or("no word of printable ASCII matches this pattern")?;
        let least = whole.least.max(shortest);
        let most = whole.most.min(longest);
        pattern.lengths = Span::new(least.into(), ENDLESS.min(most.into()));
        pattern.text = text.to_owned();
        pattern.gather_letters(&classes);
        Ok(pattern)
    }

    /// Finds the states, some of which lead nowhere, and returns the letters of each class. `None`
    /// if there are too many.
    fn explore(&mut self, hir: &Hir) -> Option<Vec<Vec<u8>>> {
        let dfa = lazy_dfa(hir)?;
        let mut accepts = Vec::new();
        let cache = &mut dfa.create_cache();
        let alike = |a: &u8, b: &u8| dfa.byte_classes().get(*a) == dfa.byte_classes().get(*b);
        let printable = Vec::from_iter(b' '..=b'~');
        let classes = Vec::from_iter(printable.chunk_by(alike).map(Vec::from));
        let anchored = start::Config::new().anchored(Anchored::Yes);
        let mut states = vec![dfa.start_state(cache, &anchored).ok()?];
        let mut numbers = HashMap::from([(states[0], Self::START)]);
        while let Some(&state) = states.get(self.moves.len()) {
            let mut row = Vec::with_capacity(classes.len());
            for class in &classes {
                let next = dfa.next_state(cache, state, class[0]).ok()?;
                row.push(*numbers.entry(next).or_insert_with(|| {
                    states.push(next);
                    states.len() as u32 - 1
                }));
            }
            self.moves.push(row);
            accepts.push(dfa.next_eoi_state(cache, state).ok()?.is_match());
        }
        self.endings = lengths_of_states(&accepts, &self.moves);
        Some(classes)
    }

    fn gather_letters(&mut self, classes: &[Vec<u8>]) {
        let is_used = |class: &usize| self.moves.iter().any(|row| self.is_live(row[*class]));
        let members = |class: usize| classes[class].iter().map(move |&letter| (letter, class));
        let mut letters = Vec::from_iter((0..classes.len()).filter(is_used).flat_map(members));
        letters.sort_by_key(|&(letter, _)| {
            let plain = letter.is_ascii_digit() || letter.is_ascii_lowercase();
            (!plain, !letter.is_ascii_uppercase(), letter == b' ', letter)
        });
        self.classes = vec![0; classes.len()];
        for (index, &(_, class)) in letters.iter().enumerate() {
            self.classes[class] |= 1 << index;
        }
        (self.alphabet, self.class_of) = letters.into_iter().unzip();
    }

    /// The letters of each class; and for each state, 1 if a word can end there, and then the
    /// state after each class, or -1.
    pub fn table(&self) -> (Vec<Vec<u8>>, Vec<Vec<i64>>) {
        let used = || self.classes.iter().copied().filter(|&class| class != 0);
        let letter = |index: u8| self.alphabet[usize::from(index)];
        let row = |state: u32| {
            let next = used().map(|class| self.after(state, class.trailing_zeros() as u8));
            let next = next.map(|state| state.map_or(-1, i64::from));
            once(self.can_end(state, 0).into()).chain(next).collect()
        };
        let classes = used().map(|class| each_letter(class).map(letter).collect());
        let rows = (0..self.moves.len() as u32).map(row);
        (classes.collect(), rows.collect())
    }

    /// `None` if no word goes on with this letter.
    pub fn after(&self, state: u32, letter: u8) -> Option<u32> {
        let next = self.moves[state as usize][*self.class_of.get(usize::from(letter))?];
        self.is_live(next).then_some(next)
    }

    pub fn can_end(&self, state: u32, more_letters: u64) -> bool {
        self.endings[state as usize].is_some_and(|lengths| lengths.contains(more_letters))
    }

    /// The letters after which a word can end in `later` more.
    pub fn letters_toward(&self, state: u32, later: u64) -> Letters {
        let moves = self.moves[state as usize].iter().zip(&self.classes);
        let open = moves.filter(|&(&next, _)| self.can_end(next, later));
        open.fold(0, |letters, (_, class)| letters | class)
    }

    fn is_live(&self, state: u32) -> bool {
        self.endings[state as usize].is_some()
    }
}

fn parse(text: &str) -> Result<Hir, String> {
    if !text.bytes().all(|byte| matches!(byte, b' '..=b'~')) {
        return Err("a pattern takes only printable ASCII characters".to_owned());
    }
    let mut syntax = ParserBuilder::new();
    syntax.unicode(false).utf8(false).nest_limit(32);
    syntax.build().parse(text).map_err(|error| {
        let cause = match &error {
            regex_syntax::Error::Parse(error) => error.kind().to_string(),
            regex_syntax::Error::Translate(error) => error.kind().to_string(),
            other => other.to_string(),
        };
        format!("this is not a regular expression: {cause}")
    })
}

/// Where one run of single letters is all that varies in length, as in `[1-9][0-9]{0,99999}`, the
/// word's length already bounds it. Left open, it takes one state and not one for each letter.
fn loosened(hir: Hir) -> Hir {
    let HirKind::Alternation(branches) = hir.kind() else {
        return with_open_run(hir, |_| 0);
    };
    let longest = hir.properties().maximum_len();
    let loosen = |branch: &Hir| match branch.properties().maximum_len() {
        most @ Some(_) if most == longest => with_open_run(branch.clone(), |run| run.min),
        _ => branch.clone(),
    };
    Hir::alternation(branches.iter().map(loosen).collect())
}

/// The run loses its upper limit, and `least` gives its lower one.
fn with_open_run(hir: Hir, least: impl Fn(&Repetition) -> u32) -> Hir {
    let has_length = |hir: &Hir, length| hir.properties().minimum_len() == Some(length);
    let length = |hir: &Hir| (hir.properties().maximum_len()).filter(|&most| has_length(hir, most));
    let varies = |part: &Hir| length(part).is_none();
    let mut parts = match hir.kind() {
        HirKind::Concat(parts) => parts.clone(),
        _ => vec![hir],
    };
    let varying = parts.iter().filter(|part| varies(part)).count();
    for part in &mut parts {
        if let HirKind::Repetition(mut run) = part.kind().clone()
            && varying == usize::from(varies(part))
            && length(&run.sub) == Some(1)
        {
            run.min = least(&run);
            run.max = None;
            *part = Hir::repetition(run);
            break;
        }
    }
    Hir::concat(parts)
}

/// `None` if it is too large.
fn lazy_dfa(hir: &Hir) -> Option<DFA> {
    let limits = thompson::Config::new()
        .utf8(false)
        .which_captures(WhichCaptures::None)
        .nfa_size_limit(Some(MOST_MEMORY));
    let mut compiler = thompson::Compiler::new();
    let nfa = compiler.configure(limits).build_from_hir(hir).ok()?;
    let limits = DFA::config()
        .match_kind(MatchKind::All)
        .cache_capacity(MOST_MEMORY)
        .minimum_cache_clear_count(Some(0));
    DFA::builder().configure(limits).build_from_nfa(nfa).ok()
}
