//! The runs of words that may be labels, and how surely each cell is one.

mod elements;
mod grid;
mod headings;
mod lexicon;
mod runs;
mod short_forms;

use std::ops::Deref;
use std::rc::Rc;

use fieldwright_core::capability::Memo;
use fieldwright_core::vocabulary::Vocabulary;
use fieldwright_core::{Context, Document, Span};
use fieldwright_values::Reader;

use crate::layout::Layout;
use runs::CaptionFinder;

pub use headings::BLOCK_LINES;
pub use lexicon::*;
pub use runs::{Caption, Term, numbering};

/// A document's captions, over its [`Layout`].
pub struct Captions<'a> {
    layout: Layout<'a>,
    pub vocabulary: &'a Vocabulary,
    pub lexicon: &'a Lexicon,
    pub reader: Reader<'a>,
    pub memo: &'a Memo,
    found: Rc<Found>,
    terms: Vec<Term<&'a Entry>>,
}

/// What is kept in the memo, so that a document is read once however many finders ask.
struct Found {
    captions: Vec<Caption>,
    runs: Vec<Caption>,
    terms: Vec<Term<u32>>,
}

/// How surely a cell is a label and not a value.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Labelness {
    No,
    Likely,
    Sure,
}

impl<'a> Deref for Captions<'a> {
    type Target = Layout<'a>;

    fn deref(&self) -> &Layout<'a> {
        &self.layout
    }
}

impl<'a> Captions<'a> {
    pub fn of(document: &'a Document, context: &Context<'a>) -> Self {
        let (lexicon, reader) = (Lexicon::of(context.contract), Reader::new(document, context));
        let found = context.memo.get_or_init(|| {
            let mut finder = CaptionFinder::new(lexicon, &reader, &document.text);
            document.cells.iter().enumerate().for_each(|(index, cell)| finder.add_cell(index, cell.span));
            Found { captions: finder.captions, runs: finder.runs, terms: finder.terms }
        });
        let looked_up = |&Term { entry, span, unknown_before, alternative }: &Term<u32>| Term {
            entry: &lexicon.labels.values()[entry as usize],
            span,
            unknown_before,
            alternative,
        };
        let terms = found.terms.iter().map(looked_up).collect();
        let (layout, vocabulary) = (Layout::of(document), &*context.contract.vocabulary);
        Self { layout, vocabulary, lexicon, reader, memo: context.memo, found, terms }
    }

    /// The runs of words with a known phrase, in the order of the text.
    pub fn captions(&self) -> &[Caption] {
        &self.found.captions
    }

    /// The short runs that stand where a label does, with or without a known phrase.
    pub fn runs(&self) -> &[Caption] {
        &self.found.runs
    }

    pub fn terms_of(&self, caption: &Caption) -> &[Term<&'a Entry>] {
        &self.terms[caption.term_indexes()]
    }

    pub fn captions_in(&self, cell: usize) -> &[Caption] {
        let rest = &self.captions()[self.captions().partition_point(|caption| caption.cell < cell)..];
        &rest[..rest.partition_point(|caption| caption.cell == cell)]
    }

    /// What follows a caption in its cell.
    pub fn rest_of(&self, caption: &Caption) -> Span {
        Span { start: caption.value_from, end: self.span(caption.cell).end }
    }

    /// Whether no word or digit follows the caption in its cell.
    pub fn closes_cell(&self, caption: &Caption) -> bool {
        !self.slice(self.rest_of(caption)).contains(char::is_alphanumeric)
    }

    pub fn is_label(&self, cell: usize) -> bool {
        self.labelness(cell) == Labelness::Sure
    }

    pub fn may_be_label(&self, cell: usize) -> bool {
        self.labelness(cell) != Labelness::No
    }

    pub fn labelness(&self, cell: usize) -> Labelness {
        let text = self.text(cell).trim_end_matches(['*', '_', ' ']);
        let colon = text.bytes().take(48).position(|byte| byte == b':').filter(|colon| {
            let (label, rest) = (&text[..*colon], &text[colon + 1..]);
            (rest.is_empty() || rest.starts_with([' ', '*']))
                && label.contains(char::is_alphabetic)
                && label.split(' ').count() <= 5
        });
        let next_opens_with_colon =
            || self.next_in_line(cell).is_some_and(|next| self.text(next).starts_with(':'));
        if colon.is_some() || text.ends_with('#') || next_opens_with_colon() {
            return Labelness::Sure;
        }
        let Some(caption) = self.captions_in(cell).first().filter(|caption| caption.opens_cell) else {
            return Labelness::No;
        };
        let terms = self.terms_of(caption);
        let ends_with_head = terms.last().is_some_and(|term| {
            term.span.end == caption.span.end && term.entry.head.is_some_and(|head| head != Head::Name)
        });
        let is_known = caption.unknown == 0
            && terms.iter().any(|term| {
                term.entry.is_sure_label() || term.entry.head.is_some() && self.closes_cell(caption)
            });
        match () {
            () if caption.has_colon => Labelness::Sure,
            () if is_known || (ends_with_head && caption.unknown <= 2 && self.closes_cell(caption)) => {
                Labelness::Likely
            }
            () => Labelness::No,
        }
    }
}
