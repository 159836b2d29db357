//! Facts that this kind states. The table of weights says what each means and is worth.

use fieldwright_core::Fact;

pub(crate) const NAME_IN_LETTERHEAD: Fact = Fact::new("name_in_letterhead");
pub(crate) const ADDRESS_IN_LETTERHEAD: Fact = Fact::new("address_in_letterhead");
pub(crate) const AT_FOOT: Fact = Fact::new("at_foot");
pub(crate) const FIRST_IN_LETTERHEAD: Fact = Fact::new("first_in_letterhead");
pub(crate) const HAS_LEGAL_FORM: Fact = Fact::new("has_legal_form");
pub(crate) const HAS_TRADE_WORD: Fact = Fact::new("has_trade_word");
pub(crate) const HAS_POSTCODE: Fact = Fact::new("has_postcode");
pub(crate) const OVER_ADDRESS: Fact = Fact::new("over_address");
pub(crate) const NEAREST_OVER_ADDRESS: Fact = Fact::new("nearest_over_address");
pub(crate) const IN_SENDER_LINE: Fact = Fact::new("in_sender_line");
pub(crate) const IN_DOMAIN_NAME: Fact = Fact::new("in_domain_name");
pub(crate) const WITH_CONTACT_DETAILS: Fact = Fact::new("with_contact_details");
pub(crate) const UNDER_RETURN_ADDRESS: Fact = Fact::new("under_return_address");
pub(crate) const BARE_ADDRESS_BLOCK: Fact = Fact::new("bare_address_block");
pub(crate) const FIRST_IN_BLOCK: Fact = Fact::new("first_in_block");
pub(crate) const IN_LARGE_TYPE: Fact = Fact::new("in_large_type");
pub(crate) const WITH_LEGAL_DETAILS: Fact = Fact::new("with_legal_details");
