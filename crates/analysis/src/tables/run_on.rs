//! Rows under a header whose labels stand one space apart, as the rows' numbers do.

use super::shapes::CutRow;
use super::{Table, Tables};
use crate::prelude::*;

impl Tables<'_> {
    /// The table under a line such as "Description Qty Price Amount".
    pub(super) fn under_run_on_header(&self, line: usize) -> Option<Table> {
        let cell = Some(self.cells_of(line)).filter(|cells| cells.len() == 1)?.start;
        let [caption] = self.captions_in(cell) else { return None };
        let is_all_known = caption.unknown == 0 && caption.span.len() + 2 > self.text(cell).len();
        let labels = is_all_known.then(|| self.labels_in(line))?;
        let place_of = |wanted| labels.iter().position(|(role, _)| *role == Some(wanted));
        let text = place_of(RowText).filter(|at| *at <= 1 && place_of(RowDate).is_none())?;
        let numbers = Some(labels.len() - text - 1).filter(|count| *count > 0)?;
        let mut shapes: Vec<CutRow> = Vec::new();
        for next in self.lines_after(line) {
            let is_header = self.text(self.cells_of(next).start) == self.text(cell);
            if is_header || next > shapes.last().map_or(line, |last| last.line) + 3 {
                break;
            }
            // A line that lacks a number is a total, an item with only its price, or the rest of a text.
            let Some(mut shape) = self.cut_numbers(next, numbers, text == 1) else { continue };
            // With a number too few, "2 150,00" is a count and a price.
            let first = shape.amounts[0];
            if let Some((count, price)) =
                self.slice(first).split_once(' ').filter(|_| shape.amounts.len() < numbers)
                && is_all_digits(count)
                && price.starts_with(is_digit)
            {
                shape.amounts.splice(..1, [first.head(count.len()), first.tail(price.len())]);
            }
            let is_short = shape.amounts.len() < numbers;
            if is_short && !shapes.is_empty() && self.sum_label_in(shape.text, false).is_some() {
                break;
            }
            let has_price =
                || self.amounts_in(self.cell_of(shape.text)).last().is_some_and(|it| self.is_priced(it));
            shapes.extend((!is_short || !shapes.is_empty() && has_price()).then_some(shape));
        }
        // If every text ends in an amount, the header has more columns than were told apart.
        let is_cut = |it: &CutRow| self.take_last(&mut { it.text }, Token::has_cents).is_none();
        shapes.iter().any(is_cut).then(|| self.of_shapes(&shapes, [text, 0, numbers], Some(line), false))
    }
}
