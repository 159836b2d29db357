//! The periods that head columns, and the year of a date that is printed without one.

use std::ops::Range;

use fieldwright_core::{Field, FieldType, Reading, Span, Value};
use fieldwright_values::{TokenKind, joins_range};
use jiff::civil::Date;

use super::cells::is_day_and_month;
use super::{Column, Content, Tables};

const YEARS: Range<i16> = 1950..2100;
/// A document states its period within this many lines of the top.
const HEAD_LINES: usize = 60;
/// A row may be dated this many days before the stated dates, or after them.
const DAYS_BEFORE: i32 = 300;
const DAYS_AFTER: i32 = 40;

/// A year, and its month and day where the header states them. A later period is greater.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Period {
    pub year: i16,
    pub day: Option<(i8, i8)>,
}

/// The first and the last day that a document says it is about.
pub(super) struct StatedPeriod([(Date, Span); 2]);

fn date_of(reading: &Reading) -> Option<Date> {
    if let Some(Value::Date(date)) = reading.value() { Some(*date) } else { None }
}

impl Tables<'_> {
    /// The last date or year in a text.
    pub fn period_in(&self, text: &str) -> Option<Period> {
        if !text.contains(|letter: char| letter.is_ascii_digit()) {
            return None;
        }
        let date = self.reader.scan(text).into_iter().rev().find_map(|token| match token.kind {
            TokenKind::Date(Reading::Value(Value::Date(date))) => {
                Some((date.year(), Some((date.month(), date.day()))))
            }
            TokenKind::Date(Reading::Ambiguous { values, .. }) => {
                Some((date_of(&values[0].clone().into())?.year(), None))
            }
            _ => None,
        });
        let mut years =
            text.rsplit(|letter: char| !letter.is_ascii_digit()).filter_map(|digits| digits.parse().ok());
        let (year, day) = date.or_else(|| Some((years.find(|year| YEARS.contains(year))?, None)))?;
        Some(Period { year, day })
    }

    /// Figures under a currency's sign alone are of the one period that the document is about.
    pub(super) fn period_over(&self, column: &Column) -> Option<Period> {
        let name = self.name_of(column);
        let is_sign = !name.contains(char::is_alphabetic) && self.reader.read_currency(&name).is_some();
        self.period_in(&name).or(is_sign.then_some(Period { year: 0, day: None }))
    }

    /// Whether a cell is a year or a date, or the first line of one.
    pub(super) fn is_period(&self, cell: usize) -> bool {
        let text = self.text(cell);
        let is_amount =
            text.as_bytes().windows(3).any(|end| matches!(end, [b'0'..=b'9', b'.' | b',', b'0'..=b'9']));
        text.len() <= 40
            && match self.content_of(self.cell(cell).span) {
                _ if text.contains(':') => false,
                Content::Date => true,
                _ => !is_amount && self.period_in(text).is_some(),
            }
    }

    /// Whether a band has periods side by side, or ends in a year beside one short word: "Note  2025".
    pub(super) fn has_periods(&self, band: &Range<usize>) -> bool {
        let cells = self.cells_in(band);
        let is_year = |cell: usize| self.text(cell).len() == 4 && self.is_period(cell);
        let stands_right =
            || self.cell(cells.start).bounds.left > 12.0 * self.cell(cells.start).bounds.height();
        let is_dated_row =
            self.content_of(self.cell(cells.start).span) == Content::Date && !self.is_period(cells.end - 1);
        (cells.start + 1..cells.end).any(|cell| self.is_period(cell) && self.is_period(cell - 1))
            && !is_dated_row
            || cells.len() <= 2 && is_year(cells.end - 1) && stands_right()
    }

    /// Reads "Dec 19" or "25.04." in the year that the document's own dates give it, with the place of those.
    pub fn date_without_year(&self, span: Span, field: &Field) -> Option<(Reading, Span)> {
        let text = self.document.slice(span).trim_end_matches(['.', ',']);
        let mark = text
            .chars()
            .find(|letter| !letter.is_ascii_digit())
            .filter(|_| is_day_and_month(text))
            .unwrap_or(' ');
        let StatedPeriod([(first, from), (last, to)]) = self
            .stated_period
            .get_or_init(|| self.find_stated_period())
            .as_ref()
            .filter(|_| field.kind == FieldType::Date)?;
        let readings = (first.year() - 1..=last.year() + 1)
            .map(|year| self.reader.read(&format!("{text}{mark}{year}"), field));
        let dates = readings.flat_map(|reading| match reading {
            Reading::Ambiguous { values, .. } => {
                values.into_iter().filter_map(|value| date_of(&value.into())).collect()
            }
            reading => Vec::from_iter(date_of(&reading)),
        });
        let days = |from: Date, to: Date| (to - from).get_days().max(0);
        let mut near: Vec<(i32, Date)> = dates
            .filter(|date| days(*date, *first) <= DAYS_BEFORE && days(*last, *date) <= DAYS_AFTER)
            .map(|date| (days(date, *first) + days(*last, date), date))
            .collect();
        near.sort_unstable();
        // Of several readings, one must lie in the period or much nearer to it than the next.
        match near[..] {
            [(nearest, _), (next, _), ..] if next <= 2 * nearest || nearest > DAYS_AFTER => None,
            [(_, date), ..] => {
                Some((Value::Date(date).into(), if date.year() == last.year() { *to } else { *from }))
            }
            [] => None,
        }
    }

    /// The first range of dates at the head of the document, else its latest date there and those of the months before.
    fn find_stated_period(&self) -> Option<StatedPeriod> {
        let mut dates: Vec<(Date, Span)> = Vec::new();
        for line in self.document.lines.iter().take(HEAD_LINES) {
            let text = self.document.slice(line.span);
            if !dates.is_empty() && text.split_whitespace().next().is_some_and(is_day_and_month) {
                break;
            }
            for token in self.reader.scan(text) {
                let TokenKind::Date(reading) = &token.kind else { continue };
                let Some(stated) = date_of(reading).map(|date| (date, line.span.narrow(token.range))) else {
                    continue;
                };
                if let Some(&(start, from)) =
                    dates.last().filter(|(start, from)| *start < stated.0 && from.start >= line.span.start)
                    && joins_range(self.document.slice(Span { start: from.end, end: stated.1.start }))
                {
                    return Some(StatedPeriod([(start, from), stated]));
                }
                dates.push(stated);
            }
        }
        let last = *dates.iter().max()?;
        let first = dates
            .into_iter()
            .filter(|(date, _)| (last.0 - *date).get_days() <= DAYS_BEFORE + DAYS_AFTER)
            .min()?;
        Some(StatedPeriod([first, last]))
    }
}
