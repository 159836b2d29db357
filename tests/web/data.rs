//! Explicit keys of data: JSON, YAML, XML, rows, front matter and mail headers.

use fieldwright::Options;

use crate::support::{evidence, extract, extract_with, shown};
use crate::{check, got};

const LINES: &str = "lines: {type: list, fields: {description: string, quantity: integer}}";

#[test]
fn a_key_in_any_spelling_and_the_exact_one_first() {
    for (input, want) in [
        (r#"{"order_ref": "A1"}"#, "A1"),
        (r#"{"Order Ref": "A1"}"#, "A1"),
        (r#"{"orderRef": "B2", "order_ref": "A1"}"#, "A1"),
        (r#"{"order": {"ref": "A1"}, "other": 1}"#, "A1"),
        (r#"{"ok": true, "data": {"result": {"order_ref": "A1"}}}"#, "A1"),
        (r#"[{"order_ref": "A1"}]"#, "A1"),
        (r#"{"order_ref": "A1", "parent": {"order_ref": "B2"}}"#, "A1"),
        ("Sure:\n```json\n{order_ref: 'A1',}\n```", "A1"),
        (r#"{"order_ref": 1001}"#, "1001"),
        (r#"{"order_ref": " A1 "}"#, " A1 "),
        (r#"{"order_ref": "A1", "order_ref": "B2"}"#, "-"),
        (r#"[{"order_ref": "A1"}, {"order_ref": "B2"}]"#, "-"),
        (r#"{"order_ref": null}"#, "-"),
        (r#"{"order_ref": "A1"#, "-"),
    ] {
        check("order", input, &[("order_ref: string", want)]);
    }
}

#[test]
fn titles_labels_and_concepts_name_keys() {
    check(
        "order",
        r#"{"Kennung": "A1", "Placed": "2024-05-17", "vendor": {"name": "Oakley"}, "grandTotal": "1.299"}"#,
        &[
            ("key: {type: string, title: Kennung}", "A1"),
            ("when: {type: date, labels: [Placed]}", "2024-05-17"),
            ("seller: string", "Oakley"),
            ("total: decimal", "1.299"),
        ],
    );
}

#[test]
fn the_keys_of_another_object_are_not_the_records() {
    let input = r#"{"ref": "A1", "customer": {"name": "Ada", "loyalty_tier": "gold"}, "lines": [{"description": "Mug", "quantity": 2}]}"#;
    check(
        "order",
        input,
        &[
            ("ref: string", "A1"),
            ("name: string", "-"),
            ("loyalty_tier: string", "gold"),
            ("quantity: integer", "-"),
        ],
    );
    check("order", r#"{"status": "ok", "data": {"status": "paid", "ref": "A1"}}"#, &[("ref: string", "A1")]);
    let both = extract(
        "fields: {status: string, ref: string}",
        r#"{"status": "ok", "data": {"status": "paid", "ref": "A1"}}"#,
    );
    assert_eq!(got(&both, "status"), "paid");
}

#[test]
fn objects_lists_nulls_and_untyped_values() {
    let schema = r#"{"type": "object", "properties": {
        "owner": {"type": "object", "properties": {"name": {"type": "string"}, "age": {"type": "integer"}}},
        "deputy": {"type": ["object", "null"]},
        "note": {"type": ["string", "null"]}, "extra": {}, "bag": {"type": "object"}, "none": {"type": "array"},
        "grid": {"type": "array", "items": {"type": "array", "items": {"type": "number"}}}}}"#;
    let input = r#"{"owner": {"Name": "Ada"}, "owner_age": "36", "deputy": null, "note": null, "extra": [1.50, {"a": true}],
        "bag": {"k": "v"}, "none": [], "grid": [[1, 2.0], []]}"#;
    let artifact = extract(schema, input);
    assert_eq!(
        ["owner", "deputy", "note", "extra", "bag", "none", "grid"].map(|field| got(&artifact, field)),
        ["{name: Ada, age: 36}", "null", "null", "[1.50, {a: true}]", "{k: v}", "[]", "[[1, 2.0], []]"]
    );
    assert_eq!(evidence(&artifact, "grid[0][1]").text.as_deref(), Some("2.0"));
}

#[test]
fn a_list_that_was_cut_off_is_never_passed_for_whole() {
    for input in [r#"{"ref": "A1", "sizes": [1, 2"#, r#"{"ref": "A1", "sizes": [1, 2,"#] {
        let artifact = extract("fields: {ref: string, sizes: {type: list, items: integer}}", input);
        assert_eq!([shown(&artifact, "ref"), shown(&artifact, "sizes")], ["A1", "(invalid)"], "{input}");
    }
}

#[test]
fn one_record_in_every_format() {
    for input in [
        r#"{"ref": "A1", "items": [{"Description": "Mug", "qty": 2}]}"#,
        "ref: A1\nlines:\n  - description: Mug\n    quantity: 2\n",
        "<?xml version='1.0'?><order ref='A1'><lines><line><description>Mug</description><quantity>2</quantity></line></lines></order>",
        "<?xml version='1.0'?><order><Ref>A1</Ref><line quantity='2'><description>Mug</description></line></order>",
        "Ref,Description,Quantity\nA1,Mug,2\n",
        "---\nref: A1\nlines: [{description: Mug, quantity: 2}]\n---\n# Order\n",
    ] {
        check("order", input, &[("ref: string", "A1"), (LINES, "[{description: Mug, quantity: 2}]")]);
    }
}

#[test]
fn many_rows_fill_a_list_and_only_a_constant_column_a_scalar() {
    check(
        "order",
        "Ref;Description;Qty;Colour\nA1;Mug;2;red\nA1;Jug;1;blue\nTotal;;3;\n",
        &[
            (LINES, "[{description: Mug, quantity: 2}, {description: Jug, quantity: 1}]"),
            ("ref: string", "A1"),
            ("colour: string", "-"),
        ],
    );
    check(
        "order",
        "Ref,Colour\nA1,red\nA2,blue\n",
        &[("colours: {type: list, items: string}", "[red, blue]")],
    );
    check("order", "Ref,A1\nColour,red\nSize,M\n", &[("ref: string", "A1"), ("colour: string", "red")]);
    check("order", "Ref,Alpha\nColour,red\nSize,M\n", &[("colour: string", "red")]);
    check("order", "[3, 4]", &[("sizes: {type: list, items: integer}", "[3, 4]")]);
}

#[test]
fn mail_headers_are_keys_unless_the_contract_is_about_the_contents() {
    let mail = "From: Ada Byron <ada@example.com>\nTo: shop@example.com\nSubject: Your invoice\n\
        Date: Fri, 17 May 2024 10:00:00 +0000\n\nInvoice number: A-17\nDate: 2 May 2024\nTotal: 12.00 EUR\n";
    let headers =
        extract("fields: {from_address: string, from_name: string, subject: string, date: date}", mail);
    assert_eq!(
        ["from_address", "from_name", "subject", "date"].map(|field| got(&headers, field)),
        ["ada@example.com", "Ada Byron", "Your invoice", "2024-05-17"]
    );
    assert_eq!(
        got(&extract("fields: {invoice_number: string, date: date, total: decimal}", mail), "date"),
        "2024-05-02"
    );
}

#[test]
fn known_values_are_final() {
    let known = r#"{"ref": "K9", "owner": {"name": "Ada"}, "sizes": [1, "2"], "due": "soon"}"#;
    let contract = "fields: {ref: string, owner: {type: object, fields: {name: string}}, sizes: {type: list, items: integer}, due: date}";
    let artifact = extract_with(contract, r#"{"ref": "A1"}"#, &Options::default().with_known(known).unwrap());
    assert_eq!(
        ["ref", "owner.name", "sizes", "due"].map(|field| shown(&artifact, field)),
        ["K9", "Ada", "[1, 2]", "(invalid)"]
    );
}
