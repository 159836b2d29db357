//! A cell that is merged down several rows of a table holds the value of each.

use std::collections::BTreeMap;

use fieldwright_core::{Error, Limits};
use rustc_hash::FxHashMap;

use super::{Shown, position};
use crate::office::FEWEST_OWN_CELLS;
use crate::xml::Events;

/// So many merged cells are carried down side by side.
const MOST_CARRIED: usize = 64;

pub(super) struct Merges {
    /// The last row of each merged cell, by its column and first row.
    last_rows: FxHashMap<(usize, u32), u32>,
    /// By column, the merged cells that reach below the rows so far, each with its last row.
    carried: BTreeMap<usize, (u32, Shown)>,
}

impl Merges {
    /// A sheet lists its merged cells after its rows.
    pub fn of(sheet: &str, limits: &Limits) -> Result<Self, Error> {
        let after_rows = &sheet[sheet.rfind("sheetData>").unwrap_or(sheet.len())..];
        let mut last_rows = FxHashMap::default();
        for written in after_rows.split_inclusive('>').filter(|tag| tag.contains("mergeCell ")) {
            let range = Events::new(written, limits).child()?.and_then(|tag| tag.get("ref")?.split_once(':'));
            last_rows.extend(range.and_then(|(first, last)| Some((position(first)?, position(last)?.1))));
        }
        Ok(Self { last_rows, carried: BTreeMap::new() })
    }

    /// Adds to a row's cells those that reach into it from above.
    pub fn carry_into(&mut self, row: u32, cells: &mut Vec<Shown>) {
        self.carried.retain(|_, (last_row, _)| *last_row >= row);
        cells.retain(|cell| !self.carried.contains_key(&cell.column));
        if cells.len() < FEWEST_OWN_CELLS {
            return;
        }
        let above: Vec<Shown> = self.carried.values().map(|(_, cell)| cell.clone()).collect();
        for cell in cells.iter() {
            let last_row = self.last_rows.get(&(cell.column, row)).filter(|last_row| **last_row > row);
            if let Some(last_row) = last_row.filter(|_| self.carried.len() < MOST_CARRIED) {
                self.carried.insert(cell.column, (*last_row, cell.clone()));
            }
        }
        cells.extend(above);
        cells.sort_by_key(|cell| cell.column);
    }
}
