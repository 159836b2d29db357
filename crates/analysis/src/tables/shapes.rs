//! Finds rows by their repeated shape, where the text has lost its columns: dates, words, and amounts last.

use std::collections::BTreeMap;

use fieldwright_core::Span;
use fieldwright_core::document::Rect;
use fieldwright_core::vocabulary::ConceptRole;
use fieldwright_values::{Token, TokenKind, joins_range};

use super::cells::{is_day_and_month, letters};
use super::{Column, Content, Origin, Piece, Row, RowRole, Table, Tables};
use crate::captions::Head;

const LONGEST_ROW: usize = 240;
const MOST_AMOUNTS: usize = 4;
/// A header stands at most so many lines over the first row, and a row's text goes on for so many under it.
const NEAR_LINES: usize = 8;

/// A label of a header, with what it says of its column.
type Label = (Option<ConceptRole>, Column);

/// A line, cut into the values that open it, its words, and the values that close it.
#[derive(Default)]
struct Shape {
    line: usize,
    leading: Vec<Span>,
    text: Span,
    dates: Vec<Span>,
    amounts: Vec<Span>,
}

impl Tables<'_> {
    pub(super) fn find_repeated(&self) -> Vec<Table> {
        let mut dated = BTreeMap::<_, Vec<Shape>>::new();
        let mut tables = Vec::new();
        for line in (0..self.document.lines.len()).filter(|line| self.declared_row(*line).is_none()) {
            tables.extend(self.under_run_on_header(line));
            if let Some(shape) = self.dated_shape(line) {
                let date = self.document.slice(*shape.leading.first().unwrap_or_else(|| &shape.dates[0]));
                let key = (shape.leading.is_empty(), self.period_in(date).is_some(), letters(date) > 0);
                dated.entry(key).or_default().push(shape);
            }
        }
        tables.extend(dated.into_values().filter_map(|shapes| self.of_dated(shapes)));
        tables
    }

    fn trimmed(&self, span: Span) -> Span {
        let text = self.document.slice(span);
        let start = text.len() - text.trim_start_matches([' ', '\t', '/', '|']).len();
        span.narrow(start..text.trim_end().len().max(start))
    }

    /// Takes the value off the end of a stretch, with its marks, if it is of the wanted sort.
    fn take_last(&self, rest: &mut Span, wanted: impl Fn(&Token, &str) -> bool) -> Option<Span> {
        let text = self.document.slice(*rest);
        let token = self.reader.scan(text).pop()?;
        let is_mark = |word: &str| {
            word == "."
                || word.len() <= 2 && self.direction_of(word).is_some()
                || self.reader.currency(word).is_some()
        };
        let lead = text[..token.range.start].trim_end();
        let is_apart = lead.is_empty() || lead.len() < token.range.start || lead.ends_with('+');
        if !is_apart
            || !text[token.range.end..].split_whitespace().all(is_mark)
            || !wanted(&token, &text[token.range.clone()])
        {
            return None;
        }
        let is_number = matches!(token.kind, TokenKind::Number { .. });
        let is_signed = is_number
            && matches!(lead.rsplit(' ').next(), Some("+" | "-"))
            && token.range.start - lead.len() <= 3;
        let start = if is_signed { lead.len() - 1 } else { token.range.start };
        let taken = rest.narrow(start..text.len());
        *rest = self.trimmed(rest.narrow(0..start));
        Some(taken)
    }

    /// Takes a date off the start of a stretch.
    fn take_first_date(&self, rest: &mut Span) -> Option<Span> {
        let text = self.document.slice(*rest);
        let word = text.split_whitespace().next()?;
        let token = self.reader.scan(text).into_iter().next().filter(|token| token.range.start == 0);
        let end = match token {
            _ if is_day_and_month(word) && word.len() > 3 => word.len(),
            Some(Token { kind: TokenKind::Date(_) | TokenKind::Time(_), range }) => range.end,
            _ => return None,
        };
        let taken = rest.narrow(0..end);
        *rest = self.trimmed(rest.narrow(end..text.len()));
        Some(taken)
    }

    fn dated_shape(&self, line: usize) -> Option<Shape> {
        let mut rest = Some(self.document.lines[line].span).filter(|span| span.len() <= LONGEST_ROW)?;
        let mut shape = Shape { line, ..Shape::default() };
        // A row may open with its number.
        let (first, others) = self.document.slice(rest).split_once(' ')?;
        let mut numbered = self.trimmed(rest.narrow(first.len()..first.len() + 1 + others.len()));
        let is_numbered = first.len() <= 4 && first.bytes().all(|byte| byte.is_ascii_digit());
        shape.leading.extend(self.take_first_date(&mut rest));
        if shape.leading.is_empty()
            && is_numbered
            && let Some(date) = self.take_first_date(&mut numbered)
        {
            (shape.leading, rest) = (vec![date], numbered);
        }
        // "1 May to 31 May" opens a line about a period, and no row.
        let second = self.document.slice(rest).split_once(' ');
        if second.is_some_and(|(word, after)| {
            letters(word) > 0 && joins_range(word) && after.starts_with(char::is_numeric)
        }) {
            return None;
        }
        shape.leading.extend(self.take_first_date(&mut rest));
        let last_mark = |span: Span| self.document.slice(span).chars().rfind(|letter| ".,".contains(*letter));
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
            let is_grouped = |amount: Span| {
                self.document
                    .slice(amount)
                    .find(|letter: char| !letter.is_ascii_digit())
                    .is_some_and(|digits| digits == 3)
                    && last_mark(amount) == Some(',')
            };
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
            let amount = self.place_of(shape.amounts[shape.amounts.len() - 1]);
            amount.is_some_and(|(table, row, piece)| {
                table.rows[row].role != RowRole::Heading
                    && piece.content == Content::Number
                    && table.rows[row]
                        .pieces
                        .iter()
                        .any(|other| other.column < piece.column && other.content.is_value())
                    && table.rows[row].filled() > 2
            })
        };
        let most = |count: fn(&Shape) -> usize| shapes.iter().map(count).max().unwrap_or(0);
        // A date that only some texts end in is a part of them.
        let dates = shapes.iter().map(|shape| shape.dates.len()).min().unwrap_or(0);
        let counts = [most(|shape| shape.leading.len()), dates, most(|shape| shape.amounts.len())];
        let over = (0..shapes[0].line).rev().take(NEAR_LINES);
        let header = over.map(|line| (line, self.labels_in(line))).find(|(line, labels)| {
            labels.iter().filter(|(role, _)| role.is_some()).count() > 1
                && self.columns_in(&(*line..line + 1)).is_some()
        });
        let mut table = self.of_shapes(&shapes, counts, header, true);
        // A row of no amount is a notice.
        let notices: Vec<bool> = table
            .rows
            .iter()
            .map(|row| {
                self.number_in(row, table.columns.len() - counts[2]).is_some_and(|amount| amount.is_zero())
                    && counts[2] == 1
            })
            .collect();
        table
            .rows
            .iter_mut()
            .zip(notices)
            .filter(|(_, is_notice)| *is_notice)
            .for_each(|(row, _)| row.role = RowRole::Heading);
        let items = || {
            shapes
                .iter()
                .zip(&table.rows)
                .filter(|(_, row)| row.role == RowRole::Item)
                .map(|(shape, _)| shape)
        };
        let placed = items().filter(is_placed).count();
        let enough = if placed == 0 && !table.header.is_empty() { 1 } else { 2 };
        (items().count() - placed >= enough).then_some(table)
    }

    /// The rows under a header whose labels stand one space apart: "Description Qty Price Amount".
    fn under_run_on_header(&self, line: usize) -> Option<Table> {
        let cell = Some(self.cells_of(line)).filter(|cells| cells.len() == 1)?.start;
        let [caption] = self.captions_in(cell) else { return None };
        let labels = (caption.unknown == 0 && caption.span.len() + 2 > self.text(cell).len())
            .then(|| self.labels_in(line))?;
        let text = labels
            .iter()
            .position(|(role, _)| *role == Some(ConceptRole::RowText))
            .filter(|text| *text <= 1)?;
        let numbers = Some(labels.len() - text - 1).filter(|count| {
            *count > 0 && labels.iter().all(|(role, _)| *role != Some(ConceptRole::RowDate))
        })?;
        let shape_of = |line: usize| {
            let mut rest = Some(self.document.lines[line].span).filter(|span| span.len() <= LONGEST_ROW)?;
            let is_number = |token: &Token, _: &str| {
                matches!(token.kind, TokenKind::Number { .. } | TokenKind::Percent(_))
            };
            let mut amounts: Vec<Span> =
                std::iter::from_fn(|| self.take_last(&mut rest, is_number)).take(numbers).collect();
            amounts.reverse();
            let count = self
                .document
                .slice(rest)
                .split_once(' ')
                .filter(|(count, _)| text == 1 && count.contains(|letter: char| letter.is_ascii_digit()));
            let leading = Vec::from_iter(count.map(|(count, _)| rest.narrow(0..count.len())));
            let text =
                self.trimmed(Span { start: leading.first().map_or(rest.start, |count| count.end), ..rest });
            (!amounts.is_empty()).then_some(Shape { line, leading, text, amounts, ..Shape::default() })
        };
        let mut shapes: Vec<Shape> = Vec::new();
        for next in self.on_page(line, line + 1..self.document.lines.len()) {
            if next > shapes.last().map_or(line, |last| last.line) + 3
                || self.text(self.cells_of(next).start) == self.text(cell)
            {
                break;
            }
            // The first line that lacks a number is a total, or the rest of a text.
            match shape_of(next) {
                Some(shape) if shape.amounts.len() == numbers => shapes.push(shape),
                Some(shape) if !shapes.is_empty() && self.is_sum_line(shape.text) => break,
                _ => {}
            }
        }
        (!shapes.is_empty()).then(|| self.of_shapes(&shapes, [text, 0, numbers], Some((line, labels)), false))
    }

    fn is_sum_line(&self, span: Span) -> bool {
        let captions = self.captions_in(self.cell_at(span.start)).iter().take(1);
        let mut concepts =
            captions.flat_map(|caption| self.terms_of(caption)).flat_map(|term| &term.entry.concepts);
        concepts.any(|(concept, _)| {
            [ConceptRole::Sum, ConceptRole::Carried].iter().any(|role| self.vocabulary.plays(*concept, *role))
        })
    }

    /// The known labels of a line, from left to right.
    fn labels_in(&self, line: usize) -> Vec<Label> {
        let captions = self.cells_of(line).flat_map(|cell| self.captions_in(cell));
        let terms =
            captions.flat_map(|caption| self.terms_of(caption).iter().map(|term| (caption.cell, term)));
        let is_date = |concept: usize| {
            self.vocabulary.concepts[concept].types.contains(&fieldwright_core::FieldType::Date)
        };
        let labels = terms.filter(|(_, term)| term.entry.is_term()).map(|(cell, term)| {
            let dates = term.entry.head == Some(Head::Date)
                || term.entry.concepts.iter().any(|(concept, _)| is_date(*concept));
            let role = self.role_of(term.entry).or(dates.then_some(ConceptRole::RowDate));
            (role, self.column_of_words(cell, term.span))
        });
        labels.collect()
    }

    fn of_shapes(
        &self,
        shapes: &[Shape],
        [leading, dates, amounts]: [usize; 3],
        header: Option<(usize, Vec<Label>)>,
        is_dated: bool,
    ) -> Table {
        use ConceptRole::{RowBalance, RowCredit, RowDebit, RowText};
        let width = leading + 1 + dates + amounts;
        let mut columns = vec![Column::default(); width];
        let (lines, labels) = header
            .map_or((shapes[0].line..shapes[0].line, Vec::new()), |(line, labels)| (line..line + 1, labels));
        let (of_dates, others): (Vec<_>, Vec<_>) = labels
            .into_iter()
            .filter(|(role, _)| role.is_some() || !is_dated)
            .partition(|(role, _)| *role == Some(ConceptRole::RowDate));
        let (of_text, mut others): (Vec<_>, Vec<_>) =
            others.into_iter().partition(|(role, _)| *role == Some(RowText));
        of_text.iter().take(1).for_each(|(_, label)| columns[leading].take_words(label));
        let date_columns = (0..leading)
            .chain(leading + 1..leading + 1 + dates)
            .filter(|_| of_dates.len() == leading + dates);
        date_columns.zip(&of_dates).for_each(|(at, (_, label))| columns[at].take_words(label));
        if !is_dated && leading == 1 {
            columns[0] = others.remove(0).1;
        }
        // Where each row has an amount under "Debit" or under "Credit", nothing tells under which.
        let is_sided = |label: &Label| matches!(label.0, Some(RowDebit | RowCredit));
        if let Some(at) =
            others.windows(2).position(|pair| pair.iter().all(is_sided)).filter(|_| others.len() > amounts)
        {
            let (_, second) = others.remove(at + 1);
            others[at].1.take_words(&second);
        }
        let has_balance = others.last().is_some_and(|(role, _)| *role == Some(RowBalance));
        others.truncate(others.len() - usize::from(has_balance && amounts == 1 && others.len() > 1));
        columns
            .iter_mut()
            .rev()
            .take(amounts)
            .zip(others.iter().rev())
            .for_each(|(column, (_, label))| column.take_words(label));
        let mut table = self.table(Origin::Repeated, columns, lines);
        for (index, shape) in shapes.iter().enumerate() {
            let (in_text, own_dates) = shape.dates.split_at(shape.dates.len() - dates);
            let text = in_text.last().map_or(shape.text, |last| Span {
                end: last.end,
                start: shape.text.start.min(in_text[0].start),
            });
            // A balance may be printed for the last row of a day alone.
            let first_amount = width - if has_balance { amounts } else { shape.amounts.len() };
            let typed = |content: Content| {
                move |(column, span): (usize, &Span)| Piece {
                    column,
                    cell: self.cell_at(span.start),
                    span: *span,
                    content,
                }
            };
            let mut pieces: Vec<Piece> = (0..)
                .zip(&shape.leading)
                .map(typed(if is_dated { Content::Date } else { Content::Number }))
                .collect();
            pieces.extend((!text.is_empty()).then(|| typed(Content::Text)((leading, &text))));
            pieces.extend((leading + 1..).zip(own_dates).map(typed(Content::Date)));
            pieces.extend((first_amount..).zip(&shape.amounts).map(typed(Content::Number)));
            let rest =
                shape.line + 1..shapes.get(index + 1).map_or(self.document.lines.len(), |next| next.line);
            let span_of = |line: usize| self.document.lines[line].span;
            let closing = rest.clone().take(NEAR_LINES + 1).find(|line| self.is_sum_line(span_of(*line)));
            let end = closing
                .or(Some(rest.end).filter(|_| rest.len() <= NEAR_LINES && index + 1 < shapes.len()))
                .unwrap_or(rest.start);
            pieces.extend((rest.start..end).map(|line| typed(Content::Text)((leading, &span_of(line)))));
            table.rows.push(Row {
                role: RowRole::Item,
                pieces,
                lines: shape.line..end,
                bounds: Rect::default(),
            });
            table.body.end = end;
        }
        self.give_roles(&mut table);
        table
    }
}
