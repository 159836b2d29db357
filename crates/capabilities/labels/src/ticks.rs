//! Rows of choices on a form: "☒ Yes ☐ No", "Yes [x] No [ ]", or "Yes   No" with nothing marked.

use std::ops::Range;

use fieldwright_core::{Field, FieldType, Reading, Span};

use crate::sheet::{Labelness, Sheet};
use crate::slot::{Hit, REACH};

const TICKED: [&str; 6] = ["[x]", "[X]", "(x)", "☒", "☑", "✓"];
const UNTICKED: [&str; 3] = ["[ ]", "( )", "☐"];

pub(crate) fn is_choice(field: &Field) -> bool {
    matches!(field.kind, FieldType::Boolean | FieldType::Enum)
}

/// The words of each ticked choice; none unless the text is a row of boxes with words.
fn ticked(text: &str) -> Option<Vec<Range<usize>>> {
    let places = |marks: &'static [&str], is_ticked| {
        let each = marks.iter().flat_map(|mark| text.match_indices(mark));
        each.map(move |(at, mark)| (at..at + mark.len(), is_ticked))
    };
    let mut boxes: Vec<_> = places(&TICKED, true).chain(places(&UNTICKED, false)).collect();
    boxes.sort_by_key(|(place, _)| place.start);
    let is_worded = |text: &str| text.contains(char::is_alphanumeric);
    let (first, last) = (&boxes.first()?.0, &boxes.last()?.0);
    let follow_words = match (is_worded(&text[..first.start]), is_worded(&text[last.end..])) {
        (false, false) => return None,
        (has_lead, has_tail) => has_lead && !has_tail,
    };
    let words = |at: usize| match follow_words {
        true => at.checked_sub(1).map_or(0, |before| boxes[before].0.end)..boxes[at].0.start,
        false => boxes[at].0.end..boxes.get(at + 1).map_or(text.len(), |(next, _)| next.start),
    };
    Some((0..boxes.len()).filter(|at| boxes[*at].1).map(words).collect())
}

impl Sheet<'_> {
    /// The values of the ticked choices, if a stretch of a line is a row of boxes.
    pub fn ticked_hits(&self, row: Span, field: &Field) -> Option<Vec<Hit>> {
        let choices =
            (is_choice(field) && row.len() <= REACH).then(|| ticked(self.document.slice(row)))??;
        let hits = choices.into_iter().flat_map(|choice| {
            let text = self.document.slice(row.narrow(choice.clone()));
            let start = choice.end - text.trim_start().len();
            let words = row.narrow(start..start + text.trim().len());
            self.hits(self.cell_at(words.start), words, field)
        });
        Some(hits.collect())
    }

    /// From an offset in a cell to the next label on its line.
    pub fn row_from(&self, cell: usize, from: u32) -> Span {
        let later = (cell + 1..self.cells_of(self.line_of(cell)).end).take(16);
        let last = later.take_while(|next| self.labelness(*next) != Labelness::Sure).last().unwrap_or(cell);
        Span { start: from, end: self.cell(last).span.end }
    }

    /// Different choices with no word between them are a list to choose from, or more than one answer.
    pub fn doubt_unmarked_choices(&self, hits: &mut Vec<Hit>) {
        let [first, second, ..] = &hits[..] else { return };
        let between = self.document.text.get(first.span.end as usize..second.span.start as usize);
        if let (Some(one), Some(other)) = (first.reading.value(), second.reading.value())
            && one != other
            && between.is_some_and(|between| !between.contains(|it: char| it.is_alphanumeric() || it == '('))
        {
            let message = format!("both `{one}` and `{other}` stand there, and neither is marked alone");
            hits[0].reading = Reading::Ambiguous { values: vec![one.clone(), other.clone()], message };
            hits.truncate(1);
        }
    }
}
