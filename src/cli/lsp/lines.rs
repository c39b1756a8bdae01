//! Between bytes and the protocol's positions, whose columns count UTF-16 units.

use gen_lsp_types::{Position, Range};

/// A text whose lines end in `\n`.
pub struct Lines<'a> {
    text: &'a str,
    starts: Vec<usize>,
}

impl<'a> Lines<'a> {
    pub fn of(text: &'a str) -> Self {
        let later = text.match_indices('\n').map(|(newline, _)| newline + 1);
        let starts = std::iter::once(0).chain(later).collect();
        Self { text, starts }
    }

    /// A position past the end of its line, or of the text, is that end.
    pub fn place(&self, position: Position) -> usize {
        let Some(&start) = self.starts.get(position.line as usize) else {
            return self.text.len();
        };
        let line = self.text[start..].split('\n').next().unwrap_or_default();
        let mut units = 0;
        let reached = line.char_indices().find(|(_, character)| {
            units += character.len_utf16();
            units > position.character as usize
        });
        start + reached.map_or(line.len(), |(index, _)| index)
    }

    pub fn position(&self, place: usize) -> Position {
        let place = self.text.floor_char_boundary(place);
        let line = self.starts.partition_point(|&start| start <= place) - 1;
        Position {
            line: line as u32,
            character: units(&self.text[self.starts[line]..place]),
        }
    }

    pub fn range(&self, bytes: std::ops::Range<usize>) -> Range {
        Range {
            start: self.position(bytes.start),
            end: self.position(bytes.end),
        }
    }
}

pub fn units(text: &str) -> u32 {
    text.encode_utf16().count() as u32
}
