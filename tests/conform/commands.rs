//! `check`, `fix` and `prompt` on the command line.

use crate::support::{Folder, command, finish};

const LOOSE: &str = "\u{feff}**9:00 - 11:00: Peak Zone**\r\n- 9:00 - 9:30: Sort.\r\n";
const STRICT: &str = "\u{feff}**9:00 - 11:00: Peak Zone**\r\n- **9:00 - 9:30:** Sort.\r\n";

#[test]
fn check_prints_the_line_a_caret_and_the_remedy() {
    let folder = Folder::with(&[("loose.md", LOOSE), ("strict.md", STRICT)]);
    let run = folder.run(&["check", "--contract", "routine-plan", "strict.md", "loose.md"]);
    let want = "\
error[task-line]: A task is a bullet that starts with a bold time range and a colon: this task is not in the strict form
 --> loose.md:2:1
  |
2 | - 9:00 - 9:30: Sort.
  | ^^^^^^^^^^^^^^^^^^^^
  |
  = help: write `- **9:00 - 9:30:** Sort.`
  = note: `fieldwright fix` repairs this

";
    assert_eq!((run.code, run.stdout.as_str()), (1, want));
    assert_eq!(run.stderr, "1 error and 0 warnings; `fieldwright fix` repairs 1\n");
}

#[test]
fn the_exit_code_of_check() {
    let lenient = "extends: routine-plan\nrules: [{id: task-line, severity: warning}]";
    let schema = r#"{"required": ["n"], "properties": {"n": {"type": "integer", "maximum": 5}}}"#;
    let files = [
        ("loose.md", LOOSE),
        ("strict.md", STRICT),
        ("chat.md", "Hello."),
        ("lenient.yaml", lenient),
        ("s.json", schema),
        ("six.json", "{\"n\": 6}"),
    ];
    let folder = Folder::with(&files);
    for (contract, file, code, start) in [
        ("routine-plan", "strict.md", 0, ""),
        ("lenient.yaml", "loose.md", 0, "warning[task-line]"),
        ("routine-plan", "chat.md", 1, "error[required]: `blocks` is unresolved"),
        ("s.json", "six.json", 1, "error[invalid]: `n` is unresolved: `6` is above the maximum of 5"),
        ("routine-pan", "strict.md", 2, ""),
        ("routine-plan", "absent.md", 3, ""),
    ] {
        let run = folder.run(&["check", "-c", contract, file]);
        assert!(
            run.code == code && run.stdout.starts_with(start) && run.stdout.is_empty() == start.is_empty(),
            "{run:?}"
        );
    }
}

#[test]
fn fix_prints_the_text_or_replaces_the_file() {
    let folder = Folder::with(&[("plan.md", LOOSE)]);
    let piped = finish(command(folder.path()).args(["fix", "-c", "routine-plan"]), LOOSE.as_bytes());
    assert_eq!((piped.code, piped.stdout.as_str(), piped.stderr.as_str()), (0, STRICT, ""));
    assert_eq!(
        (folder.run(&["fix", "-c", "routine-plan", "plan.md"]).stdout, folder.read("plan.md")),
        (STRICT.into(), LOOSE.into())
    );

    let run = folder.run(&["fix", "-c", "routine-plan", "--write", "plan.md"]);
    assert_eq!((run.code, run.stdout.as_str(), folder.read("plan.md").as_str()), (0, "", STRICT));
    assert_eq!(std::fs::read_dir(folder.path()).unwrap().count(), 1);
}

#[cfg(unix)]
#[test]
fn writing_keeps_a_link_and_the_files_mode() {
    use std::os::unix::fs::{PermissionsExt, symlink};
    let folder = Folder::with(&[("plan.md", LOOSE)]);
    let (file, link) = (folder.path().join("plan.md"), folder.path().join("link.md"));
    std::fs::set_permissions(&file, PermissionsExt::from_mode(0o640)).unwrap();
    symlink("plan.md", &link).unwrap();
    assert_eq!(folder.run(&["fix", "-c", "routine-plan", "--write", "link.md"]).code, 0);
    assert_eq!((folder.read("plan.md").as_str(), link.is_symlink()), (STRICT, true));
    assert_eq!(file.metadata().unwrap().permissions().mode() & 0o777, 0o640);
}

#[test]
fn fix_says_what_it_cannot_do() {
    let folder = Folder::with(&[("late.md", &format!("{LOOSE}- **15:00 - 16:00:** Nap.\r\n"))]);
    let run = folder.run(&["fix", "-c", "routine-plan", "late.md"]);
    assert!(
        run.code == 1 && run.stdout.starts_with(STRICT) && run.stderr.contains("task-outside-block"),
        "{run:?}"
    );

    folder.write("latin.md", b"- 9:00 - 9:30: Caf\xe9");
    let run = folder.run(&["fix", "-c", "routine-plan", "--write", "latin.md"]);
    assert!(run.code == 3 && run.stderr.contains("UTF-8"), "{run:?}");
    assert_eq!(folder.run(&["fix", "-c", "routine-plan", "--write"]).code, 2);
}

#[test]
fn records_are_steps_of_the_plan() {
    let run = Folder::with(&[("plan.md", STRICT)]).run(&[
        "plan",
        "-c",
        "routine-plan",
        "--format",
        "json",
        "plan.md",
    ]);
    let plan: serde_json::Value = serde_json::from_str(&run.stdout).unwrap();
    let step = &plan["fields"][1]["steps"][0];
    let shown = ["tier", "capability", "why"].map(|key| step[key].as_str().unwrap());
    assert_eq!(shown, ["local_deterministic", "records", "reads `block`, `task` records"]);
}
