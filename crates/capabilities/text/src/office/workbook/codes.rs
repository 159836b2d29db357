//! The syntax of a number format's code (ECMA-376, part 1, 18.8.31).

use std::cmp::Ordering;

use fieldwright_core::json::exact_decimal;
use rust_decimal::Decimal;

/// Excel takes no longer code.
const LONGEST_CODE: usize = 255;

/// One of the up to four parts of a code: for positive numbers, negative ones, zero and text.
#[derive(Default)]
pub(super) struct Section {
    pub tokens: Vec<Token>,
    /// `[>=100]`: how a number must compare with the bound.
    pub condition: Option<(Vec<Ordering>, Decimal)>,
}

#[derive(Clone, PartialEq)]
pub(super) enum Token {
    Literal(String),
    /// `0`, `#` or `?`.
    Digit(char),
    Point,
    Comma,
    Percent,
    General,
    Exponent,
    /// The stroke of a fraction or a date.
    Stroke,
    /// `@`.
    Text,
    /// `y`, `m`, `d`, `h` or `s`.
    Calendar(char),
    /// `[h]`, which runs on past a day.
    Elapsed,
}

/// The code of a format that the standard numbers and files leave out. The currency of some is the reader's own.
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
        _ => "General",
    }
}

pub(super) fn parse(code: &str) -> Vec<Section> {
    let code = if code.trim().is_empty() || code.chars().count() > LONGEST_CODE { "General" } else { code };
    let sections = sections(code, true);
    // `CHF #,##0.00` lacks its quotes, and shows no hours. Only the decimals of seconds are digits in a time.
    let has_whole_digits = |section: &Section| {
        section
            .tokens
            .iter()
            .take_while(|token| **token != Token::Point)
            .any(|token| matches!(token, Token::Digit(_)))
    };
    let is_misread = |section: &Section| {
        has_whole_digits(section) && section.tokens.iter().any(|token| matches!(token, Token::Calendar(_)))
    };
    if sections.iter().any(is_misread) { self::sections(code, false) } else { sections }
}

fn sections(code: &str, has_calendar: bool) -> Vec<Section> {
    let (mut sections, mut section, mut rest) = (Vec::new(), Section::default(), code);
    while let Some(letter) = rest.chars().next() {
        let after = &rest[letter.len_utf8()..];
        let word = ["general", "am/pm", "a/p", "e+", "e-"]
            .into_iter()
            .find(|word| rest.get(..word.len()).is_some_and(|start| start.eq_ignore_ascii_case(word)));
        let (inside, left) = match letter {
            '"' => after.split_once('"').unwrap_or((after, "")),
            '[' => after.split_once(']').unwrap_or((after, "")),
            '\\' | '_' | '*' => after.split_at(after.ceil_char_boundary(1)),
            _ => rest.split_at(word.map_or(letter.len_utf8(), str::len)),
        };
        rest = left;
        match (letter.to_ascii_lowercase(), word) {
            (_, Some("general")) => section.tokens.push(Token::General),
            (_, Some("e+" | "e-")) => section.tokens.push(Token::Exponent),
            (_, Some(_)) => section.tokens.push(Token::Calendar('h')),
            (';', _) => sections.push(std::mem::take(&mut section)),
            ('[', _) => section.add_bracket(inside),
            // These only pad the cell.
            ('_' | '*', _) => section.add_literal(" "),
            ('0' | '#' | '?', _) => section.tokens.push(Token::Digit(letter)),
            ('.', _) => section.tokens.push(Token::Point),
            (',', _) => section.tokens.push(Token::Comma),
            ('%', _) => section.tokens.push(Token::Percent),
            ('/', _) => section.tokens.push(Token::Stroke),
            ('@', _) => section.tokens.push(Token::Text),
            (unit @ ('y' | 'm' | 'd' | 'h' | 's'), _) if has_calendar && !section.is_numeric() => {
                section.tokens.push(Token::Calendar(unit))
            }
            _ => section.add_literal(inside),
        }
    }
    sections.push(section);
    sections
}

impl Section {
    pub fn has(&self, token: Token) -> bool {
        self.tokens.contains(&token)
    }

    pub fn is_numeric(&self) -> bool {
        self.tokens.iter().any(|token| matches!(token, Token::Digit(_) | Token::General))
    }

    pub fn literals(&self) -> impl Iterator<Item = &str> {
        self.tokens.iter().filter_map(|token| match token {
            Token::Literal(text) => Some(text.as_str()),
            _ => None,
        })
    }

    fn add_literal(&mut self, text: &str) {
        match self.tokens.last_mut() {
            Some(Token::Literal(last)) => last.push_str(text),
            _ => self.tokens.push(Token::Literal(text.into())),
        }
    }

    /// A currency with its locale, a condition, elapsed time, or a colour.
    fn add_bracket(&mut self, inside: &str) {
        let (signs, bound) = inside.split_at(inside.find(|sign| !"<=>".contains(sign)).unwrap_or(0));
        if let Some(tag) = inside.strip_prefix('$') {
            self.add_literal(tag.split('-').next().unwrap_or_default());
        } else if let Some(bound) = exact_decimal(bound.trim()).filter(|_| !signs.is_empty()) {
            let orders = [('<', Ordering::Less), ('=', Ordering::Equal), ('>', Ordering::Greater)];
            let orders = orders.into_iter().filter(|(sign, _)| signs.contains(*sign));
            self.condition = Some((orders.map(|(_, order)| order).collect(), bound));
        } else if !inside.is_empty() && inside.chars().all(|unit| "hmsHMS".contains(unit)) {
            self.tokens.push(Token::Elapsed);
        }
    }
}
