//! The capabilities that a plan may use. The caller owns it; there is no global one.

use std::cmp::Ordering;
use std::sync::Arc;

use fieldwright_core::{Capability, CapabilitySpec, Contract, Error, ErrorKind, Tier};

/// Capabilities by id and version, kept in the order in which they are tried.
#[derive(Clone, Default)]
pub struct Registry {
    entries: Vec<Entry>,
}

#[derive(Clone)]
pub(crate) struct Entry {
    pub(crate) capability: Arc<dyn Capability>,
    /// The spec's id, which every step of a plan shares.
    pub(crate) id: Arc<str>,
    is_latest: bool,
}

/// Compared one after the other: in a weighted sum, price would overturn the tier. Models tie, and so
/// keep the caller's order.
fn trial_order(a: &CapabilitySpec, b: &CapabilitySpec) -> Ordering {
    if a.tier.is_inference() || b.tier.is_inference() {
        return a.tier.cmp(&b.tier);
    }
    (a.tier, a.cost.usd, a.cost.ms, &a.id, a.version).cmp(&(b.tier, b.cost.usd, b.cost.ms, &b.id, b.version))
}

impl Registry {
    /// Adds a capability. Two cannot share both id and version.
    pub fn register(&mut self, capability: Arc<dyn Capability>) -> Result<(), Error> {
        let spec = capability.spec();
        let refuse = |why| Err(Error::new(ErrorKind::Usage, format!("capability `{}` {why}", spec.id)));
        if spec.tier == Tier::Unresolved {
            return refuse("cannot have the tier `unresolved`".to_owned());
        }
        if self.versions(&spec.id).any(|version| version == spec.version) {
            return refuse(format!("is registered twice with version {}", spec.version));
        }
        let is_latest = self.versions(&spec.id).all(|version| version < spec.version);
        for older in self.entries.iter_mut().filter(|entry| is_latest && *entry.id == spec.id) {
            older.is_latest = false;
        }
        let at = self.entries.partition_point(|entry| trial_order(entry.capability.spec(), spec).is_le());
        let id = spec.id.as_str().into();
        self.entries.insert(at, Entry { capability, id, is_latest });
        Ok(())
    }

    /// Takes out every version of an id.
    pub fn remove(&mut self, id: &str) {
        self.entries.retain(|entry| *entry.id != *id);
    }

    /// The capabilities that a plan for `contract` may use, each with its slot: of one id the version
    /// that the contract pins, else the highest.
    pub fn active<'a>(&'a self, contract: &'a Contract) -> impl Iterator<Item = (usize, &'a dyn Capability)> {
        self.active_entries(contract).map(|(slot, entry)| (slot, &*entry.capability))
    }

    /// Names a version that the contract pins and the registry lacks.
    pub fn check_pins(&self, contract: &Contract) -> Result<(), Error> {
        for (id, pinned) in &contract.pins {
            if !self.versions(id).any(|version| version == *pinned) {
                let held: Vec<String> = self.versions(id).map(|version| version.to_string()).collect();
                let held = if held.is_empty() { "none".to_owned() } else { held.join(", ") };
                let message = format!("the contract pins version {pinned} of `{id}`; registered: {held}");
                return Err(Error::new(ErrorKind::Contract, message));
            }
        }
        Ok(())
    }

    /// The capability in a step's slot.
    pub fn get(&self, slot: usize) -> &dyn Capability {
        &*self.entries[slot].capability
    }

    /// The number of slots.
    pub fn len(&self) -> usize {
        self.entries.len()
    }

    /// Whether nothing is registered.
    pub fn is_empty(&self) -> bool {
        self.entries.is_empty()
    }

    pub(crate) fn active_entries<'a>(
        &'a self,
        contract: &'a Contract,
    ) -> impl Iterator<Item = (usize, &'a Entry)> {
        self.entries.iter().enumerate().filter(|(_, entry)| {
            let pin = contract.pins.iter().find(|(id, _)| *id == *entry.id);
            pin.map_or(entry.is_latest, |(_, version)| *version == entry.capability.spec().version)
        })
    }

    fn versions(&self, id: &str) -> impl Iterator<Item = u32> {
        let of_id = self.entries.iter().filter(move |entry| *entry.id == *id);
        of_id.map(|entry| entry.capability.spec().version)
    }
}
