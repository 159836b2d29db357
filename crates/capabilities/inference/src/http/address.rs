//! Keeps a `local` model on this machine or its private network.

use std::net::IpAddr;

use ureq::config::Config;
use ureq::http::Uri;
use ureq::unversioned::resolver::{DefaultResolver, ResolvedSocketAddrs, Resolver};
use ureq::unversioned::transport::NextTimeout;

/// Endings that the public name system never hands out.
const PRIVATE_DOMAINS: [&str; 7] =
    [".localhost", ".local", ".localdomain", ".internal", ".lan", ".home.arpa", ".svc"];

/// Loopback, RFC 1918 and RFC 4193.
fn is_private(address: IpAddr) -> bool {
    match address.to_canonical() {
        IpAddr::V4(address) => address.is_loopback() || address.is_private(),
        IpAddr::V6(address) => address.is_loopback() || address.is_unique_local(),
    }
}

/// Whether a host can be private, judged without asking the network.
pub(super) fn may_be_private(host: &str) -> bool {
    let host = host.trim_matches(['[', ']']).trim_end_matches('.').to_ascii_lowercase();
    match host.parse() {
        Ok(address) => is_private(address),
        // One word names a neighbour, unless it is an address written as one number.
        Err(_) if !host.contains('.') => host.starts_with(char::is_alphabetic),
        Err(_) => PRIVATE_DOMAINS.iter().any(|ending| host.ends_with(ending)),
    }
}

/// Checks the addresses that a name has at the moment of connecting.
#[derive(Debug, Default)]
pub(super) struct PrivateOnly(DefaultResolver);

impl Resolver for PrivateOnly {
    fn resolve(
        &self,
        uri: &Uri,
        config: &Config,
        timeout: NextTimeout,
    ) -> Result<ResolvedSocketAddrs, ureq::Error> {
        let mut private = self.empty();
        let all = self.0.resolve(uri, config, timeout)?;
        all.iter().filter(|address| is_private(address.ip())).for_each(|address| private.push(*address));
        if private.is_empty() {
            return Err(ureq::Error::Other("its name has no loopback or private address".into()));
        }
        Ok(private)
    }
}
