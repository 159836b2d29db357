//! Blocks of labels and values that repeat. Each is a row, and each of their labels heads a column.

use super::roles::settle_contents;
use super::{Origin, Row, Table, Tables};
use crate::layout::{IN_BLOCK, label_mark};
use crate::pairs::{Pair, enclosed};
use crate::prelude::*;

const MOST_COLUMNS: usize = 64;
/// In bytes, from a label to its colon.
const LONGEST_GAP: usize = 80;
const MOST_TABLES: usize = 32;

impl Tables<'_> {
    pub fn of_blocks(&self) -> Vec<Table> {
        let mut groups: Vec<Vec<Vec<Pair>>> = Vec::new();
        for block in self.blocks().into_iter().filter(|it| it.len() > 1) {
            let shared =
                |other: &[Pair]| block.iter().filter(|it| self.column_for(other, it).is_some()).count();
            let is_alike = |other: &[Pair]| {
                self.column_for(&other[..1], &block[0]).is_some()
                    || 3 * shared(other) >= 2 * block.len().max(other.len())
            };
            match groups.iter().position(|group| is_alike(&group[0])) {
                Some(at) => groups[at].push(block),
                None => groups.extend((groups.len() < MOST_TABLES).then(|| vec![block])),
            }
        }
        groups.iter().filter(|it| it.len() > 1).map(|blocks| self.table_of(blocks)).collect()
    }

    /// Which of some pairs has the label of another.
    fn column_for(&self, pairs: &[Pair], pair: &Pair) -> Option<usize> {
        pairs.iter().position(|it| self.slice(it.label).eq_ignore_ascii_case(self.slice(pair.label)))
    }

    /// A block ends at a blank line, a heading or a label that it has already.
    fn blocks(&self) -> Vec<Vec<Pair>> {
        let mut blocks: Vec<Vec<Pair>> = Vec::new();
        for pair in self.all().into_iter().filter(|it| {
            it.runs_on || label_mark(first_bytes(self.gap(it.label, it.value), LONGEST_GAP)).is_some()
        }) {
            let (line, cell) = (self.line_at(pair.label), self.cell_of(pair.label));
            let is_near = |last: &Pair| {
                let mut lines = self.line_at(last.value) + 1..=line;
                let is_heading = |it: usize| {
                    it < line
                        && self.left(self.cells_of(it).start) <= self.left(cell)
                        && !self.is_label(self.cells_of(it).start)
                };
                !lines.any(|it| is_heading(it) || self.drop_between_lines(it - 1, it) > IN_BLOCK)
            };
            let takes = |it: &&mut Vec<Pair>| {
                it.len() < MOST_COLUMNS
                    && self.column_for(it, &pair).is_none()
                    && it.last().is_some_and(is_near)
            };
            match blocks.last_mut().filter(takes) {
                Some(block) => block.push(pair),
                None => blocks.push(vec![pair]),
            }
        }
        blocks
    }

    fn table_of(&self, blocks: &[Vec<Pair>]) -> Table {
        let mut firsts: Vec<Pair> = Vec::new();
        for pair in blocks.iter().flatten() {
            firsts.extend(
                (firsts.len() < MOST_COLUMNS && self.column_for(&firsts, pair).is_none()).then_some(pair),
            );
        }
        let piece = |pair: &Pair| {
            let (span, column) = (self.trimmed(pair.value, ",;"), self.column_for(&firsts, pair)?);
            let span = enclosed(self.slice(span)).map_or(span, |inside| span.narrow(inside));
            Some(self.piece(column, span))
        };
        let row = |block: &Vec<Pair>| {
            let lines = self.line_at(block[0].label)..self.line_at(block[block.len() - 1].value) + 1;
            Row::item(block.iter().filter_map(piece).collect(), lines)
        };
        let (rows, top) = (Vec::from_iter(blocks.iter().map(row)), self.line_at(firsts[0].label));
        let columns =
            firsts.iter().map(|it| self.column_of_words(self.cell_of(it.label), it.label)).collect();
        let body = top..rows[rows.len() - 1].lines.end;
        let mut table = Table { rows, body, ..self.table(Origin::Blocks, columns, top..top) };
        settle_contents(&mut table);
        table
    }
}
