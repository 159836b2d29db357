//! Who agrees with whom.

use super::facts::*;
use super::{Agreement, signatures};
use crate::prelude::*;

/// How many sentences of a letter introduce its parties.
const INTRODUCTION: usize = 2;

pub(super) fn find(agreement: &Agreement, field: &Field) -> Option<Candidate> {
    let prose = agreement.prose;
    let item = prose.contract.item(field).filter(|item| item.is_string() && agreement.is_agreement)?;
    let mut names = agreement.party_list.map(|between| listed(prose, between)).unwrap_or_default();
    let fact = if names.len() > 1 { IN_OPENING } else { INTRODUCED };
    if names.is_empty() {
        names = introduced(agreement);
    }
    if let [only] = names.as_slice() {
        names.extend(signatures::other_party(agreement, only));
    }
    let parts =
        Vec::from_iter(names.iter().map(|name| prose.propose(item.id, name.stated(prose), vec![fact])));
    (!parts.is_empty()).then(|| Candidate::of_parts(field.id, parts, vec![fact]))
}

/// The businesses that a letter or a one-sided undertaking names as it begins, and that it gives a
/// party's role or has sign.
fn introduced(agreement: &Agreement) -> Vec<Name> {
    let prose = agreement.prose;
    let start = agreement.letterhead().end;
    let body = prose.sentences[prose.sentence_index(start)..].iter().filter(|sentence| sentence.is_running);
    let end = body.take(INTRODUCTION).last().map_or(start, |sentence| sentence.words.end);
    let signers = signatures::businesses(agreement);
    let signs = |name: &Name| signers.iter().any(|signer| signer.resembles(name, prose));
    let mut names: Vec<Name> = Vec::new();
    let is_new = |known: &[Name], name: &Name| !known.iter().any(|known| known.resembles(name, prose));
    let mentioned = names_in(prose, start..end);
    let mut described_until = 0;
    for name in &mentioned {
        // An address stands between a party and its defined term.
        if name.words.start < described_until && !name.has_legal_form {
            continue;
        }
        let terms = name.definition(prose).map_or(&[][..], |found| &found.terms);
        let has_role = terms.iter().any(|term| prose.has(term.clone(), PartyRoles));
        let is_related = prose.has_before(name.words.start, 2, RelationWords);
        let is_party = name.is_business(prose) || name.is_party(prose);
        if is_party && (signs(name) || (has_role && !is_related)) && !is_defined_term(prose, name) {
            names.extend(is_new(&names, name).then(|| name.clone()));
            described_until = name.definition(prose).map_or(0, |found| found.words.start);
        }
    }
    let addressed = names_in(prose, 0..start);
    let is_letter = prose.has(0..start + 3, LetterOpenings);
    let is_addressee = |name: &Name| is_letter && name.has_legal_form && signers.is_empty();
    let businesses = addressed.iter().filter(|name| name.is_business(prose));
    for name in businesses.filter(|name| signs(name) || is_addressee(name)) {
        names.extend(is_new(&names, name).then(|| name.clone()));
    }
    if names.is_empty() {
        names.extend(mentioned.into_iter().chain(addressed).find(|name| name.has_legal_form));
    }
    names
}
