//! Labels among their neighbours: rows of labels over rows of values, and columns of pairs.

use fieldwright_core::document::Rect;

use super::runs::Caption;
use super::{Captions, Labelness};
use crate::layout::{NEXT_LINE, OVER_A_BLANK, TIGHT, aligned, drop_between, has_digit};

impl Captions<'_> {
    /// Whether a line holds labels and no values.
    pub fn is_header_row(&self, line: usize) -> bool {
        let cells = self.cells_of(line).take(32);
        let labels = cells.clone().filter(|cell| {
            self.labelness(*cell) != Labelness::No
                && !self.text(*cell).contains(|letter: char| letter.is_ascii_digit())
        });
        let count = labels.count();
        count >= 2 && 3 * count >= 2 * cells.len()
    }

    /// Whether a cell beside a label is a line of some other block, or the label of the next column.
    pub fn is_off_row(&self, label: usize, cell: usize) -> bool {
        let (own, place) = (self.bounds(label), self.bounds(cell));
        let is_flush = |one: Rect, other: Rect| (one.left - other.left).abs() < 0.5 * one.height();
        let neighbours = [self.above(label, own, NEXT_LINE), self.below(label, own, NEXT_LINE)];
        // The labels over and under it have their values nearer, and their next label where this cell is.
        neighbours.into_iter().flatten().filter(|other| is_flush(own, self.bounds(*other))).any(|other| {
            let row = self.right_of(other);
            let at = row.iter().position(|next| is_flush(place, self.bounds(*next)));
            at.is_some_and(|at| at % 2 == 1 && at + 1 < row.len() && self.bounds(row[0]).left > own.right)
        })
    }

    /// Whether a cell's line is the first of several like rows: the next has digits in the same cells.
    pub fn opens_rows(&self, cell: usize) -> bool {
        let pattern = |line: usize| self.cells_of(line).take(32).map(|cell| has_digit(self.text(cell)));
        let line = self.line_of(cell);
        let next = self.under(cell, NEXT_LINE).filter(|next| !self.may_be_label(*next));
        pattern(line).len() > 2
            && pattern(line).any(|has_digit| has_digit)
            && next.is_some_and(|next| pattern(line).eq(pattern(self.line_of(next))))
    }

    /// Whether a cell goes on from the one over it, which has no label at its left: a line of an address.
    pub fn continues_block(&self, cell: usize) -> bool {
        let bounds = self.bounds(cell);
        self.above(cell, bounds, TIGHT).is_some_and(|over| {
            aligned(bounds, self.bounds(over)) && !self.has_label_at_left(over) && !self.may_be_label(over)
        })
    }

    /// The cell under a caption. In a row of labels over a row of as many values, order counts for more than position.
    pub fn cell_under(&self, caption: &Caption) -> Option<usize> {
        let (cell, line) = (caption.cell, self.line_of(caption.cell));
        let bounds = if caption.opens_cell && self.closes_cell(caption) {
            self.bounds(cell)
        } else {
            self.extent(cell, caption.span)
        };
        let (labels, under) = (self.cells_of(line), self.below(cell, bounds, OVER_A_BLANK));
        let next =
            self.on_page(line, line + 1..self.document.lines.len()).next().map(|next| self.cells_of(next));
        // Where the other labels have their values on the next line, this one's box is empty.
        let under = under.filter(|under| {
            next.as_ref().is_none_or(|values| {
                values.len() < 3
                    || values.contains(under)
                    || labels.len() < 4
                    || !self.is_flush_under(labels.start, values.start)
            })
        });
        match next.filter(|values| values.len() == labels.len() && (2..32).contains(&labels.len())) {
            Some(values)
                if under.is_none_or(|under| !aligned(bounds, self.bounds(under)))
                    && self.is_header_row(line) =>
            {
                let value = values.start + (cell - labels.start);
                (drop_between(bounds, self.bounds(value)) < 2.2).then_some(value)
            }
            _ => under.filter(|under| {
                // A value that lies more under a neighbouring label is that label's.
                let place = self.bounds(*under);
                aligned(bounds, place)
                    || self.most_under(line, place) == Some(cell)
                    || place.width() > 2.0 * bounds.width()
            }),
        }
    }

    fn is_flush_under(&self, label: usize, value: usize) -> bool {
        let (label, value) = (self.bounds(label), self.bounds(value));
        aligned(label, value) && (0.0..1.0).contains(&drop_between(label, value))
    }

    /// Whether a value under a label has a label at its left, which it serves instead. In a box, a small or bold
    /// label sits right over its value, whatever stands beside the box.
    pub fn serves_other_label(&self, label: usize, value: usize) -> bool {
        let (over, under) = (self.cell(label), self.cell(value));
        let is_set_apart = over.bold != under.bold || under.bounds.height() > 1.12 * over.bounds.height();
        let is_boxed = is_set_apart
            && (over.bounds.left - under.bounds.left).abs() < over.bounds.height()
            && drop_between(over.bounds, under.bounds) < 0.9;
        !is_boxed && self.has_label_at_left(value)
    }

    /// Whether a value has a label of its own to its left, and so serves no label above it.
    pub fn has_label_at_left(&self, cell: usize) -> bool {
        self.left_of(cell).is_some_and(|left| {
            let is_waiting = self
                .captions_in(left)
                .last()
                .map_or(self.text(left).ends_with(':'), |caption| self.closes_cell(caption));
            is_waiting && self.may_be_label(left) && !self.is_row_of_values(left, cell)
        })
    }

    /// Whether two neighbours each stand under a label, as in a grid.
    fn is_row_of_values(&self, left: usize, cell: usize) -> bool {
        let over = |cell: usize| self.over(cell, OVER_A_BLANK).filter(|over| self.may_be_label(*over));
        self.labelness(left) == Labelness::Likely
            && over(left)
                .zip(over(cell))
                .is_some_and(|(one, other)| one != other && self.is_header_row(self.line_of(other)))
    }
}
