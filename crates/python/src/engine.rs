//! The classes of the native module. `_native.pyi` gives their types.

use std::path::PathBuf;

use fieldwright::{Artifact, Error, Extractor, Options, Severity};
use pyo3::prelude::*;

use crate::settings::{self, Keywords};
use crate::{raise, values};

/// An artifact's JSON, status and data.
type Extracted<'py> = (String, &'static str, Bound<'py, PyAny>);
/// A violation's rule, severity, message, line, whether it is fixable, and its remedy.
type Broken = (String, &'static str, String, Option<u32>, bool, Option<String>);

fn without_gil<T: Send>(py: Python<'_>, work: impl FnOnce() -> Result<T, Error> + Send) -> PyResult<T> {
    py.detach(work).map_err(raise)
}

#[pyclass(frozen, module = "fieldwright._native")]
pub struct Contract(fieldwright::Contract);

#[pymethods]
impl Contract {
    #[staticmethod]
    fn parse(py: Python<'_>, text: &str) -> PyResult<Self> {
        without_gil(py, || fieldwright::Contract::parse(text).map(Self))
    }

    #[staticmethod]
    fn from_path(py: Python<'_>, path: PathBuf) -> PyResult<Self> {
        without_gil(py, || fieldwright::Contract::from_path(path).map(Self))
    }

    #[staticmethod]
    fn builtin(py: Python<'_>, name: &str) -> PyResult<Self> {
        without_gil(py, || fieldwright::Contract::builtin(name).map(Self))
    }

    fn hash(&self) -> &str {
        self.0.hash()
    }

    fn warnings(&self) -> Vec<String> {
        self.0.warnings().map(str::to_owned).collect()
    }

    fn needs_now(&self) -> bool {
        self.0.needs_now()
    }

    fn shape<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyAny>> {
        values::shape(py, &self.0)
    }
}

#[pyclass(frozen, module = "fieldwright._native")]
pub struct Engine {
    extractor: Extractor,
    #[pyo3(get)]
    max_input_bytes: u64,
}

#[pymethods]
impl Engine {
    #[new]
    fn new(py: Python<'_>, contract: &Contract, given: Keywords) -> PyResult<Self> {
        without_gil(py, || {
            // A wrong default is reported here, and not by the first document.
            settings::options(&given)?;
            let extractor = settings::builder(contract.0.clone(), &given)?.build()?;
            Ok(Self { extractor, max_input_bytes: settings::limits(&given)?.input_bytes })
        })
    }

    fn extract<'py>(&self, py: Python<'py>, bytes: &[u8], given: Keywords) -> PyResult<Extracted<'py>> {
        self.artifact(py, &given, |options| self.extractor.extract_with(bytes, options))
    }

    fn failure<'py>(&self, py: Python<'py>, why: &str, given: Keywords) -> PyResult<Extracted<'py>> {
        self.artifact(py, &given, |options| self.extractor.failure(why, options))
    }

    fn plan(&self, py: Python<'_>, bytes: &[u8], given: Keywords) -> PyResult<String> {
        without_gil(py, || Ok(self.extractor.plan(bytes, &settings::options(&given)?)?.to_json()))
    }

    fn check(&self, py: Python<'_>, bytes: &[u8], given: Keywords) -> PyResult<Vec<Broken>> {
        let found = without_gil(py, || self.extractor.check(bytes, &settings::options(&given)?))?;
        let name = |severity| if severity == Severity::Error { "error" } else { "warning" };
        Ok(found
            .into_iter()
            .map(|it| (it.rule, name(it.severity), it.message, it.line, it.fixable, it.remedy))
            .collect())
    }

    fn fix(&self, py: Python<'_>, text: &str, given: Keywords) -> PyResult<String> {
        without_gil(py, || self.extractor.fix(text, &settings::options(&given)?))
    }

    fn prompt(&self, py: Python<'_>) -> String {
        py.detach(|| self.extractor.prompt())
    }
}

impl Engine {
    fn artifact<'py>(
        &self,
        py: Python<'py>,
        given: &Keywords,
        make: impl FnOnce(&Options) -> Artifact + Send,
    ) -> PyResult<Extracted<'py>> {
        let (json, artifact) = without_gil(py, || {
            let artifact = make(&settings::options(given)?);
            Ok((artifact.to_json(), artifact))
        })?;
        Ok((json, artifact.status.name(), values::data(py, self.extractor.contract(), &artifact.data)?))
    }
}

#[pyclass(frozen, module = "fieldwright._native")]
pub struct Replay(fieldwright::Replay);

#[pymethods]
impl Replay {
    #[new]
    fn new(py: Python<'_>, json: &str) -> PyResult<Self> {
        without_gil(py, || fieldwright::Replay::parse(json).map(Self))
    }

    fn is_intact(&self, py: Python<'_>) -> bool {
        py.detach(|| self.0.is_intact())
    }

    fn max_input_bytes(&self) -> PyResult<u64> {
        self.0.limits().map(|limits| limits.input_bytes).map_err(raise)
    }

    fn rerun(&self, py: Python<'_>, contract: &Contract, bytes: &[u8]) -> PyResult<Vec<String>> {
        without_gil(py, || Ok(self.0.rerun(contract.0.clone(), bytes)?.report()))
    }
}
