//! `coach-canvas` and `coach-intake`

use crate::support::evidence;
use crate::{CANVAS, Format, assert_rows, envelopes};

const GOAL: &str = "---\ntype: goal\nschema_version: \"v1.1\"\ntitle: Build a shed\ndescription: Dry by autumn.\ntags: [Personal]\n---\n";
const HABIT: &str = "---\ntype: habit\nschema_version: v1.1\nidentity: I read\ncue: Lamp on\nreward: Tea\nfrequency: daily\nduration: 20m\nis_break_habit: false\ntags: [Learn]\n---\n";
const ROUTINE: &str = "---\ntype: routine\nschema_version: v1.1\nidentity: I am tidy\nfrequency: weekly\ndays_of_week: [0, 6]\n---\n";
const MILESTONE: &str = "\n- [ ] [milestone] Base | 14 days | Level ground\n";

#[test]
fn the_same_canvas_in_other_clothes() {
    let text =
        format!("{GOAL}{MILESTONE}- [ ] [note] Mix | Use:\\n```sh\\nmix | pour\\n```<br>Then <b>wait</b>.\n");
    assert_eq!(
        CANVAS.get(&text, "milestones[0].items[0].body"),
        "Use:\n```sh\nmix | pour\n```\nThen <b>wait</b>."
    );
    let mut variants = envelopes(&text);
    variants.extend([
        format!("Good idea.\n\n```qenzy\n{text}```\n\nTry:\n\n```sh\nls\n```\n"),
        format!("Run `x` first:\n```sh\nx\n```\n````Qenzy\n{text}````\nDone."),
        format!("Good idea.\n\n---\n\nHere it is:\n\n{text}\nGood luck with it!\n"),
        format!("```yaml\n{text}```"),
        text.replace("[Personal]", "\n  - Personal  # the only one"),
        text.replace("Dry by autumn.", ">\n  Dry by\n  autumn."),
        text.replace("Build a shed", "'Build a shed'"),
    ]);
    CANVAS.assert_same(&text, &variants);
    for text in [HABIT, ROUTINE] {
        CANVAS.assert_same(text, &envelopes(text));
    }
    let fenced = format!("Hé.\r\n```qenzy\r\n{}```", text.replace('\n', "\r\n"));
    let artifact = CANVAS.extract(&fenced);
    for (path, want) in
        [("schema_version", "v1.1"), ("tags[0]", "Personal"), ("milestones[0].duration", "14 days")]
    {
        let place = evidence(&artifact, path);
        assert_eq!(&fenced[place.start.unwrap() as usize..place.end.unwrap() as usize], want);
    }
}

#[test]
fn front_matter() {
    for (base, old, new, is_kept) in [
        (GOAL, "---\n", "---\n", true),
        (GOAL, "tags:", "start_date: 2027-03-01\ndue_date: \"2027-09-30\"\ntags:", true),
        (GOAL, "tags:", "due_date: 2027-02-30\ntags:", false),
        (GOAL, "tags:", "priority: high\ntags:", false),
        (GOAL, "tags:", "frequency: daily\ntags:", false),
        (GOAL, "tags:", "title: Again\ntags:", false),
        (GOAL, "title: Build a shed\n", "", false),
        (GOAL, "Build a shed", "\"\"", false),
        (GOAL, "v1.1", "v1.0", false),
        (GOAL, "type: goal", "type: project", false),
        (GOAL, "type: goal\n", "", false),
        (GOAL, "[Personal]", "[]", false),
        (GOAL, "[Personal]", "[Personal, Work, Learn]", true),
        (GOAL, "[Personal]", "[Personal, Work, Learn, Health]", false),
        (GOAL, "[Personal]", "[Garden]", false),
        (GOAL, "[Personal]", "[Mental Health]", false),
        (GOAL, "]\n---\n", "]\n", false),
        (GOAL, "---\ntype", "type", false),
        (HABIT, "duration: 20m\n", "", false),
        (HABIT, "false", "true", false),
        (HABIT, "duration: 20m\nis_break_habit: false", "is_break_habit: true", true),
        (HABIT, "daily", "monthly", false),
        (HABIT, "daily", "twice daily", false),
        (HABIT, "tags:", "reminder: 16:00\ndays_of_week: [1]\ntitle: Read\ntags:", true),
        (HABIT, "tags:", "reminder: 25:00\ntags:", false),
        (ROUTINE, "[0, 6]", "[7]", false),
        (ROUTINE, "[0, 6]", "[Mon]", false),
        (ROUTINE, "days_of_week: [0, 6]\n", "", false),
        (ROUTINE, "weekly\ndays_of_week: [0, 6]", "daily", true),
        (ROUTINE, "identity:", "tags: [Work]\nidentity:", false),
    ] {
        let text = base.replacen(old, new, 1);
        assert_eq!(CANVAS.broken(&text), if is_kept { "" } else { "front-matter!" }, "{text}");
    }
    assert_eq!(CANVAS.broken(MILESTONE), "front-matter!");
    for title in ["Shed: phase one", "Be #1 on the street", "[Draft] Shed", "007", "No"] {
        assert_eq!(CANVAS.get(&GOAL.replace("Build a shed", title), "title"), title);
    }
}

#[test]
fn items() {
    const STRICT: &str = "- [ ] [task] Dig | 2h | Four holes";
    const DATA: &str = "{kind: task, title: Dig, duration: PT2H, description: Four holes}";
    let rows = [
        (STRICT, ["", DATA, STRICT]),
        ("    - [ ] [task] Dig | 2h | Four holes", ["indentation", DATA, STRICT]),
        ("- [ ] [task] Dig - 2h - Four holes", ["separator", DATA, STRICT]),
        ("- [ ] [task] Dig – 2h – Four holes", ["separator", DATA, STRICT]),
        ("- [ ] [task] Dig | 2h - Four holes", ["separator", DATA, STRICT]),
        ("- [ ] [task] Dig|2h|Four holes", ["separator", DATA, STRICT]),
        ("\t- [ ] [task] Dig — 2h — Four holes", ["indentation separator", DATA, STRICT]),
        ("* [ ] [Task] Dig | 2h | Four holes", ["item-line", DATA, STRICT]),
        ("- [task] Dig | 2h | Four holes", ["item-line", DATA, STRICT]),
        ("- [ ] **[task]** Dig | 2h | Four holes", ["item-line", DATA, STRICT]),
    ];
    let observe = |line: &str| {
        let text = format!("{GOAL}{MILESTONE}{line}");
        let fixed = CANVAS.fix(&text).replace(&format!("{GOAL}{MILESTONE}"), "");
        [CANVAS.broken(&text), CANVAS.get(&text, "milestones[0].items[0]"), fixed]
    };
    assert_rows(&rows, observe);

    let unrepaired = [
        ("- [ ] [task] Dig | 2h | Four holes |", ["", DATA]),
        ("- [x] [task] Dig | 2h | Four holes", ["item-line!", DATA]),
        ("- [ ] [task] Dig - 2h - Four holes - deep", ["separator!", "{kind: task}"]),
        ("- [ ] [task] Dig | Four holes", ["item-line!", "{kind: task, title: Dig}"]),
        (
            "- [ ] [task] Dig | a while | Four holes",
            ["item-line!", "{kind: task, title: Dig, description: Four holes}"],
        ),
        ("- [ ] [task] Dig | 20-30m | Deep", ["item-line!", "{kind: task, title: Dig, description: Deep}"]),
        ("- [ ] [task] Dig | 1 to 2 h | Deep", ["item-line!", "{kind: task, title: Dig, description: Deep}"]),
        ("- [ ] [task] Dig | 1h or 2h | Deep", ["item-line!", "{kind: task, title: Dig, description: Deep}"]),
        ("- [ ] [task] Dig | 2h | a | b | c", ["item-line!", "{kind: task, title: Dig, duration: PT2H}"]),
        (
            "- [ ] [task] Dig | 2h | Run `a | b`",
            ["code-in-task!", "{kind: task, title: Dig, duration: PT2H, description: Run `a | b`}"],
        ),
        ("- [ ] [note] Soil | Clay", ["short-note!", "{kind: note, title: Soil, body: Clay}"]),
        ("- [ ] [note] Soil | Use `ph`", ["", "{kind: note, title: Soil, body: Use `ph`}"]),
        (
            "- [ ] [note] Soil | Clay | [A | B](https://example.org/a_(b))",
            [
                "",
                "{kind: note, title: Soil, body: Clay, link: {title: A | B, url: https://example.org/a_(b)}}",
            ],
        ),
        (
            "- [ ] [note] Soil | Clay | https://example.org",
            ["bare-url!", "{kind: note, title: Soil, body: Clay, link: {url: https://example.org}}"],
        ),
        ("- [ ] [habit] Sweep | 5m | Floor", ["type-isolation!", "-"]),
        ("- [ ] [tip] Rest | Often", ["unknown-kind!", "-"]),
        ("- [ ] Dig | 2h | Four holes", ["unknown-kind!", "-"]),
        ("## Phase two", ["item-line!", "-"]),
    ];
    assert_rows(&unrepaired, |line| {
        let [broken, data, fixed] = observe(line);
        assert_eq!(fixed, line);
        [broken, data]
    });
}

#[test]
fn an_item_that_runs_on_keeps_its_text() {
    let rows = [
        ("`a`\nb", ["`a`\nb", r"`a`\nb"]),
        (
            "a:\n- one\n\n  two | [L](https://example.org)",
            ["a:\n- one\n\n  two", r"a:\n- one\n\n  two | [L](https://example.org)"],
        ),
        ("a:\n```sh\n# b\nx | y\n```", ["a:\n```sh\n# b\nx | y\n```", r"a:\n```sh\n# b\nx | y\n```"]),
        ("a:\n```\nx\n```\nafter", ["a:\n```\nx\n```\nafter", r"a:\n```\nx\n```\nafter"]),
    ];
    assert_rows(&rows, |body| {
        let (head, tail) =
            (format!("```qenzy\n{GOAL}{MILESTONE}- [ ] [note] N | "), format!("{MILESTONE}```\n"));
        let text = format!("{head}{body}{tail}");
        let fixed = CANVAS.fix(&text);
        assert_eq!(
            (CANVAS.broken(&text), CANVAS.broken(&fixed)),
            ("single-line".into(), "".into()),
            "{text}"
        );
        assert_eq!(CANVAS.extract(&fixed).data, CANVAS.extract(&text).data);
        [CANVAS.get(&text, "milestones[0].items[0].body"), fixed.replace(&head, "").replace(&tail, "")]
    });
}

#[test]
fn what_stands_where() {
    let note = format!("- [ ] [note] Why | {}\n", "x".repeat(501));
    let fenced = format!("```qenzy\n{GOAL}```\n");
    for (text, want) in [
        (format!("{GOAL}{MILESTONE}{note}"), ""),
        (format!("{GOAL}{MILESTONE}{}", note.replacen('x', "", 1)), "short-note!"),
        (format!("{GOAL}{note}{MILESTONE}"), "root-note!"),
        (format!("{GOAL}- [ ] [task] Dig | 2h | Deep\n"), "item-line!"),
        (format!("{HABIT}{MILESTONE}"), "type-isolation!"),
        (format!("{ROUTINE}{MILESTONE}"), "type-isolation!"),
        (fenced.clone(), ""),
        (format!("{fenced}\nOr:\n\n{fenced}"), "one-canvas!"),
        (format!("{fenced}{MILESTONE}"), "one-canvas!"),
    ] {
        assert_eq!(CANVAS.broken(&text), want, "{text}");
    }
    assert_eq!(CANVAS.get(&format!("{GOAL}{note}"), "notes[0].title"), "Why");
}

#[test]
fn keyed_cells_come_in_any_order() {
    const DATA: &str =
        "{title: Sweep, duration: PT5M, description: Note: corners, cue: Door shut, reminder: 07:30:00}";
    let rows = [
        ("Sweep | 5m | Note: corners | cue: Door shut | reminder: 07:30", ["", DATA]),
        ("Sweep | 5 min | Note: corners | Reminder: 7:30 AM | Cue: Door shut", ["", DATA]),
        ("Sweep - 5m - Note: corners - cue: Door shut - reminder: 07:30", ["separator", DATA]),
        ("Sweep | 5m | Note: corners - cue: Door shut - reminder: 07:30", ["separator", DATA]),
        (
            "Sweep | 5m | Floor - all | cue: Door - shut",
            ["", "{title: Sweep, duration: PT5M, description: Floor - all, cue: Door - shut}"],
        ),
        (
            "Sweep | 5m | Floor | cue: Door | mood: calm",
            ["item-line!", "{title: Sweep, duration: PT5M, description: Floor, cue: Door}"],
        ),
    ];
    assert_rows(&rows, |cells| {
        let text = format!("{ROUTINE}- [ ] [habit] {cells}\n");
        assert_eq!(CANVAS.get(&CANVAS.fix(&text), "habits"), CANVAS.get(&text, "habits"));
        [CANVAS.broken(&text), CANVAS.get(&text, "habits[0]")]
    });
}

#[test]
fn the_intake_asks_one_thing_at_a_time() {
    let intake = Format::builtin("coach-intake");
    let rows = [
        ("{}", ["subject", "unresolved"]),
        (r#"{"type": "goal"}"#, ["subject", "partial"]),
        (r#"{"subject": "Sail"}"#, ["type", "partial"]),
        (r#"{"subject": "Sail", "type": "wish"}"#, ["type", "partial"]),
        (r#"{"subject": "Sail", "type": "goal", "one_off": false}"#, ["timeline", "partial"]),
        (r#"{"subject": "Sail", "type": "goal", "timeline": "June"}"#, ["constraints", "partial"]),
        (
            r#"{"subject": "Sail", "type": "goal", "timeline": "June", "constraints": "None"}"#,
            ["", "success"],
        ),
        (r#"{"subject": "Pack", "type": "goal", "one_off": true}"#, ["", "success"]),
        (r#"{"subject": "Tidy", "type": "routine"}"#, ["", "success"]),
    ];
    assert_rows(&rows, |known| {
        let artifact = intake.knowing(known).extract("Hello!");
        assert!(artifact.get("one_off").is_none());
        [artifact.next_question.map(|next| next.field).unwrap_or_default(), artifact.status.to_string()]
    });
}
