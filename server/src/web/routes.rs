//! Which answer each request gets. Any path can be a match code, so the server's own are under `/_/`.

use std::sync::Arc;
use std::time::Instant;

use antfront_format::protocol::{FrontPage, Greeting, Invite, MatchCode, ReplayLink, Scheme};
use antfront_server_core::Transport;
use hyper::body::{Body, Incoming};
use hyper::header::{ALLOW, HeaderValue, LOCATION};
use hyper::{HeaderMap, Method, Request, StatusCode};
use serde_json::json;
use tokio::task::block_in_place;

use super::headers::{Host, guard};
use super::http::{Answer, TEXT, answer, not_found, too_many};
use super::page::Files;
use super::play::upgrade;
use super::replays;
use super::site::{Caller, Site};
use super::{forwarded, front_page};
use crate::net::line::{PINNED_PATH, PLAY_PATH};

const NO_VIEWER: &str = "This server has no page. To watch the match, give this link to `antfront replay`.\n";

pub(super) async fn route(site: &Site, caller: &Arc<Caller>, request: Request<Incoming>) -> Answer {
    let host = Host::of(request.headers());
    let mut answer = match real_caller(site, caller, request.headers()) {
        Some(caller) => unguarded(site, &caller, host.as_ref(), request).await,
        None => too_many_requests(site),
    };
    guard(answer.headers_mut(), host.as_ref());
    answer
}

async fn unguarded(site: &Site, caller: &Arc<Caller>, host: Option<&Host>, request: Request<Incoming>) -> Answer {
    match host {
        _ if !caller.visit.may_ask(Instant::now()) => too_many_requests(site),
        None => {
            answer(StatusCode::BAD_REQUEST, TEXT, "The request needs one Host header, with a name or an address.\n")
        }
        Some(_) if !matches!(*request.method(), Method::GET | Method::HEAD) => wrong_method(),
        Some(host) => match request.uri().path() {
            PLAY_PATH if caller.is_private => upgrade(site, caller, host, request, Transport::SecureWebSocket),
            PLAY_PATH => upgrade(site, caller, host, request, Transport::WebSocket),
            PINNED_PATH => upgrade(site, caller, host, request, Transport::PinnedTcp),
            path if path.starts_with(ReplayLink::FILE_PATH) => {
                // Reading a file must not hold up this thread's packets.
                block_in_place(|| replays::file(site, &path[ReplayLink::FILE_PATH.len()..], &caller.visit))
            }
            path => {
                if let Some(answer) = site.tls.challenges.answer(path).or_else(|| to_https(site, caller, &request)) {
                    return answer;
                }
                let answer = document(site, caller, host, path, request.headers()).await;
                let bytes = if request.method() == Method::GET { answer.body().size_hint().lower() } else { 0 };
                if caller.visit.may_download(Instant::now(), bytes) { answer } else { too_many_requests(site) }
            }
        },
    }
}

/// None if the address behind a proxy has used up its connections.
fn real_caller(site: &Site, caller: &Arc<Caller>, headers: &HeaderMap) -> Option<Arc<Caller>> {
    let proxies = &site.board.config.access.trusted_proxies;
    if !forwarded::is_among(proxies, caller.address.ip()) {
        return Some(Arc::clone(caller));
    }
    let client = forwarded::client(proxies, headers).unwrap_or(caller.address.ip());
    let is_private = headers.get("x-forwarded-proto").map_or(caller.is_private, |scheme| scheme == "https");
    let (address, visit) = ((client, caller.address.port()).into(), site.visitors.admit(Instant::now(), client)?);
    let (meter, file) = (Arc::clone(&caller.meter), Arc::clone(&caller.file));
    Some(Arc::new(Caller { address, is_private, is_forwarded: true, meter, visit, file }))
}

/// For someone who opens a page by plain HTTP, once there is a certificate.
fn to_https(site: &Site, caller: &Caller, request: &Request<Incoming>) -> Option<Answer> {
    let path = request.uri().path_and_query()?.as_str();
    let is_page = path.starts_with('/') && (!path.starts_with("/_/") || path.starts_with(ReplayLink::PAGE_PATH));
    site.tls.certificate.acceptor().filter(|_| is_page && !caller.is_private && !caller.is_forwarded)?;
    let mut answer = answer(StatusCode::TEMPORARY_REDIRECT, TEXT, "This server has HTTPS.\n");
    answer.headers_mut().insert(LOCATION, format!("https://{}{path}", site.link.address()).try_into().ok()?);
    Some(answer)
}

async fn document(site: &Site, caller: &Caller, host: &Host, path: &str, request: &HeaderMap) -> Answer {
    match (path.strip_prefix("/_/"), &site.files) {
        (None, _) => page_of_match(site, caller, host, path, request).await,
        (Some("about"), _) => about(site, caller),
        _ if path == FrontPage::PATH => block_in_place(|| front_page::list(site)),
        (_, Some(files)) if path.starts_with(ReplayLink::PAGE_PATH) => files.index(request).await,
        (_, None) if path.starts_with(ReplayLink::PAGE_PATH) => answer(StatusCode::OK, TEXT, NO_VIEWER),
        (Some(path), Some(files)) if path.starts_with("page/") => files.file(&path["page/".len()..], request).await,
        (Some(_), _) => not_found(),
    }
}

async fn page_of_match(site: &Site, caller: &Caller, host: &Host, path: &str, request: &HeaderMap) -> Answer {
    let code = Some(path.trim_matches('/')).filter(|code| !code.is_empty()).map(str::parse::<MatchCode>).transpose();
    match (&site.files, code) {
        (Some(files), Ok(_)) => files.index(request).await,
        // A person gets the page, which mends the link or says what is wrong. A search for `/favicon.ico` gets its no.
        (Some(files), Err(_)) => {
            let mut answer = files.index(request).await;
            if answer.status() == StatusCode::OK {
                *answer.status_mut() = StatusCode::NOT_FOUND;
            }
            answer
        }
        (None, Ok(code)) => no_page(site, caller, host, code),
        (None, Err(cause)) => answer(StatusCode::NOT_FOUND, TEXT, format!("There is nothing here: {cause}.\n")),
    }
}

fn about(site: &Site, caller: &Caller) -> Answer {
    // A proxy passes no UDP on.
    let brief = site.tls.brief.as_ref().filter(|_| caller.is_private && !caller.is_forwarded);
    let about = json!({
        "release": Greeting::ours().release,
        "fingerprint": site.invite.fingerprint,
        "page": site.files.as_ref().map(Files::id),
        "link": site.link.to_string(),
        "webtransport": brief.and_then(|brief| brief.hash(jiff::Timestamp::now())),
    });
    answer(StatusCode::OK, "application/json", about.to_string())
}

fn no_page(site: &Site, caller: &Caller, host: &Host, code: Option<MatchCode>) -> Answer {
    let mut invite = Invite { code, ..site.invite.clone() };
    // The address that brought the visitor here works for them. The server's own may be one inside its network.
    if site.board.config.access.public_url.is_some() {
        invite = Invite { code: invite.code, ..site.link.clone() };
    } else if site.board.config.advertise.is_none() {
        let scheme = if caller.is_private { Scheme::Https } else { Scheme::Http };
        (invite.host, invite.port) = (host.name().into(), host.port().unwrap_or(scheme.default_port()));
    }
    // Neither a host nor a code can hold a character that means anything in HTML.
    let text = format!(
        "<!doctype html><html lang=\"en\"><meta name=\"viewport\" content=\"width=device-width\">\
         <title>Antfront</title><h1>Antfront</h1>\
         <p>This server has no page, so it cannot be played in a browser. Join it from the game, with this invite:</p>\
         <p><code>{invite}</code></p><p>To add the page, its host can start it with <code>scripts/serve</code>.</p>\n"
    );
    answer(StatusCode::OK, "text/html; charset=utf-8", text)
}

fn wrong_method() -> Answer {
    let mut answer = answer(StatusCode::METHOD_NOT_ALLOWED, TEXT, "This server takes only GET and HEAD.\n");
    answer.headers_mut().insert(ALLOW, HeaderValue::from_static("GET, HEAD"));
    answer
}

fn too_many_requests(site: &Site) -> Answer {
    site.board.metrics.refused("http_rate");
    too_many("http_rate", "Your address has asked for too much in a short time. Wait a minute and try again.")
}
