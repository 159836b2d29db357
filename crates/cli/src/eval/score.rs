//! Precision, recall and calibration. A field of one document weighs 1; a loose list's items share that.

use fieldwright::{Artifact, Json, Outcome, Status, Value};

use super::matching::{is_blank, items_matched, matches};
use super::suite::Case;
use crate::render::artifact::{confidence, place};
use crate::render::columns;

/// The lowest confidence of each band.
const BANDS: [u8; 6] = [0, 80, 85, 90, 95, 98];
/// A failure shows no more characters of a value than this.
const LONGEST_SHOWN: usize = 300;

#[derive(Clone, Copy, Default)]
pub struct Tally {
    pub labelled: u32,
    pub answered: u32,
    found: f64,
    right: f64,
    /// The sum of the answers' confidence, in hundredths.
    claimed: u64,
}

impl std::ops::AddAssign for Tally {
    fn add_assign(&mut self, other: Self) {
        self.labelled += other.labelled;
        self.answered += other.answered;
        self.found += other.found;
        self.right += other.right;
        self.claimed += other.claimed;
    }
}

impl Tally {
    pub fn precision(self) -> Option<f64> {
        (self.answered > 0).then(|| self.right / f64::from(self.answered))
    }

    pub fn recall(self) -> Option<f64> {
        (self.labelled > 0).then(|| self.found / f64::from(self.labelled))
    }

    pub fn row(self, name: &str) -> [String; 5] {
        [
            format!("  {name}"),
            share(self.precision()),
            share(self.recall()),
            self.answered.to_string(),
            self.labelled.to_string(),
        ]
    }
}

fn share(share: Option<f64>) -> String {
    share.map_or("-".to_owned(), |share| format!("{share:.3}"))
}

/// How one case came out.
#[derive(Default)]
pub struct Marks {
    pub fields: Vec<(String, Tally)>,
    /// Each with the field that it concerns.
    pub faults: Vec<(Option<String>, String)>,
    /// Labels of a kind that is not scored.
    pub unscored: u32,
}

pub fn mark(case: &Case, artifact: &Artifact, only: &[String]) -> Marks {
    let mut marks = Marks::default();
    marks.faults.extend(other_faults(case, artifact).into_iter().map(|fault| (None, fault)));
    let is_loose = case.text("match") == Some("loose");
    let skipped = case.labels.get("skip").map_or(&[][..], Json::items);
    marks.unscored += u32::from(case.labels.get("fixed").is_some());
    for (path, label) in case.labels.get("fields").map_or(&[][..], Json::members) {
        if skipped.iter().any(|name| name.as_str() == Some(path)) || !(only.is_empty() || only.contains(path))
        {
            continue;
        }
        if label.get("occurrences").is_some() {
            marks.unscored += 1;
            continue;
        }
        let (mut tally, is_right) = tally(label, artifact.get(path), is_loose);
        // An object that is planned member by member is as sure as its least sure member.
        let is_within = |known: &str| {
            known.strip_prefix(path.as_str()).is_some_and(|rest| rest.is_empty() || rest.starts_with('.'))
        };
        let within = artifact.fields.iter().filter(|(known, _)| is_within(known));
        let least = within.filter_map(|(_, outcome)| Some(outcome.resolved()?.confidence)).min();
        tally.claimed = u64::from(tally.answered) * u64::from(least.unwrap_or(0));
        marks.fields.push((path.clone(), tally));
        if !is_right {
            let fault = format!("{path}: want {}, got {}", clipped(label), got(artifact, path));
            marks.faults.push((Some(path.clone()), fault));
        }
    }
    marks
}

fn tally(label: &Json, value: Option<&Value>, is_loose: bool) -> (Tally, bool) {
    let (labelled, answered) = (!is_blank(label), value.is_some_and(|value| !is_blank(&value.to_json())));
    let (found, right, is_right) = match (label, value) {
        (Json::Array(labels), Some(Value::List(items))) if is_loose && labelled && answered => {
            let matched = items_matched(labels, items);
            let of = |all: usize| matched as f64 / all as f64;
            (of(labels.len()), of(items.len()), matched == labels.len().max(items.len()))
        }
        _ => {
            let is_right = matches(label, value, is_loose);
            (f64::from(is_right && labelled), f64::from(is_right && answered), is_right)
        }
    };
    (Tally { labelled: labelled.into(), answered: answered.into(), found, right, claimed: 0 }, is_right)
}

fn clipped(json: &Json) -> String {
    json.to_string().chars().take(LONGEST_SHOWN).collect()
}

fn got(artifact: &Artifact, path: &str) -> String {
    let value = artifact.get(path).map_or("nothing".to_owned(), |value| clipped(&value.to_json()));
    match artifact.field(path) {
        Some(Outcome::Resolved(field)) => {
            let place = field.evidence.first().map(place).unwrap_or_default();
            format!("{value} ({}, {place})", confidence(field.confidence))
        }
        Some(Outcome::Unresolved(open)) => format!("{value} ({}: {})", open.reason, open.message),
        None => value,
    }
}

/// What a case asks for beside values.
fn other_faults(case: &Case, artifact: &Artifact) -> Vec<String> {
    let mut faults = Vec::new();
    match case.text("status") {
        Some(status) if status == artifact.status.name() => {}
        _ if artifact.status == Status::Failed => {
            return vec![format!("failed: {}", artifact.error.as_deref().unwrap_or_default())];
        }
        Some(status) => faults.push(format!("status: want {status}, got {}", artifact.status)),
        None => {}
    }
    let broken: Vec<&str> = artifact.violations.iter().map(|violation| violation.rule.as_str()).collect();
    if let Some(wanted) = case.labels.get("violations") {
        let lacks_one = wanted.items().iter().filter_map(Json::as_str).any(|rule| !broken.contains(&rule));
        if lacks_one || (wanted.items().is_empty() && !broken.is_empty()) {
            faults.push(format!("violations: want {wanted}, got [{}]", broken.join(", ")));
        }
    }
    let asked = artifact.next_question.as_ref().map(|question| question.field.as_str());
    if let Some(wanted) = case.labels.get("asks").filter(|wanted| wanted.as_str() != asked) {
        faults.push(format!("next question: want {wanted}, got {}", asked.unwrap_or("none")));
    }
    faults
}

/// Answers by confidence band.
#[derive(Default)]
pub struct Calibration([Tally; BANDS.len()]);

impl Calibration {
    /// Takes the tally of one field of one document.
    pub fn add(&mut self, answer: Tally) {
        self.0[BANDS.partition_point(|lowest| u64::from(*lowest) <= answer.claimed) - 1] += answer;
    }

    pub fn table(&self) -> String {
        let mut rows = vec![["  confidence", "answers", "claimed", "right"].map(str::to_owned)];
        for (at, band) in self.0.iter().enumerate().filter(|(_, band)| band.answered > 0) {
            let highest = BANDS.get(at + 1).map_or(100, |next| next - 1);
            let name = format!("  {}-{}", confidence(BANDS[at]), confidence(highest));
            let claimed = band.claimed as f64 / 100.0 / f64::from(band.answered);
            rows.push([name, band.answered.to_string(), share(Some(claimed)), share(band.precision())]);
        }
        columns(&rows)
    }
}
