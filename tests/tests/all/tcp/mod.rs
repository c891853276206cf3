//! The page, WebSockets and the way round blocked UDP, against the real server on loopback.

mod fallback;
mod front_page;
mod links;
mod pages;
mod play;
mod ports;
mod proxy;
mod refusals;
mod scene;
mod visitor;
