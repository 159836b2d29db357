//! What a line's place in the whole says: which headings it stands under, and whether it is the first of its like.

use fieldwright_core::FieldType;
use rustc_hash::FxHashSet;

use super::{Class, Page, Term, names};
use crate::cue::{Cue, Cues, Kind};

/// How many points further right a line must start to be set in under another.
const LEAST_INDENT: f32 = 4.0;
/// The most terms of a heading, and how many lines it governs.
const LONGEST_HEADING: usize = 6;
const REACH: usize = 30;

/// Is given each line in turn.
#[derive(Default)]
pub(super) struct Outline {
    /// The lines under which the last one is set in, and that line, each with its left edge.
    parents: Vec<(usize, f32)>,
    /// The last line that is a heading or ends in a colon.
    heading: Option<usize>,
    /// The last question, or line of a few words over one that ends in a number, unless a heading has come since.
    section: Option<usize>,
    openings: FxHashSet<Cue>,
}

impl Outline {
    pub fn add_cues(&mut self, page: &Page, line: usize, cues: &mut Cues) {
        let (terms, cell) = (page.terms_of_line(line), page.analysis.cells_of(line).start);
        let left = page.analysis.bounds(cell).left;
        while self.parents.pop_if(|(_, edge)| *edge + LEAST_INDENT > left).is_some() {}
        let headings = self
            .parents
            .last()
            .map(|(parent, _)| *parent)
            .into_iter()
            .chain(self.heading)
            .chain(self.section);
        for heading in headings.filter(|heading| line - heading <= REACH) {
            cues.add_opening(Kind::Heading, names(page.opening_of(heading)));
        }
        self.parents.push((line, left));
        let is_heading =
            page.analysis.is_heading(cell) && page.analysis.is_alone(cell) && terms.len() <= LONGEST_HEADING;
        let is_few_words = (1..=LONGEST_HEADING).contains(&terms.len())
            && terms.iter().all(Term::is_word)
            && page.analysis.is_alone(cell);
        // "Withdrawals" over "08/02 ATM Porto 67.42".
        let heads_rows =
            is_few_words && page.terms_of_line(line + 1).first().is_some_and(|it| it.class == Class::Date);
        // "Withdrawals" over "ATM Porto 67.42". Over a single value, such a line is seldom its heading.
        let heads_amounts = is_few_words
            && matches!(page.terms_of_line(line + 1), [_, .., last] if last.class == Class::Number)
            && page.contract.fields.iter().any(|field| field.kind == FieldType::List);
        if is_heading || heads_rows || page.text(page.analysis.line(line)).ends_with(':') {
            (self.heading, self.section) = (Some(line), None);
        } else if heads_amounts || page.text(page.analysis.line(line)).ends_with('?') {
            self.section = Some(line);
        }
        let words = terms.iter().take(2).take_while(|term| term.is_word()).count();
        let is_first = words > 0 && self.openings.insert(Cue::new(Kind::LineStarts, &terms[..words]));
        cues.add_if(is_first, Kind::Place, "first line that opens so");
    }
}
