//! A member or an answer among words that change it: `partially_paid`, "to be paid", "Yes / No".

use std::ops::Range;

use fieldwright_core::Value;
use fieldwright_core::words::fold;
use rust_decimal::Decimal;

use super::joined::ALTERNATIVES;
use super::{Cue, SearchedText, doubt};
use crate::text::{byte, byte_before, char_at, char_before, space_after, space_before, word_at, word_before};
use crate::{Found, TokenKind, choice, currency};

/// A text of more words than this is a sentence, whose words need not be about the member.
const LONGEST_VALUE: usize = 8;
/// What takes a member back stands within this many bytes after it.
const LONGEST_REMARK: usize = 48;

pub(super) fn check_member(searched: SearchedText, found: &Found) -> Option<Found> {
    let (text, range) = (searched.text, &found.range);
    if currency::whole_mark(&text[range.clone()]).is_some() {
        return None;
    }
    let phrase = changed_before(searched, range).map(|start| start..range.end);
    let phrase = phrase.or_else(|| {
        changed_after(searched, range).or_else(|| taken_back(searched, range)).map(|end| range.start..end)
    })?;
    let why = format!("may not mean `{}`", found.reading.value()?);
    Some(Found { range: range.clone(), ..doubt(text, phrase, &why) })
}

/// Whether a word is one that the field is known by: the "priority" of `priority_high`.
fn is_own(SearchedText { field, .. }: SearchedText, word: &str) -> bool {
    let word = fold(word);
    field.meaning.words.contains(&word)
        || field.meaning.labels.iter().any(|label| label.text.split(' ').any(|own| own == word))
}

fn is_value(SearchedText { reader, text, is_one_value, .. }: SearchedText) -> bool {
    let is_short = || text.split_whitespace().nth(LONGEST_VALUE).is_none();
    let is_sentence =
        || text.trim_end().ends_with(['.', '!', '?']) || text.trim() == reader.document.text.trim();
    is_one_value || (is_short() && !is_sentence())
}

fn changed_before(searched: SearchedText, range: &Range<usize>) -> Option<usize> {
    let text = searched.text;
    let is_glued = matches!(byte_before(text, range.start), b'_' | b'-');
    let end = if is_glued { range.start - 1 } else { space_before(text, range.start) };
    if let Some(share) = text[..end].strip_suffix('%').filter(|_| is_value(searched)) {
        let digits = share.trim_end();
        let start = digits.trim_end_matches(|letter: char| letter.is_ascii_digit()).len();
        return (digits[start..] != *"100").then_some(start);
    }
    let before = Some(word_before(text, end)).filter(|before| !before.is_empty())?;
    let earlier = word_before(text, before.start.saturating_sub(1));
    if let Some(start) =
        [earlier.start, before.start].into_iter().find(|at| Cue::Hedge.at(text, *at) == Some(end))
    {
        return Some(start);
    }
    let written = &text[before.clone()];
    let is_counted = char_before(text, before.start).is_numeric();
    // "Gift credit card" and "last invoice paid" say more than that.
    let opening = Cue::Subject.ending(text, end).or_else(|| Cue::Compound.ending(text, range.end));
    let is_named = opening.is_some_and(|start| text[..start].trim_start().is_empty());
    let is_plain = is_counted || is_named || Cue::Plain.is(written) || is_own(searched, written);
    (!is_plain && (is_glued || is_value(searched))).then_some(before.start)
}

fn changed_after(searched: SearchedText, range: &Range<usize>) -> Option<usize> {
    let text = searched.text;
    if !is_value(searched) {
        return None;
    }
    if matches!(byte(text, range.end), b'_' | b'-') {
        let after = Some(word_at(text, range.end + 1)).filter(|after| !after.is_empty())?;
        let written = &text[after.clone()];
        let is_plain =
            Cue::Plain.is(written) && Cue::HedgeAfter.at(&text.replace('_', " "), after.start).is_none();
        return (!is_plain && !is_own(searched, written)).then_some(after.end);
    }
    let at = space_after(text, range.end);
    let at = at + usize::from(byte(text, at) == b'(');
    Cue::HedgeAfter.at(text, at)
}

/// Where the remark ends that denies a member or grants a part of it: "paid: no", "paid 50%", "paid (refunded)".
fn taken_back(SearchedText { reader, text, field, .. }: SearchedText, range: &Range<usize>) -> Option<usize> {
    let near = &text[range.end..text.floor_char_boundary(range.end + LONGEST_REMARK)];
    let rest = near.trim_start_matches([' ', ':', '?', '=', ',', ';', '(', '[', '-', '–', '—']);
    let (gap, at) = (&near[..near.len() - rest.len()], range.end + near.len() - rest.len());
    let is_asked = gap.contains([':', '?', '=']);
    if gap.contains("  ") && !is_asked {
        return None;
    }
    let rest = rest.split(['\n', '\t']).next()?.split("  ").next()?;
    let answer = rest.trim_end_matches([' ', '.', ')', ']', '\r']);
    let first = answer.split([',', '(']).next()?.trim_end();
    if (is_asked || first.len() > 1 && first.is_ascii())
        && choice::boolean(first) == Some(Value::Boolean(false))
    {
        return Some(at + first.len());
    }
    let mut word = 0;
    while let Some(end) = Cue::Turn.at(rest, word) {
        word = space_after(rest, end);
    }
    if let Some(end) = Cue::Undone.at(rest, word).filter(|end| byte(rest, *end) != b':') {
        return Some(at + end);
    }
    if !rest.contains(|letter: char| letter.is_ascii_digit()) {
        return None;
    }
    let tokens = reader.scan(rest);
    let part = tokens.first().filter(|token| token.range.start == 0)?;
    match (&part.kind, tokens.get(1).map(|whole| (&whole.kind, &whole.range))) {
        (TokenKind::Percent(share), _) if *share < Decimal::ONE_HUNDRED && !Cue::Rated.names(field) => {
            Some(at + part.range.end)
        }
        (TokenKind::Number { value, .. }, _) if value.is_zero() && is_asked => Some(at + part.range.end),
        (TokenKind::Number { value, .. }, Some((TokenKind::Number { value: all, .. }, whole))) => {
            let between = rest[part.range.end..whole.start].trim();
            (value != all && (between == "/" || Cue::Of.is(between))).then_some(at + whole.end)
        }
        _ => None,
    }
}

/// Both answers side by side are a form that nobody filled in.
pub(super) fn check_answer(SearchedText { text, .. }: SearchedText, found: &Found) -> Option<Found> {
    let range = &found.range;
    if !char_at(text, range.start).is_alphabetic() {
        return None;
    }
    let mut before = word_before(text, text[..range.start].trim_end_matches([' ', '/', '|']).len());
    if Cue::Or.is(&text[before.clone()]) {
        before = word_before(text, space_before(text, before.start));
    }
    let other = choice::boolean(&text[before.clone()]).filter(|_| before.len() > 1)?;
    let is_near = range.start - before.end <= 6 && !text[before.end..range.start].contains("  ");
    (is_near && Some(&other) != found.reading.value())
        .then(|| doubt(text, before.start..range.end, ALTERNATIVES))
}
