//! Matches a label to a field word by word, where no phrase of the field is printed.
//!
//! A label must be explained: each of its words is a word of the field's name, a synonym of one, or a
//! word of its description. A heading or a column's header may supply the words that the label lacks.

use fieldwright_analysis::captions::{Caption, Head};
use fieldwright_analysis::layout::has_digit;
use fieldwright_core::vocabulary::{Fit, Shape};
use fieldwright_core::words::Words;
use fieldwright_core::{Field, FieldId, FieldType, Span};

use super::Matcher;
use super::phrases::LabelTarget;
use super::senses::{SHORT_FORM, WordRole};

/// How much of a field a stretch of text accounts for.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Cover {
    /// The bits of the name's words.
    pub named: u8,
    /// Those of them that it has in the name's own spelling.
    spelt: u8,
    pub described: u8,
    has_topic: bool,
    pub has_unit: bool,
    pub unexplained: u8,
    /// It ends in a word for another kind of value, or says "previous" or the like.
    pub is_about_other: bool,
}

impl Cover {
    pub fn with(self, other: Cover) -> Cover {
        Cover {
            named: self.named | other.named,
            spelt: self.spelt | other.spelt,
            described: self.described + other.described,
            has_topic: self.has_topic || other.has_topic,
            has_unit: self.has_unit || other.has_unit,
            unexplained: self.unexplained.saturating_add(other.unexplained),
            is_about_other: self.is_about_other || other.is_about_other,
        }
    }
}

impl Matcher<'_> {
    /// The runs of words that share a word with a field.
    pub fn runs_for(&self, field: FieldId) -> impl Iterator<Item = &Caption> {
        let named = self.runs_by_field();
        let from = named.partition_point(|(id, _)| *id < field);
        named[from..]
            .iter()
            .take_while(move |(id, _)| *id == field)
            .map(|(_, run)| &self.runs()[*run as usize])
    }

    fn runs_by_field(&self) -> &[(FieldId, u32)] {
        self.by_word.get_or_init(|| {
            let (mut words, mut named) = (Words::default(), Vec::new());
            for (index, run) in self.runs().iter().enumerate() {
                words.clear();
                words.append(self.slice(run.span), 0);
                let roles =
                    (0..words.len()).filter_map(|at| self.senses.at(&words, at)).flat_map(|(_, roles)| roles);
                named.extend(
                    roles.filter(|(_, role)| *role < WordRole::Unit).map(|(field, _)| (*field, index as u32)),
                );
            }
            named.sort_unstable();
            named.dedup();
            named
        })
    }

    pub fn cover(&self, span: Span, field: &Field) -> Cover {
        let text = self.slice(span);
        let (mut cover, head) = (Cover::default(), LabelTarget::field(field).head);
        if text.len() > 80 {
            return Cover { unexplained: u8::MAX, ..cover };
        }
        let words = Words::of(text);
        let mut at = 0;
        while at < words.len() {
            let (end, roles) = self.senses.at(&words, at).unwrap_or((at + 1, &[]));
            let is_short = words.folded(at).len() <= *SHORT_FORM.end();
            let own = || {
                roles
                    .iter()
                    .filter(|(id, role)| *id == field.id && (is_short || !matches!(role, WordRole::Short(_))))
                    .map(|(_, role)| *role)
            };
            cover.has_unit |= own().any(|role| role == WordRole::Unit);
            for role in own() {
                if let WordRole::Name(bits) | WordRole::Like(bits) | WordRole::Short(bits) = role {
                    cover.named |= bits;
                    cover.spelt |= if role == WordRole::Name(bits) { bits } else { 0 };
                }
            }
            let entry = self.lexicon.labels.exact(&words, at..at + 1);
            let word = words.folded(at);
            let is_noise = || {
                word.len() <= 1 || has_digit(word) || self.reader.currency(&text[words.range(at)]).is_some()
            };
            match (own().min(), entry) {
                (
                    Some(
                        WordRole::Name(_)
                        | WordRole::Like(_)
                        | WordRole::Short(_)
                        | WordRole::Unit
                        | WordRole::Filler(_),
                    ),
                    _,
                ) => {}
                (Some(role), _) => {
                    (cover.described, cover.has_topic) =
                        (cover.described + 1, cover.has_topic || role == WordRole::Topic)
                }
                // "Q2 revenue" is not `q1_revenue`.
                (None, _) if words.is_number(at) && self.name_words(field).has_number => {
                    cover.is_about_other = true
                }
                (None, Some(entry)) if entry.is_distancing => cover.is_about_other = true,
                (None, Some(entry))
                    if entry.is_neutral
                        || entry.head == Some(head)
                        || entry.heads_block && head == Head::Name => {}
                (None, Some(entry))
                    if entry.head == Some(Head::Identifier) && field.kind == FieldType::Integer => {}
                (None, Some(entry)) if entry.head.is_some() && end == words.len() => {
                    cover.is_about_other = true
                }
                (None, _) => cover.unexplained += u8::from(!is_noise()),
            }
            at = if own().next().is_some() { end } else { at + 1 };
        }
        cover
    }

    /// How surely a cover means the field, with the count of its unexplained words.
    pub fn loose_fit(&self, cover: Cover, span: Span, field: &Field) -> Option<(Fit, u8)> {
        let name = self.name_words(field);
        if cover.is_about_other || name.all == 0 {
            return None;
        }
        // A telephone number says "phone" itself, so "Office" is all that `office_phone` needs.
        let shows_noun =
            matches!(field.meaning.shape, Some(Shape::Phone | Shape::Email | Shape::Url)) && cover.spelt != 0;
        if cover.named == name.all
            || shows_noun && cover.named | name.noun == name.all && cover.unexplained == 0
        {
            return (cover.unexplained <= 2 * u8::from(cover.spelt == name.all))
                .then_some((Fit::Described, cover.unexplained));
        }
        // "Address" alone is everyone's, while "Deductible" is hardly another field's.
        let is_common = || {
            let words = Words::of(self.slice(span));
            self.lexicon
                .labels
                .exact(&words, 0..words.len())
                .is_some_and(|entry| entry.concepts.iter().any(|(_, fit)| *fit < Fit::Vague))
        };
        let is_event = matches!(field.kind, FieldType::Date | FieldType::DateTime | FieldType::Boolean);
        let suffices = match cover.named {
            0 if name.essential != 0 => false,
            0 if field.meaning.concept.is_some() => cover.described >= 2,
            0 => cover.described >= 2 || (cover.has_topic || is_event && cover.described > 0) && !is_common(),
            named => {
                named & name.essential == name.essential
                    && (cover.described > 0 || named & name.noun != 0 && !is_common())
            }
        };
        (suffices && cover.unexplained == 0).then_some((Fit::Partial, 0))
    }

    /// As `loose_fit`, for a header. The other columns narrow the choice, so any word of the name will do.
    pub fn column_fit(&self, cover: Cover, field: &Field) -> Option<(Fit, u8)> {
        let name = self.name_words(field);
        let missing = (name.all & !cover.named).count_ones() as u8;
        let fit = if missing == 0 { Fit::Described } else { Fit::Partial };
        let fits = (missing == 0 || field.meaning.concept.is_none() && (cover.named != 0 || cover.has_topic))
            && cover.named & name.essential == name.essential
            && !cover.is_about_other;
        fits.then_some((fit, cover.unexplained.saturating_add(missing)))
    }

    /// Whether a run is printed for another field, or for another thing that the vocabulary knows.
    pub fn is_anothers(&self, run: &Caption, field: &Field, fit: (Fit, u8)) -> bool {
        let is_rival = |other: &Field| {
            other.id != field.id
                && other.parent == field.parent
                && LabelTarget::field(other).head == LabelTarget::field(field).head
        };
        let whole = self.terms_of(run).iter().find(|term| term.span == run.span).map(|term| term.entry);
        let is_named = whole.is_some_and(|entry| {
            entry
                .fields
                .iter()
                .any(|(other, fit, _)| *fit <= Fit::Described && is_rival(self.contract.field(*other)))
                || fit.0 > Fit::Described
                    && entry.concepts.iter().any(|(_, fit)| *fit == Fit::Specific)
                    && field.meaning.concept.is_some()
        });
        let words = Words::of(self.slice(run.span));
        let mentioned =
            (0..words.len()).filter_map(|at| self.senses.at(&words, at)).flat_map(|(_, roles)| roles);
        let mut rivals =
            mentioned.take(32).map(|(other, _)| self.contract.field(*other)).filter(|other| is_rival(other));
        let own = self.cover(run.span, field).named.count_ones();
        is_named
            || rivals.any(|other| {
                let cover = self.cover(run.span, other);
                let is_better = |theirs: (Fit, u8)| {
                    theirs < fit
                        || theirs.0 == fit.0
                            && cover.named.count_ones() + u32::from(fit.0 == Fit::Partial) > own
                };
                self.loose_fit(cover, run.span, other).is_some_and(is_better)
            })
    }

    /// Whether two covers make the whole name, and neither does alone.
    pub fn completes(&self, own: Cover, other: Cover, field: &Field) -> bool {
        let (all, both) = (self.name_words(field).all, own.with(other));
        both.named == all && own.named != all && !both.is_about_other && both.unexplained <= 1
    }
}
