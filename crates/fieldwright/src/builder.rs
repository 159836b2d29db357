//! Setting an extractor up.

use std::sync::Arc;

use fieldwright_core::artifact::Setup;
use fieldwright_core::json::{Writer, Written};
use fieldwright_core::{Error, FieldType, Limits, Policy};
use fieldwright_runtime::Engine;
use fieldwright_text::{OcrProvider, RowUse};

use crate::capability::{Adapter, Capability};
use crate::models::Model;
use crate::plans::KeptPlans;
use crate::{Contract, Extractor, Registry, data};

/// Makes an [`Extractor`] with other than the default settings.
#[must_use]
pub struct Builder {
    pub(crate) contract: Contract,
    policy: Policy,
    pub(crate) limits: Limits,
    capabilities: Vec<Arc<dyn fieldwright_core::Capability>>,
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

    /// The same settings for another contract.
    pub(crate) fn for_contract(&self, contract: Contract) -> Self {
        let (capabilities, models, ocr) = (self.capabilities.clone(), self.models.clone(), self.ocr.clone());
        Self { contract, capabilities, models, ocr, ..*self }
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

    /// Adds a capability. With a built-in's id, it takes that one's place.
    pub fn capability(self, capability: impl Capability + 'static) -> Self {
        self.internal_capability(Adapter(capability))
    }

    #[doc(hidden)]
    pub fn internal_capability(mut self, capability: impl fieldwright_core::Capability + 'static) -> Self {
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
        let mut registry = Registry::builtin();
        models.iter().try_for_each(|model| registry.register_model(model.clone()))?;
        capabilities.into_iter().try_for_each(|capability| registry.register_internal(capability))?;
        let registry = registry.inner;

        let stages = [("text", fieldwright_text::VERSION), ("validation", fieldwright_validation::VERSION)];
        let specs = registry.active(&contract.0).map(|(_, capability)| capability.spec());
        let versions = specs.map(|spec| (spec.id.as_str(), spec.version)).chain(stages);
        let versions: std::collections::BTreeMap<&str, u32> = versions.collect();
        let engine = Written::of(&Writer::with(|out| {
            out.object(&mut [
                ("version", &env!("CARGO_PKG_VERSION")),
                ("builtins", &*data::HASH),
                (
                    "capabilities",
                    &Writer::with(|out| out.map(versions.iter().map(|(id, version)| (*id, version)))),
                ),
            ]);
        }));
        let (name, hash) = (contract.name(), contract.hash());
        let setup = Setup {
            engine,
            contract: Written::of(&Writer::with(|out| out.object(&mut [("name", &name), ("sha256", &hash)]))),
            policy,
            limits,
            models: models.iter().map(Model::settings).collect(),
        };
        let is_by_regex =
            |field: &fieldwright_core::Field| field.own_rule() == Some("regex") && !field.fallback;
        let needs_layout =
            !(models.is_empty() && contract.0.format.is_empty() && contract.0.planned().all(is_by_regex));
        let takes_rows =
            |field: &fieldwright_core::Field| field.kind == FieldType::List || field.json_path.is_some();
        let row_use =
            if contract.0.fields.iter().any(takes_rows) { RowUse::Lists } else { RowUse::SingleValues };
        let engine = Engine::new(Arc::clone(&contract.0), registry, policy, crate::split::record_starts)?;
        Ok(Extractor { contract, engine, setup: Arc::new(setup), ocr, plans, needs_layout, row_use })
    }
}
