//! JSON Schema, OpenAPI, and what schemars and Pydantic write.

use std::collections::BTreeMap;

use fieldwright::FieldType;
use fieldwright::{Contract, Extractor, Status};

use crate::support::{Folder, extract, shown};

#[test]
fn the_type_that_a_schema_means() {
    for (schema, kind, nullable) in [
        ("{type: string, format: date}", FieldType::Date, false),
        ("{type: string, format: date-time}", FieldType::DateTime, false),
        ("{type: string, format: rrule}", FieldType::Recurrence, false),
        ("{type: string, format: email}", FieldType::String, false),
        ("{type: number}", FieldType::Decimal, false),
        ("{type: [integer, 'null']}", FieldType::Integer, true),
        ("{type: boolean, nullable: true}", FieldType::Boolean, true),
        ("{anyOf: [{type: string, format: time}, {type: 'null'}]}", FieldType::Time, true),
        (
            "{anyOf: [{type: number}, {type: string, pattern: '^(?!x)'}, {type: 'null'}]}",
            FieldType::Decimal,
            true,
        ),
        ("{anyOf: [{type: integer}, {type: number}]}", FieldType::Decimal, false),
        ("{type: [string, number], pattern: '^[0-9.]+$'}", FieldType::Decimal, false),
        ("{enum: [a, b, null]}", FieldType::Enum, true),
        ("{oneOf: [{const: a}, {type: string, enum: [b, c]}]}", FieldType::Enum, false),
        ("{enum: [1, 2]}", FieldType::Integer, false),
        ("{allOf: [{type: number}, {type: integer}]}", FieldType::Integer, false),
        ("{items: {type: string}}", FieldType::List, false),
        ("{type: object, additionalProperties: {type: number}}", FieldType::Object, false),
        ("{type: object, properties: {amount: {}}, x-fieldwright: {type: money}}", FieldType::Money, false),
        ("{type: [integer, string]}", FieldType::Any, true),
        ("true", FieldType::Any, true),
    ] {
        let contract = Contract::parse(&format!("properties: {{a: {schema}}}")).unwrap();
        let field = &contract.internal().fields[0];
        assert_eq!((field.kind, field.nullable), (kind, nullable), "{schema}");
        assert_eq!(contract.warnings().next(), None, "{schema}");
    }
}

#[test]
fn data_has_the_schemas_shape_and_its_required_list_holds() {
    let schema = "{\t\"type\": \"object\", \"title\": \"\\ud83d\\udce6\", \"required\": [\"buyer\"], \"properties\": {
        \"buyer\": {\"$ref\": \"#/$defs/a~1party\"},
        \"sums\": {\"type\": \"array\", \"items\": {\"type\": \"number\"}},
        \"note\": {\"type\": [\"string\", \"null\"]}},
      \"$defs\": {\"a/party\": {\"allOf\": [{\"properties\": {\"name\": {\"type\": \"string\"}}, \"required\": [\"name\"]}],
        \"properties\": {\"vat\": {\"type\": \"string\"}}}}}";
    assert_eq!(Contract::parse(schema).unwrap().name(), "📦");
    let artifact =
        extract(schema, r#"{"note": null, "sums": [1.10, 2], "buyer": {"vat": "X1", "name": "Oru"}}"#);
    assert_eq!(artifact.data_json(), r#"{"buyer":{"name":"Oru","vat":"X1"},"sums":[1.10,2],"note":null}"#);
    assert_eq!(artifact.status, Status::Success);
    assert_eq!(extract(schema, r#"{"buyer": {"vat": "X1"}}"#).status, Status::Partial);
}

#[test]
fn a_keyword_that_is_not_enforced_is_reported() {
    let schema = "
properties:
  a: {type: array, contains: {const: 1}, x-order: 1, examples: []}
  b: {type: string, format: isbn, maxLenght: 3}
  c: {x-fieldwrite: {}}
  d: {$ref: '#'}
if: {required: [a]}
";
    let want = [
        "`if` is not enforced",
        "field `a`: `contains` is not enforced",
        "field `b`: `format: isbn` is not enforced",
        "field `b`: `maxLenght` is not enforced; did you mean `maxLength`?",
        "field `c`: `x-fieldwrite` is not enforced; did you mean `x-fieldwright`?",
        "field `d`: the schema holds itself here, so the value is taken whole and not checked",
    ];
    assert_eq!(Contract::parse(schema).unwrap().warnings().collect::<Vec<_>>(), want);
    let run = Folder::with(&[("s.yaml", schema), ("d.txt", "x")]).run(&["extract", "-c", "s.yaml", "d.txt"]);
    assert!(run.stderr.contains("warning: field `a`: `contains` is not enforced"), "{}", run.stderr);
}

#[test]
fn keywords_about_an_object_as_a_whole_hold() {
    for keywords in ["anyOf: [{required: [mail]}, {required: [phone]}]", "minProperties: 2"] {
        let object = format!("{{properties: {{name: {{}}, mail: {{}}, phone: {{}}}}, {keywords}}}");
        let schema = format!("properties: {{who: {object}}}");
        assert_eq!(extract(&schema, r#"{"who": {"name": "Oru", "phone": "5"}}"#).status, Status::Success);
        assert_eq!(extract(&schema, r#"{"who": {"name": "Oru"}}"#).status, Status::Partial);
        assert!(
            Contract::parse(&object)
                .unwrap()
                .warnings()
                .next()
                .unwrap()
                .contains("is not enforced at the top")
        );
    }
}

#[test]
fn a_union_takes_what_fits_one_of_its_members() {
    let schema = "properties: {a: {anyOf: [{type: integer, minimum: 1}, {enum: [none]}, {type: boolean}]}}";
    for (text, want) in [(r#"{"a": 3}"#, "3"), (r#"{"a": "none"}"#, "none"), (r#"{"a": 0}"#, "(invalid)")] {
        assert_eq!(shown(&extract(schema, text), "a"), want, "{text}");
    }
    let in_text = "properties: {a: {type: [integer, boolean], x-fieldwright: {regex: 'is (.+)'}}}";
    for (text, want) in [("it is 12", r#"{"a":12}"#), ("it is true", r#"{"a":true}"#), ("it is blue", "{}")] {
        assert_eq!(extract(in_text, text).data_json(), want);
    }
}

#[test]
fn a_named_schema_of_an_openapi_file() {
    let api = r"
openapi: 3.0.3
paths: {}
components:
  schemas:
    Amount: {type: number, format: double, minimum: 0, exclusiveMinimum: true}
    Receipt:
      type: object
      properties:
        total:
          allOf: [$ref: '#/components/schemas/Amount']
          x-fieldwright: {regex: 'Paid (\S+)'}
";
    let folder = Folder::with(&[("api.yaml", api), ("a.txt", "Paid 4.20"), ("b.txt", "Paid 0")]);
    let run = |contract: &str| folder.run(&["extract", "-c", contract, "--format", "data", "a.txt", "b.txt"]);
    assert_eq!(run("api.yaml#Receipt").stdout, "{\"total\":4.20}\n{}\n");
    assert_eq!(run("api.yaml#/components/schemas/Receipt").stdout, "{\"total\":4.20}\n{}\n");
    assert!(run("api.yaml").stderr.contains("the choices are Amount, Receipt"));
    assert!(run("api.yaml#Reciept").stderr.contains("did you mean `Receipt`?"));
}

#[test]
fn a_rust_type_is_a_contract() {
    #[derive(Debug, PartialEq, serde::Deserialize, schemars::JsonSchema)]
    #[serde(rename_all = "snake_case")]
    enum Speed {
        /// Within a week.
        Standard,
        Express,
    }
    #[derive(Debug, PartialEq, serde::Deserialize, schemars::JsonSchema)]
    #[serde(tag = "kind")]
    enum Payment {
        Card { last: String },
        Cash,
    }
    #[derive(Debug, PartialEq, serde::Deserialize, schemars::JsonSchema)]
    struct Part {
        name: String,
        parts: Option<Vec<Part>>,
    }
    #[derive(Debug, PartialEq, serde::Deserialize, schemars::JsonSchema)]
    struct Order {
        count: u8,
        speed: Option<Speed>,
        payment: Payment,
        part: Part,
        size: (u32, u32),
        extras: BTreeMap<String, bool>,
    }
    let extractor = Extractor::for_type::<Order>().unwrap();
    let json = r#"{"count": 200, "speed": "express", "payment": {"kind": "Card", "last": "0042"}, "size": [3, 4],
        "part": {"name": "lid", "parts": [{"name": "hinge"}]}, "extras": {"gift": true}}"#;
    assert_eq!(
        extractor.extract(json.as_bytes()).parse::<Order>().unwrap(),
        serde_json::from_str(json).unwrap()
    );
    for (good, bad, path) in
        [("200", "256", "count"), ("Card", "Cheque", "payment"), ("[3, 4]", "[3]", "size")]
    {
        assert_eq!(shown(&extractor.extract(json.replace(good, bad).as_bytes()), path), "(invalid)");
    }
}
