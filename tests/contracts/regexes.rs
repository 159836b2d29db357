//! Values by regular expression.

use fieldwright::{Options, Status};

use crate::support::{evidence, extract, extractor, shown};

#[test]
fn what_a_match_gives() {
    for (kind, regex, text, want) in [
        ("string", r"PO-\d+", "see PO-0042.", "PO-0042"),
        ("string", r"PO-(\d+)", "see PO-0042.", "0042"),
        ("string", r"(PO|SO)-(?<value>\d+)", "see SO-7.", "7"),
        ("string", r"(PO|SO)-(\d+)", "see SO-7.", "SO-7"),
        ("string", r"^Ref:(.*)$", "No Ref: a\r\nRef:  b c  \r\nend", "b c"),
        ("string", r"(?i)ref (\w+)", "REF k9", "k9"),
        ("string", r"\bcode (\d+)", "barcode 1, code 2", "2"),
        ("string", r"No (\d+)", "No ١٢", "(not_found)"),
        ("string", r"\<(\w+)\>", "a <tag> b", "tag"),
        ("string", r"id{(\w+)}", "id{x1}", "x1"),
        ("string", r"from([^]+)to", "from a\nb to", "a\nb"),
        ("string", r"Note:(.*)", "Note:\nnext", "(not_found)"),
        ("string", r"No (\d+)", "No 4, again No 4", "4"),
        ("string", r"No (\d+)", "No 4, then No 5, then No 5", "(conflict)"),
        ("decimal", r"Sum (\S+)", "Sum 1,204.50", "1204.50"),
        ("integer", r"Count (\S+)", "Count many", "(invalid)"),
        ("date", r"on (.+)", "on 4 March 2025", "2025-03-04"),
        ("date", r"on (.+)", "on 03/04/2025", "(ambiguous)"),
        ("money", r"pay (.+)", "pay 12.50 EUR", "12.50 EUR"),
        ("object", r"(?<w>\d+)x(?<h>\d+)", "size 3x4", "{w: 3, h: 4}"),
    ] {
        let artifact = extract(&format!("fields: {{a: {{type: {kind}, regex: '{regex}'}}}}"), text);
        assert_eq!(shown(&artifact, "a"), want, "/{regex}/ in {text:?}");
    }
}

#[test]
fn named_groups_fill_an_object_and_all_matches_a_list() {
    let contract = r"
fields:
  size:
    regex: '(?<width>\d+) x (?<height>\d+)(?: (?<unit>cm))?'
    fields: {width: integer, height: integer, unit: {required: false}}
  lines:
    type: list
    regex: '^(?<count>\d+) (?<item>[a-z]+) at (?<price>\S+)$'
    fields: {item: string, count: integer, price: decimal}
  tags: {items: string, regex: '#(\w+)'}
  absent: {items: string, regex: '@(\w+)', required: false}
";
    let text = "Crate 30 x 45\n2 hinges at 3.10\n2 hinges at 3.10\n1 lock at 12.00\n#oak #rush #oak\n";
    let artifact = extract(contract, text);
    let hinges = r#"{"item":"hinges","count":2,"price":3.10}"#;
    let lines = format!(r#"[{hinges},{hinges},{{"item":"lock","count":1,"price":12.00}}]"#);
    let want =
        format!(r#"{{"size":{{"width":30,"height":45}},"lines":{lines},"tags":["oak","rush","oak"]}}"#);
    assert_eq!((artifact.data_json(), artifact.status), (want, Status::Success));
    let price = evidence(&artifact, "lines[2].price");
    assert_eq!(
        (&text[price.start.unwrap() as usize..price.end.unwrap() as usize], price.line),
        ("12.00", Some(4))
    );
}

#[test]
fn constraints_choose_among_matches() {
    let artifact = extract(r"fields: {a: {type: integer, regex: 'No (\d+)', min: 100}}", "No 4, No 512");
    assert_eq!(shown(&artifact, "a"), "512");
}

#[test]
fn the_plan_shows_the_regex() {
    let contract = r"fields: {a: {regex: 'PO-(\d+)'}, b: {items: string, regex: '#\w+'}, c: date}";
    let plan = extractor(contract).plan(b"PO-1", &Options::default()).unwrap();
    let first_step = |at: usize| plan.fields[at].steps[0].why.to_string();
    assert_eq!([first_step(0), first_step(1)], [r"matches /PO-(\d+)/", r"every match of /#\w+/"]);
}
