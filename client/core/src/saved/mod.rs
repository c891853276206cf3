//! What a session keeps in its store, and in which formats.

mod client_key;
mod desyncs;
mod keeper;
mod known_server;
mod medals;
mod ticket;

pub(crate) use self::keeper::Keeper;
pub(crate) use self::known_server::KnownServer;
pub use self::medals::{Best, Medals};
pub use self::ticket::unfinished_match;
