//! Where a line breaks is chance: a text is whole on one line or on several.

use crate::{check, example, learn};

/// Learns one text field `x` from documents that `write` makes of a text as it is printed.
fn taught(write: impl Fn(&str) -> String, printed: &[&str]) -> fieldwright::Learning {
    let of = |text: &&str| example(&write(text), &format!(r#"{{"x": "{}"}}"#, text.replace('\n', " ")));
    learn("fields: {x: string}", &Vec::from_iter(printed.iter().map(of)))
}

fn card(stock: &str) -> String {
    format!("Fennel Nursery\nBed card\nSown with {stock}\nTrays 14\nWatered daily\n")
}

#[test]
fn a_text_runs_down_to_the_line_that_followed_the_examples() {
    let learning = taught(card, &["Purple Sage", "Alpine Thrift Bevan", "Sea Holly"]);
    check(
        &learning,
        &card("Giant Scabious and Dwarf\nMeadow Rue"),
        r#"{"x":"Giant Scabious and Dwarf Meadow Rue"}"#,
    );
    check(&learning, &card("Wood Spurge"), r#"{"x":"Wood Spurge"}"#);
}

#[test]
fn a_line_that_would_have_fitted_above_or_has_a_label_is_not_the_rest_of_a_text() {
    let learning = taught(card, &["Purple Sage", "Alpine Thrift Bevan", "Sea Holly"]);
    for line in ["Kept under glass until the last frost has passed", "Shade: half"] {
        check(&learning, &card(&format!("Wood Spurge\n{line}")), r#"{"x":"Wood Spurge"}"#);
    }
}

#[test]
fn a_short_text_takes_no_line_and_a_labelled_one_keeps_its_own_marks() {
    let pass = |guest: &str| format!("Garden pass\nIssued to: {guest}\nGate: north\nShow it on entry\n");
    let learning = taught(pass, &["Odile Farrant", "Tamsin Okoro", "Bram de Wael"]);
    check(&learning, &pass("Ines Calloway\nPatron"), r#"{"x":"Ines Calloway"}"#);
    let text = "The bearer. Do not ask for a name";
    check(&learning, &pass(text), &format!(r#"{{"x":"{text}"}}"#));
}

#[test]
fn a_text_may_have_fewer_lines_than_every_example() {
    let printed = [
        "Giant Scabious and Dwarf\nMeadow Rue",
        "Alpine Thrift and Common\nBox",
        "Sea Holly with Hart's\nTongue Fern",
    ];
    check(&taught(card, &printed), &card("Wood Spurge"), r#"{"x":"Wood Spurge"}"#);
}

#[test]
fn a_text_wraps_beside_the_next_columns_label() {
    let slip = |first: &str, second: &str| {
        format!(
            "Crew slip\nDuty:    {first:<26}Berth: 4\n         {second:<26}Watch: middle\n\nSigned on board\n"
        )
    };
    let learning = taught(|duty| slip(duty, ""), &["Deck Hand", "Second Cook", "Lamp Trimmer Aft"]);
    check(
        &learning,
        &slip("Stores, Safety and", "Ballast Keeper"),
        r#"{"x":"Stores, Safety and Ballast Keeper"}"#,
    );
}

#[test]
fn a_sentence_is_read_across_its_line_breaks() {
    let notice = |body: &str| format!("Tarn Ferries\nNotice to shippers\n\n{body}\n\nKeep this notice\n");
    let one_line = |boat: &str| {
        notice(&format!(
            "Your crates will cross aboard the {boat} (berth 2), and we\nshall write again when they have landed."
        ))
    };
    let learning = taught(one_line, &["Grey Heron", "Lady of Skelwith", "Merganser"]);
    for body in [
        "Because of the wind your crates will cross aboard the Northern\nDiver (berth 2), and we shall write when they have landed.",
        "Because of the wind and rain your crates will cross aboard the\nNorthern Diver (berth 2), and we shall write when they land.",
    ] {
        check(&learning, &notice(body), r#"{"x":"Northern Diver"}"#);
    }
}

#[test]
fn a_text_takes_neither_the_next_label_nor_the_next_sentence() {
    let learning = taught(card, &["Purple Sage", "Alpine Thrift Bevan", "Sea Holly"]);
    for stock in ["Wood Spurge Batch: 220714", "Wood Spurge. We will pot it on in the spring"] {
        let found = crate::data(&learning, &card(stock));
        assert!(["{}", r#"{"x":"Wood Spurge"}"#].contains(&&*found), "{found}");
    }
}

#[test]
fn a_labelled_row_and_a_pages_foot_are_no_part_of_a_sentence_or_a_text() {
    let job = |fault: &str| {
        format!("Repair card\nBench: 4\nFault: {fault}\nPlease keep this card until the work is done.\n")
    };
    let fault = "the lid is loose and the fan makes a noise";
    let learning = taught(job, &["cracked screen", "no power", "bent hinge pin"]);
    check(&learning, &job(fault), &format!(r#"{{"x":"{fault}"}}"#));

    let learning = taught(card, &["Purple Sage", "Alpine Thrift Bevan", "Sea Holly"]);
    for line in ["Page 1 of 2", "12.50"] {
        check(
            &learning,
            &card(&format!("Giant Mountain Scabious\n{line}")),
            r#"{"x":"Giant Mountain Scabious"}"#,
        );
    }
}

#[test]
fn the_line_under_a_text_and_the_label_of_an_equal_amount_keep_no_labelled_name() {
    let note = |name: &str| {
        let text =
            format!("Ward note\nWard: Oak End\n{name} Tel: 555 0112\nPaid to {name} 412.50\nTotal 412.50\n");
        example(&text, &format!(r#"{{"x": "Oak End", "y": "{name}", "z": 412.50}}"#))
    };
    let yaml =
        learn("fields: {x: string, y: string, z: decimal}", &[note("Morwenna Trask")]).yaml().to_owned();
    assert!(!yaml.contains("morwenna") && !yaml.contains("trask"), "{yaml}");
}
