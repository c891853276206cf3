//! `/metrics` and `/healthz`.

use std::future::ready;
use std::io;

use hyper::{Method, StatusCode};
use tokio::net::TcpStream;

use crate::report::Metrics;
use crate::web::{Answer, TEXT, answer, serve_http};

const OPEN_METRICS: &str = "application/openmetrics-text; version=1.0.0; charset=utf-8";

pub(super) async fn serve(caller: TcpStream, metrics: Metrics) -> io::Result<()> {
    let served = serve_http(caller, |request| {
        let mut answer = page(request.method(), request.uri().path(), &metrics);
        // A scrape comes too seldom to be worth a place among the callers in between.
        answer.headers_mut().insert(hyper::header::CONNECTION, hyper::header::HeaderValue::from_static("close"));
        ready(answer)
    });
    served.await.map_err(io::Error::other)
}

fn page(method: &Method, path: &str, metrics: &Metrics) -> Answer {
    match (matches!(*method, Method::GET | Method::HEAD), path) {
        (true, "/metrics") => answer(StatusCode::OK, OPEN_METRICS, metrics.to_string()),
        (true, "/healthz") if metrics.is_healthy() => answer(StatusCode::OK, TEXT, "ok\n"),
        (true, "/healthz") => answer(StatusCode::SERVICE_UNAVAILABLE, TEXT, "the server is stuck\n"),
        _ => answer(StatusCode::NOT_FOUND, TEXT, "GET /metrics or /healthz\n"),
    }
}
