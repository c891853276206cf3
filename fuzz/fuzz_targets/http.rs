//! The headers that the server reads itself. hyper has already split the request.
#![no_main]
#![allow(dead_code, reason = "the server's own files are compiled in, since they are private to it")]

#[path = "../../server/src/web/forwarded.rs"]
mod forwarded;
#[path = "../../server/src/web/headers.rs"]
mod headers;

use hyper::HeaderMap;

const NAMES: [&str; 5] = ["host", "origin", "x-forwarded-for", "accept-encoding", "if-none-match"];

libfuzzer_sys::fuzz_target!(|data: &[u8]| {
    let lines = NAMES.iter().cycle().zip(data.split(|&byte| byte == b'\n')).take(100);
    let request: HeaderMap =
        lines.filter_map(|(name, line)| Some((name.parse().ok()?, line.try_into().ok()?))).collect();
    forwarded::client(&["10.0.0.0/8".parse().unwrap()], &request);
    headers::accepts(&request, "br");
    headers::holds(&request, "W/\"abc\"");
    if let Some(host) = headers::Host::of(&request) {
        host.is_origin_of(&request);
        assert!(!host.name().contains(['<', '"', ';', ' ']));
        headers::guard(&mut HeaderMap::new(), Some(&host));
    }
});
