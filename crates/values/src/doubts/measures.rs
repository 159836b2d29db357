//! A scale or a unit beside a number that the scan leaves out: `65k`, `12,5 TEUR`, `75p`, "2 tons".

use std::ops::Range;

use fieldwright_core::words::fold_name;
use fieldwright_core::{Field, FieldType, Reading};

use super::numbers::is_amount;
use super::{Cue, SearchedText, doubt};
use crate::lexicon::{Role, word};
use crate::text::{char_at, char_before, quoted, space_after, space_before, word_at, word_before};
use crate::units::{self, Unit};
use crate::{Found, currency};

const SCALED: &str = "is in thousands or millions of its currency";

fn is_bare(written: &str) -> bool {
    written.chars().all(|letter| letter.is_ascii_digit() || " .,'+-".contains(letter))
}

/// Whether `written` is a currency with a scale before it: `TEUR`, `T€`.
fn is_scaled_currency(written: &str) -> bool {
    let splits = (1..=3).filter_map(|at| written.split_at_checked(at));
    let mut splits = splits.filter(|(scale, _)| Cue::CurrencyScale.is(scale));
    let is_currency = |mark: &str| match currency::mark_at(mark, 0) {
        Some((currency::Mark::Code(_), end)) => end == mark.len(),
        Some((currency::Mark::Sign(sign), end)) => {
            end == mark.len() && sign.strength != currency::Strength::Local && (2..=3).contains(&end)
        }
        _ => false,
    };
    splits.any(|(_, mark)| is_currency(mark)) && currency::code(written).is_none()
}

pub(super) fn scale(SearchedText { text, field, .. }: SearchedText, found: &Found) -> Option<Found> {
    let range = &found.range;
    let written = &text[range.clone()];
    let is_sign = |sign: char| matches!(sign, '€' | '£');
    let earlier = space_before(text, range.start);
    let lead = word_before(text, earlier);
    let lead_end = if is_sign(char_at(text, range.start)) && earlier == range.start {
        range.start + char_at(text, range.start).len_utf8()
    } else {
        lead.end
    };
    if lead.len() <= 6 && !lead.is_empty() && is_scaled_currency(&text[lead.start..lead_end]) {
        return Some(doubt(text, lead.start..range.end, SCALED));
    }
    let letters = word_at(text, space_after(text, range.end));
    let next = char_at(text, letters.end);
    if (letters.is_empty() && next != '¢') || field.kind == FieldType::Duration || !is_bare(written) {
        return None;
    }
    let end = letters.end + if is_sign(next) || next == '¢' { next.len_utf8() } else { 0 };
    let (suffix, is_glued) = (&text[letters.start..end], letters.start == range.end);
    if is_scaled_currency(suffix) {
        return Some(doubt(text, range.start..end, SCALED));
    }
    // A capital after cents, or a letter after a space, is a tax code.
    let has_cents = matches!(written.as_bytes(), [.., b'.' | b',', _, _]);
    let is_word = suffix.len() > 1 || (is_glued && !(has_cents && suffix.starts_with(char::is_uppercase)));
    if is_amount(field)
        && is_word
        && (suffix == "¢" || Cue::SmallChange.is(suffix))
        && !Cue::SmallChange.names(field)
    {
        return Some(doubt(text, range.start..end, "is in hundredths of a currency"));
    }
    let power = word(text, &letters).money_scale.filter(|_| is_word || suffix == "k")?;
    // `5m` and `5 mm` are lengths, unless money is wanted.
    let is_scale =
        is_amount(field) || (suffix.len() == 1 && suffix != "m" && units::of_field(field).is_none());
    is_scale.then(|| doubt(text, range.start..end, &format!("may be scaled by {}", 10_u64.pow(power.into()))))
}

/// "2 dozen", the pounds of "11 st 4 lb", and an amount for `revenue_m`, whose `m` is then no length.
pub(super) fn part_of_quantity(
    SearchedText { text, field, .. }: SearchedText,
    range: &Range<usize>,
) -> Option<Found> {
    if let Some(end) = Cue::Multiple.at(text, space_after(text, range.end))
        && !is_amount(field)
        && !Cue::Multiple.names(field)
    {
        return Some(doubt(text, range.start..end, "counts groups, not single things"));
    }
    let start = Cue::UnsizedUnit.ending(text, text[..range.start].trim_end_matches([' ', '.', ',']).len());
    if let Some(count) = start.map(|start| space_before(text, start))
        && char_before(text, count).is_ascii_digit()
        && units::of_field(field).is_some_and(|unit| !unit.measure.is_time())
    {
        let start = text[..count].trim_end_matches(|letter: char| letter.is_ascii_digit()).len();
        return Some(doubt(text, start..range.end, "has a part whose unit does not convert"));
    }
    let (_, ending) = field.name.rsplit_once('_')?;
    word(ending, &(0..ending.len())).money_scale?;
    units::of_field(field)?;
    currency::marks(&text[range.clone()])
        .next()
        .map(|_| doubt(text, range.clone(), "is an amount, and the field's name may ask for millions"))
}

/// Why the number in `range` is none of `wanted`, if a unit follows that does not convert to it.
pub(crate) fn foreign_unit(text: &str, range: &Range<usize>, wanted: Unit, field: &Field) -> Option<Reading> {
    let letters = word_at(text, space_after(text, range.end));
    let name = &text[letters.clone()];
    let closes = word_at(text, space_after(text, letters.end)).is_empty();
    let is_all =
        || text[..range.start].trim().is_empty() && text[letters.end..].trim_matches([' ', '.']).is_empty();
    let is_own = || fold_name(&field.name).split(' ').any(|own| own.eq_ignore_ascii_case(name));
    let end = match Cue::UnsizedUnit.at(text, letters.start) {
        Some(end) => end,
        None if wanted.measure.is_time() && units::named(name).is_empty() => return None,
        None if matches!(char_at(text, range.end), '\'' | '"' | '′' | '″' | '’' | '”')
            && !wanted.measure.is_time() =>
        {
            let is_quoted = matches!(char_before(text, range.start), '\'' | '"' | '“' | '‘');
            (!is_quoted).then(|| range.end + char_at(text, range.end).len_utf8())?
        }
        None if name.is_empty() || word(text, &letters).is(Role::Times) => return None,
        None if (closes && !units::named(name).is_empty()) || (is_all() && !is_own()) => letters.end,
        None => return None,
    };
    let written = quoted(&text[range.start..end]);
    Some(Reading::Invalid(format!("{written} does not convert exactly to the unit of `{}`", field.name)))
}
