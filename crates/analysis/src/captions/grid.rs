//! Labels among their neighbours: rows of labels over rows of values, and columns of pairs.

use super::runs::Caption;
use super::{Captions, Labelness};
use crate::layout::{LOOSE, NEXT_LINE, OVER_A_BLANK, TIGHT, aligned, drop_between, flush};
use crate::prelude::*;

/// Only so many cells of a line are looked at.
pub const WIDEST: usize = 32;
/// So many rows over and under a label show what its column holds.
const NEAR_ROWS: usize = 3;

impl Captions<'_> {
    /// Whether a line holds labels and no values.
    pub fn is_header_row(&self, line: usize) -> bool {
        let cells = self.cells_of(line).take(WIDEST);
        let count = cells.clone().filter(|cell| !self.has_digit(*cell) && self.may_be_label(*cell)).count();
        count >= 2 && 3 * count >= 2 * cells.len()
    }

    /// Whether a cell beside a label is a line of some other block, or the label of the next column.
    pub fn is_off_row(&self, label: usize, cell: usize) -> bool {
        let (own, place) = (self.bounds(label), self.bounds(cell));
        let neighbours = [self.over(label, NEXT_LINE), self.under(label, NEXT_LINE)];
        // The labels over and under it have their values nearer, and their next label where this cell is.
        neighbours.into_iter().flatten().filter(|other| flush(own, self.bounds(*other))).any(|other| {
            let row = self.right_of(other);
            let at = row.iter().position(|next| flush(place, self.bounds(*next)));
            at.is_some_and(|at| at % 2 == 1 && at + 1 < row.len() && self.left(row[0]) > own.right)
        })
    }

    /// The cell under a caption. In a row of labels over a row of as many values, order counts for more than position.
    pub fn cell_under(&self, caption: &Caption) -> Option<usize> {
        let (cell, line) = (caption.cell, caption.line);
        // A page's tile has its figure over its caption.
        if cell > 0 && self.has_digit(cell - 1) && self.make_one_element(cell - 1, cell) {
            return (self.line_of(cell - 1) < line && caption.closes_cell).then_some(cell - 1);
        }
        let is_whole = caption.opens_cell && caption.closes_cell;
        let bounds = if is_whole { self.bounds(cell) } else { self.extent(cell, caption.span) };
        let labels = self.cells_of(line);
        let values = self.lines_after(line).next().map_or(0..0, |next| self.cells_of(next));
        let under = self.below(cell, bounds, OVER_A_BLANK);
        // A short heading stands clear of its indented text.
        let is_indented = |text: Rect| (0.0..2.0 * bounds.height()).contains(&(text.left - bounds.right));
        let is_over_text = labels.len() == 1 && values.len() == 1 && is_indented(self.bounds(values.start));
        if is_whole && is_over_text && drop_between(bounds, self.bounds(values.start)) < TIGHT {
            return Some(values.start);
        }
        let is_aligned = under.is_some_and(|under| aligned(bounds, self.bounds(under)));
        if !is_aligned && values.len() == labels.len() && labels.len() < WIDEST && self.is_header_row(line) {
            let value = values.start + (cell - labels.start);
            return (drop_between(bounds, self.bounds(value)) < OVER_A_BLANK).then_some(value);
        }
        // A value that lies more under a neighbouring label is that label's.
        let is_own = |at: Rect| self.most_under(line, at) == Some(cell) || at.width() > 2.0 * bounds.width();
        under.filter(|under| is_aligned || is_own(self.bounds(*under)))
    }

    /// Whether two cells are all that an element holds.
    pub fn make_one_element(&self, one: usize, next: usize) -> bool {
        next == one + 1 && self.element_of(self.span(one).through(self.span(next))).is_some()
    }

    /// Whether a page sets a label without a colon and a cell on a line of their own, as it does their neighbours.
    pub fn make_a_row(&self, label: &Caption, value: usize) -> bool {
        let is_pair = |cell: usize| self.line_mates(cell) == (cell..cell + 2);
        let is_own = !label.has_colon && value == label.cell + 1 && label.opens_cell && is_pair(label.cell);
        let mut near = [self.over(label.cell, LOOSE), self.under(label.cell, LOOSE)].into_iter().flatten();
        self.is_html() && is_own && label.closes_cell && near.any(is_pair)
    }

    /// Whether a label and its neighbour are a row of a list of pairs. The other labels are styled like it, and
    /// their values are of several sorts, unlike those under a header.
    pub fn is_listed_pair(&self, label: usize, value: usize) -> bool {
        let style = |cell: usize| (self.is_bold(cell), self.element_of(self.span(cell)).map(|it| &it.names));
        let rows =
            self.all_over(label, LOOSE).take(NEAR_ROWS).chain(self.all_under(label, LOOSE).take(NEAR_ROWS));
        let rows = rows.filter_map(|cell| Some((cell, self.next_in_line(cell)?)));
        let rows = Vec::from_iter(rows.filter(|(_, other)| self.are_flush(value, *other)));
        let has_values = |has_digit| rows.iter().any(|(_, other)| self.has_digit(*other) == has_digit);
        let cells = self.line_mates(label);
        let opens_pair = cells.len() == 2 || cells.len() == 4 && (label - cells.start).is_multiple_of(2);
        let is_two_columns = opens_pair && rows.len() > 1 && !rows.iter().any(|it| self.may_be_label(it.1));
        let has_twin = cells.clone().any(|it| it != label && style(it) == style(label));
        let alternates = has_twin && style(label) != style(value);
        rows.iter().all(|(other, _)| style(*other) == style(label) && !self.has_digit(*other))
            && (alternates && !rows.is_empty() || is_two_columns && has_values(true) && has_values(false))
    }

    /// Whether a value under a label has a label at its left, which it serves instead. In a box, a small or bold
    /// label sits right over its value, whatever stands beside the box.
    pub fn serves_other_label(&self, label: usize, value: usize) -> bool {
        let (over, under) = (self.bounds(label), self.bounds(value));
        let is_boxed = (over.left - under.left).abs() < over.height() && drop_between(over, under) < 0.9;
        !(is_boxed && self.stands_out(value, label)) && self.has_label_at_left(value)
    }

    /// Whether a cell is set in other or larger type than another.
    pub fn stands_out(&self, cell: usize, other: usize) -> bool {
        self.is_bold(cell) != self.is_bold(other) || self.height(cell) > 1.12 * self.height(other)
    }

    /// Whether a cell is neither a label nor the value of the one at its left.
    pub fn is_free(&self, cell: usize) -> bool {
        !self.may_be_label(cell) && !self.has_label_at_left(cell)
    }

    /// Whether a value has a label of its own to its left, and so serves no label above it.
    pub fn has_label_at_left(&self, cell: usize) -> bool {
        self.left_of(cell).is_some_and(|left| {
            let last = self.captions_in(left).last();
            let is_waiting = last.map_or(self.text(left).ends_with(':'), |caption| caption.closes_cell);
            is_waiting && self.may_be_label(left) && !self.is_row_of_values(left, cell)
        })
    }

    /// Whether two neighbours each stand under a label, as in a grid.
    pub fn is_row_of_values(&self, left: usize, cell: usize) -> bool {
        let over = |cell: usize| self.over(cell, OVER_A_BLANK).filter(|over| self.may_be_label(*over));
        let is_header = |(one, other)| one != other && self.is_header_row(self.line_of(other));
        self.labelness(left) == Labelness::Likely && over(left).zip(over(cell)).is_some_and(is_header)
    }
}
