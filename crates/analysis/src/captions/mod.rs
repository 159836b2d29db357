//! The runs of words that may be labels, and how surely each cell is one.

mod grid;
mod headings;
mod kind_names;
mod lexicon;
mod runs;
mod titles;

use fieldwright_core::capability::Memo;

use crate::layout::{Layout, is_running};
use crate::prelude::*;
use runs::{Found, MOST_RUNS};

pub use grid::WIDEST;
pub use headings::BLOCK_LINES;
pub use kind_names::{KindNames, NamedKind};
pub use lexicon::*;
pub use runs::{Caption, Term, is_thousands, numbering};
pub use titles::Title;

/// A document's captions, over its [`Layout`].
pub struct Captions<'a> {
    layout: Layout<'a>,
    pub contract: &'a Contract,
    pub vocabulary: &'a Vocabulary,
    pub lexicon: &'a Lexicon,
    pub reader: Reader<'a>,
    pub memo: &'a Memo,
    found: Rc<Found>,
    terms: Vec<Term<&'a Entry>>,
}

/// How surely a cell is a label and not a value.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Labelness {
    No,
    Likely,
    Sure,
}

crate::stands_on!(Captions.layout: Layout);

impl<'a> Captions<'a> {
    pub fn of(document: &'a Document, context: &Context<'a>) -> Self {
        let (layout, contract) = (Layout::of(document), context.contract);
        let (lexicon, reader) = (Lexicon::of(contract), Reader::new(document, context));
        let found = context.memo.get_or_init(|| runs::find(layout, contract, &reader));
        let looked_up = |&Term { entry, span, unknown_before, alternative }: &Term<u32>| Term {
            entry: &lexicon.labels.values()[entry as usize],
            span,
            unknown_before,
            alternative,
        };
        let terms = found.terms.iter().map(looked_up).collect();
        let (vocabulary, memo) = (&*contract.vocabulary, context.memo);
        Self { layout, contract, vocabulary, lexicon, reader, memo, found, terms }
    }

    /// The runs of words with a known phrase, in the order of the text.
    pub fn captions(&self) -> &[Caption] {
        &self.found.captions
    }

    /// The short runs that stand where a label does, with or without a known phrase.
    pub fn runs(&self) -> &[Caption] {
        &self.found.runs[..self.found.runs.len().min(MOST_RUNS)]
    }

    /// The runs with a colon in a stretch of a cell, as far as they are near its start.
    pub fn colon_labels(&self, span: Span) -> impl Iterator<Item = &Caption> {
        let rest = &self.found.runs[self.found.runs.partition_point(|run| run.span.start < span.start)..];
        rest.iter().take(8).take_while(move |run| run.span.start < span.end).filter(|run| run.has_colon)
    }

    /// What follows a label that a text has run into: the "14A" of "Ada Quill Seat: 14A".
    pub fn value_run_into(&self, text: Span) -> Option<&'a str> {
        // The label's run of words may start before the text does.
        let first = self.runs()[self.runs().partition_point(|run| run.span.end <= text.start)..].first()?;
        let is_inner = |it: &&Caption| {
            self.between(text.start.max(it.span.start), it.span.end).contains(' ') && it.value_from < text.end
        };
        let label =
            self.colon_labels(Span { start: first.span.start.min(text.start), ..text }).find(is_inner)?;
        Some(self.between(label.value_from, text.end).trim())
    }

    pub fn terms_of(&self, caption: &Caption) -> &[Term<&'a Entry>] {
        &self.terms[caption.terms.start as usize..caption.terms.end as usize]
    }

    pub fn captions_in(&self, cell: usize) -> &[Caption] {
        let rest = &self.captions()[self.captions().partition_point(|caption| caption.cell < cell)..];
        &rest[..rest.partition_point(|caption| caption.cell == cell)]
    }

    /// The caption with which a cell begins.
    pub fn opening(&self, cell: usize) -> Option<&Caption> {
        self.captions_in(cell).first().filter(|caption| caption.opens_cell)
    }

    /// The known phrase with which a caption ends.
    pub fn closing_term(&self, caption: &Caption) -> Option<&Term<&'a Entry>> {
        self.terms_of(caption).last().filter(|term| term.span.end == caption.span.end)
    }

    pub fn terms_in(&self, cell: usize) -> impl Iterator<Item = &Term<&'a Entry>> {
        self.captions_in(cell).iter().flat_map(|caption| self.terms_of(caption))
    }

    pub fn entries_of(&self, caption: &Caption) -> impl Iterator<Item = &'a Entry> + Clone {
        self.terms_of(caption).iter().map(|term| term.entry)
    }

    /// The concepts that a caption's phrases label, and how surely.
    pub fn concepts_of(&self, caption: &Caption) -> impl Iterator<Item = (&'a Concept, Fit)> + Clone {
        let named = self.entries_of(caption).flat_map(|entry| &entry.concepts);
        named.map(|(concept, fit)| (&self.vocabulary.concepts[*concept], *fit))
    }

    pub fn playing(&self, role: ConceptRole) -> Option<usize> {
        self.vocabulary.playing(role)
    }

    pub fn phrases(&self, list: List) -> &'a PhraseMap<()> {
        self.vocabulary.phrases(list)
    }

    /// How surely a phrase labels a concept with a role.
    pub fn fit_as(&self, entry: &Entry, role: ConceptRole) -> Option<Fit> {
        let playing = entry.concepts.iter().filter(|(concept, _)| self.vocabulary.plays(*concept, role));
        playing.map(|(_, fit)| *fit).min()
    }

    pub fn labels_as(&self, entry: &Entry, role: ConceptRole) -> bool {
        self.fit_as(entry, role).is_some()
    }

    /// As [`Self::fit_as`], unless the phrase often means something else.
    pub fn sure_fit_as(&self, entry: &Entry, role: ConceptRole) -> Option<Fit> {
        self.fit_as(entry, role).filter(|fit| *fit < Fit::Vague)
    }

    /// How surely a caption as a whole labels the concept with a role: "Final invoice no:", but not "Previous total".
    pub fn fit_of_role(&self, caption: &Caption, role: ConceptRole) -> Option<Fit> {
        let is_led = caption.has_colon && self.terms_of(caption).first()?.unknown_before == 1;
        let fit = self.entries_of(caption).filter_map(|it| self.sure_fit_as(it, role)).min();
        fit.filter(|_| caption.unknown <= u8::from(is_led) && !caption.is_distanced)
    }

    /// Whether one of a caption's phrases labels a concept with a role.
    pub fn names(&self, caption: &Caption, role: ConceptRole) -> bool {
        self.entries_of(caption).any(|entry| self.labels_as(entry, role))
    }

    /// Whether a field's name or description has a phrase of a list.
    pub fn asks_for(&self, field: &Field, list: List) -> bool {
        let phrases = self.phrases(list);
        phrases.is_in(&fold_name(&field.name))
            || field.title.iter().chain(&field.description).any(|it| phrases.is_in(it))
    }

    /// The digits of a cell such as "Reviews (26)".
    pub fn bracketed_count(&self, cell: usize) -> Option<Span> {
        let (label, count) = self.text(cell).strip_suffix(')')?.rsplit_once('(')?;
        is_all_digits(count).then(|| self.span(cell).skip(label.len() + 1).head(count.len()))
    }

    pub fn text_after(&self, caption: &Caption) -> &'a str {
        self.slice(self.rest_of(caption))
    }

    /// A stretch as a field's value.
    pub fn propose(&self, field: &Field, span: Span, facts: Vec<Fact>) -> Candidate {
        Candidate::new(field.id, self.reader.read(self.slice(span), field), span, facts)
    }

    /// Some lines as one value.
    pub fn propose_lines(&self, field: &Field, lines: &[Span], facts: Vec<Fact>) -> Candidate {
        Candidate::new(field.id, self.reader.read(&self.joined(lines), field), lines[0], facts)
            .also_at(&lines[1..])
    }

    /// What follows a caption in its cell.
    pub fn rest_of(&self, caption: &Caption) -> Span {
        Span { start: caption.value_from, end: self.span(caption.cell).end }
    }

    /// Whether a caption is the rest of a sentence, or a word that the spaces of justified text have set apart.
    pub fn is_in_sentence(&self, caption: &Caption) -> bool {
        let is_small = |cell: usize| opens_lower(self.text(cell));
        let line = self.line_text(caption.line);
        let is_justified =
            || !line.contains("    ") && self.line_mates(caption.cell).len() > 2 && is_running(line);
        self.continues_sentence(caption.cell)
            || !caption.has_colon && is_small(caption.cell) && is_justified()
    }

    pub fn is_label(&self, cell: usize) -> bool {
        self.labelness(cell) == Labelness::Sure
    }

    pub fn may_be_label(&self, cell: usize) -> bool {
        self.labelness(cell) != Labelness::No
    }

    pub fn labelness(&self, cell: usize) -> Labelness {
        let text = self.text(cell).trim_end_matches(['*', '_', ' ']);
        let has_colon = self.colon_labels(self.span(cell)).next().is_some();
        let opens_with_colon = |next: usize| self.text(next).starts_with(':');
        if has_colon || text.ends_with('#') || self.next_in_line(cell).is_some_and(opens_with_colon) {
            return Labelness::Sure;
        }
        let caption = self.opening(cell).filter(|_| !self.vocabulary.is_placeholder(text));
        let Some(caption) = caption else { return Labelness::No };
        let head = self.closing_term(caption).and_then(|term| term.entry.head);
        let is_label = |entry: &Entry| entry.is_sure_label() || entry.head.is_some() && caption.closes_cell;
        let is_known = caption.unknown == 0 && self.entries_of(caption).any(is_label);
        // "Meter reading date".
        let ends_as_label = head.is_some_and(|head| head != Head::Name) && caption.unknown <= 2;
        // "Booking No. 8841207".
        let is_numbered = || is_all_digits(self.text_after(caption).trim_start_matches(['.', ' ']));
        let has_code = || head == Some(Head::Identifier) && caption.unknown == 1 && is_numbered();
        let is_likely = is_known || ends_as_label && (caption.closes_cell || has_code());
        if is_likely || caption.has_colon { Labelness::Likely } else { Labelness::No }
    }
}
