//! What HTTP serves.

use antfront_server::Server;
use antfront_server::web::Page;
use serde_json::{Value, json};
use tempfile::TempDir;

use super::scene::{GAME, INDEX, PAGE, config};
use super::visitor::{Tab, ask, get};

fn serve(page: Option<&'static Page>) -> (Server, TempDir) {
    let folder = tempfile::tempdir().unwrap();
    (Server::start_with_page(config(folder.path()), page).unwrap(), folder)
}

#[test]
fn every_code_gets_the_page_and_a_second_visit_downloads_nothing() {
    let (server, _folder) = serve(Some(&PAGE));
    for path in ["/", "/friday", "/Friday-2/", "/about?name=Ada&ready"] {
        let first = get(server.address(), path, &[]);
        assert_eq!((first.status, first.text(), first.header("cache-control")), (200, INDEX, Some("no-cache")));
        let second = get(server.address(), path, &[&format!("If-None-Match: {}", first.header("etag").unwrap())]);
        assert_eq!((second.status, second.text()), (304, ""));
    }
    assert_eq!(get(server.address(), "/", &["If-None-Match: W/\"older\""]).text(), INDEX);
}

#[test]
fn a_file_comes_in_the_best_coding_that_the_visitor_takes() {
    let (server, _folder) = serve(Some(&PAGE));
    let file = &PAGE.files[1];
    for (accepted, coding, body) in [
        ("gzip, deflate, br", Some("br"), file.brotli),
        ("gzip, deflate", Some("gzip"), file.gzip),
        ("deflate", None, GAME.as_bytes()),
    ] {
        let accept = format!("Accept-Encoding: {accepted}");
        let whole = get(server.address(), "/_/page/abc123/game.wasm", &[&accept]);
        let head = ask(server.address(), &["HEAD /_/page/abc123/game.wasm HTTP/1.1", "Host: a", &accept]);
        assert_eq!((&whole.body[..], head.text()), (body, ""));
        for answer in [whole, head] {
            assert_eq!((answer.status, answer.header("content-encoding")), (200, coding));
            assert_eq!(answer.header("content-length"), Some(&*body.len().to_string()));
            assert_eq!(answer.header("content-type"), Some("application/wasm"));
            assert_eq!(answer.header("vary"), Some("Accept-Encoding"));
            assert!(answer.header("cache-control").unwrap().contains("immutable"));
        }
    }
}

#[test]
fn no_path_leads_to_an_older_page_or_to_the_disk() {
    let (server, folder) = serve(Some(&PAGE));
    let key = folder.path().join("key.pem").to_string_lossy().replace(['\\', ' '], "/");
    for path in [
        "/_/page/older/game.wasm",
        "/_/page/abc123/../abc123/game.wasm",
        "/_/page/abc123/%2e%2e/key.pem",
        &format!("/_/page/abc123/../../../..{key}"),
        "/_/page/abc123/",
        "/_/metrics",
        "/../key.pem",
        "/favicon.ico",
        "/%3Cscript%3Ealert(1)%3C/script%3E",
    ] {
        let answer = get(server.address(), path, &[]);
        assert_eq!(answer.status, 404, "{path}");
        assert!(answer.text() == INDEX || answer.text().starts_with("There is nothing here."), "{answer:?}");
        assert!(!answer.header("cache-control").unwrap().contains("immutable"));
    }
    let refusals = server.metrics().to_string();
    assert!(refusals.lines().filter(|line| line.starts_with("antfront_refusals")).all(|line| line.ends_with(" 0")));
}

#[test]
fn every_answer_is_guarded_and_a_host_that_is_not_plain_is_never_repeated() {
    let (server, _folder) = serve(Some(&PAGE));
    let policy = |sockets| {
        format!(
            "default-src 'none'; script-src 'self' 'wasm-unsafe-eval'; style-src 'self'; img-src 'self' blob:; \
             connect-src 'self'{sockets}; base-uri 'none'; form-action 'none'; frame-ancestors 'none'"
        )
    };
    let named = " ws://ants.test:80 wss://ants.test:80";
    for (request, host, status, sockets) in [
        ("GET /", "ants.test:80", 200, named),
        ("GET /_/about", "Ants.Test:80", 200, named),
        ("GET /_/nothing", "ants.test:80", 404, named),
        ("GET /_/play", "ants.test:80", 400, named),
        ("POST /", "ants.test:80", 405, named),
        ("GET /", "[::1]:80", 200, ""),
        ("GET /", "a; script-src *", 400, ""),
        ("GET /", "<script>", 400, ""),
    ] {
        let answer = ask(server.address(), &[&format!("{request} HTTP/1.1"), &format!("Host: {host}")]);
        assert_eq!((answer.status, answer.header("content-security-policy")), (status, Some(&*policy(sockets))));
        assert_eq!(answer.header("x-content-type-options"), Some("nosniff"));
        assert_eq!(answer.header("referrer-policy"), Some("no-referrer"));
        assert!(!answer.text().contains("script"));
    }
}

#[test]
fn about_names_the_server_and_its_page_and_is_never_cached() {
    for (page, id) in [(Some(&*PAGE), json!("abc123")), (None, Value::Null)] {
        let (server, _folder) = serve(page);
        let (answer, fingerprint) = (get(server.address(), "/_/about", &[]), server.invite().fingerprint.unwrap());
        let expected = json!({
            "release": env!("CARGO_PKG_VERSION"),
            "fingerprint": fingerprint.to_string(),
            "page": id,
        "webtransport": null,
            "link": format!("http://{}/#{fingerprint}", server.address()),
        });
        assert_eq!(serde_json::from_slice::<Value>(&answer.body).unwrap(), expected);
        assert_eq!(answer.header("cache-control"), Some("no-store"));
    }
}

#[test]
fn without_a_page_a_visitor_is_given_the_invite_and_websockets_still_work() {
    let (server, _folder) = serve(None);
    let answer = get(server.address(), "/", &[]);
    assert!(answer.text().contains("has no page") && answer.text().contains(&server.invite().to_string()));
    let from_afar = ask(server.address(), &["GET /Friday HTTP/1.1", "Host: ants.test:9"]);
    let invite = format!("antfront://ants.test:9/friday#{}", server.invite().fingerprint.unwrap());
    assert!(from_afar.text().contains(&invite));
    let odd = get(server.address(), "/%3Cb%3E'&", &[]);
    assert!(odd.status == 404 && odd.text().contains("a match code is") && !odd.text().contains("%3C"));
    Tab::watch(server.address(), "main", "Bo").welcomed();
}
