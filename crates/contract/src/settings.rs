//! The keys at the top of a contract.

use std::sync::Arc;

use fieldwright_core::Error;

use crate::draft::Draft;
use crate::node::{Entry, Node};
use crate::vocabulary;

#[rustfmt::skip]
const KEYS: [&str; 20] = [
    "contract", "description", "extends", "locale", "fields", "inputs", "rules", "policy", "min_confidence",
    "pins", "vocabulary", "records", "patterns", "fence", "front_matter", "instructions", "example", "format",
    "files", "learnt",
];

impl Draft<'_> {
    /// Applies the keys of `root` but `format`, `files` and `extends`, which the caller has read already.
    pub fn apply_settings(&mut self, root: &Node) -> Result<(), Error> {
        for entry in root.entries() {
            match entry.key.as_str() {
                "contract" => self.contract.name = entry.string()?,
                "description" => self.contract.description = Some(entry.string()?),
                "locale" => {
                    let locale =
                        entry.text()?.parse().map_err(|error: Error| entry.error(error.message()))?;
                    self.contract.locale = Some(locale);
                }
                "fields" | "inputs" => {
                    let mut fields = std::mem::take(&mut self.fields);
                    self.apply_members(&mut fields, "", entry)?;
                    self.fields = fields;
                }
                "rules" => self.add_rules(entry)?,
                "records" | "patterns" | "fence" | "front_matter" => self.format.add(entry)?,
                "instructions" => self.contract.format.instructions = Some(entry.string()?),
                "example" => self.contract.format.example = Some(entry.string()?),
                "policy" => entry.map()?.iter().try_for_each(|entry| self.tighten(entry))?,
                "min_confidence" => self.tighten(entry)?,
                "pins" => entry.map()?.iter().try_for_each(|entry| self.pin(entry))?,
                "vocabulary" => entry.value.one_or_many().iter().try_for_each(|node| self.add_words(node))?,
                "learnt" => self.learnt = Some(entry.clone()),
                // An `x-` key is the author's own, and a place for YAML anchors.
                key if ["extends", "format", "files"].contains(&key) || key.starts_with("x-") => {}
                _ => return Err(entry.unknown_key(&KEYS)),
            }
        }
        Ok(())
    }

    fn tighten(&mut self, entry: &Entry) -> Result<(), Error> {
        let policy = &mut self.contract.policy;
        match entry.key.as_str() {
            "local_inference" => policy.forbid_local_inference = !entry.flag()?,
            "remote_inference" => policy.forbid_remote_inference = !entry.flag()?,
            "min_confidence" => policy.min_confidence = Some(entry.hundredths()?),
            _ => return Err(entry.unknown_key(&["local_inference", "remote_inference", "min_confidence"])),
        }
        Ok(())
    }

    fn pin(&mut self, entry: &Entry) -> Result<(), Error> {
        let version = entry.count()?.try_into().map_err(|_| entry.error("no version is that high"))?;
        self.contract.pins.retain(|(id, _)| *id != entry.key);
        self.contract.pins.push((entry.key.clone(), version));
        Ok(())
    }

    /// Adds a vocabulary file, or a map in the same format.
    fn add_words(&mut self, node: &Node) -> Result<(), Error> {
        let words = Arc::make_mut(&mut self.contract.vocabulary);
        let warnings = if let Some(name) = node.text() {
            let (path, text) = self.folder.open(name, node, &self.loader.limits)?;
            self.hasher.add(&text);
            vocabulary::extend(words, &text).map_err(|error| error.in_file(path.display().to_string()))?
        } else {
            let mut text = String::new();
            node.write_json(&mut text);
            vocabulary::extend(words, &text).map_err(|error| node.error(error.message()))?
        };
        self.contract.warnings.extend(warnings);
        Ok(())
    }
}
