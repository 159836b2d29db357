//! Reads the lines under a header into columns, and finds where they end.

use super::header::overlapped;
use super::{Column, Content, Origin, Piece, Row, RowRole, Table, Tables};
use crate::captions::WIDEST;
use crate::layout::flush;
use crate::prelude::*;

/// A gap of this many heights ends a table on its page, and the smaller one sets a line apart.
const TABLE_GAP: f32 = 5.0;
pub(super) const BLOCK_GAP: f32 = 0.9;
/// Lines that are nearer than this many heights touch.
const LINE_GAP: f32 = 0.3;
/// So many lines without a value may stand before the first row, and between two rows.
const MOST_LEADING_LINES: usize = 8;
const MOST_LOOSE_LINES: usize = 30;
/// A table goes on within this many lines of the top of the next page.
const PAGE_TOP: usize = 10;
/// A piece with more letters is placed as text is, by its left edge.
const LETTERS_OF_A_VALUE: usize = 6;
/// The years of a header within a declared table lie at most so far apart.
const NEAR_YEARS: i16 = 10;
const LONGEST_RUN_ON_CELL: usize = 240;
const DITTO_MARKS: [&str; 11] =
    ["ditto", "Ditto", "dito", "dto.", "do.", "idem", "\"", "''", "〃", "”", "-\"-"];

struct Body<'a> {
    tables: &'a Tables<'a>,
    table: Table,
    /// The column whose text may wrap, and where its first text starts.
    text: usize,
    text_left: Option<f32>,
    /// Whether each column has held an amount, a count or a date so far.
    has_values: Vec<bool>,
}

impl Tables<'_> {
    pub(super) fn find_headed(&self) -> Vec<Table> {
        let (mut found, mut line, mut floor) = (Vec::<Table>::new(), 0, 0);
        while line < self.line_count() {
            let band = self.band(line);
            line = band.end;
            if let Some(table) = self.under_run_on_periods(band.start) {
                (line, floor) = (table.body.end, table.body.end);
                found.push(table);
                continue;
            }
            let Some(table) = self.header_at(&band, floor) else { continue };
            for mut table in side_by_side(self, Body::read(self, table)) {
                self.give_roles(&mut table);
                // What stands under the last row with a value may head the next table, as may all of one without figures.
                let Some(last) = table.rows.iter().rfind(|row| !row.is_heading()) else { continue };
                let is_figure = |piece: &&Piece| !self.slice(piece.span).ends_with(',');
                let figures = table.rows.iter().rev().flat_map(Row::values).filter(is_figure);
                let end = last.values().map(|piece| self.line_of(piece.cell) + 1).max();
                let after = end.unwrap_or(last.lines.end).max(table.header.end);
                floor = floor.max(if figures.count() > 0 { after } else { table.header.end });
                (line, table.body.end) = (line.max(after), last.lines.end);
                found.push(table);
            }
        }
        found
    }
}

impl<'a> Body<'a> {
    /// Gives a table that has only its header the rows under it.
    fn read(tables: &'a Tables<'a>, table: Table) -> Table {
        let cells = tables.bands_from(table.body.start).take(5).flat_map(|band| tables.cells_in(&band));
        let placed =
            cells.map(|cell| (column_at(&table.columns, tables.bounds(cell), true), tables.span(cell)));
        let named = table.columns.iter().rposition(|column| column.role == Some(RowText));
        let text = named.or_else(|| tables.most_worded(placed)).unwrap_or(0);
        let has_values = vec![false; table.columns.len()];
        let mut body = Self { tables, table, text, text_left: None, has_values };
        let mut from = Some(body.table.body.start);
        while let Some(start) = from {
            from = body.read_page(start).and_then(|end| body.start_on_next_page(end));
        }
        body.table
    }

    /// Reads from a line on, and gives the line after the last unless something ended the table.
    fn read_page(&mut self, from: usize) -> Option<usize> {
        let tables = self.tables;
        let own = tables.declared_in(from).filter(|_| self.table.origin == Origin::Declared);
        // The gap over a header's title sets the header apart too.
        let (mut loose, mut end, mut over_title) = (0, from, 0.0);
        for band in tables.bands_from(from) {
            let mut row = self.row_of(&band);
            tables.put_in_order(&mut row, &self.table.columns);
            let is_believed = own.is_some() && tables.declared_in(band.start) == own;
            let last = self.table.rows.last().filter(|last| last.lines.end > from);
            let gap = last.map_or(0.0, |last| tables.drop_between_lines(last.lines.end - 1, band.start));
            let most_loose =
                if self.has_values.contains(&true) { MOST_LOOSE_LINES } else { MOST_LEADING_LINES };
            loose = if row.has_value() || 2 * row.filled() > self.has_values.len() { 0 } else { loose + 1 };
            // A statement of figures often goes on in a table of its own for each block.
            let is_footer = || {
                row.has_value()
                    && tables.cells_in(&band).len() == 1
                    && tables.declared_row(band.start).is_none()
            };
            let has_left_table = own.is_some() && !is_believed && (!self.has_periods() || is_footer());
            // "Addresses:" at the table's left heads labels of its own.
            let is_label =
                |row: &Row| row.pieces.first().is_some_and(|it| tables.text(it.cell).ends_with(':'));
            let is_outdented =
                |it: &Row| it.bounds.left + 1.0 < self.table.columns[0].bounds.left.min(row.bounds.left);
            let fits = row.filled() > 2 || row.values().any(|it| self.has_values[it.column]);
            let is_next_block = !fits
                && is_label(&row)
                && last.is_some_and(|it| it.pieces.len() == 1 && is_label(it) && is_outdented(it));
            if has_left_table
                || is_next_block && !is_believed
                || self.is_next_header(&row, gap.max(over_title), is_believed)
            {
                return None;
            }
            if !is_believed && (gap > TABLE_GAP || loose > most_loose) {
                return Some(end);
            }
            (end, over_title) = (band.end, if row.filled() == 1 && !row.has_value() { gap } else { 0.0 });
            row.values().for_each(|piece| self.has_values[piece.column] = true);
            self.table.rows.extend((row.filled() > 0).then_some(row));
        }
        own.is_none().then_some(end)
    }

    fn has_periods(&self) -> bool {
        self.table.columns.iter().any(|column| column.period.is_some())
    }

    /// The first line at the top of the next page that fits the columns, unless a header comes before it.
    fn start_on_next_page(&mut self, end: usize) -> Option<usize> {
        let tables = self.tables;
        let page = tables.document.lines[end - 1].page;
        let model = self.table.rows.iter().find(|row| row.has_value() && row.filled() > 2)?.lines.clone();
        // Rows are compared as they stand, since any three cells could be put in order.
        let model = self.row_of(&model);
        let top = tables.document.lines.partition_point(|line| line.page <= page);
        for band in tables.bands_from(top).take(PAGE_TOP) {
            let row = self.row_of(&band);
            if self.is_next_header(&row, 0.0, false) {
                return None;
            }
            let alike = |piece: &&Piece| row.holds(piece.column, piece.content);
            let is_as_full = model.pieces.iter().filter(alike).count() + 1 >= model.filled();
            if is_as_full && model.values().filter(alike).count() > 1 && row.filled() >= model.filled() {
                return Some(band.start);
            }
        }
        None
    }

    fn is_next_header(&self, row: &Row, gap: f32, is_believed: bool) -> bool {
        let (tables, band, width) = (self.tables, &row.lines, self.table.columns.len());
        let Some(columns) = tables.columns_in(band).filter(|columns| columns.len() > 1) else { return false };
        let is_part = |(new, old): (&Column, &Column)| {
            new.path.iter().all(|name| {
                old.path.iter().any(|own| tables.slice(*own).eq_ignore_ascii_case(tables.slice(*name)))
            })
        };
        if columns.len() == width && columns.iter().zip(&self.table.columns).all(is_part) {
            return true;
        }
        let is_goods = || tables.table(Origin::Aligned, columns.clone(), band.clone()).lists_goods();
        if row.has_value() {
            let is_new = self.table.rows.last().is_some_and(|last| !tables.has_periods(&last.lines));
            let has_only_periods =
                tables.has_periods(band) && row.of(Content::Number).all(|it| tables.is_period(it.cell));
            let is_unlike = gap > BLOCK_GAP || columns.len() > width || !self.has_values.contains(&true);
            // Counts of 1998 and 2040 only look like years.
            let years =
                row.pieces.iter().filter_map(|it| tables.period_in(tables.slice(it.span))).map(|it| it.year);
            let are_near =
                years.clone().max().zip(years.min()).is_none_or(|(last, first)| last - first <= NEAR_YEARS);
            return is_new
                && has_only_periods
                && (are_near || !is_believed)
                && (self.has_periods() || is_unlike && !is_believed);
        }
        let valued = || (0..width).filter(|at| self.has_values[*at]);
        let (valued, over_values) =
            (valued().count(), valued().filter(|at| row.holds(*at, Content::Text)).count());
        // "n/a  n/a" and "TBC  TBC" stand for a row's values.
        let words = Vec::from_iter(
            row.pieces.iter().filter(|it| self.has_values[it.column]).map(|it| tables.slice(it.span)),
        );
        let is_word = |it: &&str| {
            it.len() > 2
                && (tables.vocabulary.is_placeholder(it)
                    || words.len() > 1 && in_capitals(it) && tables.reader.currency(it).is_none())
        };
        if gap <= BLOCK_GAP
            && row.has(self.text)
            && words.first().is_some_and(is_word)
            && words.iter().all(|it| *it == words[0])
        {
            return false;
        }
        let (is_styled, is_apart) = (tables.has_header_words(band), gap > BLOCK_GAP);
        if is_believed {
            let is_bold = is_styled && tables.is_bold(row.pieces[0].cell) && over_values > 0;
            return is_bold || tables.heads_numbers(band) && (valued == 0 || over_values > 0) && is_goods();
        }
        // "As reported, Adjustment, As restated" opens a table of its own.
        let opens_table = tables.declared_row(band.start).is_some_and(|it| it.row == 0)
            && valued > 0
            && row.of(Content::Text).count() > 2;
        let is_unlike = opens_table
            || match (valued, over_values) {
                (0, _) => is_apart && (is_styled || columns.len() != width) || columns.len() > width + 1,
                (_, 0) => false,
                _ if is_styled && (gap > LINE_GAP || 2 * over_values > valued) => true,
                _ => is_apart || over_values > 2 && columns.len() > 3,
            };
        is_unlike || is_goods() || tables.is_declared_header(row.pieces[0].cell)
    }

    fn row_of(&mut self, band: &Range<usize>) -> Row {
        let tables = self.tables;
        let declared = tables.declared_row(band.start);
        let start = tables.line(band.start).start;
        let spans = declared
            .map_or(&[][..], |row| &tables.document.tables[row.table as usize].rows[row.row as usize]);
        let body_start = tables.line(self.table.header.end - 1).end;
        let merged =
            spans.iter().filter(|span| !span.is_empty() && span.end <= start && span.start > body_start);
        let merged = merged.flat_map(|span| tables.cell_of(*span)..=tables.cell_at(span.end - 1));
        let mut pieces = Vec::new();
        for cell in merged.chain(tables.cells_in(band)) {
            let split = declared.is_none().then(|| self.split(cell)).flatten();
            for &span in split.as_deref().unwrap_or(&[tables.span(cell)]) {
                let column = self.column_of(cell, span, declared.is_some());
                match self.table.rows.last().filter(|above| is_ditto(tables.slice(span), above, column)) {
                    Some(above) => pieces.extend(above.pieces(column)),
                    None => pieces.push(Piece { column, cell, span, content: tables.content_of(span) }),
                }
            }
        }
        let own = tables.declared_in(self.table.header.end - 1);
        // Sums have a column of their own under each year, and their parts one beside it, under no header.
        let under = |it: &Piece| overlapped(&self.table.columns, tables.bounds(it.cell));
        let is_unheaded = |it: &Piece| is_figure(tables, it) && under(it).is_empty();
        let is_in_step = || pieces.iter().filter(|it| is_unheaded(it)).count() > 1;
        if own.is_some() && (own != tables.declared_in(band.start) || is_in_step()) {
            place_by_order(&self.table.columns, &mut pieces, tables);
        }
        let bounds = tables.cells_in(band).map(|cell| tables.bounds(cell)).reduce(Rect::union);
        Row { role: RowRole::Item, pieces, lines: band.clone(), bounds: bounds.unwrap_or_default() }
    }

    fn column_of(&mut self, cell: usize, span: Span, is_declared: bool) -> usize {
        let (bounds, columns, text) = (self.tables.extent(cell, span), &self.table.columns, self.text);
        let is_text = count_letters(self.tables.slice(span)) > LETTERS_OF_A_VALUE;
        let mut column = column_at(columns, bounds, is_text);
        if is_declared {
            return column;
        }
        // Text under a centred header may start far to its left.
        let is_stray =
            is_text && columns[column].bounds.shared_width(bounds) <= 0.0 && text.abs_diff(column) <= 1;
        if is_stray || self.text_left.is_some_and(|left| (left - bounds.left).abs() < 1.0) {
            column = text;
        }
        if is_text && column == text {
            self.text_left.get_or_insert(bounds.left);
        }
        column
    }

    /// A cell's stretches, if it reaches over columns whose values may stand one space from it.
    fn split(&self, cell: usize) -> Option<Vec<Span>> {
        let (tables, columns) = (self.tables, &self.table.columns);
        let mut rest = tables.span(cell);
        let under = &columns[overlapped(columns, tables.bounds(cell))];
        if rest.len() > LONGEST_RUN_ON_CELL || under.len() < 2 {
            return None;
        }
        let words = Vec::from_iter(tables.placed_words(rest));
        let ends_under = |(word, place): &(Span, Rect), column: &Column| {
            (place.right - column.bounds.right).abs() < 0.1 * place.height() && has_digit(tables.slice(*word))
        };
        if under.iter().any(|it| it.gutter.is_some()) {
            let side = |place: &Rect| {
                columns.iter().filter(|it| it.gutter.is_some_and(|at| at < place.left)).count()
            };
            let parts = words.chunk_by(|one, next| {
                side(&one.1) == side(&next.1)
                    && !(has_digit(tables.slice(next.0))
                        && columns[overlapped(columns, one.1)].iter().any(|it| ends_under(one, it)))
            });
            return Some(parts.map(|part| part[0].0.through(part[part.len() - 1].0)).collect());
        }
        // "filtered rpcbind": each word starts where a header does.
        let starts_under = |(word, it): &(&(Span, Rect), &Column)| {
            (word.1.left - it.bounds.left).abs() < 0.1 * word.1.height()
        };
        let count = words.iter().zip(under).take_while(starts_under).count();
        if count > 1 {
            let last = rest.from(words[count - 1].0.start);
            return Some(words[..count - 1].iter().map(|it| it.0).chain([last]).collect());
        }
        let tokens: Vec<Span> =
            tables.reader.scan(tables.text(cell)).into_iter().map(|token| rest.narrow(token.range)).collect();
        let column = |span: Span| column_at(columns, tables.extent(cell, span), false);
        let mut spans = Vec::new();
        for token in tokens.iter().rev() {
            let lead = tables.between(rest.start, token.start);
            let (before, piece) = (rest.head(lead.trim_end().len()), rest.from(token.start));
            let is_last = token.end + LETTERS_OF_A_VALUE as u32 > rest.end;
            let is_in_text = || column(before) == column(piece) || column(piece) == self.text;
            if before.is_empty() || !is_last || is_in_text() {
                break;
            }
            spans.push(piece);
            rest = before;
        }
        let opens_rest = |token: &&Span| token.start == rest.start && token.end + 2 < rest.end;
        if let Some(first) = tokens.first().filter(opens_rest) {
            let is_spaced = tables.document.text.as_bytes()[first.end as usize] == b' ';
            let after = rest.from(first.end + 1);
            if is_spaced && column(*first) != self.text && column(after) != column(*first) {
                spans.push(after);
                rest = *first;
            }
        }
        spans.push(rest);
        spans.reverse();
        Some(spans)
    }
}

/// Whether a cell stands for the one above. Under "wo.", "do." is a Thursday.
fn is_ditto(text: &str, above: &Row, column: usize) -> bool {
    let may_be_weekday = || text == "do." && above.pieces(column).all(|it| it.span.len() <= text.len());
    DITTO_MARKS.contains(&text) && !may_be_weekday()
}

fn is_figure(tables: &Tables, piece: &Piece) -> bool {
    piece.content == Content::Number || is_nil_dash(tables.slice(piece.span))
}

/// A page may give each row a table of its own, whose columns meet no others. Its last figures are then one for
/// each period, and the rest is its label.
fn place_by_order(columns: &[Column], pieces: &mut [Piece], tables: &Tables) {
    let mut periods: Vec<usize> = (0..columns.len()).filter(|at| columns[*at].period.is_some()).collect();
    periods.dedup_by(|one, other| columns[*one].period == columns[*other].period);
    if periods.is_empty() || periods[0] == 0 {
        return;
    }
    pieces.iter_mut().for_each(|piece| piece.column = 0);
    let mut figures: Vec<&mut Piece> = pieces.iter_mut().filter(|it| is_figure(tables, it)).collect();
    if figures.len() >= periods.len() {
        let placed = figures.iter_mut().rev().zip(periods.iter().rev());
        placed.for_each(|(figure, column)| figure.column = *column);
    }
}

/// The column that a box belongs to: the one it shares the most width with, else the nearest.
fn column_at(columns: &[Column], bounds: Rect, is_text: bool) -> usize {
    let under = overlapped(columns, bounds);
    let near = under.start.saturating_sub(1)..columns.len().min(under.end + 1);
    let shared = |column: usize| columns[column].bounds.shared_width(bounds);
    // Text starts at its column's left edge, however far it runs.
    let starts = near.clone().find(|at| is_text && flush(bounds, columns[*at].bounds));
    starts.or(near.reduce(|best, at| if shared(at) > shared(best) { at } else { best })).unwrap_or(0)
}

/// "Payments, Amount, Deductions, Amount" heads two tables.
fn side_by_side(tables: &Tables, table: Table) -> Vec<Table> {
    let is_mostly = |column: usize, content| {
        let filled = || table.rows.iter().filter(|row| row.has(column));
        2 * filled().filter(|row| row.holds(column, content)).count() > filled().count()
    };
    let (width, name) = (table.columns.len(), |at: usize| tables.name_of(&table.columns[at]));
    let last = name(width - 1);
    let ends_first = |at: usize| name(at) == last && is_mostly(at, Content::Number);
    let second = (2..(width - 1).min(WIDEST)).find(|at| ends_first(at - 1) && is_mostly(*at, Content::Text));
    let Some(second) = second.filter(|_| is_mostly(0, Content::Text)) else { return vec![table] };
    let part = |columns: Range<usize>| {
        let row = |row: &Row| {
            let own = row.pieces.iter().filter(|piece| columns.contains(&piece.column));
            let pieces = own.map(|piece| Piece { column: piece.column - columns.start, ..*piece }).collect();
            Row { pieces, ..row.clone() }
        };
        let rows = table.rows.iter().map(row).filter(|row| row.filled() > 0).collect();
        Table { columns: table.columns[columns].to_vec(), rows, ..table.clone() }
    };
    vec![part(0..second), part(second..width)]
}
