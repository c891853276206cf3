//! Answers the visit by which an authority checks that a name leads here: ACME's `http-01`.

use std::io;
use std::net::SocketAddr;
use std::sync::Arc;
use std::time::Duration;

use hyper::StatusCode;
use tokio::net::TcpListener;
use tokio::sync::watch;
use tokio::task::JoinSet;

use crate::net::listener::bind_or_ipv4;
use crate::web::http::{Answer, TEXT, answer, serve_http};
use crate::web::socket::bind;

const PATH: &str = "/.well-known/acme-challenge/";
/// An authority looks from several places at once.
const MAX_CALLERS: usize = 64;
const CALL_TIME: Duration = Duration::from_secs(10);

/// The token that is to be asked for, and the answer to it. Clones share them.
#[derive(Clone, Default)]
pub(crate) struct Challenges(Arc<watch::Sender<Option<(String, String)>>>);

impl Challenges {
    pub(super) fn expect(&self, challenge: Option<(String, String)>) {
        self.0.send_replace(challenge);
    }

    pub(crate) fn answer(&self, path: &str) -> Option<Answer> {
        let (_, proof) = self.0.borrow().clone().filter(|(token, _)| path.strip_prefix(PATH) == Some(token))?;
        Some(answer(StatusCode::OK, TEXT, proof))
    }

    /// The port is open until the future is dropped.
    pub(super) fn serve(&self, address: SocketAddr) -> io::Result<impl Future<Output = ()> + use<>> {
        let (listener, challenges) = (TcpListener::from_std(bind_or_ipv4(address, bind)?)?, self.clone());
        Ok(async move {
            let mut calls = JoinSet::new();
            while let Ok((caller, _)) = listener.accept().await {
                while calls.try_join_next().is_some() {}
                let challenges = challenges.clone();
                let reply = move |request: hyper::Request<_>| {
                    let found = challenges.answer(request.uri().path());
                    std::future::ready(found.unwrap_or_else(|| answer(StatusCode::NOT_FOUND, TEXT, "")))
                };
                if calls.len() < MAX_CALLERS {
                    calls.spawn(tokio::time::timeout(CALL_TIME, serve_http(caller, reply)));
                }
            }
        })
    }
}
