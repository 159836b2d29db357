//! Outcomes that wait to be put into an artifact's words. Only one proposal's are, and a list has many.

use std::fmt::Write;

use fieldwright_core::artifact::Outcome;
use fieldwright_core::{FieldId, Source, Tier};

use crate::DocumentRun;

/// How a field, an item or a member came out.
pub(super) enum Finding {
    Accepted { confidence: u8, tier: Tier, sources: Vec<Source> },
    Refused(Box<Outcome>),
}

/// An outcome with those of its items and members.
pub(crate) struct Settled<O = Outcome> {
    pub(crate) outcome: O,
    pub(crate) parts: Parts,
    /// Whether every required member inside its value is resolved.
    pub(crate) is_complete: bool,
}

/// The items of a list, or the members of an object with their fields.
#[derive(Default)]
pub(crate) struct Parts(pub(super) Vec<(Option<FieldId>, Finding, Parts)>);

impl Finding {
    /// A part is no surer than `most_confidence`, which is that of its whole.
    pub(super) fn into_outcome(self, document_run: DocumentRun, most_confidence: u8) -> Outcome {
        match self {
            Self::Accepted { confidence, tier, sources } => {
                let evidence = sources.iter().map(|source| document_run.document.evidence(source));
                Outcome::new_resolved(confidence.min(most_confidence), tier, evidence.collect())
            }
            Self::Refused(outcome) => *outcome,
        }
    }
}

impl Parts {
    pub(super) fn first_source(&self) -> Option<&Source> {
        self.0.iter().find_map(|(_, finding, _)| match finding {
            Finding::Accepted { sources, .. } => sources.first(),
            Finding::Refused(_) => None,
        })
    }

    /// Adds each outcome under its path, which goes on from that of the whole.
    pub(crate) fn list(
        self,
        document_run: DocumentRun,
        path: &mut String,
        most_confidence: u8,
        fields: &mut Vec<(String, Outcome)>,
    ) {
        let whole = path.len();
        for (index, (member, finding, parts)) in self.0.into_iter().enumerate() {
            // Writing to a `String` cannot fail.
            let _ = match member {
                Some(id) => write!(path, ".{}", document_run.contract.field(id).name),
                None => write!(path, "[{index}]"),
            };
            let own = match finding {
                Finding::Accepted { confidence, .. } => Some(confidence.min(most_confidence)),
                Finding::Refused(_) => None,
            };
            if own.is_none() || !document_run.options.skips_resolved_parts {
                fields.push((path.clone(), finding.into_outcome(document_run, most_confidence)));
            }
            parts.list(document_run, path, own.unwrap_or(most_confidence), fields);
            path.truncate(whole);
        }
    }
}
