//! A workbook's numbers as its formats show them: rounded, as a percentage, with a currency, or as a date.
//! They are written in one way whatever the format's own marks and order, so nothing is ambiguous.

use jiff::SignedDuration;
use jiff::civil::date;
use rust_decimal::{Decimal, RoundingStrategy};

#[derive(Clone, Default)]
pub(super) struct Format {
    has_date: bool,
    has_time: bool,
    /// Whether hours run on past a day.
    is_elapsed: bool,
    is_percent: bool,
    /// The fewest and the most decimals shown.
    decimals: Option<(u32, u32)>,
    /// The fewest digits shown before the point.
    digits: usize,
    currency: String,
}

/// The code of a format that the standard numbers and files leave out.
pub(super) fn built_in(id: u32) -> &'static str {
    match id {
        1 | 3 | 5 | 6 | 37 | 38 | 41 | 42 => "0",
        2 | 4 | 7 | 8 | 39 | 40 | 43 | 44 => "0.00",
        9 => "0%",
        10 => "0.00%",
        14..=17 | 27..=31 | 36 | 50..=58 => "yyyy",
        18..=21 | 32..=35 | 45 | 47 => "hh",
        22 => "yyyy hh",
        46 => "[h]",
        _ => "",
    }
}

impl Format {
    pub fn new(code: &str) -> Self {
        let (mut format, mut marks) = (Self::default(), String::new());
        let mut letters = code.chars();
        while let Some(letter) = letters.next() {
            let mut until =
                |end: char| letters.by_ref().take_while(|letter| *letter != end).collect::<String>();
            match letter {
                ';' => break,
                '"' => format.note_currency(until('"').trim()),
                '[' => {
                    let inside = until(']');
                    format.is_elapsed |= inside.starts_with(['h', 'H']);
                    format.note_currency(
                        inside.strip_prefix('$').and_then(|tag| tag.split('-').next()).unwrap_or(""),
                    );
                }
                '\\' => format.note_currency(&letters.next().map(String::from).unwrap_or_default()),
                '_' | '*' => _ = letters.next(),
                _ if letter == '$' || !letter.is_ascii() => {
                    format.note_currency(letter.encode_utf8(&mut [0; 4]))
                }
                _ => marks.push(letter.to_ascii_lowercase()),
            }
        }
        let marks = marks.replace("general", "").replace("am/pm", "");
        format.has_time = marks.contains(['h', 's']) || format.is_elapsed;
        format.has_date = marks.contains(['y', 'd']) || (marks.contains('m') && !format.has_time);
        format.is_percent = marks.contains('%');
        // A comma after the last digit shows thousands, and a fraction or an exponent hides digits.
        if marks.contains(['0', '#']) && !marks.contains(['e', '/']) && !marks.trim_end().ends_with(',') {
            let (whole, fraction) = marks.split_once('.').unwrap_or((&marks, ""));
            let count = |digits: &[char]| fraction.matches(digits).count().min(15) as u32;
            format.decimals = Some((count(&['0']), count(&['0', '#', '?'])));
            format.digits = if whole.contains(',') { 0 } else { whole.matches('0').count().min(32) };
        }
        format
    }

    fn note_currency(&mut self, text: &str) {
        let is_code = text.len() == 3 && text.bytes().all(|byte| byte.is_ascii_uppercase());
        let is_sign = text.len() <= 6
            && text.contains(|sign| matches!(sign, '$' | '£' | '¥' | '\u{20a0}'..='\u{20c0}'));
        if is_code || is_sign {
            text.clone_into(&mut self.currency);
        }
    }

    /// `stored` is the number in the file, a binary fraction of which 15 digits count.
    pub fn show(&self, stored: &str, from_1904: bool) -> Option<String> {
        let number = Decimal::from_scientific(&format!("{:.14e}", stored.trim().parse::<f64>().ok()?))
            .ok()?
            .normalize();
        if self.has_date || self.has_time {
            return self.show_moment(number, from_1904);
        }
        let mut number =
            if self.is_percent { number.checked_mul(Decimal::ONE_HUNDRED)?.normalize() } else { number };
        if let Some((fewest, most)) = self.decimals {
            number = number.round_dp_with_strategy(most, RoundingStrategy::MidpointAwayFromZero).normalize();
            number.rescale(number.scale().max(fewest));
        }
        // `1.250` could be read as a thousand and a quarter.
        if number.scale() == 3 && (Decimal::ONE..Decimal::ONE_THOUSAND).contains(&number.abs()) {
            number.rescale(4);
        }
        let digits = format!(
            "{:0>width$}",
            number.to_string(),
            width = if number.scale() == 0 && number.is_sign_positive() { self.digits } else { 0 }
        );
        Some(match self.currency.as_str() {
            _ if self.is_percent => digits + "%",
            "" => digits,
            currency => format!("{digits} {currency}"),
        })
    }

    fn show_moment(&self, days: Decimal, from_1904: bool) -> Option<String> {
        let seconds =
            i64::try_from(days.checked_mul(86_400.into())?.round()).ok().filter(|seconds| *seconds >= 0)?;
        if self.is_elapsed {
            return Some(format!("{}:{:02}:{:02}", seconds / 3600, seconds / 60 % 60, seconds % 60));
        }
        // Day 60 is a 29 February 1900 that never was.
        let epoch =
            if from_1904 { date(1904, 1, 1) } else { date(1899, 12, if days < 60.into() { 31 } else { 30 }) };
        let moment = epoch.at(0, 0, 0, 0).checked_add(SignedDuration::from_secs(seconds)).ok()?;
        Some(match (self.has_date, self.has_time) {
            (true, true) => format!("{} {}", moment.date(), moment.time()),
            (true, false) => moment.date().to_string(),
            (false, _) => moment.time().to_string(),
        })
    }
}
