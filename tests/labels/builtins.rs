//! The built-in `invoice` and `receipt` contracts.

use fieldwright::{Contract, Extractor, Status};

use crate::support::shown;

#[track_caller]
fn check(name: &str, text: &str, wanted: &[(&str, &str)]) {
    let artifact = Extractor::new(Contract::builtin(name).unwrap()).unwrap().extract(text.as_bytes());
    for (path, want) in wanted {
        assert_eq!(shown(&artifact, path), *want, "{path}");
    }
    assert_eq!(artifact.status, Status::Success);
}

#[test]
fn invoice() {
    let text = "\
Atelier Verlaine SARL                         FACTURE N° F-2026-041
14 rue des Tanneurs                           Date : 12/03/2026
69002 Lyon                                    Échéance : 11/04/2026

Facturé à
Maison Odile SAS
3 quai Perrache
69002 Lyon

Désignation                 Qté     Prix unitaire     Montant HT
Cadre en chêne                2           45,00 €        90,00 €
Passe-partout                 4            7,50 €        30,00 €

                                    Total HT            120,00 €
                                    TVA 20 %             24,00 €
                                    Total TTC           144,00 €

IBAN FR14 2004 1010 0505 0001 3M02 606 - N° TVA FR40303265045
";
    check(
        "invoice",
        text,
        &[
            ("invoice_number", "F-2026-041"),
            ("issue_date", "2026-03-12"),
            ("due_date", "2026-04-11"),
            ("seller_name", "Atelier Verlaine SARL"),
            ("seller_vat_id", "FR40303265045"),
            ("buyer_name", "Maison Odile SAS"),
            ("iban", "FR1420041010050500013M02606"),
            ("currency", "EUR"),
            ("net_total", "120.00"),
            ("tax_total", "24.00"),
            ("total", "144.00"),
            ("line_items[1].description", "Passe-partout"),
            ("line_items[1].unit_price", "7.50"),
            ("purchase_order", "(not_found)"),
        ],
    );
}

#[test]
fn receipt() {
    let text = "\
      BLUE HERON MARKET
        410 Alder St
     Portland, OR 97204
       (503) 555-0142
03/04/2026 14:02   Receipt # 88213
OAT MILK                 $4.50
APPLES                   $3.25
SUBTOTAL                 $7.75
TAX                      $0.62
TOTAL                    $8.37
CASH                    $10.00
CHANGE                   $1.63
";
    check(
        "receipt",
        text,
        &[
            ("merchant", "BLUE HERON MARKET"),
            ("address", "410 Alder St, Portland, OR 97204"),
            ("date", "2026-03-04"),
            ("receipt_number", "88213"),
            ("currency", "USD"),
            ("tax", "0.62"),
            ("total", "8.37"),
        ],
    );
}
