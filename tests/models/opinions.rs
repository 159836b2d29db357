//! A model is also asked about values of little confidence.

use fieldwright::Json;

use crate::mock::{Mock, Step, answer, error};
use crate::support::Folder;

const CONTRACT: &str = "fields: {heat: {type: integer, regex: 'Heat (\\d+)'}, winner: string}";
const SHEET: &str = "Heat 4\nWinner: Ada Quill\n\nAfter a protest the jury gave the race to Tom Reed.\n";

/// The artifact, and the fields that each call asked for.
fn run(script: impl Into<Vec<Step>>, more: &str) -> (Json, Vec<String>) {
    let mock = Mock::start(script);
    let models = ["small", "large"].map(|name| mock.entry(name, "openai", "")).join("\n");
    let folder = Folder::with(&[("c.yaml", CONTRACT), ("m.yaml", &models), ("a.txt", SHEET)]);
    let arguments = format!("extract -c c.yaml a.txt --models m.yaml -o out.jsonl {more}");
    folder.run(&arguments.split_whitespace().collect::<Vec<_>>());
    let artifact: Json = folder.read("out.jsonl").parse().unwrap();
    let calls = artifact.get("calls").map_or(&[][..], Json::items).iter();
    let asked: Vec<String> = calls.map(|call| call.get("fields").unwrap().to_string()).collect();
    assert_eq!(folder.run(&["replay", "out.jsonl", "-c", "c.yaml"]).code, 0);
    assert_eq!(mock.received().len(), asked.len());
    (artifact, asked)
}

fn winner(artifact: &Json, key: &str) -> String {
    artifact.get("fields").unwrap().get("winner").unwrap().get(key).unwrap().to_string()
}

fn says(name: &str) -> Step {
    answer("openai", &format!(r#"{{"winner": "{name}"}}"#))
}

#[test]
fn only_a_guess_below_the_confidence_is_asked_about_and_only_within_the_budget() {
    for more in ["", "--ask-below 0.8", "--ask-below 1 --max-calls 0"] {
        let (artifact, asked) = run([says("Tom Reed")], more);
        assert_eq!((winner(&artifact, "status"), asked.len()), ("\"resolved\"".into(), 0), "{more}");
    }
}

#[test]
fn a_disagreement_is_a_conflict_that_no_further_model_settles() {
    let (artifact, asked) = run([says("Tom Reed")], "--ask-below 1");
    assert_eq!(
        (winner(&artifact, "reason"), asked),
        ("\"conflict\"".into(), vec!["[\"winner\"]".to_owned()])
    );
    assert!(["Ada Quill", "Tom Reed"].iter().all(|name| winner(&artifact, "candidates").contains(name)));
    assert_eq!(artifact.get("data").unwrap().to_string(), r#"{"heat":4}"#);
}

#[test]
fn agreement_keeps_the_value_and_so_does_an_answer_that_is_none() {
    let alone = winner(&run([says("")], "").0, "confidence");
    let cases = [(says("ADA QUILL"), 1), (says("Ivo Lund"), 2), (error(402, "", "no credit"), 2)];
    for (step, calls) in cases {
        let (artifact, asked) = run([step], "--ask-below 1");
        assert_eq!(artifact.get("data").unwrap().to_string(), r#"{"heat":4,"winner":"Ada Quill"}"#);
        assert!(asked.len() == calls && winner(&artifact, "confidence") >= alone, "{artifact}");
    }
}
