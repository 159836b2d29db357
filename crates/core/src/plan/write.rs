//! The JSON form of a plan. Outside scripts read it, so members are only ever added.

use super::{ExecutionPlan, FORMAT, FieldPlan, Skip, Step};
use crate::json::{ToJson, Writer};
use crate::{InputProfile, Tier};

impl ToJson for ExecutionPlan {
    fn write(&self, out: &mut Writer) {
        let estimate = Writer::with(|out| {
            out.object(&mut [
                ("usd", &self.estimate.usd.normalize().to_string()),
                ("ms", &self.estimate.ms),
                ("tokens", &self.estimate.tokens),
                ("model_calls", &self.estimate.model_calls),
                ("capability_calls", &self.estimate.capability_calls),
                ("unreachable", &Writer::with(|out| out.array(self.unreachable()))),
            ]);
        });
        out.object(&mut [
            ("format", &FORMAT),
            ("input", &self.input),
            ("fields", &Writer::with(|out| out.array(self.fields.iter()))),
            ("estimate", &estimate),
            ("hash", &self.hash),
        ]);
    }
}

impl ToJson for InputProfile {
    fn write(&self, out: &mut Writer) {
        out.object(&mut [
            ("kind", &self.kind),
            ("parts", &self.part_kinds),
            ("size", &self.size),
            ("sha256", &self.sha256),
            ("density", &self.density),
            ("empty", &self.is_empty),
            ("keys", &self.keys),
            ("known", &self.known),
        ]);
    }
}

impl ToJson for FieldPlan {
    fn write(&self, out: &mut Writer) {
        let last = Step::new(Tier::Unresolved, Tier::Unresolved.name().into(), 0, Self::LAST_RESORT.into());
        let skipped = Tier::ALL.map(|tier| self.why_skipped(tier).map(|why| Skip::new(tier, why)));
        let dropped: Vec<_> = self.dropped().collect();
        out.object(&mut [
            ("field", &self.field),
            ("required", &self.required),
            ("steps", &Writer::with(|out| out.array(self.steps.iter().chain([&last])))),
            ("skipped", &Writer::with(|out| out.array(skipped.iter().flatten()))),
            ("dropped", &(!dropped.is_empty()).then_some(&dropped)),
        ]);
    }
}

impl ToJson for Step {
    fn write(&self, out: &mut Writer) {
        out.object(&mut [("tier", &self.tier), ("capability", &self.capability), ("why", &self.why)]);
    }
}

impl ToJson for Skip {
    fn write(&self, out: &mut Writer) {
        out.object(&mut [("tier", &self.tier), ("why", &self.why)]);
    }
}
