//! Hashes the table of weights, so that a starting process need not.

use sha2::{Digest, Sha256};

fn main() {
    let weights = include_str!("data/weights.txt").replace('\r', "");
    let hash: String = Sha256::digest(weights).iter().map(|byte| format!("{byte:02x}")).collect();
    println!("cargo::rerun-if-changed=data/weights.txt");
    println!("cargo::rustc-env=WEIGHTS_SHA256={hash}");
}
