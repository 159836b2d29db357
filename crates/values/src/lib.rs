//! Reads text as typed values, by kind and locale.
//!
//! This crate knows what a value looks like, and never which field a value is for. Its words are
//! in `data/`. It reads no clock and no host locale: what a document leaves open stays open.

mod choice;
mod clues;
mod convert;
mod currency;
mod doubts;
mod duration;
mod find;
mod identifiers;
mod lexicon;
mod read;
mod scan;
mod settle;
mod spelled;
mod text;
mod union;
mod unit_names;
mod units;

use std::cell::OnceCell;
use std::ops::Range;
use std::rc::Rc;

use fieldwright_core::capability::Memo;
use fieldwright_core::value::Currency;
use fieldwright_core::{Context, Contract, Document, Field, Locale, Options, Reading};
use fieldwright_schedule::Setting;
use jiff::civil;
use rust_decimal::Decimal;

use clues::Clues;
pub use clues::{has_postcode, postcode_in};
pub use identifiers::{holds_shape, is_host};
pub use scan::{digits::is_grouped_by_spaces, joins_range};
pub use spelled::number_at;
pub use unit_names::{NamedUnit, SCALE, Units};
pub use units::{counts_time, described_unit, ends_in_unit, is_time_unit, units_in_names};

/// Reads values as one document writes them. It is cheap to make: clues are gathered when first
/// needed, and kept in the context's memo.
pub struct Reader<'a> {
    document: &'a Document,
    contract: &'a Contract,
    locale: Option<&'a Locale>,
    options: &'a Options,
    memo: &'a Memo,
    clues: OnceCell<Rc<Clues>>,
    /// The tokens of the whole text, which several fields may search.
    all_tokens: OnceCell<Vec<Token>>,
    all_marked_lines: OnceCell<Vec<Range<usize>>>,
}

/// Whether a word names a day of the week.
pub fn is_weekday(word: &str) -> bool {
    lexicon::word(word, &(0..word.len())).is(lexicon::Role::Weekday)
}

/// Whether a word names a month.
pub fn is_month(word: &str) -> bool {
    lexicon::word(word, &(0..word.len())).month.is_some()
}

/// Whether letters make the digits before them an ordinal: "st", "ème".
pub fn is_ordinal_ending(letters: &str) -> bool {
    lexicon::word(letters, &(0..letters.len())).is(lexicon::Role::Ordinal)
}

/// Whether a text is one number in any document, and needs no scan to tell: `7`, `12.50`, `1,204.50`.
pub fn is_plain_number(text: &str) -> bool {
    let whole = match text.as_bytes() {
        [head @ .., b',', _, _, _, b'.', _, _] if head.len() <= 3 => head,
        [whole @ .., b'.', _, _] | whole => whole,
    };
    let digits = text.bytes().filter(u8::is_ascii_digit).count();
    let marks = (text.len() - whole.len()).div_ceil(4);
    matches!(whole, [b'1'..=b'9', ..]) && whole.len() <= 5 && digits + marks == text.len()
}

/// A value in running text.
#[derive(Clone, Debug, PartialEq)]
pub struct Found {
    /// Where it stands in the text that was searched.
    pub range: Range<usize>,
    /// What it says.
    pub reading: Reading,
    /// Whether its check digits are right, if it has any that we know.
    pub checksum: Option<bool>,
}

/// A number, a percentage, a date or a time.
#[derive(Clone, Debug, PartialEq)]
pub struct Token {
    /// Where it stands in the text that was scanned, with its sign and currency.
    pub range: Range<usize>,
    /// What it is.
    pub kind: TokenKind,
}

impl Token {
    /// Whether it is a date, valid or not.
    pub fn is_date(&self) -> bool {
        matches!(self.kind, TokenKind::Date(_))
    }

    /// Whether it is a time of day.
    pub fn is_time(&self) -> bool {
        matches!(self.kind, TokenKind::Time(_))
    }

    /// Whether it is a number or an amount.
    pub fn is_number(&self) -> bool {
        matches!(self.kind, TokenKind::Number { .. })
    }

    /// Whether it is a number with a currency's sign or code.
    pub fn is_marked(&self) -> bool {
        matches!(self.kind, TokenKind::Number { mark: Some(_), .. })
    }

    /// The value of a number or an amount.
    pub fn number(&self) -> Option<Decimal> {
        if let TokenKind::Number { value, .. } = self.kind { Some(value) } else { None }
    }

    /// Whether it is a number with two decimals.
    pub fn has_cents(&self) -> bool {
        self.number().is_some_and(|value| value.scale() == 2)
    }
}

/// What a token is.
#[derive(Clone, Debug, PartialEq)]
pub enum TokenKind {
    /// A number or an amount.
    Number {
        /// Its value, with the decimals that were printed.
        value: Decimal,
        /// Its currency, if the document settles it.
        currency: Option<Currency>,
        /// The printed sign or code, settled or not.
        mark: Option<Range<usize>>,
    },
    /// A percentage: 19 for `19%`.
    Percent(Decimal),
    /// A date: one day, two possible days, or none (30 February, or a month without its day).
    Date(Reading),
    /// A time of day.
    Time(civil::Time),
}

impl<'a> Reader<'a> {
    /// A reader for one document.
    pub fn new(document: &'a Document, context: &Context<'a>) -> Self {
        Self {
            document,
            contract: context.contract,
            locale: context.locale(),
            options: context.options,
            memo: context.memo,
            clues: OnceCell::new(),
            all_tokens: OnceCell::new(),
            all_marked_lines: OnceCell::new(),
        }
    }

    /// The dates, times, percentages and numbers of a text, left to right and without overlap.
    /// Digits inside a code (`INV-204`) are no number. Two spaces or a tab end a token.
    pub fn scan(&self, text: &str) -> Vec<Token> {
        self.tokens(text, false)
    }

    /// Those of [`scan`](Self::scan)'s numbers that have a currency's mark.
    pub fn marked_amounts(&self, text: &str) -> Vec<Token> {
        self.marked_lines(text).into_iter().flat_map(|line| self.marked_amounts_in(text, line)).collect()
    }

    fn marked_lines(&self, text: &str) -> Vec<Range<usize>> {
        let find = || currency::marked_lines(text).collect();
        let is_whole = std::ptr::eq(text, self.document.text.as_str());
        if is_whole { self.all_marked_lines.get_or_init(find).clone() } else { find() }
    }

    fn marked_amounts_in(&self, text: &str, line: Range<usize>) -> impl Iterator<Item = Token> + use<> {
        let shift = move |range: Range<usize>| line.start + range.start..line.start + range.end;
        self.scan(&text[line]).into_iter().filter_map(move |token| match token.kind {
            TokenKind::Number { value, currency, mark: Some(mark) } => Some(Token {
                range: shift(token.range),
                kind: TokenKind::Number { value, currency, mark: Some(shift(mark)) },
            }),
            _ => None,
        })
    }

    /// A currency sign, code or name, as this document settles it.
    pub fn currency(&self, mark: &str) -> Option<Currency> {
        self.settle_mark(currency::whole_mark(mark)?)
    }

    /// What a field's schedule is read against: `now`, the time zone and the locale's order of dates.
    pub fn schedules(&self, field: &Field) -> Setting {
        let order = self.locale.and_then(|locale| clues::conventions(locale).order);
        Setting::new(
            self.options,
            field,
            order.map(|order| order == clues::Order::Day).ok_or_else(|| self.way_out()),
        )
    }

    /// What a field of currencies makes of a sign, a code or a name; none for any other text.
    pub fn read_currency(&self, mark: &str) -> Option<Reading> {
        Some(self.currency_reading(self.settle_mark(currency::whole_mark(mark)?), mark.trim()))
    }

    /// What to tell someone whose document leaves a convention open.
    fn way_out(&self) -> String {
        match self.locale {
            None => fieldwright_core::remedy::LOCALE.into(),
            Some(locale) => format!("the locale `{locale}` does not settle it"),
        }
    }

    fn tokens(&self, text: &str, is_one_value: bool) -> Vec<Token> {
        let scan = || {
            self.raw_tokens(text, is_one_value).into_iter().filter_map(|raw| self.settle(raw, text)).collect()
        };
        let is_whole = !is_one_value && std::ptr::eq(text, self.document.text.as_str());
        if is_whole { self.all_tokens.get_or_init(scan).clone() } else { scan() }
    }

    fn clues(&self) -> &Clues {
        self.clues.get_or_init(|| self.memo.get_or_init(Clues::default))
    }
}
