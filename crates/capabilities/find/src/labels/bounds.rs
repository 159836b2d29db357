//! A range of numbers for a pair of fields: "Salary: £55,000 - £65,000" for `salary_min` and `salary_max`.

use super::Search;
use crate::prelude::*;

const LONGEST_RANGE: usize = 80;
/// In "55 - 65,000" the first number leaves out what the two share, and so is far too small.
const WIDEST_RATIO: Decimal = Decimal::ONE_HUNDRED;

/// The field's end of the range that opens the value beside a label.
pub(crate) fn find(search: &Search, field: &Field, caption: &Caption, fit: &LabelMatch) -> Option<Candidate> {
    let (end, span) = (field.meaning.bound?, search.text_with(caption)?);
    let text = first_bytes(search.slice(span), LONGEST_RANGE);
    let marks = text.match_indices(|it: char| !it.is_alphanumeric()).map(|(at, it)| at..at + it.len());
    let joins = list_items(text, ' ').chain(marks).filter(|it| joins_range(&text[it.clone()]));
    // The first dash of "-5 to 10" is a sign.
    let join = joins.filter(|it| has_digit(&text[..it.start])).min_by_key(|it| it.start)?;
    let low = search.values_in(search.cell_of(span), span.head(join.start), field);
    let high = search
        .values_in(search.cell_of(span), span.narrow(join.end..text.len()), field)
        .into_iter()
        .next()?;
    let [low] = &low[..] else { return None };
    let (least, most) = (low.decimal()?, high.decimal()?);
    // "£55 - 65k" and "1 - 2 million" write their scale once.
    let after = |span: Span| search.document.text[span.end as usize..].starts_with(char::is_alphabetic);
    let is_near = most < least.abs().max(Decimal::ONE).checked_mul(WIDEST_RATIO)?;
    let has_words = low.after_words || after(low.span) || after(high.span);
    let is_sound = least <= most && is_near && !has_words && search.is_range(low.span, high.span);
    let facts = fit.facts_with([RANGE_UNDER_RANGE_LABEL]);
    is_sound.then(|| if end == RangeEnd::Start { low.clone() } else { high }.candidate(field, facts))
}
