//! Rows under a header whose labels stand one space apart, as the rows' numbers do.

use super::cutting::has_cents;
use super::shapes::{CutRow, LONGEST_ROW};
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
        let shape_of = |line: usize| {
            let mut rest = Some(self.line(line)).filter(|span| span.len() <= LONGEST_ROW)?;
            let is_number = |token: &Token, _: &str| {
                matches!(token.kind, TokenKind::Number { .. } | TokenKind::Percent(_))
            };
            let mut amounts: Vec<Span> =
                std::iter::from_fn(|| self.take_last(&mut rest, is_number)).take(numbers).collect();
            amounts.reverse();
            // With a number too few, "2 150,00" is a count and a price.
            if let Some(&first) = amounts.first().filter(|_| amounts.len() < numbers)
                && let Some((count, price)) = self.slice(first).split_once(' ')
                && is_all_digits(count)
                && price.starts_with(is_digit)
            {
                amounts.splice(..1, [first.head(count.len()), first.skip(count.len() + 1)]);
            }
            let count = self.slice(rest).split_once(' ').filter(|(count, _)| text == 1 && has_digit(count));
            let leading = Vec::from_iter(count.map(|(count, _)| rest.head(count.len())));
            let text = self.bare(rest.from(leading.first().map_or(rest.start, |count| count.end)));
            (!amounts.is_empty()).then_some(CutRow { line, leading, text, amounts, ..CutRow::default() })
        };
        let mut shapes: Vec<CutRow> = Vec::new();
        for next in self.lines_after(line) {
            let is_header = self.text(self.cells_of(next).start) == self.text(cell);
            if is_header || next > shapes.last().map_or(line, |last| last.line) + 3 {
                break;
            }
            // A line that lacks a number is a total, an item with only its price, or the rest of a text.
            let Some(shape) = shape_of(next) else { continue };
            let is_short = shape.amounts.len() < numbers;
            if is_short && !shapes.is_empty() && self.sum_label_in(shape.text, false).is_some() {
                break;
            }
            let has_price =
                || self.amounts_in(self.cell_of(shape.text)).last().is_some_and(|it| self.is_priced(it));
            shapes.extend((!is_short || !shapes.is_empty() && has_price()).then_some(shape));
        }
        // If every text ends in an amount, the header has more columns than were told apart.
        let is_cut = |it: &CutRow| self.take_last(&mut { it.text }, has_cents).is_none();
        shapes.iter().any(is_cut).then(|| self.of_shapes(&shapes, [text, 0, numbers], Some(line), false))
    }
}
