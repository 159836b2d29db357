//! Who a name, an address or a number belongs to.

use super::Search;
use crate::prelude::*;

/// The party whose value a field wants. An account or a VAT number that names none is the issuer's, but for the
/// account whose balances the contract asks for.
pub(crate) fn wanted_owner(contract: &Contract, field: &Field) -> Option<usize> {
    let is_issuers = match field.meaning.shape.filter(|_| field.meaning.concept.is_some()) {
        Some(Shape::Iban) => !contract.planned().any(|it| contract.plays(it, Carried)),
        shape => shape == Some(Shape::VatNumber),
    };
    field.meaning.owner.or(contract.vocabulary.playing(Issuer).filter(|_| is_issuers))
}

impl Search<'_> {
    /// Adds the fact of whose a party's detail is. `named` is the party that its label names.
    pub(crate) fn settle_owner(&self, field: &Field, named: Option<usize>, candidate: &mut Candidate) {
        let (Some(wanted), Some(span)) = (wanted_owner(self.contract, field), candidate.first_span()) else {
            return;
        };
        let cell = self.cell_of(span);
        let fact = match named.or_else(|| self.owner_of(cell)) {
            Some(owner) if owner == wanted => OF_WANTED_PARTY,
            Some(_) => OF_OTHER_PARTY,
            None if !self.vocabulary.plays(wanted, Issuer) => OF_NO_NAMED_PARTY,
            None if self.is_in_footer(cell) => ISSUERS_IN_FOOTER,
            None => return,
        };
        candidate.facts.push(fact);
    }
}

pub(crate) fn text_of(candidate: &Candidate) -> Option<String> {
    candidate.text().map(squeeze)
}

/// Drops the values that stand in another party's block too.
pub(super) fn drop_other_parties(found: &mut Vec<Candidate>) {
    let foreign: Vec<String> =
        found.iter().filter(|candidate| candidate.has(OF_OTHER_PARTY)).filter_map(text_of).collect();
    let is_foreign = |it: &Candidate| text_of(it).is_some_and(|it| foreign.contains(&it));
    found.retain(|candidate| candidate.has(OF_WANTED_PARTY) || !is_foreign(candidate));
}
