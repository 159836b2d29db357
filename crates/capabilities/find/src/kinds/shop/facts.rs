//! Facts that this kind states. The table of weights says what each means and is worth.

use fieldwright_core::Fact;

pub(crate) const IN_PAGE_STATE: Fact = Fact::new("in_page_state");
