//! The problems that have a built-in solver: their input and output formats.

use super::board::{Board, LARGEST_SIZE};
use super::parse::BoardReader;
use super::search;
use crate::error::Result;

pub(super) const FLIP_GAME_SIZE: usize = 4;
pub(super) const MOST_CASES: usize = 20;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Builtin {
    FlipGame,
    Painter,
    PainterMulti,
}

impl Builtin {
    pub(crate) const ALL: [Self; 3] = [Self::FlipGame, Self::Painter, Self::PainterMulti];

    pub(crate) fn name(self) -> &'static str {
        match self {
            Self::FlipGame => "flip-game",
            Self::Painter => "painter",
            Self::PainterMulti => "painter-multi",
        }
    }

    /// The input spec, for a problem that names this reference and has none of its own.
    pub(crate) fn spec(self) -> &'static str {
        match self {
            Self::FlipGame => "repeat 4 { row in \"wb\"[4] }\n",
            Self::Painter => "n in 1..15\nrepeat n { row in \"wy\"[n] }\n",
            Self::PainterMulti => {
                "t in 1..20\nrepeat t {\n  n in 1..15\n  repeat n { row in \"wy\"[n] }\n}\n"
            }
        }
    }

    /// The right output. An error has a line and a column, but no path.
    pub(crate) fn answer(self, input: &[u8]) -> Result<Vec<u8>> {
        let boards = self.read(input)?;
        let line = |board| self.answer_line(self.solve(board).as_ref());
        Ok(boards.iter().map(line).collect::<String>().into_bytes())
    }

    /// For each case the answer, then the board with `[ ]` round the cells to press. A blank
    /// line parts the cases.
    pub(crate) fn explain(self, input: &[u8]) -> Result<String> {
        let cases = Vec::from_iter(self.read(input)?.iter().map(|board| self.draw(board)));
        Ok(cases.join("\n"))
    }

    pub(super) fn solve(self, board: &Board) -> Option<Board> {
        match self {
            Self::FlipGame => search::to_either_colour(board),
            Self::Painter | Self::PainterMulti => search::to_no_white(board),
        }
    }

    pub(super) fn read(self, input: &[u8]) -> Result<Vec<Board>> {
        let input = String::from_utf8_lossy(input);
        let mut reader = BoardReader::new(&input);
        let cases = match self {
            Self::PainterMulti => reader.count("a number of cases", MOST_CASES)?,
            Self::FlipGame | Self::Painter => 1,
        };
        let mut boards = Vec::with_capacity(cases);
        for _ in 0..cases {
            let size = match self {
                Self::FlipGame => FLIP_GAME_SIZE,
                Self::Painter | Self::PainterMulti => reader.count("a size", LARGEST_SIZE)?,
            };
            boards.push(reader.board(size, self.other_colour())?);
        }
        reader.end(match self {
            Self::FlipGame => "an input holds one board",
            Self::Painter => "an input holds one wall, and painter-multi takes several",
            Self::PainterMulti => "check the number of cases on the first line",
        })?;
        Ok(boards)
    }

    pub(super) fn write(self, boards: &[Board]) -> Vec<u8> {
        let mut input = String::new();
        if self == Self::PainterMulti {
            input += &format!("{}\n", boards.len());
        }
        for board in boards {
            if self != Self::FlipGame {
                input += &format!("{}\n", board.size);
            }
            for row in 0..board.size {
                input.extend((0..board.size).map(|column| self.letter(board, (row, column))));
                input.push('\n');
            }
        }
        input.into_bytes()
    }

    fn answer_line(self, presses: Option<&Board>) -> String {
        match (presses, self) {
            (Some(presses), _) => format!("{}\n", presses.white_count()),
            (None, Self::FlipGame) => "Impossible\n".to_owned(),
            (None, Self::Painter | Self::PainterMulti) => "inf\n".to_owned(),
        }
    }

    fn draw(self, board: &Board) -> String {
        let presses = self.solve(board);
        let mut drawing = self.answer_line(presses.as_ref());
        let draw_cell = |cell| match &presses {
            Some(presses) if presses.is_white(cell) => format!("[{}]", self.letter(board, cell)),
            _ => format!(" {} ", self.letter(board, cell)),
        };
        for row in 0..board.size {
            let cells = (0..board.size).map(|column| (row, column));
            drawing += cells.map(draw_cell).collect::<String>().trim_end();
            drawing.push('\n');
        }
        drawing
    }

    fn letter(self, board: &Board, cell: (usize, usize)) -> char {
        match board.is_white(cell) {
            true => 'w',
            false => self.other_colour(),
        }
    }

    fn other_colour(self) -> char {
        if self == Self::FlipGame { 'b' } else { 'y' }
    }
}

#[cfg(test)]
mod tests {
    use super::Builtin::{FlipGame, Painter, PainterMulti};
    use crate::error::ErrorKind;

    #[test]
    fn the_bundled_problems_have_the_specs_of_their_solvers() {
        for builtin in super::Builtin::ALL {
            let folder = format!("{}/problems/{}", env!("CARGO_MANIFEST_DIR"), builtin.name());
            let settings = std::fs::read_to_string(folder + "/problem.toml").unwrap();
            let settings: toml::Table = toml::from_str(&settings).unwrap();
            assert_eq!(settings["spec"].as_str(), Some(builtin.spec()));
        }
    }

    #[test]
    fn extra_white_space_changes_no_answer() {
        for input in [
            "bwwb\nbbwb\nbwwb\nbwww\n",
            "\n  bwwb \t\n\n bbwb\r\nbwwb\x0c\nbwww\n\n\n",
            "bwwb bbwb bwwb bwww",
            "b w w b\nb b w b\nb w w b\nb w w w\n",
        ] {
            assert_eq!(FlipGame.answer(input.as_bytes()).unwrap(), b"4\n");
        }
        let input = b" 2 \n\n1\nw\n\n4 wyyy yyyy yyyy yyyy";
        assert_eq!(PainterMulti.answer(input).unwrap(), b"1\ninf\n");
    }

    #[test]
    fn a_malformed_input_gets_its_place_and_cause() {
        for (builtin, input, place, cause) in [
            (Painter, "2\nww\nw\n", (3, 2), "length 2, found 1"),
            (Painter, "2\nwww\nww\n", (2, 3), "length 2, found 3"),
            (Painter, "2\nww,\nww\n", (2, 3), r#"row, found ",""#),
            (Painter, "2\nww\nwb\n", (3, 2), r#""w" or "y", found "b""#),
            (Painter, "2\nw白w\n", (2, 2), r#"found "白""#),
            (Painter, "1\n\x1b\n", (2, 1), r#"found "\x1b""#),
            (Painter, "16\n", (1, 1), r#"size from 1 to 15, found "16""#),
            (Painter, "0\n", (1, 1), r#"found "0""#),
            (Painter, "99999999999999999999999\n", (1, 1), "9…"),
            (Painter, "2\nww\n", (3, 1), "row 2 of 2, found the end"),
            (Painter, "1\nw\n1\nw\n", (3, 1), "painter-multi"),
            (Painter, " \n\n", (1, 1), "empty"),
            (FlipGame, "", (1, 1), "empty"),
            (FlipGame, "wwyw\n", (1, 3), r#""w" or "b", found "y""#),
            (PainterMulti, "21\n", (1, 1), "cases from 1 to 20"),
            (PainterMulti, "2\n1\nw\n", (4, 1), "a size"),
        ] {
            let error = builtin.answer(input.as_bytes()).unwrap_err();
            assert_eq!(error.kind, ErrorKind::Usage);
            assert_eq!(error.line.zip(error.column), Some(place), "{input:?}");
            assert!(error.message.contains(cause), "{input:?}: {error}");
        }
    }

    #[test]
    fn an_explanation_brackets_the_cells_to_press() {
        let input = b"2\n3\nwwy\nwyw\nyww\n4\nwyyy\nyyyy\nyyyy\nyyyy\n";
        let lines = [
            "2",
            "[w] w  y",
            " w  y  w",
            " y  w [w]",
            "",
            "inf",
            " w  y  y  y",
            " y  y  y  y",
            " y  y  y  y",
            " y  y  y  y",
        ];
        let drawing = PainterMulti.explain(input).unwrap();
        assert_eq!(drawing.lines().collect::<Vec<_>>(), lines);
    }
}
