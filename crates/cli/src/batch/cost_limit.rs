//! Keeps a run within `--max-total-cost`, and stops it at the same document for any `--jobs`.
//!
//! A document whose `--max-cost` can be set aside runs freely. Any other first runs with nothing to
//! spend, and if that cuts it short, again in its turn with all that is left.

use std::sync::{Mutex, MutexGuard, PoisonError};

use fieldwright::{Artifact, Decimal};

pub struct CostLimit {
    total: Option<Decimal>,
    state: Mutex<State>,
}

#[derive(Default)]
struct State {
    spent: Decimal,
    set_aside: Decimal,
    /// What to set aside for a document. Once one goes without, so do all after it: else a later
    /// document could hold what an earlier one needs.
    share: Option<Decimal>,
}

/// What a document may spend before its turn.
#[derive(Clone, Copy)]
pub struct Share {
    pub allowance: Option<Decimal>,
    set_aside: Decimal,
}

impl CostLimit {
    pub fn new(total: Option<Decimal>, for_each: Option<Decimal>) -> Self {
        Self { total, state: Mutex::new(State { share: for_each, ..State::default() }) }
    }

    /// Must be called in input order.
    pub fn share(&self) -> Share {
        let Some(total) = self.total else { return Share { allowance: None, set_aside: Decimal::ZERO } };
        let mut state = self.state();
        let free = total - state.spent - state.set_aside;
        state.share = state.share.filter(|share| *share <= free);
        let set_aside = state.share.unwrap_or_default();
        state.set_aside += set_aside;
        Share { allowance: state.share.is_none().then_some(Decimal::ZERO), set_aside }
    }

    /// Gives what the artifact cost.
    pub fn pay(&self, share: Share, artifact: &Artifact) -> Decimal {
        let cost = artifact.calls.iter().fold(Decimal::ZERO, |sum, call| sum.saturating_add(call.usd));
        let mut state = self.state();
        state.set_aside -= share.set_aside;
        state.spent = state.spent.saturating_add(cost);
        cost
    }

    /// The share of the document whose turn it is.
    pub fn all_that_is_left(&self) -> Share {
        Share { allowance: self.total.map(|total| total - self.spent()), set_aside: Decimal::ZERO }
    }

    pub fn spent(&self) -> Decimal {
        self.state().spent.normalize()
    }

    fn state(&self) -> MutexGuard<'_, State> {
        self.state.lock().unwrap_or_else(PoisonError::into_inner)
    }
}
