//! The capabilities and models that a plan may use.

use std::sync::Arc;

use fieldwright_core::{Error, ErrorKind};

use crate::capability::{Adapter, Capability};
use crate::models::Model;

/// Built-in capabilities that later releases add have ids that start so, and so meet none of a caller's.
const RESERVED_PREFIX: &str = "fieldwright.";

/// Capabilities by id and version, for [`plan`](crate::plan). The default holds none.
#[derive(Clone, Default)]
pub struct Registry {
    pub(crate) inner: fieldwright_planner::Registry,
    builtin_ids: Vec<String>,
}

impl std::fmt::Debug for Registry {
    fn fmt(&self, out: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        out.debug_list().entries((0..self.inner.len()).map(|slot| &self.inner.get(slot).spec().id)).finish()
    }
}

impl Registry {
    /// The built-in capabilities. No model is among them.
    pub fn builtin() -> Self {
        let mut registry = Self::default();
        for capability in builtin_capabilities() {
            registry.builtin_ids.push(capability.spec().id.clone());
            registry.inner.register(capability).expect("the built-in capabilities have ids of their own");
        }
        registry
    }

    /// Adds a capability. With a built-in's id, it takes that one's place. Two of your own cannot share
    /// both id and version.
    pub fn register(&mut self, capability: impl Capability + 'static) -> Result<(), Error> {
        self.register_internal(Arc::new(Adapter(capability)))
    }

    /// Adds a model. Within a tier, models are asked in the order in which they were added.
    pub fn register_model(&mut self, model: Model) -> Result<(), Error> {
        let name = &fieldwright_core::Capability::spec(&model).id;
        if self.builtin_ids.contains(name) {
            let message = format!("a model cannot be named `{name}`, as a built-in capability is");
            return Err(Error::new(ErrorKind::Usage, message));
        }
        self.register_internal(Arc::new(model))
    }

    #[doc(hidden)]
    pub fn register_internal(
        &mut self,
        capability: Arc<dyn fieldwright_core::Capability>,
    ) -> Result<(), Error> {
        let id = &capability.spec().id;
        if self.builtin_ids.extract_if(.., |builtin| builtin == id).count() > 0 {
            self.inner.remove(id);
        } else if id.starts_with(RESERVED_PREFIX) {
            let message =
                format!("`{id}` starts with `{RESERVED_PREFIX}`, which is kept for built-in capabilities");
            return Err(Error::new(ErrorKind::Usage, message));
        }
        self.inner.register(capability)
    }
}

pub(crate) fn builtin_capabilities() -> impl Iterator<Item = Arc<dyn fieldwright_core::Capability>> {
    let crates = [
        fieldwright_structure::known(),
        fieldwright_find::by_keys(),
        fieldwright_structure::rules(),
        fieldwright_regex::capabilities(),
        fieldwright_records::capabilities(),
        fieldwright_find::in_text(),
        fieldwright_learn::capabilities(),
        fieldwright_schedules::capabilities(),
        fieldwright_derive::capabilities(),
    ];
    crates.into_iter().flatten()
}
