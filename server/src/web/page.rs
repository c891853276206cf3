//! The page's files, which the build has compressed and embedded.

use std::io::{self, Read};

use flate2::read::GzDecoder;
use hyper::body::Bytes;
use hyper::header::{CACHE_CONTROL, CONTENT_ENCODING, ETAG, HeaderValue, VARY};
use hyper::{HeaderMap, StatusCode};
use tokio::sync::OnceCell;

use super::headers::{accepts, holds};
use super::http::{Answer, TEXT, answer, not_found};

#[derive(Debug)]
pub struct Page {
    /// Changes whenever a file does.
    pub id: &'static str,
    pub files: &'static [File],
}

#[derive(Debug)]
pub struct File {
    pub name: &'static str,
    pub content_type: &'static str,
    pub gzip: &'static [u8],
    pub brotli: &'static [u8],
}

impl Page {
    #[cfg(feature = "page")]
    pub const BUILT_IN: Option<&'static Self> = Some(&include!(concat!(env!("OUT_DIR"), "/page.rs")));
    /// The page of this build, which has one only with the feature `page`.
    #[cfg(not(feature = "page"))]
    pub const BUILT_IN: Option<&'static Self> = None;
}

pub(super) struct Files {
    page: &'static Page,
    /// For visitors that take no compression. Each file is inflated once, when the first of them asks.
    inflated: Vec<OnceCell<Bytes>>,
}

impl Files {
    pub(super) fn of(page: &'static Page) -> Self {
        Self { page, inflated: page.files.iter().map(|_| OnceCell::new()).collect() }
    }

    pub(super) fn id(&self) -> &'static str {
        self.page.id
    }

    /// A browser asks for this at every visit, so it learns of an upgrade at once.
    pub(super) async fn index(&self, request: &HeaderMap) -> Answer {
        self.send("index.html", "no-cache", request).await
    }

    /// `path` is `ID/FILE`. What it names never changes, so a browser never asks twice.
    pub(super) async fn file(&self, path: &str, request: &HeaderMap) -> Answer {
        match path.split_once('/') {
            Some((id, name)) if id == self.page.id => {
                self.send(name, "public, max-age=31536000, immutable", request).await
            }
            _ => not_found(),
        }
    }

    async fn send(&self, name: &str, caching: &'static str, request: &HeaderMap) -> Answer {
        let Some((file, inflated)) = self.page.files.iter().zip(&self.inflated).find(|(file, _)| file.name == name)
        else {
            return not_found();
        };
        // Weak, since one tag stands for all three codings.
        let tag = format!("W/\"{}\"", self.page.id);
        let (status, coding, body) = if holds(request, &tag) {
            (StatusCode::NOT_MODIFIED, None, Bytes::new())
        } else if accepts(request, "br") {
            (StatusCode::OK, Some("br"), file.brotli.into())
        } else if accepts(request, "gzip") {
            (StatusCode::OK, Some("gzip"), file.gzip.into())
        } else {
            match inflated.get_or_try_init(|| inflate(file.gzip)).await {
                Ok(bytes) => (StatusCode::OK, None, bytes.clone()),
                Err(error) => {
                    let text = format!("This build's copy of {name} is damaged: {error}.\n");
                    return answer(StatusCode::INTERNAL_SERVER_ERROR, TEXT, text);
                }
            }
        };
        let mut answer = answer(status, file.content_type, body);
        let headers = answer.headers_mut();
        headers.insert(CACHE_CONTROL, HeaderValue::from_static(caching));
        headers.insert(VARY, HeaderValue::from_static("Accept-Encoding"));
        headers.extend(coding.map(|coding| (CONTENT_ENCODING, HeaderValue::from_static(coding))));
        headers.extend(HeaderValue::try_from(tag).map(|tag| (ETAG, tag)));
        answer
    }
}

/// On another thread, since players' packets share this one.
async fn inflate(gzip: &'static [u8]) -> io::Result<Bytes> {
    let inflating = tokio::task::spawn_blocking(move || {
        let mut bytes = Vec::new();
        GzDecoder::new(gzip).read_to_end(&mut bytes).map(|_| bytes.into())
    });
    inflating.await?
}
