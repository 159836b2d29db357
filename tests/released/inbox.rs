//! A split and routed batch, and the corrections that its report saved, open whole.

use std::path::PathBuf;

use fieldwright::{Contract, Options, Replay, Truth};

use crate::support::{Folder, command, finish, root};

fn path(name: &str) -> PathBuf {
    root().join("fixtures/released/inbox-1").join(name)
}

fn results() -> String {
    std::fs::read_to_string(path("results.jsonl")).unwrap()
}

#[test]
fn each_artifact_finds_its_own_document_in_the_file() {
    let mut found = Vec::new();
    for stored in results().lines().map(|line| Replay::parse(line).unwrap()) {
        assert!(stored.is_intact());
        if stored.json().get("contract").unwrap().get("name").unwrap().as_str() == Some("payable") {
            let bytes = std::fs::read(path(stored.source().unwrap())).unwrap();
            let now =
                stored.rerun(Contract::from_path(path("payable.yaml")).unwrap(), &bytes).unwrap().artifact;
            assert_eq!(now.segment, stored.segment());
            found.push(format!("{}: {}", stored.segment().unwrap(), now.get("invoice_number").unwrap()));
        }
    }
    let want = [
        "page 1: QT-311",
        "pages 2-3: LB-2041",
        "page 4: QT-327",
        "timber.pdf, page 1: QT-342",
        "letter.pdf, pages 1-2: LB-2041",
    ];
    assert_eq!(found, want);
}

#[test]
fn the_batch_is_resumed_and_reported() {
    let stored = results();
    let folder = Folder::with(&[("results.jsonl", &stored)]);
    let output = folder.path().join("results.jsonl");
    let run = |arguments: &str| {
        let contracts = ["-c", "payable.yaml", "-c", "reading.yaml"];
        finish(command(&path("")).args(arguments.split(' ')).arg(&output).args(contracts), b"")
    };
    let report = run("report --no-pictures --results").stdout;
    assert!(report.contains("7 documents") && !report.contains("the document is not shown"));
    assert_eq!(run("extract march --split --mark-repeats seller_name,invoice_number --resume -o").code, 1);
    let resumed = folder.read("results.jsonl");
    assert!(resumed.lines().count() == 7 && resumed.lines().take(5).eq(stored.lines().take(5)));
}

#[test]
fn the_corrections_are_learnt_from_and_scored() {
    let (truth, options) = (Truth::from_path(path("truth-payable.jsonl")).unwrap(), Options::default());
    let learning = truth.learn(Contract::from_path(path("payable.yaml")).unwrap(), &options).unwrap();
    let score = truth.evaluate(learning.contract().clone(), &options).unwrap().score();
    assert!(learning.is_complete() && score.labelled() == 3 && score.recall() == Some(1.0));
}
