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
