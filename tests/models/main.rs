//! Models: the providers against a mock server on loopback, and what the engine makes of answers.

#[path = "../support/mod.rs"]
mod support;

mod answers;
mod batches;
mod live;
mod mock;
mod opinions;
mod providers;
mod routes;
mod secrets;

use fieldwright::{Artifact, Contract, Extractor, Options, Outcome};

/// No label leads to `winner`, so only a model can find it.
const CONTRACT: &str = "fields: {heat: {type: integer, regex: 'Heat (\\d+)'}, winner: {type: string, description: Who came first}}";
const REPORT: &str =
    "Heat 4\nIn the last bend Ada Quill drew clear of the field and crossed the line alone.\n";
const ANSWER: &str = r#"{"winner": "Ada Quill"}"#;

#[track_caller]
fn ask_with(contract: Contract, models: &str, text: &str, options: &Options) -> Artifact {
    let models = fieldwright::models::parse(models).unwrap();
    let artifact =
        Extractor::builder(contract).models(models).build().unwrap().extract_with(text.as_bytes(), options);
    assert!(!support::panicked(&artifact), "the engine panicked");
    artifact
}

#[track_caller]
fn ask(contract: &str, models: &str, text: &str) -> Artifact {
    ask_with(Contract::parse(contract).unwrap(), models, text, &Options::default())
}

/// A field's value, or why it has none.
#[track_caller]
fn outcome(artifact: &Artifact, path: &str) -> String {
    match artifact.field(path) {
        Some(Outcome::Unresolved(open)) => format!("({}) {}", open.reason, open.message),
        _ => support::shown(artifact, path),
    }
}
