//! Says what each column holds, and which lines are rows.

use fieldwright_core::vocabulary::ConceptRole;

use super::cells::letters;
use super::sums::SumLabel;
use super::{Content, Origin, Row, RowRole, Table, Tables};

impl Tables<'_> {
    pub(super) fn give_roles(&self, table: &mut Table) {
        settle_contents(table);
        let columns = &table.columns;
        let of_content = |content| (0..columns.len()).filter(move |at| columns[*at].content == content);
        let role = |at: &usize| table.columns[*at].role;
        let text =
            of_content(Content::Text).rfind(|at| role(at) == Some(ConceptRole::RowText)).or_else(|| {
                let length = |at: &usize| {
                    table
                        .rows
                        .iter()
                        .take(20)
                        .flat_map(|row| row.pieces(*at))
                        .map(|piece| letters(self.document.slice(piece.span)))
                        .sum::<usize>()
                };
                of_content(Content::Text).rev().max_by_key(length).filter(|at| length(at) > 0)
            });
        // A line with a value in a key column is a row, and not the rest of one.
        let amount = of_content(Content::Number)
            .rfind(|at| role(at) == Some(ConceptRole::RowAmount) && table.columns[*at].period.is_none());
        let keys: Vec<usize> =
            match amount.filter(|_| table.lists_goods() || table.origin == Origin::Repeated) {
                Some(amount) => vec![amount],
                None => (0..table.columns.len()).filter(|at| table.columns[*at].content.is_value()).collect(),
            };
        let mut rows = std::mem::take(&mut table.rows);
        let mut first_heading = None;
        for at in 0..rows.len() {
            let is_row = match table.origin {
                Origin::Declared => self.is_declared_row(
                    table,
                    &rows[at],
                    rows.get(at + 1),
                    first_heading.map_or(Some(&rows[at]), |first| rows.get(first)),
                ),
                Origin::Aligned => {
                    is_aligned_row(table, &rows[at], &keys, text)
                        && !(at > 0 && completes(&rows[at - 1], &rows[at], &keys))
                }
                Origin::Repeated => true,
            };
            // "Total: 44.00" has its value in the cell of its label.
            let has_digit = || {
                rows[at].pieces.iter().any(|piece| self.document.slice(piece.span).contains(char::is_numeric))
            };
            if !(is_row || has_digit() && self.sum_label(&rows[at]) >= Some(SumLabel::Plain)) {
                rows[at].role = RowRole::Heading;
                first_heading.get_or_insert(at);
            }
        }
        self.mark_sums(table, &mut rows, &keys, text);
        table.rows = if table.compares_periods() { rows } else { self.join_wrapped(rows, text) };
        carry_dates_down(table);
    }

    /// A declared row is believed, unless it is one text that spans the columns or heads a group.
    fn is_declared_row(
        &self,
        table: &Table,
        row: &Row,
        next: Option<&Row>,
        first_heading: Option<&Row>,
    ) -> bool {
        if row.filled() > 1
            || row.has_value()
            || table.columns.iter().all(|column| column.content != Content::Number)
        {
            return true;
        }
        let spans_columns = super::header::overlapped(&table.columns, row.bounds).len() > 1;
        let is_statement = table.compares_periods() && table.columns[0].path.is_empty();
        !(spans_columns
            || is_statement
            || next.is_some_and(|next| next.filled() > 1 && self.heads_group(row, next, first_heading)))
    }
}

/// The fullest rows vote on what each column holds, since totals put their labels anywhere.
fn settle_contents(table: &mut Table) {
    let fullest = table.rows.iter().map(Row::filled).max().unwrap_or(0);
    let mut votes = vec![[0_usize; 3]; table.columns.len()];
    for row in &table.rows {
        let weight = if 3 * row.filled() > 2 * fullest { 100 } else { 1 };
        row.pieces
            .iter()
            .filter(|piece| piece.content != Content::Mark)
            .for_each(|piece| votes[piece.column][piece.content as usize] += weight);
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
    let values = || {
        row.pieces
            .iter()
            .filter(|piece| piece.content.is_value() && table.columns[piece.column].content.is_value())
    };
    let has_text = text.is_some_and(|text| row.has(text));
    let has_numbers = table.columns.iter().any(|column| column.content == Content::Number);
    // A row whose amount is "n/a" or blank is as full as the others.
    let is_full = row.filled() == table.columns.len()
        || row.filled() + 1 == table.columns.len() && values().count() > 1;
    let has_word_for_value = !table.lists_goods()
        && keys
            .iter()
            .any(|key| table.columns[*key].content == Content::Number && row.holds(*key, Content::Text));
    match keys {
        [] => 2 * row.filled() > table.columns.len(),
        _ => {
            values().any(|piece| {
                keys.contains(&piece.column) && (piece.content == Content::Number || !has_numbers)
            }) || has_text
                && (is_full
                    || has_word_for_value
                    || keys.len() > 1 && row.filled() > 2 && values().count() > 0)
        }
    }
}

/// Whether a line has the amount that the fuller row over it lacks.
fn completes(above: &Row, line: &Row, keys: &[usize]) -> bool {
    matches!(keys, [key] if above.role == RowRole::Item && !above.has(*key) && line.filled() < above.filled())
}

/// A statement prints a day's date on the first of its rows alone.
fn carry_dates_down(table: &mut Table) {
    let is_statement = table
        .columns
        .iter()
        .any(|column| matches!(column.role, Some(ConceptRole::RowBalance | ConceptRole::RowDebit)));
    if !is_statement || table.columns[0].content != Content::Date {
        return;
    }
    let mut date = None;
    for row in table.rows.iter_mut().filter(|row| row.role != RowRole::Heading) {
        let own = row.pieces(0).next().copied();
        match own {
            None => row.pieces.splice(..0, date.filter(|_| row.role == RowRole::Item)).for_each(drop),
            own => date = own,
        }
    }
}
