//! Finds values in sentences, by a field's own words and by defined terms.
//!
//! It owns running text, and leaves forms and tables to `labels`.

mod claims;
mod demands;
mod matter;
mod relation;
mod text;
mod typed;

use crate::guesser::{Finder, Outlook};
use crate::labels::doubts::surroundings;
use crate::prelude::*;
use demands::Demands;

/// After so many bytes, some ten pages, a text has turned to matters of detail.
const LONG_TEXT: u32 = 30_000;

/// A kind of text whose form tells more than its words do.
pub(crate) struct ProseKind {
    /// Whether it has a way of its own to find a field.
    pub knows: fn(&Contract, &Field) -> bool,
    /// Adds to what the words have found for the fields that it knows.
    pub propose: fn(&Prose, &[&Field], &mut Vec<Candidate>),
}

impl Finder for ProseKind {
    fn outlook(&self, contract: &Contract, field: &Field, profile: &InputProfile) -> Outlook {
        use FieldType::{Any, Boolean, List, Object, Recurrence};
        use InputKind::{Csv, Html, Json, Xlsx, Xml, Yaml};
        let is_marked_up = contract.concept(field).is_some_and(|concept| !concept.keys.is_empty());
        let is_unfit = matches!(field.kind, Any | Boolean | List | Object | Recurrence);
        match profile.kind {
            Json | Yaml | Xml | Csv | Xlsx => Err("the input is data, not running text"),
            Html if is_marked_up => Err("a page states this in its markup or layout"),
            _ if is_unfit && !(self.knows)(contract, field) => {
                Err("sentences are not searched for this type")
            }
            _ => Ok("looks for a sentence that states it".into()),
        }
    }

    fn find(&self, fields: &[&Field], document: &Document, context: &Context) -> Vec<Candidate> {
        let (share, contract) = (share(document), context.contract);
        if share == Share::Negligible {
            return Vec::new();
        }
        let of_kind: Vec<&Field> = fields.iter().copied().filter(|it| (self.knows)(contract, it)).collect();
        let prose = Prose::of(document, context);
        let mut candidates = claims::find(&prose, Demands::of_all(contract, self), fields);
        if !of_kind.is_empty() {
            (self.propose)(&prose, &of_kind, &mut candidates);
        }
        let is_site_page = prose.layout.is_site_page();
        let matcher =
            (prose.layout.is_html() && !candidates.is_empty()).then(|| Matcher::of(document, context));
        for found in &mut candidates {
            let field = contract.field(found.field);
            let is_loose = !found.has(DEFINED_AS) && !(self.knows)(contract, field);
            // A form is likelier to have a label for a common concept, and the label knows best.
            let may_have_label = share == Share::Mixed && is_loose && field.meaning.concept.is_some();
            let is_among_forms = share == Share::Minor || may_have_label;
            // A sentence on a bill may give the tax of a fee or of the last bill; only the labels know the total.
            let is_tax = contract.plays(field, Tax) && found.has(BEFORE_ITS_WORDS);
            let place = matcher.as_ref().zip(found.first_span());
            let is_among_others =
                place.is_some_and(|(matcher, span)| surroundings::is_among_others(matcher, field, span));
            found.note([
                (is_among_forms, AMONG_FORMS),
                (is_among_forms && is_tax, OF_ANOTHER_MATTER),
                (is_loose && found.first_span().is_some_and(|span| span.start > LONG_TEXT), FAR_INTO_TEXT),
                (is_site_page && is_loose && text::is_text(field), IN_TEXT_OF_SITE),
                (is_loose && is_among_others, AMONG_OTHER_SUBJECTS),
            ]);
        }
        candidates
    }
}
