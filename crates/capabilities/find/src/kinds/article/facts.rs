//! Facts that this kind states. The table of weights says what each means and is worth.

use fieldwright_core::Fact;

pub(crate) const DAY_OF_LAST_CHANGE: Fact = Fact::new("day_of_last_change");
pub(crate) const NAME_AMONG_OFFERS: Fact = Fact::new("name_among_offers");
pub(crate) const LIST_GOES_ON: Fact = Fact::new("list_goes_on");
