//! A table's rows and cells, without those that a tracked change deletes.

use fieldwright_core::Error;

use super::{Story, UNSHOWN, number};
use crate::office::word::layout::Block;

/// The properties of a table, a row or a cell.
#[derive(Default)]
pub(super) struct GridProperties<'a> {
    style: Option<&'a str>,
    columns: usize,
    columns_before: usize,
    is_removed: bool,
    /// Whether a cell continues the one above it, and shows none of its own text.
    is_merged: bool,
}

impl<'a> Story<'a, '_> {
    /// Adds the rows and cells in the open element. `column` is where the row's next cell starts.
    pub(super) fn table(
        &mut self,
        rows: &mut Vec<Vec<(usize, Vec<Block>)>>,
        column: &mut usize,
    ) -> Result<(), Error> {
        while let Some(tag) = self.events.child()? {
            match tag.name {
                "tblPr" => {
                    let layout = self.grid_properties()?;
                    self.table_look = self.styles.named(layout.style);
                }
                "tr" => {
                    rows.push(Vec::new());
                    self.table(rows, &mut 0)?;
                }
                "trPr" => {
                    let layout = self.grid_properties()?;
                    if layout.is_removed {
                        rows.pop();
                        return self.events.skip();
                    }
                    *column += layout.columns_before;
                }
                "tc" => {
                    let (layout, blocks) = self.cell()?;
                    if let Some(row) = rows.last_mut() {
                        row.push((*column, blocks));
                    }
                    *column += layout.columns.max(1);
                }
                // A content control around cells leaves them in their columns.
                "sdt" => {
                    let outer = self.is_in_prompt;
                    self.table(rows, column)?;
                    self.is_in_prompt = outer;
                }
                "sdtPr" => self.is_in_prompt |= self.shows_prompt()?,
                name if UNSHOWN.contains(&name) => self.events.skip()?,
                _ => self.table(rows, column)?,
            }
        }
        Ok(())
    }

    fn cell(&mut self) -> Result<(GridProperties<'a>, Vec<Block>), Error> {
        let outer = std::mem::take(&mut self.cell);
        let blocks = self.blocks()?;
        let layout = std::mem::replace(&mut self.cell, outer);
        let blocks = if layout.is_removed || self.is_in_prompt {
            Vec::new()
        } else if layout.is_merged {
            vec![Block::AsAbove]
        } else {
            blocks
        };
        Ok((layout, blocks))
    }

    pub(super) fn grid_properties(&mut self) -> Result<GridProperties<'a>, Error> {
        let mut found = GridProperties::default();
        while let Some(tag) = self.events.child()? {
            match tag.name {
                "tblStyle" => found.style = tag.get("val"),
                "gridSpan" => found.columns = number(&tag),
                "gridBefore" => found.columns_before = number(&tag),
                "del" | "cellDel" => found.is_removed = true,
                "vMerge" => found.is_merged = tag.get("val") != Some("restart"),
                _ => {}
            }
            self.events.skip()?;
        }
        Ok(found)
    }
}
