//! The form that all the words of a column share: a time is three numbers between colons, and a
//! name is a capital and then small letters.

use super::extremes::Extremes;
use crate::spec::parse_integer;

const MOST_FIELDS: usize = 12;
/// A wider range of numbers is too long to spell out as a regular expression.
const WIDEST_SPELLED: i128 = 200;

#[derive(Clone)]
pub enum WordForm {
    Fixed(Vec<WordField>),
    /// Numbers with a mark between each two, as in `3+2-1`; and the most of them.
    List(WordField, usize),
}

/// A run of digits, of capitals or of small letters, or one other character.
#[derive(Clone, Default)]
pub struct WordField {
    /// As from `kind`.
    kind: u8,
    lengths: Extremes,
    numbers: Extremes,
    has_leading_zero: bool,
}

/// The first character of the same kind.
fn kind(letter: u8) -> u8 {
    match letter {
        b'0'..=b'9' => b'0',
        b'A'..=b'Z' => b'A',
        b'a'..=b'z' => b'a',
        other => other,
    }
}

fn runs(word: &[u8]) -> impl Iterator<Item = &[u8]> {
    word.chunk_by(|&a, &b| a.is_ascii_alphanumeric() && kind(a) == kind(b))
}

impl WordForm {
    /// The forms that a column could have, given its first word; the more distinctive one first.
    pub fn all(word: &[u8]) -> Vec<Self> {
        let fields = Vec::from_iter(runs(word).take(MOST_FIELDS + 1).map(WordField::new));
        let number = fields.first().filter(|it| it.kind == b'0');
        let list = number.map(|item| Self::List(item.clone(), 1));
        let is_distinctive =
            (2..=MOST_FIELDS).contains(&fields.len()) && word.iter().any(u8::is_ascii_alphanumeric);
        let fixed = is_distinctive.then_some(Self::Fixed(fields));
        fixed.into_iter().chain(list).collect()
    }

    /// `None` if the word has another form.
    pub fn add(&mut self, word: &[u8]) -> Option<()> {
        let mut runs = runs(word);
        match self {
            Self::Fixed(fields) => {
                fields.iter_mut().try_for_each(|it| it.add(runs.next()?))?;
                runs.next().is_none().then_some(())
            }
            Self::List(item, most_items) => {
                for items in 1.. {
                    item.add(runs.next()?)?;
                    *most_items = items.max(*most_items);
                    match runs.next() {
                        None => break,
                        Some(mark) => mark[0].is_ascii_punctuation().then_some(())?,
                    }
                }
                Some(())
            }
        }
    }

    /// Digits alone say no more than their alphabet does.
    pub fn is_distinctive(&self) -> bool {
        !matches!(self, Self::List(_, 1))
    }

    /// A regular expression. `class` gives one for the wanted letters among those seen.
    pub fn pattern(&self, class: impl Fn(&dyn Fn(u8) -> bool) -> String) -> String {
        let spell = |field: &WordField| {
            let letters = class(&|letter| kind(letter) == field.kind);
            let Extremes { least, most } = field.lengths;
            match field.kind {
                b'0' => field.numbers_pattern(),
                _ if most == 1 => letters,
                _ => format!("{letters}{{{least},{most}}}"),
            }
        };
        match self {
            Self::Fixed(fields) => fields.iter().map(spell).collect(),
            Self::List(item, most_items) => {
                let item = spell(item);
                let mark = class(&|letter| letter.is_ascii_punctuation());
                format!("{item}({mark}{item}){{0,{}}}", most_items - 1)
            }
        }
    }
}

impl WordField {
    fn new(run: &[u8]) -> Self {
        let kind = kind(run[0]);
        let empty = Self::default();
        Self { kind, ..empty }
    }

    /// `None` if the run is of another kind, or too long a number.
    fn add(&mut self, run: &[u8]) -> Option<()> {
        self.lengths.add(run.len() as i128);
        if self.kind == b'0' {
            let zeros = run[..run.len() - 1].iter().take_while(|&&it| it == b'0');
            let zeros = zeros.count();
            self.numbers.add(parse_integer(&run[zeros..])?);
            self.has_leading_zero |= zeros > 0;
        }
        (kind(run[0]) == self.kind).then_some(())
    }

    /// The numbers from the least seen to the most, as in `(0[4-9]|1[0-2])`.
    fn numbers_pattern(&self) -> String {
        let (Extremes { least, most }, lengths) = (self.numbers, self.lengths);
        let is_padded_alike = !self.has_leading_zero || lengths.only().is_some();
        if most - least > WIDEST_SPELLED || !is_padded_alike {
            return match self.has_leading_zero || least == 0 {
                true => format!("[0-9]{{{},{}}}", lengths.least, lengths.most),
                false => format!("[1-9][0-9]{{{},{}}}", lengths.least - 1, lengths.most - 1),
            };
        }
        let digits = |first: i128, last: i128| match (first % 10, last % 10) {
            (first, last) if first == last => first.to_string(),
            (first, last) => format!("[{first}-{last}]"),
        };
        let units = |tens: i128| digits(least.max(10 * tens), most.min(10 * tens + 9));
        let padded = |tens: i128| format!("{:01$}", 10 * tens, lengths.least as usize);
        // Neighbouring decades share an alternative if only their last two digits differ.
        let are_alike = |&a: &i128, &b: &i128| {
            units(a) == units(b) && a / 10 == b / 10 && padded(a).len() == padded(b).len()
        };
        let spell = |decades: &[i128]| {
            let first = decades[0];
            let last = decades[decades.len() - 1];
            let padded = padded(first);
            match padded.len() {
                1 => units(first),
                length => padded[..length - 2].to_owned() + &digits(first, last) + &units(first),
            }
        };
        let decades = Vec::from_iter(least / 10..=most / 10);
        match Vec::from_iter(decades.chunk_by(are_alike).map(spell)).as_slice() {
            [only] => only.clone(),
            several => format!("({})", several.join("|")),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::spec::Spec;

    #[test]
    fn a_pattern_matches_the_numbers_between_those_seen_and_no_others() {
        for (least, most, width) in [(0, 59, 2), (4, 12, 2), (7, 131, 1), (0, 9, 1), (95, 210, 3)] {
            let word = |number: u32| format!("#{number:0width$}");
            let mut form = WordForm::all(word(least).as_bytes()).remove(0);
            for number in [least, most] {
                form.add(word(number).as_bytes()).unwrap();
            }
            let pattern = form.pattern(|_| "[#]".to_owned());
            let spec = Spec::parse(&format!("s in /{pattern}/")).unwrap();
            let is_valid = |&number: &u32| spec.validate(&mut word(number).as_bytes()).is_ok();
            let valid = Vec::from_iter((0..300).filter(is_valid));
            assert_eq!(valid, Vec::from_iter(least..=most), "{pattern}");
        }
    }
}
