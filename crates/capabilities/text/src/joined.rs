//! Lines up rows whose cells were only joined, by a tab, a bar or a few spaces, so that they stand in columns.

use fieldwright_core::document::{CHAR_WIDTH, Cell, Line};

use crate::framed::BARS;

/// A row may stand so many lines after the one before it.
const MOST_LINES_BETWEEN: usize = 4;
const GUTTER: f32 = 2.0 * CHAR_WIDTH;

/// Lines that have the separator of their first.
struct Run<'a> {
    separator: &'a str,
    /// The cells of the first line, and the separators in all of it.
    header: &'a [Cell],
    marks: usize,
    last_line: usize,
    /// Each cell with its column.
    placed: Vec<(usize, usize)>,
    is_ragged: bool,
}

pub(crate) fn line_up(text: &str, lines: &[Line], cells: &mut [Cell]) {
    let mut runs: Vec<Run> = Vec::new();
    for (number, line) in lines.iter().enumerate().filter(|(_, line)| line.cells.len() > 1) {
        let row = Row {
            text,
            first: line.cells.start as usize,
            cells: &cells[line.cells.start as usize..line.cells.end as usize],
        };
        if runs.last_mut().is_none_or(|run| run.add(&row, number).is_none()) {
            runs.pop_if(|run| !run.is_ragged);
            runs.extend(Run::opened_by(&row, number));
        }
    }
    let ragged = Vec::from_iter(runs.into_iter().filter(|run| run.is_ragged).map(|run| run.placed));
    ragged.iter().for_each(|placed| set_in_columns(placed, cells));
}

struct Row<'a> {
    text: &'a str,
    first: usize,
    cells: &'a [Cell],
}

impl<'a> Row<'a> {
    /// What stands between all of its cells, without the spaces around a bar.
    fn separator(&self) -> Option<&'a str> {
        let mut gaps = self.cells.array_windows().map(|[one, next]| {
            let gap = &self.text[one.span.end as usize..next.span.start as usize];
            Some(gap.trim_matches(' '))
                .filter(|mark| BARS.iter().any(|bar| mark.starts_with(*bar)))
                .unwrap_or(gap)
        });
        gaps.next().filter(|first| gaps.all(|gap| gap == *first))
    }

    /// How many tabs or bars stand before each cell, and then in the whole line.
    fn marks_before(&self, mark: &str) -> Vec<usize> {
        let (start, end) =
            (self.cells[0].span.start as usize, self.cells[self.cells.len() - 1].span.end as usize);
        let start = self.text[..start].rfind(['\n', '\u{c}']).map_or(0, |at| at + 1);
        let end = self.text[end..].find(['\n', '\u{c}']).map_or(self.text.len(), |at| end + at);
        let marks = Vec::from_iter(self.text[start..end].match_indices(mark).map(|(at, _)| start + at));
        let starts = self.cells.iter().map(|cell| cell.span.start as usize).chain([end]);
        starts.map(|start| marks.partition_point(|at| *at < start)).collect()
    }

    fn has_aligning_tab(&self) -> bool {
        let span = self.cells[0].span.through(self.cells[self.cells.len() - 1].span);
        self.text[span.range()].contains("\t ")
    }

    /// Whether it is a name and an amount: "Delivery", "30.00".
    fn is_priced(&self) -> bool {
        matches!(self.cells, [_, last] if self.is_figure(last) && self.text[last.span.range()].contains(['.', ',']))
    }

    fn is_figure(&self, cell: &Cell) -> bool {
        let text = &self.text[cell.span.range()];
        let letters = text.chars().filter(|it| it.is_alphabetic()).count();
        letters <= "EUR".len() && text.contains(|it: char| it.is_ascii_digit())
    }
}

impl<'a> Run<'a> {
    fn opened_by(row: &Row<'a>, number: usize) -> Option<Self> {
        let separator =
            row.separator().filter(|it| it.chars().count() == 1 || it.bytes().all(|byte| byte == b' '))?;
        let mut columns = match separator.starts_with(' ') {
            true => Vec::from_iter((0..row.cells.len()).chain([0])),
            false => row.marks_before(separator),
        };
        let marks = columns.pop()?;
        let placed = (row.first..).zip(columns).collect();
        Some(Self { separator, header: row.cells, marks, last_line: number, placed, is_ragged: false })
    }

    fn add(&mut self, row: &Row, number: usize) -> Option<()> {
        let columns = self.columns_of(row).filter(|_| number <= self.last_line + MOST_LINES_BETWEEN)?;
        let is_astray = |(cell, column): (&Cell, &usize)| {
            let own = self.header.get(column.wrapping_sub(self.placed[0].1));
            let next = self.header.get((column + 1).wrapping_sub(self.placed[0].1));
            own.is_some_and(|it| it.bounds.shared_width(cell.bounds) <= 0.0)
                || next.is_some_and(|it| it.bounds.left < cell.bounds.right)
        };
        // Two cells are often as far apart as two others by chance.
        let is_telling = self.header.len() > 2 || row.cells[0].bounds.top == self.header[0].bounds.bottom;
        let is_full = row.cells.len() >= self.header.len();
        self.is_ragged |= is_telling && is_full && row.cells.iter().zip(&columns).any(is_astray);
        self.placed.extend((row.first..).zip(columns));
        self.last_line = number;
        Some(())
    }

    /// Marks tell the columns, empty ones too. Else cells fill them from the left, and last figures from the right.
    fn columns_of(&self, row: &Row) -> Option<Vec<usize>> {
        let is_like =
            row.separator() == Some(self.separator) && row.cells[0].bounds.left == self.header[0].bounds.left;
        if self.marks > 0 && !row.has_aligning_tab() {
            let mut columns = row.marks_before(self.separator);
            let marks = columns.pop()?;
            // The empty cells at a row's end may be left out.
            let is_cut = marks < self.marks && is_like && row.cells.iter().any(|it| row.is_figure(it));
            if marks == self.marks || is_cut && !row.is_priced() {
                return Some(columns);
            }
        }
        let blanks = self.header.len().checked_sub(row.cells.len())?;
        let figures = row.cells[1..].iter().rev().take_while(|cell| row.is_figure(cell)).count();
        let column =
            |at: usize| self.placed[0].1 + at + if at + figures < row.cells.len() { 0 } else { blanks };
        (is_like && (blanks == 0 || figures > 0)).then(|| (0..row.cells.len()).map(column).collect())
    }
}

fn set_in_columns(placed: &[(usize, usize)], cells: &mut [Cell]) {
    let mut edges = vec![0.0_f32; placed.iter().map(|(_, column)| column + 2).max().unwrap_or(0)];
    for &(cell, column) in placed {
        edges[column + 1] = edges[column + 1].max(cells[cell].bounds.width() + GUTTER);
    }
    edges[0] = placed.iter().map(|(cell, _)| cells[*cell].bounds.left).fold(f32::MAX, f32::min);
    (1..edges.len()).for_each(|column| edges[column] += edges[column - 1]);
    for &(cell, column) in placed {
        let bounds = &mut cells[cell].bounds;
        (bounds.left, bounds.right) = (edges[column], edges[column] + bounds.width());
    }
}
