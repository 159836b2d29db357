//! Puts an element where its style says: at an offset, or beside the boxes before it.

use fieldwright_core::words::first_bytes;

use super::Walker;
use crate::html::elements::Kind;
use crate::html::placed::Block;
use crate::html::styles::{Look, Offset};

/// In points, the width of a row's first block if it states none.
const FIRST_OF_ROW: f32 = 150.0;
/// In bytes, of the markup of a table that only wraps one cell.
const LONGEST_WRAPPER: usize = 1000;

impl Walker<'_> {
    pub(super) fn put_at(&mut self, offset: Offset) {
        if self.last_offset.is_some_and(|(depth, last)| depth == self.stack.len() && offset.is_right_of(last))
        {
            self.flow.next_cell();
        }
        self.flow.next_left = Some(offset.left);
    }

    /// Boxes of a set width, in a flex row or in a line, stand side by side, while their parent is one line.
    /// Says whether the element is such a cell.
    pub(super) fn put_in_row(&mut self, kind: Kind, look: Look) -> bool {
        let Some(row) = self.stack.last_mut() else { return false };
        let has_text = row.start.is_some();
        let width = match kind {
            // Blocks with no width of their own are as often a heading and its button, or two boxes of several lines.
            Kind::Block | Kind::Paragraph if row.is_row => {
                look.frame.width.or((!has_text).then_some(FIRST_OF_ROW))
            }
            _ if kind.is_inline() && look.apart && look.frame.is_box => {
                look.frame.width.filter(|_| !(has_text && self.flow.ends_line()))
            }
            _ => None,
        };
        let line_start = self.flow.lines.last().map_or(0, |line| line.span.start);
        let Some(width) = width.filter(|_| row.start.is_none_or(|start| start >= line_start)) else {
            return false;
        };
        if has_text {
            self.flow.next_cell();
        }
        self.flow.next_left = Some(row.filled);
        row.filled += width;
        true
    }

    /// Only an element with an end tag of its own, which starts at `end`, can be read out of turn.
    pub(super) fn note_placed(&mut self, offset: Offset, start: usize, end: usize) {
        let length = self.source[end..].strip_prefix("</").and_then(|rest| rest.find('>'));
        if let Some(length) = length {
            self.placed.add(Block { offset, source: start..end + "</>".len() + length }, self.source);
        }
    }

    /// Whether a table that opens at `start` only aligns or underlines the text of the cell that it stands in.
    pub(super) fn is_wrapper(&self, start: usize) -> bool {
        let is_in_cell = self.stack.last().is_some_and(|it| it.kind == Kind::Cell);
        let inner = || first_bytes(&self.source[start + 1..], LONGEST_WRAPPER).to_ascii_lowercase();
        let is_one_cell = |(it, _): (&str, &str)| {
            let count = |tag| it.matches(tag).count();
            count("<td") == 1
                && count("<tr") <= 1
                && count("<tbody") <= 1
                && ["<th", "<table", "<!--"].map(count) == [0; 3]
        };
        is_in_cell && inner().split_once("</table>").is_some_and(is_one_cell)
    }
}
