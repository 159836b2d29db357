//! Facts about sentences.

/// Something that is true of a candidate found in running text.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum ProseFact {
    /// The text defines the field's name as this value: `3 May 2026 (the "Closing Date")`.
    DefinedAs,
    /// A phrase that announces the field leads up to it.
    AfterCue,
    /// The field's words lead up to it, with only linking words between: "a deposit of $500".
    AfterItsWords,
    /// The field's words follow it: "30 days' notice".
    BeforeItsWords,
    /// The field's words are the subject or the verb of its clause.
    InClauseOfItsWords,
    /// It is the only value of its type in the sentence after a heading that names the field.
    OnlyValueUnderHeading,
    /// The sentence that opens an agreement states it.
    InOpening,
    /// The first sentences of an agreement introduce it, without saying who agrees with whom.
    Introduced,
    /// The clause that says when an agreement was signed states it.
    InClosing,
    /// It stands beside a signature.
    BesideSignature,
    /// It is the date at the head of an agreement in the form of a letter.
    DateOfLetter,
    /// The sentence says that its law governs.
    GovernsByLaw,
    /// The sentence says that its courts decide.
    SeatOfCourts,
    /// The sentence says that the agreement lasts this long.
    LifeOfAgreement,
    /// The sentence says that the agreement's obligations last this long.
    LifeOfObligations,
    /// The heading of its clause names the field too.
    UnderItsHeading,
    /// The text has only some of the words of the field's name.
    PartOfName,
    /// It holds only under a condition.
    Conditional,
    /// The sentence is about another instrument, or counts from a later event.
    AboutSomethingElse,
    /// Its sentence makes it a former value, a supposed one, another party's or one for another purpose.
    OfAnotherMatter,
    /// It stands after the signatures.
    InAttachment,
    /// Little of the document is running text.
    AmongForms,
}
