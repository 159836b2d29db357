//! Where documents and keys may go.

use fieldwright::models::{self, Http, Model};
use fieldwright::{Contract, Extractor};

use crate::mock::{APIS, Mock, answer, error};
use crate::support::{Folder, Run, command, finish};
use crate::{ANSWER, CONTRACT, REPORT};

const KEY: &str = "not-a-real-key-7731";

pub fn extract(models: &str, more: &[&str], variables: &[(&str, &str)]) -> Run {
    let folder =
        Folder::with(&[("models.yaml", models), ("contract.yaml", CONTRACT), ("report.txt", REPORT)]);
    let mut command = command(folder.path());
    command
        .args(["extract", "--contract", "contract.yaml", "--models", "models.yaml", "report.txt"])
        .args(more);
    for name in ["ALL_PROXY", "HTTP_PROXY", "HTTPS_PROXY", "NO_PROXY"] {
        command.env_remove(name).env_remove(name.to_lowercase());
    }
    finish(command.envs(variables.iter().copied()), b"")
}

/// Only settings are read here: no document is extracted, so nothing is looked up or connected to.
/// The public addresses are those that RFC 5737, RFC 3849 and RFC 2606 keep for documentation.
#[test]
fn a_local_model_needs_a_private_address() {
    let load = |host: &str| {
        models::parse(&format!("- {{name: m, api: openai, url: 'http://{host}/v1', model: m, where: local}}"))
    };
    for host in [
        "192.0.2.1",
        "[2001:db8::1]",
        "[::ffff:192.0.2.1]",
        "3221225985",
        "models.example",
        "127.0.0.1.example",
        "localhost.example",
    ] {
        let error = load(host).unwrap_err().to_string();
        assert!(error.contains("is not a loopback or private address"), "{host}: {error}");
    }
    for host in [
        "127.0.0.1:8080",
        "localhost",
        "[::1]",
        "10.1.2.3",
        "192.168.1.9",
        "[fd00::1]",
        "gpu-box",
        "gpu.internal",
    ] {
        assert!(load(host).is_ok(), "{host}");
    }
    let model = Model::local("m", Http::anthropic("https://192.0.2.1", "m").unwrap());
    let refused =
        Extractor::builder(Contract::parse(CONTRACT).unwrap()).models([model]).build().err().unwrap();
    assert!(refused.to_string().starts_with("model `m`: it is marked `local`"), "{refused}");
}

#[test]
fn a_remote_model_is_asked_only_when_the_caller_allows_it() {
    let mock = Mock::start([answer("openai", ANSWER)]);
    let models = mock.entry("far", "openai", "").replace("where: local", "where: remote");
    assert_eq!((extract(&models, &[], &[]).code, mock.received().len()), (1, 0));
    assert_eq!((extract(&models, &["--allow-remote"], &[]).code, mock.received().len()), (0, 1));
}

#[test]
fn a_local_model_is_never_reached_through_a_proxy() {
    let (mock, proxy) = (Mock::start([answer("openai", ANSWER)]), Mock::start([error(502, "", "")]));
    let variables = [("ALL_PROXY", proxy.url.as_str()), ("NO_PROXY", ""), ("no_proxy", "")];
    assert_eq!(extract(&mock.entry("near", "openai", ""), &[], &variables).code, 0);
    assert!(proxy.received().is_empty());
}

#[test]
fn a_key_reaches_its_server_and_no_output() {
    for (api, header) in APIS.into_iter().zip(["authorization: bearer ", "x-api-key: "]) {
        let echo = format!("the key {KEY} is wrong");
        for step in [error(401, "", &echo), error(400, "", &echo), answer(api, &echo), answer(api, ANSWER)] {
            let mock = Mock::start([step]);
            let run = extract(&mock.entry("m", api, "key_env: MOCK_KEY"), &[], &[("MOCK_KEY", KEY)]);
            assert!(mock.received()[0].head.contains(&format!("{header}{KEY}")));
            assert!(run.stdout.contains("prompt_sha256") && !format!("{run:?}").contains(KEY), "{run:?}");
        }
    }
}

#[test]
fn headers_come_from_the_environment_and_reach_no_output() {
    let headers = "key_env: MOCK_KEY, headers_env: {api-key: GATE_KEY, Authorization: TOKEN}";
    let variables = [("MOCK_KEY", KEY), ("GATE_KEY", "gate-key-5512"), ("TOKEN", "Basic token-9043")];
    let mock = Mock::start([error(400, "", "neither gate-key-5512 nor token-9043 will do")]);
    let run = extract(&mock.entry("m", "openai", headers), &[], &variables);
    let head = &mock.received()[0].head;
    assert!(head.contains("api-key: gate-key-5512") && head.contains("authorization: basic token-9043"));
    assert!(!head.contains(KEY) && run.stdout.contains("neither [key] nor [key] will do"), "{run:?}");

    let run = extract(&mock.entry("m", "openai", headers), &[], &variables[..2]);
    assert!(run.stdout.contains("variable TOKEN is not set") && mock.received().len() == 1, "{run:?}");
}

#[test]
fn a_missing_key_is_named_and_nothing_is_sent() {
    let mock = Mock::start([answer("openai", ANSWER)]);
    let run = extract(&mock.entry("m", "openai", "key_env: MOCK_KEY"), &[], &[("MOCK_KEY", "")]);
    assert!(run.stdout.contains("the environment variable MOCK_KEY is not set"), "{run:?}");
    assert!(mock.received().is_empty());
}

#[test]
fn a_broken_models_file_says_what_to_mend_and_repeats_no_key() {
    for (keys, cause) in [
        (format!("url: 'http://me:{KEY}@127.0.0.1', model: m"), "cannot hold a user or a password"),
        (format!("url: 'http://127.0.0.1', model: m, key_env: {KEY}"), "it does not hold the key"),
        (format!("url: 'http://127.0.0.1', model: m, headers_env: {{a: {KEY}}}"), "an environment variable"),
        ("url: '127.0.0.1:8080', model: m".into(), "must be an http or https address"),
        ("url: 'http://127.0.0.1'".into(), "it needs a `model`"),
        ("url: 'http://127.0.0.1', model: m, timeout_seconds: 0".into(), "must be above 0"),
    ] {
        let error = models::parse(&format!("- {{name: m, api: openai, where: local, {keys}}}"))
            .unwrap_err()
            .to_string();
        assert!(error.contains(cause) && !error.contains(KEY), "{error}");
    }
}
