//! Proxies and certificates. Every server and proxy here is a mock on loopback.

use crate::ANSWER;
use crate::mock::{Mock, answer};
use crate::secrets::extract;
use crate::support::{Run, root};

fn ask_remote(server: &Mock, variables: &[(&str, &str)]) -> Run {
    let models = server.entry("far", "openai", "retries: 0").replace("where: local", "where: remote");
    extract(&models, &["--allow-remote"], variables)
}

fn mock() -> Mock {
    Mock::start([answer("openai", ANSWER)])
}

#[test]
fn a_remote_model_is_reached_through_the_proxy() {
    let socks = mock();
    for name in ["HTTP_PROXY", "http_proxy", "ALL_PROXY"] {
        let (server, proxy) = (mock(), mock());
        let variables = [("ALL_PROXY", &*socks.url.replace("http", "socks5")), (name, &proxy.url)];
        let run = ask_remote(&server, &variables);
        assert_eq!((run.code, server.connections(), socks.connections()), (0, 0, 0), "{name}: {run:?}");
        assert!(proxy.received()[0].head.starts_with(&server.url.replace("http://", "connect ")));
    }
}

#[test]
fn nothing_goes_past_a_proxy_that_cannot_be_used() {
    let (server, proxy) = (mock(), mock());
    for (scheme, cause) in [
        ("socks5://me:hush-4471@", "ALL_PROXY names a SOCKS proxy"),
        ("socks5h://", "ALL_PROXY names a SOCKS proxy"),
        ("socks4://", "ALL_PROXY names a SOCKS proxy"),
        ("gopher://", "ALL_PROXY is not a proxy's address"),
        ("http://me:hush-4471 @", "ALL_PROXY is not a proxy's address"),
    ] {
        let run = ask_remote(&server, &[("ALL_PROXY", &proxy.url.replace("http://", scheme))]);
        assert!(run.stdout.contains(cause) && !format!("{run:?}").contains("hush-4471"), "{run:?}");
    }
    assert_eq!((server.connections(), proxy.connections()), (0, 0));
}

#[test]
fn no_proxy_exempts_only_what_it_lists() {
    for (listed, is_direct) in [("other, 127.0.0.1", true), ("*", true), ("27.0.0.1", false), ("", false)] {
        let (server, proxy) = (mock(), mock());
        assert_eq!(ask_remote(&server, &[("HTTP_PROXY", &proxy.url), ("NO_PROXY", listed)]).code, 0);
        assert_eq!((server.connections() == 1, proxy.connections() == 0), (is_direct, is_direct), "{listed}");
    }
}

#[test]
fn a_private_authority_is_trusted_once_the_environment_names_it() {
    let (server, folder) = (Mock::start_tls([answer("openai", ANSWER)]), root().join("fixtures/tls"));
    let refused = ask_remote(&server, &[]);
    assert!(
        refused.stdout.contains("name it in SSL_CERT_FILE") && server.received().is_empty(),
        "{refused:?}"
    );
    let file = folder.join("authority.pem");
    for (name, path) in [("SSL_CERT_FILE", &file), ("SSL_CERT_DIR", &folder)] {
        let run = ask_remote(&server, &[(name, path.to_str().unwrap())]);
        assert_eq!(run.code, 0, "{name}: {run:?}");
    }
    let local =
        extract(&server.entry("near", "openai", ""), &[], &[("SSL_CERT_FILE", file.to_str().unwrap())]);
    assert_eq!(local.code, 0, "{local:?}");
}
