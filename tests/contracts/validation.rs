//! Constraints, each with values that keep it and values that break it.

use fieldwright::{Options, Outcome};

use crate::support::extract_with;

/// Why the caller's `json` is refused as the value of field `a`; none if it is taken.
fn refusal(contract: &str, json: &str) -> Option<String> {
    let options = Options::default().with_known(&format!(r#"{{"a": {json}}}"#)).unwrap();
    let artifact = extract_with(contract, "", &options);
    artifact.field("a").and_then(Outcome::unresolved).map(|open| open.message.to_string())
}

#[track_caller]
fn assert_verdicts(contract: &str, kept: &[&str], broken: &[&str]) {
    kept.iter().for_each(|json| assert_eq!(refusal(contract, json), None, "{contract}: {json}"));
    broken.iter().for_each(|json| assert!(refusal(contract, json).is_some(), "{contract} takes {json}"));
}

#[test]
fn the_constraints_of_a_field() {
    let cases: &[(&str, &[&str], &[&str])] = &[
        ("type: decimal, min: 0, max: 9.5", &["0", "9.50"], &["-0.01", "9.51"]),
        ("type: decimal, above: 0, below: 1", &["0.001"], &["0", "1.0"]),
        ("type: money, min: 5", &[r#""5.00 EUR""#], &[r#""4.99 EUR""#]),
        ("type: decimal, multiple_of: 0.05", &["19.95", "0"], &["19.99"]),
        ("type: integer, values: [1, 2]", &["2"], &["3", "1.5"]),
        ("type: date, min: 2020-01-01", &[r#""2020-01-01""#], &[r#""2019-12-31""#]),
        ("type: time, below: '18:00'", &[r#""17:59:59""#], &[r#""18:00:00""#]),
        (
            "type: datetime, max: '2026-01-01T00:00:00Z'",
            &[r#""2026-01-01T00:30:00+01:00""#],
            &[r#""2026-01-01T00:30:00Z""#],
        ),
        ("type: duration, max: PT1H", &[r#""PT60M""#], &[r#""P1D""#]),
        ("type: boolean, const: true", &["true"], &["false"]),
        ("min_length: 2, max_length: 3", &[r#""öl""#, r#""😀😀😀""#], &[r#""a""#, r#""abcd""#]),
        (r"pattern: '^[A-Z]\d$'", &[r#""A1""#], &[r#""a1""#, r#""A١""#]),
        ("type: date, pattern: '-01$'", &[r#""2026-02-01""#], &[r#""2026-02-02""#]),
        ("type: string, values: [NO, 007]", &[r#""NO""#, r#""007""#], &[r#""SE""#]),
        (
            "items: integer, min_items: 1, max_items: 2, unique: true",
            &["[1, 2]"],
            &["[]", "[1, 2, 3]", "[1, 1]"],
        ),
        ("items: {type: integer, max: 6}", &["[6]"], &["[6, 7]"]),
    ];
    for (keys, kept, broken) in cases {
        assert_verdicts(&format!("fields: {{a: {{{keys}}}}}"), kept, broken);
    }
}

/// A schema that judges the value exactly as it is written.
fn as_written(keywords: &str) -> String {
    format!("properties: {{a: {{x-fieldwright: {{type: any}}, {keywords}}}}}")
}

#[test]
fn the_keywords_of_a_value_that_is_taken_whole() {
    let cases: &[(&str, &[&str], &[&str])] = &[
        ("type: [integer, string]", &["1.0", r#""x""#], &["1.5", "true", "[]", "{}"]),
        ("type: [boolean, array, object]", &["true", "[]", "{}"], &["1"]),
        ("minimum: 3, maxLength: 1", &["3", r#""x""#, "true"], &["2", r#""xy""#]),
        (
            "enum: [1, [true, null], {k: v, n: 2}]",
            &["1.0", "[true, null]", r#"{"n": 2, "k": "v"}"#],
            &["true", "[1, null]", r#"{"k": "v"}"#],
        ),
        ("uniqueItems: true", &["[1, true]"], &["[1, 1.0]", r#"[[{"a": 1, "b": 2}], [{"b": 2, "a": 1}]]"#]),
        ("prefixItems: [{type: string}], items: false", &[r#"["x"]"#], &["[1]", r#"["x", 1]"#]),
        ("items: [{type: string}], additionalItems: {minimum: 1}", &[r#"["x", 1]"#], &[r#"["x", 0]"#]),
        (
            "properties: {k: {type: string}}, patternProperties: {^n: {type: number}}, additionalProperties: false",
            &[r#"{"k": "v", "n1": 1}"#],
            &[r#"{"k": 1}"#, r#"{"n1": "v"}"#, r#"{"z": 1}"#],
        ),
        ("required: [k], maxProperties: 1", &[r#"{"k": 1}"#, "3"], &[r#"{"j": 1}"#, r#"{"k": 1, "j": 1}"#]),
        ("anyOf: [{pattern: ^a}, {pattern: z$}]", &[r#""ab""#, r#""az""#], &[r#""b""#]),
        ("oneOf: [{multipleOf: 2}, {multipleOf: 3}]", &["4"], &["6", "5"]),
        ("allOf: [{minimum: 1}, {maximum: 3}], not: {const: 2}", &["1", "3"], &["0", "2", "4"]),
    ];
    for (keywords, kept, broken) in cases {
        assert_verdicts(&as_written(keywords), kept, broken);
    }
}

#[test]
fn the_formats_of_text() {
    let cases: &[(&str, &[&str], &[&str])] = &[
        ("date", &["2024-02-29"], &["2023-02-29", "2024-2-9", "2024-02-29-1"]),
        (
            "time",
            &["07:15:00Z", "07:15:00.25-03:30", "00:59:60+01:00"],
            &["07:15:00", "07:15:60Z", "07:15:00+25:00", "07:15:00Zx"],
        ),
        ("date-time", &["2024-02-29T07:15:00Z"], &["2024-02-29 07:15:00Z"]),
        ("duration", &["P1Y2M", "PT45M"], &["45 minutes", "P"]),
        (
            "email",
            &["mira+x@example.org", r#""mira k"@example.org"#, "mira@[192.0.2.1]", "mira@[IPv6:2001:db8::1]"],
            &["mira", "mi..ra@example.org", "mira@-example.org", r#""mi"ra"@example.org"#],
        ),
        ("hostname", &["shop.example.org"], &["shop_1.example.org", "a..org"]),
        ("ipv4", &["192.0.2.1"], &["192.0.2.256"]),
        ("ipv6", &["2001:db8::1"], &["2001:::1"]),
        (
            "uri",
            &["https://me@example.org:8080/a%20b?c=d#e", "https://[2001:db8::1]/", "urn:x:y"],
            &[
                "example.org/a",
                "https://example.org/a b",
                "https://example.org:x/",
                "https://example.org/%zz",
            ],
        ),
        ("uri-reference", &["../a?b", "https://example.org"], &["a b"]),
        ("uuid", &["0b1e6c52-7d3a-4f08-9c41-5a2e8d7f6b90"], &["0b1e6c527d3a4f089c415a2e8d7f6b90"]),
        ("iban", &["DE89370400440532013000"], &["DE88370400440532013000"]),
        ("gtin", &["2000000000008"], &["2000000000009", "20008"]),
        ("phone", &["+44 (20) 7946-0123"], &["call me", "12"]),
    ];
    for (format, kept, broken) in cases {
        let quoted = |texts: &[&str]| Vec::from_iter(texts.iter().map(|text| format!("{text:?}")));
        let (kept, broken) = (quoted(kept), quoted(broken));
        let [kept, broken] = [&kept, &broken].map(|texts| Vec::from_iter(texts.iter().map(String::as_str)));
        assert_verdicts(&as_written(&format!("format: {format}")), &kept, &broken);
    }
}

#[test]
fn a_refusal_says_what_is_wrong() {
    let long = format!("\"{}\"", "x".repeat(99));
    for (contract, json, want) in [
        (
            "fields: {a: {type: decimal, min: 0}}".to_owned(),
            "-3",
            "`-3` is below the minimum of 0".to_owned(),
        ),
        (
            "fields: {a: {max_length: 2}}".to_owned(),
            &long,
            format!("`{}...` has 99 characters; the maximum is 2", "x".repeat(60)),
        ),
        (
            as_written("enum: [a, 1, null, true, [], {}]"),
            "2",
            "`2` is not one of: a, 1, null, true, [...], {...}".to_owned(),
        ),
        (as_written("items: {type: string}"), r#"["x", 2]"#, "item 1: `2` is no string".to_owned()),
    ] {
        assert_eq!(refusal(&contract, json), Some(want));
    }
}
