//! Cents that a web page sets in an element of their own.

use super::{Mention, Mentions};
use crate::layout::Layout;
use crate::prelude::*;

/// In bytes: what may stand between units and cents, the cents' own element, and the rest of one that holds both.
const WIDEST_GAP: usize = 5;
const LONGEST_CENTS: usize = 8;
const MOST_BESIDE: usize = 24;

impl Layout<'_> {
    /// The place and the amount of `$19<sup>99</sup>`, given those of `$19`. A sign or a mark may stand between.
    pub fn with_raised_cents(self, units: Span, amount: Decimal) -> Option<(Span, Decimal)> {
        let rest = &self.document.text[units.end as usize..];
        let has_sign = self.slice(units).contains(|it: char| !it.is_ascii_digit() && !" .,".contains(it));
        let digits =
            rest.trim_start_matches(|it| " \n.,".contains(it) || (!has_sign && is_currency_sign(it)));
        let (gap, after) = (rest.len() - digits.len(), digits.trim_start_matches(is_digit));
        // With cents after it, the mark in `1.064` groups thousands.
        let amount =
            if amount.scale() == 3 { amount.checked_mul(Decimal::ONE_THOUSAND)?.trunc() } else { amount };
        if amount.scale() > 0 || gap > WIDEST_GAP || digits.len() - after.len() != 2 || after.starts_with('%')
        {
            return None;
        }
        let whole = units.to(units.end + gap as u32 + 2);
        let cents = whole.from(whole.end - 2);
        let own = self.around(cents).next()?;
        let is_own = own.span.start >= units.end && own.role != Role::Struck;
        let is_next_word = own.span == cents && &rest[..gap] == " ";
        let shares_element =
            own.span.len() <= LONGEST_CENTS && self.tight_around(whole, MOST_BESIDE).next().is_some();
        let mut cents = Decimal::new(digits[..2].parse().ok()?, 2);
        cents.set_sign_negative(amount.is_sign_negative());
        (is_own && (is_next_word || shares_element)).then_some((whole, amount.checked_add(cents)?))
    }
}

impl Mentions<'_> {
    /// Joins each whole amount with the cents that are raised after it in its cell.
    pub fn join_raised_cents(&self, values: &mut Vec<Mention>, field: &Field) {
        let has_cents = matches!(field.kind, FieldType::Decimal | FieldType::Money);
        for mention in values.iter_mut().filter(|_| has_cents) {
            let joined = mention.decimal().and_then(|amount| self.with_raised_cents(mention.span, amount));
            let in_cell = joined.filter(|(span, _)| self.span(mention.cell).contains(*span));
            let Some((span, amount)) = in_cell else { continue };
            mention.span = span;
            match &mut mention.reading {
                Reading::Value(Value::Money(money)) => money.amount = amount,
                reading => *reading = self.reader.read_data(&amount.to_string(), field),
            }
        }
        // "19<sup>99</sup> €" has its currency after the cents.
        values.dedup_by(|cents, whole| {
            if let (true, Reading::Value(Value::Money(own)), Some(Value::Money(later))) =
                (whole.span.overlaps(cents.span), &mut whole.reading, cents.reading.value())
            {
                (own.currency, whole.span.end) = (own.currency.or(later.currency), cents.span.end);
            }
            whole.span.overlaps(cents.span)
        });
    }
}
