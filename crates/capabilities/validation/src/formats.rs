//! The named formats of text, each by the grammar of its standard.

use std::net::{Ipv4Addr, Ipv6Addr};

pub(crate) fn holds(format: &str, text: &str) -> bool {
    match format {
        "date" => date(text).is_some(),
        "time" => time(text).is_some(),
        "date-time" => {
            text.split_once(['T', 't']).and_then(|(day, clock)| date(day).and(time(clock))).is_some()
        }
        "duration" => text.starts_with('P') && text.parse::<jiff::Span>().is_ok(),
        "email" => email(text),
        "gtin" => gtin(text),
        "hostname" => hostname(text),
        "iban" => text.parse::<iban::Iban>().is_ok(),
        "ipv4" => text.parse::<Ipv4Addr>().is_ok(),
        "ipv6" => text.parse::<Ipv6Addr>().is_ok(),
        "phone" => phone(text),
        "uri" => split_scheme(text).is_some_and(after_scheme),
        "uri-reference" => after_scheme(split_scheme(text).unwrap_or(text)),
        "uuid" => {
            text.split('-').map(str::len).eq([8, 4, 4, 4, 12])
                && text.bytes().all(|byte| byte == b'-' || byte.is_ascii_hexdigit())
        }
        _ => true,
    }
}

fn is_digits(text: &str) -> bool {
    text.bytes().all(|byte| byte.is_ascii_digit())
}

/// Numbers of exactly these widths, divided by `mark`.
fn numbers<const N: usize>(text: &str, mark: char, widths: [usize; N]) -> Option<[i16; N]> {
    let mut parts = text.split(mark);
    let mut found = [0; N];
    for (slot, width) in found.iter_mut().zip(widths) {
        *slot = parts.next().filter(|part| part.len() == width && is_digits(part))?.parse().ok()?;
    }
    parts.next().is_none().then_some(found)
}

/// RFC 3339 `full-date`.
fn date(text: &str) -> Option<()> {
    let [year, month, day] = numbers(text, '-', [4, 2, 2])?;
    jiff::civil::Date::new(year, month as i8, day as i8).ok().map(drop)
}

/// RFC 3339 `full-time`. A leap second must fall on the last minute of a day in UTC.
fn time(text: &str) -> Option<()> {
    let (clock, zone) = text.split_at(text.find(['Z', 'z', '+', '-'])?);
    let offset = match zone.split_at(1) {
        ("Z" | "z", "") => 0,
        (sign @ ("+" | "-"), digits) => {
            let [hours, minutes] = numbers(digits, ':', [2, 2]).filter(|[h, m]| *h < 24 && *m < 60)?;
            (hours * 60 + minutes) * if sign == "-" { -1 } else { 1 }
        }
        _ => return None,
    };
    let (whole, fraction) = clock.split_once('.').unwrap_or((clock, "0"));
    let [hour, minute, second] = numbers(whole, ':', [2, 2, 2])?;
    let may_leap = (hour * 60 + minute - offset).rem_euclid(24 * 60) == 24 * 60 - 1;
    let in_range = hour < 24 && minute < 60 && second < 60 + i16::from(may_leap);
    (in_range && !fraction.is_empty() && is_digits(fraction)).then_some(())
}

/// RFC 5321 `Mailbox`.
fn email(text: &str) -> bool {
    let Some((local, domain)) = text.rsplit_once('@') else { return false };
    let is_atom = |atom: &str| {
        !atom.is_empty()
            && atom.bytes().all(|b| b.is_ascii_alphanumeric() || b"!#$%&'*+-/=?^_`{|}~".contains(&b))
    };
    let local_holds = match enclosed(local, '"', '"') {
        Some(quoted) => {
            let unescaped = quoted.replace("\\\\", "").replace("\\\"", "");
            unescaped.bytes().all(|byte| matches!(byte, b' '..=b'~') && byte != b'"')
                && !unescaped.ends_with('\\')
        }
        None => local.split('.').all(is_atom),
    };
    local_holds
        && match enclosed(domain, '[', ']') {
            Some(address) => match address.strip_prefix("IPv6:") {
                Some(address) => holds("ipv6", address),
                None => holds("ipv4", address),
            },
            None => hostname(domain),
        }
}

fn enclosed(text: &str, opener: char, closer: char) -> Option<&str> {
    text.strip_prefix(opener)?.strip_suffix(closer)
}

/// RFC 1123.
fn hostname(text: &str) -> bool {
    text.len() <= 253
        && text.split('.').all(|label| {
            (1..=63).contains(&label.len())
                && label.trim_matches('-') == label
                && label.bytes().all(|byte| byte.is_ascii_alphanumeric() || byte == b'-')
        })
}

fn gtin(text: &str) -> bool {
    let weighted = text.bytes().rev().zip([1, 3].into_iter().cycle());
    matches!(text.len(), 8 | 12..=14)
        && is_digits(text)
        && weighted.map(|(digit, weight)| u32::from(digit - b'0') * weight).sum::<u32>() % 10 == 0
}

/// As many digits as E.164 allows, with the marks that people write between them.
fn phone(text: &str) -> bool {
    (5..=17).contains(&text.bytes().filter(u8::is_ascii_digit).count())
        && text.bytes().all(|byte| byte.is_ascii_digit() || b"+-./() ".contains(&byte))
}

/// What follows an RFC 3986 scheme and its colon.
fn split_scheme(text: &str) -> Option<&str> {
    let (scheme, rest) = text.split_once(':')?;
    let is_scheme = scheme.starts_with(|first: char| first.is_ascii_alphabetic())
        && scheme.bytes().all(|byte| byte.is_ascii_alphanumeric() || b"+-.".contains(&byte));
    is_scheme.then_some(rest)
}

fn after_scheme(text: &str) -> bool {
    let (text, fragment) = text.split_once('#').unwrap_or((text, ""));
    let (authority, path) = match text.strip_prefix("//") {
        Some(rest) => rest.split_at(rest.find(['/', '?']).unwrap_or(rest.len())),
        None => ("", text),
    };
    let (user, place) = authority.split_once('@').unwrap_or(("", authority));
    let (host, port) = place.rsplit_once(':').filter(|(_, port)| !port.ends_with(']')).unwrap_or((place, ""));
    let host_holds = enclosed(host, '[', ']').map_or_else(|| uri_part(host, ""), |ip| holds("ipv6", ip));
    host_holds
        && is_digits(port)
        && uri_part(user, ":")
        && uri_part(path, ":@/?")
        && uri_part(fragment, ":@/?")
}

/// Unreserved characters, sub-delimiters, percent escapes and `also`.
fn uri_part(text: &str, also: &str) -> bool {
    let is_escape =
        |rest: &str| rest.get(..2).is_some_and(|pair| pair.bytes().all(|b| b.is_ascii_hexdigit()));
    text.split('%').skip(1).all(is_escape)
        && text
            .chars()
            .all(|c| c.is_ascii_alphanumeric() || "%-._~!$&'()*+,;=".contains(c) || also.contains(c))
}
