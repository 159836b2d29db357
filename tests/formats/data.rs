//! YAML, XML and CSV.

use serde_json::json;

use crate::files::{data, read, remarks, rows};
use crate::support::{self, evidence, shown};

const ITEMS: &str = "items: {type: list, fields: {name: string, count: integer}}";

#[test]
fn yaml_keeps_what_was_written() {
    let text = "country: NO\ncode: 007\nnote: |\n  one\n  two\nprice: '1.50' # net\npaid: true\n";
    let want = json!({"country": "NO", "code": "007", "note": "one\ntwo", "price": 1.5, "paid": true});
    assert_eq!(
        data("country: string, code: string, note: string, price: decimal, paid: boolean", text),
        want
    );
    let artifact = support::extract("fields: {price: decimal}", text);
    assert_eq!(evidence(&artifact, "price").start, text.find("1.50").map(|at| at as u64));
}

#[test]
fn yaml_aliases_and_merges() {
    let text = "usual: &usual {name: nail, count: 1}\nitems:\n  - *usual\n  - <<: *usual\n    count: 5\n";
    assert_eq!(
        data(ITEMS, text),
        json!({"items": [{"name": "nail", "count": 1}, {"name": "nail", "count": 5}]})
    );
}

#[test]
fn what_only_looks_like_data_is_read_as_text() {
    for text in ["note: see: below\ntotal: 12.50", "<answer>\nA<br>B\nTotal: 12.50\n</answer>"] {
        assert_eq!(data("total: decimal", text), json!({"total": 12.5}));
        assert!(remarks(&read(text))[0].starts_with("read_as_text"), "{text}");
    }
}

#[test]
fn xml_attributes_entities_and_repeats() {
    let text = r#"<!DOCTYPE order [<!ENTITY shop "Hollin &amp; Co">]>
        <o:order xmlns:o="urn:x" number="A&#45;7"><seller>&shop;</seller><note><![CDATA[1 < 2]]> & &#xe9;</note><empty/>
        <total currency="EUR"> 12.50 </total>
        <items><item name="nail" count="1"/><item name="bolt"><count>5</count></item></items></o:order>"#;
    let want = json!({
        "number": "A-7", "seller": "Hollin & Co", "note": "1 < 2 & é", "total": {"amount": "12.50", "currency": "EUR"},
        "items": [{"name": "nail", "count": 1}, {"name": "bolt", "count": 5}],
    });
    assert_eq!(
        data(&format!("number: string, seller: string, note: string, total: money, {ITEMS}"), text),
        want
    );
}

#[test]
fn decimal_commas_divide_no_cells() {
    let text = "Sparbuch\n01.05.2026 Zinsen 1,01 € 68,73 €\n02.05.2026 Zinsen 1,02 € 69,75 €\n03.05.2026 Zinsen 1,02 € 70,77 €\n";
    assert_eq!(rows(&read(text))[1], "01.05.2026 Zinsen 1,01 € 68,73 €");
}

#[test]
fn csv_quoting() {
    let text = "name,count,note\n\"5\"\" nail\",1,\"two\nlines\"\n=\"007\", 2 ,6\" long\n";
    assert_eq!(rows(&read(text)), ["*name|*count|*note", "5\" nail|1|two lines", "007|2|6\" long"]);
}

#[test]
fn csv_rows_fill_a_list_and_one_row_fills_scalars() {
    let want = json!({"items": [{"name": "nail", "count": 1}, {"name": "bolt", "count": 5}]});
    for text in [
        "name,count\nnail,1\nbolt,5",
        "Name,Count\nnail,1\nbolt,5",
        "Stock list\n\n COUNT ;Shelf;Name\n1;;nail\n;;\n5;B;bolt\n\nPrinted today",
        "Name,Shelf,Count\nnail,A,1\nbolt,B,5\n\nShelf,Room,Floor,Keeper\nA,North,1,Ada",
    ] {
        assert_eq!(data(ITEMS, text), want, "{text}");
    }
    for text in [
        "Order number,Total\nA-7,12.50",
        "order_number,note,total\nA-7,,12.50",
        "Order number,A-7\nTotal,12.50",
    ] {
        assert_eq!(
            data("order_number: string, total: decimal", text),
            json!({"order_number": "A-7", "total": 12.5}),
            "{text}"
        );
    }
    assert_eq!(
        data("supplier: string, total: decimal", "Supplier,Hollin\nNet,10\nTotal,12"),
        json!({"supplier": "Hollin", "total": 12})
    );
}

#[test]
fn an_ambiguous_cell_names_the_option_that_settles_it() {
    let (contract, text) = ("fields: {due_date: date}", "id,due_date,note\nA-7,03/04/2026,x");
    assert!(support::extract(contract, text).to_json().contains("--locale"));
    assert_eq!(
        shown(&support::extract_with(contract, text, &support::locale("en-GB")), "due_date"),
        "2026-04-03"
    );
}

#[test]
fn a_unit_beside_a_number_counts() {
    for (input, want) in [
        (r#"<o><weight unit="g">500</weight></o>"#, json!(0.5)),
        (r#"<o><weight unitCode="GRM">500</weight></o>"#, json!(0.5)),
        (r#"{"weight":{"value":500,"unit":"g"}}"#, json!(0.5)),
        (r#"{"weight":{"value":1.125,"unit":"kg"}}"#, json!(1.125)),
        (r#"{"weight":{"value":-1.5,"unit":"ml"}}"#, json!(null)),
        (r#"{"weight":{"value":500,"unit":"fl oz"}}"#, json!(null)),
        (r#"{"weight":{"value":500,"unit":"bags"}}"#, json!(null)),
        (r#"{"weight":{"value":-500,"unit":"g"}}"#, json!(null)),
        (r#"{"weight":{"value":-5,"unit":"kg"}}"#, json!(-5)),
        (r#"{"weight":500,"weight_unit":"g"}"#, json!(0.5)),
        (r#"{"weight":500,"unit":"g"}"#, json!(null)),
        (r#"{"weight":5,"count":2,"unit":"bags"}"#, json!(5)),
        (r#"{"weight_kg":5,"dose":2,"unit":"g"}"#, json!(5)),
    ] {
        assert_eq!(data("weight_kg: decimal", input)["weight_kg"], want, "{input}");
    }
    assert_eq!(data("count: integer", r#"<o><count unitCode="C62">5</count></o>"#)["count"], 5);
}
