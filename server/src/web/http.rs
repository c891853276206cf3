//! One HTTP connection, with limits on what a request may take.

use std::convert::Infallible;
use std::fmt::Display;
use std::time::Duration;

use futures_util::FutureExt;
use http_body_util::Full;
use hyper::body::{Bytes, Incoming};
use hyper::header::{CACHE_CONTROL, CONTENT_TYPE, HeaderValue, RETRY_AFTER};
use hyper::server::conn::http1;
use hyper::service::service_fn;
use hyper::{Request, Response, StatusCode};
use hyper_util::rt::{TokioIo, TokioTimer};

use crate::net::line::{REFUSAL_HEADER, Stream};

/// With the request line. Cookies from other programs on the same host count too.
const MAX_HEADER_BYTES: usize = 16 << 10;
/// From opening, or from the last answer, so it is also how long an idle connection is kept.
pub(super) const HEADER_TIME: Duration = Duration::from_secs(10);

pub(crate) const TEXT: &str = "text/plain; charset=utf-8";

pub(crate) type Answer = Response<Full<Bytes>>;

/// Answers requests until the connection ends or is upgraded. No request's body is read.
pub(crate) async fn serve_http<Answering>(
    stream: impl Stream,
    answer: impl Fn(Request<Incoming>) -> Answering,
) -> Result<(), hyper::Error>
where
    Answering: Future<Output = Answer>,
{
    http1::Builder::new()
        .timer(TokioTimer::new())
        .header_read_timeout(HEADER_TIME)
        .max_header_size(MAX_HEADER_BYTES)
        .max_buf_size(2 * MAX_HEADER_BYTES)
        // Otherwise each download would begin with a copy of its file.
        .writev(true)
        // A script may close its own half once it has asked.
        .half_close(true)
        .serve_connection(TokioIo::new(stream), service_fn(|request| answer(request).map(Ok::<_, Infallible>)))
        .with_upgrades()
        .await
}

/// An answer that nobody may cache.
pub(crate) fn answer(status: StatusCode, content_type: &'static str, body: impl Into<Bytes>) -> Answer {
    let mut answer = Response::new(Full::new(body.into()));
    *answer.status_mut() = status;
    answer.headers_mut().insert(CONTENT_TYPE, HeaderValue::from_static(content_type));
    answer.headers_mut().insert(CACHE_CONTROL, HeaderValue::from_static("no-store"));
    answer
}

pub(super) fn not_found() -> Answer {
    answer(StatusCode::NOT_FOUND, TEXT, "There is nothing here. If a page asked for this, load it again.\n")
}

pub(super) fn too_many(label: &'static str, why: impl Display) -> Answer {
    let mut answer = answer(StatusCode::TOO_MANY_REQUESTS, TEXT, format!("{why}\n"));
    answer.headers_mut().insert(RETRY_AFTER, HeaderValue::from_static("5"));
    answer.headers_mut().insert(REFUSAL_HEADER, HeaderValue::from_static(label));
    answer
}
