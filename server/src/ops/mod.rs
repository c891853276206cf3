//! What the host uses to watch and run a server.

mod admin_ports;
mod admin_socket;
mod agones;
mod http;
mod log;
mod signals;
mod stop;

pub use self::admin_ports::AdminPorts;
pub use self::admin_socket::send_admin_command;
pub use self::agones::Sidecar;
pub use self::log::Log;
pub use self::signals::Signals;
pub use self::stop::stop;
pub use crate::admin::{AdminAnswer, AdminCommand, AdminReply, Sentence};
