//! The JSON Schema of contract files stays in step with the loader.

use fieldwright::{Contract, Json};

use crate::support::{root, run};

fn schema() -> Json {
    run(&["contracts", "--schema"]).stdout.parse().unwrap()
}

/// Judges by the few keywords that the schema uses.
fn accepts(whole: &Json, schema: &Json, value: &Json) -> bool {
    let is_a = |kind: &Json| match (kind.as_str().unwrap(), value) {
        ("integer", Json::Number(digits)) => !digits.contains('.'),
        ("number", Json::Number(_)) | ("string", Json::String(_)) | ("boolean", Json::Bool(_)) => true,
        ("array", Json::Array(_)) | ("object", Json::Object(_)) | ("null", Json::Null) => true,
        _ => false,
    };
    let holds = |(keyword, argument): &(String, Json)| match keyword.as_str() {
        "$ref" => {
            let name = argument.as_str().unwrap().trim_start_matches("#/$defs/");
            accepts(whole, whole.get("$defs").unwrap().get(name).unwrap(), value)
        }
        "type" if argument.as_str().is_some() => is_a(argument),
        "type" => argument.items().iter().any(is_a),
        "enum" => argument.items().contains(value),
        "anyOf" => argument.items().iter().any(|choice| accepts(whole, choice, value)),
        "items" => value.items().iter().all(|item| accepts(whole, argument, item)),
        "required" => argument.items().iter().all(|key| value.get(key.as_str().unwrap()).is_some()),
        "minimum" => value.as_decimal() >= argument.as_decimal(),
        "maximum" => value.as_decimal() <= argument.as_decimal(),
        "additionalProperties" => value.members().iter().all(|(key, member)| {
            let own = schema.get("properties").and_then(|properties| properties.get(key));
            key.starts_with("x-") && schema.get("patternProperties").is_some()
                || accepts(whole, own.unwrap_or(argument), member)
        }),
        "properties" | "patternProperties" | "$schema" | "$defs" | "title" | "description" => true,
        other => panic!("this test does not know `{other}`"),
    };
    *schema != Json::Bool(false) && schema.members().iter().all(holds)
}

#[test]
fn it_accepts_the_built_ins_and_refuses_slips() {
    let schema = schema();
    let is_valid = |text| accepts(&schema, &schema, &fieldwright_contract::read_yaml(text).unwrap());
    for name in Contract::builtin_names() {
        assert!(is_valid(Contract::builtin_source(name).unwrap()), "{name}");
    }
    for slip in ["feilds: {}", "fields: {a: mony}", "fields: {a: {regx: x}}", "rules: [{check: a}]"] {
        assert!(!is_valid(slip) && Contract::parse(slip).is_err(), "{slip}");
    }
}

/// The loader names its keys in lists, against which it checks each map.
#[test]
fn it_knows_every_key_that_the_loader_does() {
    let schema = schema().to_string();
    let (mut folders, mut keys) = (vec![root().join("crates/contract/src")], Vec::new());
    while let Some(folder) = folders.pop() {
        for path in folder.read_dir().unwrap().map(|entry| entry.unwrap().path()) {
            if path.is_dir() {
                // That one reads JSON Schemas, which are not contract files.
                folders.extend(Some(path).filter(|path| !path.ends_with("schema")));
                continue;
            }
            let source = std::fs::read_to_string(path).unwrap();
            let lists = [
                ("KEYS: ", "\n];"),
                ("TESTS: ", "\n];"),
                ("only(&[", "]"),
                ("key(&[", "]"),
                ("keys = [", "]"),
            ];
            for (start, end) in lists {
                for rest in source.split(start).skip(1) {
                    let list = rest.split(end).next().unwrap().split("\"];").next().unwrap();
                    keys.extend(list.split('"').skip(1).step_by(2).map(str::to_owned));
                }
            }
        }
    }
    assert!(keys.len() > 100, "the loader's lists were not found");
    keys.retain(|key| !schema.contains(&format!("\"{key}\":{{")));
    assert_eq!(keys, [""; 0]);
}
