//! Tells a label's amount from those that only comment on it: "£120.00 (incl. £20.00 VAT)".

use super::{Mention, Mentions};

impl Mentions<'_> {
    /// Drops the numbers of a row that stand in a remark, if another does not.
    pub fn drop_remarks(&self, values: &mut Vec<Mention>) {
        values.retain(|mention| !self.is_base_of_rate(mention));
        let Some(first) =
            values.iter().find(|mention| values.len() > 1 && !self.is_in_brackets(mention)).cloned()
        else {
            return;
        };
        let is_amount = self.looks_like_money(&first);
        values.retain(|mention| {
            let follows = is_amount && mention.span.start > first.span.start;
            // Brackets round a figure in a column of its own make it negative.
            let restates = self.slice(mention.span).starts_with('(')
                && (mention.cell == first.cell || self.differ_in_currency(&first, mention));
            !(self.is_in_brackets(mention) || follows && (restates || self.is_part_of(&first, mention)))
        });
    }

    /// Whether two amounts stand as those of a table's row do, with no words or dashes between and in one currency.
    pub fn are_in_row(&self, one: &Mention, other: &Mention) -> bool {
        let has_words =
            self.gap(one, other).split(|letter: char| !letter.is_alphabetic()).any(|word| word.len() > 1);
        let is_parted = has_words || self.gap(one, other).contains(['-', '–', '/', '+', ',', ';']);
        !(one.cell == other.cell && is_parted || self.differ_in_currency(one, other))
    }

    /// "$ 165 39": a form printed the point, and its text has lost it.
    pub fn may_have_lost_its_point(&self, mention: &Mention) -> bool {
        let rest = self.between(mention.span.end, self.span(mention.cell).end.max(mention.span.end));
        matches!(rest.as_bytes(), [b' ', b'0'..=b'9', b'0'..=b'9']) && !self.is_priced(mention)
    }

    /// "20% on 80.00".
    fn is_base_of_rate(&self, mention: &Mention) -> bool {
        let lead = &self.document.text[..mention.span.start as usize];
        let near = &lead[lead.ceil_char_boundary(lead.len().saturating_sub(12))..];
        near.rsplit_once('%')
            .is_some_and(|(_, between)| !between.contains('\n') && self.lexicon.bases.is_all_of(between))
    }

    fn gap(&self, one: &Mention, other: &Mention) -> &str {
        self.document.text.get(one.span.end as usize..other.span.start as usize).unwrap_or_default()
    }

    fn is_in_brackets(&self, mention: &Mention) -> bool {
        let cell = self.span(mention.cell);
        let before = self.between(cell.start.min(mention.span.start), mention.span.start);
        let after = self.between(mention.span.end, cell.end.max(mention.span.end));
        let near = &before[before.ceil_char_boundary(before.len().saturating_sub(160))..];
        near.rfind(['(', '[']) > near.rfind([')', ']'])
            && after.bytes().take(160).any(|byte| b")]".contains(&byte))
    }

    /// "£120.00 including £20.00 VAT".
    fn is_part_of(&self, whole: &Mention, part: &Mention) -> bool {
        whole.cell == part.cell && self.lexicon.inclusions.is_in(self.gap(whole, part))
    }

    fn differ_in_currency(&self, one: &Mention, other: &Mention) -> bool {
        let currency = |mention: &Mention| {
            let mark = self
                .slice(mention.span)
                .trim_matches(|letter: char| letter.is_ascii_digit() || " .,-()'".contains(letter));
            self.reader.currency(mark).map(Ok).or((mark == "$").then_some(Err(())))
        };
        currency(one).zip(currency(other)).is_some_and(|(one, other)| one != other)
    }
}
