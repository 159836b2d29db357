//! What facts about labels, layout and prose are worth. A candidate needs 100 points to be accepted.

use fieldwright_core::fact::LayoutFact;

pub(super) fn worth(fact: LayoutFact) -> i32 {
    match fact {
        LayoutFact::DeclaredLabel => 160,
    }
}
