//! What a lesson holds for, and where it stays silent.

use crate::support::{extract, shown};
use crate::{TICKET, check, data, example, learn, ticket, tickets};

const NEXT: &str = r#"{"lot":"R-9","grower":"Ines van der Meulen","total":430.00}"#;

fn next() -> String {
    ticket("R-9", "Ines van der Meulen", [500, 70])
}

#[test]
fn one_correction_overrules_a_wrong_guess() {
    assert_eq!(shown(&extract(TICKET, next()), "total"), "500.00");
    check(&learn(TICKET, &tickets()[..1]), &next(), NEXT);
}

#[test]
fn a_lesson_holds_when_rows_grow_and_wording_shifts() {
    let learning = learn(TICKET, &tickets());
    check(
        &learning,
        &next().replace("Moisture", "Variety: Skyfall\nProtein: 11.90\nBushel: 76.10\nMoisture"),
        NEXT,
    );
    check(&learning, &next().replace("Left to settle", "Still left to settle"), NEXT);
}

#[test]
fn a_guess_that_no_example_of_the_layout_showed_gives_way_to_a_lesson_that_fits_well() {
    let renamed: Vec<String> = tickets().iter().map(|it| it.replace("\"total\"", "\"payout\"")).collect();
    let learning = learn(&TICKET.replace("total", "payout"), &renamed);
    let reworded = next().replace("Left to settle", "Left over") + "Payout: 12.00\n";
    check(&learning, &reworded, &NEXT.replace("total", "payout"));
}

#[test]
fn a_lesson_is_silent_on_another_layout_and_the_guess_stays() {
    let other =
        "Corner Cafe\nReceipt 88\nSoup 4.50\nBread 1.50\nTotal: 6.00\nTab left to settle: 19.00\nThank you\n";
    for count in [1, 3] {
        check(&learn(TICKET, &tickets()[..count]), other, r#"{"total":6.00}"#);
    }
}

#[test]
fn the_wrong_guess_stays_out_where_the_right_value_is_missing() {
    let torn = next().replace("Left to settle: 430.00\n", "");
    check(&learn(TICKET, &tickets()), &torn, r#"{"lot":"R-9","grower":"Ines van der Meulen"}"#);
}

#[test]
fn other_examples_say_which_of_two_equal_values_is_meant() {
    let examples = [crate::ticket_example("A-1", "Per Lund", [700, 0]), tickets().remove(1)];
    check(&learn(TICKET, &examples), &next(), NEXT);
}

#[test]
fn each_layout_gives_the_same_words_its_own_meaning() {
    let hire = |a, b| {
        format!("Pellam Plant Hire\nDepot: North\nMachine: digger\nReading: {a}\nCarried: {b}\nFuel: full\n")
    };
    let meter = |a, b| {
        format!("Orwin Water\nStreet: Mill Lane\nTariff: flat\nReading: {a}\nCarried: {b}\nSeal: whole\n")
    };
    let label = |text: String, value: u32| example(&text, &format!(r#"{{"usage": {value}}}"#));
    let examples = [
        label(hire(120, 45), 120),
        label(hire(98, 11), 98),
        label(meter(300, 27), 27),
        label(meter(410, 33), 33),
    ];
    let learning = learn("fields: {usage: integer}", &examples);
    check(&learning, &hire(77, 5), r#"{"usage":77}"#);
    check(&learning, &meter(512, 61), r#"{"usage":61}"#);
}

#[test]
fn many_layouts_teach_one_that_was_never_seen() {
    let names = [
        "alder", "birch", "cedar", "damson", "elder", "fir", "gorse", "hazel", "ivy", "juniper", "larch",
        "maple",
    ];
    let page = |at: usize, payout: usize| {
        let name = names[at];
        let mut lines: Vec<String> =
            (0..4 + at % 3).map(|row| format!("{name}{} {}.50", names[row], 100 + 37 * row + at)).collect();
        lines.insert(1 + at % 4, format!("Disbursed {payout}.25"));
        lines.join("\n")
    };
    let label =
        |at: usize| example(&page(at, 90 + 31 * at), &format!(r#"{{"payout": {}.25}}"#, 90 + 31 * at));
    let learning = learn("fields: {payout: decimal}", &(0..11).map(label).collect::<Vec<_>>());
    check(&learning, &page(11, 64), r#"{"payout":64.25}"#);
}

#[test]
fn null_teaches_absence() {
    let contract = "fields: {due_date: date}";
    let slip = |day| {
        format!("Fenwick Lending Library\nLoan slip\nReader: 5521\nDue date: {day}\nRenew at the desk\n")
    };
    assert_eq!(shown(&extract(contract, slip("2026-05-19")), "due_date"), "2026-05-19");
    check(
        &learn(contract, &[example(&slip("2026-03-14"), r#"{"due_date": null}"#)]),
        &slip("2026-05-19"),
        "{}",
    );
}

#[test]
fn no_value_of_an_example_is_kept_or_given_for_another_document() {
    for count in [1, 3] {
        let learning = learn(TICKET, &tickets()[..count]);
        let yaml = learning.yaml().to_lowercase();
        for private in ["odile", "farrant", "quillon", "okoro", "2041", "750"] {
            assert!(!yaml.contains(private), "{private} is in\n{yaml}");
        }
        assert!(!data(&learning, &next().replace("Ines van der Meulen", "")).contains("grower"));
    }
}

#[test]
fn the_order_of_the_examples_does_not_reach_the_file() {
    let mut examples = tickets();
    examples.push(example("Corner Cafe\nTotal: 6.00\n", r#"{"total": 6, "lot": null}"#));
    let first = learn(TICKET, &examples);
    for _ in 0..3 {
        examples.rotate_left(1);
        examples.swap(0, 2);
        assert_eq!(learn(TICKET, &examples).yaml(), first.yaml());
    }
}

#[test]
fn scores_are_those_of_examples_left_out() {
    let learning = learn(TICKET, &tickets());
    let (_, before, after) = learning.fields().find(|(path, ..)| *path == "total").unwrap();
    assert_eq!((before.precision(), after.precision(), after.recall()), (Some(0.0), Some(1.0), Some(1.0)));
    // One example cannot try its own lesson.
    let (_, _, after) = learn(TICKET, &tickets()[..1]).fields().next().map(|(_, a, b)| ((), a, b)).unwrap();
    assert_eq!(after.recall(), Some(0.0));
}

#[test]
fn a_guess_that_was_always_right_outranks_a_lesson_that_fitted_by_chance() {
    let slip = |[first, second]: [u32; 2]| {
        let more = if second > 0 { format!("Second week  {second}.00\n") } else { String::new() };
        format!(
            "Pellam Plant Hire\nDepot: North\nFirst week  {first}.00\n{more}\nTotal: {}.00\n",
            first + second
        )
    };
    let label = |first| example(&slip([first, 0]), &format!(r#"{{"total": {first}}}"#));
    let learning = learn("fields: {total: decimal}", &[120, 95, 310].map(label));
    assert!(learning.yaml().contains("built_in_right: [total]"));
    check(&learning, &slip([140, 60]), r#"{"total":200.00}"#);
}

#[test]
fn arithmetic_marks_a_field_whose_words_were_never_seen() {
    let words = ["alder", "birch", "cedar", "damson", "elder", "fir", "gorse", "hazel", "ivy", "juniper"];
    let page = |at: usize| {
        let (count, price) = (13 + 7 * at, 3 + at);
        let numbers = [
            format!("{count}"),
            format!("{}", 17 + 9 * at),
            format!("{}", 12 + 5 * at),
            format!("{price}.25"),
        ];
        let sum = count * (100 * price + 25);
        let line = |row: usize| format!("{}{} {}\n", words[at], words[row], numbers[(row + at) % 4]);
        (0..4).map(line).collect::<String>() + &format!("{}wood {}.{:02}\n", words[at], sum / 100, sum % 100)
    };
    let label = |at: usize| example(&page(at), &format!(r#"{{"qx": {}}}"#, 13 + 7 * at));
    let learning = learn("fields: {qx: decimal}", &(0..9).map(label).collect::<Vec<_>>());
    check(&learning, &page(9), r#"{"qx":76}"#);
}

#[test]
fn a_lesson_for_any_layout_must_earn_the_right_to_fill_a_gap() {
    let words = ["alder", "birch", "cedar", "damson", "elder", "fir", "gorse", "hazel", "ivy", "juniper"];
    let page = |at: usize, line: &str| {
        let own = |row: usize| format!("{}{}: {row}\n", words[at], words[row]);
        (0..6).map(own).collect::<String>() + line
    };
    let label = |at: usize| match at {
        0 | 1 => example(&page(at, ""), r#"{"due_date": null}"#),
        _ => example(
            &page(at, &format!("Due date: 2026-03-0{at}\n")),
            &format!(r#"{{"due_date": "2026-03-0{at}"}}"#),
        ),
    };
    let learning = learn("fields: {due_date: date}", &(0..9).map(label).collect::<Vec<_>>());
    assert!(learning.yaml().contains("known_layouts_only: true"), "{}", learning.yaml());
    check(&learning, &page(9, "Due date: 2026-04-11\n"), r#"{"due_date":"2026-04-11"}"#);
    check(&learning, &page(9, "Birth date: 1980-04-11\n"), "{}");
}

#[test]
fn two_forms_under_one_letterhead_are_two_layouts() {
    let head =
        "Harrowgate Mill\nWeir Row\nPhone: 410\nFax: 411\nBank: Fenwick\nOwner: Trust\nHours: 8\nGate: 2\n";
    let intake = |sum| format!("{head}Moisture: 14\nGross: {sum}.00\nNet: 1.00\nBridge: 2\n");
    let sale = |sum| format!("{head}Sacks: 3\nGross: 2.00\nNet: {sum}.00\nCarter: 7\n");
    let both = |sum: u32| [intake(sum), sale(sum)].map(|text| example(&text, &format!(r#"{{"x": {sum}}}"#)));
    let learning = learn("fields: {x: decimal}", &[90, 35, 61].map(both).concat());
    assert!(learning.to_string().contains("6 examples of 2 layouts"), "{learning}");
    check(&learning, &intake(48), r#"{"x":48.00}"#);
    check(&learning, &sale(48), r#"{"x":48.00}"#);
}

#[test]
fn a_sure_guess_that_its_layout_upholds_is_not_read_again() {
    let contract = "fields: {due_date: date}";
    let slip = |day| format!("Fenwick Lending Library\nLoan slip\nDue date: {day}\nRenew at the desk\n");
    let label =
        |day| example(&slip(format!("2026-03-{day}")), &format!(r#"{{"due_date": "2026-03-{day}"}}"#));
    let learning = learn(contract, &(10..30).map(label).collect::<Vec<_>>());
    // Twenty right trials would raise its confidence if the lesson were asked.
    let [before, after] = [contract, learning.yaml()].map(|contract| {
        let artifact = extract(contract, slip("2026-05-19".into()));
        (shown(&artifact, "due_date"), artifact.field("due_date").unwrap().resolved().unwrap().confidence)
    });
    assert_eq!(after, ("2026-05-19".to_owned(), before.1));
}

/// A form around a long text that has no word of any other.
fn memo(number: usize, subject: &str) -> String {
    let word =
        |at: usize| String::from_iter([number, at / 26, at].map(|it| char::from(b'a' + (it % 26) as u8)));
    let body: String = (0..60).map(|at| format!("Zu{}: as agreed\n", word(at))).collect();
    format!(
        "Larkfield Wharf\nTOPIC\n    {} - {subject}\nFROM THE YARD\n\n{body}\nCopies\nOffice\nSheds",
        word(99)
    )
}

#[test]
fn letters_on_one_form_are_one_layout_whatever_their_text() {
    let subjects = ["mend the lock gate", "paint two barges", "dredge the basin"];
    let of = |(at, subject)| example(&memo(at, subject), &format!(r#"{{"x": "{subject}"}}"#));
    let learning = learn("fields: {x: string}", &Vec::from_iter(subjects.into_iter().enumerate().map(of)));
    check(&learning, &memo(7, "order new rope"), r#"{"x":"order new rope"}"#);
    assert_eq!(learning.yaml().matches("- marks:").count(), 1);
}
