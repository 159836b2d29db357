//! Fields that the vocabulary has never heard of.

use crate::check;

#[test]
fn amounts() {
    check(&[
        ("monthly_rent: decimal", "Tenant shall pay a monthly rent of $1,850 to the agent.", "1850"),
        ("monthly_rent: decimal", "The rent is $900 per month, and the deposit is $1,800.", "900"),
        ("monthly_rent: decimal", "Tenant shall pay $1,200 per month as rent for the flat.", "1200"),
        ("monthly_rent: decimal", "3. Rent. Tenant shall pay $1,850 per month by bank transfer.", "1850"),
        ("deposit: decimal", "The rent is $900 per month, and the deposit is $1,800.", "1800"),
        ("deposit: decimal", "We received your $500 deposit with thanks and paid $40 in fees.", "500"),
        ("deposit: decimal", "The deposit for the garden flat shall be $750, and keys cost $20.", "750"),
        ("deposit: decimal", "Tenant shall lodge $2,000 (the \"Deposit\") and pay $90 for keys.", "2000"),
        ("late_fee: decimal", "If rent of $900 is not paid on time, a late charge of $45 applies.", "45"),
        (
            "annual_salary: decimal",
            "Your base salary will be $96,000 per year, with a bonus of $5,000.",
            "96000",
        ),
        (
            "salary: decimal, bonus: decimal",
            "She keeps her salary ($84,000) and is owed $300 for travel.",
            "84000",
        ),
        ("bonus_percent: decimal", "You are eligible for a bonus of 10% and shares worth $9,000.", "10"),
        ("bedrooms: integer", "The flat at number 12 has 3 bedrooms and 2 bathrooms in all.", "3"),
    ]);
}

#[test]
fn amounts_that_are_something_else() {
    // Each text has a second amount, so that neither is the only one of a short text.
    check(&[
        ("monthly_rent: decimal", "The rent is $22,200 per year, and keys cost $20 to replace.", "-"),
        ("rent: decimal", "The rent will increase by $50 in May, and the garage costs $80.", "-"),
        ("rent: decimal", "When rent is late, Tenant pays a fee of $50 and interest of $4.", "-"),
        ("pet_fee: decimal", "No pets are allowed and a cleaning fee of $100 or $150 applies.", "-"),
        ("pet_deposit: decimal", "Tenant shall pay a security deposit of $900 and rent of $800.", "-"),
        ("deposit: decimal", "The deposit is returned within 30 days, as set out in section 12.", "-"),
        ("deposit: decimal", "The deposit is $500 in one place. Elsewhere we say the deposit is $700.", "-"),
    ]);
}

#[test]
fn dates() {
    check(&[
        (
            "delivery_date: date",
            "Thanks for your call of 2 March 2026. We will deliver on 4 March 2026.",
            "2026-03-04",
        ),
        (
            "delivery_date: date",
            "We will deliver the shelves to your shop on 4 March 2026 and bill on 9 March 2026.",
            "2026-03-04",
        ),
        ("delivery_date: date", "We cannot deliver on 4 March 2026, as we close from 2 March 2026.", "-"),
        (
            "inspection_date: date",
            "The inspection is scheduled for 9 June 2026, not 2 June 2026.",
            "2026-06-09",
        ),
        (
            "closing_date: date",
            "Signed on 2 May 2020, the sale completes on June 3, 2020 (the \"Closing Date\").",
            "2020-06-03",
        ),
        ("order_date: date", "We will ship your order on 4 March 2026 and call on 5 March 2026.", "-"),
        ("lease_start: date", "The lease runs from 1 May 2026 to 30 April 2027.", "2026-05-01"),
        ("lease_end: date", "The lease runs from 1 May 2026 to 30 April 2027.", "2027-04-30"),
        (
            "end_date: date, start_date: date",
            "The term begins on 1 May 2026 and expires on 30 April 2027.",
            "2027-04-30",
        ),
        ("lease_end: date", "The boiler warranty ends on 3 May 2028, as we wrote on 1 May 2026.", "-"),
    ]);
}

#[test]
fn lengths_of_time() {
    check(&[
        (
            "notice_period: duration",
            "After one year either party may leave by giving sixty (60) days' written notice.",
            "P60D",
        ),
        ("notice_period: duration", "The notice period is two months, and the trial lasts one week.", "P2M"),
        (
            "notice_period: duration",
            "Landlord shall repair it within 14 days of receiving notice, or in 2 days in winter.",
            "-",
        ),
        (
            "notice_period: duration",
            "It must mend the fault within ten days of such notice, or in 2 days in winter.",
            "-",
        ),
        ("probation_months: integer", "There is a probationary period of six months with 2 reviews.", "6"),
        ("vacation_days: integer", "You will receive 25 days of paid vacation and 10 sick days.", "25"),
    ]);
}

#[test]
fn names_and_codes() {
    let lease = "This lease is made between Ada Quill (\"Landlord\") and Mr. Tom de Wit, of 4 Elm Row, Leeds (the \"Tenant\").";
    check(&[
        ("landlord: string", lease, "Ada Quill"),
        ("tenant_name: string", lease, "Tom de Wit"),
        ("guarantor: string", lease, "-"),
        ("tenant: string", "This lease is made between Ada Quill and Tom Reyes (\"Tenant\").", "Tom Reyes"),
        (
            "tenant: string",
            "This lease is made between Oakline LLC, an Ohio company, and ______ (\"Tenant\").",
            "-",
        ),
        (
            "recipient: string",
            "The party that gets the \"Review Material\" keeps Review Material (the \"Recipient\").",
            "-",
        ),
        ("manager: string", "Your manager will be Dana Ruiz, who joined us from Oakline Ltd.", "Dana Ruiz"),
        (
            "guarantor: string",
            "The loan is backed by Wren Holdings LLC, as guarantor of all sums.",
            "Wren Holdings LLC",
        ),
        (
            "premises: string",
            "Landlord lets the house at 18 Larch Lane, Dover (the \"Premises\") to Tenant.",
            "18 Larch Lane, Dover",
        ),
        (
            "claim_number: string",
            "We have looked into it, and your claim number is CL-20931 from now on.",
            "CL-20931",
        ),
        ("landlord: string", "Any notice to the Landlord is Void unless it is in writing.", "-"),
    ]);
}

#[test]
fn other_languages() {
    check(&[
        (
            "deposit: decimal",
            "Die Miete beträgt 850 EUR. Die Kaution beträgt 2.550 EUR und ist sofort fällig.",
            "2550",
        ),
        ("monthly_rent: decimal", "Le loyer mensuel est fixé à 720 EUR et les charges à 60 EUR.", "720"),
        ("fianza: decimal", "La renta es de 700 EUR y se entrega una fianza de 1.400 EUR.", "1400"),
        ("preavviso: duration", "Dopo un anno si può recedere con un preavviso di tre mesi.", "P3M"),
        ("huurprijs: decimal", "De huurprijs bedraagt 950 EUR en de borg bedraagt 1.900 EUR.", "950"),
        ("caucao: decimal", "A renda é de 600 EUR e o inquilino paga uma caução de 1.200 EUR.", "1200"),
        (
            "delivery_date: date",
            "Danke für Ihren Anruf am 2. März 2026. Wir liefern am 4. März 2026 an Ihr Lager.",
            "2026-03-04",
        ),
    ]);
}

#[test]
fn a_contract_adds_words() {
    let contract = "vocabulary: {lists: {word_families: [excess deductible], regions: [Iceland|Icelandic]}}\n\
        fields: {deductible: decimal, jurisdiction: string}";
    let text = "We pay $900 after an excess of $250. This contract is governed by Icelandic law.";
    let artifact = crate::support::extract(contract, text);
    assert_eq!(crate::found(&artifact, "deductible"), "250");
    assert_eq!(crate::found(&artifact, "jurisdiction"), "Iceland");
}

#[test]
fn another_documents_date_and_a_price_are_not_taken() {
    check(&[
        (
            "report_date: date",
            "We relied on a database report dated 4 March 2026 and saw the site on 9 March 2026.",
            "-",
        ),
        ("rooms: integer", "We have rooms from EUR 68 and a garage that costs EUR 9 a night.", "-"),
    ]);
}

#[test]
fn a_term_in_quotes_means_its_value() {
    let text = "In this lease these words apply. (b) “Expiration Date” means June 30, 2029, unless it is ended sooner.";
    check(&[("expiration_date: date", text, "2029-06-30")]);
}
