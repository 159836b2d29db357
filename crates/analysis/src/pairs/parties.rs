//! The blocks of the parties to a document, and whose block a cell is in.

use super::Pairs;
use crate::captions::{BLOCK_LINES, Caption};
use crate::layout::{IN_BLOCK, OVER_A_BLANK, aligned};

const MOST_HEADINGS: usize = 32;
/// What stands further from a heading than this many heights is of another block.
const NEAR: f32 = 14.0;

impl Pairs<'_> {
    /// Each party's concept, with the cells of its block from the top down.
    pub fn party_blocks(&self) -> &[(usize, Vec<usize>)] {
        self.party_blocks.get_or_init(|| {
            let headings =
                self.captions().iter().filter_map(|caption| Some((self.party_headed(caption)?, caption)));
            headings.take(MOST_HEADINGS).map(|(party, caption)| (party, self.block_of(caption))).collect()
        })
    }

    fn block_of(&self, heading: &Caption) -> Vec<usize> {
        let bounds = self.bounds(heading.cell);
        let beside = self.right_of(heading.cell).into_iter().next().filter(|cell| {
            let is_near = self.bounds(*cell).left - bounds.right < NEAR * bounds.height();
            self.closes_cell(heading) && is_near && !self.may_be_label(*cell)
        });
        let mut cells = vec![heading.cell];
        let mut last = beside.unwrap_or(heading.cell);
        cells.extend(beside);
        while cells.len() <= BLOCK_LINES {
            let reach = if last == heading.cell { OVER_A_BLANK } else { IN_BLOCK };
            let Some(next) = self.under(last, reach) else { break };
            let is_in_column = last == heading.cell || aligned(self.bounds(last), self.bounds(next));
            if !is_in_column || self.opening(next).is_some_and(|it| self.party_headed(it).is_some()) {
                break;
            }
            cells.push(next);
            last = next;
        }
        cells
    }

    /// The party in whose block a cell stands.
    pub fn owner_of(&self, cell: usize) -> Option<usize> {
        self.party_blocks().iter().rev().find(|(_, cells)| cells.contains(&cell)).map(|(party, _)| *party)
    }
}
