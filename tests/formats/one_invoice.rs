//! One invoice gives the same data in every format, however it was saved.

use std::sync::LazyLock;

use base64::Engine;
use base64::engine::general_purpose::{STANDARD, URL_SAFE_NO_PAD};
use fieldwright::{Artifact, Extractor, Options, Status};

use crate::files::{fixture, fixture_text, utf16, windows_1252};
use crate::support::{self, evidence, shown};

const TEXT_FILES: [&str; 9] = [
    "invoice.txt",
    "invoice.md",
    "invoice.html",
    "invoice.json",
    "invoice.yaml",
    "invoice.xml",
    "invoice-ubl.xml",
    "invoice.csv",
    "invoice.tsv",
];
const OTHER_FILES: [&str; 8] = [
    "invoice.xlsx",
    "invoice.docx",
    "invoice.eml",
    "invoice.pdf",
    "invoice-rotated.pdf",
    "invoice-form.pdf",
    "invoice-empty-password.pdf",
    "invoice-factur-x.pdf",
];

const VALUES: [(&str, &str); 19] = [
    ("invoice_number", "HB-20417"),
    ("invoice_date", "2026-03-14"),
    ("seller", "Hollin & Brücke Ltd"),
    ("currency", "EUR"),
    ("line_items[0].description", "Oak shelf, oiled"),
    ("line_items[0].quantity", "4"),
    ("line_items[0].unit_price", "310.00"),
    ("line_items[0].amount", "1240.00"),
    ("line_items[1].description", "Brass bracket"),
    ("line_items[1].quantity", "12"),
    ("line_items[1].unit_price", "3.75"),
    ("line_items[1].amount", "45.00"),
    ("line_items[2].description", "Delivery crate"),
    ("line_items[2].quantity", "2"),
    ("line_items[2].unit_price", "19.25"),
    ("line_items[2].amount", "38.50"),
    ("subtotal", "1323.50"),
    ("tax", "264.70"),
    ("total", "1588.20"),
];

fn extract(bytes: &[u8], name: &str) -> Artifact {
    static EXTRACTOR: LazyLock<Extractor> =
        LazyLock::new(|| support::extractor(&fixture_text("contract.yaml")));
    EXTRACTOR.extract_with(bytes, &Options::default().with_source(name))
}

/// How the artifact differs from the invoice.
fn faults(artifact: &Artifact) -> Vec<String> {
    if artifact.status != Status::Success {
        return vec![artifact.to_json()];
    }
    let wrong = VALUES.iter().filter(|(path, want)| support::value(artifact, path).as_deref() != Some(want));
    let extra = support::value(artifact, "line_items[3]").map(|item| format!("a fourth item: {item}"));
    wrong.map(|(path, _)| format!("{path} is {:?}", support::value(artifact, path))).chain(extra).collect()
}

#[track_caller]
fn assert_all(cases: impl IntoIterator<Item = (String, Artifact)>) {
    let failed: Vec<String> = (cases.into_iter())
        .flat_map(|(case, artifact)| {
            faults(&artifact).into_iter().map(move |fault| format!("{case}: {fault}"))
        })
        .collect();
    assert!(failed.is_empty(), "{}", failed.join("\n"));
}

fn every_file() -> impl Iterator<Item = &'static str> {
    TEXT_FILES.into_iter().chain(OTHER_FILES)
}

#[test]
fn every_format_with_any_extension() {
    let names = |file| {
        [file, "download", "a.txt", "a.pdf", "a.csv", "a.yaml", "a.html", "a.md"].map(|name| (file, name))
    };
    assert_all(
        every_file()
            .flat_map(names)
            .map(|(file, name)| (format!("{file} as {name}"), extract(&fixture(file), name))),
    );
}

#[test]
fn every_format_in_base64() {
    for file in every_file() {
        let bare = STANDARD.encode(fixture(file));
        let wrapped =
            String::from_utf8(bare.as_bytes().chunks(76).collect::<Vec<_>>().join(&b"\r\n"[..])).unwrap();
        let forms = [
            format!("data:application/octet-stream;base64,{bare}"),
            bare,
            wrapped,
            URL_SAFE_NO_PAD.encode(fixture(file)),
        ];
        assert_all(forms.map(|text| (format!("{file} as {text:.20}"), extract(text.as_bytes(), "-"))));
    }
}

#[test]
fn as_people_save_text() {
    type Save = fn(&str) -> Vec<u8>;
    let ways: [(&str, Save); 10] = [
        ("BOM", |text| format!("\u{feff}{text}").into()),
        ("UTF-16LE", |text| utf16(&format!("\u{feff}{text}"), u16::to_le_bytes)),
        ("UTF-16BE", |text| utf16(&format!("\u{feff}{text}"), u16::to_be_bytes)),
        ("UTF-16 with no mark", |text| utf16(text, u16::to_le_bytes)),
        ("Windows-1252", windows_1252),
        ("CRLF", |text| text.replace('\n', "\r\n").into()),
        ("CR", |text| text.replace('\n', "\r").into()),
        ("combining accents", |text| text.replace('ü', "u\u{308}").into()),
        ("non-breaking spaces", |text| {
            text.replace(": ", ":\u{a0}")
                .replace("Invoice n", "Invoice\u{a0}n")
                .replace("Unit ", "Unit\u{a0}")
                .into()
        }),
        ("capitals", |text| {
            text.replace("Total:", "TOTAL:")
                .replace("Unit price", "UNIT PRICE")
                .replace("unit_price", "Unit_Price")
                .into()
        }),
    ];
    for file in TEXT_FILES {
        let text = fixture_text(file);
        assert_all(ways.map(|(way, save)| (format!("{file} with {way}"), extract(&save(&text), "download"))));
        for (way, save) in ways {
            let bytes = save(&text);
            let artifact = extract(&bytes, file);
            let place = evidence(&artifact, "total");
            let written = &bytes[place.start.unwrap() as usize..place.end.unwrap() as usize];
            let digits: Vec<u8> = written.iter().copied().filter(|byte| *byte != 0).collect();
            assert_eq!(digits, b"1588.20", "{file} with {way}");
            let line = 1 + text.lines().position(|line| line.contains("1588.20")).unwrap() as u32;
            assert_eq!(place.line, Some(line), "{file} with {way}");
        }
    }
}

#[test]
fn as_spreadsheets_save_csv() {
    let tabs = fixture_text("invoice.tsv");
    let padded: String =
        tabs.lines().map(|line| format!("{line}{}\n", "\t".repeat(4 - line.matches('\t').count()))).collect();
    let cases = [
        ("semicolons and decimal commas", tabs.replace('\t', ";").replace('.', ",")),
        ("a declared delimiter", format!("sep=;\n{}", tabs.replace('\t', ";"))),
        ("a title", format!("Exported from the shop\n\n{}", fixture_text("invoice.csv"))),
        ("a row of units", tabs.replace("Amount\n", "Amount\n\t[pieces]\t€\t€\n")),
        ("a column of remarks", tabs.replace("Amount\n", "Amount\tRemark\n").replace("0\n", "0\tchecked\n")),
        ("in a fence", format!("```csv\n{}```\n", fixture_text("invoice.csv"))),
        ("exponents", tabs.replace("1240.00", "1.24000E+03").replace("264.70", "2.6470E+02")),
        ("empty rows", fixture_text("invoice.csv").replace('\n', "\n,,,\n")),
        ("rows padded to one width", padded.replace('\t', ";")),
        (
            "an empty first column",
            padded.replace('\n', "\n\t").replacen("Invoice", "\tInvoice", 1).replace('\t', ";"),
        ),
        ("all quoted", format!("\"{}\"", tabs.replace('\t', "\",\"").replace('\n', "\"\n\""))),
    ];
    assert_all(cases.map(|(way, text)| (way.to_owned(), extract(text.as_bytes(), "download"))));
}

#[test]
fn as_models_write_data() {
    let answer = |language| {
        format!("Here it is:\n\n```{language}\n{}```\n", fixture_text(&format!("invoice.{language}")))
    };
    assert_all(
        ["json", "yaml"].map(|language| (language.to_owned(), extract(answer(language).as_bytes(), "-"))),
    );
}

#[test]
fn evidence_has_the_form_of_its_format() {
    let total = |file| evidence(&extract(&fixture(file), file), "total").clone();
    assert_eq!(total("invoice.xlsx").cell.as_deref(), Some("Invoice!D12"));
    assert_eq!(total("invoice.docx").cell.as_deref(), Some("paragraph 8"));
    assert_eq!(total("invoice.eml").part.as_deref(), Some("invoice.pdf"));
    assert_eq!(total("invoice-form.pdf").key.as_deref(), Some("total"));
    // The script puts the total 430 points from the left, on a baseline 268 points from the top.
    for file in ["invoice.pdf", "invoice-rotated.pdf", "invoice.eml"] {
        let (place, bounds) = (total(file), total(file).bounds.unwrap());
        assert_eq!(
            (place.page, bounds.left.round(), bounds.height().round()),
            (Some(1), 430.0, 12.0),
            "{file}"
        );
        assert!(bounds.top < 268.0 && bounds.bottom > 268.0, "{file}");
    }
}

#[test]
fn an_embedded_invoice_is_explicit_evidence() {
    let artifact = extract(&fixture("invoice-factur-x.pdf"), "a.pdf");
    assert_eq!(
        artifact.field("total").unwrap().resolved().unwrap().tier,
        fieldwright::Tier::ExplicitEvidence
    );
    let place = evidence(&artifact, "invoice_date");
    assert_eq!((place.part.as_deref(), place.text.as_deref()), (Some("factur-x.xml"), Some("20260314")));

    let contract = "fields: {code: {type: string, path: Invoice.DocumentCurrencyCode}}";
    assert_eq!(shown(&support::extract(contract, fixture("invoice-ubl.xml")), "code"), "EUR");
}
