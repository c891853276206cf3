//! All that is served over TCP: the page, and WebSockets for browsers and for clients without UDP. docs/tcp.md
//! describes it.

mod forwarded;
mod front_page;
mod headers;
mod http;
pub(crate) mod https;
mod listener;
mod page;
mod play;
mod replays;
mod routes;
mod site;
mod socket;
mod visitors;

pub(crate) use self::http::{Answer, TEXT, answer, serve_http};
pub(crate) use self::listener::listen;
pub use self::page::{File, Page};
pub(crate) use self::site::{Site, Tls};
pub(crate) use self::socket::bind;
