//! From documents with their right values to a contract that has learnt from them.

mod examples;
mod summary;
mod tallies;

use std::sync::Arc;

use fieldwright_core::contract::learnt::Learnt;
use fieldwright_learn::Course;

use crate::{Builder, Contract, Error, Options, Score, Truth};
use examples::Example;

/// A learnt contract, and how it did on examples that were left out. It prints as `fieldwright learn` does.
#[derive(Clone, Debug)]
pub struct Learning {
    yaml: String,
    contract: Contract,
    warnings: Vec<String>,
    is_complete: bool,
    examples: usize,
    layouts: usize,
    fields: Vec<tallies::FieldScores>,
    advice: Vec<String>,
}

impl Truth {
    /// Learns where each labelled field stands. No model is asked.
    ///
    /// `contract` is a [`Contract`], or a [`Builder`] with your limits and OCR.
    ///
    /// ```
    /// use fieldwright::{Contract, Extractor, Options, Truth};
    ///
    /// let truth = Truth::parse(r#"{"text": "Weighbridge\nIn: 18200\nOut: 7400", "fields": {"tare": 7400}}"#)?;
    /// let learning = truth.learn(Contract::parse("fields: {tare: integer}")?, &Options::default())?;
    /// let artifact = Extractor::new(learning.contract().clone())?.extract(b"Weighbridge\nIn: 21950\nOut: 8120");
    /// assert_eq!(artifact.data_json(), r#"{"tare":8120}"#);
    /// # Ok::<(), fieldwright::Error>(())
    /// ```
    pub fn learn(&self, contract: impl Into<Builder>, options: &Options) -> Result<Learning, Error> {
        learn(std::slice::from_ref(self), contract.into(), options, &|_, _| {})
    }
}

/// Learns from several files of examples. `progress` gets the steps done and all steps.
#[doc(hidden)]
pub fn learn(
    truths: &[Truth],
    builder: Builder,
    options: &Options,
    progress: &(dyn Fn(u64, u64) + Sync),
) -> Result<Learning, Error> {
    let (contract, limits) = (Arc::clone(&builder.contract.0), builder.limits);
    let untaught = fieldwright_core::Contract { learnt: Learnt::default(), ..(*contract).clone() };
    let mut builder = builder.for_contract(Contract(Arc::new(untaught)));
    builder.models.clear();
    let extractor = builder.build()?;

    let mut warnings = Vec::new();
    let drafts = examples::gather(truths, &contract, options, &mut warnings)?;
    // Learning the fields takes about as long as reading the documents.
    let (documents, fields) = (drafts.len() as u64, examples::labelled_fields(&drafts) as u64);
    let examples =
        examples::read(drafts, &extractor, &|done| progress(done * fields, 2 * documents * fields))?;
    let done = std::cell::Cell::new(fields);
    let step = || progress(documents * (done.replace(done.get() + 1) + 1), 2 * documents * fields);
    let mut course = fieldwright_learn::learn(
        &contract,
        &examples.iter().map(Example::to_learn).collect::<Vec<_>>(),
        &step,
    );

    let scores = tallies::count(&extractor, &examples, &mut course);
    warnings.extend(doubts(&contract, &examples, &course));
    keep_better_founded(&mut course.learnt, &contract.learnt);
    let yaml = fieldwright_contract::write_learnt(&contract, &course.learnt)?;
    Ok(Learning {
        contract: Contract::parse_within(&yaml, limits.fields)?,
        yaml,
        warnings,
        is_complete: course.unplaced.is_empty(),
        examples: examples.len(),
        layouts: course.layouts.len(),
        advice: summary::advice(&examples, &course.layouts, &scores),
        fields: scores,
    })
}

/// What the examples' author should look at again.
fn doubts(contract: &fieldwright_core::Contract, examples: &[Example], course: &Course) -> Vec<String> {
    let about =
        |example: usize, field| format!("{}: `{}`", examples[example].name, contract.field(field).path);
    let unplaced = course.unplaced.iter().map(|(example, field, value)| {
        format!("{}: {} is not in the document; is it mistyped?", about(*example, *field), value.to_json())
    });
    let slips = course.slips.iter().map(|slip| {
        let other =
            slip.pointed_to.as_ref().map_or("another value".to_owned(), |it| it.to_json().to_string());
        let outcome =
            if slip.is_outvoted { ", so its label is not used" } else { "; check its label and theirs" };
        format!(
            "{}: the other examples of its layout point to {other}{outcome}",
            about(slip.example, slip.field)
        )
    });
    let mut doubts: Vec<String> = unplaced.chain(slips).collect();
    doubts.sort();
    doubts.dedup();
    doubts
}

/// A few corrections must not replace what many earlier examples taught about any layout.
fn keep_better_founded(learnt: &mut Learnt, earlier: &Learnt) {
    for old in &earlier.fields {
        match learnt.fields.iter_mut().find(|new| new.field == old.field) {
            Some(new) if new.examples < old.examples => *new = old.clone(),
            Some(_) => {}
            None => learnt.fields.push(old.clone()),
        }
    }
    learnt.fields.sort_by_key(|field| field.field);
}

impl Learning {
    /// The learnt contract as one file, which needs neither the examples nor the contract that it came from.
    pub fn yaml(&self) -> &str {
        &self.yaml
    }

    /// The learnt contract.
    pub fn contract(&self) -> &Contract {
        &self.contract
    }

    /// Each label that could not be used, with its document and the cause.
    pub fn warnings(&self) -> impl Iterator<Item = &str> {
        self.warnings.iter().map(String::as_str)
    }

    /// Whether every labelled value was found in its document.
    pub fn is_complete(&self) -> bool {
        self.is_complete
    }

    /// Each labelled field with its score before learning, and after it on examples that were left out in turn.
    pub fn fields(&self) -> impl Iterator<Item = (&str, Score, Score)> {
        self.fields.iter().map(|field| (field.path.as_str(), field.before, field.after))
    }
}
