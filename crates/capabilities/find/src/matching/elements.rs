//! A label that shares an element with its value: `<p class=sku>Item no. 4711</p>`.

use crate::prelude::*;

impl Matcher<'_> {
    /// What follows the field's own label, if that opens `element`.
    pub fn after_own_label(&self, element: Span, field: &Field) -> Option<Span> {
        let caption = opening(self.captions(), element)?;
        let label = self.judge(caption, field).filter(|matched| matched.fit < Fit::Cue)?.span;
        // Free text may well open with the word: "Brand New Toys".
        let is_free_text = field.is_string() && field.meaning.shape.is_none();
        let is_whole = label == caption.span && caption.closes_cell;
        let opens_value = !is_free_text && !field.is_list() && label.start == caption.span.start;
        let start = if caption.has_colon { caption.value_from } else { label.end };
        (caption.has_colon || is_whole || opens_value).then(|| self.from(start, element))
    }

    /// `element` without the field's label that opens it, or any label with a colon.
    pub fn after_label(&self, element: Span, field: &Field) -> Span {
        let other = || opening(self.runs(), element).filter(|run| run.has_colon);
        let value = self.after_own_label(element, field);
        value.or_else(|| other().map(|run| self.from(run.value_from, element))).unwrap_or(element)
    }

    fn from(&self, start: u32, element: Span) -> Span {
        self.after_leader(element.from(start.min(element.end)))
    }
}

/// The caption that opens `element`.
fn opening(captions: &[Caption], element: Span) -> Option<&Caption> {
    let caption = captions.get(captions.partition_point(|caption| caption.span.end <= element.start))?;
    (caption.span.start == element.start).then_some(caption)
}
