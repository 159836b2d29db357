//! Values that a web page marks by position and styling alone: the headline, the byline, the date and
//! the price beside them, and text whose class name says what it is.
//!
//! It looks at markup only to choose among things that are shown, and it does not weigh what it finds.

mod byline;
mod dates;
mod headline;
mod marked;
mod marks;
mod page;
mod prices;
mod seek;
mod state;
mod stated;

use std::borrow::Cow;
use std::sync::{Arc, OnceLock};

use fieldwright_core::fact::MarkupFact;
use fieldwright_core::{
    Capability, CapabilityResult, CapabilitySpec, Context, Contract, Document, Error, Field, FieldId,
    InputKind, InputProfile, Prepared, SkipReason, Tier,
};

use page::Page;
use seek::{Lexicon, Sought};

/// The `page` capability.
pub fn capabilities() -> Vec<Arc<dyn Capability>> {
    let mut spec = CapabilitySpec::new("page", 1, Tier::LocalDeterministic);
    spec.guesses = true;
    vec![Arc::new(Pages(spec))]
}

struct Pages(CapabilitySpec);

impl Capability for Pages {
    fn spec(&self) -> &CapabilitySpec {
        &self.0
    }

    fn supports(&self, contract: &Contract, field: &Field, profile: &InputProfile) -> Result<(), SkipReason> {
        // A mail's HTML body is a letter, with no headline, byline or offer.
        let is_encoded_page =
            profile.kind == InputKind::Base64 && !profile.part_kinds.contains(&InputKind::Email);
        if profile.kind != InputKind::Html && !is_encoded_page {
            return Err("the input is not a web page".into());
        }
        Sought::of(contract, field).map(drop).ok_or("a page does not mark values of its type".into())
    }

    fn describe(&self, contract: &Contract, field: &Field, _: &InputProfile) -> Cow<'static, str> {
        match Sought::of(contract, field) {
            Some(Sought::Headline) => "the page's headline",
            Some(Sought::Price) => "the price nearest the headline",
            Some(Sought::Currency) => "the currency of the price nearest the headline",
            Some(Sought::Date) => "the date nearest the headline",
            Some(Sought::Byline) => "the page's byline",
            _ => "text whose class name is the field's",
        }
        .into()
    }

    fn prepare(&self, _: &Contract) -> Result<Box<dyn Prepared>, Error> {
        Ok(Box::new(Ready(OnceLock::new())))
    }
}

/// Built for the first page, since most contracts never meet one.
struct Ready(OnceLock<Lexicon>);

impl Prepared for Ready {
    fn run(&self, fields: &[FieldId], document: &Document, context: &Context) -> CapabilityResult {
        let mut result = CapabilityResult::default();
        if document.parts.first().is_none_or(|part| part.kind != InputKind::Html) {
            return result;
        }
        let page = Page::new(document, context, self.0.get_or_init(|| Lexicon::new(context.contract)));

        for field in fields.iter().map(|id| context.contract.field(*id)) {
            let found = match Sought::of(context.contract, field) {
                Some(Sought::Headline) => page.headline.candidates(field),
                Some(Sought::Price) => prices::amounts(&page, field),
                Some(Sought::Currency) => prices::currency(&page, field),
                Some(Sought::Date) => dates::candidates(&page, field),
                Some(Sought::Byline) => byline::candidates(&page, field),
                Some(Sought::Marked) => marked::scalars(&page, field),
                Some(Sought::MarkedList) => marked::list(&page, field),
                None => continue,
            };

            let is_shown = found.iter().any(|one| one.facts.contains(&MarkupFact::Nearest.into()));
            result.candidates.extend(found);
            if !is_shown {
                result.candidates.extend(state::candidates(&page, field));
            }
        }
        result
    }
}
