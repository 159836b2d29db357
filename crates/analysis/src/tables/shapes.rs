//! Makes a table of rows that have one shape, where the text has lost its columns.

use super::sum_labels::SumLabel;
use super::{Column, Content, Origin, Piece, Row, Table, Tables};
use crate::captions::Head;
use crate::prelude::*;

pub(super) const LONGEST_ROW: usize = 240;

/// A header stands at most so many lines over the first row, and a row's text goes on for so many under it.
pub(super) const NEAR_LINES: usize = 8;

/// A label of a header, with what it says of its column.
pub(super) type RunOnLabel = (Option<ConceptRole>, Column);

/// How many values stand before a row's text, how many dates after it, and how many amounts.
type Counts = [usize; 3];

/// A row, cut into the values that open it, its words, and the values that close it.
#[derive(Default)]
pub(super) struct CutRow {
    pub line: usize,
    pub leading: Vec<Span>,
    pub text: Span,
    pub dates: Vec<Span>,
    pub amounts: Vec<Span>,
    /// Its words on each later line, down to that of its amounts.
    pub wrapped: Vec<Span>,
}

impl CutRow {
    pub fn next_line(&self) -> usize {
        self.line + 1 + self.wrapped.len()
    }
}

impl Tables<'_> {
    pub(super) fn find_repeated(&self) -> Vec<Table> {
        let lines = (0..self.line_count()).filter(|line| self.declared_row(*line).is_none());
        lines
            .filter_map(|line| self.under_run_on_header(line))
            .chain(self.find_dated())
            .chain(self.find_summed())
            .collect()
    }

    pub(super) fn is_carried(&self, shape: &CutRow) -> bool {
        self.sum_label_in(shape.text, false) == Some(SumLabel::Carried)
    }

    /// Whether a line has no digit, and the labels of several columns.
    pub(super) fn heads_columns(&self, line: usize) -> bool {
        !has_digit(self.line_text(line)) && self.has_column_labels(line)
    }

    pub(super) fn has_column_labels(&self, line: usize) -> bool {
        self.labels_in(line).iter().filter(|it| it.0.is_some()).count() > 1
    }

    /// The known labels of a line, from left to right.
    pub(super) fn labels_in(&self, line: usize) -> Vec<RunOnLabel> {
        let is_date = |(at, _): &(usize, Fit)| self.vocabulary.concepts[*at].types.contains(&FieldType::Date);
        let (mut labels, mut last) = (Vec::<RunOnLabel>::new(), None);
        let terms = self.cells_of(line).flat_map(|cell| self.terms_in(cell).map(move |it| (cell, it)));
        for (cell, term) in terms.filter(|(cell, _)| self.span(*cell).len() <= LONGEST_ROW) {
            let dates = term.entry.head == Some(Head::Date) || term.entry.concepts.iter().any(is_date);
            // One column holds the text, so the "Item" of a later "Item total" opens another's label. "Service Description" is one.
            let texts = labels.iter().filter(|it| it.0 == Some(RowText)).count();
            let opens =
                |role: ConceptRole| texts > 1 && role == RowText || self.role_of(term.entry) == Some(role);
            let opening = last.replace(term).filter(|it| self.role_of(it.entry).is_some_and(opens));
            let opening = opening
                .filter(|it| !dates && self.gap(it.span, term.span) == " " && self.are_one_label(it, term));
            labels.truncate(labels.len() - usize::from(opening.is_some()));
            let span = opening.unwrap_or(term).span.through(term.span);
            let role = self.role_of(term.entry).or(dates.then_some(RowDate));
            labels.push((role, self.column_of_words(cell, span)));
        }
        labels
    }

    /// The columns that a header's labels give rows of one shape, and whether the last label is a balance's.
    fn columns_for(labels: Vec<RunOnLabel>, counts: Counts, is_dated: bool) -> (Vec<Column>, bool) {
        let [leading, dates, amounts] = counts;
        let mut columns = vec![Column::default(); leading + 1 + dates + amounts];
        let mut others: Vec<RunOnLabel> =
            labels.into_iter().filter(|it| it.0.is_some() || !is_dated).collect();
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
        let are_sides =
            |pair: &[RunOnLabel]| pair.iter().all(|it| matches!(it.0, Some(RowDebit | RowCredit)));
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

    pub(super) fn of_shapes(
        &self,
        shapes: &[CutRow],
        counts: Counts,
        header: Option<usize>,
        is_dated: bool,
    ) -> Table {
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
            let (in_text, own_dates) = shape.dates.split_at(shape.dates.len().saturating_sub(dates));
            let with_date = |date: &Span| date.from(shape.text.start.min(in_text[0].start));
            add(0, &shape.leading, if is_dated { Content::Date } else { Content::Number });
            let text = in_text.last().filter(|_| shape.wrapped.is_empty()).map_or(shape.text, with_date);
            add(leading, &[text], Content::Text);
            add(leading + 1, own_dates, Content::Date);
            // A balance may be printed for the last row of a day alone.
            let first_amount =
                width - if has_balance && !self.is_carried(shape) { amounts } else { shape.amounts.len() };
            add(first_amount, &shape.amounts, Content::Number);
            let next = shapes.get(index + 1).map(|next| next.line);
            let after = shape.next_line();
            let rest = (after..next.unwrap_or(self.line_count())).take(NEAR_LINES + 1);
            let is_foot = |line: &usize| self.is_sum_or_balance(self.line(*line)) || self.is_page_foot(*line);
            // What stands before a header is the head of its page.
            let is_own = |_: &usize| {
                rest.len() <= NEAR_LINES
                    && !rest.clone().any(|line| header.is_some_and(|it| self.repeats(it, line)))
            };
            let foot =
                rest.clone().take_while(|line| !self.heads_columns(*line) || is_foot(line)).find(is_foot);
            let end = foot.or(next.filter(is_own)).filter(|_| !self.is_carried(shape)).unwrap_or(after);
            let texts = shape.wrapped.iter().copied().chain((after..end).map(|line| self.line(line)));
            texts.for_each(|text| add(leading, &[text], Content::Text));
            table.rows.push(Row::item(pieces, shape.line..end));
            table.body.end = end;
        }
        self.give_roles(&mut table);
        table
    }
}
