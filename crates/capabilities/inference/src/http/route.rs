//! What the environment says about the way to a server: its proxy, and the certificates to trust.

use ureq::http::Uri;
use ureq::tls::{Certificate, RootCerts};
use ureq::{Proxy, ProxyProtocol};

use super::address::may_be_private;

/// The first of these variables that is set, in either case, with its value.
fn first_set(names: &[&str]) -> Option<(String, String)> {
    let mut names = names.iter().flat_map(|name| [name.to_lowercase(), (*name).to_owned()]);
    names.find_map(|name| {
        let value = std::env::var_os(&name)?.to_string_lossy().trim().to_owned();
        (!value.is_empty()).then_some((name, value))
    })
}

/// The proxy for a remote model. One that cannot be used is an error, and never a reason to go directly.
/// No message repeats its address, which may hold a password.
pub(super) fn proxy(endpoint: &Uri) -> Result<Option<Proxy>, String> {
    let names = match endpoint.scheme_str() {
        Some("https") => ["HTTPS_PROXY", "ALL_PROXY", "HTTP_PROXY"],
        _ => ["HTTP_PROXY", "ALL_PROXY", "HTTPS_PROXY"],
    };
    // The other scheme's proxy is still the only known way out of the network.
    let names = &names[..if may_be_private(endpoint.host().unwrap_or_default()) { 2 } else { 3 }];
    let Some((name, address)) = first_set(names).filter(|_| !is_exempt(endpoint)) else { return Ok(None) };
    match Proxy::new(&address) {
        Ok(proxy) if matches!(proxy.protocol(), ProxyProtocol::Http | ProxyProtocol::Https) => {
            Ok(Some(proxy))
        }
        Ok(_) => Err(format!(
            "nothing was sent: {name} names a SOCKS proxy, which is not supported; \
             put an HTTP proxy in {}, or the server in NO_PROXY",
            names[0]
        )),
        Err(_) => {
            Err(format!("nothing was sent: {name} is not a proxy's address, such as http://proxy:3128"))
        }
    }
}

/// Whether `NO_PROXY` lists the server or a domain above it.
fn is_exempt(endpoint: &Uri) -> bool {
    let host = endpoint.host().unwrap_or_default().trim_matches(['[', ']']).to_ascii_lowercase();
    let with_port = endpoint.authority().map(|authority| authority.as_str().to_ascii_lowercase());
    let listed = first_set(&["NO_PROXY"]).unwrap_or_default().1.to_ascii_lowercase();
    listed.split([',', ' ']).filter(|entry| !entry.is_empty()).any(|entry| {
        let domain = entry.trim_start_matches(['*', '.']).trim_matches(['[', ']']);
        entry == "*"
            || Some(entry) == with_port.as_deref()
            || host.strip_suffix(domain).is_some_and(|rest| rest.is_empty() || rest.ends_with('.'))
    })
}

/// The system's certificates, or those of `SSL_CERT_FILE` and `SSL_CERT_DIR`, and Mozilla's for a system
/// that has none.
pub(super) fn trusted() -> RootCerts {
    let own = rustls_native_certs::load_native_certs().certs;
    let all = own.iter().chain(webpki_root_certs::TLS_SERVER_ROOT_CERTS);
    all.map(|certificate| Certificate::from_der(certificate).to_owned()).into()
}
