//! What three examples share by chance, or never show, must not give a wrong value.

use fieldwright::Json;

use crate::{check, data, example, learn};

/// Examples of one field `x`, each from its text and its value as JSON.
fn taught(contract: &str, cases: &[(String, &str)]) -> fieldwright::Learning {
    let examples = cases.iter().map(|(text, value)| example(text, &format!(r#"{{"x": {value}}}"#)));
    learn(contract, &Vec::from_iter(examples))
}

fn page(body: &str) -> String {
    format!(
        "<!DOCTYPE html><html><body><h1>Quill's shop</h1>{body}<p class=foot>Thanks for calling</p></body></html>"
    )
}

#[test]
fn a_signal_fills_its_slot_alike_in_the_examples_of_its_value() {
    let book = |title: &str, state: &str| format!("Book shop\nTitle: {title}\nAvailability: {state}\n");
    let cases = [
        (book("The Way", "Not Available"), "false"),
        (book("The Year", "Not Available"), "false"),
        (book("Larch", "Available"), "true"),
    ];
    let learning = taught("fields: {x: boolean}", &cases);
    check(&learning, &book("The Garden", "Available"), r#"{"x":true}"#);
    check(&learning, &book("Osprey", "Not Available"), r#"{"x":false}"#);
}

#[test]
fn a_label_with_the_fields_name_signals_before_a_word_that_agrees_by_chance() {
    let ticket = |event: &str, rank: &str| format!("Tracker\n{event} bug\n\nPriority: {rank}\nType: Bug\n");
    let label =
        |event, rank, value: &str| example(&ticket(event, rank), &format!(r#"{{"priority": "{value}"}}"#));
    let examples = [
        label("Created", "Minor", "low"),
        label("Updated", "Major", "high"),
        label("Created", "Minor", "low"),
    ];
    let learning = learn("fields: {priority: {values: [low, high]}}", &examples);
    check(&learning, &ticket("Updated", "Minor"), r#"{"priority":"low"}"#);
    check(&learning, &ticket("Created", "Major"), r#"{"priority":"high"}"#);
}

#[test]
fn one_example_makes_no_default_where_a_value_was_never_seen() {
    let form = |pet: &str, kind: &str, note: &str| {
        format!("ANIMAL          KIND          KG\n{pet:16}{kind:14}4,3\n{note}")
    };
    let cases = [
        (form("Luna", "Feline", "limping\n"), r#""cat""#),
        (form("Daisy", "Lagomorph", ""), r#""rabbit""#),
        (form("Olive", "Lagomorph", ""), r#""rabbit""#),
    ];
    let learning = taught("fields: {x: {values: [dog, cat, rabbit]}}", &cases);
    check(&learning, &form("Rex", "Canine", ""), "{}");
    check(&learning, &form("Bo", "Lagomorph", ""), r#"{"x":"rabbit"}"#);
}

#[test]
fn a_text_with_listed_values_is_signalled_as_a_choice_is() {
    let note = |number: u8, word: &str| format!("Repair desk\nJob {number}\nProgress: {word}\n");
    let cases = [
        (1, "waiting", r#""open""#),
        (2, "done", r#""closed""#),
        (3, "waiting", r#""open""#),
        (4, "done", r#""closed""#),
    ];
    let cases = cases.map(|(number, word, value)| (note(number, word), value));
    let learning = taught("fields: {x: {type: string, enum: [open, closed]}}", &cases);
    assert!(learning.is_complete());
    check(&learning, &note(5, "done"), r#"{"x":"closed"}"#);
}

#[test]
fn a_lone_sign_is_a_value() {
    let disks = |mounts: [&str; 2]| {
        format!("Device   Used   Mount\nsda1     41%    {}\nsda2     12%    {}\n", mounts[0], mounts[1])
    };
    let rows = |mounts: [&str; 2]| {
        format!(
            r#"[{{"device":"sda1","mount":"{}"}},{{"device":"sda2","mount":"{}"}}]"#,
            mounts[0], mounts[1]
        )
    };
    let examples = [["/", "/home"], ["/boot", "/"], ["/srv", "/tmp"]];
    let examples = examples.map(|mounts| example(&disks(mounts), &format!(r#"{{"x": {}}}"#, rows(mounts))));
    let learning = learn("fields: {x: {type: list, fields: {device: string, mount: string}}}", &examples);
    assert!(learning.is_complete());
    check(&learning, &disks(["/", "/data"]), &format!(r#"{{"x":{}}}"#, rows(["/", "/data"])));
}

#[test]
fn an_item_that_also_stands_above_its_list_is_learnt_in_the_list() {
    let report = |names: &[&str]| {
        format!(
            "Testing port 443\nCommon Name   {}\nAlt Names     {}\nVerdict       OK\n",
            names[0],
            names.join(" ")
        )
    };
    let list = |names: &[&str]| Json::Array(names.iter().map(|it| Json::String((*it).into())).collect());
    let examples = [
        ["mail.a.example", "api.b.example"],
        ["www.c.example", "shop.d.example"],
        ["eu.e.example", "cdn.f.example"],
    ];
    let examples = examples.map(|names| example(&report(&names), &format!(r#"{{"x": {}}}"#, list(&names))));
    let learning = learn("fields: {x: {type: list, items: string}}", &examples);
    check(
        &learning,
        &report(&["g.example.org", "www.h.example"]),
        r#"{"x":["g.example.org","www.h.example"]}"#,
    );
}

#[test]
fn a_list_does_not_grow_by_lines_that_lack_its_bullet() {
    let advert = |skills: &[&str], side: &str| {
        let bullets: String = skills.iter().map(|it| format!("<br>- {it}")).collect();
        format!(
            "<html><h1>Job board</h1><b>Requirements</b>{bullets}<br><br><a href=#>Apply now</a><div id=side>{side}</div></html>"
        )
    };
    let cases = [
        (advert(&["project management", "Excel", "CPR"], ""), r#"["project management", "Excel", "CPR"]"#),
        (advert(&["forklift", "SQL"], ""), r#"["forklift", "SQL"]"#),
        (advert(&["Linux", "customer service"], ""), r#"["Linux", "customer service"]"#),
    ];
    let learning = taught("fields: {x: {type: list, items: string}}", &cases);
    let found = data(&learning, &advert(&["Spanish"], "<a href=#>Welder</a><br>Larch Labs - Tulsa, OK<br>"));
    assert!(["{}", r#"{"x":["Spanish"]}"#].contains(&&*found), "{found}");
}

#[test]
fn a_text_keeps_its_closing_bracket_and_its_hyphenated_start() {
    let post =
        |title: &str, town: &str| page(&format!("<h2>{title} at Larch Labs</h2><p>Depot - {town}</p>"));
    let label = |title: &str, town: &str| {
        example(&post(title, town), &format!(r#"{{"x": "{title}", "y": "{town}"}}"#))
    };
    let examples =
        [label("Welder", "Tulsa"), label("Night Porter", "Salt Lake City"), label("Senior Clerk", "Erie")];
    let learning = learn("fields: {x: string, y: string}", &examples);
    check(
        &learning,
        &post("Packer (2nd Shift)", "Winston-Salem"),
        r#"{"x":"Packer (2nd Shift)","y":"Winston-Salem"}"#,
    );
}

#[test]
fn texts_of_one_word_do_not_teach_that_a_word_ends_one() {
    let form = |pet: &str| format!("Intake\nPet name:  {pet:14}Weight: 12.5 kg\nNeutered: yes\n");
    let cases = [(form("Pip"), r#""Pip""#), (form("Olive"), r#""Olive""#), (form("Bo"), r#""Bo""#)];
    check(&taught("fields: {x: string}", &cases), &form("Daisy Mae"), r#"{"x":"Daisy Mae"}"#);
}

#[test]
fn a_value_that_is_struck_out_is_not_taken_unless_the_examples_were() {
    let offer = |inside: &str| page(&format!("<div class=pr>{inside}</div>"));
    let cases = ["28.95", "14.50", "9.99"].map(|it| (offer(&format!("<span>${it}</span>")), it));
    let found = data(&taught("fields: {x: decimal}", &cases), &offer("<s>$56.95</s> <span>$37.59</span>"));
    assert!(["{}", r#"{"x":37.59}"#].contains(&&*found), "{found}");
}

#[test]
fn an_element_is_known_by_its_parent_and_its_rank_there() {
    let trail = |state: &str, town: &str| {
        let links =
            ["Home", state, town, "Places to eat"].map(|it| format!("<a href=#>{it}</a>")).join(" &gt; ");
        page(&format!(
            "<div class=crumb>{links}</div><p>Open: daily</p><p>Parking: street</p><p>Cards: all</p>"
        ))
    };
    let cases = [
        (trail("Georgia", "Macon"), r#""Macon""#),
        (trail("Ohio", "Dayton"), r#""Dayton""#),
        (trail("Nevada", "Reno"), r#""Reno""#),
    ];
    check(
        &taught("fields: {x: string}", &cases),
        &trail("New York", "White Plains"),
        r#"{"x":"White Plains"}"#,
    );
}

#[test]
fn a_lone_sign_is_no_value_where_the_examples_had_words() {
    let ticket = |glaze: &str| format!("Kiln ticket\nHandler: Ida Moss\nGlaze: {glaze}\n");
    let cases = [(ticket("Ash"), r#""Ash""#), (ticket("Oribe"), r#""Oribe""#), (ticket("Salt"), r#""Salt""#)];
    check(&taught("fields: {x: string}", &cases), &ticket("*"), "{}");
}

#[test]
fn the_counts_between_a_lists_items_are_no_separators() {
    let tags = |tags: &[(&str, u8)]| {
        let items: String =
            tags.iter().map(|(tag, count)| format!("<li><a href=#>{tag}</a> ({count})</li>")).collect();
        page(&format!("<h3>Subjects</h3><ul class=tags>{items}</ul>"))
    };
    let cases = [
        (tags(&[("boats", 7), ("rivers", 44), ("winter", 3)]), r#"["boats", "rivers", "winter"]"#),
        (tags(&[("fruit", 12)]), r#"["fruit"]"#),
    ];
    let learning = taught("fields: {x: {items: string}}", &cases);
    check(&learning, &tags(&[("mills", 9), ("fog", 21)]), r#"{"x":["mills","fog"]}"#);
    assert!(!learning.yaml().contains("44"));
}

#[test]
fn places_that_were_always_equal_give_no_value_once_they_differ() {
    let slip = |[load, season]: [&str; 2]| {
        format!("Orchard slip\nPress 4\nThis load: {load}\nSeason so far: {season}\nWeighed twice\n")
    };
    let cases = ["412.50", "96.25", "1780.00"].map(|it| (slip([it, it]), it));
    let learning = taught("fields: {x: decimal}", &cases);
    check(&learning, &slip(["55.75", "55.75"]), r#"{"x":55.75}"#);
    check(&learning, &slip(["55.75", "468.25"]), "{}");
    let artifact = crate::support::extract(learning.yaml(), slip(["55.75", "468.25"]));
    assert!(artifact.to_json().contains("differs between places that were equal"));

    let settled = [&cases[..], &[(slip(["20.00", "310.00"]), "20.00")]].concat();
    check(&taught("fields: {x: decimal}", &settled), &slip(["55.75", "468.25"]), r#"{"x":55.75}"#);
}

#[test]
fn one_row_settles_between_columns_that_are_equal_in_all_others() {
    let sheet = |rows: &[[&str; 3]]| {
        let line = |[pen, shorn, sold]: &[&str; 3]| format!("{pen:<12}{shorn:>10}{sold:>10}\n");
        format!(
            "Fleece book\n\n{}{}\nAll pens swept\n",
            line(&["Pen", "Shorn", "Kept"]),
            String::from_iter(rows.iter().map(line))
        )
    };
    let case = |rows: &[[&str; 3]]| {
        let items = Vec::from_iter(rows.iter().map(|it| format!(r#"{{"a": "{}", "b": {}}}"#, it[0], it[2])));
        example(&sheet(rows), &format!(r#"{{"x": [{}]}}"#, items.join(", ")))
    };
    let contract = "fields: {x: {type: list, fields: {a: string, b: decimal}}}";
    let mut cases = vec![
        case(&[["Ash", "41.50", "41.50"], ["Birch", "12.25", "12.25"], ["Cedar", "9.75", "9.75"]]),
        case(&[["Elm", "63.00", "63.00"], ["Fir", "27.40", "27.40"]]),
    ];
    let unequal = sheet(&[["Oak", "30.50", "28.00"], ["Yew", "18.20", "18.20"]]);
    check(&learn(contract, &cases), &unequal, "{}");
    cases.push(case(&[["Gean", "15.60", "15.60"], ["Hazel", "52.80", "49.10"]]));
    check(&learn(contract, &cases), &unequal, r#"{"x":[{"a":"Oak","b":28.00},{"a":"Yew","b":18.20}]}"#);
}

#[test]
fn raised_cents_and_a_codes_series_belong_to_the_value() {
    let offer = |price: &str| page(&format!("<p>Yours for <span class=cost>{price}</span></p>"));
    let cases = [("$28.95", "28.95"), ("$7.40", "7.40"), ("$112.15", "112.15")].map(|(it, x)| (offer(it), x));
    check(&taught("fields: {x: decimal}", &cases), &offer("$19<sup>99</sup>"), r#"{"x":19.99}"#);

    let tag = |code: &str| format!("Kiln tag\nFiring: {code}\nShelf: top\n");
    let cases = [("A-2041", r#""A-2041""#), ("B-77", r#""B-77""#), ("A-2102", r#""A-2102""#)]
        .map(|(it, x)| (tag(it), x));
    check(&taught("fields: {x: string}", &cases), &tag("CS2 67832"), r#"{"x":"CS2 67832"}"#);
}

#[test]
fn one_example_shows_that_a_code_is_one_word() {
    let tag = |rest: &str| format!("Kiln tag\nFiring mark {rest}\nShelf: top\n");
    let learning = taught("fields: {x: string}", &[(tag("CAT1451S"), r#""CAT1451S""#)]);
    check(&learning, &tag("FHK1020K, with a second glaze"), r#"{"x":"FHK1020K"}"#);
}
