//! Choices on a form: "☒ Yes ☐ No", "Yes [x] No [ ]", one to a line, or "Yes   No" with nothing marked.

use std::ops::Range;

use fieldwright_core::fact::LayoutFact;
use fieldwright_core::{Candidate, Fact, Field, FieldType, Reading, Span};

use crate::caption::Caption;
use crate::geometry::drop_between;
use crate::judge::Verdict;
use crate::sheet::{Labelness, Sheet};
use crate::slot::{Hit, REACH};

const TICKED: [&str; 11] = ["[x]", "[X]", "[✓]", "[✔]", "(x)", "(X)", "☒", "☑", "✓", "✔", "✅"];
const UNTICKED: [&str; 5] = ["[ ]", "[  ]", "( )", "☐", "□"];
/// A cross chooses on one form and refuses on another.
const CROSSES: [char; 3] = ['✗', '✘', '❌'];
const MOST_LINES: usize = 64;
const LONGEST_ROW: usize = 4 * REACH;

pub(crate) fn is_choice(field: &Field) -> bool {
    matches!(field.kind, FieldType::Boolean | FieldType::Enum)
}

fn opens_with_box(text: &str) -> bool {
    let text = text.trim_start_matches([' ', '\t', ':', '-', '*', '+', '•']);
    TICKED.iter().chain(&UNTICKED).any(|mark| text.starts_with(mark))
}

/// Boxes with words, on one line.
struct Row {
    ticked: Vec<Span>,
    boxes: usize,
    /// Words stand at both ends, so a box may belong to those on either side.
    is_enclosed: bool,
}

/// The boxes beside and under a label.
pub(crate) struct Boxes {
    /// The words of each ticked choice.
    pub ticked: Vec<Span>,
    /// Whether it is plain where the choices and their words end. Only a type can make up for that.
    pub is_clear: bool,
    /// Whether there are several boxes, and some under the label's line.
    pub is_column: bool,
    is_beside: bool,
}

impl Boxes {
    pub fn facts(&self, caption: &Caption, verdict: &Verdict) -> Vec<Fact> {
        let place = [
            (self.is_beside && caption.has_colon, LayoutFact::AfterColon),
            (!self.is_beside, LayoutFact::BelowLabel),
        ];
        verdict.facts().into_iter().chain(crate::sheet::holding(place)).collect()
    }
}

/// The one answer that the ticked choices give.
pub(crate) fn answer(field: &Field, ticked: Vec<(Span, Reading)>, facts: Vec<Fact>) -> Option<Candidate> {
    let (span, first) = ticked.first()?;
    let reading = match ticked.iter().all(|(_, reading)| reading == first) {
        true => first.clone(),
        false => Reading::Ambiguous { values: Vec::new(), message: "more than one box is ticked".into() },
    };
    Some(Candidate::new(field.id, reading, *span, facts))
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

impl Sheet<'_> {
    /// None unless a stretch of a line is a row of boxes with words.
    fn row_of_boxes(&self, row: Span) -> Option<Row> {
        let text = Some(self.document.slice(row)).filter(|text| text.len() <= LONGEST_ROW)?;
        let boxes = boxes_in(text);
        let is_worded = |text: &str| text.contains(char::is_alphanumeric);
        let (lead, tail) = (&text[..boxes.first()?.0.start], &text[boxes.last()?.0.end..]);
        if !is_worded(lead) && !is_worded(tail) {
            return None;
        }
        let has_lead = is_worded(lead) && !lead.trim_end().ends_with([':', '?']);
        let is_remark = tail.trim_start().starts_with('(') && tail.ends_with(')');
        let follow_words = !is_worded(tail) || has_lead && is_remark;
        let words = |at: usize| {
            let words = match follow_words {
                true => at.checked_sub(1).map_or(0, |before| boxes[before].0.end)..boxes[at].0.start,
                false => boxes[at].0.end..boxes.get(at + 1).map_or(text.len(), |(next, _)| next.start),
            };
            let is_padding = |letter: char| letter.is_whitespace() || ",;|/*•_\u{fe0f}".contains(letter);
            let rest = text[words.clone()].trim_start_matches(is_padding);
            let rest = rest.strip_prefix("- ").or(rest.strip_prefix(": ")).unwrap_or(rest).trim_start();
            let start = words.end - rest.len();
            row.narrow(start..start + rest.trim_end_matches(is_padding).len())
        };
        let ticked = (0..boxes.len()).filter(|at| boxes[*at].1).map(words).collect();
        Some(Row { ticked, boxes: boxes.len(), is_enclosed: has_lead && !follow_words })
    }

    /// The values of the ticked choices, if a stretch of a line is a row of boxes.
    pub fn ticked_hits(&self, row: Span, field: &Field) -> Option<Vec<Hit>> {
        let row = is_choice(field).then(|| self.row_of_boxes(row))??;
        Some(self.hits_of_choices(&row.ticked, field))
    }

    /// The answer of a column of boxes. A tick beside something that is no member is a second answer too.
    pub fn answer_of(&self, boxes: &Boxes, field: &Field, facts: Vec<Fact>) -> Option<Candidate> {
        let hits = self.hits_of_choices(&boxes.ticked, field).into_iter().filter(|hit| !hit.after_words);
        let ticked: Vec<_> = hits.map(|hit| (hit.span, hit.reading)).collect();
        let has_other = field.kind == FieldType::Enum && boxes.is_clear && ticked.len() < boxes.ticked.len();
        answer(field, ticked, facts).filter(|_| !has_other)
    }

    fn hits_of_choices(&self, choices: &[Span], field: &Field) -> Vec<Hit> {
        let hits = choices.iter().flat_map(|words| {
            // What follows the colon of "☒ Other: card" answers another question.
            let end = self.document.slice(*words).find(':').unwrap_or(words.len());
            self.hits(self.cell_at(words.start), words.narrow(0..end), field)
        });
        hits.collect()
    }

    /// Drops the values that a short text only offers: those beside a box that is not ticked, and the boxes.
    pub fn drop_unticked(&self, hits: &mut Vec<Hit>) {
        let is_lone = hits.len() == 1;
        // Which of several ticks answers the field, only a label can tell.
        let is_one_tick =
            boxes_in(&self.document.text).iter().filter(|(_, is_ticked)| *is_ticked).count() == 1;
        hits.retain(|hit| {
            let row = self.row_of_boxes(self.document.lines[self.line_of(hit.cell)].span);
            row.is_none_or(|row| {
                is_one_tick && row.ticked.iter().any(|words| words.contains(hit.span))
                    || is_lone && opens_with_box(self.document.slice(hit.span))
            })
        });
    }

    /// The boxes that a label heads, in its row and on the lines under it.
    pub fn boxes_at(&self, caption: &Caption) -> Option<Boxes> {
        let beside = self.row_from(caption.cell, caption.value_from);
        let is_beside = self.document.slice(beside).contains(char::is_alphanumeric);
        let is_alone = || self.cells_of(self.line_of(caption.cell)).len() == 1;
        // Under a header of a table, each line is another thing's.
        if !caption.has_colon && (!self.closes_cell(caption) || !is_beside && !is_alone()) {
            return None;
        }
        let neighbour = self.next_in_line(self.cell_at(beside.end.saturating_sub(1)));
        let right = neighbour.map_or(f32::MAX, |next| self.cell(next).bounds.left - 1.0);
        let row_at = |cell: usize| {
            let row = self.row_from(cell, self.cell(cell).span.start);
            let mut own = (cell..=self.cell_at(row.end.saturating_sub(1))).rev();
            let last = own.find(|cell| self.cell(*cell).bounds.left < right).unwrap_or(cell);
            Span { end: self.cell(last).span.end, ..row }
        };
        let is_label =
            |cell: usize| self.labelness(cell) == Labelness::Sure && !opens_with_box(self.text(cell));
        let (mut cell, span) = match is_beside {
            true if self.closes_cell(caption) => (self.next_in_line(caption.cell)?, beside),
            true => (caption.cell, beside),
            false => self.cell_under(caption).filter(|it| !is_label(*it)).map(|it| (it, row_at(it)))?,
        };
        let (first, text) = (self.row_of_boxes(span)?, self.document.slice(span));
        let opens = opens_with_box(text);
        let (mut ticked, mut count, mut is_clear) = (first.ticked, first.boxes, !first.is_enclosed);
        let mut reach = if count == 1 { 2.2 } else { 0.9 };
        for line in 0.. {
            let bounds = self.cell(cell).bounds;
            let next = self.below(cell, bounds, reach);
            let Some(next) = next.filter(|it| !is_label(*it) && !self.has_label_at_left(*it)) else { break };
            let Some(row) = self.row_of_boxes(row_at(next)) else {
                // The words of a choice may be wrapped.
                let after = self.below(next, self.cell(next).bounds, 0.9);
                let is_indented = self.cell(next).bounds.left > bounds.left + 1.0;
                let is_rest = is_indented || self.text(next).starts_with(char::is_lowercase);
                is_clear &=
                    !(is_rest && (is_indented || after.is_some_and(|it| opens_with_box(self.text(it)))));
                break;
            };
            let is_alike = opens_with_box(self.text(next)) == opens
                && (opens || first.boxes == 1 && row.boxes == 1 && !row.is_enclosed);
            if !is_alike || line == MOST_LINES {
                is_clear &= row.ticked.is_empty() && line < MOST_LINES;
                break;
            }
            // A box back at the margin may be a question of its own.
            let is_at_margin = self.cell(next).bounds.left <= self.cell(caption.cell).bounds.left + 1.0;
            is_clear &= !(is_beside && is_at_margin) || row.ticked.is_empty();
            reach = drop_between(bounds, self.cell(next).bounds).max(0.4) + 0.5;
            (cell, count) = (next, count + row.boxes);
            ticked.extend(row.ticked);
        }
        // One mark in a text is mostly no box: `a[x]`, "(x) the goods".
        if count == 1 && (text.contains("(x)") || !opens && !text.ends_with(['☐', '☒', '☑'])) {
            return None;
        }
        is_clear &= ticked.iter().all(|words| {
            let text = self.document.slice(*words);
            text.contains(char::is_alphanumeric)
                && !text.contains(CROSSES)
                && !text.contains(':')
                && self.cell(self.cell_at(words.start)).span.contains(*words)
        });
        let is_column = count > 1 && (!is_beside || count > first.boxes);
        Some(Boxes { ticked, is_clear, is_column, is_beside })
    }

    /// From an offset in a cell to the next label on its line.
    pub fn row_from(&self, cell: usize, from: u32) -> Span {
        let later = (cell + 1..self.cells_of(self.line_of(cell)).end).take(16);
        let is_own =
            |next: &usize| self.labelness(*next) != Labelness::Sure || opens_with_box(self.text(*next));
        let last = later.take_while(is_own).last().unwrap_or(cell);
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
