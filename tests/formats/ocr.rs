//! Scans and pictures. The tests that need Tesseract are ignored, and CI runs them.

use std::sync::{Arc, Mutex};

use fieldwright::ocr::{OcrPage, OcrProvider, OcrWord, Tesseract};
use fieldwright::{Artifact, Contract, Error, Extractor, Replay};

use crate::files::{at, fixture, pdf, pdf_with, read, remarks, rows, stream, try_read};
use crate::support::{self, Folder, evidence, shown};

/// Reads `Total 12.50` in every picture, and keeps the last.
#[derive(Clone, Default)]
struct Scripted(Arc<Mutex<Vec<u8>>>);

impl OcrProvider for Scripted {
    fn recognize(&self, image: &[u8]) -> Result<Vec<OcrPage>, Error> {
        *self.0.lock().unwrap() = image.into();
        let words =
            vec![OcrWord::new("Total", [100, 100, 200, 130]), OcrWord::new("12.50", [500, 101, 600, 131])];
        Ok(vec![OcrPage::new("scripted 1", vec![words])])
    }
}

fn contract() -> Contract {
    Contract::parse("fields: {total: decimal}").unwrap()
}

fn extract(provider: impl OcrProvider + 'static, bytes: &[u8]) -> Artifact {
    Extractor::builder(contract()).ocr(provider).build().unwrap().extract(bytes)
}

fn scan(text: &str, entries: &str, pixels: &[u8]) -> Vec<u8> {
    let picture = stream(&format!("/Subtype /Image /Width 2 /Height 1 {entries}"), pixels);
    pdf_with(stream("", format!("q 600 0 0 400 0 0 cm /X Do Q {text}")), "", &[picture])
}

#[test]
fn without_ocr_the_message_names_the_option() {
    for name in ["scan.png", "scan.pdf"] {
        assert!(
            try_read(fixture(name))
                .unwrap_err()
                .to_string()
                .ends_with("has no text layer; set `Builder::ocr` to read it")
        );
    }
    let stamped = read(scan(&at(50.0, 300.0, "Received"), "/ImageMask true", &[0x40]));
    assert_eq!(remarks(&stamped), ["no_text_layer: page 1 has no text layer; set `Builder::ocr` to read it"]);
}

#[test]
fn boxes_are_pixels_in_a_picture_and_points_in_a_pdf_and_replay_needs_no_ocr() {
    for (name, left) in [("scan.png", 500.0), ("scan.pdf", 120.0)] {
        let artifact = extract(Scripted::default(), &fixture(name));
        assert_eq!(shown(&artifact, "total"), "12.50");
        assert_eq!(evidence(&artifact, "total").bounds.unwrap().left.round(), left);
        assert!(artifact.to_json().contains("scripted 1"));
        assert_eq!(
            Replay::parse(&artifact.to_json())
                .unwrap()
                .rerun(contract(), &fixture(name))
                .unwrap()
                .differences,
            [""; 0]
        );
    }
}

#[test]
fn every_kind_of_picture_reaches_ocr_as_drawn() {
    let cases: [(&str, &[u8]); 6] = [
        ("/ImageMask true", &[0x40]),
        ("/ColorSpace /DeviceGray /BitsPerComponent 4 /Decode [1 0]", &[0xf0]),
        ("/ColorSpace /DeviceGray /BitsPerComponent 16", &[0, 0, 255, 255]),
        ("/ColorSpace /DeviceRGB /BitsPerComponent 8", &[0, 0, 0, 255, 255, 255]),
        ("/ColorSpace /DeviceCMYK /BitsPerComponent 8", &[0, 0, 0, 255, 0, 0, 0, 0]),
        ("/ColorSpace [/Indexed /DeviceRGB 1 <ffffff000000>] /BitsPerComponent 8", &[1, 0]),
    ];
    for (entries, pixels) in cases {
        let provider = Scripted::default();
        extract(provider.clone(), &scan("", entries, pixels));
        let image = provider.0.lock().unwrap();
        let pixels = image.strip_prefix(b"P5\n600 400\n255\n").unwrap();
        assert_eq!((pixels[299], pixels[300]), (0, 255), "{entries}");
    }
}

#[test]
fn a_scan_is_read_under_a_stamp_and_as_an_inline_picture() {
    let stamp = at(20.0, 20.0, "Case 26-417 Document 12 Filed 2 April Page 1 of 1 by the clerk of the court");
    let stamped = scan(&stamp, "/ImageMask true", &[0x40]);
    assert!(remarks(&read(&stamped))[0].starts_with("no_text_layer"));
    let inline = pdf("600 0 0 400 0 0 cm BI /W 2 /H 1 /CS /RGB /BPC 8 /F /AHx ID 000000ffffff> EI");
    assert!(try_read(&inline).unwrap_err().to_string().contains("set `Builder::ocr`"));
    for (file, lines) in [(stamped, 2), (inline, 1)] {
        let provider = Scripted::default();
        let extractor = Extractor::builder(contract()).ocr(provider.clone()).build().unwrap();
        let rows = rows(&extractor.read(&file, &Default::default()).unwrap().into_internal());
        assert_eq!((&*rows[0], rows.len()), ("Total|12.50", lines));
        assert!(provider.0.lock().unwrap().starts_with(b"P5\n600 400\n255\n\0"));
    }
    let read_already = scan(&format!("3 Tr {stamp}"), "/ImageMask true", &[0x40]);
    assert_eq!(remarks(&read(read_already)), [""; 0]);
}

#[test]
fn a_photo_in_the_text_of_a_mail_is_read_and_a_logo_is_not() {
    let mail = |width: u32, height: u32| {
        let head = b"From: ida@example.com\nSubject: Receipt\nMIME-Version: 1.0\n\
            Content-Type: multipart/related; boundary=b\n\n--b\n\nSee below.\n--b\nContent-Type: image/png\n\
            Content-ID: <1@example.com>\nContent-Transfer-Encoding: binary\n\n\x89PNG\r\n\x1a\n\0\0\0\rIHDR";
        [&head[..], &width.to_be_bytes(), &height.to_be_bytes(), b"\x08\0\0\0\0\n--b--\n"].concat()
    };
    assert_eq!(shown(&extract(Scripted::default(), &mail(900, 1200)), "total"), "12.50");
    assert!(remarks(&read(mail(900, 1200)))[0].ends_with("set `Builder::ocr` to read it"));
    assert_eq!(shown(&extract(Scripted::default(), &mail(200, 60)), "total"), "(not_found)");
}

/// Reads these lines of words, each with its confidence.
struct Unsure(&'static [&'static [(&'static str, u8)]]);

impl OcrProvider for Unsure {
    fn recognize(&self, _: &[u8]) -> Result<Vec<OcrPage>, Error> {
        let line = |(top, words): (u32, &&[(&str, u8)])| {
            let word = |(left, (text, confidence)): (u32, &(&str, u8))| {
                OcrWord::new(*text, [left, top, left + 100, top + 30]).with_confidence(*confidence)
            };
            (0..).step_by(300).zip(*words).map(word).collect()
        };
        Ok(vec![OcrPage::new("scripted 1", (0..).step_by(50).zip(self.0).map(line).collect())])
    }
}

#[test]
fn a_value_is_no_surer_than_its_words() {
    let confidence = |lines| {
        let artifact = extract(Unsure(lines), &fixture("scan.png"));
        let rerun = Replay::parse(&artifact.to_json()).unwrap().rerun(contract(), &fixture("scan.png"));
        assert_eq!(rerun.unwrap().differences, [""; 0]);
        artifact.field("total").unwrap().resolved().map(|total| total.confidence)
    };
    let clear = confidence(&[&[("Total:", 50), ("702.00", 97)]]);
    let faint = confidence(&[&[("Total:", 97), ("702.00", 72)]]);
    assert!(faint.is_some() && faint < clear, "{faint:?} {clear:?}");
    assert_eq!(confidence(&[&[("Total:", 97), ("702.00", 40)]]), None);
    assert!(confidence(&[&[("Total:", 97), ("702.00", 40)], &[("Total:", 97), ("702.00", 95)]]) >= clear);

    // The other amount may be the total, under a label that was misread.
    const TOTAL: &[(&str, u8)] = &[("Total:", 97), ("80.91", 97)];
    assert!(
        confidence(&[TOTAL, &[("Rcundcd", 5), ("Amount:", 97), ("80.90", 97)]])
            < confidence(&[TOTAL, &[("Rcundcd", 97), ("Amount:", 97), ("80.90", 97)]])
    );

    // The smudged total is not replaced by a lesser one.
    let smudged = Unsure(&[&[("Amount", 97), ("90.00", 97)], &[("Total:", 97), ("702.00", 40)]]);
    assert!(extract(smudged, &fixture("scan.png")).to_json().contains("OCR is unsure of its letters"));
}

#[test]
fn a_missing_program_is_named() {
    let folder = Folder::with(&[]);
    let artifact = extract(Tesseract::new().program(folder.path().join("none")), &fixture("scan.png"));
    assert!(artifact.error.unwrap().contains("Debian's package is tesseract-ocr"));
    assert!(Tesseract::new().recognize(b"a.png").unwrap_err().to_string().contains("not a picture"));
}

#[test]
#[ignore = "needs Tesseract"]
fn tesseract_reads_the_invoice_and_replay_does_without_it() {
    let folder = Folder::with(&[]);
    folder.write("c.yaml", fixture("contract.yaml"));
    for name in ["scan.png", "scan.pdf"] {
        folder.write(name, fixture(name));
        let run = folder.run(&["extract", "--contract", "c.yaml", "--ocr", "--format", "jsonl", name]);
        let mut got = serde_json::from_str::<serde_json::Value>(&run.stdout).unwrap()["data"].take();
        let printed = support::extract(&folder.read("c.yaml"), fixture("invoice.pdf")).to_json();
        let want = serde_json::from_str::<serde_json::Value>(&printed).unwrap()["data"].take();
        // The English model knows no umlaut.
        assert!(got["seller"].as_str().unwrap().starts_with("Hollin & Br"));
        got["seller"] = want["seller"].clone();
        assert_eq!(got, want, "{name}");

        folder.write("artifact.json", run.stdout);
        let mut replay = support::command(folder.path());
        replay.args(["replay", "artifact.json", "--contract", "c.yaml", name]).env("PATH", "");
        assert_eq!(support::finish(&mut replay, b"").code, 0);
        assert!(folder.run(&["text", "--ocr", name]).stdout.contains("1588.20"));
    }
}

#[test]
fn a_picture_of_too_many_pixels_is_refused() {
    let file =
        [&b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR"[..], &[0, 1, 0, 0], &[0, 1, 0, 0], &[8, 0, 0, 0, 0]].concat();
    assert!(Tesseract::new().recognize(&file).unwrap_err().to_string().contains("million pixels"));
}

#[test]
#[ignore = "needs Tesseract"]
fn a_missing_language_is_an_error_and_a_tessdata_needs_no_configs() {
    let folder = Folder::with(&[]);
    folder.write("till.jpg", fixture("till-exif.jpg"));
    for languages in ["none", "eng+none"] {
        let run = folder.run(&["text", "--ocr", "--ocr-languages", languages, "till.jpg"]);
        assert!(run.code != 0 && run.stderr.contains("no data for the language `none`"), "{run:?}");
    }
    let listed = std::process::Command::new("tesseract").arg("--list-langs").output().unwrap().stdout;
    let installed = String::from_utf8(listed).unwrap().split('"').nth(1).unwrap().to_owned();
    folder.write("own/eng.traineddata", std::fs::read(installed + "eng.traineddata").unwrap());
    let mut command = support::command(folder.path());
    command.args(["text", "--ocr", "till.jpg"]).env("TESSDATA_PREFIX", "own");
    assert!(support::finish(&mut command, b"").stdout.contains("104.00"));
}

#[test]
#[ignore = "needs Tesseract"]
fn a_photo_is_read_whichever_way_it_lies_and_evidence_points_into_it() {
    // Upright, the total's middle is at 385, 235 of 480 by 320 pixels.
    for (name, (x, y)) in [
        ("till-exif.jpg", (385.0, 235.0)),
        ("till-on-its-side.jpg", (235.0, 95.0)),
        ("till-dark.jpg", (385.0, 235.0)),
        ("till-upside-down.png", (95.0, 85.0)),
        ("till-askew-in-shadow.jpg", (392.0, 217.0)),
    ] {
        let artifact = extract(Tesseract::new(), &fixture(name));
        assert_eq!(shown(&artifact, "total"), "104.00", "{name}");
        let place = evidence(&artifact, "total").bounds.unwrap();
        assert!(
            (place.left..place.right).contains(&x) && (place.top..place.bottom).contains(&y),
            "{name}: {place:?}"
        );
    }
}
