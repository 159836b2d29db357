//! The language of formulas and rules.

use fieldwright::{Options, Status};

use crate::support::{evidence, extract, extract_with, shown};

const FIELDS: &str = "
fields:
  net: money
  other: money
  day: date
  opens: time
  closes: time
  term: duration
  name: string
  unit-price: decimal
  absent: {type: decimal, required: false}
  seller: {fields: {city: string}}
  lines: {type: list, fields: {count: integer, price: decimal, note: {required: false}}}
";

const KNOWN: &str = r#"{"net": {"amount": "19.99", "currency": "EUR"}, "other": {"amount": "1", "currency": "USD"},
    "day": "2024-01-31", "opens": "22:30:00", "closes": "01:00:00", "term": "P1M", "name": "Ada Moss",
    "unit-price": 2.50, "seller": {"city": "Turku"},
    "lines": [{"count": 2, "price": 0.10, "note": "x"}, {"count": 1, "price": 0.70}]}"#;

#[test]
fn formulas_give_exact_values() {
    let options = Options::default().with_known(KNOWN).unwrap();
    for (formula, want) in [
        ("0.1 + 0.2", "0.3"),
        ("2 + 3 * 4 - -1", "15"),
        ("(2 + 3) * 4 % 7", "6"),
        ("10.00 / 4", "2.50"),
        ("round(2.665, 2)", "2.67"),
        ("round(-2.5)", "-3"),
        ("round(7, 2)", "7.00"),
        ("[floor(1.9), ceil(1.1), abs(-4)]", "[1, 2, 4]"),
        ("round(net * 0.19, 2)", "3.80 EUR"),
        ("net / net", "1.00"),
        ("concat(currency(net), ' ', amount(net))", "EUR 19.99"),
        ("net + other", "(invalid)"),
        ("1 / 0", "(invalid)"),
        ("9999999999999999999999999999 * 99", "(invalid)"),
        ("name * 2", "(invalid)"),
        ("`unit-price` * 2", "5.00"),
        ("sum(lines.count * lines.price)", "0.90"),
        (
            "[count(lines), count(lines.price > 0.5), min(lines.price), max(lines.count, 7)]",
            "[2, 1, 0.10, 7]",
        ),
        ("[all(lines.count > 0), any(lines.count > 5), unique(lines.count)]", "[true, false, true]"),
        ("[first(lines.count), last(lines.count)]", "[2, 1]"),
        ("count(lines.note)", "(not_found)"),
        ("day + 30", "2024-03-01"),
        ("day + term", "2024-02-29"),
        ("day + days(30) - day", "30"),
        ("[year(day), month(day), day(day)]", "[2024, 1, 31]"),
        ("day < '2024-02-01' and term > 'P27D'", "true"),
        ("minutes(closes - opens)", "150"),
        ("day + opens + 'PT2H'", "2024-02-01T00:30:00"),
        ("upper(seller.city) + '!'", "TURKU!"),
        ("[length(name), words(name), lines(name)]", "[8, 2, 1]"),
        ("starts_with(name, 'Ada') && ends_with(lower(name), 'moss') && !contains(name, 'x')", "true"),
        ("name in ['Bo', 'Ada Moss'] and 3 not in lines.count", "true"),
        ("absent + 1", "(missing_input)"),
        ("coalesce(absent, 0) + 1", "1"),
        ("if(present(absent), absent, 5)", "5"),
        ("absent == null and seller != null", "true"),
        ("absent > 1 or net > 1", "true"),
        ("absent > 1 and net > 100", "false"),
    ] {
        let artifact =
            extract_with(&format!("{FIELDS}  result:\n    derive: >-\n      {formula}\n"), "", &options);
        assert_eq!(shown(&artifact, "result"), want, "{formula}");
    }
}

#[test]
fn formulas_work_item_by_item_over_columns_with_blanks() {
    let fields =
        "fields:\n  lines: {type: list, fields: {fee: {type: decimal, required: false}, count: integer}}";
    let rows = r#"{"lines": [{"fee": 2.5, "count": 2}, {"count": 3}, {"fee": 1, "count": 4}]}"#;
    let result = |formula, rows| {
        shown(&extract(&format!("{fields}\n  result: {{derive: '{formula}'}}"), rows), "result")
    };
    for (formula, want) in [
        ("sum(coalesce(lines.fee, 0))", "3.5"),
        ("coalesce(lines.fee, lines.count)", "[2.5, 3, 1]"),
        ("sum(coalesce(round(lines.fee) * lines.count, 100))", "110"),
        ("count(present(lines.fee))", "2"),
        ("count(lines.fee == null)", "1"),
        ("sum(if(present(lines.fee), lines.fee, 10))", "13.5"),
        ("if(lines.count > 2, lines.count, 0)", "[0, 3, 4]"),
        ("all(lines.fee == null or lines.fee > 0)", "true"),
        ("any(lines.fee > 2)", "true"),
        ("present(lines.fee)", "false"),
        ("if(present(lines.fee), sum(lines.fee), 0)", "0"),
        ("if(present(lines.count), sum(lines.count), 0)", "9"),
        ("sum(lines.fee)", "(not_found)"),
        ("all(lines.fee > 0)", "(not_found)"),
        ("7 in lines.fee", "(not_found)"),
        ("lines.fee * 2", "(not_found)"),
    ] {
        assert_eq!(result(formula, rows), want, "{formula}");
    }
    assert_eq!(result("sum(coalesce(lines.fee, 0))", "{}"), "(missing_input)");
    let artifact = extract(&format!("{fields}\n  result: {{derive: sum(lines.fee)}}"), rows);
    assert_eq!(
        artifact.diagnostics[0].message,
        "some item has no `lines[].fee`; give it a value with `coalesce`"
    );
}

#[test]
fn a_result_takes_its_fields_type() {
    for (kind, formula, want) in [
        ("integer", "2.50 * 2", "5"),
        ("integer", "5 / 2", "(invalid)"),
        ("money", "1.50", "1.50"),
        ("string", "6 * 7", "42"),
        ("date", r#""'2025-03-04'""#, "2025-03-04"),
        ("boolean", "1 + 1", "(invalid)"),
    ] {
        let artifact = extract(&format!("fields: {{a: {{type: {kind}, derive: {formula}}}}}"), "");
        assert_eq!(shown(&artifact, "a"), want, "{kind}: {formula}");
    }
}

const ORDER: &str = r"
fields:
  gross: {type: decimal, derive: total + 1}
  total: {type: decimal, derive: net + tax, regex: 'Total (\S+)'}
  net: {type: decimal, regex: 'Net (\S+)'}
  tax: {type: decimal, regex: 'Tax (\S+)'}
  reason: {regex: 'Because (.+)', required: tax == 0, ask: Why is there no tax?}
rules:
  - {id: modest, when: net > 100, check: tax < net / 4, message: The tax is too high}
";

#[test]
fn a_formula_fills_an_absent_value_and_disputes_a_different_one() {
    let filled = extract(ORDER, "Net 10.00\nTax 2.10");
    assert_eq!([shown(&filled, "total"), shown(&filled, "gross")], ["12.10", "13.10"]);
    let from = evidence(&filled, "total");
    assert_eq!((from.from.as_deref(), from.inputs.join(" ")), (Some("net + tax"), "net tax".into()));
    assert_eq!(shown(&extract(ORDER, "Net 10.00\nTax 2.10\nTotal 12.20"), "total"), "(conflict)");
}

#[test]
fn conditions_switch_rules_and_requirements_on() {
    for (text, status, rule, asks) in [
        ("Net 10\nTax 9", Status::Success, None, None),
        ("Net 200\nTax 90", Status::Partial, Some("modest"), None),
        ("Net 10\nTax 0", Status::Partial, None, Some("Why is there no tax?")),
        ("Net 10\nTax 0\nBecause of export", Status::Success, None, None),
    ] {
        let artifact = extract(ORDER, text);
        let broken = artifact.violations.first().map(|violation| violation.rule.as_str());
        let question = artifact.next_question.as_ref().map(|next| next.question.as_str());
        assert_eq!((artifact.status, broken, question), (status, rule, asks), "{text}");
    }
}
