//! Values in sentences: agreements, letters and mails, read with plain field names.

#[path = "../support/mod.rs"]
mod support;

mod agreements;
mod documents;
mod other_matters;
mod own_words;
mod robustness;

/// A field's value as text; `-` if it is unresolved.
fn found(artifact: &fieldwright::Artifact, path: &str) -> String {
    support::value(artifact, path).unwrap_or_else(|| "-".into())
}

/// Checks rows of a field, written as `name: type`, a text, and the value or `-`.
#[track_caller]
fn check(rows: &[(&str, &str, &str)]) {
    let mut failures = Vec::new();
    for (field, text, want) in rows {
        let artifact = support::extract(&format!("fields: {{{field}}}"), text);
        let got = found(&artifact, field.split(':').next().unwrap());
        if got != *want {
            failures.push(format!("{field}: want {want}, got {got}\n    {text}"));
        }
    }
    assert!(failures.is_empty(), "\n{}", failures.join("\n"));
}
