//! A contract's hash. Comments, layout and the place of its files do not reach it. Nor do the built-in
//! contracts and vocabulary, which a later release may improve: an artifact names those under `engine`.

use sha2::{Digest, Sha256};

use crate::node::Node;

#[derive(Clone, Default)]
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

    pub fn finish(self) -> String {
        self.0.finalize().iter().map(|byte| format!("{byte:02x}")).collect()
    }
}
