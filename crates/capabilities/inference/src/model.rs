//! A model as a capability of tier 5 or 6.

use std::borrow::Cow;
use std::sync::Arc;

use fieldwright_core::{
    Capability, CapabilitySpec, Contract, CostHint, Error, Field, InputProfile, Json, Prepared, SkipReason,
    Tier,
};
use fieldwright_validation::Validator;
use rust_decimal::Decimal;

use crate::Provider;
use crate::ask::Asker;

/// Changes when the same reply can give other results, or the same document another prompt.
const VERSION: u32 = 1;
/// What the planner expects of one call.
const USUAL_TOKENS: (u32, u32) = (400, 100);
const USUAL_MS: u32 = 1500;
const USUAL_MAX_TOKENS: u32 = 1024;
/// With the reply, this fits a context window of 4,096 tokens.
const USUAL_DOCUMENT_BYTES: usize = 8000;

/// A named model, with its provider and its prices.
#[derive(Clone)]
pub struct Model {
    spec: CapabilitySpec,
    pub(crate) provider: Arc<dyn Provider>,
    /// US dollars for a million tokens in, and out.
    pub(crate) prices: (Decimal, Decimal),
    pub(crate) max_tokens: u32,
    pub(crate) max_document_bytes: usize,
    /// What a models file said about the provider, for artifacts to record. Never a key.
    pub(crate) details: Vec<(String, Json)>,
}

impl std::fmt::Debug for Model {
    fn fmt(&self, out: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(out, "Model({})", self.settings())
    }
}

impl Model {
    /// A model on this machine or network. It costs nothing until it is given prices.
    pub fn local(name: impl Into<String>, provider: impl Provider + 'static) -> Self {
        Self::new(name.into(), Tier::LocalInference, Arc::new(provider))
    }

    /// A model elsewhere, which is asked only if the policy allows it.
    pub fn remote(name: impl Into<String>, provider: impl Provider + 'static) -> Self {
        Self::new(name.into(), Tier::RemoteInference, Arc::new(provider))
    }

    /// Sets the US dollars that a million tokens cost, sent and received.
    pub fn with_prices(mut self, usd_per_million_in: Decimal, usd_per_million_out: Decimal) -> Self {
        self.prices = (usd_per_million_in, usd_per_million_out);
        self.spec.cost.usd = self.cost(USUAL_TOKENS.0, USUAL_TOKENS.1);
        self
    }

    /// Sets the most tokens that a reply may have.
    pub fn with_max_tokens(self, max_tokens: u32) -> Self {
        Self { max_tokens, ..self }
    }

    /// Sets how much of a document's text is sent. Of a longer one, the passages that matter are.
    pub fn with_max_document_bytes(self, max_document_bytes: usize) -> Self {
        Self { max_document_bytes, ..self }
    }

    pub(crate) fn check_place(&self) -> Result<(), Error> {
        if self.spec.tier == Tier::LocalInference { self.provider.check_local() } else { Ok(()) }
    }

    pub(crate) fn new(name: String, tier: Tier, provider: Arc<dyn Provider>) -> Self {
        let mut spec = CapabilitySpec::new(name, VERSION, tier);
        spec.deterministic = false;
        spec.cost = CostHint { tokens: USUAL_TOKENS.0 + USUAL_TOKENS.1, ms: USUAL_MS, usd: Decimal::ZERO };
        Self {
            spec,
            provider,
            prices: Default::default(),
            max_tokens: USUAL_MAX_TOKENS,
            max_document_bytes: USUAL_DOCUMENT_BYTES,
            details: Vec::new(),
        }
    }

    pub(crate) fn cost(&self, tokens_in: u32, tokens_out: u32) -> Decimal {
        let at = |price: Decimal, tokens: u32| price.saturating_mul(Decimal::new(tokens.into(), 6));
        at(self.prices.0, tokens_in).saturating_add(at(self.prices.1, tokens_out)).normalize()
    }
}

#[doc(hidden)]
impl Capability for Model {
    fn spec(&self) -> &CapabilitySpec {
        &self.spec
    }

    fn supports(&self, _: &Contract, _: &Field, _: &InputProfile) -> Result<(), SkipReason> {
        Ok(())
    }

    fn describe(&self, _: &Contract, _: &Field, _: &InputProfile) -> Cow<'static, str> {
        match self.spec.cost.usd {
            usd if usd.is_zero() => "ask the model, if the field is still open".into(),
            usd => format!("ask the model, if the field is still open (about ${usd} a call)").into(),
        }
    }

    fn prepare(&self, contract: &Contract) -> Result<Box<dyn Prepared>, Error> {
        self.check_place()
            .map_err(|error| Error::new(error.kind(), format!("model `{}`: {error}", self.spec.id)))?;
        Ok(Box::new(Asker { model: self.clone(), validator: Validator::new(contract)? }))
    }
}
