//! Serves what the front page and the Join screen list.

use antfront_format::protocol::{FrontPage, ListedResult};
use hyper::StatusCode;
use serde_json::json;

use super::http::{Answer, answer};
use super::site::Site;

pub(super) fn list(site: &Site) -> Answer {
    let board = &site.board;
    let with_key = |(file, result): (String, _)| ListedResult {
        replay: board.sharing.as_ref().map(|sharing| sharing.keys.of(&file)),
        ..result
    };
    let results = board.results().clone();
    let page = FrontPage {
        has_page: site.files.is_some(),
        results: results.kept_in(&board.data_dir).map(with_key).collect(),
        ..board.with_hub(|hub| hub.front_page())
    };
    answer(StatusCode::OK, "application/json", json!(page.cleaned()).to_string())
}
