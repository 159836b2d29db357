//! Facts that this kind states. The table of weights says what each means and is worth.

use fieldwright_core::Fact;

pub(crate) const QUALIFIED: Fact = Fact::new("qualified");
