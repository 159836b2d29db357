//! A credit note's number and date are its own, and not those of the invoice that it corrects.

use crate::{check, check_each};

#[test]
fn the_corrected_invoice_gives_neither_number_nor_date() {
    for (text, number, date) in [
        (
            "FACTURA RECTIFICATIVA\nNúmero: R-2026-007\nFecha: 25/03/2026\nFactura rectificada: F-2026-051\n",
            "R-2026-007",
            "2026-03-25",
        ),
        (
            "Nota di credito n. 12/2026 del 25/03/2026\nRif. fattura n. 88/2026 del 22/02/2026\nImponibile  500,00\nTotale  610,00\n",
            "12/2026",
            "2026-03-25",
        ),
        (
            "CREDIT NOTE\nCredit note no: CN-42\nDate: 17 March 2026\nInvoice no: INV-9001\nInvoice date: 3 February 2026\n",
            "CN-42",
            "2026-03-17",
        ),
        (
            "CREDIT NOTE\nCredit note no   CN-42\nInvoice no   INV-9001\nInvoice date   3 February 2026\n",
            "CN-42",
            "-",
        ),
        ("CREDIT NOTE\nDate: 17 March 2026\nAgainst invoice no: INV-9001\nTotal: 5.00\n", "-", "2026-03-17"),
        ("CREDIT NOTE\nInvoice no: CN-42\nInvoice date: 17 March 2026\nTotal: 5.00\n", "CN-42", "2026-03-17"),
        (
            "INVOICE\nInvoice no: INV-7\nInvoice date: 17 March 2026\nCredit note no: CN-42\n",
            "INV-7",
            "2026-03-17",
        ),
    ] {
        check(
            "invoice_number: string, issue_date: date",
            text,
            &[("invoice_number", number), ("issue_date", date)],
        );
    }
}

#[test]
fn amounts_keep_their_printed_sign() {
    check_each(
        "total: decimal",
        &[
            ("CREDIT NOTE\nSubtotal: £80.00\nVAT 20%: £16.00\nTotal credit: £96.00\n", "96.00"),
            (
                "Gutschrift\nNettobetrag   -200,00 €\nMwSt. 19 %   -38,00 €\nGesamtbetrag   -238,00 €\n",
                "-238.00",
            ),
        ],
    );
}
