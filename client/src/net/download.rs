//! Fetches the replay that a link names.

use std::io::Read;
use std::time::Duration;

use antfront_format::protocol::{ReplayLink, clean_chat};
use antfront_format::replay::Replay;

const CONNECTING: Duration = Duration::from_secs(10);
const SILENCE: Duration = Duration::from_secs(30);
const IN_ALL: Duration = Duration::from_secs(600);
/// Of a server's reason for saying no.
const MAX_REFUSAL_BYTES: u64 = 300;

/// On failure, the cause. The reader bounds the file's size.
pub fn download(link: &ReplayLink) -> Result<Replay, String> {
    let request = attohttpc::get(link.file_url()).connect_timeout(CONNECTING).read_timeout(SILENCE).timeout(IN_ALL);
    // With `ring`, the library loads no authorities by itself.
    let authorities = rustls_native_certs::load_native_certs().certs.into_iter();
    let request = authorities.fold(request, attohttpc::RequestBuilder::add_root_certificate);
    let answer = request.follow_redirects(false).send().map_err(|error| format!("no server answered: {error}"))?;
    let status = answer.status();
    if status.is_success() {
        return Replay::read(answer).map_err(|cause| cause.to_string());
    }
    let mut reason = Vec::new();
    answer.take(MAX_REFUSAL_BYTES).read_to_end(&mut reason).ok();
    Err(format!("the server answered {status}. {}", clean_chat(&String::from_utf8_lossy(&reason))))
}
