//! What a field's value must satisfy.

use rust_decimal::Decimal;

use crate::{Json, Value};

/// A regular expression that is known to parse.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Pattern {
    /// As the contract wrote it, in ECMAScript's syntax.
    pub source: String,
    /// The same in the syntax of the `regex` crate.
    pub translated: String,
}

/// Checks on one value. Those that also guide reading have members of their own.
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
    /// Whether a decimal field also takes text that is no number, as a union of the two does.
    pub or_text: bool,
    /// All other checks.
    pub checks: Vec<Check>,
}

impl Constraints {
    /// Adds a check to those that hold already.
    pub fn add(&mut self, check: Check) {
        match check {
            Check::Allowed(values) if self.allowed.is_none() => self.allowed = Some(values),
            Check::Format(name) if self.format.is_none() => self.format = Some(name),
            Check::Pattern(pattern) if self.pattern.is_none() => self.pattern = Some(pattern),
            other => self.checks.push(other),
        }
    }
}

/// The formats of text that validation knows.
pub const FORMATS: [&str; 14] = [
    "date",
    "date-time",
    "duration",
    "email",
    "gtin",
    "hostname",
    "iban",
    "ipv4",
    "ipv6",
    "phone",
    "time",
    "uri",
    "uri-reference",
    "uuid",
];

/// One demand on a value. As in JSON Schema, a value of a kind that it does not concern passes.
#[derive(Clone, Debug, PartialEq)]
pub enum Check {
    /// It has one of these JSON types; with none, nothing passes.
    Types(Vec<JsonType>),
    /// It equals one of these.
    Allowed(Vec<Json>),
    /// Text has this format, one of [`FORMATS`].
    Format(String),
    /// Text holds a match.
    Pattern(Pattern),
    /// It is at least this.
    Min(Value),
    /// It is at most this.
    Max(Value),
    /// It is more than this.
    Above(Value),
    /// It is less than this.
    Below(Value),
    /// A number is a multiple of this.
    MultipleOf(Decimal),
    /// There are at least this many.
    AtLeast(usize, Unit),
    /// There are at most this many.
    AtMost(usize, Unit),
    /// No two items are equal.
    UniqueItems,
    /// Checks on items.
    Items {
        /// For the first items, one by one.
        first: Vec<Vec<Check>>,
        /// For the others.
        rest: Vec<Check>,
    },
    /// Checks on members.
    Members {
        /// For the member of this name.
        named: Vec<(String, Vec<Check>)>,
        /// For members whose name holds a match.
        patterned: Vec<(Pattern, Vec<Check>)>,
        /// For the others.
        rest: Vec<Check>,
    },
    /// An object has these members.
    Required(Vec<String>),
    /// It passes at least one of these.
    AnyOf(Vec<Vec<Check>>),
    /// It passes exactly one of these.
    OneOf(Vec<Vec<Check>>),
    /// It fails these.
    Not(Vec<Check>),
}

/// What a size counts.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Unit {
    /// The characters of text.
    Characters,
    /// The items of a list.
    Items,
    /// The members of an object.
    Members,
}

/// A type of JSON Schema.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum JsonType {
    /// `null`.
    Null,
    /// `true` or `false`.
    Boolean,
    /// A number without a fraction.
    Integer,
    /// Any number.
    Number,
    /// Text.
    String,
    /// Items.
    Array,
    /// Members.
    Object,
}

impl JsonType {
    /// All of them.
    pub const ALL: [Self; 7] =
        [Self::Null, Self::Boolean, Self::Integer, Self::Number, Self::String, Self::Array, Self::Object];

    /// Its name in a schema.
    pub fn name(self) -> &'static str {
        ["null", "boolean", "integer", "number", "string", "array", "object"][self as usize]
    }
}
