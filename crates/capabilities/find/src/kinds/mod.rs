//! What is particular to one kind of document: its code and its facts together.
//!
//! These lists are the only place that names the kinds. Each entry does nothing for a field of another kind.

mod agreement;
mod article;
mod bill;
mod letterhead;
mod shop;

use crate::labels::LabelSteps;
use crate::page::PageKinds;
use crate::prose::ProseKind;

pub(crate) const BY_LABELS: LabelSteps = LabelSteps {
    labelled: &[bill::sums::check],
    all: &[
        bill::deadlines::add,
        letterhead::propose,
        letterhead::address_parts::propose,
        article::byline::under_title,
        agreement::leave_to_prose,
        bill::credit_notes::check,
    ],
};

pub(crate) const ON_PAGES: PageKinds = PageKinds {
    finders: &[shop::CURRENCY, shop::PRICE, article::DATE, article::BYLINE],
    unshown: shop::state::candidates,
    is_for_sale: shop::prices::is_for_sale,
};

pub(crate) const IN_PROSE: ProseKind = agreement::IN_PROSE;
