//! What `fix` promises for any text.

use proptest::prelude::*;
use proptest::sample::select;
use proptest::test_runner::{Config, RngSeed};

use crate::{ANSWER, CANVAS, Format, PLAN};

/// Code and URLs, which must come through unchanged.
const UNTOUCHABLE: [&str; 5] = [
    "`a[1] 5% 🎉`",
    "https://example.org/2026/a.pdf",
    "[the 2026 log](https://example.org/Q3)",
    "```sh\n- x[1] = 5%\n\n\n|a|b|\n|-|-|\n```",
    "`cafe\u{301}\u{a0}x`",
];

/// What a rule says to remove.
const REMOVED: [&str; 4] = ["🎉", "⚠️", "[1]", "[Source]"];

#[rustfmt::skip]
const WORDS: [&str; 24] = [
    "fees", "rose", "may", "May", "March", "2026", "Q3", "5%", "-3.5%", "$1,204.50", "12,000", "42", "log.csv",
    "**bold**", "**7%**", "*soft*", "naïve", "港口", "(note)", "end.", "why?", "-", "a\u{a0}b", "x_y",
];

#[rustfmt::skip]
const OPENERS: [&str; 26] = [
    "", "", "", "- ", "* ", "→ ", "• ", "  - ", "### ", "### ", "#### ", "### Source\n", "|a|b|\n|-|-|\n|c|",
    "**9:00 AM - 11:00 AM: Peak Zone**\n", "**Calm (1:00 PM – 2:00 PM) - Rest Zone**\n", "- **9:00 - 9:30:** ",
    "9:00 AM - 9:30 AM: ", "- **9:00 - 9:30** ",
    "- [ ] [milestone] M | 3 days | ", "  - [ ] [task] T | 5m | ", "- [ ] [task] T - 5m - ", "- [ ] [note] N | ",
    "- [ ] [habit] H | 5m | ", "- [ ] [tip] ", "\n", "\n\n",
];

fn texts() -> impl Strategy<Value = String> {
    let inline = Vec::from_iter(UNTOUCHABLE.into_iter().filter(|piece| !piece.contains('\n')));
    let word = prop_oneof![8 => select(&WORDS[..]), 1 => select(inline), 1 => select(&REMOVED[..])];
    let line = (select(&OPENERS[..]), prop::collection::vec(word, 0..6))
        .prop_map(|(opener, words)| opener.to_owned() + &words.join(" "));
    let lines = prop::collection::vec(prop_oneof![12 => line, 1 => Just(UNTOUCHABLE[3].to_owned())], 0..14);
    let head = select(&["Well.\n", "## Harbour Traffic\n\n", "---\ntype: goal\n---\nWell.\n"][..]);
    (head, lines, any::<bool>()).prop_map(|(head, lines, is_windows)| {
        let text = format!("{head}{}\n", lines.join("\n"));
        if is_windows { format!("\u{feff}{}", text.replace('\n', "\r\n")) } else { text }
    })
}

fn formats() -> [Format; 4] {
    let known =
        r#"{"question": "What were the fees?", "sources": [{"document": "Fees.pdf", "location": "Page 3"}]}"#;
    [PLAN.clone(), CANVAS.clone(), ANSWER.clone(), ANSWER.knowing(known)]
}

/// The runs of letters and of digits, sorted. A written `\n` is a line break.
fn words(text: &str) -> Vec<String> {
    let kept = REMOVED.iter().fold(text.replace("\\n", " "), |text, removed| text.replace(removed, " "));
    let mut words = Vec::from_iter(
        kept.split(|letter: char| !letter.is_alphanumeric())
            .filter(|word| !word.is_empty())
            .map(String::from),
    );
    words.sort();
    words
}

proptest! {
    #![proptest_config(Config { rng_seed: RngSeed::Fixed(5), failure_persistence: None, ..Config::default() })]

    /// `Format::fix` itself holds that a repair is idempotent and leaves nothing fixable.
    #[test]
    fn a_repair_settles_and_loses_nothing(text in texts()) {
        for format in formats() {
            let fixed = format.fix(&text);
            let is_fixable = format.extract(&text).violations.iter().any(|violation| violation.fixable);
            prop_assert_eq!(fixed != text, is_fixable, "{:?}", fixed);

            // An item that is joined into one line spells the line breaks of its code out.
            let [before, after] = [&text, &fixed].map(|text| text.replace("\r\n", "\n").replace("\\n", "\n"));
            for piece in UNTOUCHABLE {
                prop_assert_eq!(before.matches(piece).count(), after.matches(piece).count(), "{} in {:?}", piece, fixed);
            }
            let mut left = words(&fixed).into_iter();
            let lost = words(&text).into_iter().find(|word| !left.any(|other| other == *word));
            prop_assert_eq!(lost, None, "in {:?}", fixed);
            prop_assert_eq!(text.contains('\r'), fixed.matches("\r\n").count() == fixed.matches('\n').count());
        }
    }

    #[test]
    fn marks_in_any_order_settle(text in r"(\*\*|```|- |\n|\r|---\n|## |\[1\]|- \[ \] \[task\] |9:00 - 9:30|type: |[\[\]()|*`:_\\ a5%$é🎉?]){0,40}") {
        for format in formats() {
            // Some of these are no text at all to the reader.
            if format.extractor.extract(text.as_bytes()).error.is_none() {
                format.fix(&text);
            }
        }
    }
}

#[test]
fn long_texts_take_no_longer_than_their_length() {
    for piece in [
        "`` `",
        "[",
        "](",
        "** ",
        "111,",
        "🎉 ",
        "|",
        "\n",
        "```\n",
        "---\n",
        "- **9:00 - 9:30:** a\n**1:00 - 2:00: Z**\n",
    ] {
        let text = format!("## A B\n\n- [ ] [task] {}", piece.repeat(60_000 / piece.len()));
        for format in [&*PLAN, &*CANVAS, &*ANSWER] {
            assert!(format.fix(&text).contains("A B"));
        }
    }
}
