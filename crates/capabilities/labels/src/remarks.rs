//! Tells a label's amount from those that only comment on it: "£120.00 (incl. £20.00 VAT)".

use fieldwright_core::Span;

use crate::doubts::mentions;
use crate::sheet::Sheet;
use crate::slot::Hit;

impl Sheet<'_> {
    /// Drops the numbers of a row that stand in a remark, if another does not.
    pub fn drop_remarks(&self, hits: &mut Vec<Hit>) {
        let Some(first) = hits.iter().find(|hit| hits.len() > 1 && !self.is_in_brackets(hit)).cloned() else {
            return;
        };
        let is_amount = self.looks_like_money(&first);
        hits.retain(|hit| {
            let follows = is_amount && hit.span.start > first.span.start;
            // Brackets round a figure in a column of its own make it negative.
            let restates = self.document.slice(hit.span).starts_with('(')
                && (hit.cell == first.cell || self.differ_in_currency(&first, hit));
            !(self.is_in_brackets(hit) || follows && (restates || self.is_part_of(&first, hit)))
        });
    }

    /// Whether two amounts stand as those of a table's row do, with no words or dashes between and in one currency.
    pub fn are_in_row(&self, one: &Hit, other: &Hit) -> bool {
        let has_words =
            self.between(one, other).split(|letter: char| !letter.is_alphabetic()).any(|word| word.len() > 1);
        let is_parted = has_words || self.between(one, other).contains(['-', '–', '/', '+', ',', ';']);
        !(one.cell == other.cell && is_parted || self.differ_in_currency(one, other))
    }

    fn between(&self, one: &Hit, other: &Hit) -> &str {
        self.document.text.get(one.span.end as usize..other.span.start as usize).unwrap_or_default()
    }

    fn is_in_brackets(&self, hit: &Hit) -> bool {
        let cell = self.cell(hit.cell).span;
        let before = self.document.slice(Span { start: cell.start.min(hit.span.start), end: hit.span.start });
        let after = self.document.slice(Span { start: hit.span.end, end: cell.end.max(hit.span.end) });
        let near = &before[before.ceil_char_boundary(before.len().saturating_sub(160))..];
        near.rfind(['(', '[']) > near.rfind([')', ']'])
            && after.bytes().take(160).any(|byte| b")]".contains(&byte))
    }

    /// "£120.00 including £20.00 VAT".
    fn is_part_of(&self, whole: &Hit, part: &Hit) -> bool {
        whole.cell == part.cell && mentions(self.between(whole, part), &self.lexicon.doubts.inclusions)
    }

    fn differ_in_currency(&self, one: &Hit, other: &Hit) -> bool {
        let currency = |hit: &Hit| {
            let mark = self
                .document
                .slice(hit.span)
                .trim_matches(|letter: char| letter.is_ascii_digit() || " .,-()'".contains(letter));
            self.reader.currency(mark).map(Ok).or((mark == "$").then_some(Err(())))
        };
        currency(one).zip(currency(other)).is_some_and(|(one, other)| one != other)
    }
}
