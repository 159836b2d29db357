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

/// The `rate` that a table gives for a document's `code`, which is of the type `by`.
fn rate(table: impl AsRef<[u8]>, by: &str, text: &str, options: &Options) -> String {
    let lookup = "lookup: {table: t.csv, match: code, by: code, take: rate}";
    let contract =
        format!("fields: {{code: {{type: {by}, regex: 'Code (.+)'}}, rate: {{type: decimal, {lookup}}}}}");
    let folder = Folder::with(&[("c.yaml", &contract)]);
    folder.write("t.csv", table);
    let extractor = Contract::from_path(folder.path().join("c.yaml")).and_then(Extractor::new).unwrap();
    shown(&extractor.extract_with(text.as_bytes(), options), "rate")
}

#[test]
fn a_table_is_read_by_its_own_conventions_and_the_locale() {
    for (table, locale, want) in [
        ("code;rate\nUSD;1,085\nGBP;0,85\n", None, "1.085"),
        ("code;rate\nUSD;1,085\nGBP;0,85\n", Some("en-US"), "1.085"),
        ("code;rate\nUSD;1.085\nGBP;12,50\n", None, "1085"),
        ("code,rate\nUSD,\"1,085\"\nGBP,12.50\n", Some("de-DE"), "1085"),
        ("code,rate\nUSD,1.085\n", Some("de-DE"), "1.085"),
        ("code;rate\nUSD;1,085\n", None, "(ambiguous)"),
        ("code;rate\nUSD;1,085\n", Some("de-DE"), "1.085"),
        ("code;rate\nUSD;1,085\n", Some("en-US"), "1085"),
        ("Rates, as of March\n\ncode;rate\nUSD;1,085\nGBP;0,85\n", None, "1.085"),
    ] {
        let options = locale.map_or_else(Options::default, crate::support::locale);
        for text in ["Code USD\nSumme 1.204,50 €", "Code USD\nTotal $1,204.50"] {
            assert_eq!(rate(table, "string", text, &options), want, "{table} in {locale:?} for {text}");
        }
    }
}

#[test]
fn keys_match_by_value_in_any_encoding() {
    let wide: Vec<u8> =
        "\u{feff}code\trate\r\nBrücke\t2\r\n".encode_utf16().flat_map(u16::to_le_bytes).collect();
    let cases: [(&[u8], &str, &str); 4] = [
        (b"code;rate\n5,50;2\n20;3\n", "decimal", "Code 5.5"),
        (b"code;rate\n03.04.2026;2\n14.04.2026;3\n", "date", "Code 3 April 2026"),
        (b"code;rate\nBr\xfccke;2\n", "string", "Code Brücke"),
        (&wide, "string", "Code Brücke"),
    ];
    for (table, by, text) in cases {
        assert_eq!(rate(table, by, text, &Options::default()), "2", "{text}");
    }
}
