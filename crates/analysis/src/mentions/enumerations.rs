//! The items that one text lists.

use super::{LONGEST_NAME, Mentions, is_title_after_name};
use crate::prelude::*;

impl Mentions<'_> {
    /// Splits at the separator, and then before the last items: "Ada Quill and Bo Marsh", "oak, ash and elm".
    pub fn items_in(&self, span: Span) -> Vec<Span> {
        let (text, mut items) = (self.slice(span), Vec::<Span>::new());
        // A program lists its names with only spaces between them: "a.txt b.txt README".
        let is_technical = |word: &&str| {
            word.trim_end_matches('.').contains(['_', '.', '/', '@']) && count_letters(word) > 2
        };
        let is_spaced = 2 * text.split(' ').filter(is_technical).count() > count_words(text);
        let separator = if is_spaced && !text.contains([',', ';', '(']) { ' ' } else { list_separator(text) };
        for item in list_items(text, separator).map(|item| span.narrow(item)) {
            // "Jr.", "PhD", "Inc." and "R. K." belong to the name before their comma.
            let word = first_word(self.slice(item));
            let is_initial = matches!(word.as_bytes(), [b'A'..=b'Z', b'.', ..] if self.slice(item).ends_with('.') && item.len() <= 8);
            let is_ending = self.phrases(LegalForms).is_all_of(self.slice(item))
                && items.last().is_some_and(|it| opens_upper(self.slice(*it)))
                && !in_capitals(word)
                || is_title_after_name(self.vocabulary, word);
            match items.last_mut().filter(|_| separator == ',' && (is_initial || is_ending)) {
                Some(name) => name.end = item.end,
                None => items.push(item),
            }
        }
        let Some(mut last) = items.pop() else { return items };
        let is_and = |word: &str| self.is_and(word.trim_matches(['…', '.']));
        let words = Vec::from_iter(
            list_items(&self.slice(last).replace('\n', " "), ' ').map(|word| last.narrow(word)),
        );
        let has_and = |item: &Span| self.slice(*item).split(' ').any(is_and);
        let longest = items.iter().map(|item| count_words(self.slice(*item))).max().unwrap_or(0);
        let and = words.iter().position(|word| is_and(self.slice(*word))).filter(|at| at + 1 < words.len());
        let lacks_and = separator == ',' && longest > 0 && !items.iter().any(has_and);
        if let Some(at) = and.filter(|at| *at == 0 || lacks_and && *at <= longest + 1) {
            items.extend(words[..at].last().map(|word| last.through(*word)));
            last.start = words[at + 1].start;
        }
        while let Some((name, rest)) = self.split_names(last) {
            items.push(name);
            last = rest;
        }
        // A short word's full stop may be its own: "Ltd."
        let ends_sentence = self.slice(last).rsplit([' ', '.']).nth(1).is_some_and(|word| word.len() > 4);
        items.push(if ends_sentence { self.trimmed(last, ".") } else { last });
        items
    }

    /// The host that opens an item, before its address or a remark in brackets: "ns1.tern.example (192.0.2.1)".
    pub fn host_in(&self, item: Span) -> Option<Span> {
        let (word, rest) = self.slice(item).split_once(' ').unwrap_or((self.slice(item), ""));
        let host = word.trim_end_matches('.');
        let is_remark =
            rest.starts_with(['(', '[']) || rest.contains('.') && !has_letter(rest) || rest.is_empty();
        (host.contains('.') && is_remark).then(|| item.head(host.len()))
    }

    /// The first name and the rest of "Ada Quill & Jan van Dam". "Quill & Marsh" is one name.
    pub fn split_names(&self, span: Span) -> Option<(Span, Span)> {
        let text = self.slice(span);
        let is_name = |text: &str| opens_upper(text) && text.split(' ').skip(1).any(opens_upper);
        text.match_indices(' ').take(LONGEST_NAME).find_map(|(at, _)| {
            let (joint, rest) = text[at + 1..].split_once(' ')?;
            let is_pair = (joint == "&" || self.is_and(joint)) && is_name(&text[..at]) && is_name(rest);
            is_pair.then_some((span.head(at), span.tail(rest.len())))
        })
    }
}
