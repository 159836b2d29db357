//! Headings that complete a label, and those that only look like one.

use crate::{check, check_each};

#[test]
fn a_heading_completes_the_labels_under_it() {
    let text = "Video\nBit rate : 8200\n\nAudio\nChannels : 6\nBit rate : 640\n";
    check(
        "audio_bit_rate: integer, video_bit_rate: integer",
        text,
        &[("audio_bit_rate", "640"), ("video_bit_rate", "8200")],
    );
}

#[test]
fn a_description_spells_out_initials() {
    let text = "\
(in millions, except per share amounts)
                              2026      2025
Shares outstanding:
  Basic                       41.0      40.2
Earnings per common share:
  Basic                       0.78      1.04
";
    check_each("basic_eps: {type: decimal, description: Basic earnings per share}", &[(text, "0.78")]);
}

#[test]
fn two_headings_side_by_side_are_no_label_and_value() {
    let ports = "Port of loading        Port of discharge\nCartagena              Hamburg\n";
    check_each("loading_port: string", &[(ports, "Cartagena")]);
    let blocks = "HOLDER                 CANCELLATION\nOak Row School         By notice\n";
    check_each(
        "holder: string",
        &[(blocks, "Oak Row School"), ("HOLDER     OAK ROW SCHOOL\n", "OAK ROW SCHOOL")],
    );
    let boxes = "1. Surname             2. Forenames\n   Quill                  Ada\n";
    check_each("surname: string", &[(boxes, "Quill")]);
}

#[test]
fn what_opens_a_section_is_not_its_headings_value() {
    check_each(
        "broker: string",
        &[
            ("Transfer note\n\nBroker\nI confirm that the waste was sorted as the law asks.\n", "-"),
            ("Transfer note\n\nBroker\n10. CURRENT LEGAL NAME\n", "-"),
            ("Transfer note\n\nBroker\nMarsh Haulage\n", "Marsh Haulage"),
        ],
    );
}

#[test]
fn a_caption_in_brackets_labels_the_line_over_it() {
    check_each("applicant: string", &[("Permit\n\nAda Quill\n(Applicant)\nOak Row\n", "Ada Quill")]);
}

#[test]
fn another_word_in_place_of_the_names_own_makes_another_label() {
    let field = "body_serial: {type: string, description: Serial number of the body}";
    check_each(field, &[("Make : Orrel\nLens Serial Number : 20049113\n", "-")]);
    let field = "errors: {type: integer, description: Requests that failed}";
    check_each(field, &[("Requests : 20000\nFailed requests : 37\n", "37")]);
}

#[test]
fn the_first_table_with_the_label_gives_the_period() {
    let text = "\
Accounts
                   2026      2025
Revenue           5,048     4,668
Costs             3,878     3,589

Contracted for later years
                   2027      2028
Revenue              14        32
Costs                 9        21
";
    check_each("revenue: decimal", &[(text, "5048")]);
}

#[test]
fn tables_side_by_side_may_differ_in_width() {
    let text = "\
PAYMENTS       Hours      Amount    DEDUCTIONS       Amount
Basic pay     150.00    2,130.00    Pension           93.28
Overtime       12.00      255.60    Union             14.00
";
    let field = "deductions: {type: list, fields: {name: string, amount: decimal}}";
    check_each(field, &[(text, "[{name: Pension, amount: 93.28}, {name: Union, amount: 14.00}]")]);
}

#[test]
fn a_mean_is_no_item() {
    let text = "| Plot | Yield |\n|---|---|\n| North | 9.4 |\n| South | 8.2 |\n| Mean | 8.8 |\n";
    let field = "plots: {type: list, fields: {plot: string, yield: decimal}}";
    check_each(field, &[(text, "[{plot: North, yield: 9.4}, {plot: South, yield: 8.2}]")]);
}

#[test]
fn a_document_that_is_no_page_has_a_title() {
    let body = "\nSome lines follow.\n".repeat(12);
    check_each(
        "title: string",
        &[
            (&format!("# Otters of the Lower Ouse\n{body}"), "Otters of the Lower Ouse"),
            (&format!("# Invoice\n{body}"), "-"),
        ],
    );
}

#[test]
fn a_value_or_a_list_goes_on_over_its_line() {
    let text = "Work: Rear addition with a bedroom\n      and a bathroom\nFee: 120\n";
    check_each("work: string", &[(text, "Rear addition with a bedroom and a bathroom")]);
    check_each(
        "umpires: {type: list, items: string}",
        &[
            ("Umpires: Ada Quill, Bo Marsh,\nCy Tern\n", "[Ada Quill, Bo Marsh, Cy Tern]"),
            ("Umpires: Ada, Bo, …and Cy\n", "[Ada, Bo, Cy]"),
            ("Umpires: Ada Quill and Bo Marsh\n", "[Ada Quill, Bo Marsh]"),
            ("Umpires:\n(a) Ada Quill; and\n(b) Bo Marsh\n", "[Ada Quill, Bo Marsh]"),
        ],
    );
}

#[test]
fn a_programs_printout_is_read() {
    let text = "queue=long node=n12\nTaken   : 2026:05:12 10:11:12\nChanged : Wed Sep  9 10:22:41 2026\nRatio   : 1:2:3\n";
    check(
        "queue: string, taken: date, changed: date",
        text,
        &[("queue", "long"), ("taken", "2026-05-12"), ("changed", "2026-09-09")],
    );
}

#[test]
fn a_unit_or_the_documents_subject_stands_in_for_a_label() {
    let walk = "Ridge walk\n\n11.4 km\nModerate\nDogs welcome\n";
    check("distance_km: decimal, climb_m: decimal", walk, &[("distance_km", "11.4"), ("climb_m", "-")]);
    let minutes = "Parish meeting\n\nDate: 2026-01-14\nPresent: 9\nNext: 2026-02-11\n";
    check("meeting_date: date, present: integer", minutes, &[("meeting_date", "2026-01-14")]);
    check("harvest_date: date, present: integer", minutes, &[("harvest_date", "-")]);
}

#[test]
fn a_blank_a_page_number_and_a_percentage_are_not_taken() {
    let blank = "Declared value: ______     Liability limited to USD 500\nNotes\nNone\nEnd\n";
    check_each("declared_value: decimal", &[(blank, "-")]);
    check_each("page_count: integer", &[("Status report    Page 1\nModel: K2\nToner: low\nTray: 2\n", "-")]);
    check_each(
        "capacity_wh: decimal",
        &[("Battery\nstate: full\nvendor: Orrel\ncapacity: 86.6%\nvolts: 12\n", "-")],
    );
}
