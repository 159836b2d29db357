//! What facts about sentences are worth. A candidate needs 100 points to be accepted.

use fieldwright_core::fact::ProseFact;

pub(super) fn worth(fact: ProseFact) -> i32 {
    match fact {
        ProseFact::DefinedAs => 170,
        ProseFact::GovernsByLaw => 160,
        ProseFact::InOpening => 135,
        ProseFact::LifeOfAgreement | ProseFact::AfterCue | ProseFact::AfterItsWords => 125,
        ProseFact::InClosing => 118,
        ProseFact::BeforeItsWords => 115,
        ProseFact::Introduced | ProseFact::LifeOfObligations => 105,
        ProseFact::InClauseOfItsWords => 104,
        ProseFact::OnlyValueUnderHeading | ProseFact::BesideSignature => 100,
        ProseFact::DateOfLetter => 85,
        ProseFact::SeatOfCourts => 70,
        ProseFact::UnderItsHeading => 15,
        ProseFact::Conditional => -20,
        ProseFact::AmongForms => -25,
        ProseFact::InAttachment => -30,
        // Enough to keep it from supporting what another capability proposes.
        ProseFact::PartOfName | ProseFact::AboutSomethingElse | ProseFact::OfAnotherMatter => -100,
    }
}
