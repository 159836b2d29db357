//! Several contracts: each document goes to the one that it fits, or to none.

use fieldwright::{Contract, Extractor, Json, Options, Router, Truth};

use crate::support::{Folder, Run, root};

const READING: &str = "fields: {meter: string, kwh: integer, read_on: {type: date, required: false}}";

fn inbox() -> Folder {
    Folder::with(&[
        ("reading.yaml", READING),
        ("in/a.txt", &std::fs::read_to_string(root().join("fixtures/invoice.txt")).unwrap()),
        ("in/b.txt", "Meter: M-17\nkWh: 4210\nRead on: 2026-03-02"),
        ("in/c.txt", "Dear Wren,\nlunch is at noon.\nTotal: 3"),
        ("in/d.bin", "\0\u{1}\u{2}\0\u{3}\0\0\u{7}"),
    ])
}

fn run(folder: &Folder, command: &str, arguments: &str) -> Run {
    folder.run(
        &format!("{command} -c reading.yaml -c invoice {arguments}").split_whitespace().collect::<Vec<_>>(),
    )
}

#[test]
fn a_document_gets_the_artifact_of_the_contract_that_it_fits_in_any_order() {
    let folder = inbox();
    let done = run(&folder, "extract", "in");
    let lines: Vec<&str> = done.stdout.split_inclusive('\n').collect();
    assert_eq!(lines[0], folder.run(&["extract", "-c", "invoice", "in/a.txt"]).stdout);
    assert_eq!(lines[1], folder.run(&["extract", "-c", "reading.yaml", "in/b.txt"]).stdout);
    let none: Json = lines[2].parse().unwrap();
    let said = ["status", "data"].map(|key| none.get(key).unwrap().to_string());
    assert_eq!(
        (said, none.get("contract").unwrap().get("name")),
        (["\"unresolved\"".into(), "{}".into()], Some(&Json::Null))
    );
    assert!(lines[2].contains(r#""code":"no_contract_fits""#) && lines[3].contains(r#""status":"failed""#));
    assert_eq!(folder.run(&["extract", "-c", "invoice", "-c", "reading.yaml", "in"]).stdout, done.stdout);
}

#[test]
fn two_that_fit_alike_get_nothing_and_two_of_one_name_are_refused() {
    let folder = inbox();
    folder.write("twin.yaml", READING);
    let done = run(&folder, "extract", "-c twin.yaml in/b.txt");
    assert!(done.code == 1 && done.stderr.contains("`reading` and `twin` fit alike"), "{done:?}");
    let done = run(&folder, "extract", "-c invoice in");
    assert!(done.code == 2 && done.stderr.contains("two contracts are named `invoice`"), "{done:?}");
}

#[test]
fn known_values_make_no_contract_fit() {
    let done = run(&inbox(), "extract", r#"in/c.txt --known {"meter":"M-1","kwh":7}"#);
    assert!(done.stdout.contains("no_contract_fits"), "{done:?}");
}

#[test]
fn only_the_chosen_contract_asks_a_model() {
    let folder = inbox();
    folder.write("m.yaml", "[{name: small, api: stub, where: local, answers: {}}]");
    folder.write("in/b.txt", "Reading\nMeter: M-17\nRead on: 2026-03-02");
    let routed = run(&folder, "extract", "in/b.txt in/c.txt --models m.yaml").stdout;
    let alone = folder.run(&["extract", "-c", "reading.yaml", "in/b.txt", "--models", "m.yaml"]).stdout;
    assert!(routed.starts_with(&alone) && routed.matches(r#""calls":"#).count() == 1, "{routed}");
}

#[test]
fn the_plan_explains_the_route() {
    let folder = inbox();
    let plan = run(&folder, "plan", "in/b.txt").stdout;
    assert!(plan.starts_with("route     `reading` fits best") && plan.contains("3 of 3"), "{plan}");
    assert!(plan.ends_with(&folder.run(&["plan", "-c", "reading.yaml", "in/b.txt"]).stdout));
    let none = run(&folder, "plan", "in/c.txt -f json");
    let json: Json = none.stdout.parse().unwrap();
    assert_eq!(
        (none.code, json.get("route").unwrap().get("chosen"), json.get("plan")),
        (1, Some(&Json::Null), Some(&Json::Null))
    );
}

#[test]
fn a_routed_batch_is_a_ledger_and_resumes_and_replays() {
    let folder = inbox();
    let csv = run(&folder, "extract", "in -f csv").stdout;
    assert!(csv.starts_with("source,status,contract,meter,kwh,read_on,invoice_number,"), "{csv}");
    assert!(
        csv.contains("\nin/a.txt,success,invoice,,,,LB-20417,") && csv.contains("\nin/c.txt,unresolved,,,")
    );
    assert!(csv.contains("\nin/b.txt,success,reading,M-17,4210,2026-03-02,,"), "{csv}");
    for format in ["csv", "data", "jsonl"] {
        let whole = run(&folder, "extract", &format!("in -f {format}")).stdout;
        folder.write("out", &whole[..whole.len() - 2]);
        run(&folder, "extract", &format!("in -f {format} -o out --resume"));
        assert_eq!(folder.read("out"), whole);
    }
    let replayed = run(&folder, "replay", "out");
    assert_eq!((replayed.code, replayed.stdout.matches("so does a new run").count()), (0, 4), "{replayed:?}");
    let report = run(&folder, "report", "in").stdout;
    assert!(report.contains("invoice, reading: 4 documents") && report.contains("<td>no contract fits"));
}

#[test]
fn a_full_invoice_that_does_not_call_itself_one_is_no_receipt() {
    let text = "Hollin & Brücke GmbH\nMühlenweg 4\n28195 Bremen\n\nRechnungsnummer: HB-20417\n\
        Rechnungsdatum: 14.03.2026\nFällig am: 13.04.2026\nUSt-IdNr.: DE123456788\n\
        IBAN: DE89 3704 0044 0532 0130 00\n\nNetto: 100,00 EUR\nMwSt. 19 %: 19,00 EUR\nGesamtbetrag: 119,00 EUR\n";
    let plan =
        Folder::with(&[("a.txt", text)]).run(&["plan", "-c", "receipt", "-c", "invoice", "a.txt"]).stdout;
    assert!(plan.starts_with("route     `invoice` fits best"), "{plan}");
}

fn chosen(contracts: &[&str], name: &str, text: &str) -> Option<String> {
    let load =
        |it: &&str| Extractor::new(Contract::builtin(it).or_else(|_| Contract::parse(it)).unwrap()).unwrap();
    let router = Router::new(contracts.iter().map(load)).unwrap();
    let at = router.route(text.as_bytes(), &Options::default().with_source(name)).unwrap().chosen()?;
    router.extractors().nth(at).map(|it| it.contract().name().to_owned())
}

#[test]
fn a_document_goes_by_its_kind_and_not_by_the_values_that_all_documents_have() {
    let head = "Corner Stores Ltd\n4 Mill Road, Harbury HB3 1TN\n\n";
    let tail = "\nDate: 3 May 2026\nTotal: 12.00 GBP\n";
    let cases = [
        ("Tax invoice\nInvoice no: 77\nDue date: 2 June 2026", Some("invoice")),
        ("Tax invoice\nInvoice no: 77\nCashier: Ivo\nCash 20.00\nChange 8.00", Some("receipt")),
        ("Quittung", Some("receipt")),
        ("Payslip\nGross pay: 15.00\nNet pay: 12.00", None),
        ("Lieferschein", None),
        ("Minutes of the meeting", None),
    ];
    for (middle, want) in cases {
        let text = format!("{head}{middle}{tail}");
        assert_eq!(chosen(&["invoice", "receipt", "article"], "a.txt", &text).as_deref(), want, "{middle}");
    }
    let reminder = format!("{head}Payment reminder\nInvoice no: 77{tail}");
    assert_eq!(chosen(&["bill", "receipt"], "a.txt", &reminder).as_deref(), Some("bill"));
    assert_eq!(chosen(&["invoice", "receipt"], "a.txt", &reminder), None);
    for kind in ["article", "product"] {
        let page = format!(
            "<html><meta property=og:type content={kind}><h1>A pepper mill of oak</h1><p class=price>£24.00"
        );
        assert_eq!(chosen(&["article", "product"], "a.html", &page).as_deref(), Some(kind));
    }
}

#[test]
fn a_learnt_contract_wins_the_layouts_that_it_knows() {
    let north = |load| {
        format!("Northgate Weighbridge\nVehicle: HB{load}\nHaulier: Quill\nSite: Yard\nDock: A\nLoad: {load}")
    };
    let south =
        |load| format!("Southmoor Quarry\nLorry: SM{load}\nCarrier: Reed\nPit: East\nGrade: B\nLoad: {load}");
    let learnt = |name: &str, form: &dyn Fn(u32) -> String| {
        let line =
            |load| format!("{{\"text\": {}, \"fields\": {{\"load\": {load}}}}}\n", Json::String(form(load)));
        let contract = Contract::parse(&format!("{{contract: {name}, fields: {{load: integer}}}}")).unwrap();
        let truth = Truth::parse(&[310, 420, 530].map(line).concat()).unwrap();
        truth.learn(contract, &Options::default()).unwrap().yaml().to_owned()
    };
    let (one, other) = (learnt("one", &north), learnt("other", &south));
    let all = [&one, &other, "{contract: plain, fields: {load: integer, site: string, haulier: string}}"];
    assert_eq!([north(640), south(750)].map(|text| chosen(&all, "a.txt", &text).unwrap()), ["one", "other"]);
}

#[test]
fn a_rule_that_wants_an_invoice_does_not_make_a_reminder_one() {
    let text =
        "Quill Ltd\n\nPayment reminder\nInvoice number: Q-1\nInvoice date: 5 March 2026\nTotal due: 48.00";
    let artifact = Extractor::new(Contract::builtin("bill").unwrap()).unwrap().extract(text.as_bytes());
    assert_eq!(crate::support::shown(&artifact, "document_type"), "payment_reminder");
}

#[test]
fn a_name_of_no_known_kind_takes_a_receipt_only_with_most_of_its_fields() {
    let receipt =
        "OAK ROW CAFE\nRECEIPT\n2026-03-02\nTable: 4\nServer: Wren\nTotal 9.00\nCash 10.00\nChange 1.00\n";
    let chosen = |fields: &str| {
        let contracts =
            [format!("contract: outing\nfields: {{{fields}}}"), format!("contract: reading\n{READING}")];
        let router =
            Router::new(contracts.map(|text| Extractor::new(Contract::parse(&text).unwrap()).unwrap()));
        router.unwrap().route(receipt.as_bytes(), &Options::default()).unwrap().chosen()
    };
    assert_eq!(chosen("table: integer, server: string, total: decimal"), Some(0));
    assert_eq!(chosen("table: integer, server: string, guide: string, route: string, coach: string"), None);
}

#[test]
fn a_file_of_several_documents_that_fits_nothing_names_the_flag() {
    let folder = inbox();
    folder.write("lab.txt", "Report no: R-1\nGlucose: 5.4\n\nReport no: R-2\nGlucose: 6.1\n");
    assert!(run(&folder, "extract", "lab.txt").stderr.contains("--split"));
}
