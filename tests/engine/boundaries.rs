//! The design's rules about who may know what.

use std::collections::{BTreeMap, BTreeSet};

use fieldwright::Json;

use crate::support::{finish, root};

/// Each crate of the workspace, with its folder and what it depends on.
fn workspace() -> BTreeMap<String, (String, Vec<String>)> {
    let mut cargo = std::process::Command::new(env!("CARGO"));
    cargo.current_dir(root()).args(["metadata", "--no-deps", "--offline", "--format-version", "1"]);
    let metadata: Json = finish(&mut cargo, b"").stdout.parse().unwrap();
    let text = |json: &Json, key| json.get(key).unwrap().as_str().unwrap().to_owned();
    let package = |package: &Json| {
        let dependencies = package.get("dependencies").unwrap().items().iter().map(|it| text(it, "name"));
        (text(package, "name"), (text(package, "manifest_path"), dependencies.collect()))
    };
    metadata.get("packages").unwrap().items().iter().map(package).collect()
}

#[test]
fn the_planner_and_the_capabilities_never_depend_on_what_runs_them() {
    let crates = workspace();
    let reach = |name: &str| {
        let (mut seen, mut open) = (BTreeSet::new(), crates[name].1.clone());
        while let Some(next) = open.pop() {
            if crates.contains_key(&next) && seen.insert(next.clone()) {
                open.extend(crates[&next].1.iter().cloned());
            }
        }
        seen.into_iter().collect::<Vec<_>>()
    };
    assert_eq!(reach("fieldwright-core"), [""; 0]);
    assert_eq!(reach("fieldwright-planner"), ["fieldwright-core"]);
    let capabilities: Vec<_> = crates.iter().filter(|(_, (path, _))| path.contains("capabilities")).collect();
    assert!(capabilities.len() >= 7);
    for (name, _) in capabilities {
        for forbidden in ["fieldwright-runtime", "fieldwright", "fieldwright-cli"] {
            assert!(!reach(name).iter().any(|reached| reached == forbidden), "{name} depends on {forbidden}");
        }
    }
}

/// A derived `Debug` names every member, so a new one shows here.
#[test]
fn a_capabilitys_result_holds_no_confidence() {
    use fieldwright_core::{Candidate, CapabilityResult, FieldId};

    let members = |debug: String| {
        let names = debug.lines().filter_map(|line| line.strip_prefix("    ")?.split_once(": "));
        names.map(|(name, _)| name.to_owned()).filter(|name| !name.starts_with(' ')).collect::<Vec<_>>()
    };
    let candidate = Candidate::of_parts(FieldId(0), Vec::new(), Vec::new());
    assert_eq!(members(format!("{candidate:#?}")), ["field", "reading", "evidence", "facts"]);
    let result = members(format!("{:#?}", CapabilityResult::default()));
    assert!(result.contains(&"candidates".into()));
    assert!(
        result.iter().all(|name| ["candidates", "diagnostics", "violations"].contains(&name.as_str())),
        "{result:?}"
    );
}

/// The Rust files under a folder of `crates`, each by its path there and without its comments.
fn sources(folder: &str) -> BTreeMap<String, String> {
    let (mut open, mut files) = (vec![root().join("crates").join(folder)], BTreeMap::new());
    let top = open[0].clone();
    while let Some(path) = open.pop() {
        if path.is_dir() {
            open.extend(path.read_dir().unwrap().map(|entry| entry.unwrap().path()));
        } else if path.extension().is_some_and(|extension| extension == "rs") {
            let text = std::fs::read_to_string(&path).unwrap();
            let code: Vec<&str> = text.lines().filter(|line| !line.trim_start().starts_with("//")).collect();
            let name = path.strip_prefix(&top).unwrap().to_str().unwrap().replace('\\', "/");
            files.insert(name, code.join("\n"));
        }
    }
    assert!(!files.is_empty(), "no sources in {folder}");
    files
}

#[test]
fn no_layer_of_the_analysis_imports_one_above_it() {
    let layers = ["layout", "captions", "sentences", "mentions", "pairs", "tables", "records"];
    for (path, code) in sources("analysis/src").iter().filter(|(path, _)| path.contains('/')) {
        let own = layers.iter().position(|layer| path.starts_with(layer)).expect(path);
        for upper in &layers[own + 1..] {
            assert!(!code.contains(&format!("crate::{upper}")), "{path} imports {upper}");
        }
    }
}

#[test]
fn only_the_kinds_name_a_concept() {
    let contract = fieldwright::Contract::parse("fields: {a: string}").unwrap();
    let ids: Vec<String> = contract.internal().vocabulary.concepts.iter().map(|it| it.id.clone()).collect();
    assert!(ids.iter().any(|id| id == "total"));
    let general = sources("analysis/src").into_iter().chain(sources("capabilities/find/src"));
    for (path, code) in general.filter(|(path, _)| !path.starts_with("kinds/")) {
        for by_id in [".index_of(", "vocabulary.concept(", "concept.id"] {
            assert!(!code.contains(by_id), "{path} looks a concept up by its id");
        }
        // schema.org has properties that are spelt as concepts are: `name`, `price`.
        let reads_schema_org = path.starts_with("markup/");
        for id in ids.iter().filter(|_| !reads_schema_org) {
            let is_key_of_a_page = ["title", "name"].contains(&id.as_str());
            assert!(is_key_of_a_page || !code.contains(&format!("\"{id}\"")), "{path} names `{id}`");
        }
    }
}

#[test]
fn only_one_list_imports_the_kinds() {
    for (path, code) in sources("capabilities/find/src") {
        let own = path.strip_prefix("kinds/").and_then(|rest| rest.split_once('/')).map(|(kind, _)| kind);
        let named = code.split("kinds::").skip(1).filter(|rest| own.is_none_or(|own| !rest.starts_with(own)));
        let is_list = |rest: &&str| path == "lib.rs" && rest.starts_with(char::is_uppercase);
        assert_eq!(named.filter(|rest| !is_list(rest)).count(), 0, "{path} imports a kind");
        assert!(!code.contains("super::super"), "{path} reaches round its folder");
    }
}

#[test]
fn each_fact_is_declared_once_and_has_a_weight() {
    let declared_in = |folder| -> Vec<String> {
        let code = sources(folder).into_values().collect::<String>();
        let one_by_one = code.split("Fact::new(\"").skip(1).map(|rest| rest.split('"').next().unwrap());
        let lists = code.split("::facts! {").skip(1).map(|rest| rest.split('}').next().unwrap());
        let listed = lists.flat_map(|list| list.split([',', ' ', '\n'])).filter(|name| !name.is_empty());
        one_by_one.chain(listed).map(str::to_lowercase).collect()
    };
    let mut declared = declared_in("");
    let table = std::fs::read_to_string(root().join("crates/runtime/data/weights.txt")).unwrap();
    let names = table.lines().filter_map(|line| line.split(' ').next());
    let mut weighed: Vec<&str> =
        names.filter(|name| !name.is_empty() && !name.starts_with('#') && !name.starts_with("by_")).collect();
    declared.sort();
    weighed.sort();
    assert_eq!(declared, weighed);
    // The reconciler cannot import a guesser's facts, and declares only what values give each other.
    assert!(
        workspace()["fieldwright-runtime"]
            .1
            .iter()
            .all(|name| !name.ends_with("find") && !name.ends_with("analysis"))
    );
}
