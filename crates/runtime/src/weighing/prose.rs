//! What facts about sentences are worth. A candidate needs 100 points to be accepted.

use fieldwright_core::fact::ProseFact;

pub(super) fn worth(fact: ProseFact) -> i32 {
    match fact {
        ProseFact::AfterCue => 110,
    }
}
