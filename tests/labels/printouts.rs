//! What programs print: quotes, remarks in brackets, several pairs in a line, and numbers with units.

use crate::{check, check_each};

/// Some lines among others, so that a value is not taken for being the only one.
fn report(lines: &str) -> String {
    format!("Kiln report\nBay: north\nShift: 2\nCrew: 4\n{lines}\n")
}

#[track_caller]
pub fn check_lines(field: &str, cases: &[(&str, &str)]) {
    cases.iter().for_each(|(lines, want)| check_each(field, &[(&report(lines), want)]));
}

#[test]
fn a_date_may_have_a_weekday_and_a_padded_day() {
    check_lines(
        "fired: date",
        &[
            ("Fired: Oct  6 10:00:00 2026 GMT", "2026-10-06"),
            ("Fired  Oct  6 2026", "2026-10-06"),
            ("Fired: Tuesday, October 6, 2026", "2026-10-06"),
        ],
    );
}

#[test]
fn a_text_ends_with_its_quotes() {
    check_lines(
        "glaze: string",
        &[
            ("glaze = \"Ash Blue\"", "Ash Blue"),
            ("glaze: \"Ash Blue\"(s)", "Ash Blue"),
            ("glaze='Ash Blue' cone='6'", "Ash Blue"),
            ("Glaze: \"Ash\" over Blue", "\"Ash\" over Blue"),
        ],
    );
}

#[test]
fn a_text_ends_before_the_next_label() {
    check_lines(
        "soak: string",
        &[
            ("Soak: 90 minutes. Cooling: 6 hours.", "90 minutes"),
            ("Soak: 90 min Cooling: 6 hours", "90 min"),
            ("Soak: long, Cooling: slow", "long"),
            ("Soak: 20m (longest: 45m)", "20m"),
            ("Stage: two (soak: long)", "long"),
            ("Soak – Very Long", "Very Long"),
            ("Soak 2.1, since 3 May", "2.1"),
            ("Soak=until dusk/\nCooling=slow", "until dusk"),
            ("Soak (h:mm): 1h30", "1h30"),
            ("Topic: Soak :: Long", "-"),
        ],
    );
}

#[test]
fn a_code_of_letters_needs_a_colon_and_a_mark() {
    check_lines(
        "potter_id: string",
        &[
            ("Potter ID: ada.quill", "ada.quill"),
            ("Potter ID: \"ada-west\"", "ada-west"),
            ("Potter ID: Pending", "-"),
        ],
    );
}

#[test]
fn lists_as_programs_write_them() {
    check_lines(
        "shelves: {type: list, items: string}",
        &[
            ("Shelves: top_left top_right floor", "[top_left, top_right, floor]"),
            ("Shelves: top left", "[top left]"),
            ("Shelves: (none)", "-"),
            ("Broken shelves: low\nShelves: top\nShelves: middle", "[top, middle]"),
            ("SHELVES\n        Upper, Lower", "[Upper, Lower]"),
        ],
    );
    check_lines(
        "authors: {type: list, items: string}",
        &[(
            "AUTHOR\n       Written by Ada Quill, Bo Marsh, and Cy Fennel.\n\nBUGS",
            "[Ada Quill, Bo Marsh, Cy Fennel]",
        )],
    );
}

#[test]
fn a_number_in_another_unit_is_not_the_fields() {
    check_lines("log_mb: decimal", &[("Log: 2 GB", "-"), ("Log: 2 MB", "2"), ("Log: 2", "2")]);
    check_lines("log_bytes: integer", &[("Log: 3 KiB (3072 bytes)", "3072"), ("Log: 3 KiB", "-")]);
    check_lines("energy_kwh: decimal", &[("Energy: 2 MWh", "-"), ("Energy: 2000 kWh", "2000")]);
    check_lines("floor_sqft: decimal", &[("Floor: 9.3 sq m", "-"), ("Floor: 9.3 sq m (100 sq ft)", "100")]);
    check_lines("load_percent: decimal", &[("Load: 182 Watt", "-"), ("Load: 19 %", "19")]);
    let field = "burner_gas_seconds: {type: decimal, description: Time that the burner drew gas}";
    check_lines(field, &[("Burner time (seconds): 0.5", "0.5")]);
}

#[test]
fn one_value_of_many_under_a_label_does_not_win_by_being_repeated() {
    check_lines("cone: string", &[("Cone: six\nCone: ten\nCone: ten\nCone: ten", "-")]);
}

#[test]
fn indented_labels_under_a_files_name_are_no_yaml() {
    let text = "kiln-2.log:\n    Glaze batch: 14\n    Valid: from 2026-02-11 to 2026-11-21\n    Potters:\n        ada\n        bo\n";
    let fields = "valid_from: date, potters: {type: list, items: string}";
    check(fields, text, &[("valid_from", "2026-02-11"), ("potters", "[ada, bo]")]);
}

#[test]
fn a_person_has_a_name_and_an_address() {
    let wanted = [("keeper", "Ada Quill"), ("keeper_email", "ada@quill.example")];
    let fields = "keeper: {type: string, description: Who tends the kiln}, keeper_email: string";
    check(fields, &report("Keeper: Ada Quill <ada@quill.example>\nOffice: kiln@quill.example"), &wanted);
}

#[test]
fn a_word_of_a_sentence_is_no_label() {
    check_lines(
        "glaze: string",
        &[
            ("The pots may be sold only if the buyer has first approved the\nglaze:\nthose in writing", "-"),
            ("  * Mend the lid of the\n    glaze.\n\n    Ada Quill", "-"),
            ("the kiln keeps its heat until  the  glaze  has  run and set again", "-"),
        ],
    );
}
