//! Lines and cells of text that is laid out with spaces and tabs.

use std::ops::Range;

use fieldwright_core::document::{CHAR_WIDTH, Cell, LINE_HEIGHT, Line, Rect};
use fieldwright_core::words::pads_day;
use fieldwright_core::{Document, Span};
use memchr::memmem::Finder;

use crate::framed::{self, BARS, is_framed, is_rule};
use crate::joined;

const TAB_STOP: usize = 8;
const FEWEST_SPACED_LINES: usize = 8;
const FORM_FEED: u8 = 0x0c;

/// Adds the lines and cells of the document's text.
pub(crate) fn lay_out(document: &mut Document) {
    let mut grid = Grid::new(&document.text);
    let text = document.text.as_str();
    let (is_quotation, mut barred) = (is_quotation(text), (0, false));
    for mut line in lines(text) {
        grid.start_line(line.start);
        if is_quotation && text[line.clone()].starts_with('>') {
            line.start = line.end - text[line.clone()].trim_start_matches(['>', ' ']).len();
        }
        if line.start >= barred.0 && has_bar(&text[line.clone()]) {
            barred = barred_run(text, line.start);
        }
        match text[line.clone()].trim_ascii_start().as_bytes() {
            [b'|' | b'+' | 0xe2, ..] => grid.add_drawn_cells(line),
            _ if line.start < barred.0 && barred.1 => grid.add_barred_cells(line),
            _ => grid.add_cells(line, false),
        }
        grid.end_line();
    }
    (document.lines, document.cells) = grid.finish();
    document.tables.extend(framed::tables(&document.text));
}

/// Whether most of a text is quoted. "> 5 kg" quotes nothing, and a reply may correct what it quotes.
fn is_quotation(text: &str) -> bool {
    let quoted = || text.lines().filter_map(|line| line.strip_prefix('>'));
    memchr::memchr(b'>', text.as_bytes()).is_some()
        && 3 * quoted().count() > 2 * text.lines().filter(|line| !line.is_empty()).count()
        && quoted().any(|rest| rest.trim_start_matches(['>', ' ']).starts_with(char::is_alphabetic))
}

/// Whether a line has bars, and no wider gaps that would part its cells instead.
fn has_bar(line: &str) -> bool {
    memchr::memchr(b'|', line.as_bytes()).is_some()
        && line.contains(" | ")
        && !line.split('|').any(|cell| cell.trim().contains("  "))
}

/// Where the lines with bars end that begin at `start`, and whether they are a table: a header, and rows
/// as wide as it or of a sum. A menu or a footer has fewer lines.
fn barred_run(text: &str, start: usize) -> (usize, bool) {
    let run = Vec::from_iter(text[start..].split_inclusive(['\n', '\u{c}']).take_while(|line| has_bar(line)));
    let bars = |line: &str| line.matches('|').count();
    let header = run.first().filter(|it| run.len() > 2 && !it.starts_with(char::is_numeric));
    let is_table =
        header.map(|it| bars(it)).is_some_and(|width| run.iter().all(|row| [1, width].contains(&bars(row))));
    (start + run.iter().map(|line| line.len()).sum::<usize>(), is_table)
}

/// Each line of `text` without its end. A form feed ends a line too.
pub(crate) fn lines(text: &str) -> impl Iterator<Item = Range<usize>> {
    let ends = memchr::memchr2_iter(b'\n', FORM_FEED, text.as_bytes()).chain([text.len()]);
    ends.scan(0, |start, end| Some(std::mem::replace(start, end + 1)..end))
}

/// Gives cells their boxes from their column and line number.
pub(crate) struct Grid<'a> {
    text: &'a str,
    /// Whether each byte takes one column, and only spaces part cells.
    is_simple: bool,
    gap: Finder<'static>,
    pub lines: Vec<Line>,
    pub cells: Vec<Cell>,
    page: u32,
    row: u32,
    /// The last offset measured on this line, and its column.
    measured: (usize, usize),
}

impl<'a> Grid<'a> {
    pub fn new(text: &'a str) -> Self {
        let expected = (text.len() / 32).min(4096);
        Self {
            text,
            is_simple: text.is_ascii() && memchr::memchr(b'\t', text.as_bytes()).is_none(),
            gap: Finder::new("  "),
            lines: Vec::with_capacity(expected),
            cells: Vec::with_capacity(expected * 2),
            page: 0,
            row: 0,
            measured: (0, 0),
        }
    }

    pub fn start_line(&mut self, start: usize) {
        if start > 0 && self.text.as_bytes()[start - 1] == FORM_FEED {
            (self.page, self.row) = (self.page + 1, 0);
        }
        self.measured = (start, 0);
    }

    /// Cuts a stretch of the current line into cells at tabs and at runs of spaces.
    pub fn add_cells(&mut self, range: Range<usize>, bold: bool) {
        let bytes = &self.text.as_bytes()[..range.end];
        let mut at = range.start;
        while let Some(padding) = padding(&bytes[at..]) {
            let rest = &bytes[at + padding..];
            let mut cell = &rest[..self.next_gap(rest)];
            while pads_day(rest, cell.len() + 1) {
                cell = &rest[..cell.len() + 2 + self.next_gap(&rest[cell.len() + 2..])];
            }
            let start = at + padding;
            at = start + cell.len();
            self.add_cell(start..at - usize::from(cell.ends_with(b" ")), bold);
        }
    }

    /// Where the first tab or run of spaces starts, else the end.
    #[inline]
    fn next_gap(&self, bytes: &[u8]) -> usize {
        let is_gap = |at: &usize| bytes[*at] == b'\t' || bytes.get(at + 1) == Some(&b' ');
        let gap = match self.is_simple {
            true => self.gap.find(bytes),
            false => memchr::memchr2_iter(b' ', b'\t', bytes).find(is_gap),
        };
        gap.unwrap_or(bytes.len())
    }

    /// Cuts a row of a table that is drawn with bars. Its rules hold no cells.
    pub fn add_drawn_cells(&mut self, range: Range<usize>) {
        match &self.text[range.clone()] {
            line if is_rule(line) => {}
            line if is_framed(line) => self.add_barred_cells(range),
            _ => self.add_cells(range, false),
        }
    }

    fn add_barred_cells(&mut self, range: Range<usize>) {
        let mut start = range.start;
        for (at, bar) in self.text[range.clone()].match_indices(BARS) {
            self.add_cells(start..range.start + at, false);
            start = range.start + at + bar.len();
        }
        self.add_cells(start..range.end, false);
    }

    pub fn add_cell(&mut self, range: Range<usize>, bold: bool) {
        let (left, right) = (self.column(range.start), self.column(range.end));
        self.add_cell_at(range, left..right, bold);
    }

    /// Adds a cell that stands in `columns`, wherever its text does.
    pub fn add_cell_at(&mut self, range: Range<usize>, columns: Range<usize>, bold: bool) {
        let top = self.row as f32 * LINE_HEIGHT;
        let (left, right) = (columns.start as f32 * CHAR_WIDTH, columns.end as f32 * CHAR_WIDTH);
        let bounds = Rect { left, top, right, bottom: top + LINE_HEIGHT };
        self.cells.push(Cell { span: Span::new(range.start, range.end), bounds, bold });
    }

    pub fn end_line(&mut self) {
        let first = self.lines.last().map_or(0, |line| line.cells.end);
        if let (Some(left), Some(right)) = (self.cells.get(first as usize), self.cells.last()) {
            let span = Span { start: left.span.start, end: right.span.end };
            self.lines.push(Line { span, cells: first..self.cells.len() as u32, page: self.page });
        }
        self.row += 1;
    }

    /// The lines and the cells, as they stood before another program spaced or joined them.
    pub fn finish(mut self) -> (Vec<Line>, Vec<Cell>) {
        if self.is_double_spaced() {
            for Cell { bounds, .. } in &mut self.cells {
                (bounds.top, bounds.bottom) = (bounds.top / 2.0, bounds.top / 2.0 + LINE_HEIGHT);
            }
        }
        joined::line_up(self.text, &self.lines, &mut self.cells);
        (self.lines, self.cells)
    }

    /// Whether a blank line follows every line, the blank ones too. Without those, its lines may be paragraphs.
    fn is_double_spaced(&self) -> bool {
        let row = |line: &Line| (self.cells[line.cells.start as usize].bounds.top / LINE_HEIGHT) as u32;
        let on_one_page = self.lines.array_windows().filter(|[one, next]| one.page == next.page);
        let steps = on_one_page.map(|[one, next]| row(next) - row(one));
        self.lines.len() >= FEWEST_SPACED_LINES
            && steps.clone().all(|it| it % 2 == 0)
            && steps.filter(|it| *it > 2).count() > 1
    }

    fn column(&mut self, offset: usize) -> usize {
        let (from, column) = self.measured;
        let column = if self.is_simple {
            column + offset - from
        } else {
            self.text.as_bytes()[from..offset].iter().fold(column, |column, byte| match byte {
                b'\t' => next_tab_stop(column),
                0x80..0xc0 => column,
                _ => column + 1,
            })
        };
        self.measured = (offset, column);
        column
    }
}

pub(crate) fn next_tab_stop(column: usize) -> usize {
    (column / TAB_STOP + 1) * TAB_STOP
}

/// How many spaces and tabs open `bytes`; none if that is all of them.
#[inline]
fn padding(bytes: &[u8]) -> Option<usize> {
    let wide = 4 * bytes.as_chunks::<4>().0.iter().take_while(|chunk| *chunk == b"    ").count();
    Some(wide + bytes[wide..].iter().position(|byte| !matches!(byte, b' ' | b'\t'))?)
}

/// Drops the cells that `keep` refuses, and the lines that this empties.
pub(crate) fn retain_cells(document: &mut Document, mut keep: impl FnMut(&Cell) -> bool) {
    let (cells, mut kept) = (&mut document.cells, 0);
    document.lines.retain_mut(|line| {
        let first = kept;
        for index in line.cells.clone() {
            if keep(&cells[index as usize]) {
                cells[kept] = cells[index as usize];
                kept += 1;
            }
        }
        if kept > first {
            line.cells = first as u32..kept as u32;
            line.span = Span { start: cells[first].span.start, end: cells[kept - 1].span.end };
        }
        kept > first
    });
    cells.truncate(kept);
}

/// `range` without the white space at its ends.
pub(crate) fn trim(text: &str, range: Range<usize>) -> Range<usize> {
    let rest = text[range.clone()].trim_start();
    let start = range.end - rest.len();
    start..start + rest.trim_end().len()
}
