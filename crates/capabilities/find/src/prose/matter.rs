//! Sentences that have a field's words and speak of another value: a former one, or another party's.

use super::claims::Passage;
use crate::labels::owners::wanted_owner;
use crate::prelude::*;

/// How many words around a name and its value may say that they are of the past.
const REACH: usize = 3;

impl Passage<'_> {
    /// `name` holds the field's words.
    pub(super) fn is_of_another_matter(&self, name: &Range<usize>, value: &Stated) -> bool {
        self.is_former(name, value)
            || self.field.is_date() && self.prose.is_supposed(value.words.start)
            || self.is_another_partys(name, value)
            || self.has_other_purpose(value)
            || self.is_on_other_basis(value)
    }

    /// "£120 inc. VAT" is neither the tax nor a `price_ex_vat`.
    fn is_on_other_basis(&self, value: &Stated) -> bool {
        let (prose, vocabulary) = (self.prose, &self.prose.contract.vocabulary);
        let (lexicon, at) = (Lexicon::of(prose.contract), value.words.end);
        let said = (at + 1 < prose.len()).then(|| lexicon.basis_in(prose.word(at))).flatten();
        let Some(said) = said else { return false };
        let of_tax = lexicon.labels.word(&prose.words, at + 1);
        of_tax.is_some_and(|it| it.concepts.iter().any(|(concept, _)| vocabulary.plays(*concept, Tax)))
            && (prose.contract.plays(self.field, Tax)
                || lexicon.basis_in(&fold_name(&self.field.name)).is_some_and(|own| own != said))
    }

    /// "The previous monthly rent of $1,700", "was previously $1,700", "$1,700 no longer applies".
    pub(super) fn is_former(&self, name: &Range<usize>, value: &Stated) -> bool {
        let prose = self.prose;
        let start = name.start.min(value.words.start);
        let is_former = |at: usize| prose.is(at, FormerWords) && !self.is_own_word(at);
        let mut before = (self.sentence.start..start).rev().take(REACH).take_while(|at| {
            !prose.gap(at + 1).contains([',', ';', ')'])
                && (is_former(*at) || !self.is_foreign(*at) && !prose.is(*at, Determiners))
        });
        let end = name.end.max(value.words.end);
        let after = (end..self.sentence.end).find(|at| !prose.is(*at, Copulas));
        let wants_former = name.clone().any(|at| prose.is(at, FormerWords));
        let opens_phrase =
            |at| prose.gap(at) == " " && prose.phrase_end(at, FormerWords).is_some_and(|it| it > at + 1);
        let is_just_before = (start..value.words.start).next_back().is_some_and(is_former);
        before.any(is_former) || is_just_before || !wants_former && after.is_some_and(opens_phrase)
    }

    /// "The customer's VAT number" and "the VAT number of the customer" are not the seller's.
    fn is_another_partys(&self, name: &Range<usize>, value: &Stated) -> bool {
        let Some(owner) = wanted_owner(self.prose.contract, self.field) else { return false };
        let prose = self.prose;
        let (labels, vocabulary) = (&Lexicon::of(prose.contract).labels, &prose.contract.vocabulary);
        let party_at = |at| {
            let entry = labels.word(&prose.words, at)?;
            entry.possessor.or(entry.party(vocabulary).filter(|_| !prose.is(at, FUNCTION)))
        };
        let mut before = (self.sentence.start..name.start).rev().take(2);
        let before = before.find(|at| prose.word(*at).len() > 1);
        let after = (name.end..value.words.start).find(|at| !prose.is(*at, OfWords | Determiners));
        let after = after.filter(|_| prose.is(name.end, OfWords));
        before.into_iter().chain(after).filter_map(party_at).any(|party| party != owner)
    }

    /// "May enter on 24 hours' notice" is not the notice that ends a lease.
    fn has_other_purpose(&self, value: &Stated) -> bool {
        let (prose, purposes) = (self.prose, &self.demands.other_purposes);
        let goes_on = |at: &usize| !prose.gap(*at).contains(';');
        let before = (self.sentence.start..value.words.start).rev().take_while(|at| goes_on(&(at + 1)));
        let after =
            (value.words.end..self.sentence.end).take_while(|at| goes_on(at) && !prose.is(*at, ClauseWords));
        let mut words = before.chain(after).chain(self.heading.clone().unwrap_or_default());
        !purposes.is_empty()
            && words.any(|at| purposes.iter().any(|purpose| purpose == prose.words.folded(at)))
    }
}
