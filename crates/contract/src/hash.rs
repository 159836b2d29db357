//! A contract's hash. Comments, layout and the place of its files do not reach it.

use fieldwright_core::vocabulary::Vocabulary;
use sha2::{Digest, Sha256};

use crate::node::Node;

#[derive(Default)]
pub(crate) struct Hasher(Sha256);

impl Hasher {
    /// Its length goes first, so that two texts cannot run together.
    pub fn add(&mut self, text: &str) {
        self.0.update((text.len() as u32).to_le_bytes());
        self.0.update(text);
    }

    pub fn add_node(&mut self, node: &Node) {
        let mut text = String::new();
        node.write_json(&mut text);
        self.add(&text);
    }

    /// Ends with the built-in words; a contract's own were added as they were read.
    pub fn finish(mut self, vocabulary: &Vocabulary) -> String {
        for concept in &vocabulary.concepts {
            self.add(&concept.id);
            let labels = concept.labels.iter().map(|label| &label.text);
            let words = concept.names.iter().chain(labels).chain(&concept.keys).chain(&concept.marks);
            words.for_each(|word| self.add(word));
        }
        for (name, phrases) in &vocabulary.lists {
            self.add(name);
            phrases.iter().for_each(|phrase| self.add(phrase));
        }
        self.0.finalize().iter().map(|byte| format!("{byte:02x}")).collect()
    }
}
