//! Fetches what a server has over HTTP: a replay that a link names, and its list of matches.

use std::io::Read;
use std::time::Duration;

use antfront_format::protocol::{FrontPage, Invite, ReplayLink, clean_chat};
use antfront_format::replay::Replay;

const CONNECTING: Duration = Duration::from_secs(10);
const SILENCE: Duration = Duration::from_secs(30);
const REPLAY_TIME: Duration = Duration::from_secs(600);
const LIST_TIME: Duration = Duration::from_secs(4);
/// Of a server's reason for saying no.
const MAX_REFUSAL_BYTES: u64 = 300;

/// On failure, the cause. The reader bounds the file's size.
pub fn download(link: &ReplayLink) -> Result<Replay, String> {
    Replay::read(fetch(&link.file_url(), REPLAY_TIME)?).map_err(|cause| cause.to_string())
}

pub fn front_page(server: &Invite) -> Result<FrontPage, String> {
    let (answer, mut json) = (fetch(&(server.origin() + FrontPage::PATH), LIST_TIME)?, Vec::new());
    answer.take(FrontPage::MAX_BYTES as u64 + 1).read_to_end(&mut json).map_err(|error| error.to_string())?;
    FrontPage::read(&json).map_err(|_| "what answered is not an Antfront server".into())
}

fn fetch(url: &str, in_all: Duration) -> Result<attohttpc::Response, String> {
    let request = attohttpc::get(url).connect_timeout(CONNECTING.min(in_all)).read_timeout(SILENCE).timeout(in_all);
    // With `ring`, the library loads no authorities by itself.
    let authorities = rustls_native_certs::load_native_certs().certs.into_iter();
    let request = authorities.fold(request, attohttpc::RequestBuilder::add_root_certificate);
    let answer = request.follow_redirects(false).send().map_err(|error| format!("no server answered: {error}"))?;
    let status = answer.status();
    if status.is_success() {
        return Ok(answer);
    }
    let mut reason = Vec::new();
    answer.take(MAX_REFUSAL_BYTES).read_to_end(&mut reason).ok();
    Err(format!("the server answered {status}. {}", clean_chat(&String::from_utf8_lossy(&reason))))
}
