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

#[test]
fn a_label_may_stand_in_the_middle_of_a_line() {
    check_lines(
        "software_version: string",
        &[
            ("Oak Kiln Software, Version 12.2(5)S, built in Leeds", "12.2(5)S"),
            ("Oak Kiln Software (north-M), Version 8.180 (stable)", "8.180"),
            ("Oak Row Electric Kiln Software Version 9.5", "9.5"),
            ("Oak Kiln Handbook, Version 3.1", "-"),
            ("The lid opens only with software version 2.0 or any later one.", "-"),
        ],
    );
    let wanted = [("pots_fired", "6"), ("pots_cracked", "2")];
    check("pots_fired: integer, pots_cracked: integer", &report("Pots: Fired = 6, Cracked = 2"), &wanted);
    check_lines("pots_per_hour: decimal", &[("Pots/hour:  12.5", "12.5")]);
}

#[test]
fn a_label_that_is_set_in_under_its_like_is_a_parts() {
    check_lines(
        "uuid: string",
        &[
            ("UUID: 3f7a-92c4\nShelves:\n    UUID: b81d-05e6", "3f7a-92c4"),
            ("UUID: 3f7a-92c4\nUUID: b81d-05e6", "-"),
        ],
    );
}

#[test]
fn an_address_of_one_word_takes_no_further_line() {
    check_lines("mac_address: string", &[("Base MAC Addr: 0a00b0-41a56f\nnorth", "0a00b0-41a56f")]);
    check_lines("ip_address: string", &[("IP address: 192.0.2.14\nnorth", "192.0.2.14")]);
}

#[test]
fn a_blank_row_a_count_a_year_and_a_share_are_not_the_value() {
    check_lines("home_shelf: string", &[("Home shelf :\nName       : Ada Quill", "-")]);
    check_lines("glaze: string", &[("Glazes: 47", "-"), ("Glaze: 47", "47")]);
    check_lines("firing_score: decimal", &[("Firing score (2022)   3.4", "3.4")]);
    check_lines("final_weight_g: decimal", &[("Final weight   3.35 %", "-")]);
}

#[test]
fn a_list_may_have_a_cell_for_each_item() {
    check_lines("needs: {type: list, items: string}", &[("Needs   : oak  ash  elm", "[oak, ash, elm]")]);
}

#[test]
fn a_number_in_a_name_picks_among_the_labels_of_its_concept() {
    check_lines(
        "isbn_13: string",
        &[
            ("ISBN-10: 0306406152\nISBN-13: 978-0306406157", "978-0306406157"),
            ("ISBN: 0306406152\nISBN13: 9780306406157", "9780306406157"),
            ("ISBN: 9780306406157", "9780306406157"),
            ("ISBN-10: 0306406152", "-"),
        ],
    );
}

#[test]
fn a_titled_persons_name_ends_before_the_place_of_work() {
    check_lines("judge: string", &[("Judge: Prof. Ada Quill, Leeds College of Clay", "Prof. Ada Quill")]);
}

#[test]
fn words_that_start_under_their_headers_are_cells_though_one_space_parts_them() {
    let text = "PORT     STATE    SERVICE\n22/tcp   open     ssh\n111/tcp  filtered rpcbind\nMAC Address: 52:54:00:AB:12:9C\n";
    let want =
        "[{port: 22/tcp, state: open, service: ssh}, {port: 111/tcp, state: filtered, service: rpcbind}]";
    check_each(
        "ports: {type: list, fields: {port: string, state: string, service: string}}",
        &[(text, want)],
    );
}

#[test]
fn wide_numbers_one_space_apart_end_under_their_headers() {
    let text = "\
Part          Start        End   Sectors   Size Type
alpha1         2048    1050623   1048576   512M Boot area
alpha2      1050624   34605055  33554432    16G Swap
alpha3     34605056 1000214527 965609472 460.4G Data
";
    let want = "[{start: 2048, size: 512M}, {start: 1050624, size: 16G}, {start: 34605056, size: 460.4G}]";
    crate::check_each("parts: {type: list, fields: {start: integer, size: string}}", &[(text, want)]);
}

#[test]
fn a_share_stands_under_the_per_cent_sign() {
    let text = "|Shelf|Used|Use%|\n|-|-|-|\n|a|3|5%|\n|b|4|6%|\n";
    let want = "[{shelf: a, use_percent: 5}, {shelf: b, use_percent: 6}]";
    crate::check_each(
        "shelves: {type: list, fields: {shelf: string, use_percent: integer}}",
        &[(text, want)],
    );
}

#[test]
fn a_label_may_keep_only_the_initial_of_its_first_word() {
    let text =
        "zone:  tern.example\nmserver:  a.mx.tern.example. [OK]\nmserver:  b.mx.tern.example (192.0.2.1)\n";
    let wanted = [("mail_servers[0]", "a.mx.tern.example"), ("mail_servers[1]", "b.mx.tern.example")];
    check("mail_servers: {type: list, items: string}", text, &wanted);
}
