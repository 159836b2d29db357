//! Form fields as keys. A box means what is printed beside it: its stored value may be a mere index.

use std::collections::BTreeMap;

use fieldwright_core::document::{Cell, Node, NodeValue, Place, Rect, WordBox};
use fieldwright_core::words::squeeze;
use fieldwright_core::{Document, Span};

use super::widget::{Content, Widget, is_refusal};

/// Beyond this many fields times words on a page, the fields get no places.
const MOST_COMPARISONS: usize = 50_000_000;
/// A box's label starts within this many ems of it.
const LABEL_REACH: f32 = 3.0;
/// Of labels on both sides, the nearer counts if the other is this many times as far.
const CLEARLY_FURTHER: f32 = 1.5;
const BOXES: [char; 2] = ['☐', '☒'];

/// The page as printed.
struct Printed<'a> {
    document: &'a Document,
    words: &'a [WordBox],
}

/// The words next to a box on one side.
#[derive(Clone, Copy)]
struct Label {
    span: Span,
    /// In ems.
    gap: f32,
}

/// The fields of a page as keys. `words` are those of that page.
pub(in crate::pdf) fn keys(
    widgets: &[Widget],
    document: &Document,
    words: &[WordBox],
) -> Vec<(Box<str>, Node)> {
    let words = if widgets.len() * words.len() < MOST_COMPARISONS { words } else { &[] };
    let printed = Printed { document, words };
    let mut fields = BTreeMap::<&[String], Vec<&Widget>>::new();
    widgets.iter().for_each(|widget| fields.entry(&widget.path).or_default().push(widget));
    let mut keys = Vec::new();
    for widget in widgets {
        let mut place = printed.inside(widget.bounds);
        let mut names: Vec<&str> = widget.names.iter().map(String::as_str).collect();
        let text = |text: &str| NodeValue::Text(text.into());
        let value = match &widget.content {
            Content::Text(value) if value.is_empty() => continue,
            Content::Text(value) => {
                // Beside its label, only the first of several lines would be found.
                let label = value.contains('\n').then(|| printed.labels(widget)[0]).flatten();
                add_name(&mut names, label.map(|label| document.slice(label.span)));
                text(value)
            }
            Content::Choices(choices) => {
                let item = |choice: &String| Node { value: text(choice), place: Place::Part };
                NodeValue::List(choices.iter().map(item).collect())
            }
            Content::Box { is_ticked: true, export, is_alternative: true } => {
                match printed.choice(widget, export, &fields[&widget.path[..]]) {
                    Some(label) => {
                        place = Some(label);
                        text(document.slice(label))
                    }
                    None if is_index(export) => continue,
                    None => text(export),
                }
            }
            Content::Box { is_alternative: true, .. } => continue,
            // A "No" that is not ticked is no "Yes".
            Content::Box { is_ticked: false, export, .. } if is_refusal(export) => continue,
            Content::Box { export, .. } if is_refusal(export) => NodeValue::Bool(false),
            Content::Box { is_ticked, .. } => {
                add_name(&mut names, printed.lone_label(widget).map(|label| document.slice(label)));
                NodeValue::Bool(*is_ticked)
            }
        };
        let node = Node { value, place: place.map_or(Place::Part, Place::Text) };
        keys.extend(names.into_iter().map(|name| (name.into(), node.clone())));
    }
    keys
}

fn add_name<'a>(names: &mut Vec<&'a str>, label: Option<&'a str>) {
    let label = label.filter(|label| names.iter().all(|name| squeeze(name) != squeeze(label)));
    names.extend(label.map(|label| label.trim_end_matches(':')));
}

/// `2`, `Choice1`: what a form's editor makes up.
fn is_index(export: &str) -> bool {
    let stem = export.trim_end_matches(|letter: char| letter.is_ascii_digit());
    export.is_empty() || stem.len() < export.len()
}

impl Printed<'_> {
    fn inside(&self, bounds: Rect) -> Option<Span> {
        let is_inside = |word: &&WordBox| {
            let middle = word.bounds.top + 0.5 * word.bounds.height();
            word.bounds.shared_width(bounds) > 0.5 * word.bounds.width()
                && (bounds.top..bounds.bottom).contains(&middle)
        };
        let inside = self.words.iter().skip_while(|word| !is_inside(word)).take_while(is_inside);
        inside.map(|word| word.span).reduce(|first, last| Span { end: last.end, ..first })
    }

    /// The labels to the left and to the right of a box.
    fn labels(&self, widget: &Widget) -> [Option<Label>; 2] {
        let Some(mark) = self.inside(widget.bounds) else { return [None, None] };
        let lines = &self.document.lines;
        let Some(line) = lines.get(lines.partition_point(|line| line.span.end <= mark.start)) else {
            return [None, None];
        };
        let cells = self.document.cells_of(line);
        let worded = |span: Span| self.document.slice(span).contains(char::is_alphanumeric).then_some(span);
        let before = cells.iter().rfind(|cell| cell.span.start < mark.start).and_then(|cell| {
            let span = Span { end: cell.span.end.min(mark.start), ..cell.span };
            let text = self.document.slice(span).trim_end();
            let own = text.rsplit(BOXES).next()?.trim_start();
            worded(span.narrow(text.len() - own.len()..text.len()))
        });
        let after = cells.iter().find(|cell| cell.span.end > mark.end).and_then(|cell: &Cell| {
            let span = Span { start: cell.span.start.max(mark.end), ..cell.span };
            let own = self.document.slice(span).split(BOXES).next()?.trim_end();
            worded(span.narrow(own.len() - own.trim_start().len()..own.len()))
        });
        let label = |span: Span, near: u32| {
            let word = self.words.get(self.words.partition_point(|word| word.span.end <= near))?.bounds;
            // On a page that is turned, the line runs down.
            let down = word.top.max(widget.bounds.top) - word.bottom.min(widget.bounds.bottom);
            let gap = down.max(-word.shared_width(widget.bounds)).max(0.0);
            Some(Label { span, gap: gap / cells.first()?.bounds.height() })
        };
        [before.and_then(|span| label(span, span.end - 1)), after.and_then(|span| label(span, span.start))]
    }

    /// The label of one box among a field's. All have theirs on one side.
    fn choice(&self, widget: &Widget, export: &str, field: &[&Widget]) -> Option<Span> {
        let own = self.labels(widget);
        // "Yes, every day" with the value `Yes`.
        let spelt_out = own.iter().flatten().find_map(|label| {
            let head = self.document.slice(label.span).split([',', '(', ':']).next()?.trim_end();
            (squeeze(head) == squeeze(export) && !is_index(export)).then(|| label.span.narrow(0..head.len()))
        });
        let all: Vec<_> = field.iter().map(|widget| self.labels(widget)).collect();
        let widest_gap = |side: usize| {
            let mut gaps = all.iter().map(|labels| Some(labels[side]?.gap).filter(|gap| *gap <= LABEL_REACH));
            gaps.try_fold(0.0, |widest: f32, gap| Some(widest.max(gap?)))
        };
        spelt_out.or_else(|| Some(own[nearer([widest_gap(0), widest_gap(1)])?]?.span))
    }

    /// The label of a box that is a field of its own.
    fn lone_label(&self, widget: &Widget) -> Option<Span> {
        let labels = self.labels(widget);
        let label = match labels {
            // A question at the margin, and its box at the end of the line.
            [Some(before), None] if self.ends_line(before.span) => before,
            _ => labels[nearer(labels.map(|label| Some(label?.gap).filter(|gap| *gap <= LABEL_REACH)))?]?,
        };
        // In "Smoker: ☐ Yes ☒ No" the first box is not the answer to "Smoker".
        let is_question = |label: Label| self.document.slice(label.span).ends_with([':', '?']);
        let has_answer = labels[1].is_some_and(|after| after.gap <= LABEL_REACH);
        (!(is_question(label) && has_answer)).then_some(label.span)
    }

    /// Whether one box, and nothing else, follows a span on its line.
    fn ends_line(&self, span: Span) -> bool {
        let rest = self.document.text[span.end as usize..].lines().next().unwrap_or_default();
        rest.trim().chars().count() == 1
    }
}

/// The side whose gap is clearly the smaller.
fn nearer(gaps: [Option<f32>; 2]) -> Option<usize> {
    match gaps {
        [Some(left), Some(right)] if left > CLEARLY_FURTHER * right => Some(1),
        [Some(left), Some(right)] => (right > CLEARLY_FURTHER * left).then_some(0),
        _ => gaps.iter().position(Option::is_some),
    }
}
