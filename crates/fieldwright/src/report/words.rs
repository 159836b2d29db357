//! Reasons in words for a person who checks values, and does not write contracts.

use crate::{Reason, Tier, Unresolved};

pub fn reason(reason: Reason) -> &'static str {
    match reason {
        Reason::NotFound => "not found",
        Reason::Ambiguous => "ambiguous",
        Reason::Conflict => "conflict",
        Reason::LowConfidence => "unsure",
        Reason::Ungrounded => "unconfirmed",
        Reason::Budget => "not looked for",
        Reason::MissingInput => "not worked out",
        _ => "invalid",
    }
}

pub fn why(open: &Unresolved) -> String {
    match open.reason {
        Reason::NotFound => String::new(),
        Reason::LowConfidence => "Something was found, but it may not be the right value.".into(),
        Reason::Ungrounded => "A model gave an answer that the document does not show.".into(),
        Reason::Budget => "Looking further would have cost more than was allowed.".into(),
        Reason::MissingInput => "It is worked out from another value, which is missing.".into(),
        _ => without_remedies(&open.message),
    }
}

/// A message's first clause says what is wrong; a later one that names an option or a key is a remedy.
pub fn without_remedies(message: &str) -> String {
    let clauses = message.split("; ").enumerate();
    let kept = clauses.filter(|(at, clause)| *at == 0 || !(clause.contains("--") || clause.contains('`')));
    kept.map(|(_, clause)| clause).collect::<Vec<_>>().join("; ")
}

pub fn tier(tier: Tier) -> &'static str {
    match tier {
        Tier::ExplicitEvidence => "explicit",
        Tier::LocalDeterministic => "deterministic",
        Tier::StructuredLookup => "lookup",
        Tier::DerivedComputation => "derived",
        Tier::LocalInference => "local model",
        Tier::RemoteInference => "remote model",
        Tier::Unresolved => "unresolved",
    }
}
