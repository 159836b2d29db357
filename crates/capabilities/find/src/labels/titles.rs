//! What a document calls itself, for an enum such as `document_type`.

use super::Search;
use crate::prelude::*;

fn names_of_members(contract: &Contract, field: &Field) -> Option<KindNames> {
    let (vocabulary, name) = (&contract.vocabulary, fold_name(&field.name));
    let (subject, last) = name.rsplit_once(' ').unwrap_or(("", &name));
    let is_of_document = subject.is_empty()
        || vocabulary.has(&[DocumentWords], subject)
        || fold_name(&contract.name).split(' ').any(|word| word == subject);
    let is_kind = field.parent.is_none() && is_of_document && vocabulary.has(&[KindWords], last);
    let members = field.constraints.allowed.as_ref().filter(|_| is_kind)?;
    let names = members.iter().map(|member| fold_name(member.as_str().unwrap_or_default()));
    Some(KindNames::after(names.collect(), contract))
}

/// The names of a field's members and then of other kinds, if it says what the document is.
pub(super) fn says_what_it_is<'a>(contract: &'a Contract, field: &Field) -> Option<&'a KindNames> {
    let all = || Vec::from_iter(contract.fields.iter().map(|field| names_of_members(contract, field)));
    (field.kind == FieldType::Enum).then(|| contract.compiled.get_or_init(all)[field.id.index()].as_ref())?
}

pub(super) fn find(search: &Search, field: &Field) -> Vec<Candidate> {
    let Some(names) = says_what_it_is(search.contract, field) else { return Vec::new() };
    let members = field.constraints.allowed.as_deref().unwrap_or_default();
    // The kind of the first title that is no label and names one.
    let (mut found, mut titled) = (Vec::new(), None);
    for title in search.titles() {
        let words = Words::of(search.slice(title.span));
        let named = names
            .named_in(&words)
            .find(|it| it.kind < members.len() || it.words.len() == words.len() && !it.is_in_compound);
        let Some(NamedKind { kind: member, words: own, is_in_compound }) = named else { continue };
        let is_first = titled.is_none_or(|kind| kind >= members.len()) && !title.is_label;
        titled = if is_first { Some(member) } else { titled };
        let Some(name) = members.get(member).and_then(|it| it.as_str()) else { continue };
        let entry = |at: usize| search.lexicon.labels.word(&words, at);
        let adds_nothing = |at: usize| {
            own.contains(&at)
                || entry(at).is_some_and(|it| it.names_document || it.head == Some(Head::Identifier))
        };
        let disowns = |at| !own.contains(&at) && search.phrases(DisowningWords).word(&words, at).is_some();
        let facts = [
            (true, IN_TITLE),
            ((0..words.len()).all(adds_nothing), FILLS_TITLE),
            (is_first, FIRST_TITLE),
            (title.is_label, TITLE_IS_LABEL),
            (is_in_compound, IN_COMPOUND),
            (title.is_label && titled.is_some_and(|it| it != member), TITLED_OTHERWISE),
            (!title.is_label && (0..words.len()).any(disowns), DISOWNED_BY_TITLE),
        ];
        let span = title.span.narrow(words.range(own.start).start..words.range(own.end - 1).end);
        found.push(Candidate::new(field.id, Value::Text(name.into()), span, Fact::holding(facts)));
    }
    found
}
