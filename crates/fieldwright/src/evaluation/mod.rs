//! Scores artifacts against labels.

mod marks;
mod score;
mod write;

use std::collections::BTreeMap;
use std::collections::btree_map::Entry;
use std::ops::ControlFlow;

use marks::{Fault, Marks};
pub use score::Score;
use score::{Calibration, Thresholds};

use crate::{Builder, Case, Contract, Error, ErrorKind, Extractor, Json, Limits, Options, Truth, ordered};

/// How a contract does on labelled documents. It prints as `fieldwright eval` does.
#[derive(Clone, Debug, Default)]
pub struct Evaluation {
    cases: u64,
    fields: BTreeMap<String, Score>,
    all: Score,
    /// Each case that is not wholly right, by name.
    failures: Vec<(String, Vec<Fault>)>,
    /// Labels of a kind that is not scored.
    unscored: u64,
    weighings: Vec<Json>,
    calibration: Calibration,
    thresholds: Thresholds,
}

/// All the ways in which the command and the Python package can score.
#[doc(hidden)]
pub struct Scoring<'a> {
    /// For the cases whose line names none. Without it, the suite's.
    pub contract: Option<Contract>,
    /// Called once for each contract.
    pub set_up: &'a dyn Fn(Contract) -> Result<(Extractor, Options), Error>,
    /// The caller's `now` as written, since a case's own time zone settles a wall-clock time.
    pub now: Option<&'a str>,
    pub limits: Limits,
    /// The fields to score; all if there is none.
    pub fields: &'a [String],
    /// Whether a fault gets the weighing of its field's candidates.
    pub explains: bool,
}

impl Truth {
    /// Extracts from every document, on all cores, and compares the results with the labels.
    ///
    /// `contract` is a [`Contract`], or a [`Builder`] with your settings. A line that names a contract or
    /// options of its own is run with those.
    ///
    /// ```
    /// use fieldwright::{Contract, Options, Truth};
    ///
    /// let truth = Truth::parse(concat!(
    ///     r#"{"text": "Total: 12.50", "fields": {"total": "12.50"}}"#, "\n",
    ///     r#"{"text": "Pay nine euros", "fields": {"total": "9"}}"#,
    /// ))?;
    /// let score = truth.evaluate(Contract::parse("fields: {total: decimal}")?, &Options::default())?.score();
    /// assert_eq!((score.precision(), score.recall()), (Some(1.0), Some(0.5)));
    /// # Ok::<(), fieldwright::Error>(())
    /// ```
    pub fn evaluate(&self, contract: impl Into<Builder>, options: &Options) -> Result<Evaluation, Error> {
        let builder = contract.into();
        self.evaluate_with(&Scoring {
            contract: Some(builder.contract.clone()),
            set_up: &|contract| Ok((builder.for_contract(contract).build()?, options.clone())),
            now: None,
            limits: builder.limits,
            fields: &[],
            explains: false,
        })
    }

    #[doc(hidden)]
    pub fn evaluate_with(&self, how: &Scoring) -> Result<Evaluation, Error> {
        let is_labelled = |name: &&String| {
            self.cases()
                .iter()
                .any(|case| case.get("fields").is_some_and(|labels| labels.get(name).is_some()))
        };
        if let Some(name) = how.fields.iter().find(|name| !is_labelled(name)) {
            return Err(Error::new(
                ErrorKind::Usage,
                format!("no case labels `{name}`, which is to be scored"),
            ));
        }
        // Every line is checked before the first document is run, which may cost money.
        let (mut extractors, mut runs) = (BTreeMap::new(), Vec::new());
        for case in self.cases() {
            let source = case.contract(how.contract.is_some());
            if let Entry::Vacant(place) = extractors.entry(source.clone()) {
                let contract = source.as_ref().map(|source| source.load(how.limits));
                let Some(contract) = contract.or(how.contract.clone().map(Ok)) else { continue };
                place.insert(contract.and_then(how.set_up).map_err(|why| case.fault(why))?);
            }
            let mut options = case.options(&extractors[&source].1)?;
            if let Some(now) = how.now.filter(|_| case.text("now").is_none()) {
                options = options.with_now(now)?;
            }
            runs.push((case, source, options));
        }
        let (mut evaluation, fields, explains) = (Evaluation::default(), how.fields, how.explains);
        ordered::for_each(
            runs.iter(),
            ordered::cores(),
            |(case, source, options)| (case, run(case, &extractors[source].0, options, fields, explains)),
            |(case, marks)| {
                evaluation.add(case, marks);
                ControlFlow::<()>::Continue(())
            },
        );
        Ok(evaluation)
    }
}

fn run(case: &Case, extractor: &Extractor, options: &Options, fields: &[String], explains: bool) -> Marks {
    let (artifact, weighings) = match case.bytes(&extractor.setup.limits) {
        Ok(bytes) if explains => extractor.weigh(&bytes, options),
        Ok(bytes) => (extractor.extract_with(&bytes, options), Vec::new()),
        Err(why) => (extractor.failure(why.message(), options), Vec::new()),
    };
    Marks::of(case, &artifact, &weighings, fields)
}

impl Evaluation {
    /// The score of all fields together.
    pub fn score(&self) -> Score {
        self.all
    }

    /// Each labelled field's score, in order of name.
    pub fn fields(&self) -> impl Iterator<Item = (&str, Score)> {
        self.fields.iter().map(|(path, score)| (path.as_str(), *score))
    }

    /// Adds another suite's results to these.
    #[doc(hidden)]
    pub fn merge(&mut self, other: &Self) {
        self.cases += other.cases;
        other
            .fields
            .iter()
            .for_each(|(path, score)| self.fields.entry(path.clone()).or_default().add(*score));
        self.all.add(other.all);
        self.failures.extend_from_slice(&other.failures);
        self.weighings.extend_from_slice(&other.weighings);
        self.unscored += other.unscored;
        self.calibration.merge(&other.calibration);
        self.thresholds.merge(&other.thresholds);
    }

    fn add(&mut self, case: &Case, marks: Marks) {
        self.cases += 1;
        for (path, score) in marks.fields {
            self.fields.entry(path).or_default().add(score);
            self.all.add(score);
            self.calibration.add(score);
        }
        self.unscored += marks.unscored;
        self.weighings.extend(marks.weighings);
        if let Some(confidence) = marks.confidence_of_success {
            self.thresholds.add(confidence, marks.holds_a_wrong_value);
        }
        if !marks.faults.is_empty() {
            self.failures.push((case.name().to_owned(), marks.faults));
        }
    }
}
