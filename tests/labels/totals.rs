//! Arithmetic picks between amounts.

use crate::{check, check_each};

#[test]
fn the_total_is_where_the_sums_lead() {
    check_each(
        "total: decimal",
        &[
            ("Total   20.00\nGST 6%   1.20\nTotal   21.20\nThank you\n", "21.20"),
            ("Total   33.92\nRounding   -0.02\nTotal   33.90\nThank you\n", "33.90"),
            ("Total   52.08\nRounding   52.10\nCash   60.00\nChange   7.90\n", "52.10"),
            ("Subtotal   179.00\nGST   10.74\nRounding   0.01\nNet total   189.75\n", "189.75"),
            ("Total   74.60\nCorkage   7.40\nCover   3.00\nTotal   85.00\n", "85.00"),
            ("Total   14.00\nTotal   9.50\nCash   20.00\nChange   10.50\n", "9.50"),
            ("Subtotal   100.00\nVAT   20.00\nTotal   120.00\nPaid   50.00\nBalance due   70.00\n", "120.00"),
            ("Summe   80,00\nMwSt 19 %   15,20\nSumme   95,20\nDanke\n", "95.20"),
            ("T0TAI   12.40\nCash   20.00\nChange   7.60\nThank you\n", "12.40"),
        ],
    );
}

#[test]
fn a_column_header_is_no_total() {
    check(
        "total: decimal",
        "Item      Qty    Price    Total\nWasher      2     0.50     1.00\nBolt        1     0.80     0.80\nThank you\n",
        &[("total", "-")],
    );
}

#[test]
fn a_row_of_totals_is_read_by_its_column_headers() {
    let text = "\
Month      Loads    Gross amount    Net amount    Fuel levy
May           19       11,840.00     10,064.00        40.00
June          21       12,540.00     10,659.00        45.00
Totals        40       24,380.00     20,723.00        85.00
";
    check(
        "gross_amount: decimal, net_amount: decimal, fuel_levy: decimal",
        text,
        &[("gross_amount", "24380.00"), ("net_amount", "20723.00"), ("fuel_levy", "85.00")],
    );
}

#[test]
fn tax_at_several_rates_is_added_only_if_the_total_confirms_it() {
    check_each(
        "tax_total: decimal",
        &[
            ("Net total   473.00\nVAT 7%   19.25\nVAT 19%   37.62\nTotal   529.87\n", "56.87"),
            ("Net total   473.00\nVAT 7%   19.25\nVAT 19%   37.62\nTotal   540.00\n", "(conflict)"),
            ("Netto   100,00 €\nzzgl. 19 % MwSt. aus 100,00 €   19,00 €\nGesamtbetrag   119,00 €\n", "19.00"),
            ("VAT number: GB123456782\nTotal incl. VAT   12.00\n", "-"),
        ],
    );
}

#[test]
fn two_invoices_in_one_file_are_never_mixed() {
    let text = "\
Invoice number: A-1\nInvoice date: 2026-01-05\nSubtotal: 10.00 EUR\nVAT: 2.00 EUR\nTotal: 12.00 EUR\n\u{c}\
Invoice number: A-2\nInvoice date: 2026-02-05\nDue date: 2026-03-05\nTotal: 30.00 EUR\n";
    check(
        "invoice_number: string, issue_date: date, due_date: date, total: decimal, currency: string",
        text,
        &[
            ("invoice_number", "(conflict)"),
            ("issue_date", "(conflict)"),
            ("total", "(conflict)"),
            ("due_date", "-"),
        ],
    );
}

#[test]
fn the_currency_is_the_totals() {
    check_each(
        "currency: string",
        &[
            ("Fee   £3.00\nLamp   £9.00\nTotal   £12.00\nFor information: 14.10 EUR\n", "GBP"),
            ("All amounts in CHF\nLamp   9.00\nTotal   9.00\nThank you\n", "CHF"),
            ("Lamp   $9.00\nTotal   $9.00\n", "-"),
        ],
    );
}

#[test]
fn a_tax_that_is_named_in_passing() {
    let text = "Invoice 4471\nHedge cutting   120.00\nTotal £120.00 (includes £20.00 VAT)\n";
    check("tax_amount: decimal, total: decimal", text, &[("tax_amount", "20.00"), ("total", "120.00")]);
}

#[test]
fn the_tax_in_another_amount_is_not_the_bills() {
    for remark in [
        "Delivery £6.00 (includes £1.00 VAT)",
        "Your last bill was £84.00, including £4.00 VAT.",
        "The total includes £20.00 VAT exempt services.",
    ] {
        let text =
            format!("Northgas Ltd\nInvoice no: 2041\nInvoice date: 14 March 2026\nTotal £60.00\n{remark}\n");
        check("tax_amount: decimal, total: decimal", &text, &[("tax_amount", "-")]);
    }
}

#[test]
fn the_description_picks_the_total_in_the_other_currency() {
    let text = "Royalty advice\n\nRoyalties earned           GBP 425.00\nTotal                      GBP 425.00\n\
        Rate                           1.7200\nTotal paid to your bank    CAD 731.00\n";
    let fields = "total: {type: decimal, description: What was paid to the bank}, currency: string";
    check(fields, text, &[("total", "731.00"), ("currency", "CAD")]);
}

#[test]
fn two_taxes_add_up() {
    let text =
        "Chez Lucie\nSubtotal      80.00\nGST 5%         4.00\nQST 9.975%     7.98\nTotal         91.98\n";
    check_each("tax_total: decimal", &[(text, "11.98")]);
}

#[test]
fn the_currency_is_that_of_the_amount_booked() {
    let text = "Gutschrift\nHonorar      60,00 USD\nGebühr       -9,00 USD\nGesamt       51,00 USD\nGesamtbetrag zu Ihren Gunsten   48,00 EUR\n";
    let page = "<h1>Nordvik AS</h1><p>Share capital NOK 100,000</p><table><tr><td>Jacket<td>90.00<tr><td>Total<td>EUR 90.00</table>";
    for input in [text, page] {
        check("total: decimal, currency: string", input, &[("currency", "EUR")]);
    }
}

#[test]
fn the_base_of_a_tax_is_told_in_capitals_too() {
    let bill = |tax: &str| format!("Subtotal $250.00\n{tax}\nTotal $270.00\n");
    for tax in ["Sales Tax On $250.00: $20.00", "SALES TAX ON $250.00  $20.00", "HST ON $20.00"] {
        check("tax: decimal", &bill(tax), &[("tax", "20.00")]);
    }
}

#[test]
fn the_amounts_round_the_cash_are_the_total_and_the_change_if_they_add_up() {
    check_each(
        "total: decimal",
        &[
            ("Nails  38.10\nTL  38.10\nCASH  40.00\nCG  1.90\n", "38.10"),
            ("Nails  2.50\nCASH  40.00\n", "40.00"),
        ],
    );
}

#[test]
fn a_gross_amount_is_not_the_amount_after_fees() {
    check_each(
        "amount: {type: decimal, description: Paid out after fees}",
        &[
            ("Gross amount  40.00\nPlatform fee  6.00\nNet amount  34.00\n", "34.00"),
            ("Gross amount  40.00\nPlatform fee  15%\nRemitted  34.00\n", "-"),
            ("Gross amount  40.00\n", "40.00"),
        ],
    );
    let text = "Gross amount  40.00 USD\nFee  6.00 USD\nRemitted  31.20 CHF\n";
    check(
        "currency: string, total: {type: decimal, description: Booked after fees}",
        text,
        &[("currency", "-")],
    );
}

#[test]
fn a_gross_amount_is_not_the_smaller_total_under_it() {
    check(
        "gross_amount: decimal",
        "Subtotal (gross)  1,172.00\nRebate  15%\nTotal  996.20\n",
        &[("gross_amount", "-")],
    );
}

#[test]
fn a_total_in_unknown_words_is_what_the_first_large_amount_comes_to() {
    check("total: decimal", "Cut  20.00\nTrim  8.00\nCut and trim  28.00\n", &[("total", "-")]);
    check_each(
        "total: {type: decimal, description: Booked after fees}",
        &[
            ("Arvo  500.00\nKulu  4.90\nMaksettava  504.90\n", "504.90"),
            ("Arvo  500.00\nKulu  4.90\nMaksettava  604.90\n", "-"),
            ("Arvo  500.00\nOsuus  100.00\nLoput  400.00\nMaksettava  500.00\n", "-"),
        ],
    );
}

#[test]
fn an_item_is_no_balance_brought_forward() {
    let text = "Programme       Spots   Rate     Cost\nNoon news       3       100.00   300.00\n\
                Midday Report   2       100.00   200.00\nTotal                            500.00\n";
    check("total: decimal", text, &[("total", "500.00")]);
}

#[test]
fn a_net_amount_that_was_paid_is_the_total() {
    let text = "GROSS AMOUNT  40.45\nLESS DISCOUNT  (4.05)\nNET AMOUNT  36.40\nCASH  40.00\nCHANGE  3.60\n";
    check("total: decimal", text, &[("total", "36.40")]);
}
