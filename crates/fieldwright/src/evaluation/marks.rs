//! How one document's artifact compares with its labels.

use fieldwright_runtime::explain::Weighing;

use super::Score;
use crate::render::artifact::{confidence, place};
use crate::{Artifact, Case, Json, Outcome, Status, Value};

/// A failure shows no more characters of a value than this.
const LONGEST_SHOWN: usize = 300;

#[derive(Default)]
pub(crate) struct Marks {
    pub(crate) fields: Vec<(String, Score)>,
    pub(crate) faults: Vec<Fault>,
    /// Each labelled field's candidates, if they were asked for.
    pub(crate) weighings: Vec<Json>,
    /// Labels of a kind that is not scored.
    pub(crate) unscored: u64,
    /// The artifact's confidence, if it is a `success`.
    pub(crate) confidence_of_success: Option<u8>,
    pub(crate) holds_a_wrong_value: bool,
}

#[derive(Clone, Debug)]
pub(crate) struct Fault {
    pub(crate) message: String,
    /// If it concerns a field: the path, the label and the value.
    pub(crate) values: Option<(String, Json, Json)>,
    pub(crate) weighing: Option<Weighing>,
}

impl Marks {
    pub(crate) fn of(case: &Case, artifact: &Artifact, weighings: &[Weighing], only: &[String]) -> Self {
        let general = |message| Fault { message, values: None, weighing: None };
        let mut marks = Self {
            faults: other_faults(case, artifact).into_iter().map(general).collect(),
            unscored: case.get("fixed").is_some().into(),
            confidence_of_success: (artifact.status == Status::Success).then_some(artifact.confidence),
            ..Self::default()
        };
        for (path, label) in
            case.labels().filter(|(path, _)| only.is_empty() || only.iter().any(|it| it == path))
        {
            if label.get("occurrences").is_some() {
                marks.unscored += 1;
                continue;
            }
            let value = artifact.get(path);
            let (score, is_right) =
                Score::of(label, value, least_confidence(artifact, path), case.is_loose());
            marks.fields.push((path.to_owned(), score));
            let weighing = weighings.iter().find(|weighing| weighing.field == path);
            marks
                .weighings
                .extend(weighing.map(|weighing| super::write::weighing_json(case, label, weighing)));
            if !is_right {
                marks.holds_a_wrong_value |= score.answered() > 0;
                marks.faults.push(Fault {
                    message: format!("{path}: want {}, got {}", clipped(label), got(artifact, path)),
                    values: Some((path.to_owned(), label.clone(), value.map_or(Json::Null, Value::to_json))),
                    weighing: weighing.cloned(),
                });
            }
        }
        marks
    }
}

/// An object that is planned member by member is as sure as its least sure member.
fn least_confidence(artifact: &Artifact, path: &str) -> u8 {
    let is_within =
        |known: &str| known.strip_prefix(path).is_some_and(|rest| rest.is_empty() || rest.starts_with('.'));
    let within = artifact.fields.iter().filter(|(known, _)| is_within(known));
    within.filter_map(|(_, outcome)| Some(outcome.resolved()?.confidence)).min().unwrap_or(0)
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
    if let Some(wanted) = case.get("violations") {
        let lacks_one = wanted.items().iter().filter_map(Json::as_str).any(|rule| !broken.contains(&rule));
        if lacks_one || (wanted.items().is_empty() && !broken.is_empty()) {
            faults.push(format!("violations: want {wanted}, got [{}]", broken.join(", ")));
        }
    }
    let asked = artifact.next_question.as_ref().map(|question| question.field.as_str());
    if let Some(wanted) = case.get("asks").filter(|wanted| wanted.as_str() != asked) {
        faults.push(format!("next question: want {wanted}, got {}", asked.unwrap_or("none")));
    }
    faults
}
