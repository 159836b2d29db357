//! Cents that a web page sets in an element of their own.

use fieldwright_core::{Field, Span};

use super::{Mention, Mentions};

impl Mentions<'_> {
    /// Joins a whole amount and the cents that a page raises after it: `$19<sup>99</sup>`.
    pub fn join_raised_cents(&self, values: &mut Vec<Mention>, field: &Field) {
        let regions = &self.document.regions;
        for at in 0..values.len() {
            let Some(units) = values.get(at).map(|mention| mention.span) else { return };
            let cents = Span { start: units.end + 1, end: units.end + 3 };
            let starting = &regions[regions.partition_point(|region| region.span.start < cents.start)..];
            let text = self.document.slice(units);
            let is_raised = starting.iter().take(3).any(|region| region.span == cents)
                && self.document.slice(cents).bytes().all(|byte| byte.is_ascii_digit())
                && self.cell(values[at].cell).span.contains(cents)
                && text.ends_with(|last: char| last.is_ascii_digit())
                && !self.is_priced(&values[at]);
            if !is_raised {
                continue;
            }
            let end = match values.get(at + 1).filter(|next| next.span.start == cents.start) {
                Some(_) => values.remove(at + 1).span.end,
                None => cents.end,
            };
            let point = if text.contains('.') { ',' } else { '.' };
            let joined = format!("{text}{point}{}", self.document.slice(Span { end, ..cents }));
            (values[at].span.end, values[at].reading) = (end, self.reader.read(&joined, field));
        }
    }
}
