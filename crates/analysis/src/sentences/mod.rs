//! A document as one line of words, each with the parts that it can play. Positions are word indexes.

mod boundaries;
mod classes;
mod definitions;
mod passages;

use std::cell::OnceCell;

use crate::captions::Captions;
use crate::layout::Layout;
use crate::prelude::*;
use classes::{Tagged, tagged};

pub use boundaries::Sentence;
pub use classes::{FUNCTION, regions};
pub use definitions::{Definition, QUOTES, bracket_end, quoted};
pub use passages::{Share, continued_lines, share};

/// How many sentences above its text a heading may stand.
const HEADING_REACH: usize = 3;

pub struct Prose<'a> {
    pub layout: Layout<'a>,
    pub contract: &'a Contract,
    pub reader: Reader<'a>,

    pub words: Words,
    pub sentences: Vec<Sentence>,
    pub definitions: Vec<Definition>,
    /// The cells joined by single spaces, so that a value may wrap.
    pub text: String,
    /// Where each cell starts in `text`, and in the document.
    origins: Vec<(u32, u32)>,
    /// For each word, the lists of the phrases that cover it.
    tags: Vec<Classes>,
    /// All that stands in quotation marks, squeezed.
    terms: OnceCell<FxHashSet<String>>,
}

/// A value, and the words that state it.
#[derive(Clone)]
pub struct Stated {
    pub words: Range<usize>,
    pub bytes: Range<usize>,
    pub reading: Reading,
}

impl<'a> Prose<'a> {
    pub fn of(document: &'a Document, context: &Context<'a>) -> Self {
        Self::of_pieces(document, context, passages::pieces(&Captions::of(document, context)))
    }

    /// One stretch of a line on its own.
    pub fn of_stretch(document: &'a Document, context: &Context<'a>, span: Span) -> Self {
        Self::of_pieces(document, context, vec![passages::Stretch { span, continues: false }])
    }

    fn of_pieces(document: &'a Document, context: &Context<'a>, pieces: Vec<passages::Stretch>) -> Self {
        let (contract, reader) = (context.contract, Reader::new(document, context));
        let mut text = String::with_capacity(pieces.iter().map(|piece| piece.span.len() + 1).sum());
        let (mut origins, mut breaks) = (Vec::new(), Vec::new());
        for piece in pieces {
            breaks.extend((!piece.continues).then_some(text.len()));
            origins.push((text.len() as u32, piece.span.start));
            text.extend([document.slice(piece.span), " "]);
        }
        let words = Words::of(&text);
        let (layout, (sentences, definitions, tags, terms)) = (Layout::of(document), Default::default());
        let mut prose =
            Self { layout, contract, reader, words, sentences, definitions, text, origins, tags, terms };
        prose.tags = prose.tag_words();
        prose.sentences = boundaries::split(&prose, &breaks);
        prose.definitions = definitions::find(&prose);
        prose
    }

    fn tag_words(&self) -> Vec<Classes> {
        let (mut tags, phrases) = (vec![Classes::default(); self.len()], tagged(self.contract));
        for at in 0..self.len() {
            for (end, found) in self.phrases_at(phrases, at) {
                tags[at..end].iter_mut().for_each(|tags| *tags = *tags | found);
            }
        }
        tags
    }

    fn phrases_at(&self, phrases: &PhraseMap<Tagged>, at: usize) -> impl Iterator<Item = (usize, Classes)> {
        phrases.prefixes(&self.words, at..self.len()).map(move |(end, entry)| {
            let is_one_word = (at + 1..end).all(|inner| self.gap(inner) != " ");
            let tags = if is_one_word { entry.as_one_word | entry.as_words } else { entry.as_words };
            // Only an accent tells "is" from "and" in Italian and Portuguese.
            match (tags.meets(AndWords) && tags.meets(Copulas), self.word(at).is_ascii()) {
                (true, true) => (end, AndWords.into()),
                (true, false) => (end, Copulas.into()),
                _ => (end, tags),
            }
        })
    }

    #[allow(clippy::len_without_is_empty, reason = "no caller asks")]
    pub fn len(&self) -> usize {
        self.words.len()
    }

    /// A word as written; nothing past the last.
    pub fn word(&self, at: usize) -> &str {
        if at < self.len() { &self.text[self.words.range(at)] } else { "" }
    }

    /// What stands between a word and the one before it.
    pub fn gap(&self, at: usize) -> &str {
        let start = if at == 0 { 0 } else { self.words.range(at.min(self.len()) - 1).end };
        &self.text[start..if at < self.len() { self.words.range(at).start } else { self.text.len() }]
    }

    pub fn is(&self, at: usize, tags: impl Into<Classes> + Copy) -> bool {
        self.tags.get(at).is_some_and(|own| own.meets(tags))
    }

    pub fn follows(&self, at: usize, tags: impl Into<Classes> + Copy) -> bool {
        at > 0 && self.is(at - 1, tags)
    }

    pub fn first(&self, mut within: Range<usize>, tags: impl Into<Classes> + Copy) -> Option<usize> {
        within.find(|at| self.is(*at, tags))
    }

    pub fn has(&self, within: Range<usize>, tags: impl Into<Classes> + Copy) -> bool {
        self.first(within, tags).is_some()
    }

    /// Whether one of so many words before a word is of some classes.
    pub fn has_before(&self, at: usize, count: usize, tags: impl Into<Classes> + Copy) -> bool {
        self.has(at.saturating_sub(count)..at, tags)
    }

    /// The end of the longest phrase of these lists that starts at a word.
    pub fn phrase_end(&self, at: usize, tags: impl Into<Classes> + Copy) -> Option<usize> {
        let phrases = self.is(at, tags).then(|| self.phrases_at(tagged(self.contract), at))?;
        phrases.filter(|(_, found)| found.meets(tags)).last().map(|(end, _)| end)
    }

    /// Whether a word's clause opens with "if": "If we do not hear by 4 March" sets no day for what follows.
    pub fn is_supposed(&self, at: usize) -> bool {
        let goes_on = |at: &usize| !self.gap(at + 1).contains([',', ';', ')']);
        (self.sentence_of(at).start..at).rev().take_while(goes_on).any(|at| self.is(at, SupposingWords))
    }

    pub fn is_capitalised(&self, at: usize) -> bool {
        opens_upper(self.word(at))
    }

    pub fn is_number(&self, at: usize) -> bool {
        self.word(at).starts_with(is_digit)
    }

    pub fn sentence_index(&self, at: usize) -> usize {
        self.sentences.partition_point(|sentence| sentence.words.end <= at)
    }

    /// The words of the sentence that holds a word.
    pub fn sentence_of(&self, at: usize) -> Range<usize> {
        self.sentences.get(self.sentence_index(at)).map_or(at..at, |sentence| sentence.words.clone())
    }

    /// The words of the heading directly before a sentence.
    pub fn heading_of(&self, index: usize) -> Option<Range<usize>> {
        let mut before = self.sentences[index.saturating_sub(HEADING_REACH)..index].iter();
        let nearest = before.rfind(|sentence| sentence.words.clone().any(|at| self.word(at).len() > 2))?;
        // "Premium: $395" has its own value, and heads nothing.
        let is_value = |at: usize| self.gap(at).contains(':') && self.is_number(at);
        (nearest.is_heading() && !nearest.words.clone().skip(1).any(is_value)).then(|| nearest.words.clone())
    }

    /// Whether some words stand in quotation marks anywhere, as a defined term does.
    pub fn is_term(&self, words: &Range<usize>) -> bool {
        let key = |words: &Range<usize>| squeeze(&self.text[self.bytes(words)]);
        let all = || (0..self.len()).filter_map(|at| quoted(self, at)).map(|words| key(&words)).collect();
        self.terms.get_or_init(all).contains(&key(words))
    }

    /// From the first word's start to the last word's end.
    pub fn bytes(&self, words: &Range<usize>) -> Range<usize> {
        self.words.range(words.start).start..self.words.range(words.end - 1).end
    }

    /// As [`Self::bytes`], with the signs on either side, such as a currency's.
    pub fn bytes_with_signs(&self, words: &Range<usize>) -> Range<usize> {
        let bytes = self.bytes(words);
        bytes.start - last_word(self.gap(words.start)).len()..bytes.end + self.gap(words.end).len()
    }

    /// Every value of a field's type among some words.
    pub fn values(&self, within: &Range<usize>, field: &Field) -> Vec<Stated> {
        if within.is_empty() {
            return Vec::new();
        }
        let bytes = self.bytes_with_signs(within);
        let found = self.reader.find(&self.text[bytes.clone()], field).into_iter();
        let stated = found.map(|found| {
            let place = bytes.start + found.range.start..bytes.start + found.range.end;
            // In a sentence, brackets round an amount restate it and do not make it negative.
            match self.text[place.clone()].strip_prefix('(').and_then(|rest| rest.strip_suffix(')')) {
                Some(inner) => self.stated(place.start + 1..place.end - 1, self.reader.read(inner, field)),
                None => self.stated(place, found.reading),
            }
        });
        stated.filter(|stated| !stated.words.is_empty()).collect()
    }

    pub fn stated(&self, bytes: Range<usize>, reading: Reading) -> Stated {
        let words = self.words.index_from(bytes.start)..self.words.index_from(bytes.end);
        Stated { words, bytes, reading }
    }

    pub fn propose(&self, field: FieldId, stated: Stated, facts: Vec<Fact>) -> Candidate {
        Candidate::new(field, stated.reading, self.span(&stated.bytes), facts)
    }

    /// Some bytes as a value of text.
    pub fn as_text(&self, bytes: Range<usize>) -> Stated {
        self.stated(bytes.clone(), Value::Text(self.text[bytes].to_owned()).into())
    }

    /// The first word of a span of the document's text.
    pub fn word_at(&self, span: Span) -> usize {
        let (here, there) = self.origins[self.origins.partition_point(|(_, there)| *there <= span.start) - 1];
        self.words.index_from((here + (span.start - there)) as usize)
    }

    /// Where bytes of this text stand in the document's.
    pub fn span(&self, bytes: &Range<usize>) -> Span {
        let origin = |at: usize| self.origins[self.origins.partition_point(|it| it.0 as usize <= at) - 1];
        let place = |at: usize| origin(at).1 as usize + at - origin(at).0 as usize;
        Span::new(place(bytes.start), place(bytes.end - 1) + 1)
    }
}
