//! Files inside a PDF: the documents of a portfolio, and the XML of a Factur-X, ZUGFeRD or XRechnung invoice.

use fieldwright_core::document::{KeyOrigin, Positions};
use fieldwright_core::{Diagnostic, Document, Error, ErrorKind, InputKind, Span};
use hayro_syntax::object::{self, Dict, Stream};
use rustc_hash::FxHashSet;

use super::layers::dicts;
use super::streams::Budget;
use super::text::text_string;
use crate::append::append;
use crate::{Reader, decode, refusal, source};

/// An embedded file, unpacked.
pub(super) type File = (String, Vec<u8>);

/// The documents of a portfolio. Any other PDF is about its own pages: of its files, only an invoice's XML is read.
pub(super) fn unpack(document: &mut Document, catalog: &Dict, budget: &Budget) -> Result<Vec<File>, Error> {
    let (files, is_portfolio) = (files(catalog, budget), catalog.contains_key("Collection"));
    refusal::check_pages(files.len(), &budget.limits)?;
    let (mut documents, mut has_invoice) = (Vec::new(), false);
    for (name, stream) in files {
        if is_portfolio {
            match budget.decode(&stream) {
                Some(bytes) => documents.push((name, bytes.into_owned())),
                None => document.diagnostics.push(unreadable(&name, "it cannot be unpacked")),
            }
            continue;
        }
        let is_xml = name.to_ascii_lowercase().ends_with(".xml");
        let bytes = (is_xml && !has_invoice).then(|| budget.decode(&stream)).flatten();
        match bytes.map(|bytes| source::read(decode::decode(&bytes), InputKind::Xml, &budget.limits)) {
            Some(Ok(xml)) if xml.keys.iter().any(|keys| keys.origin == KeyOrigin::EmbeddedInvoice) => {
                add_invoice(document, xml, &name);
                has_invoice = true;
            }
            Some(Err(error)) => document.diagnostics.push(unreadable(&name, error)),
            _ => {
                let message = format!("the attached file {name} is not read; save it, and pass it by itself");
                document.diagnostics.push(Diagnostic::new("attachment_not_read", message));
            }
        }
    }
    Ok(documents)
}

/// Adds each of a portfolio's documents as parts.
pub(super) fn add_documents(
    document: &mut Document,
    files: Vec<File>,
    reader: &mut Reader,
) -> Result<(), Error> {
    for (name, bytes) in files {
        // Unpacking it has been counted once already.
        reader.unpacked = reader.unpacked.saturating_sub(bytes.len() as u64);
        match reader.read_inner(&bytes, Some(&name)) {
            Ok(inner) => append(document, inner, &name),
            Err(error) if error.kind() == ErrorKind::Input => {
                document.diagnostics.push(unreadable(&name, error))
            }
            Err(error) => return Err(error),
        }
    }
    Ok(())
}

fn unreadable(name: &str, why: impl std::fmt::Display) -> Diagnostic {
    Diagnostic::new("part_unreadable", format!("{name}: {why}"))
}

/// Adds the invoice as keys, in a part that has no text: the pages show the same.
fn add_invoice(document: &mut Document, mut xml: Document, name: &str) {
    for part in &mut xml.parts {
        part.span = Span::default();
        if let Positions::Offsets { source, .. } = &mut part.positions {
            source.get_or_insert(std::mem::take(&mut xml.text));
        }
    }
    append(document, Document { keys: xml.keys, parts: xml.parts, ..Document::default() }, name);
}

/// The associated files, then those in the tree of names, each once.
fn files<'a>(catalog: &Dict<'a>, budget: &Budget) -> Vec<(String, Stream<'a>)> {
    let mut files = dicts(catalog, "AF");
    let mut branches = dicts(&catalog.get("Names").unwrap_or_default(), "EmbeddedFiles");
    let mut entered = FxHashSet::default();
    while let Some(branch) = branches.pop() {
        if entered.insert(branch.data()) && budget.spend(branch.data().len() as u64) {
            files.extend(dicts(&branch, "Names"));
            branches.extend(dicts(&branch, "Kids").into_iter().rev());
        }
    }
    let mut seen = FxHashSet::default();
    files.iter().filter_map(file).filter(|(_, stream)| seen.insert(stream.obj_id())).collect()
}

fn file<'a>(file: &Dict<'a>) -> Option<(String, Stream<'a>)> {
    let name = text_string(file.get::<object::String>("UF").or_else(|| file.get("F"))?.as_bytes());
    let streams = file.get::<Dict>("EF")?;
    Some((name, streams.get("F").or_else(|| streams.get("UF"))?))
}
