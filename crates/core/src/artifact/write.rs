//! The JSON form of an artifact. Outside scripts read it, so members are only ever added.

use super::{Artifact, FORMAT, Origin, Outcome, Question, Rejected, Violation};
use crate::contract::Severity;
use crate::document::Rect;
use crate::json::{ToJson, Writer};
use crate::ledger::ModelCall;
use crate::remedy::with_flags;
use crate::{Budget, Diagnostic, Evidence, Limits};

fn unless_empty<T>(items: &Vec<T>) -> Option<&Vec<T>> {
    (!items.is_empty()).then_some(items)
}

fn pairs<T: ToJson>(members: &[(String, T)]) -> impl ToJson {
    Writer::with(|out| out.map(members.iter().map(|(key, value)| (key.as_str(), value))))
}

fn hundredths(count: u8) -> impl ToJson {
    Writer::with(move |out| out.hundredths(count.into()))
}

impl Artifact {
    /// Without `hash`, writes only what the hash covers.
    pub(super) fn write(&self, hash: Option<&str>, out: &mut Writer) {
        let Origin { setup, kind, size, sha256, plan, ocr, .. } = &self.origin;
        let input = Writer::with(|out| out.object(&mut [("kind", kind), ("size", size), ("sha256", sha256)]));
        let input = sha256.is_some().then_some(input);
        out.object(&mut [
            ("format", &FORMAT),
            ("source", &hash.map(|_| &self.source)),
            ("segment", &self.segment),
            ("repeats", &hash.and(self.repeats.as_ref())),
            ("status", &self.status.name()),
            ("confidence", &hundredths(self.confidence)),
            ("error", &self.error.as_deref().map(with_flags)),
            ("data", &self.data),
            ("fields", &pairs(&self.fields)),
            ("violations", &self.violations),
            ("next_question", &Some(&self.next_question)),
            ("diagnostics", &self.diagnostics),
            ("input", &input),
            ("contract", &setup.contract),
            ("plan", plan),
            ("engine", &setup.engine),
            ("options", &Writer::with(|out| self.origin.write_options(out))),
            ("models", &unless_empty(&setup.models)),
            ("calls", &unless_empty(&self.calls)),
            ("ocr", &unless_empty(ocr)),
            ("hash", &hash),
        ]);
    }
}

impl Origin {
    /// Writes what differs from the defaults.
    fn write_options(&self, out: &mut Writer) {
        let (options, policy, limits) = (&self.options, self.setup.policy, self.setup.limits);
        out.object(&mut [
            ("locale", &options.locale.as_ref().map(ToString::to_string)),
            ("now", &options.now.map(|now| now.to_string())),
            ("timezone", &options.timezone),
            ("known", &unless_empty(&options.known).map(|known| pairs(known))),
            ("missing_as_null", &Some(options.missing_as_null).filter(|is_set| *is_set)),
            ("budget", &Some(options.budget).filter(|budget| *budget != Budget::default())),
            ("allow_local", &Some(policy.allow_local_inference).filter(|allowed| !allowed)),
            ("allow_remote", &Some(policy.allow_remote_inference).filter(|allowed| *allowed)),
            ("min_confidence", &policy.min_confidence.map(hundredths)),
            ("ask_below", &policy.ask_below.map(hundredths)),
            ("limits", &Some(limits).filter(|limits| *limits != Limits::default())),
        ]);
    }
}

impl ToJson for Budget {
    fn write(&self, out: &mut Writer) {
        out.object(&mut [
            ("max_usd", &self.max_usd.map(|usd| usd.to_string())),
            ("max_ms", &self.max_ms),
            ("max_model_calls", &self.max_model_calls),
            ("max_capability_calls", &self.max_capability_calls),
        ]);
    }
}

impl ToJson for Limits {
    fn write(&self, out: &mut Writer) {
        out.object(&mut [
            ("input_bytes", &self.input_bytes),
            ("unpacked_bytes", &self.unpacked_bytes),
            ("nesting", &self.nesting),
            ("pages", &self.pages),
            ("fields", &self.fields),
            ("rows", &Some(self.rows).filter(|rows| *rows != Limits::default().rows)),
        ]);
    }
}

impl ToJson for Outcome {
    fn write(&self, out: &mut Writer) {
        match self {
            Outcome::Resolved(field) => out.object(&mut [
                ("status", &Writer::with(|out| out.word("resolved"))),
                ("confidence", &hundredths(field.confidence)),
                ("tier", &field.tier),
                ("evidence", &field.evidence),
            ]),
            Outcome::Unresolved(field) => out.object(&mut [
                ("status", &"unresolved"),
                ("reason", &field.reason.name()),
                ("message", &with_flags(&field.message)),
                ("candidates", &field.candidates),
            ]),
        }
    }
}

impl ToJson for Rejected {
    fn write(&self, out: &mut Writer) {
        out.object(&mut [("value", &self.value), ("evidence", &self.evidence)]);
    }
}

impl ToJson for Evidence {
    fn write(&self, out: &mut Writer) {
        // Most evidence is a place in a text file, and a list has one for each cell.
        if let Self { start: Some(start), end: Some(end), line: Some(line), text: Some(text), inputs, .. } =
            self
            && let Self { page: None, bounds: None, cell: None, part: None, key: None, from: None, .. } = self
            && inputs.is_empty()
        {
            return out.place([*start, *end, u64::from(*line)], text);
        }
        out.object(&mut [
            ("start", &self.start),
            ("end", &self.end),
            ("line", &self.line),
            ("page", &self.page),
            ("box", &self.bounds),
            ("cell", &self.cell),
            ("part", &self.part),
            ("key", &self.key),
            ("from", &self.from),
            ("inputs", &unless_empty(&self.inputs)),
            ("text", &self.text),
        ]);
    }
}

impl ToJson for Rect {
    fn write(&self, out: &mut Writer) {
        let edge = |points: f32| Writer::with(move |out| out.hundredths((points * 100.0).round() as i64));
        out.array([self.left, self.top, self.right, self.bottom].map(edge));
    }
}

impl ToJson for Violation {
    fn write(&self, out: &mut Writer) {
        let severity = match self.severity {
            Severity::Error => "error",
            Severity::Warning => "warning",
        };
        out.object(&mut [
            ("rule", &self.rule),
            ("severity", &severity),
            ("message", &with_flags(&self.message)),
            ("line", &Some(self.line)),
            ("fixable", &self.fixable),
        ]);
    }
}

impl ToJson for Question {
    fn write(&self, out: &mut Writer) {
        out.object(&mut [("field", &self.field), ("question", &self.question)]);
    }
}

impl ToJson for Diagnostic {
    fn write(&self, out: &mut Writer) {
        out.object(&mut [
            ("code", &self.code),
            ("field", &self.field),
            ("message", &with_flags(&self.message)),
        ]);
    }
}

impl ToJson for ModelCall {
    fn write(&self, out: &mut Writer) {
        out.object(&mut [
            ("model", &self.model),
            ("fields", &self.fields),
            ("prompt_sha256", &self.prompt_sha256),
            ("answer", &self.answer),
            ("error", &self.error),
            ("tokens_in", &self.tokens_in),
            ("tokens_out", &self.tokens_out),
            ("usd", &self.usd.normalize().to_string()),
            ("rejected", &unless_empty(&self.rejected).map(|rejected| pairs(rejected))),
        ]);
    }
}
