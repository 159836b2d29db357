//! No text panics, and long text takes time in step with its length.

use std::time::{Duration, Instant};

use crate::support;

const CONTRACT: &str = "fields: {parties: {type: list, items: string}, effective_date: date, term: duration, \
    jurisdiction: string, landlord: string, monthly_rent: decimal, start_date: date, end_date: date, \
    notice_days: integer, claim_number: string, address: string}";

const PIECES: &str = "This Agreement|is made|between|and|(|)|\"|“|”|(\"Landlord\")|the landlord is|Ada|Quill|Inc.|S.A.|,|.|:|\n|\n\n|\
    monthly rent of|$5|3 May 2026|to|two years|second anniversary|shall expire|governed by the laws of|State of|Ohio|\
    /s/|By:|Date:|In witness whereof|I,|Mr.|é|ß|#|claim number|address is|12|notice|hereinafter|effective|starts|&|-|'s";

#[test]
fn shuffled_phrases_never_panic() {
    let extractor = support::extractor(CONTRACT);
    let pieces: Vec<&str> = PIECES.split('|').collect();
    let mut state = 1_u64;
    let mut next = |below: usize| {
        state = state.wrapping_mul(6364136223846793005).wrapping_add(1442695040888963407);
        (state >> 33) as usize % below
    };
    for _ in 0..3000 {
        let mut text = ["", "This Agreement is made between ", "we all know that "][next(3)].to_owned();
        for _ in 0..next(30) {
            text += pieces[next(pieces.len())];
            text += [" ", " ", " ", ""][next(4)];
        }
        assert!(!support::panicked(&extractor.extract(text.as_bytes())), "{text:?}");
    }
}

#[test]
fn repetition_stays_quick() {
    let extractor = support::extractor(CONTRACT);
    for phrase in [
        "the monthly rent of $5 and ",
        "this Agreement is effective on 3 May 2026. ",
        "and by the name of Ada Quill (\"Landlord\") ",
        "((( it is so and so ",
        "this agreement shall expire two years governed by law ",
    ] {
        let text = format!("This Agreement is made between {}", phrase.repeat(200_000 / phrase.len()));
        let start = Instant::now();
        assert!(!support::panicked(&extractor.extract(text.as_bytes())));
        assert!(start.elapsed() < Duration::from_secs(20), "{phrase}");
    }
}
