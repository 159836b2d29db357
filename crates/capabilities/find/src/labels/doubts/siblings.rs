//! Fields check each other: a value that fits another field better is not this one's.

use crate::labels::Search;
use crate::labels::beside::{NAMING_LABELS, is_clear};
use crate::labels::owners::text_of;
use crate::prelude::*;

/// `found` holds the candidates of all fields.
pub(crate) fn compare(search: &Search, found: &mut [Candidate]) {
    let contract = search.contract;
    let is_named = |candidate: &&Candidate| is_clear(candidate) && candidate.has_any(&NAMING_LABELS);
    let is_party = |field: &Field| field.wants(Shape::Party) && field.meaning.concept.is_some();
    let places: FxHashMap<Span, FieldId> =
        found.iter().filter(is_named).filter_map(|it| Some((it.first_span()?, it.field))).collect();
    // The seller is not the buyer, whether a label or the caller says who that is.
    let labelled = found.iter().filter(is_named).filter(|it| is_party(contract.field(it.field)));
    let labelled = labelled.filter_map(|it| Some((text_of(it)?, contract.field(it.field))));
    let party_at = |path: &str| contract.fields.iter().find(|field| field.path == path && is_party(field));
    let known = search.context.options.known.iter();
    let given = known.filter_map(|(path, value)| Some((squeeze(value.as_str()?), party_at(path)?)));
    let parties: FxHashMap<String, &Field> = labelled.chain(given).collect();
    for candidate in found.iter_mut().filter(|candidate| !is_named(&&**candidate)) {
        let field = contract.field(candidate.field);
        let party = is_party(field).then(|| parties.get(&text_of(candidate)?)).flatten();
        // A bill's sums may rightly be one amount, and its date that of an order.
        let place = candidate.first_span().filter(|_| field.meaning.concept.is_none());
        let holder = place.and_then(|span| places.get(&span)).map(|id| contract.field(*id));
        let is_alike =
            |other: &Field| (other.kind, other.meaning.range_end) == (field.kind, field.meaning.range_end);
        candidate.note([
            (party.is_some_and(|other| other.meaning.concept != field.meaning.concept), IS_ANOTHER_PARTY),
            (holder.is_some_and(|other| other.id != field.id && is_alike(other)), FITS_SIBLING_BETTER),
        ]);
    }
}
