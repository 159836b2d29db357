//! Finds where sentences end.

use super::Prose;
use crate::layout::is_running;
use crate::prelude::*;

/// Text with no punctuation is cut here, which bounds the work on any one sentence.
const LONGEST_SENTENCE: usize = 300;
const LONGEST_HEADING: usize = 7;

/// A sentence, or a heading or a line of a form that stands between sentences.
pub struct Sentence {
    pub words: Range<usize>,
    pub is_running: bool,
}

impl Sentence {
    pub fn is_heading(&self) -> bool {
        !self.is_running && self.words.len() <= LONGEST_HEADING
    }
}

/// `breaks` are the offsets of the lines that go on with no sentence.
pub fn split(prose: &Prose, breaks: &[usize]) -> Vec<Sentence> {
    let mut sentences = Vec::new();
    let mut breaks = breaks.iter().map(|offset| prose.words.index_from(*offset)).peekable();
    let mut start = 0;
    for at in 1..=prose.len() {
        while breaks.next_if(|next| *next < at).is_some() {}
        let is_forced = at == prose.len() || breaks.peek() == Some(&at) || at - start >= LONGEST_SENTENCE;
        if is_forced || ends_before(prose, start, at) {
            let bytes = prose.bytes(&(start..at));
            let text =
                &prose.text[bytes.start..bytes.end + prose.gap(at).find('.').map_or(0, |point| point + 1)];
            sentences.push(Sentence { words: start..at, is_running: is_running(text) });
            start = at;
        }
    }
    sentences
}

fn ends_before(prose: &Prose, start: usize, at: usize) -> bool {
    let gap = prose.gap(at);
    if gap.len() < 2 {
        return false;
    }
    if gap.starts_with(": ") {
        return at - start <= 3 && prose.is_capitalised(start) && prose.is_capitalised(at);
    }
    let Some((_, after)) = gap.rsplit_once(['.', '!', '?']) else { return false };
    if !after.contains(' ') || after.contains([',', ';']) {
        return false;
    }
    let previous = prose.word(at - 1);
    if prose.is(at - 1, LegalForms) && prose.is(at - 1, DottedWords) && !after.contains('(') {
        let is_worded = prose.is_capitalised(at) && prose.word(at).ends_with(char::is_lowercase);
        return is_worded && !prose.is(at, LegalForms | BusinessWords | AndWords);
    }
    let is_initial = previous.chars().count() == 1 && has_letter(previous);
    if prose.is(at - 1, DottedWords) || is_initial {
        return false;
    }
    if after.contains('(') {
        let is_counter = prose.word(at).len() <= 3 && prose.gap(at + 1).starts_with(')');
        return is_counter && !prose.is(at - 1, LegalForms);
    }
    let is_ordinal = prose.is_number(at - 1) && previous.len() <= 2 && prose.is(at, OrdinalNouns);
    !is_ordinal && !opens_lower(prose.word(at))
}
