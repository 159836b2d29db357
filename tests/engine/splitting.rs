//! Several documents in one file: an artifact for each, and without the flag never a mixture.

use fieldwright::batch::Input;
use fieldwright::ocr::{OcrPage, OcrProvider, OcrWord};
use fieldwright::{Artifact, Contract, Error, Extractor, Options, Replay, Status, Truth};

use crate::support::{Folder, evidence, extract, extractor, root, shown};

const BILL: &str = "fields: {invoice_number: string, total: decimal}";
const REPORTS: &str = "Report number: R-1\nPatient: Orla Finch\n\nReport number: R-2\nCholesterol: 7.9\n";

fn fixture(name: &str) -> Vec<u8> {
    std::fs::read(root().join("fixtures/inbox").join(name)).unwrap()
}

fn split(extractor: &Extractor, name: &str, bytes: impl Into<Vec<u8>>) -> Vec<Artifact> {
    let documents = extractor.split(&Input::from_bytes(name, bytes));
    documents.iter().map(|it| extractor.extract_input(it, &Options::default())).collect()
}

fn places(artifacts: &[Artifact]) -> Vec<String> {
    artifacts.iter().map(|artifact| artifact.segment.as_ref().unwrap().to_string()).collect()
}

fn mail(body: &str, attachments: &[(&str, &[u8])]) -> Vec<u8> {
    let head =
        "From: ada@example.org\nSubject: Post\nMIME-Version: 1.0\nContent-Type: multipart/mixed; boundary=b";
    let mut mail = format!("{head}\n\n--b\nContent-Type: text/plain\n\n{body}\n").into_bytes();
    for (name, content) in attachments {
        let head = format!(
            "--b\nContent-Disposition: attachment; filename={name}\nContent-Transfer-Encoding: base64"
        );
        let content = base64::Engine::encode(&base64::engine::general_purpose::STANDARD, content);
        mail.extend(format!("{head}\nContent-Type: application/octet-stream\n\n{content}\n").bytes());
    }
    [mail, b"--b--\n".into()].concat()
}

#[test]
fn pages_are_cut_where_a_document_begins_and_nowhere_else() {
    let quill = "Quill Ltd\n4 Mill Road\nInvoice\nInvoice number: Q-100\nDate: 3 May 2026\nInk 4.00";
    let holz = "Holzwerk GmbH\nMühlenweg 4\nRechnung\nRechnungsnummer: 7781\nDatum: 09.05.2026";
    let till =
        |day: u8| format!("Corner Shop\nHigh Street\nOpen daily\n{day} May 2026\nTea 2.00\nTotal 2.00");
    let slip = |number: u8| format!("Sample Lab\nBlood count\nRef no: B-{number}\nIron: 14");
    let cases: [(&str, &[&str], &[u32]); 15] = [
        (
            "one file's number on each page",
            &[
                "Exhibit 1\nLoan\n#4825659v5",
                "Invoice\nInvoice number: 12\n4 Mill Road\n3 May 2026\n#4825659v5",
            ],
            &[1],
        ),
        ("numbering restarts", &["Ash\nPage 1 of 2", "Elm\nPage 2 of 2", "Oak\nPage 1 of 1"], &[1, 3]),
        ("in German", &["Esche\nSeite 1", "Ulme\nSeite 2", "Eiche\nSeite 1", "Erle\nSeite 2"], &[1, 3]),
        ("no number on first pages", &["Ash", "Elm\nPage 2/2", "Oak", "Fir\nPage 2/2"], &[1, 3]),
        ("bare numbers", &["Ash\n1", "Elm\n2", "Oak\n1", "Fir\n2"], &[1, 3]),
        ("front matter", &["Annual report", "Contents", "Ash\n1", "Elm\n2"], &[1]),
        (
            "a pointer to a page",
            &["Ash\nPage 1 of 3", "See the table on page 1\nElm", "Oak\nPage 3 of 3"],
            &[1],
        ),
        ("another issuer", &[quill, holz], &[1, 2]),
        ("another number", &[quill, "Total 4.00", &quill.replace("Q-100", "Q-101")], &[1, 3]),
        ("the same page again", &[quill, quill], &[1, 2]),
        ("a running header", &[quill, &quill.replace("Ink", "Nib")], &[1]),
        ("terms on the back", &[quill, "Terms of sale\nGoods stay ours until they are paid for."], &[1]),
        (
            "a back with a page number",
            &["Ash\nPage 1 of 1\nPrinted 14:02", "Sign here to accept\nPage 1 of 1\nPrinted 14:02"],
            &[1],
        ),
        ("one form, another day", &[&till(3), &till(4)], &[1, 2]),
        ("one form, another identifier", &[&slip(1), &slip(2)], &[1, 2]),
    ];
    let extractor = extractor(BILL);
    for (case, pages, want) in cases {
        let documents = extractor.split(&Input::from_bytes("a.txt", pages.join("\u{c}")));
        let firsts: Vec<u32> =
            documents.iter().map(|it| *it.segment().unwrap().pages.as_ref().unwrap().start()).collect();
        assert_eq!(firsts, want, "{case}");
    }
}

#[test]
fn a_pdf_gives_an_artifact_for_each_document_with_the_files_own_page_numbers() {
    let found = split(&extractor(BILL), "scans.pdf", fixture("march/scans.pdf"));
    assert_eq!(
        Vec::from_iter(found.iter().map(|it| shown(it, "invoice_number"))),
        ["QT-311", "LB-2041", "QT-327"]
    );
    assert!(found[1].to_json().contains(r#""segment":{"index":1,"first_page":2,"last_page":3}"#));
    assert_eq!((shown(&found[1], "total"), evidence(&found[1], "total").page), ("480.00".into(), Some(3)));
}

#[test]
fn one_document_gives_what_it_gives_without_the_flag() {
    let extractor = Extractor::new(Contract::builtin("invoice").unwrap()).unwrap();
    for entry in root().join("fixtures/formats").read_dir().unwrap() {
        let (name, path) = entry.map(|it| (it.file_name().into_string().unwrap(), it.path())).unwrap();
        if name.starts_with("invoice") && !name.ends_with(".eml") || name == "locked.pdf" {
            let bytes = std::fs::read(path).unwrap();
            let whole = extractor.extract_with(&bytes, &Options::default().with_source(&name));
            let [mut only] = split(&extractor, &name, bytes).try_into().unwrap();
            assert_eq!(only.segment.take().map(|segment| segment.index), Some(0));
            assert_eq!(only.to_json(), whole.to_json());
        }
    }
}

#[test]
fn evidence_in_a_text_counts_in_the_whole_file_however_it_was_saved() {
    let one = |number: &str, total| format!("Café Brücke\nInvoice no: {number}\nTotal: {total}\n\n");
    let text = one("A-1", "10.00") + &one("A-2", "20.50") + &one("A-3", "30.00");
    let wide = |text: &str| text.encode_utf16().flat_map(u16::to_le_bytes).collect::<Vec<u8>>();
    let latin = |text: &str| text.chars().map(|letter| letter as u8).collect::<Vec<u8>>();
    let files = [
        (text.clone().into_bytes(), b"20.50".to_vec()),
        (format!("\u{feff}{}", text.replace('\n', "\r\n")).into_bytes(), b"20.50".to_vec()),
        (latin(&text), b"20.50".to_vec()),
        (wide(&format!("\u{feff}{text}")), wide("20.50")),
    ];
    for (bytes, total) in files {
        let found = split(&extractor(BILL), "a.txt", bytes.clone());
        assert_eq!(places(&found), ["lines 1-4", "lines 5-8", "lines 9-11"]);
        let place = evidence(&found[1], "total");
        assert_eq!((place.line, place.text.as_deref()), (Some(7), Some("20.50")));
        assert_eq!(bytes[place.start.unwrap() as usize..place.end.unwrap() as usize], total);
    }
}

#[test]
fn a_mail_gives_its_attachments_and_its_own_text_only_if_that_says_more() {
    let (extractor, scans) = (extractor(BILL), fixture("march/scans.pdf"));
    let (one, two) = (b"Invoice no: A-1\nTotal: 10.00\n", b"Invoice no: A-2\nTotal: 20.00\n");
    let note = "Please find invoice A-1 attached.\nTotal: 10.00\n\nAda\nPhone: 01632 960772";
    let files: [(&str, &[u8]); 4] =
        [("a.txt", one), ("a.txt", two), ("lost.pdf", b"%PDF-1.4\n%%EOF"), ("b.pdf", &scans)];
    let bytes = mail(note, &files);
    let found = split(&extractor, "a.eml", bytes.clone());
    let want = [
        "a.txt, lines 1-2",
        "a.txt (2), lines 1-2",
        "b.pdf, page 1",
        "b.pdf, pages 2-3",
        "b.pdf, page 4",
        "lost.pdf",
    ];
    assert_eq!(places(&found), want);
    assert_eq!([1, 3].map(|at| shown(&found[at], "total")), ["20.00", "480.00"]);
    assert_eq!(evidence(&found[3], "total").part.as_deref(), Some("b.pdf"));
    assert!(found[5].status == Status::Failed && found[5].error.as_ref().unwrap().contains("damaged"));
    for artifact in &found {
        let rerun =
            Replay::parse(&artifact.to_json()).unwrap().rerun(extractor.contract().clone(), &bytes).unwrap();
        assert_eq!(rerun.differences, [""; 0]);
    }

    let own = "Invoice no: M-9\nInvoice date: 3 May 2026\nTotal: 77.00";
    let found = split(&extractor, "a.eml", mail(own, &[("terms.txt", b"Goods stay ours until paid for.")]));
    assert_eq!((found.len(), shown(&found[0], "total")), (2, "77.00".into()));
    assert_eq!(places(&split(&extractor, "a.eml", mail(own, &[]))), [""]);
}

#[test]
fn without_the_flag_no_contract_mixes_two_records() {
    let plain = "fields: {patient: string, cholesterol: decimal}";
    let by_regex = r"fields: {patient: {regex: 'Patient: (.+)'}, cholesterol: {regex: 'Cholesterol: (.+)'}}";
    let example = r#"{"text": "Report number: R-7\nPatient: Ivo Lund\nCholesterol: 4.1", "fields": {"patient": "Ivo Lund", "cholesterol": 4.1}}"#;
    let learnt =
        Truth::parse(example).unwrap().learn(Contract::parse(plain).unwrap(), &Options::default()).unwrap();
    for contract in [plain, by_regex, learnt.yaml()] {
        let artifact = extract(contract, REPORTS);
        assert_eq!(artifact.data_json(), "{}", "{contract}");
        assert_eq!(
            artifact.diagnostics[0].message,
            "the file holds 2 records; use `Extractor::split` to read each one"
        );
        assert!(artifact.to_json().contains("pass --split to read each one"));
    }
    let every = extract(
        r"fields: {numbers: {type: list, regex: 'R-\d'}, patient: {regex: 'Patient: (.+)'}}",
        REPORTS,
    );
    assert_eq!(every.data_json(), r#"{"numbers":["R-1","R-2"],"patient":"Orla Finch"}"#);

    let fields = "fields: {from_address: string, invoice_number: string, total: decimal}";
    let (one, two) = (b"Invoice no: A-1\nAmount: see over\n", b"Invoice no: A-2\nTotal: 20.00\n");
    let both = extract(fields, mail("Hello", &[("a.txt", one), ("b.txt", two)]));
    assert_eq!(both.data_json(), r#"{"from_address":"ada@example.org"}"#);
    assert_eq!(extract(fields, mail("Hello", &[("b.txt", two)])).status, Status::Success);
}

/// Reads a picture's last byte as the invoice's number.
struct ByLastByte;

impl OcrProvider for ByLastByte {
    fn recognize(&self, image: &[u8]) -> Result<Vec<OcrPage>, Error> {
        let words = [("Invoice", 100), ("number:", 210), (&format!("S-{}", image[image.len() - 1]), 320)];
        let words =
            words.map(|(text, left)| OcrWord::new(text, [left, 100, left + 100, 130]).with_confidence(96));
        Ok(vec![OcrPage::new("scripted 1", vec![words.into()])])
    }
}

#[test]
fn an_artifact_records_only_its_own_scans_and_replays_from_them() {
    let picture =
        |last| [std::fs::read(root().join("fixtures/formats/scan.png")).unwrap(), vec![last]].concat();
    let bytes = mail("Scans", &[("1.png", &picture(41)), ("2.png", &picture(42))]);
    let contract = Contract::parse(BILL).unwrap();
    let found =
        split(&Extractor::builder(contract.clone()).ocr(ByLastByte).build().unwrap(), "a.eml", bytes.clone());
    let json = found[1].to_json();
    assert!(shown(&found[1], "invoice_number") == "S-42" && !json.contains("S-41"), "{json}");
    assert_eq!(Replay::parse(&json).unwrap().rerun(contract, &bytes).unwrap().differences, [""; 0]);
}

#[test]
fn a_split_and_routed_batch_resumes_from_any_point_and_replays() {
    let folder = Folder::with(&[]);
    for name in ["payable.yaml", "reading.yaml", "march/scans.pdf", "march/workshop.eml", "march/meter.txt"] {
        folder.write(name, fixture(name));
    }
    let run = |command: &str, more: &str| {
        folder
            .run(&format!("{command} -c payable.yaml -c reading.yaml {more}").split(' ').collect::<Vec<_>>())
    };
    for format in ["csv", "jsonl"] {
        let arguments = format!("march --split --mark-repeats invoice_number --summary -f {format}");
        let whole = run("extract", &arguments);
        assert!(
            whole
                .stderr
                .contains("march/workshop.eml (letter.pdf, pages 1-2) repeats march/scans.pdf (pages 2-3)"),
            "{whole:?}"
        );
        for (end, _) in whole.stdout.match_indices('\n') {
            folder.write("out", &whole.stdout[..(end + 9).min(whole.stdout.len())]);
            let resumed = run("extract", &format!("{arguments} -o out --resume"));
            assert_eq!((folder.read("out"), resumed.code), (whole.stdout.clone(), whole.code));
            assert!(resumed.stderr.contains("6 documents"), "{resumed:?}");
        }
    }
    let replayed = run("replay", "out");
    assert_eq!((replayed.code, replayed.stdout.matches("so does a new run").count()), (0, 6), "{replayed:?}");
    assert!(run("extract", "march -o out --resume").stderr.contains("record 1 was made with --split"));
    for report in [run("report", "--results out"), run("report", "march --split")] {
        assert!(
            report.stdout.contains("march/scans.pdf (pages 2-3)") && report.stdout.contains("6 documents")
        );
    }
}

#[test]
fn a_segment_that_the_file_lacks_is_refused_by_name() {
    let folder = Folder::with(&[("c.yaml", BILL), ("a.txt", "Total: 3.00\n")]);
    for (segment, cause) in [
        (r#"{"first_line": 7, "last_line": 9}"#, "the file has no lines 7-9"),
        (r#"{"attachment": "b.pdf"}"#, "the file has no attachment `b.pdf`"),
        (r#"{"first_page": 0, "last_page": 1}"#, "`segment` needs a first and a last page or line"),
    ] {
        folder.write(
            "t.jsonl",
            format!(r#"{{"doc": "a.txt", "segment": {segment}, "fields": {{"total": 3}}}}"#),
        );
        let done = folder.run(&["learn", "-c", "c.yaml", "t.jsonl", "-o", "out.yaml"]);
        assert!(done.code == 2 && done.stderr.contains(cause), "{done:?}");
    }
}

#[test]
fn another_period_or_issuer_begins_a_document() {
    let statement = |period: &str| {
        format!("Mossbank\nStatement\nAccount number: 12345678\nPeriod: {period}\nClosing balance: 8.00\n")
    };
    let invoice =
        |seller: &str| format!("{seller}\nINVOICE\nInvoice number: 1001\nDate: 4 March 2026\nTotal: 10.00\n");
    for pages in [
        ["1 March 2026 to 31 March 2026", "1 April 2026 to 30 April 2026"].map(statement),
        ["Alder Ltd", "Birch Ltd"].map(invoice),
    ] {
        assert_eq!(split(&extractor(BILL), "two.txt", pages.join("\x0c")).len(), 2, "{pages:?}");
    }
}

#[test]
fn a_records_number_needs_no_colon() {
    let fields = "fields: {owner: string, hours: decimal}";
    let two = extract(fields, "Ticket no. 501\nOwner: Ada Quill\n\nTicket no. 502\nHours: 3\n");
    assert_eq!(two.data_json(), "{}");
    let one = extract(fields, "Data block #1\nOwner: Ada Quill\n\nData block #2\nHours: 3\n");
    assert_eq!(one.data_json(), r#"{"owner":"Ada Quill","hours":3}"#);
}
