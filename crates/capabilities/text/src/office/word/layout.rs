//! Paragraphs and tables as rows of cells.

use fieldwright_core::Span;
use fieldwright_core::document::{CHAR_WIDTH, Region, Role};

use crate::office::{FEWEST_OWN_CELLS, column_name};
use crate::sheet::{Sheet, tables};

/// A longer merged cell is a block of text beside the rows, and no value of theirs.
const LONGEST_CARRIED: usize = 200;

/// One line of a paragraph.
#[derive(Clone, Default)]
pub(super) struct Line {
    pub text: String,
    pub bold: bool,
    pub heading: Option<u8>,
}

pub(super) enum Block {
    Paragraph(Vec<Line>),
    /// Rows of cells, each with its first column.
    Table(Vec<Vec<(usize, Vec<Block>)>>),
    /// All that a cell holds which is merged with the one above it.
    AsAbove,
}

/// A table's cell as lines, with its first column.
type Entry = (usize, Vec<Line>);

#[derive(Default)]
pub(super) struct Writer {
    pub sheet: Sheet,
    pub names: Vec<(Span, Box<str>)>,
    tables: usize,
}

impl Writer {
    /// Adds the body, or the header, footer or note that evidence calls `area`.
    pub fn add(&mut self, blocks: Vec<Block>, area: &str) {
        let mut paragraphs = 0;
        for block in blocks {
            match block {
                Block::Paragraph(lines) => {
                    paragraphs += 1;
                    for line in lines {
                        self.add_line(0, &line, format!("{area} paragraph {paragraphs}").trim_start(), true);
                        self.sheet.end_row();
                        if line.text.trim().is_empty() {
                            self.sheet.skip_row();
                        }
                    }
                }
                Block::Table(rows) => self.add_table(&entries(rows)),
                Block::AsAbove => {}
            }
        }
        self.sheet.end_row();
    }

    /// Tabs and runs of spaces part a line's cells. Unless it stands `alone`, the line is one cell.
    fn add_line(&mut self, column: usize, line: &Line, name: &str, alone: bool) {
        let pieces = line
            .text
            .split(|letter| alone && letter == '\t')
            .flat_map(|piece| piece.splitn(if alone { usize::MAX } else { 1 }, "  "));
        // Outside a table, spaces put a cell where it stands.
        let (is_spaced, mut start) = (
            alone
                && !line.text.contains('\t')
                && (column == 0 && line.text.contains("   ") || !line.text.contains("  ")),
            None,
        );
        let placed =
            pieces.scan(0, |at, piece| Some((std::mem::replace(at, *at + piece.chars().count() + 2), piece)));
        for (index, (at, piece)) in placed.filter(|(_, piece)| !piece.trim().is_empty()).enumerate() {
            let bold = line.heading.is_some() || (line.bold && index == 0);
            let Some(span) = self.sheet.add_cell(column + index, piece, bold) else { continue };
            self.names.push((span, name.into()));
            let document = &mut self.sheet.document;
            if let Some(level) = line.heading {
                document.regions.push(Region {
                    span,
                    parent: None,
                    role: Role::Heading(level),
                    names: "".into(),
                });
            }
            if let Some(cell) = document.cells.last_mut().filter(|_| is_spaced) {
                let start = *start.get_or_insert(cell.bounds.left);
                let indent = piece.chars().take_while(|it| *it == ' ').count();
                cell.bounds.left = start + (at + indent) as f32 * CHAR_WIDTH;
                cell.bounds.right = cell.bounds.left + piece.trim().chars().count() as f32 * CHAR_WIDTH;
            }
        }
    }

    /// A row of data stays one line. A table that only lays out blocks of text keeps their lines.
    fn add_table(&mut self, rows: &[Vec<Entry>]) {
        self.tables += 1;
        let first = self.sheet.document.lines.len();
        for (number, row) in (1..).zip(rows) {
            let table = self.tables;
            let name = |column: usize| format!("table {table}!{}{number}", column_name(column));
            let filled = || row.iter().filter(|(_, lines)| !lines.is_empty());
            if rows.len() > 1 && filled().count() > 2 {
                for (column, lines) in filled() {
                    let text = lines.iter().map(|line| line.text.as_str()).collect::<Vec<_>>().join(" ");
                    self.add_line(*column, &Line { text, ..lines[0] }, &name(*column), false);
                }
                self.sheet.end_row();
                continue;
            }
            let mut blocks: Vec<_> = filled().map(|(column, lines)| (*column, lines.iter())).collect();
            while !blocks.is_empty() {
                let is_last = |column: usize| row.last().is_some_and(|last| last.0 == column);
                blocks.retain_mut(|(column, lines)| {
                    lines
                        .next()
                        .into_iter()
                        .for_each(|line| self.add_line(*column, line, &name(*column), is_last(*column)));
                    lines.len() > 0
                });
                self.sheet.end_row();
            }
        }
        let lines = first..self.sheet.document.lines.len();
        tables::find(&mut self.sheet.document, lines, &[first]);
    }
}

/// A table's cells as lines. A short cell that is merged down rows of data stands in each.
fn entries(rows: Vec<Vec<(usize, Vec<Block>)>>) -> Vec<Vec<Entry>> {
    let mut done: Vec<Vec<Entry>> = Vec::new();
    for row in rows {
        let is_merged: Vec<bool> = row.iter().map(|(_, cell)| matches!(cell[..], [Block::AsAbove])).collect();
        let mut row: Vec<Entry> = row.into_iter().map(|(column, cell)| (column, flattened(cell))).collect();
        let is_data = row.iter().filter(|(_, lines)| !lines.is_empty()).count() >= FEWEST_OWN_CELLS;
        let above = done.last().filter(|_| is_data).map_or(&[][..], Vec::as_slice);
        for ((column, lines), _) in row.iter_mut().zip(is_merged).filter(|(_, is_merged)| *is_merged) {
            let merged = above.binary_search_by_key(column, |cell| cell.0).map_or(&[][..], |at| &above[at].1);
            if merged.iter().map(|line| line.text.len()).sum::<usize>() <= LONGEST_CARRIED {
                *lines = merged.to_vec();
            }
        }
        done.push(row);
    }
    done
}

/// A cell's lines. A table inside it gives one for each of its rows.
fn flattened(blocks: Vec<Block>) -> Vec<Line> {
    let joined = |row: Vec<(usize, Vec<Block>)>| {
        let lines = row.into_iter().flat_map(|(_, cell)| flattened(cell));
        lines.reduce(|all, next| Line { text: all.text + "\t" + &next.text, ..all })
    };
    let lines = blocks.into_iter().flat_map(|block| match block {
        Block::Paragraph(lines) => lines,
        Block::AsAbove => Vec::new(),
        Block::Table(rows) => rows.into_iter().filter_map(joined).collect(),
    });
    lines.filter(|line| !line.text.trim().is_empty()).collect()
}
