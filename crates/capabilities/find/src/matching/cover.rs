//! How much of a field some words account for: those of a label, a header, a property or a type.

use super::senses::WordRole;
use crate::prelude::*;

#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Cover {
    /// The bits of the name's words.
    pub named: u8,
    /// Those of them that it has in the name's own spelling.
    pub spelt: u8,
    /// The bits of the words that only say the value's type.
    pub typed: u8,
    pub described: u8,
    pub has_topic: bool,
    pub has_unit: bool,
    pub unexplained: u8,
    /// It ends in a word for another kind of value, or says "previous" or the like.
    pub is_about_other: bool,
}

/// What a word does that is not of the field's name.
#[derive(PartialEq)]
pub(crate) enum Stranger {
    Harmless,
    Unexplained,
    OfOtherThing,
}

impl Cover {
    pub fn with(self, other: Cover) -> Cover {
        Cover {
            named: self.named | other.named,
            spelt: self.spelt | other.spelt,
            typed: self.typed | other.typed,
            described: self.described.saturating_add(other.described),
            has_topic: self.has_topic || other.has_topic,
            has_unit: self.has_unit || other.has_unit,
            unexplained: self.unexplained.saturating_add(other.unexplained),
            is_about_other: self.is_about_other || other.is_about_other,
        }
    }
}

impl Senses {
    /// `judge` gets the index of each word that is not of the name, and whether the description has it.
    pub fn cover(&self, words: &Words, field: FieldId, judge: impl Fn(usize, bool) -> Stranger) -> Cover {
        let (mut cover, mut at) = (Cover::default(), 0);
        while at < words.len() {
            let (end, own) = self.roles_at(words, at, field);
            for role in own.clone() {
                match role {
                    WordRole::Name(bits) => cover.spelt |= bits,
                    WordRole::Like(bits) | WordRole::Short(bits) => cover.named |= bits,
                    WordRole::Filler(bit) => cover.typed |= bit,
                    role => cover.has_unit |= role == WordRole::Unit,
                }
            }
            let role = own.min_by_key(|role| (*role == WordRole::Subject, *role));
            if let None | Some(WordRole::Topic | WordRole::Described) = role {
                let stranger = judge(at, role.is_some());
                cover.described = cover.described.saturating_add(u8::from(role.is_some()));
                cover.has_topic |= role == Some(WordRole::Topic);
                cover.unexplained =
                    cover.unexplained.saturating_add(u8::from(stranger == Stranger::Unexplained));
                cover.is_about_other |= stranger == Stranger::OfOtherThing;
            }
            at = if role.is_some() { end } else { at + 1 };
        }
        Cover { named: cover.named | cover.spelt, ..cover }
    }

    /// As `cover`, whatever else the words say.
    pub fn shared(&self, words: &Words, field: FieldId) -> Cover {
        self.cover(words, field, |_, _| Stranger::Harmless)
    }

    /// The fields that share a word with some words, perhaps more than once.
    pub fn fields_in(&self, words: &Words) -> impl Iterator<Item = FieldId> {
        self.fields_by(words, |_| true)
    }

    /// The same, by only those words whose roles count.
    pub fn fields_by(
        &self,
        words: &Words,
        mut counts: impl FnMut(&[(FieldId, WordRole)]) -> bool,
    ) -> impl Iterator<Item = FieldId> {
        let roles = (0..words.len()).flat_map(|at| self.at(words, at));
        let roles = roles.filter(move |it| counts(it)).flatten();
        roles.filter(|(_, role)| !matches!(role, WordRole::Subject | WordRole::Unit)).map(|(field, _)| *field)
    }
}
