//! Decides whether a caption is a label for a field, given all the words in it.

use crate::prelude::*;

/// A field, or a concept that no field need ask for.
#[derive(Clone, Copy, Debug)]
pub struct LabelTarget {
    pub field: Option<FieldId>,
    pub concept: Option<usize>,
    pub head: Head,
    pub shape: Option<Shape>,
}

impl From<&Field> for LabelTarget {
    fn from(field: &Field) -> Self {
        let Meaning { shape, concept, .. } = field.meaning;
        Self { field: Some(field.id), concept, head: head_of(field.kind, shape), shape }
    }
}

impl LabelTarget {
    pub fn concept(vocabulary: &Vocabulary, index: usize) -> Self {
        let concept = &vocabulary.concepts[index];
        let head = head_of(concept.types.first().copied().unwrap_or_default(), concept.shape);
        Self { field: None, concept: Some(index), head, shape: concept.shape }
    }

    fn fit(&self, entry: &Entry) -> Option<(Fit, bool)> {
        let Some(id) = self.field else { return Some((entry.concept_fit(self.concept?)?, false)) };
        entry.fields.iter().filter(|(field, ..)| *field == id).map(|(_, fit, range)| (*fit, *range)).min()
    }
}

fn head_of(kind: FieldType, shape: Option<Shape>) -> Head {
    use Shape::{Bic, Currency, Gtin, Iban, Identifier, Isbn, Isin, Phone, VatNumber};
    match shape {
        Some(Identifier | VatNumber | Iban | Phone | Gtin | Isin | Isbn | Bic | Currency) => Head::Identifier,
        _ if kind.is_numeric() => Head::Amount,
        _ if matches!(kind, FieldType::Date | FieldType::Time | FieldType::DateTime) => Head::Date,
        _ => Head::Name,
    }
}

/// How a caption suits what is wanted.
#[derive(Clone, Copy, Debug)]
pub(crate) struct LabelMatch {
    pub fit: Fit,
    pub names_range: bool,
    /// The phrase that matched.
    pub span: Span,
    /// Unexplained words before and after it.
    pub before: u8,
    pub after: u8,
    /// The party that the caption names beside it.
    pub owner: Option<usize>,
    /// Whether the phrase is a label of the concept, and not only of this field.
    pub is_concept_label: bool,
    /// Whether the phrase is one of the words that end labels of any kind: "Total", "Date".
    pub is_bare_head: bool,
    pub says_with_tax: bool,
}

impl LabelMatch {
    /// A match of a whole run, with so many unexplained words.
    pub fn by_words(run: &Caption, (fit, before): (Fit, u8)) -> Self {
        let (after, names_range, is_concept_label, is_bare_head, says_with_tax) = Default::default();
        let (span, owner) = (run.span, run.owner);
        Self { fit, names_range, span, before, after, owner, is_concept_label, is_bare_head, says_with_tax }
    }

    pub fn is_sure(&self) -> bool {
        self.fit < Fit::Vague
    }

    pub fn is_exact(&self) -> bool {
        self.before == 0 && self.after == 0
    }

    /// The fact that says how surely the label means the field.
    pub fn fit_fact(&self) -> Fact {
        match self.fit {
            Fit::Declared => DECLARED_LABEL,
            Fit::Specific => SPECIFIC_LABEL,
            Fit::Usual => Fact::USUAL_LABEL,
            Fit::Described => DESCRIBED_LABEL,
            Fit::Fallback => FALLBACK_LABEL,
            Fit::Partial => PARTIAL_LABEL,
            Fit::Cue => CUE_PHRASE,
            _ => VAGUE_LABEL,
        }
    }

    pub fn facts(&self) -> Vec<Fact> {
        let of = |words: u8, few, many| (words > 0).then_some(if words <= 2 { few } else { many });
        let before = of(self.before, WORDS_BEFORE_LABEL, LABEL_IN_SENTENCE);
        let after = of(self.after, WORDS_AFTER_LABEL, SENTENCE_AFTER_LABEL);
        let with_tax = self.says_with_tax.then_some(SAYS_TAX_INCLUDED);
        [Some(self.fit_fact()), before, after, with_tax].into_iter().flatten().collect()
    }

    /// Its own facts, and those of a value's place.
    pub fn facts_with(&self, more: impl IntoIterator<Item = Fact>) -> Vec<Fact> {
        self.facts().into_iter().chain(more).collect()
    }
}

impl Matcher<'_> {
    /// A sure match with a concept, whether or not a field asks for it.
    pub(crate) fn judge_as(&self, caption: &Caption, concept: usize) -> Option<LabelMatch> {
        self.judge(caption, LabelTarget::concept(self.vocabulary, concept)).filter(LabelMatch::is_sure)
    }

    /// None if the caption holds no label for `wanted`, or another phrase makes it a label for something else.
    pub(crate) fn judge(&self, caption: &Caption, wanted: impl Into<LabelTarget>) -> Option<LabelMatch> {
        let (terms, wanted) = (self.terms_of(caption), wanted.into());
        let fits =
            terms.iter().enumerate().filter_map(|(at, term)| Some((self.fit_of(caption, term, wanted)?, at)));
        let ((fit, names_range), at) = fits.min_by_key(|((fit, _), at)| (*fit, usize::MAX - at))?;
        let term = &terms[at];
        // "CO2" is no "CO".
        let rest = self.between(term.span.end, caption.span.end);
        if term.span.len() <= 2 && has_letter(self.slice(term.span)) && rest.starts_with(is_digit) {
            return None;
        }
        // In "Name: Ada Quill Date:", the first words are the value of the label before.
        let follows_value = caption.follows_colon && caption.has_colon;
        let is_total = self.vocabulary.plays(wanted.concept, Total);
        let follows_slash = self.between(caption.span.start, term.span.start).trim_end().ends_with('/');
        // Each party has one of its own, so "Buyer's VAT number" is another label.
        let is_party_detail = wanted.field.is_some() && wanted.shape.is_some_and(Shape::is_party_detail);
        let mut matched = LabelMatch {
            fit,
            names_range,
            span: term.span,
            before: if follows_value || follows_slash { 0 } else { term.unknown_before },
            after: caption.unknown - term.unknown_before,
            owner: caption.owner.filter(|_| is_party_detail),
            is_concept_label: wanted.concept.and_then(|concept| term.entry.concept_fit(concept)).is_some(),
            is_bare_head: term.entry.head.is_some(),
            says_with_tax: is_total && caption.basis == Some(TaxBasis::With),
        };
        if fit == Fit::Cue {
            return (term.span.end == caption.span.end).then_some(LabelMatch { before: 0, ..matched });
        }
        // In `<b>Cuisine</b> Spanish` and "Produced by Ada Quill", the words after the label are its value.
        let ends_early = at == 0 && term.span.start == caption.span.start && term.span != caption.span;
        if !caption.has_colon && ends_early && self.ends_label(term.span) {
            return Some(LabelMatch { after: 0, ..matched });
        }
        if rest.starts_with(" /") {
            matched.after = 0;
        }
        // "Drive model" is exact for the `model` of a drive.
        if let Some(field) = wanted.field.filter(|_| matched.before == 1 && wanted.concept.is_none()) {
            let lead = self.cover(caption.span.to(term.span.start), self.contract.field(field));
            matched.before = u8::from(lead.unexplained > 0 || lead.is_about_other || lead.named != 0);
        }
        for (index, other) in terms.iter().enumerate().filter(|(_, it)| it.alternative == term.alternative) {
            let entry = other.entry;
            let harmless = index == at
                || self.fit_of(caption, other, wanted).is_some()
                || entry.head == Some(wanted.head)
                || (entry.names_document && (index < at || wanted.head != Head::Name))
                || (entry.heads_block && wanted.head == Head::Name)
                || entry.is_neutral;
            let is_near = index + 1 == at && other.unknown_before == term.unknown_before;
            let labels_alike = || self.labelled_by(entry, Fit::Partial).any(|it| it.head == wanted.head);
            match self.party_of(entry) {
                _ if harmless || index < at && follows_value => {}
                Some(party) if is_party_detail => matched.owner = Some(party),
                None if index > at && (entry.is_sure_label() || entry.head.is_some()) => return None,
                // "Tax total" is no total, while "Order total" is one.
                None if is_near && labels_alike() => return None,
                _ if index < at => matched.before = matched.before.saturating_add(1),
                _ => matched.after = matched.after.saturating_add(1),
            }
        }
        if caption.is_distanced && !matched.is_exact() {
            matched.before = matched.before.saturating_add(2);
        }
        Some(matched)
    }

    /// The values that a phrase labels at least as surely as `fit`: the contract's fields, and the vocabulary's concepts.
    pub fn labelled_by<'s>(&'s self, entry: &'s Entry, fit: Fit) -> impl Iterator<Item = LabelTarget> {
        let fields =
            entry.fields.iter().filter(move |it| it.1 <= fit).map(|it| self.contract.field(it.0).into());
        let concepts = entry.concepts.iter().filter(move |it| it.1 <= fit);
        fields.chain(concepts.map(|(concept, _)| LabelTarget::concept(self.vocabulary, *concept)))
    }

    /// A term's fit, once "including tax" or "excluding tax" has had its say.
    fn fit_of(&self, caption: &Caption, term: &Term<&Entry>, wanted: LabelTarget) -> Option<(Fit, bool)> {
        let plays = |role| self.vocabulary.plays(wanted.concept, role);
        let names_total = || self.fit_as(term.entry, Total).is_some();
        match caption.basis {
            Some(TaxBasis::Without) if plays(WithTax) => None,
            Some(TaxBasis::With) if plays(WithoutTax) => None,
            Some(TaxBasis::Without) if plays(WithoutTax) && names_total() => Some((Fit::Specific, false)),
            _ => wanted.fit(term.entry),
        }
    }
}
