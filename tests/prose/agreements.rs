//! Who agrees, when, for how long and under which law.

use crate::check;

const PARTIES: &str = "parties: {type: list, items: string}";

#[test]
fn parties() {
    let opening =
        |parties: &str| format!("This Agreement is made by and between {parties}. They agree as follows.");
    let rows = [
        (
            "Oakline Tools, Inc., a Delaware corporation (\"Oakline\"), and Ada M. Quill (\"Employee\")",
            "[Oakline Tools, Inc., Ada M. Quill]",
        ),
        ("Blue Fern Studio and R. T. Marsh Enterprises", "[Blue Fern Studio, R. T. Marsh Enterprises]"),
        (
            "Quill, Marsh & Co. (\"QM\") and Wren and Company (\"Wren\")",
            "[Quill, Marsh & Co., Wren and Company]",
        ),
        (
            "The Harbour Bank of Dover, with offices at 4 Quay Street, Dover, Ohio (the \"Bank\"), and Dr. Ines van Loon, an individual",
            "[The Harbour Bank of Dover, Ines van Loon]",
        ),
        (
            "(i) Tern B.V., a company organized under the laws of Trinidad and Tobago (\"Tern\"), (ii) Auk GmbH (\"Auk\"), and (iii) Skua S.A. (\"Skua\")",
            "[Tern B.V., Auk GmbH, Skua S.A.]",
        ),
        (
            "Oakline LLC, a subsidiary of Beech Corp. (\"Oakline\"), and Pike Ltd. d/b/a Pike Foods Inc. (\"Pike\")",
            "[Oakline LLC, Pike Ltd.]",
        ),
        ("Oakline LLC and its Affiliates (the \"Company\") and ________ (\"Employee\")", "[Oakline LLC]"),
    ];
    rows.iter().for_each(|(parties, want)| check(&[(PARTIES, &opening(parties), want)]));
    check(&[
        (PARTIES, "We met between Christmas and New Year and talked about the garden.", "-"),
        (
            PARTIES,
            "Dieser Vertrag wird zwischen der Tannwerk GmbH und Frau Ida Brandt geschlossen.",
            "[Tannwerk GmbH, Ida Brandt]",
        ),
        (
            PARTIES,
            "Le présent contrat est conclu entre la société Brume SARL et Madame Léa Fabre.",
            "[Brume SARL, Léa Fabre]",
        ),
        (
            PARTIES,
            "Este contrato se celebra entre Olmo Verde S.L. y Doña Inés Roca.",
            "[Olmo Verde S.L., Inés Roca]",
        ),
        (
            PARTIES,
            "Il presente contratto è stipulato tra Faggio S.r.l. e Marta Neri.",
            "[Faggio S.r.l., Marta Neri]",
        ),
        (
            PARTIES,
            "Deze overeenkomst is gesloten tussen Wilg B.V. en Joris van Dam.",
            "[Wilg B.V., Joris van Dam]",
        ),
        (PARTIES, "Este contrato é celebrado entre Sobreiro Lda. e Rui Matos.", "[Sobreiro Lda., Rui Matos]"),
    ]);
}

#[test]
fn effective_date() {
    let field = "effective_date: date";
    check(&[
        (
            field,
            "This Agreement is made this 6th day of May, 2021 between Tern Ltd and Auk Ltd. It replaces the Supply Agreement dated June 1, 2019.",
            "2021-05-06",
        ),
        (field, "This Agreement is dated May 6, 2021 and is effective as of July 1, 2021.", "2021-07-01"),
        (
            field,
            "This Agreement is made on May 6, 2021 between Tern Ltd and Auk Ltd. Her resignation is effective June 30, 2021.",
            "2021-05-06",
        ),
        (
            field,
            "This Agreement is made as of ________, 2021 between Tern Ltd and Auk Ltd. They signed a Supply Agreement effective as of June 1, 2019 and changed it on May 2, 2020.",
            "-",
        ),
        (
            field,
            "This Agreement is between Tern Ltd and Auk Ltd. Each shall keep the secrets that it learned since May 2, 2020.\n\nIN WITNESS WHEREOF, the parties have executed this Agreement on March 9, 2022.",
            "2022-03-09",
        ),
        (field, "Dieser Vertrag vom 3. Mai 2024 tritt am 1. Juni 2024 in Kraft.", "2024-06-01"),
        (field, "Le présent contrat, signé le 3 mai 2024, prend effet le 1 juin 2024.", "2024-06-01"),
    ]);
}

#[test]
fn governing_law() {
    let field = "jurisdiction: string";
    check(&[
        (field, "This Agreement shall be governed by the laws of the State of New York.", "New York"),
        (
            field,
            "THIS AGREEMENT IS GOVERNED BY THE INTERNAL LAWS OF THE COMMONWEALTH OF VIRGINIA.",
            "Virginia",
        ),
        (
            field,
            "Oregon law governs this Agreement, and the courts of Idaho shall hear any dispute.",
            "Oregon",
        ),
        (field, "This Agreement is governed by the laws of the United States and the State of Utah.", "Utah"),
        (field, "This contract is governed by the law of England and Wales.", "England and Wales"),
        (field, "This Agreement is governed by the laws of the Republic of Palau.", "Palau"),
        (field, "Tern is organized under the laws of Nevada and is subject to this Agreement.", "-"),
        (field, "Any dispute shall be heard by the courts of Idaho and by no other.", "-"),
        (field, "Dieser Vertrag unterliegt deutschem Recht.", "Germany"),
        (field, "Le présent contrat est régi par le droit français.", "France"),
        (field, "Este contrato se rige por la ley española.", "Spain"),
        (field, "Il presente contratto è regolato dalla legge italiana.", "Italy"),
        (field, "Op deze overeenkomst is Nederlands recht van toepassing.", "Netherlands"),
        (field, "Este contrato é regido pela lei portuguesa.", "Portugal"),
    ]);
}

#[test]
fn term() {
    let field = "term: duration";
    check(&[
        (
            field,
            "This Agreement shall remain in effect for three (3) years, unless ended on 30 days' notice.",
            "P3Y",
        ),
        (
            field,
            "The term of this Agreement is eighteen months. It renews for successive periods of one year.",
            "P1Y6M",
        ),
        (field, "This Agreement expires on the second anniversary of the Effective Date.", "P2Y"),
        (
            field,
            "This Agreement ends one year from the date hereof. The obligations under this Agreement shall survive for five years.",
            "P1Y",
        ),
        (
            field,
            "Your obligations under this letter agreement shall expire two years from the date hereof.",
            "P2Y",
        ),
        ("term_months: integer", "This Lease shall continue for two years, with 3 inspections.", "24"),
        (
            field,
            "Either party may terminate this Agreement on thirty days' notice, or in 5 days for cause.",
            "-",
        ),
        (
            field,
            "During the term of this Agreement and for two years after, she shall not compete, nor hire for one year.",
            "-",
        ),
        (
            field,
            "This Agreement shall expire two years after she leaves the board, or 3 months after a sale.",
            "-",
        ),
        (
            field,
            "Dieser Vertrag hat eine Laufzeit von 24 Monaten. Die Kündigungsfrist beträgt drei Monate.",
            "P2Y",
        ),
        (
            field,
            "Le présent contrat est conclu pour une durée de trois ans, avec un préavis de six mois.",
            "P3Y",
        ),
    ]);
}
