//! Documents of a known layout that differ from every example: a value is right or missing, and a list is whole.

use fieldwright::Learning;

use crate::support::extract;
use crate::{check, example, learn};

const COUNTS: &str = "fields: {counts: {type: list, fields: {plant: string, alive: integer}}}";

/// Learns from two documents that `write` makes of rows.
fn counts(write: impl Fn(&[(&str, &str)]) -> String) -> Learning {
    let label = |rows: &[(&str, &str)]| {
        let items: Vec<_> =
            rows.iter().map(|(name, up)| format!(r#"{{"plant": "{name}", "alive": {up}}}"#)).collect();
        example(&write(rows), &format!(r#"{{"counts": [{}]}}"#, items.join(", ")))
    };
    learn(
        COUNTS,
        &[
            label(&[("Box", "31"), ("Yew", "19")]),
            label(&[("Holly", "44"), ("Sedge", "9"), ("Thrift", "72")]),
        ],
    )
}

fn aligned(rows: &[(&str, &str)]) -> String {
    let lines: String = rows.iter().map(|(name, up)| format!("{name:<22}{:>6}{up:>8}\n", "east")).collect();
    format!("Nursery count\nBed: 7\n\nCultivar                Side  Struck\n{lines}\nAll beds were checked\n")
}

fn delimited(rows: &[(&str, &str)]) -> String {
    let lines: String = rows.iter().map(|(name, up)| format!("{name};{up};east\n")).collect();
    format!("Cultivar;Struck;Side\n{lines}")
}

fn bulleted(rows: &[(&str, &str)]) -> String {
    let items: String =
        rows.iter().map(|(name, up)| format!("<li><i>{name}</i> <b>{up}</b> pots</li>")).collect();
    format!(
        "<!doctype html><h1>Nursery count</h1><p>Bed: 7</p><h3>Struck</h3><ul class=c>{items}</ul><p>Checked</p>"
    )
}

/// The lessons may give the whole of `want`, or nothing.
#[track_caller]
fn check_or_silent(learning: &Learning, text: &str, want: &str) {
    let found = crate::data(learning, text);
    assert!(found == want || found == "{}", "{found} from\n{text}\nby\n{}", learning.yaml());
}

#[test]
fn a_row_whose_leading_cell_is_empty_or_bad_is_not_lost() {
    for write in [aligned, delimited, bulleted] {
        let learning = counts(write);
        let rows = [("Rue", "2"), ("Sage", "15"), ("Dill", "6")];
        let whole = r#"{"counts":[{"plant":"Rue","alive":2},{"plant":"Sage","alive":15},{"plant":"Dill","alive":6}]}"#;
        check(&learning, &write(&rows), whole);
        for (at, bad) in (0..3).flat_map(|at| ["", "some", "7.5"].map(|bad| (at, bad))) {
            let mut rows = rows;
            rows[at].1 = bad;
            let found = crate::data(&learning, &write(&rows));
            assert!(found == "{}" || found.contains(rows[at].0), "{found} from\n{}", write(&rows));
        }
    }
}

#[test]
fn silence_has_its_reason() {
    let text = aligned(&[("Rue", "2"), ("Sage", "some"), ("Dill", "6")]);
    let said = format!("{:?}", extract(counts(aligned).yaml(), text).diagnostics);
    assert!(said.contains("what the lessons find for `counts` skips an item, unlike any example"), "{said}");
}

#[test]
fn no_row_is_invented() {
    let want = r#"{"counts":[{"plant":"Rue","alive":2},{"plant":"Dill","alive":6}]}"#;
    check_or_silent(&counts(aligned), &aligned(&[("Rue", "2"), ("Dill", "6"), ("Total", "8")]), want);
    check_or_silent(&counts(delimited), "Cultivar;Sown;Struck;Side\nRue;14;2;east\nDill;30;6;east\n", want);
    let numbered = bulleted(&[("Rue 4", "2"), ("Dill", "6")]);
    check_or_silent(&counts(bulleted), &numbered, &want.replace("Rue", "Rue 4"));
}

#[test]
fn a_rows_text_is_not_cut_short() {
    let want = r#"{"counts":[{"plant":"Rue","alive":2},{"plant":"Lesser Sea Lavender","alive":6}]}"#;
    check_or_silent(&counts(bulleted), &bulleted(&[("Rue", "2"), ("Lesser Sea Lavender", "6")]), want);
    let wrapped = aligned(&[("Rue", "2"), ("Lesser Sea", "6")]).replace("6\n", "6\n  Lavender\n");
    check_or_silent(&counts(aligned), &wrapped, want);
}

#[test]
fn examples_may_show_that_only_some_rows_count() {
    let sheet = |rows: [(&str, &str, u32); 3]| {
        let lines: String =
            rows.iter().map(|(name, state, up)| format!("{name:<12}{state:<10}{up:>6}\n")).collect();
        format!("Nursery count\n\nCultivar    State     Struck\n{lines}")
    };
    let label = |[a, b, c]: [&str; 3], [x, y]: [u32; 2]| {
        let items =
            format!(r#"{{"counts": [{{"plant": "{a}", "alive": {x}}}, {{"plant": "{c}", "alive": {y}}}]}}"#);
        (sheet([(a, "kept", x), (b, "burnt", 50), (c, "kept", y)]), items)
    };
    let examples = [label(["Box", "Ash", "Yew"], [31, 19]), label(["Holly", "Elm", "Sedge"], [44, 9])];
    let (text, want) = label(["Rue", "Oak", "Dill"], [2, 6]);
    check(
        &learn(COUNTS, &examples.map(|(text, items)| example(&text, &items))),
        &text,
        &want.replace(' ', ""),
    );
}

#[test]
fn a_list_that_goes_on_in_the_next_line_does_not_lose_its_tail() {
    let card = |pests: &str| format!("Visit card\nStand: 4\nUnwelcome: {pests}\nSigned for the society\n");
    let label = |pests: &[&str]| example(&card(&pests.join("; ")), &format!(r#"{{"pests": {pests:?}}}"#));
    let learning = learn(
        "fields: {pests: {items: string}}",
        &[label(&["mice", "wasps"]), label(&["ants", "mites", "slugs"])],
    );
    for pests in ["mice; wax moth;\nants", "mice; wax\nmoth; ants"] {
        check_or_silent(&learning, &card(pests), r#"{"pests":["mice","wax moth","ants"]}"#);
    }
}

/// Learns a contract of one field from what `write` makes of each printed value.
fn taught(contract: &str, write: impl Fn(&str) -> String, values: [(&str, &str); 3]) -> Learning {
    let name = contract.split(['{', ':']).nth(2).unwrap();
    learn(
        contract,
        &values.map(|(printed, value)| example(&write(printed), &format!(r#"{{"{name}": {value}}}"#))),
    )
}

const NAMES: [(&str, &str); 3] =
    [("Odile Pell", r#""Odile Pell""#), ("Bram Imrie", r#""Bram Imrie""#), ("Noor Lund", r#""Noor Lund""#)];

#[test]
fn a_text_is_no_placeholder_and_no_part_of_its_label() {
    let ticket = |line: &str| format!("Weighbridge ticket\nCarter{line}\nIn: 16000\nThank you\n");
    let learning = taught("fields: {x: string}", |name| ticket(&format!(": {name}")), NAMES);
    check(&learning, &ticket(" name: Al Marsh"), r#"{"x":"Al Marsh"}"#);
    for blank in ["N/A", "none", "not available"] {
        check(&learning, &ticket(&format!(": {blank}")), "{}");
    }
    check_or_silent(&learning, &ticket(": Al J. Marsh"), r#"{"x":"Al J. Marsh"}"#);
}

#[test]
fn a_count_of_something_else_is_not_the_value() {
    let report = |counts: &str| format!("kiln session starts\nplatform two\n===== {counts} in 3.21h =====\n");
    let counts = [("4 cracked, 120 sound", "4"), ("2 cracked, 98 sound", "2"), ("1 cracked, 77 sound", "1")];
    let learning = taught("fields: {cracked: integer}", report, counts);
    check(&learning, &report("686 sound"), "{}");
    check(&learning, &report("3 warped, 7 cracked, 50 sound"), r#"{"cracked":7}"#);
}

#[test]
fn a_number_keeps_the_meaning_of_its_marks() {
    let note = |value: &str| format!("Elmsgate Mill\nHeld over: {value}\nPage one\n");
    let credits = [("3,432.89 CR", "3432.89"), ("837.42 CR", "837.42"), ("920.72 CR", "920.72")];
    check(&taught("fields: {x: decimal}", note, credits), &note("89.23 DR"), r#"{"x":-89.23}"#);
    let charges = [("12.50", "-12.5"), ("30.10", "-30.1"), ("120.00", "-120")];
    check(&taught("fields: {x: decimal}", note, charges), &note("-7.25"), r#"{"x":7.25}"#);
    let counts = [("250", "250"), ("310", "310"), ("12", "12")];
    check_or_silent(&taught("fields: {x: integer}", note, counts), &note("3K"), r#"{"x":3000}"#);
}

#[test]
fn a_vague_label_does_not_settle_between_two_places() {
    let note = |[goods, charged]: [&str; 2]| {
        format!("Sent today\nSubtotal: ${goods}\nCharged: ${charged}\nThanks\n")
    };
    let totals = [("535.50", "535.5"), ("195.25", "195.25"), ("465.75", "465.75")];
    let learning = taught("fields: {total: decimal}", |total| note([total; 2]), totals);
    check_or_silent(&learning, &note(["192.50", "197.50"]), r#"{"total":197.50}"#);
}

#[test]
fn each_item_may_have_a_label() {
    let note = |items: &str| format!("Seal:\n  Other names:\n    {items}\n  Access:\n");
    let lists = [
        ("DNS:a.example, DNS:cdn.a.example", r#"["a.example", "cdn.a.example"]"#),
        ("DNS:fen.example", r#"["fen.example"]"#),
        ("DNS:www.lark.example, DNS:eu.lark.example", r#"["www.lark.example", "eu.lark.example"]"#),
    ];
    let learning = taught("fields: {x: {items: string}}", note, lists);
    check(
        &learning,
        &note("DNS:kiln.example, DNS:old.kiln.example"),
        r#"{"x":["kiln.example","old.kiln.example"]}"#,
    );
}

#[test]
fn a_heading_over_rows_may_give_their_sign() {
    let sheet = |[first, second, third]: [&str; 3]| {
        format!(
            "Mill book\nTaken in\n2026-03-02 {first}\nHanded out\n2026-03-03 {second}\n2026-03-05 {third}\nPage one\n"
        )
    };
    let label = |rows: [&str; 3]| {
        let amounts = rows.map(|row| row.rsplit(' ').next().unwrap());
        example(&sheet(rows), &format!(r#"{{"x": [{}, -{}, -{}]}}"#, amounts[0], amounts[1], amounts[2]))
    };
    let examples =
        [["Oats 12.50", "Rye 8.25", "Bran 4.10"], ["Spelt 30.75", "Meal 2.20", "Malt 19.90"]].map(label);
    let learning = learn("fields: {x: {items: decimal}}", &examples);
    check(&learning, &sheet(["Rye 7.15", "Groats 3.35", "Oats 1.05"]), r#"{"x":[7.15,-3.35,-1.05]}"#);
}

#[test]
fn a_card_like_the_items_is_not_lost() {
    let page = |people: &[(&str, &str)]| {
        let card = |(name, role): &(&str, &str)| {
            format!("<div class=o><h3>{name}</h3><p>{role}</p><p>Joined 3 May 2024</p></div>")
        };
        format!(
            "<!doctype html><h1>Mill</h1><h2>Hands</h2>{}<h2>Nearby</h2>",
            people.iter().map(card).collect::<String>()
        )
    };
    let json = |people: &[(&str, &str)]| {
        let items: Vec<_> =
            people.iter().map(|(name, role)| format!(r#"{{"a":"{name}","b":"{role}"}}"#)).collect();
        format!(r#"{{"x":[{}]}}"#, items.join(","))
    };
    let examples = [
        [("Odile Pell", "Miller"), ("Bram Imrie", "Miller")],
        [("Noor Lund", "Carter"), ("Al Marsh", "Miller")],
    ];
    let learning = learn(
        "fields: {x: {type: list, fields: {a: string, b: string}}}",
        &examples.map(|it| example(&page(&it), &json(&it))),
    );
    let next = [("Cai J. Okoro", "Head of the night shift"), ("Bo Farrant", "Miller")];
    check_or_silent(&learning, &page(&next), &json(&next));
}

#[test]
fn an_unsure_guess_gives_way_where_the_layouts_lesson_fits_another_place() {
    let page = |banner: &str, day: &str| {
        format!(
            "<!doctype html><title>Night miller</title><h1>Night miller</h1>{banner}<p>Ref K-4</p>\
             <p>Hirer Fen Mill</p><p>Shift nights</p><p class=up>Up since {day}</p><p>Apply by mail</p>"
        )
    };
    let days = [
        ("13 May 2026", r#""2026-05-13""#),
        ("2 June 2026", r#""2026-06-02""#),
        ("9 July 2026", r#""2026-07-09""#),
    ];
    let learning = taught("fields: {published: date}", |day| page("", day), days);
    assert!(learning.yaml().contains("built_in_right: [published]"), "{}", learning.yaml());
    let banner = "<p>Sale ends 3 March 2027</p>";
    check(&learning, &page(banner, "21 August 2026"), r#"{"published":"2026-08-21"}"#);
    check(&learning, &page(banner, "08/07/2026"), "{}");
}

const HOSTS: [(&str, &str); 3] = [
    ("kiln24.example", r#""kiln24.example""#),
    ("*.fen-data.example", r#""*.fen-data.example""#),
    ("www.wren.example", r#""www.wren.example""#),
];

#[test]
fn a_mark_may_open_a_text_right_after_its_key() {
    let seal = |host: &str| format!("Entry type: key\nOwner: CN={host}\nSerial number: 0af3\n");
    check(&taught("fields: {x: string}", seal, HOSTS), &seal("*.lark.example"), r#"{"x":"*.lark.example"}"#);
}

#[test]
fn an_address_is_one_word() {
    let seal = |host: &str| format!("Entry type: key\nOwner: CN={host}\nSerial number: 0af3\n");
    let learning = taught("fields: {x: string}", seal, HOSTS);
    check(&learning, &seal("www.lark.example, O=Lark Ltd, C=GB"), r#"{"x":"www.lark.example"}"#);
}

#[test]
fn one_example_settles_between_two_places_that_the_others_share() {
    let note = |billed: &str, sent: &str| {
        format!(
            "<html><h2>On its way</h2><table><tr><td><b>Billed to</b><br>{billed}<br>38 Alder Lane</td>\
             <td><b>Going to</b><br>{sent}<br>101 Kestrel Lane</td></tr></table>"
        )
    };
    let label = |(billed, sent)| example(&note(billed, sent), &format!(r#"{{"x": "{sent}"}}"#));
    let names =
        [("Noor Lund", "Noor Lund"), ("Marten Farrant", "Marten Farrant"), ("Bram Imrie", "Odile Farrant")];
    let learning = learn("fields: {x: string}", &names.map(label));
    check(&learning, &note("Kwame Farrant", "Odile Pell"), r#"{"x":"Odile Pell"}"#);
}

/// The `data` that a lesson for `x` gives for a line of a mill's note.
fn read_by(kind: &str, lesson: &str, line: &str) -> String {
    let layout = format!("{{marks: [mill, note, thanks], fields: {{x: {lesson}}}}}");
    let contract = format!(
        "fields: {{x: {kind}}}\nlearnt: {{version: 1, fields: {{x: {{examples: 3}}}}, layouts: [{layout}]}}"
    );
    extract(&contract, format!("Mill note\n{line}\nThanks\n")).data_json()
}

#[test]
fn a_number_loses_its_thousands_only_where_the_examples_did() {
    let lesson = |more: &str| format!("{{at: {{last value of its line: 60{more}}}, needs: 30}}");
    assert_eq!(read_by("decimal", &lesson(""), "Net 618,95"), r#"{"x":618.95}"#);
    assert_eq!(read_by("decimal", &lesson(""), "Net 2 618,95"), "{}");
    assert_eq!(read_by("decimal", &lesson(", inside a number: 5"), "Net 2 618,95"), r#"{"x":618.95}"#);
}

#[test]
fn a_text_goes_on_past_commas_as_in_the_examples() {
    let notice = |seat: &str| format!("Mill Gazette\nThe mill at {seat}, was sold.\nBy order\n");
    let seat = "22 Foundry Road, Fen Bridge, ZZ1 5QX";
    let learning = learn("fields: {x: string}", &[example(&notice(seat), &format!(r#"{{"x": "{seat}"}}"#))]);
    assert!(learning.yaml().contains("later comma"), "{}", learning.yaml());

    // Any comma has what this end needs.
    let lesson = "{after: {at: 60}, needs: 30, ends: {at: {clause end: 70, later comma: 5}, word: {qx: 40}, needs: 60}}";
    let found = read_by("string", lesson, "Sold at Unit 15, Harrow Park, Leeds, ZZ3 1QX, last week");
    assert_eq!(found, r#"{"x":"Unit 15, Harrow Park, Leeds, ZZ3 1QX"}"#);
}

fn labelled(
    contract: &str,
    write: impl Fn(&str) -> String,
    field: &str,
    values: &[(&str, &str)],
) -> Learning {
    let label =
        |(printed, value): &(&str, &str)| example(&write(printed), &format!(r#"{{"{field}": {value}}}"#));
    learn(contract, &Vec::from_iter(values.iter().map(label)))
}

#[test]
fn a_label_with_nothing_at_it_gives_no_neighbour() {
    let write = |day: &str| {
        format!(
            "Kennel card\nName:    Biscuit         Pen:     4\nWhelped: {day:<16}Arrived: 2026-03-02\nDiet:    dry             Seen by: Quill\n"
        )
    };
    let days = [
        ("2021-05-04", r#""2021-05-04""#),
        ("2019-11-30", r#""2019-11-30""#),
        ("2024-01-17", r#""2024-01-17""#),
    ];
    let learning = labelled("fields: {born: date}", write, "born", &days);
    check(&learning, &write("2022-08-09"), r#"{"born":"2022-08-09"}"#);
    check(&learning, &write(""), "{}");
}

#[test]
fn a_blank_cell_gives_no_other_columns_figure() {
    let write = |own: &str| {
        format!(
            "Apiary log\nYard: North\n\nHarvest      This visit    Season\nFrames               12        40\nHoney        {own:>10}    310.50\nWax                1.20      6.75\n"
        )
    };
    let weights = [("18.40", "18.40"), ("22.15", "22.15"), ("9.80", "9.80")];
    let learning = labelled("fields: {crop: decimal}", write, "crop", &weights);
    check(&learning, &write("31.05"), r#"{"crop":31.05}"#);
    check(&learning, &write(""), "{}");
}

#[test]
fn a_text_goes_on_in_lines_that_hang_under_it() {
    let write = |post: &str| format!("Crew card\nBadge: 114\nBerth: {post}\nWatch: second\nCabin: 7\n");
    let posts = [("Cook", r#""Cook""#), ("Second engineer", r#""Second engineer""#), ("Bosun", r#""Bosun""#)];
    let learning = labelled("fields: {post: string}", write, "post", &posts);
    check(
        &learning,
        &write("Assistant purser,\n       Stores and Linen"),
        r#"{"post":"Assistant purser, Stores and Linen"}"#,
    );
}

#[test]
fn a_code_may_be_printed_in_groups() {
    let write = |tag: &str| format!("Tow slip\nYard: East\nTag: {tag}\nBay: 4\nKeys: held\n");
    let tags = [("7EGS027", r#""7EGS027""#), ("RH-799-L", r#""RH-799-L""#), ("5RTH741", r#""5RTH741""#)];
    check(
        &labelled("fields: {plate: string}", write, "plate", &tags),
        &write("VW53 UJT"),
        r#"{"plate":"VW53 UJT"}"#,
    );
}

#[test]
fn a_date_does_not_take_the_place_of_a_name() {
    let write = |press: &str| {
        format!(
            "<!doctype html><h1>Tide tables</h1><p class=facts>Paperback<br>{press}3 May 2019<br>212 pages</p><p>In stock</p>"
        )
    };
    let presses = [
        ("Oak Press<br>", r#""Oak Press""#),
        ("Tern Books<br>", r#""Tern Books""#),
        ("Quill House<br>", r#""Quill House""#),
    ];
    check(&labelled("fields: {press: string}", write, "press", &presses), &write(""), "{}");
}

#[test]
fn like_elements_in_a_row_are_items_though_each_example_had_one() {
    let write = |tags: &str| {
        let links: Vec<_> = tags.split(',').map(|it| format!("<a class=chip href=/t>{it}</a>")).collect();
        format!(
            "<!doctype html><h1>Seed packet</h1><div class=chips>{}</div><p>Sow in spring.</p><p>In stock</p>",
            links.join("\n")
        )
    };
    let tags = [("Herb", r#"["Herb"]"#), ("Annual", r#"["Annual"]"#), ("Climber", r#"["Climber"]"#)];
    let learning = labelled("fields: {traits: {type: list, items: string}}", write, "traits", &tags);
    check(&learning, &write("Herb,Half hardy,Scented"), r#"{"traits":["Herb","Half hardy","Scented"]}"#);
}
