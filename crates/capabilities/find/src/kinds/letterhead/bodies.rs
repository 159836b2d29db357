//! An `insurer`, a `lab` or a `court` has no label on its own letterhead.

use super::facts::*;
use super::{Letterhead, issuer};
use crate::labels::Search;
use crate::prelude::*;

/// The name that heads the document, if it is that of the field's sort of body, or the field asks for the writer.
pub(super) fn find(search: &Search, field: &Field) -> Option<Candidate> {
    let name = fold_name(&field.name);
    let name =
        Some(name.trim_end_matches(" name")).filter(|_| field.is_string() && field.parent.is_none())?;
    let group = |word: &str| {
        let holding = search.vocabulary.groups(Bodies).filter(|group| group.iter().any(|it| it == word));
        holding.min_by_key(|group| group[0] != word)
    };
    // The `insurance` of `insurance_company` is no body, and shows one as `insurer` does.
    let own = group(last_word(name)).filter(|group| group[0] == last_word(name))?;
    let signs = if name.contains(' ') { group(first_word(name)).unwrap_or_default() } else { own };
    let says_issuer = |text: &str| search.phrases(IssuingWords).is_in(text);
    let is_writer = says_issuer(name) || field.description.as_deref().is_some_and(says_issuer);
    let head = Letterhead::new(search);
    let mut first = issuer::names(&head, field).into_iter().next()?;
    let (text, line) = (fold(first.text()?), search.line_at(first.first_span()?));
    // "Bank statement" and "Home insurance" are titles, while "Tern Bank" and "University of Hull" are not.
    let is_called = text.ends_with(&format!(" {name}")) && count_small_words(first.text()?) == 0
        || text.starts_with(&format!("{name} of "));
    let is_title = !is_called && !first.has(HAS_LEGAL_FORM) && !first.has(NEAREST_OVER_ADDRESS)
        || search.lexicon.labels.of_all(last_word(&text)).is_some_and(|it| it.names_document);
    let mut from_sign = text.split(' ').skip_while(|word| !signs.iter().any(|it| it == word));
    let is_shown = is_called
        || text.contains(' ')
            && from_sign.next().is_some()
            && !from_sign.any(|word| search.vocabulary.has(&[GoBetweens], word) && !name.ends_with(word));
    let is_head = line == head.first_page().start && !is_title && !first.has(OF_OTHER_PARTY);
    first.note([(is_shown, HEADS_AS_THE_BODY)]);
    (is_head && (is_shown || is_writer)).then_some(first)
}
