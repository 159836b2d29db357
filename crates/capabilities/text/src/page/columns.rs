//! Prose in columns is read column after column. Tables and forms stay in rows.

use super::rows::{Phrase, Placed, Row};

/// The fewest lines of prose that make a column.
const FEWEST_LINES: usize = 5;
const MOST_COLUMNS: usize = 4;

pub(super) fn in_reading_order(mut rows: Vec<Row>, words: &[Placed], letters: &str) -> Vec<Row> {
    let is_prose = |phrase: &Phrase| {
        let is_word = |word: &&Placed| letters[word.letters.clone()].starts_with(char::is_lowercase);
        phrase.words.len() >= 4
            && words[phrase.words.clone()].iter().filter(is_word).count() * 2 >= phrase.words.len()
    };
    for _ in 1..MOST_COLUMNS {
        if !split_once(&mut rows, &is_prose) {
            break;
        }
    }
    rows
}

/// Moves the first column of each block of prose before the rest, and says whether there was one.
fn split_once(rows: &mut Vec<Row>, is_prose: &impl Fn(&Phrase) -> bool) -> bool {
    let mut blocks = Vec::new();
    let (mut at, mut floor) = (0, 0);
    while at < rows.len() {
        let gutter = match &rows[at][..] {
            [left, right, ..] if is_prose(left) && is_prose(right) => {
                right.bounds.left - 0.5 * right.bounds.height()
            }
            _ => {
                at += 1;
                continue;
            }
        };
        let fits = |row: &&Row| {
            row.len() <= MOST_COLUMNS
                && (row.len() == 1 || row.iter().any(is_prose))
                && row.iter().all(|cell| cell.bounds.right <= gutter || cell.bounds.left >= gutter)
        };
        let start = at - rows[floor..at].iter().rev().take_while(fits).count();
        let end = at + rows[at..].iter().take_while(fits).count();
        let is_column = |on_left: bool| {
            let cells =
                || rows[start..end].iter().flatten().filter(|cell| (cell.bounds.left < gutter) == on_left);
            let prose = cells().filter(|cell| is_prose(cell)).count();
            prose >= FEWEST_LINES && prose * 10 >= cells().count() * 6
        };
        if is_column(true) && is_column(false) {
            blocks.push((start..end, gutter));
        }
        at = end.max(at + 1);
        floor = at;
    }
    for (block, gutter) in blocks.iter().rev() {
        let side = |on_left: bool| {
            let part = move |row: &Row| {
                row.iter().filter(|cell| (cell.bounds.left < *gutter) == on_left).cloned().collect()
            };
            rows[block.clone()].iter().map(part).filter(|row: &Row| !row.is_empty())
        };
        let ordered: Vec<Row> = side(true).chain(side(false)).collect();
        rows.splice(block.clone(), ordered);
    }
    !blocks.is_empty()
}
