//! What is read from a request's headers, and the headers that guard every answer.

use antfront_format::protocol::Invite;
use hyper::HeaderMap;
use hyper::header::{
    ACCEPT_ENCODING, CONTENT_SECURITY_POLICY, HOST, HeaderName, HeaderValue, IF_NONE_MATCH, ORIGIN, REFERRER_POLICY,
    X_CONTENT_TYPE_OPTIONS,
};
use hyper::http::uri::Authority;

/// A name of 253 bytes, and a port.
const MAX_HOST_BYTES: usize = 260;

/// The name or address, and perhaps the port, that a visitor asked for. It is safe in HTML and in a header.
pub(super) struct Host(Authority);

impl Host {
    pub(super) fn of(headers: &HeaderMap) -> Option<Self> {
        let mut hosts = headers.get_all(HOST).iter();
        let (Some(host), None) = (hosts.next(), hosts.next()) else { return None };
        let is_plain = |byte: &u8| byte.is_ascii_alphanumeric() || b"-._:[]".contains(byte);
        if host.len() > MAX_HOST_BYTES || !host.as_bytes().iter().all(is_plain) {
            return None;
        }
        let host = Authority::try_from(host.as_bytes().to_ascii_lowercase()).ok()?;
        let is_whole = host.as_str() == host.host() || host.port().is_some();
        (is_whole && !host.host().is_empty()).then_some(Self(host))
    }

    pub(super) fn of_link(link: &Invite) -> Option<Self> {
        link.address().parse().ok().map(Self)
    }

    /// An IPv6 address has no brackets here.
    pub(super) fn name(&self) -> &str {
        self.0.host().trim_matches(['[', ']'])
    }

    pub(super) fn port(&self) -> Option<u16> {
        self.0.port_u16()
    }

    /// A browser names the page that opens a WebSocket, and a page cannot forge that. Other programs name none.
    pub(super) fn is_origin_of(&self, headers: &HeaderMap) -> bool {
        let is_ours = |origin: &HeaderValue| {
            let (host, usual_port) = match origin.to_str().ok()?.split_once("://")? {
                ("http", host) => (host, 80),
                ("https", host) => (host, 443),
                _ => return None,
            };
            let host: Authority = host.parse().ok()?;
            let is_same_port = host.port_u16().unwrap_or(usual_port) == self.port().unwrap_or(usual_port);
            Some(is_same_port && host.host().eq_ignore_ascii_case(self.0.host()))
        };
        headers.get_all(ORIGIN).iter().all(|origin| is_ours(origin) == Some(true))
    }
}

pub(super) fn guard(headers: &mut HeaderMap, host: Option<&Host>) {
    // Older Safaris do not count a WebSocket as 'self'. A policy has no way to write an IPv6 address or an underscore.
    let host = host.map(|host| host.0.as_str()).filter(|host| !host.contains(['[', '_']));
    let sockets = host.map(|host| format!(" ws://{host} wss://{host}")).unwrap_or_default();
    let policy = format!(
        "default-src 'none'; script-src 'self' 'wasm-unsafe-eval'; style-src 'self'; img-src 'self' blob:; \
         connect-src 'self'{sockets}; base-uri 'none'; form-action 'none'; frame-ancestors 'none'"
    );
    let nothing = HeaderValue::from_static("default-src 'none'");
    headers.insert(CONTENT_SECURITY_POLICY, policy.try_into().unwrap_or(nothing));
    headers.insert(X_CONTENT_TYPE_OPTIONS, HeaderValue::from_static("nosniff"));
    headers.insert(REFERRER_POLICY, HeaderValue::from_static("no-referrer"));
}

/// Whether `Accept-Encoding` allows this coding.
pub(super) fn accepts(headers: &HeaderMap, coding: &str) -> bool {
    let weight_of = |wanted: &str| {
        items(headers, ACCEPT_ENCODING).find_map(|item| {
            let (name, weight) = item.split_once(';').unwrap_or((item, "q=1"));
            let weight = weight.split_once('=').and_then(|(_, weight)| weight.trim().parse::<f32>().ok());
            name.trim().eq_ignore_ascii_case(wanted).then_some(weight.unwrap_or(0.0))
        })
    };
    weight_of(coding).or_else(|| weight_of("*")).is_some_and(|weight| weight > 0.0)
}

/// Whether the visitor already holds the version with this tag.
pub(super) fn holds(headers: &HeaderMap, tag: &str) -> bool {
    let strong = |tag| str::trim_start_matches(tag, "W/");
    items(headers, IF_NONE_MATCH).any(|held| held == "*" || strong(held) == strong(tag))
}

fn items(headers: &HeaderMap, name: HeaderName) -> impl Iterator<Item = &str> {
    let lists = headers.get_all(name).into_iter().filter_map(|list| list.to_str().ok());
    lists.flat_map(|list| list.split(',')).map(str::trim)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn with(name: HeaderName, value: &str) -> HeaderMap {
        HeaderMap::from_iter([(name, value.parse().unwrap())])
    }

    #[test]
    fn a_host_is_a_name_or_an_address_with_at_most_a_port() {
        for host in ["ants.example.org", "Ants:80", "10.0.0.1:26870", "[::1]", "[::1]:26870"] {
            assert!(Host::of(&with(HOST, host)).is_some(), "{host}");
        }
        for host in ["", ":80", "a:b", "a:99999", "a b", "a;script-src *", "<b>", "me@a", "a/b", &"a".repeat(300)] {
            assert!(Host::of(&with(HOST, host)).is_none(), "{host}");
        }
    }

    #[test]
    fn only_the_hosts_own_pages_are_its_origin() {
        let is_origin = |host, origin| Host::of(&with(HOST, host)).unwrap().is_origin_of(&with(ORIGIN, origin));
        for (host, origin) in
            [("a:1", "http://a:1"), ("A", "https://a"), ("a:80", "http://a"), ("[::1]:1", "http://[::1]:1")]
        {
            assert!(is_origin(host, origin), "{origin} at {host}");
        }
        for origin in ["null", "", "http://a", "http://a:2", "http://b:1", "http://a.b:1", "http://a:1@b", "file://a:1"]
        {
            assert!(!is_origin("a:1", origin), "{origin}");
        }
    }

    #[test]
    fn a_coding_is_accepted_by_name_or_by_a_star_unless_its_weight_is_zero() {
        for (list, brotli, gzip) in [
            ("gzip, deflate, br, zstd", true, true),
            ("GZIP;q=0.5", false, true),
            ("br;q=0, *", false, true),
            ("gzip ; q=0.0, identity", false, false),
            ("brotli, x-gzipped", false, false),
        ] {
            let headers = with(ACCEPT_ENCODING, list);
            assert_eq!((accepts(&headers, "br"), accepts(&headers, "gzip")), (brotli, gzip), "{list}");
        }
    }
}
