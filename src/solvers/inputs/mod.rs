//! The inputs that a spec cannot guess. At a singular size few random boards have a solution,
//! and changing one cell of such a board takes it away, so boards are made by pressing.

use std::collections::HashSet;
use std::iter::successors;

use super::board::{Board, LARGEST_SIZE};
use super::builtin::{Builtin, FLIP_GAME_SIZE, MOST_CASES};
use super::search::is_singular;
use crate::rng::Rng;

/// More than any answer.
const UNSOLVABLE_WEIGHT: usize = 1000;
/// Keeps a round of shrinking to a fraction of a second.
const MOST_CANDIDATES: usize = 400;
/// The steps of the climb to a hard board: for a fixed input, and for one of many random ones.
const LONG_CLIMB: usize = 2000;
const SHORT_CLIMB: usize = 50;

impl Builtin {
    /// A few fixed inputs, the likeliest to find a mistake first.
    pub(crate) fn edge_cases(self) -> Vec<Vec<u8>> {
        let rng = &mut Rng::new(0, 0);
        let inputs = match self {
            Self::FlipGame => flip_game_edge_cases(rng),
            Self::Painter => painter_edge_cases(rng),
            Self::PainterMulti => return self.multi_edge_cases(rng),
        };
        inputs.chunks(1).map(|board| self.write(board)).collect()
    }

    /// An input with the sizes of `input` and boards that find more mistakes. One that cannot be
    /// read comes back as it is.
    pub(crate) fn sharpen(self, input: &[u8], rng: &mut Rng) -> Vec<u8> {
        let Ok(boards) = self.read(input) else {
            return input.to_vec();
        };
        let sharpen = |board| self.sharpen_board(board, rng);
        self.write(&boards.into_iter().map(sharpen).collect::<Vec<_>>())
    }

    /// Inputs to try in place of a failing one, the boldest first. Each has fewer or smaller
    /// boards, or a lower `weight`.
    pub(crate) fn simpler(self, input: &[u8], rng: &mut Rng) -> Vec<Vec<u8>> {
        let boards = self.read(input).unwrap_or_default();
        let mut candidates = Vec::new();
        if boards.len() > 1 {
            let mut alone = boards.clone();
            alone.sort_by_key(|board| board.size);
            candidates.extend(alone.chunks(1).map(|board| self.write(board)));
        }
        for (case, board) in boards.iter().enumerate() {
            let simpler = self.simpler_boards(board, rng);
            let mut changed = boards.clone();
            for board in simpler.take(MOST_CANDIDATES / boards.len()) {
                changed[case] = board;
                candidates.push(self.write(&changed));
            }
        }
        let mut seen = HashSet::new();
        candidates.retain(|candidate| seen.insert(candidate.clone()));
        candidates
    }

    /// The sum of the answers, a board with no solution counting for more than any answer.
    /// Among inputs of one size, the lighter is the simpler.
    pub(crate) fn weight(self, input: &[u8]) -> u64 {
        let weigh = |board: &Board| self.board_weight(board) as u64;
        (self.read(input)).map_or(u64::MAX, |boards| boards.iter().map(weigh).sum())
    }

    fn board_weight(self, board: &Board) -> usize {
        match self.solve(board) {
            Some(presses) => presses.white_count(),
            None => UNSOLVABLE_WEIGHT + board.white_count(),
        }
    }

    fn multi_edge_cases(self, rng: &mut Rng) -> Vec<Vec<u8>> {
        let sizes = || 1..=LARGEST_SIZE;
        let singular = sizes().filter(|&size| is_singular(size));
        let tricky =
            singular.flat_map(|it| [one_cell_off(it, rng), self.hard(it, LONG_CLIMB, rng)]);
        let inputs: [Vec<Board>; 6] = [
            vec![all_white(1)],
            sizes().map(all_white).collect(),
            tricky.collect(),
            sizes().rev().map(all_pressed).collect(),
            sizes().map(Board::blank).collect(),
            Vec::from_iter((0..MOST_CASES).map(|_| solvable(LARGEST_SIZE, rng))),
        ];
        inputs.iter().map(|boards| self.write(boards)).collect()
    }

    fn sharpen_board(self, board: Board, rng: &mut Rng) -> Board {
        let size = board.size;
        let sharp = match rng.below(20) {
            0..2 => return board,
            2..5 => one_cell_off(size, rng),
            5 if rng.one_in(2) => all_white(size),
            5 => Board::blank(size),
            6..8 => self.hard(size, SHORT_CLIMB, rng),
            8..11 => pressed(size, 1 + rng.index(size), rng),
            11..14 => pressed(size, 1 + rng.index(size * size), rng),
            _ => solvable(size, rng),
        };
        self.in_either_colour(sharp, rng)
    }

    fn simpler_boards(self, board: &Board, rng: &mut Rng) -> impl Iterator<Item = Board> + use<> {
        let size = board.size;
        let presses = self.solve(board);
        let mut boards = Vec::new();
        let smallest_size = if self == Self::FlipGame { size } else { 1 };
        for size in smallest_size..size {
            boards.extend([all_white(size), solvable(size, rng)]);
            if is_singular(size) {
                boards.extend((0..8).map(|_| solvable(size, rng)));
                boards.push(one_cell_off(size, rng));
            }
        }
        boards.extend([Board::blank(size), all_white(size)]);
        for cell in presses.iter().flat_map(Board::white_cells) {
            let mut nearer = board.clone();
            nearer.press(cell);
            boards.push(nearer);
        }
        if presses.is_none() {
            let alone = |cell| Board::from_fn(size, |row, column| (row, column) == cell);
            boards.extend(board.cells().take(2 * size).filter_map(alone));
        }
        let answer = presses.as_ref().map_or(size, Board::white_count);
        let counts = successors(Some(1), |count| Some(count + 1 + count / 4 * count));
        for count in counts.take_while(|&count| count < answer) {
            // Small boards are cheap to run, and few of their kind may fail.
            for _ in 0..(2000 / (size * size)).min(128) {
                boards.push(self.in_either_colour(pressed(size, count, rng), rng));
            }
        }
        let limit = (size, self.board_weight(board));
        (boards.into_iter()).filter(move |board| (board.size, self.board_weight(board)) < limit)
    }

    /// Climbs towards the largest answer, a press at a time.
    fn hard(self, size: usize, steps: usize, rng: &mut Rng) -> Board {
        if !is_singular(size) {
            return all_pressed(size);
        }
        let mut best = (0, solvable(size, rng));
        for _ in 0..steps {
            let mut next = best.1.clone();
            next.toggle_all(&pressed(size, 1 + rng.index(2), rng));
            let weight = self.board_weight(&next);
            if weight >= best.0 {
                best = (weight, next);
            }
        }
        best.1
    }

    fn in_either_colour(self, board: Board, rng: &mut Rng) -> Board {
        if self == Self::FlipGame && rng.one_in(2) {
            return board.inverted();
        }
        board
    }
}

fn flip_game_edge_cases(rng: &mut Rng) -> Vec<Board> {
    let size = FLIP_GAME_SIZE;
    let boards = [
        Board::blank(size),
        Builtin::FlipGame.hard(size, LONG_CLIMB, rng),
        one_cell_off(size, rng),
        last_cell_pressed(size),
    ];
    let in_both_colours = |board: Board| [board.inverted(), board];
    boards.into_iter().flat_map(in_both_colours).collect()
}

fn painter_edge_cases(rng: &mut Rng) -> Vec<Board> {
    let mut hard = |size| Builtin::Painter.hard(size, LONG_CLIMB, rng);
    vec![
        all_white(1),
        last_cell_pressed(4),
        all_white(LARGEST_SIZE),
        hard(9),
        hard(14),
        hard(LARGEST_SIZE),
        hard(4),
        one_cell_off(4, rng),
        one_cell_off(11, rng),
        Board::blank(5),
    ]
}

fn all_white(size: usize) -> Board {
    Board::blank(size).inverted()
}

fn all_pressed(size: usize) -> Board {
    after_pressing(size, Board::blank(size).cells())
}

fn last_cell_pressed(size: usize) -> Board {
    after_pressing(size, [(size - 1, size - 1)])
}

/// Every solvable board is as likely as any other.
fn solvable(size: usize, rng: &mut Rng) -> Board {
    after_pressing(size, Board::blank(size).cells().filter(|_| rng.one_in(2)))
}

/// A solved board after `count` presses on different cells.
fn pressed(size: usize, count: usize, rng: &mut Rng) -> Board {
    let mut cells: Vec<_> = Board::blank(size).cells().collect();
    rng.shuffle(&mut cells);
    after_pressing(size, cells.into_iter().take(count))
}

fn one_cell_off(size: usize, rng: &mut Rng) -> Board {
    let mut board = solvable(size, rng);
    board.toggle((rng.index(size), rng.index(size)));
    board
}

fn after_pressing(size: usize, cells: impl IntoIterator<Item = (usize, usize)>) -> Board {
    let mut board = Board::blank(size);
    for cell in cells {
        board.press(cell);
    }
    board
}

#[cfg(test)]
mod tests;
