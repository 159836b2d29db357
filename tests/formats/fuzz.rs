//! Mutates files of every format, and checks that each still reads to a sound document or an error.
//!
//! `FUZZ_CASES` and `FUZZ_SEED` set the run; `make fuzz` makes it long. A failing input is saved, and
//! belongs among its format's tests once it is cut down.

use std::panic::catch_unwind;

use fieldwright::{Contract, Extractor};
use fieldwright_core::Document;
use fieldwright_core::Span;

use crate::files::{docx, fixture, fixture_text, pdf, try_read, xlsx};
use crate::support;

/// What the parsers look for, parted by spaces.
const TOKENS: &str = "{ } [ ] ( ) < > </ /> \" ' ` ``` \\ \\u \\ud83d , ; : | \t \n \r \r\n \u{c} \0 // /* */ # ** --- - &a *a << \
    &amp; &#x <![CDATA[ ]]> <!ENTITY <? =? ?= ?Q? ?B? é \u{301} \u{a0} \u{feff} “ ， ... + -1 0 1e99 99999999999999999999 \
    Tj TJ Tf Tm cm Do q Q BT BDC EMC null <w:tbl> </w:tbl> <w:tr> <w:tc> <row> <c>";

struct Random(u64);

impl Random {
    fn below(&mut self, bound: usize) -> usize {
        self.0 = self.0.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1_442_695_040_888_963_407);
        (self.0 >> 33) as usize % bound
    }

    fn mutate(&mut self, bytes: &mut Vec<u8>, tokens: &[&str]) {
        let start = self.below(bytes.len() + 1);
        let range = start..bytes.len().min(start + 1 + self.below(24));
        match self.below(16) {
            0 => bytes.truncate(start),
            1 => _ = bytes.drain(..start),
            2..=4 => _ = bytes.drain(range),
            5 | 6 => {
                let (piece, at) = (bytes[range].repeat(1 + self.below(3)), self.below(bytes.len() + 1));
                bytes.splice(at..at, piece);
            }
            7 | 8 => bytes[range].iter_mut().take(1).for_each(|byte| *byte = self.below(256) as u8),
            choice => {
                let end = if choice < 12 { range.end.min(start + 1) } else { start };
                bytes.splice(start..end, tokens[self.below(tokens.len())].bytes());
            }
        }
    }
}

/// A seed is mutated before it is packed, since a checksum would turn away nearly all damage done after.
type Seed = (Vec<u8>, fn(Vec<u8>) -> Vec<u8>);

fn seeds() -> Vec<Seed> {
    let files = "invoice.txt invoice.md invoice.json invoice.yaml invoice.xml invoice-ubl.xml invoice.csv invoice.eml \
        invoice.pdf invoice-form.pdf invoice-factur-x.pdf invoice.xlsx";
    let texts = [
        "Sure:\n```json\n{a: 'it's', \"b\": [1, (2, 3), Id(\"x\"), \"y\" + \"é\\u00e9\"], // c\n \"d\": {\"e\": .5,}}\n```",
        "[{\"a\": \"b \"c\" d\", “e”: True}, {f: g h}]",
        "a: &x {b: 'é', c: [1, \"2\"]}\nd:\n  <<: *x\n  e: |\n    f\n",
        "<!DOCTYPE a [<!ENTITY e 'é'>]><a b='&e;'><c>&#233;<![CDATA[x]]></c><c/></a>",
        "From: \"É\" (c) <a@b.c>\nSubject: =?utf-8?Q?=C3=A9?= =?latin1?B?6Q==?=\nDate: 2 Apr 26 10:00 GMT\nContent-Type: text/html\n\n<p>x",
    ];
    let plain = files.split_whitespace().map(fixture).chain(texts.map(Vec::from));
    let packed: [Seed; 3] = [
        ("q 1 0 0 1 5 5 cm BT /R 10 Tf 1 0 0 1 50 300 Tm 2 Tc [(Total) -900 (12.50)] TJ 0 -12 Td /H 9 Tf 90 Tz /S << /ActualText (a b) >> BDC (x y) Tj EMC ET Q 59 290 1 30 re f".into(), pdf),
        ("<row r='1'><c r='A1' t='s'><v>0</v></c><c s='0'><v>46095.5</v></c><c s='1'><f/><v>1.5</v></c></row><row><c><v>2</v></c></row>".into(), |rows| xlsx(rows, &["yy h", "0.00%"])),
        ("<w:tbl><w:tr><w:tc><w:gridSpan w:val='2'/><w:p><w:t>a  b</w:t><w:br/></w:p></w:tc><w:tc><w:p><w:t>c</w:t></w:p></w:tc></w:tr></w:tbl><w:p><w:t>é</w:t></w:p>".into(), docx),
    ];
    plain.map(|bytes| -> Seed { (bytes, |bytes| bytes) }).chain(packed).collect()
}

fn check(extractor: &Extractor, bytes: &[u8]) {
    match try_read(bytes) {
        Ok(document) => check_layout(&document, bytes.len()),
        // This is how the PDF reader reports a panic that it caught.
        Err(error) => assert!(!error.message().contains("its structure cannot be read")),
    }
    // Extracting takes far longer than reading, so only a share of the cases go that far.
    assert!(!bytes.len().is_multiple_of(8) || !support::panicked(&extractor.extract(bytes)));
}

fn check_layout(document: &Document, size: usize) {
    let mut end = 0;
    for cell in document.lines.iter().flat_map(|line| document.cells_of(line)) {
        let text = document.slice(cell.span);
        assert!(
            !text.is_empty() && text.trim_matches(' ') == text && cell.span.start >= end,
            "cell {text:?}"
        );
        assert!(cell.bounds.left <= cell.bounds.right && cell.bounds.top <= cell.bounds.bottom, "{cell:?}");
        let place = document.locate(cell.span);
        assert!(
            place.text.is_some() && (place.part.is_some() || place.end.unwrap_or(0) <= size as u64),
            "{place:?}"
        );
        end = cell.span.end;
    }
    let in_tables = document.tables.iter().flat_map(|table| table.rows.iter().flatten().copied());
    let mut spans = in_tables.chain(document.regions.iter().map(|region| region.span));
    assert!(spans.all(|span: Span| document.text.get(span.range()).is_some()));
}

fn extractor() -> Extractor {
    Extractor::new(Contract::parse(&fixture_text("contract.yaml")).unwrap()).unwrap()
}

#[test]
fn mutated_files() {
    let setting = |name, usual| std::env::var(name).map_or(usual, |number| number.parse().unwrap());
    let (mut random, seeds, extractor) = (Random(setting("FUZZ_SEED", 1)), seeds(), extractor());
    let tokens: Vec<&str> = TOKENS.split(' ').collect();
    for (case, (seed, pack)) in (0..setting("FUZZ_CASES", 1000)).zip(seeds.iter().cycle()) {
        let mut bytes = seed.clone();
        (0..=random.below(6)).for_each(|_| random.mutate(&mut bytes, &tokens));
        let bytes = pack(bytes);
        if catch_unwind(std::panic::AssertUnwindSafe(|| check(&extractor, &bytes))).is_err() {
            let path = format!("{}/fuzz-finding", env!("CARGO_TARGET_TMPDIR"));
            std::fs::write(&path, bytes).unwrap();
            panic!("case {case} failed; its input is {path}");
        }
    }
}
