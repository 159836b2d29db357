//! A workbook's values as its formats show them: rounded, with their literal text, or as a date.
//!
//! Digits, signs and dates are written in one way whatever the format's own marks and order, so nothing is
//! ambiguous. That is why no formatting library is used: they print what Excel does.

use jiff::SignedDuration;
use jiff::civil::{DateTime, date};
use rust_decimal::{Decimal, RoundingStrategy};

use super::codes::{self, Section, Token};

/// Of a stored binary fraction, Excel counts so many digits.
const SIGNIFICANT_DIGITS: usize = 15;
/// How formats mark a negative number. It is written with a leading minus instead.
const NEGATIVE_MARKS: [char; 5] = ['-', '−', '–', '(', ')'];

pub(super) struct Format {
    numbers: Vec<Section>,
    text: Option<Section>,
}

impl Format {
    pub fn new(code: &str) -> Self {
        let mut numbers = codes::parse(code);
        numbers.truncate(4);
        let is_full = numbers.len() == 4;
        let text = numbers.pop_if(|last| is_full || last.has(Token::Text));
        Self { numbers: if numbers.is_empty() { codes::parse("General") } else { numbers }, text }
    }

    pub fn show_text(&self, text: &str) -> String {
        self.text.as_ref().map_or_else(|| text.to_owned(), |section| written(&section.tokens, text))
    }

    /// A moment that the file stores in ISO 8601.
    pub fn show_iso(&self, stored: &str) -> Option<String> {
        let (has_date, has_time) = calendar(&self.numbers[0]);
        let moment = stored.parse().ok().filter(|_| has_date || has_time)?;
        Some(show_moment(moment, has_date, has_time))
    }

    /// `stored` is the number in the file.
    pub fn show(&self, stored: &str, from_1904: bool) -> Option<String> {
        let rounded = format!("{:.*e}", SIGNIFICANT_DIGITS - 1, stored.trim().parse::<f64>().ok()?);
        // What is left of a subtraction, such as 7e-15, has more decimals than a `Decimal`.
        let tiny = || Decimal::from_str_exact(&format!("{:.28}", rounded.parse::<f64>().ok()?)).ok();
        let number = Decimal::from_scientific(&rounded).ok().or_else(tiny)?.normalize();
        let (section, hides_sign) = self.section_for(number);
        match calendar(section) {
            (false, false) if section.is_numeric() => show_number(number, section, hides_sign),
            (false, false) => Some(written(&section.tokens, "")),
            _ => show_days(number, section, from_1904),
        }
    }

    /// The section that shows `number`, and whether that has marks of its own in place of a minus.
    fn section_for(&self, number: Decimal) -> (&Section, bool) {
        let sections = &self.numbers;
        let holds = |section: &Section| {
            section.condition.as_ref().map(|(orders, bound)| orders.contains(&number.cmp(bound)))
        };
        let is_conditional = sections.iter().any(|section| section.condition.is_some());
        let applies = |at: &usize| {
            holds(&sections[*at]).unwrap_or(match at {
                _ if at + 1 == sections.len() => true,
                0 => number > Decimal::ZERO || (number.is_zero() && (sections.len() == 2 || is_conditional)),
                _ => number < Decimal::ZERO,
            })
        };
        let at = (0..sections.len()).find(applies).unwrap_or(0);
        let shown = String::from_iter(sections[at].literals());
        // Accounts print a dash for zero.
        let is_dash = number.is_zero()
            && shown.contains(['-', '−', '–', '—'])
            && !sections[at].has(Token::Digit('0'))
            && sections[0].is_numeric();
        (&sections[if is_dash { 0 } else { at }], number < Decimal::ZERO && sections.len() > 1)
    }
}

/// Tokens that stand beside a value, with `text` in the place of `@`.
fn written(tokens: &[Token], text: &str) -> String {
    let piece = |token: &Token| match token {
        Token::Literal(literal) => literal.clone(),
        Token::Text | Token::General => text.into(),
        Token::Percent => "%".into(),
        Token::Point => ".".into(),
        Token::Stroke => "/".into(),
        _ => String::new(),
    };
    tokens.iter().map(piece).collect()
}

fn show_number(number: Decimal, section: &Section, hides_sign: bool) -> Option<String> {
    let tokens = &section.tokens[..];
    let is_place = |token: &Token| matches!(token, Token::Digit(_) | Token::General);
    let (mut start, mut end) = (tokens.iter().position(is_place)?, tokens.iter().rposition(is_place)? + 1);
    start -= usize::from(start > 0 && tokens[start - 1] == Token::Point);
    end += usize::from(tokens.get(end) == Some(&Token::Point));
    let (mut before, places, mut after) =
        (written(&tokens[..start], ""), &tokens[start..end], written(&tokens[end..], ""));
    let number = if section.has(Token::Percent) {
        number.checked_mul(Decimal::ONE_HUNDRED)?.normalize()
    } else {
        number
    };
    let is_fraction = (places.contains(&Token::Stroke) || tokens.get(end) == Some(&Token::Stroke))
        && places.iter().any(|place| matches!(place, Token::Digit('?' | '#')));
    // A comma after the last digit shows thousands, as `1.2K`.
    let is_scaled = tokens.get(end) == Some(&Token::Comma);
    if is_scaled || is_fraction {
        after.retain(is_currency_sign);
    }
    // These forms hide digits, so the number is written in full.
    let is_in_full = is_scaled || is_fraction || section.has(Token::Exponent) || section.has(Token::General);
    let digits =
        if is_in_full { unambiguous(number.abs()).to_string() } else { digits(number.abs(), places) };
    if hides_sign {
        (before, after) = (before.replace(NEGATIVE_MARKS, ""), after.replace(NEGATIVE_MARKS, ""));
    }
    // Formats give `CR` to either sign, and beside a number it would be read as a minus.
    if matches!(after.trim().to_ascii_uppercase().as_str(), "CR" | "DR") {
        after.clear();
    }
    let is_negative = number.is_sign_negative() && digits.contains(|digit| matches!(digit, '1'..='9'));
    let sign = if is_negative { "-" } else { "" };
    Some(match (before.trim(), after.trim()) {
        ("", currency) | (currency, "") if is_currency(currency) => format!("{sign}{digits} {currency}"),
        _ if before.ends_with(' ') => format!("{before}{sign}{digits}{after}"),
        _ => format!("{sign}{before}{digits}{after}"),
    })
}

/// The number in a section's places, with the literals between them: `000-00-0000`.
fn digits(number: Decimal, places: &[Token]) -> String {
    let point = places.iter().position(|place| *place == Token::Point).unwrap_or(places.len());
    let (whole, fraction) = places.split_at(point);
    let count = |places: &[Token], digits: &str| {
        places.iter().filter(|place| matches!(place, Token::Digit(digit) if digits.contains(*digit))).count()
    };
    let decimals = |digits| count(fraction, digits).min(SIGNIFICANT_DIGITS) as u32;
    let mut number =
        number.round_dp_with_strategy(decimals("0#?"), RoundingStrategy::MidpointAwayFromZero).normalize();
    number.rescale(number.scale().max(decimals("0")));
    let all = unambiguous(number).to_string();
    // `# ##0` and `##\,##\,##0` spell out their groups.
    let only_groups = matches!(whole, [Token::Digit('#'), .., Token::Literal(_), _, _, _])
        && written(whole, "").chars().all(|mark| mark.is_whitespace() || ".,'’".contains(mark));
    if only_groups || whole.contains(&Token::Comma) {
        return all;
    }
    let (integer, decimals) = all.split_at(all.find('.').unwrap_or(all.len()));
    let (mut left, mut shown) = (integer, decimals.to_owned());
    for (at, place) in whole.iter().enumerate().rev() {
        let piece = match place {
            Token::Digit('0') if left.is_empty() => "0".to_owned(),
            Token::Digit(_) => {
                // The first place takes all the digits that are left.
                let (rest, taken) = left.split_at(if at == 0 { 0 } else { left.len().saturating_sub(1) });
                left = rest;
                taken.to_owned()
            }
            _ => written(std::slice::from_ref(place), ""),
        };
        shown.insert_str(0, &piece);
    }
    left.to_owned() + &shown
}

/// `1.250` could be read as a thousand and a quarter.
fn unambiguous(mut number: Decimal) -> Decimal {
    if number.scale() == 3 && (Decimal::ONE..Decimal::ONE_THOUSAND).contains(&number) {
        number.rescale(4);
    }
    number
}

fn is_currency_sign(sign: char) -> bool {
    matches!(sign, '$' | '£' | '¥' | '\u{20a0}'..='\u{20c0}')
}

fn is_currency(text: &str) -> bool {
    let is_code = iso_currency::Currency::from_code(text).is_some();
    is_code
        || text.contains(is_currency_sign)
            && text.chars().all(|it| is_currency_sign(it) || it.is_alphabetic())
}

/// Whether a section shows a date, and whether it shows a time.
fn calendar(section: &Section) -> (bool, bool) {
    let shows = |unit| section.has(Token::Calendar(unit));
    let has_time = shows('h') || shows('s') || section.has(Token::Elapsed);
    (shows('y') || shows('d') || (shows('m') && !has_time), has_time)
}

fn show_days(days: Decimal, section: &Section, from_1904: bool) -> Option<String> {
    let seconds =
        i64::try_from(days.checked_mul(86_400.into())?.round()).ok().filter(|seconds| *seconds >= 0)?;
    if section.has(Token::Elapsed) {
        return Some(format!("{}:{:02}:{:02}", seconds / 3600, seconds / 60 % 60, seconds % 60));
    }
    // Day 60 is a 29 February 1900 that never was.
    let epoch =
        if from_1904 { date(1904, 1, 1) } else { date(1899, 12, if days < 60.into() { 31 } else { 30 }) };
    let moment = epoch.at(0, 0, 0, 0).checked_add(SignedDuration::from_secs(seconds)).ok()?;
    let (has_date, has_time) = calendar(section);
    // A formula over an empty cell gives day 0, which is no day.
    Some(if has_date && days.is_zero() && !from_1904 {
        String::new()
    } else {
        show_moment(moment, has_date, has_time)
    })
}

fn show_moment(moment: DateTime, has_date: bool, has_time: bool) -> String {
    match (has_date, has_time) {
        (true, true) => format!("{} {}", moment.date(), moment.time()),
        (true, false) => moment.date().to_string(),
        (false, _) => moment.time().to_string(),
    }
}
