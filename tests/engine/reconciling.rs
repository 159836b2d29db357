//! From candidates to a value or a reason.

use fieldwright::{Artifact, Contract, Extractor, Options, Policy, Status, Tier, Value};
use fieldwright_core::{Candidate, Fact, FieldId, Reading, Span};

use crate::scripted::Scripted;
use crate::support::{evidence, extract, extract_with, shown};

/// Facts that the weighing puts at 200, 115, 100 and 40 points.
const SURE: Fact = Fact::OWN_RULE;
const LIKELY: Fact = Fact::MODEL_GROUNDED;
const ENOUGH: Fact = Fact::MODEL_JUDGED;
const WEAK: Fact = Fact::CHECKSUM_HOLDS;

fn number(digits: &str) -> Value {
    Value::Number(digits.parse().unwrap())
}

/// `7`, the ambiguous `7|8`, or the unreadable `?`.
fn reading(text: &str) -> Reading {
    match text {
        "?" => Reading::Invalid("unreadable".into()),
        _ if text.contains('|') => {
            Reading::Ambiguous { values: text.split('|').map(number).collect(), message: "either".into() }
        }
        _ => number(text).into(),
    }
}

/// A field's index, a reading and a fact.
type Guess<'a> = (u32, &'a str, Fact);

/// Extracts with a guesser that proposes each guess from a place of its own.
fn guessed(contract: &str, policy: Policy, text: &str, guesses: &[Guess]) -> Artifact {
    let mut guesser = Scripted::new("guesser", 1, Tier::LocalDeterministic);
    guesser.spec.guesses = true;
    for (at, (field, text, fact)) in guesses.iter().enumerate() {
        guesser.candidates.push(Candidate::new(
            FieldId(*field),
            reading(text),
            Span::new(at, at + 1),
            vec![*fact],
        ));
    }
    let builder =
        Extractor::builder(Contract::parse(contract).unwrap()).policy(policy).internal_capability(guesser);
    builder.build().unwrap().extract(format!("zzzzzzzz\n{text}").as_bytes())
}

#[test]
fn one_field_is_settled_by_its_candidates() {
    let cases: &[(&[(&str, Fact)], &str)] = &[
        (&[], "(not_found)"),
        (&[("7", ENOUGH)], "7"),
        (&[("7", WEAK)], "(low_confidence)"),
        (&[("8", WEAK), ("7", SURE)], "7"),
        (&[("7", SURE), ("8", SURE)], "(conflict)"),
        (&[("7", SURE), ("7.0", SURE)], "7"),
        (&[("700", SURE), ("7", ENOUGH)], "7"),
        (&[("700", SURE)], "(invalid)"),
        (&[("?", SURE), ("7", ENOUGH)], "(invalid)"),
        (&[("?", ENOUGH), ("7", SURE)], "7"),
        (&[("7|8", SURE)], "(ambiguous)"),
        (&[("7|8", SURE), ("8", ENOUGH)], "8"),
        (&[("7|8", SURE), ("8", WEAK)], "(ambiguous)"),
        (&[("7|8", SURE), ("9", ENOUGH)], "(ambiguous)"),
        (&[("7|8", SURE), ("7", LIKELY), ("8", ENOUGH)], "(ambiguous)"),
        (&[("7|8", ENOUGH), ("9", ENOUGH)], "(ambiguous)"),
        (&[("7|800", SURE)], "7"),
        (&[("700|800", SURE)], "(invalid)"),
    ];
    for (candidates, want) in cases {
        let guesses: Vec<_> = candidates.iter().map(|(text, fact)| (0, *text, *fact)).collect();
        let artifact = guessed("fields: {x: {type: decimal, max: 100}}", Policy::default(), "", &guesses);
        assert_eq!(shown(&artifact, "x"), *want, "{candidates:?}");
    }
}

#[test]
fn a_conflict_names_both_values_and_shows_where_they_stand() {
    let artifact = extract(r"fields: {x: {type: integer, regex: '#(\d+)'}}", "#12\n#15\n");
    let open = artifact.field("x").unwrap().unresolved().unwrap();
    assert_eq!(open.message, "12 (line 1) and 15 (line 2) both fit, and nothing decides");
    let places: Vec<_> = open.candidates.iter().map(|it| (it.value.clone(), it.evidence[0].start)).collect();
    assert_eq!(places, [(Some(number("12")), Some(1)), (Some(number("15")), Some(5))]);
}

#[test]
fn a_contract_raises_the_least_confidence_and_never_lowers_it() {
    for (own, callers, fact, want) in [
        ("0.9", None, ENOUGH, "(low_confidence)"),
        ("0.3", None, WEAK, "7"),
        ("0.3", Some(80), WEAK, "(low_confidence)"),
        ("0.9", Some(10), ENOUGH, "(low_confidence)"),
    ] {
        let mut policy = Policy::default();
        policy.min_confidence = callers;
        let contract = format!("fields: {{x: {{type: decimal, min_confidence: {own}}}}}");
        assert_eq!(shown(&guessed(&contract, policy, "", &[(0, "7", fact)]), "x"), want, "{own} {callers:?}");
    }
}

#[test]
fn a_tie_is_never_tossed_for() {
    let contract = "fields: {x: {type: decimal, min_confidence: 0}}";
    let artifact = guessed(contract, Policy::default(), "", &[(0, "7", SURE), (0, "8", SURE)]);
    assert_eq!(shown(&artifact, "x"), "(conflict)");
}

#[test]
fn a_guess_follows_an_own_rule_and_never_beats_it() {
    for (fallback, text, want) in [(true, "#5", "5"), (true, "none", "7"), (false, "none", "(not_found)")] {
        let contract = format!(r"fields: {{x: {{type: decimal, regex: '#(\d+)', fallback: {fallback}}}}}");
        let guesses = [(0, "7", SURE), (0, "7", SURE), (0, "7", SURE)];
        assert_eq!(shown(&guessed(&contract, Policy::default(), text, &guesses), "x"), want, "{text}");
    }
}

#[test]
fn a_known_value_is_final_even_if_it_is_invalid() {
    let contract = r"fields: {x: {type: integer, max: 10, regex: '#(\d+)'}}";
    for (known, want) in [("3", "3"), ("30", "(invalid)"), ("null", "5")] {
        let options = Options::default().with_known(&format!(r#"{{"x": {known}}}"#)).unwrap();
        assert_eq!(shown(&extract_with(contract, "#5", &options), "x"), want);
    }
}

#[test]
fn a_known_value_that_names_no_field_is_reported() {
    let options = Options::default().with_known(r#"{"totl": 3, "buyer.name": "Wren"}"#).unwrap();
    let artifact =
        extract_with("fields: {total: integer, buyer: {type: object, fields: {name: string}}}", "", &options);
    let remarks: Vec<_> = artifact.diagnostics.iter().map(|remark| remark.message.as_str()).collect();
    assert_eq!(remarks, ["the known value `totl` names no field; did you mean `total`?"]);
}

#[test]
fn a_formula_fills_confirms_chooses_and_conflicts() {
    let contract = "fields: {x: decimal, y: {type: decimal, derive: x * 2}}";
    let cases: &[(&[Guess], &str)] = &[
        (&[(0, "4", SURE)], "8"),
        (&[(0, "4", SURE), (1, "8.00", ENOUGH)], "8.00"),
        (&[(0, "4", SURE), (1, "9", ENOUGH)], "(conflict)"),
        (&[(0, "4", SURE), (1, "9", WEAK)], "8"),
        (&[(0, "4", SURE), (1, "9", LIKELY), (1, "8", ENOUGH)], "8"),
        (&[(0, "4", SURE), (1, "9", SURE), (1, "8", ENOUGH)], "(conflict)"),
        (&[(0, "4", SURE), (1, "8|9", LIKELY)], "8"),
        (&[(1, "9", ENOUGH)], "9"),
        (&[], "(missing_input)"),
    ];
    for (guesses, want) in cases {
        assert_eq!(shown(&guessed(contract, Policy::default(), "", guesses), "y"), *want, "{guesses:?}");
    }
}

#[test]
fn a_computed_value_is_no_surer_than_its_inputs() {
    let contract =
        "fields: {z: {type: decimal, derive: y + 1}, y: {type: decimal, derive: x * 2}, x: decimal}";
    let artifact = guessed(contract, Policy::default(), "", &[(2, "4", ENOUGH)]);
    let confidence = |path| artifact.field(path).unwrap().resolved().unwrap().confidence;
    assert_eq!((shown(&artifact, "z"), confidence("z")), ("9".into(), confidence("x")));
    assert_eq!(evidence(&artifact, "z").inputs, ["y"]);
}

#[test]
fn resolve_gives_precedence_where_it_goes_back_to_a_cheaper_tier() {
    for (tiers, want) in [
        ("local_deterministic, derived_computation", "(conflict)"),
        ("derived_computation, local_deterministic", "8"),
        ("local_deterministic", "9"),
    ] {
        let contract =
            format!("fields: {{x: decimal, y: {{type: decimal, derive: x * 2, resolve: [{tiers}]}}}}");
        let artifact = guessed(&contract, Policy::default(), "", &[(0, "4", SURE), (1, "9", SURE)]);
        assert_eq!(shown(&artifact, "y"), want, "{tiers}");
    }
}

const SUM: &str = r"
fields:
  a: {type: integer, regex: 'a(\d+)'}
  b: {type: integer, regex: 'b(\d+)'}
  c: {type: integer, regex: 'c(\d+)'}
rules: [{id: adds-up, check: a + b == c}]";

#[test]
fn a_rule_picks_the_combination_that_satisfies_it() {
    for (text, want) in [
        ("a1 a2 b10 b20 c22", r#"{"a":2,"b":20,"c":22}"#),
        ("a1 a2 b10 c11 c12", r#"{"b":10}"#),
        ("a1 a2 b10 c99", r#"{"b":10,"c":99}"#),
    ] {
        assert_eq!(extract(SUM, text).data_json(), want, "{text}");
    }
}

#[test]
fn a_rule_over_many_contested_fields_gives_up_promptly() {
    let names: Vec<String> = (0..40).map(|index| format!("f{index}")).collect();
    let fields = names.iter().map(|name| format!(r"{name}: {{type: integer, regex: '#(\d)'}}"));
    let fields = fields.collect::<Vec<_>>().join(", ");
    let contract =
        format!("{{fields: {{{fields}}}, rules: [{{id: sum, check: {} == 160}}]}}", names.join(" + "));
    assert_eq!(shown(&extract(&contract, "#1 #2 #3 #4"), "f39"), "(conflict)");
}

#[test]
fn a_broken_rule_is_a_violation_and_one_without_its_input_is_skipped() {
    let broken = extract(SUM, "a1\nb2\nc4");
    let violation = &broken.violations[0];
    assert_eq!(
        (broken.status, violation.rule.as_str(), violation.line),
        (Status::Partial, "adds-up", Some(3))
    );
    assert_eq!(violation.message, "`a + b == c` does not hold; a is 1; b is 2; c is 4");

    let skipped = extract(SUM, "a1 b2");
    assert!(skipped.violations.is_empty());
    assert_eq!(skipped.diagnostics[0].message, "rule `adds-up` is skipped because `c` is unresolved");
}

#[test]
fn items_and_members_have_paths_and_evidence_of_their_own() {
    let contract = r"
fields:
  lines:
    type: list
    regex: '(?<item>[a-z]+) x(?<count>\d+)'
    fields: {item: string, count: {type: integer, max: 50}}";
    let artifact = extract(contract, "pens x12\nclips x900\n");
    assert_eq!(artifact.data_json(), r#"{"lines":[{"item":"pens","count":12},{"item":"clips"}]}"#);
    assert_eq!((artifact.status, shown(&artifact, "lines[1].count")), (Status::Partial, "(invalid)".into()));
    let place = evidence(&artifact, "lines[1].item");
    assert_eq!((place.start, place.end, place.line), (Some(9), Some(14), Some(2)));
}

#[test]
fn a_list_never_loses_an_item_in_silence() {
    let contract = r"fields: {sizes: {type: list, items: {type: integer, max: 50}, regex: '#(\d+)'}}";
    assert_eq!(shown(&extract(contract, "#1 #2"), "sizes"), "[1, 2]");
    let artifact = extract(contract, "#1 #900 #2");
    assert!(artifact.field("sizes").unwrap().unresolved().unwrap().message.starts_with("item 2: "));
}

#[test]
fn status_and_next_question_follow_what_is_required() {
    let contract = r"
fields:
  note: {type: string, required: false, regex: 'n(\d)'}
  buyer_name: {type: string, regex: 'b(\d)'}
  ship:
    type: object
    required: false
    fields: {city: {type: string, regex: 'c(\d)'}, zip: {type: string, regex: 'z(\d)', ask: Which postcode?}}";
    for (text, status, question) in [
        ("-", Status::Unresolved, Some("What is the buyer name?")),
        ("n1", Status::Partial, Some("What is the buyer name?")),
        ("b1", Status::Success, None),
        ("b1 c1", Status::Partial, Some("Which postcode?")),
        ("b1 c1 z1", Status::Success, None),
    ] {
        let artifact = extract(contract, text);
        let asked = artifact.next_question.as_ref().map(|next| next.question.as_str());
        assert_eq!((artifact.status, asked), (status, question), "{text}");
    }
    assert_eq!(extract("fields: {x: {type: date, required: false}}", "-").status, Status::Unresolved);
}
