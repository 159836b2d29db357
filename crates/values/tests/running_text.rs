//! Values in running text, where the hard part is what is not one.

use fieldwright_core::capability::Memo;
use fieldwright_core::vocabulary::Shape;
use fieldwright_core::{Context, Contract, Document, Field, FieldType, Options, Reading};
use fieldwright_values::{Reader, TokenKind, joins_range};
use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};

fn with_reader<T>(text: &str, work: impl FnOnce(&Reader) -> T) -> T {
    let document = Document { text: text.into(), ..Document::default() };
    let (contract, options, memo) = (Contract::default(), Options::default(), Memo::default());
    work(&Reader::new(&document, &Context::new(&contract, &options, &memo)))
}

fn shown(reading: &Reading) -> String {
    match reading {
        Reading::Value(value) => value.to_string(),
        Reading::Ambiguous { .. } => "?".into(),
        _ => "!".into(),
    }
}

fn scan(text: &str) -> String {
    let tokens = with_reader(text, |reader| reader.scan(text)).into_iter().map(|token| match token.kind {
        TokenKind::Number { value, currency: Some(code), .. } => format!("{value} {}", code.as_str()),
        TokenKind::Number { value, mark: Some(mark), .. } => format!("{value} {}", &text[mark]),
        TokenKind::Number { value, .. } => value.to_string(),
        TokenKind::Percent(value) => format!("{value}%"),
        TokenKind::Date(reading) => shown(&reading),
        TokenKind::Time(time) => time.to_string(),
    });
    tokens.collect::<Vec<_>>().join("; ")
}

fn field(kind: FieldType, shape: Option<Shape>) -> Field {
    let mut field = Field { kind, name: "wait_minutes".into(), ..Field::default() };
    field.meaning.shape = shape;
    field
}

fn find(text: &str, field: &Field) -> String {
    let found = with_reader(text, |reader| reader.find(text, field)).into_iter().map(|found| {
        let check = found.checksum.map_or("", |holds| if holds { " ok" } else { " bad" });
        format!("{}{check}", shown(&found.reading))
    });
    found.collect::<Vec<_>>().join("; ")
}

fn check(read: impl Fn(&str) -> String, cases: &[(&str, &str)]) {
    let wrong: Vec<_> = cases
        .iter()
        .map(|(text, want)| (text, want, read(text)))
        .filter(|(_, want, got)| got != *want)
        .collect();
    assert!(wrong.is_empty(), "(text, wanted, got): {wrong:#?}");
}

#[test]
fn single_spaces_in_rows() {
    check(
        scan,
        &[
            ("1 X 19.00 19.00", "1; 19.00; 19.00"),
            ("2x4.50", "2; 4.50"),
            ("2 100.00", "2; 100.00"),
            ("2 749,00 €", "2749.00 EUR"),
            ("1 204,50", "1204.50"),
            ("Stuhl 2 100,00 200,00", "2; 100.00; 200.00"),
            ("Total 1 299.00 €", "1299.00 EUR"),
            ("Chair 2 100.00 € 200.00 €", "2; 100.00 EUR; 200.00 EUR"),
            ("Chair 2 € 5,00 € 10,00", "2; 5.00 EUR; 10.00 EUR"),
            ("2 RM5.00 RM10.00", "2; 5.00 MYR; 10.00 MYR"),
            ("100,00 € 19 % 119,00 €", "100.00 EUR; 19%; 119.00 EUR"),
            ("2 500ml bottles", "2; 500"),
            ("1  204,50", "1; 204.50"),
            ("€\t5\n€", "5"),
        ],
    );
}

#[test]
fn codes_hold_no_numbers() {
    check(
        scan,
        &[
            ("INV-204 A4 03-1234567 B2B 12AB34", ""),
            ("v1.2.3 192.168.0.1 12/2019 3rd 555-0142", ""),
            ("RM-204", ""),
            ("pages 10-20", "10; 20"),
            ("$10-$20", "10 $; 20 $"),
            ("33.90SR 4.00Z", "33.90; 4.00"),
            ("TANK TOP 19.90 BLUE PEN 2.50", "19.90; 2.50"),
            ("cable 6 ft", "6"),
            ("Total.......75", "75"),
            ("a reel with 100 Ft of hose", "100"),
            ("May1twenty", ""),
        ],
    );
}

#[test]
fn dashes_and_brackets_that_are_no_minus() {
    check(
        scan,
        &[
            ("Lamp - $44.00", "44.00 $"),
            ("two (2) years", "2"),
            ("five thousand dollars ($5,000)", "5000 $"),
            ("Total-----5.00", "5.00"),
            ("2- and 3-seaters", "2; 3"),
            ("10.00 -2.00 8.00", "10.00; -2.00; 8.00"),
            ("Discount (5.00)", "-5.00"),
        ],
    );
}

#[test]
fn dates_and_times_among_other_things() {
    check(
        scan,
        &[
            ("28/04/2025 14:05:09 12.50", "2025-04-28; 14:05:09; 12.50"),
            ("2025-02-09T08:30:00+01:00", "2025-02-09; 08:30:00"),
            ("10:00-11:30", "10:00:00; 11:30:00"),
            ("DATE:28-04-2025,TIME:9:05AM", "2025-04-28; 09:05:00"),
            ("minutes_2024-05-31.txt", "2024-05-31"),
            ("signed on March 5,\n2012 by", "2012-03-05"),
            ("the 5th day of\n   March, 2012", "2012-03-05"),
            ("5\nMarch\n2012", "5; 2012"),
            ("Room 4 March 5, 2012", "4; 2012-03-05"),
            ("5 March 2012 14 March 2012", "2012-03-05; 2012-03-14"),
            ("2 SET 10.00", "2; 10.00"),
            ("clause 5 may apply", "5"),
            ("Item 1 - 9 May 2025", "1; 2025-05-09"),
            ("due October 2025", "!"),
            ("um 12:30 am 4. Mai 2025", "12:30:00; 2025-05-04"),
        ],
    );
}

#[test]
fn joiners() {
    for between in ["-", " – ", " to ", " bis ", " through ", " t/m ", " jusqu'au ", " up to and including "]
    {
        assert!(joins_range(between), "{between}");
    }
    for between in ["", " ", " and ", ", ", " Due: ", " to: ", " sent to ", "-----"] {
        assert!(!joins_range(between), "{between}");
    }
}

#[test]
fn contact_details() {
    let shaped = |shape| move |text: &str| find(text, &field(FieldType::String, Some(shape)));
    check(
        shaped(Shape::Email),
        &[
            ("Write to ada.quill+x@mail.example.org.", "ada.quill+x@mail.example.org"),
            ("2 @ 4.50, @ada, ada@host, 3@1.50", ""),
        ],
    );
    check(
        shaped(Shape::Url),
        &[
            (
                "(see https://example.org/a_(b)?c=1), or www.example.org.",
                "https://example.org/a_(b)?c=1; www.example.org",
            ),
            ("report.pdf, http://, www.", ""),
        ],
    );
    check(
        shaped(Shape::Phone),
        &[
            ("Tel +44 (0)20 7946 0958, fax (202) 555-0142.", "+44 (0)20 7946 0958; (202) 555-0142"),
            ("01.99.00.12.34 or 030 / 2312500", "01.99.00.12.34; 030 / 2312500"),
            ("2025-04-28  12345.67  INV-2025001  192.168.10.20  12345", ""),
        ],
    );
}

#[test]
fn check_digits() {
    let shaped = |shape| move |text: &str| find(text, &field(FieldType::String, Some(shape)));
    check(
        shaped(Shape::Iban),
        &[
            ("IBAN DE89 3704 0044 0532 0130 00 BIC X", "DE89370400440532013000 ok"),
            ("IBAN:NL91ABNA0417164300.", "NL91ABNA0417164300 ok"),
            ("DE88 3704 0044 0532 0130 00", "DE88370400440532013000 bad"),
            ("DE89 3704 0044 0532 0130, XY12 3456 7890 1234 5678", ""),
        ],
    );
    check(
        shaped(Shape::Gtin),
        &[
            ("EAN 2001234567893, 2 001234 567893", "2001234567893 ok; 2001234567893 ok"),
            ("2001234567890", "2001234567890 bad"),
            ("200123456 20012345.67", ""),
        ],
    );
    check(
        shaped(Shape::VatNumber),
        &[
            ("USt-IdNr. DE 123 456 788", "DE123456788 ok"),
            ("DE123456789", "DE123456789 bad"),
            (
                "FR 32 123456789, IT12345678903, NL123456782B01",
                "FR32123456789 ok; IT12345678903 ok; NL123456782B01 ok",
            ),
            ("ATU12345675 BE 0123.456.749 PT123456789", "ATU12345675 ok; BE0123456749 ok; PT123456789 ok"),
            ("ESB12345674, ES12345678Z, GB 123 4567 82", "ESB12345674 ok; ES12345678Z ok; GB123456782 ok"),
            ("CHE-123.456.788 MWST", "CHE123456788 ok"),
            ("LV12345678901", "LV12345678901"),
            ("DE89 3704 0044 0532 0130 00, DELIVERY, DE1234", ""),
        ],
    );
}

#[test]
fn other_kinds_in_sentences() {
    check(
        |text| find(text, &field(FieldType::Duration, None)),
        &[
            ("for two (2) years, then 30 days' notice", "P2Y; P30D"),
            ("in the first year, the fourth month, due days", ""),
            ("a party to a deal of $5m in a way", ""),
        ],
    );
    check(
        |text| find(text, &field(FieldType::Integer, None)),
        &[("about 1 hour 5 minutes for 4 people", "65; 4")],
    );
    check(
        |text| find(text, &field(FieldType::Boolean, None)),
        &[("Paid: yes. Invoice No. 5, no refunds", "true")],
    );
    check(
        |text| find(text, &field(FieldType::String, Some(Shape::Currency))),
        &[
            ("Amounts in CHF", "CHF"),
            ("Price (€)", "EUR"),
            ("$5 AUD", "AUD"),
            ("ALL ITEMS, TRY OUR TOP PEN", ""),
        ],
    );
}

#[test]
fn long_runs_take_time_in_step_with_their_length() {
    for piece in
        ["1", "1 ", "1,", "1.", "1-", "a", "$ 1 ", "one ", "May ", "1 May ", "@", "www.", "DE12 ", "(", "1h "]
    {
        let text = piece.repeat(20_000 / piece.len());
        let started = std::time::Instant::now();
        with_reader(&text, |reader| fields().iter().for_each(|field| drop(reader.find(&text, field))));
        assert!(started.elapsed().as_secs() < 20, "{piece}");
    }
}

fn fields() -> Vec<Field> {
    use FieldType as Type;
    let kinds =
        [Type::Integer, Type::Money, Type::Date, Type::Time, Type::DateTime, Type::Duration, Type::Boolean];
    let shapes =
        [Shape::Currency, Shape::Email, Shape::Url, Shape::Phone, Shape::Iban, Shape::VatNumber, Shape::Gtin];
    kinds
        .map(|kind| field(kind, None))
        .into_iter()
        .chain(shapes.map(|shape| field(Type::String, Some(shape))))
        .collect()
}

const PIECES: &[&str] = &[
    "1",
    "2",
    "05",
    "12",
    "24",
    "31",
    "100",
    "2025",
    "99999999999999",
    " ",
    " ",
    " ",
    "  ",
    "\n",
    ".",
    ",",
    "-",
    "/",
    ":",
    "(",
    ")",
    "'",
    "’",
    "–",
    "−",
    "\u{a0}",
    "$",
    "€",
    "円",
    "年",
    "月",
    "é",
    "º",
    "½",
    "%",
    "+",
    "@",
    "RM",
    "USD",
    "CR",
    "May",
    "set",
    "th",
    "of",
    "to",
    "am",
    "p.m.",
    "h",
    "T",
    "P",
    "Z",
    "x",
    "one",
    "twenty",
    "a",
    "and",
    "half",
    "days",
    "million",
    "k",
    "DE",
    "www",
    "_",
    "noon",
    "UTC",
    "<",
    "≤",
    "^",
    "³",
    "×",
    "or",
    "¢",
    "FR",
    "yes",
    "no",
];

proptest! {
    #![proptest_config(Config { cases: 6000, rng_seed: RngSeed::Fixed(4), failure_persistence: None, ..Config::default() })]

    #[test]
    fn what_is_found_lies_in_the_text_in_order(pieces in prop::collection::vec(prop::sample::select(PIECES), 0..12)) {
        let text = pieces.concat();
        with_reader(&text, |reader| {
            let tokens = reader.scan(&text);
            assert!(tokens.iter().all(|token| !text[token.range.clone()].is_empty()));
            assert!(tokens.windows(2).all(|pair| pair[0].range.end <= pair[1].range.start));
            for field in fields() {
                assert!(reader.find(&text, &field).iter().all(|found| !text[found.range.clone()].is_empty()));
                assert!(!matches!(reader.read(&text, &field), Reading::Parts(_)));
            }
        });
    }

    #[test]
    fn an_amount_reads_the_same_in_every_style(cents in 1_u64..100_000_000_000, style in 0_usize..5) {
        let (group, mark) = [(",", "."), (".", ","), (" ", ","), ("'", "."), ("\u{202f}", ",")][style];
        let whole = (cents / 100).to_string();
        let groups: Vec<_> = whole.as_bytes().rchunks(3).rev().map(String::from_utf8_lossy).collect();
        let written = format!("Due: {}{mark}{:02} €.", groups.join(group), cents % 100);
        prop_assert_eq!(scan(&written), format!("{whole}.{:02} EUR", cents % 100));
    }
}

proptest! {
    #![proptest_config(Config { cases: 2000, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() })]

    #[test]
    fn a_plain_number_scans_as_one_number(text in "[0-9]{1,6}(,[0-9]{2,3})?([.,:][0-9]{1,3})?", around in "|3,50 € 1.204,50") {
        let kinds = with_reader(&around, |reader| reader.scan(&text)).into_iter().map(|token| token.kind);
        let is_number = matches!(kinds.collect::<Vec<_>>()[..], [TokenKind::Number { .. }]);
        prop_assert!(is_number || !fieldwright_values::is_plain_number(&text));
    }
}
