//! Decides whether the header over a value names a field.

use fieldwright_core::vocabulary::Fit;
use fieldwright_core::{Field, Span};

use super::Matcher;
use super::phrases::{LabelMatch, LabelTarget};

impl Matcher<'_> {
    /// How the header over a value suits what is wanted.
    pub fn header_match(&self, value: Span, wanted: LabelTarget) -> Option<LabelMatch> {
        let (header, captions) = (self.header_over(value)?, &self.column_of(value)?.captions);
        captions.iter().filter(|it| header.overlaps(it.span)).find_map(|caption| self.judge(caption, wanted))
    }

    /// As `header_match`, and by the field's single words too.
    pub fn header_fit(&self, value: Span, field: &Field) -> Option<Fit> {
        let header = self.header_over(value)?;
        let by_words = || self.loose_fit(self.cover(header, field), header, field).map(|(fit, _)| fit);
        let by_phrase = self.header_match(value, field.into()).map(|matched| matched.fit);
        by_phrase.filter(|fit| *fit < Fit::Vague).or_else(by_words).or(by_phrase)
    }
}
