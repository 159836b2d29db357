//! A PDF's form fields: their values, and what their boxes are labelled.

use serde_json::json;

use crate::files::{at, data, pdf_with, read, rows, stream};
use crate::support::{Folder, extract};

/// A widget 12 points high on the line that `at` writes at `y`.
fn widget(x: u32, y: u32, width: u32, entries: &str) -> String {
    format!("<< /Subtype /Widget /Rect [{x} {} {} {}] {entries} >>", y - 2, x + width, y + 10)
}

fn tick_box(x: u32, y: u32, state: &str, entries: &str) -> String {
    widget(x, y, 12, &format!("/FT /Btn /AP << /N << /Off null /{state} null >> >> {entries}"))
}

fn form(printed: &str, widgets: &[String], objects: &[Vec<u8>]) -> Vec<u8> {
    pdf_with(stream("", printed), &format!("/Annots [{}]", widgets.concat()), objects)
}

/// One field with a box for each state, at 200 and at 320 points.
fn pair(printed: &str, field: &str, states: [&str; 2]) -> Vec<u8> {
    let boxes =
        [(200, states[0]), (320, states[1])].map(|(x, it)| tick_box(x, 300, it, "/Parent 5 0 R").into());
    let field = format!("<< /Kids [6 0 R 7 0 R] {field} >>").into();
    pdf_with(stream("", printed), "/Annots [6 0 R 7 0 R]", &[&[field][..], &boxes].concat())
}

#[test]
fn fields_are_keys_even_when_nothing_draws_them() {
    let widgets = [
        "/T (Text1) /TU (Order number) /V <feff0041002d0037>",
        "/Parent << /T (total[0]) /V (12.50) >>",
        "/T (paid) /V /Yes /AS /Yes",
        "/T (size) /Ff 32768 /V /large /AS /large",
        "/T (tags) /V [(oak) (brass)]",
        "/T (pin) /Ff 8192 /V (1234)",
    ];
    let placed: Vec<_> =
        (1..).zip(widgets).map(|(row, entries)| widget(50, 300 - 30 * row, 150, entries)).collect();
    let file = form("", &placed, &[]);
    assert_eq!(rows(&read(&file)), ["A-7", "12.50", "☒", "☒", "oak", "brass"]);
    let fields = "order_number: string, total: decimal, paid: boolean, size: string, tags: {type: list, items: string}, pin: string";
    assert_eq!(
        data(fields, file),
        json!({"order_number": "A-7", "total": 12.5, "paid": true, "size": "large", "tags": ["oak", "brass"]})
    );
}

#[test]
fn a_ticked_no_is_false() {
    let printed = at(50.0, 300.0, "Smoker") + &at(218.0, 300.0, "Yes") + &at(338.0, 300.0, "No");
    for (field, states, want) in [
        ("/T (smoker) /V /No", ["Yes", "No"], json!({"smoker": false})),
        ("/T (smoker) /V /Yes", ["Yes", "No"], json!({"smoker": true})),
        ("/T (smoker) /V /2", ["1", "2"], json!({"smoker": false})),
        ("/T (Group4) /Ff 32768 /V /Choice2", ["Choice1", "Choice2"], json!({"smoker": false})),
        ("/T (smoker) /V /Off", ["Yes", "No"], json!({})),
    ] {
        assert_eq!(data("smoker: boolean", pair(&printed, field, states)), want, "{field}");
    }
    for (entries, want) in [("/V /No", json!({"smoker": false})), ("/V /Off", json!({}))] {
        let printed =
            at(50.0, 380.0, "Health form") + &at(50.0, 360.0, "Name: Ada") + &at(50.0, 340.0, "Town: Ely");
        let lone = tick_box(200, 300, "No", &format!("/T (smoker) {entries}"));
        assert_eq!(data("smoker: boolean", form(&printed, &[lone], &[])), want);
    }
}

#[test]
fn a_choice_is_what_the_form_shows() {
    let after = at(218.0, 300.0, "Standard") + &at(338.0, 300.0, "Next day");
    let before = at(148.0, 300.0, "Standard") + &at(268.0, 300.0, "Next day");
    for (printed, field, states, want) in [
        ("", "/Opt [(Standard) (Express)] /V /1", ["0", "1"], json!({"speed": "Express"})),
        (&after, "/V /1", ["0", "1"], json!({"speed": "Next day"})),
        (&before, "/V /std", ["std", "nd"], json!({"speed": "Standard"})),
        ("", "/V /1", ["0", "1"], json!({})),
    ] {
        let file = pair(printed, &format!("/T (speed) /Ff 32768 {field}"), states);
        assert_eq!(data("speed: string", file), want, "{field}");
    }
    let list = |value| {
        let entries = format!("/FT /Ch /T (land) /Opt [[(17) (Portugal)] [(18) (Spain)] (Malta)] /V {value}");
        form("", &[widget(50, 300, 100, &entries)], &[])
    };
    assert_eq!(data("land: string", list("(18)")), json!({"land": "Spain"}));
    assert_eq!(data("land: {items: string}", list("[(17) (Malta)]")), json!({"land": ["Portugal", "Malta"]}));
}

#[test]
fn a_box_with_a_meaningless_name_goes_by_its_label() {
    let printed = [at(66.0, 300.0, "Shed"), at(200.0, 300.0, "Water"), at(50.0, 270.0, "Compost")].concat();
    let boxes = [
        tick_box(50, 300, "Yes", "/T (Box1) /V /Yes"),
        tick_box(184, 300, "On", "/T (Box2)"),
        tick_box(400, 270, "1", "/T (Box3) /V (/1)"),
    ];
    assert_eq!(
        data("shed: boolean, water: boolean, compost: boolean", form(&printed, &boxes, &[])),
        json!({"shed": true, "water": false, "compost": true})
    );
}

#[test]
fn a_turned_page_and_a_value_of_several_lines() {
    let printed = [at(50.0, 300.0, "Notes:"), at(66.0, 200.0, "Shed"), at(200.0, 200.0, "Water")].concat();
    let widgets = [
        "<< /Subtype /Widget /Rect [100 280 300 310] /FT /Tx /T (Text1) /V (Ring twice\\rat the gate) >>"
            .into(),
        tick_box(50, 200, "Yes", "/T (Box1) /V /Off"),
        tick_box(184, 200, "Yes", "/T (Box2) /V /Yes"),
    ];
    for degrees in [0, 90, 180] {
        let file =
            pdf_with(stream("", &printed), &format!("/Rotate {degrees} /Annots [{}]", widgets.concat()), &[]);
        assert_eq!(
            data("notes: string, shed: boolean, water: boolean", file),
            json!({"notes": "Ring twice\nat the gate", "shed": false, "water": true}),
            "{degrees}"
        );
    }
}

#[test]
fn the_value_beats_a_stale_appearance() {
    for (shown, entries, want) in [
        ("100.00", "/V (250.00)", "Total|250.00"),
        ("100.00", "/V ()", "Total"),
        ("100.00", "", "Total|100.00"),
        ("$1,250.00", "/V (1250) /AA << /F null >>", "Total|$1,250.00"),
        ("$125.00", "/V (1250) /AA << /F null >>", "Total|1250"),
        ("1  2  3", "/V (123) /Ff 16777216", "Total|123"),
    ] {
        let look = stream("/Subtype /Form /BBox [0 0 100 12]", at(1.0, 2.0, shown));
        let field = widget(200, 300, 100, &format!("/FT /Tx /T (Text1) /AP << /N 5 0 R >> {entries}"));
        let printed =
            at(50.0, 300.0, "Total") + &at(200.0, 300.0, if entries.is_empty() { "" } else { "________" });
        assert_eq!(rows(&read(form(&printed, &[field], &[look]))), [want], "{entries}");
    }
    let stale = tick_box(50, 300, "Yes", "/T (paid) /V /Yes /AS /Off");
    assert_eq!(data("paid: boolean", form("", &[stale], &[])), json!({"paid": true}));
}

#[test]
fn fields_whose_names_say_nothing_are_learnt() {
    let filled = |name: &str, [first, second]: [&str; 2]| {
        let widgets = [
            widget(50, 330, 150, &format!("/T (T1) /V ({name})")),
            tick_box(50, 300, "On", &format!("/T (C1) /V /{first} /AS /{first}")),
            tick_box(50, 270, "On", &format!("/T (C2) /V /{second} /AS /{second}")),
        ];
        form(&at(50.0, 380.0, "Berth request"), &widgets, &[])
    };
    let truth = r#"{"doc": "one.pdf", "fields": {"a": "Una Brekke", "b": true}}"#;
    let folder = Folder::with(&[("c.yaml", "fields: {a: string, b: boolean}"), ("truth.jsonl", truth)]);
    folder.write("one.pdf", filled("Una Brekke", ["Off", "On"]));
    assert_eq!(folder.run(&["learn", "-c", "c.yaml", "truth.jsonl", "-o", "learnt.yaml"]).stderr, "");
    let artifact = extract(&folder.read("learnt.yaml"), filled("Joss Imrie", ["On", "Off"]));
    assert_eq!(artifact.data_json(), r#"{"a":"Joss Imrie","b":false}"#);
}
