//! A loaded contract: the fields wanted, how to find them, and the rules between them.

mod compiled;
mod constraints;
mod field;
pub mod format;
pub mod learnt;
mod template;

use std::sync::Arc;

pub use compiled::Compiled;
pub use constraints::{Check, Constraints, FORMATS, JsonType, Pattern, Unit};
pub use field::{Field, FieldId, FieldType, Lookup, LookupTable};
pub use template::{Piece, Template};

use crate::Locale;
use crate::expr::Formula;
use crate::vocabulary::{Concept, ConceptRole, UsualPlace, Vocabulary};

/// The fields wanted from a document.
#[derive(Clone, Debug, Default)]
pub struct Contract {
    /// The contract's name, or the schema's title.
    pub name: String,
    /// What the contract is for.
    pub description: Option<String>,
    /// The locale, unless the caller gives one.
    pub locale: Option<Locale>,
    /// Every field at every depth, in declaration order, each before its children.
    pub fields: Vec<Field>,
    /// Checks across fields.
    pub rules: Vec<Rule>,
    /// How the text is laid out, if the contract describes a format.
    pub format: format::Format,
    /// How the contract tightens the caller's policy.
    pub policy: Restrictions,
    /// Capability ids with the version that must be planned.
    pub pins: Vec<(String, u32)>,
    /// The built-in vocabulary with the contract's additions.
    pub vocabulary: Arc<Vocabulary>,
    /// What examples have taught.
    pub learnt: learnt::Learnt,
    /// The texts that it was read from.
    pub sources: learnt::Sources,
    /// What loading had to report, such as a schema keyword that is not enforced.
    pub warnings: Vec<String>,
    /// Tables of its words, each built when a document first needs it.
    pub compiled: Compiled,
    /// The SHA-256 of the contract with its own tables and vocabulary, in hexadecimal.
    pub hash: String,
    /// The files that it was read from, which no output may replace.
    pub files: Vec<std::path::PathBuf>,
}

impl Contract {
    /// A field by its id.
    pub fn field(&self, id: FieldId) -> &Field {
        &self.fields[id.index()]
    }

    /// The fields at the top of `data`, and the inputs.
    pub fn top_level(&self) -> impl Iterator<Item = &Field> {
        self.fields.iter().filter(|field| field.parent.is_none())
    }

    /// An object's members, or a list's one item.
    pub fn children<'a>(&'a self, field: &'a Field) -> impl Iterator<Item = &'a Field> {
        field.children.iter().map(|id| self.field(*id))
    }

    /// The field that describes a list's items.
    pub fn item(&self, list: &Field) -> Option<&Field> {
        list.children.first().filter(|_| list.kind == FieldType::List).map(|id| self.field(*id))
    }

    /// The fields that get steps of their own.
    pub fn planned(&self) -> impl Iterator<Item = &Field> {
        self.fields.iter().filter(|field| field.is_planned)
    }

    /// The fields that a record's cells can fill, each with the cell's name. The one cell of an item
    /// that is no object is `value`.
    pub fn cells_of(&self, kind: &format::RecordKind) -> Vec<(&str, &Field)> {
        let list = kind.into.or_else(|| self.format.records[kind.parent?].into);
        self.cells_in(list)
    }

    /// As [`cells_of`](Self::cells_of), for an item of `list` or else the top of `data`.
    pub fn cells_in(&self, list: Option<FieldId>) -> Vec<(&str, &Field)> {
        fn named(field: &Field) -> (&str, &Field) {
            (&field.name, field)
        }
        match list.and_then(|list| self.item(self.field(list))) {
            Some(item) if item.kind == FieldType::Object => self.children(item).map(named).collect(),
            Some(item) => vec![("value", item)],
            None => self.top_level().filter(|field| !field.is_input).map(named).collect(),
        }
    }

    /// Whether a field's concept has a role.
    pub fn plays(&self, field: &Field, role: ConceptRole) -> bool {
        self.vocabulary.plays(field.meaning.concept, role)
    }

    /// Whether a field's concept stands in a place when it has no label.
    pub fn stands(&self, field: &Field, place: UsualPlace) -> bool {
        self.concept(field).is_some_and(|concept| concept.places.contains(&place))
    }

    /// The vocabulary's concept for a field.
    pub fn concept(&self, field: &Field) -> Option<&Concept> {
        field.meaning.concept.map(|index| &self.vocabulary.concepts[index])
    }
}

/// A check across fields.
#[derive(Clone, Debug)]
pub struct Rule {
    /// What `violations[].rule` holds.
    pub id: String,
    /// Holds when it evaluates to true.
    pub check: Formula,
    /// Whether breaking it costs the artifact its `success`.
    pub severity: Severity,
    /// What to tell the person.
    pub message: Option<String>,
    /// What to do about it.
    pub remedy: Option<String>,
}

/// How much a broken rule matters.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Severity {
    /// The artifact cannot be a `success`.
    #[default]
    Error,
    /// Reported only.
    Warning,
}

/// What a contract forbids or demands, whatever the caller allows.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Restrictions {
    /// No local model is asked.
    pub forbid_local_inference: bool,
    /// No remote model is asked.
    pub forbid_remote_inference: bool,
    /// The least confidence, in hundredths.
    pub min_confidence: Option<u8>,
}
