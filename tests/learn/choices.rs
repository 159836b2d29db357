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
