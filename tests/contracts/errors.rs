//! A broken contract says where, what and how to mend it.

use fieldwright::{Contract, ErrorKind, Extractor};
use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};

use crate::support::Folder;

#[track_caller]
fn refusal(contract: &str) -> String {
    let error = Contract::parse(contract).and_then(Extractor::new).expect_err(contract);
    assert_eq!(error.kind(), ErrorKind::Contract, "{error}");
    error.to_string()
}

#[test]
fn the_wording_of_common_mistakes() {
    for (contract, want) in [
        ("fields: {total: mony}", "field `total`: unknown type `mony`; did you mean `money`?"),
        ("fields: {total: number}", "field `total`: unknown type `number`; did you mean `decimal`?"),
        ("feilds: {total: money}", "unknown key `feilds`; did you mean `fields`?"),
        ("fields: {a: {regx: x}}", "field `a`: unknown key `regx`; did you mean `regex`?"),
        ("fields: {a: {fields: {b: dat}}}", "field `a.b`: unknown type `dat`; did you mean `date`?"),
        (
            "fields: {a: {type: list, fields: {b: int}}}",
            "field `a[].b`: unknown type `int`; did you mean `integer`?",
        ),
        (
            "fields: {net: decimal, b: {derive: nett * 2}}",
            "field `b`: in `nett * 2`: unknown field `nett`; did you mean `net`?",
        ),
        (
            "fields: {a: {derive: b + 1}, b: {derive: c}, c: {derive: a}}",
            "field `a`: formulas form a cycle: a -> b -> c -> a; derive only one of them, and check the others in a rule",
        ),
    ] {
        assert_eq!(refusal(contract), want);
    }
}

#[test]
fn each_mistake_names_its_cause() {
    for (contract, want) in [
        ("", "it is empty"),
        ("just words", "a contract is a map"),
        ("contract: x", "has no fields"),
        ("fields: {a: string", "not valid YAML or JSON"),
        ("fields: {a: string}\n---\nfields: {b: string}", "a second YAML document"),
        ("fields: {a: string, a: date}", "`a` is written twice"),
        ("fields: [a, b]", "`fields` must be a map"),
        ("fields: {a: }", "write a type such as `string`"),
        ("fields: {a: email}", "did you mean `{type: string, format: email}`?"),
        ("fields: {a: enum}", "an enum needs its members"),
        ("fields: {a: {required: no}}", "`required` must be `true` or `false`"),
        ("fields: {a: {regex: '(x'}}", "bad regex `(x`: unclosed group"),
        ("fields: {a: {regex: '(?<=No )\\d+'}}", "put the value in a group"),
        ("fields: {a: {regex: '(a)\\1'}}", "back-references are not supported"),
        ("fields: {a: {regex: '(?<x>a)\\k<x>'}}", "back-references are not supported"),
        ("fields: {a: {regex: '(?<x>a)|(?<x>b)'}}", "two groups are named `x`"),
        ("fields: {a: {regex: '(a{999}){999}'}}", "too large"),
        ("fields: {a: {regex: '\\p{L}{9000}'}}", "too large"),
        ("fields: {a: {pattern: '\\p{L}{9000}'}}", "too large"),
        ("fields: {a: {regex: '(?<cod>x)', fields: {code: string}}}", "did you mean `code`?"),
        ("fields: {a: {regex: 'x', fields: {code: string}}}", "a named group for each member"),
        ("fields: {a: {type: list, fields: {b: {regex: x}}}}", "does not work inside a list"),
        ("fields: {a: {type: string, min: 3}}", "for a size use `min_length`"),
        ("fields: {a: {type: date, min: soon}}", "must be written like `2026-01-31`"),
        ("fields: {a: {type: integer, max_length: 3}}", "`max_length` applies to text"),
        ("fields: {a: {type: decimal, multiple_of: 0}}", "must be above 0"),
        ("fields: {a: {format: emial}}", "did you mean `email`?"),
        ("fields: {a: {min_confidence: 80}}", "a number from 0 to 1"),
        ("fields: {a: {resolve: [local_inferense]}}", "did you mean `local_inference`?"),
        ("fields: {a: {derive: a + 1}}", "cycle: a -> a"),
        ("fields: {a: {derive: '1 +'}}", "a value is missing at the end"),
        ("fields: {a: {derive: rond(1)}}", "did you mean `round`?"),
        ("fields: {a: {derive: 'abs(1, 2)'}}", "`abs` takes 1 argument, not 2"),
        ("fields: {a: decimal}\nrules: [{id: r, check: a = 1}]", "did you mean `==`?"),
        ("fields: {a: decimal}\nrules: [{id: r, check: 1 < a < 3}]", "comparisons do not chain"),
        ("fields: {a: decimal}\nrules: [{check: a > 1}]", "a rule needs `id`"),
        ("fields: {a: decimal}\nrules: [{id: r, chek: a > 1}]", "did you mean `check`?"),
        (
            "fields: {a: decimal}\nrules: [{id: r, check: a > 1}, {id: r, check: a < 3}]",
            "two rules have the id",
        ),
        ("fields: {a: decimal}\nrules: [{id: r, check: a > 1, severity: warn}]", "unknown severity"),
        ("fields: {a: string}\nlocale: english", "is not a locale"),
        ("extends: routine-plans", "did you mean `routine-plan`?"),
        ("extends: base.yaml", "only a contract loaded from a path"),
        (r#"{"type": "array", "items": {}}"#, "must be an object with `properties`"),
        (
            r#"{"properties": {"a": {"type": "strng"}}}"#,
            "field `a`: unknown type `strng`; did you mean `string`?",
        ),
        (r#"{"properties": {"a": {"type": "string", "required": true}}}"#, "`required` is a list of names"),
        (r#"{"properties": {"a": {"$ref": "other.json"}}}"#, "is not local"),
        (
            r##"{"properties": {"a": {"$ref": "#/$defs/Prty"}}, "$defs": {"Party": {}}}"##,
            "did you mean `Party`?",
        ),
        (r#"{"properties": {"a": {"x-fieldwright": {"lables": []}}}}"#, "did you mean `labels`?"),
    ] {
        let got = refusal(contract);
        assert!(got.contains(want), "{contract}\n gave: {got}\n want: {want}");
    }
}

#[test]
fn the_command_names_file_line_and_field() {
    let folder = Folder::with(&[
        ("base.yaml", "fields:\n  net: decimal\n  total:\n    type: decimal\n    regex: 'Total (\\d+'\n"),
        ("order.yaml", "extends: base.yaml\n"),
        ("order.txt", "Total 5"),
    ]);
    let run = folder.run(&["extract", "--contract", "order.yaml", "order.txt"]);
    assert_eq!((run.code, run.stdout.as_str()), (2, ""));
    assert!(run.stderr.starts_with("error: base.yaml:5: field `total`: bad regex"), "{}", run.stderr);
}

#[test]
fn contracts_past_a_limit_are_refused() {
    let many: String = (0..10_001).map(|at| format!("  f{at}: string\n")).collect();
    let aliases: String = (1..40).map(|at| format!("x-{at}: &a{at} [*a{0}, *a{0}]\n", at - 1)).collect();
    let doubling = |keyword: &str, pair: &str| {
        let level = |at: usize| {
            let next = format!(r##"{{"$ref": "#/$defs/d{}"}}"##, at + 1);
            format!(r#""d{at}": {{"{keyword}": {}}},"#, pair.replace('@', &next))
        };
        let levels: String = (0..40).map(level).collect();
        format!(r##"{{"properties": {{"a": {{"$ref": "#/$defs/d0"}}}}, "$defs": {{{levels} "d40": {{}}}}}}"##)
    };
    for contract in [
        format!("fields:\n{many}"),
        format!("fields: {}{}", "{a: ".repeat(300), "}".repeat(300)),
        format!("x-0: &a0 [1]\n{aliases}fields: {{a: string}}"),
        doubling("properties", r#"{"a": @, "b": @}"#),
        doubling("anyOf", "[@, @]"),
        format!("fields: {{a: {{derive: '{}1{}'}}}}", "(".repeat(100), ")".repeat(100)),
        format!("fields: {{a: {{derive: '1{}'}}}}", " + 1".repeat(10_000)),
    ] {
        let got = refusal(&contract);
        assert!(got.contains("limit"), "{}", &got[got.len().saturating_sub(200)..]);
    }
}

proptest! {
    #![proptest_config(Config { cases: 256, rng_seed: RngSeed::Fixed(2), failure_persistence: None, ..Config::default() })]

    #[test]
    fn a_damaged_contract_loads_or_is_refused(which in 0..4usize, at in 0.0..1.0f64, cut in 0..12usize, added in "[-{}\\[\\]():*&'|?a1 \n]{0,3}") {
        let mut text: Vec<char> = Contract::builtin_source(Contract::builtin_names().nth(which).unwrap()).unwrap().chars().collect();
        let at = (at * (text.len() - cut) as f64) as usize;
        text.splice(at..at + cut, added.chars());
        if let Err(error) = Contract::parse(&String::from_iter(text)) {
            prop_assert_eq!(error.kind(), ErrorKind::Contract);
            prop_assert!(error.line().is_some(), "{error}");
        }
    }
}
