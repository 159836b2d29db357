//! All the labels and words that one contract needs, compiled once.

use crate::prelude::*;

/// The kind of value that a label's last word announces.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Head {
    Amount,
    Date,
    Identifier,
    Name,
    Other,
}

/// Whether a label says that an amount includes tax.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum TaxBasis {
    With,
    Without,
}

/// All that a phrase can mean.
#[derive(Debug, Default)]
pub struct Entry {
    /// Its place among the values of [`Lexicon::labels`].
    pub index: u32,
    /// Each field that it labels, how surely, and whether it names a whole range.
    pub fields: Vec<(FieldId, Fit, bool)>,
    pub concepts: Vec<(usize, Fit)>,
    pub head: Option<Head>,
    pub basis: Option<TaxBasis>,
    /// The party that a possessive speaks of.
    pub possessor: Option<usize>,
    pub is_neutral: bool,
    pub is_distancing: bool,
    /// "Details", "information": it turns a label into a heading.
    pub heads_block: bool,
    pub names_document: bool,
    pub is_other_label: bool,
}

impl Entry {
    /// Whether it is a label or a part of one, and not only a joining word.
    pub fn is_term(&self) -> bool {
        let is_label = !self.fields.is_empty() || !self.concepts.is_empty() || self.is_other_label;
        is_label || self.head.is_some() || self.names_document
    }

    /// Whether it is a label on its own, whatever stands around it.
    pub fn is_sure_label(&self) -> bool {
        let is_of_field = self.fields.iter().any(|(_, fit, _)| *fit < Fit::Vague);
        is_of_field || self.is_other_label || self.sure_concepts().next().is_some()
    }

    pub fn sure_concepts(&self) -> impl Iterator<Item = usize> {
        self.concepts.iter().filter(|(_, fit)| *fit < Fit::Vague).map(|(concept, _)| *concept)
    }

    pub fn party(&self, vocabulary: &Vocabulary) -> Option<usize> {
        self.sure_concepts().find(|it| vocabulary.concepts[*it].shape == Some(Shape::Party))
    }

    pub fn is_specific(&self) -> bool {
        self.concepts.iter().any(|(_, fit)| *fit == Fit::Specific)
    }

    pub fn concept_fit(&self, concept: usize) -> Option<Fit> {
        self.concepts.iter().filter(|(id, _)| *id == concept).map(|(_, fit)| *fit).min()
    }
}

pub struct Lexicon {
    pub labels: PhraseMap<Entry>,
    /// Whether a field has a label with a digit.
    pub has_numbered_labels: bool,

    /// Reads amounts that no field of the contract asks for.
    pub any_amount: Field,
    pub any_code: Field,
}

impl Lexicon {
    /// Whether the first word of a text that speaks of it says "with tax" or "without".
    pub fn basis_in(&self, text: &str) -> Option<TaxBasis> {
        let words = Words::of(text);
        (0..words.len()).find_map(|at| self.labels.word(&words, at)?.basis)
    }

    /// Whether a sure label of several words starts at a word. It ends a name before it: "Quill Ltd Order No. 7".
    pub fn opens_long_label(&self, words: &Words, at: usize) -> bool {
        let label = self.labels.at(words, at);
        label.is_some_and(|(end, entry)| end > at + 1 && entry.is_sure_label())
    }

    /// The contract's lexicon, built when it is first asked for.
    pub fn of(contract: &Contract) -> &Self {
        let meaning = |shape| Meaning { shape: Some(shape), ..Meaning::default() };
        let any = |kind, shape| Field { meaning: meaning(shape), ..Field::of(kind) };
        let mut own_labels = contract.fields.iter().flat_map(|field| &field.meaning.labels);
        contract.compiled.get_or_init(|| Self {
            labels: labels(contract),
            has_numbered_labels: own_labels.any(|label| has_digit(&label.text)),
            any_amount: any(FieldType::Decimal, Shape::Amount),
            any_code: any(FieldType::default(), Shape::Identifier),
        })
    }
}

fn labels(contract: &Contract) -> PhraseMap<Entry> {
    let vocabulary = &*contract.vocabulary;
    let short_forms = ShortForms::new(vocabulary);
    let mut labels = PhraseMap::<Entry>::default();
    for (index, concept) in vocabulary.concepts.iter().enumerate() {
        for (text, fit) in concept.labels() {
            short_forms.each_form(text, &mut labels, &|entry| entry.concepts.push((index, fit)));
        }
    }
    for Field { id, meaning, .. } in &contract.fields {
        for Label { text, fit, names_range } in &meaning.labels {
            short_forms.each_form(text, &mut labels, &|entry| entry.fields.push((*id, *fit, *names_range)));
        }
    }
    let dated = || contract.fields.iter().filter(|field| contract.plays(field, DocumentDate));
    for word in vocabulary.list(TitleDateWords) {
        labels.entry(word).fields.extend(dated().map(|field| (field.id, Fit::Cue, false)));
    }
    let mut mark = |list: List, set: &dyn Fn(&mut Entry)| {
        vocabulary.list(list).iter().for_each(|word| set(labels.entry(word)))
    };
    mark(NeutralWords, &|entry| entry.is_neutral = true);
    mark(BuyersWords, &|entry| entry.possessor = vocabulary.playing(Recipient));
    mark(SellersWords, &|entry| entry.possessor = vocabulary.playing(Issuer));
    mark(DistancingWords, &|entry| entry.is_distancing = true);
    mark(BlockWords, &|entry| (entry.heads_block, entry.head) = (true, Some(Head::Other)));
    mark(DocumentWords, &|entry| entry.names_document = true);
    mark(OtherLabels, &|entry| entry.is_other_label = true);
    mark(WithTaxWords, &|entry| entry.basis = Some(TaxBasis::With));
    mark(WithoutTaxWords, &|entry| entry.basis = Some(TaxBasis::Without));
    mark(NetPriceWords, &|entry| entry.basis = Some(TaxBasis::Without));
    mark(AmountHeads, &|entry| entry.head = Some(Head::Amount));
    mark(DateHeads, &|entry| entry.head = Some(Head::Date));
    mark(IdentifierHeads, &|entry| entry.head = Some(Head::Identifier));
    mark(NameHeads, &|entry| entry.head = Some(Head::Name));
    mark(OtherHeads, &|entry| entry.head = Some(Head::Other));
    labels.values_mut().iter_mut().zip(0..).for_each(|(entry, index)| entry.index = index);
    labels
}
