//! Helping friends to find a hosted game.

mod interfaces;
mod router;

pub use self::interfaces::local_address;
pub use self::router::{MappingStatus, PortMapping};
