//! The prompt and the parser cannot drift apart.

use fieldwright::{Contract, Extractor, Status};

use crate::Format;
use crate::support::{extract, extractor};

#[test]
fn each_builtins_example_passes_its_own_check() {
    for name in ["routine-plan", "coach-canvas", "coach-intake", "cited-answer"] {
        let format = Format::builtin(name);
        let prompt = format.extractor.prompt();
        let (_, example) = prompt.split_once("\nExample:\n\n").expect(name);
        assert_eq!((format.broken(example), format.fix(example)), ("".into(), example.into()), "{name}");
        assert_eq!(format.extract(example).status, Status::Success, "{name}");
    }
}

#[test]
fn a_prompt_gives_the_forms_the_values_and_the_rules() {
    let prompt = Extractor::new(Contract::builtin("coach-canvas").unwrap()).unwrap().prompt();
    for want in [
        "tagged `qenzy`",
        "- `type` (required): one of `goal`, `habit`, `routine`",
        "each item a whole number, at least 0, at most 6",
        "`- [ ] [task] <title> | <duration> | <description> | <link>`, under its milestone",
        "- Give `days_of_week` when `type == 'routine' and frequency == 'weekly'`",
        "- A task holds no backticks",
    ] {
        assert!(prompt.contains(want), "{want}\n{prompt}");
    }
}

#[test]
fn a_plain_schema_asks_for_json_that_it_can_read() {
    let schema = "
required: [day]
properties:
  day: {type: string, format: date, description: When it left}
  state: {enum: [open, paid]}
  lines: {items: {properties: {count: {type: integer, minimum: 1}}}}
";
    let prompt = extractor(schema).prompt();
    for want in [
        "one JSON object",
        "- `day` (required): a date, as YYYY-MM-DD. When it left",
        r#"one of "open", "paid""#,
        "`lines[].count`",
    ] {
        assert!(prompt.contains(want), "{want}\n{prompt}");
    }
    let (_, shape) = prompt.split_once("The shape:").unwrap();
    assert_eq!(
        extract(schema, shape).data_json(),
        r#"{"day":"2026-01-31","state":"open","lines":[{"count":1}]}"#
    );
}
