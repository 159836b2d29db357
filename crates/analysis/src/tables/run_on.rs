//! Rows under a header whose labels stand one space apart, as the rows' numbers do.

use super::shapes::CutRow;
use super::{Table, Tables, multiplies};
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
            let is_known = || {
                self.captions_in(self.cells_of(next).start).iter().all(|it| it.unknown == 0)
                    && self.labels_in(next).len() >= labels.len().min(3)
            };
            if self.heads_columns(next) && is_known()
                || next > shapes.last().map_or(line + 1, CutRow::next_line) + 2
            {
                break;
            }
            // A line that lacks a number is a total, an item with only its price, or the rest of a text.
            let Some(mut shape) = self.cut_numbers(next, &labels[text + 1..], text == 1) else { continue };
            // "Items total" labels the amount under it.
            if shape.text.is_empty() && next == line + 1 {
                return None;
            }
            self.part_count_from_price(&mut shape, numbers);
            // A row's text may have the line over its numbers to itself.
            if shape.text.is_empty() && next > shapes.last().map_or(line + 1, CutRow::next_line) {
                (shape.line, shape.wrapped, shape.text) = (next - 1, vec![shape.text], self.line(next - 1));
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
        let is_cut = |it: &CutRow| {
            let last = self.take_last(&mut { it.text }, Token::is_number);
            last.is_none_or(|last| {
                !self.is_product(last, &it.amounts)
                    && self.take_last(&mut { it.text }, Token::has_cents).is_none()
            })
        };
        // Nothing tells which column a short row leaves blank.
        let is_unclear = shapes.iter().any(|it| {
            (2..numbers).contains(&it.amounts.len())
                && self.slice(it.text).split(' ').rev().take(2).any(is_all_digits)
        });
        (shapes.iter().any(is_cut) && !is_unclear)
            .then(|| self.of_shapes(&shapes, [text, 0, numbers], Some(line), false))
    }

    /// Whether a count times the first of some numbers is the last.
    fn is_product(&self, count: Span, numbers: &[Span]) -> bool {
        matches!(*numbers, [price, .., amount] if multiplies([count, price, amount].map(|it| self.number_of(it))))
    }

    /// "2 150,00" is a count and a price in a row that has a number too few, or that then multiplies.
    fn part_count_from_price(&self, shape: &mut CutRow, numbers: usize) {
        let at = usize::from(shape.amounts.len() == numbers && numbers > 2);
        let Some((count, price)) = self.slice(shape.amounts[at]).split_once(' ') else { return };
        let (both, mut parted) = (shape.amounts[at], shape.amounts[at..].to_vec());
        parted.splice(..1, [both.head(count.len()), both.tail(price.len())]);
        let is_needed = shape.amounts.len() < numbers || at == 1 && self.is_product(parted[0], &parted[1..]);
        if is_needed && is_all_digits(count) && price.starts_with(is_digit) {
            shape.text.end = shape.amounts[..at].last().map_or(shape.text.end, |it| it.end);
            shape.amounts = parted;
        }
    }
}
