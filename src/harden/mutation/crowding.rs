//! Crowds a spec's values together, and its words' letters.
//!
//! Among values of up to a billion, two sums are hardly ever equal, so code that handles ties
//! never runs. Values near the top, in turn, make the largest totals. Likewise, two
//! words over 26 letters hardly ever overlap.

use crate::error::Result;
use crate::files::Content;
use crate::rng::Rng;
use crate::spec::{Field, FieldShape, Range, Span, Spec};

const WIDTHS: [i128; 3] = [2, 8, 40];
const MIXTURES: u64 = 8;

/// Sets of ranges: first all values near zero, then mixtures. Not every set need be satisfiable.
pub fn crowdings(spec: &Spec, seed: u64) -> Vec<Vec<Range>> {
    let fields = spec.fields();
    // A vertex or a position must stay free to be any of 1..n.
    let mut tied = Vec::new();
    let mut free = Vec::new();
    for field in &fields {
        if field.is_size || field.bounded_by.iter().any(|it| tied.contains(it)) {
            tied.push(field.slot);
        } else if field.is_number && field.values.width() > 10 {
            free.push(field);
        }
    }
    let all_low = WIDTHS.map(|width| free.iter().filter_map(|it| near_zero(it, width)).collect());
    let mixture = |number| {
        let mut rng = Rng::new(seed, number);
        let range = |field: &&Field| match rng.below(WIDTHS.len() as u64 + 2) as usize {
            0 => None,
            1 => near_top(field),
            choice => near_zero(field, WIDTHS[choice - 2]),
        };
        free.iter().filter_map(range).collect()
    };
    let all = all_low.into_iter().chain((0..MIXTURES).map(mixture));
    all.filter(|it: &Vec<Range>| !it.is_empty()).collect()
}

/// The input with each wide alphabet folded onto its first one to three letters, if the spec has
/// one. It may no longer be valid.
pub fn with_few_letters(spec: &Spec, input: &Content, rng: &mut Rng) -> Result<Option<Content>> {
    let kept = [1, 2, 2, 2, 3][rng.below(5) as usize];
    let mut folding: Option<[u8; 256]> = None;
    for field in spec.fields() {
        if let FieldShape::Word { mut alphabet } = field.shape {
            // Digits and signs are in the input's numbers too.
            alphabet.retain(u8::is_ascii_alphabetic);
            for (at, &letter) in alphabet.iter().enumerate().filter(|_| alphabet.len() > 4) {
                let folding = folding.get_or_insert_with(|| std::array::from_fn(|byte| byte as u8));
                folding[usize::from(letter)] = alphabet[at % kept];
            }
        }
    }
    let Some(folding) = folding else {
        return Ok(None);
    };
    let mut bytes = input.head(input.len())?;
    bytes
        .iter_mut()
        .for_each(|it| *it = folding[usize::from(*it)]);
    Ok(Some(bytes.into()))
}

fn near_zero(field: &Field, width: i128) -> Option<Range> {
    let centre = field.values.nearest(0);
    let [lo, hi] = [-width, width].map(|it| field.values.nearest(centre.saturating_add(it)));
    range(field, Span::new(lo, hi))
}

fn near_top(field: &Field) -> Option<Range> {
    let Span { hi, .. } = field.values;
    range(
        field,
        Span::new(hi.saturating_sub_unsigned(field.values.width() / 4), hi),
    )
}

fn range(field: &Field, span: Span) -> Option<Range> {
    format!("{}={}..{}", field.name, span.lo, span.hi)
        .parse()
        .ok()
}
