//! What facts about keys, markup and styling are worth. A candidate needs 100 points to be accepted.

use fieldwright_core::fact::MarkupFact;

pub(super) fn worth(fact: MarkupFact) -> i32 {
    match fact {
        MarkupFact::ExactKey => 200,
        MarkupFact::StruckOut => -100,
        MarkupFact::OutsideMainContent => -70,
    }
}
