//! Facts that this kind states. The table of weights says what each means and is worth.

fieldwright_core::facts! {
    IN_OPENING, INTRODUCED, IN_CLOSING, DATED_ELSEWHERE, BESIDE_SIGNATURE, GOVERNS_BY_LAW, LIFE_OF_AGREEMENT,
    LIFE_OF_OBLIGATIONS, ABOUT_SOMETHING_ELSE, IN_ATTACHMENT,
}
