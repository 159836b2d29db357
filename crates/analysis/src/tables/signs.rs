//! Which way money goes, where an amount's own sign does not say: `12,00 S`, or "Debit" in another column.

use super::periods::HEAD_LINES;
use super::{Row, Table, Tables};
use crate::prelude::*;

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
            "+" => Some(Direction::In),
            _ if text.strip_prefix(is_dash) == Some("") => Some(Direction::Out),
            _ if is_in(MoneyOutWords) => Some(Direction::Out),
            _ => is_in(MoneyInWords).then_some(Direction::In),
        }
    }

    /// An amount without the mark before or after it, and that mark.
    pub fn without_direction(&self, span: Span) -> (Span, Option<(Direction, Span)>) {
        let text = self.slice(span);
        let marked = |mark: Range<usize>, rest: Range<usize>| {
            let direction = self.direction_of(text[mark.clone()].trim())?;
            Some((span.narrow(rest), Some((direction, span.narrow(mark)))))
        };
        let end = text.trim_end_matches(|letter: char| letter.is_ascii_alphabetic() || letter == '+').len();
        let end = text.strip_suffix(" -").map_or(end, str::len);
        let after = marked(end..text.len(), 0..text[..end].trim_end().len());
        let before = || {
            let (mark, rest) = text.split_once(' ')?;
            marked(0..mark.len(), text.len() - rest.trim_start().len()..text.len())
        };
        after.or_else(before).unwrap_or((span, None))
    }

    /// Whether an amount has a sign, brackets or a mark such as "CR".
    pub fn shows_sign(&self, amount: Span) -> bool {
        self.slice(amount).contains(|it| is_dash(it) || "+(".contains(it))
            || self.without_direction(amount).1.is_some()
    }

    /// The direction that a row states in a column that holds nothing else.
    pub fn direction_in(&self, row: &Row, column: usize) -> Option<(Direction, Span)> {
        row.all_in(column).find_map(|piece| Some((self.direction_of(self.slice(piece.span))?, piece.span)))
    }

    /// Which way a row's amount moves its balance: from that of the row before, or from a figure over the table.
    pub fn direction_by_balance(&self, table: &Table, row: &Row, amount: usize) -> Option<(Direction, Span)> {
        let balance = table.column_as(RowBalance).filter(|_| !self.may_be_owed())?;
        let stated = |row: &Row| {
            let (number, mark) = self.without_direction(row.pieces(balance).next()?.span);
            let size = self.number_of(number);
            let signed =
                mark.zip(size).map(|((way, _), it)| if way == Direction::Out { -it.abs() } else { it });
            signed.or(self.number_in(row, balance))
        };
        let (moved, after) = (self.number_in(row, amount)?, stated(row)?);
        let day = |row: &Row| self.period_in(self.slice(row.pieces(0).next()?.span));
        let at = table.rows.partition_point(|other| other.lines.start < row.lines.start);
        let is_newest_first = day(table.items().next()?) > day(table.items().next_back()?);
        let earlier = if is_newest_first { table.rows.get(at + 1) } else { table.rows[..at].last() };
        let direction = |before: Decimal| match before {
            _ if before == after.saturating_sub(moved) => Some(Direction::In),
            _ => (before == after.saturating_add(moved)).then_some(Direction::Out),
        };
        let from_head = || {
            let amounts = self.memo.get_or_init(|| self.all_values(&self.lexicon.any_amount));
            let head =
                amounts.iter().filter(|mention| self.line_of(mention.cell) < table.rows[0].lines.start);
            head.filter_map(|mention| mention.decimal()).chain([Decimal::ZERO]).find_map(direction)
        };
        let before = earlier.and_then(stated);
        Some((before.map_or_else(from_head, direction)?, row.pieces(balance).next()?.span))
    }

    /// The lines that name a balance brought or carried forward, in order.
    pub fn balance_lines(&self) -> Vec<usize> {
        let mut lines =
            Vec::from_iter(self.captions().iter().filter(|it| self.names(it, Carried)).map(|it| it.line));
        lines.dedup();
        lines
    }

    /// Whether the document's head says that its balance is a debt, which grows as money goes out.
    pub fn may_be_owed(&self) -> bool {
        let mut head = (0..self.line_count().min(HEAD_LINES)).map(|line| self.line_text(line));
        self.memo.holds("may be owed", || head.any(|line| self.phrases(DebtWords).is_in(line)))
    }

    /// The column in which most items say which way its money goes.
    pub fn sign_column(&self, table: &Table) -> Option<usize> {
        (0..table.columns.len()).find(|column| {
            let stated = || table.items().map(|row| self.direction_in(row, *column));
            // A column of dashes is an empty one, and a column of "C" or "D" alone may hold grades.
            let says = |wanted| stated().flatten().any(|(direction, _)| direction == wanted);
            let is_spelt = || stated().flatten().all(|(_, span)| span.len() > 3);
            let (saying, all) = (stated().flatten().count(), stated().count());
            2 * saying > all && says(Direction::In) && says(Direction::Out) && (saying == all || is_spelt())
                || saying == all && is_spelt()
        })
    }

    /// Whether a mark only says that an amount is no debit. Where none is marked "DR", "CR" lessens what is owed, as the reader takes it.
    pub fn states_side(&self, mark: Span) -> bool {
        !self.slice(mark).eq_ignore_ascii_case("cr") || self.marks_debits()
    }

    /// Whether some amount of the document is followed by "DR", as those of "12 Dr Quill Road" and "45.00 Dr Shah" are not.
    fn marks_debits(&self) -> bool {
        let text = &self.document.text;
        let follows_amount = |at: usize| ends_in_cents(text[..at].trim_end_matches(' '));
        let is_title = |rest: &str| {
            rest[2..].starts_with(char::is_alphabetic) || rest.strip_prefix("Dr ").is_some_and(opens_upper)
        };
        let is_mark = |(at, _): (usize, &str)| follows_amount(at) && !is_title(&text[at..]);
        self.memo
            .holds("marks debits", || text.match_indices("DR").chain(text.match_indices("Dr")).any(is_mark))
    }
}
