//! Blocks that their style puts on the page may stand in the source in any order, such as column by column.

use std::ops::Range;

use super::styles::Offset;

/// A block, and its element in the source.
pub(super) struct Block {
    pub offset: Offset,
    pub source: Range<usize>,
}

/// The runs of placed blocks that follow each other in the source with no text or tag between them.
#[derive(Default)]
pub(super) struct PlacedBlocks(Vec<Vec<Block>>);

impl PlacedBlocks {
    pub(super) fn add(&mut self, block: Block, source: &str) {
        let last_end = self.0.last().and_then(|run| run.last()).map(|last| last.source.end);
        let between = last_end.map(|end| source.get(end..block.source.start));
        match (between, self.0.last_mut()) {
            // It holds other blocks, which are placed within it.
            (Some(None), _) => {}
            (Some(Some(between)), Some(run)) if between.trim_ascii().is_empty() => run.push(block),
            _ => self.0.push(vec![block]),
        }
    }

    /// The stretches of a source of this length in the order of reading, unless that is the source's own.
    pub(super) fn reading_order(&mut self, length: usize) -> Option<Vec<Range<usize>>> {
        let (mut stretches, mut read_to) = (Vec::new(), 0);
        for run in &mut self.0 {
            let whole = run[0].source.start..run[run.len() - 1].source.end;
            run.sort_by(|one, other| one.offset.top.total_cmp(&other.offset.top));
            for line in run.chunk_by_mut(|one, next| one.offset.shares_line(next.offset)) {
                line.sort_by(|one, other| one.offset.left.total_cmp(&other.offset.left));
            }
            if !run.is_sorted_by_key(|block| block.source.start) {
                stretches.push(std::mem::replace(&mut read_to, whole.end)..whole.start);
                stretches.extend(run.iter().map(|block| block.source.clone()));
            }
        }
        (!stretches.is_empty())
            .then(|| stretches.into_iter().chain(std::iter::once(read_to..length)).collect())
    }
}
