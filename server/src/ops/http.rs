//! `/metrics` and `/healthz`.

use std::io;

use tokio::io::{AsyncReadExt, AsyncWriteExt};
use tokio::net::TcpStream;

use crate::report::Metrics;

const MAX_REQUEST_BYTES: usize = 8 << 10;
const PLAIN: &str = "text/plain; charset=utf-8";
const OPEN_METRICS: &str = "application/openmetrics-text; version=1.0.0; charset=utf-8";

/// Answers one request and closes the connection.
pub(super) async fn answer(mut caller: TcpStream, metrics: Metrics) -> io::Result<()> {
    let request = read_request(&mut caller).await?;
    let request = request.as_ref().map(|(method, path)| (method.as_str(), path.split('?').next().unwrap_or_default()));
    let (status, kind, body) = match request {
        Some(("GET" | "HEAD", "/metrics")) => ("200 OK", OPEN_METRICS, metrics.to_string()),
        Some(("GET" | "HEAD", "/healthz")) if metrics.is_healthy() => ("200 OK", PLAIN, "ok\n".into()),
        Some(("GET" | "HEAD", "/healthz")) => ("503 Service Unavailable", PLAIN, "the server is stuck\n".into()),
        Some(_) => ("404 Not Found", PLAIN, "GET /metrics or /healthz\n".into()),
        None => ("400 Bad Request", PLAIN, "GET /metrics or /healthz\n".into()),
    };
    let length = body.len();
    let body = if matches!(request, Some(("HEAD", _))) { "" } else { &body };
    let head = format!("HTTP/1.1 {status}\r\nContent-Type: {kind}\r\nContent-Length: {length}\r\nConnection: close");
    caller.write_all(format!("{head}\r\n\r\n{body}").as_bytes()).await?;
    caller.shutdown().await
}

/// The method and the path, if this is HTTP and not too long.
async fn read_request(caller: &mut TcpStream) -> io::Result<Option<(String, String)>> {
    let mut bytes = Vec::new();
    let mut limited = caller.take(MAX_REQUEST_BYTES as u64);
    while limited.read_buf(&mut bytes).await? > 0 {
        let mut headers = [httparse::EMPTY_HEADER; 64];
        let mut request = httparse::Request::new(&mut headers);
        match request.parse(&bytes) {
            Ok(httparse::Status::Partial) => {}
            Ok(httparse::Status::Complete(_)) => {
                return Ok(request.method.map(str::to_owned).zip(request.path.map(str::to_owned)));
            }
            Err(_) => break,
        }
    }
    Ok(None)
}
