//! One contract as the checker, the repair and the prompt for a format of text.

use fieldwright_core::artifact::{Reason, Status, Violation};
use fieldwright_core::contract::Severity;
use fieldwright_core::{Artifact, Error, ErrorKind, Field, Options};

use crate::Extractor;

impl Extractor {
    /// The rules that a text breaks, and the required fields that it lacks. No model is asked.
    ///
    /// ```
    /// use fieldwright::{Contract, Extractor, Options};
    ///
    /// let contract = "
    /// fields: {steps: {items: string}}
    /// records: {step: {into: steps, line: '- {value}', also: '* {value}'}}";
    /// let list = Extractor::new(Contract::parse(contract)?)?;
    /// let text = "- Mix\n* Bake\n";
    /// let violations = list.check(text.as_bytes(), &Options::default())?;
    /// assert_eq!((violations[0].rule.as_str(), violations[0].line), ("step", Some(2)));
    /// assert_eq!(list.fix(text, &Options::default())?, "- Mix\n- Bake\n");
    /// # Ok::<(), fieldwright::Error>(())
    /// ```
    pub fn check(&self, bytes: &[u8], options: &Options) -> Result<Vec<Violation>, Error> {
        let mut options = without_models(options);
        options.skips_resolved_parts = true;
        let mut artifact = self.extract_with(bytes, &options);
        if let Some(why) = artifact.error.take() {
            return Err(Error::new(ErrorKind::Input, why));
        }
        for rule in self.contract.0.rules.iter().filter(|rule| rule.remedy.is_some()) {
            let broken =
                artifact.violations.iter_mut().filter(|it| it.rule == rule.id && it.remedy.is_none());
            broken.for_each(|violation| violation.remedy.clone_from(&rule.remedy));
        }
        let gaps = self.gaps(&artifact);
        artifact.violations.extend(gaps);
        Ok(artifact.violations)
    }

    /// The text with the contract's repairs applied. All that they do not name stays byte for byte.
    pub fn fix(&self, text: &str, options: &Options) -> Result<String, Error> {
        let limit = self.setup.limits.input_bytes;
        if text.len() as u64 > limit {
            return Err(Error::new(
                ErrorKind::Limit,
                format!("the input is larger than the limit of {limit} bytes"),
            ));
        }
        let options = without_models(options);
        let plan = self.plan(b"", &options)?;
        self.engine.fix(&plan, text, &options)
    }

    /// Instructions that make a model write what this contract reads.
    pub fn prompt(&self) -> String {
        fieldwright_conform::prompt(&self.contract.0)
    }

    /// The unresolved fields that no rule has accounted for.
    fn gaps(&self, artifact: &Artifact) -> Vec<Violation> {
        let contract = &self.contract.0;
        let is_broken = artifact.violations.iter().any(|violation| violation.severity == Severity::Error);
        let mut gaps = Vec::new();
        for (path, open) in
            artifact.fields.iter().filter_map(|(path, outcome)| Some((path, outcome.unresolved()?)))
        {
            if artifact.status == Status::Success && open.reason != Reason::Invalid {
                continue;
            }
            let Some(field) = self.field_at(path, open.reason) else { continue };
            let lineage = || std::iter::successors(Some(field), |at| Some(contract.field(at.parent?)));
            let is_in_value = path.rsplit_once('.').is_some_and(|(holder, _)| artifact.get(holder).is_some());
            let is_asked = artifact.next_question.as_ref().is_some_and(|question| question.field == *path);
            let is_needed = is_asked || field.required && (is_in_value || lineage().all(|it| it.required));
            if is_broken && lineage().any(|field| field.record.is_some())
                || !is_needed && open.reason != Reason::Invalid
            {
                continue;
            }
            let rule = if open.reason == Reason::Invalid { "invalid" } else { "required" };
            let severity = if is_needed { Severity::Error } else { Severity::Warning };
            let mut violation =
                Violation::new(rule, severity, format!("`{path}` is unresolved: {}", open.message));
            if let Some(place) = open.candidates.first().and_then(|candidate| candidate.evidence.first()) {
                (violation.line, violation.start, violation.end) = (place.line, place.start, place.end);
            }
            violation.remedy.clone_from(&field.ask);
            gaps.push(violation);
        }
        gaps
    }

    /// The field of a path such as `lines[2].amount`. An input is listed only if it is invalid.
    fn field_at(&self, path: &str, reason: Reason) -> Option<&Field> {
        let general = crate::render::without_indexes(path);
        let named = self.contract.0.fields.iter().filter(|field| field.path == general);
        named.max_by_key(|field| field.is_input == (reason == Reason::Invalid))
    }
}

fn without_models(options: &Options) -> Options {
    let mut options = options.clone();
    options.budget.max_model_calls = Some(0);
    options
}
