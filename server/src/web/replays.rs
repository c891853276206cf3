//! Serves the replay that a link names.

use std::fs::File;
use std::time::Instant;

use antfront_format::protocol::{MatchCode, ReplayKey};
use antfront_format::replay::{EXTENSION, public_copy};
use hyper::StatusCode;
use hyper::body::Bytes;
use hyper::header::{CONTENT_DISPOSITION, HeaderValue};
use tokio::sync::OwnedSemaphorePermit;

use super::http::{Answer, TEXT, answer, too_many};
use super::site::{MOST_REPLAY_BYTES, Site};
use super::visitors::Visit;

/// A replay on its way to a visitor.
struct Held {
    bytes: Vec<u8>,
    /// Its share of the server's memory, and of its address's downloads.
    _permits: (OwnedSemaphorePermit, OwnedSemaphorePermit),
}

impl AsRef<[u8]> for Held {
    fn as_ref(&self) -> &[u8] {
        &self.bytes
    }
}

pub(super) fn file(site: &Site, key: &str, visit: &Visit) -> Answer {
    let Some(sharing) = &site.board.sharing else {
        return answer(StatusCode::NOT_FOUND, TEXT, "This server does not share its replays.\n");
    };
    let found = key.parse().ok().and_then(|key: ReplayKey| {
        let file = File::open(sharing.keys.find(&site.board.data_dir.replays(), key)?).ok()?;
        Some((file.metadata().ok()?.len(), file))
    });
    let Some((length, file)) = found else { return gone() };
    if length > MOST_REPLAY_BYTES as u64 {
        return answer(StatusCode::FORBIDDEN, TEXT, "This replay is over 128 MB. Ask the host for its file.\n");
    }
    let memory = site.replay_memory.clone().try_acquire_many_owned(length as u32).ok();
    let Some(_permits) = memory.and_then(|memory| Some((memory, visit.place_for_replay(Instant::now(), length)?)))
    else {
        site.board.metrics.refused("http_rate");
        return too_many("http_rate", "Too many replays are being fetched. Wait a minute and try again.");
    };
    let Some(bytes) = public_copy(file, MatchCode::default().as_str()) else { return gone() };
    let mut answer = answer(StatusCode::OK, "application/octet-stream", Bytes::from_owner(Held { bytes, _permits }));
    let name = HeaderValue::try_from(format!("attachment; filename=match.{EXTENSION}"));
    answer.headers_mut().extend(name.map(|name| (CONTENT_DISPOSITION, name)));
    answer
}

fn gone() -> Answer {
    answer(StatusCode::NOT_FOUND, TEXT, "This server has no such replay. The link is wrong, or it has been deleted.\n")
}
