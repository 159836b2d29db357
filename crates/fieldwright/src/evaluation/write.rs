//! An evaluation as tables for people, and as JSON.

use std::fmt;

use fieldwright_runtime::explain::{Weighed, Weighing};

use super::marks::Fault;
use super::{Evaluation, Score};
use crate::render::artifact::confidence;
use crate::render::{columns, counted, printable};
use crate::{Case, Json, Value};

/// How many failing cases are printed, unless the caller says.
const USUAL_FAILURES: usize = 20;

impl fmt::Display for Evaluation {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(out, "{}\n{}", self.scores_text("truth", USUAL_FAILURES), self.confidence_text())
    }
}

impl Evaluation {
    /// All its figures and failures as one line of JSON, as `fieldwright eval --format json` gives them.
    pub fn to_json(&self) -> String {
        Json::Object(self.members()).to_string()
    }

    /// The first failures, and each field's score.
    #[doc(hidden)]
    pub fn scores_text(&self, name: &str, most_failures: usize) -> String {
        let mut lines = Vec::new();
        for (case, faults) in self.failures.iter().take(most_failures) {
            lines.push(format!("FAIL {case}"));
            for fault in faults {
                lines.push(format!("  {}", fault.message));
                lines.extend(fault.weighing.iter().flat_map(|it| it.lines()).map(|line| format!("  {line}")));
            }
        }
        lines.push(format!("{name}: {} of {} wholly right", self.right(), counted(self.cases, "case")));
        let row = |(name, score): (&str, Score)| {
            let [answered, labelled] = [score.answered(), score.labelled()].map(|count| count.to_string());
            [format!("  {name}"), shown(score.precision()), shown(score.recall()), answered, labelled]
        };
        let mut text: String = lines.iter().map(|line| printable(line) + "\n").collect();
        let header = ["  field", "precision", "recall", "answered", "labelled"];
        text += &table(header, self.fields().chain([("(all)", self.all)]).map(row));
        if self.unscored > 0 {
            text +=
                &format!("  not scored: {} of `occurrences` or `fixed`\n", counted(self.unscored, "label"));
        }
        text
    }

    /// How far the confidence of answers, and that of documents, can be trusted.
    #[doc(hidden)]
    pub fn confidence_text(&self) -> String {
        let bands = self.calibration.bands().map(|(lowest, highest, score)| {
            let name = format!("  {}-{}", confidence(lowest), confidence(highest));
            [name, score.answered().to_string(), shown(score.claimed()), shown(score.precision())]
        });
        let thresholds = self.thresholds.rows().map(|(least, passed)| {
            let (share, wrong) = (share(passed.documents, self.cases), share(passed.wrong, passed.documents));
            [format!("  {}", confidence(least)), passed.documents.to_string(), shown(share), shown(wrong)]
        });
        format!(
            "calibration\n{}\nsuccesses that would pass unseen\n{}",
            table(["  confidence", "answers", "claimed", "right"], bands),
            table(["  threshold", "documents", "share", "wrong"], thresholds),
        )
    }

    /// The members of its JSON.
    #[doc(hidden)]
    pub fn members(&self) -> Vec<(String, Json)> {
        let bands = self.calibration.bands().map(|(lowest, highest, score)| {
            object([
                ("from", Json::Number(confidence(lowest))),
                ("to", Json::Number(confidence(highest))),
                ("answers", number(score.answered())),
                ("claimed", fraction(score.claimed())),
                ("right", fraction(score.precision())),
            ])
        });
        let thresholds = self.thresholds.rows().map(|(least, passed)| {
            object([
                ("threshold", Json::Number(confidence(least))),
                ("documents", number(passed.documents)),
                ("share", fraction(share(passed.documents, self.cases))),
                ("wrong", fraction(share(passed.wrong, passed.documents))),
            ])
        });
        let failures = self.failures.iter().map(|(case, faults)| {
            let faults = Json::Array(faults.iter().map(fault_json).collect());
            object([("case", Json::String(case.clone())), ("faults", faults)])
        });
        let fields = self.fields().map(|(path, score)| (path.to_owned(), object(score_members(score))));
        let counts = [("cases", number(self.cases)), ("wholly_right", number(self.right()))];
        let details = [
            ("unscored", number(self.unscored)),
            ("fields", Json::Object(fields.collect())),
            ("calibration", Json::Array(bands.collect())),
            ("thresholds", Json::Array(thresholds.collect())),
            ("failures", Json::Array(failures.collect())),
        ];
        let weighings =
            (!self.weighings.is_empty()).then(|| ("weighings", Json::Array(self.weighings.clone())));
        let members = counts.into_iter().chain(score_members(self.all)).chain(details).chain(weighings);
        members.map(|(key, value)| (key.to_owned(), value)).collect()
    }

    fn right(&self) -> u64 {
        self.cases - self.failures.len() as u64
    }
}

fn score_members(score: Score) -> [(&'static str, Json); 4] {
    [
        ("precision", fraction(score.precision())),
        ("recall", fraction(score.recall())),
        ("answered", number(score.answered())),
        ("labelled", number(score.labelled())),
    ]
}

fn fault_json(fault: &Fault) -> Json {
    let mut members = vec![("message", Json::String(crate::render::with_flags(&fault.message).into()))];
    if let Some((field, want, got)) = &fault.values {
        members.extend([
            ("field", Json::String(field.clone())),
            ("want", want.clone()),
            ("got", got.clone()),
        ]);
    }

    object(members)
}

fn table<const N: usize>(header: [&str; N], rows: impl Iterator<Item = [String; N]>) -> String {
    columns(&[header.map(str::to_owned)].into_iter().chain(rows).collect::<Vec<_>>())
}

fn share(part: u64, whole: u64) -> Option<f64> {
    (whole > 0).then(|| part as f64 / whole as f64)
}

fn shown(share: Option<f64>) -> String {
    share.map_or("-".to_owned(), |share| format!("{share:.3}"))
}

fn fraction(share: Option<f64>) -> Json {
    share.map_or(Json::Null, |share| Json::Number(format!("{share:.4}")))
}

fn number(count: impl ToString) -> Json {
    Json::Number(count.to_string())
}

fn object<'a>(members: impl IntoIterator<Item = (&'a str, Json)>) -> Json {
    Json::Object(members.into_iter().map(|(key, value)| (key.to_owned(), value)).collect())
}

/// A labelled field's candidates, each with the share of it that is right. The weights are fitted to these.
pub(super) fn weighing_json(case: &Case, label: &Json, weighing: &Weighing) -> Json {
    let candidate = |candidate: &Weighed| {
        let facts = candidate.facts.iter().map(|(name, _)| Json::String(name.clone()));
        let value = candidate.values.first().filter(|_| candidate.values.len() == 1);
        object([
            ("values", Json::Array(candidate.values.iter().map(Value::to_json).collect())),
            ("right", fraction(Score::of(label, value, 0, case.is_loose()).0.precision())),
            ("capability", Json::String(candidate.capability.clone())),
            ("facts", Json::Array(facts.collect())),
            ("points", number(candidate.points)),
            ("rank", candidate.standing.map_or(Json::Null, |standing| number(standing.value))),
            ("together", candidate.standing.map_or(Json::Null, |standing| number(standing.points))),
        ])
    };
    object([
        ("case", Json::String(case.name().to_owned())),
        ("group", Json::String(case.text("group").unwrap_or(case.name()).to_owned())),
        ("field", Json::String(weighing.field.clone())),
        ("is_labelled", Json::Bool(Score::of(label, None, 0, false).0.labelled() > 0)),
        ("candidates", Json::Array(weighing.candidates.iter().map(candidate).collect())),
    ])
}
