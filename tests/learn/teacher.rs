//! The artifacts of an earlier run as examples.

use fieldwright::Json;

use crate::support::Folder;
use crate::ticket;

const CONTRACT: &str = "fields: {lot: string, grower: string, haulier: {type: string, required: false}}";

/// Extracts with a scripted model that gives these answers.
fn extract(folder: &Folder, contract: &str, document: &str, answers: &str) -> String {
    folder.write("models.yaml", format!("- {{name: m, api: stub, where: local, answers: {answers}}}"));
    folder.run(&["extract", "-c", contract, document, "--models", "models.yaml", "-f", "jsonl"]).stdout
}

fn mill() -> Folder {
    Folder::with(&[
        ("c.yaml", CONTRACT),
        ("1.txt", &ticket("W-2041", "Odile Farrant", [900, 150])),
        ("2.txt", &ticket("B-77", "Quillon Acres Ltd", [1240, 200])),
        ("3.txt", &ticket("R-9", "Ines Meulen", [500, 70])),
    ])
}

#[test]
fn after_a_model_has_taught_a_layout_no_call_is_made() {
    let folder = mill();
    let first = extract(&folder, "c.yaml", "1.txt", "{lot: W-2041, grower: Odile Farrant}")
        + &extract(&folder, "c.yaml", "2.txt", "{lot: B-77, grower: Quillon Acres Ltd}");
    assert_eq!(first.matches(r#""calls":[{"#).count(), 2);
    folder.write("results.jsonl", first);
    let done = folder.run(&["learn", "-c", "c.yaml", "results.jsonl", "-o", "learnt.yaml"]);
    assert_eq!(done.code, 0, "{done:?}");

    let second: Json = extract(&folder, "learnt.yaml", "3.txt", "{}").parse().unwrap();
    assert_eq!(second.get("data").unwrap().to_string(), r#"{"lot":"R-9","grower":"Ines Meulen"}"#);
    assert!(second.get("calls").is_none_or(|calls| calls.items().is_empty()), "{second}");
    // Another layout still goes to the model.
    folder.write("4.txt", "Grain note\nParcel P-3 from Edda Voss\n");
    assert!(extract(&folder, "learnt.yaml", "4.txt", "{lot: P-3}").contains(r#""data":{"lot":"P-3"}"#));
}

#[test]
fn known_values_teach_and_ungrounded_answers_do_not() {
    let folder = mill();
    folder.write(
        "made-up.jsonl",
        extract(&folder, "c.yaml", "1.txt", "{lot: Z-1, grower: Nobody, haulier: Nemo}"),
    );
    let done = folder.run(&["learn", "-c", "c.yaml", "made-up.jsonl", "-o", "learnt.yaml"]);
    assert!(done.code == 2 && done.stderr.contains("nothing to learn from"), "{done:?}");

    folder.write(
        "known.json",
        folder.run(&["extract", "-c", "c.yaml", "1.txt", "--known", r#"{"lot": "W-2041"}"#]).stdout,
    );
    assert_eq!(folder.run(&["learn", "-c", "c.yaml", "known.json", "-o", "learnt.yaml"]).code, 0);
    assert!(
        folder
            .run(&["extract", "-c", "learnt.yaml", "3.txt", "-f", "jsonl"])
            .stdout
            .contains(r#""data":{"lot":"R-9"}"#)
    );

    folder.write("1.txt", "rewritten");
    let done = folder.run(&["learn", "-c", "c.yaml", "known.json", "-o", "learnt.yaml"]);
    assert!(
        done.code == 2 && done.stderr.contains("1.txt: it has changed since the artifact was made"),
        "{done:?}"
    );
}

#[test]
fn a_persons_label_corrects_a_models() {
    let folder = mill();
    folder.write(
        "results.jsonl",
        extract(&folder, "c.yaml", "1.txt", "{lot: W-2041, grower: Harrowgate Mill}"),
    );
    folder.write("truth.jsonl", r#"{"doc": "1.txt", "fields": {"grower": "Odile Farrant"}}"#);
    assert_eq!(
        folder.run(&["learn", "-c", "c.yaml", "results.jsonl", "truth.jsonl", "-o", "learnt.yaml"]).code,
        0
    );
    assert!(
        extract(&folder, "learnt.yaml", "3.txt", "{}")
            .contains(r#""data":{"lot":"R-9","grower":"Ines Meulen"}"#)
    );
}

#[test]
fn an_array_of_artifacts_teaches_as_their_lines_do() {
    let folder = mill();
    let known =
        ["extract", "-c", "c.yaml", "1.txt", "1.txt", "--known", r#"{"lot": "W-2041"}"#, "-f", "json"];
    let array = folder.run(&known).stdout;
    assert!(array.starts_with('['), "{array}");
    folder.write("known.json", array);
    let done = folder.run(&["learn", "-c", "c.yaml", "known.json", "-o", "learnt.yaml"]);
    assert_eq!(done.code, 0, "{done:?}");
}
