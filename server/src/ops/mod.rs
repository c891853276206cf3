//! What the host uses to watch and run a server.

mod admin;
mod admin_socket;
mod agones;
mod desk;
mod event;
mod http;
mod log;
mod metrics;
mod signals;

pub use self::admin::{AdminAnswer, AdminCommand, AdminReply, MatchRow, PersonRow};
pub use self::admin_socket::send_admin_command;
pub use self::agones::Sidecar;
pub use self::desk::Desk;
pub use self::event::Event;
pub use self::log::Log;
pub use self::metrics::Metrics;
pub use self::signals::Signals;
