//! A gross amount, and what it comes to after fees.

use super::facts::*;
use super::totals::{MOST_STEPS, reached_from};
use crate::labels::Search;
use crate::prelude::*;

/// Of a document whose sums are worked out without labels.
const MOST_LINES: usize = 200;
/// Its sum starts from one of so many amounts. Later figures are an annex, such as the year so far.
const FIRST_AMOUNTS: usize = 3;

/// Whether an amount is labelled as gross, and another follows it: "Gross 40.00", "Fee 6.00".
pub(super) fn is_before_charges(search: &Search, value: Decimal, span: Span) -> bool {
    let mut later = search
        .lines_after(search.line_at(span))
        .take(MOST_STEPS)
        .filter_map(|it| search.closing_amount(it)?.decimal());
    search.says_gross(span) && later.any(|it| !it.is_zero() && it.abs() != value.abs())
}

/// Whether an amount is less than one just over it that alone is labelled as gross.
pub(super) fn is_under_gross(search: &Search, value: Decimal, span: Span) -> bool {
    let mut earlier =
        (0..search.line_at(span)).rev().take(MOST_STEPS).filter_map(|it| search.closing_amount(it));
    !search.says_gross(span)
        && earlier.any(|it| it.decimal() > Some(value) && search.is_priced(&it) && search.says_gross(it.span))
}

/// What a document's first large amount comes to, in whatever words: "Value 500.00", "Fee 4.90", "Settled 504.90".
/// Each later large amount must follow from the one before it, or repeat it.
pub(super) fn worked_out(search: &Search, field: &Field) -> Option<Candidate> {
    let priced = |line| {
        let amount = search.last_amount(line, field).filter(|it| search.is_priced(it))?;
        Some((line, amount.decimal()?.abs(), amount))
    };
    let lines = Some(search.line_count()).filter(|count| *count <= MOST_LINES)?;
    let amounts = Vec::from_iter((0..lines).filter_map(priced));
    let half = amounts.iter().map(|it| it.1).max()? / Decimal::TWO;
    let first = amounts.iter().take(FIRST_AMOUNTS).position(|it| it.1 > half)?;
    let (mut last, mut result) = (&amounts[first], None);
    for next @ (line, value, amount) in amounts[first..].iter().filter(|it| it.1 > half) {
        if *value != last.1 {
            let is_near = line - last.0 <= MOST_STEPS + 1;
            (is_near && reached_from(search, last.1, last.0 + 1..*line).contains(value)).then_some(())?;
            result = Some(amount);
        }
        last = next;
    }
    Some(result?.clone().candidate(field, vec![UNLABELLED, ADDS_UP, ENDS_A_CHAIN]))
}
