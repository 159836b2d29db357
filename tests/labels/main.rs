//! Finding values by label, layout and type, from contracts with no patterns.

mod address_parts;
mod any_kind;
mod blanks;
mod boxes;
mod builtins;
mod capacities;
mod captions;
mod credit_notes;
mod elements;
mod extents;
mod headings;
mod layouts;
mod look_alikes;
mod lost_columns;
mod other_values;
mod own_words;
mod parties;
mod periods;
mod printouts;
mod readings_agree;
mod robustness;
mod rows;
mod saved;
mod stacked;
mod statements;
mod styled;
mod sums;
#[path = "../support/mod.rs"]
mod support;
mod tables;
mod totals;
mod vocabulary;
mod worded_numbers;

/// Checks fields of one document. `-` wants the field unresolved, and `(reason)` for that reason.
#[track_caller]
fn check(fields: &str, text: &str, wanted: &[(&str, &str)]) {
    let artifact = support::extract(&format!("fields: {{{fields}}}"), text);
    for (path, want) in wanted {
        let got = support::shown(&artifact, path);
        assert!(
            got == *want || (*want == "-" && got.starts_with('(')),
            "`{path}`: want {want}, got {got}, in:\n{text}"
        );
    }
}

/// Checks one field, declared as `name: type`, in each of several documents.
#[track_caller]
fn check_each(field: &str, cases: &[(&str, &str)]) {
    let name = field.split(':').next().unwrap();
    cases.iter().for_each(|(text, want)| check(field, text, &[(name, want)]));
}
