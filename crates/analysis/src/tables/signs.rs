//! Which way money goes, where an amount's own sign does not say: `12,00 S`, or "Debit" in another column.

use super::periods::HEAD_LINES;
use super::shapes::NEAR_LINES;
use super::{Row, Table, Tables, sum_of};
use crate::prelude::*;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Direction {
    In,
    Out,
}

/// Among more amounts, some choice of signs too easily gives any sum.
const MOST_UNSIGNED: usize = 12;

/// Some rows, what they may change a balance by, and the figure that says so.
type Movement = (Range<usize>, Vec<Decimal>, Span);

/// A bit for each amount that is taken off, if only one such choice adds up to `change`.
fn only_signs(amounts: &[Decimal], change: Decimal) -> Option<u32> {
    let taken_off = sum_of(amounts.iter().copied()).checked_sub(change)? / Decimal::TWO;
    let sum = |outs: u32| sum_of(amounts.iter().zip(0..).filter(|it| outs >> it.1 & 1 == 1).map(|it| *it.0));
    let count = Some(amounts.len()).filter(|it| *it <= MOST_UNSIGNED)?;
    // A row of no amount goes either way.
    let is_plain = |outs: &u32| amounts.iter().zip(0..).all(|(it, at)| !it.is_zero() || outs >> at & 1 == 0);
    let mut choices = (0..1 << count).filter(|outs| sum(*outs) == taken_off).filter(is_plain);
    choices.next().filter(|_| choices.next().is_none())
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

    /// Which way a row's amount goes, if only one choice of signs leads from the balance before it to the next, or
    /// gives the totals under the table. Also gives the figure that shows it.
    pub fn direction_by_balance(&self, table: &Table, row: &Row, amount: usize) -> Option<(Direction, Span)> {
        let at = table.rows.partition_point(|other| other.lines.start < row.lines.start);
        let (rows, changes, place) = match table.column_as(RowBalance) {
            _ if self.may_be_owed() => None,
            Some(balance) => self.between_balances(table, at, balance),
            None => self.by_totals(table, amount),
        }?;
        let items = Vec::from_iter(table.rows[rows].iter().filter(|it| it.is_item()));
        let amounts: Vec<Decimal> =
            items.iter().map(|it| self.number_in(it, amount)).collect::<Option<_>>()?;
        let outs = changes.into_iter().find_map(|change| only_signs(&amounts, change))?;
        let own = items.iter().position(|it| it.lines == row.lines)?;
        Some((if outs >> own & 1 == 1 { Direction::Out } else { Direction::In }, place))
    }

    /// The rows from one running balance to the next. Before the first, any figure over the table may be the balance.
    fn between_balances(&self, table: &Table, at: usize, balance: usize) -> Option<Movement> {
        let stated = |at: usize| {
            let row = &table.rows[at];
            let (number, mark) = self.without_direction(row.pieces(balance).next()?.span);
            let size = self.number_of(number);
            let signed =
                mark.zip(size).map(|((way, _), it)| if way == Direction::Out { -it.abs() } else { it });
            Some((at, signed.or(self.number_in(row, balance))?))
        };
        let day = |row: &Row| self.period_in(self.slice(row.pieces(0).next()?.span));
        let is_newest_first = day(table.items().next()?) > day(table.items().next_back()?);
        let over = |end: usize| (0..end).rev().take(MOST_UNSIGNED).find_map(stated);
        let under = |start: usize| (start..table.rows.len()).take(MOST_UNSIGNED).find_map(stated);
        let ((last, after), before) =
            if is_newest_first { (over(at + 1)?, under(at + 1)) } else { (under(at)?, over(at)) };
        let rows = match is_newest_first {
            true => last..before.map_or(table.rows.len(), |it| it.0),
            false => before.map_or(0, |it| it.0 + 1)..last + 1,
        };
        (rows.len() <= MOST_UNSIGNED).then_some(())?;
        let from_head = || {
            let amounts = self.memo.get_or_init(|| self.all_values(&self.lexicon.any_amount));
            let head = amounts.iter().take_while(|it| self.line_of(it.cell) < table.rows[0].lines.start);
            // For several rows, some other figure too easily fits.
            let head = head.filter(|it| {
                rows.len() == 1
                    || self
                        .line_mates(it.cell)
                        .flat_map(|cell| self.terms_in(cell))
                        .any(|term| self.labels_as(term.entry, BroughtForward))
            });
            Vec::from_iter(
                head.filter_map(|mention| mention.decimal())
                    .chain((rows.len() == 1).then_some(Decimal::ZERO)),
            )
        };
        let changes =
            before.map_or_else(from_head, |it| vec![it.1]).into_iter().map(|it| after.saturating_sub(it));
        Some((rows, changes.collect(), table.rows[last].pieces(balance).next()?.span))
    }

    /// Under "Debit Credit", a line after the rows has the total of each, and the two make up all the amounts.
    fn by_totals(&self, table: &Table, amount: usize) -> Option<Movement> {
        let first = table.columns[amount].path.iter().find_map(|it| self.direction_of(self.slice(*it)))?;
        table.items().nth(MOST_UNSIGNED).is_none().then_some(())?;
        let all = sum_of(table.items().filter_map(|it| self.number_in(it, amount)));
        self.lines_after(table.items().next_back()?.lines.start).take(NEAR_LINES).find_map(|line| {
            let mut amounts =
                self.cells_of(line).flat_map(|cell| self.amounts_in(cell)).filter(|it| self.is_priced(it));
            let (one, other) = (amounts.next()?, amounts.next()?);
            // Totals with labels of their own may stand in any order.
            (!has_word(self.gap(one.span, other.span))).then_some(())?;
            let (left, right) = one
                .decimal()
                .zip(other.decimal())
                .map(|it| (it.0.abs(), it.1.abs()))
                .filter(|it| it.0.checked_add(it.1) == Some(all))?;
            let change =
                if first == Direction::In { left.checked_sub(right) } else { right.checked_sub(left) }?;
            Some((0..table.rows.len(), vec![change], one.span.through(other.span)))
        })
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
