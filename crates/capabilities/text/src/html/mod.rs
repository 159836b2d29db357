//! Reads a web page without building a tree: in one pass, unless it is cut off or its blocks are out of order.
//!
//! `tokens` feeds tags and text to the `walker`, which keeps the stack of open elements. The walker hands
//! visible text to `flow`, and markup to `microdata` and `head`.

mod attributes;
mod elements;
mod entities;
mod flow;
mod head;
mod microdata;
mod placed;
mod roles;
mod styles;
mod tables;
mod tokens;
mod walker;

#[cfg(test)]
mod tests;

use fieldwright_core::{Diagnostic, Document, Limits};

pub use tokens::attribute_of;

/// The page as one part whose text maps to offsets in `source`, and how much of `source` it holds: of a page
/// that is cut off, the unfinished end is left out. Any text is a page, as in a browser.
pub(crate) fn read(source: &str, is_cut_off: bool, limits: &Limits) -> (Document, usize) {
    let walk = |source| {
        let mut walker = walker::Walker::new(source, limits);
        tokens::tokenize(source, 0..source.len(), &mut walker);
        let Some(stretches) = walker.placed.reading_order(source.len()) else { return walker };
        walker = walker::Walker::new(source, limits);
        stretches.into_iter().for_each(|stretch| tokens::tokenize(source, stretch, &mut walker));
        walker
    };
    let walker = walk(source);
    let Some(end) = walker.unfinished_from(is_cut_off) else {
        return (walker.finish(), source.len());
    };
    let end = source.floor_char_boundary(end);
    let mut document = if end < source.len() { walk(&source[..end]) } else { walker }.finish();
    let message = "the page ends before it is finished, so a value at its end is not read";
    document.diagnostics.push(Diagnostic::new("cut_off", message));
    (document, end)
}
