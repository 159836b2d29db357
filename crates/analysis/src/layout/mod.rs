//! Where text stands: cells, lines and pages, which cells are neighbours, and the regions around them.

mod neighbours;
mod regions;

use std::ops::Range;

use fieldwright_core::document::{Cell, Rect};
use fieldwright_core::{Document, Span};

pub use neighbours::*;
pub use regions::*;

pub fn has_digit(text: &str) -> bool {
    text.bytes().any(|byte| byte.is_ascii_digit())
}

/// A document's geometry. It works nothing out ahead, so it is free to make and to copy.
#[derive(Clone, Copy)]
pub struct Layout<'a> {
    pub document: &'a Document,
}

impl<'a> Layout<'a> {
    pub fn of(document: &'a Document) -> Self {
        Self { document }
    }

    pub fn cell(&self, cell: usize) -> &'a Cell {
        &self.document.cells[cell]
    }

    pub fn text(&self, cell: usize) -> &'a str {
        self.document.slice(self.cell(cell).span)
    }

    pub fn span(&self, cell: usize) -> Span {
        self.cell(cell).span
    }

    pub fn bounds(&self, cell: usize) -> Rect {
        self.cell(cell).bounds
    }

    pub fn slice(&self, span: Span) -> &'a str {
        self.document.slice(span)
    }

    /// The text from one offset to another.
    pub fn between(&self, start: u32, end: u32) -> &'a str {
        self.slice(Span { start, end })
    }

    /// The cells of a cell's line, itself among them.
    pub fn line_mates(&self, cell: usize) -> Range<usize> {
        self.cells_of(self.line_of(cell))
    }

    /// The cell that holds or follows an offset.
    pub fn cell_at(&self, offset: u32) -> usize {
        self.document
            .cells
            .partition_point(|cell| cell.span.end <= offset)
            .min(self.document.cells.len().saturating_sub(1))
    }

    pub fn line_of(&self, cell: usize) -> usize {
        self.document.lines.partition_point(|line| line.cells.end as usize <= cell)
    }

    pub fn cells_of(&self, line: usize) -> Range<usize> {
        let cells = &self.document.lines[line].cells;
        cells.start as usize..cells.end as usize
    }

    pub fn page_of(&self, cell: usize) -> u32 {
        self.document.lines[self.line_of(cell)].page
    }

    pub fn line_at(&self, span: Span) -> usize {
        self.line_of(self.cell_at(span.start))
    }

    /// Whether a cell is a whole line that goes on from a long line of running text.
    pub fn continues_sentence(&self, cell: usize) -> bool {
        let is_whole_line = |cell: usize| self.line_mates(cell).len() == 1;
        is_whole_line(cell)
            && self.over(cell, TOUCHING).filter(|over| is_whole_line(*over)).is_some_and(|over| {
                let text = self.text(over);
                text.split(' ').nth(7).is_some()
                    && text.ends_with(|letter: char| letter.is_lowercase() || letter == ',')
                    && !self.text(cell).starts_with(char::is_uppercase)
            })
    }

    /// The last line that starts at or before an offset.
    pub fn line_holding(self, at: u32) -> usize {
        self.document.lines.partition_point(|line| line.span.start <= at).saturating_sub(1)
    }
}
