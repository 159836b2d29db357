//! Facts about how a key names a field. The table of weights says what each means and is worth.

use fieldwright_core::Fact;

pub(crate) const EXACT_KEY: Fact = Fact::new("exact_key");
pub(crate) const SIMILAR_KEY: Fact = Fact::new("similar_key");
pub(crate) const CONCEPT_KEY: Fact = Fact::new("concept_key");
pub(crate) const LABEL_AS_KEY: Fact = Fact::new("label_as_key");
pub(crate) const NESTED_KEY: Fact = Fact::new("nested_key");
pub(crate) const COMMON_KEY: Fact = Fact::new("common_key");
