//! Every value of a field's type in running text.

use std::ops::Range;

use fieldwright_core::vocabulary::Shape;
use fieldwright_core::{Field, FieldType, Reading, Value};

use crate::convert::{in_unit, moment};
use crate::currency::{self, Mark, Strength};
use crate::lexicon::word;
use crate::scan::{Raw, RawKind, WrittenDate, compact_date, time, worded_date};
use crate::text::{byte_before, char_before, words};
use crate::units::{self, Measure};
use crate::{Found, Reader, Token, TokenKind, choice, identifiers};

impl Found {
    pub(crate) fn new(range: Range<usize>, reading: impl Into<Reading>) -> Self {
        Self { range, reading: reading.into(), checksum: None }
    }
}

/// The shape of a text field's value: the one that its `format` names, else its concept's.
pub(crate) fn shape_of(field: &Field) -> Option<Shape> {
    match field.constraints.format.as_deref() {
        Some("email" | "idn-email") => Some(Shape::Email),
        Some("uri" | "url" | "iri") => Some(Shape::Url),
        Some("phone") => Some(Shape::Phone),
        Some("iban") => Some(Shape::Iban),
        Some("vat" | "vat-number" | "vat_number") => Some(Shape::VatNumber),
        Some("gtin") => Some(Shape::Gtin),
        Some("currency") => Some(Shape::Currency),
        _ => field.meaning.shape,
    }
}

/// Adds the `others` that overlap nothing in `found`. Both are in the order of the text.
fn merge(mut found: Vec<Found>, others: impl Iterator<Item = Found>) -> Vec<Found> {
    let is_free = |range: &Range<usize>| {
        let next = found.partition_point(|kept| kept.range.end <= range.start);
        found.get(next).is_none_or(|kept| kept.range.start >= range.end)
    };
    let added: Vec<Found> = others.filter(|other| is_free(&other.range)).collect();
    found.extend(added);
    found.sort_by_key(|each| each.range.start);
    found
}

/// Where the minus sign of a quantity starts. After a word or another number, a dash joins.
fn minus_before(text: &str, start: usize, last_end: Option<usize>) -> Option<usize> {
    let lead = text[..start].strip_suffix(['-', '−', '–'])?;
    let is_apart = lead.is_empty() || lead.ends_with([' ', '\n', '\t', ':', '=', '(']);
    let is_range = lead.trim_end_matches(' ').ends_with(|last: char| last.is_ascii_digit())
        || last_end.is_some_and(|end| end + 1 == lead.len());
    (is_apart && !is_range).then_some(lead.len())
}

fn negated(reading: Reading) -> Reading {
    match reading {
        Reading::Value(Value::Number(number)) => Value::Number(-number).into(),
        Reading::Value(_) => Reading::Invalid("a duration cannot be negative".into()),
        other => other,
    }
}

impl Reader<'_> {
    /// Every value of the field's type or shape in running text, left to right. Nothing for free text.
    pub fn find(&self, text: &str, field: &Field) -> Vec<Found> {
        self.find_in(text, field, false)
    }

    pub(crate) fn find_in(&self, text: &str, field: &Field, is_one_value: bool) -> Vec<Found> {
        let found = self.as_written(text, field, is_one_value);
        if found.is_empty() { found } else { self.doubted(found, text, field, is_one_value) }
    }

    fn as_written(&self, text: &str, field: &Field, is_one_value: bool) -> Vec<Found> {
        let converted = || {
            let convert =
                |token: Token| Some(Found::new(token.range.clone(), self.convert(&token, text, field)?));
            self.tokens(text, is_one_value).into_iter().filter_map(convert)
        };
        match field.kind {
            FieldType::Integer | FieldType::Decimal
                if text.contains(|letter: char| letter.is_alphabetic()) =>
            {
                match units::of_field(field) {
                    Some(unit) => merge(self.quantities(text, unit.measure, field), converted()),
                    None => converted().collect(),
                }
            }
            FieldType::Integer | FieldType::Decimal | FieldType::Money => converted().collect(),
            FieldType::Duration => self.quantities(text, Measure::Seconds, field),
            FieldType::Date => self.dates(text, is_one_value),
            FieldType::DateTime => {
                let timed = self
                    .dates(text, is_one_value)
                    .into_iter()
                    .map(|date| moment(&date.reading, text, date.range));
                timed.map(|(reading, range)| Found::new(range, reading)).collect()
            }
            FieldType::Time => {
                let named = |word: Range<usize>| {
                    time::named_time_at(text, word.start)
                        .map(|clock| Found::new(word.start..clock.end, Value::Time(clock.time)))
                };
                merge(converted().collect(), words(text).filter_map(named))
            }
            FieldType::Boolean => choice::find_booleans(text),
            FieldType::Enum if shape_of(field) == Some(Shape::Currency) => {
                let spellings = choice::Spellings::of(self.contract, field);
                let is_member = |found: &Found| {
                    found.reading.value().is_some_and(|value| spellings.member(&value.to_string()).is_some())
                };
                merge(spellings.find(text), self.currencies(text).into_iter().filter(is_member))
            }
            FieldType::Enum => choice::Spellings::of(self.contract, field).find(text),
            FieldType::String => match shape_of(field) {
                Some(Shape::Currency) => self.currencies(text),
                Some(shape) => identifiers::find(text, shape),
                None => Vec::new(),
            },
            _ => Vec::new(),
        }
    }

    fn dates(&self, text: &str, is_one_value: bool) -> Vec<Found> {
        let dated = |token: Token| match token.kind {
            TokenKind::Date(reading) => Some(Found::new(token.range, reading)),
            _ => None,
        };
        let found: Vec<Found> = self.tokens(text, is_one_value).into_iter().filter_map(dated).collect();
        if is_one_value && !found.is_empty() {
            return found;
        }
        // The scan jumps between digits, and so misses a date that is all words.
        let spelled = words(text).filter(|name| word(text, name).month.is_some()).filter_map(|name| {
            let (date, range) = worded_date::date_around(text, name, 0)?;
            matches!(date, WrittenDate::Parts { year: Some(_), day: Some(_), .. }).then_some(())?;
            dated(self.settle(Raw { range, kind: RawKind::Date(date) }, text)?)
        });
        // Eight digits are a date inside a file name or a URL, and not in a code such as `INV-20250209`.
        let has_eight_digits = text.as_bytes().split(|byte| !byte.is_ascii_digit()).any(|run| run.len() == 8);
        let compact = words(if has_eight_digits { text } else { "" }).filter_map(|word| {
            let is_named = word.len() == text.len()
                || matches!(byte_before(text, word.start), b'-' | b'_' | b'/') && {
                    let earlier = char_before(text, word.start - 1);
                    !earlier.is_uppercase() && !earlier.is_numeric()
                };
            let (day, end) =
                compact_date(text, word.start).filter(|(_, end)| is_named && *end == word.end)?;
            Some(Found::new(word.start..end, Value::Date(day)))
        });
        merge(merge(found, spelled), compact)
    }

    fn quantities(&self, text: &str, like: Measure, field: &Field) -> Vec<Found> {
        let mut found: Vec<Found> = Vec::new();
        for start in words(text).map(|word| word.start) {
            let is_taken = found.last().is_some_and(|last| start < last.range.end);
            let before = char_before(text, start);
            let is_tail =
                matches!(before, '.' | ',' | ':' | '/') && byte_before(text, start - 1).is_ascii_digit();
            if is_taken || is_tail || matches!(before, '$' | '€' | '£') {
                continue;
            }
            if let Some(quantity) = self.quantity(text, start, like) {
                let reading = in_unit(&quantity, &text[start..quantity.end], field);
                found.push(match minus_before(text, start, found.last().map(|last| last.range.end)) {
                    Some(minus) => Found::new(minus..quantity.end, negated(reading)),
                    None => Found::new(start..quantity.end, reading),
                });
            }
        }
        found
    }

    /// The marks beside amounts, and the signs and codes that are sure without one.
    fn currencies(&self, text: &str) -> Vec<Found> {
        let found = |currency, range: Range<usize>| {
            Found::new(range.clone(), self.currency_reading(currency, &text[range]))
        };
        let mut amounts = Vec::new();
        let lines = self.marked_lines(text);
        let tokens = lines.iter().flat_map(|line| self.marked_amounts_in(text, line.clone()));
        let beside_amounts = tokens.filter_map(|token| match token.kind {
            TokenKind::Number { currency, mark: Some(mark), .. } => {
                amounts.push(token.range);
                Some(found(currency, mark))
            }
            _ => None,
        });
        let beside_amounts = beside_amounts.collect();
        let marks = lines.iter().flat_map(|line| {
            currency::marks(&text[line.clone()])
                .map(|(mark, at)| (mark, line.start + at.start..line.start + at.end))
        });
        let alone = marks.filter(|(mark, range)| {
            let next = amounts.partition_point(|amount| amount.end <= range.start);
            let is_short_word = text[range.clone()].chars().all(char::is_alphabetic)
                && text[range.clone()].chars().count() < 4;
            amounts.get(next).is_none_or(|amount| amount.start >= range.end)
                && match mark {
                    Mark::Code(_) => true,
                    Mark::Wordlike(code) => self.is_at_home(*code),
                    Mark::Sign(sign) if is_short_word => {
                        sign.strength == Strength::Usually && byte_before(text, range.start) == b'('
                    }
                    Mark::Sign(sign) => sign.strength != Strength::Local,
                }
        });
        merge(beside_amounts, alone.map(|(mark, range)| found(self.settle_mark(mark), range)))
    }
}
