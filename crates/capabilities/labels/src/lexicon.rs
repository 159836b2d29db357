//! All the labels and words that one contract needs, compiled once.

use fieldwright_core::vocabulary::{Fit, Label, Shape, Vocabulary};
use fieldwright_core::words::{PhraseMap, Words};
use fieldwright_core::{Contract, Field, FieldId, FieldType};
use rustc_hash::FxHashMap;

use crate::abbreviations::Abbreviations;
use crate::doubts::Doubts;
use crate::senses::Senses;

/// The kind of value that a label's last word announces.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Head {
    Amount,
    Date,
    Identifier,
    Name,
    Other,
}

/// Whether a label says that an amount includes tax.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum TaxBasis {
    With,
    Without,
}

/// All that a phrase can mean.
#[derive(Debug, Default)]
pub(crate) struct Entry {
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
        !self.fields.is_empty()
            || !self.concepts.is_empty()
            || self.head.is_some()
            || self.names_document
            || self.is_other_label
    }

    /// Whether it is a label on its own, whatever stands around it.
    pub fn is_sure_label(&self) -> bool {
        self.is_other_label
            || self.concepts.iter().any(|(_, fit)| *fit < Fit::Vague)
            || self.fields.iter().any(|(_, fit, _)| *fit < Fit::Vague)
    }

    pub fn concept_fit(&self, concept: usize) -> Option<Fit> {
        self.concepts.iter().filter(|(id, _)| *id == concept).map(|(_, fit)| *fit).min()
    }
}

/// What a word says about a line of a letterhead.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct NameWord {
    pub legal_form: bool,
    pub trade: bool,
    pub street: bool,
    pub greeting: bool,
    pub addresses_reader: bool,
    pub owner_lead: bool,
    pub other_name_lead: bool,
}

/// The concepts whose relations the code knows, as indexes into the vocabulary.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Known {
    pub total: Option<usize>,
    pub net: Option<usize>,
    pub tax: Option<usize>,
    pub amount_due: Option<usize>,
    pub carried_forward: Option<usize>,
    pub paid: Option<usize>,
    pub cash: Option<usize>,
    pub change: Option<usize>,
    pub rounding: Option<usize>,
    pub seller: Option<usize>,
    pub buyer: Option<usize>,
    pub bank: Option<usize>,
    pub issue_date: Option<usize>,
    pub due_date: Option<usize>,
    pub invoice_number: Option<usize>,
    pub quantity: Option<usize>,
    pub unit_price: Option<usize>,
    pub item_amount: Option<usize>,
    pub item_description: Option<usize>,
    pub item_position: Option<usize>,
    pub item_code: Option<usize>,
    pub item_unit: Option<usize>,
}

pub(crate) struct Lexicon {
    pub labels: PhraseMap<Entry>,
    pub name_words: PhraseMap<NameWord>,
    pub known: Known,
    /// Names of documents that end a compound word, each as words to look up.
    endings: Vec<(String, Words)>,
    /// Reads amounts that no field of the contract asks for.
    pub any_amount: Field,
    pub any_code: Field,
    pub senses: Senses,
    pub doubts: Doubts,
    pub payment_words: PhraseMap<()>,
    pub deadline_words: PhraseMap<()>,
    /// The last words of those phrases, if the contract wants a due date.
    pub deadline_closers: Option<PhraseMap<()>>,
    concept_indexes: FxHashMap<String, usize>,
}

impl Lexicon {
    pub fn new(contract: &Contract) -> Self {
        let vocabulary = &*contract.vocabulary;
        let concept_indexes: FxHashMap<_, _> =
            vocabulary.concepts.iter().map(|it| it.id.clone()).zip(0..).collect();
        let index = |id: &str| concept_indexes.get(id).copied();
        let known = Known {
            total: index("total"),
            net: index("net"),
            tax: index("tax"),
            amount_due: index("amount_due"),
            carried_forward: index("carried_forward"),
            paid: index("paid"),
            cash: index("cash"),
            change: index("change"),
            rounding: index("rounding"),
            seller: index("seller"),
            buyer: index("buyer"),
            bank: index("bank"),
            issue_date: index("issue_date"),
            due_date: index("due_date"),
            invoice_number: index("invoice_number"),
            quantity: index("quantity"),
            unit_price: index("unit_price"),
            item_amount: index("item_amount"),
            item_description: index("item_description"),
            item_position: index("item_position"),
            item_code: index("item_code"),
            item_unit: index("item_unit"),
        };
        let mut any_amount = Field { kind: FieldType::Decimal, ..Field::default() };
        any_amount.meaning.shape = Some(Shape::Amount);
        let endings = vocabulary
            .list("document_endings")
            .iter()
            .map(|ending| (ending.clone(), Words::of(ending)))
            .collect();
        let wants_due_date = contract.fields.iter().any(|field| field.meaning.concept == known.due_date);
        let mut any_code = Field::default();
        any_code.meaning.shape = Some(Shape::Identifier);
        Self {
            labels: labels(contract),
            name_words: name_words(vocabulary),
            known,
            endings,
            any_amount,
            any_code,
            senses: Senses::new(contract),
            doubts: Doubts::new(contract),
            payment_words: vocabulary.list("payment_words").iter().collect(),
            deadline_words: vocabulary.list("deadline_words").iter().collect(),
            deadline_closers: wants_due_date.then(|| last_words(vocabulary.list("deadline_words"))),
            concept_indexes,
        }
    }

    pub fn concept(&self, id: &str) -> Option<usize> {
        self.concept_indexes.get(id).copied()
    }

    /// What an unknown compound means by its ending: a "Mietrechnung" is a "Rechnung".
    pub fn compound(&self, word: &str) -> Option<&Entry> {
        let (_, words) = self
            .endings
            .iter()
            .find(|(ending, _)| word.len() > ending.len() + 3 && word.ends_with(ending.as_str()))?;
        self.labels.exact(words, 0..words.len())
    }
}

fn labels(contract: &Contract) -> PhraseMap<Entry> {
    let vocabulary = &*contract.vocabulary;
    let abbreviations = Abbreviations::new(vocabulary);
    let mut labels = PhraseMap::<Entry>::default();
    for (index, concept) in vocabulary.concepts.iter().enumerate() {
        for Label { text, fit, .. } in &concept.labels {
            abbreviations.each_form(text, &mut labels, &|entry| entry.concepts.push((index, *fit)));
        }
    }
    for field in &contract.fields {
        for Label { text, fit, names_range } in &field.meaning.labels {
            abbreviations
                .each_form(text, &mut labels, &|entry| entry.fields.push((field.id, *fit, *names_range)));
        }
    }
    for field in contract.planned() {
        let Some((_, subject)) = crate::bounds::of(field, vocabulary) else { continue };
        for word in vocabulary.list("range_words").iter().map(String::as_str).chain([""]) {
            labels.entry(format!("{subject} {word}").trim_end()).fields.push((
                field.id,
                Fit::Described,
                true,
            ));
        }
    }
    let dated = || {
        contract
            .fields
            .iter()
            .filter(|field| contract.concept(field).is_some_and(|concept| concept.id == "issue_date"))
    };
    for word in vocabulary.list("title_date_words") {
        labels.entry(word).fields.extend(dated().map(|field| (field.id, Fit::Cue, false)));
    }
    let mut mark = |list: &str, set: &dyn Fn(&mut Entry)| {
        vocabulary.list(list).iter().for_each(|word| set(labels.entry(word)))
    };
    mark("neutral_words", &|entry| entry.is_neutral = true);
    let index = |id: &str| vocabulary.concepts.iter().position(|concept| concept.id == id);
    mark("buyers_words", &|entry| entry.possessor = index("buyer"));
    mark("sellers_words", &|entry| entry.possessor = index("seller"));
    mark("distancing_words", &|entry| entry.is_distancing = true);
    mark("block_words", &|entry| (entry.heads_block, entry.head) = (true, Some(Head::Other)));
    mark("document_words", &|entry| entry.names_document = true);
    mark("other_labels", &|entry| entry.is_other_label = true);
    mark("with_tax_words", &|entry| entry.basis = Some(TaxBasis::With));
    mark("without_tax_words", &|entry| entry.basis = Some(TaxBasis::Without));
    for (list, head) in [
        ("amount_heads", Head::Amount),
        ("date_heads", Head::Date),
        ("identifier_heads", Head::Identifier),
        ("name_heads", Head::Name),
        ("other_heads", Head::Other),
    ] {
        mark(list, &|entry| entry.head = Some(head));
    }
    labels
}

/// Each phrase's last word, and the phrase itself for where it is written as one.
fn last_words(phrases: &[String]) -> PhraseMap<()> {
    let mut last = PhraseMap::default();
    for (phrase, words) in phrases.iter().map(|phrase| (phrase, Words::of(phrase))) {
        *last.entry(phrase) = ();
        (0..words.len()).last().into_iter().for_each(|at| *last.entry(words.folded(at)) = ());
    }
    last
}

fn name_words(vocabulary: &Vocabulary) -> PhraseMap<NameWord> {
    let mut words = PhraseMap::<NameWord>::default();
    let mut mark = |list: &str, set: fn(&mut NameWord)| {
        vocabulary.list(list).iter().for_each(|word| set(words.entry(word)))
    };
    mark("legal_forms", |word| word.legal_form = true);
    mark("trade_words", |word| word.trade = true);
    mark("street_words", |word| word.street = true);
    mark("greeting_words", |word| word.greeting = true);
    mark("salutations", |word| word.addresses_reader = true);
    mark("owner_leads", |word| word.owner_lead = true);
    mark("other_name_leads", |word| word.other_name_lead = true);
    words
}
