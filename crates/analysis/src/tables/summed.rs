//! Items that have no header, as on a till receipt. Only the total under them shows that they are a table.

use super::shapes::NEAR_LINES;
use super::{Column, Content, Origin, Piece, Row, Table, Tables};
use crate::captions::{Caption, Entry, Term};
use crate::layout::LOOSE;
use crate::mentions::Mention;
use crate::prelude::*;

const MOST_LINES: usize = 400;
const MOST_TOTALS: usize = 4;
/// A bill has at most so many rates of tax, and so many amounts under one label.
pub const MOST_RATES: usize = 4;
const COLUMNS: [(ConceptRole, Content); 4] = [
    (RowText, Content::Text),
    (RowCount, Content::Number),
    (RowPrice, Content::Number),
    (RowAmount, Content::Number),
];

const PRICE: usize = 2;

/// Whether quantity times price is the amount, to the cent.
pub fn multiplies([quantity, price, amount]: [Option<Decimal>; 3]) -> bool {
    let error = || Some((quantity?.checked_mul(price?)?.abs() - amount?.abs()).abs());
    error().is_some_and(|error| error <= Decimal::new(2, 2))
}

impl Tables<'_> {
    /// The amounts beside a caption, else the few in the column under it.
    pub fn amounts_of(&self, caption: &Caption) -> Vec<Mention> {
        let any = &self.lexicon.any_amount;
        let mut values = self.values_after(caption, caption.value_from, any);
        if values.is_empty() && caption.closes_cell && !self.heads_items(caption.line) {
            let column = successors(self.cell_under(caption), |cell| self.under(*cell, LOOSE));
            let rows = column.take(MOST_RATES).map_while(|cell| self.values_of(cell, any).pop());
            values.extend(rows.filter(|mention| !mention.after_words));
        }
        self.keep_money(&mut values);
        values
    }

    pub(super) fn find_summed(&self) -> Option<Table> {
        // "Total discount" and "Total paid" end in the label of something else.
        let is_total = |it: &Term<&Entry>| {
            [Total, WithoutTax].into_iter().any(|role| self.sure_fit_as(it.entry, role).is_some())
        };
        let labels = self
            .captions()
            .iter()
            .filter(|it| self.terms_of(it).iter().rfind(|it| it.entry.is_sure_label()).is_some_and(is_total));
        let totals = labels.filter_map(|label| {
            let mut amounts = self.amounts_of(label).into_iter();
            let line = self.line_of(amounts.as_slice().first()?.cell);
            Some((label.line, amounts.rfind(|it| self.line_of(it.cell) == line)?))
        });
        let rows =
            totals.take(MOST_TOTALS).find_map(|(line, total)| self.adding_up_to(total.decimal()?, line))?;
        // The last figure of a line under several periods is not the current one.
        let has_periods = |table: &Table| {
            table.compares_periods() || table.columns.iter().rev().skip(1).any(|it| self.heads_current(it))
        };
        if self.tables_at(rows[0].lines.start).any(has_periods) {
            return None;
        }
        // Under a header, a line that does not multiply has columns that were not told apart.
        if self.lines_before(rows[0].lines.start).take(1).any(|it| self.heads_columns(it))
            && rows.iter().any(|it| !it.has(PRICE) && has_digit(self.slice(it.pieces[0].span)))
        {
            return None;
        }
        // Where a header comes again under the total, that only carried the sum to the next page.
        let mut later = self.lines_after(rows[rows.len() - 1].lines.end).take(NEAR_LINES);
        let header = rows[0].lines.start.checked_sub(1);
        if later.any(|it| self.heads_columns(it) && header.is_some_and(|own| self.repeats(own, it))) {
            return None;
        }
        let body = rows[0].lines.start..rows[rows.len() - 1].lines.end;
        let columns =
            COLUMNS.map(|(role, content)| Column { role: Some(role), content, ..Column::default() }).into();
        let table = self.table(Origin::Summed, Vec::new(), body.start..body.start);
        Some(Table { columns, rows, body, ..table })
    }

    /// The lines over a total that add up to it.
    fn adding_up_to(&self, total: Decimal, line: usize) -> Option<Vec<Row>> {
        let (mut rows, mut sum) = (Vec::new(), Decimal::ZERO);
        for line in self.lines_before(line).take(MOST_LINES) {
            let numbers = Vec::from_iter(self.cells_of(line).take(8).flat_map(|cell| self.amounts_in(cell)));
            let ends_line = |it: &Mention| self.looks_like_money(it) && self.ends_line(it);
            let Some((amount, others)) = numbers.split_last().filter(|it| ends_line(it.0)) else { continue };
            sum = sum.checked_add(amount.decimal()?)?;
            // The quantity and the price multiply to the amount. Else a line with no price may open with a count.
            let mut pairs =
                others.iter().rev().flat_map(|count| others.iter().map(move |price| [count, price, amount]));
            let pair = pairs.find(|it| it[0].span < it[1].span && multiplies(it.map(Mention::decimal)));
            let is_priced = others.iter().any(|it| it.span == self.span(it.cell) && self.is_priced(it));
            let opening = others.first().filter(|it| !it.after_words && it.span.len() <= 2 && !is_priced);
            let values = [pair.map(|it| it[0]).or(opening), pair.map(|it| it[1]), Some(amount)]
                .map(|it| Some(it?.span));
            let over = line
                .checked_sub(1)
                .filter(|it| self.closing_amount(*it).is_none() && !self.heads_columns(*it));
            let text = self.wording(line, &values).or_else(|| self.wording(over?, &[]))?;
            let is_other =
                |it: &&Entry| [Sum, WithTax].into_iter().any(|role| self.sure_fit_as(it, role).is_some());
            let label = self
                .opening(self.cells_of(self.line_at(text)).start)
                .filter(|it| others.is_empty() || self.names(it, Tax));
            if label.is_some_and(|it| self.entries_of(it).any(|it| is_other(&it))) {
                return None;
            }
            let piece = |(span, column): (Option<Span>, usize)| {
                Some(Piece { column, cell: self.cell_of(span?), span: span?, content: COLUMNS[column].1 })
            };
            let pieces = [Some(text)].into_iter().chain(values).zip(0..).filter_map(piece).collect();
            rows.insert(0, Row::item(pieces, self.line_at(text)..line + 1));
            if sum == total {
                return Some(rows);
            }
        }
        None
    }

    /// A line's longest stretch of words, without the count before it and the amounts after it.
    fn wording(&self, line: usize, values: &[Option<Span>]) -> Option<Span> {
        let is_word =
            |word: &str| count_letters(word) > 2 && word.chars().all(|it| it.is_alphabetic() || it == '-');
        let is_dated = |span: &Span| self.dates_on(line).any(|(_, date)| date.overlaps(*span));
        let stretches = self.cells_of(line).take(8).map(|cell| self.span(cell)).map(|whole| {
            let start =
                values.iter().flatten().find(|it| it.start == whole.start).map_or(whole.start, |it| it.end);
            let end = values
                .iter()
                .flatten()
                .map(|it| it.start)
                .filter(|at| *at >= start)
                .fold(whole.end, u32::min);
            let text =
                self.between(start, end).trim_start().trim_start_matches("x ").trim_start_matches("X ");
            self.trimmed(Span { start: end - text.len() as u32, end }, "")
        });
        let worded = stretches.filter(|it| self.slice(*it).split(' ').any(is_word));
        worded.max_by_key(|it| (!is_dated(it), it.len()))
    }
}
