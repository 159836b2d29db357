//! What a caller's capability gives back.

use std::ops::Range;

use fieldwright_core::{Diagnostic, Evidence, Reading, Span, Value};

use crate::Field;

/// What a capability found. It holds no confidence, which is the engine's to give.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct CapabilityResult {
    /// Proposed values. Of two equal ones, the first gives the evidence.
    pub candidates: Vec<Candidate>,
    /// What a person may want to know about the run.
    pub diagnostics: Vec<Diagnostic>,
}

impl FromIterator<Candidate> for CapabilityResult {
    fn from_iter<I: IntoIterator<Item = Candidate>>(candidates: I) -> Self {
        Self { candidates: candidates.into_iter().collect(), diagnostics: Vec::new() }
    }
}

/// How a candidate was found.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Fact {
    /// A rule made for this field found it. It then counts above every guess, as a `regex` does.
    OwnRule,
    /// It stands by a usual label of the field. It is weighed against other guesses.
    BesideLabel,
    /// Its check digits are right. This supports another fact, and is not enough alone.
    ChecksumHolds,
    /// Its check digits are wrong.
    ChecksumFails,
}

/// A proposed value, with facts about how it was found.
#[derive(Clone, Debug)]
pub struct Candidate(pub(super) fieldwright_core::Candidate);

impl Candidate {
    /// A value that stands at `range` of the document's text.
    pub fn new(field: Field<'_>, value: Value, range: Range<usize>, facts: &[Fact]) -> Self {
        Self::at(field, value.into(), range, facts)
    }

    /// A value that the document does not print. Its evidence names `origin`, such as a database.
    pub fn from_origin(field: Field<'_>, value: Value, origin: impl Into<String>, facts: &[Fact]) -> Self {
        let mut evidence = Evidence::default();
        evidence.from = Some(origin.into());
        Self(fieldwright_core::Candidate::new(field.inner.id, value, evidence, internal(facts)))
    }

    /// A list or an object. Each part is a candidate for one of the field's [children](Field::children).
    pub fn of_parts(field: Field<'_>, parts: impl IntoIterator<Item = Candidate>, facts: &[Fact]) -> Self {
        let parts = parts.into_iter().map(|part| part.0).collect();
        Self(fieldwright_core::Candidate::of_parts(field.inner.id, parts, internal(facts)))
    }

    pub(super) fn at(field: Field<'_>, reading: Reading, range: Range<usize>, facts: &[Fact]) -> Self {
        // No text is this long, so a larger offset stays outside it.
        let [start, end] = [range.start, range.end].map(|offset| offset.min(u32::MAX as usize));
        Self(fieldwright_core::Candidate::new(
            field.inner.id,
            reading,
            Span::new(start, end),
            internal(facts),
        ))
    }
}

fn internal(facts: &[Fact]) -> Vec<fieldwright_core::Fact> {
    let internal = |fact: &Fact| match fact {
        Fact::OwnRule => fieldwright_core::Fact::OWN_RULE,
        Fact::BesideLabel => fieldwright_core::Fact::USUAL_LABEL,
        Fact::ChecksumHolds => fieldwright_core::Fact::CHECKSUM_HOLDS,
        Fact::ChecksumFails => fieldwright_core::Fact::CHECKSUM_FAILS,
    };
    let mut facts: Vec<_> = facts.iter().map(internal).collect();
    facts.sort_unstable();
    facts.dedup();
    facts
}
