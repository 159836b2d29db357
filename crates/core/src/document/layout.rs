//! Lines, cells and tables. All formats share one geometry, in points from the page's top left.

use std::ops::Range;

use super::Span;

/// The width of a character in formats that have no geometry of their own.
pub const CHAR_WIDTH: f32 = 6.0;
/// The height of a line, blank or not, in formats that have no geometry of their own.
pub const LINE_HEIGHT: f32 = 12.0;

/// A box on a page.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Rect {
    /// The left edge.
    pub left: f32,
    /// The top edge.
    pub top: f32,
    /// The right edge.
    pub right: f32,
    /// The bottom edge.
    pub bottom: f32,
}

impl Rect {
    /// The smallest box around both.
    #[doc(hidden)]
    pub fn union(self, other: Rect) -> Rect {
        Rect {
            left: self.left.min(other.left),
            top: self.top.min(other.top),
            right: self.right.max(other.right),
            bottom: self.bottom.max(other.bottom),
        }
    }

    /// The width.
    pub fn width(self) -> f32 {
        self.right - self.left
    }

    /// The height; for a cell, the size of its type.
    pub fn height(self) -> f32 {
        self.bottom - self.top
    }

    /// The width that the two share; negative for the gap between them.
    #[doc(hidden)]
    pub fn shared_width(self, other: Rect) -> f32 {
        self.right.min(other.right) - self.left.max(other.left)
    }
}

/// One row of text across the page.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Line {
    /// From its first cell's start to its last cell's end.
    pub span: Span,
    /// Its cells, as indexes into the document's.
    pub cells: Range<u32>,
    /// Counts up at each new page, sheet or part, from 0. Boxes compare only within one.
    pub page: u32,
}

/// Words that stand together on a line, apart from their neighbours. Never empty, never padded.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Cell {
    /// Its text.
    pub span: Span,
    /// Its box. The cells of one column of a declared table share their left and right edges.
    pub bounds: Rect,
    /// Whether it begins in bold type, or is a table's header cell.
    pub bold: bool,
}

/// A table that the format declares: HTML, Markdown, CSV, a sheet.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Table {
    /// The text of each column in each row; an empty cell has an empty span.
    pub rows: Vec<Vec<Span>>,
}
