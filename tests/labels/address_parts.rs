//! An address that is printed as one, for fields that each ask for a part.

use crate::check;

const PARTS: [&str; 5] = ["street_address", "city", "postal_code", "state", "country"];

#[test]
fn a_labelled_address_is_cut_into_its_parts() {
    let fields = PARTS.map(|name| format!("{name}: string")).join(", ");
    for (address, wanted) in [
        ("12 Mill Lane, Joliet, IL 60433", ["12 Mill Lane", "Joliet", "60433", "IL", "-"]),
        ("12 Mill Lane, Suite 4, Joliet IL 60433", ["12 Mill Lane, Suite 4", "Joliet", "60433", "IL", "-"]),
        (
            "12 Mill Lane\n         Leeds LS1 4AB\n         United Kingdom",
            ["12 Mill Lane", "Leeds", "LS1 4AB", "-", "United Kingdom"],
        ),
        ("Mühlweg 12, 50667 Köln", ["Mühlweg 12", "Köln", "50667", "-", "-"]),
        ("Molenstraat 4, 1025 RX Amsterdam", ["Molenstraat 4", "Amsterdam", "1025 RX", "-", "-"]),
        ("12 Mill Lane, Headingley, Leeds LS6 1AB", ["12 Mill Lane", "-", "LS6 1AB", "-", "-"]),
        ("12 Mill Lane", ["12 Mill Lane", "-", "-", "-", "-"]),
    ] {
        let text = format!("Name: Ada Quill\nAddress: {address}\nPhone: 01632 960111\n");
        check(&fields, &text, &Vec::from_iter(PARTS.into_iter().zip(wanted)));
    }
}

#[test]
fn a_part_is_of_the_party_that_its_name_says() {
    let text = "Tern Ltd\n4 Dock Road\nHull HU1 2AB\nTel 01632 960111\n\nInvoice 12\n\n\
        Bill to:\nAda Quill\n12 Mill Lane\nLeeds LS1 4AB\n\nShip to:\nBo Marsh\n3 Oak Row\nYork YO1 7HH\n";
    let wanted = [
        ("billing_city", "Leeds"),
        ("shipping_city", "York"),
        ("seller_city", "Hull"),
        ("birth_city", "-"),
        ("city", "-"),
    ];
    check(&wanted.map(|(name, _)| format!("{name}: string")).join(", "), text, &wanted);
}

#[test]
fn a_name_that_may_mean_something_else_needs_other_parts_beside_it() {
    let text = "Name: Ada Quill\nAddress: 12 Mill Lane, Joliet, IL 60433\nPhone: 01632 960111\n";
    let wanted = [("state", "-"), ("street_address", "12 Mill Lane, Joliet, IL 60433")];
    check("state: string, street_address: string", text, &wanted);
}

#[test]
fn a_parts_own_label_comes_first() {
    check("city: string", "Address: 12 Mill Lane, Joliet, IL 60433\nCity: Aurora\n", &[("city", "Aurora")]);
}
