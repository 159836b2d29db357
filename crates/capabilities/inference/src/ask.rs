//! One call to one model, within the budget, recorded in the ledger.

use fieldwright_core::artifact::Reason;
use fieldwright_core::ledger::{Ledger, ModelCall, Refusal};
use fieldwright_core::{
    Capability, CapabilityResult, Context, CostHint, Diagnostic, Document, Field, FieldId, Json, Prepared,
    hash,
};
use fieldwright_validation::Validator;
use fieldwright_values::Reader;

use crate::grounding::Grounding;
use crate::{Model, Request, prompt};

pub(crate) struct Asker {
    pub(crate) model: Model,
    pub(crate) validator: Validator,
}

impl Prepared for Asker {
    fn run(&self, fields: &[FieldId], document: &Document, context: &Context) -> CapabilityResult {
        let (name, contract, ledger) = (&self.model.spec().id, context.contract, Ledger::of(context));
        let mut ledger = ledger.borrow_mut();
        let fields: Vec<&Field> = fields.iter().map(|id| contract.field(*id)).collect();
        let refusal = |field: &Field, reason, message: String| Refusal { field: field.id, reason, message };
        let request = prompt::request(contract, &fields, document, &ledger.calls, self.model.max_tokens);
        let mut result = CapabilityResult::default();

        if let Some(bound) =
            ledger.forbids(context.options, self.model.spec().tier, self.worst_case(&request))
        {
            let why = format!("`{name}` could exceed the budget of {bound}");
            ledger.refusals.extend(fields.iter().map(|field| refusal(field, Reason::Budget, why.clone())));
            return result;
        }
        let (mut call, answers) = self.call(&request, &fields);
        match answers {
            Err(why) => {
                let why = format!("`{name}` failed: {why}");
                ledger
                    .refusals
                    .extend(fields.iter().map(|field| refusal(field, Reason::NotFound, why.clone())));
                result.diagnostics.push(Diagnostic::new("model_failed", why));
            }
            Ok(answers) => {
                let reader = Reader::new(document, context);
                let grounding = Grounding { name, contract, document, reader, validator: &self.validator };
                for field in fields {
                    match answers.get(&field.path).filter(|answer| **answer != Json::Null) {
                        None => {}
                        Some(answer) => match grounding.candidate(field, answer) {
                            Ok(candidate) => result.candidates.push(candidate),
                            Err((reason, why)) => {
                                let message = format!("the answer of `{name}` is rejected: {why}");
                                ledger.refusals.push(refusal(field, reason, message));
                                call.rejected.push((field.path.clone(), why));
                            }
                        },
                    }
                }
            }
        }
        ledger.calls.push(call);
        result
    }
}

impl Asker {
    /// No token is shorter than a byte, and no reply longer than `max_tokens`.
    fn worst_case(&self, request: &Request) -> CostHint {
        let tokens_in = u32::try_from(request.prompt.len()).unwrap_or(u32::MAX);
        CostHint { usd: self.model.cost(tokens_in, request.max_tokens), ..self.model.spec().cost }
    }

    /// The record of the call, and the object that the model answered with.
    fn call(&self, request: &Request, fields: &[&Field]) -> (ModelCall, Result<Json, String>) {
        let mut call = ModelCall::default();
        call.model = self.model.spec().id.clone();
        call.fields = fields.iter().map(|field| field.path.clone()).collect();
        call.prompt_sha256 = hash::sha256(request.prompt.as_bytes());
        let answers = match self.model.provider.complete(request) {
            Ok(reply) => {
                (call.tokens_in, call.tokens_out) = (reply.tokens_in, reply.tokens_out);
                call.usd = self.model.cost(reply.tokens_in, reply.tokens_out);
                object_in(call.answer.insert(reply.text))
                    .ok_or_else(|| "its reply is not a JSON object".into())
            }
            Err(error) => Err(call.error.insert(error.to_string()).clone()),
        };
        (call, answers)
    }
}

/// Models wrap their JSON in fences and chat.
fn object_in(reply: &str) -> Option<Json> {
    reply.get(reply.find('{')?..=reply.rfind('}')?)?.parse().ok()
}
