//! A minus that is spelt out: "minus 18 °C", "£45.10 overdrawn".

use crate::labels::Search;
use crate::prelude::*;

pub(super) fn check(search: &Search, field: &Field, candidate: &mut Candidate) {
    let number = candidate.decimal().filter(|it| *it > Decimal::ZERO && !field.meaning.is_unsigned);
    let Some((number, span)) = number.zip(candidate.first_span()) else {
        return;
    };
    let lead = last_bytes(search.lead_of(span), REACH).rsplit(':').next().unwrap_or_default().trim();
    let tail = first_bytes(search.tail_of(span), REACH).trim();
    // A `net_loss` of 300 is positive.
    let is_minus =
        |text: &str| search.phrases(MinusWords).is_all_of(text) && !search.shares_word(text, field);
    if (lead == "▼" || is_minus(lead) || is_minus(tail))
        && let Some(value) = candidate.reading.value()
    {
        candidate.reading = value.with_amount(-number).into();
    }
}
