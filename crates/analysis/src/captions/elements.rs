//! A label that shares an element with its value: `<p class=sku>Item no. 4711</p>`.

use fieldwright_core::vocabulary::Fit;
use fieldwright_core::{Field, FieldType, Span};

use super::Captions;
use super::runs::Caption;

impl Captions<'_> {
    /// What follows the field's own label, if that opens `element`.
    pub fn after_own_label(&self, element: Span, field: &Field) -> Option<Span> {
        let caption = opening(self.captions(), element)?;
        let is_own = |(id, fit, _): &(_, Fit, bool)| *id == field.id && *fit < Fit::Cue;
        let term = self.terms_of(caption).iter().find(|term| term.entry.fields.iter().any(is_own))?;
        // Free text may well open with the word: "Brand New Toys".
        let is_free_text = field.kind == FieldType::String && field.meaning.shape.is_none();
        let is_whole = term.span == caption.span && self.closes_cell(caption);
        match caption.has_colon {
            true => Some(self.from(caption.value_from, element)),
            false => (is_whole
                || (!is_free_text && field.kind != FieldType::List && term.span.start == caption.span.start))
                .then(|| self.from(term.span.end, element)),
        }
    }

    /// `element` without the field's label that opens it, or any label with a colon.
    pub fn after_label(&self, element: Span, field: &Field) -> Span {
        let other = || opening(self.runs(), element).filter(|run| run.has_colon);
        let value = self.after_own_label(element, field);
        value.or_else(|| other().map(|run| self.from(run.value_from, element))).unwrap_or(element)
    }

    fn from(&self, start: u32, element: Span) -> Span {
        let rest = self.slice(Span { start: start.min(element.end), ..element });
        Span {
            start: element.end - rest.trim_start_matches([':', '.', '#', ' ', '\n']).len() as u32,
            ..element
        }
    }
}

/// The caption that opens `element`.
fn opening(captions: &[Caption], element: Span) -> Option<&Caption> {
    let caption = captions.get(captions.partition_point(|caption| caption.span.end <= element.start))?;
    (caption.span.start == element.start).then_some(caption)
}
