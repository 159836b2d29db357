//! Recognises a table's header, and gives each column its path through the header's lines.

use std::ops::Range;

use fieldwright_core::Span;
use fieldwright_core::document::Rect;
use fieldwright_core::vocabulary::{ConceptRole, Fit, List};

use super::cells::letters;
use super::{Column, Content, Origin, Table, Tables};
use crate::captions::{Caption, Entry};
use crate::layout::drop_between;

const LONGEST_NAME: usize = 64;
/// The lines of one header stand at most this many heights apart.
const HEADER_GAP: f32 = 0.7;
const MOST_LEVELS: usize = 4;
/// The first values stand within this many lines under a header.
const FIRST_ROWS: usize = 5;

/// A header with words of several roles has the first: "VAT amount" heads the tax, "Item price" a price.
const ROLES: [ConceptRole; 10] = {
    use ConceptRole::*;
    [RowBalance, RowDebit, RowCredit, RowCount, RowPrice, Tax, RowAmount, RowDetail, RowText, RowUnit]
};

impl Tables<'_> {
    /// The header that begins at or near a band, as a table without rows.
    pub(super) fn header_at(&self, band: &Range<usize>, floor: usize) -> Option<Table> {
        let has_value = |cell: usize| self.text(cell).starts_with(':') || self.text(cell).contains(": ");
        // Without gaps in the lines under it either, the text has lost its columns.
        let is_run_on = self.bands_from(band.start).take(3).all(|band| self.cells_in(&band).len() == 1);
        if is_run_on
            || self.cells_in(band).len() == 1 && self.captions_in(self.cells_in(band).start).is_empty()
            || self.cells_in(band).any(has_value)
        {
            return None;
        }
        let mut columns = self.columns_in(band).filter(|columns| columns.len() > 1)?;
        let under = || {
            let mut last = band.clone();
            let close = self.bands_from(band.start).skip(1).take(MOST_LEVELS);
            close.map_while(move |lower| {
                let upper = std::mem::replace(&mut last, lower.clone());
                self.are_close(&upper, &lower).then(|| Some((self.columns_in(&lower)?, lower)))?
            })
        };
        // Of a header's lines, the one with the most labels gives the columns.
        if under().any(|(lower, band)| lower.len() > columns.len() && self.heads_numbers(&band)) {
            return None;
        }
        let mut lines = band.clone();
        for (lower, next) in under() {
            let spares_first = lower[0].bounds.left > columns[0].bounds.right;
            // One word under the first label goes on from it, unless it is a heading: "Item", "name".
            let is_heading = lower.len() == 1
                && !spares_first
                && self.document.slice(lower[0].path[0]).starts_with(char::is_uppercase);
            let is_wrapped = self.has_header_words(&next) && self.heads_numbers(band);
            let is_over_numbers = (spares_first || self.has_periods(band)) && self.heads_numbers(&next);
            if is_heading || !(is_wrapped || is_over_numbers) {
                break;
            }
            // A sign for each period belongs to them in order, even from a table of its own.
            if self.has_periods(band)
                && lower.len() <= columns.len()
                && lower.iter().all(|sign| self.content_of(sign.path[0]) == Content::Mark)
            {
                columns
                    .iter_mut()
                    .rev()
                    .zip(lower.iter().rev())
                    .for_each(|(column, sign)| column.take_words(sign));
            } else {
                lower.into_iter().for_each(|column| add_level(&mut columns, column));
            }
            lines.end = next.end;
        }
        for _ in 0..MOST_LEVELS {
            let Some(over) = (lines.start > floor).then(|| self.band(lines.start - 1)) else { break };
            let upper = self.columns_in(&over).filter(|_| self.are_close(&over, &self.band(lines.start)));
            if !upper.is_some_and(|upper| self.add_upper(&mut columns, upper, &over)) {
                break;
            }
            lines.start = over.start;
        }
        self.add_unheaded_first(&mut columns, &lines);
        let is_declared = self.declared_row(lines.end - 1).zip(self.declared_row(lines.end));
        let is_declared = is_declared.is_some_and(|(header, first)| header.table == first.table);
        Some(self.table(if is_declared { Origin::Declared } else { Origin::Aligned }, columns, lines))
    }

    /// A table without rows, whose columns get what their headers say.
    pub(super) fn table(&self, origin: Origin, mut columns: Vec<Column>, header: Range<usize>) -> Table {
        for column in &mut columns {
            column.path.sort_unstable();
            column.captions.sort_by_key(|caption| caption.span);
            let terms = column.captions.iter().flat_map(|caption| self.terms_of(caption));
            let roles: Vec<ConceptRole> = terms.filter_map(|term| self.role_of(term.entry)).collect();
            column.role = ROLES.into_iter().find(|role| roles.contains(role));
            column.period = self.period_over(column);
        }
        let over = header.start.checked_sub(1).map(|line| self.cells_of(line));
        let title = over.filter(|cells| cells.len() == 1).map(|cells| cells.start);
        Table { origin, title, columns, rows: Vec::new(), body: header.end..header.end, header }
    }

    pub(super) fn role_of(&self, entry: &Entry) -> Option<ConceptRole> {
        let sure = || entry.concepts.iter().filter(|(_, fit)| *fit < Fit::Vague);
        ROLES.into_iter().find(|role| sure().any(|(concept, _)| self.vocabulary.plays(*concept, *role)))
    }

    /// The columns of a band that holds labels and no values, from left to right.
    pub(super) fn columns_in(&self, band: &Range<usize>) -> Option<Vec<Column>> {
        let is_label = |cell: usize| {
            let text = self.text(cell);
            let digits = text.bytes().filter(u8::is_ascii_digit).count();
            let is_wordy = digits <= 1 && text.len() > digits
                || digits <= 4
                    && (letters(text) > digits || text.contains('%') && text.len() > 5)
                    && !text.contains(':')
                    && self.content_of(self.cell(cell).span) == Content::Text;
            text.len() <= LONGEST_NAME && is_wordy
                || self.cell(cell).bold && self.declared_row(band.start).is_some_and(|row| row.row == 0)
        };
        let mut others = self.cells_in(band).filter(|cell| !is_label(*cell)).peekable();
        if others.peek().is_some() && !(others.all(|cell| self.is_period(cell)) && self.has_periods(band)) {
            return None;
        }
        let mut columns = Vec::new();
        self.cells_in(band)
            .flat_map(|cell| self.split_header(cell))
            .for_each(|column| add_level(&mut columns, column));
        Some(columns)
    }

    fn are_close(&self, upper: &Range<usize>, lower: &Range<usize>) -> bool {
        let is_declared =
            self.declared_row(upper.start).is_some() && self.declared_row(lower.start).is_some();
        self.document.lines[upper.start].page == self.document.lines[lower.start].page
            && (is_declared || drop_between(self.bounds_of(upper), self.bounds_of(lower)) < HEADER_GAP)
    }

    /// The box of a band's first cell, which is one line high.
    pub(super) fn bounds_of(&self, band: &Range<usize>) -> Rect {
        self.cell(self.cells_in(band).start).bounds
    }

    /// Whether an amount or a count stands under one of a band's last cells.
    pub(super) fn heads_numbers(&self, band: &Range<usize>) -> bool {
        let lines = self.on_page(band.start, band.end..self.document.lines.len()).take(FIRST_ROWS);
        let cells = || self.cells_in(band).rev().take(FIRST_ROWS);
        let mut under = lines
            .flat_map(|line| cells().filter_map(move |cell| self.most_under(line, self.cell(cell).bounds)));
        under.any(|cell| self.content_of(self.cell(cell).span) == Content::Number && !self.is_period(cell))
    }

    /// Whether most of a band's cells are known labels, units, or in bold.
    pub(super) fn has_header_words(&self, band: &Range<usize>) -> bool {
        let is_header_word = |cell: &usize| {
            let text = self.text(*cell);
            self.cell(*cell).bold
                || self.captions_in(*cell).first().is_some_and(|caption| caption.unknown == 0)
                || text.starts_with(['(', '['])
                || text.split(' ').all(|word| {
                    letters(word) <= 1
                        || self.vocabulary.has(&[List::NeutralWords], word)
                        || self.reader.currency(word).is_some()
                })
        };
        let mut cells = self.cells_in(band);
        2 * cells.clone().filter(is_header_word).count() > cells.len() - usize::from(cells.len() > 2)
            && cells.all(|cell| self.text(cell).len() <= LONGEST_NAME / 2 && !self.text(cell).ends_with(':'))
    }

    /// Adds the line over a header to its columns, if it is a level of that header.
    fn add_upper(&self, columns: &mut Vec<Column>, upper: Vec<Column>, band: &Range<usize>) -> bool {
        if self.cells_in(band).any(|cell| self.text(cell).contains(':')) {
            return false;
        }
        // "Gas" and "Electricity" over "Usage, Cost, Usage, Cost" take equal shares, however they are aligned.
        let names: Vec<String> = columns.iter().map(|column| self.name_of(column)).collect();
        let repeats = |step: usize| {
            (step..names.len()).rev().take_while(|at| names[*at] == names[at - step]).count() + step
        };
        let spanning = (1..=MOST_LEVELS * 2).filter(|step| repeats(*step) >= 2 * step).find_map(|step| {
            let first = columns.len() - repeats(step) / step * step;
            let edge = first.checked_sub(1).map_or(f32::MIN, |before| columns[before].bounds.right);
            let groups = upper
                .iter()
                .filter(|group| group.bounds.left > edge || self.is_period(self.cell_at(group.path[0].start)))
                .count();
            let groups = groups.min((columns.len() - first) / step);
            (groups > 1 && (columns.len() - first).is_multiple_of(groups)).then_some((first, groups))
        });
        let is_over_first = upper.iter().any(|label| label.bounds.shared_width(columns[0].bounds) > 0.0);
        let is_over_none = upper.iter().all(|label| label.bounds.right < columns[0].bounds.left);
        let is_level = match upper.len() {
            1 => {
                is_over_none && upper[0].path[0].len() <= LONGEST_NAME / 3
                    || !is_over_none
                        && (names.iter().any(|name| self.period_in(name).is_some())
                            && upper[0].bounds.left > columns[0].bounds.left
                            || self.is_period(self.cells_in(band).start)
                                && self.content_of(upper[0].path[0]).is_value())
            }
            _ => {
                spanning.is_some() || !is_over_first || self.has_header_words(band) || self.has_periods(band)
            }
        };
        if !is_level {
            return false;
        }
        let (first, groups) = spanning.unwrap_or_default();
        let (own, shared) = upper.split_at(upper.len() - groups);
        for (share, group) in columns[first..].chunks_mut((names.len() - first) / groups.max(1)).zip(shared) {
            share.iter_mut().for_each(|column| column.take_words(group));
        }
        for label in own {
            let under = overlapped(columns, label.bounds);
            match under.len() {
                0 | 1 => add_level(columns, label.clone()),
                _ => columns[under].iter_mut().for_each(|column| column.take_words(label)),
            }
        }
        true
    }

    /// The labels of the rows often have no header: years stand over figures, and nothing over their names.
    fn add_unheaded_first(&self, columns: &mut Vec<Column>, header: &Range<usize>) {
        let has_periods = columns.iter().any(|column| self.period_over(column).is_some());
        let lines = self.on_page(header.start, header.end..self.document.lines.len()).take(FIRST_ROWS);
        let first = lines.map(|line| self.cells_of(line)).find(|cells| {
            let is_pushed =
                cells.len() > 1 && self.cell(cells.start + 1).bounds.shared_width(columns[0].bounds) > 0.0;
            let bounds = self.cell(cells.start).bounds;
            letters(self.text(cells.start)) > 2
                && (bounds.right < columns[0].bounds.left && is_pushed
                    || has_periods && bounds.left + 1.0 < columns[0].bounds.left
                    || self.period_in(&self.name_of(&columns[0])).is_some() && cells.len() > columns.len())
        });
        if let Some(cells) = first {
            let bounds = self.cell(cells.start).bounds;
            let bounds = Rect {
                right: bounds.right.min(columns[0].bounds.left),
                left: bounds.left.min(columns[0].bounds.left),
                ..bounds
            };
            columns.insert(0, Column { bounds, ..Column::default() });
        }
    }

    /// A cell's columns: several where the labels of neighbouring columns stand one space apart.
    fn split_header(&self, cell: usize) -> Vec<Column> {
        use ConceptRole::{RowAmount, RowCount, RowPrice, RowText, RowUnit};
        let Column { mut path, .. } = self.column_of_words(cell, self.cell(cell).span);
        if let ([caption], None) = (self.captions_in(cell), self.declared_row(self.line_of(cell))) {
            for pair in self.terms_of(caption).windows(2) {
                let between = self.document.slice(Span { start: pair[0].span.end, end: pair[1].span.start });
                // "Qty Price" is two columns; "Item price", "Price total" and "VAT amount" are one each.
                let is_boundary = match (self.role_of(pair[0].entry), self.role_of(pair[1].entry)) {
                    (Some(left), Some(right)) if left != right => match left {
                        RowText | RowUnit => right == RowCount,
                        RowCount | RowPrice => true,
                        _ => left != RowAmount && right != RowAmount,
                    },
                    _ => false,
                };
                if is_boundary && between.trim_matches('.') == " " {
                    let whole = path.pop().unwrap_or_default();
                    path.extend([
                        Span { end: pair[0].span.end, ..whole },
                        Span { start: pair[1].span.start, ..whole },
                    ]);
                }
            }
        }
        path.into_iter().map(|span| self.column_of_words(cell, span)).collect()
    }

    /// The column that a stretch of a cell heads.
    pub(super) fn column_of_words(&self, cell: usize, span: Span) -> Column {
        let part_of = |caption: &Caption| {
            if span.contains(caption.span) {
                return Some(caption.clone());
            }
            let terms = self.terms_of(caption);
            let first = terms.iter().position(|term| span.contains(term.span))?;
            let last = terms.iter().rposition(|term| span.contains(term.span))?;
            let indexes = caption.terms.start + first as u32..caption.terms.start + last as u32 + 1;
            Some(Caption { span, terms: indexes, unknown: terms[last].unknown_before, ..caption.clone() })
        };
        let captions = self.captions_in(cell).iter().filter_map(part_of).collect();
        Column { path: vec![span], captions, bounds: self.extent(cell, span), ..Column::default() }
    }
}

impl Column {
    pub(super) fn take_words(&mut self, other: &Column) {
        self.path.extend(&other.path);
        self.captions.extend_from_slice(&other.captions);
    }
}

/// The columns that share some width with a box.
pub(super) fn overlapped(columns: &[Column], bounds: Rect) -> Range<usize> {
    let start = columns.partition_point(|column| column.bounds.right <= bounds.left);
    start..start + columns[start..].iter().take_while(|column| column.bounds.left < bounds.right).count()
}

fn add_level(columns: &mut Vec<Column>, label: Column) {
    let under = overlapped(columns, label.bounds);
    if under.is_empty() {
        return columns.insert(under.start, label);
    }
    columns[under.start].take_words(&label);
    if under.len() == 1 {
        columns[under.start].bounds = columns[under.start].bounds.union(label.bounds);
    }
}
