//! Labels with their values, and how the two stand to each other.

mod blanks;
mod boxes;
mod capacities;
mod parties;
mod row;
mod text;

use std::cell::OnceCell;

use crate::captions::{Caption, Entry, Head, Term, WIDEST};
use crate::facts::*;
use crate::layout::OVER_A_BLANK;
use crate::mentions::{Mentions, is_all_code};
use crate::prelude::*;

pub use boxes::Boxes;
pub use text::{Partner, enclosed};

/// So many figures may stand between a row's label and one of its values.
const FIGURES_IN_ROW: usize = 8;
const SHORT_LABEL: usize = 32;

/// Finds what stands with a label, over a document's [`Mentions`].
pub struct Pairs<'a> {
    mentions: Mentions<'a>,
    party_blocks: OnceCell<Vec<(usize, Vec<usize>)>>,
}

crate::stands_on!(Pairs.mentions: Mentions);

/// A label and the text that stands with it.
#[derive(Clone, Copy, Debug)]
pub struct Pair {
    pub label: Span,
    pub value: Span,
    /// No colon or gap parts the two, so only a known label tells where the value starts.
    pub runs_on: bool,
}

fn is_no_label((.., facts): &Partner) -> bool {
    !facts.contains(&LOOKS_LIKE_LABEL)
}

impl<'a> Pairs<'a> {
    pub fn of(document: &'a Document, context: &Context<'a>) -> Self {
        Self { mentions: Mentions::of(document, context), party_blocks: OnceCell::new() }
    }

    /// Where a value's label may stand: before it in its cell; else at its left, and over it with no value of its own.
    pub fn label_places(&self, value: Span) -> Vec<Span> {
        let (cell, lead) = (self.cell_of(value), self.lead_of(value));
        if has_word(lead) {
            return vec![self.span(cell).head(lead.len())];
        }
        let is_worded = |it: &usize| has_letter(self.text(*it));
        let left =
            successors(self.left_of(cell), |it| self.left_of(*it)).take(FIGURES_IN_ROW).find(is_worded);
        let lacks_value = |over: &usize| self.right_of(*over).first().is_none_or(|it| self.may_be_label(*it));
        let over = self.over(cell, OVER_A_BLANK).filter(lacks_value);
        left.into_iter().chain(over).map(|it| self.span(it)).collect()
    }

    /// The captions in those places. In another cell, one that has other text beside it belongs to that text.
    pub fn labels_of(&self, value: Span) -> impl Iterator<Item = &Caption> {
        let is_free = move |it: &&Caption| it.cell == self.cell_of(value) || it.opens_cell && it.closes_cell;
        let within =
            |place| self.captions_in(self.cell_of(place)).iter().filter(move |it| it.span.overlaps(place));
        self.label_places(value).into_iter().flat_map(within).filter(is_free)
    }

    /// The short label without digits that stands apart from a value: at its left, or over it.
    pub fn label_apart(&self, value: Span) -> Option<Span> {
        let places = self.label_places(value.from(self.span(self.cell_of(value)).start));
        places.into_iter().next().filter(|it| it.len() < SHORT_LABEL && !has_digit(self.slice(*it)))
    }

    /// What follows a caption: the rest of its cell, else its first partner that is no label.
    pub fn text_with(&self, caption: &Caption) -> Option<Span> {
        let partner = || Some(self.partners(caption, false).into_iter().find(is_no_label)?.1);
        if caption.closes_cell { partner() } else { Some(self.rest_of(caption)) }
    }

    /// The caption that a value stands with. A currency may stand between the two.
    pub fn caption_of(&self, value: Span) -> Option<&Caption> {
        self.label_places(value).into_iter().find_map(|place| {
            let ends_place = |it: &&Caption| (it.value_from..=it.value_from + 5).contains(&place.end);
            self.captions_in(self.cell_of(place)).iter().rfind(ends_place)
        })
    }

    /// The labels with a colon that follow an offset in a cell: a known phrase, or any words that a number, a unit or a
    /// stop has parted from what stands before them.
    fn later_labels(&self, cell: usize, from: u32) -> impl Iterator<Item = Span> {
        let is_label = |term: &&Term<&Entry>| term.entry.is_sure_label() || term.entry.head.is_some();
        let known =
            self.captions_from(cell, from).filter(|it| it.has_colon).filter_map(|it| self.closing_term(it));
        let is_parted = move |run: &&Caption| {
            let before = self.between(from, run.span.start).strip_suffix([' ', '(']);
            before.is_some_and(|it| !(has_word(it) && it.ends_with(['-', '–', '—', ':', '!', '?'])))
        };
        let unknown = self.colon_labels(self.span(cell).from(from)).filter(is_parted);
        let known =
            known.filter(is_label).map(move |term| self.with_subject(term, self.span(cell).from(from)));
        known.chain(unknown.map(|run| self.without_value(run)))
    }

    /// In "Student name: Ada Quill Student ID:", the word before "ID" is the label's. A surname is not.
    fn with_subject(&self, term: &Term<&Entry>, value: Span) -> Span {
        let before = self.between(value.start, term.span.start);
        let (name, word) = before.trim_end().rsplit_once(' ').unwrap_or_default();
        let is_bare = term.entry.head == Some(Head::Identifier) && !self.slice(term.span).contains(' ');
        let is_subject = || self.lead_of(value).contains(word) || in_capitals(word) != in_capitals(name);
        match is_bare
            && name.contains(' ')
            && opens_upper(word)
            && word.chars().all(char::is_alphabetic)
            && is_subject()
            && !self.phrases(LegalForms).is_all_of(word)
        {
            true => term.span.from(value.start + name.len() as u32 + 1),
            false => term.span,
        }
    }

    /// In "Quill, Ada E. MRN:" and "12 Mill Lane Account:", only the last word is the label.
    fn without_value(&self, run: &Caption) -> Span {
        let (lead, last) = self.slice(run.span).rsplit_once(' ').unwrap_or_default();
        let is_acronym = in_capitals(last) && !in_capitals(lead) && last.len() > 2;
        let is_name = count_small_words(lead) == 0 && (lead.contains(' ') || is_acronym);
        let is_whole = |it: &Term<&Entry>| it.span.len() == last.len() && it.entry.head.is_none();
        let is_label = opens_upper(last) && self.closing_term(run).is_none_or(is_whole);
        if is_name && is_label { run.span.tail(last.len()) } else { run.span }
    }

    /// Whether a known label stands one space after another label's value, as in text that has lost its columns.
    pub fn runs_labels_on(&self) -> bool {
        self.captions().iter().take(WIDEST).any(|it| {
            it.has_colon
                && !it.opens_cell
                && it.unknown > 0
                && self.closing_term(it).is_some()
                && self.lead_of(it.span).contains(':')
        })
    }

    /// The first few captions of a cell that end after an offset.
    fn captions_from(&self, cell: usize, from: u32) -> impl Iterator<Item = &Caption> {
        let captions = self.captions_in(cell);
        captions[captions.partition_point(|it| it.span.end <= from)..].iter().take(8)
    }

    /// Each of the runs that has a clear value, whatever its words, in the order of the text.
    pub fn all(&self) -> Vec<Pair> {
        let mut value_cells = FxHashSet::default();
        let pair = |run: &Caption| {
            if !run.has_colon && !run.closes_cell {
                // "Invoice No. 4471-A", "Status is Paid".
                let label = run.span.through(self.terms_of(run).last().filter(|_| run.opens_cell)?.span);
                let (_, value, facts) = self.run_on(run, label)?;
                let is_clear =
                    !facts.contains(&RUNS_ON_FROM_LABEL) || is_all_code(&self.reader, self.slice(value));
                return is_clear.then_some(Pair { label, value, runs_on: true });
            }
            let is_alone = run.opens_cell && run.closes_cell && !value_cells.contains(&run.cell);
            let partners = (run.has_colon || is_alone).then(|| self.partners(run, false))?;
            let (cell, value, facts) = partners.into_iter().find(is_no_label)?;
            // Without a colon or a known word, a figure or the type must tell the label from its value.
            let is_set_apart = self.is_bold(run.cell) && !self.is_bold(cell);
            let is_label = run.has_colon
                || match facts.contains(&BELOW_LABEL) {
                    true if self.is_alone(run.cell) => self.may_be_label(run.cell) && self.has_digit(cell),
                    true => self.line_mates(run.cell).all(|mate| !self.has_digit(mate)),
                    false => self.may_be_label(run.cell) || has_digit(self.slice(value)) || is_set_apart,
                };
            value_cells.extend(is_label.then_some(cell));
            is_label.then_some(Pair { label: run.span, value, runs_on: false })
        };
        self.runs().iter().filter_map(pair).collect()
    }
}
