//! JSON that keeps a number's digits and an object's order, whatever features `serde_json` has.

mod deserialize;
mod read;
mod write;

use rust_decimal::Decimal;
pub use write::{ToJson, Writer, Written, canonical_hash, to_canonical, to_text};

/// A JSON value.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub enum Json {
    /// `null`.
    #[default]
    Null,
    /// `true` or `false`.
    Bool(bool),
    /// A number, as valid JSON text.
    Number(String),
    /// A string.
    String(String),
    /// An array.
    Array(Vec<Json>),
    /// An object's members, in the order written.
    Object(Vec<(String, Json)>),
}

impl Json {
    /// The member of an object.
    pub fn get(&self, key: &str) -> Option<&Json> {
        self.members().iter().find(|(name, _)| name == key).map(|(_, value)| value)
    }

    /// The members of an object; none for anything else.
    pub fn members(&self) -> &[(String, Json)] {
        match self {
            Json::Object(members) => members,
            _ => &[],
        }
    }

    /// The items of an array; none for anything else.
    pub fn items(&self) -> &[Json] {
        match self {
            Json::Array(items) => items,
            _ => &[],
        }
    }

    /// The text of a string.
    pub fn as_str(&self) -> Option<&str> {
        match self {
            Json::String(text) => Some(text),
            _ => None,
        }
    }

    /// The exact value of a number, if it fits 28 digits.
    pub fn as_decimal(&self) -> Option<Decimal> {
        match self {
            Json::Number(digits) => exact_decimal(digits),
            _ => None,
        }
    }
}

/// Reads a JSON number without rounding.
pub fn exact_decimal(digits: &str) -> Option<Decimal> {
    match digits.split_once(['e', 'E']) {
        Some((mantissa, _)) => Decimal::from_str_exact(mantissa).and(Decimal::from_scientific(digits)).ok(),
        None => Decimal::from_str_exact(digits).ok(),
    }
}
