//! Who is really asking, when a proxy has passed the request on.

use std::net::{IpAddr, SocketAddr};

use antfront_server_core::Range;
use hyper::HeaderMap;

pub(super) fn is_among(proxies: &[Range], address: IpAddr) -> bool {
    proxies.iter().any(|range| range.contains(address))
}

/// For a request from a trusted proxy. Each proxy adds its own caller at the right, so all to the left of the first
/// stranger is that stranger's own word.
pub(super) fn client(proxies: &[Range], headers: &HeaderMap) -> Option<IpAddr> {
    let lists = headers.get_all("x-forwarded-for").iter().rev();
    let mut client = None;
    for hop in lists.flat_map(|list| list.as_bytes().rsplit(|&byte| byte == b',')) {
        let hop = str::from_utf8(hop).ok()?.trim();
        client = hop.parse().or_else(|_| hop.parse().map(|with_port: SocketAddr| with_port.ip())).ok();
        if !is_among(proxies, client?) {
            break;
        }
    }
    client
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_visitor_cannot_name_their_own_address() {
        let proxies = ["10.0.0.0/8".parse().unwrap()];
        let client = |lines: &[&str]| {
            let lines = lines.iter().map(|line| ("x-forwarded-for".parse().unwrap(), line.parse().unwrap()));
            client(&proxies, &lines.collect()).map(|address| address.to_string())
        };
        for lines in [&["192.0.2.1"][..], &["junk, 10.0.0.9, 192.0.2.1:80,10.0.0.2"], &["198.51.100.7", "192.0.2.1"]] {
            assert_eq!(client(lines).as_deref(), Some("192.0.2.1"), "{lines:?}");
        }
        assert_eq!([client(&[]), client(&["192.0.2.1, unknown"])], [None, None]);
        assert_eq!(client(&["10.0.0.7"]).as_deref(), Some("10.0.0.7"));
    }
}
