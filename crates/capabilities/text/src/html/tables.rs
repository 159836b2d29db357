//! Gathers the rows of `table` elements, and lines their columns up.

use fieldwright_core::Span;
use fieldwright_core::document::{CHAR_WIDTH, Cell, Table};

/// Bounds the empty cells that one tag can add.
const WIDEST_SPAN: usize = 32;
/// A small table under one of so many headers is only that cell's text.
const FEWEST_HEADERS: usize = 3;
const TALLEST_IN_CELL: usize = 8;

#[derive(Default)]
pub(super) struct Tables {
    open: Vec<OpenTable>,
    done: Vec<(u32, Table)>,
    /// The empty cells that spans may still add, so that memory grows in step with the input.
    spare_cells: usize,
}

#[derive(Default)]
struct OpenTable {
    start: u32,
    rows: Vec<Vec<Span>>,
    /// For each column, the first row that no cell above reaches into.
    free_from: Vec<usize>,
    row_is_open: bool,
    /// The row, the first column and the width of each cell that covers several columns.
    wide_cells: Vec<(usize, usize, usize)>,
    width_of_cell: usize,
    /// A table around other tables lays the page out, unless they stand under its row of headers.
    holds_table: bool,
    /// The `th` cells of its first row.
    headers: usize,
}

impl Tables {
    pub(super) fn new(source_length: usize) -> Self {
        Self { spare_cells: 1000 + source_length / 8, ..Self::default() }
    }

    pub(super) fn open_table(&mut self, at: u32) {
        self.open.push(OpenTable { start: at, ..OpenTable::default() });
    }

    pub(super) fn end_row(&mut self) {
        if let Some(table) = self.open.last_mut()
            && std::mem::take(&mut table.row_is_open)
        {
            table.carry_down(&mut self.spare_cells, table.start);
        }
    }

    pub(super) fn open_cell(&mut self, at: u32, columns: usize, rows: usize, is_header: bool) {
        let Some(table) = self.open.last_mut() else { return };
        if !std::mem::replace(&mut table.row_is_open, true) {
            let usual_width = table.rows.last().map_or(2, Vec::len).min(WIDEST_SPAN);
            table.rows.push(Vec::with_capacity(usual_width));
        }
        let index = table.rows.len() - 1;
        table.headers += usize::from(is_header && index == 0);
        table.carry_down(&mut self.spare_cells, at);
        let row = &table.rows[index];
        let extra = (columns.clamp(1, WIDEST_SPAN) - 1).min(self.spare_cells);
        self.spare_cells -= extra;
        table.width_of_cell = 1 + extra;
        let covered = row.len()..row.len() + table.width_of_cell;
        if rows > 1 {
            table.free_from.resize(table.free_from.len().max(covered.end), 0);
            table.free_from[covered.clone()].fill(index.saturating_add(rows));
        }
        if extra > 0 {
            table.wide_cells.push((index, covered.start, covered.len()));
        }
    }

    pub(super) fn close_cell(&mut self, span: Span) {
        let Some(table) = self.open.last_mut() else { return };
        if let Some(row) = table.rows.last_mut() {
            row.push(span);
            row.extend((1..table.width_of_cell).map(|_| Span { start: span.end, end: span.end }));
        }
    }

    pub(super) fn close_table(&mut self, cells: &mut [Cell]) {
        let Some(mut table) = self.open.pop() else { return };
        let has_text = |row: &Vec<Span>| row.iter().any(|cell| !cell.is_empty());
        if !table.holds_table && !table.rows.iter().any(has_text) {
            return;
        }
        if let Some(outer) = self.open.last_mut() {
            let is_in_cell = outer.rows.len() > 1
                && outer.headers >= outer.rows[0].len().max(FEWEST_HEADERS)
                && outer.width_of_cell == 1
                && table.headers == 0
                && !table.holds_table
                && table.rows.len() <= TALLEST_IN_CELL;
            if is_in_cell {
                return;
            }
            outer.holds_table = true;
        }
        if !table.holds_table && table.rows.iter().any(|row| row.len() > 1) {
            table.align(cells);
            table.rows.retain(has_text);
            table.rows.shrink_to_fit();
            self.done.push((table.start, Table { rows: table.rows }));
        }
    }

    pub(super) fn finish(mut self) -> Vec<Table> {
        self.done.sort_by_key(|(start, _)| *start);
        self.done.into_iter().map(|(_, table)| table).collect()
    }
}

impl OpenTable {
    /// Repeats in the last row the cells that reach down into its next columns.
    fn carry_down(&mut self, spare_cells: &mut usize, at: u32) {
        let index = self.rows.len() - 1;
        let [.., above, row] = &mut self.rows[..] else { return };
        while *spare_cells > 0 && self.free_from.get(row.len()).is_some_and(|free| *free > index) {
            row.push(above.get(row.len()).copied().unwrap_or(Span { start: at, end: at }));
            *spare_cells -= 1;
        }
    }

    fn align(&self, cells: &mut [Cell]) {
        let mut edges = vec![0.0_f32; self.rows.iter().map(Vec::len).max().unwrap_or(0) + 1];
        for (_, column, span) in self.places() {
            let widest = within(cells, span).iter().map(|cell| cell.bounds.width()).fold(0.0, f32::max);
            edges[column + 1] = edges[column + 1].max(widest);
        }
        let gutter = 2.0 * CHAR_WIDTH;
        for column in 1..edges.len() {
            edges[column] = edges[column].max(CHAR_WIDTH) + edges[column - 1] + gutter;
        }
        for (row, column, span) in self.places() {
            let wide = self.wide_cells.binary_search_by_key(&(row, column), |wide| (wide.0, wide.1));
            let end = (column + wide.map_or(1, |at| self.wide_cells[at].2)).min(edges.len() - 1);
            // Text that stands side by side within one column shares the column's width.
            for line in within(cells, span).chunk_by_mut(|one, other| one.bounds.top == other.bounds.top) {
                let share = (edges[end] - edges[column]) / line.len() as f32;
                for (index, cell) in line.iter_mut().enumerate() {
                    cell.bounds.left = edges[column] + share * index as f32;
                    cell.bounds.right = cell.bounds.left + (share - gutter).max(share / 2.0).min(share);
                }
            }
        }
    }

    fn places(&self) -> impl Iterator<Item = (usize, usize, Span)> {
        let rows = self.rows.iter().enumerate();
        rows.flat_map(|(row, spans)| spans.iter().enumerate().map(move |(column, span)| (row, column, *span)))
            .filter(|(row, column, span)| {
                !span.is_empty() && (*row == 0 || self.rows[row - 1].get(*column) != Some(span))
            })
    }
}

fn within(cells: &mut [Cell], span: Span) -> &mut [Cell] {
    let first = cells.partition_point(|cell| cell.span.start < span.start);
    let count = cells[first..].iter().take_while(|cell| cell.span.end <= span.end).count();
    &mut cells[first..first + count]
}
