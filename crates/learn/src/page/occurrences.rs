//! Where a given text stands, and how likely each such place is the one meant.

use fieldwright_analysis::tables::Content;
use fieldwright_core::document::Role;
use fieldwright_core::words::squeeze;
use fieldwright_core::{Field, Span};

use super::Page;
use super::ends::{Growing, MOST_LINES};

impl Page<'_> {
    /// Each place where `wanted` stands, whatever its case, spacing and punctuation: its stretch in each line.
    pub fn occurrences(&self, wanted: &str) -> Vec<Vec<Span>> {
        let letters = squeeze(wanted);
        let is_mark = |letter: &char| !letter.is_alphanumeric();
        let marks = |side: &mut dyn Iterator<Item = char>| -> Vec<char> {
            side.take_while(is_mark).filter(|mark| !mark.is_whitespace()).collect()
        };
        let (opening, closing) = (marks(&mut wanted.chars()), marks(&mut wanted.chars().rev()));
        let lone = (0..self.atoms.len()).filter(|at| letters.is_empty() && self.is_lone_mark(*at));
        let lone = lone.map(|at| self.atoms[at].span).filter(|span| self.text(*span) == wanted);
        let mut found = Vec::from_iter(lone.map(|span| vec![span]));
        for first in (0..self.atoms.len()).filter(|at| !letters.is_empty() && !self.atoms[*at].is_mark) {
            if let Some((span, decoded)) = self.escaped(self.atoms[first].span) {
                found.extend(
                    (span.start == self.atoms[first].span.start && squeeze(decoded) == letters)
                        .then(|| vec![span]),
                );
                continue;
            }
            let word = self.text(self.atoms[first].span);
            let could_open =
                !word.is_ascii() || letters.as_bytes()[0].eq_ignore_ascii_case(&word.as_bytes()[0]);
            if !could_open || !letters.starts_with(&squeeze(word)) {
                continue;
            }
            let is_one_of = |at: usize, marks: &[char]| self.text(self.atoms[at].span).starts_with(marks);
            let openers = (0..first).rev().take(opening.len());
            let mut openers = openers.take_while(|at| self.is_joined(at + 1) && is_one_of(*at, &opening));
            let start = openers.find(|at| self.opens_word(*at)).unwrap_or(first);
            let spelled = [false, true].into_iter().find_map(|runs_down| {
                let path = self.path(start, runs_down, MOST_LINES);
                let (mut rest, mut text, mut atoms) =
                    (letters.as_str(), Growing::default(), path.into_iter());
                while !rest.is_empty() {
                    let at = atoms.next()?;
                    rest = rest.strip_prefix(&squeeze(self.text(self.atoms[at].span)))?;
                    text.push(self, at);
                }
                let closers = atoms.take(closing.len()).take_while(|at| is_one_of(*at, &closing));
                closers.for_each(|at| text.push(self, at));
                Some(text.pieces)
            });
            found.extend(spelled);
        }
        found
    }

    pub fn is_labelled_as(&self, span: Span, field: &Field) -> bool {
        self.analysis.caption_of(span).is_some_and(|label| self.analysis.is_sure_label_of(label, field))
    }

    pub fn names_field(&self, word: &str, field: &Field) -> bool {
        self.analysis.has_word_of_name(word, field)
    }

    /// Whether a stretch opens its cell or follows a colon, and whether it closes it.
    pub(super) fn edges(&self, whole: Span) -> [bool; 2] {
        let (first, next) = (self.atom_from(whole.start), self.atom_from(whole.end));
        [(first, first.checked_sub(1)), (next - 1, Some(next))].map(|(inside, outside)| {
            let outside = outside.and_then(|at| self.atoms.get(at));
            outside.is_none_or(|it| it.cell != self.atoms[inside].cell || self.text(it.span) == ":")
        })
    }

    pub fn is_web_page(&self) -> bool {
        self.analysis.is_html()
    }

    pub fn is_struck(&self, span: Span) -> bool {
        self.analysis.has_role(span, Role::Struck)
    }

    /// Whether a figure is an earlier period's, in a row that has none for the latest.
    pub fn is_beside_blank_period(&self, span: Span) -> bool {
        self.analysis.place_of(span).is_some_and(|(table, row, piece)| {
            let latest = table.columns.iter().filter_map(|it| it.period).max();
            let mut figures = table.rows[row].of(Content::Number).map(|it| table.columns[it.column].period);
            table.columns[piece.column].period.is_some()
                && table.compares_periods()
                && !figures.any(|it| it == latest)
        })
    }

    /// Whether a hyphen or an apostrophe joins a stretch to the letters before it.
    pub fn is_rest_of_word(&self, span: Span) -> bool {
        let lead = self.document.text[..span.start as usize].strip_suffix(['-', '\'', '’']);
        lead.is_some_and(|it| it.ends_with(char::is_alphabetic))
            && self.text(span).starts_with(char::is_alphabetic)
    }

    pub fn stands_alone(&self, pieces: &[Span]) -> bool {
        self.edges(pieces[0]) == [true; 2]
    }

    /// How much a stretch looks like a value by itself: a whole cell does, and a word of a sentence does not.
    pub fn wholeness(&self, pieces: &[Span]) -> f32 {
        let whole = Span { start: pieces[0].start, end: pieces[pieces.len() - 1].end };
        let (first, next, [opens, closes]) =
            (self.atom_from(whole.start), self.atom_from(whole.end), self.edges(whole));
        let is_cut = |at: usize| self.is_joined(at) && !self.atoms[at].is_mark && !self.atoms[at - 1].is_mark;
        let factors = [
            (opens, 3.0),
            (closes, 3.0),
            (is_cut(first) || is_cut(next), 0.05),
            (self.analysis.has_role(whole, Role::Heading(1)), 8.0),
            (self.analysis.has_role(whole, Role::Margin), 0.3),
        ];
        factors.into_iter().filter(|(holds, _)| *holds).map(|(_, factor)| factor).product()
    }
}
