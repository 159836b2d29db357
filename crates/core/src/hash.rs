//! The one hash that names inputs, contracts, plans, prompts and artifacts.

use sha2::{Digest, Sha256};

/// The SHA-256 of `bytes`, in hexadecimal.
pub fn sha256(bytes: &[u8]) -> String {
    finish(Sha256::new_with_prefix(bytes))
}

pub(crate) fn finish(hasher: Sha256) -> String {
    const DIGITS: &[u8; 16] = b"0123456789abcdef";
    let digest: [u8; 32] = hasher.finalize().into();
    let hex = digest.map(|byte| [byte >> 4, byte & 15].map(|half| DIGITS[usize::from(half)]));
    str::from_utf8(hex.as_flattened()).unwrap_or_default().to_owned()
}
