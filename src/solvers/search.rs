//! Finds the fewest presses, by linear algebra over GF(2).
//!
//! The presses in the first row force all others: a cell that is still white can only be mended
//! from the row below. What is then left in the last row is a linear function of the first row,
//! so there are n unknowns rather than n².

use super::board::{Board, LARGEST_SIZE};

pub(super) fn to_either_colour(board: &Board) -> Option<Board> {
    let both = [to_no_white(board), to_no_white(&board.inverted())];
    both.into_iter().flatten().min_by_key(Board::white_count)
}

pub(super) fn to_no_white(board: &Board) -> Option<Board> {
    let system = System::of_size(board.size);
    let (presses, last_row) = chase(board.clone(), 0);
    let (mut presses, last_row) = system.reduce(presses, last_row);
    if last_row != 0 {
        return None;
    }
    // In Gray code order, each solution differs from the one before by one quiet pattern.
    let mut best = (presses.white_count(), presses.clone());
    for step in 1..1_u32 << system.quiet_patterns.len() {
        presses.toggle_all(&system.quiet_patterns[step.trailing_zeros() as usize]);
        let count = presses.white_count();
        if count < best.0 {
            best = (count, presses.clone());
        }
    }
    Some(best.1)
}

/// Whether some boards of this size have no solution, and the others more than one.
pub(super) fn is_singular(size: usize) -> bool {
    !System::of_size(size).quiet_patterns.is_empty()
}

/// Clears every row but the last. Returns the presses, and what is left in the last row.
fn chase(mut board: Board, first_row: u16) -> (Board, u16) {
    let mut presses = Board::blank(board.size);
    let mut columns = first_row;
    for row in 0..board.size {
        presses.rows[row] = columns;
        board.press_in_row(row, columns);
        columns = board.rows[row];
    }
    (presses, columns)
}

#[derive(Default)]
struct System {
    /// By column: presses that change only the last row, from that column on, and their change.
    pivots: [Option<(Board, u16)>; LARGEST_SIZE],
    /// A basis of the presses that change nothing.
    quiet_patterns: Vec<Board>,
}

impl System {
    fn of_size(size: usize) -> Self {
        let mut system = Self::default();
        for column in 0..size {
            let (presses, change) = chase(Board::blank(size), 1 << column);
            match system.reduce(presses, change) {
                (presses, 0) => system.quiet_patterns.push(presses),
                (presses, change) => {
                    system.pivots[change.trailing_zeros() as usize] = Some((presses, change));
                }
            }
        }
        system
    }

    /// Adds presses that clear `last_row`, as far as the pivots can.
    fn reduce(&self, mut presses: Board, mut last_row: u16) -> (Board, u16) {
        while let Some(Some((more, change))) = self.pivots.get(last_row.trailing_zeros() as usize) {
            presses.toggle_all(more);
            last_row ^= change;
        }
        (presses, last_row)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_press_matrix_has_its_published_nullities() {
        let nullities: Vec<usize> = (1..=LARGEST_SIZE)
            .map(|size| System::of_size(size).quiet_patterns.len())
            .collect();
        // OEIS A159257.
        assert_eq!(nullities, [0, 0, 0, 4, 2, 0, 0, 0, 8, 0, 6, 0, 0, 4, 0]);
    }
}
