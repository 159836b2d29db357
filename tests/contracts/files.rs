//! Contracts that span files: `extends`, the folder that they stay in, and the hash.

use fieldwright::{Contract, Extractor, Status};

use crate::support::{Folder, shown};

const BASE: &str = r"
contract: order
fields:
  number: {regex: 'No\. (\d+)'}
  net: {type: decimal, regex: 'Net (\S+)', max: 100}
  note: {regex: 'Note: (.+)'}
rules:
  - {id: small, check: net < 50}
  - {id: round, check: net % 10 == 0}
";

fn load(folder: &Folder, name: &str) -> Result<Contract, String> {
    Contract::from_path(folder.path().join(name)).map_err(|error| error.to_string())
}

#[test]
fn a_contract_changes_the_one_that_it_extends() {
    let child = r"
extends: shared/base.yaml
fields:
  net: {max: 1000}
  note: off
  buyer: {regex: 'For (\w+)'}
rules:
  - {id: small, severity: off}
  - {id: round, severity: warning}
";
    let folder = Folder::with(&[("shared/base.yaml", BASE), ("child.yaml", child)]);
    let artifact =
        Extractor::new(load(&folder, "child.yaml").unwrap()).unwrap().extract(b"No. 17\nNet 255\nFor Imani");
    assert_eq!(artifact.data_json(), r#"{"number":"17","net":255,"buyer":"Imani"}"#);
    assert_eq!(Vec::from_iter(artifact.violations.iter().map(|it| it.rule.as_str())), ["round"]);
    assert_eq!(artifact.status, Status::Success);
}

#[test]
fn a_schema_extends_a_contract() {
    let schema = r#"{"x-fieldwright": {"extends": "base.yaml"},
        "properties": {"number": {"type": "integer", "x-fieldwright": {"regex": "Ref (\\d+)"}}}}"#;
    let folder = Folder::with(&[("base.yaml", BASE), ("child.json", schema)]);
    let artifact =
        Extractor::new(load(&folder, "child.json").unwrap()).unwrap().extract(b"No. 17, Ref 4, Net 20");
    assert_eq!([shown(&artifact, "number"), shown(&artifact, "net")], ["4", "20"]);
}

#[test]
fn faults_between_files_are_named() {
    let folder = Folder::with(&[
        ("base.yaml", BASE),
        ("a.yaml", "extends: b.yaml"),
        ("b.yaml", "extends: ./a.yaml"),
        ("typo.yaml", "extends: bas.yaml"),
        ("rule.yaml", "extends: base.yaml\nrules: [{id: smal, severity: off}]"),
    ]);
    for (name, want) in [
        ("a.yaml", "`extends` goes in a circle"),
        ("typo.yaml", "there is no file `bas.yaml`; did you mean `base.yaml`?"),
        ("rule.yaml", "unknown rule `smal`; did you mean `small`?"),
        ("none.yaml", "cannot be read"),
    ] {
        let got = load(&folder, name).unwrap_err();
        assert!(got.contains(want), "{got}");
    }
}

#[test]
fn a_contract_reads_nothing_outside_its_folder() {
    let folder = Folder::with(&[("outside.csv", "key,value\na,b\n"), ("own/inside.csv", "key,value\na,b\n")]);
    let absolute = folder.path().join("outside.csv").display().to_string();
    let mut outside = vec!["../outside.csv", "../absent.csv", "sub/../../outside.csv", &absolute];
    let mut inside = vec!["inside.csv", "./sub/../inside.csv"];
    #[cfg(unix)]
    {
        let link = |target: &str, name: &str| {
            std::os::unix::fs::symlink(target, folder.path().join("own").join(name))
        };
        for (target, name) in [("../outside.csv", "out.csv"), ("..", "up"), ("inside.csv", "in.csv")] {
            link(target, name).unwrap();
        }
        outside.extend(["out.csv", "up/outside.csv", "up/absent.csv"]);
        inside.push("in.csv");
    }
    let lookup = |name: &str| format!("fields: {{a: string, b: {{lookup: {{table: '{name}', by: a}}}}}}");
    for name in outside {
        for contract in [lookup(name), format!("extends: '{name}'"), format!("vocabulary: '{name}'")] {
            folder.write("own/contract.yaml", &contract);
            let got = load(&folder, "own/contract.yaml").unwrap_err();
            assert!(got.contains("is outside the contract's folder"), "{contract}: {got}");
        }
    }
    for name in inside {
        folder.write("own/contract.yaml", lookup(name));
        load(&folder, "own/contract.yaml").unwrap();
    }
}

#[test]
fn the_hash_follows_content_and_not_layout() {
    let hash = |contract: &str, table: &str| {
        load(&Folder::with(&[("c.yaml", contract), ("t.csv", table)]), "c.yaml").unwrap().hash().to_owned()
    };
    let (contract, table) = ("fields: {a: string, b: {lookup: {table: t.csv, by: a}}}", "key,value\nx,1\n");
    let spread = "# Ours.\r\nfields:\r\n  a: 'string'\r\n  b:\r\n    lookup: {table: t.csv, by: a}\r\n";
    assert_eq!(hash(contract, table), hash(spread, table));
    assert_ne!(hash(contract, table), hash(contract, "key,value\nx,2\n"));
    assert_ne!(hash(contract, table), hash(&contract.replace("a: string", "a: integer"), table));
}

#[test]
fn a_contract_may_name_its_format() {
    assert_eq!(Contract::parse("{format: 1, fields: {a: string}}").unwrap().fields().count(), 1);
    let later = Contract::parse("{novelty: true, format: 2, fields: {a: string}}").unwrap_err();
    assert_eq!(later.message(), "the contract has format 2; this version reads format 1");
}
