//! `cited-answer`

use crate::{ANSWER, assert_rows, envelopes};

const HEAD: &str = "## Harbour Traffic\n\nTraffic grew.\n\n### Ships\n\n";
const TAIL: &str = "\n\n### Source\n\n• **Port log.csv** (Row 9)\n\nShall I go on?\n";
const SOURCES: &str = r#"{"sources": [{"document": "Tides.pdf", "location": "Page 2"}, {"document": "Fees.csv"},
    {"document": "Tides.pdf", "location": "Page 2"}]}"#;

pub fn report(body: &str) -> String {
    format!("{HEAD}{body}{TAIL}")
}

#[test]
fn the_same_report_in_other_clothes() {
    let text = report("• **Calls**: **1,200** in **May** – a record\n• Up *again*");
    let want = concat!(
        r#"{"title":"Harbour Traffic","intro":"Traffic grew.","sections":[{"heading":"Ships","bullets":"#,
        r#"["Calls: 1,200 in May – a record","Up again"]}],"sources":[{"document":"Port log.csv","location":"Row 9"}],"#,
        r#""follow_up":"Shall I go on?"}"#,
    );
    assert_eq!(ANSWER.extract(&text).data_json(), want);
    assert_eq!(ANSWER.knowing(SOURCES).extract(&text).data_json(), want);
    ANSWER.assert_same(&text, &envelopes(&text));
    let with_code = report("```\n- 5%\n```\n\n```sh\nls\n```");
    ANSWER.assert_same(&with_code, &envelopes(&with_code)[..8]);
    assert_eq!(ANSWER.extract(&format!("Sure!\n\n{text}\nHope it helps.")).data_json(), want);
}

#[test]
fn what_is_repaired_inside_a_section() {
    let rows = [
        ("- a\n  * b\n+ c\n→ d\n→e", ["bullet-style", "• a\n  • b\n• c\n• d\n•e"]),
        (
            "Fees were $1,204.50, -€3 and 7 USD.",
            ["bold-numbers", "Fees were **$1,204.50**, **-€3** and **7 USD**."],
        ),
        (
            "From +2.5% to 10-15%, or (−4 %).",
            ["bold-numbers", "From **+2.5%** to **10-15%**, or (**−4 %**)."],
        ),
        (
            "12,000 ships, $1.2M, £3 million, $5/day",
            ["bold-numbers", "**12,000** ships, **$1.2M**, **£3 million**, **$5**/day"],
        ),
        ("**Fees**: $2026 and *9%*", ["bold-numbers", "**Fees**: **$2026** and ***9%***"]),
        ("In 2025, Q3 and March.", ["bold-dates", "In **2025**, **Q3** and **March**."]),
        (
            "Q1 2026, June 5, 2024, 2024-06-05, FY2023",
            ["bold-dates", "**Q1 2026**, **June 5, 2024**, **2024-06-05**, **FY2023**"],
        ),
        ("It may peak in May. May was calm.", ["bold-dates", "It may peak in **May**. **May** was calm."]),
        ("In March 5% left.", ["bold-dates bold-numbers", "In **March** **5%** left."]),
        (
            "See log_2026.xlsx, (a.pdf) or Q3-fees.CSV.",
            ["bold-filenames", "See **log_2026.xlsx**, (**a.pdf**) or **Q3-fees.CSV**."],
        ),
        ("• ✅ Done 🎉🎉, up⬆️fast 👩🏽‍💻", ["no-emoji", "• Done, up fast"]),
        ("**📈 Trend** 1️⃣ and 5🇫🇮6 **🎉**", ["no-emoji", "**Trend** 1 and 5 6"]),
        ("Up [1], down [2][3]. Flat [1, 2] [Source: a] ([4]).", ["no-citations", "Up, down. Flat."]),
        ("Take items[1] [2], as 5[3] did.[4]", ["no-citations", "Take items[1], as 5 did."]),
        ("a\n\n\n\nb", ["spacing", "a\n\nb"]),
        (
            "a\n• b\nc\n#### d\n```\ne\n\n\nf\n```",
            ["spacing", "a\n\n• b\n\nc\n\n#### d\n\n```\ne\n\n\nf\n```"],
        ),
        (
            "|a|bb|\n|:-|-:|\n|`c|d`|e|",
            ["table-alignment", "| a     | bb  |\n| :---- | --: |\n| `c|d` | e   |"],
        ),
        (
            "a | b\n-|-\n港口 | 5%\nc | | d",
            [
                "bold-numbers table-alignment",
                "| a    | b      |     |\n| ---- | ------ | --- |\n| 港口 | **5%** |     |\n| c    |        | d   |",
            ],
        ),
    ];
    assert_rows(&rows, |body| {
        let text = report(body);
        let fixed = ANSWER.fix(&text);
        assert_eq!(
            ANSWER.fix(&format!("\u{feff}{}", text.replace('\n', "\r\n"))),
            format!("\u{feff}{}", fixed.replace('\n', "\r\n"))
        );
        [ANSWER.broken(&text), fixed.replace(HEAD, "").replace(TAIL, "")]
    });
}

#[test]
fn what_is_left_alone() {
    for body in [
        "• a\n\n• b\n  goes on\n1. c",
        "#### Fees in 2026 rose 5%",
        "May I say that it may rain? Jan will march on.",
        "42 ships, 3.5 days, v2.2024.1, A2026, 12026 and INV-2026-001",
        "**Up 5% in March 2026** and __$4__",
        "`5% [1] 🎉 a.pdf` and ``a ` 2026``",
        "https://example.org/2026/a.pdf?q[1]=5%25 and example.org/Q3/b.csv",
        "[1](https://example.org), [Source](https://example.org) and [the 2026 log](a.pdf)",
        "See [the log][1].\n\n[1]: https://example.org/2026",
        "Read items[1], grid[2][3] or split()[1] into x = [1, 2], scaled to [0, 1].",
        "    total = 5% of 2026",
        "a\n\n---\n\n* * *\n\nb © ™ ↔",
        "| a | b  |\n|---|----|\n| c | dd |",
        &"• a\n".repeat(7)[..41],
    ] {
        let text = report(body);
        assert_eq!((ANSWER.broken(&text), ANSWER.fix(&text)), ("".into(), text.clone()), "{body}");
    }
}

#[test]
fn titles() {
    let rows = [
        ("## Harbour Traffic", ["", "## Harbour Traffic"]),
        ("## Ships & Fees Last Week", ["", "## Ships & Fees Last Week"]),
        ("# Harbour Traffic", ["title", "## Harbour Traffic"]),
        ("**Harbour Traffic**", ["title", "## Harbour Traffic"]),
        ("Sure.\n\n## Harbour Traffic", ["title", "## Harbour Traffic\n\nSure."]),
        (
            "The ferries ran late. Fog lay.",
            ["title", "## Ferries Ran Late\n\nThe ferries ran late. Fog lay."],
        ),
        ("## Ships", ["title-length", "## Ships Overview"]),
        ("## 🚢 Harbour Traffic", ["no-emoji", "## Harbour Traffic"]),
        ("## A Look at the Traffic in Our Harbour", ["title-length", "## Traffic Harbour"]),
        (
            "## Northern Harbour Ferry Traffic Totals for 2026",
            ["title-length", "## Northern Harbour Ferry 2026"],
        ),
        ("## Piers 1 2 3 4 5", ["title-length", "## Overview Summary\n\nPiers 1 2 3 4 5"]),
    ];
    let rest = format!("\n\n### Ships\n\n• a{TAIL}");
    assert_rows(&rows, |title| {
        let text = format!("{title}{rest}");
        [ANSWER.broken(&text), ANSWER.fix(&text).replace(&rest, "")]
    });
}

#[test]
fn a_bare_reply_gets_its_parts() {
    let asked = ANSWER.knowing(&SOURCES.replacen('{', r#"{"question": "What did the dredging cost?", "#, 1));
    let text = "It was dear.\n- Sand\n- Silt\n";
    assert_eq!(asked.broken(text), "bullet-style follow-up intro-length! sections source spacing title");
    let want = "## Dredging Cost\n\nIt was dear.\n\n### Details\n\n• Sand\n• Silt\n\n### Source\n\n\
        • **Tides.pdf** (Page 2)\n• **Fees.csv**\n\nWould you like these costs broken down further?\n";
    assert_eq!(asked.fix(text), want);
    assert_eq!(asked.broken(want), "");
    assert!(asked.extract(text).get("sources").is_none());

    let want = "## Yes Overview\n\n### Summary\n\nYes.\n\n### Next Steps\n\nWould you like more detail on any of this?";
    assert_eq!(ANSWER.fix("Yes."), want);
    assert!(asked.fix("Which year?").starts_with("## Dredging Cost\n\n### Source\n"));
    assert_eq!(ANSWER.fix(" \n"), " \n");
}

#[test]
fn sections_and_sources() {
    let sections = |count: usize| report(&format!("• a{}", "\n\n### More\n\n• b".repeat(count - 2)));
    assert_eq!([5, 6].map(|count| ANSWER.broken(&sections(count))), ["", "sections"]);
    assert_eq!(ANSWER.fix(&sections(6)), sections(5).replace(TAIL, &format!("\n\n**More**\n\n• b{TAIL}")));

    let (text, known) = (report("• a"), ANSWER.knowing(SOURCES));
    let rows = [
        ("### Ships>## Ships", ["sections"]),
        ("### Source>### Sources:", ["source"]),
        ("### Source>**Sources:**", ["sections"]),
        ("**Port log.csv** (Row 9)>Port log.csv (Row 9)", ["bold-filenames"]),
        ("**Port log.csv** (Row 9)>Port log.csv, Row 9", ["bold-filenames"]),
        ("• **Port>- **Port", ["bullet-style"]),
    ];
    assert_rows(&rows, |change| {
        let (old, new) = change.split_once('>').unwrap();
        let drifted = text.replace(old, new);
        assert_eq!(
            (known.fix(&drifted), known.extract(&drifted).data),
            (text.clone(), known.extract(&text).data)
        );
        [known.broken(&drifted)]
    });
    let without = text.replace("### Source", "### Notes");
    assert_eq!([&ANSWER.knowing(r#"{"sources": []}"#), &known].map(|it| it.broken(&without)), ["", "source"]);
}

#[test]
fn the_follow_up_and_the_warnings() {
    let (text, comparing) = (report("• a"), ANSWER.knowing(r#"{"comparison": true}"#));
    let unasked = text.replace("Shall I go on?", "That is all.");
    assert_eq!(ANSWER.broken(&unasked), "follow-up");
    assert_eq!(ANSWER.fix(&unasked), format!("{unasked}\nWould you like more detail on any of this?\n"));
    for (intro, want) in [
        ("a\nb".into(), ""),
        ("a\n\nb\nc".into(), "intro-length!"),
        ("a ".repeat(60), ""),
        ("a ".repeat(61), "intro-length!"),
    ] {
        assert_eq!(ANSWER.broken(&text.replace("Traffic grew.", &intro)), want, "{intro}");
    }
    assert_eq!(ANSWER.broken(&report("• a\n".repeat(8).trim_end())), "bullet-count!");
    assert_eq!(comparing.broken(&text), "comparison-table!");
    assert_eq!(comparing.broken(&report("| a |\n| - |\n| b |")), "");
}
