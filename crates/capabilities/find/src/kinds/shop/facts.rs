//! Facts that this kind states. The table of weights says what each means and is worth.

use fieldwright_core::Fact;

pub(crate) const IN_PAGE_STATE: Fact = Fact::new("in_page_state");
pub(crate) const BESIDE_REDUCED_PRICE: Fact = Fact::new("beside_reduced_price");
pub(crate) const AFTER_NET_PRICE: Fact = Fact::new("after_net_price");
pub(crate) const ONLY_CURRENCY: Fact = Fact::new("only_currency");
pub(crate) const ONLY_VALUE_OF_KEY: Fact = Fact::new("only_value_of_key");
pub(crate) const IN_HEADLINE: Fact = Fact::new("in_headline");
