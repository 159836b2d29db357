//! Values from lookup tables.

use fieldwright::{Artifact, Contract, Extractor, Options};

use crate::support::{Folder, evidence, extract, shown};

const CSV: &str =
    "\u{feff}name,id,limit\r\nHalden Tools,007,1500.00\r\n\"Oru, Ltd\",008,\r\nTwin,1,1\r\nTWIN,2,1\r\n";
const JSON: &str = r#"[{"name": "Halden Tools", "id": "007", "limit": 1500.00}, {"name": "Oru, Ltd", "id": "008"},
    {"name": "Twin", "id": 1, "limit": 1}, {"name": "TWIN", "id": 2, "limit": 1}]"#;

fn contract(table: &str) -> String {
    format!(
        "fields:
  supplier: {{regex: 'From (.+)'}}
  id: {{lookup: {{table: {table}, match: name, by: supplier, take: id}}}}
  limit: {{type: decimal, lookup: {{table: {table}, match: name, by: supplier, take: limit}}}}"
    )
}

fn look_up(table: &str, rows: &str, text: &str) -> Result<Artifact, String> {
    let folder = Folder::with(&[("c.yaml", &contract(table)), (table, rows)]);
    let extractor = Contract::from_path(folder.path().join("c.yaml")).and_then(Extractor::new);
    Ok(extractor.map_err(|error| error.to_string())?.extract_with(text.as_bytes(), &Options::default()))
}

#[test]
fn a_row_gives_its_cell() {
    let excel = "sep=;\nName;ID;Limit\nHalden Tools;007;1500.00\n  \nOru, Ltd;008;\nTwin;1;1\nTWIN;2;1\n;;\n";
    for (table, rows) in [("t.csv", CSV), ("t.csv", excel), ("t.json", JSON)] {
        for (text, want) in [
            ("From Halden Tools", ["007", "1500.00"]),
            ("From HALDEN  tools", ["007", "1500.00"]),
            ("From Oru, Ltd", ["008", "(not_found)"]),
            ("From TWIN", ["2", "1"]),
            ("From twin", ["(conflict)", "1"]),
            ("From Halden", ["(not_found)", "(not_found)"]),
            ("No sender", ["(missing_input)", "(missing_input)"]),
        ] {
            let artifact = look_up(table, rows, text).unwrap();
            assert_eq!([shown(&artifact, "id"), shown(&artifact, "limit")], want, "{table}: {text}");
        }
    }
}

#[test]
fn the_evidence_names_the_row_and_a_miss_is_explained() {
    let artifact = look_up("t.csv", CSV, "From Oru, Ltd").unwrap();
    let found = evidence(&artifact, "id");
    assert_eq!(
        (found.from.as_deref(), &found.inputs[..]),
        (Some("t.csv, row 2"), &["supplier".to_owned()][..])
    );
    let artifact = look_up("t.csv", CSV, "From Nobody").unwrap();
    assert_eq!(artifact.diagnostics[0].message, "t.csv has no row whose `name` is `Nobody`");
}

#[test]
fn a_table_in_the_contract_matches_numbers_by_value() {
    let contract = r"
fields:
  rate: {type: decimal, regex: 'VAT (\S+)'}
  band: {lookup: {table: {5.50: reduced, 20: standard}, by: rate}}
";
    assert_eq!(shown(&extract(contract, "VAT 5.5"), "band"), "reduced");
}

#[test]
fn a_broken_table_is_named() {
    for (table, rows, want) in [
        ("t.csv", "nam,id,limit\n", "unknown column `name`; did you mean `nam`?"),
        ("t.csv", "name,id,limit\nOru, Ltd,1,2\n", "t.csv:2: field `id`: the row has 4 cells"),
        ("t.json", "[1]", "a row is a map"),
        ("t.xml", "", "must end in .csv"),
    ] {
        let got = look_up(table, rows, "").unwrap_err();
        assert!(got.contains(want), "{got}");
    }
    let folder = Folder::with(&[("c.yaml", &contract("supliers.csv")), ("suppliers.csv", CSV)]);
    let got = Contract::from_path(folder.path().join("c.yaml")).unwrap_err().to_string();
    assert!(
        got.ends_with("c.yaml:3: field `id`: there is no file `supliers.csv`; did you mean `suppliers.csv`?"),
        "{got}"
    );
}
