//! Facts that this kind states. The table of weights says what each means and is worth.

use fieldwright_core::Fact;

pub(crate) const IN_OPENING: Fact = Fact::new("in_opening");
pub(crate) const INTRODUCED: Fact = Fact::new("introduced");
pub(crate) const IN_CLOSING: Fact = Fact::new("in_closing");
pub(crate) const BESIDE_SIGNATURE: Fact = Fact::new("beside_signature");
pub(crate) const DATE_OF_LETTER: Fact = Fact::new("date_of_letter");
pub(crate) const GOVERNS_BY_LAW: Fact = Fact::new("governs_by_law");
pub(crate) const SEAT_OF_COURTS: Fact = Fact::new("seat_of_courts");
pub(crate) const LIFE_OF_AGREEMENT: Fact = Fact::new("life_of_agreement");
pub(crate) const LIFE_OF_OBLIGATIONS: Fact = Fact::new("life_of_obligations");
pub(crate) const ABOUT_SOMETHING_ELSE: Fact = Fact::new("about_something_else");
pub(crate) const IN_ATTACHMENT: Fact = Fact::new("in_attachment");
