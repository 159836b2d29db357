//! Both wire formats, and each way in which a server can fail.

use std::time::{Duration, Instant};

use fieldwright::{Artifact, Contract, Decimal, Json, Options};

use crate::mock::{APIS, Mock, Step, answer, ending, error, ok};
use crate::support::{Folder, evidence, shown};
use crate::{ANSWER, CONTRACT, REPORT, ask, ask_with, outcome};

const PRICES: &str = "usd_per_million_in: 1, usd_per_million_out: 5";

fn run(api: &str, script: impl Into<Vec<Step>>, more: &str) -> (Artifact, Mock) {
    let mock = Mock::start(script);
    let artifact = ask(CONTRACT, &mock.entry("small", api, more), REPORT);
    assert_eq!(shown(&artifact, "heat"), "4", "what the free tiers found stands");
    (artifact, mock)
}

fn at<'a>(json: &'a Json, path: &str) -> Option<&'a Json> {
    path.split('.').try_fold(json, |json, key| json.get(key))
}

#[test]
fn one_call_asks_for_the_open_fields_with_a_schema_and_a_token_limit() {
    for (api, line, schema) in [
        ("openai", "post /v1/chat/completions ", "response_format.json_schema.schema"),
        ("anthropic", "post /v1/messages ", "output_config.format.schema"),
    ] {
        let (artifact, mock) = run(api, [answer(api, ANSWER)], &format!("max_tokens: 64, {PRICES}"));
        assert_eq!(outcome(&artifact, "winner"), "Ada Quill");
        assert_eq!(evidence(&artifact, "winner").start, Some(24));
        let [call] = &artifact.calls[..] else { panic!("{}", artifact.to_json()) };
        assert_eq!((call.tokens_in, call.tokens_out, call.usd), (120, 30, Decimal::new(27, 5)));

        let [request] = &mock.received()[..] else { panic!("one request") };
        assert!(request.head.starts_with(line), "{}", request.head);
        assert_eq!(request.head.contains("anthropic-version: "), api == "anthropic");
        assert_eq!(at(&request.body, "max_tokens").unwrap().to_string(), "64");
        assert_eq!(at(&request.body, &format!("{schema}.required")).unwrap().to_string(), r#"["winner"]"#);
    }
}

#[test]
fn a_resolved_document_makes_no_call() {
    let mock = Mock::start([answer("openai", ANSWER)]);
    let artifact = ask(CONTRACT, &mock.entry("small", "openai", ""), "Heat 4\nWinner: Ada Quill\n");
    assert_eq!(outcome(&artifact, "winner"), "Ada Quill");
    assert!(mock.received().is_empty());
}

#[test]
fn a_refusal_or_a_cut_off_reply_is_paid_for_and_not_used() {
    for api in APIS {
        for (reasons, cause) in
            [(["length", "max_tokens"], "cut off"), (["content_filter", "refusal"], "refused")]
        {
            let (artifact, mock) = run(api, [ending(api, ANSWER, reasons)], "");
            assert!(outcome(&artifact, "winner").contains(cause), "{api}: {}", outcome(&artifact, "winner"));
            assert_eq!((artifact.calls[0].tokens_out, mock.received().len()), (30, 1));
        }
    }
    let (artifact, _) =
        run("openai", [ok(r#"{"choices": [{"message": {"content": null, "refusal": "Not this."}}]}"#)], "");
    assert!(outcome(&artifact, "winner").ends_with("it refused: Not this."));
}

#[test]
fn a_rate_limit_is_waited_out() {
    for api in APIS {
        let started = Instant::now();
        let (artifact, mock) =
            run(api, [error(429, "retry-after: 1\r\n", "slow down"), answer(api, ANSWER)], "");
        assert_eq!((outcome(&artifact, "winner").as_str(), mock.received().len()), ("Ada Quill", 2));
        assert!(started.elapsed() >= Duration::from_secs(1));
    }
}

#[test]
fn each_fault_costs_only_its_fields_and_a_bounded_number_of_requests() {
    let elsewhere = Mock::start([answer("openai", ANSWER)]);
    for api in APIS {
        for (step, cause, requests) in [
            (error(503, "", "loading"), "HTTP 503: loading", 3),
            (Step::Respond(529, String::new(), "<html>".into()), "HTTP 529", 3),
            (error(429, "retry-after: 3600\r\n", "quota"), "would pass the timeout", 1),
            (
                error(429, "retry-after: Tue, 31 Dec 2999 23:59:59 GMT\r\n", "quota"),
                "would pass the timeout",
                1,
            ),
            (error(400, "", "the prompt is too long"), "HTTP 400: the prompt is too long", 1),
            (
                Step::Respond(404, String::new(), r#"[{"error": {"message": "no such model"}}]"#.into()),
                "HTTP 404: no such model",
                1,
            ),
            (error(400, "", "max_tokens is too large"), "max_tokens is too large", 1),
            (error(307, &format!("location: {}\r\n", elsewhere.url), ""), "redirects are not followed", 1),
            (ok(" ".repeat(2 << 20)), "larger than the limit", 1),
            (ok("<html>"), "is not JSON", 1),
            (ok("{}"), "holds no text", 1),
            (answer(api, "Ada Quill won."), "not a JSON object", 1),
            (answer(api, r#"{"winner": "Ada Qu"#), "not a JSON object", 1),
            (Step::HangUp, "the connection closed", 1),
        ] {
            let (artifact, mock) = run(api, [step], "");
            assert!(
                outcome(&artifact, "winner").contains(cause),
                "{api}, {cause}: {}",
                outcome(&artifact, "winner")
            );
            assert_eq!(mock.received().len(), requests, "{api}, {cause}");
        }
    }
    assert!(elsewhere.received().is_empty());
}

#[test]
fn a_slow_server_is_left_at_the_timeout_and_the_next_model_is_asked() {
    for step in [Step::Stall, Step::Drip] {
        let (slow, quick) = (Mock::start([step]), Mock::start([answer("anthropic", ANSWER)]));
        let models =
            slow.entry("slow", "openai", "timeout_seconds: 0.5") + &quick.entry("quick", "anthropic", "");
        let artifact = ask(CONTRACT, &models, REPORT);
        assert_eq!(artifact.calls[0].error.as_deref(), Some("it timed out after 0.5 s"));
        assert_eq!(outcome(&artifact, "winner"), "Ada Quill");
    }
}

#[test]
fn a_server_without_structured_output_is_asked_without_it() {
    let (artifact, mock) =
        run("openai", [error(400, "", "response_format is not supported"), answer("openai", ANSWER)], "");
    assert_eq!(outcome(&artifact, "winner"), "Ada Quill");
    assert!(mock.received()[1].body.get("response_format").is_none());
}

#[test]
fn a_parameter_that_the_server_rejects_is_changed_once() {
    let sent = |mock: &Mock| {
        let names = ["max_tokens", "max_completion_tokens", "temperature"];
        let of =
            |body: &Json| Vec::from_iter(names.into_iter().filter(|name| body.get(name).is_some())).join(" ");
        Vec::from_iter(mock.received().iter().map(|request| of(&request.body)))
    };
    let old_name =
        "Unsupported parameter: 'max_tokens' is not supported. Use 'max_completion_tokens' instead.";
    let warm = "Unsupported value: 'temperature' does not support 0 with this model.";
    let (artifact, mock) =
        run("openai", [error(400, "", old_name), error(400, "", warm), answer("openai", ANSWER)], "");
    assert_eq!(outcome(&artifact, "winner"), "Ada Quill");
    assert_eq!(
        sent(&mock),
        ["max_tokens temperature", "max_completion_tokens temperature", "max_completion_tokens"]
    );

    let new_name = r#"{"detail": [{"type": "extra_forbidden", "loc": ["body", "max_completion_tokens"]}]}"#;
    let script = [Step::Respond(422, String::new(), new_name.into()), error(400, "", old_name)];
    let (artifact, mock) = run("openai", script, "max_tokens_parameter: max_completion_tokens");
    assert!(outcome(&artifact, "winner").contains("Unsupported parameter"));
    assert_eq!(sent(&mock), ["max_completion_tokens temperature", "max_tokens temperature"]);
}

#[test]
fn the_budget_is_checked_on_the_worst_case_and_a_lost_reply_counts_as_that() {
    let within = |usd: &str, first: Step| {
        let (first, second) = (Mock::start([first]), Mock::start([answer("openai", ANSWER)]));
        let mut options = Options::default();
        options.budget.max_usd = Some(usd.parse().unwrap());
        let models = first.entry("first", "openai", PRICES) + &second.entry("second", "openai", PRICES);
        let artifact = ask_with(Contract::parse(CONTRACT).unwrap(), &models, REPORT, &options);
        assert!(artifact.calls.iter().map(|call| call.usd).sum::<Decimal>() <= usd.parse().unwrap());
        (shown(&artifact, "winner"), first.received().len(), second.received().len())
    };
    // A reply of 1,024 tokens would cost $0.00512, though this one costs $0.00027.
    assert_eq!(within("0.005", answer("openai", ANSWER)), ("(budget)".into(), 0, 0));
    assert_eq!(within("0.01", answer("openai", "{}")), ("Ada Quill".into(), 1, 1));
    assert_eq!(within("0.01", Step::HangUp), ("(budget)".into(), 1, 0));
}

#[test]
fn the_second_model_receives_the_first_ones_parse_error_and_a_replay_calls_neither() {
    let first = Mock::start([answer(
        "openai",
        r#"{"schedule": "DTSTART;TZID=Europe/Berlin:20260310T090000\nRRULE:FREQ=QUARTERLY"}"#,
    )]);
    let second = Mock::start([answer(
        "anthropic",
        r#"{"schedule": "DTSTART;TZID=Europe/Berlin:20260310T090000\nRRULE:FREQ=MONTHLY;INTERVAL=3"}"#,
    )]);
    let down = Mock::start([ending("openai", "{", ["length", ""])]);
    let models = down.entry("terse", "openai", PRICES)
        + &first.entry("small", "openai", "")
        + &second.entry("large", "anthropic", PRICES);
    let folder = Folder::with(&[("models.yaml", &models), ("phrase.txt", "every season, on the tenth")]);
    let setting = ["--models", "models.yaml", "--now", "2026-03-02T08:00", "--timezone", "Europe/Berlin"];
    let run = folder.run(&[&["extract", "--contract", "reminder", "phrase.txt"][..], &setting].concat());
    assert_eq!(run.code, 0, "{run:?}");
    let artifact: Json = run.stdout.parse().unwrap();
    assert_eq!(at(&artifact, "data.first").unwrap().as_str(), Some("2026-03-10T09:00:00+01:00"));
    assert!(at(&artifact, "fields.schedule.evidence").unwrap().to_string().contains("not grounded"));

    let asked = first.received()[0].prompt().to_owned();
    assert!(
        asked.contains("DAILY, WEEKLY, MONTHLY or YEARLY") && asked.contains("Monday 2026-03-02 08:00"),
        "{asked}"
    );
    assert!(second.received()[0].prompt().contains("FREQ=QUARTERLY is not a frequency of RFC 5545"));

    folder.write("artifact.json", &run.stdout);
    let replay = folder.run(&["replay", "artifact.json", "--contract", "reminder", "phrase.txt"]);
    assert_eq!(replay.code, 0, "{replay:?}");
    assert_eq!([&down, &first, &second].map(|mock| mock.received().len()), [1, 1, 1]);
}

#[test]
fn a_vague_phrase_or_an_exception_goes_to_no_model() {
    let mock = Mock::start([answer("openai", r#"{"schedule": "FREQ=DAILY"}"#)]);
    let options = Options::default().with_now("2026-03-02T08:00:00").unwrap();
    for phrase in ["every now and then", "every Monday at 10 except on public holidays"] {
        let artifact = ask_with(
            Contract::builtin("reminder").unwrap(),
            &mock.entry("small", "openai", ""),
            phrase,
            &options,
        );
        assert_eq!(shown(&artifact, "schedule"), "(ambiguous)");
    }
    assert!(mock.received().is_empty());
}
