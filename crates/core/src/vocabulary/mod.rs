//! What a field is called in documents. The words themselves are data that `contract` loads.

mod lists;

use std::collections::BTreeMap;
use std::sync::{LazyLock, OnceLock};

use crate::words::{PhraseMap, Words, first_bytes, squeeze};

pub use lists::{Classes, List};

use crate::FieldType;

/// Common concepts, and lists of words that the readers of labels and pages need.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Vocabulary {
    /// The concepts, in the order written.
    pub concepts: Vec<Concept>,
    /// Lists of phrases, as written.
    pub lists: BTreeMap<List, Phrases>,
}

impl Vocabulary {
    /// The phrases of a list.
    pub fn list(&self, list: List) -> &[String] {
        self.lists.get(&list).map_or(&[], Phrases::as_slice)
    }

    /// A list as a table to search a text with, built when it is first asked for.
    pub fn phrases(&self, list: List) -> &PhraseMap<()> {
        static NONE: LazyLock<PhraseMap<()>> = LazyLock::new(PhraseMap::default);
        self.lists
            .get(&list)
            .map_or_else(|| &*NONE, |it| it.table.get_or_init(|| it.as_slice().iter().collect()))
    }

    /// The index of the word after the longest phrase of a list that starts at a word.
    pub fn end_of(&self, list: List, words: &Words, at: usize) -> Option<usize> {
        self.phrases(list).at(words, at).map(|(end, _)| end)
    }

    /// Whether one of some lists has a word, in either case of its ASCII letters.
    pub fn has(&self, lists: &[List], word: &str) -> bool {
        lists.iter().any(|list| self.list(*list).iter().any(|known| known.eq_ignore_ascii_case(word)))
    }

    /// The entries of a list that are written as "a = b = c", folded.
    pub fn groups(&self, list: List) -> impl Iterator<Item = Vec<String>> {
        self.list(list).iter().map(|group| group.split('=').map(crate::words::fold).collect())
    }

    /// Whether all of a text only stands where a value is missing: "N.A.", `not_available`.
    pub fn is_placeholder(&self, text: &str) -> bool {
        self.phrases(List::Placeholders).get(&squeeze(first_bytes(text, 40))).is_some()
    }

    /// The index of the first concept that has a role.
    pub fn playing(&self, role: ConceptRole) -> Option<usize> {
        self.concepts.iter().position(|concept| concept.roles.contains(&role))
    }

    /// Whether the concept at an index has a role.
    pub fn plays(&self, concept: impl Into<Option<usize>>, role: ConceptRole) -> bool {
        concept.into().is_some_and(|at| self.concepts[at].roles.contains(&role))
    }

    /// The index of the concept with an id.
    pub fn index_of(&self, id: &str) -> Option<usize> {
        self.concepts.iter().position(|concept| concept.id == id)
    }

    /// A concept by its id.
    pub fn concept(&self, id: &str) -> Option<&Concept> {
        self.concepts.iter().find(|concept| concept.id == id)
    }
}

/// Phrases that are kept as written until they are first read, since a run needs few of the lists.
#[derive(Clone, Debug, Default)]
pub struct Phrases {
    written: String,
    each: OnceLock<Vec<String>>,
    table: OnceLock<PhraseMap<()>>,
}

impl PartialEq for Phrases {
    fn eq(&self, other: &Self) -> bool {
        self.iter().eq(other.iter())
    }
}

impl Phrases {
    /// Adds phrases that commas divide.
    pub fn push(&mut self, written: &str) {
        self.written.reserve(written.len() + 1);
        self.written.extend([written, ","]);
        self.each.take();
        self.table.take();
    }

    /// Adds another's phrases.
    pub fn append(&mut self, other: Self) {
        if self.written.is_empty() { *self = other } else { self.push(&other.written) }
    }

    /// The phrases, in the order written.
    pub fn iter(&self) -> impl Iterator<Item = &str> {
        let mut rest = self.written.as_str();
        let pieces = std::iter::from_fn(move || {
            let (piece, more) = rest.split_at(rest.bytes().position(|byte| byte == b',')?);
            rest = &more[1..];
            Some(piece)
        });
        pieces.map(str::trim).filter(|phrase| !phrase.is_empty())
    }

    /// A copy of each phrase.
    pub fn to_vec(&self) -> Vec<String> {
        let mut each = Vec::with_capacity(self.written.bytes().filter(|byte| *byte == b',').count());
        each.extend(self.iter().map(str::to_owned));
        each
    }

    fn as_slice(&self) -> &[String] {
        self.each.get_or_init(|| self.to_vec())
    }
}

/// Something that many documents state, such as a total or a due date.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Concept {
    /// Its name in the vocabulary.
    pub id: String,
    /// The field types that can hold it.
    pub types: Vec<FieldType>,
    /// What its value looks like.
    pub shape: Option<Shape>,
    /// What a contract may call it, beside its id.
    pub names: Vec<String>,
    /// What documents print beside it, by how surely that means it.
    pub printed: Vec<(Fit, Phrases)>,
    /// Dotted endings of key paths that hold it in markup, the best first.
    pub keys: Vec<String>,
    /// Words of the class names and ids that mark it on a page.
    pub marks: Vec<String>,
    /// Keys that hold it in a page's scripts and attributes, the best first; `url` is the page's address.
    pub state_keys: Vec<String>,
    /// What it does in a document.
    pub roles: Vec<ConceptRole>,
    /// Where it stands when it has no label.
    pub places: Vec<UsualPlace>,
    /// Sums that equal it: concept ids, with `true` for those that are subtracted.
    pub sums: Vec<Vec<(String, bool)>>,
}

impl Concept {
    /// Whether it says how to reach someone.
    pub fn is_contact(&self) -> bool {
        self.shape.is_some_and(Shape::is_contact)
    }

    /// Whether it is a number under which a business or its account is registered.
    pub fn is_registration(&self) -> bool {
        matches!(self.shape, Some(Shape::VatNumber | Shape::Iban))
            || self.roles.contains(&ConceptRole::Registration)
    }
    /// Each phrase of [`printed`](Self::printed) with its fit.
    pub fn labels(&self) -> impl Iterator<Item = (&str, Fit)> {
        self.printed.iter().flat_map(|(fit, phrases)| phrases.iter().map(|phrase| (phrase, *fit)))
    }
}

/// What a concept does in documents of any kind. General code asks for a role, and so names no concept.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum ConceptRole {
    /// The party that wrote the document: "our".
    Issuer,
    /// The party that it is addressed to: "your".
    Recipient,
    /// A business that the document names and that is neither.
    ThirdParty,
    /// A number under which a business is registered.
    Registration,
    /// The document's own number.
    DocumentNumber,
    /// The document's own date.
    DocumentDate,
    /// The amount that the document comes to.
    Total,
    /// An amount that stands under a table's items and is none of them.
    Sum,
    /// A tax on another amount.
    Tax,
    /// An amount that a label with "excluding tax" does not give.
    WithTax,
    /// An amount that a total "excluding tax" gives, and a label with "including tax" does not.
    WithoutTax,
    /// The column that says what a row is for.
    RowText,
    /// The column that multiplies a row's price.
    RowCount,
    /// The column that the count multiplies.
    RowPrice,
    /// The column that a table adds up.
    RowAmount,
    /// The column that gives the count's unit.
    RowUnit,
    /// Any other column of a table of items.
    RowDetail,
    /// The column of money that goes out.
    RowDebit,
    /// The column of money that comes in.
    RowCredit,
    /// The column of a running balance.
    RowBalance,
    /// The column of a row's own date.
    RowDate,
    /// A balance that stands before or after the rows, and is not one of them.
    Carried,
    /// The one of those that stands before the rows.
    BroughtForward,
    /// The total that an account is debited or credited with.
    Booked,
}

/// The look of a value, where its type says too little.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Shape {
    /// A number or code that names something: `INV-204`.
    Identifier,
    /// A sum of money.
    Amount,
    /// A percentage.
    Percent,
    /// An ISO 4217 code.
    Currency,
    /// The name of a business or a person.
    Party,
    /// The name of a person.
    Person,
    /// A postal address.
    Address,
    /// A country or a state.
    Region,
    /// An e-mail address.
    Email,
    /// A URL.
    Url,
    /// A telephone number.
    Phone,
    /// An international bank account number.
    Iban,
    /// A VAT number.
    VatNumber,
    /// A barcode number.
    Gtin,
    /// The number of a security.
    Isin,
    /// The number of a book.
    Isbn,
    /// The code of a bank.
    Bic,
}

impl Shape {
    /// Whether it says how to reach someone.
    pub fn is_contact(self) -> bool {
        matches!(self, Self::Phone | Self::Email | Self::Url)
    }

    /// Whether each party to a document has a value of its own.
    pub fn is_party_detail(self) -> bool {
        matches!(self, Self::Address | Self::Email | Self::Url | Self::Phone | Self::Iban | Self::VatNumber)
    }
}

/// A place where a value stands without a label.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum UsualPlace {
    /// In the issuer's name and address at the top or the foot.
    Letterhead,
    /// In the page's main heading.
    Headline,
    /// Beside the main heading, as a price or a byline does.
    NearHeadline,
    /// Anywhere, if nothing else claims it: a receipt's only date.
    Anywhere,
    /// In the sentence that opens an agreement.
    Preamble,
}

/// A phrase that announces a value.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Label {
    /// The phrase as written.
    pub text: String,
    /// How surely it means the field.
    pub fit: Fit,
    /// Whether it names a whole range ("Period"), of which the field takes one end.
    pub names_range: bool,
}

/// How surely a label means a field, the surest first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[non_exhaustive]
pub enum Fit {
    /// From the field's `labels`.
    Declared,
    /// Means nothing else: "Grand total".
    Specific,
    /// The field's own name or title, or a usual label of its concept.
    Usual,
    /// From the field's description.
    Described,
    /// Counts where no better label is printed, such as what a description names after "otherwise".
    Fallback,
    /// Shares only some words with the field; found by `labels`, and never listed.
    Partial,
    /// Often means something else: "Amount".
    Vague,
    /// Leads up to the value in a sentence: "governed by the laws of".
    Cue,
}

/// One field's words, expanded from its name, title, description, `labels` and the vocabulary.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Meaning {
    /// The index of its concept in the contract's vocabulary.
    pub concept: Option<usize>,
    /// The index of the concept of the party that it belongs to: the buyer, for `buyer_email`.
    pub owner: Option<usize>,
    /// What its value looks like.
    pub shape: Option<Shape>,
    /// Its labels, the surest first.
    pub labels: Vec<Label>,
    /// The folded words of its name, title and description, without filler words.
    pub words: Vec<String>,
    /// The end of a range that it takes.
    pub range_end: Option<RangeEnd>,
    /// The end of a range of numbers that it takes: the lower one for `salary_min`.
    pub bound: Option<RangeEnd>,
    /// Whether its description asks for a number without its sign.
    pub is_unsigned: bool,
}

/// One end of a range such as `1 May - 9 May`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum RangeEnd {
    /// The first value.
    Start,
    /// The second value.
    End,
}
