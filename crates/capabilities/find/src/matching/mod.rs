//! One answer to "do these words name this field?": by whole phrases, and else word by word.

pub(crate) mod cover;
mod elements;
mod phrases;
pub(crate) mod senses;
pub(crate) mod words;

use std::cell::OnceCell;
use std::collections::BTreeSet;

pub(crate) use cover::Cover;
pub(crate) use phrases::{LabelMatch, LabelTarget};
pub(crate) use senses::{NameWords, Senses};

use crate::prelude::*;
use senses::WordRole;

/// Matches a document's captions with a contract's fields, over its [`Tables`].
pub struct Matcher<'a> {
    tables: Tables<'a>,
    pub(crate) context: Context<'a>,
    pub(crate) senses: &'a Senses,
    /// Each field with the index of a caption that holds one of its labels.
    by_phrase: BTreeSet<(FieldId, usize)>,
    /// Each field with the index of a run that shares a word with it.
    by_word: OnceCell<BTreeSet<(FieldId, usize)>>,
}

fieldwright_analysis::stands_on!(Matcher.tables: Tables);

impl<'a> Matcher<'a> {
    pub fn of(document: &'a Document, context: &Context<'a>) -> Self {
        let tables = Tables::of(document, context);
        let mut by_phrase = BTreeSet::new();
        for (index, caption) in tables.captions().iter().enumerate() {
            let fields = tables.entries_of(caption).flat_map(|entry| &entry.fields);
            by_phrase.extend(fields.map(|(field, ..)| (*field, index)));
        }
        let (context, senses) = (*context, Senses::of(context.contract));
        Self { tables, context, senses, by_phrase, by_word: OnceCell::new() }
    }

    pub(crate) fn name_words(&self, field: &Field) -> &NameWords {
        &self.senses.names[field.id.index()]
    }

    /// Whether a field is one of the few that a whole document has, such as its total or its issuer.
    pub fn is_well_known(&self, field: &Field) -> bool {
        self.contract.concept(field).is_some_and(|it| !it.sums.is_empty() || !it.places.is_empty())
    }

    pub fn plays(&self, field: &Field, role: ConceptRole) -> bool {
        self.contract.plays(field, role)
    }

    /// The captions that hold one of a field's labels.
    pub fn captions_for(&self, field: FieldId) -> impl DoubleEndedIterator<Item = &Caption> {
        indexes_for(&self.by_phrase, field).map(|at| &self.captions()[at])
    }

    pub fn is_label_of(&self, caption: &Caption, field: &Field) -> bool {
        self.judge(caption, field).is_some()
    }

    /// As [`Self::is_label_of`], unless the label often means another field.
    pub fn is_sure_label_of(&self, caption: &Caption, field: &Field) -> bool {
        self.judge(caption, field).is_some_and(|matched| matched.is_sure())
    }

    /// The first match of a caption, as far as it stands within `span`.
    pub(crate) fn label_in(&self, span: Span, wanted: LabelTarget) -> Option<LabelMatch> {
        let mut captions = (self.cell_of(span)..=self.cell_at(span.end)).flat_map(|it| self.captions_in(it));
        captions.find_map(|caption| {
            let (terms, first) = (self.terms_of(caption), caption.terms.start);
            let start = first + terms.partition_point(|term| term.span.start < span.start) as u32;
            let end = first + terms.partition_point(|term| term.span.end <= span.end) as u32;
            self.judge(&Caption { terms: start..end.max(start), ..caption.clone() }, wanted)
        })
    }

    /// Whether a text has a word of the field's name or description, in any of its forms.
    pub fn shares_word(&self, text: &str, field: &Field) -> bool {
        self.senses.fields_in(&Words::of(text)).any(|id| id == field.id)
    }

    /// The same for its name alone, or a synonym of that.
    pub fn has_word_of_name(&self, text: &str, field: &Field) -> bool {
        let words = Words::of(text);
        let mut roles = (0..words.len()).flat_map(|at| self.senses.roles_at(&words, at, field.id).1);
        roles.any(|role| matches!(role, WordRole::Name(_) | WordRole::Like(_) | WordRole::Filler(_)))
    }

    /// How the header over a value suits a field, by its phrases or its single words.
    pub fn header_fit(&self, value: Span, field: &Field) -> Option<Fit> {
        let header = self.header_over(value)?;
        // "Exercice N-1" has a word of `resultat_exercice`, and heads what it is compared with.
        let is_own =
            |fit: &Fit| *fit < Fit::Partial || !self.phrases(ComparedColumns).opens(self.slice(header));
        let by_words =
            || self.loose_fit(self.cover(header, field), header, field).map(|(fit, _)| fit).filter(is_own);
        let mut captions = self.column_of(value)?.captions.iter().filter(|it| header.overlaps(it.span));
        let by_phrase = captions.find_map(|caption| self.judge(caption, field)).map(|matched| matched.fit);
        by_phrase.filter(|fit| *fit < Fit::Vague).or_else(by_words).or(by_phrase)
    }
}

fn indexes_for(all: &BTreeSet<(FieldId, usize)>, field: FieldId) -> impl DoubleEndedIterator<Item = usize> {
    all.range((field, 0)..(field, usize::MAX)).map(|(_, at)| *at)
}
