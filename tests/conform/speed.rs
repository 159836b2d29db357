//! A measurement: `cargo test --release --test conform -- --ignored --nocapture`.

use std::hint::black_box;
use std::time::{Duration, Instant};

use crate::{ANSWER, CANVAS, PLAN};

fn median<T>(work: impl Fn() -> T) -> Duration {
    let time = |_| {
        let start = Instant::now();
        black_box(work());
        start.elapsed()
    };
    let mut times = Vec::from_iter((0..1001).map(time));
    times.sort();
    times[times.len() / 2]
}

#[test]
#[ignore = "it measures time, and needs a release build"]
fn each_takes_under_a_millisecond_on_two_kilobytes() {
    let plan = "**Focus (9:00 AM - 11:00 AM) - Peak Zone**\n- 9:00 AM - 9:30 AM: Sort the post. Oldest first, and \
        bin the adverts.\n- **9:30 AM - 11:00 AM** Draft the letter. Keep it to one page, and read it aloud.\n\n";
    let canvas = "- [ ] [milestone] Base | 14 days | Level the ground and mark the corners\n  - [ ] [task] Dig - 2h - \
        Four holes, each as deep as the spade is long\n- [ ] [task] Pour | 1h | Mix it stiff.\nWait a day.\n";
    let answer = "Fees came to $48,210 in March 2026 [1], which the harbour master puts down to calm weather 🎉\n\
        - Ferries paid 61% of it, and freight the rest\n- Details are in fees.csv [Source]\n\n\n";
    let matter =
        "---\ntype: goal\nschema_version: v1.1\ntitle: Shed\ndescription: Dry.\ntags: [Personal]\n---\n";
    let asked =
        ANSWER.knowing(r#"{"question": "What were the fees?", "sources": [{"document": "Fees.pdf"}]}"#);
    for (format, head, piece) in
        [(&*PLAN, "", plan), (&*CANVAS, matter, canvas), (&asked, "|a|b|\n|-|-|\n|c|dd|\n", answer)]
    {
        let drifted = head.to_owned() + &piece.repeat((2048 - head.len()).div_ceil(piece.len()));
        let (extractor, options, sound) = (&format.extractor, &format.options, format.fix(&drifted));
        let times = [
            ("check", median(|| extractor.check(drifted.as_bytes(), options))),
            ("fix", median(|| extractor.fix(&drifted, options))),
            ("check, conforming", median(|| extractor.check(sound.as_bytes(), options))),
            ("fix, conforming", median(|| extractor.fix(&sound, options))),
            ("prompt", median(|| extractor.prompt())),
        ];
        println!("{} ({} bytes): {times:.0?}", extractor.contract().name(), drifted.len());
        assert!(times.iter().all(|(_, time)| *time < Duration::from_millis(1)));
    }
}
