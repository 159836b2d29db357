//! Turns the built-in vocabulary from YAML into JSON, which a starting process reads several times faster,
//! and hashes it with the built-in contracts.

use std::collections::BTreeMap;
use std::error::Error;
use std::fmt::Write;
use std::path::PathBuf;
use std::{env, fs};

use granit_parser::{Event, Parser};
use sha2::{Digest, Sha256};

fn main() -> Result<(), Box<dyn Error>> {
    let out = PathBuf::from(env::var_os("OUT_DIR").ok_or("cargo sets OUT_DIR")?);
    let (vocabulary, contracts) = (yaml_files("data/vocabulary")?, yaml_files("data/contracts")?);
    for (name, yaml) in &vocabulary {
        let json = to_json(yaml).map_err(|why| format!("{name}.yaml: {why}"))?;
        fs::write(out.join(format!("{name}.json")), json)?;
    }
    let mut hasher = Sha256::new();
    for (name, yaml) in vocabulary.iter().chain(&contracts) {
        hasher.update(format!("{name}\0{yaml}\0"));
    }
    let hash: String = hasher.finalize().iter().map(|byte| format!("{byte:02x}")).collect();
    println!("cargo::rustc-env=BUILTINS_SHA256={hash}");
    Ok(())
}

/// Each file's stem and text, in order of name, with the same line ends on any system.
fn yaml_files(folder: &str) -> Result<BTreeMap<String, String>, Box<dyn Error>> {
    println!("cargo::rerun-if-changed={folder}");
    let mut files = BTreeMap::new();
    for entry in fs::read_dir(folder)? {
        let path = entry?.path();
        if let Some(name) = path.file_name().and_then(|name| name.to_str()?.strip_suffix(".yaml")) {
            files.insert(name.to_owned(), fs::read_to_string(&path)?.replace('\r', ""));
        }
    }
    Ok(files)
}

/// Keeps the order of keys. Every scalar of a vocabulary is text.
fn to_json(yaml: &str) -> Result<String, Box<dyn Error>> {
    let mut json = String::new();
    // For each open list or map, its closing bracket and how many nodes it has so far.
    let mut open: Vec<(char, usize)> = Vec::new();
    for event in Parser::new_from_str(yaml) {
        let (event, _) = event?;
        let is_node =
            matches!(event, Event::Scalar { .. } | Event::MappingStart { .. } | Event::SequenceStart { .. });
        if let Some((closer, count)) = open.last_mut().filter(|_| is_node) {
            if *count > 0 {
                json.push(if *closer == '}' && *count % 2 == 1 { ':' } else { ',' });
            }
            *count += 1;
        }
        match event {
            Event::Scalar { value: text, .. } => {
                json.push('"');
                for letter in text.chars() {
                    match letter {
                        '"' | '\\' | '\0'..' ' => write!(json, "\\u{:04x}", u32::from(letter))?,
                        _ => json.push(letter),
                    }
                }
                json.push('"');
            }
            Event::MappingStart { .. } => {
                json.push('{');
                open.push(('}', 0));
            }
            Event::SequenceStart { .. } => {
                json.push('[');
                open.push((']', 0));
            }
            Event::MappingEnd { .. } | Event::SequenceEnd { .. } => {
                json.extend(open.pop().map(|(closer, _)| closer))
            }
            Event::Alias { .. } => return Err("the built-in vocabulary takes no aliases".into()),
            _ => {}
        }
    }
    Ok(json)
}
