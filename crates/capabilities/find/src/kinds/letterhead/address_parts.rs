//! A contract may ask for an address in parts, which a document prints as one: `city`, `billing_postcode`.

use fieldwright_values::has_postcode;

use super::addresses_of;
use crate::labels::Search;
use crate::labels::beside::is_clear;
use crate::prelude::*;

/// The parts in the order of the vocabulary's list.
const PARTS: usize = 6;
const STREET: usize = 0;
/// From here on a part's name may mean something else, unless the contract asks for other parts too.
const STATE: usize = 3;
const SECOND_LINE: usize = 5;
const MOST_LABELS: usize = 16;

/// For each field, the words of its path that say whose address it is, and the part.
struct Asked(Vec<Option<(String, usize)>>);

fn asked(contract: &Contract) -> &Asked {
    contract.compiled.get_or_init(|| {
        let part_of = |field: &Field| {
            let path = format!(" {}", fold_name(&field.path));
            let groups = contract.vocabulary.groups(AddressParts).take(PARTS).zip(0..);
            let names = groups.flat_map(|(group, part)| group.into_iter().map(move |name| (name, part)));
            let ends = names.filter_map(|(name, part)| Some((path.strip_suffix(&format!(" {name}"))?, part)));
            let (lead, part) = ends.min_by_key(|(lead, _)| lead.len()).filter(|_| field.is_string())?;
            Some((lead.trim_end_matches(" address").trim().to_owned(), part))
        };
        let all = Vec::from_iter(contract.fields.iter().map(part_of));
        let sure = Vec::from_iter(all.iter().flatten().filter(|it| (STREET + 1..STATE).contains(&it.1)));
        let is_part = |own: &&(String, usize)| sure.iter().any(|other| other.0 == own.0);
        Asked(all.iter().map(|it| it.as_ref().filter(is_part).cloned()).collect())
    })
}

pub(crate) fn propose(search: &Search, field: &Field, found: &mut Vec<Candidate>) {
    let Some((whose, part)) = &asked(search.contract).0[field.id.index()] else { return };
    let cut = |whole: &Candidate| {
        let span = parts_of(search, whole)?[*part]?;
        let text = closed_up(&search.slice(span).replace('\n', ", ")).replace(",,", ",");
        Some(Candidate::new(field.id, search.reader.read(&text, field), span, whole.facts.clone()))
    };
    if *part == STREET {
        let is_whole = |it: &Candidate| it.text().is_some_and(|it| it.split(", ").skip(1).any(has_postcode));
        *found =
            found.iter().filter_map(|it| cut(it).or_else(|| (!is_whole(it)).then(|| it.clone()))).collect();
    }
    if !found.iter().any(is_clear) {
        found.extend(whole_addresses(search, field, whose).iter().filter_map(cut));
    }
}

/// Those under a label that says whose they are, else those in the block of the party that the words name.
fn whole_addresses(search: &Search, field: &Field, whose: &str) -> Vec<Candidate> {
    let names = Vec::from_iter(
        [whose.to_owned(), format!("{whose} address")].into_iter().filter(|_| !whose.is_empty()),
    );
    let is_own = |label: &&Caption| {
        let noun = search.closing_term(label).filter(|it| search.is_of_shape(it.entry, Shape::Address));
        let text = fold(search.slice(label.span));
        let lead = noun.map(|it| fold(search.between(label.span.start, it.span.start)));
        let lead = lead.as_deref().or(text.strip_suffix(" address")).or(text.strip_suffix(" location"));
        let is_home = |lead: &str| whose.is_empty() && search.vocabulary.has(&[HomeWords], lead);
        let is_alike = |name: &String| {
            *name == text || Synonyms::of(search.contract).of_all(name).any(|it| fold(it) == text)
        };
        lead.is_some_and(|lead| lead.split(' ').map(stem).eq(whose.split(' ').map(stem)) || is_home(lead))
            || label.has_colon && names.iter().any(is_alike)
    };
    let unknown = search.runs().iter().filter(|it| it.has_colon && search.closing_term(it).is_none());
    let labels = search.captions().iter().chain(unknown).filter(is_own).take(MOST_LABELS);
    let places = labels.flat_map(|label| search.partners(label, false));
    let labelled = places.filter_map(|(cell, span, facts)| {
        search.address_at(field, cell, span, facts.into_iter().chain([Fact::USUAL_LABEL]).collect())
    });
    let party = names.iter().find_map(|name| search.lexicon.labels.of_all(name)?.party(search.vocabulary));
    labelled.chain(party.into_iter().flat_map(|party| addresses_of(search, field, Some(party)))).collect()
}

/// Where the parts of an address stand.
fn parts_of(search: &Search, address: &Candidate) -> Option<[Option<Span>; PARTS]> {
    let CutAddress { mut streets, town, postcode, state, country } = search.cut_address(address.spans())?;
    let is_one_text = streets.windows(2).all(|it| !has_word(search.gap(it[0], it[1])));
    // "Suite 410" is a second line, if the contract has one. The "742" of "Rua Alta, 742" is none.
    let has_second =
        asked(search.contract).0.iter().flatten().any(|it| it.1 == SECOND_LINE) && streets.len() > 1;
    let second = streets.pop_if(|it| has_second && has_letter(search.slice(*it)));
    let street = streets.first()?.through(*streets.last()?);
    Some([is_one_text.then_some(street), town, Some(postcode), state, country, second])
}
