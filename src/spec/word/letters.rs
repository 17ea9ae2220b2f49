//! Sets of letters from one alphabet.

/// One bit for each index in an alphabet, which is ASCII.
pub type Letters = u128;

/// `None` if a letter of `word` is not in `alphabet`.
pub fn indices_in(alphabet: &[u8], word: &[u8]) -> Option<Vec<i128>> {
    let index = |letter| Some(alphabet.iter().position(|it| it == letter)? as i128);
    word.iter().map(index).collect()
}

pub fn each_letter(mut letters: Letters) -> impl Iterator<Item = u8> {
    std::iter::from_fn(move || {
        let lowest = (letters != 0).then(|| letters.trailing_zeros() as u8)?;
        letters &= letters - 1;
        Some(lowest)
    })
}

pub fn nearest_letter(letters: Letters, wish: i128) -> Option<u8> {
    match wish {
        0..128 if letters >> wish & 1 == 1 => Some(wish as u8),
        _ => each_letter(letters).min_by_key(|&letter| wish.abs_diff(letter.into())),
    }
}
