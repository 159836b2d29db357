//! The words of a whole page: those that may signal a choice, and those by which its layout is recognised.

use std::borrow::Cow;

use fieldwright_core::vocabulary::List;
use fieldwright_core::words::fold;
use fieldwright_core::{Document, Span};
use rustc_hash::FxHashMap;

use super::terms::affixes;
use super::{Class, LONGEST_LABEL, Page, Term, names, surroundings};
use crate::cue::{Cue, Hashed, Kind};

/// The most terms of a text that has too few cells to be recognised by them.
const SHORT_TEXT: usize = 40;
/// The most terms of a line that is no running text, and what a phrase in one is marked with.
const SHORT_LINE: usize = 12;
pub(crate) const IN_SHORT_LINE: &str = "<in a short line>";
/// What opens the mark of a phrase in the first element of a name: `<in the first .stock>`.
pub(crate) const IN_FIRST: &str = "<in the first";
/// The first cells tell one sender's form from another's that has the same labels.
const TITLE_CELLS: usize = 2;
/// A word of this many letters may be a compound, and signals by so many of its first or last letters too.
const LONG_WORD: usize = 8;
const SIGNAL_AFFIX: usize = 6;
/// How many terms to either side of a phrase bear on its meaning, and what stands for the end of its cell.
const WORDING: usize = 4;
pub(crate) const CELL_EDGE: &str = "|";

/// A code or a number of no more characters is a grade, and signals as a word does: "Priority P1".
const LONGEST_GRADE: usize = 3;
/// The key of the one unshown value that signals as the lines do.
pub(crate) const SUBJECT_KEY: &str = "subject";

/// Where each word and each two neighbouring words first stand.
pub(crate) type Phrases = FxHashMap<Cue, Phrase>;

#[derive(Clone, Copy)]
pub(crate) struct Phrase {
    pub span: Span,
    /// Among the unshown values if it is of a mail's subject.
    pub line: usize,
    pub is_of_subject: bool,
}

impl Page<'_> {
    pub fn phrases(&self) -> &Phrases {
        self.phrases.get_or_init(|| {
            let mut phrases = Phrases::default();
            if let Some((unshown, page)) = &self.unshown
                && let Some(line) =
                    unshown.keys.iter().position(|key| *key == Cue::new(Kind::Key, &[SUBJECT_KEY]))
            {
                page.add_phrases(line, true, &mut phrases);
            }
            (0..self.lines.len()).for_each(|line| self.add_phrases(line, false, &mut phrases));
            phrases
        })
    }

    fn add_phrases(&self, line: usize, is_of_subject: bool, phrases: &mut Phrases) {
        let (terms, mut cues, short) = (self.terms_of_line(line), self.cues(), Hashed::new(IN_SHORT_LINE));
        // In a title or a label a word says more than in the small print.
        let is_short = terms.len() <= SHORT_LINE;
        // A form prints the choices that were not made too.
        let boxes = self.analysis.row_of_boxes(self.analysis.line(line)).filter(|it| !it.is_enclosed);
        let is_said =
            |term: &&Term| !boxes.iter().flat_map(|it| &it.unticked).any(|it| it.contains(term.span));
        for (at, word) in terms.iter().enumerate().filter(|(_, term)| term.is_word() && is_said(term)) {
            // A page's own "In stock" comes before those of the products that it recommends.
            let element = is_short.then(|| self.first_element_at(word.span)).flatten();
            let element = element.map(|name| Hashed::new(format!("{IN_FIRST} .{name}>")));
            let mut add = |words: &[&Hashed], end: u32| {
                cues.add(Kind::Says, words);
                for setting in is_short.then_some(&short).into_iter().chain(&element) {
                    cues.add(Kind::Says, &[words, &[setting]].concat());
                }
                for cue in cues.take::<Vec<Cue>>() {
                    phrases.entry(cue).or_insert(Phrase {
                        span: Span { end, ..word.span },
                        line,
                        is_of_subject,
                    });
                }
            };
            add(&[word.name()], word.span.end);
            let letters = word.name().as_str();
            if letters.len() >= LONG_WORD && letters.is_ascii() {
                affixes(letters, SIGNAL_AFFIX).iter().for_each(|it| add(&[it], word.span.end));
            }
            match terms.get(at + 1).filter(is_said) {
                Some(next) if next.is_word() => add(&[word.name(), next.name()], next.span.end),
                Some(next) if is_short && self.is_grade(next) => {
                    add(&[word.name(), &Hashed::new(fold(self.text(next.span)))], next.span.end)
                }
                _ => {}
            }
        }
    }

    fn is_grade(&self, term: &Term) -> bool {
        let text = self.text(term.span);
        let is_digit = text.len() == 1;
        (is_digit || text.starts_with(char::is_alphabetic))
            && text.len() <= LONGEST_GRADE
            && text.chars().all(char::is_alphanumeric)
    }

    /// The page that a phrase stands in.
    fn holder(&self, phrase: Phrase) -> &Self {
        self.and_unshown().nth(usize::from(phrase.is_of_subject)).unwrap_or(self)
    }

    /// The slot that a phrase ends in, and the terms that fill it.
    pub fn slot_of(&self, phrase: Phrase) -> Option<(Cue, Vec<&str>)> {
        let page = self.holder(phrase);
        let (slot, filling) = page.slot_at(phrase.span.tail(1))?;
        Some((slot, names(page.terms_in(filling)).map(Hashed::as_str).collect()))
    }

    /// The terms before a phrase and after it in its cell, the nearest first.
    pub fn wording_around(&self, phrase: Phrase) -> [Vec<&str>; 2] {
        let (page, span) = (self.holder(phrase), phrase.span);
        let [first, last] =
            [span.start, span.end - 1].map(|at| page.analysis.span(page.analysis.cell_at(at)));
        let before = names(page.terms_in(Span { end: span.start, ..first })).rev().map(Hashed::as_str);
        let after = names(page.terms_in(Span { start: span.end, ..last })).map(Hashed::as_str);
        [before.chain([CELL_EDGE]).take(WORDING).collect(), after.chain([CELL_EDGE]).take(WORDING).collect()]
    }

    /// Whether a phrase is in a cell of a few words, with no value and no label.
    pub fn is_in_title(&self, phrase: Phrase) -> bool {
        let page = self.holder(phrase);
        let cell = page.analysis.span(page.analysis.cell_at(phrase.span.start));
        let terms = page.terms_in(cell);
        terms.len() <= LONGEST_LABEL && terms.iter().all(Term::is_word) && !page.text(cell).contains(':')
    }

    pub fn precedes_number(&self, phrase: Phrase) -> bool {
        let terms = self.holder(phrase).terms_of_line(phrase.line);
        terms
            .iter()
            .find(|term| term.span.start >= phrase.span.end)
            .is_some_and(|it| it.class == Class::Number)
    }

    /// Whether a phrase is one of several choices of a form, of which none is ticked.
    pub fn is_unanswered(&self, phrase: &str) -> bool {
        let rows =
            (0..self.lines.len()).filter_map(|line| self.analysis.row_of_boxes(self.analysis.line(line)));
        let mut open = rows.filter(|row| row.ticked.is_empty() && row.boxes > 1).flat_map(|row| row.unticked);
        open.any(|choice| {
            fold(self.text(choice)).split(' ').any(|word| phrase.split(' ').any(|it| it == word))
        })
    }

    pub fn is_denial(&self, word: &str) -> bool {
        self.contract.vocabulary.has(&[List::Denials], word)
    }

    pub fn terms_in_line(&self, phrase: Phrase) -> usize {
        self.holder(phrase).terms_of_line(phrase.line).len()
    }

    /// What may recognise a layout: each word that opens a cell or stands before a colon or a value, and
    /// the names of elements, with a dot before them. Of a short text, every word. The cells are those of the
    /// document as it was read: with its sentences joined, any agreement would open them with the same few words.
    pub fn marks(&self, as_read: &Document) -> Vec<Mark<'_>> {
        let mut marks = Vec::new();
        let cells = if as_read.cells.is_empty() { &self.document.cells } else { &as_read.cells };
        for (index, cell) in cells.iter().enumerate() {
            let (terms, is_title) = (self.terms_in(cell.span), cell.bold || index < TITLE_CELLS);
            for (at, term) in
                terms.iter().enumerate().filter(|(_, it)| it.is_word() && it.name().as_str().len() > 1)
            {
                let mut rest = self.text(Span { start: term.span.end, ..cell.span }).bytes();
                let is_label =
                    rest.find(|byte| !b"\". ".contains(byte)).is_some_and(|byte| b":=>".contains(&byte))
                        || terms.get(at + 1).is_some_and(|next| !next.is_word()) && at < LONGEST_LABEL;
                if at == 0 || is_label || self.terms.len() <= SHORT_TEXT {
                    let (text, is_label) = (term.name().as_str().into(), is_label || is_title);
                    marks.push(Mark { text, is_label, at: term.span.start });
                }
            }
        }
        for region in &self.document.regions {
            let names = surroundings::names_of(region).take(1);
            let at = region.span.start;
            marks.extend(names.map(|name| Mark { text: [".", &name].concat().into(), is_label: true, at }));
        }
        marks
    }
}

/// One of [`Page::marks`].
pub(crate) struct Mark<'a> {
    pub text: Cow<'a, str>,
    /// Whether it looks like a part of the form, and not like something filled in.
    pub is_label: bool,
    /// Its offset in the text.
    pub at: u32,
}
