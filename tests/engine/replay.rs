//! The hash, and running a stored artifact again.

use fieldwright::{Json, Replay};
use proptest::prelude::*;

use crate::generated::{cases, config};
use crate::support::Folder;

fn leaves<'a>(json: &'a mut Json, found: &mut Vec<&'a mut Json>) {
    match json {
        Json::Array(items) => items.iter_mut().for_each(|item| leaves(item, found)),
        Json::Object(members) => members.iter_mut().for_each(|(_, member)| leaves(member, found)),
        leaf => found.push(leaf),
    }
}

proptest! {
    #![proptest_config(config())]

    #[test]
    fn any_edit_to_a_hashed_value_is_noticed(case in 0..256usize, which: prop::sample::Index) {
        let (_, (.., artifact)) = cases().nth(case).unwrap();
        let Json::Object(mut members) = artifact.to_json().parse().unwrap() else { unreachable!() };
        members.reverse();
        members.retain(|(key, _)| key != "source");
        let mut stored = Json::Object(members);
        prop_assert!(Replay::parse(&stored.to_string()).unwrap().is_intact());

        let mut found = Vec::new();
        leaves(&mut stored, &mut found);
        let leaf = found.swap_remove(which.index(found.len()));
        *leaf = match &*leaf {
            Json::String(text) => Json::String(format!("{text}x")),
            // Too small a change for a float to hold.
            Json::Number(digits) if digits.contains('.') => Json::Number(format!("{digits}00000000000000000001")),
            Json::Number(digits) => Json::Number(format!("{digits}.5")),
            other => Json::Bool(*other != Json::Bool(true)),
        };
        prop_assert!(!Replay::parse(&stored.to_string()).is_ok_and(|replay| replay.is_intact()));
    }
}

#[test]
fn every_generated_artifact_replays_without_its_models_or_options() {
    for (setup, (_, bytes, artifact)) in cases() {
        let differences = Replay::parse(&artifact.to_json()).unwrap().rerun(setup.contract.clone(), bytes);
        assert_eq!(differences.unwrap().differences, [""; 0]);
    }
}

#[test]
fn the_command_checks_the_hash_and_reports_each_difference() {
    let folder = Folder::with(&[
        ("c.yaml", "fields: {total: decimal}"),
        ("a.txt", "Total: 12.50"),
        ("b.txt", "Total: 13.50"),
    ]);
    let stored =
        folder.run(&["extract", "-c", "c.yaml", "a.txt", "-f", "json", "--min-confidence", "0.57"]).stdout;
    folder.write("a.json", &stored);
    folder.write("edited.json", stored.replace("12.50", "12.51"));
    folder
        .write("both.json", folder.run(&["extract", "-c", "c.yaml", "a.txt", "b.txt", "-f", "json"]).stdout);
    folder.write("later.json", stored.replace(r#""format": 1"#, r#""format": 2"#));
    for (arguments, code, want) in [
        ("a.json", 0, "a.txt: the hash matches\n"),
        ("a.json -c c.yaml a.txt", 0, "a.txt: the hash matches, and so does a new run\n"),
        ("both.json -c c.yaml", 0, "b.txt: the hash matches, and so does a new run\n"),
        ("edited.json", 1, "a.txt: the hash does not match; it was edited\n"),
        ("a.json -c c.yaml b.txt", 1, "  data.total: was 12.50, now 13.50\n"),
        ("later.json", 2, "the artifact has format 2; this version reads format 1"),
        ("a.txt", 2, "a.txt: not an artifact"),
    ] {
        let done = folder.run(&[&["replay"], &arguments.split(' ').collect::<Vec<_>>()[..]].concat());
        assert!(
            done.code == code && (done.stdout.clone() + &done.stderr).contains(want),
            "{arguments}: {done:?}"
        );
    }
}

#[test]
fn a_changed_version_is_named_only_beside_a_difference() {
    let contract = fieldwright::Contract::parse("fields: {total: decimal}").unwrap();
    let stored = fieldwright::Extractor::new(contract.clone()).unwrap().extract(b"Total: 1.50").to_json();
    let older = Replay::parse(&stored.replace(env!("CARGO_PKG_VERSION"), "0.0.1")).unwrap();
    assert_eq!(older.rerun(contract.clone(), b"Total: 1.50").unwrap().report(), [""; 0]);
    let differences = older.rerun(contract, b"Total: 2.50").unwrap().report();
    assert!(differences.last().unwrap().starts_with(r#"the version changed: engine.version: was "0.0.1""#));
}

#[test]
fn between_versions_wording_and_added_keys_are_no_difference() {
    let contract =
        fieldwright::Contract::parse("fields: {message: string, dock: string, due: date}").unwrap();
    let models =
        fieldwright::models::parse("- {name: m, api: stub, where: local, answers: {dock: Bay Nine}}");
    let extractor =
        fieldwright::Extractor::builder(contract.clone()).models(models.unwrap()).build().unwrap();
    let text = b"Message: Handle with care\n\nLeave it at Bay Nine";
    let artifact = extractor.extract(text);
    let differences = |edits: &[(&str, &str)]| {
        let edit = |json: String, (from, to): &(&str, &str)| {
            assert!(json.contains(from), "{from} in {json}");
            json.replace(from, to)
        };
        let stored = Replay::parse(&edits.iter().fold(artifact.to_json(), edit)).unwrap();
        stored.rerun(contract.clone(), text).unwrap().differences
    };
    let older = (r#""builtins":""#, r#""builtins":"0"#);
    for edit in [
        ("not found in the document", "nowhere to be seen"),
        (r#""tier":"local_inference","#, ""),
        (&artifact.calls[0].prompt_sha256, "that of another wording"),
    ] {
        assert_eq!(differences(&[older, edit]), [""; 0]);
        assert_eq!(differences(&[edit]).len(), 1, "{edit:?}");
    }
    let lacking = (r#""data":{"message":"Handle with care","#, r#""data":{"#);
    assert_eq!(differences(&[older, lacking]), [r#"data.message: was absent, now "Handle with care""#]);
}

#[test]
fn records_replay_from_their_file() {
    for (name, records) in [
        ("r.csv", "id;total\n\"A\n1\";12,50\n\nA2;13,50\n"),
        ("r.tsv", "id\ttotal\nA1\t12,50\nA2\t13,50\n"),
        ("r.jsonl", "{\"total\": \"12,50\"}\n{\"total\": \"13,50\"}\n"),
        ("r.txt", "Total: 12,50\nTotal: 13,50\n"),
    ] {
        let folder = Folder::with(&[("c.yaml", "fields: {total: decimal}"), (name, records)]);
        folder.run(&["extract", "-c", "c.yaml", "--lines", name, name, "-o", "out.jsonl"]);
        let done = folder.run(&["replay", "out.jsonl", "-c", "c.yaml"]);
        assert_eq!((done.code, done.stdout.matches("so does a new run").count()), (0, 4), "{done:?}");

        folder.write("moved", records.replace("13,50", "14,50"));
        std::fs::rename(folder.path().join("moved"), folder.path().join(name)).unwrap();
        let done = folder.run(&["replay", "out.jsonl", "-c", "c.yaml", name]);
        assert_eq!((done.code, done.stdout.matches("was 13.50, now 14.50").count()), (1, 2), "{done:?}");
    }
}
