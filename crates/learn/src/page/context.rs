//! The cues in a place's own line.

use fieldwright_core::Span;

use super::{LONGEST_LABEL, Page, Term, code_shape, shape, texts};
use crate::cue::{Cues, Kind};

/// How many terms to either side are looked at, which keeps a very long line linear.
const REACH: usize = 16;
const WORDS_LEFT: usize = 8;
const WORDS_RIGHT: usize = 4;
/// How many runs of like terms describe one side of a line.
const LONGEST_OUTLINE: usize = 3;
/// A word of this many letters may be a compound, and counts by its first and last letters too.
const LONG_WORD: usize = 8;
const AFFIX: usize = 6;

impl Page<'_> {
    /// Adds the cues of the place `span`.
    pub(super) fn add_context(&self, span: Span, cues: &mut Cues) {
        let cell = self.layout.cell_at(span.start);
        let line = self.layout.line_of(cell);
        self.add_left(span, line, cues);
        self.add_right(span, line, cues);
        self.add_each(Kind::Right, self.right_of(span, line).iter(), WORDS_RIGHT, cues);
        self.add_surroundings(cell, span, cues);
    }

    /// Adds the first few words, each date, and the shape of each code.
    pub(super) fn add_each<'t>(
        &self,
        kind: Kind,
        terms: impl Iterator<Item = &'t Term> + Clone,
        most: usize,
        cues: &mut Cues,
    ) {
        for word in terms.clone().filter(|term| term.is_word()).take(most) {
            cues.add(kind, &[&word.text]);
        }
        for term in terms.take(REACH) {
            cues.add_if(*term.text == *"<date>", kind, "<date>");
            self.shape_of_code(term).inspect(|shape| cues.add(kind, &[shape]));
        }
    }

    /// The term that an offset cuts in two.
    fn term_around(&self, offset: u32) -> Option<&Term> {
        let before = self.terms[..self.terms.partition_point(|term| term.span.start < offset)].last();
        before.filter(|term| offset < term.span.end)
    }

    fn left_of(&self, span: Span, line: usize) -> &[Term] {
        let terms = self.terms_of_line(line);
        &terms[..terms.partition_point(|term| term.span.end <= span.start)]
    }

    fn right_of(&self, span: Span, line: usize) -> &[Term] {
        let terms = self.terms_of_line(line);
        let right = &terms[terms.partition_point(|term| term.span.start < span.end)..];
        &right[..right.len().min(REACH)]
    }

    /// The words that lead up to a place, past any other values: "paid on" in "Paid on 3 May 12.50".
    pub(super) fn label_of(&self, span: Span, line: usize) -> Vec<&str> {
        let left = self.left_of(span, line).iter().rev().take(REACH);
        let words = left.skip_while(|term| !term.is_word()).take_while(|term| term.is_word());
        let mut label: Vec<&str> = words.take(LONGEST_LABEL).map(|term| &*term.text).collect();
        label.reverse();
        label
    }

    fn add_left(&self, span: Span, line: usize, cues: &mut Cues) {
        let all = self.left_of(span, line);
        let near = &all[all.len().saturating_sub(REACH)..];
        // What stands before a code does not stand before its second half.
        let cut = self.term_around(span.start).filter(|_| self.is_joined(self.atom_from(span.start)));
        let words: Vec<&str> = texts(near).into_iter().chain(cut.map(|_| "<part>")).collect();
        (1..=words.len().min(2)).for_each(|count| cues.add(Kind::After, &words[words.len() - count..]));
        match cut {
            Some(term) => {
                cues.add(Kind::AfterShape, &[&shape(self.text(Span { end: span.start, ..term.span }))])
            }
            None => cues.add(Kind::Label, &self.label_of(span, line)),
        }
        cues.add_opening(Kind::LineStarts, &texts(&all[..all.len().min(2)]));
        self.add_each(Kind::Left, near.iter().rev(), WORDS_LEFT, cues);
        for word in near.iter().rev().filter(|term| term.is_word()).take(WORDS_LEFT) {
            if word.text.len() >= LONG_WORD && word.text.is_ascii() {
                cues.add(Kind::Left, &[&format!("{}*", &word.text[..AFFIX])]);
                cues.add(Kind::Left, &[&format!("*{}", &word.text[word.text.len() - AFFIX..])]);
            }
        }
        if let Some(shape) = near.last().filter(|_| cut.is_none()).and_then(|term| self.shape_of_code(term)) {
            cues.add(Kind::AfterShape, &[&shape]);
        }
        let mut outline = outline(near.iter().chain(cut).rev());
        outline.reverse();
        cues.add(Kind::Line, &[&outline[..], &["_"]].concat());

        let first = self.atom_from(span.start);
        match first.checked_sub(1).map(|at| self.atoms[at]).filter(|atom| atom.line == line) {
            None => cues.add(Kind::At, &["line start"]),
            Some(previous) if previous.is_mark => cues.add(Kind::MarkBefore, &[self.text(previous.span)]),
            Some(_) => cues.add_if(self.is_joined(first), Kind::At, "inside a word"),
        }
        cues.add_if(!self.is_joined(first), Kind::At, "word start");
        cues.add_if(
            self.layout.cell(self.layout.cell_at(span.start)).span.start == span.start,
            Kind::At,
            "cell start",
        );
    }

    /// Adds what follows `span` in its line.
    pub(super) fn add_right(&self, span: Span, line: usize, cues: &mut Cues) {
        let right = self.right_of(span, line);
        let cut = self.term_around(span.end).filter(|_| self.is_joined(self.atom_from(span.end)));
        let words: Vec<&str> =
            cut.map(|_| "<part>").into_iter().chain(right.iter().map(|it| &*it.text)).take(2).collect();
        cues.add_opening(Kind::Before, &words);
        if let Some(shape) = right.first().filter(|_| cut.is_none()).and_then(|term| self.shape_of_code(term))
        {
            cues.add(Kind::BeforeShape, &[&shape]);
        }
        cues.add(Kind::Line, &[&["_"], &outline(cut.into_iter().chain(right))[..]].concat());
        match self.atoms.get(self.atom_from(span.end)).filter(|atom| atom.line == line) {
            None => cues.add(Kind::At, &["line end"]),
            Some(next) if next.is_mark => cues.add(Kind::MarkAfter, &[self.text(next.span)]),
            Some(_) => {}
        }
        let cell = self.layout.cell(self.layout.cell_at(span.end - 1));
        cues.add_if(cell.span.end == span.end, Kind::At, "cell end");
    }

    fn shape_of_code(&self, term: &Term) -> Option<String> {
        (*term.text == *"<code>").then(|| code_shape(self.text(term.span)))?
    }
}

/// The classes of some terms, with each run of one class as one.
fn outline<'t>(terms: impl Iterator<Item = &'t Term>) -> Vec<&'t str> {
    let mut classes: Vec<&str> =
        terms.map(|term| if term.is_word() { "<words>" } else { &term.text }).collect();
    classes.dedup();
    classes.truncate(LONGEST_OUTLINE);
    classes
}
