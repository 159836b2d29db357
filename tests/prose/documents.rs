//! Whole documents, as written and wrapped at several widths.

use crate::{found, support};

/// Rows of a field's name, its type, and its value or `-`.
type Fields = [(&'static str, &'static str, &'static str)];

const LIST: &str = "{type: list, items: string}";

fn wrapped(text: &str, width: usize) -> String {
    let mut out = String::new();
    for line in text.lines() {
        let mut column = 0;
        for word in line.split(' ') {
            if column > 0 {
                let is_full = column + 1 + word.len() > width;
                out.push(if is_full { '\n' } else { ' ' });
                column = if is_full { 0 } else { column + 1 };
            }
            out.push_str(word);
            column += word.len();
        }
        out.push('\n');
    }
    out
}

#[track_caller]
fn check(text: &str, fields: &Fields) {
    let declared: Vec<String> = fields.iter().map(|(name, kind, _)| format!("{name}: {kind}")).collect();
    let extractor = support::extractor(&format!("fields: {{{}}}", declared.join(", ")));
    let mut failures = Vec::new();
    for width in [1000, 100, 80, 72, 65, 60, 50] {
        let artifact = extractor.extract(wrapped(text, width).as_bytes());
        for (name, _, want) in fields {
            let got = found(&artifact, name);
            if got != *want {
                failures.push(format!("at width {width}, {name}: want {want}, got {got}"));
            }
        }
    }
    assert!(failures.is_empty(), "\n{}", failures.join("\n"));
}

#[test]
fn lease() {
    check(
        include_str!("documents/lease.txt"),
        &[
            ("landlord", "string", "Ada Quill"),
            ("tenant", "string", "Tomas Reyes"),
            ("parties", LIST, "[Ada Quill, Tomas Reyes]"),
            ("premises", "string", "18 Larch Lane, Eugene, Oregon"),
            ("agreement_date", "date", "2026-02-12"),
            ("start_date", "date", "2026-03-01"),
            ("end_date", "date", "2027-02-28"),
            ("term", "duration", "P1Y"),
            ("monthly_rent", "decimal", "1850"),
            ("late_fee", "decimal", "75"),
            ("security_deposit", "decimal", "2400"),
            ("notice_period", "duration", "P60D"),
            ("governing_law", "string", "Oregon"),
            ("pet_deposit", "decimal", "-"),
            ("parking_fee", "decimal", "-"),
            ("guarantor", "string", "-"),
            ("renewal_date", "date", "-"),
        ],
    );
}

#[test]
fn offer_of_employment() {
    check(
        include_str!("documents/offer.txt"),
        &[
            ("position", "string", "Senior Test Engineer"),
            ("start_date", "date", "2026-02-02"),
            ("manager", "string", "Dana Ruiz"),
            ("annual_salary", "decimal", "118000"),
            ("signing_bonus", "decimal", "7500"),
            ("vacation_days", "integer", "22"),
            ("probation_period", "duration", "P3M"),
            ("reply_date", "date", "2026-01-20"),
            ("end_date", "date", "-"),
            ("monthly_salary", "decimal", "-"),
            ("notice_period", "duration", "-"),
            ("term", "duration", "-"),
        ],
    );
}

#[test]
fn services_agreement() {
    check(
        include_str!("documents/services.txt"),
        &[
            ("parties", LIST, "[FERNHILL DATA LIMITED, MARLOW & SONS LTD]"),
            ("supplier", "string", "FERNHILL DATA LIMITED"),
            ("customer", "string", "MARLOW & SONS LTD"),
            ("effective_date", "date", "2026-04-14"),
            ("term", "duration", "P2Y"),
            ("notice_days", "integer", "90"),
            ("monthly_fee", "money", "3200 GBP"),
            ("setup_fee", "money", "950 GBP"),
            ("hourly_rate", "money", "85 GBP"),
            ("jurisdiction", "string", "England and Wales"),
            ("cancellation_fee", "money", "-"),
        ],
    );
}

#[test]
fn one_sided_undertaking() {
    check(
        include_str!("documents/undertaking.txt"),
        &[
            ("parties", LIST, "[Brightwater Optics, Inc., Owen T. Baptiste]"),
            ("effective_date", "date", "2026-05-06"),
            ("jurisdiction", "string", "Utah"),
            ("term", "duration", "-"),
        ],
    );
}

#[test]
fn letter_agreement() {
    check(
        include_str!("documents/letter.txt"),
        &[
            ("parties", LIST, "[Millrace Foods Corporation, Kestrel Partners, L.P.]"),
            ("effective_date", "date", "2025-09-05"),
            ("jurisdiction", "string", "Delaware"),
            ("term", "duration", "P1Y6M"),
        ],
    );
}

#[test]
fn german_lease() {
    check(
        include_str!("documents/mietvertrag.txt"),
        &[
            ("parties", LIST, "[Jonas Falk, Ida Brandt]"),
            ("landlord", "string", "Jonas Falk"),
            ("tenant", "string", "Ida Brandt"),
            ("start_date", "date", "2026-04-01"),
            ("notice_period", "duration", "P3M"),
            ("monthly_rent", "money", "780.00 EUR"),
            ("deposit", "money", "1560.00 EUR"),
            ("end_date", "date", "-"),
        ],
    );
}

#[test]
fn consulting_agreement() {
    check(
        include_str!("documents/consulting.txt"),
        &[
            ("parties", LIST, "[NORTHGATE BIO, INC., Priya N. Raman]"),
            ("consultant", "string", "Priya N. Raman"),
            ("effective_date", "date", "2024-10-01"),
            ("term", "duration", "P9M"),
            ("hourly_rate", "decimal", "250"),
            ("interest_rate", "decimal", "1.5"),
            ("governing_law", "string", "Massachusetts"),
            ("end_date", "date", "-"),
        ],
    );
}

#[test]
fn loan_agreement() {
    check(
        include_str!("documents/loan.txt"),
        &[
            ("parties", LIST, "[Pine Ridge Credit Union, Samuel O'Neil-Barr]"),
            ("borrower", "string", "Samuel O'Neil-Barr"),
            ("principal", "decimal", "12000.00"),
            ("interest_rate", "decimal", "6.25"),
            ("installments", "integer", "36"),
            ("maturity_date", "date", "2026-08-09"),
            ("jurisdiction", "string", "Ontario"),
            ("late_fee", "decimal", "-"),
        ],
    );
}

#[test]
fn letter_from_an_insurer() {
    check(
        include_str!("documents/claim.txt"),
        &[
            ("policy_number", "string", "HP-448812"),
            ("settlement_amount", "money", "4310.50 GBP"),
            ("payment_date", "date", "2026-03-20"),
            ("renewal_date", "date", "2026-07-01"),
            ("annual_premium", "money", "612 GBP"),
            ("surveyor", "string", "Helen Pratt"),
            ("visit_date", "date", "2026-03-12"),
            ("claim_number", "string", "-"),
        ],
    );
}

#[test]
fn spanish_lease() {
    check(
        include_str!("documents/arrendamiento.txt"),
        &[
            ("parties", LIST, "[Álvaro Ruiz Peña, Marta Gil Soto]"),
            ("landlord", "string", "Álvaro Ruiz Peña"),
            ("tenant", "string", "Marta Gil Soto"),
            ("term", "duration", "P1Y"),
            ("monthly_rent", "money", "750 EUR"),
            ("pet_fee", "money", "-"),
        ],
    );
}

#[test]
fn mail() {
    check(
        include_str!("documents/mail.eml"),
        &[
            ("delivery_date", "date", "2026-03-04"),
            ("deposit", "money", "200 GBP"),
            ("balance", "money", "1140 GBP"),
            ("installation_date", "date", "-"),
        ],
    );
}

#[test]
fn evidence_spans_a_wrapped_value() {
    let text = "Größe aside, this Agreement is made and entered into as of March\n   3, 2020 between Tern Ltd and Auk Ltd.";
    let artifact = support::extract("fields: {effective_date: date}", text);
    let evidence = support::evidence(&artifact, "effective_date");
    assert_eq!(&text[evidence.start.unwrap() as usize..evidence.end.unwrap() as usize], "March\n   3, 2020");
}
