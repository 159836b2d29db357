//! Says what each column holds, and which lines are rows.

use super::header::overlapped;
use super::sum_labels::SumLabel;
use super::{Content, Origin, Row, RowRole, Table, Tables};
use crate::prelude::*;

/// A group's sum is looked for in so many rows under its heading.
const LONGEST_GROUP: usize = 100;

impl Tables<'_> {
    pub(super) fn give_roles(&self, table: &mut Table) {
        settle_contents(table);
        let role = |at: &usize| table.columns[*at].role;
        let text = table.holding(Content::Text).rfind(|at| role(at) == Some(RowText));
        let text = text.or_else(|| self.wordiest(table, table.holding(Content::Text)));
        // A line with a value in a key column is a row, and not the rest of one.
        let is_amount = |at: &usize| role(at) == Some(RowAmount) && table.columns[*at].period.is_none();
        let amount = table.holding(Content::Number).rfind(is_amount);
        let amount = amount.filter(|_| table.lists_goods() || table.origin == Origin::Repeated);
        let valued = (0..table.columns.len()).filter(|at| table.columns[*at].content.is_value());
        let keys = amount.map_or_else(|| valued.collect(), |amount| vec![amount]);
        let mut first_heading = None;
        for at in 0..table.rows.len() {
            let rows = &table.rows;
            let (row, first) = (&rows[at], &rows[first_heading.unwrap_or(at)]);
            let is_row = match table.origin {
                Origin::Declared => self.is_declared_row(table, row, &rows[at + 1..], first),
                Origin::Aligned if at > 0 && completes(&rows[at - 1], row, &keys) => false,
                Origin::Aligned => {
                    is_aligned_row(table, row, &keys, text) || self.has_own_code(row, &rows[..at], text)
                }
                _ => true,
            };
            // "Total: 44.00" has its value in the cell of its label.
            let has_digit =
                || row.pieces.iter().any(|piece| self.slice(piece.span).contains(char::is_numeric));
            if !(is_row || has_digit() && self.sum_label(row) >= Some(SumLabel::Plain)) {
                table.rows[at].role = RowRole::Heading;
                first_heading.get_or_insert(at);
            }
        }
        let (items, has_lost_rows) = super::sums::items_among(self, table, &keys, text);
        table.has_doubtful_line |= has_lost_rows;
        table.rows.iter_mut().filter(|row| row.is_item()).for_each(|row| row.role = RowRole::Sum);
        items.into_iter().for_each(|at| table.rows[at].role = RowRole::Item);
        if table.rows.iter().any(Row::is_heading) && !table.compares_periods() {
            table.rows = self.join_wrapped(std::mem::take(&mut table.rows), text);
        }
        carry_dates_down(table);
    }

    /// Whether a line has a text and opens with a code like those of the two rows over it: "B2" under "A7", "B1".
    fn has_own_code(&self, row: &Row, above: &[Row], text: Option<usize>) -> bool {
        let shape = |row: &Row| {
            let code = self.slice(row.pieces(0).next()?.span);
            let classes = code.chars().map(|it| (is_digit(it), it.is_uppercase(), it.is_lowercase()));
            (has_digit(code) && !code.contains(' ')).then(|| Vec::from_iter(classes))
        };
        let is_alike = |other: &Row| other.is_item() && shape(other).is_some_and(|it| Some(it) == shape(row));
        text.is_some_and(|text| text > 0 && row.has(text))
            && !row.holds(0, Content::Date)
            && above.last_chunk::<2>().is_some_and(|rows| rows.iter().all(is_alike))
    }

    /// A declared row is believed, unless it is one text that spans the columns or heads a group.
    fn is_declared_row(&self, table: &Table, row: &Row, later: &[Row], first_heading: &Row) -> bool {
        let is_lone_text = row.filled() <= 1 && !row.has_value() && table.has_some(Content::Number);
        let spans_columns = || overlapped(&table.columns, row.bounds).len() > 1;
        let is_statement = || table.compares_periods() && table.columns[0].path.is_empty();
        let heads = |next: &Row| next.filled() > 1 && self.heads_group(row, next, first_heading);
        // "Ceremony" is closed by "Ceremony subtotal".
        let name =
            |row: &Row| row.pieces.first().map_or(String::new(), |it| self.slice(it.span).to_lowercase());
        let names = |sum: &Row| name(sum).contains(&name(row)) && self.sum_label(sum).is_some();
        let is_summed = || later.iter().take(LONGEST_GROUP).take_while(|it| it.filled() > 1).any(names);
        !(is_lone_text
            && (spans_columns() || is_statement() || later.first().is_some_and(heads) || is_summed()))
    }
}

/// The fullest rows vote on what each column holds, since totals put their labels anywhere.
pub(super) fn settle_contents(table: &mut Table) {
    let fullest = table.rows.iter().map(Row::filled).max().unwrap_or(0);
    let mut votes = vec![[0_usize; 3]; table.columns.len()];
    for row in &table.rows {
        let weight = if 3 * row.filled() > 2 * fullest { 100 } else { 1 };
        let pieces = row.pieces.iter().filter(|piece| piece.content != Content::Mark);
        pieces.for_each(|piece| votes[piece.column][piece.content as usize] += weight);
    }
    for (column, [texts, numbers, dates]) in table.columns.iter_mut().zip(votes) {
        column.content = match () {
            () if numbers + dates == 0 || texts > numbers + dates => Content::Text,
            () if dates > numbers => Content::Date,
            () => Content::Number,
        };
    }
}

fn is_aligned_row(table: &Table, row: &Row, keys: &[usize], text: Option<usize>) -> bool {
    let (filled, width) = (row.filled(), table.columns.len());
    if keys.is_empty() {
        return 2 * filled > width;
    }
    let values = || row.values().filter(|piece| table.columns[piece.column].content.is_value());
    let has_numbers = table.has_some(Content::Number);
    let has_key =
        values().any(|it| keys.contains(&it.column) && (it.content == Content::Number || !has_numbers));
    // A row whose amount is "n/a" or blank is as full as the others.
    let has_all = (0..width).all(|at| row.all_in(at).next().is_some());
    let is_full = has_all || filled + 1 == width && values().count() > 1;
    let has_word_for_value = || !table.lists_goods() && table.has_piece(row, Content::Text, Content::Number);
    has_key || text.is_some_and(|text| row.has(text)) && (is_full || has_word_for_value())
}

/// Whether a line has the amount that the fuller row over it lacks.
fn completes(above: &Row, line: &Row, keys: &[usize]) -> bool {
    matches!(keys, [key] if above.is_item() && !above.has(*key) && line.filled() < above.filled())
}

/// A statement prints a day's date on the first of its rows alone.
fn carry_dates_down(table: &mut Table) {
    let money = table.column_as(RowBalance).or(table.column_as(RowDebit));
    if money.is_none() || table.columns[0].content != Content::Date {
        return;
    }
    let mut date = None;
    for row in table.rows.iter_mut().filter(|row| !row.is_heading()) {
        let own = row.pieces(0).next().copied();
        row.pieces.splice(..0, date.filter(|_| own.is_none() && row.is_item()));
        date = own.or(date);
    }
}
