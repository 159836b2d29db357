//! Facts that this kind states. The table of weights says what each means and is worth.

fieldwright_core::facts! {
    IN_PAGE_STATE,  AFTER_NET_PRICE, ONLY_CURRENCY, ONLY_VALUE_OF_KEY, IN_HEADLINE,
}
