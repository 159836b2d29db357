//! Every tier in one run, and how models are asked.

use fieldwright::{Artifact, Contract, Extractor, Json, Options, Policy, Status, models};

use crate::support::{evidence, root, run, shown};

fn order(options: &Options) -> Artifact {
    let folder = root().join("fixtures/order");
    let mut policy = Policy::default();
    policy.allow_remote_inference = true;
    let builder =
        Extractor::builder(Contract::from_path(folder.join("contract.yaml")).unwrap()).policy(policy);
    let extractor = builder.models(models::from_path(folder.join("models.yaml")).unwrap()).build().unwrap();
    extractor.extract_with(&std::fs::read(folder.join("order.txt")).unwrap(), options)
}

fn known() -> Options {
    Options::default().with_known(r#"{"channel": "phone"}"#).unwrap()
}

#[test]
fn one_run_resolves_a_field_in_each_tier_and_leaves_one_open() {
    let command = "extract -c fixtures/order/contract.yaml fixtures/order/order.txt --allow-remote \
                   --models fixtures/order/models.yaml --known {\"channel\":\"phone\"}";
    let done = run(&command.split_whitespace().collect::<Vec<_>>());
    let artifact = order(&known().with_source("fixtures/order/order.txt"));
    assert_eq!((done.code, done.stdout), (1, artifact.to_json() + "\n"));

    for (path, value, tier) in [
        ("channel", "phone", "explicit_evidence"),
        ("supplier", "Larkspur Bindery", "local_deterministic"),
        ("supplier_id", "S-047", "structured_lookup"),
        ("gross", "300", "derived_computation"),
        ("courier", "Swiftfoot", "local_inference"),
        ("dock", "Bay Seven", "remote_inference"),
    ] {
        let shown = shown(&artifact, path);
        assert_eq!(shown.split('.').next(), Some(value));
        assert_eq!(artifact.field(path).unwrap().resolved().unwrap().tier.name(), tier);
    }
    assert_eq!((artifact.status, shown(&artifact, "approver")), (Status::Partial, "(not_found)".into()));
    assert_eq!(artifact.next_question.as_ref().unwrap().question, "Who approved the order?");
    assert_eq!(evidence(&artifact, "dock").line, Some(4));
}

#[test]
fn each_model_is_asked_once_and_only_about_open_fields() {
    let calls = order(&known()).calls;
    let asked: Vec<_> =
        calls.iter().map(|call| format!("{}: {}", call.model, call.fields.join(" "))).collect();
    assert_eq!(asked, ["small: courier dock approver", "large: dock approver"]);
    assert_eq!(calls[0].rejected[0].0, "dock");
}

#[test]
fn at_the_budget_spending_stops_and_what_was_found_stands() {
    let (mut few_calls, mut few_dollars) = (known(), known());
    few_calls.budget.max_model_calls = Some(1);
    // Enough for the planner's estimate, but not for the call's worst case.
    few_dollars.budget.max_usd = "0.001".parse().ok();
    for options in [few_calls, few_dollars] {
        let artifact = order(&options);
        assert_eq!((artifact.calls.len(), shown(&artifact, "courier")), (1, "Swiftfoot".into()));
        assert_eq!(shown(&artifact, "approver"), "(budget)");
    }
}

fn ask_stub(contract: &str, answers: &str, text: &str) -> Artifact {
    let model = models::Model::local("stub", models::Stub::new(answers.parse::<Json>().unwrap()));
    let builder = Extractor::builder(Contract::parse(contract).unwrap()).models([model]);
    builder.build().unwrap().extract(text.as_bytes())
}

#[test]
fn a_model_is_not_asked_about_what_the_free_tiers_resolved() {
    let artifact = ask_stub("fields: {total: decimal}", r#"{"total": 9}"#, "Total: 12.50\n9");
    assert_eq!((shown(&artifact, "total"), artifact.calls.len()), ("12.50".into(), 0));
}

#[test]
fn formulas_follow_a_model_and_an_invented_value_is_refused() {
    let contract = "fields: {x: {type: integer, resolve: [local_inference]},
 y: {type: integer, derive: x + 1, resolve: [derived_computation]}}";
    for (answers, x, y) in [(r#"{"x": 41}"#, "41", "42"), (r#"{"x": 40}"#, "(ungrounded)", "(missing_input)")]
    {
        let artifact = ask_stub(contract, answers, "We counted 41 of them.");
        assert_eq!([shown(&artifact, "x"), shown(&artifact, "y")], [x, y]);
    }
}

/// Runs in a process of its own, which has used up its file descriptors and so can open no socket.
#[cfg(unix)]
#[test]
fn the_stub_needs_no_socket() {
    const INSIDE: &str = "FIELDWRIGHT_TEST_WITHOUT_DESCRIPTORS";
    if std::env::var_os(INSIDE).is_none() {
        let mut shell = std::process::Command::new("sh");
        shell.args(["-c", "ulimit -n 64 && exec \"$0\" --exact tiers::the_stub_needs_no_socket"]);
        let done = crate::support::finish(shell.arg(std::env::current_exe().unwrap()).env(INSIDE, "1"), b"");
        return assert!(done.stdout.contains("1 passed"), "{done:?}");
    }
    let _held: Vec<_> = std::iter::from_fn(|| std::fs::File::open("/dev/null").ok()).collect();
    assert!(std::os::unix::net::UnixDatagram::unbound().is_err());
    let artifact = ask_stub(
        "fields: {x: {type: integer, resolve: [local_inference]}}",
        r#"{"x": 41}"#,
        "We counted 41 of them.",
    );
    assert_eq!((shown(&artifact, "x"), artifact.calls.len()), ("41".into(), 1));
}

#[test]
fn the_default_registry_has_no_model() {
    let mut policy = fieldwright::Policy::default();
    policy.allow_remote_inference = true;
    let (contract, registry) =
        (Contract::parse("fields: {x: date}").unwrap(), fieldwright::Registry::builtin());
    let plan = fieldwright::plan(&contract, &Default::default(), &Default::default(), &policy, &registry);
    assert!(plan.estimate.capability_calls > 0 && plan.estimate.model_calls == 0);
}
