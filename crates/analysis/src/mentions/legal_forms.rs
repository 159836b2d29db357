//! Tells a legal form from other words that are spelt like one, in a line and in a sentence alike.

use std::ops::Range;

/// Whether a stretch that spells a legal form stands as one: "Tern Ltd" and "Aldermere Bank plc", but not the
/// "co" of "co-owner", or the "limited" of "is limited to".
pub(super) fn stands_as_legal_form(text: &str, form: Range<usize>) -> bool {
    let (lead, written, rest) = (&text[..form.start], &text[form.clone()], &text[form.end..]);
    let is_apart =
        (lead.is_empty() || lead.ends_with([' ', ',', ')', '.', '&'])) && !rest.starts_with(['-', '/', '@']);
    let follows_name =
        lead.trim_end().rsplit(' ').next().is_some_and(|it| it.starts_with(char::is_uppercase));
    let ends_phrase = !rest.trim_start().starts_with(char::is_alphabetic) || written.len() == 3;
    let is_marked = written.contains(char::is_uppercase) || written.contains('.');
    is_apart && (is_marked || follows_name && ends_phrase && written.len() > 2)
}
