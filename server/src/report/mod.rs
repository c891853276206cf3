//! What a running server tells the outside: events and figures.

mod event;
mod metrics;
mod qr;

pub use self::event::Event;
pub use self::metrics::Metrics;
