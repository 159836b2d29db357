//! A field's own `selector` or `path`.

use fieldwright::{Contract, Extractor};

use crate::check;
use crate::support::{evidence, extract, shown};

const SHOP: &str = "<!doctype html><html lang=de><meta name=stock content=1.5>\r\n\
    <h1 title='a > b'>\r\n  Café &amp; <b>Co</b><script>track()</script>\r\n</h1>\
    <p class=price>1.204,50&nbsp;€<p><a class=next href='/p?a=1'>next</a> <time datetime=2024-05-17>Friday</time>\
    <table><tr data-id=7><td>Mug<td>2<tr data-id=8><td>Jug<td>1</table>";

#[test]
fn selectors() {
    check(
        "shop",
        SHOP,
        &[
            ("name: {type: string, selector: h1}", "Café & Co"),
            ("cost: {type: money, selector: .price}", "1204.50 EUR"),
            ("next: {type: string, selector: 'a.next::attr(href)'}", "/p?a=1"),
            ("lang: {type: string, selector: 'html::attr(lang)'}", "de"),
            ("stock: {type: decimal, selector: 'meta[name=stock]'}", "1.5"),
            ("day: {type: date, selector: time}", "2024-05-17"),
            ("names: {type: list, items: string, selector: 'td:first-child'}", "[Mug, Jug]"),
            (
                "rows: {type: list, selector: tr, fields: {id: {type: integer, selector: '::attr(data-id)'}, \
             count: {type: integer, selector: 'td + td'}}}",
                "[{id: 7, count: 2}, {id: 8, count: 1}]",
            ),
            ("either: {type: string, selector: 'td:first-child'}", "-"),
            ("price: {type: decimal, selector: .absent}", "-"),
        ],
    );
}

#[test]
fn a_selectors_evidence_is_the_text_in_the_file() {
    for (selector, want) in [
        ("h1", "Café &amp; <b>Co"),
        (".price", "1.204,50&nbsp;€"),
        ("a::attr(href)", "/p?a=1"),
        ("h1::attr(title)", "a > b"),
        ("tr:last-child td:first-child", "Jug"),
    ] {
        let artifact = extract(&format!("fields: {{it: {{type: string, selector: '{selector}'}}}}"), SHOP);
        let found = evidence(&artifact, "it");
        assert_eq!(&SHOP[found.start.unwrap() as usize..found.end.unwrap() as usize], want);
    }
}

#[test]
fn a_selector_reaches_into_a_page_of_any_depth() {
    let page = format!("<html>{}deep{}<p id=after>after", "<div>".repeat(100_000), "</div>".repeat(100_000));
    let artifact = extract(
        "fields: {a: {type: string, selector: 'body > div'}, b: {type: string, selector: 'body > #after'}}",
        page,
    );
    assert_eq!([shown(&artifact, "a"), shown(&artifact, "b")], ["deep", "after"]);
}

#[test]
fn paths() {
    let input =
        r#"{"order": {"a.b": 1, "sums": [{"type": "net", "value": 10.0}, {"type": "tax", "value": 1.9}]}}"#;
    check(
        "order",
        input,
        &[
            ("first: {type: decimal, path: 'order.sums[0].value'}", "10.0"),
            ("last: {type: decimal, path: '$.order.sums[-1].value'}", "1.9"),
            ("dotted: {type: integer, path: \"$.order['a.b']\"}", "1"),
            ("levy: {type: decimal, path: \"$..sums[?(@.type == 'tax')].value\"}", "1.9"),
            ("kinds: {type: list, items: string, path: '$..type'}", "[net, tax]"),
            (
                "sums: {type: list, path: 'order.sums[*]', fields: {type: string, sum: {type: decimal, path: value}}}",
                "[{type: net, sum: 10.0}, {type: tax, sum: 1.9}]",
            ),
            ("either: {type: decimal, path: 'order.sums[*].value'}", "-"),
            ("order: {type: string, path: order.absent}", "-"),
        ],
    );
    check(
        "order",
        r#"{"sums": [{"v": 1}, {"v": 2}, {"w"#,
        &[
            ("all: {type: list, items: integer, path: 'sums[*].v'}", "-"),
            ("last: {type: integer, path: 'sums[-1].v'}", "-"),
            ("first: {type: integer, path: 'sums[0].v'}", "1"),
        ],
    );
}

#[test]
fn a_broken_rule_is_a_contract_error() {
    for (rule, want) in [
        (
            "selector: 'p >'",
            "field `it`: bad selector `p >`; write CSS, such as `h1`, `.price` or `a.next::attr(href)`",
        ),
        ("path: 'a[1'", "field `it`: bad path `a[1`: a `[` is not closed"),
        ("path: 'a.'", "field `it`: bad path `a.`: a key is missing after a dot"),
    ] {
        let loaded =
            Contract::parse(&format!("fields: {{it: {{type: string, {rule}}}}}")).and_then(Extractor::new);
        assert_eq!(loaded.err().map(|error| error.to_string()).as_deref(), Some(want));
    }
}

#[test]
fn an_xml_element_that_occurs_once_is_a_list_of_one() {
    let line = "<line><qty>2</qty><price>9</price></line>";
    for (count, want) in [(1, "[2]"), (2, "[2, 2]")] {
        let rows = [
            ("a: {type: list, items: integer, path: 'o.line[*]'}", "-"),
            ("b: {type: list, items: integer, path: 'o.line[*].qty'}", want),
        ];
        check("o", &format!("<o>{}</o>", line.repeat(count)), &rows);
    }
    check(
        "o",
        r#"{"line": {"qty": 2, "price": 9}}"#,
        &[("a: {type: list, items: integer, path: 'line[*]'}", "[2, 9]")],
    );
}

#[test]
fn digits_that_are_set_apart_join_no_number() {
    for (price, want) in [
        ("£12<sup>99</sup>", "-"),
        ("£12 <sup><b>99</b></sup>", "-"),
        ("£25<sup>1</sup>", "-"),
        ("<span>£12</span><span class=cents>99</span>", "-"),
        ("<sup>£</sup>12.<sup>99</sup>", "12.99 GBP"),
    ] {
        check(
            "shop",
            &format!("<html><body><p>{price}</p></body></html>"),
            &[("price: {type: money, selector: p}", want)],
        );
    }
}

#[test]
fn a_form_gives_what_was_chosen() {
    let form = "<html><body><p><select id=s><option>S<option selected>M</select></p>\
        <select id=n><option value='' selected>Choose<option>S</select>\
        <select id=m multiple><option selected>S<option>M<option selected>L</select>\
        <input id=off type=checkbox value=yes><input id=on type=checkbox checked>\
        <input name=r type=radio value=yes><input name=r type=radio value=no checked></body></html>";
    check(
        "form",
        form,
        &[
            ("a: {type: string, selector: '#s'}", "M"),
            ("b: {type: string, selector: p}", "M"),
            ("c: {type: string, selector: '#n'}", "-"),
            ("d: {type: list, items: string, selector: '#m'}", "[S, L]"),
            ("e: {type: list, items: string, selector: '#s option'}", "[S, M]"),
            ("f: {type: boolean, selector: '#off'}", "false"),
            ("g: {type: string, selector: '#off'}", "-"),
            ("h: {type: boolean, selector: '#on'}", "true"),
            ("i: {type: boolean, selector: '[name=r]'}", "false"),
        ],
    );
    let loaded =
        Contract::parse("fields: {a: {type: string, selector: ':checked'}}").and_then(Extractor::new);
    assert!(loaded.is_err());
}
