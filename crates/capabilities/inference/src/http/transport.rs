//! One HTTP exchange, bounded in time and size.

use std::io::{ErrorKind, Read};
use std::time::Duration;

use fieldwright_core::Json;
use ureq::http::{HeaderValue, Uri};
use ureq::tls::TlsConfig;
use ureq::unversioned::transport::DefaultConnector;
use ureq::{Agent, Proxy, Timeout};

use super::address::PrivateOnly;
use super::route;

/// Counted after any compression is undone.
const LARGEST_REPLY: u64 = 1 << 20;
const CONNECT_TIMEOUT: Duration = Duration::from_secs(10);

pub(super) struct Response {
    pub(super) status: u16,
    pub(super) retry_after: Option<Duration>,
    /// None if it is not JSON.
    pub(super) body: Option<Json>,
}

pub(super) enum Failure {
    /// The server never had the request, so another attempt costs nothing more.
    NotSent(String),
    TimedOut,
    /// The server may have had it.
    Lost(String),
}

pub(super) fn agent(is_local: bool, endpoint: &Uri) -> Result<Agent, String> {
    // A proxy from the environment would carry a local model's documents off the network.
    let proxy = if is_local { None } else { route::proxy(endpoint)? };
    let uses_tls =
        proxy.iter().map(Proxy::uri).chain([endpoint]).any(|uri| uri.scheme_str() == Some("https"));
    let tls = if uses_tls { TlsConfig::builder().root_certs(route::trusted()) } else { TlsConfig::builder() };
    let config = Agent::config_builder()
        .http_status_as_error(false)
        .max_redirects(0)
        // A kept connection that the server has closed would look like a lost reply.
        .max_idle_connections(0)
        .timeout_connect(Some(CONNECT_TIMEOUT))
        .user_agent(concat!("fieldwright/", env!("CARGO_PKG_VERSION")))
        .proxy(proxy)
        .tls_config(tls.build())
        .build();
    Ok(if is_local {
        Agent::with_parts(config, DefaultConnector::new(), PrivateOnly::default())
    } else {
        config.new_agent()
    })
}

pub(super) fn post(
    agent: &Agent,
    endpoint: &Uri,
    headers: &[(&str, String)],
    body: &str,
    timeout: Duration,
) -> Result<Response, Failure> {
    let mut request =
        agent.post(endpoint).config().timeout_global(Some(timeout)).build().content_type("application/json");
    for (name, value) in headers {
        let mut value = HeaderValue::from_str(value)
            .map_err(|_| Failure::NotSent(format!("the header {name} is malformed")))?;
        value.set_sensitive(true);
        request = request.header(*name, value);
    }
    let response = request.send(body).map_err(failure)?;
    let status = response.status().as_u16();
    let retry_after = response.headers().get("retry-after").and_then(|value| pause(value.to_str().ok()?));
    let mut bytes = Vec::new();
    let read = response.into_body().into_reader().take(LARGEST_REPLY + 1).read_to_end(&mut bytes);
    if status < 300 {
        read.map_err(|cause| failure(cause.into()))?;
        if bytes.len() as u64 > LARGEST_REPLY {
            return Err(Failure::Lost(format!(
                "its reply is larger than the limit of {LARGEST_REPLY} bytes"
            )));
        }
    }
    Ok(Response { status, retry_after, body: String::from_utf8_lossy(&bytes).parse().ok() })
}

/// `Retry-After` holds seconds or a date.
fn pause(header: &str) -> Option<Duration> {
    if let Ok(seconds) = header.trim().parse::<f64>() {
        return Some(Duration::try_from_secs_f64(seconds.max(0.0)).unwrap_or(Duration::MAX));
    }
    let then =
        jiff::fmt::rfc2822::DateTimeParser::new().relaxed_weekday(true).parse_timestamp(header).ok()?;
    Some(then.duration_since(jiff::Timestamp::now()).try_into().unwrap_or_default())
}

fn failure(error: ureq::Error) -> Failure {
    let unreachable = |why: &dyn std::fmt::Display| Failure::NotSent(format!("cannot connect: {why}"));
    match error {
        ureq::Error::Timeout(Timeout::Connect | Timeout::Resolve) => unreachable(&"it timed out"),
        ureq::Error::Timeout(_) => Failure::TimedOut,
        ureq::Error::Other(why) => unreachable(&why),
        ureq::Error::Io(cause) => match cause.kind() {
            ErrorKind::TimedOut => Failure::TimedOut,
            ErrorKind::UnexpectedEof
            | ErrorKind::ConnectionReset
            | ErrorKind::ConnectionAborted
            | ErrorKind::BrokenPipe => {
                Failure::Lost("the connection closed before the reply was whole".into())
            }
            _ if cause.to_string().contains("UnknownIssuer") => unreachable(
                &"the issuer of its certificate is not trusted; add that to the system's, or name it in SSL_CERT_FILE",
            ),
            _ => unreachable(&cause),
        },
        ureq::Error::HostNotFound
        | ureq::Error::ConnectionFailed
        | ureq::Error::ConnectProxyFailed(_)
        | ureq::Error::Tls(_)
        | ureq::Error::Rustls(_) => unreachable(&error),
        _ => Failure::Lost(format!("its reply is malformed: {error}")),
    }
}
