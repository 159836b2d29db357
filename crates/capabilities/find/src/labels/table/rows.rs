//! Groups the lines under a header into rows, across wrapped cells and page breaks.

use fieldwright_analysis::layout::{drop_between, share_row};
use fieldwright_analysis::mentions::is_typed;
use fieldwright_core::document::Rect;
use fieldwright_core::vocabulary::ConceptRole;
use fieldwright_core::{Field, FieldType, Span};
use rust_decimal::Decimal;

use super::header::Header;
use crate::labels::Search;

/// A gap of this many heights ends a row's wrapped text; a larger one ends the table on its page.
const ROW_GAP: f32 = 0.95;
const TABLE_GAP: f32 = 5.0;

/// A stretch of a cell, in a column.
#[derive(Clone, Copy, Debug)]
pub(super) struct Piece {
    pub column: usize,
    pub cell: usize,
    pub span: Span,
}

#[derive(Clone, Debug)]
pub(super) struct Row {
    pub pieces: Vec<Piece>,
    pub bounds: Rect,
}

impl Row {
    /// What a column holds, from the top down.
    pub fn pieces(&self, column: usize) -> impl Iterator<Item = (usize, Span)> {
        self.pieces.iter().filter(move |piece| piece.column == column).map(|piece| (piece.cell, piece.span))
    }

    pub fn number(&self, search: &Search, column: usize) -> Option<Decimal> {
        self.pieces(column).find_map(|(cell, span)| {
            search.values_in(cell, span, &search.lexicon.any_amount).first()?.decimal()
        })
    }

    pub fn has(&self, column: usize) -> bool {
        self.pieces(column).next().is_some()
    }

    fn absorb(&mut self, other: Row) {
        self.pieces.extend(other.pieces);
        self.pieces.sort_by_key(|piece| piece.span.start);
        self.bounds = self.bounds.union(other.bounds);
    }
}

/// The rows of a table and of its continuations, and the line after the last.
pub(super) fn read(search: &Search, first: &Header, members: &[&Field]) -> (Vec<Row>, usize) {
    let mut rows = Vec::new();
    let mut repeated: Option<Header> = None;
    loop {
        let header = repeated.as_ref().unwrap_or(first);
        let table = Table::new(search, header, members);
        let (end, is_closed) = table.read_page(header.end, &mut rows);
        let is_same = |other: &Header| {
            other.columns_of_members == first.columns_of_members && other.width() == first.width()
        };
        // A running total at the foot of a page does not close the table if the header comes again.
        let page = search.document.lines[end - 1].page;
        let later = (end..search.document.lines.len())
            .take_while(|line| search.document.lines[*line].page <= page + 1)
            .take(120);
        let mut headers = later
            .filter(|line| search.cells_of(*line).len() > 1)
            .filter_map(|line| Header::at(search, line, members));
        match headers.find(is_same).filter(|_| !rows.is_empty() && search.later_records().is_empty()) {
            Some(next) => repeated = Some(next),
            None if is_closed || rows.is_empty() => return (rows, end),
            None => {
                let end = table.read_unheaded_pages(end, &mut rows);
                return (rows, end);
            }
        }
    }
}

pub(super) struct Table<'a> {
    pub search: &'a Search<'a>,
    pub header: &'a Header,
    /// The columns of typed members; a line with a value in the first is a row.
    pub typed: Vec<(usize, &'a Field)>,
    /// The column whose text may wrap.
    pub text: Option<usize>,
    /// Where the first row's text starts.
    pub text_left: std::cell::Cell<Option<f32>>,
}

impl<'a> Table<'a> {
    fn new(search: &'a Search<'a>, header: &'a Header, members: &[&'a Field]) -> Self {
        let placed = || {
            members
                .iter()
                .zip(&header.columns_of_members)
                .filter_map(|(member, column)| Some(((*column)?, *member)))
        };
        let is_text = |member: &Field| !is_typed(member) || member.kind == FieldType::String;
        let mut typed: Vec<(usize, &Field)> = placed().filter(|(_, member)| !is_text(member)).collect();
        typed.sort_by_key(|(column, member)| {
            (!search.contract.plays(member, ConceptRole::RowAmount), usize::MAX - column)
        });
        let texts = placed().filter(|(_, member)| is_text(member));
        let text = texts
            .min_by_key(|(column, member)| (!search.contract.plays(member, ConceptRole::RowText), *column));
        Self {
            search,
            header,
            typed,
            text: text.map(|(column, _)| column),
            text_left: std::cell::Cell::new(None),
        }
    }

    /// Reads from a line to the end of its page. Gives the line after, and whether a total closed the table.
    fn read_page(&self, from: usize, rows: &mut Vec<Row>) -> (usize, bool) {
        let (search, first_row) = (self.search, rows.len());
        let mut last = search.cell(search.cells_of(from - 1).start).bounds;
        let mut loose: Vec<Row> = Vec::new();
        let mut end = from;
        let (mut is_closed, mut is_centred) = (false, false);
        let page = search.document.lines.get(from).map(|line| line.page);
        while search.document.lines.get(end).is_some_and(|line| Some(line.page) == page) {
            let (mut row, mut next) = (self.row_of(end), end + 1);
            // Cells on slightly different baselines are one line of the table.
            while search.on_page(end, next..search.document.lines.len()).next().is_some() && next < end + 4 {
                let other = self.row_of(next);
                if !share_row(row.bounds, other.bounds)
                    || other.pieces.iter().any(|piece| {
                        row.has(piece.column) && self.is_typed(piece.column) && self.is_row(&row)
                    })
                {
                    break;
                }
                row.absorb(other);
                next += 1;
            }
            is_closed =
                self.is_total(&row) || rows.len() > first_row && self.stands_apart(&row, &rows[first_row..]);
            // Only a blank line tells rows of text from what follows them.
            is_closed |= self.typed.is_empty()
                && rows.len() > first_row + 1
                && drop_between(last, row.bounds)
                    > 0.6 + drop_between(rows[first_row].bounds, rows[first_row + 1].bounds).max(0.3);
            if is_closed && rows.len() > first_row
                || drop_between(last, row.bounds) > TABLE_GAP && rows.len() > first_row
            {
                break;
            }
            if rows.len() == first_row && end > from + 8
                || end > from && search.heads_items(end) && rows.len() > first_row
            {
                break;
            }
            (last, end) = (row.bounds, next);
            if is_closed
                || !row
                    .pieces
                    .iter()
                    .any(|piece| search.document.slice(piece.span).contains(char::is_alphanumeric))
            {
                continue;
            }
            if self.is_row(&row) {
                if rows.len() == first_row {
                    let is_tight =
                        |over: &Row| row.bounds.top - over.bounds.bottom < 0.3 * over.bounds.height();
                    is_centred = loose
                        .last()
                        .is_some_and(|over| is_tight(over) && self.text.is_some_and(|text| over.has(text)));
                }
                self.share_out(
                    std::mem::take(&mut loose),
                    rows[first_row..].last_mut(),
                    Some(&mut row),
                    is_centred,
                );
                rows.push(row);
            } else {
                loose.push(row);
            }
        }
        self.share_out(loose, rows[first_row..].last_mut(), None, is_centred);
        (end, is_closed)
    }

    /// Goes on over the following pages for as long as each opens with rows that fit the columns.
    fn read_unheaded_pages(&self, mut end: usize, rows: &mut Vec<Row>) -> usize {
        let lines = &self.search.document.lines;
        loop {
            let page = lines[end - 1].page;
            let mut top = (lines.partition_point(|line| line.page <= page)..lines.len()).take(10);
            let is_whole = |row: &Row| {
                self.typed.iter().all(|(column, member)| self.reads(row, *column, member))
                    && self.text.is_none_or(|text| row.has(text))
            };
            let Some(start) = top.find(|line| self.typed.len() > 1 && is_whole(&self.row_of(*line))) else {
                return end;
            };
            let is_closed;
            (end, is_closed) = self.read_page(start, rows);
            if is_closed || end == start {
                return end;
            }
        }
    }

    /// Gives the lines between two rows to the one that each belongs to.
    fn share_out(
        &self,
        mut loose: Vec<Row>,
        above: Option<&mut Row>,
        below: Option<&mut Row>,
        is_centred: bool,
    ) {
        let mut leading = Vec::new();
        if let Some(below) = &below {
            // Text over a row is its own if the row has none, or if it lies clearly nearer to it.
            let needs_text = self.text.is_some_and(|text| !below.has(text));
            let may_lead = needs_text || is_centred;
            let above_needs_text =
                above.as_ref().zip(self.text).is_some_and(|(above, text)| !above.has(text));
            let edges: Vec<Rect> = above
                .iter()
                .map(|above| above.bounds)
                .chain(loose.iter().map(|row| row.bounds))
                .chain([below.bounds])
                .collect();
            let gaps: Vec<f32> = edges.windows(2).map(|pair| pair[1].top - pair[0].bottom).collect();
            let widest =
                (0..gaps.len()).reduce(|widest, at| if gaps[at] > gaps[widest] + 1.0 { at } else { widest });
            let split = match widest {
                _ if above.is_none() => {
                    if may_lead {
                        0
                    } else {
                        loose.len()
                    }
                }
                Some(at)
                    if gaps[at] > gaps[gaps.len() - 1] + 1.0 && (may_lead || gaps[gaps.len() - 1] < 0.0) =>
                {
                    at
                }
                _ if needs_text && !above_needs_text => loose.len().saturating_sub(1),
                _ => loose.len(),
            };
            leading = loose.split_off(split);
        }
        if let Some(above) = above {
            for row in loose {
                let gap = (row.bounds.top - above.bounds.bottom) / row.bounds.height().max(1.0);
                if gap > ROW_GAP {
                    break;
                }
                // A line with an amount of its own, such as a payment, is not the rest of a name.
                if row.pieces.iter().all(|piece| {
                    Some(piece.column) == self.text
                        || row.number(self.search, piece.column).is_none_or(|number| number.scale() != 2)
                }) || !self.typed.iter().all(|(column, _)| above.has(*column))
                {
                    above.absorb(row);
                }
            }
        }
        if let Some(below) = below {
            leading.into_iter().for_each(|row| below.absorb(row));
        }
    }
}
