//! `routine-plan`

use fieldwright::Status;

use crate::support::evidence;
use crate::{PLAN, assert_rows, envelopes};

const TEXT: &str = "**Market Day**

**Before opening:**

**5:30 AM - 8:00 AM: Maintenance Zone - Set up**
- **Tasks:**
  - **5:30 AM - 6:15 AM:** Load 2.5 crates. Heavy ones first.

**22:00 - 01:00: Recovery Zone - Rest**
- **Purpose:** Count the takings
- **00:15 - 00:45:** Bank run
";

#[test]
fn a_plan_gives_its_blocks_and_tasks() {
    let artifact = PLAN.extract(TEXT);
    let want = concat!(
        r#"{"title":"Market Day","blocks":[{"start":"05:30:00","end":"08:00:00","zone":"Maintenance Zone","#,
        r#""purpose":"Set up","tasks":[{"start":"05:30:00","end":"06:15:00","title":"Load 2.5 crates","#,
        r#""details":"Heavy ones first."}]},{"start":"22:00:00","end":"01:00:00","zone":"Recovery Zone","#,
        r#""purpose":"Count the takings","tasks":[{"start":"00:15:00","end":"00:45:00","title":"Bank run"}]}]}"#,
    );
    assert_eq!((artifact.data_json().as_str(), artifact.status), (want, Status::Success));
    let place = evidence(&artifact, "blocks[0].tasks[0].end");
    assert_eq!(
        (&TEXT[place.start.unwrap() as usize..place.end.unwrap() as usize], place.line),
        ("6:15 AM", Some(7))
    );
}

#[test]
fn the_same_plan_in_other_clothes() {
    let mut variants = envelopes(TEXT);
    variants.extend([
        TEXT.replace(" - ", " – ").replace(" – **", " - **"),
        TEXT.replace("AM - ", "AM–").replace("Zone - ", "Zone — "),
        TEXT.replace(" AM", "\u{202f}AM"),
        TEXT.replace(" AM", "am"),
        TEXT.replace("- **", "* **"),
        format!("Sure! You rise at 5:00 AM, so:\n\n{TEXT}\n**Good luck!**\n\nShall I move anything?"),
    ]);
    PLAN.assert_same(TEXT, &variants);
}

#[test]
fn block_headers() {
    const STRICT: &str = "**9:00 AM - 11:00 AM: Peak Zone**";
    const WITH_PURPOSE: &str = "**9:00 AM - 11:00 AM: Peak Zone - Focus**";
    const DATA: &str = "{start: 09:00:00, end: 11:00:00, zone: Peak Zone}";
    const DATA_WITH_PURPOSE: &str = "{start: 09:00:00, end: 11:00:00, zone: Peak Zone, purpose: Focus}";
    let (plain, purposeful) =
        (["block-header", DATA, STRICT], ["block-header", DATA_WITH_PURPOSE, WITH_PURPOSE]);
    let rows = [
        (STRICT, ["", DATA, STRICT]),
        (WITH_PURPOSE, ["", DATA_WITH_PURPOSE, WITH_PURPOSE]),
        ("**Focus (9:00 AM - 11:00 AM) - Peak Zone**", purposeful),
        ("**Focus (9:00 AM–11:00 AM): Peak Zone**", purposeful),
        ("**Peak Zone (9:00 AM - 11:00 AM) - Focus**", purposeful),
        ("**9:00 AM - 11:00 AM - Peak Zone - Focus**", purposeful),
        ("**Peak Zone: 9:00 AM - 11:00 AM - Focus**", purposeful),
        ("### 9:00 AM - 11:00 AM: Peak Zone - Focus", purposeful),
        ("### Focus (9:00 AM - 11:00 AM) - Peak Zone", purposeful),
        ("**9:00 AM - 11:00 AM - Peak Zone**", plain),
        ("**9:00 AM – 11:00 AM — Peak Zone**", plain),
        ("**9:00 AM - 11:00 AM | Peak Zone**", plain),
        ("**9:00 AM - 11:00 AM (Peak Zone)**", plain),
        ("**9:00 AM to 11:00 AM: Peak Zone**", plain),
        ("**9:00 AM - 11:00 AM: Peak Zone:**", plain),
        ("**Peak Zone: 9:00 AM - 11:00 AM**", plain),
        ("**Peak Zone (9:00 AM - 11:00 AM):**", plain),
        ("**Peak Zone** (9:00 AM - 11:00 AM)", plain),
        ("**Peak Zone:** 9:00 AM - 11:00 AM", plain),
        ("## **9:00 AM - 11:00 AM: Peak Zone**", plain),
        ("**9:00 AM - 11:00 AM:** Peak Zone", plain),
        ("9:00 AM - 11:00 AM: Peak Zone", plain),
        ("- **9:00 AM - 11:00 AM: Peak Zone**", plain),
        ("### Peak Zone (9:00 AM - 11:00 AM)", plain),
        ("**Morning (9:00 AM - 11:00 AM):**", ["block-header!", "-", "**Morning (9:00 AM - 11:00 AM):**"]),
        ("**Plan for 9:00 AM - 11:00 AM**", ["block-header!", "-", "**Plan for 9:00 AM - 11:00 AM**"]),
        ("**9:00 AM - 11:00 AM**", ["block-header!", "-", "**9:00 AM - 11:00 AM**"]),
        (
            "**9:00 - 29:00: Peak Zone**",
            ["block-header!", "{start: 09:00:00, zone: Peak Zone}", "**9:00 - 29:00: Peak Zone**"],
        ),
    ];
    assert_rows(&rows, |line| [PLAN.broken(line), PLAN.get(line, "blocks[0]"), PLAN.fix(line)]);
}

#[test]
fn task_lines() {
    const HEADER: &str = "**9:00 AM - 11:00 AM: Peak Zone**\n";
    const STRICT: &str = "- **9:00 AM - 9:30 AM:** Sort. Oldest first.";
    const DATA: &str = "{start: 09:00:00, end: 09:30:00, title: Sort, details: Oldest first.}";
    let loose = ["task-line", DATA, STRICT];
    let rows = [
        (STRICT, ["", DATA, STRICT]),
        ("**9:00 AM - 9:30 AM:** Sort. Oldest first.", loose),
        ("- 9:00 AM - 9:30 AM: Sort. Oldest first.", loose),
        ("9:00 AM - 9:30 AM: Sort. Oldest first.", loose),
        ("9:00 AM - 9:30 AM Sort. Oldest first.", loose),
        ("- **9:00 AM - 9:30 AM** Sort. Oldest first.", loose),
        ("- **9:00 AM - 9:30 AM**: Sort. Oldest first.", loose),
        ("- **9:00 AM - 9:30 AM** – Sort. Oldest first.", loose),
        ("- *9:00 AM - 9:30 AM:* Sort. Oldest first.", loose),
        ("- **9:00 AM to 9:30 AM:** Sort. Oldest first.", loose),
        ("- **9:00 AM - 9:30 AM: Sort.** Oldest first.", loose),
        ("- **9:00 AM - 9:30 AM: Sort** - Oldest first.", loose),
        ("- **9:00 AM - 9:30 AM: Sort. Oldest first.**", loose),
        ("- [ ] **9:00 AM - 9:30 AM:** Sort. Oldest first.", loose),
        ("1. **9:00 AM - 9:30 AM:** Sort. Oldest first.", loose),
        (
            "    * 9:00 AM–9:30 AM - Sort. Oldest first.",
            ["task-line", DATA, "    - **9:00 AM - 9:30 AM:** Sort. Oldest first."],
        ),
        ("- 10:00 PM is bedtime.", ["", "-", "- 10:00 PM is bedtime."]),
        (
            "**9:00 - 9:30:** Enter the zone",
            [
                "task-line",
                "{start: 09:00:00, end: 09:30:00, title: Enter the zone}",
                "- **9:00 - 9:30:** Enter the zone",
            ],
        ),
        (
            "- 🧠 **9:00 AM - 9:30 AM:** Sort. Oldest first.",
            ["task-line", DATA, "- **9:00 AM - 9:30 AM:** 🧠 Sort. Oldest first."],
        ),
        ("- **9:00 AM:** Sort.", ["task-line!", "-", "- **9:00 AM:** Sort."]),
        ("- **9:00 AM - 9:30 AM:**", ["task-line!", "-", "- **9:00 AM - 9:30 AM:**"]),
        ("- Sort (9:00 AM - 9:30 AM)", ["task-line!", "-", "- Sort (9:00 AM - 9:30 AM)"]),
        ("- Keep the door shut until 10:00 AM.", ["", "-", "- Keep the door shut until 10:00 AM."]),
    ];
    assert_rows(&rows, |line| {
        let text = format!("{HEADER}{line}");
        [PLAN.broken(&text), PLAN.get(&text, "blocks[0].tasks[0]"), PLAN.fix(&text).replace(HEADER, "")]
    });
}

#[test]
fn a_title_ends_with_its_sentence() {
    let rows = [
        ("Run 2.5 km. Then 1.5 more.", ["Run 2.5 km", "Then 1.5 more."]),
        ("Call Dr. Okafor. Ask for Tuesday.", ["Call Dr. Okafor", "Ask for Tuesday."]),
        ("Read ch. 3. Take notes.", ["Read ch. 3", "Take notes."]),
        ("Wake up! No snoozing.", ["Wake up", "No snoozing."]),
        ("**Sort.** Oldest *first*.", ["Sort", "Oldest first."]),
        ("Read notes.txt", ["Read notes.txt", "-"]),
    ];
    assert_rows(&rows, |rest| {
        let text = format!("**9:00 - 11:00: Peak Zone**\n- **9:00 - 9:30:** {rest}");
        ["title", "details"].map(|member| PLAN.get(&text, &format!("blocks[0].tasks[0].{member}")))
    });
}

#[test]
fn times() {
    let rows = [
        ("12:00 AM - 12:30 PM", ["00:00:00", "12:30:00"]),
        ("07:05 PM - 9 PM", ["19:05:00", "21:00:00"]),
        ("6:15 - 6:45 PM", ["18:15:00", "18:45:00"]),
        ("11:30 - 1:00 PM", ["11:30:00", "13:00:00"]),
        ("7 - 8 p.m.", ["19:00:00", "20:00:00"]),
        ("23:00 - 24:00", ["23:00:00", "00:00:00"]),
    ];
    assert_rows(&rows, |range| {
        ["start", "end"].map(|end| PLAN.get(&format!("**{range}: Peak Zone**"), &format!("blocks[0].{end}")))
    });
}

#[test]
fn a_task_goes_to_the_block_that_holds_its_start() {
    let rows = [
        ("08:00", ["", "T", "-"]),
        ("10:00", ["", "-", "T"]),
        ("01:59", ["", "-", "T"]),
        ("02:00", ["task-outside-block!", "T", "-"]),
    ];
    assert_rows(&rows, |start| {
        let text = format!("**08:00 - 10:00: A**\n- **{start} - 11:00:** T\n\n**10:00 - 02:00: B**\n");
        [
            PLAN.broken(&text),
            PLAN.get(&text, "blocks[0].tasks[0].title"),
            PLAN.get(&text, "blocks[1].tasks[0].title"),
        ]
    });
    let above_all = "- **08:30 - 09:00:** In\n- **12:00 - 13:00:** Out\n**08:00 - 10:00: A**\n";
    assert_eq!(PLAN.get(above_all, "blocks[0].tasks"), "[{start: 08:30:00, end: 09:00:00, title: In}]");
    assert_eq!(PLAN.extract(above_all).violations[0].line, Some(2));
}

#[test]
fn text_with_no_block_is_unresolved() {
    for text in ["", "When do you wake up?", "**My Plan**\n\nI need to know more first."] {
        let artifact = PLAN.extract(text);
        assert_eq!((artifact.status, artifact.data_json().as_str()), (Status::Unresolved, "{}"));
        assert_eq!((PLAN.broken(text), PLAN.fix(text)), ("required!".into(), text.into()));
    }
}
