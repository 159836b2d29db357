//! The boxes that a label heads, beside it and under it.

use super::Pairs;
use crate::captions::Caption;
use crate::facts::*;
use crate::layout::{IN_BLOCK, OVER_A_BLANK, drop_between};
use crate::mentions::opens_with_box;
use crate::prelude::*;

const MOST_LINES: usize = 64;

/// A cross chooses on one form and refuses on another.
const CROSSES: [char; 3] = ['✗', '✘', '❌'];

/// The boxes beside and under a label.
pub struct Boxes {
    /// The words of each ticked choice.
    pub ticked: Vec<Span>,
    /// Whether it is plain where the choices and their words end. Only a type can make up for that.
    pub is_clear: bool,
    /// Whether there are several boxes, and some under the label's line.
    pub is_column: bool,
    is_beside: bool,
}

impl Boxes {
    /// How they stand to their label.
    pub fn stance(&self, caption: &Caption) -> Vec<Fact> {
        Fact::holding([(self.is_beside && caption.has_colon, AFTER_COLON), (!self.is_beside, BELOW_LABEL)])
    }
}

impl Pairs<'_> {
    /// The box that a caption's words belong to, with those words, and whether it is ticked: "☒ Parking permit".
    pub fn box_before(&self, caption: &Caption) -> Option<(Span, bool)> {
        let line = self.line(caption.line);
        let opens_line = opens_with_box(self.slice(line));
        // "Extras:" may lead the boxes.
        let led = || self.between(line.start, caption.span.start).rsplit_once(':');
        let has_boxes = !caption.has_colon && (opens_line || led().is_some_and(|it| opens_with_box(it.1)));
        let row = has_boxes.then(|| self.row_of_boxes(line))??;
        let is_ticked = row.ticked.iter().any(|words| words.overlaps(caption.span));
        let place = Span { start: self.span(caption.cell).start, end: caption.span.end };
        (!row.is_enclosed || opens_line).then_some((place, is_ticked))
    }

    /// The boxes that a label heads, in its row and on the lines under it.
    pub fn boxes_at(&self, caption: &Caption) -> Option<Boxes> {
        let beside = self.row_from(caption.cell, caption.value_from);
        let is_beside = has_word(self.slice(beside));
        // Under a header of a table, each line is another thing's.
        if !caption.has_colon && (!caption.closes_cell || !is_beside && !self.is_alone(caption.cell)) {
            return None;
        }
        let neighbour = self.next_in_line(self.cell_at(beside.end.saturating_sub(1)));
        let right = neighbour.map_or(f32::MAX, |next| self.left(next) - 1.0);
        let row_at = |cell: usize| {
            let row = self.row_from(cell, self.span(cell).start);
            let mut own = (cell..=self.cell_at(row.end.saturating_sub(1))).rev();
            let last = own.find(|cell| self.left(*cell) < right).unwrap_or(cell);
            row.through(self.span(last))
        };
        let is_label = |cell: usize| self.is_label(cell) && !opens_with_box(self.text(cell));
        let (mut cell, span) = match is_beside {
            true if caption.closes_cell => (self.next_in_line(caption.cell)?, beside),
            true => (caption.cell, beside),
            false => self.cell_under(caption).filter(|it| !is_label(*it)).map(|it| (it, row_at(it)))?,
        };
        let (first, text) = (self.row_of_boxes(span)?, self.slice(span));
        let opens = opens_with_box(text);
        let (mut ticked, mut count, mut is_clear) = (first.ticked, first.boxes, !first.is_enclosed);
        let mut reach = if count == 1 { OVER_A_BLANK } else { 0.9 };
        for line in 0.. {
            let bounds = self.bounds(cell);
            let next = self.under(cell, reach);
            let Some(next) = next.filter(|it| !is_label(*it) && !self.has_label_at_left(*it)) else { break };
            let Some(row) = self.row_of_boxes(row_at(next)) else {
                // The words of a choice may be wrapped.
                let is_over_box = self.under(next, IN_BLOCK).is_some_and(|it| opens_with_box(self.text(it)));
                let is_indented = self.left(next) > bounds.left + 1.0;
                is_clear &= !(is_indented || is_over_box && opens_lower(self.text(next)));
                break;
            };
            let is_alike = opens_with_box(self.text(next)) == opens
                && (opens || first.boxes == 1 && row.boxes == 1 && !row.is_enclosed);
            if !is_alike || line == MOST_LINES {
                is_clear &= row.ticked.is_empty() && line < MOST_LINES;
                break;
            }
            // A box back at the margin may be a question of its own.
            let is_at_margin = self.left(next) <= self.left(caption.cell) + 1.0;
            is_clear &= !(is_beside && is_at_margin) || row.ticked.is_empty();
            reach = drop_between(bounds, self.bounds(next)).max(0.4) + 0.5;
            (cell, count) = (next, count + row.boxes);
            ticked.extend(row.ticked);
        }
        // One mark in a text is mostly no box: `a[x]`, "(x) the goods".
        if count == 1 && (text.contains("(x)") || !opens && !text.ends_with(['☐', '☒', '☑'])) {
            return None;
        }
        is_clear &= ticked.iter().all(|words| {
            let text = self.slice(*words);
            let is_plain = has_word(text) && !text.contains(CROSSES) && !text.contains(':');
            is_plain && self.span(self.cell_of(*words)).contains(*words)
        });
        let is_column = count > 1 && (!is_beside || count > first.boxes);
        Some(Boxes { ticked, is_clear, is_column, is_beside })
    }

    /// From an offset in a cell to the next label on its line.
    pub fn row_from(&self, cell: usize, from: u32) -> Span {
        let is_own = |next: usize| !self.is_label(next) || opens_with_box(self.text(next));
        Span { start: from, end: self.joined_end(cell, is_own) }
    }
}
