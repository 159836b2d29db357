//! JSON as models and web pages write it.

use serde_json::{Value, json};

use crate::files::{data, read, remarks};
use crate::support::{self, shown};

/// What `a` and `b` hold, whatever their type.
fn members(text: &str) -> Value {
    let artifact = support::extract(r#"{"type": "object", "properties": {"a": {}, "b": {}}}"#, text);
    serde_json::from_str::<Value>(&artifact.to_json()).unwrap()["data"].take()
}

#[track_caller]
fn assert_repaired(cases: &[(&str, Value)]) {
    let fault = |(text, want): &(&str, Value)| match members(text) {
        got if got != *want => Some(format!("{text}\n  gave {got}")),
        _ => remarks(&read(text)).is_empty().then(|| format!("{text}\n  was repaired in silence")),
    };
    let faults: Vec<String> = cases.iter().filter_map(fault).collect();
    assert!(faults.is_empty(), "{}", faults.join("\n"));
}

#[test]
fn punctuation_and_wrapping() {
    let texts = [
        "Here it is: {\"a\": \"x\", \"b\": 2}. Anything else?",
        "Use {braces} [sic] like so:\n```json\n{\"a\": \"x\", \"b\": 2}\n```\nDone.",
        "```\n{\"a\": \"x\", \"b\": 2\n```",
        "<json>\n{\"a\": \"x\", \"b\": 2}\n</json>",
        "<think>Is it {a}?</think>\n{\"a\": \"x\", \"b\": 2}",
        "callback({\"a\": \"x\", \"b\": 2});",
        "const order = {a: 'x', b: 2};",
        r#"{"a": "x", "b": 2,}"#,
        r#"{,"a": "x",, "b": 2}"#,
        r#"{"a": "x" "b": 2}"#,
        r#"{"a": "x"; "b": 2}"#,
        "{\"a\": \"x\"\n b: 2}",
        r#"{"b": 2 "a": "x"}"#,
        r#"{"a" "x", "b" 2}"#,
        r#"{"a":: "x", "b" = 2}"#,
        r#"{"a" => "x", "b" => 2}"#,
        "{'a': 'x', 'b': 2}",
        "{u'a': u'x', u'b': 2}",
        "{a: x, b: 2}",
        "{“a”: “x”, ‘b’: 2}",
        "{`a`: `x`, \"b\"： 2}",
        r#"{"a": "x, "b": 2}"#,
        r#"{"a": x", b": 2}"#,
        r#"{"a: "x", "b": 2}"#,
        "{\"a\": \"x\n\"b\": 2}",
        r#"{"b": 2, "a": "x}"#,
        r#"{"b": 2, "a": "x""#,
        r#"{"a": ""x"", "b": 2}"#,
        r#"{""a"": "x", "b": 2}"#,
        r#"{"a": "x", "b": 2"}"#,
        r#"{"a": "x", "b": 2}}"#,
        r#"{"a": "x", "b": 2]"#,
        r#"{"a": "x"}, "b": 2}"#,
        r#"{{"a": "x", "b": 2}}"#,
        r#"{\"a\": \"x\", \"b\": 2}"#,
        r#""{\n  \"a\": \"x\",\n  \"b\": 2\n}""#,
        "{&quot;a&quot;: &quot;x&quot;, &quot;b&quot;: 2}",
        "{ // first\n\"a\": \"x\", /* it's \"two\" */ \"b\": 2 # last\n}",
        "{\"a\": \"x\", #note\n\"b\": 2}",
        r#"{"a": "x", ..., "b": 2, ...}"#,
        r#"{"a": "x", "c": , "b": 2}"#,
        r#"{"a": "x", "stray", "b": 2}"#,
        r#"{"a": "x", stray words "b": 2}"#,
        r#"{"a": "x" (a guess), "b": 2}"#,
        r#"{"a": ObjectId("x"), "b": NumberInt(2)}"#,
        "{\n  \"a\": \"x\"\n  Now the second one:\n  \"b\": 2\n}",
        "\"a\": \"x\", \"b\": 2}",
    ];
    assert_repaired(&texts.map(|text| (text, json!({"a": "x", "b": 2}))));
}

#[test]
fn values() {
    assert_repaired(&[
        ("{a:\u{a0}\"x\u{a0}y\"}", json!({"a": "x\u{a0}y"})),
        ("{*: 1, a: two\nlines,\nb: ''x''}", json!({"a": "two\nlines", "b": "x"})),
        ("{a: True, b: None}", json!({"a": true, "b": null})),
        ("{a: .5, b: 1_000}", json!({"a": 0.5, "b": 1000})),
        ("{a: -.5, b: 2.}", json!({"a": -0.5, "b": 2})),
        ("{a: 007, b: 1.2.3}", json!({"a": "007", "b": "1.2.3"})),
        ("{a: 1,250.00, b: Leeds, UK}", json!({"a": "1,250.00", "b": "Leeds, UK"})),
        ("{a: https://example.org/x, b: 10:30}", json!({"a": "https://example.org/x", "b": "10:30"})),
        ("{a: (1, 2), b: (12.50)}", json!({"a": [1, 2], "b": "(12.50)"})),
        ("{'a': 'it's here', 'b': 'the cats' home'}", json!({"a": "it's here", "b": "the cats' home"})),
        (r#"{"a": "a "big" nail", "b": "5" long"}"#, json!({"a": "a \"big\" nail", "b": "5\" long"})),
        (
            r#"{"a": "say "hi", then go", "b": "the "end""}"#,
            json!({"a": "say \"hi\", then go", "b": "the \"end\""}),
        ),
        (
            r#"{"a": "f({"k": "v", "l": "w"})", "b": 2}"#,
            json!({"a": "f({\"k\": \"v\", \"l\": \"w\"})", "b": 2}),
        ),
        (r#"{"a": "<a href="//x">y</a>"}"#, json!({"a": "<a href=\"//x\">y</a>"})),
        ("{\"a\": \"one\ntwo\", \"b\": \"x\" + 'y'}", json!({"a": "one\ntwo", "b": "xy"})),
        ("{\"a\": \"\"\"say \"hi\"\n\"\"\", b: ```sh\nls\n```}", json!({"a": "say \"hi\"\n", "b": "ls"})),
        (r#"{a: "C:\Users", b: "\u00e9\ud83d\ude00\/"}"#, json!({"a": "C:\\Users", "b": "é😀/"})),
    ]);
}

#[test]
fn lists() {
    assert_repaired(&[
        (r#"{"a": [1, 2,], "b": [1 2]}"#, json!({"a": [1, 2], "b": [1, 2]})),
        (r#"{"a": [x, y z], "b": ["x" "y"]}"#, json!({"a": ["x", "y z"], "b": ["x", "y"]})),
        (r#"{"a": ["x, "y"], "b": ["x]}"#, json!({"a": ["x", "y"], "b": ["x"]})),
        (r#"{"a": [1, 2, "b": 3}"#, json!({"a": [1, 2], "b": 3})),
        (r#"{"a": [1, 2}"#, json!({"a": [1, 2]})),
        (r#"{"a": {"x", "y"}, "b": 1}"#, json!({"a": ["x", "y"], "b": 1})),
        (r#"{"a": [{"k": 1, {"k": 2]}"#, json!({"a": [{"k": 1}, {"k": 2}]})),
        (r#"{"a": [{"k": 1} {"k": 2}}], "b": 1}"#, json!({"a": [{"k": 1}, {"k": 2}], "b": 1})),
        (r#"{"a": ["k": 1}]}"#, json!({"a": [{"k": 1}]})),
        (r#"{"a": [{"k": 1}], {"k": 2}]}"#, json!({"a": [{"k": 1}, {"k": 2}]})),
        (r#"{"a": [[1], 2, 3], [4]]}"#, json!({"a": [[1], [2, 3], [4]]})),
        (r#"{"a": [1], [2], "b": 3}"#, json!({"a": [1, 2], "b": 3})),
    ]);
}

#[test]
fn valid_json_is_never_repaired() {
    let awkward = [
        "",
        " ",
        "\"",
        "\\",
        "'",
        ",",
        "}",
        "]",
        "{",
        "a=",
        "x,",
        "\": \"",
        "// no",
        "```",
        "\u{2028}é",
        "...",
    ];
    for (one, other) in awkward.iter().flat_map(|one| awkward.map(|other| (one, other))) {
        let value = json!({"a": [one, other, {*one: other, "k:": []}], "b": {other: one}});
        for text in [value.to_string(), format!("{value:#}")] {
            assert_eq!((members(&text), remarks(&read(&text))), (value.clone(), vec![]), "{text}");
        }
    }
}

#[test]
fn a_value_that_was_cut_off_is_never_completed() {
    let fields =
        "name: string, total: decimal, tags: {type: list, items: string}, paid: boolean, note: string";
    let text = r#"{"name": "Oak {x} shelf", "total": 1204.75, "tags": ["oak", "oiled"], "paid": true, "note": "a \"b\" c"}"#;
    let whole = data(fields, text);
    assert_eq!(whole.as_object().unwrap().len(), 5);
    for end in 1..text.len() {
        for cut in [text[..end].to_owned(), format!("Sure:\n```json\n{}\n", &text[..end])] {
            for (name, value) in data(fields, &cut).as_object().unwrap() {
                assert_eq!(value, &whole[name], "{cut}");
            }
        }
    }
    let artifact =
        support::extract("fields: {name: string, total: decimal}", r#"{"name": "Oak", "total": 12"#);
    assert_eq!((shown(&artifact, "name"), shown(&artifact, "total")), ("Oak".into(), "(invalid)".into()));
}

#[test]
fn each_repair_is_named_with_its_line() {
    let want = ["line 2: read a key without quotes", "line 3: ignored a trailing comma"];
    assert_eq!(remarks(&read("{\n  a: 1,\n}")), want.map(|remark| format!("json_repaired: {remark}")));
    let many = format!("{{{}}}", "a: 1, ".repeat(60));
    assert_eq!(remarks(&read(many)).last().unwrap(), "json_repaired: made 11 more repairs");
}

#[test]
fn braces_in_prose_are_no_keys() {
    for text in ["p { color: red; }", "Dear {name}, see [1] and {}.", "f(x) = {1, 2}"] {
        assert_eq!(read(text).keys, [], "{text}");
    }
}
