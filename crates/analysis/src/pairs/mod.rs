//! Labels with their values, and how the two stand to each other.

mod boxes;
mod parties;
mod row;
mod text;

use std::cell::OnceCell;
use std::ops::Deref;

use fieldwright_core::{Context, Document};

use crate::mentions::Mentions;

pub use boxes::Boxes;
pub use text::Partner;

/// Finds what stands with a label, over a document's [`Mentions`].
pub struct Pairs<'a> {
    mentions: Mentions<'a>,
    party_blocks: OnceCell<Vec<(usize, Vec<usize>)>>,
}

impl<'a> Deref for Pairs<'a> {
    type Target = Mentions<'a>;

    fn deref(&self) -> &Mentions<'a> {
        &self.mentions
    }
}

impl<'a> Pairs<'a> {
    pub fn of(document: &'a Document, context: &Context<'a>) -> Self {
        Self { mentions: Mentions::of(document, context), party_blocks: OnceCell::new() }
    }
}
