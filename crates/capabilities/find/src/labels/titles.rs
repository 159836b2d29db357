//! What a document calls itself, for an enum such as `document_type`.

use std::ops::Range;

use fieldwright_analysis::captions::Head;
use fieldwright_core::vocabulary::List;
use fieldwright_core::words::{PhraseMap, Synonyms, Words, fold, fold_name};
use fieldwright_core::{Candidate, Contract, Fact, Field, FieldType, Value};

use super::Search;
use crate::facts::*;

/// A shorter word is no part of a compound.
const SHORTEST_PART: usize = 4;

/// The words for each member of an enum that says what a document is.
pub(super) struct MemberWords {
    /// The names of other kinds of document have no member.
    phrases: PhraseMap<Option<usize>>,
    /// The single words, the longest first, since "Verkauf" ends in "Kauf".
    parts: Vec<(String, usize)>,
}

/// By [`FieldId::index`].
struct KindsOfDocument(Vec<Option<MemberWords>>);

impl MemberWords {
    fn of(contract: &Contract, field: &Field) -> Option<Self> {
        let (vocabulary, name) = (&contract.vocabulary, fold_name(&field.name));
        let (subject, last) = name.rsplit_once(' ').unwrap_or(("", &name));
        let is_of_document = subject.is_empty()
            || vocabulary.has(&[List::DocumentWords], subject)
            || fold_name(&contract.name).split(' ').any(|word| word == subject);
        let is_kind = field.parent.is_none() && is_of_document && vocabulary.has(&[List::KindWords], last);
        let members = field.constraints.allowed.as_ref().filter(|_| is_kind)?;
        let (mut phrases, mut parts) = (PhraseMap::<Option<usize>>::default(), Vec::new());
        let names: Vec<String> =
            members.iter().map(|member| fold_name(member.as_str().unwrap_or_default())).collect();
        // A member's own name comes before another's synonym.
        names.iter().enumerate().for_each(|(member, name)| *phrases.entry(name) = Some(member));
        for (member, name) in names.iter().enumerate() {
            for phrase in Synonyms::of(contract).of_all(name).chain([name.as_str()]) {
                phrases.entry(phrase).get_or_insert(member);
                parts.push((fold(phrase), member));
            }
        }
        let kinds = vocabulary.list(List::DocumentKinds).iter().flat_map(|it| it.split('|').take(1));
        kinds.flat_map(|names| names.split('=')).for_each(|name| _ = phrases.entry(name));
        parts.retain(|(part, _)| part.len() >= SHORTEST_PART && !part.contains(' '));
        parts.sort_by_key(|(part, _)| std::cmp::Reverse(part.len()));
        Some(Self { phrases, parts })
    }

    /// The first member that some words name, the words that do, and whether it is part of a compound.
    fn first_in(&self, words: &Words) -> Option<(usize, Range<usize>, bool)> {
        (0..words.len()).find_map(|at| {
            let whole = self.phrases.prefixes(words, at..words.len());
            let whole = whole.filter_map(|(end, member)| Some(((*member)?, at..end, false))).last();
            let word = words.folded(at);
            let mut parts = self.parts.iter().filter(|(part, _)| {
                word.ends_with(part) || part.len() >= 2 * SHORTEST_PART && word.starts_with(part)
            });
            whole.or_else(|| parts.next().map(|(_, member)| (*member, at..at + 1, true)))
        })
    }
}

/// The words of a field's members, if it says what the document is.
pub(super) fn says_what_it_is<'a>(contract: &'a Contract, field: &Field) -> Option<&'a MemberWords> {
    let all =
        || KindsOfDocument(contract.fields.iter().map(|field| MemberWords::of(contract, field)).collect());
    (field.kind == FieldType::Enum)
        .then(|| contract.compiled.get_or_init(all).0[field.id.index()].as_ref())?
}

pub(super) fn find(search: &Search, field: &Field) -> Vec<Candidate> {
    let Some(members) = says_what_it_is(search.contract, field) else { return Vec::new() };
    // The member of the first title that is no label, once one has named a kind.
    let (mut found, mut titled) = (Vec::new(), None);
    for title in search.titles() {
        let words = Words::of(search.slice(title.span));
        let (named, is_first) = (members.first_in(&words), titled.flatten().is_none() && !title.is_label);
        let kind =
            named.as_ref().map(|it| Some(it.0)).or(members.phrases.exact(&words, 0..words.len()).copied());
        titled = if is_first { kind.or(titled) } else { titled };
        let Some((member, own, is_part)) = named else { continue };
        let entry = |at: usize| search.lexicon.labels.word(&words, at);
        let adds_nothing = |at: usize| {
            own.contains(&at)
                || entry(at).is_some_and(|it| it.names_document || it.head == Some(Head::Identifier))
        };
        let disowns =
            |at| !own.contains(&at) && search.phrases(List::DisowningWords).word(&words, at).is_some();
        let facts = [
            (true, IN_TITLE),
            ((0..words.len()).all(adds_nothing), FILLS_TITLE),
            (is_first, FIRST_TITLE),
            (title.is_label, TITLE_IS_LABEL),
            (is_part, IN_COMPOUND),
            (title.is_label && titled.is_some_and(|it| it != Some(member)), TITLED_OTHERWISE),
            (!title.is_label && (0..words.len()).any(disowns), DISOWNED_BY_TITLE),
        ];
        let name = field.constraints.allowed.as_ref().and_then(|allowed| allowed[member].as_str());
        let Some(name) = name else { continue };
        let span = title.span.narrow(words.range(own.start).start..words.range(own.end - 1).end);
        found.push(Candidate::new(field.id, Value::Text(name.into()), span, Fact::holding(facts)));
    }
    found
}
