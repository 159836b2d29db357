//! Boxes on forms, for every kind of field.

use crate::{check, check_each, support};

/// Checks each case alone and inside a longer form, since a short text is also searched without labels.
#[track_caller]
fn check_forms(field: &str, cases: &[(&str, &str)]) {
    check_each(field, cases);
    for (text, want) in cases {
        check_each(field, &[(&format!("Name: Mira\nCity: Leeds\n{text}\nAge: 30"), want)]);
    }
}

#[test]
fn a_list_holds_only_what_is_ticked() {
    for (text, want) in [
        ("Toppings: ☒ ham ☐ cheese", r#"{"toppings":["ham"]}"#),
        ("Toppings: ham ☐   cheese ☒", r#"{"toppings":["cheese"]}"#),
        ("Toppings:\n[x] ham\n[ ] cheese", r#"{"toppings":["ham"]}"#),
        ("Toppings:\n- [x] ham\n- [x] cheese", r#"{"toppings":["ham","cheese"]}"#),
        ("Toppings:\n☒ ham\n☐ cheese\n\n☒ I agree", r#"{"toppings":["ham"]}"#),
        ("Toppings: ☒ ham\n☒ cheese", "{}"),
        ("Toppings: ☐ ham ☐ cheese", "{}"),
    ] {
        for items in ["{values: [ham, cheese]}", "string"] {
            let artifact = support::extract(&format!("fields: {{toppings: {{items: {items}}}}}"), text);
            assert_eq!(artifact.data_json(), want, "{text}");
        }
    }
}

#[test]
fn a_text_is_the_ticked_choice() {
    check_forms(
        "method: string",
        &[
            ("Method: ☐ Card   ☒ Cash", "Cash"),
            ("Method: Card ☒ Cash ☐ (tick one)", "Card"),
            ("Method:\n☐ Card\n☒ Cash", "Cash"),
            ("Method: ☒ Card   ☒ Cash", "-"),
            ("Method: ☐ Card   ☐ Cash", "-"),
            ("Method: ☐ Card", "-"),
            ("Method: [ ] Card (Visa)", "-"),
            ("Method: f(x) and a[x]", "f(x) and a[x]"),
        ],
    );
}

#[test]
fn a_column_of_boxes_gives_one_answer() {
    check_forms(
        "method: {values: [card, cash]}",
        &[
            ("Method:\n☐ Card\n☒ Cash", "cash"),
            ("Method:\nCard ☐\nCash ☒", "cash"),
            ("Method:\n☒ Card\n☒ Cash", "-"),
            ("Method: ☒ Card\n        ☒ Cash", "-"),
            ("Method:\n☐ Card\n☒ Cheque", "-"),
            ("Method:\n☒ Card\n☒ Cheque", "-"),
        ],
    );
    check_forms(
        "smoker: boolean",
        &[
            ("Smoker:\n☐ Yes\n☒ No", "false"),
            ("Smoker:\n☐ Yes\n☐ No", "-"),
            ("Smoker:\n☐ Yes\n☐ No\nDrinker:\n☒ Yes\n☐ No", "-"),
        ],
    );
    check(
        "smoker: boolean, drinker: boolean",
        "Smoker:     Drinker:\n☐ Yes       ☒ Yes\n☒ No        ☐ No",
        &[("smoker", "false"), ("drinker", "true")],
    );
}

#[test]
fn a_label_may_lead_a_row_of_boxes() {
    let text = "Extras:  [ ] Child seat   [X] Roof rack\n";
    crate::check(
        "child_seat: boolean, roof_rack: boolean",
        text,
        &[("child_seat", "false"), ("roof_rack", "true")],
    );
}

#[test]
fn a_ticked_line_does_not_head_the_boxes_under_it() {
    let text = "Driver: Ada Quill\n\n[x] Spare wheel\n[ ] First aid kit\n[x] Fuel card\n[ ] Snow chains\n";
    crate::check(
        "spare_wheel: boolean, first_aid_kit: boolean",
        text,
        &[("spare_wheel", "true"), ("first_aid_kit", "false")],
    );
}
