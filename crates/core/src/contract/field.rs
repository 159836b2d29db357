//! One field of a contract.

use std::sync::Arc;

use super::{Constraints, Pattern};
use crate::expr::Formula;
use crate::vocabulary::{Meaning, Shape};
use crate::{Json, Tier};

/// A field's place in [`Contract::fields`](super::Contract::fields).
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct FieldId(pub u32);

impl FieldId {
    /// The id as an index.
    pub fn index(self) -> usize {
        self.0 as usize
    }
}

/// The type of a field's value.
#[derive(
    Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, serde::Serialize, serde::Deserialize,
)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum FieldType {
    /// Text.
    #[default]
    String,
    /// A whole number.
    Integer,
    /// An exact decimal.
    Decimal,
    /// Yes or no.
    Boolean,
    /// One of a set of values.
    Enum,
    /// An amount and a currency.
    Money,
    /// A calendar day.
    Date,
    /// A time of day.
    Time,
    /// A day and a time.
    DateTime,
    /// A length of time.
    Duration,
    /// A schedule.
    Recurrence,
    /// Named members; any members if it declares none.
    Object,
    /// Items of one type.
    List,
    /// Whatever the document holds: a schema that names no single type.
    Any,
}

impl FieldType {
    /// The name in contracts.
    pub fn name(self) -> &'static str {
        match self {
            Self::String => "string",
            Self::Integer => "integer",
            Self::Decimal => "decimal",
            Self::Boolean => "boolean",
            Self::Enum => "enum",
            Self::Money => "money",
            Self::Date => "date",
            Self::Time => "time",
            Self::DateTime => "datetime",
            Self::Duration => "duration",
            Self::Recurrence => "recurrence",
            Self::Object => "object",
            Self::List => "list",
            Self::Any => "any",
        }
    }

    /// Whether values are integers, decimals or money.
    pub fn is_numeric(self) -> bool {
        matches!(self, Self::Integer | Self::Decimal | Self::Money)
    }
}

/// One wanted value.
#[derive(Clone, Debug, Default)]
pub struct Field {
    /// Its place in the contract.
    pub id: FieldId,
    /// Its key in `data`; a list's item has the list's name.
    pub name: String,
    /// Its path: `seller.name`, `lines[]`, `lines[].amount`.
    pub path: String,
    /// The type of its value.
    pub kind: FieldType,
    /// The object or list that holds it.
    pub parent: Option<FieldId>,
    /// An object's members, or a list's one item.
    pub children: Vec<FieldId>,
    /// Whether it gets steps of its own. An object is planned member by member, unless it has a
    /// rule of its own or declares no members; a list is planned whole.
    pub is_planned: bool,
    /// Whether it is one of the contract's `inputs`, which `data` leaves out.
    pub is_input: bool,
    /// Whether a `success` needs it.
    pub required: bool,
    /// A `success` needs it whenever this is true; `required` is then false.
    pub required_when: Option<Formula>,
    /// Whether an explicit `null` is a value.
    pub nullable: bool,
    /// A name for people.
    pub title: Option<String>,
    /// What it means.
    pub description: Option<String>,
    /// Labels that the contract declares.
    pub labels: Vec<String>,
    /// The vocabulary concept that the contract declares.
    pub concept: Option<String>,
    /// Its expanded words.
    pub meaning: Meaning,
    /// What a value must satisfy.
    pub constraints: Constraints,
    /// Finds the value in the text.
    pub regex: Option<Pattern>,
    /// Finds the value by CSS selector.
    pub selector: Option<String>,
    /// Finds the value by JSON path: the contract's `path` key.
    pub json_path: Option<String>,
    /// Finds the value in a table.
    pub lookup: Option<Lookup>,
    /// The record, or the front matter, that gives the value.
    pub record: Option<String>,
    /// Computes the value.
    pub derive: Option<Formula>,
    /// Whether guessing may follow a rule that finds nothing.
    pub fallback: bool,
    /// The tiers to use, in order, in place of all seven.
    pub resolve: Option<Vec<Tier>>,
    /// The least confidence, in hundredths.
    pub min_confidence: Option<u8>,
    /// Whether a model's answer must be found in the document; by type if absent.
    pub grounded: Option<bool>,
    /// The time of day of a schedule that names none.
    pub default_time: Option<jiff::civil::Time>,
    /// The question that asks a person for it.
    pub ask: Option<String>,
    /// The line that declares it, for errors.
    pub line: Option<u32>,
}

impl Field {
    /// A field of no contract, to read values of a type with.
    pub fn of(kind: FieldType) -> Self {
        Self { kind, ..Self::default() }
    }

    /// Whether its value has a shape.
    pub fn wants(&self, shape: Shape) -> bool {
        self.meaning.shape == Some(shape)
    }

    /// Whether its value is the name of a person or a business.
    pub fn is_party(&self) -> bool {
        self.wants(Shape::Party) || self.wants(Shape::Person)
    }

    /// Whether its value is a number or a code that names something.
    pub fn is_code(&self) -> bool {
        self.wants(Shape::Identifier) || self.wants(Shape::Gtin)
    }

    /// Whether its value is a number or money.
    pub fn is_numeric(&self) -> bool {
        self.kind.is_numeric()
    }

    /// Whether its value is a sum of money, with or without a currency.
    pub fn is_money(&self) -> bool {
        self.kind == FieldType::Money || self.wants(Shape::Amount)
    }

    /// Whether its value is a day, with or without a time.
    pub fn is_date(&self) -> bool {
        matches!(self.kind, FieldType::Date | FieldType::DateTime)
    }

    /// Whether its value is one of a few.
    pub fn is_choice(&self) -> bool {
        matches!(self.kind, FieldType::Boolean | FieldType::Enum)
    }

    /// Whether its value is a list.
    pub fn is_list(&self) -> bool {
        self.kind == FieldType::List
    }

    /// Whether its value is a text.
    pub fn is_string(&self) -> bool {
        self.kind == FieldType::String
    }

    /// The contract key of the field's own rule, which switches off guessing by key and label.
    pub fn own_rule(&self) -> Option<&'static str> {
        let rules = [
            ("regex", self.regex.is_some()),
            ("selector", self.selector.is_some()),
            ("path", self.json_path.is_some()),
            ("lookup", self.lookup.is_some()),
            ("record", self.record.is_some()),
        ];
        rules.into_iter().find_map(|(key, present)| present.then_some(key))
    }
}

/// Takes a value from the row of a table that matches another field.
#[derive(Clone, Debug)]
pub struct Lookup {
    /// The table.
    pub table: Arc<LookupTable>,
    /// The column that is compared.
    pub match_column: usize,
    /// The field that it is compared with.
    pub by: FieldId,
    /// The column that gives the value.
    pub take_column: usize,
}

/// A loaded lookup table.
#[derive(Clone, Debug, Default)]
pub struct LookupTable {
    /// The file's name in the contract.
    pub name: String,
    /// The columns' names.
    pub columns: Vec<String>,
    /// A cell for each column in each row.
    pub rows: Vec<Vec<Json>>,
    /// For a CSV or TSV file, its delimiter and its text, which show how it writes numbers and dates.
    pub delimited: Option<(u8, String)>,
}
