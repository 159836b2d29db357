//! Which way money goes, where an amount's own sign does not say: `12,00 S`, or "Debit" in another column.

use fieldwright_core::Span;
use fieldwright_core::vocabulary::List;
use fieldwright_core::words::fold;
use rust_decimal::Decimal;

use super::{Row, RowRole, Table, Tables};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Direction {
    In,
    Out,
}

impl Tables<'_> {
    /// The direction that a mark or a word says.
    pub fn direction_of(&self, text: &str) -> Option<Direction> {
        let is_in = |list| text.len() <= 40 && self.vocabulary.has(&[list], &fold(text));
        match text {
            "-" | "−" | "–" => Some(Direction::Out),
            "+" => Some(Direction::In),
            _ if is_in(List::MoneyOutWords) => Some(Direction::Out),
            _ => is_in(List::MoneyInWords).then_some(Direction::In),
        }
    }

    /// An amount without the mark before or after it, and that mark.
    pub fn without_direction(&self, span: Span) -> (Span, Option<(Direction, Span)>) {
        let text = self.document.slice(span);
        let marked = |mark: std::ops::Range<usize>, rest: std::ops::Range<usize>| {
            let direction = self.direction_of(text[mark.clone()].trim())?;
            Some((span.narrow(rest), Some((direction, span.narrow(mark)))))
        };
        let end = text.trim_end_matches(|letter: char| letter.is_ascii_alphabetic() || letter == '+').len();
        let after = marked(end..text.len(), 0..text[..end].trim_end().len());
        let before = || {
            text.find(' ')
                .and_then(|space| marked(0..space, text.len() - text[space..].trim_start().len()..text.len()))
        };
        after.or_else(before).unwrap_or((span, None))
    }

    /// The direction that a row states in a column that holds nothing else.
    pub fn direction_in(&self, row: &Row, column: usize) -> Option<(Direction, Span)> {
        let mut pieces = row.pieces.iter().filter(|piece| piece.column == column);
        pieces.find_map(|piece| Some((self.direction_of(self.document.slice(piece.span))?, piece.span)))
    }

    /// Which way a row's amount moves its balance: from that of the row before, or from a figure over the table.
    pub fn direction_by_balance(
        &self,
        table: &Table,
        row: &Row,
        [amount, balance]: [usize; 2],
    ) -> Option<(Direction, Span)> {
        let (moved, after, place) =
            (self.number_in(row, amount)?, self.number_in(row, balance)?, row.pieces(balance).next()?.span);
        let dates =
            |row: &Row| row.pieces(0).next().and_then(|date| self.period_in(self.document.slice(date.span)));
        let at = table.rows.partition_point(|other| other.lines.start < row.lines.start);
        let is_newest_first =
            dates(table.items().next()?) > dates(table.rows.iter().rfind(|row| row.role == RowRole::Item)?);
        let earlier = if is_newest_first { table.rows.get(at + 1) } else { table.rows[..at].last() };
        let direction = |before: Decimal| match before {
            _ if before == after.saturating_sub(moved) => Some(Direction::In),
            _ => (before == after.saturating_add(moved)).then_some(Direction::Out),
        };
        let direction = match earlier.and_then(|earlier| self.number_in(earlier, balance)) {
            Some(before) => direction(before),
            None => {
                let head = self
                    .all_values(&self.lexicon.any_amount)
                    .into_iter()
                    .filter(|mention| self.line_of(mention.cell) < table.header.start);
                head.filter_map(|mention| mention.decimal()).chain([Decimal::ZERO]).find_map(direction)
            }
        };
        Some((direction?, place))
    }

    /// The column in which every item says which way its money goes.
    pub fn sign_column(&self, table: &Table) -> Option<usize> {
        (0..table.columns.len()).find(|column| {
            let stated = || table.items().map(|row| self.direction_in(row, *column));
            // A column of dashes is an empty one, and a column of "C" or "D" alone may hold grades.
            let says = |wanted| stated().flatten().any(|(direction, _)| direction == wanted);
            let is_spelt = || stated().flatten().all(|(_, span)| span.len() > 3);
            stated().all(|direction| direction.is_some())
                && (says(Direction::In) && says(Direction::Out) || is_spelt())
        })
    }

    /// Whether some amount of the document is followed by "DR".
    pub fn marks_debits(&self) -> bool {
        struct MarksDebits(bool);
        let is_marked = |text: &[u8]| {
            matches!(text, [b'0'..=b'9', b' ', b'D', b'R' | b'r'] | [_, b'0'..=b'9', b'D', b'R' | b'r'])
        };
        self.memo.get_or_init(|| MarksDebits(self.document.text.as_bytes().windows(4).any(is_marked))).0
    }
}
