//! Documents that come twice, such as an invoice and its copy in a reminder.

use std::collections::HashMap;
use std::collections::hash_map::Entry;

use super::ledger::cell_text;
use crate::{Artifact, Contract, Decimal, Error, ErrorKind, Segment};

/// Marks each document whose identifying fields are all those of an earlier one.
#[derive(Clone, Debug)]
pub struct Repeats {
    fields: Vec<String>,
    /// The first source of each identity.
    seen: HashMap<Vec<String>, String>,
}

impl Repeats {
    /// `fields` are the paths of the values that together identify a document of these contracts.
    pub fn new<'a>(
        contracts: impl IntoIterator<Item = &'a Contract>,
        fields: impl IntoIterator<Item = impl Into<String>>,
    ) -> Result<Self, Error> {
        let fields: Vec<String> = fields.into_iter().map(Into::into).collect();
        let has_all = |contract: &Contract| {
            let has =
                |path: &String| contract.0.planned().any(|field| field.path == *path && !field.is_input);
            !fields.is_empty() && fields.iter().all(has)
        };
        if !contracts.into_iter().any(has_all) {
            let message = format!(
                "no contract has all the fields that are to identify a document: {}",
                fields.join(", ")
            );
            return Err(Error::new(ErrorKind::Usage, message));
        }
        Ok(Self { fields, seen: HashMap::new() })
    }

    /// Sets the artifact's `repeats`. Pass a batch's artifacts in order. Case and spacing make no
    /// difference, and a document that lacks one of the fields repeats none.
    pub fn mark(&mut self, artifact: &mut Artifact) {
        let name = Segment::name(artifact.source.as_deref().unwrap_or_default(), artifact.segment.as_ref());
        artifact.repeats = self.note(&name, |path| artifact.get(path).map(cell_text));
    }

    /// Takes a document by the ledger's cell for each path, and gives the source of the one that it repeats.
    #[doc(hidden)]
    pub fn note(&mut self, source: &str, cell: impl Fn(&str) -> Option<String>) -> Option<String> {
        let essence = |path: &String| {
            let text: String = cell(path)?.to_lowercase().split_whitespace().collect();
            let number = Decimal::from_str_exact(&text).map(|number| number.normalize().to_string());
            Some(number.unwrap_or(text)).filter(|text| !text.is_empty())
        };
        match self.seen.entry(self.fields.iter().map(essence).collect::<Option<_>>()?) {
            Entry::Occupied(first) => Some(first.get().clone()),
            Entry::Vacant(place) => {
                place.insert(source.to_owned());
                None
            }
        }
    }
}
