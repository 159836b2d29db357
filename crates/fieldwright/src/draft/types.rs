//! The narrowest type that a column of texts can be read as, by the engine's own reading.

use crate::{Contract, Error, Extractor, Options, Outcome, Reason, Value};

/// In order of preference.
const TYPES: [&str; 7] = ["integer", "decimal", "time", "datetime", "date", "money", "boolean"];
/// A longer row of bare digits is more often a reference than a count.
const LONGEST_COUNT: usize = 4;
/// How many of a column's texts are tried.
const MOST_TRIED: usize = 50;

pub struct TypeGuesser(Extractor);

impl TypeGuesser {
    pub fn new() -> Result<Self, Error> {
        let fields = TYPES.map(|kind| format!("{kind}: {{type: {kind}, regex: '^.+$'}}")).join(", ");
        Extractor::new(Contract::parse(&format!("fields: {{{fields}}}"))?).map(Self)
    }

    pub fn of(&self, texts: &[String]) -> &'static str {
        let options = Options::default().with_source("value.txt");
        let mut kinds = TYPES.to_vec();
        for text in texts.iter().filter(|text| !text.is_empty()).take(MOST_TRIED) {
            let artifact = self.0.extract_with(text.as_bytes(), &options);
            kinds.retain(|kind| {
                let is_read = match artifact.field(kind) {
                    Some(Outcome::Unresolved(open)) => open.reason == Reason::Ambiguous,
                    outcome => outcome.is_some(),
                };
                is_read && looks_like(kind, text, artifact.get(kind))
            });
        }
        kinds.first().filter(|_| texts.iter().any(|text| !text.is_empty())).unwrap_or(&"string")
    }
}

/// A field of a type reads more than should suggest that type: `007`, or `Net 30` as a number.
fn looks_like(kind: &str, text: &str, value: Option<&Value>) -> bool {
    let digits = text.trim_start_matches('-');
    let is_bare = digits.chars().all(|letter| letter.is_ascii_digit());
    let is_count = digits.len() <= LONGEST_COUNT && (digits == "0" || !digits.starts_with('0'));
    let letters = text.chars().filter(|letter| letter.is_alphabetic()).count();
    let is_figure = digits.chars().all(|letter| letter.is_ascii_digit() || ".,' ".contains(letter));
    match kind {
        "integer" => is_bare && is_count,
        "decimal" if is_bare => is_count,
        "decimal" => is_figure && text.contains(['.', ',']),
        "time" => text.contains(':') && text.len() <= "12:30:45 pm".len(),
        "datetime" => text.contains(':'),
        "date" => !is_bare,
        "money" => {
            let has_currency = matches!(value, Some(Value::Money(money)) if money.currency.is_some());
            !is_figure && letters <= 3 && (has_currency || text.contains(['$', '¥']))
        }
        _ => letters == text.chars().count() && letters > 1,
    }
}
