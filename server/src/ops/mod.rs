//! What the host uses to watch and run a server.

mod admin;
mod admin_ports;
mod admin_socket;
mod agones;
mod http;
mod log;
mod signals;

pub use self::admin::{AdminAnswer, AdminCommand, AdminReply};
pub use self::admin_ports::AdminPorts;
pub use self::admin_socket::send_admin_command;
pub use self::agones::Sidecar;
pub use self::log::Log;
pub use self::signals::Signals;
