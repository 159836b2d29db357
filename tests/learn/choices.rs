//! Choices that documents signal and do not print.

use crate::support::{evidence, extract};
use crate::{check, data, example, learn};

#[test]
fn a_mails_subject_signals() {
    let mail = |subject: &str, silo: &str| {
        format!(
            "From: desk@mill.example\nTo: ops@farm.example\nSubject: {subject}\n\nSilo: {silo}\nProbe: 4\n"
        )
    };
    let label = |subject, silo, is: bool| example(&mail(subject, silo), &format!(r#"{{"over": {is}}}"#));
    let learning = learn(
        "fields: {over: boolean}",
        &[
            label("[CLEARED] Damp grain", "north", true),
            label("[CLEARED] Hot bearing", "east", true),
            label("[RAISED] Damp grain", "east", false),
            label("[RAISED] Belt slip", "north", false),
        ],
    );
    check(&learning, &mail("[RAISED] Low bin", "west"), r#"{"over":false}"#);
    let next = mail("[CLEARED] Low bin", "west");
    check(&learning, &next, r#"{"over":true}"#);
    assert_eq!(evidence(&extract(learning.yaml(), &next), "over").key.as_deref(), Some("subject"));
}

#[test]
fn a_grade_signals() {
    let report =
        |grade: &str, silo: u8| format!("Fault report\nSilo: {silo}0\nUrgency: {grade}\nEnd of report\n");
    for grades in [["U1", "U2"], ["1", "2"]] {
        let label = |at: usize| {
            example(
                &report(grades[at % 2], at as u8 + 1),
                &format!(r#"{{"kind": "{}"}}"#, ["stop", "watch"][at % 2]),
            )
        };
        let learning = learn("fields: {kind: {values: [stop, watch]}}", &[0, 1, 2, 3].map(label));
        check(&learning, &report(grades[0], 9), r#"{"kind":"stop"}"#);
        check(&learning, &report(grades[1], 9), r#"{"kind":"watch"}"#);
    }
}

#[test]
fn one_layouts_lack_of_a_signal_says_nothing_of_another() {
    let kiln = |batch: u8, word: &str| format!("Kiln log\nBatch {batch}\nFIRING {word}\nCooled for 11 h\n");
    let press =
        |run: u8, line: &str| format!("Press session opens\nplatform two\nmoulded {run} tiles\n{line}\n");
    let label = |text: String, value: &str| example(&text, &format!(r#"{{"result": "{value}"}}"#));
    let mut examples = [1, 2, 3].map(|batch| label(kiln(batch, "SPOILT"), "reject")).to_vec();
    examples.extend([4, 5].map(|run| label(press(run, "all sound in 3 h"), "keep")));
    examples.push(label(press(6, "2 cracked in 3 h"), "reject"));
    let learning = learn("fields: {result: {values: [keep, reject]}}", &examples);
    assert_ne!(data(&learning, &kiln(7, "PERFECT")), r#"{"result":"reject"}"#);
    check(&learning, &press(8, "all sound in 4 h"), r#"{"result":"keep"}"#);
}

#[test]
fn the_first_element_of_a_name_signals_and_its_like_further_down_does_not() {
    let page = |name: &str, own: &str| {
        format!(
            "<html><h1>{name}</h1><div class=buy><p class=state>{own}</p></div><h2>Also bought</h2>\
             <div class=card><a>Sieve</a> <span class=state>Sold out</span></div>\
             <div class=card><a>Scoop</a> <span class=state>On the shelf</span></div>"
        )
    };
    let label = |(name, own, is): (&str, &str, bool)| example(&page(name, own), &format!(r#"{{"x": {is}}}"#));
    let examples =
        [("Lamp", "On the shelf", true), ("Pan", "On the shelf", true), ("Dock", "Sold out", false)];
    let learning = learn("fields: {x: boolean}", &examples.map(label));
    check(&learning, &page("Dock", "On the shelf"), r#"{"x":true}"#);
    check(&learning, &page("Bag", "Sold out"), r#"{"x":false}"#);
    check(&learning, &page("Bag", "Two left"), "{}");
}

#[test]
fn the_form_of_a_layout_with_one_value_is_no_signal() {
    let card = |at: u8, seal: &str| format!("Cask: {at}0\nCellar book: north\nCooper: Pell\nBung: {seal}\n");
    let slip = |at: u8| format!("Vat number: {at}1\nFilled by: Imrie\nKept under: straw\nTaster: Lund\n");
    let chit = |at: u8| format!("% From the cellar book\nbarrel: {at}2\nrack: east\nstate: closed\n");
    let label = |text: String, is: bool| example(&text, &format!(r#"{{"tight": {is}}}"#));
    let of_each = |at| [label(card(at, "waxed"), true), label(slip(at), false), label(chit(at), true)];
    let learning = learn("fields: {tight: boolean}", &[1, 2, 3].map(of_each).concat());
    check(&learning, &card(4, "missing"), "{}");
}

#[test]
fn a_layout_with_one_value_keeps_the_words_that_name_it() {
    let kiln = |batch: u8, word: &str| format!("Kiln log\nBatch {batch}\nFIRING {word}\nCooled for 11 h\n");
    let examples = [1, 2, 3].map(|batch| example(&kiln(batch, "FAILURE"), r#"{"x": "fail"}"#));
    let learning = learn("fields: {x: {values: [pass, fail]}}", &examples);
    check(&learning, &kiln(4, "FAILURE"), r#"{"x":"fail"}"#);
    check(&learning, &kiln(4, "PERFECT"), "{}");
}

#[test]
fn a_choice_that_is_printed_only_by_chance_is_learnt_by_its_signals() {
    let advert = |other: &str, basis: &str| {
        format!("Mill jobs\nSee also: carter, {other}\n\nPost: miller\nBasis: {basis}\nApply by mail\n")
    };
    let board =
        |value: &str| format!("Farm board\nWanted: hand\nTerm: {value}\nAsk at the gate\nClosing soon\n");
    let label = |text: String, value: &str| example(&text, &format!(r#"{{"x": "{value}"}}"#));
    let mut examples = ["casual", "yearly", "seasonal"].map(|it| label(board(it), it)).to_vec();
    examples.push(label(advert("casual", "Freelance"), "casual"));
    examples.extend(["yearly", "casual"].map(|other| label(advert(other, "Permanent"), "yearly")));
    let learning = learn("fields: {x: {values: [casual, yearly, seasonal]}}", &examples);
    check(&learning, &advert("seasonal", "Freelance"), r#"{"x":"casual"}"#);
    check(&learning, &advert("casual", "Harvest only"), "{}");
}
