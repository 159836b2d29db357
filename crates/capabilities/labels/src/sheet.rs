//! One document with its captions, and what is worked out about it once for all fields.

use std::cell::OnceCell;

use fieldwright_core::document::{Cell, KeyOrigin, Role};
use fieldwright_core::fact::{LayoutFact, MarkupFact};
use fieldwright_core::{
    Candidate, Context, Contract, Document, Fact, FieldId, InputKind, Reading, Source, Span,
};
use fieldwright_values::Reader;

use crate::caption::{Caption, CaptionFinder, Term};
use crate::figures::Figure;
use crate::lexicon::Lexicon;
use crate::party::Parties;

/// A page of a site has this many links, and a bill or a form written in HTML has not.
const LINKS_OF_A_SITE: usize = 15;

pub(crate) struct Sheet<'a> {
    pub document: &'a Document,
    pub contract: &'a Contract,
    pub lexicon: &'a Lexicon,
    pub reader: Reader<'a>,
    /// In the order of the text.
    pub captions: Vec<Caption>,
    pub runs: Vec<Caption>,
    pub deadline_ends: Vec<u32>,
    pub run_mentions: OnceCell<Vec<(FieldId, u32)>>,
    terms: Vec<Term<'a>>,
    /// Each field with the index of a caption that holds one of its labels, sorted.
    mentions: Vec<(FieldId, u32)>,
    pub is_site_page: bool,
    pub figures: OnceCell<Vec<Figure>>,
    pub parties: OnceCell<Parties>,
    pub record_starts: OnceCell<Vec<u32>>,
    pub is_credit_note: OnceCell<bool>,
}

/// How surely a cell is a label and not a value.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Labelness {
    No,
    Likely,
    Sure,
}

impl<'a> Sheet<'a> {
    pub fn new(lexicon: &'a Lexicon, document: &'a Document, context: &Context<'a>) -> Self {
        let reader = Reader::new(document, context);
        let mut finder = CaptionFinder::new(lexicon, &reader, &document.text);
        document.cells.iter().enumerate().for_each(|(index, cell)| finder.add_cell(index, cell.span));
        let CaptionFinder { captions, runs, terms, deadline_ends, .. } = finder;
        let mut mentions = Vec::new();
        for (index, caption) in captions.iter().enumerate() {
            let fields = terms[caption.term_indexes()].iter().flat_map(|term| &term.entry.fields);
            mentions.extend(fields.map(|(field, ..)| (*field, index as u32)));
        }
        mentions.sort_unstable();
        mentions.dedup();
        let mut links = document.regions.iter().filter(|region| region.role == Role::Link);
        Self {
            document,
            contract: context.contract,
            lexicon,
            reader,
            captions,
            runs,
            deadline_ends,
            run_mentions: OnceCell::new(),
            terms,
            mentions,
            is_site_page: links.nth(LINKS_OF_A_SITE).is_some() || has_site_markup(document),
            figures: OnceCell::new(),
            parties: OnceCell::new(),
            record_starts: OnceCell::new(),
            is_credit_note: OnceCell::new(),
        }
    }

    pub fn cell(&self, cell: usize) -> &'a Cell {
        &self.document.cells[cell]
    }

    pub fn text(&self, cell: usize) -> &'a str {
        self.document.slice(self.cell(cell).span)
    }

    pub fn terms_of(&self, caption: &Caption) -> &[Term<'a>] {
        &self.terms[caption.term_indexes()]
    }

    pub fn captions_in(&self, cell: usize) -> &[Caption] {
        let rest = &self.captions[self.captions.partition_point(|caption| caption.cell < cell)..];
        &rest[..rest.partition_point(|caption| caption.cell == cell)]
    }

    /// The captions that hold one of a field's labels.
    pub fn captions_for(&self, field: FieldId) -> impl Iterator<Item = &Caption> {
        let from = self.mentions.partition_point(|(id, _)| *id < field);
        self.mentions[from..]
            .iter()
            .take_while(move |(id, _)| *id == field)
            .map(|(_, at)| &self.captions[*at as usize])
    }

    /// The cell that holds or follows an offset.
    pub fn cell_at(&self, offset: u32) -> usize {
        self.document
            .cells
            .partition_point(|cell| cell.span.end <= offset)
            .min(self.document.cells.len().saturating_sub(1))
    }

    /// What follows a caption in its cell.
    pub fn rest_of(&self, caption: &Caption) -> Span {
        Span { start: caption.value_from, end: self.cell(caption.cell).span.end }
    }

    /// Whether no word or digit follows the caption in its cell.
    pub fn closes_cell(&self, caption: &Caption) -> bool {
        !self.document.slice(self.rest_of(caption)).contains(char::is_alphanumeric)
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
            term.span.end == caption.span.end
                && term.entry.head.is_some_and(|head| head != crate::lexicon::Head::Name)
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

    /// Whether a cell is set in bold or marked as a heading.
    pub fn is_heading(&self, cell: usize) -> bool {
        let (regions, span) = (&self.document.regions, self.cell(cell).span);
        let starting =
            regions[..regions.partition_point(|region| region.span.start <= span.start)].iter().rev().take(4);
        self.cell(cell).bold
            || starting
                .into_iter()
                .any(|region| matches!(region.role, Role::Heading(_)) && region.span.overlaps(span))
    }

    /// Adds what the markup around each candidate says.
    pub fn add_surroundings(&self, candidates: &mut [Candidate]) {
        let regions = &self.document.regions;
        for candidate in candidates.iter_mut().filter(|_| !regions.is_empty()) {
            let Some(span) = first_span(candidate) else { continue };
            let innermost = regions.partition_point(|region| region.span.start <= span.start).checked_sub(1);
            let around =
                std::iter::successors(innermost, |at| regions[*at].parent.map(|parent| parent as usize));
            for region in around.map(|at| &regions[at]).filter(|region| region.span.overlaps(span)) {
                let fact = match region.role {
                    Role::Struck => MarkupFact::StruckOut.into(),
                    Role::Margin if self.is_site_page => MarkupFact::OutsideMainContent.into(),
                    _ => continue,
                };
                if !candidate.facts.contains(&fact) {
                    candidate.facts.push(fact);
                }
            }
            if self.is_site_page {
                candidate.facts.push(MarkupFact::LabelOnPage.into());
            }
        }
    }
}

/// Whether a page has schema.org markup and a headline, as a bill has not.
fn has_site_markup(document: &Document) -> bool {
    let has_items =
        document.keys.iter().any(|set| matches!(set.origin, KeyOrigin::JsonLd | KeyOrigin::Microdata));
    document.kind == InputKind::Html
        && has_items
        && document.regions.iter().any(|region| region.role == Role::Heading(1))
}

/// Where a candidate, or its first part, stands.
pub(crate) fn first_span(candidate: &Candidate) -> Option<Span> {
    match (candidate.evidence.first(), &candidate.reading) {
        (Some(Source::Text(span)), _) => Some(*span),
        (None, Reading::Parts(parts)) => parts.first().and_then(first_span),
        _ => None,
    }
}

pub(crate) fn has(candidate: &Candidate, fact: LayoutFact) -> bool {
    candidate.facts.contains(&fact.into())
}

/// Those of the facts that hold.
pub(crate) fn holding(facts: impl IntoIterator<Item = (bool, LayoutFact)>) -> impl Iterator<Item = Fact> {
    facts.into_iter().filter(|(holds, _)| *holds).map(|(_, fact)| fact.into())
}
