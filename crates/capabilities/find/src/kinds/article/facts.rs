//! Facts that this kind states. The table of weights says what each means and is worth.

fieldwright_core::facts! {
    NAME_AMONG_OFFERS,
}
