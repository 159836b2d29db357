//! Results as people and other programs read them.

pub mod artifact;
pub mod plan;

pub use fieldwright_core::remedy::with_flags;

/// Compact JSON with a member or an item on each line. Numbers keep their digits.
pub fn indent(json: &str) -> String {
    let mut out = String::with_capacity(json.len() * 2);
    let (mut depth, mut in_string, mut escaped, mut previous) = (0usize, false, false, ' ');
    for letter in json.chars() {
        if in_string {
            (in_string, escaped) = (escaped || letter != '"', !escaped && letter == '\\');
        } else {
            let (opened, closes) = (matches!(previous, '{' | '['), matches!(letter, '}' | ']'));
            depth = (depth + usize::from(opened)).saturating_sub(usize::from(closes));
            if opened != closes || previous == ',' {
                out.push('\n');
                out.extend(std::iter::repeat_n("  ", depth));
            } else if previous == ':' {
                out.push(' ');
            }
            (in_string, previous) = (letter == '"', letter);
        }
        out.push(letter);
    }
    out
}

/// `1 call`, `2 calls`.
pub fn counted(count: u64, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}

/// Text from a document or a contract, on one line and without the codes that steer a terminal. A remedy names its flag.
pub fn printable(text: &str) -> String {
    with_flags(text).chars().map(|letter| if letter.is_control() { ' ' } else { letter }).collect()
}

/// Rows with their columns lined up.
pub fn columns<const N: usize>(rows: &[[String; N]]) -> String {
    let width = |cell: &str| cell.chars().count();
    let widths: [usize; N] =
        std::array::from_fn(|at| rows.iter().map(|row| width(&row[at])).max().unwrap_or(0));
    let mut out = String::new();
    for row in rows {
        let cells =
            row.iter().zip(widths).map(|(cell, full)| printable(cell) + &" ".repeat(full - width(cell) + 2));
        out += cells.collect::<String>().trim_end();
        out.push('\n');
    }
    out
}

/// `lines[2].amount` as the contract calls it: `lines[].amount`.
pub(crate) fn without_indexes(path: &str) -> String {
    let mut pieces = path.split('[');
    let first = pieces.next().unwrap_or_default().to_owned();
    pieces
        .fold(first, |so_far, piece| so_far + "[" + piece.trim_start_matches(|it: char| it.is_ascii_digit()))
}
