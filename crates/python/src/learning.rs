//! Learning from examples.

use fieldwright::Score;
use pyo3::prelude::*;

use crate::engine::{Contract, Labels, without_gil};
use crate::settings::{self, Keywords};

/// A precision and a recall.
type Shares = (Option<f64>, Option<f64>);
/// The contract's YAML, the summary, the warnings, whether every value was found, and each field's scores.
type Learnt = (String, String, Vec<String>, bool, Vec<(String, Shares, Shares)>);

#[pyfunction]
pub fn learn(py: Python<'_>, truth: Labels, contract: &Contract, given: Keywords) -> PyResult<Learnt> {
    without_gil(py, || {
        let builder = settings::builder(contract.0.clone(), &given)?;
        let learning = truth.read()?.learn(builder, &settings::options(&given)?)?;
        let shares = |score: Score| (score.precision(), score.recall());
        let fields =
            learning.fields().map(|(path, before, after)| (path.to_owned(), shares(before), shares(after)));
        let warnings = learning.warnings().map(str::to_owned).collect();
        Ok((
            learning.yaml().to_owned(),
            learning.to_string(),
            warnings,
            learning.is_complete(),
            fields.collect(),
        ))
    })
}
