//! Setting an extractor up.

use std::sync::Arc;

use fieldwright_core::artifact::Setup;
use fieldwright_core::{Capability, Error, Limits, Policy};
use fieldwright_runtime::Engine;
use fieldwright_text::OcrProvider;

use crate::models::Model;
use crate::plans::KeptPlans;
use crate::{Contract, Extractor, default_registry};

/// Makes an [`Extractor`] with other than the default settings.
#[must_use]
pub struct Builder {
    contract: Contract,
    policy: Policy,
    limits: Limits,
    capabilities: Vec<Arc<dyn Capability>>,
    pub(crate) models: Vec<Model>,
    pub(crate) ocr: Option<Arc<dyn OcrProvider>>,
}

impl From<Contract> for Builder {
    fn from(contract: Contract) -> Self {
        Self::new(contract)
    }
}

impl Builder {
    pub(crate) fn new(contract: Contract) -> Self {
        Self {
            contract,
            policy: Policy::default(),
            limits: Limits::default(),
            capabilities: Vec::new(),
            models: Vec::new(),
            ocr: None,
        }
    }

    /// Sets which models may be asked, and the least confidence.
    pub fn policy(self, policy: Policy) -> Self {
        Self { policy, ..self }
    }

    /// Sets the bounds on what is read.
    pub fn limits(self, limits: Limits) -> Self {
        Self { limits, ..self }
    }

    /// Adds models. Within a tier they are asked in the order given.
    pub fn models(mut self, models: impl IntoIterator<Item = Model>) -> Self {
        self.models.extend(models);
        self
    }

    /// Adds a capability. With a built-in's id and a higher version, it takes that one's place.
    pub fn capability(mut self, capability: impl Capability + 'static) -> Self {
        self.capabilities.push(Arc::new(capability));
        self
    }

    /// Sets the program that reads pictures.
    pub fn ocr(self, provider: impl OcrProvider + 'static) -> Self {
        Self { ocr: Some(Arc::new(provider)), ..self }
    }

    /// Compiles the contract.
    pub fn build(self) -> Result<Extractor, Error> {
        let _span = tracing::debug_span!("prepare").entered();
        let Self { contract, policy, limits, capabilities, models, ocr } = self;
        let plans = capabilities.is_empty().then(KeptPlans::default);
        let mut registry = default_registry();
        models.iter().try_for_each(|model| registry.register(Arc::new(model.clone())))?;
        capabilities.into_iter().try_for_each(|capability| registry.register(capability))?;

        let stages = [("text", fieldwright_text::VERSION), ("validation", fieldwright_validation::VERSION)];
        let specs = registry.active(&contract).map(|(_, capability)| capability.spec());
        let versions = specs.map(|spec| (spec.id.as_str(), spec.version)).chain(stages);
        let versions: std::collections::BTreeMap<&str, u32> = versions.collect();
        let setup = Setup {
            version: env!("CARGO_PKG_VERSION"),
            capabilities: versions.into_iter().map(|(id, version)| (id.to_owned(), version)).collect(),
            contract_name: contract.name.clone(),
            contract_hash: contract.hash.clone(),
            policy,
            limits,
            models: models.iter().map(Model::settings).collect(),
        };
        let engine = Engine::new(Arc::clone(&contract.0), registry, policy)?;
        Ok(Extractor { contract, engine, setup: Arc::new(setup), ocr, plans })
    }
}
