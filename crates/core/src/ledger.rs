//! What models were asked about one document, what they answered and what it cost.

use std::cell::RefCell;
use std::rc::Rc;

use rust_decimal::Decimal;

use crate::artifact::Reason;
use crate::{Context, CostHint, FieldId, Options, Tier, Usage};

/// One call to a model, as an artifact records it for replay.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct ModelCall {
    /// The model's name in the caller's list.
    pub model: String,
    /// The paths of the fields asked for.
    pub fields: Vec<String>,
    /// The SHA-256 of the prompt, in hexadecimal.
    pub prompt_sha256: String,
    /// The reply, as it came.
    pub answer: Option<String>,
    /// Why there is no reply.
    pub error: Option<String>,
    /// Tokens sent.
    pub tokens_in: u32,
    /// Tokens received.
    pub tokens_out: u32,
    /// US dollars.
    pub usd: Decimal,
    /// The paths of the fields whose answers were refused, each with the cause.
    pub rejected: Vec<(String, String)>,
}

/// Why a model gave no value for a field.
#[derive(Clone, Debug)]
pub struct Refusal {
    /// The field.
    pub field: FieldId,
    /// The field's reason, unless the document gave a better one.
    pub reason: Reason,
    /// The cause, for people.
    pub message: String,
}

/// Shared by the executor and the models while one document is read.
#[derive(Debug, Default)]
pub struct Ledger {
    /// What the calls so far have used. The executor keeps it; a model checks its worst case against it.
    pub used: Usage,
    /// The calls made, in order.
    pub calls: Vec<ModelCall>,
    /// Answers that were refused, and calls that were not made, in order.
    pub refusals: Vec<Refusal>,
    /// Whether the batch's allowance has stopped a call that the budget allows.
    pub is_cut_short: bool,
}

impl Ledger {
    /// The bound, in words, that forbids one more call at `cost`. Every call is checked here first.
    pub fn forbids(&mut self, options: &Options, tier: Tier, cost: CostHint) -> Option<String> {
        let with_call = self.used.and_call(tier, cost);
        options.budget.exceeded_by(&with_call).or_else(|| {
            self.is_cut_short |= options.allowance.is_some_and(|allowance| with_call.usd > allowance);
            self.is_cut_short.then(|| "the batch".to_owned())
        })
    }

    /// The ledger of the document that `context` belongs to.
    pub fn of(context: &Context) -> Rc<RefCell<Ledger>> {
        context.memo.get_or_init(RefCell::default)
    }
}
