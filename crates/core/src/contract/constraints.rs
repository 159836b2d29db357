//! What a field's value must satisfy.

use crate::Json;

/// A regular expression that is known to compile.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Pattern {
    /// As the contract wrote it, in ECMAScript's syntax.
    pub source: String,
    /// The same in the syntax of the `regex` crate.
    pub translated: String,
}

/// Checks on one value.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Constraints {
    /// The values allowed: an enum's members, or one constant.
    pub allowed: Option<Vec<Json>>,
    /// For an enum's member, further words that documents use for it.
    pub member_words: Vec<(String, Vec<String>)>,
    /// A named format of text, such as `email`.
    pub format: Option<String>,
    /// Text must hold a match.
    pub pattern: Option<Pattern>,
}
