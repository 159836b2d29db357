//! Facts that this kind states. The table of weights says what each means and is worth.

use fieldwright_core::Fact;

pub(crate) const MATCHES_PAYMENT: Fact = Fact::new("matches_payment");
pub(crate) const LEADS_TO_ANOTHER_TOTAL: Fact = Fact::new("leads_to_another_total");
pub(crate) const BELOW_A_LATER_TOTAL: Fact = Fact::new("below_a_later_total");
pub(crate) const REMAINS_AFTER_PAYMENT: Fact = Fact::new("remains_after_payment");
pub(crate) const ZERO_TOTAL: Fact = Fact::new("zero_total");
pub(crate) const SUM_OF_RATES: Fact = Fact::new("sum_of_rates");
pub(crate) const ROUNDED_TOTAL: Fact = Fact::new("rounded_total");
pub(crate) const ONLY_PAYMENT: Fact = Fact::new("only_payment");
pub(crate) const ENDS_A_CHAIN: Fact = Fact::new("ends_a_chain");
pub(crate) const DEADLINE_FOR_PAYMENT: Fact = Fact::new("deadline_for_payment");
pub(crate) const EARNS_DISCOUNT: Fact = Fact::new("earns_discount");
pub(crate) const LINES_OVER_THEIR_SUM: Fact = Fact::new("lines_over_their_sum");
pub(crate) const AFTER_DEDUCTION: Fact = Fact::new("after_deduction");
pub(crate) const OF_CORRECTED_INVOICE: Fact = Fact::new("of_corrected_invoice");
pub(crate) const BOOKED_TO_ACCOUNT: Fact = Fact::new("booked_to_account");
pub(crate) const INCLUDES_EARLIER_BALANCE: Fact = Fact::new("includes_earlier_balance");
pub(crate) const BEFORE_EARLIER_BALANCE: Fact = Fact::new("before_earlier_balance");
pub(crate) const ANOTHER_CURRENCY_FOLLOWS: Fact = Fact::new("another_currency_follows");
pub(crate) const FAR_LARGER_AMOUNT_FOLLOWS: Fact = Fact::new("far_larger_amount_follows");
pub(crate) const ANOTHER_AMOUNT_IS_BOOKED: Fact = Fact::new("another_amount_is_booked");
