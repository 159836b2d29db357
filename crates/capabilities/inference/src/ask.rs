//! One call to one model, within the budget, recorded in the ledger.

use fieldwright_core::artifact::Reason;
use fieldwright_core::ledger::{Ledger, ModelCall, Refusal};
use fieldwright_core::{
    Capability, CapabilityResult, Context, CostHint, Diagnostic, Document, Field, FieldId, Json, Prepared,
    hash,
};
use fieldwright_find::Matcher;
use fieldwright_validation::Validator;

use crate::grounding::{Grounding, Seen};
use crate::{Model, Reply, Request, prompt};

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
        let request = prompt::request(&self.model, &fields, document, context, &ledger.calls);
        let mut result = CapabilityResult::default();

        if let Some(bound) =
            ledger.forbids(context.options, self.model.spec().tier, self.worst_case(&request))
        {
            let why = format!("`{name}` could exceed the budget of {bound}");
            ledger.refusals.extend(fields.iter().map(|field| refusal(field, Reason::Budget, why.clone())));
            return result;
        }
        let (mut call, answers) = self.call(&request);
        match answers {
            Err(why) => {
                if call.answer.is_some() {
                    call.rejected.extend(fields.iter().map(|field| (field.path.clone(), why.clone())));
                }
                let why = format!("`{name}` failed: {why}");
                ledger
                    .refusals
                    .extend(fields.iter().map(|field| refusal(field, Reason::NotFound, why.clone())));
                result.diagnostics.push(Diagnostic::new("model_failed", why));
            }
            Ok(answers) => {
                let mut grounding = Grounding {
                    name,
                    matcher: Matcher::of(document, context),
                    validator: &self.validator,
                    seen: Seen::default(),
                };
                for field in fields {
                    // A model may nest what was asked for as `seller.name`.
                    let nested = || field.path.split('.').try_fold(&answers, |object, key| object.get(key));
                    let Some(answer) = answers.get(&field.path).or_else(nested) else { continue };
                    match grounding.candidate(field, answer) {
                        Ok(candidate) => result.candidates.extend(candidate),
                        Err((reason, why)) => {
                            let message = format!("the answer of `{name}` is rejected: {why}");
                            ledger.refusals.push(refusal(field, reason, message));
                            call.rejected.push((field.path.clone(), why));
                        }
                    }
                }
                result.diagnostics.append(&mut grounding.seen.diagnostics);
            }
        }
        ledger.calls.push(call);
        result
    }
}

impl Asker {
    fn worst_case(&self, request: &Request) -> CostHint {
        CostHint {
            usd: self.model.cost(request.most_tokens_in(), request.max_tokens),
            ..self.model.spec().cost
        }
    }

    /// The record of the call, and the object that the model answered with.
    fn call(&self, request: &Request) -> (ModelCall, Result<Json, String>) {
        let mut call = ModelCall::default();
        call.model = self.model.spec().id.clone();
        call.fields.clone_from(&request.fields);
        call.prompt_sha256 = hash::sha256(request.prompt.as_bytes());
        let reply = self
            .model
            .provider
            .complete(request)
            .unwrap_or_else(|error| Reply::failed(error.to_string(), 0, 0));
        (call.tokens_in, call.tokens_out) = (reply.tokens_in, reply.tokens_out);
        call.usd = self.model.cost(reply.tokens_in, reply.tokens_out);
        let answers = match reply.failure {
            Some(why) => Err(call.error.insert(why).clone()),
            None => object_in(call.answer.insert(reply.text))
                .ok_or_else(|| "its reply is not a JSON object".into()),
        };
        (call, answers)
    }
}

/// Models wrap their JSON in fences and chat, and some think aloud before it.
fn object_in(reply: &str) -> Option<Json> {
    let reply = reply.rsplit_once("</think>").map_or(reply, |(_, answer)| answer);
    let text = &reply[reply.find('{')?..];
    let (mut depth, mut in_string, mut is_escaped) = (0_usize, false, false);
    let end = text.find(|letter| {
        match letter {
            _ if is_escaped => is_escaped = false,
            '\\' => is_escaped = in_string,
            '"' => in_string = !in_string,
            '{' if !in_string => depth += 1,
            '}' if !in_string => depth -= 1,
            _ => {}
        }
        depth == 0
    })?;
    text[..=end].parse().ok()
}
