//! Decides whether the header over a value names a field.

use fieldwright_analysis::captions::Caption;
use fieldwright_analysis::mentions::Mention;
use fieldwright_core::Field;
use fieldwright_core::document::Rect;
use fieldwright_core::vocabulary::Fit;

use super::Matcher;
use super::phrases::{LabelMatch, LabelTarget};

impl Matcher<'_> {
    /// How the header over a number suits what is wanted.
    pub fn header_match(&self, mention: &Mention, wanted: LabelTarget) -> Option<LabelMatch> {
        let column = self.extent(mention.cell, mention.span);
        let header = self.header_over(mention.cell, column)?;
        let is_over = |it: &&Caption| self.extent(header, it.span).shared_width(column) > 0.0;
        let mut captions = self.captions_in(header).iter().take(8).filter(is_over);
        captions.find_map(|it| self.judge(it, wanted).or_else(|| self.judge_over(it, column, wanted)))
    }

    /// As `header_match`, and by the field's single words too.
    pub fn header_fit(&self, mention: &Mention, field: &Field) -> Option<Fit> {
        let by_words = || {
            let header = self.span(self.header_over(mention.cell, self.extent(mention.cell, mention.span))?);
            self.loose_fit(self.cover(header, field), header, field).map(|(fit, _)| fit)
        };
        let by_phrase = self.header_match(mention, field.into()).map(|matched| matched.fit);
        by_phrase.filter(|fit| *fit < Fit::Vague).or_else(by_words).or(by_phrase)
    }

    /// Judges only the phrase over a column, for headers so close that they make one caption.
    fn judge_over(&self, caption: &Caption, column: Rect, wanted: LabelTarget) -> Option<LabelMatch> {
        let shared =
            |at: &usize| self.extent(caption.cell, self.terms_of(caption)[*at].span).shared_width(column);
        let at = (0..caption.terms.len()).max_by(|one, other| shared(one).total_cmp(&shared(other)))?;
        let term = &self.terms_of(caption)[at];
        let is_whole_label = self.slice(term.span).contains(' ');
        let terms = caption.terms.start + at as u32..caption.terms.start + at as u32 + 1;
        let alone = Caption { terms, span: term.span, unknown: term.unknown_before, ..caption.clone() };
        is_whole_label.then_some(LabelMatch { before: 0, ..self.judge(&alone, wanted)? })
    }
}
