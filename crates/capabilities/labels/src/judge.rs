//! Decides whether a caption is a label for a field, given all the words in it.

use fieldwright_core::fact::LayoutFact;
use fieldwright_core::vocabulary::{Fit, Shape};
use fieldwright_core::{Fact, Field, FieldId, FieldType, Span};

use crate::caption::{Caption, Term};
use crate::lexicon::{Entry, Head, TaxBasis};
use crate::sheet::Sheet;

/// A field, or a concept that no field need ask for.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Wanted {
    field: Option<FieldId>,
    concept: Option<usize>,
    pub head: Head,
    /// Whether each party has one of its own, so that "Buyer's VAT number" is another label.
    is_party_detail: bool,
}

impl Wanted {
    pub fn field(field: &Field) -> Self {
        let shape = field.meaning.shape;
        Self {
            field: Some(field.id),
            concept: field.meaning.concept,
            head: head_of(field.kind, shape),
            is_party_detail: shape.is_some_and(Shape::is_party_detail),
        }
    }

    pub fn concept(sheet: &Sheet, index: usize) -> Self {
        let concept = &sheet.contract.vocabulary.concepts[index];
        let head = head_of(concept.types.first().copied().unwrap_or_default(), concept.shape);
        Self { field: None, concept: Some(index), head, is_party_detail: false }
    }

    fn fit(&self, entry: &Entry) -> Option<(Fit, bool)> {
        match self.field {
            Some(id) => entry
                .fields
                .iter()
                .filter(|(field, ..)| *field == id)
                .map(|(_, fit, range)| (*fit, *range))
                .min(),
            None => Some((entry.concept_fit(self.concept?)?, false)),
        }
    }
}

fn head_of(kind: FieldType, shape: Option<Shape>) -> Head {
    match (kind, shape) {
        (
            _,
            Some(
                Shape::Identifier
                | Shape::VatNumber
                | Shape::Iban
                | Shape::Phone
                | Shape::Gtin
                | Shape::Currency,
            ),
        ) => Head::Identifier,
        (FieldType::Integer | FieldType::Decimal | FieldType::Money, _) => Head::Amount,
        (FieldType::Date | FieldType::Time | FieldType::DateTime, _) => Head::Date,
        _ => Head::Name,
    }
}

/// How a caption suits what is wanted.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Verdict {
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

impl Verdict {
    /// The verdict on a run that matches word by word.
    pub fn by_words(run: &Caption, (fit, unexplained): (Fit, u8)) -> Self {
        let (span, before) = (run.span, unexplained);
        Self {
            fit,
            names_range: false,
            span,
            before,
            after: 0,
            owner: run.owner(),
            is_concept_label: false,
            is_bare_head: false,
            says_with_tax: false,
        }
    }

    pub fn is_exact(&self) -> bool {
        self.before == 0 && self.after == 0
    }

    pub fn facts(&self) -> Vec<Fact> {
        let fit = match self.fit {
            Fit::Declared => LayoutFact::DeclaredLabel,
            Fit::Specific => LayoutFact::SpecificLabel,
            Fit::Usual => LayoutFact::UsualLabel,
            Fit::Described => LayoutFact::DescribedLabel,
            Fit::Fallback => LayoutFact::FallbackLabel,
            Fit::Partial => LayoutFact::PartialLabel,
            Fit::Cue => LayoutFact::CuePhrase,
            _ => LayoutFact::VagueLabel,
        };
        let before = match self.before {
            0 => None,
            1 | 2 => Some(LayoutFact::WordsBeforeLabel),
            _ => Some(LayoutFact::LabelInSentence),
        };
        let after = match self.after {
            0 => None,
            1 | 2 => Some(LayoutFact::WordsAfterLabel),
            _ => Some(LayoutFact::SentenceAfterLabel),
        };
        let with_tax = self.says_with_tax.then_some(LayoutFact::SaysTaxIncluded);
        let mut facts = Vec::with_capacity(6);
        facts.extend([Some(fit), before, after, with_tax].into_iter().flatten().map(Fact::from));
        facts
    }
}

impl Sheet<'_> {
    /// None if the caption holds no label for `wanted`, or another phrase makes it a label for something else.
    pub fn judge(&self, caption: &Caption, wanted: Wanted) -> Option<Verdict> {
        let terms = self.terms_of(caption);
        let fits =
            terms.iter().enumerate().filter_map(|(at, term)| Some((self.fit_of(caption, term, wanted)?, at)));
        let ((fit, names_range), at) = fits.min_by_key(|((fit, _), at)| (*fit, usize::MAX - at))?;
        let term = &terms[at];
        let before = if caption.follows_colon && caption.has_colon { 0 } else { term.unknown_before };
        let says_with_tax =
            caption.basis == Some(TaxBasis::With) && wanted.concept == self.lexicon.known.total;
        let after = caption.unknown - term.unknown_before;
        let is_concept_label = wanted.concept.and_then(|concept| term.entry.concept_fit(concept)).is_some();
        let mut verdict = Verdict {
            fit,
            names_range,
            span: term.span,
            before,
            after,
            owner: caption.owner().filter(|_| wanted.is_party_detail),
            is_concept_label,
            is_bare_head: term.entry.head.is_some(),
            says_with_tax,
        };
        if fit == Fit::Cue {
            return (term.span.end == caption.span.end).then_some(Verdict { before: 0, ..verdict });
        }
        if self.document.slice(Span { start: term.span.end, end: caption.span.end }).starts_with(" /") {
            verdict.after = 0;
        }
        for (index, other) in
            terms.iter().enumerate().filter(|(_, other)| other.alternative == term.alternative)
        {
            let entry = other.entry;
            let harmless = index == at
                || self.fit_of(caption, other, wanted).is_some()
                || entry.head == Some(wanted.head)
                || (entry.names_document && (index < at || wanted.head != Head::Name))
                || (entry.heads_block && wanted.head == Head::Name)
                || entry.is_neutral;
            if harmless {
                continue;
            }
            let is_value_of_earlier_label = index < at && caption.follows_colon && caption.has_colon;
            let is_near = index + 1 == at && other.unknown_before == term.unknown_before;
            match self.party_of(entry) {
                _ if is_value_of_earlier_label => {}
                Some(party) if wanted.is_party_detail => verdict.owner = Some(party),
                None if index > at && (entry.is_sure_label() || entry.head.is_some()) => return None,
                // "Tax total" is no total, while "Order total" is one.
                None if is_near && self.labels_value_like(entry, wanted) => return None,
                _ if index < at => verdict.before = verdict.before.saturating_add(1),
                _ => verdict.after = verdict.after.saturating_add(1),
            }
        }
        if caption.is_distanced && !verdict.is_exact() {
            verdict.before = verdict.before.saturating_add(2);
        }
        Some(verdict)
    }

    /// Whether a phrase is a sure label of another value of the wanted kind.
    fn labels_value_like(&self, entry: &Entry, wanted: Wanted) -> bool {
        let concepts = entry
            .concepts
            .iter()
            .filter(|(_, fit)| *fit < Fit::Vague)
            .map(|(concept, _)| Wanted::concept(self, *concept));
        let fields = entry
            .fields
            .iter()
            .filter(|(_, fit, _)| *fit < Fit::Vague)
            .map(|(field, ..)| Wanted::field(self.contract.field(*field)));
        concepts.chain(fields).any(|other| other.head == wanted.head)
    }

    /// A term's fit, once "including tax" or "excluding tax" has had its say.
    fn fit_of(&self, caption: &Caption, term: &Term, wanted: Wanted) -> Option<(Fit, bool)> {
        let known = &self.lexicon.known;
        match caption.basis {
            _ if wanted.concept.is_none() => wanted.fit(term.entry),
            Some(TaxBasis::Without) if wanted.concept == known.total => None,
            Some(TaxBasis::Without) if wanted.concept == known.paid => None,
            Some(TaxBasis::With) if wanted.concept == known.net => None,
            Some(TaxBasis::Without)
                if wanted.concept == known.net && term.entry.concept_fit(known.total?).is_some() =>
            {
                Some((Fit::Specific, false))
            }
            _ => wanted.fit(term.entry),
        }
    }

    /// The party that a phrase surely names.
    pub fn party_of(&self, entry: &Entry) -> Option<usize> {
        let concepts = &self.contract.vocabulary.concepts;
        let mut sure =
            entry.concepts.iter().filter(|(_, fit)| *fit < Fit::Vague).map(|(concept, _)| *concept);
        sure.find(|concept| concepts[*concept].shape == Some(Shape::Party))
    }
}
