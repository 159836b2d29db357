//! What an artifact says about one field.

use std::borrow::Cow;
use std::fmt;

use crate::{Evidence, Tier, Value};

/// How one field, item or member came out.
#[derive(Clone, Debug, PartialEq)]
pub enum Outcome {
    /// It has a value, which `data` holds.
    Resolved(Resolved),
    /// It has none, and `data` leaves it out.
    Unresolved(Unresolved),
}

/// Why a value can be trusted.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Resolved {
    /// How many in a hundred such values are right.
    pub confidence: u8,
    /// The tier that found it.
    pub tier: Tier,
    /// Where it stands, or what it came from; the best first.
    pub evidence: Vec<Evidence>,
}

/// Why there is no value.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Unresolved {
    /// The cause, for code.
    pub reason: Reason,
    /// The cause and the remedy, for people.
    pub message: Cow<'static, str>,
    /// The best of what was found and not accepted.
    pub candidates: Vec<Rejected>,
}

/// Something that was found and not accepted.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Rejected {
    /// Its value; none if it cannot be read as the field's type.
    pub value: Option<Value>,
    /// Where it stands.
    pub evidence: Vec<Evidence>,
}

/// Why a field is unresolved.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Reason {
    /// Nothing proposed a value.
    NotFound,
    /// What was found can be read in more than one way.
    Ambiguous,
    /// Different values have an equal claim.
    Conflict,
    /// What was found is not of the type, or breaks a constraint.
    Invalid,
    /// The best value is below the least confidence.
    LowConfidence,
    /// A model's answer does not stand in the document.
    Ungrounded,
    /// The budget stopped a step that might have found it.
    Budget,
    /// Its formula or lookup reads a field that is unresolved.
    MissingInput,
}

impl Reason {
    /// The name in artifacts.
    pub fn name(self) -> &'static str {
        match self {
            Self::NotFound => "not_found",
            Self::Ambiguous => "ambiguous",
            Self::Conflict => "conflict",
            Self::Invalid => "invalid",
            Self::LowConfidence => "low_confidence",
            Self::Ungrounded => "ungrounded",
            Self::Budget => "budget",
            Self::MissingInput => "missing_input",
        }
    }
}

impl fmt::Display for Reason {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.pad(self.name())
    }
}

impl Outcome {
    /// The outcome of a field that has a value.
    #[doc(hidden)]
    pub fn new_resolved(confidence: u8, tier: Tier, evidence: Vec<Evidence>) -> Self {
        Self::Resolved(Resolved { confidence, tier, evidence })
    }

    /// The outcome of a field that has none.
    #[doc(hidden)]
    pub fn new_unresolved(reason: Reason, message: Cow<'static, str>, candidates: Vec<Rejected>) -> Self {
        Self::Unresolved(Unresolved { reason, message, candidates })
    }

    /// The confidence and evidence, if there is a value.
    pub fn resolved(&self) -> Option<&Resolved> {
        match self {
            Self::Resolved(resolved) => Some(resolved),
            Self::Unresolved(_) => None,
        }
    }

    /// The reason, if there is no value.
    pub fn unresolved(&self) -> Option<&Unresolved> {
        match self {
            Self::Resolved(_) => None,
            Self::Unresolved(unresolved) => Some(unresolved),
        }
    }
}
