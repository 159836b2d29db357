//! Matches a label to a field word by word, where no phrase of the field is printed.
//!
//! A label must be explained: each of its words is a word of the field's name, a synonym of one, or a
//! word of its description. A heading or a column's header may supply the words that the label lacks.

use std::borrow::Cow;
use std::collections::BTreeSet;

use fieldwright_values::{counts_time, is_ordinal_ending};

use super::cover::Stranger;
use crate::prelude::*;

/// In bytes.
pub(crate) const LONGEST_LABEL: usize = 80;
/// A document says what it is within so many lines.
const TOP_LINES: usize = 3;
/// A word of more fields than this, as in `field_1` and `field_2`, counts only so many times.
const CROWD: usize = 64;

impl Matcher<'_> {
    /// The runs of words that share a word with a field.
    pub fn runs_for(&self, field: FieldId) -> impl Iterator<Item = &Caption> {
        let by_word = self.by_word.get_or_init(|| {
            let (mut named, mut met) = (BTreeSet::new(), FxHashMap::default());
            for (index, run) in self.runs().iter().enumerate() {
                let words = Words::of(&with_humps_parted(self.slice(run.span)));
                let counts = |roles: &[_]| {
                    roles.len() <= CROWD
                        || *met.entry(roles.as_ptr()).and_modify(|times| *times += 1).or_insert(1) <= CROWD
                };
                named.extend(self.senses.fields_by(&words, counts).map(|field| (field, index)));
            }
            named
        });
        super::indexes_for(by_word, field).map(|run| &self.runs()[run])
    }

    pub(crate) fn cover(&self, span: Span, field: &Field) -> Cover {
        let (text, head) = (self.slice(span), LabelTarget::from(field).head);
        if text.len() > LONGEST_LABEL {
            return Cover { unexplained: u8::MAX, ..Cover::default() };
        }
        let text = &*with_humps_parted(text);
        let words = Words::of(text);
        let says_type = |it: Head| it == head || it == Head::Identifier && field.kind == FieldType::Integer;
        let (name, clipped) = (self.name_words(field), std::cell::Cell::new(0));
        let cover = self.senses.cover(&words, field.id, |at, is_described| {
            // "Cal. date" and "Ser. no".
            let is_short = words.folded(at).len() > 1 && text[words.range(at).end..].starts_with('.');
            let shortens = |it: &String| {
                is_short && it.starts_with(words.folded(at)) || is_skeleton_of(words.folded(at), it)
            };
            let long = name.words.iter().position(shortens);
            clipped.set(clipped.get() | long.map_or(0, |bit| 1 << bit));
            let glued = at
                .checked_sub(1)
                .filter(|it| words.range(*it).end == words.range(at).start)
                .map(|it| words.folded(it));
            match self.lexicon.labels.word(&words, at) {
                _ if is_described || long.is_some() => Stranger::Harmless,
                // "Profit/(loss)" names what a negative figure is.
                _ if text[..words.range(at).start].ends_with("/(") => Stranger::Harmless,
                // "Q2 revenue" is not `q1_revenue`.
                _ if words.is_number(at) && name.has_number => Stranger::OfOtherThing,
                // Nor is "CO2" `co`, while the "nd" of "2nd" says nothing more.
                _ if words.is_number(at)
                    && glued.is_some_and(|it| it.len() <= 2 && name.words.iter().any(|own| own == it)) =>
                {
                    Stranger::OfOtherThing
                }
                _ if glued.is_some_and(is_all_digits) && is_ordinal_ending(words.folded(at)) => {
                    Stranger::Harmless
                }
                // "Cook time" for `cook_minutes`.
                _ if words.folded(at) == "time" && counts_time(field) => Stranger::Harmless,
                Some(entry) if entry.is_distancing => Stranger::OfOtherThing,
                Some(entry) if entry.is_neutral || entry.head.is_some_and(says_type) => Stranger::Harmless,
                Some(entry) if entry.heads_block && head == Head::Name => Stranger::Harmless,
                Some(entry) if entry.head.is_some() && at + 1 == words.len() => Stranger::OfOtherThing,
                _ if words.folded(at).len() <= 1 || words.is_number(at) => Stranger::Harmless,
                _ if self.reader.currency(&text[words.range(at)]).is_some() => Stranger::Harmless,
                _ => Stranger::Unexplained,
            }
        });
        // "Requests/sec".
        let is_rate = text.contains('/') && !has_digit(text);
        let per = name.bits(|word| is_rate && word == "per");
        // The "No" of "Loan No" may stand for "total" in a count's name, and makes a code of an amount's label.
        let last = words.len().checked_sub(1).and_then(|at| self.lexicon.labels.word(&words, at));
        let is_of_code = field.kind != FieldType::Integer
            && head == Head::Amount
            && words.len() > 1
            && cover.spelt != name.all
            && last.is_some_and(|it| it.head == Some(Head::Identifier));
        let is_about_other = cover.is_about_other || is_of_code;
        Cover { named: (cover.named | clipped.get() | per) & name.all, is_about_other, ..cover }
    }

    /// How surely a cover means the field, with the count of its unexplained words.
    pub(crate) fn loose_fit(&self, cover: Cover, span: Span, field: &Field) -> Option<(Fit, u8)> {
        let name = self.name_words(field);
        if cover.is_about_other || name.all == 0 {
            return None;
        }
        // A telephone number says "phone" itself, so "Office" is all that `office_phone` needs.
        let shown =
            if shows_noun(field) && cover.spelt != 0 && cover.unexplained == 0 { name.noun } else { 0 };
        if cover.named | shown == name.all {
            let may_be_unexplained = if cover.spelt == name.all { 2 } else { 0 };
            return (cover.unexplained <= may_be_unexplained).then_some((Fit::Described, cover.unexplained));
        }
        // "Address" alone is everyone's, while "Deductible" is hardly another field's.
        let is_common =
            || self.lexicon.labels.of_all(self.slice(span)).is_some_and(|it| it.sure_concepts().count() > 0);
        let is_event = field.is_date() || field.kind == FieldType::Boolean;
        let has_implied_noun = name.words.last().is_some_and(|it| self.vocabulary.has(&[ImpliedNouns], it));
        let suffices = match cover.named {
            named if named & name.essential != name.essential => false,
            // "Name" alone is the name of whatever the document is about.
            0 if name.is_subjects && cover.typed != 0 && !field.is_date() => self.lead_of(span).is_empty(),
            0 if field.meaning.concept.is_some() => cover.described >= 2,
            0 => cover.described >= 2 || (cover.has_topic || is_event && cover.described > 0) && !is_common(),
            // "Firmware" is printed for `firmware_version`.
            named if named | name.noun == name.all && cover.spelt == named && has_implied_noun => true,
            named => cover.described > 0 || cover.has_unit || named & name.noun != 0 && !is_common(),
        };
        // Beside "Program services", "Total expenses" are no `program_expenses`. And the "limit" of "Tasks: 17 (limit: 90)" is that of tasks.
        let says_sum = |word: &str| self.vocabulary.has(&[SumWords], &fold(word));
        let is_figures = |run: &Caption| !self.values_after(run, run.value_from, field).is_empty();
        let is_sum = || {
            says_sum(first_word(self.slice(span)))
                && cover.described == 0
                && !name.words.iter().any(|it| says_sum(it))
                && self
                    .runs_for(field.id)
                    .take(CROWD)
                    .any(|it| self.cover(it.span, field).spelt & !name.noun != 0 && is_figures(it))
        };
        let is_remark = || self.lead_of(span).strip_suffix('(').is_some_and(|it| it.contains(':'));
        let is_of_other = || cover.named == name.noun && (is_sum() || is_remark());
        (suffices && cover.unexplained == 0 && !is_of_other()).then_some((Fit::Partial, 0))
    }

    /// As `loose_fit`, for a header. The other columns narrow the choice, so any word of the name will do.
    pub(crate) fn column_fit(&self, cover: Cover, field: &Field) -> Option<(Fit, u8)> {
        let name = self.name_words(field);
        let missing = (name.all & !cover.named).count_ones() as u8;
        let fit = if missing == 0 { Fit::Described } else { Fit::Partial };
        let has_some = field.meaning.concept.is_none() && (cover.named != 0 || cover.has_topic);
        let fits = (missing == 0 || has_some && name.essential & !cover.named == 0) && !cover.is_about_other;
        fits.then_some((fit, cover.unexplained.saturating_add(missing)))
    }

    /// Whether a run is printed for another field, or for another thing that the vocabulary knows.
    pub fn is_anothers(&self, run: &Caption, field: &Field, fit: (Fit, u8)) -> bool {
        let place = |field: &Field| (field.parent, LabelTarget::from(field).head, shows_noun(field));
        let rival =
            |id| Some(self.contract.field(id)).filter(|it| it.id != field.id && place(it) == place(field));
        let is_named = self.closing_term(run).is_some_and(|Term { entry, span, .. }| {
            let is_rivals =
                self.labelled_by(entry, Fit::Described).any(|it| it.field.and_then(rival).is_some());
            let is_known = fit.0 > Fit::Described && entry.is_specific() && field.meaning.concept.is_some();
            *span == run.span && (is_rivals || is_known)
        });
        let (words, own) = (
            Words::of(&with_humps_parted(self.slice(run.span))),
            self.cover(run.span, field).named.count_ones(),
        );
        let fits_better = |other: &Field| {
            let cover = self.cover(run.span, other);
            let has_more = cover.named.count_ones() + u32::from(fit.0 == Fit::Partial) > own;
            self.loose_fit(cover, run.span, other).is_some_and(|it| it < fit || it.0 == fit.0 && has_more)
        };
        is_named || self.senses.fields_in(&words).take(32).filter_map(rival).any(fits_better)
    }

    /// Whether a field is the document's own, as the `meeting_date` of a meeting's minutes is.
    pub fn is_documents_own(&self, field: &Field) -> bool {
        let end = self.document.lines.iter().take(TOP_LINES).next_back().map_or(0, |line| line.span.end);
        let subject = Words::of(first_bytes(self.between(0, end), REACH));
        let is_twin = |other: &&Field| (other.kind, other.meaning.shape) == (field.kind, field.meaning.shape);
        let (name, cover) = (self.name_words(field), self.senses.shared(&subject, field.id));
        field.meaning.concept.is_none()
            && name.essential == 0
            && (cover.spelt == name.all || name.is_subjects && read_alike(&self.all_values(field)))
            && self.contract.planned().filter(is_twin).count() == 1
    }

    /// Whether a number is written with the unit that a field names.
    pub(crate) fn has_unit_of(&self, mention: &Mention, field: &Field) -> bool {
        self.senses.shared(&Words::of(&self.unit_after(mention.span)), field.id).has_unit
    }

    /// Whether two covers make the whole name, and neither does alone.
    pub(crate) fn completes(&self, own: Cover, other: Cover, field: &Field) -> bool {
        let (all, both) = (self.name_words(field).all, own.with(other));
        both.named == all && own.named != all && !both.is_about_other && both.unexplained <= 1
    }
}

/// Whether a word is another with its vowels and perhaps more left out: "stmts", "wght".
fn is_skeleton_of(short: &str, long: &str) -> bool {
    let mut letters = long.bytes();
    short.len() > 2
        && 2 * short.len() >= long.len()
        && short.bytes().next() == long.bytes().next()
        && short.bytes().last() == long.bytes().last()
        && short.bytes().skip(1).all(|it| it.is_ascii_lowercase() && !b"aeiou".contains(&it))
        && short.bytes().all(|own| letters.any(|it| it == own))
}

fn shows_noun(field: &Field) -> bool {
    field.meaning.shape.is_some_and(Shape::is_contact)
}

/// A program's "StartTime" as two words.
fn with_humps_parted(text: &str) -> Cow<'_, str> {
    let has_humps =
        text.as_bytes().windows(3).any(|it| matches!(it, [b'a'..=b'z', b'a'..=b'z', b'A'..=b'Z']));
    if has_humps { fold_name(text).into() } else { text.into() }
}
