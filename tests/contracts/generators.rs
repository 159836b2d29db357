//! Schemas as Pydantic, zod and the APIs of models write them.

use fieldwright::{Contract, Options, Replay, Status};

use crate::support::{Folder, extract, extract_with};

fn data(schema: &str, input: &str) -> String {
    extract(&format!("properties: {{a: {schema}}}"), input).data_json()
}

#[test]
fn a_pattern_with_look_around_is_a_warning() {
    for schema in [
        r"{type: string, pattern: '^(?!\.)[^@]+@[^@]+$'}",
        r"{type: string, pattern: '(a)\1|@'}",
        "{type: string, not: {pattern: '(?<=x)y'}}",
        "{oneOf: [{type: string, pattern: '(?=x)'}, {type: string, format: email}]}",
    ] {
        let contract = Contract::parse(&format!("properties: {{a: {schema}}}")).unwrap();
        let want = "field `a`: a `pattern` with look-around or a back-reference is not enforced";
        assert_eq!(contract.warnings().collect::<Vec<_>>(), [want], "{schema}");
        assert_eq!(data(schema, r#"{"a": "ida@example.com"}"#), r#"{"a":"ida@example.com"}"#, "{schema}");
    }
}

#[test]
fn a_time_in_utc_is_spelt_as_its_pattern_wants() {
    for (pattern, time, want) in [
        ("Z$", "10:30:00Z", r#"{"a":["2026-03-14T10:30:00Z"]}"#),
        ("Z$", "10:30:00+00:00", r#"{"a":["2026-03-14T10:30:00Z"]}"#),
        ("Z$", "10:30:00+01:00", "{}"),
        ("T", "10:30:00Z", r#"{"a":["2026-03-14T10:30:00+00:00"]}"#),
    ] {
        let schema = format!("{{items: {{type: string, format: date-time, pattern: '{pattern}'}}}}");
        assert_eq!(data(&schema, &format!(r#"{{"a": ["2026-03-14T{time}"]}}"#)), want);
    }
}

#[test]
fn a_union_of_plain_types_accepts_each_member() {
    let number_or_text = "{anyOf: [{type: number, minimum: 0}, {type: string}]}";
    let count_or_word = "{anyOf: [{type: integer}, {type: string, enum: [all]}]}";
    let day_or_flag = "{anyOf: [{type: string, format: date}, {type: boolean}]}";
    for (schema, input, want) in [
        (number_or_text, r#"{"a": 1.50}"#, "1.50"),
        (number_or_text, r#"{"a": "1.50"}"#, "1.50"),
        (number_or_text, r#"{"a": "on request"}"#, r#""on request""#),
        (number_or_text, r#"{"a": "room 12"}"#, r#""room 12""#),
        (number_or_text, "a,b,c\nroom 12,1,2\n", r#""room 12""#),
        (number_or_text, "A: on request", r#""on request""#),
        (number_or_text, r#"{"a": -1}"#, ""),
        ("{type: [string, number, 'null']}", r#"{"a": "n/a"}"#, r#""n/a""#),
        ("{anyOf: [{type: number}, {type: string, pattern: '^[0-9.]+$'}]}", r#"{"a": "n/a"}"#, ""),
        ("{type: [boolean, number, string]}", r#"{"a": false}"#, "false"),
        (count_or_word, "a,b,c\n12,1,2\n", "12"),
        (count_or_word, "a,b,c\nall,1,2\n", r#""all""#),
        (day_or_flag, "a,b,c\n14 March 2026,1,2\n", r#""2026-03-14""#),
        (day_or_flag, "a,b,c\nno,1,2\n", "false"),
        ("{anyOf: [{not: {}}, {type: integer}]}", r#"{"a": "12"}"#, "12"),
    ] {
        let want = if want.is_empty() { "{}".to_owned() } else { format!(r#"{{"a":{want}}}"#) };
        assert_eq!(data(schema, input), want, "{schema}: {input}");
    }
}

#[test]
fn wrappers_are_unwrapped() {
    let schema = "{type: object, properties: {total: {$ref: '#/$defs/Sum'}}, $defs: {Sum: {type: number}}}";
    for wrapper in [
        "{name: bill, strict: true, schema: S}",
        "{type: json_schema, json_schema: {name: bill, schema: S}}",
        "{response_format: {type: json_schema, json_schema: {name: bill, schema: S}}}",
        "{format: {type: json_schema, name: bill, schema: S}}",
        "{type: function, function: {name: bill, parameters: S}}",
        "{type: function, name: bill, parameters: S}",
        "{name: bill, input_schema: S}",
    ] {
        let text = wrapper.replace('S', schema);
        assert_eq!(Contract::parse(&text).unwrap().name(), "bill", "{wrapper}");
        assert_eq!(extract(&text, "Total: 12.50").data_json(), r#"{"total":12.50}"#, "{wrapper}");
    }
}

const STRICT: &str = "
required: [total, due, id, buyer, lines]
properties:
  total: {type: number}
  due: {type: [string, 'null'], format: date}
  id: {type: [integer, string]}
  note: {type: [string, 'null']}
  buyer: {type: [object, 'null'], required: [name, town], properties: {name: {type: string}, town: {type: [string, 'null']}}}
  lines: {items: {required: [sku, size], properties: {sku: {type: string}, size: {type: [number, 'null']}}}}
";

#[test]
fn a_required_nullable_field_that_is_not_found_may_become_null() {
    let mut options = Options::default();
    options.missing_as_null = true;
    for (input, want, status) in [
        (
            r#"{"total": 5, "id": 1, "lines": [{"sku": "A"}]}"#,
            r#"{"total":5,"due":null,"id":1,"buyer":null,"lines":[{"sku":"A","size":null}]}"#,
            Status::Success,
        ),
        (
            r#"{"due": "30 February", "buyer": {"name": "Oru"}}"#,
            r#"{"buyer":{"name":"Oru","town":null}}"#,
            Status::Partial,
        ),
        ("{}", r#"{"due":null,"buyer":null}"#, Status::Unresolved),
    ] {
        let artifact = extract_with(STRICT, input, &options);
        assert_eq!((artifact.data_json().as_str(), artifact.status), (want, status));
        let rerun = Replay::parse(&artifact.to_json())
            .unwrap()
            .rerun(Contract::parse(STRICT).unwrap(), input.as_bytes());
        assert_eq!(rerun.unwrap().differences, [""; 0]);
    }
}

#[test]
fn the_message_names_the_option() {
    let schema =
        "{required: [total, due], properties: {total: {type: number}, due: {type: [string, 'null']}}}";
    let folder = Folder::with(&[("s.yaml", schema), ("a.txt", "Total: 5")]);
    let run = folder.run(&["extract", "-c", "s.yaml", "a.txt", "-f", "json"]);
    assert!(run.code == 1 && run.stdout.contains("to have null for it, pass --missing-as-null"), "{run:?}");
    let run = folder.run(&["extract", "-c", "s.yaml", "a.txt", "-f", "data", "--missing-as-null"]);
    assert_eq!((run.code, run.stdout.replace([' ', '\n'], "")), (0, r#"{"total":5,"due":null}"#.into()));
}
