//! Finds rows by their repeated shape, where the text has lost its columns: dates, words, and amounts last.

use std::collections::BTreeMap;

use fieldwright_core::document::Rect;
use fieldwright_core::vocabulary::{ConceptRole, Fit};
use fieldwright_core::words::{count_letters, has_digit, is_all_digits, is_digit};
use fieldwright_core::{FieldType, Span};
use fieldwright_values::{Token, TokenKind, joins_range};
use rust_decimal::Decimal;

use super::cells::is_day_and_month;
use super::{Column, Content, Origin, Piece, Row, RowRole, Table, Tables};
use crate::captions::{Head, Term};

const LONGEST_ROW: usize = 240;
const MOST_AMOUNTS: usize = 4;
/// A header stands at most so many lines over the first row, and a row's text goes on for so many under it.
const NEAR_LINES: usize = 8;

/// A label of a header, with what it says of its column.
type Label = (Option<ConceptRole>, Column);

/// How many values stand before a row's text, how many dates after it, and how many amounts.
type Counts = [usize; 3];

/// A line, cut into the values that open it, its words, and the values that close it.
#[derive(Default)]
struct Shape {
    line: usize,
    leading: Vec<Span>,
    text: Span,
    dates: Vec<Span>,
    amounts: Vec<Span>,
    /// The rest of its words, if its amount stands on the next line.
    wrapped: Option<Span>,
}

impl Tables<'_> {
    pub(super) fn find_repeated(&self) -> Vec<Table> {
        let mut dated = BTreeMap::<_, Vec<Shape>>::new();
        let mut tables = Vec::new();
        for line in (0..self.line_count()).filter(|line| self.declared_row(*line).is_none()) {
            tables.extend(self.under_run_on_header(line));
            if let Some(shape) = self.dated_shape(line) {
                let date = self.slice(*shape.leading.first().unwrap_or_else(|| &shape.dates[0]));
                let key = (shape.leading.is_empty(), self.period_in(date).is_some(), count_letters(date) > 0);
                dated.entry(key).or_default().push(shape);
            }
        }
        tables.extend(dated.into_values().filter_map(|shapes| self.of_dated(shapes)));
        tables
    }

    fn bare(&self, span: Span) -> Span {
        let text = self.slice(span);
        let start = text.len() - text.trim_start_matches([' ', '\t', '/', '|']).len();
        span.narrow(start..text.trim_end().len().max(start))
    }

    /// Takes the value off the end of a stretch, with its marks, if it is of the wanted sort.
    fn take_last(&self, rest: &mut Span, wanted: impl Fn(&Token, &str) -> bool) -> Option<Span> {
        let text = self.slice(*rest);
        let token = self.reader.scan(text).pop()?;
        let is_direction = |word: &str| word.len() <= 2 && self.direction_of(word).is_some();
        let is_mark = |word: &str| word == "." || is_direction(word) || self.reader.currency(word).is_some();
        let lead = text[..token.range.start].trim_end();
        let is_apart = lead.is_empty() || lead.len() < token.range.start || lead.ends_with('+');
        let is_last = text[token.range.end..].split_whitespace().all(is_mark);
        if !is_apart || !is_last || !wanted(&token, &text[token.range.clone()]) {
            return None;
        }
        let has_sign =
            matches!(lead.rsplit(' ').next(), Some("+" | "-")) && token.range.start - lead.len() <= 3;
        let is_signed = has_sign && matches!(token.kind, TokenKind::Number { .. });
        let start = if is_signed { lead.len() - 1 } else { token.range.start };
        let taken = rest.narrow(start..text.len());
        *rest = self.bare(rest.narrow(0..start));
        Some(taken)
    }

    /// Takes a date off the start of a stretch.
    fn take_first_date(&self, rest: &mut Span) -> Option<Span> {
        let text = self.slice(*rest);
        let word = text.split_whitespace().next()?;
        let token = self.reader.scan(text).into_iter().next().filter(|token| token.range.start == 0);
        let end = match token {
            _ if is_day_and_month(word) && word.len() > 3 => word.len(),
            Some(Token { kind: TokenKind::Date(_) | TokenKind::Time(_), range }) => range.end,
            _ => return None,
        };
        let taken = rest.narrow(0..end);
        *rest = self.bare(rest.narrow(end..text.len()));
        Some(taken)
    }

    fn dated_shape(&self, line: usize) -> Option<Shape> {
        let mut rest = Some(self.line(line)).filter(|span| span.len() <= LONGEST_ROW)?;
        let mut shape = Shape { line, ..Shape::default() };
        // A row may open with its number.
        let (first, others) = self.slice(rest).split_once(' ')?;
        let mut numbered = self.bare(rest.narrow(first.len()..first.len() + 1 + others.len()));
        let is_numbered = first.len() <= 4 && is_all_digits(first);
        shape.leading.extend(self.take_first_date(&mut rest));
        let may_follow_number = shape.leading.is_empty() && is_numbered;
        if let Some(date) = may_follow_number.then(|| self.take_first_date(&mut numbered)).flatten() {
            (shape.leading, rest) = (vec![date], numbered);
        }
        // "1 May to 31 May" opens a line about a period, and no row.
        let (word, after) = self.slice(rest).split_once(' ').unwrap_or_default();
        if count_letters(word) > 0 && joins_range(word) && after.starts_with(char::is_numeric) {
            return None;
        }
        shape.leading.extend(self.take_first_date(&mut rest));
        let last_mark = |span: Span| self.slice(span).chars().rfind(|letter| ".,".contains(*letter));
        while shape.amounts.len() < MOST_AMOUNTS {
            // Before "3.500,00", "05.12" is no amount.
            let mark = shape.amounts.first().and_then(|amount| last_mark(*amount));
            let is_money = |token: &Token, text: &str| match &token.kind {
                TokenKind::Number { value, mark: currency, .. } => {
                    currency.is_some() || value.scale() == 2 && !(mark == Some(',') && is_day_and_month(text))
                }
                _ => false,
            };
            let Some(mut amount) = self.take_last(&mut rest, is_money) else { break };
            // The thousands of "1 250,00" would else pass for the end of the text.
            let is_grouped =
                |at: Span| self.slice(at).find(|it| !is_digit(it)) == Some(3) && last_mark(at) == Some(',');
            let is_group = |_: &Token, text: &str| {
                text.trim_start_matches(['-', '+']).parse::<u16>().is_ok_and(|group| group < 1000)
            };
            while is_grouped(amount)
                && rest.end + 1 == amount.start
                && self.groups_by_spaces()
                && let Some(group) = self.take_last(&mut rest, is_group)
            {
                amount.start = group.start;
            }
            shape.amounts.insert(0, amount);
        }
        // "3 May Hotel Berlin" over "with breakfast 240.00" is one row.
        if shape.amounts.is_empty() && !shape.leading.is_empty() && line + 1 < self.line_count() {
            let mut next = self.line(line + 1);
            let is_rest = self.slice(next).starts_with(char::is_lowercase)
                && next.len() <= LONGEST_ROW
                && self.sum_label_in(next, false).is_none();
            let has_cents = |token: &Token, _: &str| matches!(token.kind, TokenKind::Number { value, .. } if value.scale() == 2);
            shape.amounts.extend(self.take_last(&mut next, has_cents).filter(|_| is_rest));
            shape.wrapped = Some(next).filter(|_| !shape.amounts.is_empty());
        }
        let is_date = |token: &Token, text: &str| {
            matches!(token.kind, TokenKind::Date(_)) || !shape.leading.is_empty() && is_day_and_month(text)
        };
        let dates: Vec<Span> = std::iter::from_fn(|| self.take_last(&mut rest, is_date)).take(2).collect();
        shape.dates = dates.into_iter().rev().collect();
        shape.text = rest;
        (!shape.amounts.is_empty() && shape.leading.len() + shape.dates.len() > 0).then_some(shape)
    }

    /// Whether no amount of the document has a dot between its thousands.
    fn groups_by_spaces(&self) -> bool {
        struct GroupsBySpaces(bool);
        let is_dotted = |text: &[u8]| matches!(text, [b'0'..=b'9', b'.', _, _, _, b',', b'0'..=b'9']);
        self.memo.get_or_init(|| GroupsBySpaces(!self.document.text.as_bytes().windows(7).any(is_dotted))).0
    }

    /// The table of a document's dated lines of one shape, unless the tables under headers hold them.
    fn of_dated(&self, shapes: Vec<Shape>) -> Option<Table> {
        let is_placed = |shape: &&Shape| {
            self.place_of(shape.amounts[shape.amounts.len() - 1]).is_some_and(|(table, row, piece)| {
                let (row, is_number) = (&table.rows[row], piece.content == Content::Number);
                is_number
                    && !row.is_heading()
                    && row.filled() > 2 - usize::from(shape.text.is_empty())
                    && row.values().any(|it| it.column < piece.column)
            })
        };
        let most = |count: fn(&Shape) -> usize| shapes.iter().map(count).max().unwrap_or(0);
        // A date that only some texts end in is a part of them.
        let dates = shapes.iter().map(|shape| shape.dates.len()).min().unwrap_or(0);
        let counts = [most(|shape| shape.leading.len()), dates, most(|shape| shape.amounts.len())];
        let header = (0..shapes[0].line).rev().take(NEAR_LINES).find(|line| {
            let known = self.labels_in(*line).iter().filter(|(role, _)| role.is_some()).count();
            known > 1 && self.columns_in(&(*line..line + 1)).is_some()
        });
        let mut table = self.of_shapes(&shapes, counts, header, true);
        // A row of no amount is a notice.
        let amount = table.columns.len() - 1;
        let is_notice = |row: &&mut Row| counts[2] == 1 && self.number_in(row, amount) == Some(Decimal::ZERO);
        table.rows.iter_mut().filter(is_notice).for_each(|row| row.role = RowRole::Heading);
        let items =
            || shapes.iter().zip(&table.rows).filter(|(_, row)| row.is_item()).map(|(shape, _)| shape);
        let placed = items().filter(is_placed).count();
        let enough = if placed == 0 && !table.header.is_empty() { 1 } else { 2 };
        (items().count() - placed >= enough).then_some(table)
    }

    /// The rows under a header whose labels stand one space apart: "Description Qty Price Amount".
    fn under_run_on_header(&self, line: usize) -> Option<Table> {
        let cell = Some(self.cells_of(line)).filter(|cells| cells.len() == 1)?.start;
        let [caption] = self.captions_in(cell) else { return None };
        let is_all_known = caption.unknown == 0 && caption.span.len() + 2 > self.text(cell).len();
        let labels = is_all_known.then(|| self.labels_in(line))?;
        let place_of = |wanted| labels.iter().position(|(role, _)| *role == Some(wanted));
        let text = place_of(ConceptRole::RowText)
            .filter(|at| *at <= 1 && place_of(ConceptRole::RowDate).is_none())?;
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
                amounts
                    .splice(..1, [first.narrow(0..count.len()), first.narrow(count.len() + 1..first.len())]);
            }
            let count = self.slice(rest).split_once(' ').filter(|(count, _)| text == 1 && has_digit(count));
            let leading = Vec::from_iter(count.map(|(count, _)| rest.narrow(0..count.len())));
            let text =
                self.bare(Span { start: leading.first().map_or(rest.start, |count| count.end), ..rest });
            (!amounts.is_empty()).then_some(Shape { line, leading, text, amounts, ..Shape::default() })
        };
        let mut shapes: Vec<Shape> = Vec::new();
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
        (!shapes.is_empty()).then(|| self.of_shapes(&shapes, [text, 0, numbers], Some(line), false))
    }

    /// The known labels of a line, from left to right.
    fn labels_in(&self, line: usize) -> Vec<Label> {
        let is_date = |(at, _): &(usize, Fit)| self.vocabulary.concepts[*at].types.contains(&FieldType::Date);
        let terms = self.cells_of(line).flat_map(|cell| self.terms_in(cell).map(move |term| (cell, term)));
        let labels = terms.map(|(cell, Term { entry, span, .. })| {
            let dates = entry.head == Some(Head::Date) || entry.concepts.iter().any(is_date);
            (self.role_of(entry).or(dates.then_some(ConceptRole::RowDate)), self.column_of_words(cell, *span))
        });
        labels.collect()
    }

    /// The columns that a header's labels give rows of one shape, and whether the last label is a balance's.
    fn columns_for(labels: Vec<Label>, counts: Counts, is_dated: bool) -> (Vec<Column>, bool) {
        use ConceptRole::{RowBalance, RowCredit, RowDate, RowDebit, RowText};
        let [leading, dates, amounts] = counts;
        let mut columns = vec![Column::default(); leading + 1 + dates + amounts];
        let mut others: Vec<Label> = labels.into_iter().filter(|it| it.0.is_some() || !is_dated).collect();
        let mut take =
            |role| others.extract_if(.., |it| it.0 == Some(role)).map(|it| it.1).collect::<Vec<_>>();
        let (of_dates, of_text) = (take(RowDate), take(RowText));
        of_text.iter().take(1).for_each(|label| columns[leading].take_words(label));
        let dated = (0..=leading + dates).filter(|at| *at != leading && of_dates.len() == leading + dates);
        dated.zip(&of_dates).for_each(|(at, label)| columns[at].take_words(label));
        if !is_dated && leading == 1 {
            columns[0] = others.remove(0).1;
        }
        // Where each row has an amount under "Debit" or under "Credit", nothing tells under which.
        let are_sides = |pair: &[Label]| pair.iter().all(|it| matches!(it.0, Some(RowDebit | RowCredit)));
        if let Some(at) = others.windows(2).position(are_sides).filter(|_| others.len() > amounts) {
            let (_, second) = others.remove(at + 1);
            others[at].1.take_words(&second);
        }
        let has_balance = others.last().is_some_and(|(role, _)| *role == Some(RowBalance));
        others.truncate(others.len() - usize::from(has_balance && amounts == 1 && others.len() > 1));
        let of_amounts = columns.iter_mut().rev().take(amounts).zip(others.iter().rev());
        of_amounts.for_each(|(column, (_, label))| column.take_words(label));
        (columns, has_balance)
    }

    fn of_shapes(&self, shapes: &[Shape], counts: Counts, header: Option<usize>, is_dated: bool) -> Table {
        let labels = header.map(|line| self.labels_in(line)).unwrap_or_default();
        let (columns, has_balance) = Self::columns_for(labels, counts, is_dated);
        let ([leading, dates, amounts], width) = (counts, columns.len());
        let lines = header.map_or(shapes[0].line..shapes[0].line, |line| line..line + 1);
        let mut table = self.table(Origin::Repeated, columns, lines);
        for (index, shape) in shapes.iter().enumerate() {
            let mut pieces = Vec::new();
            let mut add = |first: usize, spans: &[Span], content| {
                let piece = |(column, &span)| Piece { column, cell: self.cell_of(span), span, content };
                pieces.extend((first..).zip(spans).map(piece).filter(|piece| !piece.span.is_empty()));
            };
            let (in_text, own_dates) = shape.dates.split_at(shape.dates.len() - dates);
            let with_date = |date: &Span| Span { start: shape.text.start.min(in_text[0].start), ..*date };
            add(0, &shape.leading, if is_dated { Content::Date } else { Content::Number });
            add(leading, &[in_text.last().map_or(shape.text, with_date)], Content::Text);
            add(leading + 1, own_dates, Content::Date);
            // A balance may be printed for the last row of a day alone.
            let first_amount = width - if has_balance { amounts } else { shape.amounts.len() };
            add(first_amount, &shape.amounts, Content::Number);
            let next = shapes.get(index + 1).map(|next| next.line);
            let rest = (shape.line + 1..next.unwrap_or(self.line_count())).take(NEAR_LINES + 1);
            let end = rest.clone().find(|line| self.sum_label_in(self.line(*line), false).is_some());
            let end = end.or(next.filter(|_| rest.len() <= NEAR_LINES)).unwrap_or(shape.line + 1);
            let end = end.max(shape.line + 1 + usize::from(shape.wrapped.is_some()));
            let own =
                |line: usize| shape.wrapped.filter(|_| line == shape.line + 1).unwrap_or(self.line(line));
            (shape.line + 1..end).for_each(|line| add(leading, &[own(line)], Content::Text));
            let (lines, bounds) = (shape.line..end, Rect::default());
            table.rows.push(Row { role: RowRole::Item, pieces, lines, bounds });
            table.body.end = end;
        }
        self.give_roles(&mut table);
        table
    }
}
