//! The result of one extraction: values, evidence, reasons, and all that a replay needs.

mod field;
mod write;

use std::sync::Arc;

pub use field::{Outcome, Reason, Rejected, Resolved, Unresolved};

use crate::contract::Severity;
use crate::json::Written;
use crate::ledger::ModelCall;
use crate::{Diagnostic, Error, ErrorKind, InputKind, Json, Limits, Options, Policy, Segment, Value, json};

/// The version of the JSON form of artifacts.
pub const FORMAT: u32 = 1;

/// What was found in one document. Equal inputs give artifacts with equal JSON.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Artifact {
    /// The document's name, as the caller gave it. The hash leaves it out.
    pub source: Option<String>,
    /// Where the document stands in its file, if that was split.
    pub segment: Option<Segment>,
    /// The source of an earlier document of the same batch that this one repeats. The hash leaves it out.
    pub repeats: Option<String>,
    /// How complete it is.
    pub status: Status,
    /// In how many of a hundred such artifacts every value of `data` is right; 0 if there is no value.
    pub confidence: u8,
    /// Why the input could not be read.
    pub error: Option<String>,
    /// An object of the resolved values, in the contract's shape.
    pub data: Value,
    /// Each field's outcome by path (`lines[2].amount`), in the contract's order.
    pub fields: Vec<(String, Outcome)>,
    /// The rules that are broken.
    pub violations: Vec<Violation>,
    /// What to ask for the first required field that is still open.
    pub next_question: Option<Question>,
    /// Remarks that change no value.
    pub diagnostics: Vec<Diagnostic>,
    /// The calls to models, in order.
    pub calls: Vec<ModelCall>,
    /// What it was made from.
    #[doc(hidden)]
    pub origin: Origin,
}

/// How complete an artifact is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Status {
    /// Every required field is resolved and no rule of severity `error` is broken.
    Success,
    /// Something was found, but not enough.
    Partial,
    /// Nothing was found.
    Unresolved,
    /// The input could not be read.
    Failed,
}

impl Status {
    /// The name in artifacts.
    pub fn name(self) -> &'static str {
        match self {
            Self::Success => "success",
            Self::Partial => "partial",
            Self::Unresolved => "unresolved",
            Self::Failed => "failed",
        }
    }
}

impl std::fmt::Display for Status {
    fn fmt(&self, out: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        out.pad(self.name())
    }
}

/// A broken rule.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Violation {
    /// The rule's id.
    pub rule: String,
    /// Whether it costs the artifact its `success`.
    pub severity: Severity,
    /// What is wrong.
    pub message: String,
    /// The line at fault, from 1.
    pub line: Option<u32>,
    /// Whether `fix` repairs it.
    pub fixable: bool,
    /// The first byte at fault. Like `end` and `remedy`, it is for people and stays out of the JSON.
    pub start: Option<u64>,
    /// The byte after the last.
    pub end: Option<u64>,
    /// What to do about it.
    pub remedy: Option<String>,
}

impl Violation {
    /// A violation on no particular line, which cannot be fixed.
    #[doc(hidden)]
    pub fn new(rule: impl Into<String>, severity: Severity, message: impl Into<String>) -> Self {
        Self { rule: rule.into(), severity, message: message.into(), ..Self::default() }
    }
}

/// A question that asks a person for a field.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Question {
    /// The field's path.
    pub field: String,
    /// The field's `ask`, or a plain question made from its name.
    pub question: String,
}

/// What is the same in every artifact of one extractor.
#[derive(Clone, Debug, Default)]
pub struct Setup {
    /// The artifact's `engine`: its version, and that of each capability.
    pub engine: Written,
    /// The artifact's `contract`: its name and hash.
    pub contract: Written,
    /// The caller's policy.
    pub policy: Policy,
    /// The caller's limits.
    pub limits: Limits,
    /// Each model's settings, without keys.
    pub models: Vec<Json>,
}

/// What an artifact was made from.
#[derive(Clone, Debug, Default)]
pub struct Origin {
    /// The extractor.
    pub setup: Arc<Setup>,
    /// The caller's options, without the source and the segment.
    pub options: Options,
    /// The format read.
    pub kind: InputKind,
    /// The input's size in bytes.
    pub size: u64,
    /// The input's SHA-256; none if its bytes could not be had.
    pub sha256: Option<String>,
    /// The plan's hash.
    pub plan: Option<Arc<str>>,
    /// What OCR gave for each picture.
    pub ocr: Vec<Json>,
    /// Whether [`Options::allowance`] stopped a call.
    pub is_cut_short: bool,
}

impl Artifact {
    /// An artifact in which nothing is found yet.
    #[doc(hidden)]
    pub fn new(mut origin: Origin) -> Self {
        Self {
            source: origin.options.source.take(),
            segment: origin.options.segment.take(),
            repeats: None,
            status: Status::Unresolved,
            confidence: 0,
            error: None,
            data: Value::Object(Vec::new()),
            fields: Vec::new(),
            violations: Vec::new(),
            next_question: None,
            diagnostics: Vec::new(),
            calls: Vec::new(),
            origin,
        }
    }

    /// The value at a path such as `total` or `lines[2].amount`.
    pub fn get(&self, path: &str) -> Option<&Value> {
        value_at(&self.data, path)
    }

    /// The outcome at a path.
    pub fn field(&self, path: &str) -> Option<&Outcome> {
        self.fields.iter().find(|(known, _)| known == path).map(|(_, outcome)| outcome)
    }

    /// `data` as the caller's own type. A decimal type gets the exact digits.
    pub fn parse<T: serde::de::DeserializeOwned>(&self) -> Result<T, Error> {
        self.data.to_json().deserialize().map_err(|fault| {
            let open = self.fields.iter().filter_map(|(path, outcome)| Some((path, outcome.unresolved()?)));
            let is_missing = |path: &str| {
                fault.ends_with(&format!("missing field `{}`", path.rsplit('.').next().unwrap_or(path)))
            };
            let cause = open.filter(|(path, _)| is_missing(path)).map(|(_, open)| &*open.message);
            let cause = self.error.as_deref().into_iter().chain(cause).next();
            let cause = cause.map(|cause| format!(" ({cause})")).unwrap_or_default();
            Error::new(ErrorKind::Artifact, format!("the data does not fit the type: {fault}{cause}"))
        })
    }

    /// The artifact as one line of JSON.
    pub fn to_json(&self) -> String {
        let hash = self.hash();
        json::to_text(&json::Writer::with(|out| self.write(Some(&hash), out)))
    }

    /// `data` as one line of JSON.
    pub fn data_json(&self) -> String {
        json::to_text(&self.data)
    }

    /// The SHA-256 of the canonical JSON of all but `source` and `repeats`, in hexadecimal.
    pub fn hash(&self) -> String {
        json::canonical_hash(&json::Writer::with(|out| self.write(None, out)))
    }
}

/// A name may itself hold a dot or a bracket, so members are matched as prefixes.
fn value_at<'a>(value: &'a Value, path: &str) -> Option<&'a Value> {
    let onward = |inner, rest: &str| match rest.as_bytes().first() {
        None => Some(inner),
        Some(b'.') => value_at(inner, &rest[1..]),
        Some(b'[') => value_at(inner, rest),
        Some(_) => None,
    };
    match value {
        Value::Object(members) => {
            members.iter().find_map(|(name, inner)| onward(inner, path.strip_prefix(name.as_str())?))
        }
        Value::List(items) => {
            let (index, rest) = path.strip_prefix('[')?.split_once(']')?;
            onward(items.get(index.parse::<usize>().ok()?)?, rest)
        }
        _ => None,
    }
}
