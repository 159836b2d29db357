//! The periods that head columns, and the year of a date that is printed without one.

use fieldwright_values::{is_month, is_plain_number};

use super::cells::is_day_and_month;
use super::{Column, Content, Table, Tables};
use crate::mentions::REACH;
use crate::prelude::*;
use jiff::civil::Date;

const LONGEST_PERIOD: usize = 40;
/// A document states its period within this many lines of the top.
pub(super) const HEAD_LINES: usize = 60;
const TITLE_LINES: usize = 4;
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
pub(super) struct StatedPeriod {
    ends: [(Date, Span); 2],
    /// Only a month is named, which says nothing of the days outside it.
    is_month: bool,
}

/// The one date of a reading, or each that it may be.
fn dates_of(reading: &Reading) -> Vec<Date> {
    let date = |value: &Value| if let Value::Date(date) = value { Some(*date) } else { None };
    reading.possible_values().iter().filter_map(date).collect()
}

impl Tables<'_> {
    /// The last date or year in a text.
    pub fn period_in(&self, text: &str) -> Option<Period> {
        let tokens = has_digit(text)
            .then(|| if is_plain_number(text) { Vec::new() } else { self.reader.scan(text) })?;
        let date = tokens.iter().rev().find_map(|token| {
            let TokenKind::Date(reading) = &token.kind else { return None };
            let (dates, day) = (dates_of(reading), reading.date().map(|it| (it.month(), it.day())));
            Some(Period { year: dates.first()?.year(), day })
        });
        let year = text.rsplit(|letter| !is_digit(letter)).find(|it| is_year(it));
        let short_year = || text.strip_prefix("FY")?.trim_start_matches([' ', '\'']).parse::<u8>().ok();
        let year = year.and_then(|it| it.parse().ok()).or_else(|| Some(2000 + i16::from(short_year()?)));
        date.or(year.map(|year| Period { year, day: None }))
    }

    /// Figures under a currency's sign alone are of the one period that the document is about.
    pub(super) fn period_over(&self, column: &Column) -> Option<Period> {
        let name = self.name_of(column);
        let is_sign = !has_letter(&name) && self.reader.read_currency(&name).is_some();
        self.period_in(&name).or(is_sign.then_some(Period { year: 0, day: None }))
    }

    /// Whether a header says only that its figures are the current ones, and in which currency: "This year EUR".
    pub fn heads_current(&self, column: &Column) -> bool {
        let name = self.name_of(column);
        let rest = self.phrases(CurrentColumns).opening(&name).map(|end| name[end..].trim());
        rest.is_some_and(|rest| !has_word(rest) || self.reader.read_currency(rest).is_some())
    }

    /// Whether a cell is a year or a date, or the first line of one.
    pub(super) fn is_period(&self, cell: usize) -> bool {
        let text = self.text(cell);
        let is_decimal = |bytes: &[u8]| matches!(bytes, [b'0'..=b'9', b'.' | b',', b'0'..=b'9']);
        let is_year = || !text.as_bytes().windows(3).any(is_decimal) && self.period_in(text).is_some();
        text.len() <= LONGEST_PERIOD
            && !text.contains(':')
            && (self.content_of(self.span(cell)) == Content::Date || is_year())
    }

    /// Whether a band has periods side by side.
    pub(super) fn has_periods(&self, band: &Range<usize>) -> bool {
        // The cells of a declared row may have other lines: "2025" over "£".
        let own = Vec::from_iter(self.cells_in(band).filter(|cell| band.len() == 1 || self.has_digit(*cell)));
        own.windows(2).any(|pair| self.is_period(pair[1]) && self.is_period(pair[0]))
    }

    /// Reads "Dec 19" or "25.04." in the year that the document's own dates give it, with the place of those.
    pub fn date_without_year(&self, span: Span, field: &Field) -> Option<(Reading, Span)> {
        let text = self.slice(span).trim_end_matches(['.', ',']);
        let mark = text.chars().find(|letter| !is_digit(*letter) && is_day_and_month(text)).unwrap_or(' ');
        let period = (field.kind == FieldType::Date)
            .then(|| self.stated_period.get_or_init(|| self.find_stated_period()))?;
        let StatedPeriod { ends: [(first, from), (last, to)], is_month } = period.as_ref()?;
        let in_year = |year| dates_of(&self.reader.read(&format!("{text}{mark}{year}"), field));
        let dates = (first.year() - 1..=last.year() + 1).flat_map(in_year);
        let days = |from: Date, to: Date| (to - from).get_days().max(0);
        let is_to_come = self.asks_for(field, FutureWords);
        let [before, after] = if is_to_come { [DAYS_AFTER, DAYS_BEFORE] } else { [DAYS_BEFORE, DAYS_AFTER] };
        let [before, after] = if *is_month { [0, 0] } else { [before, after] };
        let dates = dates.filter(|it| days(*it, *first) <= before && days(*last, *it) <= after);
        let mut near = Vec::from_iter(dates.map(|date| (days(date, *first) + days(*last, date), date)));
        near.sort_unstable();
        // Of several readings, one must lie in the period or much nearer to it than the next.
        let (nearest, date) = *near.first()?;
        let is_plain = near.get(1).is_none_or(|(next, _)| *next > 2 * nearest && nearest <= DAYS_AFTER);
        is_plain.then(|| (Value::Date(date).into(), if date.year() == last.year() { *to } else { *from }))
    }

    /// The "September 2026" of a document's title.
    fn stated_month(&self) -> Option<StatedPeriod> {
        let date = Field::of(FieldType::Date);
        (0..self.line_count().min(TITLE_LINES)).flat_map(|line| self.dates_on(line)).find_map(|(_, span)| {
            let text = Some(self.slice(span))
                .filter(|it| it.starts_with(char::is_alphabetic) && is_year(last_word(it)))?;
            let first = self.reader.read(&format!("1 {text}"), &date).date()?;
            Some(StatedPeriod { ends: [(first, span), (first.last_of_month(), span)], is_month: true })
        })
    }

    /// The document's first lines, as far as they stand over some line.
    pub fn title_over(&self, line: usize) -> &str {
        first_bytes(self.between(0, self.line(line.min(TITLE_LINES)).start), TITLE_LINES * REACH)
    }

    /// Whether a table's last column is headed by the month of the document's title: "Report for April 2026".
    pub fn heads_own_month(&self, table: &Table, column: usize) -> bool {
        let name = self.name_of(&table.columns[column]);
        let (own, rest) = name.split_once(' ').unwrap_or((&name, ""));
        let is_alike = |word: &str| is_month(word) && fold(first_bytes(word, 3)) == fold(first_bytes(own, 3));
        // "Issued 3 April 2026" is about no month, while the "Sep 24" of "ended 30 September 2024" is its quarter.
        let names_it = |[before, month, year]: &[&str; 3]| {
            is_alike(month) && is_year(year) && (has_digit(rest) || !has_digit(before))
        };
        let title = || Vec::from_iter(self.title_over(table.header.start).split_whitespace());
        column + 1 == table.columns.len()
            && is_month(own)
            && !has_letter(rest)
            && title().array_windows().any(names_it)
    }

    /// The first range of dates at the head of the document, else its latest date there and those of the months before.
    fn find_stated_period(&self) -> Option<StatedPeriod> {
        let mut dates: Vec<(Date, Span)> = Vec::new();
        let sure = |(it, span): (Reading, Span)| Some((it.date()?, span));
        for line in 0..self.line_count().min(HEAD_LINES) {
            let first_word = self.line_text(line).split_whitespace().next();
            if !dates.is_empty() && first_word.is_some_and(is_day_and_month) {
                break;
            }
            dates.extend(self.dates_on(line).filter_map(sure));
            if let Some(period) = self.ranges_among(&dates, |it| it.1).find(|[from, to]| from.0 < to.0) {
                return Some(StatedPeriod { ends: *period, is_month: false });
            }
        }
        // The balances before and after the rows are dated too.
        let balances = self.balance_lines().into_iter();
        dates.extend(balances.take(HEAD_LINES).flat_map(|line| self.dates_on(line).filter_map(sure)));
        let Some(&last) = dates.iter().max() else { return self.stated_month() };
        dates.retain(|(date, _)| (last.0 - *date).get_days() <= DAYS_BEFORE + DAYS_AFTER);
        Some(StatedPeriod { ends: [dates.into_iter().min()?, last], is_month: false })
    }
}
