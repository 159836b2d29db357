//! Facts about how a candidate was found. The reconciler alone knows what each is worth.

mod layout;
mod markup;
mod prose;

pub use layout::LayoutFact;
pub use markup::MarkupFact;
pub use prose::ProseFact;

/// Something that is true of a candidate.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[non_exhaustive]
pub enum Fact {
    /// The caller gave it.
    Known,
    /// The field's own rule found it: a regex, selector, path, record or the caller's capability.
    OwnRule,
    /// A lookup table's row gave it.
    LookedUp,
    /// A formula gave it.
    Computed,
    /// A grammar accounts for every word of the phrase that states it.
    WholePhrase,
    /// A model gave it, and it stands in the document.
    ModelGrounded,
    /// A model judged it, and the document cannot confirm it.
    ModelJudged,
    /// Its check digits are right.
    ChecksumHolds,
    /// Its check digits are wrong.
    ChecksumFails,
    /// About labels and layout.
    Layout(LayoutFact),
    /// About keys, markup and styling.
    Markup(MarkupFact),
    /// About sentences.
    Prose(ProseFact),
}

impl From<LayoutFact> for Fact {
    fn from(fact: LayoutFact) -> Self {
        Fact::Layout(fact)
    }
}

impl From<MarkupFact> for Fact {
    fn from(fact: MarkupFact) -> Self {
        Fact::Markup(fact)
    }
}

impl From<ProseFact> for Fact {
    fn from(fact: ProseFact) -> Self {
        Fact::Prose(fact)
    }
}
