//! Formats of text: records, `check`, `fix` and `prompt`.

#[path = "../support/mod.rs"]
mod support;

mod answer;
mod canvas;
mod commands;
mod own_formats;
mod plan;
mod prompts;
mod properties;
mod speed;

use std::sync::LazyLock;

use fieldwright::{Artifact, Contract, Extractor, Options};

pub static PLAN: LazyLock<Format> = LazyLock::new(|| Format::builtin("routine-plan"));
pub static CANVAS: LazyLock<Format> = LazyLock::new(|| Format::builtin("coach-canvas"));
pub static ANSWER: LazyLock<Format> = LazyLock::new(|| Format::builtin("cited-answer"));

/// A contract with the caller's known values.
#[derive(Clone)]
pub struct Format {
    extractor: std::sync::Arc<Extractor>,
    options: Options,
}

impl Format {
    pub fn new(contract: Contract) -> Self {
        Self { extractor: Extractor::new(contract).unwrap().into(), options: Options::default() }
    }

    pub fn builtin(name: &str) -> Self {
        Self::new(Contract::builtin(name).unwrap())
    }

    pub fn knowing(&self, json: &str) -> Self {
        Self { options: Options::default().with_known(json).unwrap(), ..self.clone() }
    }

    #[track_caller]
    pub fn extract(&self, text: &str) -> Artifact {
        let artifact = self.extractor.extract_with(text.as_bytes(), &self.options);
        assert_eq!(artifact.error, None, "{text}");
        artifact
    }

    /// The value at `path` as text, or `-` if there is none.
    pub fn get(&self, text: &str, path: &str) -> String {
        support::value(&self.extract(text), path).unwrap_or("-".into())
    }

    /// The ids of the broken rules, sorted, each once, with a `!` after those that `fix` leaves.
    #[track_caller]
    pub fn broken(&self, text: &str) -> String {
        let violations = self.extractor.check(text.as_bytes(), &self.options).unwrap();
        let mut ids =
            Vec::from_iter(violations.iter().map(|it| it.rule.clone() + if it.fixable { "" } else { "!" }));
        ids.sort();
        ids.dedup();
        ids.join(" ")
    }

    /// The repaired text, which a second repair must leave alone.
    #[track_caller]
    pub fn fix(&self, text: &str) -> String {
        let fixed =
            self.extractor.fix(text, &self.options).unwrap_or_else(|error| panic!("{error}: {text:?}"));
        assert_eq!(self.extractor.fix(&fixed, &self.options).unwrap(), fixed, "a second fix of {text:?}");
        let left = self.extract(&fixed).violations;
        assert!(left.iter().all(|violation| !violation.fixable), "{left:?} after the fix of {text:?}");
        fixed
    }

    /// Holds that each way of sending a conforming text gives its data, no violation and no repair.
    #[track_caller]
    pub fn assert_same(&self, text: &str, variants: &[String]) {
        let want = self.extract(text).data_json();
        for variant in variants {
            assert_eq!(self.extract(variant).data_json(), want, "{variant:?}");
            assert_eq!(self.broken(variant), "", "{variant:?}");
            assert_eq!(self.fix(variant), *variant);
        }
    }
}

/// A text as editors and models send it.
pub fn envelopes(text: &str) -> Vec<String> {
    vec![
        text.to_owned(),
        text.trim_end().to_owned(),
        format!("\n\n{text}\n\n"),
        text.replace('\n', "\r\n"),
        format!("\u{feff}{}", text.replace('\n', "\r\n")),
        text.replace('\n', "  \n"),
        format!("```\n{text}```\n"),
        format!("~~~markdown\n{text}~~~"),
        format!("```markdown\n{text}"),
        format!("Here you are:\n\n```markdown\n{text}```\n\nTell me what to change.\n"),
        format!("Here you are:\n```\n{text}```\nAnything else?"),
    ]
}

/// Runs every row, and reports all that differ.
#[track_caller]
pub fn assert_rows<const N: usize>(rows: &[(&str, [&str; N])], got: impl Fn(&str) -> [String; N]) {
    let differing =
        rows.iter().map(|(input, want)| (input, want, got(input))).filter(|(_, want, got)| got != *want);
    let report: String =
        differing.map(|(input, want, got)| format!("\n{input:?}\n   got {got:?}\n  want {want:?}")).collect();
    assert!(report.is_empty(), "{report}");
}
