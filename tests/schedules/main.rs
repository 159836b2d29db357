//! Schedules: phrases, RRULE text, expansion and descriptions.

#[path = "../support/mod.rs"]
mod support;

use std::sync::LazyLock;

use fieldwright::{Artifact, Contract, Extractor, Options, Outcome};
use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};

static REMINDER: LazyLock<Extractor> =
    LazyLock::new(|| Extractor::new(Contract::builtin("reminder").unwrap()).unwrap());

fn in_berlin(now: &str) -> Options {
    Options::default().with_timezone("Europe/Berlin").unwrap().with_now(now).unwrap()
}

/// On Monday 2 March 2026, at 08:00.
fn remind(phrase: &str) -> Artifact {
    REMINDER.extract_with(phrase.as_bytes(), &in_berlin("2026-03-02T08:00:00"))
}

fn message(artifact: &Artifact) -> String {
    match artifact.field("schedule") {
        Some(Outcome::Unresolved(open)) => open.message.to_string(),
        _ => support::shown(artifact, "schedule"),
    }
}

/// In the table, a line without indentation gives the start (month, day, hour and minute; with the year
/// if it is not 2026) and the rule, or the reason for having none. The phrases under it must all give that.
#[test]
fn phrases() {
    let (mut want, mut failures) = ("", Vec::new());
    for line in include_str!("phrases.txt").lines().filter(|line| !line.is_empty() && !line.starts_with('#'))
    {
        let Some(phrase) = line.strip_prefix("  ") else {
            want = line;
            continue;
        };
        let artifact = remind(phrase);
        let got = support::shown(&artifact, "schedule");
        let (start, rule) = got.split_once("\nRRULE:FREQ=").unwrap_or((&got, ""));
        let start = start
            .strip_prefix("DTSTART;TZID=Europe/Berlin:")
            .map_or(start, |start| start[..13].trim_start_matches("2026"));
        if format!("{start} {rule}").trim_end() != want {
            failures.push(format!("{phrase}: wanted {want}, got {}", message(&artifact).replace('\n', " ")));
        }
    }
    assert!(failures.is_empty(), "{}", failures.join("\n"));
}

#[test]
fn expansion_agrees_with_dateutil_across_changes_of_clocks() {
    let extractor = support::extractor(
        "fields: {rule: recurrence, all: {type: list, items: datetime, derive: 'occurrences(rule, 8)'}}",
    );
    for line in include_str!("../../fixtures/recurrences/occurrences.tsv").lines() {
        let (schedule, want) = line.rsplit_once('\t').unwrap();
        let artifact = extractor.extract(schedule.replace('\t', "\n").as_bytes());
        assert_eq!(support::shown(&artifact, "all"), format!("[{want}]"), "{schedule}");
    }
}

#[test]
fn occurrences_only_go_forward_when_the_clocks_do() {
    let extractor = support::extractor(
        "fields: {rule: recurrence, all: {type: list, items: datetime, derive: 'occurrences(rule, 4)'}}",
    );
    // On this night, Berlin's clocks go from 02:00 to 03:00.
    for (rule, want) in [
        ("HOURLY", "01:00 03:00 04:00 05:00"),
        ("HOURLY;COUNT=3", "01:00 03:00 04:00"),
        ("MINUTELY;INTERVAL=30", "01:00 01:30 03:00 03:30"),
        ("MINUTELY;INTERVAL=45", "01:00 01:45 03:15 04:00"),
        ("DAILY;BYHOUR=1,2,3", "01:00 03:00 01:00 02:00"),
        ("DAILY;BYHOUR=2;BYMINUTE=30", "03:30 02:30 02:30 02:30"),
    ] {
        let text = format!("DTSTART;TZID=Europe/Berlin:20260329T010000\nRRULE:FREQ={rule}");
        let all = support::shown(&extractor.extract(text.as_bytes()), "all");
        let times: Vec<&str> = all.split('T').skip(1).map(|moment| &moment[..5]).collect();
        assert_eq!(times.join(" "), want, "{rule}");
    }
}

#[test]
fn a_broken_rule_is_refused_with_its_cause() {
    for (text, cause) in [
        ("FREQ=QUARTERLY", "FREQ=QUARTERLY is not a frequency of RFC 5545"),
        ("DTSTART:20260302T20:00:00\nRRULE:FREQ=DAILY", "must be 8 digits, a T and 6 digits"),
        ("DTSTART:20260302T17000000\nRRULE:FREQ=DAILY", "must be 8 digits, a T and 6 digits"),
        ("DTSTART:20260230T170000", "is not a real date"),
        ("DTSTART;TZID=Mars/Olympus:20260302T170000", "is not an IANA time zone"),
        ("DTSTART:20260302T170000\nRRULE:FREQ=DAILY;UNTIL=20260401", "must be a time in UTC"),
        ("RRULE:FREQ=DAILY\nEXDATE:20260305T090000", "is not a DTSTART or an RRULE line"),
        ("RRULE:BYDAY=MO", "has no FREQ"),
        ("FREQ=DAILY;FREQ=WEEKLY", "FREQ is given twice"),
        ("FREQ=DAILY;INTERVAL=0", "is not a number above 0"),
        ("FREQ=DAILY;COUNT=2;UNTIL=20260401T000000Z", "both COUNT and UNTIL"),
        ("FREQ=DAILY;BYHOUR=24", "from 0 to 23"),
        ("FREQ=DAILY;BYTIME=9", "is not a rule part"),
        ("FREQ=WEEKLY;BYDAY=MON", "is not one of MO, TU"),
        ("FREQ=WEEKLY;BYDAY=1MO", "needs FREQ=MONTHLY"),
        ("FREQ=WEEKLY;BYMONTHDAY=3", "cannot go with FREQ=WEEKLY"),
        ("FREQ=MONTHLY;BYMONTHDAY=0", "from 1 to 31"),
        ("FREQ=MONTHLY;BYSETPOS=1", "needs another BY part"),
        ("DTSTART:20200106T090000\nRRULE:FREQ=WEEKLY;COUNT=3", "the schedule is over"),
    ] {
        let got = message(&remind(text));
        assert!(got.contains(cause), "{text}: {got}");
    }
}

#[test]
fn a_rule_that_never_occurs_ends_promptly() {
    let started = std::time::Instant::now();
    for frequency in ["YEARLY", "MONTHLY", "DAILY", "HOURLY", "SECONDLY"] {
        assert_eq!(
            message(&remind(&format!("FREQ={frequency};BYMONTH=2;BYMONTHDAY=30"))),
            "the schedule never occurs"
        );
    }
    assert_eq!(message(&remind("FREQ=SECONDLY;INTERVAL=2;BYSECOND=1")), "the schedule never occurs");
    assert!(started.elapsed().as_secs() < 20);
}

#[test]
fn descriptions() {
    for (phrase, want) in [
        (
            "last Friday of the month at 5pm",
            "Every month on the last Friday at 17:00, first on Friday 27 March 2026 at 17:00",
        ),
        (
            "weekdays at 7:30 and 18:00, 10 times",
            "Every day on weekdays at 07:30 and 18:00, 10 times, first on Monday 2 March 2026 at 18:00",
        ),
        (
            "every other Tuesday until 5 May",
            "Every other week on Tuesday at 09:00, until 5 May 2026, first on Tuesday 3 March 2026 at 09:00",
        ),
        (
            "last weekday of the month",
            "Every month on the last weekday at 09:00, first on Tuesday 31 March 2026 at 09:00",
        ),
        (
            "every 15 March and 30 September",
            "Every year on 15 March and 30 September at 09:00, first on Sunday 15 March 2026 at 09:00",
        ),
        (
            "Mondays for 2 weeks",
            "Every week on Monday at 09:00, until 15 March 2026, first on Monday 2 March 2026 at 09:00",
        ),
        ("tomorrow at 8", "Once, on Tuesday 3 March 2026 at 08:00"),
    ] {
        assert_eq!(support::shown(&remind(phrase), "confirmation"), format!("{want} (Europe/Berlin)"));
    }
}

#[test]
fn the_default_time_is_reported() {
    let codes =
        |phrase| remind(phrase).diagnostics.iter().map(|remark| remark.code.to_string()).collect::<Vec<_>>();
    assert_eq!(codes("every Wednesday"), ["default_time"]);
    assert!(codes("every Wednesday at 9").is_empty());
}

#[test]
fn a_delay_counts_real_time_across_a_change_of_clocks() {
    for (now, want) in [
        ("2026-03-29T01:45:00", "2026-03-29T03:30:00+02:00"),
        ("2026-10-25T02:45:00+02:00", "2026-10-25T01:30:00+00:00"),
    ] {
        assert_eq!(support::shown(&REMINDER.extract_with(b"in 45 minutes", &in_berlin(now)), "first"), want);
    }
}

#[test]
fn without_now_a_phrase_is_unresolved() {
    assert!(message(&REMINDER.extract(b"every day")).contains("set `now`"));
}

#[test]
fn a_schedule_is_found_in_a_longer_text() {
    let contract = "fields: {repeats: recurrence, paused: {type: date, required: false}, resumes: {derive: 'next_occurrence(repeats, paused)'}}";
    for text in [
        "Dear all,\n\nWe last met on 3 February. The choir rehearses every\nother Thursday at 7pm. Bring a pencil.\n\nPaused: 5 March 2026\n",
        "Choir\nRepeats: every other Thursday at 7pm\nPaused: 5 March 2026\n",
        r#"{"repeats": "FREQ=WEEKLY;INTERVAL=2;BYDAY=TH;BYHOUR=19", "paused": "2026-03-05"}"#,
    ] {
        let artifact = support::extract_with(contract, text, &in_berlin("2026-03-02T08:00:00"));
        assert_eq!(support::shown(&artifact, "resumes"), "2026-03-19T19:00:00+01:00", "{text}");
    }
}

const WORDS: &str = "every,other,day,week,month,year,hour,minutes,quarter,Monday,Fridays,weekday,May,Feb,the,on,at,of,in,and,to,from,until,for,\
    starting,except,last,second,1st,31st,0,2,12,24,999999,2026,7:30,3/4,pm,noon,past,half,times,twice,a,next,tomorrow,evening,end,between,-,é";

proptest! {
    #![proptest_config(Config { cases: 3000, rng_seed: RngSeed::Fixed(6), failure_persistence: None, ..Config::default() })]

    #[test]
    fn what_a_phrase_gives_is_a_valid_rule_that_starts_at_its_first_occurrence(
        words in prop::collection::vec(prop::sample::select(WORDS.split(',').collect::<Vec<_>>()), 1..7),
    ) {
        let artifact = remind(&words.join(" "));
        prop_assert!(!support::panicked(&artifact));
        if let Some(schedule) = support::value(&artifact, "schedule") {
            prop_assert_eq!(message(&remind(&schedule)), schedule);
            prop_assert!(support::value(&artifact, "confirmation").is_some());
        }
    }
}
