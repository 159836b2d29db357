//! Facts about how a value stands to its label. The table of weights says what each means and is worth.

fieldwright_core::facts! {
    AFTER_COLON, BELOW_LABEL, FAR_FROM_LABEL, RUNS_ON_FROM_LABEL, LOOKS_LIKE_LABEL,
    AFTER_COPULA, CODE_AFTER_LABEL, OVER_ITS_CAPTION,
}
