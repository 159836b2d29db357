//! Where a text or a list ends, and what stands after a label without being its value.

use crate::printouts::check_lines;
use crate::{check, check_each};

const TREES: &str = "trees: {type: list, items: string}";

#[test]
fn a_placeholder_is_no_value() {
    let owner = "insurer: {type: string, description: Name of the insurer}";
    check_lines(owner, &[("Insurer: not provided", "-"), ("Insurer: TBD", "-"), ("Insurer: None", "-")]);
    check_lines("allergies: string", &[("Allergies: None", "None"), ("Allergies: Not specified", "-")]);
}

#[test]
fn what_explains_an_answer_is_not_the_answer() {
    check_lines("approval_date: date", &[("Approval date: Pending, filed 2 April 2026", "-")]);
    check_lines(
        "packing_cost: decimal",
        &[("Packing cost: Free on orders over $50", "-"), ("Packing cost: $9, now $7", "7")],
    );
    check_lines("discount: decimal", &[("Discount: 10% ($25.00)", "-")]);
}

#[test]
fn a_part_of_a_count_is_not_the_count() {
    check_lines("guests: integer", &[("Guests: 2 adults, 3 children", "-"), ("Guests: 2 adults", "2")]);
    check_lines("memory_gb: integer", &[("Memory: 2 x 8 GB", "-")]);
}

#[test]
fn an_amount_is_for_the_fields_period_and_in_its_unit() {
    check_lines(
        "annual_fee: decimal",
        &[("Annual fee: $40 per month", "-"), ("Annual fee: $480 per year", "480")],
    );
    check_lines(
        "rent: {type: decimal, description: Rent per month}",
        &[("Rent: £350 per week", "-"), ("Rent: £900 pcm", "900")],
    );
    check_lines(
        "oven: {type: integer, description: Heat in degrees Celsius}",
        &[("Oven: 350°F (180°C)", "180")],
    );
    check_lines("area: {type: decimal, description: Area in square metres}", &[("Area: 650 sq ft", "-")]);
    check_lines("weight_kg: decimal", &[("Weight: 3.1 lb (1.4 kg)", "1.4")]);
    check_lines("temp_min: decimal", &[("Temp min: 5 C", "5")]);
}

#[test]
fn a_wrapped_text_is_whole() {
    let wrapped = "Fault: The door of the kiln sticks when it is cold, with\na noise as of grit in the lower hinge.\nRoom: 4";
    let whole = "The door of the kiln sticks when it is cold, with a noise as of grit in the lower hinge.";
    check_lines("fault: string", &[(wrapped, whole), ("Fault: turned on\nnot by us", "turned on")]);
}

#[test]
fn markdown_marks_are_no_part_of_a_value() {
    let page = |line: &str| format!("# Kiln\n\n**Bay:** north\n\n{line}\n");
    for (line, want) in [
        ("**Keeper:** [Ada Quill](https://quill.example/ada)", "Ada Quill"),
        ("**Keeper:** `ada`", "ada"),
        ("Keeper: **Ada** Quill", "Ada Quill"),
        ("**Keeper:** ~~Bo Marsh~~ Ada Quill", "-"),
    ] {
        check_each("keeper: string", &[(&page(line), want)]);
    }
}

#[test]
fn a_titled_persons_name_ends_before_the_house() {
    let field = "physician: {type: string, description: Name of the physician}";
    check_lines(field, &[("Physician: Dr. Ada Quill, MD, Cardiology, Oak Clinic", "Dr. Ada Quill, MD")]);
    check_lines(
        "school_name: string",
        &[("School name: College of Larkfield, Harbury", "College of Larkfield, Harbury")],
    );
}

/// Shown items are joined by commas, so those that hold one are counted.
#[track_caller]
fn items(line: &str) -> usize {
    let artifact =
        crate::support::extract(&format!("fields: {{{TREES}}}"), format!("Wood\nBay: north\n{line}\n"));
    artifact.data_json().parse::<fieldwright::Json>().unwrap().get("trees").map_or(0, |it| it.items().len())
}

#[test]
fn a_list_in_one_line() {
    check_lines(
        TREES,
        &[
            ("Trees: Oak, Ash and Elm", "[Oak, Ash, Elm]"),
            ("Trees: Oak, Ash and\n  Elm", "[Oak, Ash, Elm]"),
            ("Trees: Oak\n       Ash\nHedge", "[Oak, Ash]"),
            ("Trees: Oak / Ash / Elm", "[Oak, Ash, Elm]"),
            ("Trees: Oak and Ash, Elm and Fir", "[Oak and Ash, Elm and Fir]"),
            ("Trees: Oak, Ash and 3 more", "-"),
            ("Trees: Oak, Ash, etc.", "-"),
        ],
    );
    assert_eq!(items("Trees: Ada Quill, Jr., Bo Marsh"), 2);
    assert_eq!(items("Trees: Ada Quill, PhD and Bo Marsh"), 2);
    assert_eq!(items("Trees: Quill, A., Marsh, B. K., Tern, C."), 3);
    assert_eq!(items("Trees: Quill, Inc., Tern Ltd"), 2);
}

#[test]
fn bullets_go_on_over_a_wrap_and_a_page() {
    let want = "[Oak, Ash from the upper wood, Elm]";
    check_each(
        TREES,
        &[
            ("Trees:\n- Oak\n- Ash from the\n  upper wood\n- Elm\n", want),
            ("# Wood\n\n## Trees\n- Oak\n- Ash from the\n  upper wood\n- Elm\n", want),
            ("Trees:\n- Oak\n\nPage 1 of 2\n\x0c- Ash from the upper wood\n- Elm\n", want),
            ("Trees:\n(a) Oak\n(b) Elm\n3. Felling\n", "[Oak, Elm]"),
        ],
    );
}

#[test]
fn a_section_about_others_gives_none_of_the_subjects_values() {
    let life = "Ada Quill\nPotter\n\nREFERENCES\nName: Bo Marsh\nEmail: bo@marsh.example\n";
    check("email: string, name: string", life, &[("email", "-"), ("name", "-")]);
    check_each("email: string", &[(&life.replace("REFERENCES", "References"), "-")]);
    check_each(
        "reference_email: string",
        &[("Kiln\n\nREFERENCES\nReference email: bo@marsh.example\n", "bo@marsh.example")],
    );
    let report = "# Cracked lid\n\n**Bay:** north\n\n## Related earlier fault\n\nSeverity: low\n";
    check("severity: string, bay: string", report, &[("severity", "-"), ("bay", "north")]);
}

#[test]
fn a_link_after_a_value_is_no_part_of_it() {
    let row = |label, value| format!("<html><table><tr><td>{label}:<td>{value}</table></html>");
    check_each("glaze: string", &[(&row("Glaze", "Ash Blue <a href=/all>See more glazes</a>"), "Ash Blue")]);
    check_each(
        "phone: string",
        &[(&row("Phone", "503-555-0111 <a href=/e>Report an error</a>"), "503-555-0111")],
    );
}

#[test]
fn a_rating_is_neither_a_tally_nor_a_cast() {
    check_lines("rating: decimal", &[("Rating: 38 reviews", "-"), ("Rating: 4.5 (38 reviews)", "4.5")]);
    check_lines("rating: string", &[("Starring: Ada Quill", "-")]);
}

#[test]
fn a_shortened_link_is_no_address() {
    check_lines("website: string", &[("Website: http://www.larkfieldwha...", "-")]);
}

#[test]
fn a_code_in_groups_is_whole_before_the_next_label() {
    check_each("account_number: string", &[("Account number: 1234 5678 Sort code: 20-00-00", "1234 5678")]);
}

#[test]
fn a_name_ends_before_how_to_reach_its_bearer_and_before_a_date() {
    let texts = ["Contact: Bo Marsh, bo@oak.example", "Contact: Bo Marsh Tel. 020 7946 0011"];
    check_each("contact_name: string", &texts.map(|text| (text, "Bo Marsh")));
    check_each("requested_by: string", &[("Requested by: Bo Marsh on 3 March 2026", "Bo Marsh")]);
    check_each("vessel: string", &[("Vessel: Marsh Harrier Voyage: 12E", "-")]);
}

#[test]
fn a_legal_form_on_the_next_line_belongs_to_the_name() {
    let text = "Bill to:\nOak Row\nHoldings Ltd\n4 Elm Street\nLeeds LS1 4AB\n";
    check_each("buyer_name: string", &[(text, "Oak Row Holdings Ltd")]);
}

#[test]
fn repeated_and_numbered_labels_and_a_terms_definitions_are_lists() {
    check_each(
        "drivers: {type: list, items: string}",
        &[
            ("Driver 1: Ada Quill\nDriver 2: Bo Marsh", "[Ada Quill, Bo Marsh]"),
            (
                "<!doctype html><dl><dt>Drivers<dd>Ada Quill<dd>Bo Marsh<dt>Van<dd>Blue</dl>",
                "[Ada Quill, Bo Marsh]",
            ),
        ],
    );
    let artifact = crate::support::extract(
        "fields: {drivers: {type: list, items: string}}",
        "Driver: Quill, Ada\nDriver: Marsh, Bo",
    );
    assert_eq!(artifact.data_json(), r#"{"drivers":["Quill, Ada","Marsh, Bo"]}"#);
}

#[test]
fn a_declared_label_beats_the_fields_own_name() {
    check_each(
        "invoice_number: {type: string, labels: [Our ref]}",
        &[("Invoice number: 4471\nOur ref: AB-99", "AB-99")],
    );
}

#[test]
fn the_parts_of_a_compound_value_are_no_labels() {
    check_each("issuer: string", &[("Issuer: C=US, O=Oak Trust\nSerial: 4471\n", "C=US, O=Oak Trust")]);
}

#[test]
fn a_score_ends_before_its_scale() {
    check_each("rating: decimal", &[("Rating    8.6/10\nVotes    412\n", "8.6")]);
}

#[test]
fn every_divider_ends_a_value() {
    for mark in ['|', '•', '·', '●'] {
        check_each("colour: string", &[(&format!("Colour: Red {mark} Size: 4\n"), "Red")]);
        let head =
            format!("Oak Farm Ltd {mark} 12 Mill Lane {mark} Leeds LS1 4AB\n\nInvoice no: 12\nTotal: 5.00\n");
        check_each("seller_address: string", &[(&head, "12 Mill Lane, Leeds LS1 4AB")]);
    }
}

#[test]
fn a_scale_is_a_part_of_its_label_in_any_currency() {
    for scale in ["($000)", "£'000", "₹m", "¥m"] {
        check_each(
            "revenue: decimal",
            &[(&format!("Report\nRevenue {scale}: 450\nStaff: 4\nPlace: Leeds\n"), "-")],
        );
    }
}

#[test]
fn a_later_hyphen_does_not_hide_a_range() {
    let text = "Job: Clerk\nSalary: £55,000 to £65,000 (full-time)\nPlace: Leeds\n";
    check(
        "salary_min: decimal, salary_max: decimal",
        text,
        &[("salary_min", "55000"), ("salary_max", "65000")],
    );
}

#[test]
fn a_text_keeps_its_own_parts() {
    let name = "C = US, O = Example Trust, CN = Example R3";
    check_each("issuer: string", &[(&format!("Issuer: {name}\n"), name)]);
}

#[test]
fn a_list_goes_on_in_the_next_column_or_line_and_ends_before_a_prompt() {
    let columns =
        "<h3>Extras</h3><table><tr><td><ul><li>Parking<li>Internet</ul><td><ul><li>Pool<li>Bar</ul></table>";
    let links = "<div><h5>Extras:</h5><a href=/p>Parking</a> | <a href=/b>Bar</a> <a href=/k>more</a></div>";
    let wrapped = "# Inn\n\n- **Extras:** Parking, Pool,\n  Sauna\n- **Rooms:** 4\n";
    let cases = [
        (columns, "[Parking, Internet, Pool, Bar]"),
        (links, "[Parking, Bar]"),
        (wrapped, "[Parking, Pool, Sauna]"),
    ];
    check_each("extras: {items: string}", &cases);
}

#[test]
fn a_list_and_a_table_go_on_after_a_running_footer() {
    let footer = "\nOak Ward Clinic          Page 1\n\n";
    let list = format!("Medications:\n1. Aspirin\n2. Insulin\n{footer}3. Albuterol\n");
    check_each("medications: {items: string}", &[(&list, "[Aspirin, Insulin, Albuterol]")]);
    let header = "Code        Description       Points\n";
    let table = format!(
        "Faults\n{header}A1          Cooler warm            1\n{footer}{header}B2          Drain soiled           5\n"
    );
    let want = "[{code: A1, points: 1}, {code: B2, points: 5}]";
    check_each("faults: {type: list, fields: {code: string, points: integer}}", &[(&table, want)]);
}

#[test]
fn a_list_is_whole_or_unresolved_past_a_subheading_a_wrap_or_a_prompt() {
    check_each(
        "parts: {items: string}",
        &[
            (
                "<h3>Parts</h3><b>For the frame</b><ul><li>oak<li>ash</ul><b>For the seat</b><ul><li>cane<li>glue</ul>",
                "[oak, ash, cane, glue]",
            ),
            ("Parts: oak, ash, red\ncedar, elm\n", "[oak, ash, red cedar, elm]"),
            ("Parts: fra, spa\n", "[fra, spa]"),
            ("<h3>Parts</h3><ul><li>oak<li>ash<li><a href=#>See all 14 parts</a></ul>", "-"),
            ("<table><tr><td>Parts:<td>Oak, red<br>Ash, white</table>", "-"),
        ],
    );
}

#[test]
fn a_remark_or_a_link_that_leads_on_is_no_part_of_a_text() {
    check_each("ipv4_address: string", &[("IPv4 Address. . . : 192.0.2.57(Preferred)\n", "192.0.2.57")]);
    let publisher = "<dl><dt>Publisher<dd><a href=/p>Tern Software</a> <a href=/m>More programs</a></dl>";
    check_each("publisher: string", &[(publisher, "Tern Software")]);
    check_each(
        "version: string",
        &[("<table><tr><td>Version:<td>3.2.1 (<a href=/o>older versions</a>)</table>", "3.2.1")],
    );
}

#[test]
fn a_text_that_fills_its_cell_of_a_form_goes_on_under_itself() {
    let form = "Job title     Senior Transport Planning and Compliance\n              Coordinator (North)\nReviewer      Ada Quill\n";
    check_each(
        "job_title: string",
        &[(form, "Senior Transport Planning and Compliance Coordinator (North)")],
    );
    let office =
        "Registered office     7 Forge Road\n                      Ludlow\n                      SY8 1AB\n";
    check_each("registered_office: string", &[(office, "7 Forge Road, Ludlow, SY8 1AB")]);
    check_each("form: string", &[("Form: 1040(Amended)\n", "1040(Amended)")]);
}

#[test]
fn a_list_ends_with_its_last_item_and_no_sooner() {
    check_each(
        "steps: {type: list, items: string}",
        &[
            ("Steps: Cut, Sand, Oil\nLeeds, United Kingdom\n", "[Cut, Sand, Oil]"),
            ("Steps: Cut, Sand, Oil\nand Polish\n", "[Cut, Sand, Oil, Polish]"),
            (
                "Steps\n    Use piles\n    Remove the made ground near the road\n",
                "[Use piles, Remove the made ground near the road]",
            ),
            ("Oak Council\n\nSteps\n1. Cut\n2. Sand\n\x0cOak Council\n\n3. Oil\n", "[Cut, Sand, Oil]"),
        ],
    );
    let lenders = "Lenders: Harlow Bank, plc, Marden Capital\n";
    check("lenders: {type: list, items: string}", lenders, &[("lenders[0]", "Harlow Bank, plc")]);
}

#[test]
fn a_link_that_a_mail_program_appends_is_no_part_of_the_value() {
    check_each("web: string", &[("Web: www.tern.example<https://www.tern.example/>\n", "www.tern.example")]);
}

#[test]
fn the_first_pair_of_a_code_in_hexadecimal_is_no_label() {
    check_each("serial: string", &[("Name    gate\nSerial  bc:ef:e3:1e\nOwner   ops\n", "bc:ef:e3:1e")]);
}

#[test]
fn a_heading_loses_only_a_year() {
    let page = |name: &str| format!("<html><title>{name}</title><h1>{name}</h1><p>Good rice.</p></html>");
    for (name, want) in
        [("Basmati Rice (10kg)", "Basmati Rice (10kg)"), ("Basmati Rice (2019)", "Basmati Rice")]
    {
        crate::check("title: string, year: integer", &page(name), &[("title", want)]);
    }
}

#[test]
fn a_long_name_that_may_end_elsewhere_is_not_given() {
    crate::check_each(
        "customer: string, make: string",
        &[
            ("Customer: Maren Thistlewood Vehicle Reg: KT19 XRB\nMake: Skoda\n", "-"),
            ("Customer: Maren Thistlewood Ref: KT19\nMake: Skoda\n", "Maren Thistlewood"),
            ("Customer:\nAndorran Mountain Spring\nBottling Company Ltd\n4 Mill Road\n", "-"),
            ("Customer:\nAndorran Mountain Spring\n4 Mill Road\n", "Andorran Mountain Spring"),
            ("Customer:  Friends of Saltmarsh Lane\n           Primary School\nMake:      Skoda\n", "-"),
        ],
    );
}

#[test]
fn a_companys_name_ends_before_the_bracket_of_its_number() {
    let text =
        "Northwick Motors Ltd (Company number: 01234567)\n4 Mill Road\nLeeds LS1 4AB\n\nBalance sheet\n";
    crate::check_each("company_name: string, auditor: string", &[(text, "Northwick Motors Ltd")]);
}

#[test]
fn groups_of_digits_are_one_code_before_other_words() {
    check_each(
        "account_number: string",
        &[
            ("Account number: 1234 5678 9012 34 (current account)\n", "1234 5678 9012 34"),
            ("Account number: 1234 of 2026\n", "1234"),
        ],
    );
}

#[test]
fn a_firms_name_ends_with_its_legal_form_in_the_next_line() {
    check_each(
        "consignee: string",
        &[
            (
                "CONSIGNEE\nTERN BUILDING AND MAINTENANCE\nSERVICES, INC.\n12 MILL LANE\n",
                "TERN BUILDING AND MAINTENANCE SERVICES, INC.",
            ),
            (
                "Consignee:\nSeeschwalbe Maschinenbau GmbH\n& Co. KG\nWerkstr. 8\n",
                "Seeschwalbe Maschinenbau GmbH & Co. KG",
            ),
            ("Consignee:\nSeeschwalbe Logistik\ne.K.\nWerkstr. 8\n", "Seeschwalbe Logistik e.K."),
            ("Consignee:\nAda Quill\nCompany type\nSole trader\n", "Ada Quill"),
        ],
    );
}

#[test]
fn a_list_under_its_header_is_the_whole_column_and_never_the_next_header() {
    let rows = "OAK/8209    12 m     North\n                     Walk\nASH/7820    9 m      South\n";
    let trees = "trees: {type: list, items: string, description: Identifiers of the trees}";
    check_each(trees, &[(&format!("Tree Id     Height   Bed\n{rows}"), "[OAK/8209, ASH/7820]")]);
    let beds = "beds: {type: list, items: string, description: Identifiers of affected beds}";
    check_each(
        beds,
        &[(
            "Bed Id      Slope   A Walk      Your Mark\nN/82        10G     North\nS/78        5G      South       W-2\n",
            "[N/82, S/78]",
        )],
    );
}
