//! Values that stand by a field's label and are not the field's.

use crate::{check, check_each};

#[test]
fn a_remark_does_not_replace_the_amount() {
    check_each(
        "total: decimal",
        &[
            ("Total: £120.00 (incl. £20.00 VAT)", "120.00"),
            ("Gesamtbetrag: 119,00 € (inkl. 19,00 € MwSt.)", "119.00"),
            ("Total: £100.00 (you saved £20.00)", "100.00"),
            ("Total: £100.00 (approx. €117.00)", "100.00"),
            ("Total: £100.00 (£25.00 per person)", "100.00"),
            ("Total: £100.00 [2 x £50.00]", "100.00"),
            ("Total: £100.00 (€117.00)", "100.00"),
            ("Total   £100.00   (€117.00)", "100.00"),
            ("Total   £100.00   (£25.00 each)", "100.00"),
            ("Total\n£100.00 (£25.00 each)", "100.00"),
            ("Total: £120.00 incl. £20.00 VAT", "120.00"),
            ("Total: £100.00, you saved £20.00", "-"),
            ("Total: £100.00 - £25.00 per person", "-"),
            ("Total: £100.00 / €117.00", "-"),
            ("Total (incl. £20.00 VAT): £120.00", "120.00"),
            ("Total: (45.00)", "-45.00"),
        ],
    );
}

#[test]
fn a_column_for_comparison_is_not_the_result() {
    let table = "Test   Previous   Result    Units\nHDL    50         55        mg/dL\nLDL    130        pending   mg/dL\n";
    check("ldl: decimal, hdl: decimal", table, &[("ldl", "-"), ("hdl", "55")]);
    check("previous_ldl: decimal", table, &[("previous_ldl", "130")]);
    check_each(
        "glucose: decimal",
        &[(
            "Test      Reference range   Result   Units\nGlucose   70-99             142      mg/dL\n",
            "142",
        )],
    );
}

#[test]
fn similar_things_are_not_the_subject() {
    let page = |rest: &str| format!("<html><body><h1>Engineer</h1>{rest}</body></html>");
    check_each(
        "city: string",
        &[
            (&page("<aside><h2>Similar jobs</h2><p>City: York</p></aside>"), "-"),
            (&page("<aside><h2>More jobs</h2><h3>Tester</h3><p>City: York</p></aside>"), "-"),
            (&page("<h2>You may also like</h2><p>City: York</p>"), "-"),
            (&page("<aside><h2>Similar jobs</h2><p>City: York</p></aside><p>City: Leeds</p>"), "Leeds"),
            (&page("<aside><h2>At a glance</h2><p>City: Leeds</p></aside>"), "Leeds"),
        ],
    );
}

#[test]
fn a_label_in_another_unit_gives_no_value() {
    check_each(
        "weight_kg: decimal",
        &[
            ("Weight (lb): 165", "-"),
            ("Weight (lb): 165 (self-reported)", "-"),
            ("Weight in pounds: 165", "-"),
            ("Name   Weight (g)\nBolt   165", "-"),
            ("Weight (kg): 75", "75"),
            ("Weight (lb): 165\nWeight (kg): 75", "75"),
            ("Weight: 75", "75"),
        ],
    );
    check_each("height_m: decimal", &[("Height (m): 1.8", "1.8"), ("Height (cm): 180", "-")]);
    check_each("height: decimal", &[("Height (m): 1.8", "1.8")]);
    check_each(
        "parcels: {type: list, fields: {name: string, weight_kg: decimal}}",
        &[("Name   Weight (lb)\nBolt   165\nNut    12", "-")],
    );
}

#[test]
fn a_label_in_thousands_gives_no_value() {
    check_each(
        "revenue: money",
        &[
            ("Revenue (USD thousands): 1,250", "-"),
            ("Revenue (£m): 12.5", "-"),
            ("Revenue ($000)   1,250", "-"),
            ("Results\n(in thousands)\nRevenue   $1,250\nCosts   $900", "-"),
            ("All amounts in thousands\nRevenue   $1,250\nCosts   $900", "-"),
            ("In millions   Year\nRevenue   $12.50\nCosts   $9.00", "-"),
            ("Trusted by thousands\nRevenue   €1,250.00", "1250.00 EUR"),
            ("Revenue: €1,250.00", "1250.00 EUR"),
        ],
    );
    check_each("revenue_thousands: decimal", &[("Revenue (thousands): 250", "250")]);
}

#[test]
fn of_a_row_of_choices_only_the_marked_one_counts() {
    check_each(
        "smoker: boolean",
        &[
            ("Smoker: Yes ☒ No ☐", "true"),
            ("Smoker: Yes ☐   No ☒", "false"),
            ("Smoker:   Yes   [x]   No   [ ]   Age: 40", "true"),
            ("Smoker: ☐ Yes   ☒ No", "false"),
            ("Smoker\nYes ☒ No ☐", "true"),
            ("Smoker: ☒", "true"),
            ("Smoker: ☐", "false"),
            ("Smoker: Yes ☐ No ☐", "-"),
            ("Smoker: ☒ Yes ☒ No", "-"),
            ("Smoker: Yes    No", "-"),
            ("Smoker: Yes    Drinker: No", "true"),
        ],
    );
    check_each(
        "status: {values: [paid, refunded]}",
        &[
            ("Status: paid, refunded", "-"),
            ("Status: paid [ ]  refunded [x]", "refunded"),
            ("Status: paid", "paid"),
        ],
    );
}

#[test]
fn raised_cents_belong_to_the_amount() {
    let page = |rest: &str| format!("<html><body><p>Total: {rest}</p></body></html>");
    check_each(
        "total: decimal",
        &[
            (&page("$19<sup>99</sup>"), "19.99"),
            (&page("19<sup>99</sup> €"), "19.99"),
            (&page("$19<sup>1</sup>"), "19"),
            (&page("$19.50<sup>12</sup>"), "19.50"),
        ],
    );
}

#[test]
fn a_reverse_charge_invoice_has_no_tax() {
    let text = "Customer VAT No: DE136695976\nNet: EUR 1,000.00\nVAT: reverse charge (Art. 196)\n\
                Total: EUR 1,000.00\nTotal in GBP for VAT purposes: 850.00\n";
    check(
        "seller_vat_id: string, tax_total: decimal, total: decimal",
        text,
        &[("seller_vat_id", "-"), ("tax_total", "-"), ("total", "1000.00")],
    );
}

#[test]
fn a_pay_slip_with_rates_gives_the_current_figure() {
    let slip = "Pay slip\n\nEARNINGS     Rate    Hours    Current        YTD\n\
                Regular     24.00    80.00   1,920.00   9,600.00\n\
                Gross Pay                    1,920.00   9,600.00\n";
    crate::check_each("gross_pay: decimal", &[(slip, "1920.00")]);
}

#[test]
fn a_date_beside_another_word_is_not_the_documents() {
    let text = "Northgate Clinic\nReferral\n\nPatient       Mara Quill\nLast visit    10 March 2025\n";
    crate::check_each("date: date", &[(text, "-")]);
}

#[test]
fn the_first_date_after_a_title_is_the_documents() {
    crate::check_each(
        "issue_date: date",
        &[
            (
                "Bonjour,\nFacture n° 48820 du 1 août 2026, prélevée le 10 août 2026.\nTotal 5,00\nMerci\n",
                "2026-08-01",
            ),
            (
                "Factura 2602     Zaragoza, a 31 de marzo de 2026\nTotal 5,00\nGracias\nEntrega prevista: 15/04/2026\n",
                "2026-03-31",
            ),
        ],
    );
}

#[test]
fn a_code_is_neither_an_amount_nor_the_next_boxs_number() {
    crate::check_each(
        "employee_number: string",
        &[
            ("Wage statement\n\n1 Employee number      2 Department\n\n\n\nSigned\nAda Quill\n", "-"),
            ("Wage statement\n\nEmployee number      2,400.00\nSigned\nAda Quill\n", "-"),
        ],
    );
}

#[test]
fn a_percentage_is_no_sum_of_money() {
    let field = "interest_rate: {type: decimal, description: Annual rate in percent}";
    crate::check_each(
        field,
        &[("This month you paid the bank interest of $1,650.00 and nothing else besides.\n", "-")],
    );
}

#[test]
fn the_current_column_may_name_its_currency() {
    let text = "AKTIVA           Geschäftsjahr EUR   Vorjahr EUR\nVorräte                  44.200,00     39.000,00\nSumme Aktiva            204.250,40    188.400,00\n";
    crate::check_each("total_assets: decimal", &[(text, "204250.40")]);
}

#[test]
fn a_block_for_the_year_to_date_is_not_this_periods() {
    let text = "Payslip\n\nYear to date\nGross pay    18,000.00\n\nThis month\nGross pay     3,000.00\n";
    check_each("gross_pay: decimal", &[(text, "3000.00")]);
}

#[test]
fn a_rate_is_the_value_unless_an_amount_follows() {
    check_each("humidity: decimal", &[("Humidity 45%   Wind 12\nPlace: Leeds\nRef: 4\n", "45")]);
    check_each("surcharge: decimal", &[("Surcharge 10%   5.00\nPlace: Leeds\nRef: 4\n", "5.00")]);
}

#[test]
fn a_block_for_the_year_to_date_ends_at_a_blank_line() {
    check_each(
        "net_pay: decimal",
        &[("Year to date\nTax        800.00\nPension    300.00\n\nNet pay    1,420.00\n", "1420.00")],
    );
}

#[test]
fn cents_that_stand_apart_are_a_doubt_in_a_short_text_too() {
    check_each("amount_due: decimal", &[("Amount due    $ 82 47\n", "-")]);
}

#[test]
fn a_table_of_contents_gives_no_value() {
    let text = "CONTENTS\nLoan Amount ........ 2\nInterest Rate ...... 3\nCommitment Fee ..... 4\n";
    check("commitment_fee: decimal", text, &[("commitment_fee", "-")]);
}

#[test]
fn a_capacity_names_the_firm_over_it() {
    let cover = "CREDIT AGREEMENT\n\namong\n\nOAK RIDGE TOOLS, INC.,\nas Borrower,\n\nFIRST PRAIRIE BANK, N.A.,\nas Agent\n\nTERN SECURITIES LLC,\nas Arranger\n";
    check(
        "agent: string, borrower: string",
        cover,
        &[("agent", "FIRST PRAIRIE BANK, N.A."), ("borrower", "OAK RIDGE TOOLS, INC.")],
    );
}

#[test]
fn a_blank_label_takes_no_paragraph_and_a_day_of_payment_is_no_period() {
    let blank = "Driver: Rosa Tillman\nInsurer:\n\nRecords are kept for six years and may be inspected on notice. Nothing\nin this limits any right.\n";
    check("insurer: string", blank, &[("insurer", "-")]);
    let rent = "3. RENT. The monthly rent is $1,450.00, due on the first day of each month.\n";
    check("monthly_rent: decimal", rent, &[("monthly_rent", "1450.00")]);
}

fn site_page(body: &str) -> String {
    let menu: String = (0..20).map(|at| format!("<a href=/{at}>Section {at}</a> ")).collect();
    format!("<html><title>Alder Inn</title><body><div>{menu}</div><h1>Alder Inn</h1>{body}</body></html>")
}

#[test]
fn what_stands_under_a_sites_copyright_is_not_its_subjects() {
    let page = site_page(
        "<p>88 Harbor Road<br>Camden, ME 04843<br>(207) 555-0142<p>A quiet inn.<p>&copy; 2010 Stay, Inc.<br>Phone: (800) 555-0100",
    );
    check("phone: string, fax: string", &page, &[("phone", "(207) 555-0142"), ("fax", "-")]);
}

#[test]
fn a_teasers_label_gives_no_value() {
    let teaser =
        |heading: &str| format!("<div><h4>{heading}</h4><a href=/e>Elm Lodge</a><br>Style: Modern</div>");
    let own = site_page(&format!("<p>Style: Rustic</p><p>Rooms: 4</p>{}", teaser("Hot Deals")));
    check("style: string", &own, &[("style", "Rustic")]);
    check(
        "style: string",
        &site_page(&format!("<p>A quiet inn.</p>{}", teaser("Other inns in town"))),
        &[("style", "-")],
    );
}

#[test]
fn dots_lead_to_values_where_no_heading_says_contents() {
    check_each("tip: decimal", &[("Tip ........ 5\nSubtotal ... 40\nTotal ...... 45\n", "5")]);
}

#[test]
fn the_next_label_of_a_wide_form_is_no_value() {
    let gap = " ".repeat(40);
    check_each(
        "product_name: string",
        &[(&format!("1.1 Product name{gap}Brillex 40\n1.3 Supplier    {gap}Tamar Ltd\n"), "Brillex 40")],
    );
    let board = format!("Directors{gap}Ada Quill\n         {gap}Ben Marsh\nSecretary{gap}Cy Holt\n");
    check_each("directors: {type: list, items: string}", &[(&board, "[Ada Quill, Ben Marsh]")]);
}

#[test]
fn what_only_resembles_a_label_gives_nothing() {
    check_each("landlord: string", &[("Ada Quill\nof 12 Quay Street, Leeds\nas Landlord\n", "-")]);
    check_each("account_holder: string", &[("Account Holder Copy\n", "-")]);
    check_each("material: string", &[("Material used: Oak\nPackaging material: Cardboard\n", "-")]);
    check_each("annual_salary: decimal", &[("Salary: 4,000 EUR gross, per month\n", "-")]);
    let history = "Issue   Date            Checked by\n1       2 April 2026    R. Dunn\n2       16 April 2026   A. Holt\n";
    check_each("checked_by: string", &[(history, "-")]);
}

#[test]
fn a_capacity_after_a_name_labels_no_later_line() {
    check_each("lender: string", &[("Harlow Bank plc, as Lender\nOak Ltd, as Borrower\n", "-")]);
}

#[test]
fn a_previous_or_a_greatest_value_is_not_the_value() {
    check_each(
        "inspection_date: date",
        &[("Site: Quay\nScore: 71\nGrade: B\nPrevious Inspection Date: 10 March 2023\n", "-")],
    );
    check_each("temperature_c: integer", &[("Model: X\nMaximum Temperature (C): 46\n", "-")]);
}

#[test]
fn a_remark_does_not_hide_an_amounts_period() {
    crate::check_each(
        "monthly_rent: decimal",
        &[("Rent: $24,000 (before any taxes and other fees) per year\n", "-")],
    );
}

#[test]
fn a_currency_that_is_named_for_an_amount_is_that_amounts() {
    let text = "Fees: 820.00 CHF\nCommission: 20.00 CHF\nTotal: 800.00 CHF\nPayout: 1,240.00 CAD\n";
    crate::check("payout_currency: string", text, &[("payout_currency", "CAD")]);
}

#[test]
fn records_under_any_numbered_label_are_not_mixed() {
    let text = "Repair\n\nJob: BR-2210\nClient: Ada Quill\n\nRepair\n\nJob: BR-2211\nDeposit: 60.00\n";
    crate::check("client: string, deposit: decimal", text, &[("client", "-"), ("deposit", "-")]);
}

#[test]
fn a_dash_in_a_column_of_counts_does_not_hand_its_row_to_the_next() {
    let text = "Counter     Inward    Outward\nPallets        120         95\nBreakages        -          3\nReturns          4          2\n";
    crate::check_each("breakages: integer", &[(text, "-")]);
}

#[test]
fn a_loans_number_is_no_amount() {
    let field = "total_payoff: {type: decimal, description: Total needed to repay the loan in full}";
    crate::check_each(
        field,
        &[("Payoff letter\nLoan No: 0048817263\nBorrower: Ada Quill\nOfficer: Bo Marsh\n", "-")],
    );
}

#[test]
fn the_next_phrases_number_is_not_the_value() {
    let text = |line: &str| format!("Site: Kelby\nClerk: Rhea Tolland\n{line}\nShift: late\n");
    check_each("city_mpg: integer, site: string", &[(&text("Economy: 19 mpg City / 28 mpg Hwy"), "19")]);
    check_each("rating: decimal, site: string", &[(&text("4.6 (2,318 ratings) 19,774 students"), "-")]);
}

#[test]
fn a_divisor_and_another_name_for_a_code_are_no_count() {
    let sentence = "We are pleased to say that the dividend per share is 0.77 for this year.\n";
    check_each(
        "shares: decimal",
        &[(sentence, "-"), ("Holding 7\nShares  CA0679011084 (870450)\nPrice  3.10\nFee  1.00\n", "-")],
    );
}

#[test]
fn a_gap_in_running_text_parts_no_label_from_a_value() {
    let columns = "                      a limit of this method is that it takes the\n\
                   Summary               same time for each of the observations that\n\
                   \x20                     were made in the course of the whole study\n";
    check_each("summary: string", &[(columns, "-")]);
    check_each("journal: string", &[("Smith, A.   Journal   of   Methods\nPage: 4\n", "-")]);
}
