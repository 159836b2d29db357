//! Settles what a token leaves open, from the locale and the rest of the document.

use fieldwright_core::value::Currency;
use fieldwright_core::{InputKind, Reading, Value};
use jiff::civil;
use rust_decimal::Decimal;

use crate::clues::{self, Order, agreed, day};
use crate::currency::{self, Mark, Strength};
use crate::scan::{Amount, Raw, RawKind, Scanner, WrittenDate, full_year};
use crate::text::quoted;
use crate::{Reader, Token, TokenKind};

/// An amount with a little punctuation, and no room for other words.
const LONE_AMOUNT_BYTES: usize = 16;

impl Reader<'_> {
    pub(crate) fn raw_tokens(&self, text: &str, is_one_value: bool) -> Vec<Raw> {
        let stands_alone =
            is_one_value || (text.len() <= LONE_AMOUNT_BYTES && self.document.text.trim() == text.trim());
        let accepts = |mark| match mark {
            Mark::Wordlike(code) => stands_alone || self.is_at_home(code),
            Mark::Sign(sign) if sign.is_also_unit() => {
                self.clues().language(self.document).is_none_or(|language| language.code != "en")
            }
            _ => self.settle_mark(mark).is_some(),
        };
        Scanner::run(text, is_one_value, &accepts)
    }

    pub(crate) fn settle(&self, raw: Raw, text: &str) -> Option<Token> {
        let kind = match raw.kind {
            RawKind::Amount(amount) => {
                let currency = amount.mark.as_ref().and_then(|(mark, _)| self.settle_mark(*mark));
                let value = self.settle_number(&amount, currency)?;
                TokenKind::Number { value, currency, mark: amount.mark.map(|(_, range)| range) }
            }
            RawKind::Percent(value) => TokenKind::Percent(value),
            RawKind::Date(date) => TokenKind::Date(self.settle_date(date, &text[raw.range.clone()])),
            RawKind::Time(time) => TokenKind::Time(time),
        };
        Some(Token { range: raw.range, kind })
    }

    fn settle_number(&self, amount: &Amount, currency: Option<Currency>) -> Option<Decimal> {
        let Some(mark) = amount.doubtful_mark else { return amount.value(false) };
        let is_decimal = match currency.map(currency::decimals) {
            Some(0) if !amount.is_scaled() => false,
            Some(3) => self.decimal_mark(true).unwrap_or(b'.') == mark,
            _ => match self.decimal_mark(amount.mark.is_some()) {
                Some(decimal_mark) => decimal_mark == mark,
                None => amount.is_scaled() && mark == b'.',
            },
        };
        amount.value(is_decimal)
    }

    /// The document's decimal mark. Its language counts only for numbers that are not marked as money.
    pub(crate) fn decimal_mark(&self, is_money: bool) -> Option<u8> {
        // Exports have English headers all over the world.
        let is_telling = |mark: &u8| {
            *mark == b',' || !(self.document.kind == InputKind::Xlsx || clues::spares_comma(self.document))
        };
        let spoken = || self.clues().language(self.document)?.conventions.decimal_mark.filter(is_telling);
        (self.clues().neighbours(self.document).decimal_mark)
            .or_else(|| clues::conventions(self.locale?).decimal_mark)
            .or_else(|| if is_money { None } else { spoken() })
    }

    pub(crate) fn is_at_home(&self, code: Currency) -> bool {
        self.locale.and_then(clues::region).is_some_and(|country| country.currency == code)
            || self.clues().countries(self.document).iter().any(|country| country.currency == code)
    }

    pub(crate) fn settle_mark(&self, mark: Mark) -> Option<Currency> {
        let sign = match mark {
            Mark::Code(code) | Mark::Wordlike(code) => return Some(code),
            Mark::Sign(sign) => sign,
        };
        let usual = sign.currencies().next().filter(|_| sign.strength == Strength::Usually);
        if usual.is_some() && sign.currencies().nth(1).is_none() {
            return usual;
        }
        let fits = |code: &Currency| sign.currencies().any(|candidate| candidate == *code);
        let (clues, document) = (self.clues(), self.document);
        let printed = || agreed(clues.codes(document).iter().copied().filter(fits));
        let by_locale = || {
            let locale = self.locale?;
            let country = if locale.region.is_some() {
                clues::region(locale)
            } else {
                clues::language(&locale.language)?.home
            };
            Some(country?.currency).filter(fits)
        };
        let by_address =
            || agreed(clues.countries(document).iter().map(|country| country.currency).filter(fits));
        let by_language = || Some(clues.language(document)?.home?.currency).filter(fits);
        printed().or_else(by_locale).or_else(by_address).or_else(by_language).or(usual)
    }

    fn order(&self, separator: u8) -> Option<Order> {
        let (clues, document) = (self.clues(), self.document);
        let by_document = || {
            let spoken = clues.language(document).and_then(|language| language.conventions.order);
            let countries = clues.countries(document);
            let orders = countries.iter().map(|country| country.conventions.order);
            // A country with no settled order leaves the language to decide.
            agreed(orders.filter(|order| order.is_some() || spoken.is_none()).chain(spoken.map(Some)))?
        };
        let neighbours = clues.neighbours(document);
        // A day that is also written out may be a coincidence, so it proves nothing against another clue.
        let by_hints = || agreed(neighbours.echoed_order().into_iter().chain(by_document()));
        neighbours.order(separator).or_else(|| clues::conventions(self.locale?).order).or_else(by_hints)
    }

    fn settle_date(&self, date: WrittenDate, written: &str) -> Reading {
        let invalid = |why: &str| Reading::Invalid(format!("{} {why}", quoted(written)));
        let found = |date: Option<civil::Date>| {
            date.map_or_else(|| invalid("is not a day of the calendar"), |date| Value::Date(date).into())
        };
        let (first, second, last, short_year, separator) = match date {
            WrittenDate::Parts { year: None, .. } => return invalid("has no year"),
            WrittenDate::Parts { day: None, .. } => return invalid("has no day"),
            WrittenDate::Parts { year: Some(year), month, day: Some(number) } => {
                return found(day(year, month, number));
            }
            WrittenDate::Unordered { first, second, last, short_year, separator } => {
                (first, second, last, short_year, separator)
            }
        };
        let year_first = day(full_year(first.into()), second, (last % 100) as u8).filter(|_| short_year);
        if year_first.is_some() && (first > 31 || self.writes_year_first()) {
            return found(year_first);
        }
        match (day(last, second, first), day(last, first, second)) {
            (Some(day_first), Some(month_first)) if day_first != month_first => match self.order(separator) {
                Some(Order::Day) => found(Some(day_first)),
                Some(Order::Month) => found(Some(month_first)),
                _ => Reading::Ambiguous {
                    values: vec![Value::Date(day_first), Value::Date(month_first)],
                    message: format!(
                        "{written} is {} or {}; {}",
                        day_first.strftime("%-d %B"),
                        month_first.strftime("%-d %B"),
                        self.way_out()
                    ),
                },
            },
            (day_first, month_first) => found(day_first.or(month_first)),
        }
    }

    fn writes_year_first(&self) -> bool {
        let by_language = || self.clues().language(self.document)?.conventions.order;
        self.locale.and_then(|locale| clues::conventions(locale).order).or_else(by_language)
            == Some(Order::Year)
    }
}
