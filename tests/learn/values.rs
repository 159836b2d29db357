//! Each type of value, and each way of writing it.

use crate::{check, example, learn};

/// Learns `x` from the lines of one form with their labels, and checks other lines.
#[track_caller]
fn teach(kind: &str, examples: &[(&str, &str)], checks: &[(&str, &str)]) {
    let form = |line| {
        format!("Brindle Freight\nDocket 4410\nRoute: coast\n{line}\nDriver: on file\nKeep this copy\n")
    };
    let examples: Vec<_> =
        examples.iter().map(|(line, label)| example(&form(line), &format!(r#"{{"x": {label}}}"#))).collect();
    let learning = learn(&format!("fields: {{x: {kind}}}"), &examples);
    assert_eq!(learning.warnings().collect::<Vec<_>>(), [""; 0]);
    for (line, want) in checks {
        check(
            &learning,
            &form(line),
            &if want.is_empty() { "{}".into() } else { format!(r#"{{"x":{want}}}"#) },
        );
    }
}

#[test]
fn a_text_ends_where_the_examples_do() {
    teach(
        "string",
        &[("Cargo Rolled oats (bay 4)", r#""Rolled oats""#), ("Cargo Salt (bay 12)", r#""Salt""#)],
        &[("Cargo Dried split green peas (bay 7)", r#""Dried split green peas""#)],
    );
    teach(
        "string",
        &[("Unit fw-v6.0.7,build302", r#""6.0.7""#), ("Unit fw-v7.2.11,build1740", r#""7.2.11""#)],
        &[("Unit fw-v5.10.0,build88", r#""5.10.0""#)],
    );
}

#[test]
fn a_text_may_run_over_lines() {
    teach(
        "string",
        &[
            ("Drop at: 4 Weir Row\nEastholt", r#""4 Weir Row, Eastholt""#),
            ("Drop at: Unit 9\nKiln Yard\nMarby", r#""Unit 9, Kiln Yard, Marby""#),
        ],
        &[("Drop at: 17 Sloe Walk\nUpper Tarn", r#""17 Sloe Walk, Upper Tarn""#)],
    );
}

#[test]
fn a_sign_is_dropped_or_taken_from_a_mark() {
    teach("decimal", &[("Levy -12,50", "12.50")], &[("Levy -1.204,75", "1204.75")]);
    teach(
        "decimal",
        &[("Levy 12,50 S", "-12.50"), ("Levy 80,00 H", "80")],
        &[("Levy 3,10 S", "-3.10"), ("Levy 7,20 H", "7.20")],
    );
}

#[test]
fn examples_settle_the_order_of_dates_and_the_decimal_mark() {
    teach("date", &[("Sailed 03/04/2026", r#""2026-04-03""#)], &[("Sailed 05/06/2026", r#""2026-06-05""#)]);
    teach("date", &[("Sailed 03/25/2026", r#""2026-03-25""#)], &[("Sailed 05/06/2026", r#""2026-05-06""#)]);
    teach("decimal", &[("Draught 5,622", "5.622")], &[("Draught 4,108", "4.108")]);
}

#[test]
fn a_date_whose_order_no_example_shows_stays_open() {
    teach("date", &[("Sailed 04/04/2026", r#""2026-04-04""#)], &[("Sailed 05/06/2026", "")]);
}

#[test]
fn money_times_and_durations() {
    teach(
        "money",
        &[("Levy €12.50", r#""12.50""#)],
        &[("Levy £8.00", r#"{"amount":"8.00","currency":"GBP"}"#)],
    );
    teach("time", &[("Gate 08:15 to 09:40", r#""09:40""#)], &[("Gate 13:05 to 16:20", r#""16:20:00""#)]);
    teach("duration", &[("Waited 45 minutes", r#""PT45M""#)], &[("Waited 2 hours", r#""PT2H""#)]);
}

#[test]
fn a_printed_choice_is_found_by_its_place() {
    teach(
        "{values: [open, held, closed]}",
        &[("Was: held\nNow: open", r#""open""#)],
        &[("Was: open\nNow: closed", r#""closed""#)],
    );
    teach("boolean", &[("Chilled: no\nSealed: yes", "true")], &[("Chilled: yes\nSealed: no", "false")]);
}

#[test]
fn other_choices_are_found_by_the_words_that_signal_them() {
    let (inbound, outbound) = (r#""inbound""#, r#""outbound""#);
    teach(
        "{values: [inbound, outbound]}",
        &[
            ("Eingang Rampe 1", inbound),
            ("Eingang Tor 7", inbound),
            ("Ausgang Rampe 2", outbound),
            ("Ausgang Tor 3", outbound),
        ],
        &[("Ausgang Halle 9", outbound), ("Eingang Halle 9", inbound), ("Umlagerung Halle 9", "")],
    );
    teach(
        "boolean",
        &[
            ("Crates 4\nFRAGILE", "true"),
            ("Crates 9\nFRAGILE", "true"),
            ("Crates 2", "false"),
            ("Crates 31", "false"),
        ],
        &[("Crates 6\nFRAGILE", "true"), ("Crates 7", "false")],
    );
}

#[test]
fn a_value_is_found_by_its_element_or_its_key() {
    let page = |maker: &str, seller: &str| {
        format!(
            "<!doctype html><html><body><div class=nav><a href=/>Home</a></div><div class=card><p class=by>{seller}</p>\
             <p class=mk>{maker}</p></div><div class=foot>Prices vary</div></body></html>"
        )
    };
    let learning = learn(
        "fields: {x: string}",
        &[example(&page("Tolland Works", "Ash Supply"), r#"{"x": "Tolland Works"}"#)],
    );
    check(&learning, &page("Brigg and Daughters", "Nook"), r#"{"x":"Brigg and Daughters"}"#);

    let record = |to: &str, from: &str| {
        format!(r#"{{"src": {{"nm": "{from}", "cd": 1}}, "dst": {{"nm": "{to}", "cd": 2}}}}"#)
    };
    let learning =
        learn("fields: {x: string}", &[example(&record("Port Ellis", "Varn"), r#"{"x": "Port Ellis"}"#)]);
    check(&learning, &record("Skerry", "Old Quay"), r#"{"x":"Skerry"}"#);
}

#[test]
fn the_members_of_an_object_are_learnt_one_by_one() {
    let note = |name, berth| format!("Harbour note\nSkipper: {name}\nMoored at: {berth}\nTide: ebb\n");
    let labels = r#"{"boat": {"master": "Una Brekke", "berth": 14}}"#;
    let learning = learn(
        "fields: {boat: {fields: {master: string, berth: integer}}}",
        &[example(&note("Una Brekke", 14), labels)],
    );
    check(&learning, &note("Joss Imrie", 3), r#"{"boat":{"master":"Joss Imrie","berth":3}}"#);
}

#[test]
fn a_wrapped_text_ends_at_a_line_with_room_left() {
    let long = "Roof leaks at the north corner and should be replaced\nbefore the autumn rains";
    teach(
        "string",
        &[
            (
                &format!("Aside: {long}\nBurn the old combs and tell the ministry."),
                &format!("{:?}", long.replace('\n', " ")),
            ),
            ("Aside: All quiet\nApply oxalic acid within a week.", r#""All quiet""#),
        ],
        &[
            ("Aside: Needs paint\nNo action is called for at present.", r#""Needs paint""#),
            (
                "Aside: Entrance narrowed with a new block cut from larch\nas robbing was seen\nNo action is called for at present.",
                r#""Entrance narrowed with a new block cut from larch as robbing was seen""#,
            ),
        ],
    );
}

#[test]
fn a_word_in_a_values_place_may_say_that_there_is_none() {
    teach(
        "string",
        &[("Escort: Ada Finch", r#""Ada Finch""#), ("Escort: Bo", r#""Bo""#), ("Escort: Unassigned", "null")],
        &[("Escort: Cai", r#""Cai""#), ("Escort: Unassigned", "")],
    );
}

#[test]
fn a_tick_signals_only_its_own_box() {
    let card = |visit: u8, [syrup, lid]: [char; 2]| {
        format!("Visit {visit}\n[{syrup}] Syrup given   [{lid}] Lid changed\n")
    };
    let label =
        |visit, syrup| example(&card(visit, [syrup, ' ']), &format!(r#"{{"fed": {}}}"#, syrup == 'x'));
    let learning = learn("fields: {fed: boolean}", &[label(1, 'x'), label(2, 'x'), label(3, ' ')]);
    check(&learning, &card(4, ['x', 'x']), r#"{"fed":true}"#);
    check(&learning, &card(5, [' ', 'x']), r#"{"fed":false}"#);
}

#[test]
fn a_text_of_one_word_does_not_cut_the_next_one_short() {
    teach("string", &[("Escort: Bo", r#""Bo""#)], &[("Escort: Cai van Lund", r#""Cai van Lund""#)]);
}

#[test]
fn one_example_of_a_choice_teaches_no_coincidence() {
    teach(
        "{values: [keep, burn]}",
        &[("Mood: calm\nNothing to do", r#""keep""#), ("Mood: fierce\nDestroy the colony", r#""burn""#)],
        &[("Mood: calm\nDestroy the colony", "")],
    );
}

#[test]
fn brackets_around_a_whole_cell_are_a_minus_sign() {
    teach("integer", &[("Stock left    1,250    900", "1250")], &[("Stock left    (342)    (281)", "-342")]);
}

#[test]
fn the_only_date_of_an_example_still_teaches_its_place() {
    teach(
        "date",
        &[("Cleared 2026-03-02", r#""2026-03-02""#)],
        &[("Booked 2026-04-01\nCleared 2026-04-09", r#""2026-04-09""#), ("Booked 2026-04-01", "")],
    );
}

#[test]
fn examples_that_are_all_codes_do_not_cut_a_name_short() {
    teach(
        "string",
        &[("Wagon KX-204 (red)", r#""KX-204""#), ("Wagon B77 (blue)", r#""B77""#)],
        &[("Wagon Old Bess 3 (green)", r#""Old Bess 3""#), ("Wagon T-9 (green)", r#""T-9""#)],
    );
}

#[test]
fn a_heading_tells_like_lines_apart() {
    let ends = |from: &str, to: &str, notes: [&str; 2]| {
        format!(
            "Loaded\n{}  Town: {from}\n  Gate: 1\nUnloaded\n{}  Town: {to}\n  Gate: 1",
            notes[0], notes[1]
        )
    };
    let (late, wet) = ("  Late by an hour\n", "  Wet on top\n");
    teach(
        "string",
        &[
            (&ends("Marby", "Eastholt", [late, late]), r#""Eastholt""#),
            (&ends("Varn", "Skerry", [wet, wet]), r#""Skerry""#),
        ],
        &[(&ends("Nook", "Old Quay", [wet, "  Seal broken\n  Counted twice\n"]), r#""Old Quay""#)],
    );
}

#[test]
fn one_layout_may_print_a_choice_that_another_signals() {
    let card = |answer| format!("Hive card\nLot no. 4\nKeeper: on file\nSyrup: {answer}\nLid: sound\n");
    let note = |count, deed| format!("Round of the orchard\nStands {count}\n{deed}\nWeather fair\n");
    let (yes, no) = (r#"{"fed": true}"#, r#"{"fed": false}"#);
    let examples = [
        example(&card("no"), no),
        example(&note(3, "Topped up"), yes),
        example(&note(5, "Topped up"), yes),
        example(&note(4, "Left alone"), no),
        example(&note(8, "Left alone"), no),
    ];
    let learning = learn("fields: {fed: boolean}", &examples);
    check(&learning, &card("yes"), r#"{"fed":true}"#);
    check(&learning, &note(9, "Left alone"), r#"{"fed":false}"#);
}

#[test]
fn a_word_for_a_sign_says_nothing_of_a_minus() {
    let (credit, debit) = (("Slate 12.50 CR", "12.50"), ("Slate 40.00 DR", "-40.00"));
    let plain = [("Slate -7.25", "-7.25"), ("Slate 7.25", "7.25"), ("Slate 3.00 CR", "3.00")];
    teach("decimal", &[credit, debit], &[&plain[..], &[("Slate 9.10 DR", "-9.10")]].concat());
    teach("decimal", &[credit], &plain);
    teach("decimal", &[debit, ("Slate 5.00", "5.00")], &plain);
    teach("decimal", &[("Slate -12.50", "12.50"), ("Slate 40.00", "-40.00")], &[("Slate 7.25", "-7.25")]);
}

#[test]
fn a_signal_in_a_wording_that_no_example_had_gives_no_value() {
    let (yes, no) = (("Needs straps fitted", "true"), ("No straps needed", "false"));
    let numbered = |lines: [(&str, &'static str); 4]| {
        (1..).zip(lines).map(|(bay, (line, label))| (format!("Bay {bay}\n{line}"), label)).collect::<Vec<_>>()
    };
    let (dry, cold) = (("Kept in the hay loft", r#""dry""#), ("Kept in the ice house", r#""cold""#));
    let (now, soon) = (("Now ready", "true"), ("Crate is ready", "true"));
    let resting = ("Still resting", "false");
    for (kind, lines, checks) in [
        ("boolean", [yes, yes, no, no], [no, ("Straps needed", ""), ("No longer needs straps fitted", "")]),
        (
            "boolean",
            [now, soon, resting, resting],
            [("All ready", "true"), ("Not ready", ""), ("Not yet ready", "")],
        ),
        ("{values: [dry, cold]}", [dry, dry, cold, cold], [dry, cold, ("Kept in the hen house", "")]),
    ] {
        let examples = numbered(lines);
        teach(kind, &examples.iter().map(|(line, label)| (&**line, *label)).collect::<Vec<_>>(), &checks);
    }
}

#[test]
fn a_text_may_hold_the_word_that_ends_it() {
    teach(
        "string",
        &[
            ("Left by Tom Reed on 17/05/2026", r#""Tom Reed""#),
            ("Left by Ana de la Cruz on 28/01/2026", r#""Ana de la Cruz""#),
        ],
        &[("Left by Carts on Call Ltd on 19/06/2026", r#""Carts on Call Ltd""#)],
    );
}

#[test]
fn a_text_does_not_start_in_the_middle_of_a_number() {
    let banner = |name, version| format!("{name} {version}\nMade at Larkfield Wharf\nNo warranty");
    let examples = [("sift (Oak tools)", "9.1"), ("sort (Oak sort)", "3.8"), ("sum (Oak sum)", "4.9")]
        .map(|(name, version)| crate::example(&banner(name, version), &format!(r#"{{"x": "{version}"}}"#)));
    let learning = crate::learn("fields: {x: string}", &examples);
    crate::check(&learning, &banner("split (Oak split)", "2.7"), r#"{"x":"2.7"}"#);
    assert_ne!(crate::data(&learning, &banner("Oak patch", "2.7.6")), r#"{"x":"7.6"}"#);
}

#[test]
fn a_weekday_is_a_part_of_its_date() {
    let learning = crate::learn(
        "fields: {x: date}",
        &[crate::example("Lifted Mon, 2 Mar 2026\nFloated Tue, 3 Mar 2026", r#"{"x": "2026-03-03"}"#)],
    );
    crate::check(&learning, "Lifted Tue, 7 Apr 2026\nFloated Fri, 10 Apr 2026", r#"{"x":"2026-04-10"}"#);
}

#[test]
fn last_years_figure_does_not_stand_in_for_a_dash() {
    let sheet = |now: &str, before: &str| {
        format!(
            "Balance sheet\n                  2026       2025\nStock            8,120      6,400\nTill money   {now:>9}  {before:>9}\nLoans            1,000      2,000\n"
        )
    };
    let examples = [("410", "380"), ("925", "700"), ("150", "615")]
        .map(|(now, before)| example(&sheet(now, before), &format!("{{\"float\": {now}}}")));
    let learning = learn("fields: {float: decimal}", &examples);
    check(&learning, &sheet("275", "590"), r#"{"float":275}"#);
    check(&learning, &sheet("-", "590"), "{}");
}
