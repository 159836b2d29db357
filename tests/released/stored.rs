//! Contracts, plans and artifacts of format 1 open whole.

use std::path::PathBuf;

use fieldwright::{Contract, Decimal, ExecutionPlan, Extractor, Json, Options, Replay, Tier};

use crate::support::{Folder, command, finish, root};

/// What `delivery.txt` states, and what follows from it.
const DELIVERY: &str = concat!(
    r#"{"note_number":"5120","channel":"phone","supplier":"Thistledown Papers Ltd","supplier_id":"S-031","#,
    r#""delivered":"2026-02-03","term":"P30D","due":"2026-03-05","crates":4,"#,
    r#""total":{"amount":"163.50","currency":"GBP"},"contact":{"email":"orders@thistledown.example"},"#,
    r#""lines":[{"description":"Laid paper, A4","quantity":12,"amount":144.00},"#,
    r#"{"description":"Linen thread","quantity":3,"amount":19.50}],"dock":"Bay Four"}"#,
);

fn path(name: &str) -> PathBuf {
    root().join("fixtures/released/format-1").join(name)
}

fn read(name: &str) -> String {
    std::fs::read_to_string(path(name)).unwrap()
}

fn contract(name: &str) -> Contract {
    Contract::from_path(path(name)).unwrap()
}

/// Whether `now` holds all that `was` does. `fields` and the like keep their members' types.
fn keeps_shape(was: &Json, now: &Json) -> bool {
    match (was, now) {
        (Json::Object(members), Json::Object(_)) => {
            members.iter().all(|(key, was)| now.get(key).is_some_and(|now| keeps_shape(was, now)))
        }
        (Json::Array(was), Json::Array(now)) => {
            was.iter().zip(now).take(1).all(|(was, now)| keeps_shape(was, now))
        }
        _ => std::mem::discriminant(was) == std::mem::discriminant(now),
    }
}

#[test]
fn the_contracts_load_and_find_what_they_found() {
    let models = fieldwright::models::from_path(path("models.yaml")).unwrap();
    let extractor = Extractor::builder(contract("contract.yaml")).models(models).build().unwrap();
    let options = Options::default().with_known(r#"{"channel": "phone", "credit_limit": 100}"#).unwrap();
    let artifact = extractor.extract_with(read("delivery.txt").as_bytes(), &options);
    assert_eq!(artifact.data_json(), DELIVERY);
    assert_eq!(artifact.violations.iter().map(|it| &*it.rule).collect::<Vec<_>>(), ["within-credit"]);
    assert_eq!(artifact.next_question.unwrap().question, "Who approved it?");

    let by_schema = Extractor::new(contract("schema.json")).unwrap().extract(read("delivery.txt").as_bytes());
    assert_eq!(by_schema.data_json(), r#"{"supplier":"Thistledown Papers Ltd","total":163.50}"#);

    let (packing, text) = (Extractor::new(contract("packing.yaml")).unwrap(), read("packing.md"));
    let want = r#"{"trip":"Fells","bags":[{"name":"Rucksack","things":["Map","Flask"]}]}"#;
    assert_eq!(packing.extract(text.as_bytes()).data_json(), want);
    assert_eq!(packing.fix(&text, &Options::default()).unwrap(), text.replace("* Flask", "- Flask"));
}

#[test]
fn the_plan_opens_whole() {
    let plan = ExecutionPlan::parse(&read("plan.json")).unwrap();
    let [stored, written]: [Json; 2] = [read("plan.json"), plan.to_json()].map(|json| json.parse().unwrap());
    assert!(stored.members().iter().all(|(key, value)| written.get(key) == Some(value)));
    let lookup = plan.fields.iter().find(|field| field.field == "supplier_id").unwrap();
    assert_eq!((lookup.steps[0].tier, plan.estimate.model_calls), (Tier::StructuredLookup, 1));

    let later = ExecutionPlan::parse(&read("plan.json").replacen(r#""format": 1"#, r#""format": 99"#, 1));
    assert!(later.unwrap_err().message().starts_with("the plan has format 99; this version reads"));
    assert!(ExecutionPlan::parse(&read("artifact.json")).unwrap_err().message().starts_with("not a plan"));
}

#[test]
fn the_artifacts_open_whole_and_replay_without_their_model_or_ocr() {
    for (name, contract_name, document, data) in [
        ("artifact.json", "contract.yaml", "delivery.txt", DELIVERY),
        ("scan.json", "schema.json", "scan.png", r#"{"total":163.50}"#),
    ] {
        let replay = Replay::parse(&read(name)).unwrap();
        assert!(replay.is_intact(), "{name}");
        assert_eq!(replay.json().get("data").unwrap().to_string(), data);

        let rerun = replay.rerun(contract(contract_name), &std::fs::read(path(document)).unwrap()).unwrap();
        assert_eq!(rerun.artifact.data_json(), data);
        let now: Json = rerun.artifact.to_json().parse().unwrap();
        assert!(keeps_shape(replay.json(), &now), "{name}: {now}");
        for key in ["format", "status", "input", "contract", "options", "models", "ocr"] {
            assert!(!rerun.differences.iter().any(|line| line.starts_with(key)), "{:?}", rerun.differences);
        }
    }

    #[derive(serde::Deserialize)]
    struct Scan {
        total: Decimal,
    }
    let scan: Scan = Replay::parse(&read("scan.json")).unwrap().data().unwrap();
    assert_eq!(scan.total.to_string(), "163.50");
}

#[test]
fn the_command_checks_and_resumes_stored_results() {
    let run = |arguments: &[&str]| finish(command(&path("")).args(arguments), b"");
    assert_eq!(run(&["replay", "artifact.json"]).code, 0);

    let stored = read("results.jsonl");
    let folder = Folder::with(&[("results.jsonl", &stored)]);
    let output = folder.path().join("results.jsonl");
    let inputs = ["extract", "--contract", "schema.json", "delivery.txt", "packing.md"];
    let done = run(&[&inputs[..], &["--resume", "--output", output.to_str().unwrap()]].concat());
    let resumed = folder.read("results.jsonl");
    assert_eq!((done.code, done.stderr.as_str(), resumed.lines().count()), (1, "", 2));
    assert!(resumed.starts_with(&stored));
}

#[test]
fn a_new_plan_has_the_keys_of_a_stored_one() {
    let arguments =
        ["plan", "--contract", "contract.yaml", "delivery.txt", "--models", "models.yaml", "-f", "json"];
    let now = finish(command(&path("")).args(arguments), b"").stdout;
    assert!(keeps_shape(&read("plan.json").parse().unwrap(), &now.parse().unwrap()), "{now}");
}
