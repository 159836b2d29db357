//! The XML invoice inside a Factur-X, ZUGFeRD or XRechnung PDF.

use fieldwright_core::document::{KeyOrigin, Positions};
use fieldwright_core::{Diagnostic, Document, InputKind, Span};
use hayro_syntax::object::{self, Array, Dict, Stream};

use super::streams::Budget;
use super::text::text_string;
use crate::append::append;
use crate::{decode, source};

/// No invoice hides behind more entries than this.
const MOST_ENTRIES: usize = 1024;

/// Adds the invoice as keys, in a part that has no text: the pages show the same.
pub(super) fn add_invoice(document: &mut Document, catalog: &Dict, budget: &Budget) {
    for (name, stream) in files(catalog).iter().filter_map(xml_file) {
        let Some(bytes) = budget.decode(&stream) else { continue };
        match source::read(decode::decode(&bytes), InputKind::Xml, &budget.limits) {
            Ok(mut xml) if xml.keys.iter().any(|keys| keys.origin == KeyOrigin::EmbeddedInvoice) => {
                for part in &mut xml.parts {
                    part.span = Span::default();
                    if let Positions::Offsets { source, .. } = &mut part.positions {
                        source.get_or_insert(std::mem::take(&mut xml.text));
                    }
                }
                return append(
                    document,
                    Document { keys: xml.keys, parts: xml.parts, ..Document::default() },
                    &name,
                );
            }
            Ok(_) => {}
            Err(error) => {
                document.diagnostics.push(Diagnostic::new("part_unreadable", format!("{name}: {error}")))
            }
        }
    }
}

/// The associated files, then those in the tree of names.
fn files<'a>(catalog: &Dict<'a>) -> Vec<Dict<'a>> {
    let entries = |owner: &Dict<'a>, key: &str| {
        let objects = owner.get::<Array>(key).into_iter().flat_map(|array| array.iter::<object::Object>());
        objects.take(MOST_ENTRIES).filter_map(object::Object::into_dict).collect::<Vec<_>>()
    };
    let mut files = entries(catalog, "AF");
    let mut branches: Vec<Dict> =
        catalog.get::<Dict>("Names").and_then(|names| names.get("EmbeddedFiles")).into_iter().collect();
    for _ in 0..MOST_ENTRIES {
        let Some(branch) = branches.pop().filter(|_| files.len() + branches.len() < MOST_ENTRIES) else {
            break;
        };
        files.extend(entries(&branch, "Names"));
        branches.extend(entries(&branch, "Kids"));
    }
    files.dedup();
    files
}

fn xml_file<'a>(file: &Dict<'a>) -> Option<(String, Stream<'a>)> {
    let name = text_string(file.get::<object::String>("UF").or_else(|| file.get("F"))?.as_bytes());
    let streams = file.get::<Dict>("EF").filter(|_| name.to_ascii_lowercase().ends_with(".xml"))?;
    Some((name, streams.get("F").or_else(|| streams.get("UF"))?))
}
