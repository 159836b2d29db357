//! What a page's elements say beyond its text.

use crate::{check, check_each};

const PARTS: &str = "parts: {type: list, items: string}";

#[test]
fn like_elements_under_a_label_are_its_items() {
    check_each(
        PARTS,
        &[
            (
                "<html><h3>Parts</h3><div><a class=c href=/a>hasp</a> <a class=c href=/b>hinge pin</a></div><h3>Notes</h3></html>",
                "[hasp, hinge pin]",
            ),
            (
                "<html><h2>Parts</h2><div class=l><div class=i>Hasp</div><div class=i>2 pins of brass that are cut to length</div>\
                <div class=i>Key</div></div><p>Ships soon.</p></html>",
                "[Hasp, 2 pins of brass that are cut to length, Key]",
            ),
            ("<html><h3>Parts (2)</h3><ul><li>hasp</li><li>pin</li></ul></html>", "[hasp, pin]"),
        ],
    );
}

#[test]
fn a_number_in_brackets_counts_a_plural_or_marks_a_note() {
    check_each("reviews: integer", &[("Tern Inn\nOpen daily\nReviews (26)\nPhotos (4)\n", "26")]);
    check_each(
        "gross_weight: decimal",
        &[("Parcel\n\nGross weight (4)\n733.5\n\nPostage (5)\n12.00\n", "733.5")],
    );
}

#[test]
fn a_figure_that_abuts_its_caption_is_that_captions() {
    let page = "<html><div class=s><b>$450</b><span>Deposit</span></div><div class=s><b>$1,200</b><span>Rent</span></div></html>";
    check("deposit: decimal, rent: decimal", page, &[("deposit", "450"), ("rent", "1200")]);
}

#[test]
fn a_word_or_a_number_that_is_cut_into_elements_stays_whole() {
    let page = "<html><p><span>Dep</span><span>osit: 1,2</span><span>50.00</span></p><p>Keys: 2</p></html>";
    check_each("deposit: decimal", &[(page, "1250.00")]);
}

#[test]
fn a_headline_leaves_the_release_to_its_field() {
    let page = "<html><title>tidelib 3.2.1</title><h1>tidelib 3.2.1</h1><p>Tide tables.</p></html>";
    check("name: string, version: string", page, &[("name", "tidelib")]);
    check("name: string", page, &[("name", "tidelib 3.2.1")]);
}

#[test]
fn elements_of_other_names_or_past_the_stated_count_are_no_items() {
    let mixed = "<html><h3>Parts</h3><div class=p>Hasp</div><div class=p>Pin</div><div class=stock>In stock</div></html>";
    let none = "<html><h3>Parts (0)</h3><div><a href=/s>Share</a><a href=/r>Report</a></div></html>";
    check_each(PARTS, &[(mixed, "-"), (none, "-")]);
}

#[test]
fn between_dividers_an_amount_is_of_the_words_after_it() {
    let text = "$2,150 monthly rent · $1,800 security deposit\n";
    let wanted = [("monthly_rent", "2150"), ("security_deposit", "1800")];
    check("monthly_rent: decimal, security_deposit: decimal", text, &wanted);
}

#[test]
fn brackets_round_a_figure_of_its_own_cell_make_it_negative() {
    let text = "Revenue                  8,410\nNet income               (640)\n";
    check_each("net_income: decimal", &[(text, "-640")]);
}

#[test]
fn labels_in_one_cell_have_their_values_in_the_next() {
    let page = "<table><tr><td>Breed<br>Sex<br>Colour</td><td>Beagle<br>Male<br>Tan</td></tr></table>";
    crate::check(
        "breed: string, sex: string, colour: string",
        page,
        &[("breed", "Beagle"), ("sex", "Male"), ("colour", "Tan")],
    );
}

#[test]
fn a_definition_is_a_value_whatever_it_opens_with_and_a_footnote_is_no_part_of_one() {
    let page = "<dl><dt>Registered office address</dt><dd>Unit 4, Tanyard Lane, Ludlow, SY8 1ZZ</dd>\
        <dt>Operator</dt><dd>Tern Ltd<sup><a href=#n>[1]</a></sup></dd><dt>Soil</dt><dd>Unknown - <a href=/t>Tell us</a></dd></dl>";
    let wanted = [
        ("registered_address", "Unit 4, Tanyard Lane, Ludlow, SY8 1ZZ"),
        ("operator", "Tern Ltd"),
        ("soil", "-"),
    ];
    crate::check("registered_address: string, operator: string, soil: string", page, &wanted);
}
