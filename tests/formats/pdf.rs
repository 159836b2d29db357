//! How a PDF's glyphs become rows and cells.

use crate::files::{at, deflated, pdf, pdf_with, read, remarks, rows, stream};

#[test]
fn glyphs_into_rows_and_cells() {
    let line = |text: &str| format!("BT /R 10 Tf 50 300 Td {text} ET ");
    let cases: &[(&str, String, &[&str])] = &[
        ("a word space and a wide gap", line("(Net total  12.50) Tj"), &["Net total|12.50"]),
        (
            "drawn out of order",
            at(300.0, 300.0, "12.50") + &at(50.0, 280.0, "Tax") + &at(50.0, 301.5, "Net"),
            &["Net|12.50", "Tax"],
        ),
        ("kerning and a gap for a space", line("[(To) 60 (tal) -300 (due)] TJ"), &["Total due"]),
        ("a word in two strings", at(62.0, 300.0, "tal") + &at(50.0, 300.0, "To"), &["Total"]),
        ("a word in the gap of a run", at(50.0, 300.0, "Tax \\( \\)") + &at(80.0, 300.0, "S"), &["Tax (S )"]),
        ("letter spacing", line("3 Tc (INVOICE NO) Tj"), &["INVOICE NO"]),
        ("digits in narrow columns", line("4 Tc (1234) Tj"), &["1 2 3 4"]),
        ("columns that touch", at(50.0, 300.0, "70.00") + &at(80.0, 300.0, "P4"), &["70.00 P4"]),
        ("a bold font", line("/B 10 Tf (Total) Tj /R 10 Tf (  12) Tj"), &["*Total|12"]),
        ("printed twice", at(50.0, 300.0, "Total due") + &at(50.3, 300.0, "Total due"), &["*Total due"]),
        ("each glyph twice", line("[(a) 590 (a) (l) 590 (l) (l) 590 (l)] TJ"), &["*all"]),
        ("overprinted", at(50.0, 300.0, "a long name") + &at(80.0, 300.0, "12 kg"), &["a long name|12 kg"]),
        ("a hidden text layer", line("3 Tr 80 Tz (Total 12) Tj"), &["Total 12"]),
        ("a rule", at(50.0, 300.0, "4 310") + "59 290 m 59 320 l S", &["4|310"]),
        ("a thin box", at(50.0, 300.0, "4 310") + "59 290 0.5 30 re f", &["4|310"]),
        ("a frame", at(50.0, 300.0, "4 310") + "59 290 100 30 re S", &["4|310"]),
        ("a background", at(50.0, 300.0, "4 310") + "59 290 100 30 re f", &["4 310"]),
        (
            "a column edge",
            [at(50.0, 300.0, "Number"), at(91.0, 300.0, "7"), at(50.0, 288.0, "Day"), at(91.0, 288.0, "8")]
                .concat(),
            &["Number|7", "Day|8"],
        ),
        (
            "next-line operators",
            line("12 TL (a) Tj T* (b) Tj (c) ' 0 0 (d) \" 0 -12 TD (e) Tj"),
            &["a", "b", "c", "d", "e"],
        ),
        (
            "saved state",
            format!("q 1 0 0 1 0 50 cm {} Q {}", at(50.0, 280.0, "a"), at(50.0, 300.0, "b")),
            &["a", "b"],
        ),
        ("off the page", at(50.0, 900.0, "draft") + &at(50.0, 300.0, "a"), &["a"]),
        (
            "in the margin",
            at(50.0, 300.0, "a b") + "BT /R 10 Tf 0 1 -1 0 20 295 Tm (copy) Tj ET",
            &["a b", "copy"],
        ),
        (
            "a slanted stamp",
            at(50.0, 300.0, "a b") + "BT /R 40 Tf .7 .7 -.7 .7 40 280 Tm (PAID) Tj ET",
            &["a b", "PAID"],
        ),
        (
            "a page askew",
            format!("1 .03 -.03 1 0 0 cm {}{}", at(50.0, 300.0, "Net"), at(450.0, 300.0, "12")),
            &["Net|12"],
        ),
        ("actual text", line("(A) Tj /Span << /ActualText (-) >> BDC (x) Tj EMC (7) Tj"), &["A-7"]),
        ("a ligature and an accent", line("[(\\256anc\\302) 600 (e)] TJ"), &["fiancé"]),
    ];
    let wrong: Vec<_> = cases
        .iter()
        .map(|(case, content, want)| (case, rows(&read(pdf(content))), want))
        .filter(|case| case.1 != *case.2)
        .collect();
    assert!(wrong.is_empty(), "{wrong:#?}");
}

#[test]
fn text_keeps_the_look_of_the_page() {
    let document = read(pdf([
        at(50.0, 300.0, "Net"),
        at(152.0, 300.0, "10"),
        at(50.0, 270.0, "Sales tax"),
        at(152.0, 270.0, "2"),
    ]
    .concat()));
    assert_eq!(document.text, "Net                 10\n\nSales tax           2\n");
    let bounds = document.cells[2].bounds;
    assert_eq!(
        [bounds.left, bounds.top, bounds.right, bounds.bottom].map(f32::round),
        [50.0, 122.0, 104.0, 132.0]
    );
}

#[test]
fn only_prose_is_read_column_after_column() {
    let page = |left: &str, right: &str| {
        let row = |number: u8| {
            let y = 300.0 - 12.0 * f32::from(number);
            at(50.0, y, &format!("{left} {number}")) + &at(320.0, y, &format!("{right} {number}"))
        };
        rows(&read(pdf((1..=6).map(row).collect::<String>())))
    };
    let prose = page("this is the left line", "this is the right line");
    assert_eq!((&*prose[5], &*prose[6]), ("this is the left line 6", "this is the right line 1"));
    assert_eq!(page("oak shelf of the long kind", "EUR")[0], "oak shelf of the long kind 1|EUR 1");
}

#[test]
fn fonts_that_map_their_own_codes() {
    let composite = "<< /Subtype /Type0 /Encoding /Identity-H /ToUnicode 6 0 R /DescendantFonts [<< /Subtype /CIDFontType2 \
        /W [1 [600 600] 3 9 600] /FontDescriptor << /FontWeight 700 >> >>] >>";
    let drawn =
        "<< /Subtype /Type3 /FontMatrix [1 0 0 1 0 0] /FirstChar 1 /Widths [.6 .6] /ToUnicode 6 0 R >>";
    for (font, codes, letters, want) in [
        (composite, "000100020300", "<0001> <0041> <0002> <fb01> <0300> <20ac>", "*Afi€"),
        (composite, "00010002", "<0001> <05dd> <0002> <05e9>", "*שם"),
        (drawn, "0102", "<01> <0041> <02> <0042>", "AB"),
        (drawn, "010201", "<01> <0031> <02> <0000>", "1\u{fffd}1"),
    ] {
        let map = stream("", format!("begincmap 3 beginbfchar {letters} endbfchar endcmap"));
        let document = read(pdf_with(
            stream("", format!("BT /F 10 Tf 50 300 Td <{codes}> Tj ET")),
            "",
            &[font.into(), map],
        ));
        assert_eq!(rows(&document), [want]);
        assert_eq!(remarks(&document).len(), want.matches('\u{fffd}').count());
    }
}

#[test]
fn forms_layers_and_filters() {
    let form = stream("/Subtype /Form /Matrix [1 0 0 1 100 0]", at(50.0, 300.0, "12") + "/X Do");
    assert_eq!(rows(&read(pdf_with(stream("", at(50.0, 300.0, "Net") + "/X Do"), "", &[form]))), ["Net|12"]);
    let layered = format!("/OC /L BDC {} EMC {}", at(50.0, 320.0, "old"), at(50.0, 300.0, "new"));
    assert_eq!(rows(&read(pdf_with(stream("", layered), "", &["<< /Type /OCG >>".into()]))), ["new"]);
    let base85 = stream(
        "/Filter [/ASCII85Decode /FlateDecode]",
        r##"Garg^;:#hO0JlT38Q.<#:bXd-Z;MAnr)-0E'gf2?>XJL>km,W~>"##,
    );
    assert_eq!(rows(&read(pdf_with(base85, "", &[]))), ["Net"]);
    let hex: String =
        deflated(at(50.0, 300.0, "Net").as_bytes()).iter().map(|byte| format!("{byte:02x}")).collect();
    assert_eq!(
        rows(&read(pdf_with(stream("/Filter [/ASCIIHexDecode /FlateDecode]", hex + ">"), "", &[]))),
        ["Net"]
    );
}
