//! Choices on a form: "☒ Yes ☐ No", "Yes [x] No [ ]", one to a line, or "Yes   No" with nothing marked.

use super::{Mention, Mentions, REACH};
use crate::prelude::*;

const TICKED: [&str; 11] = ["[x]", "[X]", "[✓]", "[✔]", "(x)", "(X)", "☒", "☑", "✓", "✔", "✅"];
const UNTICKED: [&str; 5] = ["[ ]", "[  ]", "( )", "☐", "□"];
const LONGEST_ROW: usize = 4 * REACH;

pub fn opens_with_box(text: &str) -> bool {
    let text = text.trim_start_matches(|it| is_bullet(it) || " \t:".contains(it));
    TICKED.iter().chain(&UNTICKED).any(|mark| text.starts_with(mark))
}

/// Boxes with words, on one line.
pub struct RowOfBoxes {
    pub ticked: Vec<Span>,
    pub unticked: Vec<Span>,
    pub boxes: usize,
    /// Words stand at both ends, so a box may belong to those on either side.
    pub is_enclosed: bool,
}

/// Each box, and whether it is ticked.
fn boxes_in(text: &str) -> Vec<(Range<usize>, bool)> {
    if !text.contains(|letter: char| matches!(letter, '[' | '(' | '□'..='✔')) {
        return Vec::new();
    }
    let places = |marks: &'static [&str], is_ticked| {
        let each = marks.iter().flat_map(|mark| text.match_indices(mark));
        // `f(x)` has no box.
        let each = each
            .filter(|(at, mark)| !(mark.starts_with('(') && text[..*at].ends_with(char::is_alphanumeric)));
        each.map(move |(at, mark)| (at..at + mark.len(), is_ticked))
    };
    let mut boxes: Vec<_> = places(&TICKED, true).chain(places(&UNTICKED, false)).collect();
    boxes.sort_by_key(|(place, _)| place.start);
    boxes.dedup_by(|inner, outer| inner.0.start < outer.0.end);
    boxes
}

impl Mentions<'_> {
    /// None unless a stretch of a line is a row of boxes with words.
    pub fn row_of_boxes(&self, row: Span) -> Option<RowOfBoxes> {
        let text = Some(self.slice(row)).filter(|text| text.len() <= LONGEST_ROW)?;
        let boxes = boxes_in(text);
        let (lead, tail) = (&text[..boxes.first()?.0.start], &text[boxes.last()?.0.end..]);
        if !has_word(lead) && !has_word(tail) {
            return None;
        }
        let has_lead = has_word(lead) && !lead.trim_end().ends_with([':', '?']);
        let is_remark = tail.trim_start().starts_with('(') && tail.ends_with(')');
        let follow_words = !has_word(tail) || has_lead && is_remark;
        let words = |at: usize| {
            let words = match follow_words {
                true => at.checked_sub(1).map_or(0, |before| boxes[before].0.end)..boxes[at].0.start,
                false => boxes[at].0.end..boxes.get(at + 1).map_or(text.len(), |(next, _)| next.start),
            };
            let is_padding = |letter: char| {
                letter.is_whitespace() || is_divider(letter) || ",;/*_\u{fe0f}".contains(letter)
            };
            let rest = text[words.clone()].trim_start_matches(is_padding);
            let rest = rest.strip_prefix("- ").or(rest.strip_prefix(": ")).unwrap_or(rest).trim_start();
            let start = words.end - rest.len();
            row.narrow(start..start + rest.trim_end_matches(is_padding).len())
        };
        let [ticked, unticked] = [true, false]
            .map(|is_on| (0..boxes.len()).filter(|at| boxes[*at].1 == is_on).map(words).collect());
        Some(RowOfBoxes { ticked, unticked, boxes: boxes.len(), is_enclosed: has_lead && !follow_words })
    }

    /// The values of the ticked choices, if a stretch of a line is a row of boxes.
    pub fn ticked_values(&self, row: Span, field: &Field) -> Option<Vec<Mention>> {
        let row = field.is_choice().then(|| self.row_of_boxes(row))??;
        Some(self.values_of_choices(&row.ticked, field))
    }

    pub fn values_of_choices(&self, choices: &[Span], field: &Field) -> Vec<Mention> {
        let values = choices.iter().flat_map(|words| {
            // What follows the colon of "☒ Other: card" answers another question.
            let end = self.slice(*words).find(':').unwrap_or(words.len());
            self.values_in(self.cell_of(*words), words.head(end), field)
        });
        values.collect()
    }

    /// Drops the values that a short text only offers: those beside a box that is not ticked, and the boxes.
    pub fn drop_unticked(&self, values: &mut Vec<Mention>) {
        // Which of several ticks answers the field, only a label can tell.
        let is_one_tick =
            boxes_in(&self.document.text).iter().filter(|(_, is_ticked)| *is_ticked).count() == 1;
        values.retain(|mention| {
            let row = self.row_of_boxes(self.line(self.line_of(mention.cell)));
            row.is_none_or(|row| is_one_tick && row.ticked.iter().any(|words| words.contains(mention.span)))
        });
    }

    /// Different choices with no word between them are a list to choose from, or more than one answer.
    pub fn doubt_unmarked_choices(&self, values: &mut Vec<Mention>) {
        let [first, second, ..] = &values[..] else { return };
        let is_parted =
            self.gap(first.span, second.span).contains(|it: char| it.is_alphanumeric() || it == '(');
        let both = first.reading.value().zip(second.reading.value());
        if let Some((one, other)) = both.filter(|(one, other)| one != other && !is_parted) {
            let message = format!("both `{one}` and `{other}` stand there, and neither is marked alone");
            values[0].reading = Reading::Ambiguous { values: vec![one.clone(), other.clone()], message };
            values.truncate(1);
        }
    }
}
