//! Rows that have a date and end in amounts, as a statement's bookings do. One may run over several lines.

use std::collections::BTreeMap;

use super::bookings::Bookings;
use super::shapes::{CutRow, NEAR_LINES};
use super::{Content, Direction, Row, RowRole, Table, Tables};
use crate::prelude::*;

/// In words.
const LONGEST_TITLE: usize = 5;

impl Tables<'_> {
    /// A table for each way in which the rows' dates are written and placed.
    pub(super) fn find_dated(&self) -> Vec<Table> {
        let mut by_form = BTreeMap::<_, Vec<CutRow>>::new();
        let (mut bookings, mut line) = (Bookings::default(), 0);
        while line < self.line_count() {
            line = if self.declared_row(line).is_some() { line + 1 } else { bookings.read(self, line) };
        }
        let Bookings { rows, sections, .. } = bookings;
        for shape in rows {
            let date = self.slice(*shape.leading.first().unwrap_or_else(|| &shape.dates[0]));
            let form = (shape.leading.is_empty(), self.period_in(date).is_some(), has_letter(date));
            by_form.entry((sections.partition_point(|it| *it < shape.line), form)).or_default().push(shape);
        }
        by_form.into_values().filter_map(|shapes| self.of_dated(shapes)).collect()
    }

    /// Gives a row the amounts of a line under it: the one that holds nothing else, or the first that ends in some.
    pub(super) fn close_on_later_line(&self, shape: &mut CutRow, is_date_between: bool) {
        let mut has_text = !shape.text.is_empty();
        let own = self.lines_after(shape.line).take(NEAR_LINES).map_while(|line| {
            let mut part = self.opening_of_row(line)?;
            // Only a second date may stand between a row's own and its text.
            let is_next_row = !part.leading.is_empty() && (has_text || !part.text.is_empty());
            self.take_end(&mut part, is_date_between);
            has_text |= has_letter(self.slice(part.text));
            let is_sum = !part.amounts.is_empty() && self.is_sum_or_balance(part.text);
            (!is_next_row && !is_sum).then_some(part)
        });
        let mut parts = Vec::from_iter(own);
        let has_amounts = |part: &CutRow| !part.amounts.is_empty();
        let bare = parts.iter().position(|part| has_amounts(part) && part.text.is_empty());
        let Some(last) = bare.or(parts.iter().position(has_amounts)) else { return };
        let CutRow { text, dates, amounts, .. } = parts.swap_remove(last);
        let whole = |part: &CutRow| if part.amounts.is_empty() { part.text } else { self.line(part.line) };
        let texts = parts[..last].iter().map(whole);
        // The year of "01 Apr." may have wrapped.
        let has_wrapped = |word: &&str| shape.text.is_empty() && is_year(word);
        let year = |text: Span| Some(first_word(self.slice(text))).filter(has_wrapped).map_or(0, str::len);
        let after_year = |text: Span| self.bare(text.skip(year(text)));
        (shape.wrapped, shape.dates, shape.amounts) =
            (texts.chain([text]).map(after_year).collect(), dates, amounts);
    }

    /// Whether a line that is taken for the rest of a row's text looks like a row: it ends in an amount that is signed
    /// as that of the `model` may be, or has a date first and an amount before an unknown mark.
    fn is_unread_row(&self, line: usize, model: Span) -> bool {
        let Some(CutRow { leading, mut text, .. }) = self.opening_of_row(line) else { return false };
        let (lead, word) = self.slice(text).rsplit_once(' ').unwrap_or_default();
        let is_mark = !leading.is_empty() && !has_digit(word);
        let is_marked = is_mark && self.take_last(&mut text.head(lead.len()), Token::has_cents).is_some();
        let letters = |amount: Span| count_letters(self.slice(amount));
        let is_alike = |amount: Span| self.shows_sign(amount) && letters(amount) == letters(model);
        let amount = self.take_last(&mut text, Token::has_cents);
        is_marked || amount.is_some_and(is_alike) && !self.is_sum_or_balance(text)
    }

    pub(super) fn has_one_unsigned(&self, row: &CutRow) -> bool {
        matches!(row.amounts[..], [amount] if !self.shows_sign(amount))
    }

    /// The one way in which a line of a few words says that the money under it goes.
    pub(super) fn side_titled(&self, line: usize) -> Option<Direction> {
        let (cell, text) = (self.cells_of(line).start, self.line_text(line));
        let is_title = self.is_alone(cell) && !has_digit(text) && count_words(text) <= LONGEST_TITLE;
        is_title.then(|| self.side_named(cell))?.map(|(side, _)| side)
    }

    /// The one way in which a title says that money goes, with the words that say so.
    pub fn side_named(&self, cell: usize) -> Option<(Direction, Span)> {
        let terms = self.terms_in(cell).filter(|it| it.span.len() > "out".len());
        let mut sides = terms.filter_map(|it| Some((self.direction_of(self.slice(it.span))?, it.span)));
        sides.next().filter(|first| sides.all(|it| it.0 == first.0))
    }

    pub(super) fn is_sum_or_balance(&self, text: Span) -> bool {
        self.sum_label_in(text, false).is_some() || self.is_balance(text)
    }

    pub(super) fn is_balance(&self, text: Span) -> bool {
        let first = self.captions_in(self.cell_of(text)).first();
        first.is_some_and(|it| it.unknown <= 1 && self.names(it, Carried))
    }

    /// Moves a word such as "Af" or "Bij" from the end of each text to its amount, if all have one and they differ.
    fn take_directions(&self, shapes: &mut [CutRow]) -> Option<()> {
        let mark = |shape: &CutRow| {
            let is_plain = shape.wrapped.is_empty() && shape.dates.is_empty();
            let (text, word) = self.slice(shape.text).rsplit_once(' ').filter(|_| is_plain)?;
            Some((self.direction_of(word)?, text.len()))
        };
        let marks: Vec<_> = shapes.iter().map(mark).collect::<Option<_>>()?;
        marks.iter().find(|it| it.0 != marks[0].0)?;
        for (shape, (_, end)) in shapes.iter_mut().zip(marks) {
            shape.amounts[0].start = shape.text.skip(end + 1).start;
            shape.text = shape.text.head(end);
        }
        Some(())
    }

    /// Whether, from row to row, the last amount moves by the one before it, as a balance does.
    fn ends_in_balance(&self, table: &Table) -> bool {
        let last = table.columns.len() - 1;
        let numbers = |row| self.number_in(row, last - 1).zip(self.number_in(row, last));
        let pairs = Vec::from_iter(table.items().filter_map(numbers));
        let moves = pairs.array_windows().filter(|[(amount, balance), (next_amount, next_balance)]| {
            [amount.abs(), next_amount.abs()].contains(&next_balance.saturating_sub(*balance).abs())
        });
        2 * moves.count() >= pairs.len().max(1)
    }

    /// The table of a document's dated rows of one form, unless the tables under headers hold them.
    fn of_dated(&self, mut shapes: Vec<CutRow>) -> Option<Table> {
        // Among amounts such as "31,86", a line that ends in "31.86" quotes a card's slip.
        let has = |shape: &CutRow, mark| {
            let mut marks = shape.amounts.iter().filter_map(|it| self.decimal_mark(*it)).peekable();
            marks.peek().is_none() || marks.any(|own| own == mark)
        };
        let is_usual =
            |mark: &char| 3 * shapes.iter().filter(|shape| has(shape, *mark)).count() > 2 * shapes.len();
        let usual = ['.', ','].into_iter().find(is_usual);
        shapes.retain(|shape| usual.is_none_or(|usual| has(shape, usual)));
        // Where most rows have an amount and a balance, a third is a rate that ends the text.
        let with =
            |amounts: Range<usize>| shapes.iter().filter(|it| amounts.contains(&it.amounts.len())).count();
        let is_usual = with(2..3) > with(3..usize::MAX).max(with(1..2) / 2);
        for shape in shapes
            .iter_mut()
            .filter(|it| is_usual && it.amounts.len() > 2 && it.wrapped.is_empty() && it.dates.is_empty())
        {
            let surplus = shape.amounts.len() - 2;
            shape.text.end = shape.amounts.drain(..surplus).next_back()?.end;
        }
        self.take_directions(&mut shapes);
        // The dates of two balances, or of a text that has wrapped, open no rows.
        let is_blank = |it: &CutRow| it.text.is_empty() && it.wrapped.iter().all(|it| it.is_empty());
        if shapes.iter().all(|it| self.is_balance(it.text))
            || shapes.iter().any(|it| is_blank(it) && !it.wrapped.is_empty()) && !shapes.iter().all(is_blank)
        {
            return None;
        }
        let is_placed = |shape: &&CutRow| {
            self.place_of(shape.amounts[shape.amounts.len() - 1]).is_some_and(|(table, row, piece)| {
                let (row, fewest) = (&table.rows[row], if shape.text.is_empty() { 2 } else { 3 });
                let is_last =
                    piece.content == Content::Number && row.values().any(|it| it.column < piece.column);
                is_last && !row.is_heading() && row.filled() >= fewest
            })
        };
        let most = |count: fn(&CutRow) -> usize| shapes.iter().map(count).max().unwrap_or(0);
        // A date that only some texts end in is a part of them.
        let booked = shapes.iter().filter(|shape| !self.is_carried(shape));
        let dates = booked.map(|shape| shape.dates.len()).min().unwrap_or(0);
        let counts = [most(|shape| shape.leading.len()), dates, most(|shape| shape.amounts.len())];
        let header = (0..shapes[0].line)
            .rev()
            .take(NEAR_LINES)
            .find(|line| self.has_column_labels(*line) && self.columns_in(&(*line..line + 1)).is_some());
        let mut table = self.of_shapes(&shapes, counts, header, true);
        let amount = table.columns.len() - 1;
        if counts[2] > 1 && table.columns[amount].role.is_none() && self.ends_in_balance(&table) {
            table.columns[amount].role = Some(RowBalance);
        }
        // A row of no amount is a notice.
        let is_notice = |row: &&mut Row| counts[2] == 1 && self.number_in(row, amount) == Some(Decimal::ZERO);
        table.rows.iter_mut().filter(is_notice).for_each(|row| row.role = RowRole::Heading);
        let rests = shapes.iter().zip(&table.rows).flat_map(|(it, row)| it.next_line()..row.lines.end);
        let after_balances = shapes.array_windows().filter(|[it, _]| self.is_carried(it));
        let rests =
            rests.chain(after_balances.flat_map(|[it, next]| (it.next_line()..next.line).take(NEAR_LINES)));
        let has_unread =
            rests.chain([table.body.end]).any(|line| self.is_unread_row(line, shapes[0].amounts[0]));
        // A row under another's date may as well be a part of that row.
        let shares_date = |it: &CutRow| it.leading.first().is_some_and(|date| self.line_at(*date) < it.line);
        // "Date No. Amount Date No. Amount" has two rows to a line.
        let is_doubled = |line: usize| {
            let words = Vec::from_iter(self.line_text(line).split(' '));
            words[..words.len() / 2] == words[words.len() / 2..] && self.heads_columns(line)
        };
        let has_two_to_a_line = (table.header.start..table.body.end).any(is_doubled);
        // "Withdrawals" between rows without signs turns those under it.
        let is_side =
            |line: usize| self.side_titled(line) == Some(Direction::Out) && self.heads_columns(line + 1);
        let is_turned = shapes.iter().all(|it| !self.shows_sign(it.amounts[0]))
            && (shapes[0].line..shapes[shapes.len() - 1].line).any(is_side);
        // In "Deposit 210 2671.93" the amount has no cents, and the balance is taken for it.
        let lacks_amount = |it: &CutRow| {
            is_usual && self.has_one_unsigned(it) && is_all_digits(last_word(self.slice(it.text)))
        };
        table.has_doubtful_line = shapes.iter().any(lacks_amount)
            || has_unread
            || is_turned
            || has_two_to_a_line
            || shapes.iter().any(shares_date);
        let items =
            || shapes.iter().zip(&table.rows).filter(|(_, row)| row.is_item()).map(|(shape, _)| shape);
        let placed = items().filter(is_placed).count();
        let enough = if placed == 0 && !table.header.is_empty() && counts[0] > 0 { 1 } else { 2 };
        (items().count() - placed >= enough).then_some(table)
    }
}
