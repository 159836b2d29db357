//! Reads a statement line by line, and keeps the lines that are its bookings.

use super::Tables;
use super::cutting::LONGEST_COUNTER;
use super::shapes::{CutRow, NEAR_LINES};
use crate::prelude::*;

/// The rows so far, and what the lines so far say of the next.
#[derive(Default)]
pub(super) struct Bookings {
    pub rows: Vec<CutRow>,
    /// A date without an amount opens a row only before this line: soon after a header, the first balance or a row.
    open_until: usize,
    /// The last date that had a line to itself. It may head several rows.
    day: Option<Span>,
    /// Some row opens with its date and ends in its amount, so a line of another form is none.
    has_plain_row: bool,
    /// The header has a balance, so a row without one leaves its day open for others.
    has_balance: bool,
    /// The header has the value date between the amount and the balance.
    is_date_between: bool,
    /// Where the first header has a title such as "Deposits", each header opens a table.
    pub sections: Vec<usize>,
}

impl Bookings {
    /// Reads a line and those that its row runs over, and gives the next.
    pub fn read(&mut self, tables: &Tables, line: usize) -> usize {
        let Some(mut row) = tables.opening_of_row(line) else { return line + 1 };
        tables.take_end(&mut row, self.is_date_between);
        let (is_open, has_amounts) = (line < self.open_until, !row.amounts.is_empty());
        let is_sum = has_amounts && tables.is_sum_or_balance(row.text);
        match row.leading.first() {
            Some(date) => self.day = (is_open && row.text.is_empty() && !has_amounts).then_some(*date),
            None if is_open && !is_sum => row.leading.extend(self.shared_day(tables, line, has_amounts)),
            None => {}
        }
        // Under a row that ends in its date and amount, a date opens the rest of its text.
        let is_rest = self.rows.last().is_some_and(|it| {
            it.leading.is_empty() && it.next_line() == line && !tables.is_sum_or_balance(it.text)
        });
        if is_open && !has_amounts && !row.leading.is_empty() && !is_rest {
            tables.close_on_later_line(&mut row, self.is_date_between);
        }
        let (is_inner, is_dated) = (row.amounts.is_empty(), !row.leading.is_empty());
        let has_code = is_dated && count_digits(tables.lead_of(row.leading[0])) > LONGEST_COUNTER;
        if is_inner && is_dated && !self.has_plain_row {
            tables.take_inner_amount(&mut row);
        }
        let next = row.next_line();
        if has_code && self.has_plain_row || row.amounts.is_empty() || !is_dated && row.dates.is_empty() {
            self.pass(tables, line, is_sum);
        } else {
            self.has_plain_row |= is_dated && !is_inner && !has_code && !tables.is_sum_or_balance(row.text);
            self.rows.push(row);
            self.open_until = next + NEAR_LINES;
        }
        next
    }

    /// The date over a line that has none. If the line has no amount either, it only opens a row that wraps as the last did.
    fn shared_day(&self, tables: &Tables, line: usize, has_amounts: bool) -> Option<Span> {
        let lacks_balance =
            |it: &&CutRow| self.has_balance && tables.has_one_unsigned(it) && !tables.is_carried(it);
        let last = self.rows.last().filter(lacks_balance);
        let may_wrap = last.is_some_and(|it| !it.wrapped.is_empty() && it.next_line() == line);
        self.day.or(last.and_then(|it| it.leading.first().copied())).filter(|_| has_amounts || may_wrap)
    }

    /// Takes note of a line that is no row.
    fn pass(&mut self, tables: &Tables, line: usize, is_sum: bool) {
        let roles = Vec::from_iter(tables.labels_in(line).into_iter().filter_map(|label| label.0));
        let is_header = tables.heads_columns(line);
        self.has_balance |= is_header
            && matches!(roles[..], [.., RowCredit | RowDebit, RowDate | RowCredit | RowDebit, RowBalance]);
        self.is_date_between |=
            matches!(roles[..], [.., RowAmount | RowCredit | RowDebit, RowDate, RowBalance]);
        // Later, "Direct Debit" over a page's header is the rest of a row's text.
        let is_first_titled = || self.rows.is_empty() && line > 0 && tables.side_titled(line - 1).is_some();
        let opens_section = is_header && (!self.sections.is_empty() || is_first_titled());
        self.sections.extend(opens_section.then_some(line));
        // The amount of a "New balance" may stand under it. A day's balance does not end the rows.
        let mut terms = tables.cells_of(line).flat_map(|cell| tables.terms_in(cell));
        self.day.take_if(|_| terms.any(|it| tables.fit_as(it.entry, Carried) == Some(Fit::Specific)));
        if is_sum || is_header {
            let goes_on = self.rows.is_empty()
                || line > 0 && tables.heads_columns(line - 1)
                || self.day.is_some() && tables.is_balance(tables.line(line));
            self.open_until = if is_header || goes_on { line + NEAR_LINES } else { 0 };
        }
    }
}
