//! The cues in a place's own line.

use fieldwright_core::Span;

use super::{CLASSES, Class, LONGEST_LABEL, PART, Page, Spot, Term, names, shape};
use crate::cue::{Cue, Cues, Hashed, Kind};

/// How many terms to either side are looked at, which keeps a very long line linear.
const REACH: usize = 16;
const WORDS_LEFT: usize = 8;
const WORDS_RIGHT: usize = 4;
/// How many runs of like terms describe one side of a line.
const LONGEST_OUTLINE: usize = 3;

/// A stretch with its cell and line, its first atom and the atom after it.
#[derive(Clone, Copy)]
pub(super) struct Stretch {
    pub span: Span,
    pub cell: usize,
    pub line: usize,
    pub first: usize,
    pub next: usize,
}

/// In bytes.
const LONGEST_LABEL_TEXT: usize = 60;

impl Page<'_> {
    pub(super) fn stretch(&self, span: Span) -> Stretch {
        let cell = self.analysis.cell_at(span.start);
        let (first, next) = (self.atom_from(span.start), self.atom_from(span.end));
        Stretch { span, cell, line: self.analysis.line_of(cell), first, next }
    }

    pub(super) fn stretch_of_atoms(&self, first: usize, last: usize) -> Stretch {
        let atom = self.atoms[first];
        let span = Span { end: self.atoms[last].span.end, ..atom.span };
        Stretch { span, cell: atom.cell, line: atom.line, first, next: last + 1 }
    }

    /// Adds the cues of a place, but for those of its cell.
    pub(super) fn add_context(&self, place: Stretch, cues: &mut Cues) {
        self.add_left(place, cues);
        add_each(Kind::Right, self.add_right(place, cues).iter(), WORDS_RIGHT, cues);
        self.add_surroundings(place, cues);
    }

    /// The terms of a line that end before an offset, and the one that it cuts in two.
    fn before(&self, offset: u32, line: usize) -> (&[Term], Option<&Term>) {
        let terms = self.terms_of_line(line);
        let (before, rest) = terms.split_at(terms.partition_point(|term| term.span.end <= offset));
        (before, rest.first().filter(|term| term.span.start < offset))
    }

    /// The words that lead up to a place, past any other values: "paid on" in "Paid on 3 May 12.50".
    pub(super) fn label_of(&self, span: Span, line: usize) -> &[Term] {
        last_words(self.before(span.start, line).0)
    }

    /// The cue that a value would have after each label which ends at a colon or with its cell.
    pub fn labels(&self) -> impl Iterator<Item = Cue> {
        let ends_label = |term: &Term| {
            let rest = self.analysis.tail_of(term.span).trim_start_matches(['.', ' ']);
            term.is_word() && (rest.is_empty() || rest.starts_with(':'))
        };
        self.lines.iter().map(|line| &self.terms[line.clone()]).flat_map(move |terms| {
            let ends = (0..terms.len()).filter(move |at| ends_label(&terms[*at]));
            ends.map(|at| Cue::new(Kind::Label, last_words(&terms[..=at])))
        })
    }

    /// The first two words from a spot on, if they open a label: a few words up to a colon or the cell's end.
    pub fn label_opening(&self, spot: &Spot) -> Option<Vec<&str>> {
        let rest = self.analysis.span(self.analysis.cell_at(spot.span.start)).from(spot.span.start);
        let terms = self.terms_in(
            rest.head(self.text(rest).bytes().take(LONGEST_LABEL_TEXT).take_while(|it| *it != b':').count()),
        );
        let is_label = (1..=LONGEST_LABEL).contains(&terms.len()) && terms.iter().all(Term::is_word);
        is_label.then(|| terms.iter().take(2).map(|term| term.name().as_str()).collect())
    }

    /// The word right after a spot, if nothing but space parts them.
    pub fn next_word(&self, spot: &Spot) -> Option<&str> {
        let next = self.terms_of_line(spot.line).get(self.before(spot.span.end, spot.line).0.len())?;
        let is_next = next.is_word() && next.span.start == spot.span.end + 1;
        is_next.then(|| next.name().as_str())
    }

    fn add_left(&self, place: Stretch, cues: &mut Cues) {
        let (all, cut) = self.before(place.span.start, place.line);
        let (near, is_joined) = (&all[all.len().saturating_sub(REACH)..], self.is_joined(place.first));
        // What stands before a code does not stand before its second half.
        let cut = cut.filter(|_| is_joined);
        let mut words = cut.map(|_| &*PART).into_iter().chain(names(near).rev());
        if let Some(last) = words.next() {
            cues.add(Kind::After, &[last]);
            words.next().inspect(|word| cues.add(Kind::After, &[word, last]));
        }
        match cut {
            Some(term) => {
                cues.add(Kind::AfterShape, &[&*shape(self.text(Span { end: place.span.start, ..term.span }))])
            }
            None => {
                cues.add(Kind::Label, last_words(near));
                near.last()
                    .and_then(Term::shape_of_code)
                    .inspect(|shape| cues.add(Kind::AfterShape, &[*shape]));
            }
        }
        cues.add_opening(Kind::LineStarts, names(all));
        add_each(Kind::Left, near.iter().rev(), WORDS_LEFT, cues);
        // Where a text has lost its columns, a value's label is somewhere in the line over it.
        let over = place.line.checked_sub(1).filter(|_| self.has_order).map(|line| self.terms_of_line(line));
        let over =
            over.filter(|it| it.len() <= WORDS_LEFT && it.iter().all(Term::is_word)).unwrap_or_default();
        let label = if near.iter().any(Term::is_word) { near } else { over };
        for word in label.iter().rev().filter(|term| term.is_word()).take(WORDS_LEFT) {
            word.affixes.iter().flat_map(|it| &**it).for_each(|affix| cues.add(Kind::LabelHas, &[affix]));
        }
        let (mut outline, length) = outline(near.iter().chain(cut).rev());
        outline[..length].reverse();
        cues.add(Kind::Line, &outline[..length]);

        match place.first.checked_sub(1).map(|at| self.atoms[at]).filter(|atom| atom.line == place.line) {
            None => cues.add(Kind::At, &["line start"]),
            Some(previous) if previous.is_mark => cues.add(Kind::MarkBefore, &[self.text(previous.span)]),
            Some(_) => cues.add_if(is_joined, Kind::At, "inside a word"),
        }
        cues.add_if(!is_joined, Kind::At, "word start");
        cues.add_if(self.analysis.span(place.cell).start == place.span.start, Kind::At, "cell start");
    }

    /// Adds what follows a place in its line, and gives the nearest of those terms.
    pub(super) fn add_right(&self, place: Stretch, cues: &mut Cues) -> &[Term] {
        let (before, cut) = self.before(place.span.end, place.line);
        let right = &self.terms_of_line(place.line)[before.len() + usize::from(cut.is_some())..];
        let (right, cut) = (&right[..right.len().min(REACH)], cut.filter(|_| self.is_joined(place.next)));
        cues.add_opening(Kind::Before, cut.map(|_| &*PART).into_iter().chain(names(right)));
        if let Some(shape) = right.first().filter(|_| cut.is_none()).and_then(Term::shape_of_code) {
            cues.add(Kind::BeforeShape, &[shape]);
        }
        let (outline, length) = outline(cut.into_iter().chain(right));
        cues.add(Kind::Line, &outline[..length]);
        match self.atoms.get(place.next).filter(|atom| atom.line == place.line) {
            None => cues.add(Kind::At, &["line end"]),
            Some(next) if next.is_mark => cues.add(Kind::MarkAfter, &[self.text(next.span)]),
            Some(_) => {}
        }
        cues.add_if(self.analysis.span(place.cell).end <= place.span.end, Kind::At, "cell end");
        right
    }
}

/// Adds the first few words, each date, and the shape of each code.
pub(super) fn add_each<'t>(kind: Kind, terms: impl Iterator<Item = &'t Term>, most: usize, cues: &mut Cues) {
    let mut words = 0;
    for term in terms.take(REACH) {
        words += usize::from(term.is_word());
        match (term.class, &term.own) {
            (Class::Word, _) if words > most => {}
            (Class::Date, _) => cues.add(kind, &[term.name()]),
            (_, Some(own)) => cues.add(kind, &[own]),
            (_, None) => {}
        }
    }
}

fn last_words(terms: &[Term]) -> &[Term] {
    let terms = &terms[terms.len().saturating_sub(REACH)..];
    let terms = &terms[..terms.iter().rposition(Term::is_word).map_or(0, |last| last + 1)];
    &terms[terms.len() - terms.iter().rev().take(LONGEST_LABEL).take_while(|term| term.is_word()).count()..]
}

/// `_`, then the classes of some terms with each run of one class as one; and how many words that is.
fn outline<'t>(terms: impl Iterator<Item = &'t Term>) -> ([&'static Hashed; LONGEST_OUTLINE + 1], usize) {
    static PLACE: std::sync::LazyLock<Hashed> = std::sync::LazyLock::new(|| Hashed::new("_"));
    let (mut outline, mut length, mut last) = ([&*PLACE; LONGEST_OUTLINE + 1], 1, None);
    for term in terms.filter(|term| last.replace(term.class) != Some(term.class)).take(LONGEST_OUTLINE) {
        outline[length] = &CLASSES[term.class as usize];
        length += 1;
    }
    (outline, length)
}
