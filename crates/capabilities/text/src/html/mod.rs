//! Reads a web page in one pass, without building a tree.
//!
//! `tokens` feeds tags and text to the `walker`, which keeps the stack of open elements. The walker hands
//! visible text to `flow`, and markup to `microdata` and `head`.

mod attributes;
mod elements;
mod entities;
mod flow;
mod head;
mod microdata;
mod roles;
mod styles;
mod tables;
mod tokens;
mod walker;

#[cfg(test)]
mod tests;

use fieldwright_core::{Document, Error, Limits};

/// The page as one part whose text maps to offsets in `source`. Any text is a page, as in a browser.
pub(crate) fn read(source: &str, limits: &Limits) -> Result<Document, Error> {
    let mut walker = walker::Walker::new(source, limits);
    tokens::tokenize(source, &mut walker);
    Ok(walker.finish())
}
